"""Checks that each field's `send` fits the request."""

from collections.abc import Iterator
from dataclasses import dataclass

from mkdocs_webmcp.forms.block.model import Block, Field, Send
from mkdocs_webmcp.forms.block.paths import walk
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath, quoted
from mkdocs_webmcp.forms.spec.requests.compiler import header_name_problem

_IN_PAIRS = ("form", "spaceDelimited", "pipeDelimited", "deepObject", "json")
_STYLES = {
    "path": ("simple", "label", "matrix", "json"),
    "header": ("simple", "json"),
    "query": _IN_PAIRS,
    "body": _IN_PAIRS,
}
_WRITING = ("style", "explode", "allow_reserved", "content_type")


@dataclass(frozen=True)
class Layout:
    """What the rest of the block has decided about the request."""

    method: str
    encoding: str
    has_own_body: bool
    whole: Field | None
    """The field that is the whole body."""
    in_path: set[str]
    """The fields that `action` prints bare in its path."""
    used: set[str]
    """The fields that `action`, a header or `basic` uses."""

    @property
    def usual_place(self) -> str | None:
        """Where a field without `send.in` goes."""
        if self.has_own_body:
            return None
        has_no_body = self.method in ("delete", "options") and self.encoding == "form"
        return "query" if has_no_body or self.method in ("get", "head") else "body"

    def place_of(self, field: Field) -> str | None:
        if field.send and field.send.place:
            return field.send.place
        if field.name in self.used:
            return "path" if field.name in self.in_path else None
        return "body" if field is self.whole or field.kind == "file" else self.usual_place


def uses_send(block: Block) -> bool:
    return any(one.send for field in block.fields for one in field.family)


def wire_name(field: Field) -> str:
    return (field.send and field.send.name) or field.name


def check_without_fetch(block: Block, diagnostics: Diagnostics) -> None:
    if block.method in ("head", "options"):
        diagnostics.add(("method",), f"an HTML form cannot send {block.method.upper()}; add 'fetch: true'")
    for index, field in enumerate(block.fields):
        for path, one in walk(field, ("fields", index)):
            if one.send and not (block.settings and diagnostics.is_derived((*path, "send"))):
                diagnostics.add((*path, "send"), "only 'fetch' can use 'send'; add it, or remove 'send'")


def check_sending(block: Block, layout: Layout, diagnostics: Diagnostics) -> None:
    taken = {("header", name.lower()) for name in (block.fetch.headers if block.fetch else ())}
    names = set()
    for index, field in enumerate(block.fields):
        path, place, name = ("fields", index), layout.place_of(field), wire_name(field)
        for key, message in _problems(field, place, layout) if field.send else ():
            diagnostics.add((*path, "send", key), message)
        key_on_wire = (place or "", name.lower() if place == "header" else name)
        # Fields with `show_if` may share a name, as only one may apply. A repeated field has its own error.
        if place not in (None, "path") and not field.show_if and field.name not in names:
            if key_on_wire in taken:
                diagnostics.add((*path, "send", "as"), _repeated(name, f"the {place}"))
            taken.add(key_on_wire)
        names.add(field.name)
        for at, holder in walk(field, path):
            _check_members(holder, at, layout, diagnostics)


def _repeated(name: str, where: str) -> str:
    return f"{quoted(name)} would be sent twice in {where}; change 'send.as', or remove one"


def _problems(field: Field, place: str | None, layout: Layout) -> Iterator[tuple[str, str]]:
    if field.kind == "file" and place != "body":
        yield "in", "a file can be sent only in the body; remove 'in'"
    elif place == "path" and field.name not in layout.in_path:
        yield "in", f"the path of 'action' does not have {{{{ {field.name} }}}}; add it, or change 'in'"
    elif place == "header" and (problem := header_name_problem(wire_name(field))):
        yield "as", problem
    elif place == "body" and layout.method in ("get", "head"):
        yield "in", f"'method: {layout.method}' sends no body; use 'in: query', or another method"
    elif (
        place == "body" and layout.whole and field is not layout.whole and layout.encoding in ("json", "raw")
    ):
        yield "in", f"{quoted(layout.whole.name)} is the whole body; move this field into it, or change 'in'"
    else:
        yield from _writing_problems(field.send or Send(), place, layout.encoding)


def _writing_problems(send: Send, place: str | None, encoding: str) -> Iterator[tuple[str, str]]:
    is_in_pairs = place == "body" and encoding in ("form", "multipart")
    if not place or (place == "body" and not is_in_pairs):
        for key in _WRITING:
            if key in send.model_fields_set:
                yield key, f"'{key}' has no use in JSON, a raw body or a template; remove it, or set 'in'"
        return
    if send.style and send.style not in _STYLES[place]:
        yield "style", f"{quoted(send.style)} does not fit the {place}; use {', '.join(_STYLES[place])}"
    if send.allow_reserved and place in ("path", "header"):
        yield "allow_reserved", f"'allow_reserved' has no use in the {place}; remove it"
    if send.content_type and not is_in_pairs:
        yield "content_type", "'content_type' is for a part of the body; remove it, or use 'style: json'"
    elif (kind := send.content_type) and not ("/" in kind and kind.isascii() and kind.isprintable()):
        yield "content_type", f"{quoted(kind)} is not a media type; write it like application/json"


def _check_members(holder: Field, path: KeyPath, layout: Layout, diagnostics: Diagnostics) -> None:
    owners: dict[str, str] = {}
    for index, member in enumerate(holder.members):
        at, name = (*path, *holder.path_of_member(index), "send"), wire_name(member)
        if not member.show_if and owners.setdefault(name, member.name) != member.name:
            diagnostics.add((*at, "as"), _repeated(name, quoted(holder.name)))
        if not member.send:
            continue
        if member.send.place:
            diagnostics.add((*at, "in"), "a member goes where its outer field does; remove 'in'")
        if holder.of and member.send.name:
            diagnostics.add((*at, "as"), "a row has no name; move 'as' to the list")
        place = "body" if holder is layout.whole else None
        for key, message in _writing_problems(member.send, place, layout.encoding):
            diagnostics.add((*at, key), message)
