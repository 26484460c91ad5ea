"""Serves a built or deployed site over MCP. Everything that a site says is untrusted."""
