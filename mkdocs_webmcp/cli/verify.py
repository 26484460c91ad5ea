"""`mkdocs-webmcp verify`."""

import sys

import click

from mkdocs_webmcp.browser import chromium, verification
from mkdocs_webmcp.built.manifest.writer import FILE_NAME, load
from mkdocs_webmcp.built.site import Site, url_of
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_troubles, print_utf8
from mkdocs_webmcp.wiring.postbuild import survey


@click.command("verify")
@takes_site
def command(site: Site) -> None:
    """Open every page in Chromium and compare its tools with the manifest.

    That is the folder's own webmcp.json, if it has one. Other hosts are blocked.
    """
    from_forms = print_troubles(survey(site)).manifest
    own = site.folder / FILE_NAME
    comparison = verification.Comparison(load(own) if own.exists() else from_forms, from_forms)
    urls = [url_of(path) for path in site.page_paths()]
    # Off a terminal, click would still print the label.
    label = "Opening pages" if sys.stderr.isatty() else None
    with click.progressbar(urls, label=label, file=sys.stderr, show_pos=True) as progress:
        for url, tools in chromium.registered_tools(site, progress):
            comparison.add(url, tools or [])
    for line in (*comparison.differences, *comparison.notes()):
        print_utf8(line)
    click.echo(f"Pages opened: {len(urls)}. Differences: {len(comparison.differences)}.")
    sys.exit(bool(comparison.differences))
