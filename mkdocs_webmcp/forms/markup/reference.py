"""A large form starts small: which of its fields are folded, and the list from which a reader adds them.

For a config file, that list is also the reference of its settings.
"""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.block.model.derived import Constant, Outline, Settings, Slot
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, element, verbatim

_MOST_OPTIONAL = 8
"""A form with more optional fields from a schema is large."""
_MAX_DEPTH = 4
_MAX_TYPE_DEPTH = 2

Words = Mapping[str, str]


def has_reference(block: Block) -> bool:
    return block.settings is not None or _is_large(block)


def folded_fields(block: Block, diagnostics: Diagnostics) -> list[Field]:
    """The fields that are out of sight at first. Any that the author has written of stays in sight."""
    settings, is_large = block.settings, _is_large(block)
    is_closed = settings is not None and "more" not in settings.nodes[settings.root["node"]]

    def folds(index: int, one: Field) -> bool:
        if one.is_rest:
            return is_closed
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


# The rows, as plain data.


@dataclass
class Row:
    """What the list says of one setting or field."""

    path: tuple[str, ...]
    """The field's name, and then the keys of members."""
    name: str
    facts: list[str]
    """Its type first."""
    description: str = ""
    """CommonMark."""
    title: str = ""
    is_deprecated: bool = False
    default: str = ""
    """JSON, as each of the examples is."""
    examples: Sequence[str] = ()
    options: Sequence[Constant] = ()
    members: "list[Row]" = field(default_factory=list)
    members_at: "list[Row]" = field(default_factory=list)
    """Other rows, under which members of this one stand already."""


def _row_of_field(one: Field, words: Words) -> Row:
    send = one.send
    place = [words["sentIn"].format(place=send.place)] if send and send.place else []
    name = (send and send.name) or one.name
    return Row((one.name,), name, [_type_of_field(one, words), *place], one.description or "")


def _type_of_field(one: Field, words: Words) -> str:
    if one.kind == "list":
        return words["listOf"].format(type=_type_of_field(one.of, words) if one.of else "object")
    return _either(one.judged.types if one.judged else (), words)


def _either(types: Iterable[str], words: Words) -> str:
    *others, last = sorted(dict.fromkeys(types), key=lambda name: name == "null") or [words["anyValue"]]
    return words["anyOf"].format(others=", ".join(others), last=last) if others else last


def _rows_of_settings(settings: Settings, words: Words) -> list[Row]:
    """Level by level, so that members which several settings share stand under the shallowest of them."""
    nodes = settings.nodes
    top = (
        [{**settings.root, "key": "value"}] if settings.is_value else nodes[settings.root["node"]]["members"]
    )
    rows: list[Row] = []
    pending = deque[tuple[list[Row], tuple[str, ...], list[Slot]]](
        (rows, (slot["key"],), [slot]) for slot in top
    )
    written: dict[int, Row] = {}
    while pending:
        siblings, path, slots = pending.popleft()
        within = _nodes_within(slots, nodes)
        siblings.append(row := _row_of_slots(path, slots, within, settings, words))
        objects = [index for index in within if nodes[index].get("members")]
        earlier = {written[index].path: written[index] for index in objects if index in written}
        row.members_at = list(earlier.values())
        if len(path) == _MAX_DEPTH:
            continue
        by_key: dict[str, list[Slot]] = {}
        for index in (one for one in objects if one not in written):
            written[index] = row
            for member in nodes[index]["members"]:
                # What one of several shapes requires, the setting does not.
                slot: Slot = member if len(objects) == 1 else {**member, "required": False}
                by_key.setdefault(member["key"], []).append(slot)
        pending += ((row.members, (*path, key), same) for key, same in by_key.items())
    return rows


def _nodes_within(slots: list[Slot], nodes: list[Outline]) -> list[int]:
    """The slots' nodes, and those of their shapes, their items and their mappings' values."""
    found = dict.fromkeys(slot["node"] for slot in slots)
    pending = deque(found)
    while pending:
        node = nodes[pending.popleft()]
        for slot in (*node.get("shapes", ()), node.get("item"), node.get("more")):
            if slot and slot["node"] not in found:
                found[slot["node"]] = None
                pending.append(slot["node"])
    return list(found)


