"""`mkdocs-webmcp diff`."""

import sys
from pathlib import Path

import click

from mkdocs_webmcp.audit.diff.change import HARMLESS
from mkdocs_webmcp.audit.diff.formats import FORMATS
from mkdocs_webmcp.audit.diff.manifests import diff, predates_logic
from mkdocs_webmcp.built import manifest
from mkdocs_webmcp.cli.options import open_site
from mkdocs_webmcp.cli.printing import print_utf8, with_troubles_told
from mkdocs_webmcp.postbuild import survey

_APPROVE_AGAIN = (
    "The old manifest holds no logic, so templates, checks, defaults and data were not compared. "
    "Approve again: write a new one with 'mkdocs-webmcp manifest'."
)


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
    changes = diff(approved, _manifest_at(new))
    print_utf8(FORMATS[style](changes, _APPROVE_AGAIN if predates_logic(approved) else ""))
    sys.exit(any(fail_on == "any" or change.level != HARMLESS for change in changes))


def _manifest_at(path: Path) -> manifest.Manifest:
    return with_troubles_told(survey(open_site(path))).manifest if path.is_dir() else manifest.load(path)
