"""Takes a page's hidden text out of what the theme indexed, so a search shows no more than the copy does.

The page's text cannot replace the index's: Material leaves no trace of `data-search-exclude` in a page.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from mkdocs_webmcp.built.scan.content import classes_of, hidden_in, is_meaning_of_icon, main_element_of
from mkdocs_webmcp.built.search.source import Document, Section

_TAG = re.compile(r"<[^<>]*>")
_NEVER_INDEXED = "script, style, webmcp-controls, .headerlink, .linenos"
_CONTEXT = 16


@dataclass(frozen=True)
class Hidden:
    """A hidden text node, and the text around it. None has spaces, since each theme adds its own."""

    text: str
    before: str
    after: str
    is_also_visible: bool


def hidden_texts(data: bytes) -> list[Hidden]:
    page = LexborHTMLParser(data, encoding=True, options=LexborDocumentOptions.WO_EVENTS)
    content = main_element_of(page)
    if content is None:
        return []
    for node in content.css(_NEVER_INDEXED):
        node.decompose(recursive=False)
    # A parser keeps a template's content out of the tree, and a theme's indexer does not.
    for template in content.css("template"):
        holder = page.create_node("noscript")
        for text in filter(None, _TAG.split(template.html or "")):
            holder.insert_child(unescape(text))
        template.insert_before(holder)
    elements = [node for node in hidden_in(content) if not _is_in_copy(node)] + content.css("noscript")
    hidden = {node.mem_id for element in elements for node, _ in _texts_in(element)}
    if not hidden:
        return []
    texts = [(text, node.mem_id in hidden) for node, text in _texts_in(content)]
    whole = "".join(text for text, _ in texts)
    visible = "".join(text for text, is_hidden in texts if not is_hidden)
    ends = accumulate(len(text) for text, _ in texts)
    return [
        Hidden(
            text,
            before=whole[max(0, end - len(text) - _CONTEXT) : end - len(text)],
            after=whole[end : end + _CONTEXT],
            is_also_visible=text in visible,
        )
        for (text, is_hidden), end in zip(texts, ends, strict=True)
        if is_hidden
    ]


def _is_in_copy(hidden: LexborNode) -> bool:
    """An operation's hidden names are there for search, and the copy lists them as its parameters."""
    return "webmcp-names" in classes_of(hidden) or is_meaning_of_icon(hidden)


def drop_hidden(document: Document, hidden: list[Hidden]) -> None:
    """A section that is all hidden goes. One whose heading is hidden takes the title before it."""
    if not hidden:
        return
    indexed = "".join(_unspaced(section.title + section.text) for section in document.sections)
    is_kept = bytearray(b"\1" * len(indexed))
    position = 0
    for one in hidden:
        if (start := _place_of(one, indexed, position)) is not None:
            position = start + len(one.text)
            is_kept[start:position] = bytes(len(one.text))
    flags = iter(is_kept)
    sections: list[Section] = []
    last_title = document.title
    for section in document.sections:
        title, section.text = _kept(section.title, flags), _kept(section.text, flags)
        if not sections and section.title == document.title:
            document.title = title or document.title
        if title or section.text or not sections:
            section.title = last_title = title or last_title
            sections.append(section)
    document.sections = sections


def _place_of(hidden: Hidden, indexed: str, position: int) -> int | None:
    """Its neighbours tell it from the same words elsewhere. The index may lack one of them, or both."""
    if hidden.text not in indexed:
        return None
    contexts = [(hidden.before, hidden.after), (hidden.before, ""), ("", hidden.after), ("", "")]
    for before, after in contexts:
        if before or after or not hidden.is_also_visible:
            # Material moves the text that follows a note's heading, so the index has another order.
            for start in (max(0, position - len(before)), 0):
                if (found := indexed.find(before + hidden.text + after, start)) >= 0:
                    return found + len(before)
    return None


def _kept(text: str, flags: Iterator[int]) -> str:
    """Takes one flag for each character that is not a space."""
    return " ".join("".join(one for one in text if one.isspace() or next(flags)).split())


def _texts_in(element: LexborNode) -> Iterator[tuple[LexborNode, str]]:
    for node in element.traverse(include_text=True):
        if node.is_text_node and (text := _unspaced(node.text_content or "")):
            yield node, text


def _unspaced(text: str) -> str:
    return "".join(text.replace("\u200b", "").split())
