"""What a block needs to know of the page and the site around it."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from mkdocs_webmcp.forms.diagnostics import InputError, quoted

if TYPE_CHECKING:
    from mkdocs_webmcp.forms.spec.tables.in_page import PageTable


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

    def resolve(self, link: str) -> str:
        """The path within `docs_dir` of a file that is named as in a Markdown link."""
        joined = posixpath.join(posixpath.dirname(self.uri), unquote(link).replace("\\", "/"))
        uri = posixpath.normpath(joined.lstrip("/"))
        if uri.split("/")[0] == ".." or ":" in uri or link.startswith("//"):
            raise InputError(f"{quoted(link)} is outside the docs folder; move the file into it")
        return uri

    def link_to(self, uri: str) -> str:
        """A Markdown link from this page to `uri`, which the generator then turns into a URL."""
        return quote(posixpath.relpath(f"/{uri}", f"/{posixpath.dirname(self.uri)}"))

    def on_disk(self, uri: str) -> Path | None:
        path = self.original(self.docs_dir / uri)
        try:
            return path if path.is_file() else None
        except (OSError, ValueError):  # No file can have that name.
            return None

    def in_site(self, uri: str) -> Path | None:
        return (self.published or self.on_disk)(uri)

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
