"""What a block needs to know of the page and the site around it."""

import os
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from mkdocs_webmcp.forms.diagnostics import InputError, quoted

if TYPE_CHECKING:
    from mkdocs_webmcp.forms.tables.files import PageTable


@dataclass
class FilesRead:
    """The data, table and schema files of one block."""

    paths: set[Path] = field(default_factory=set)
    published_whole: dict[str, bool] = field(default_factory=dict)
    """By its path in the built site: whether the form publishes all of a data or table file."""


@dataclass(frozen=True)
class PageContext:
    docs_dir: Path = field(default_factory=Path.cwd)
    uri: str = "page.md"
    """The source's path within `docs_dir`."""
    source: Callable[[], str] | None = None
    """Reads the source as it was saved, front matter included."""
    language: str = "en"
    url: str = ""
    title: str = ""
    titled_by_heading: bool = True
    """Whether the page's first heading, if it has one, takes the place of `title`."""
    has_copy: bool = True
    """False if the page is known to get no Markdown copy."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    published: Callable[[str], Path | None] | None = None
    """Gives the file that the site publishes at a path. Without it, all of `docs_dir` is published."""
    action_url: Callable[[str], str] | None = None
    """Gives the URL of the file at a path, for a generator that resolves links too late for an `action`."""
    url_of: Callable[[str], str] | None = None
    """Gives the URL of the published file at a path, relative to this page's."""
    original: Callable[[Path], Path] = Path
    """Gives the file that the author edits, where `docs_dir` holds only copies."""
    next_table: Callable[[], "PageTable | None"] = lambda: None
    """Reads the Markdown table that follows the block."""
    heading_level: int = 2
    """The level for a heading within the block: one under the author's last heading before it."""
    ids: Callable[[], set[str]] = set
    """Reads the ids that the page has so far."""
    tool_names: Callable[[], set[str]] = set
    """Reads the names of the forms that earlier blocks have made."""
    project_dir: Path | None = None
    """The folder of the site's configuration. Without it, no path may leave `docs_dir`."""
    files_read: FilesRead = field(default_factory=FilesRead)

    def resolve(self, link: str) -> str:
        """The path within `docs_dir` of a file that is named as in a Markdown link."""
        uri = self._joined(link)
        if _leaves_docs(uri):
            raise InputError(f"{quoted(link)} is outside the docs folder; move the file into it")
        return uri

    def _joined(self, link: str) -> str:
        joined = posixpath.join(posixpath.dirname(self.uri), unquote(link).replace("\\", "/"))
        uri = posixpath.normpath(joined.lstrip("/"))
        if ":" in uri or link.startswith("//"):
            raise InputError(f"{quoted(link)} is outside the docs folder; move the file into it")
        return uri

    def resolve_input(self, link: str) -> str:
        """As `resolve`, for a data, table or schema file. Its path may begin with `../`."""
        uri = self._joined(link) if self.project_dir else self.resolve(link)
        if "\0" in uri:
            return uri  # No file has that name.
        if not _leaves_docs(uri):
            path = self.docs_dir / uri
        else:
            path = Path(os.path.normpath(self.original(self.docs_dir / uri)))
            if path.is_relative_to(self.docs_dir):
                uri = path.relative_to(self.docs_dir).as_posix()
            else:
                _check_within(path, self.project_dir, quoted(link))
        real = _real(path)
        if not real.is_relative_to(_real(self.docs_dir)):
            subject = f"{quoted(link)} follows a symbolic link, and its target"
            _check_within(real, self.project_dir and _real(self.project_dir), subject)
        return uri

    def input_at(self, uri: str) -> Path | None:
        """The file at a path that `resolve_input` gave. The site need not publish it."""
        path = self.in_site(uri) or self.on_disk(uri)
        if path:
            self.files_read.paths.add(path)
        return path

    def find_input(self, link: str) -> Path:
        """The data, table or schema file that `link` names."""
        uri = self.resolve_input(link)
        if path := self.input_at(uri):
            return path
        if _leaves_docs(uri):
            raise InputError(f"there is no file {quoted(link)}; write the path from this page's folder")
        raise self.missing(f"/{quote(uri, errors='replace')}")

    def note_published(self, link: str, *, whole: bool) -> None:
        """Records how much of a data or table file the form publishes."""
        uri, known = self.resolve_input(link), self.files_read.published_whole
        real, docs = _real(self.docs_dir / uri), _real(self.docs_dir)
        # The site has a copy under each name: that of a symbolic link, and that of its target.
        for name in sorted({uri, real.relative_to(docs).as_posix() if real.is_relative_to(docs) else uri}):
            if self.in_site(name):
                url = posixpath.join(posixpath.dirname(self.url), self.url_of(name)) if self.url_of else None
                path = posixpath.normpath(unquote(url)) if url else name
                known[path] = whole or known.get(path, False)

    def link_to(self, uri: str) -> str:
        """A Markdown link from this page to `uri`, which the generator then turns into a URL."""
        return quote(posixpath.relpath(f"/{uri}", f"/{posixpath.dirname(self.uri)}"))

    def on_disk(self, uri: str) -> Path | None:
        path = Path(os.path.normpath(self.original(self.docs_dir / uri)))
        try:
            return path if path.is_file() else None
        except (OSError, ValueError):  # No file can have that name.
            return None

    def in_site(self, uri: str) -> Path | None:
        return None if _leaves_docs(uri) else (self.published or self.on_disk)(uri)

    def missing(self, link: str) -> InputError:
        """The error for a `link` that `in_site` does not find, with the likely fix."""
        uri = self.resolve(link)
        if self.on_disk(uri):
            return InputError(f"{quoted(uri)} is excluded from the site; take it out of exclude_docs")
        name = posixpath.basename(uri).lower()
        for namesake in (path for path in self.docs_dir.rglob("*") if path.name.lower() == name):
            meant = namesake.relative_to(self.docs_dir).as_posix()
            return InputError(f"there is no file {quoted(uri)} in the docs folder; did you mean '/{meant}'?")
        return InputError(
            f"there is no file {quoted(uri)} in the docs folder; write the path from this page's folder, "
            "or from the docs folder with a leading /"
        )


def _leaves_docs(uri: str) -> bool:
    return uri.split("/")[0] == ".."


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise for a loop of links."""
    return Path(os.path.realpath(path))


def _check_within(path: Path, project_dir: Path | None, subject: str) -> None:
    if project_dir is None:
        raise InputError(f"{subject} is outside the docs folder; move the file into it")
    if not path.is_relative_to(project_dir):
        raise InputError(
            f"{subject} is outside the folder of the site's configuration; copy the file into it"
        )
    if any(part.startswith(".") for part in path.relative_to(project_dir).parts):
        raise InputError(f"{subject} is hidden, or in a hidden folder; move the file, or rename it")
