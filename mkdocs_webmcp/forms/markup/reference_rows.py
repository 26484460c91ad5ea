"""What a form's reference says of each setting or optional field, as plain data."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.block.model.derived import Constant, Outline, Settings, Slot

_MAX_DEPTH = 4
_MAX_TYPE_DEPTH = 2
_SHORT_CHOICE = 60
"""Constants with at most this many characters in all stand in the place of their type."""
_LONG_CHOICE = 20
"""More constants or shapes than this are listed only once, however many settings take them."""
_EVERY_TYPE = frozenset({"string", "number", "boolean", "array", "object"})
_TYPE_BY_FIRST_CHARACTER = {'"': "string", "[": "array", "{": "object", "t": "boolean", "f": "boolean"}

Words = Mapping[str, str]


@dataclass
class Row:
    path: tuple[str, ...]
    """The field's name, and then the keys of members."""
    name: str
    """As in `index[].url` or `sources.*.git`."""
    facts: list[str]
    """Its type first."""
    description: str = ""
    """CommonMark."""
    title: str = ""
    is_deprecated: bool = False
    is_rest: bool = False
    """Whether it stands for all the keys that have no row."""
    default: str = ""
    """JSON, as each of the examples is."""
    examples: Sequence[str] = ()
    options: list[Constant] = field(default_factory=list)
    shapes: list[tuple[str, str]] = field(default_factory=list)
    """The name and the hint of each described shape that its value may have."""
    members: "list[Row]" = field(default_factory=list)
    see_also: "list[Row]" = field(default_factory=list)
    """The rows under which its members or its options stand already."""


def row_of_field(one: Field, facts: Mapping[str, str]) -> Row:
    """Of a field of an API's operation, with the `facts` of its spec."""
    stated = [facts[key] for key in ("type", "place") if key in facts]
    return Row((one.name,), facts.get("name", one.name), stated, one.description or "")


def _either(types: Iterable[str], words: Words) -> str:
    *others, last = sorted(dict.fromkeys(types), key=lambda name: name == "null") or [words["anyValue"]]
    return words["anyOf"].format(others=", ".join(others), last=last) if others else last


def takes_anything(node: Outline) -> bool:
    types = {name for shape in node.get("shapes", ()) for name in shape["types"]}
    return node["is"] == "json" or types >= _EVERY_TYPE


