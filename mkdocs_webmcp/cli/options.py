"""The argument and options that name a built site."""

from collections.abc import Callable
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import Any

import click

from mkdocs_webmcp.built.manifest.writer import FILE_NAME, site_of
from mkdocs_webmcp.built.site import Site, SiteError


def open_site(folder: Path, name: str | None = None, url: str | None = None) -> Site:
    """The site in `folder`. What is not given comes from the folder's own manifest."""
    if not folder.is_dir():
        raise SiteError(f"{folder} is not a folder; build the site, then name the folder that it is in")
    if (folder / "mkdocs.yml").exists():
        raise SiteError(f"{folder} holds a site's sources; name the built folder, such as {folder / 'site'}")
    if not _has_pages(folder):
        raise SiteError(f"{folder} has no HTML pages; build the site, then name the folder that it is in")
    if inner := _site_within(folder):
        click.echo(f"The site was built into {inner}, so that folder is used.", err=True)
        folder = inner
    own = folder / FILE_NAME
    known: dict[str, str] = {}
    # With `manifest site > site/webmcp.json`, the shell empties the file before the command reads it.
    if own.is_file() and own.stat().st_size:
        try:
            known = site_of(own)
        except SiteError as error:
            click.echo(f"Ignoring the folder's manifest: {error}", err=True)
    return Site(folder, name or known.get("name"), url or known.get("url"))


def _has_pages(folder: Path) -> bool:
    return any(map(_is_page, folder.rglob("*")))


def _is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def _is_top_of_site(folder: Path) -> bool:
    marks = (folder / FILE_NAME, folder / "sitemap.xml")
    return any(file.is_file() and file.stat().st_size for file in marks)


def _site_within(folder: Path) -> Path | None:
    """With `site_dir: site/uv`, the folder `site` only holds the site."""
    inner = folder
    while not _is_top_of_site(inner):
        found = (one for one in inner.iterdir() if _is_page(one) or (one.is_dir() and _has_pages(one)))
        with_pages = list(islice(found, 2))
        if len(with_pages) != 1 or not with_pages[0].is_dir() or with_pages[0].is_symlink():
            return None
        inner = with_pages[0]
    return None if inner == folder else inner


def takes_site(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("site_dir", type=click.Path(path_type=Path))
    @click.option("--site-name", help="The site's name. Default: from the folder's manifest.")
    @click.option("--site-url", help="The site's public URL. Default: from the folder's manifest.")
    @wraps(command)
    def with_site(site_dir: Path, site_name: str | None, site_url: str | None, **options: Any) -> None:
        command(open_site(site_dir, site_name, site_url), **options)

    return with_site
