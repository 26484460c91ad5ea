"""A whole API: under each tag, a heading and a folded line for each operation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import count
from xml.etree.ElementTree import Element, SubElement

from mkdocs_webmcp.forms.markup.about import about_element, replies_element
from mkdocs_webmcp.forms.markup.elements import element, verbatim
from mkdocs_webmcp.forms.page import PageContext


@dataclass(frozen=True)
class Section:
    """What stands above a group of operations."""

    title: str
    about: str
    depth: int
    """How many tags it stands under."""


@dataclass(frozen=True)
class Line:
    """What a closed operation shows."""

    name: str
    method: str
    path: str
    summary: str
    repeats_summary: bool
    is_deprecated: bool

    @property
    def route(self) -> str:
        return f"{self.method.upper()} {self.path}"

    @property
    def label(self) -> str:
        """For the table of contents."""
        return f"{self.summary} ({self.route})" if self.repeats_summary else self.summary or self.route


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    place: str
    is_required: bool
    description: str


@dataclass(frozen=True)
class Unsent:
    """An operation that a page cannot send."""

    about: str
    reason: str
    parameters: list[Parameter]
    replies: str


def api_element(
    groups: Sequence[tuple[Section, Sequence[tuple[Line, Element]]]],
    access: Element | None,
    page: PageContext,
    words: Mapping[str, str],
) -> Element:
    """`access` is the form for the server and the credentials. It follows the first section's text."""
    api, ids = element("div", {"class": "webmcp-api"}, text="\n"), page.ids()
    for index, (section, operations) in enumerate(groups):
        level = page.heading_level + section.depth
        if section.title:
            api.append(element(_heading(level), {}, text=section.title))
            level += 1
        if section.about:
            api.append(about_element(section.about, page))
        if index == 0 and access is not None:
            api.append(access)
        for line, content in operations:
            anchor = next(one for one in _numbered(line.name) if one not in ids)
            ids.add(anchor)
            # Search puts the text under the wrong section if the heading is within <details>.
            parts = _title(line, level, anchor), element("details", {}, _summary(line, words), content)
            api.append(
                element("div", {"class": "webmcp-operation", "data-webmcp-method": line.method}, *parts)
            )
    return api


def _heading(level: int) -> str:
    return f"h{min(level, 6)}"


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def _title(line: Line, level: int, anchor: str) -> Element:
    words = element(
        "span", {}, element("code", {}, text=line.route), text=line.summary and f"{line.summary} "
    )
    heading = element(_heading(level), {"id": anchor}, words)
    heading.set("data-toc-label", escape(line.label, quote=False))  # The toc extension reads it as HTML.
    return heading


def _summary(line: Line, words: Mapping[str, str]) -> Element:
    parts = [
        element("span", {"class": "webmcp-method"}, text=line.method.upper()),
        _path(line.path),
    ]
    if line.summary:
        parts.append(element("span", {"class": "webmcp-summary"}, text=line.summary))
    if line.is_deprecated:
        parts.append(element("span", {"class": "webmcp-deprecated"}, text=words["deprecated"]))
    return element("summary", {"data-search-exclude": True}, *_spaced(parts))


def _path(path: str) -> Element:
    """It may wrap before each slash. The heading has it in one piece, for search."""
    first, *others = re.split(r"(?<=.)(?=/)", path)
    node = element("code", {"class": "webmcp-path", "dir": "ltr"}, text=first)
    for segment in others:
        SubElement(node, "wbr").tail = verbatim(segment)
    return node


def _spaced(parts: list[Element]) -> list[Element]:
    for part in parts[:-1]:
        part.tail = " "
    return parts


def unsent_element(unsent: Unsent, page: PageContext, words: Mapping[str, str]) -> Element:
    return element(
        "div",
        {"class": "webmcp-unsendable"},
        about_element(unsent.about, page) if unsent.about else None,
        element("p", {"class": "webmcp-reason"}, text=words["cannotSend"].format(reason=unsent.reason)),
        element("ul", {}, *map(_parameter, unsent.parameters)) if unsent.parameters else None,
        replies_element(unsent.replies, page, words["replies"]) if unsent.replies else None,
    )


def _parameter(parameter: Parameter) -> Element:
    facts = [parameter.type, parameter.place, *(["required"] if parameter.is_required else [])]
    text = f"({'; '.join(filter(None, facts))}){parameter.description and ': '}{parameter.description}"
    return element(
        "li", {}, *_spaced([element("code", {}, text=parameter.name), element("span", {}, text=text)])
    )
