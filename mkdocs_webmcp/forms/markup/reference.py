"""A large form starts small: which of its fields are folded, and the list from which a reader adds them.

For a config file, that list is also the reference of its settings.
"""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.block.model.derived import Constant
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, AttributeValues, element, verbatim
from mkdocs_webmcp.forms.markup.reference_rows import Row, SettingRows, row_of_field, takes_anything
from mkdocs_webmcp.forms.spec.plan import Compiled

_MOST_OPTIONAL = 8
"""A form with more optional fields from a schema is large."""


def has_reference(block: Block) -> bool:
    return block.settings is not None or _is_large(block)


def folded_fields(block: Block, diagnostics: Diagnostics) -> list[Field]:
    """The fields that are out of sight at first. Any that the author has written of stays in sight."""
    settings, is_large = block.settings, _is_large(block)

    def folds(index: int, one: Field) -> bool:
        if one.is_rest and settings:
            # A closed file needs it only to show a call's unknown keys.
            more = settings.nodes[settings.root["node"]].get("more")
            return more is None or (is_large and takes_anything(settings.nodes[more["node"]]))
        is_derived = ("fields", index) in diagnostics.origins
        return is_large and is_derived and _is_optional(one) and not one.default and not one.group

    return [one for index, one in enumerate(block.fields) if folds(index, one)]


def _is_large(block: Block) -> bool:
    return sum(map(_is_optional, block.fields)) > _MOST_OPTIONAL


def _is_optional(one: Field) -> bool:
    # An API may require a value, and take null or an empty list for it. That is sent if nothing is entered.
    if_empty = one.send and one.send.if_empty
    is_always_sent = if_empty == "null" or (one.kind == "list" and not if_empty)
    is_offered = one.judged is not None and not one.private and not one.is_rest
    return is_offered and not one.required and not is_always_sent


def reference_element(compiled: Compiled, folded: Collection[Field], writer: FieldWriter) -> Element | None:
    block = compiled.block
    words, settings = writer.words, block.settings
    if settings:
        rows = SettingRows(settings, words).rows(next((one for one in block.fields if one.is_rest), None))
    elif folded:
        rows = [row_of_field(one, compiled.field_specs.get(one.name, {}).get("facts", {})) for one in folded]
    else:
        return None
    row_writer = _RowWriter(rows, block.name, writer, has_headings=settings is not None)
    listing = element("div", {"class": "webmcp-settings"}, *map(row_writer.write, rows))
    caption = _aside(words["allSettings" if settings else "optionalFields"])
    attributes: AttributeValues = {"class": "webmcp-reference", "hidden": not rows}
    if all(one.is_rest for one in folded):  # Each setting has its field in sight already.
        return element(
            "details", attributes, element("summary", {"class": "webmcp-caption"}, caption), listing
        )
    advice = element("div", {"class": "webmcp-advice"}, _aside(words["addSettings"])) if settings else None
    return element("div", attributes, element("div", {"class": "webmcp-caption"}, caption), advice, listing)


def _aside(text: str) -> Element:
    """Words that search and the Markdown copy leave out."""
    return element(vocabulary.CONTROLS, {"data-search-exclude": True}, text=text)


def _family(rows: Iterable[Row]) -> Iterator[Row]:
    pending = deque(rows)
    while pending:
        yield (row := pending.popleft())
        pending += row.members


