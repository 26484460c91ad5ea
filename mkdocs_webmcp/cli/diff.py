"""`mkdocs-webmcp diff`."""

import sys
from pathlib import Path

import click

from mkdocs_webmcp.audit.diff.change import HARMLESS
from mkdocs_webmcp.audit.diff.formats import FORMATS
from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.built.manifest.writer import Manifest, ManifestBuilder, load
from mkdocs_webmcp.built.scan.pages import read_pages
from mkdocs_webmcp.built.scan.records import has_schemas, version_of
from mkdocs_webmcp.cli.options import open_site
from mkdocs_webmcp.cli.printing import print_troubles, print_utf8
from mkdocs_webmcp.record import LOGIC_VERSION
from mkdocs_webmcp.wiring.postbuild import Survey

_NOT_COMPARED = (
    "The old manifest holds no logic, so templates, checks, defaults and data were not compared.",
    "The old manifest is from an earlier release, so the labels of fields and buttons, fallback options, "
    "page titles and hosts without a scheme were not compared.",
    "The old manifest is from an earlier release, so the schemas of OpenAPI forms were compared only as far "
    "as their fields show them.",
)
"""Indexed by the old manifest's logic version."""
_ONLY_DIGESTS = "The old manifest has only a hash of each data file, so a change to data cannot be shown."
_PARTLY_PUBLISHED = (
    "Data files that are published only in part were not compared. To compare them with a manifest from an "
    "earlier release, name the built folder as the new side."
)
_APPROVE_AGAIN = "Approve again: write a new one with 'mkdocs-webmcp manifest'."


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--format", "style", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(["risk", "any"]), default="risk", show_default=True)
def command(old: Path, new: Path, style: str, fail_on: str) -> None:
    """Compare two manifests or built folders.

    Exits 1 on a change that breaks agents or needs a reviewer, or on any with --fail-on any.
    """
    approved = _manifest_at(old)
    current = _manifest_at(new, with_file_digests=version_of(approved) < 3)
    changes = diff(approved, current)
    print_utf8(FORMATS[style](changes, _notice(approved, current)))
    sys.exit(any(fail_on == "any" or change.level != HARMLESS for change in changes))


def _notice(approved: Manifest, current: Manifest) -> str:
    version = version_of(approved)
    if version == 1 and "logicVersion" not in current:  # One release wrote both, and all of it was compared.
        return ""
    if version < LOGIC_VERSION:
        data = [one for tool in current["tools"] for one in tool.get("data", {}).values()]
        notices = [_NOT_COMPARED[version]] if version < 2 or any(map(has_schemas, current["tools"])) else []
        if version and not all("fileSha256" in one for one in data):
            notices.append(_PARTLY_PUBLISHED)
        elif version == 2 and data:
            notices.append(_ONLY_DIGESTS)
        if "mcpUrl" in current and "mcpUrl" not in approved:
            notices.append("The old manifest has no mcp_url, so that was not compared.")
        return " ".join([*notices, _APPROVE_AGAIN]) if notices else ""
    if version > LOGIC_VERSION:
        return "The old manifest is from a later release, which records more. Upgrade mkdocs-webmcp."
    return ""


def _manifest_at(path: Path, *, with_file_digests: bool = False) -> Manifest:
    if not path.is_dir():
        return load(path)
    site, troubled = open_site(path), []
    builder = ManifestBuilder(site, with_file_digests=with_file_digests)
    for page in read_pages(site):
        builder.add(page)
        troubled += [page] if page.trouble else []
    return print_troubles(Survey(builder.build(), troubled)).manifest
