"""`mkdocs-webmcp inject`."""

import click

from mkdocs_webmcp.audit import report
from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.inject import site_tools, trial_tokens
from mkdocs_webmcp.built.inject.injector import Injection
from mkdocs_webmcp.built.manifest.writer import FILE_NAME, checked_path
from mkdocs_webmcp.built.site import Site, checked_endpoint
from mkdocs_webmcp.cli.auditing import audit_of, config_option, rule_option
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.vocabulary import REGISTRATIONS
from mkdocs_webmcp.wiring.postbuild import finish_site


@click.command("inject")
@takes_site
@click.option(
    "--manifest",
    "manifest_path",
    metavar="PATH",
    default=FILE_NAME,
    show_default=True,
    type=checked_path,
)
@click.option("--no-manifest", is_flag=True, help="Write no manifest.")
@click.option("--styles/--no-styles", default=True, help="Link the stylesheet, or leave all CSS to the site.")
@click.option(
    "--site-tools", "with_site_tools", is_flag=True, help="Add search_docs, read_page and list_pages."
)
@click.option("--page-menu", is_flag=True, help="Add a menu that hands each page to an assistant.")
@click.option(
    "--mcp-url", metavar="URL", type=checked_endpoint, help="Write an MCP endpoint, to be deployed at URL."
)
@click.option("--origin-trial", "tokens", metavar="TOKEN", multiple=True, type=trial_tokens.checked)
@click.option("--registration", type=click.Choice(REGISTRATIONS), default="auto", show_default=True)
@rule_option
@config_option
def command(
    site: Site,
    manifest_path: str,
    no_manifest: bool,
    styles: bool,
    with_site_tools: bool,
    page_menu: bool,
    mcp_url: str | None,
    tokens: tuple[str, ...],
    registration: str,
    levels: dict[str, str],
    file_levels: dict[str, str],
) -> None:
    """Do what the plugin does after a build, for a generator that runs no plugins."""
    if page_menu and not with_site_tools:
        raise click.UsageError("--page-menu needs the pages' Markdown copies; add --site-tools")
    if with_site_tools and not site_tools.search_index(site):
        click.echo(site_tools.NO_INDEX, err=True)
    auditor = Auditor(site, file_levels | levels)
    injection = Injection(styles, with_site_tools, tokens, registration, mcp_url=mcp_url, page_menu=page_menu)
    result = finish_site(site, auditor, injection, None if no_manifest else manifest_path)
    for message in result.partial_files:
        click.echo(message, err=True)
    print_utf8(report.as_text(audit_of(site, result, auditor)))
