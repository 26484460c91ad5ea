"""What decides a tool's answers and requests, beyond its schema."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice, product
from typing import TYPE_CHECKING, Any, cast

from mkdocs_webmcp.built.scan.dom import Control, Form, is_disabled
from mkdocs_webmcp.built.scan.members import places_in
from mkdocs_webmcp.built.scan.records import is_in_version_1, settings_in
from mkdocs_webmcp.built.scan.schema import options_of
from mkdocs_webmcp.built.scan.tags import attribute, option_value
from mkdocs_webmcp.built.site import Site, resolve
from mkdocs_webmcp.hosts import Variables, bare_hosts_in, bare_hosts_in_template, hosts_in, hosts_in_template
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import ANY_SERVER, TYPES_BEYOND_SCHEMAS, behavior_of

if TYPE_CHECKING:
    from bs4 import Tag
    from jinja2.nodes import Node

# What a person reads beside the controls of a hand-written form, where its schema does not say.

_INLINE = ("span", "b", "strong", "em", "i", "code", "label")


def labels_of(form: Form) -> Iterator[tuple[str, str]]:
    """Keys and texts for `logic`. A pair may repeat: each radio of a group yields the group's legend."""
    for control in form.fields:
        yield from ((f"fields.{control.name}.{key}", text) for key, text in _of_field(control, form))
    for number, button in enumerate(form.submit_buttons, 1):
        shown = button.tag.get_text() if button.tag.name == "button" else attribute(button.tag, "value")
        yield f"buttons.{number}.label", shown.strip() or _fallback_label(button.tag, form)


def _of_field(control: Control, form: Form) -> Iterator[tuple[str, str]]:
    tag = control.tag
    is_option = control.type == "radio" or (
        control.type == "checkbox" and sum(other.name == control.name for other in form.controls) > 1
    )
    if not is_option:
        yield "label", control.label or _fallback_label(tag, form) or _text_beside(control)
    elif not control.label:
        yield f"options.{attribute(tag, 'value')}.label", _fallback_label(tag, form) or _text_beside(control)
    fieldset = tag.find_parent("fieldset")
    if legend := fieldset and fieldset.find("legend", recursive=False):
        yield "group", legend.get_text()
    for option in tag.find_all("option"):
        group = option.find_parent("optgroup")
        value = attribute(option, "value", option.get_text().strip())
        yield f"options.{value}.label", attribute(option, "label")
        yield f"options.{value}.group", attribute(group, "label") if group else ""


def _fallback_label(tag: Tag, form: Form) -> str:
    ids = attribute(tag, "aria-labelledby").split()
    named = " ".join(one.get_text() for one in form.tag.find_all(id=ids)) if ids else ""
    others = (attribute(tag, name) for name in ("aria-label", "alt", "placeholder", "title"))
    return named or next(filter(None, others), "")


def _text_beside(control: Control) -> str:
    """As in `Name: <input>` and `<input type=checkbox> Keep a backup`."""
    tag = control.tag
    for node in tag.next_siblings if control.type in ("checkbox", "radio") else tag.previous_siblings:
        if not isinstance(node, str) and cast("Tag", node).name not in _INLINE:
            break
        if text := node.get_text().strip():
            return text
    return ""


# The values that a template's variables can have, where they are few and known.

_MOST_VALUES = 1_000


def variables_of(tool: dict[str, Any], logic: dict[str, str]) -> Variables:
    variables = {key: [text] for key, text in logic.items() if key.startswith("config.extra.")}
    for name, value in tool.get("hidden", {}).items():
        variables[re.sub(r"\W", "_", name)] = [value] if isinstance(value, str) else value
    namesakes = defaultdict(list)
    settings = set(settings_in(logic))  # They may be listed in part, and the record has their hosts.
    listed = {name: one for name, one in tool["inputSchema"]["properties"].items() if name not in settings}
    for place in places_in({"properties": listed}):
        values = [value for value, _ in options_of(place.schema) if value]
        variables[place.path if place.depth else re.sub(r"\W", "_", place.name)] = values
        if place.depth and place.name:
            namesakes[place.name].append(values)
    # A loop may give a row any name, so `.region` stands for the members of that name.
    for name, choices in namesakes.items():
        variables[f".{name}"] = [value for values in choices for value in values] if all(choices) else []
    for key, source in logic.items():
        if key.startswith("let."):
            variables[key.removeprefix("let.")] = _of_expression(source, variables)
    return variables


def _of_expression(source: str, variables: Variables) -> list[str]:
    from jinja2 import Environment, TemplateSyntaxError  # Only a form with `let` pays for the import.
    from jinja2.parser import Parser

    try:
        return _texts(Parser(Environment(), source, state="variable").parse_expression(), variables)
    except (TemplateSyntaxError, RecursionError, ValueError, SyntaxError):  # A stored file may hold any text.
        return []


def _texts(node: Node | None, variables: Variables) -> list[str]:
    """Every text that the expression can give, or none if they are not all known."""
    from jinja2 import nodes

    match node:
        case nodes.Const(value=str(text)):
            return [text]
        case nodes.CondExpr():
            either = [_texts(one, variables) for one in (node.expr1, node.expr2)]
            return [*either[0], *either[1]][:_MOST_VALUES] if all(either) else []
        case nodes.Concat():
            chosen = islice(product(*(_texts(one, variables) for one in node.nodes)), _MOST_VALUES)
            texts = ["".join(pieces) for pieces in chosen]
            # Limit the length too: in a chain such as `b: a ~ a`, `c: b ~ b`, it doubles at each step.
            return texts if all(len(text) <= _MOST_VALUES for text in texts) else []
    path = ""
    while isinstance(node, nodes.Getattr):
        path, node = f".{node.attr}{path}", node.node
    return list(variables.get(node.name + path, ())) if isinstance(node, nodes.Name) else []


# What decides a tool's answers and requests, beyond its schema.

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
    own_destination = tool.get("target", ""), tool.get("method")
    others = [
        one
        for one in _destinations(form, tool, base_url)
        if (one["target"], one["method"]) != own_destination
    ]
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
