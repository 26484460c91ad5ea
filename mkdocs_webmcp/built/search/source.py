"""Reads the site's own search index, as MkDocs, Material or Zensical writes it."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import unescape
from itertools import chain
from typing import Any

_WITHIN_A_WORD = re.compile(r"</?(?:code|su[bp])>")
_TAG = re.compile(r"<[^<>]*>")
_MOST_BOOST = 1000


@dataclass
class Section:
    anchor: str
    """With its `#`, or empty for the top of the page."""
    title: str
    text: str
    has_code_block: bool = False
    """Known only if the index holds HTML."""


@dataclass
class Document:
    url: str
    title: str
    sections: list[Section] = field(default_factory=list)
    tags: str = ""
    boost: float = 1


def documents_in(
    data: bytes, code_of: Callable[[str], Mapping[str, list[str]]] = lambda url: {}
) -> list[Document] | None:
    """Returns None if the file has an index's name but is not one.

    `code_of` gives a page's scripts and styles by anchor, which MkDocs' own index takes for text.
    """
    try:
        index = json.loads(data)
        # MkDocs' own index has plain text, in which a page repeats its sections. The others have HTML.
        is_html = "items" in index or "pipeline" in index.get("config", {})
        documents = _grouped(index["items" if "items" in index else "docs"], is_html)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    if not is_html:
        for document in documents:
            _drop_code(document.sections, code_of(document.url))
            _drop_repeats(document.sections)
    return documents


def _grouped(entries: list[dict[str, Any]], is_html: bool) -> list[Document]:
    documents: dict[str, Document] = {}
    for entry in entries:
        url, mark, anchor = entry["location"].partition("#")
        title, text = (_plain(str(entry.get(key) or ""), is_html) for key in ("title", "text"))
        document = documents.setdefault(url, Document(url, title))
        has_code_block = is_html and "<pre>" in str(entry.get("text"))
        document.sections.append(Section(mark + anchor, title, text, has_code_block))
        if isinstance(tags := entry.get("tags"), list):
            document.tags = " ".join(map(str, tags))
        if isinstance(boost := entry.get("boost"), int | float) and boost >= 0:
            document.boost = min(boost, _MOST_BOOST)
    return list(documents.values())


def _plain(text: str, is_html: bool) -> str:
    if is_html:
        text = unescape(_TAG.sub(" ", _WITHIN_A_WORD.sub("", text)))
    return " ".join(text.replace("\u200b", "").split())


def _drop_code(sections: list[Section], code: Mapping[str, list[str]]) -> None:
    for section in sections:
        # The page's own entry has the text of all its sections.
        sources = code.get(section.anchor, ()) if section.anchor else chain.from_iterable(code.values())
        for source in sources:
            section.text = f" {section.text} ".replace(f" {_plain(source, False)} ", " ", 1).strip()


def _drop_repeats(sections: list[Section]) -> None:
    """Leave the page's entry only the text that no section has."""
    top, *rest = sections
    if top.anchor or not rest:
        return
    kept, position = [], 0
    for section in rest:
        heading = top.text.find(section.title, position)
        start = top.text.find(section.text, heading + len(section.title))
        if heading >= 0 and start >= 0:
            kept.append(top.text[position:heading])
            position = start + len(section.text)
    top.text = " ".join(" ".join([*kept, top.text[position:]]).split())
    if not re.search(r"\w", top.text):
        del sections[0]
