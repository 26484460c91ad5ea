"""A built site: its folder, its pages' paths, and URLs within it."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

# Stands for the site's root while a URL is resolved, with room for `..` to climb out of it.
_ROOT = "/" + "_/" * 32

Nav = dict[str, tuple[str, ...]]
"""Pages' paths in the order of the site's navigation, each with the titles of the sections around it."""


class SiteError(Exception):
    """A command or the post-build step cannot run. The message says why, and gives the fix."""


@dataclass(frozen=True)
class Site:
    folder: Path
    name: str | None = None
    url: str | None = None
    templates: frozenset[str] = frozenset()
    """The paths of the theme's templates that were copied into the site, where that is known."""
    generated: frozenset[str] = frozenset()
    """The paths of `llms.txt` and the Markdown copies, if another plugin is known to have written them."""
    inner: tuple[str, ...] = ()
    """The folders, such as `api/`, that hold a finished site of their own. Only injection looks for them."""
    nav: Nav | None = field(default=None, compare=False)
    """None unless MkDocs supplied it. Otherwise `text/theme.py` reads it from the pages."""

    def __post_init__(self) -> None:
        try:
            origin_of(self.url or "")
        except ValueError as error:
            raise SiteError(f"the site's URL, {self.url!r}, is malformed ({error}); correct it") from error

    @cached_property
    def mount(self) -> str:
        """The path under which the site is served, with a slash at each end."""
        return posixpath.join("/", urlsplit(self.url or "").path, "")

    def is_elsewhere(self, url: str) -> bool:
        """Whether a URL leaves the site's origin. Without `url` set, every absolute one might."""
        try:
            other = origin_of(urljoin(self.url or "", re.sub("^//+", "//", url)))
        except ValueError:
            return True
        return other[0] != "javascript" and other != origin_of(self.url or "")

    def root_from(self, path: str, base_href: str) -> str:
        """How the page at `path` refers to the site's root, given its `<base href>`."""
        page = url_of(path)
        base = resolve(base_href, page) if base_href else page
        try:
            parts = urlsplit(base)
        except ValueError:  # The browser ignores it too.
            return self.root_from(path, "")
        folder = parts.path[: parts.path.rfind("/") + 1].removeprefix("./")
        if parts.netloc and self.url and self.is_elsewhere(base):
            return urljoin(self.url, self.mount)
        if parts.netloc or folder.startswith("/"):
            if self.url:
                return self.mount
            # Without the site's URL, guess: an absolute base names the page's own folder, or else the root.
            own = page[: page.rfind("/") + 1]
            return "../" * path.count("/") if folder.endswith(f"/{own}") else ""
        # A server shows the 404 page at any depth.
        return self.mount if path == "404.html" or folder.startswith("../") else "../" * folder.count("/")

    def page_paths(self) -> list[str]:
        """The HTML files, as sorted paths within the folder."""
        return sorted(_html_files(os.fspath(self.folder), "", frozenset()))

    def read(self, path: str) -> bytes:
        # With `Path`, a page would take twice as long to read, and a site may have thousands.
        with open(os.path.join(self.folder, path), "rb", buffering=0) as file:  # noqa: PTH118, PTH123
            return file.read()

    def file_at(self, url: str) -> Path | None:
        """The file that a URL relative to the site's root names."""
        path = unquote(url.partition("#")[0].partition("?")[0])
        file = self.folder / path.removeprefix(self.mount)
        inside = "\0" not in path and ".." not in file.parts[len(self.folder.parts) :]
        return file if inside and file.is_relative_to(self.folder) and os.path.isfile(file) else None  # noqa: PTH113


def origin_of(url: str) -> tuple[str, str, int]:
    """Scheme, host and port. Raises ValueError if the URL is malformed."""
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def _html_files(folder: str, prefix: str, above: frozenset[str]) -> Iterator[str]:
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise SiteError(f"cannot list {folder} ({error.strerror}); make it readable") from error
    for entry in entries:
        if not entry.is_dir():
            if entry.name.lower().endswith((".html", ".htm")):
                yield prefix + entry.name
        elif not entry.is_symlink():
            yield from _html_files(entry.path, f"{prefix}{entry.name}/", above)
        # Follow symlinks as a server does, since mike's `latest` is one. Skip those that form a cycle.
        elif (real := os.path.realpath(entry.path)) not in above and not _is_within(folder, real):
            yield from _html_files(entry.path, f"{prefix}{entry.name}/", above | {real})


def _is_within(folder: str, other: str) -> bool:
    return Path(folder).resolve().is_relative_to(other)


def url_of(path: str) -> str:
    """A page's URL, relative to the site's root."""
    folder = path.removesuffix("index.html") if posixpath.basename(path) == "index.html" else path
    return quote(folder, errors="surrogateescape") or "./"


def copy_path(path: str) -> str:
    """Where a page's Markdown copy is: `guide/index.md` for `guide/index.html`."""
    return f"{path.removesuffix('.html')}.md"


def resolve(reference: str, page_url: str) -> str:
    """Makes a page's relative `reference` relative to the site's root. Any other is returned as it is."""
    reference = reference.strip().replace("\\", "/")
    try:
        parts, base = urlsplit(reference), urlsplit(page_url)
    except ValueError:
        return reference
    if parts.scheme or reference.startswith("/"):
        return reference
    if base.scheme or page_url.startswith("/"):
        return urljoin(page_url, reference)
    path = urljoin(urljoin(_ROOT, base.path), parts.path)
    if path.startswith(_ROOT):
        relative = path.removeprefix(_ROOT) or "./"
    else:
        relative = posixpath.relpath(path, _ROOT) + ("/" if path.endswith("/") else "")
    return relative + reference[len(parts.path) :]


def checked_endpoint(url: str) -> str:
    """Raises ValueError unless an assistant could be given this URL."""
    scheme, host, _ = origin_of(url)
    if scheme not in ("http", "https") or not host or re.search(r"[\s\x00-\x1f<>\"`\\@#]", url):
        raise ValueError(f"{url!r} is not a whole http(s) URL; write it like https://docs.example.com/mcp")
    return url
