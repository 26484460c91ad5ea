"""A value that shows a schema's structure: the file's examples, with stand-ins where it has none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, indent, tostring

from mkdocs_webmcp.forms.openapi import prose
from mkdocs_webmcp.forms.openapi.loading import as_number
from mkdocs_webmcp.forms.openapi.nodes import Node, OpenAPIError, text_of
from mkdocs_webmcp.forms.openapi.shapes import Shape, shape_of
from mkdocs_webmcp.forms.openapi.values import as_json, is_secret, json_text

_MAX_VALUES = 80
_MAX_DEPTH = 6
_MAX_TEXT = 200
_STAND_INS = {
    "date": "2030-12-31",
    "date-time": "2030-12-31T08:30:00Z",
    "email": "name@example.com",
    "uri": "https://example.com/",
    "string": "string",
    "integer": as_number("0"),
    "number": as_number("0"),
    "boolean": True,
    "object": {},
    "array": [],
}


@dataclass
class Sample:
    shape: Shape
    leaf: Any = None
    """Its value, if it has neither members nor an item."""
    members: "dict[str, Sample]" = field(default_factory=dict)
    item: "Sample | None" = None
    is_cut: bool = False
    """Whether members are left out for lack of room."""

    @property
    def value(self) -> Any:
        if self.item:
            return [self.item.value]
        return {name: one.value for name, one in self.members.items()} or self.leaf


def sample_of(shape: Shape, example: Any, *, without: str) -> Sample:
    """`without` is the flag of the properties that do not travel this way: `readOnly` or `writeOnly`."""
    room = _MAX_VALUES

    def walk(shape: Shape, given: Any, around: tuple[frozenset[int], ...], is_private: bool) -> Sample:
        nonlocal room
        room -= 1
        shown = shape_of(shape.branches[0]) if shape.branches and not shape.properties else shape
        is_private |= shown.text("format") == "password"
        given = None if is_private else _stated_in(shown) if given is None else given
        sample = Sample(shape, _STAND_INS.get(shown.text("format"), _STAND_INS.get(shown.type)))
        if len(around) >= _MAX_DEPTH or (shown.identity and shown.identity in around):
            return sample
        around = (*around, shown.identity)
        if shown.type == "array":
            first = given[0] if isinstance(given, list) and given else None
            sample.item = walk(shown.item, first, around, is_private)
        for name, nodes in shown.properties.items():
            sample.is_cut = room <= 0
            if sample.is_cut:
                break
            if not (member := shape_of(*nodes)).has(without):
                part = given.get(name) if isinstance(given, dict) else None
                sample.members[text_of(name)] = walk(member, part, around, is_private or is_secret(name))
        if given is not None and not sample.members and len(json_text(as_json(given))) <= _MAX_TEXT:
            sample.leaf = given
        return sample

    return walk(shape, example, (), is_private=False)


def example_in(holder: Node) -> Any:
    """The first example of a Media Type Object."""
    with suppress(OpenAPIError):  # A broken one leaves the sample to the schema.
        named = (one.resolved()["value"] for one in holder["examples"].entries().values())
        return (holder["example"] or next(named, holder["example"])).value
    return None


def _stated_in(shape: Shape) -> Any:
    listed = shape.first("examples")
    stated = [*shape.all("example"), *(listed if isinstance(listed, list) else ()), *shape.all("default")]
    return next((one for one in [*stated, *(shape.choices or ())] if one is not None), None)


def outline_of(sample: Sample) -> str:
    """The sample as JSON, with what the file says of each member in a comment."""
    return "\n".join(_lines(sample, "", "", ""))


def _lines(sample: Sample, key: str, comment: str, comma: str) -> Iterator[str]:
    if not sample.item and not sample.members:
        yield prose.visible(f"{key}{json_text(as_json(sample.leaf))}{comma}{comment}")
        return
    opening, closing = "[]" if sample.item else "{}"
    yield prose.visible(key + opening + comment)
    inner = list(_lines(sample.item, "", _comment(sample.item.shape, False), "")) if sample.item else []
    required = sample.shape.required
    for number, (name, member) in enumerate(sample.members.items(), 1):
        said = _comment(member.shape, name in required)
        inner += _lines(member, f"{json_text(name)}: ", said, "," * (number < len(sample.members)))
    yield from (f"  {line}" for line in inner + ["…"] * sample.is_cut)
    yield closing + comma


def _comment(shape: Shape, is_required: bool) -> str:
    facts = [
        "required" * is_required,
        shape.text("format"),
        "or null" * shape.is_nullable,
        " | ".join(map(text_of, shape.choices or ())),
        f"one of {len(shape.branches)} forms" * bool(shape.branches),
        prose.plain(shape.text("description")),
    ]
    text = prose.shortened(prose.line("; ".join(filter(None, facts))), _MAX_TEXT)
    return f"  // {text}" if text else ""


def xml_of(sample: Sample) -> str:
    """The sample as XML, named as the schema's `xml` keys say."""
    schema_name = next((part.keys[-1] for part in sample.shape.parts if part.keys[-2:-1] == ("schemas",)), "")
    root = _element(sample, schema_name or "body")
    indent(root)
    return prose.visible(tostring(root, encoding="unicode"))


def _xml_key(sample: Sample, key: str) -> str:
    return next(
        (text_of(one[key]) for one in sample.shape.all("xml") if isinstance(one, dict) and key in one), ""
    )


def _xml_name(sample: Sample, name: str) -> str:
    prefix = _xml_key(sample, "prefix")
    return re.sub(r"[^\w.:-]", "_", f"{prefix}:" * bool(prefix) + (_xml_key(sample, "name") or name))


def _element(sample: Sample, name: str) -> Element:
    node = Element(_xml_name(sample, name))
    if namespace := _xml_key(sample, "namespace"):
        prefix = node.tag.rpartition(":")[0]
        node.set(f"xmlns:{prefix}" if prefix else "xmlns", namespace)
    if sample.item:
        node.append(_element(sample.item, node.tag))
    elif not sample.members:
        node.text = text_of(sample.leaf)
    for key, member in sample.members.items():
        if _xml_key(member, "attribute") == "true":
            node.set(_xml_name(member, key), text_of(member.leaf))
        else:
            is_bare = member.item and _xml_key(member, "wrapped") != "true"
            node.append(_element(member.item if is_bare and member.item else member, key))
    return node
