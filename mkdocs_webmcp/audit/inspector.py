"""What the "Try as an agent" panels show under `mkdocs serve`."""

import json
from contextlib import suppress
from math import isfinite
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.inject.injector import registration_of
from mkdocs_webmcp.built.scan.members import Schema, fields_by_path, is_list
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.tags import attribute, option_value
from mkdocs_webmcp.built.site import Site, url_of
from mkdocs_webmcp.vocabulary import CONDITIONAL, SCHEMA, SPEC

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.schema import Parameter
    from mkdocs_webmcp.built.scan.tools import ToolForm

_MOST_BLANK_ROWS = 10


class InspectorFiles:
    def __init__(self, site: Site, auditor: Auditor) -> None:
        self._site = site
        self._auditor = auditor
        self._pages: dict[str, dict[str, dict[str, Any]]] = {}

    def add(self, page: Page) -> None:
        for form in page.registered:
            self._pages.setdefault(page.url, {})[form.name] = {
                "tool": registration_of(form.tool),
                "firstArguments": _first_arguments(form),
                "findings": [],
            }

    def write(self) -> None:
        for finding in self._auditor.findings:
            for path in finding.pages:
                if entry := self._pages.get(url_of(path), {}).get(finding.tool):
                    entry["findings"].append(f"{finding.level}: {finding.message} [{finding.rule}]")
        if self._pages:
            assets.write_inspector(self._site.folder, json.dumps(self._pages))


def _first_arguments(form: "ToolForm") -> dict[str, object]:
    """The first example. Without one: the defaults, and a blank for each required parameter that has none."""
    if form.examples:
        return form.examples[0]
    arguments, fields = {}, fields_by_path(attribute(form.tag, SPEC))
    for parameter in filter(_applies, form.parameters):
        is_stated = form.generated and SCHEMA in parameter.controls[0].tag.attrs
        default = _default_in_spec(fields.get(parameter.name, {})) if is_stated else _default(parameter)
        if default is not None:
            arguments[parameter.name] = default
        elif parameter.name in form.tool["inputSchema"]["required"]:
            arguments[parameter.name] = _blank(parameter.schema)
    return arguments


def _applies(parameter: "Parameter") -> bool:
    """A call may be refused for passing a field that a condition hides."""
    return not any({CONDITIONAL, "hidden"} <= tag.attrs.keys() for tag in parameter.controls[0].tag.parents)


def _default_in_spec(field: dict[str, Any]) -> object:
    if field.get("kind") != "json":
        return field.get("default")
    with suppress(ValueError, TypeError, RecursionError):  # It may have none.
        return json.loads(field.get("default", ""))
    return None


def _default(parameter: "Parameter") -> object:
    """The value that the page's HTML gives the parameter, or None."""
    texts = [text for text in _texts_in_html(parameter) if text]
    if not texts:
        return None
    match parameter.schema["type"]:
        case "array":
            return texts
        case "boolean":
            return True
        case "number":
            return _number(texts[-1])
    return texts[-1]


def _texts_in_html(parameter: "Parameter") -> list[str]:
    first = parameter.controls[0]
    match first.type:
        case "checkbox" | "radio":
            tags = (control.tag for control in parameter.controls)
            return [attribute(tag, "value", "on") for tag in tags if "checked" in tag.attrs]
        case "select":
            return [option_value(tag) for tag in first.tag.find_all("option", selected=True)]
        case "textarea":
            return [first.tag.get_text()]
    return [attribute(first.tag, "value")]


def _number(text: str) -> float | None:
    with suppress(ValueError):  # A hand-written form may have any text here.
        if isfinite(number := float(text)):
            return number
    return None


def _blank(schema: Schema) -> object:
    if is_list(schema):
        return [_blank(schema["items"])] * min(schema.get("minItems", 0), _MOST_BLANK_ROWS)
    if "properties" in schema:
        required = schema.get("required", ())
        return {name: _blank(member) for name, member in schema["properties"].items() if name in required}
    least = schema.get("minimum", 0)
    blanks = {"boolean": False, "number": least, "integer": least, "array": [], "json": {}}
    return next(filter(None, schema.get("enum", ())), blanks.get(schema.get("type", "json"), ""))
