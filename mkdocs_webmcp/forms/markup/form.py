"""The elements of a form."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import OutOfMemoryError, compact, for_builds
from mkdocs_webmcp.forms.block.arguments import as_argument
from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, AttributeValues, element
from mkdocs_webmcp.forms.markup.features import features_of
from mkdocs_webmcp.forms.markup.fields import field_element
from mkdocs_webmcp.forms.markup.first_answer import first_answer, tool_of
from mkdocs_webmcp.forms.markup.reference import folded_fields, reference_element
from mkdocs_webmcp.forms.spec.plan import Compiled, Link

_A_FEW_FIELDS = 3
"""A form with more has a button that resets it."""
_MOST_NAMES = 200
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_$@.-]{1,64}")
"""Nobody sees the names for search, so they must not carry a sentence."""


def form_element(
    compiled: Compiled,
    writer: FieldWriter,
    language: str,
    diagnostics: Diagnostics,
    examples: Sequence[object],
) -> Element:
    block, plan, spec = compiled.block, compiled.plan, compiled.spec
    answer = first_answer(compiled, language, diagnostics)
    findings = [[note.rule, note.message] for note in diagnostics.notes]
    extra = as_html(block.attributes)
    # Native validation would insist on the one box of a group that carries `required`.
    has_required_boxes = any(field.required and field.is_group_of_boxes for field in block.fields)
    earlier = len(writer.remarks)
    folded = folded_fields(block, diagnostics)
    fields = _fields(compiled, writer, language, {field.name for field in folded})
    side = _side(block, fields, _buttons(compiled, writer), reference_element(compiled, folded, writer))
    record = replace(compiled.record, examples=list(examples), remarks=sorted(set(writer.remarks[earlier:])))
    classes = "webmcp-form webmcp-split" if block.layout == "split" else "webmcp-form"
    attributes = {
        **extra,
        "class": f"{classes} {extra.get('class', '')}".strip(),
        # Chromium reports a lone `toolname` as it parses. But authors' scripts find a plain form by it.
        "toolname": None if block.is_beyond_html and spec["behavior"] != vocabulary.PLAIN else block.name,
        vocabulary.NAME: block.name,
        vocabulary.DESCRIPTION if block.is_beyond_html else "tooldescription": block.description,
        "tooltitle": block.title,
        "toolautosubmit": block.autosubmit,
        "aria-label": block.title,
        "method": plan.method,
        **({"enctype": "multipart/form-data"} if plan.settings.get("encoding") == "multipart" else {}),
        "novalidate": plan.needs_scripts or has_required_boxes,
        vocabulary.EFFECT: block.effect or plan.effect,
        vocabulary.AUDIT_IGNORE: " ".join(block.audit_ignore) or None,
        vocabulary.BEHAVIOR: spec["behavior"],
        vocabulary.SPEC: compact(spec),
        vocabulary.FEATURES: " ".join(features_of(compiled)) or None,
        vocabulary.FINDINGS: compact(findings) if findings else None,
        vocabulary.RECORD: record.as_json(),
    }
    links = plan.links | {
        role: Link("", vocabulary.ROWS_URL + b64encode(content).decode())
        for role, content in plan.files.items()
    }
    return element(
        "form",
        attributes,
        *(_anchor(role, link) for role, link in links.items()),
        _names(compiled) if block.api else None,
        side,
        element("div", {"class": "webmcp-status", "role": "status"}),
        element("div", {"class": "webmcp-result"}, *answer),
        text="\n",
    )


def _anchor(role: str, link: Link) -> Element:
    """Generators and instant navigation correct the URLs of links only, so URLs travel as links."""
    return element(
        "a", {vocabulary.LINK + role: True, "href": link.file, UNRESOLVED: link.rest, "hidden": True}
    )


def _names(compiled: Compiled) -> Element:
    """Search leaves out the controls, and must still find an operation by its name or a parameter's."""
    spec = compiled.spec
    # No field has the names within a value that is entered as JSON.
    within_json = islice(_property_names(spec.get("schemas")), _MOST_NAMES)
    names = dict.fromkeys([compiled.block.name, *_real_names(spec["fields"]), *within_json])
    # The outer spaces keep the names apart from the words around them in a theme's index.
    return element("p", {"class": "webmcp-names", "hidden": True}, text=f" {' '.join(names)} ")


def _real_names(fields: Iterable[dict[str, Any]]) -> Iterator[str]:
    for field in fields:
        if name := field.get("facts", {}).get("name"):
            yield name
        yield from _real_names([field["of"]] if "of" in field else field.get("fields", ()))


def _property_names(schemas: object) -> Iterator[str]:
    if isinstance(schemas, dict) and isinstance(properties := schemas.get("properties"), dict):
        yield from filter(_PLAIN_NAME.fullmatch, properties)
    for inner in (
        schemas.values() if isinstance(schemas, dict) else schemas if isinstance(schemas, list) else ()
    ):
        yield from _property_names(inner)


