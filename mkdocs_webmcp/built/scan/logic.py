"""What decides a tool's answers and requests, beyond its schema."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp.built.logic_versions import is_in_version_1
from mkdocs_webmcp.built.members import places_in
from mkdocs_webmcp.built.scan.dom import Control, Form, is_disabled
from mkdocs_webmcp.built.scan.labels import labels_of
from mkdocs_webmcp.built.scan.tags import attribute, option_value
from mkdocs_webmcp.built.scan.variables import variables_of
from mkdocs_webmcp.built.site import Site, resolve
from mkdocs_webmcp.hosts import bare_hosts_in, bare_hosts_in_template, hosts_in, hosts_in_template
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import ANY_SERVER, TYPES_BEYOND_SCHEMAS, behavior_of

if TYPE_CHECKING:
    from bs4 import Tag

_Lines = Iterator[tuple[str, str]]

_IN_SCHEMAS = {
    "minimum": "min",
    "maximum": "max",
    "multipleOf": "step",
    "pattern": "pattern",
    "minItems": "min",
    "maxItems": "max",
    "minLength": "minlength",
    "maxLength": "maxlength",
}
_OF_A_FORM = re.compile(r"enctype|novalidate|target|accept-charset|on[a-z]+")
_OF_A_FIELD = re.compile(r"min|max|step|pattern|minlength|maxlength|readonly|accept|dirname|wrap|on[a-z]+")
_OF_A_BUTTON = re.compile(r"name|value|form(action|method|enctype|novalidate|target)|on[a-z]+")
_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'`]((?:\.{0,2}/|https?:)[^"'`\s]+)["'`]""")


def review_of(
    form: Form, tool: dict[str, Any], record: Record | None, site: Site, base_url: str
) -> dict[str, Any]:
    """A tool's keys from `logic` on. `record` is None for a hand-written form."""
    logic = _joined(_of_markup(form, base_url)) if record is None else dict(record.logic)
    if record is None and tool.get("effect") != "read-only":
        labels = dict.fromkeys((key, " ".join(text.split())) for key, text in labels_of(form))
        logic |= _joined((key, text) for key, text in labels if text)
    for place in places_in(tool["inputSchema"]):
        for in_schema in _IN_SCHEMAS.keys() & place.schema.keys():
            logic.pop(f"{place.key}.{_IN_SCHEMAS[in_schema]}", None)
    if behavior_of(tool).runs_script and "target" in tool:
        logic |= dict(sorted(_imports(tool["target"], site, {tool["target"]})))
    usual = tool.get("target", ""), tool.get("method")
    others = [one for one in _destinations(form, tool, base_url) if (one["target"], one["method"]) != usual]
    record = record or Record()
    in_urls, bare = _hosts(tool, logic, others, record)
    optional = {
        "prose": record.prose,
        "data": record.data,
        "hosts": sorted(in_urls | bare),
        "bareHosts": sorted(bare - in_urls),
        "table": record.table,
        "destinations": others,
    }
    return {"logic": logic} | {key: value for key, value in optional.items() if value}


def _hosts(
    tool: dict[str, Any], logic: dict[str, str], destinations: list[dict[str, str]], record: Record
) -> tuple[set[str], set[str]]:
    """The hosts in URLs, and those without a scheme."""
    variables = variables_of(tool, logic)
    # The keys added since version 1 hold labels, or repeat another key's text, so they add no host.
    sources = [text for key, text in logic.items() if is_in_version_1(key)]
    in_urls = hosts_in([tool.get("target"), tool.get("servers"), tool.get("hidden"), destinations, variables])
    in_urls |= {ANY_SERVER}.intersection(tool.get("servers", ()))
    in_urls.update(record.hosts, *(hosts_in_template(one, variables) for one in sources))
    bare = bare_hosts_in(variables).union(record.bare_hosts)
    return in_urls, bare.union(*(bare_hosts_in_template(one, variables) for one in sources))


def _joined(lines: _Lines) -> dict[str, str]:
    logic: dict[str, str] = {}
    for key, text in lines:
        logic[key] = f"{logic[key]}\n{text}" if key in logic else text
    return logic


