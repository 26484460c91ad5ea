"""A site's files that are named by their contents, such as a table's rows or a form's record."""

import re
import shutil
from base64 import b64decode
from contextlib import suppress
from hashlib import sha256
from itertools import product
from pathlib import Path

from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.vocabulary import ROWS_URL

HOME = "assets/webmcp"


def _shared_path(folder: str, data: bytes, suffix: str) -> str:
    return f"{HOME}/{folder}/{sha256(data).hexdigest()[:16]}{suffix}"


def final_path(url: str) -> str:
    """Where in the site the rows at `url` are, whether or not injection has moved them yet."""
    if url.startswith(ROWS_URL):
        return _shared_path("rows", b64decode(url.removeprefix(ROWS_URL)), ".json")
    return url[url.find(HOME) :] if url else ""


def read_shared(site: Site, url: str) -> bytes | None:
    """What a form's anchor leads to, whether or not injection has moved it yet."""
    if url.startswith(ROWS_URL):
        with suppress(ValueError):
            return b64decode(url.removeprefix(ROWS_URL))
        return None
    file = site.file_at(final_path(url))
    return file.read_bytes() if file else None


def inner_sites(site: Site) -> tuple[str, ...]:
    """The folders with a site that has been injected on its own, as under Material's `projects`."""
    folders = {path[: slash.end()] for path in site.page_paths() for slash in re.finditer("/", path)}
    return tuple(sorted(one for one in folders if Path(site.folder, one, HOME).is_dir()))


def copy_from_inner_sites(site: Site) -> None:
    """Their tools are in the outer site's manifest and endpoint too, which look for these files here."""
    for inner, folder in product(site.inner, ("rows", "records")):
        source, target = site.folder / inner / HOME / folder, site.folder / HOME / folder
        if source.is_dir() and source.resolve() != target.resolve():
            shutil.copytree(source, target, dirs_exist_ok=True)


class SharedFiles:
    """Writes the files that are named by their contents, each once however many pages use it."""

    def __init__(self, site_dir: Path) -> None:
        self._site_dir = site_dir
        self._folders: set[str] = set()
        self._written: set[str] = set()

    def write(self, folder: str, data: bytes, suffix: str) -> str:
        """Returns the file's path within the site."""
        name = _shared_path(folder, data, suffix)
        if folder not in self._folders:
            (self._site_dir / name).parent.mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        if name not in self._written:
            (self._site_dir / name).write_bytes(data)
            self._written.add(name)
        return name