class SettingRows:
    """Walks a file's outline. What several settings share stands once, under the shallowest of them."""

    def __init__(self, settings: Settings, words: Words) -> None:
        self.settings, self.nodes, self.words = settings, settings.nodes, words
        self._written: dict[int, Row] = {}
        self._pending = deque[tuple[Row, list[Slot]]]()

    def rows(self, rest: Field | None) -> list[Row]:
        root = self.nodes[self.settings.root["node"]]
        if self.settings.is_value:
            rows = [self._row(("value",), "value", [self.settings.root])]
        else:
            rows = [self._row((slot["key"],), slot["key"], [slot]) for slot in root["members"]]
            if rest and "more" in root:
                rows.append(self._rest_row(rest, root["more"]))
        while self._pending:
            self._fill(*self._pending.popleft())
        return rows

    def _rest_row(self, rest: Field, slot: Slot) -> Row:
        row = self._row((rest.name,), self.words["moreProperties"], [slot])
        row.is_rest = True
        if takes_anything(
            self.nodes[slot["node"]]
        ):  # Not quite anything, for a key that `only` has left out.
            row.facts = []
        # A described key that cannot name a field, such as `Line Length`, is set here.
        members = self.nodes[rest.editor].get("members", ()) if rest.editor else ()
        row.members = [self._row((rest.name, one["key"]), one["key"], [one]) for one in members]
        return row

    def _row(self, path: tuple[str, ...], name: str, slots: list[Slot]) -> Row:
        """There are several slots where several shapes have the key."""
        slot = next((one for one in slots if "description" in one), slots[0])
        row = Row(
            path,
            name,
            self._facts(slots),
            slot.get("description") or self.nodes[slot["node"]].get("item", slot).get("description", ""),
            slot.get("title", ""),
            is_deprecated=all(one.get("deprecated") for one in slots),
            default=slot.get("default", ""),
            examples=slot.get("examples", ()),
        )
        self._pending.append((row, slots))
        return row

    def _facts(self, slots: list[Slot]) -> list[str]:
        words = self.words
        types = [name for slot in slots for name in self._types(slot)]
        if self.settings.format != "toml" and any(slot.get("nullable") for slot in slots):
            types.append("null")
        facts = [words["anyValue"] if words["anyValue"] in types else _either(types, words)]
        if all(slot.get("required") for slot in slots):
            facts.append(words["isRequired"])
        limits = self.nodes[slots[0]["node"]].get("field", {}) if len(slots) == 1 else {}
        return facts + [
            words[f"{key}Stated"].format(limit=limits[key]) for key in ("min", "max") if key in limits
        ]

    def _types(self, slot: Slot, depth: int = _MAX_TYPE_DEPTH) -> list[str]:
        node, words = self.nodes[slot["node"]], self.words

        def holding(phrase: str, inner: Slot, plain: str) -> list[str]:
            types = dict.fromkeys(self._types(inner, depth - 1) if depth else [words["anyValue"]])
            if words["anyValue"] in types:
                return [plain]
            either = _either(types, words)
            return [words[phrase].format(type=f"({either})" if len(types) > 1 else either)]

        if takes_anything(node):
            return [words["anyValue"]]
        match node["is"]:
            case "single":
                return [name for name in node["field"].get("judged", {}).get("types", ()) if name != "null"]
            case "choice":
                texts = [option["json"] for option in node["options"]]
                if sum(map(len, texts)) <= _SHORT_CHOICE:
                    return texts
                return list(dict.fromkeys(_TYPE_BY_FIRST_CHARACTER.get(text[0], "number") for text in texts))
            case "list":
                return holding("listOf", node["item"], words["anyList"])
            case "shapes":
                return [name for shape in node["shapes"] for name in self._types(shape, depth)]
        return (
            holding("mappingOf", node["more"], "object")
            if "more" in node and not node["members"]
            else ["object"]
        )

    def _fill(self, row: Row, slots: list[Slot]) -> None:
        """Adds what lies within the row's value: options, shapes and members."""
        ways = self._ways_within(slots)
        own = self._claim(row, ways)
        nodes = [self.nodes[index] for index in own]
        options = {one["json"]: one for node in nodes for one in node.get("options", ())}
        if any(len(one) > 1 or text not in "".join(row.facts[:1]) for text, one in options.items()):
            row.options = list(options.values())
        shapes = (one for node in nodes for one in node.get("shapes", ()) if "hint" in one)
        row.shapes = list(dict.fromkeys(map(self._shape, shapes)))

        has_several = sum(bool(self.nodes[index].get("members")) for index in ways) > 1
        start = "*" if row.is_rest else "" if self.settings.is_value and len(row.path) == 1 else row.name
        members: dict[str, tuple[str, list[Slot]]] = {}
        for index in own:
            for slot in self.nodes[index].get("members", ()):
                name = f"{start}{ways[index]}.{slot['key']}"
                _, same = members.setdefault(slot["key"], (name if start else name.removeprefix("."), []))
                # What one of several shapes requires, the setting does not.
                same.append({**slot, "required": False} if has_several else slot)
        row.members += [self._row((*row.path, key), name, same) for key, (name, same) in members.items()]

    def _claim(self, row: Row, indexes: Iterable[int]) -> list[int]:
        """The nodes that this row describes. For a long one that another row has, it points there."""
        own, others = [], {}
        for index in indexes:
            node = self.nodes[index]
            has_members = bool(node.get("members"))
            if index in self._written:
                others[self._written[index].path] = self._written[index]
            elif not (has_members and len(row.path) == _MAX_DEPTH):
                own.append(index)
                if has_members or len(node.get("options") or node.get("shapes", ())) > _LONG_CHOICE:
                    self._written[index] = row
        row.see_also = list(others.values())
        return own

    def _shape(self, shape: Slot) -> tuple[str, str]:
        return shape.get("title") or _either(self._types(shape), self.words), shape["hint"]

    def _ways_within(self, slots: list[Slot]) -> dict[int, str]:
        """The slots' nodes, and those of their shapes, of their items (`[]`) and of further keys (`.*`)."""
        ways = {slot["node"]: "" for slot in slots}
        pending = deque(ways)
        while pending:
            node = self.nodes[index := pending.popleft()]
            shapes = [("", shape) for shape in node.get("shapes", ())]
            for step, slot in (*shapes, ("[]", node.get("item")), (".*", node.get("more"))):
                if slot and slot["node"] not in ways:
                    ways[slot["node"]] = ways[index] + step
                    pending.append(slot["node"])
        return ways
