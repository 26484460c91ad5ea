"""The elements of a form."""

import json
from itertools import groupby
from urllib.parse import parse_qsl, urlsplit
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.diagnostics import Note
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element
from mkdocs_webmcp.forms.spec.behaviors.plan import Plan


def form_element(block: Block, plan: Plan, writer: FieldWriter, notes: list[Note]) -> Element:
    extra = as_html(block.attributes)
    # Native validation would insist on the one box of a group that carries `required`.
    has_required_boxes = any(field.required and field.kind.several for field in block.fields)
    attributes = {
        **extra,
        "class": f"webmcp-form {extra.get('class', '')}".strip(),
        "toolname": block.name,
        "tooldescription": block.description,
        "tooltitle": block.title,
        "toolautosubmit": block.autosubmit,
        "aria-label": block.title,
        # Without scripts, `dialog` keeps the values out of the URL.
        "method": "dialog" if plan.needs_scripts else block.method,
        "novalidate": plan.needs_scripts or has_required_boxes,
        "data-search-exclude": True,
        vocabulary.EFFECT: block.effect or plan.effect,
        vocabulary.AUDIT_IGNORE: " ".join(block.audit_ignore) or None,
        vocabulary.BEHAVIOR: plan.behavior,
        vocabulary.SETTINGS: json.dumps(plan.settings, ensure_ascii=False, separators=(",", ":")),
        vocabulary.FINDINGS: json.dumps([[note.rule, note.message] for note in notes]) if notes else None,
        **plan.attributes,
    }
    form = element("form", attributes, *plan.anchors, text="\n")
    if plan.behavior == "plain" and block.method in (None, "get"):
        form.extend(_query_inputs(block))
    for heading, fields in groupby(block.fields, key=lambda field: field.group):
        nodes = [writer.write(field, block.name) for field in fields]
        if heading:
            nodes = [
                element("fieldset", {"class": "webmcp-group"}, element("legend", {}, text=heading), *nodes)
            ]
        form.extend(nodes)

    button = element("button", {"type": "submit"}, text=block.submit or writer.words["submit"])
    form.append(element("div", {"class": "webmcp-actions"}, button))
    if plan.needs_scripts:
        form.append(element("noscript", {}, text=writer.words["noscript"]))
    if plan.behavior != "plain":
        form.append(element("div", {"class": "webmcp-late", "hidden": True}, text=writer.words["late"]))
    form.append(element("div", {"class": "webmcp-status", "role": "status"}))
    form.append(element("div", {"class": "webmcp-result"}))
    return form


def _query_inputs(block: Block) -> list[Element]:
    """A GET form replaces the query of its action, so that query travels in hidden inputs."""
    names = {field.name for field in block.fields}
    return [
        element("input", {"type": "hidden", "name": name, "value": value})
        for name, value in parse_qsl(urlsplit(block.action or "").query, keep_blank_values=True)
        if name not in names
    ]
