"""The `mkdocs-webmcp` command."""

from mkdocs_webmcp.cli.commands import main

__all__ = ["main"]
