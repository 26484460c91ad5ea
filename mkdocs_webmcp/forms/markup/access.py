"""The server and the credentials of a whole API, which stand once, above its operations.

Each operation's form keeps its own fields for them, out of sight. The page's keyring keeps all in step.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import AttributeValues, element
from mkdocs_webmcp.forms.markup.fields import field_element
from mkdocs_webmcp.forms.spec.plan import Compiled

_ABOVE = "data-webmcp-above"
"""Marks an operation's own copy of a field that stands above."""
_LOCKED = "data-webmcp-locked"
"""Marks the form of an operation that takes a credential from above."""

_Operation = tuple[Compiled, Element]
_Shared = tuple[Field, Compiled]


def access_form(operations: Sequence[_Operation], writer: FieldWriter) -> Element | None:
    """The server and the credentials of these forms, once. Marks the forms' own copies of them."""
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
    for compiled, form in served:
        names = {field.name for field in _private_fields(compiled)}
        _refer_to({name: node for name, node in controls.items() if name in names}, form, writer)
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


def _shared_fields(served: Sequence[Compiled]) -> list[_Shared]:
    """Each once. A private parameter, such as a login's password, counts only if most operations have it."""
    found = [(field, compiled) for compiled in served for field in _private_fields(compiled)]
    counts = Counter(field.name for field, _ in found)
    shared: dict[str, _Shared] = {}
    for field, compiled in found:
        if "facts" in _spec_of(field, compiled) and counts[field.name] <= len(served) / 2:
            continue
        # Where a credential is optional, its hint says so, which would be wrong for the other operations.
        if field.name not in shared or (field.required and not shared[field.name][0].required):
            shared[field.name] = field, compiled
    return list(shared.values())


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
    """No credential is marked as required, since each is needed only by some of the operations."""
    if field is not compiled.block.server:
        field = field.model_copy(update={"required": False, "width": "half" if shares_row else field.width})
    return field_element(field, compiled, writer, None)


def _refer_to(above: dict[str, Element], form: Element, writer: FieldWriter) -> None:
    """Marks the form's own copies of these fields, and says which credentials it takes."""
    for wrapper in form.iter():
        is_private = _has_class(wrapper, "webmcp-server") or _has_class(wrapper, "webmcp-private")
        if is_private and any(control.get("name") in above for control in wrapper.iter()):
            wrapper.set(_ABOVE, "")
    labels = (node.find("label[@for]") for node in above.values() if _has_class(node, "webmcp-private"))
    links = [_link_to(label) for label in labels if label is not None]
    controls = form.find(f".//{vocabulary.CONTROLS}")
    if links and controls is not None:
        for link in links[:-1]:
            link.tail = ", "
        controls.insert(
            0, element("p", {"class": "webmcp-uses"}, *links, text=f"{writer.words['credentials']} ")
        )
        form.set(_LOCKED, "")


def _has_class(node: Element, name: str) -> bool:
    return name in node.get("class", "").split()


def _link_to(label: Element) -> Element:
    """A link to a control gives it the focus."""
    link = Element("a", href=f"#{label.get('for')}")
    link.text = AtomicString("".join(label.itertext()))  # It is escaped already.
    return link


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
