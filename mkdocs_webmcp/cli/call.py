"""`mkdocs-webmcp call`."""

import sys

import click

from mkdocs_webmcp.browser import chromium
from mkdocs_webmcp.browser.arguments import parse_arguments
from mkdocs_webmcp.built.site import Site, SiteError
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.wiring.postbuild import survey
from mkdocs_webmcp.wording import suggestion


@click.command("call")
@takes_site
@click.argument("tool")
@click.argument("arguments", metavar="[JSON]", default="{}")
@click.option("--page", metavar="URL", help="The page to call it on. Default: the first that has it.")
@click.option("--confirm", is_flag=True, help="Press the button of a form that waits for review.")
def command(site: Site, tool: str, arguments: str, page: str | None, confirm: bool) -> None:
    """Call TOOL in Chromium, as an agent would, and print its answer.

    This really submits: a form that sends a message or places an order will do so.
    """
    parsed = parse_arguments(arguments)
    url = (
        _page_with(tool, site) if page is None else page.removeprefix(site.url or "").removeprefix(site.mount)
    )
    if url.endswith(".md"):
        raise SiteError(f"--page takes a URL, not a Markdown file; try --page {_page_with(tool, site)}")
    answer = chromium.call_tool(site, url.lstrip("/"), tool, parsed, confirm=confirm)
    print_utf8(answer.text)
    sys.exit(answer.failed)


def _page_with(name: str, site: Site) -> str:
    pages = {tool["name"]: tool["pages"][0] for tool in reversed(survey(site).manifest["tools"])}
    if name not in pages:
        fix = suggestion(name, sorted(pages)) if pages else "check the folder."
        raise SiteError(f"no form is named '{name}'; {fix} A tool that a script registers needs --page")
    return str(pages[name])