def _side(block: Block, fields: list[Element], buttons: list[Element], reference: Element | None) -> Element:
    """All that is not the answer. Of that, search finds only the reference."""
    if reference is None:
        node = _unsearched(*fields, *buttons)
    elif block.layout == "split":  # The answer stays in view, so the list may be as long as it is.
        node = element("div", {}, _unsearched(*fields, *buttons), reference)
    else:
        node = element("div", {}, _unsearched(*fields), reference, _unsearched(*buttons))
    if block.layout == "split":
        node.set("class", "webmcp-side")
    return node


def _unsearched(*controls: Element) -> Element:
    # Material's search ends an exclusion at the first end tag of its name, so the name must be unique.
    return element(vocabulary.CONTROLS, {"data-search-exclude": True}, *controls, text="\n")


def _fields(compiled: Compiled, writer: FieldWriter, language: str, folded: set[str]) -> list[Element]:
    block, is_native = compiled.block, vocabulary.behavior_of(compiled.spec).is_native
    controls = _query_inputs(block) if is_native and block.method in (None, "get") else []
    controls += preset_buttons(block, writer.words["presets"])
    unseen = compiled.plan.unseen
    states = _first_states(compiled, language)
    for heading, fields in groupby(block.fields, key=lambda field: field.group):
        seen = [field for field in fields if field.name not in unseen]
        nodes = [field_element(field, compiled, writer, states.get(field.name)) for field in seen]
        for field, node in zip(seen, nodes, strict=True):
            if field.name in folded:
                node.set(vocabulary.FOLDED, "")
        legend = writer.inline.caption(element("legend", {}), heading or "", (heading or "").strip(":"))
        is_hidden = all("hidden" in node.attrib for node in nodes)
        group: AttributeValues = {
            "class": "webmcp-group",
            "hidden": is_hidden,
            vocabulary.CONDITIONAL: is_hidden,
        }
        controls += [element("fieldset", group, legend, *nodes)] if heading else nodes
    controls += [
        element(
            "div",
            {"hidden": True, vocabulary.CONDITIONAL: True},
            field_element(field, compiled, writer, None),
        )
        for field in block.fields
        if field.name in unseen
    ]
    return controls


def _buttons(compiled: Compiled, writer: FieldWriter) -> list[Element]:
    controls = [_actions(compiled, writer)]
    if compiled.plan.needs_scripts:
        controls.append(element("noscript", {}, text=writer.words["noscript"]))
    if not vocabulary.behavior_of(compiled.spec).is_native:
        controls.append(element("div", {"class": "webmcp-late", "hidden": True}, text=writer.words["late"]))
    return controls


def _actions(compiled: Compiled, writer: FieldWriter) -> Element:
    block, words = compiled.block, writer.words
    is_api_call = block.fetch and block.fetch.curl
    default_caption = (
        words["send"].format(method=(block.method or "post").upper()) if is_api_call else words["submit"]
    )
    caption = block.submit if block.submit and not block.has_no_button else default_caption
    # A review shows this button, and so does a page without scripts.
    confirms = block.has_no_button and any(field.submits for field in block.fields)
    submit: AttributeValues = {
        "type": "submit",
        "class": "webmcp-confirm" if confirms else None,
        "hidden": block.has_no_button,
    }
    seen = (field for field in block.fields if field.name not in compiled.plan.unseen)
    offered = {"reset": _count_resettable(seen) > _A_FEW_FIELDS, "share": block.share}
    others = [
        element("button", {"type": "button", "data-webmcp-do": action}, text=words[action])
        for action, is_offered in offered.items()
        if is_offered
    ]
    button = writer.inline.caption(element("button", submit), caption, words["submit"])
    return element("div", {"class": "webmcp-actions"}, button, *others)


def _count_resettable(fields: Iterable[Field]) -> int:
    return sum(
        1 + _count_resettable(field.members)
        for field in fields
        if field.control != "hidden" and not field.private and not field.is_rest
    )


def _first_states(compiled: Compiled, language: str) -> dict[str, dict[str, Any]]:
    if "conditional" in compiled.spec:
        with suppress(OutOfMemoryError):  # The page then shows every field until the first edit.
            return for_builds().first_states(tool_of(compiled, language))
    return {}


def _query_inputs(block: Block) -> list[Element]:
    """A GET form replaces the query of its action, so that query travels in hidden inputs."""
    names = {field.name for field in block.fields}
    return [
        element("input", {"type": "hidden", "name": name, "value": value})
        for name, value in parse_qsl(urlsplit(block.action or "").query, keep_blank_values=True)
        if name not in names
    ]


# The buttons of the examples that have a label.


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
