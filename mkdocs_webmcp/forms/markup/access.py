"""The server and the credentials of a whole API, which stand once, above its operations.

Each operation's form keeps its own fields for them, out of sight. The page's keyring keeps all in step.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import AttributeValues, element
from mkdocs_webmcp.forms.markup.fields import field_element
from mkdocs_webmcp.forms.spec.plan import Compiled

_ABOVE = "data-webmcp-above"
"""Marks an operation's own copy of a field that stands above."""
_LOCKED = "data-webmcp-locked"
"""Marks the form of an operation that takes a credential."""
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) ")

_Operation = tuple[Compiled, Element]
_Shared = tuple[Field, Compiled]


def access_form(operations: Sequence[_Operation], writer: FieldWriter) -> Element | None:
    """The server and the credentials of these forms, once. Marks the forms' own copies of them."""
    for compiled, form in operations:
        if any(map(_is_credential, compiled.spec["fields"])):
            form.set(_LOCKED, "")
    served = _at_commonest_server(operations)
    if not served:
        return None
    first, first_form = served[0]
    address = None if first.block.server else _address([compiled for compiled, _ in served], writer)
    shared = _shared_fields([compiled for compiled, _ in served])
    if not shared:
        return address
    has_several = sum(field is not compiled.block.server for field, compiled in shared) > 1
    controls = {field.name: _field_above(field, compiled, writer, has_several) for field, compiled in shared}
    credentials = {field.name: field for field, compiled in shared if field is not compiled.block.server}
    for compiled, form in served:
        own = [field for field in _private_fields(compiled) if field.name in controls]
        _mark_copies(form, {field.name for field in own})
        mentions = [
            _mention(field, credentials[field.name], controls[field.name], writer)
            for field in own
            if field.name in credentials
        ]
        _name_credentials(form, mentions, writer)
    attributes: AttributeValues = {
        "class": "webmcp-form webmcp-access",
        "method": "dialog",
        "novalidate": True,
        vocabulary.BEHAVIOR: "fetch",
        vocabulary.SPEC: compact(_spec(first, shared)),
        vocabulary.FEATURES: "requests",
    }
    return element(
        "form",
        attributes,
        deepcopy(first_form.find(f"a[@{vocabulary.LINK}target]")),
        element(
            vocabulary.CONTROLS,
            {"data-search-exclude": True},
            address,
            *controls.values(),
            # Enter in a field presses this.
            element(
                "div", {"class": "webmcp-actions"}, element("button", {"type": "submit", "hidden": True})
            ),
            text="\n",
        ),
        element("div", {"class": "webmcp-status", "role": "status"}),
        element("div", {"class": "webmcp-result"}),
        text="\n",
    )


def _is_credential(field: dict[str, Any]) -> bool:
    """`field` is a spec. One with facts is the operation's own parameter."""
    return bool(field.get("private") and field.get("secret")) and "facts" not in field


def _at_commonest_server(operations: Sequence[_Operation]) -> list[_Operation]:
    """An operation may name other servers than the rest. It then shows its own fields."""
    by_server: dict[Hashable, list[_Operation]] = defaultdict(list)
    for compiled, form in operations:
        if "url" in compiled.spec.get("fetch", ()):
            by_server[_server_of(compiled)].append((compiled, form))
    return max(by_server.values(), key=len, default=[])


def _server_of(compiled: Compiled) -> Hashable:
    if server := compiled.block.server:
        return compact(_spec_of(server, compiled)), compact(server.default)
    return urlsplit(compiled.block.action or "")[:2]


def _address(served: Sequence[Compiled], writer: FieldWriter) -> Element | None:
    """The server, if the reader has no choice."""
    [(address, _)] = Counter(_before_path(one.block) for one in served).most_common(1)
    if not address:
        return None
    label = element("strong", {}, text=writer.words["server"])
    label.tail = " "
    return element("p", {"class": "webmcp-address"}, label, element("code", {"dir": "ltr"}, text=address))


def _before_path(block: Block) -> str:
    """What the action has before its operation's own path."""
    action, route = (text.partition("?")[0] for text in (block.action or "", block.route))
    return action.rsplit("/", route.count("/"))[0]


