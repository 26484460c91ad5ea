"""The fields of a config file: one for each top-level key, and one for any further keys."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.block.field_problems import RESERVED_NAMES
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.block.model.derived import Judged, Outline, Slot
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField, DerivedField
from mkdocs_webmcp.forms.derived.fields import Position, field_of, is_password
from mkdocs_webmcp.forms.derived.outline import Outliner, scalar_field
from mkdocs_webmcp.forms.schema.nodes import Node
from mkdocs_webmcp.forms.schema.shapes import either, type_of
from mkdocs_webmcp.forms.schema.variants import CONSTANTS, Options

_FIELD_NAME = re.compile(r"[\w.$@/+*#-]{1,128}")
_KEEP_THE_EDITOR = frozenset(
    {"name", "label", "description", "agent_description", "group", "width", "show_if", "required"}
)
_MAX_SHOWN_DEFAULT = 80
_JSON_TYPES = frozenset({"array", "boolean", "null", "number", "object", "string"})


def is_field_name(key: str) -> bool:
    """Other keys are entered in the field for further keys."""
    return bool(_FIELD_NAME.fullmatch(key)) and key == prose.visible(key) and key not in RESERVED_NAMES


@dataclass(frozen=True)
class FieldMaker:
    outliner: Outliner
    position: Position
    hides_null: bool
    written: dict[str, dict[str, Any]]
    """The fields that the author wrote, by name."""

    def setting(self, name: str, options: Options, slot: Slot) -> DerivedField:
        field = self._plain(options, slot)
        if field is None and self.written.get(name, {}).keys() - _KEEP_THE_EDITOR:
            # Keys such as `fields`, `of` or `min` need the nested fields that they change.
            field = field_of(name, either(options), slot.get("required", False), self.position)
            field.keys.pop("width", None)
        if field is None or field.type == "json":
            field = ApiField(options[0].node, {"type": "json"}, judged=self._judged(options, slot))
        field.name = field.sent_as = name
        field.is_secret = "secret" in slot and field.type not in ("list", "object")
        field.keys |= {"label": f"`{name}`"} if "key" in slot else {}
        field.keys.setdefault("required", slot.get("required"))
        _describe(field, slot)
        keys = field.written()
        keys.is_setting = True
        keys.editor = (field.type == "json" and slot["node"]) or None
        keys.judged = keys.judged and replace(keys.judged, hides_null=self.hides_null and "nullable" in slot)
        return keys

    def rest(self, name: str, node: Node, contents: Outline) -> DerivedField:
        """A closed file has it too, so that the schema can say what is wrong with an unknown key."""
        keys = ApiField(node, {"type": "json"}, name, name, is_rest=True).written()
        if contents["members"] or "more" in contents:
            keys.editor = self.outliner.add(contents)
        return keys

    def _plain(self, options: Options, slot: Slot) -> ApiField | None:
        """The field of a value that one ordinary control can hold."""
        node = self.outliner.nodes[slot["node"]]
        if node["is"] == "single":
            shape = self.outliner.variants(options)[0].shape
            field = scalar_field(shape)
            if shape.type == "string" and is_password(slot.get("key", ""), shape):
                field.keys = {"type": "password"}
        elif node["is"] == "choice" and all(one.keys() == {"json"} for one in node["options"]):
            values = [_text_in(one["json"]) for one in node["options"]]
            if not all(text and text == prose.line(text) for text in values):
                return None
            field = ApiField(options[0].node, {"type": "select", "options": values})
        else:
            return None
        field.judged = replace(self._judged(options, slot), empty=bool(field.judged and field.judged.empty))
        return field

    def _judged(self, options: Options, slot: Slot) -> Judged:
        variants = self.outliner.variants(options)
        types = {one.type for one in variants if one.type != CONSTANTS}
        types |= {type_of(value) for one in variants for value in one.shape.choices or ()}
        types -= {"integer"} if "number" in types else set()
        types |= {"null"} if types and "nullable" in slot else set()
        return Judged(() if types == _JSON_TYPES else tuple(sorted(types)))


def _describe(field: ApiField, slot: Slot) -> None:
    """The reference has the whole description, so a field shows only its start."""
    title, paragraph = slot.get("title", ""), prose.first_paragraph(slot.get("description", ""))
    is_repeated = slot.get("hint", "").casefold().startswith(title.casefold().rstrip("."))
    heading = "" if is_repeated else prose.escaped(prose.sentence(title))
    field.description = f"{heading}\n\n{paragraph}".strip()
    # What `field_of` has said of these is said again below, in the same words for every field.
    field.remarks = [one for one in field.remarks if not one.startswith(("Deprecated.", "The default is"))]
    if "deprecated" in slot:
        field.remarks.insert(0, "Deprecated.")
    if 0 < len(slot.get("default", "")) <= _MAX_SHOWN_DEFAULT:
        field.remarks.append(f"The default is {slot['default']}.")
    traits = FIELD_TYPES[field.type]
    if "examples" in slot and traits.kind in ("text", "number"):
        example = slot["examples"][0]
        field.keys["placeholder"] = f"e.g. {prose.line(_text_in(example) or example)}"


def _text_in(json_text: str) -> str:
    """Empty unless the JSON is a string."""
    return str(json.loads(json_text)) if json_text.startswith('"') else ""
