"""The argument and options that name a built site."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mkdocs_webmcp.built import manifest
from mkdocs_webmcp.built.site import Site, SiteError


def open_site(folder: Path, name: str | None = None, url: str | None = None) -> Site:
    """The site in `folder`. What is not given comes from the folder's own manifest."""
    if not folder.is_dir():
        raise SiteError(f"{folder} is not a folder; build the site, then name the folder that it is in")
    if (folder / "mkdocs.yml").exists():
        raise SiteError(f"{folder} holds a site's sources; name the built folder, such as {folder / 'site'}")
    if not any(path.suffix.lower() in (".html", ".htm") for path in folder.rglob("*")):
        raise SiteError(f"{folder} has no HTML pages; build the site, then name the folder that it is in")
    own = folder / manifest.FILE_NAME
    known: dict[str, str] = {}
    # With `manifest site > site/webmcp.json`, the shell empties the file before the command reads it.
    if own.is_file() and own.stat().st_size:
        try:
            known = manifest.site_of(own)
        except SiteError as error:
            click.echo(f"Ignoring the folder's manifest: {error}", err=True)
    return Site(folder, name or known.get("name"), url or known.get("url"))


def takes_site(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("site_dir", type=click.Path(path_type=Path))
    @click.option("--site-name", help="The site's name. Default: from the folder's manifest.")
    @click.option("--site-url", help="The site's public URL. Default: from the folder's manifest.")
    @wraps(command)
    def with_site(site_dir: Path, site_name: str | None, site_url: str | None, **options: Any) -> None:
        command(open_site(site_dir, site_name, site_url), **options)

    return with_site
