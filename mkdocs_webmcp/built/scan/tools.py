"""Describes a form: the tool that the browser registers for it, and where its data goes."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.scan.dom import Form, is_disabled
from mkdocs_webmcp.built.scan.logic import destination_of, review_of
from mkdocs_webmcp.built.scan.members import Place, places_in
from mkdocs_webmcp.built.scan.records import logic_version_of, record_of, settings_in
from mkdocs_webmcp.built.scan.schema import Parameter, input_schema, parameters_of
from mkdocs_webmcp.built.scan.tags import attribute, child_elements
from mkdocs_webmcp.built.site import Site, resolve
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import ANY_SERVER, METHODS

# Where an API call goes, and with which headers. HTML has no attributes for these, so the spec is read.

_AFTER_SERVER = re.compile(r"\{\{.*?\}\}([^{]*)")


def request_of(spec: str, target: str | None, logic: dict[str, str]) -> dict[str, Any]:
    """A tool's `target`, `method`, `headers` and `servers`. `target` is the fixed beginning of its URL."""
    try:
        parsed = json.loads(spec)
        method, own = parsed["fetch"]["method"], parsed["fetch"].get("headers", ())
        headers = [str(header["name"]) for header in own]
        if "basic" in parsed["fetch"]:
            headers.append("Authorization")
        server = next((field for field in parsed.get("fields", ()) if field.get("server")), None)
        place = _of_server(server, logic) if server else {"target": target}
    except (ValueError, LookupError, TypeError, AttributeError):  # A hand-written spec may be anything.
        return {}
    if not (server or target) or method not in METHODS:
        return {}
    return place | {"method": method, "headers": headers or None}


def _of_server(field: dict[str, Any], logic: dict[str, str]) -> dict[str, Any]:
    default = logic.get(f"fields.{field['name']}.default")
    options = [str(option) for option in field.get("options", ()) if option]
    servers = options or [*filter(None, [default]), ANY_SERVER]
    path = _AFTER_SERVER.match(logic.get("action", ""))
    return {"target": default and default.rstrip("/") + (path[1] if path else ""), "servers": servers}


# Describes a form: the tool that the browser registers for it, and where its data goes.

Tool = dict[str, Any]
"""An entry of the manifest's `tools`."""


@dataclass(frozen=True, eq=False)
class ToolForm(Form):
    """A form that is meant to be a tool, whether or not the browser registers it."""

    parameters: list[Parameter]
    tool: Tool
    links: dict[str, str]
    """A generated form's URLs, by role."""
    record: Record
    """Empty for a hand-written form."""

    @property
    def examples(self) -> list[dict[str, Any]]:
        """The arguments of a block's examples."""
        return [one for one in self.record.examples if isinstance(one, dict)]

    @cached_property
    def findings(self) -> list[tuple[str, str]]:
        """The rule and the message of each problem that the build found in a block's text."""
        with suppress(ValueError, TypeError):  # A hand-written attribute may hold anything.
            stored = json.loads(attribute(self.tag, vocabulary.FINDINGS, "[]"))
            return [(rule, str(message)) for rule, message in stored]
        return []

    @property
    def name(self) -> str:
        return str(self.tool["name"])

    @property
    def route(self) -> str:
        """The method and the path of an API call. Empty for any other form."""
        return attribute(self.tag, vocabulary.ROUTE)

    @cached_property
    def own_parameters(self) -> list[Parameter]:
        """Without the settings of a config file, whose names and words the form's author cannot change."""
        settings = set(settings_in(self.record.logic))
        return [one for one in self.parameters if one.name not in settings]

    @cached_property
    def members(self) -> list[Place]:
        """The parameters that are nested in the lists and objects of `own_parameters`."""
        names = {one.name for one in self.own_parameters}
        own = {name: one for name, one in self.tool["inputSchema"]["properties"].items() if name in names}
        return [place for place in places_in({"properties": own}) if place.depth]

    @property
    def generated(self) -> bool:
        return vocabulary.BEHAVIOR in self.tag.attrs

    @property
    def handler_query(self) -> str:
        """What the page adds to its handler's URL, so that no cache serves an older one."""
        with suppress(ValueError, LookupError, TypeError, RecursionError):  # A spec may have no version.
            spec = json.loads(attribute(self.tag, vocabulary.SPEC))
            return f"?v={quote(spec['handler']['version'])}"
        return ""

    @property
    def is_complete(self) -> bool:
        return vocabulary.is_tool_name(self.name) and _description_key(self) in self.tag.attrs


def _description_key(form: Form) -> str:
    is_script_only = {vocabulary.DESCRIPTION, vocabulary.BEHAVIOR} <= form.tag.attrs.keys()
    return vocabulary.DESCRIPTION if is_script_only else "tooldescription"


def describe(form: Form, site: Site, base_url: str) -> ToolForm:
    """`base_url` is what the page's relative URLs start from."""
    tag, parameters = form.tag, parameters_of(form)
    effect = attribute(tag, vocabulary.EFFECT).strip().lower()
    behavior = attribute(tag, vocabulary.BEHAVIOR)
    behavior = behavior if behavior in vocabulary.BEHAVIORS else vocabulary.PLAIN
    links = _links(form, base_url)
    record = record_of(tag, links.pop("review", None), site)
    traits, spec = vocabulary.BEHAVIORS[behavior], attribute(tag, vocabulary.SPEC)
    logic = record.logic if record else {}
    tool = {
        "name": attribute(tag, "toolname" if "toolname" in tag.attrs else vocabulary.NAME),
        "title": attribute(tag, "tooltitle") or None,
        "description": attribute(tag, _description_key(form)),
        "inputSchema": input_schema(form, parameters),
        "autosubmit": "toolautosubmit" in tag.attrs,
        "effect": effect if effect in vocabulary.EFFECTS else None,
        "behavior": behavior,
        **(
            _submission(form, base_url) if traits.has_action else _anchored(links.get("target"), site, traits)
        ),
        **(request_of(spec, links.get("target"), logic) if traits.sends_request else {}),
        "hidden": _hidden_values(form) or None,
        "auditIgnore": sorted(set(attribute(tag, vocabulary.AUDIT_IGNORE).replace(",", " ").split())) or None,
    }
    listed = {key: value for key, value in tool.items() if value is not None}
    review = review_of(form, listed, record, site, base_url)
    record = replace(record or Record(), logic_version=logic_version_of(tag, record))
    return ToolForm(tag, form.controls, parameters, listed | review, links, record)


def _submission(form: Form, base_url: str) -> Tool:
    target, method = destination_of(form, form.submit_button, base_url)
    # Without an action a form goes to its own page, and is the same tool on every page.
    return {"target": target or None, "method": method}


def _links(form: Form, base_url: str) -> dict[str, str]:
    anchors = [tag for tag in child_elements(form.tag) if tag.name == "a"]
    return {
        name.removeprefix(vocabulary.LINK): resolve(attribute(anchor, "href"), base_url)
        for anchor in anchors
        for name in anchor.attrs
        if name.startswith(vocabulary.LINK)
    }


def _anchored(target: str | None, site: Site, traits: vocabulary.Behavior) -> Tool:
    if target is None:
        return {}
    module = site.file_at(target) if traits.runs_script else None
    return {"target": target, "sha256": module and sha256(module.read_bytes()).hexdigest()}


def _hidden_values(form: Form) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for control in form.controls:
        if control.type == "hidden" and control.name and not is_disabled(control.tag):
            values.setdefault(control.name, []).append(attribute(control.tag, "value"))
    return {name: given if len(given) > 1 else given[0] for name, given in values.items()}
