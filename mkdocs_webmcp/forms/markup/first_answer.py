"""The answer to a form's defaults, for readers without scripts, for print and for search."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, element, verbatim
from mkdocs_webmcp.forms.spec.plan import Compiled


def first_answer(compiled: Compiled, language: str) -> list[Element]:
    if not compiled.plan.answers_in_page:
        return []
    tool = tool_of(compiled, language)
    return [_element_of(tree) for tree in engine.for_builds().first_answer(tool) if tree]


def tool_of(compiled: Compiled, language: str) -> engine.Tool:
    return engine.Tool.holding(compiled.spec, language, compiled.plan.files)


def _element_of(tree: list[Any]) -> Element:
    tag, attributes, *children = tree
    if "href" in attributes:  # It is a URL already, which the generator must not take for a file's path.
        attributes = {**attributes, "href": "", UNRESOLVED: attributes["href"]}
    node = element(tag, attributes)
    # White space would show within code, and the page's script writes none either.
    node.tail = None
    for is_text, run in groupby(filter(None, children), key=lambda child: isinstance(child, str)):
        if not is_text:
            node.extend(map(_element_of, run))
        elif len(node):
            node[-1].tail = verbatim("".join(run))
        else:
            node.text = verbatim("".join(run))
    return node