class _RowWriter:
    def __init__(self, rows: list[Row], tool: str, writer: FieldWriter, *, has_headings: bool) -> None:
        # Only a form with a reference pays for importing a second Markdown parser.
        from mkdocs_webmcp.forms.markup.about import safe_elements

        self.words, self.has_headings = writer.words, has_headings
        family = list(_family(rows))
        self.ids = {row.path: _new_id(f"{tool}-{'.'.join(row.path)}", writer.ids) for row in family}
        # A schema's own links lead to `#index-url`, or to `#pip_index-url`.
        self.anchors = {
            f"#{joint.join(row.path)}".lower(): f"#{self.ids[row.path]}"
            for row in reversed(family)
            for joint in "._"
        }
        descriptions = safe_elements([row.description for row in family], links_urls=True)
        self.descriptions = {row.path: node for row, node in zip(family, descriptions, strict=True)}

    def write(self, row: Row) -> Element:
        is_member = len(row.path) > 1
        is_heading = self.has_headings and not is_member and not row.is_rest
        anchor = {"id": self.ids[row.path]}
        # The page sets a heading's level, by the heading above the block.
        name = element(
            "h2" if is_heading else "p",
            {"class": "webmcp-name", **(anchor if is_heading else {})},
            _name(row),
        )
        blocks = self._description(row)
        lead = blocks.pop(0) if blocks and blocks[0].tag == "p" else None
        more = [*blocks, *self._values(row), *self._members(row)]
        summary = element("summary", {}, _aside(self.words["moreOfRow"]))
        node = element(
            "li" if is_member else "div",
            {
                "class": "webmcp-setting",
                vocabulary.SETTING: compact(row.path),
                **({} if is_heading else anchor),
            },
            name,
            self._facts(row) if row.facts else None,
            element("p", {}, element("b", {}, text=row.title)) if row.title else None,
            lead,
            element("details", {}, summary, *more) if more else None,
        )
        for part in node:  # Search would join the last word of one to the first of the next.
            part.tail = "\n"
        return node

    def _description(self, row: Row) -> list[Element]:
        """Its blocks. A link that is relative to the schema's own site becomes text."""
        node = self.descriptions[row.path]
        for link in node.iter("a"):
            url = link.get(UNRESOLVED, "")
            if url.lower() in self.anchors:
                link.set(UNRESOLVED, self.anchors[url.lower()])
            elif not re.match("(?i)https?://|mailto:|tel:", url):
                link.tag, link.attrib = "span", {}
        has_loose_text = any((text or "").strip() for text in (node.text, *(one.tail for one in node)))
        return [node] if has_loose_text else list(node)

    def _facts(self, row: Row) -> Element:
        node = element("p", {"class": "webmcp-facts"}, text=" · ".join(row.facts))
        if row.default:
            _append(node, f" · {self.words['defaultIs']}", _value(row.default))
        if row.is_deprecated:
            _append(node, " · ", element("strong", {}, text=self.words["isDeprecated"]))
        return node

    def _values(self, row: Row) -> Iterator[Element]:
        if row.shapes or any("hint" in one or "title" in one for one in row.options):
            shapes = (element("li", {}, text=f"{name}: {hint}") for name, hint in row.shapes)
            yield element("p", {}, text=self.words["optionsAre"].strip())
            yield element("ul", {}, *map(_option, row.options), *shapes)
        elif row.options:
            yield _series(self.words["optionsAre"], (_value(one["json"]) for one in row.options))
        if row.examples:
            yield _series(self.words["examplesAre"], map(_value, row.examples))

    def _members(self, row: Row) -> Iterator[Element]:
        if row.see_also:
            yield _series(self.words["describedAt"], map(self._link_to, row.see_also))
        if row.members:
            yield element("ul", {"class": "webmcp-settings"}, *map(self.write, row.members))

    def _link_to(self, row: Row) -> Element:
        return element("a", {"href": "", UNRESOLVED: f"#{self.ids[row.path]}"}, _name(row))


def _name(row: Row) -> Element:
    return element("b" if row.is_rest else "code", {}, text=row.name)


def _new_id(name: str, taken: set[str]) -> str:
    wanted = re.sub(r"[^\w.-]", "", name)
    taken.add(chosen := f"{wanted}-{len(taken)}" if wanted in taken else wanted)
    return chosen


def _value(text: str) -> Element:
    return element("code", {}, text=text)


def _option(option: Constant) -> Element:
    code = _value(option["json"])
    if meaning := " — ".join(filter(None, (option.get("title"), option.get("hint")))):
        code.tail = verbatim(f": {meaning}")
    return element("li", {}, code)


def _series(words: str, parts: Iterable[Element]) -> Element:
    node = element("p", {})
    for index, part in enumerate(parts):
        _append(node, ", " if index else words, part)
    return node


def _append(node: Element, text: str, part: Element) -> None:
    if len(node):
        node[-1].tail = verbatim(text)
    else:
        node.text = AtomicString(f"{node.text}{verbatim(text)}")
    node.append(part)
