"""`mkdocs-webmcp manifest`."""

from pathlib import Path

import click

from mkdocs_webmcp.built.manifest.writer import encode
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_troubles
from mkdocs_webmcp.wiring.postbuild import survey


@click.command("manifest")
@takes_site
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def command(site: Site, output: Path | None) -> None:
    """Print the manifest: every tool, as the browser registers it."""
    data = encode(print_troubles(survey(site)).manifest)
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)
