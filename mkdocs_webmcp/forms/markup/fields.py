"""The elements of a block's fields, with those within lists and objects."""

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.markup.conditions import remarks_on, show_first_state
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element
from mkdocs_webmcp.forms.markup.schemas import Schema, is_parameter, is_required, schema_of
from mkdocs_webmcp.forms.spec.plan import Compiled, ConditionWords

_DESCRIPTION = "toolparamdescription"


def field_element(
    field: Field, compiled: Compiled, writer: FieldWriter, state: Mapping[str, Any] | None
) -> Element:
    """`state` is what the conditions make of the field as the page opens."""
    remarks = [compiled.plan.remarks[field.name]] if field.name in compiled.plan.remarks else []
    node, schema = _written(field, compiled.block.name, writer, compiled.conditions, remarks)
    if field.is_nested:
        # This control holds all that the person enters in the field. `assets/form/nested/` draws the rest.
        holder = {"type": "text", "name": field.name, "class": "webmcp-holder"}
        node.insert(1, element("input", {**holder, "hidden": True, "required": is_required(field)}))
    if field.traits.is_beyond_html and not field.is_rest:
        control = next(one for one in node.iter() if "name" in one.attrib)
        control.attrib |= element("input", {vocabulary.SCHEMA: compact(schema)}).attrib
    if field.private and field.kind != "file":
        role = "server" if field is compiled.block.server else "private"
        node.set("class", f"{node.get('class')} webmcp-{role}")
    if field.private and compiled.block.server and field.control != "password":
        # Going Back must not restore a credential while another server is chosen. Passwords never are.
        for control in (one for one in node.iter() if "name" in one.attrib):
            control.set("autocomplete", "off")
    if state:
        show_first_state(node, field, state)
    return node


def _written(
    field: Field,
    prefix: str,
    writer: FieldWriter,
    conditions: Mapping[str, ConditionWords],
    remarks: Iterable[str] = (),
    *,
    is_member: bool = False,
) -> tuple[Element, Schema]:
    """A field's element and, where the browser does not derive it, its schema."""
    in_words = conditions.get(field.name)
    remarks = [*remarks, *(remarks_on(field, in_words, writer.words) if in_words else ())]
    node, description = writer.write(field, prefix, f" [{'; '.join(remarks)}]" if remarks else "")
    if not (is_member or field.traits.is_beyond_html):
        return node, {}
    members, schemas = [], {}
    for member in (one for one in field.members if one.control != "hidden"):
        inner = in_words.members if in_words else {}
        if field.of and not member.label:  # The script numbers it, as in "Ports 2".
            member = member.model_copy(update={"label": field.label or field.readable_name})
        child, schema = _written(member, f"{prefix}-{field.name}", writer, inner, is_member=True)
        child.attrib |= element("div", {vocabulary.MEMBER: member.name}).attrib
        members.append(child)
        if is_parameter(member):
            schemas[member.name] = schema
    if field.is_nested:
        # The script copies this for an object, and for each row of a list. Disabled, it is in no schema.
        contents = members[0] if field.of else element("div", {"class": "webmcp-members"}, *members)
        node.append(
            element("fieldset", {"class": "webmcp-pattern", "hidden": True, "disabled": True}, contents)
        )
    for part in node.iter():
        part.attrib.pop(_DESCRIPTION, None)
        if is_member:  # The script names each copy by its path.
            part.attrib.pop("name", None)
    if field.of and schemas.get(field.of.name, {}).get("description") == (field.label or field.readable_name):
        del schemas[field.of.name]["description"]
    return node, schema_of(field, schemas, writer.option_titles(field)) | {"description": description}