def _row_of_slots(
    path: tuple[str, ...], slots: list[Slot], within: list[int], settings: Settings, words: Words
) -> Row:
    """There are several slots where several shapes have the key."""
    nodes = settings.nodes
    slot = next((one for one in slots if "description" in one), slots[0])
    types = [name for one in slots for name in _types_of(one, nodes, words, _MAX_TYPE_DEPTH)]
    if settings.format != "toml" and any(one.get("nullable") for one in slots):
        types.append("null")
    facts = [words["anyValue"] if words["anyValue"] in types else _either(types, words)]
    if slot.get("required"):
        facts.append(words["isRequired"])
    limits = nodes[slot["node"]].get("field", {})
    facts += [words[f"{key}Stated"].format(limit=limits[key]) for key in ("min", "max") if key in limits]
    options = {one["json"]: one for index in within for one in nodes[index].get("options", ())}
    return Row(
        path,
        ".".join(path[1:] if settings.is_value and path[1:] else path),
        facts,
        slot.get("description", ""),
        slot.get("title", ""),
        all(one.get("deprecated") for one in slots),
        "" if slot.get("default") == "null" else slot.get("default", ""),
        slot.get("examples", ()),
        list(options.values()),
    )


def _types_of(slot: Slot, nodes: list[Outline], words: Words, depth: int) -> list[str]:
    def holding(phrase: str, inner: Slot, plain: str) -> list[str]:
        types = dict.fromkeys(_types_of(inner, nodes, words, depth - 1) if depth else [words["anyValue"]])
        if words["anyValue"] in types:
            return [plain]
        either = _either(types, words)
        return [words[phrase].format(type=f"({either})" if len(types) > 1 else either)]

    node = nodes[slot["node"]]
    match node["is"]:
        case "single":
            return [name for name in node["field"].get("judged", {}).get("types", ()) if name != "null"]
        case "choice":
            return [_type_of_json(option["json"]) for option in node["options"]]
        case "list":
            return holding("listOf", node["item"], words["anyList"])
        case "object" if "more" in node and not node["members"]:
            return holding("mappingOf", node["more"], "object")
        case "object":
            return ["object"]
        case "shapes" if {name for one in node["shapes"] for name in one["types"]} < {*_JSON_TYPES.values()}:
            return [name for shape in node["shapes"] for name in _types_of(shape, nodes, words, depth)]
    return [words["anyValue"]]


_JSON_TYPES = {'"': "string", "[": "array", "{": "object", "t": "boolean", "f": "boolean", "0": "number"}


def _type_of_json(text: str) -> str:
    return _JSON_TYPES.get(text[0], "number")


# The rows, as elements.


def reference_element(block: Block, folded: Collection[Field], writer: FieldWriter) -> Element | None:
    words, settings = writer.words, block.settings
    if settings:
        rows = _rows_of_settings(settings, words)
    elif folded:
        rows = [_row_of_field(one, words) for one in folded]
    else:
        return None
    page = _RowWriter(rows, block.name, writer, has_headings=settings is not None)
    listing = element("div", {"class": "webmcp-settings"}, *map(page.write, rows))
    caption = _aside(words["allSettings" if settings else "optionalFields"])
    # In a small form, each setting has its field in sight already.
    outer, inner = ("div", "div") if any(not one.is_rest for one in folded) else ("details", "summary")
    attributes = {"class": "webmcp-reference", "hidden": not rows}
    return element(outer, attributes, element(inner, {"class": "webmcp-caption"}, caption), listing)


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
        self.ids = {row.path: _new_id(f"{tool}-{row.name}", writer.ids) for row in family}
        # A schema's own links lead to `#index-url`, or to `#pip_index-url`.
        self.anchors = {
            f"#{joint.join(row.path)}".lower(): f"#{self.ids[row.path]}"
            for row in reversed(family)
            for joint in "._"
        }
        descriptions = safe_elements([row.description for row in family])
        self.descriptions = {row.path: node for row, node in zip(family, descriptions, strict=True)}

    def write(self, row: Row) -> Element:
        is_member = len(row.path) > 1
        is_heading = self.has_headings and not is_member
        anchor = {"id": self.ids[row.path]}
        # The page sets a heading's level, by the heading above the block.
        name = element(
            "h2" if is_heading else "p",
            {"class": "webmcp-name", **(anchor if is_heading else {})},
            element("code", {}, text=row.name),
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
            self._facts(row),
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
        if any("hint" in one or "title" in one for one in row.options):
            yield element("p", {}, text=self.words["optionsAre"].strip())
            yield element("ul", {}, *map(_option, row.options))
        elif row.options:
            yield _series(self.words["optionsAre"], (_value(one["json"]) for one in row.options))
        if row.examples:
            yield _series(self.words["examplesAre"], map(_value, row.examples))

    def _members(self, row: Row) -> Iterator[Element]:
        if row.members_at:
            yield _series(self.words["keysAsIn"], map(self._link_to, row.members_at))
        if row.members:
            yield element("ul", {"class": "webmcp-settings"}, *map(self.write, row.members))

    def _link_to(self, row: Row) -> Element:
        return element(
            "a", {"href": "", UNRESOLVED: f"#{self.ids[row.path]}"}, element("code", {}, text=row.name)
        )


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
