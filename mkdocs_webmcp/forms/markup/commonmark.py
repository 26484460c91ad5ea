"""CommonMark, which may hold HTML, as a tree that still has to pass `assets/views/allowed.js`."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

_MAX_DEPTH = 30
_NOT_TEXT = frozenset(
    {"script", "style", "template", "iframe", "object", "noscript", "svg", "select", "title"}
)
# Other attributes, such as `class` or `hidden`, would let a text imitate the form or hide from people.
_ATTRIBUTES = ("href", "start")
_RENAMED = {"button": "span", "webmcp-controls": "span", "tfoot": "tbody"}
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;:'\"()/?!%=-]*(?<! )")
_URL = re.compile(r"""(https?://[^\s<>"'()\[\]]*[\w/])""")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tree_of(text: str) -> list[Any]:
    if _PLAIN.fullmatch(text):  # Most of a schema's descriptions have no markup, and parsing is slow.
        return ["div", {}, ["p", {}, text], "\n"]
    body = LexborHTMLParser(f"<body>{_parser().render(text)}").body
    return ["div", {}, *(_children(body, 0) if body else ())]


def with_linked_urls(tree: list[Any]) -> list[Any]:
    """Makes links of bare URLs, with which many schemas end their descriptions."""
    tag, attributes, *children = tree
    if tag in ("a", "code", "pre"):
        return tree
    linked = [tag, attributes]
    for child in children:
        if isinstance(child, str):
            parts = enumerate(_URL.split(child))
            linked += (["a", {"href": part}, part] if index % 2 else part for index, part in parts)
        else:
            linked.append(with_linked_urls(child))
    return linked


def _children(node: LexborNode, depth: int) -> list[Any]:
    return [_tree(child, depth + 1) for child in node.iter(include_text=True)]


def _tree(node: LexborNode, depth: int) -> Any:
    tag = node.tag or ""
    if node.is_text_node:
        return node.text_content or ""
    if not node.is_element_node or tag in _NOT_TEXT:
        return ""
    if depth > _MAX_DEPTH:
        return node.text()
    if tag == "img":
        return node.attributes.get("alt") or ""
    if re.fullmatch("h[1-6]", tag):  # A heading would enter the page's outline.
        return ["p", {"class": "webmcp-heading"}, ["strong", {}, *_children(node, depth)]]
    attributes = {name: value for name in _ATTRIBUTES if (value := node.attributes.get(name))}
    return [_RENAMED.get(tag, tag), attributes, *_children(node, depth)]
