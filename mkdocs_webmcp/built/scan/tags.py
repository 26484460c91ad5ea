"""Helpers for reading the Beautiful Soup tags of an excerpt.

Only `excerpt.py` imports the library at run time, so that a site without forms never loads it.
"""

from collections.abc import Container
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from bs4 import Tag


def attribute(tag: "Tag", name: str, default: str = "") -> str:
    """`tag.get`, typed as text. In an excerpt no attribute is a list, not even `class`."""
    return cast(str, tag.attrs.get(name, default))


# These two do what `find_all` does. That builds a filter first, which takes longer than searching a form.


def child_elements(tag: "Tag") -> "list[Tag]":
    return [cast("Tag", node) for node in tag.contents if not isinstance(node, str)]


def elements_in(tag: "Tag") -> "list[Tag]":
    return [cast("Tag", node) for node in tag.descendants if not isinstance(node, str)]


def option_value(option: "Tag") -> str:
    return attribute(option, "value", " ".join(option.get_text().split()))


def text_without(root: "Tag", names: Container[str]) -> str:
    """`root.get_text()`, leaving out the elements that have one of these names."""
    parts: list[str] = []
    stack = root.contents[::-1]
    while stack:
        if isinstance(node := stack.pop(), str):
            parts.append(node)
        elif (tag := cast("Tag", node)).name not in names:
            stack += tag.contents[::-1]
    return "".join(parts)
