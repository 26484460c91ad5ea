"""What `audit` and `inject` share."""

import click

from mkdocs_webmcp.audit import report
from mkdocs_webmcp.audit.auditor import Auditor, level_problem
from mkdocs_webmcp.built.site import Site, SiteError, url_of
from mkdocs_webmcp.cli.printing import with_troubles_told
from mkdocs_webmcp.postbuild import Survey


def audit_of(site: Site, result: Survey, auditor: Auditor) -> report.Audit:
    if auditor.unknown_waivers:
        raise SiteError(
            "\n".join(f"{url_of(path)}: {problem}" for problem, (path, _) in auditor.unknown_waivers.items())
        )
    troubles = [f"{page.path} {page.trouble}" for page in with_troubles_told(result).troubled]
    return report.Audit(site, result.manifest, auditor.findings, auditor.waived, troubles)


def _levels(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    levels = {rule: level.lower() for rule, _, level in (setting.partition("=") for setting in settings)}
    for problem in filter(None, (level_problem(rule, level) for rule, level in levels.items())):
        raise click.BadParameter(problem)
    return levels


rule_option = click.option(
    "--rule", "levels", metavar="ID=LEVEL", multiple=True, callback=_levels, help="warn, info or ignore."
)
