"""The outline of a schema: a graph with one node for each distinct kind of value in it.

Editors, the reference of settings and a tool's listed schema all walk it. It never judges a value.
"""

import json
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, MAX_ROWS, is_well_formed
from mkdocs_webmcp.forms.block.model.derived import Constant, Outline, Slot
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.judging import judged_of
from mkdocs_webmcp.forms.derived.scalars import allow_line_breaks, fill_scalar
from mkdocs_webmcp.forms.schema.nodes import SchemaError, text_of
from mkdocs_webmcp.forms.schema.references import name_of
from mkdocs_webmcp.forms.schema.shapes import SCALARS, Shape, either, type_of
from mkdocs_webmcp.forms.schema.values import as_json, exact_json, json_text
from mkdocs_webmcp.forms.schema.variants import (
    CONSTANTS,
    Options,
    Variant,
    contents_of,
    identity_of,
    items_of,
    variants_of,
)
from mkdocs_webmcp.forms.spec.fields.compiler import judged_spec
from mkdocs_webmcp.forms.spec.fields.secrets import is_secret_name

JSON = 0
"""The node of a value that is entered as JSON."""
MAX_SLOTS = 50_000
"""Beyond it, what lies deeper is entered as JSON."""

_MAX_HINT = 200
_MAX_TITLE = 80
_MAX_SAMPLE = 200
_MAX_EXAMPLES = 3


@dataclass(frozen=True)
class _Value:
    """What the outline knows of the values that some schemas admit."""

    node: int
    variants: list[Variant]
    """Without null."""
    is_nullable: bool


