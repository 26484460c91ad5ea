"""`python -m mkdocs_webmcp` is the command."""

from mkdocs_webmcp.cli import main

main(prog_name="mkdocs-webmcp")