def _shared_fields(served: Sequence[Compiled]) -> list[_Shared]:
    """Each once. A private parameter, such as a login's password, counts only if most operations have it."""
    by_name: dict[str, list[_Shared]] = defaultdict(list)
    for compiled in served:
        for field in _private_fields(compiled):
            by_name[field.name].append((field, compiled))
    shared = []
    for copies in by_name.values():
        field, compiled = copies[0]
        if field is compiled.block.server:
            shared.append((field, compiled))
        elif "facts" not in _spec_of(field, compiled) or len(copies) > len(served) / 2:
            # Whether it is required, and its scopes, may differ between the operations.
            common = {"required": False, "description": _common_hint([one for one, _ in copies])}
            shared.append((field.model_copy(update=common), compiled))
    return shared


def _sentences(field: Field) -> list[str]:
    return _BETWEEN_SENTENCES.split(field.description) if field.description else []


def _common_hint(copies: Sequence[Field]) -> str:
    """The sentences with which all their hints begin."""
    columns = zip(*map(_sentences, copies), strict=False)
    alike = takewhile(lambda column: len({sentence.rstrip(".") for sentence in column}) == 1, columns)
    return " ".join(column[0] for column in alike)


def _private_fields(compiled: Compiled) -> Iterator[Field]:
    """Those that are not in the body, unless they depend on the rest of their form."""
    request = compiled.spec["fetch"]
    for field in compiled.block.fields:
        usual_place = "query" if request["method"] in ("get", "head") else "body"
        place = (field.send and field.send.place) or usual_place
        is_in_body = place == "body" and field.name not in request["used"]
        stands_alone = not (field.show_if or field.default_from or field.options_from or field.is_nested)
        if field.private and field.kind != "file" and stands_alone and not is_in_body:
            yield field


def _field_above(field: Field, compiled: Compiled, writer: FieldWriter, shares_row: bool) -> Element:
    if shares_row and field is not compiled.block.server:
        field = field.model_copy(update={"width": "half"})
    return field_element(field, compiled, writer, None)


def _mark_copies(form: Element, names: set[str]) -> None:
    for wrapper in form.iter():
        is_private = not {"webmcp-server", "webmcp-private"}.isdisjoint(wrapper.get("class", "").split())
        if is_private and any(control.get("name") in names for control in wrapper.iter()):
            wrapper.set(_ABOVE, "")


def _mention(own: Field, above: Field, wrapper: Element, writer: FieldWriter) -> Element:
    """A link to the control above, which gives it the focus, and what only this operation says of it."""
    label = wrapper.find(".//label[@for]")
    link = element("a", {"href": None if label is None else f"#{label.get('for')}"})
    writer.inline.label(link, own.label or own.readable_name, own.readable_name)
    mention = element("span", {}, link)
    if rest := " ".join(_sentences(own)[len(_sentences(above)) :]):
        link.tail = " "
        mention.append(writer.inline.label(element("span", {}), f"({rest.removesuffix('.')})", rest))
    return mention


def _name_credentials(form: Element, mentions: Sequence[Element], writer: FieldWriter) -> None:
    controls = form.find(f".//{vocabulary.CONTROLS}")
    if not mentions or controls is None:
        return
    for mention in mentions[:-1]:
        mention.tail = ", "
    words = f"{writer.words['credentials']} "
    controls.insert(0, element("p", {"class": "webmcp-uses"}, *mentions, text=words))
    form.set(_LOCKED, "")


def _spec_of(field: Field, compiled: Compiled) -> dict[str, Any]:
    """Without what a schema says of the field: its operation's form checks the value."""
    spec = next(one for one in compiled.spec["fields"] if one["name"] == field.name)
    return {key: value for key, value in spec.items() if key != "judged"}


def _spec(first: Compiled, shared: Sequence[_Shared]) -> dict[str, Any]:
    """Has what decides a form's place in the keyring, as the operations have it."""
    request = first.spec["fetch"]
    return {
        "version": vocabulary.SPEC_VERSION,
        "behavior": "fetch",
        "fields": [_spec_of(field, compiled) for field, compiled in shared],
        "fetch": {key: request[key] for key in ("api", "method", "server", "url") if key in request},
    }