class Outliner:
    def __init__(self) -> None:
        self.nodes: list[Outline] = [{"is": "json"}]
        self._indexes: dict[Hashable, int] = {}
        self._values: dict[Hashable, _Value] = {}
        self._waiting: deque[tuple[int, Callable[[], Outline]]] = deque()
        self._slots = 0

    def finish(self) -> list[Outline]:
        """Fills in the nodes that slots have named. The nearest come first, so the limit cuts the deepest."""
        while self._waiting and self._slots < MAX_SLOTS:
            index, make = self._waiting.popleft()
            try:
                self.nodes[index] = make()
            except SchemaError:
                continue  # It stays JSON, and the schema still judges it.
        return self.nodes

    def add(self, node: Outline) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def variants(self, options: Options) -> list[Variant]:
        """Without null. Those of one scalar type are merged."""
        return self._value(options).variants

    def is_possible(self, options: Options) -> bool:
        value = self._value(options)
        return bool(value.variants) or value.is_nullable

    def slot(self, options: Options, key: str | None = None, *, is_required: bool = False) -> Slot:
        self._slots += 1
        value = self._value(options)
        is_secret = is_secret_name(key or "") or any(
            one.shape.text("format") == "password" for one in value.variants
        )
        # A choice, as in `use_password`, gives nothing away.
        is_secret &= any(one.type not in ("boolean", CONSTANTS) for one in value.variants)
        slot = notes_on(options, key, has_samples=not is_secret)
        flags = {"required": is_required, "nullable": value.is_nullable, "secret": is_secret}
        more: Any = {"node": value.node} | {name: True for name, is_set in flags.items() if is_set}
        slot.update(more)
        if key is not None:
            slot["key"] = key
        return slot

    def _value(self, options: Options) -> _Value:
        identity = tuple(map(identity_of, options))
        if identity not in self._values:
            try:
                found = variants_of(options)
                variants = _merged([one for one in found if one.type != "null"])
                is_nullable = any(one.type == "null" for one in found)
                self._values[identity] = _Value(self._node_of(variants), variants, is_nullable)
            except SchemaError:
                self._values[identity] = _Value(JSON, [], is_nullable=True)
        return self._values[identity]

    def _node_of(self, variants: list[Variant]) -> int:
        constants = [one for one in variants if one.type == CONSTANTS]
        # All the constants are one shape, in the place of the first.
        kinds = [one for one in variants if one.type != CONSTANTS or one is constants[0]]
        if not kinds:
            return JSON
        nodes = [self._choice(constants) if one.type == CONSTANTS else self._node(one) for one in kinds]
        if len(nodes) == 1:
            return nodes[0]
        branches = tuple(one.branch and id(one.branch.node.value) for one in kinds)
        return self._shared(("shapes", *nodes, branches), lambda: self._shapes(kinds, nodes, constants))

    def _shared(self, identity: Hashable, make: Callable[[], Outline]) -> int:
        """The node is made later, so that a schema which contains itself is a cycle in the graph."""
        if identity not in self._indexes:
            self._indexes[identity] = self.add({"is": "json"})
            self._waiting.append((self._indexes[identity], make))
        return self._indexes[identity]

    def _leaf(self, node: Outline) -> int:
        identity = json.dumps(node)
        if identity not in self._indexes:
            self._indexes[identity] = self.add(node)
        return self._indexes[identity]

    def _node(self, variant: Variant) -> int:
        if variant.type in SCALARS:
            return self._leaf({"is": "single", "field": _single(variant.shape)})
        make = self._object if variant.type == "object" else self._list
        return self._shared(variant.identity, lambda: make(variant.shape))

    def _choice(self, variants: list[Variant]) -> int:
        options: dict[str, Constant] = {}
        for option in (one for variant in variants for one in _constants(variant)):
            options.setdefault(option["json"], option)
        return self._leaf({"is": "choice", "options": list(options.values())})

    def _list(self, shape: Shape) -> Outline:
        node: Outline = {"is": "list", "item": self.slot(items_of(shape))}
        if 0 <= (most := min(shape.numbers("maxItems"), default=MAX_ROWS)) < MAX_ROWS:
            node["max"] = int(most)
        return node

    def _object(self, shape: Shape) -> Outline:
        contents = contents_of([shape])
        members = [
            self.slot(options, key, is_required=key in contents.required)
            for key, options in contents.members.items()
            if self.is_possible(options)
        ]
        node: Outline = {"is": "object", "members": members}
        if contents.more:
            node["more"] = self.slot(contents.more)
        return node

    def _shapes(self, kinds: list[Variant], nodes: list[int], constants: list[Variant]) -> Outline:
        self._slots += len(kinds)
        objects = [one for one in kinds if one.type == "object"]
        tags = {id(one): _tags(one.shape) for one in objects}
        marks = [{*tags[id(one)].items(), *one.shape.required} for one in objects]
        common = set.intersection(*marks) if len(marks) > 1 else None
        shapes = []
        for variant, node in zip(kinds, nodes, strict=True):
            is_choice = variant.type == CONSTANTS
            # The words on a lone constant are its option's.
            is_described = not is_choice or (len(constants) == 1 and len(variant.shape.choices or ()) > 1)
            shape = notes_on([variant.branch] if variant.branch and is_described else [], None)
            values = [value for one in constants for value in one.shape.choices or ()]
            types = map(type_of, values) if is_choice else [variant.type]
            shape["node"] = node
            shape["types"] = list(dict.fromkeys("number" if name == "integer" else name for name in types))
            if own_tags := tags.get(id(variant)):
                shape["tags"] = own_tags
            if variant.type == "object" and (title := _object_title(variant, own_tags or {}, common)):
                shape.setdefault("title", prose.shortened(prose.line(title), _MAX_TITLE))
            shapes.append(shape)
        return {"is": "shapes", "shapes": shapes}


def _merged(variants: list[Variant]) -> list[Variant]:
    """One control serves all the texts, whatever their patterns, and one all the numbers."""
    groups: dict[Hashable, list[Variant]] = {}
    for variant in variants:
        if variant.type in SCALARS:
            identity: Hashable = "number" if variant.type == "integer" else variant.type
        else:
            identity = id(variant) if variant.type == CONSTANTS else variant.identity
        groups.setdefault(identity, []).append(variant)
    merged = []
    for first, *others in groups.values():
        if others and first.type in SCALARS:
            name = first.type if all(one.type == first.type for one in others) else "number"
            shape = either([one.shape for one in (first, *others)])
            merged.append(Variant(name, replace(shape, types={name})))
        else:
            merged.append(first)
    return merged


def scalar_field(shape: Shape) -> ApiField:
    """The control for a text, a number or a truth value. It has only the limits that a control can hold."""
    field = ApiField(shape.node)
    with suppress(SchemaError):  # No number is within its limits, which the validator will say.
        fill_scalar(field, shape, is_typed=True)
    traits = FIELD_TYPES[field.type]
    field.keys = {
        key: value
        for key, value in field.keys.items()
        if key in ("type", "options") or (key in ("min", "max", "step") and is_well_formed(value, traits))
    }
    allow_line_breaks(field, shape, in_body=False)
    field.judged = judged_of(shape, field.type, is_typed=True)
    return field


