"""`mkdocs-webmcp diff`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from mkdocs_webmcp.audit.diff import diff
from mkdocs_webmcp.audit.schema_diff import HARMLESS
from mkdocs_webmcp.built import manifest
from mkdocs_webmcp.cli.options import open_site
from mkdocs_webmcp.cli.printing import print_utf8, with_troubles_told
from mkdocs_webmcp.postbuild import survey


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(["risk", "any"]), default="risk", show_default=True)
def command(old: Path, new: Path, style: str, fail_on: str) -> None:
    """Compare two manifests or built folders.

    Exits 1 on a change that breaks agents or needs a reviewer, or on any with --fail-on any.
    """
    changes = diff(_manifest_at(old), _manifest_at(new))
    if style == "json":
        text = json.dumps({"changes": [asdict(change) for change in changes]}, ensure_ascii=False, indent=2)
    else:
        text = "\n".join(f"{change.level:8}  {change.message}" for change in changes) or "No changes."
    print_utf8(text)
    sys.exit(any(fail_on == "any" or change.level != HARMLESS for change in changes))


def _manifest_at(path: Path) -> manifest.Manifest:
    return with_troubles_told(survey(open_site(path))).manifest if path.is_dir() else manifest.load(path)
