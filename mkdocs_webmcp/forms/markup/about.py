"""CommonMark within a form: `about`, which stands above the fields, and the descriptions of settings."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.markup.commonmark import tree_of, with_linked_urls
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, element
from mkdocs_webmcp.forms.markup.first_answer import element_of
from mkdocs_webmcp.forms.page import PageContext


def safe_elements(texts: Sequence[str], *, links_urls: bool = False) -> list[Element]:
    """An element for each text, with only what the allow-list leaves of it."""
    distinct = list(dict.fromkeys(texts))
    unchecked = (with_linked_urls(tree) if links_urls else tree for tree in map(tree_of, distinct))
    by_text = dict(zip(distinct, _allowed(unchecked), strict=True))
    return [_drawn(by_text[text]) for text in texts]


def _allowed(trees: Iterable[list[Any]]) -> list[Any]:
    return list(engine.for_builds().call("allowedTree", ["div", {}, *trees])[2:])


@lru_cache(maxsize=256)
def _allowed_tree_of(text: str) -> Any:
    """Cached, since many operations of an API have the same replies."""
    return _allowed([tree_of(text)])[0]


def _drawn(tree: list[Any]) -> Element:
    node = element_of(tree)
    for code in node.iter("pre"):
        code.attrib |= {"tabindex": "0", "dir": "ltr"}  # It scrolls sideways, so the keyboard must reach it.
    return node


def about_element(text: str, page: PageContext) -> Element:
    node = _drawn(_allowed_tree_of(text))
    node.set("class", "webmcp-about")
    for anchor in node.findall(".//a"):
        if UNRESOLVED not in anchor.attrib:  # MkDocs fails on a link without a URL.
            anchor.tag = "span"
            continue
        link, mark, fragment = anchor.attrib[UNRESOLVED].partition("#")
        with suppress(InputError):  # It leads out of the site.
            if link.endswith(".md") and page.in_site(uri := page.resolve(link)):
                anchor.attrib |= {"href": page.link_to(uri), UNRESOLVED: mark + fragment}
    return node


def replies_element(text: str, page: PageContext, heading: str) -> Element:
    node = about_element(text, page)
    node.set("class", "webmcp-about webmcp-replies")
    node.insert(0, element("p", {"class": "webmcp-heading"}, element("strong", {}, text=heading)))
    return node