def _single(shape: Shape) -> dict[str, Any]:
    field = scalar_field(shape)
    traits = FIELD_TYPES[field.type]
    limits = {key: field.keys.get(key) for key in ("min", "max")} | {
        "step": field.keys.get("step", traits.step)
    }
    spec = {"type": traits.control, "kind": traits.kind, "judged": field.judged and judged_spec(field.judged)}
    return {"name": "", **{key: value for key, value in (spec | limits).items() if value is not None}}


def _tags(shape: Shape) -> dict[str, str]:
    """The members of an object that can have only one value."""
    choices = {text_of(key): shape.of(*nodes).choices or () for key, nodes in shape.properties.items()}
    return {key: exact_json(values[0]) for key, values in choices.items() if len(values) == 1}


def _object_title(variant: Variant, tags: dict[str, str], common: set[Any] | None) -> str:
    """What tells it from the other objects of its union.

    `common` has the tags and required keys that all of them share, and is None if there are no others.
    """
    shared = common or set()
    for key, value in tags.items():
        if (key, value) not in shared:
            return str(json.loads(value)) if value.startswith('"') else f"{key}: {value}"
    if keys := [key for key in dict.fromkeys(variant.shape.required) if key not in shared]:
        return ", ".join(keys[:3])
    if variant.branch and variant.branch.node.is_reference and len(variant.branch.parts) > 1:
        return name_of(variant.branch.parts[1])
    return "" if common is None else ", ".join(list(variant.shape.properties)[:3])


# What a schema says about a value, for people.


def notes_on(options: Options, key: str | None, *, has_samples: bool = True) -> Slot:
    """A slot without its node. Of several schemas, the first that has a keyword gives it."""
    parts = [part.value for shape in options for part in shape.parts]

    def first(*keywords: str) -> Any:
        return next((part[one] for part in parts for one in keywords if one in part), None)

    slot: Slot = {"node": JSON}
    title = prose.shortened(prose.line(text_of(first("title"))), _MAX_TITLE)
    if title and prose.letters(title) != prose.letters(key or ""):
        slot["title"] = title
    description = text_of(first("markdownDescription", "description"))
    warning = text_of(first("deprecationMessage"))
    if description := f"{description}\n\n{warning}".strip():
        slot["description"] = prose.with_placeholders(prose.visible(description))
        if hint := _hint(description):
            slot["hint"] = hint
    if warning or (options and all(shape.has("deprecated") for shape in options)):
        slot["deprecated"] = True
    if has_samples:
        examples = first("examples")
        if examples := list(_samples(examples if isinstance(examples, list) else [first("example")])):
            slot["examples"] = examples[:_MAX_EXAMPLES]
        for default in _samples([first("default")]):
            slot["default"] = default
    return slot


def _hint(description: str) -> str:
    return prose.shortened(
        prose.plain(prose.with_placeholders(prose.first_paragraph(description))), _MAX_HINT
    )


def _samples(values: list[Any]) -> Iterator[str]:
    """A default of null only says that the value is not set."""
    for value in (one for one in values if one is not None):
        text = json_text(as_json(value))
        # Without the members that may be credentials, it would be another value.
        is_whole = len(text) <= _MAX_SAMPLE and json.loads(text) == json.loads(exact_json(value))
        if is_whole and text == prose.visible(text):
            yield text


def _constants(variant: Variant) -> Iterator[Constant]:
    values = variant.shape.choices or []
    hints: dict[str, Any] = {}
    for part in variant.shape.parts:
        texts = part.value.get("markdownEnumDescriptions") or part.value.get("enumDescriptions")
        if isinstance(texts, list) and isinstance(part.value.get("enum"), list):
            hints |= dict(zip(map(exact_json, part.value["enum"]), texts, strict=False))
    own = notes_on([variant.branch] if variant.branch and len(values) == 1 else [], None, has_samples=False)
    for value in values:
        option: Constant = {"json": exact_json(value)}
        if own.get("title", text_of(value)) != text_of(value):
            option["title"] = own["title"]
        if hint := _hint(text_of(hints.get(option["json"]))) or own.get("hint"):
            option["hint"] = hint
        yield option
