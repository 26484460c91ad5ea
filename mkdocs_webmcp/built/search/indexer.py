"""Gathers the list of pages, and the sections that are searched."""

import re
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.site_tools import SITE_AGREED
from mkdocs_webmcp.built.search import files, redirects
from mkdocs_webmcp.built.search.hidden import Hidden, drop_hidden, hidden_texts
from mkdocs_webmcp.built.search.layout import Layout, layout_of, markdown_by_anchor, owners_of_forms
from mkdocs_webmcp.built.search.postings import Fields, postings_for
from mkdocs_webmcp.built.search.source import Document, Section, documents_in
from mkdocs_webmcp.built.site import Site, copy_path
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.vocabulary import needs_page

# A section with a code block answers a question more often than one with prose alone.
_EXAMPLE_BOOST = 1.1
_PREVIEW_LENGTH = 200
_LONGEST_NAMES = SITE_AGREED["toolNamesChars"] + len('"tools":[],"needsPage":[],')
# Of one section. Five results then leave half of a search's megabyte to its terms.
_MOST_TEXT_BYTES, _MOST_MARKDOWN_BYTES = 70_000, 30_000

_HISTORY = re.compile(r"(?i)(?:^|/)(?:change[-_]?log|release[-_]?notes|changes)(?:/|\.html)")


@dataclass(frozen=True)
class _Facts:
    """What the built page has and the theme's search index lacks."""

    language: str = ""
    tools: dict[str, bool] = field(default_factory=dict)
    """For each tool's name, whether it needs its page."""
    layout: Layout = field(default_factory=Layout)
    copy: Path | None = None
    hidden: list[Hidden] = field(default_factory=list)
    routes: dict[str, str] = field(default_factory=dict)
    """The method and the path of each API call, by its tool's name."""


class Indexer:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._facts: dict[str, _Facts] = {}
        self._redirects: dict[str, str] = {}

    def add(self, page: Page) -> None:
        language = page.lang.lower().replace("_", "-")
        tools = {form.name: needs_page(form.tool) for form in page.registered}
        copy = self._site.folder / copy_path(page.path)
        routes = {form.name: form.route for form in page.registered if form.route}
        self._facts[page.path] = _Facts(
            language, tools, layout_of(page.data), copy, hidden_texts(page.data), routes
        )
        self._redirects |= redirects.entry_for(page, self._site)

    def write(self) -> None:
        """Reads the pages' Markdown copies, so they must have been written."""
        files.remove(self._site.folder)
        files.write_redirects(self._site.folder, self._redirects)
        source = site_tools.search_index(self._site)
        if source is None:
            return
        data = (self._site.folder / source).read_bytes()
        documents = documents_in(data, lambda url: self._facts_of(url).layout.code)
        if documents is None:
            return
        pages = [(document, self._facts_of(document.url)) for document in documents]
        for document, facts in pages:
            drop_hidden(document, facts.hidden)
        # The home page's language comes first, for a reader whose language is not known.
        by_depth = sorted(pages, key=lambda page: (page[0].url.count("/"), len(page[0].url)))
        languages = list(dict.fromkeys(facts.language for _, facts in by_depth if facts.language)) or [""]
        listed = [
            {"title": document.title, "url": document.url, **_named(facts.tools)} for document, facts in pages
        ]
        table, fields, texts = _sections(pages)
        table["scopes"] = [_places_for(pages, language, languages[0]) for language in languages]
        whole = {"pages": listed, "sections": table}
        root = urljoin(self._site.url, self._site.mount) if self._site.url else None
        files.write(self._site.folder, root, languages, whole, postings_for(fields), texts)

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
    boosts, sizes, fields = [], [], []
    texts: list[dict[str, Any]] = []
    routes: list[tuple[str, int]] = []
    for document, facts in pages:
        anchors = {section.anchor for section in document.sections}
        markdown = markdown_by_anchor(facts.copy, facts.layout, anchors) if facts.copy else {}
        tools = _tools_by_anchor(document, facts)
        for number, (section, above) in enumerate(_outline(document, facts.layout.levels)):
            boosts.append(round(document.boost * (_EXAMPLE_BOOST if section.has_code_block else 1), 6))
            # A page's tags have full weight in its first section. In the others they count as context.
            tags, context = ("", f"{above} {document.tags}") if number else (document.tags, above)
            fields.append(Fields(section.title, tags, context, section.text))
            url = document.url + section.anchor
            result = {"title": section.title, "url": url, "page": above}
            own = tools.get(section.anchor, {})
            named = _named(own)
            routes += [(facts.routes[name], len(texts)) for name in own if name in facts.routes]
            # With each result's size, a search can paginate before it has downloaded the texts.
            size = len(compact(result | {"url": quote(url, string.punctuation, errors="replace")}))
            sizes.append(size + (min(len(compact(named)), _LONGEST_NAMES) if named else 0))
            text = _cut(section.text or _preview(document.sections[number + 1 :]), _MOST_TEXT_BYTES)
            texts.append(
                result | named | {"text": text} | _stored(*markdown.get(section.anchor, ("", False)))
            )
    table: dict[str, Any] = {
        "boosts": boosts,
        "sizes": sizes,
        "counts": [len(document.sections) for document, _ in pages],
        "history": [place for place, (document, _) in enumerate(pages) if _HISTORY.search(document.url)],
    }
    return table | ({"routes": routes} if routes else {}), fields, texts


def _named(tools: Mapping[str, bool]) -> dict[str, list[str]]:
    names = {
        "tools": [name for name, needs_its_page in tools.items() if not needs_its_page],
        "needsPage": [name for name, needs_its_page in tools.items() if needs_its_page],
    }
    return {key: some for key, some in names.items() if some}


def _tools_by_anchor(document: Document, facts: _Facts) -> dict[str, dict[str, bool]]:
    """A form that stands under no heading of the index belongs to the page's first section."""
    owners = owners_of_forms(facts.layout, {section.anchor for section in document.sections})
    tools: dict[str, dict[str, bool]] = {}
    for name, needs_its_page in facts.tools.items():
        tools.setdefault(owners.get(name) or document.sections[0].anchor, {})[name] = needs_its_page
    return tools


def _stored(markdown: str, goes_on: bool) -> dict[str, object]:
    kept = _cut(markdown, _MOST_MARKDOWN_BYTES)
    stored = {"markdown": kept, "goesOn": goes_on or kept != markdown}
    return {key: value for key, value in stored.items() if value}


def _cut(text: str, most_bytes: int) -> str:
    return text.encode(errors="replace")[:most_bytes].decode(errors="ignore")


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
