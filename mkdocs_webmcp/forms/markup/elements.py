"""Builds elements whose text reaches the page exactly as it is given."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from markdown.util import ETX, STX, AtomicString

AttributeValues = Mapping[str, str | int | bool | None]
"""None and False leave an attribute out; True writes it without a value."""

ACTION = "data-webmcp-action"
"""Marks the anchor whose URL becomes its form's `action`."""
UNRESOLVED = "data-webmcp-unresolved"
"""The end of an anchor's URL, kept aside while the generator resolves the beginning."""

_ON_ITS_OWN_LINE = frozenset({"div", "fieldset", "form", "legend", "option"})


def element(tag: str, attributes: AttributeValues, *children: Element | None, text: str = "") -> Element:
    node = Element(tag)
    for name, value in attributes.items():
        if value is not None and value is not False:
            node.set(name, "" if value is True else _literal(str(value)))
    node.text = verbatim(text)
    node.extend(child for child in children if child is not None)
    if tag in _ON_ITS_OWN_LINE:
        node.tail = "\n"
    return node


def verbatim(text: str) -> AtomicString:
    # The toc extension replaces any element whose text is "[TOC]", and Markdown's own marks are STX and ETX.
    return AtomicString(_literal(text).replace("[", "&#91;").replace(STX, "\ufffd").replace(ETX, "\ufffd"))


def _literal(text: str) -> str:
    # Markdown's serializer escapes everything else, but lets what looks like an entity through.
    return text.replace("&", "&amp;")
