"""Takes out of the site each data or table file of which the forms publish only a part."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.site import Site, resolve
from mkdocs_webmcp.built.splice import searchable_bytes

_SUFFIXES = (".csv", ".tsv", ".json", ".yaml", ".yml")
_URL_ATTRIBUTES = ("href", "src", "action", "data")
_PLAIN_NAME = re.compile(r"[\w.-]+", re.ASCII)


class PartialFiles:
    """The generator copies such a file like any other, since it has not yet seen the blocks."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._is_whole: dict[str, bool] = {}
        self._hidden_pages: list[Page] = []

    def add(self, page: Page) -> None:
        if page.path.startswith(self._site.inner):
            return
        for form in page.forms:
            for path, is_whole in _json_object(attribute(form.tag, vocabulary.FILES)).items():
                self._is_whole[path] = bool(is_whole) or self._is_whole.get(path, False)

    def add_hidden(self, page: Page) -> None:
        """For content that the built page does not show, since it is encrypted."""
        self.add(page)
        self._hidden_pages.append(page)

    def remove(self) -> list[str]:
        """Returns a message for each file."""
        files = {
            file for path, is_whole in self._is_whole.items() if not is_whole for file in self._copies(path)
        }
        linked = self._linked(files) if files else {}
        messages = []
        for file in sorted(files):
            name = file.relative_to(self._site.folder).as_posix()
            if file in linked:
                messages.append(
                    f"{name} is published whole, since {linked[file]} links to it; the forms use only a part"
                )
            else:
                file.unlink(missing_ok=True)
                messages.append(
                    f"{name} is left out of the site, since the forms publish only a part of it; "
                    "to publish it whole, link to it from a page"
                )
        return messages

    def _copies(self, path: str) -> Iterator[Path]:
        """The file, and the copies that a translated site has in each language's folder."""
        file = self._file(path)
        if file:
            yield file
            folders = [one.name for one in self._site.folder.iterdir() if (one / "index.html").is_file()]
            first, _, rest = path.partition("/")
            tails = [path, rest] if first in folders else [path]
            for other in {
                folder + tail for folder in ("", *(f"{one}/" for one in folders)) for tail in tails
            }:
                copy = None if other in self._is_whole else self._file(other)
                if copy and copy.read_bytes() == file.read_bytes():
                    yield copy

    def _file(self, path: str) -> Path | None:
        """The path comes from a page, so it may name only a data file, and only within the site's folder."""
        file = self._site.file_at(quote(path, errors="replace")) if path.lower().endswith(_SUFFIXES) else None
        return file if file and file.parent.resolve().is_relative_to(self._site.folder.resolve()) else None

    def _linked(self, files: set[Path]) -> dict[Path, str]:
        """By file, the first page that links to it."""
        # Searching the bytes is far quicker than parsing. A name that a URL may spell otherwise is not tried.
        words = {(file.name if _PLAIN_NAME.fullmatch(file.name) else file.suffix).encode() for file in files}
        linked: dict[Path, str] = {}
        for page in self._pages():
            if any(word in page.data for word in words):
                for url in _urls_in(page):
                    if file := self._target(resolve(url, page.base_url)):
                        linked.setdefault(file, page.path)
        return linked

    def _pages(self) -> Iterator[Page]:
        yield from self._hidden_pages
        for path in self._site.page_paths():
            with suppress(OSError):  # The scan has reported it.
                yield Page(path, searchable_bytes((self._site.folder / path).read_bytes()))

    def _target(self, url: str) -> Path | None:
        if not url.partition("#")[0].partition("?")[0].lower().endswith(_SUFFIXES):
            return None
        if self._site.url and not self._site.is_elsewhere(url):
            url = re.sub(r"^(?:https?:)?//[^/]*", "", urljoin(urljoin(self._site.url, self._site.mount), url))
        elif url.startswith("/") and not self._site.url:
            url = url[1:]
        return self._site.file_at(url)


def _urls_in(page: Page) -> Iterator[str]:
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser  # Most sites never get here.

    document = LexborHTMLParser(page.data, encoding=True, options=LexborDocumentOptions.WO_EVENTS)
    for name in _URL_ATTRIBUTES:
        yield from (node.attrs.sget(name) for node in document.css(f"[{name}]"))
    # A link in a note is in the page only while that note shows.
    for form in document.css(f"[{vocabulary.SPEC}]"):
        match _json_object(form.attrs.sget(vocabulary.SPEC)):
            case {"marks": [*marks]}:
                yield from filter(None, map(_href_of, marks))


def _href_of(mark: object) -> str | None:
    match mark:
        case [_, {"href": str(href)}]:
            return href
    return None


def _json_object(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return {}
