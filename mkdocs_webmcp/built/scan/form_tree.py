"""A generated form's contents as plain data, from which `assets/chat/` draws it again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.site import resolve

if TYPE_CHECKING:
    from bs4 import Tag

_FOR_PAGES_ONLY = frozenset({"noscript", "script", "style", "svg"})
_MAX_DEPTH = 64
"""Far more than a block makes. A hand-made page must not exhaust the stack."""


def form_tree(form: Tag, base_url: str) -> list[Any]:
    """Each element is `[tag, attributes, *children]`. Links become relative to the site's root."""
    # A form's own <a> children only carry its URLs. The excerpt omits the answer, so add an empty one.
    children = [_tree(child, base_url, 1) for child in form.find_all(recursive=False) if child.name != "a"]
    return [*children, ["div", {"class": "webmcp-result"}]]


def _tree(tag: Tag, base_url: str, depth: int) -> list[Any] | str:
    if tag.name in _FOR_PAGES_ONLY or depth > _MAX_DEPTH:
        return ""
    if tag.name == "img":  # A chat's view may not load images.
        return attribute(tag, "alt")
    if attribute(tag, "role") == "img":  # A label that is only an icon.
        return attribute(tag, "aria-label")
    attributes = tag.attrs
    if "href" in attributes:
        attributes = attributes | {"href": resolve(attribute(tag, "href"), base_url)}
    children = [
        str(node) if isinstance(node, str) else _tree(cast("Tag", node), base_url, depth + 1)
        for node in tag.children
    ]
    return [tag.name, attributes, *children]
