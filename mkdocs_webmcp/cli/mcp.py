"""`mkdocs-webmcp mcp`."""

import re
from contextlib import suppress
from importlib.util import find_spec

import click

from mkdocs_webmcp.built.site import SiteError


def _address(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    parts = re.fullmatch(r"([\w.-]+|\[[\da-fA-F:.]+\]):(\d{1,5})", text, re.ASCII)
    if not parts or int(parts[2]) > 65535:
        raise click.BadParameter(f"{text!r} is not HOST:PORT; give one such as 127.0.0.1:8000 or [::1]:8000")
    return parts[1], int(parts[2])


@click.command("mcp")
@click.argument("site")
@click.option("--lang", help="The language whose tools to offer. Default: the home page's.")
@click.option(
    "--http", metavar="HOST:PORT", callback=_address, help="Serve at http://HOST:PORT/mcp, and not on stdio."
)
def command(site: str, lang: str | None, http: tuple[str, int] | None) -> None:
    """Serve SITE, a built folder or a deployed site's URL, over MCP.

    It offers the site tools, and every form that answers by itself. It never submits a form.
    """
    if not find_spec("mcp"):
        raise SiteError("this command needs the extra [mcp]; run: pip install 'mcp>=2.4.1' 'httpx2[socks]'")
    import anyio

    from mkdocs_webmcp.mcp.server import SiteServer
    from mkdocs_webmcp.mcp.source import open_source
    from mkdocs_webmcp.mcp.stdio import serve_stdio
    from mkdocs_webmcp.mcp.web import serve_http

    server = SiteServer(open_source(site), lang)
    with suppress(KeyboardInterrupt):
        if http:
            anyio.run(serve_http, server, *http)
        else:
            anyio.run(serve_stdio, server)
