"""The buttons of the examples that have a label."""

from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.arguments import as_argument
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.markup.elements import element


def preset_buttons(block: Block, heading: str) -> list[Element]:
    fields = {field.name: field for field in block.fields}
    buttons = []
    for example in (one for one in block.examples if one.label):
        entries = [[name, _texts(fields[name], given)] for name, given in example.args.items()]
        attributes = {"type": "button", "data-webmcp-do": "preset", "data-webmcp-values": compact(entries)}
        buttons.append(element("button", attributes, text=example.label or ""))
    if not buttons:
        return []
    attributes = {"class": "webmcp-presets", "role": "group", "aria-label": heading}
    return [element("div", attributes, element("span", {}, text=heading), *buttons)]


def _texts(field: Field, given: Any) -> list[str]:
    """An argument as the list of texts that a shared link would carry for it."""
    value = as_argument(field, given)
    if field.judged and field.kind != "json" and value in (None, "", {}):
        return ["", compact(value)]
    if field.traits.is_beyond_html:
        return [compact(value)]
    if field.kind == "boolean":
        return ["on"] if value else []
    return [given] if isinstance(given, str) else list(given)
