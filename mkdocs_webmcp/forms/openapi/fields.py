"""From a schema to a field, with those within it."""

from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.block.block_problems import MAX_NESTING
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, MAX_ROWS
from mkdocs_webmcp.forms.openapi import prose
from mkdocs_webmcp.forms.openapi.drafts import Draft, Rule
from mkdocs_webmcp.forms.openapi.names import Names
from mkdocs_webmcp.forms.openapi.nodes import Node, text_of
from mkdocs_webmcp.forms.openapi.scalars import fill_scalar
from mkdocs_webmcp.forms.openapi.shapes import SCALARS, Shape, shape_of
from mkdocs_webmcp.forms.openapi.values import as_json, is_secret, json_text

MAX_MEMBERS = 100
"""Within one field, at all depths. What is deeper than fits becomes JSON."""
MAX_FIELDS = 500
"""In one form, after which every further list and object becomes JSON."""

_SHORT = frozenset({"text", "email", "url", "password", "date", "integer", "number", "select", "boolean"})


class _TooLargeError(Exception):
    pass


@dataclass
class Budget:
    left: int = MAX_FIELDS


@dataclass(frozen=True)
class Setting:
    """Where a value stands."""

    budget: Budget
    is_typed: bool = False
    """Whether it is sent as JSON."""
    in_body: bool = False
    levels: int = MAX_NESTING - 1
    """How many lists and objects may still nest."""
    around: tuple[frozenset[int], ...] = ()


def draft_of(name: str, shape: Shape, is_required: bool, setting: Setting) -> Draft:
    """A field of the form itself, which is as deep as fits."""
    for levels in range(setting.levels, -1, -1):
        room = Budget(max(min(MAX_MEMBERS, setting.budget.left), 2))
        try:
            draft = _draft(name, shape, is_required, replace(setting, budget=room, levels=levels))
            break
        except _TooLargeError:
            continue
    setting.budget.left -= draft.size
    if draft.type == "password":
        draft.keys["private"] = True
    return draft


def writable_properties(shape: Shape) -> dict[str, Shape]:
    schemas = shape.properties
    for name in filter(None, shape.required):  # It may be required without being described.
        schemas.setdefault(name, [Node(None, shape.node.file, shape.node.keys)])
    shapes = {
        text_of(name): shape_of(*nodes) for name, nodes in schemas.items() if nodes[0].value is not False
    }
    return {name: one for name, one in shapes.items() if not one.has("readOnly")}


def has_members(shape: Shape) -> bool:
    """Whether an object's properties can be fields. `send.as` cannot say an empty or a padded name."""
    names = shape.properties if shape.type == "object" else ()
    return bool(names) and all(name and name == name.strip() for name in names)


def _draft(name: str, shape: Shape, is_required: bool, setting: Setting) -> Draft:
    setting.budget.left -= 1
    if setting.budget.left < 0:
        raise _TooLargeError
    draft = Draft(shape.node, name=name, sent_as=name, description=shape.text("description"))
    examples = shape.first("examples")
    draft.example = examples[0] if isinstance(examples, list) and examples else shape.first("example")
    draft.remarks += ["Deprecated."] * shape.has("deprecated")
    _fill(draft, shape, setting)
    if draft.type in ("text", "textarea") and (
        shape.text("format") == "password" or name.lower() == "password"
    ):
        draft.keys |= {"type": "password", "attributes": None}
    _mark_need(draft, shape, is_required, setting)
    if draft.type != "password" and not is_secret(name):
        _show_samples(draft, shape)
    if draft.type in _SHORT and len(draft.description) < 200:
        draft.keys["width"] = "half"
    return draft


