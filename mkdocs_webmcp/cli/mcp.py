"""`mkdocs-webmcp mcp`."""

from importlib.util import find_spec

import click

from mkdocs_webmcp.built.site import SiteError


@click.command("mcp")
@click.argument("site")
@click.option("--lang", help="The language whose tools to offer. Default: the home page's.")
def command(site: str, lang: str | None) -> None:
    """Serve SITE, a built folder or a deployed site's URL, over MCP on stdio.

    It offers the site tools, and every form that answers by itself. It never submits a form.
    """
    if not find_spec("mcp"):
        raise SiteError("this command needs the extra [mcp]; run: pip install 'mcp>=2.4'")
    import anyio

    from mkdocs_webmcp.mcp.server import SiteServer
    from mkdocs_webmcp.mcp.source import open_source

    anyio.run(SiteServer(open_source(site), lang).serve)