def _of_markup(form: Form, base_url: str) -> _Lines:
    yield from _attributes(form.tag, _OF_A_FORM)
    for control in form.fields:
        yield from ((f"fields.{control.name}.{key}", text) for key, text in _of_control(control))
    # A schema says that a group of checkboxes is required, but not which of the boxes are.
    boxes = [one for one in form.controls if one.type == "checkbox" and one.usable]
    group_sizes = Counter(box.name for box in boxes)
    for box in boxes:
        if box.name and group_sizes[box.name] > 1 and "required" in box.tag.attrs:
            yield f"fields.{box.name}.required", attribute(box.tag, "value")
    for number, button in enumerate(form.submit_buttons, 1):
        for key, text in _attributes(button.tag, _OF_A_BUTTON):
            yield f"buttons.{number}.{key}", resolve(text, base_url) if key == "formaction" else text
        if not button.usable:
            yield f"buttons.{number}.disabled", "true"


def _attributes(tag: Tag, names: re.Pattern[str]) -> _Lines:
    return ((name, attribute(tag, name) or "true") for name in sorted(tag.attrs) if names.fullmatch(name))


def _of_control(control: Control) -> _Lines:
    tag, kind = control.tag, control.type
    if is_disabled(tag):
        return
    if kind in TYPES_BEYOND_SCHEMAS:
        yield "type", kind
    yield from _attributes(tag, _OF_A_FIELD)
    if kind == "select":
        yield from _of_select(tag)
    elif kind in ("checkbox", "radio"):
        if kind == "checkbox" and "value" in tag.attrs:
            yield "sends", attribute(tag, "value")
        if "checked" in tag.attrs:
            yield "default", attribute(tag, "value", "on")
    elif default := tag.get_text() if kind == "textarea" else attribute(tag, "value"):
        yield "default", default
    if kind == "email" and "multiple" in tag.attrs:
        yield "multiple", "true"


def _of_select(select: Tag) -> _Lines:
    options = select.find_all("option")
    enabled = [tag for tag in options if not _is_disabled_option(tag)]
    chosen = [tag for tag in options if "selected" in tag.attrs]
    if "multiple" not in select.attrs:
        chosen = chosen[-1:] or enabled[:1]
    yield from (("default", value) for value in map(option_value, chosen) if value)
    yield from (("disabled", option_value(tag)) for tag in options if _is_disabled_option(tag))


def _is_disabled_option(option: Tag) -> bool:
    group = option.find_parent("optgroup")
    return "disabled" in option.attrs or (group is not None and "disabled" in group.attrs)


def destination_of(form: Form, button: Control | None, base_url: str) -> tuple[str, str]:
    """The URL and the method with which `button` submits. The URL is empty for the form's own page."""
    action, method = attribute(form.tag, "action"), attribute(form.tag, "method")
    if button:
        action = attribute(button.tag, "formaction", action)
        method = attribute(button.tag, "formmethod", method)
    action, method = action.strip(), method.lower()
    target = resolve(action, base_url) if action and method != "dialog" else ""
    return target, method if method in ("post", "dialog") else "get"


def _destinations(form: Form, tool: dict[str, Any], base_url: str) -> Iterator[dict[str, str]]:
    """Where each submit button sends the form. A person can press any of them."""
    for button in form.submit_buttons if behavior_of(tool).is_native else ():
        target, method = destination_of(form, button, base_url)
        if method != "dialog":
            caption = " ".join((button.tag.get_text() or attribute(button.tag, "value")).split())
            yield {"button": caption, "target": target, "method": method}


def _imports(url: str, site: Site, seen: set[str]) -> _Lines:
    """A digest of each module that a handler imports by a literal path, directly or through another."""
    file = site.file_at(url)
    for specifier in _IMPORT.findall(file.read_text("utf-8", "replace")) if file else ():
        if (imported := resolve(specifier, url)) not in seen:
            seen.add(imported)
            own = site.file_at(imported)
            yield f"imports.{imported}", f"sha256 {sha256(own.read_bytes()).hexdigest()}" if own else imported
            yield from _imports(imported, site, seen)