def _fill(draft: Draft, shape: Shape, setting: Setting) -> None:
    may_nest = setting.levels > 0 and shape.identity not in setting.around
    inner = replace(setting, levels=setting.levels - 1, around=(*setting.around, shape.identity))
    if shape.type in SCALARS or (not setting.is_typed and _is_scalar(shape)):
        fill_scalar(draft, shape, is_typed=setting.is_typed, in_body=setting.in_body)
    elif may_nest and has_members(shape) and (properties := writable_properties(shape)):
        draft.keys["type"], names, required = "object", Names(), shape.required
        for name, member in properties.items():
            draft.members.append(
                replace(_draft(name, member, name in required, inner), name=names.take(name))
            )
    elif not (may_nest and shape.type == "array" and _fill_list(draft, shape, inner)):
        draft.keys |= {"type": "json", "attributes": {"rows": "2"}}
        draft.remarks.append(_json_words(shape))


def _is_scalar(shape: Shape) -> bool:
    """Outside JSON, a value of several simple types, or of any, is just text."""
    types = {shape_of(branch).type for branch in shape.branches} or shape.types or {shape.type or "string"}
    return types <= SCALARS


def _json_words(shape: Shape) -> str:
    if shape.choices:
        return prose.shortened(f"As JSON, one of {prose.line(json_text(as_json(shape.choices)))[1:-1]}.", 200)

    def words(one: Shape) -> str:
        names = [prose.line(name) for name in one.properties]
        listed = ", ".join(names[:8]) + ", …" * (len(names) > 8)
        return (
            f"object with {listed}" if names else one.type or " or ".join(sorted(one.types or ["any value"]))
        )

    kinds = dict.fromkeys(words(shape_of(branch)) for branch in shape.branches[:6]) or [words(shape)]
    return prose.shortened(f"JSON: {'; or '.join(kinds)}.", 300)


def _fill_list(draft: Draft, shape: Shape, setting: Setting) -> bool:
    item = _draft(draft.sent_as, shape.item, True, replace(setting, in_body=False))
    fewest = max(shape.numbers("minItems"), default=0)
    most = min(shape.numbers("maxItems"), default=MAX_ROWS)
    if item.type == "json" or fewest > MAX_ROWS:
        return False
    item.keys.pop("width", None)
    draft.item = replace(item, name="item", sent_as="item")
    draft.description = draft.description or item.description * bool(item.members)
    draft.keys |= {"type": "list"} | ({"min": str(int(fewest))} if fewest >= 1 else {})
    draft.keys |= {"max": str(int(most))} if 0 <= most < MAX_ROWS else {}
    if shape.has("uniqueItems"):
        draft.remarks.append("No two may be the same.")
        # `unique` alone would ignore case, and cannot compare objects.
        distinct = 'VALUE | map("tojson") | unique(case_sensitive=true) | length'
        draft.rules.append(Rule(f"{distinct} < VALUE | length", "No two may be the same."))
    return True


def _mark_need(draft: Draft, shape: Shape, is_required: bool, setting: Setting) -> None:
    may_be_empty = draft.type == "list" and setting.is_typed and "min" not in draft.keys
    may_be_null = shape.is_nullable and setting.is_typed and not may_be_empty
    if is_required and may_be_null:
        draft.send["if_empty"] = "null"
    elif not is_required and draft.type == "list":
        draft.send["if_empty"] = "omit"
    if (is_needed := is_required and not may_be_null and not may_be_empty) or "min" in draft.keys:
        draft.keys["required"] = is_needed


def _show_samples(draft: Draft, shape: Shape) -> None:
    default = shape.first("default")
    if default not in (None, "", [], {}) and not draft.members and len(text := _shown(default)) <= 80:
        draft.remarks.append(f"The server's default is {text}.")
    if draft.example is not None:
        show_example(draft)


def show_example(draft: Draft) -> None:
    takes_one = "placeholder" in FIELD_TYPES[draft.type].keys and draft.type not in ("select", "boolean")
    if takes_one and draft.type != "password" and not is_secret(draft.sent_as):
        text = (
            prose.line(json_text(as_json(draft.example))) if draft.type == "json" else _shown(draft.example)
        )
        # Bare, it would look like a default.
        draft.keys["placeholder"] = f"e.g. {text}" if 0 < len(text) <= 200 else None


def _shown(value: Any) -> str:
    return prose.line(text_of(value) or json_text(as_json(value)))
