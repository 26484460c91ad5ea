"""What `audit` and `inject` share."""

from pathlib import Path

import click

from mkdocs_webmcp.audit import report
from mkdocs_webmcp.audit.auditor import Auditor, level_problem
from mkdocs_webmcp.built.manifest.writer import FILE_NAME
from mkdocs_webmcp.built.site import Site, SiteError, url_of
from mkdocs_webmcp.cli.printing import print_troubles
from mkdocs_webmcp.wiring.postbuild import Survey


def audit_of(site: Site, result: Survey, auditor: Auditor) -> report.Audit:
    if auditor.unknown_waivers:
        raise SiteError(
            "\n".join(f"{url_of(path)}: {problem}" for problem, (path, _) in auditor.unknown_waivers.items())
        )
    troubles = [f"{page.path} {page.trouble}" for page in print_troubles(result).troubled]
    return report.Audit(site, result.manifest, auditor.findings, auditor.waived, troubles)


def _levels(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    levels = {rule: level.lower() for rule, _, level in (setting.partition("=") for setting in settings)}
    for problem in filter(None, (level_problem(rule, level) for rule, level in levels.items())):
        raise click.BadParameter(problem)
    return levels


rule_option = click.option(
    "--rule", "levels", metavar="ID=LEVEL", multiple=True, callback=_levels, help="warn, info or ignore."
)


def _take_defaults(context: click.Context, option: click.Parameter, path: Path | None) -> dict[str, str]:
    """Makes the file's settings the defaults of the other options, and returns its rule levels."""
    if path is None:
        return {}
    from mkdocs_webmcp.wiring.config_file import (
        read_config_file,  # Only this option pays for importing MkDocs.
    )

    file = read_config_file(path)
    settings = file.settings
    context.default_map = {
        "site_name": file.site_name,
        "site_url": file.site_url,
        "manifest_path": settings.manifest or FILE_NAME,
        "no_manifest": not settings.manifest,
        "styles": settings.styles,
        "with_site_tools": settings.site_tools,
        "page_menu": settings.page_menu,
        "mcp_url": settings.mcp_url,
        "tokens": settings.origin_trial,
        "registration": settings.registration,
    }
    return settings.audit


config_option = click.option(
    "--config-file",
    "file_levels",
    type=click.Path(path_type=Path),
    is_eager=True,
    callback=_take_defaults,
    help="Take the plugin's settings from this mkdocs.yml. Other options override them.",
)
