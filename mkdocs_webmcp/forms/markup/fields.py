"""The elements of a block's fields, with those within lists and objects."""

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element, verbatim
from mkdocs_webmcp.forms.markup.schemas import Schema, is_parameter, is_required, schema_of
from mkdocs_webmcp.forms.spec.plan import Compiled, ConditionWords
from mkdocs_webmcp.vocabulary import CONDITIONAL

# What conditions add to a form: their first state, and their words in the parameters' descriptions.


def remarks_on(field: Field, conditions: ConditionWords, words: Mapping[str, str]) -> list[str]:
    """A schema cannot express conditions, so the parameter's description states them."""

    def only_if(condition: str | bool) -> str:
        return words["when"].format(condition=condition) if condition else words["never"]

    if conditions.when is False:
        return [words["never"]]
    said = [] if conditions.when is True else [only_if(conditions.when)]
    if field.show_if and field.required:
        said.append(words["thenRequired" if said else "alwaysRequired"])
    if conditions.sources:
        said.append(words["dependsOn"].format(fields=", ".join(conditions.sources)))
    said += conditions.limits
    by_condition: dict[str, list[str]] = {}
    for option, condition in conditions.options.items():
        if condition is not True:
            by_condition.setdefault(only_if(condition), []).append(option)
    return said + [f"{', '.join(options)}: {text}" for text, options in by_condition.items()]


def show_first_state(wrapper: Element, field: Field, state: Mapping[str, Any]) -> None:
    """Shows the field as `assets/fields/render-fields.js` will, so that nothing jumps when that loads."""
    if field.control == "hidden":
        return
    wrapper.set(CONDITIONAL, "")
    _show_limits(wrapper, field, state)
    if not state["applies"]:
        wrapper.set("hidden", "")
    elif "available" in state:
        _show_options(wrapper, state)
    elif field.default_from and not field.traits.is_beyond_html and (value := state.get("value")) is not None:
        control = next(node for node in wrapper.iter() if node.tag in ("input", "textarea"))
        if control.tag == "textarea":
            control.text = verbatim(value)
        elif isinstance(value, bool):
            _flag(control, "checked", value)
        else:
            control.attrib |= element("input", {"value": value}).attrib


def _show_limits(wrapper: Element, field: Field, state: Mapping[str, Any]) -> None:
    for key in ("min", "max"):
        holder = wrapper.find(f"div/span[@class='webmcp-{key}']")
        if holder is not None and (limit := state.get(key, getattr(field, key))):
            holder[0].text = verbatim(limit)
            _flag(holder, "hidden", False)


def _show_options(wrapper: Element, state: Mapping[str, Any]) -> None:
    def written(values: list[str]) -> set[str]:
        return {element("input", {"value": value}).attrib["value"] for value in values}

    value = state.get("value", "")
    available, chosen = (
        written(["", *state["available"], *state.get("reachable", ())]),
        written(value if isinstance(value, list) else [value]),
    )
    for holder in (node for node in wrapper.iter() if node.tag in ("option", "label")):
        control = holder if holder.tag == "option" else holder.find("input")
        if control is None:
            continue
        is_barred = control.get("value") not in available
        _flag(holder, "hidden", is_barred and "offered" in state)
        _flag(control, "selected" if holder is control else "checked", control.get("value") in chosen)
        if is_barred:
            control.attrib |= {"disabled": ""} if holder is control else {"aria-disabled": "true"}


def _flag(node: Element, name: str, is_set: bool) -> None:
    node.attrib.pop(name, None)
    if is_set:
        node.set(name, "")


# The elements of a block's fields, with those within lists and objects.

_DESCRIPTION = "toolparamdescription"


def field_element(
    field: Field, compiled: Compiled, writer: FieldWriter, state: Mapping[str, Any] | None
) -> Element:
    """`state` is what the conditions make of the field as the page opens."""
    remarks = [compiled.plan.remarks[field.name]] if field.name in compiled.plan.remarks else []
    spec = compiled.field_specs.get(field.name, {})
    node, schema = _written(field, spec, compiled.block.name, writer, compiled.conditions, remarks)
    if field.is_nested:
        # This control holds all that the person enters in the field. `assets/lists/` draws the rest.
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
    spec: Mapping[str, Any],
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
    facts = spec.get("facts", {})
    # The row of a list has only a type, which the list's own facts give.
    if field.control != "hidden" and facts.keys() - {"type"}:
        node.insert(1, _facts_element(facts))
    if not (is_member or field.traits.is_beyond_html):
        return node, {}
    members, schemas = [], {}
    row = spec.get("of", spec)
    specs = {field.of.name: row} if field.of else {one["name"]: one for one in row.get("fields", ())}
    for member in (one for one in field.members if one.control != "hidden"):
        inner = in_words.members if in_words else {}
        if field.of and not member.label:  # The script numbers it, as in "Ports 2".
            member = member.model_copy(update={"label": field.label or field.readable_name})
        child, schema = _written(
            member, specs.get(member.name, {}), f"{prefix}-{field.name}", writer, inner, is_member=True
        )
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


def _facts_element(facts: Mapping[str, str]) -> Element:
    """It stands outside the label, whose text reaches the tool's schema."""
    parts = [
        element("code" if key == "name" else "span", {}, text=facts[key])
        for key in ("name", "type", "place")
        if key in facts
    ]
    for part in parts[:-1]:
        part.tail = " "
    return element("div", {"class": "webmcp-facts"}, *parts)
