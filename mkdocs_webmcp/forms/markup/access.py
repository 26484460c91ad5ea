"""The server and the credentials of a whole API, which stand once, above its operations.

Each operation's form keeps its own fields for them, out of sight. The page's keyring keeps all in step.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element
from mkdocs_webmcp.forms.markup.fields import field_element
from mkdocs_webmcp.forms.spec.plan import Compiled

_ABOVE = "data-webmcp-above"
"""Marks an operation's own copy of a field that stands above."""

_Operation = tuple[Compiled, Element]


def access_form(operations: Sequence[_Operation], writer: FieldWriter) -> Element | None:
    """The server and the credentials of these forms, once. Marks their own copies with `data-webmcp-above`."""
    served = _at_commonest_server(operations)
    if not served:
        return None
    first, first_form = served[0]
    address = None if first.block.server else _address([compiled for compiled, _ in served], writer)
    shared: dict[str, tuple[Field, Compiled]] = {}
    for compiled, form in served:
        fields = list(_shared_fields(compiled))
        _mark_copies(form, {field.name for field in fields})
        for field in fields:
            # Where a credential is optional, its hint says so, which would be wrong for the other operations.
            if field.name not in shared or (field.required and not shared[field.name][0].required):
                shared[field.name] = field, compiled
    if not shared:
        return address
    controls = [_field_above(field, compiled, writer) for field, compiled in shared.values()]
    attributes = {
        "class": "webmcp-form webmcp-access",
        "method": "dialog",
        "novalidate": True,
        vocabulary.BEHAVIOR: "fetch",
        vocabulary.SPEC: compact(_spec(first, list(shared.values()))),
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
            *controls,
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
    """The server, if the reader has no choice: what every action has before its operation's path."""
    addresses = {
        (one.block.action or "")
        .partition("?")[0]
        .rsplit("/", one.block.route.partition("?")[0].count("/"))[0]
        for one in served
    }
    address = min(addresses, key=len)
    if not address:
        return None
    label = element("strong", {}, text=writer.words["server"])
    label.tail = " "
    return element("p", {"class": "webmcp-address"}, label, element("code", {"dir": "ltr"}, text=address))


def _shared_fields(compiled: Compiled) -> Iterator[Field]:
    """The private fields that are not in the body, unless they depend on the rest of their form."""
    request = compiled.spec["fetch"]
    for field in compiled.block.fields:
        usual_place = "query" if request["method"] in ("get", "head") else "body"
        place = (field.send and field.send.place) or usual_place
        is_in_body = place == "body" and field.name not in request["used"]
        stands_alone = not (field.show_if or field.default_from or field.options_from or field.is_nested)
        if field.private and field.kind != "file" and stands_alone and not is_in_body:
            yield field


def _mark_copies(form: Element, names: set[str]) -> None:
    for wrapper in form.iter():
        is_private = not {"webmcp-server", "webmcp-private"}.isdisjoint(wrapper.get("class", "").split())
        if is_private and any(control.get("name") in names for control in wrapper.iter()):
            wrapper.set(_ABOVE, "")


def _field_above(field: Field, compiled: Compiled, writer: FieldWriter) -> Element:
    """No credential is marked as required, since each is needed only by some of the operations."""
    shown = field if field is compiled.block.server else field.model_copy(update={"required": False})
    return field_element(shown, compiled, writer, None)


def _spec_of(field: Field, compiled: Compiled) -> dict[str, Any]:
    """Without what a schema says of the field: its operation's form checks the value."""
    spec = next(one for one in compiled.spec["fields"] if one["name"] == field.name)
    return {key: value for key, value in spec.items() if key != "judged"}


def _spec(first: Compiled, shared: Sequence[tuple[Field, Compiled]]) -> dict[str, Any]:
    """Has what decides a form's place in the keyring, as the operations have it."""
    request = first.spec["fetch"]
    return {
        "version": vocabulary.SPEC_VERSION,
        "behavior": "fetch",
        "fields": [_spec_of(field, compiled) for field, compiled in shared],
        "fetch": {key: request[key] for key in ("api", "method", "server", "url") if key in request},
    }
