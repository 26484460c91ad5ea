"""`mkdocs-webmcp audit`."""

import sys

import click

from mkdocs_webmcp.audit import report
from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.scan.pages import EMPTY
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.cli.auditing import audit_of, config_option, rule_option
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.wiring.postbuild import survey


@click.command("audit")
@takes_site
@click.option("--format", "style", type=click.Choice(list(report.FORMATS)), default="text", show_default=True)
@rule_option
@config_option
@click.option("--no-ignore", is_flag=True, help="Report the findings that forms waive, too.")
def command(
    site: Site, style: str, levels: dict[str, str], file_levels: dict[str, str], no_ignore: bool
) -> None:
    """Print what is wrong with the site's tools. Exits 1 on a warning, or a page that it cannot read."""
    auditor = Auditor(site, file_levels | levels, honour_waivers=not no_ignore)
    result = survey(site, auditor)
    audit = audit_of(site, result, auditor)
    print_utf8(report.FORMATS[style](audit))
    # The HTML is usually redirected to a file, so also print the findings for CI's log.
    if style == "html" and audit.count("warn"):
        click.echo(report.as_text(audit).encode(), err=True)
    sys.exit(audit.count("warn") > 0 or any(page.trouble != EMPTY for page in result.troubled))
