"""`webmcp.json`: how it is written, and what a stored one must hold."""
