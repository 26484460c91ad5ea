"""Gathers the list of pages, and the sections that are searched."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.search import files
from mkdocs_webmcp.built.search.postings import Fields, postings_for
from mkdocs_webmcp.built.search.source import Document, Section, documents_in
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.vocabulary import needs_page

# A section with a code block answers a question more often than one with prose alone.
_EXAMPLE_BOOST = 1.1
_PREVIEW_LENGTH = 200

_HEADING = re.compile(rb"""<h([1-6])(?:\s[^<>]*?)?\sid=["']?([^"'\s<>]+)""")

_HISTORY = re.compile(r"(?i)(?:^|/)(?:change[-_]?log|release[-_]?notes|changes)(?:/|\.html)")


@dataclass(frozen=True)
class _Facts:
    """What the built page has and the theme's search index lacks."""

    language: str = ""
    tools: dict[str, list[str]] = field(default_factory=dict)
    """The keys `tools` and `needsPage` of an answer, where they are not empty."""
    levels: dict[str, int] = field(default_factory=dict)


class Indexer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._facts: dict[str, _Facts] = {}

    def add(self, page: Page) -> None:
        levels = {
            f"#{id_.decode(errors='replace')}": int(level) for level, id_ in _HEADING.findall(page.data)
        }
        language = page.lang.lower().replace("_", "-")
        names = {
            "tools": [form.name for form in page.registered],
            "needsPage": [form.name for form in page.registered if needs_page(form.tool)],
        }
        self._facts[page.path] = _Facts(language, {key: one for key, one in names.items() if one}, levels)

    def write(self) -> None:
        files.remove(self._site.folder)
        source = site_tools.search_index(self._site)
        documents = documents_in((self._site.folder / source).read_bytes()) if source else None
        if documents is None:
            return
        pages = [(document, self._facts_of(document.url)) for document in documents]
        # The home page's language comes first, for a reader whose language is not known.
        by_depth = sorted(pages, key=lambda page: (page[0].url.count("/"), len(page[0].url)))
        languages = list(dict.fromkeys(facts.language for _, facts in by_depth if facts.language)) or [""]
        listed = [{"title": document.title, "url": document.url, **facts.tools} for document, facts in pages]
        table, fields, texts = _sections(pages)
        table["scopes"] = [_places_for(pages, language, languages[0]) for language in languages]
        whole = {"pages": listed, "sections": table}
        files.write(self._site.folder, languages, whole, postings_for(fields), texts)

    def _facts_of(self, url: str) -> _Facts:
        path = unquote(url).removeprefix(self._site.mount).removeprefix("./")
        return self._facts.get(path) or self._facts.get(
            f"{path}/index.html".replace("//", "/").lstrip("/"), _Facts()
        )


def _places_for(pages: list[tuple[Document, _Facts]], language: str, main: str) -> list[int]:
    """The pages in a language, and one version of each page that is not translated into it."""
    versions: dict[str, list[int]] = {}
    for place, (document, facts) in enumerate(pages):
        base = facts.language.partition("-")[0]
        neutral = (
            re.sub(rf"(?i)(?<![^/]){base}(?:[-_]\w+)?/", "", document.url, count=1) if base else document.url
        )
        versions.setdefault(neutral, []).append(place)
    chosen = []
    for places in versions.values():
        own, in_main_language = (
            [at for at in places if pages[at][1].language == one] for one in (language, main)
        )
        chosen += own or in_main_language or places[:1]
    return sorted(chosen)


def _sections(
    pages: list[tuple[Document, _Facts]],
) -> tuple[dict[str, Any], list[Fields], list[dict[str, Any]]]:
    """What ranking needs of every section, what is indexed, and what a result shows."""
    boosts, sizes, fields, texts = [], [], [], []
    for document, facts in pages:
        for number, (section, above) in enumerate(_outline(document, facts.levels)):
            boosts.append(round(document.boost * (_EXAMPLE_BOOST if section.has_code_block else 1), 6))
            # A page's tags have full weight in its first section. In the others they count as context.
            tags, context = ("", f"{above} {document.tags}") if number else (document.tags, above)
            fields.append(Fields(section.title, tags, context, section.text))
            url = document.url + section.anchor
            result = {"title": section.title, "url": url, "page": above, **facts.tools}
            # With each result's size, a search can paginate before it has downloaded the texts.
            sizes.append(len(compact(result | {"url": quote(url, string.punctuation, errors="replace")})))
            texts.append(result | {"text": section.text or _preview(document.sections[number + 1 :])})
    table = {
        "boosts": boosts,
        "sizes": sizes,
        "counts": [len(document.sections) for document, _ in pages],
        "history": [place for place, (document, _) in enumerate(pages) if _HISTORY.search(document.url)],
    }
    return table, fields, texts


def _preview(following: list[Section]) -> str:
    """The text for a section that has only a heading: the start of the next section that has some."""
    return next((f"{one.title}: {one.text[:_PREVIEW_LENGTH]}" for one in following if one.text), "")


def _outline(document: Document, levels: dict[str, int]) -> Iterator[tuple[Section, str]]:
    """Each section, with the page's title and the headings above it."""
    parents: dict[int, str] = {}
    for section in document.sections:
        level = levels.get(section.anchor, 6) if section.anchor else 1
        parents = {depth: title for depth, title in parents.items() if depth < level}
        yield section, " > ".join(dict.fromkeys([document.title, *parents.values()]))
        parents[level] = section.title
