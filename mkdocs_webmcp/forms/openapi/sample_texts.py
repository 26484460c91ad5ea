"""A sample as annotated JSON, and as XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, indent, tostring

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.openapi.samples import Sample
from mkdocs_webmcp.forms.schema.nodes import text_of
from mkdocs_webmcp.forms.schema.values import as_json, json_text

_MAX_TEXT = 200


def outline_of(sample: Sample) -> str:
    """The sample as JSON, with what the file says of each value in a comment."""
    return prose.visible("\n".join(_lines(sample, "", _comment(sample, is_required=False), "")))


def _lines(sample: Sample, key: str, comment: str, comma: str) -> Iterator[str]:
    if not sample.items and not sample.members:
        text = json_text(as_json(sample.leaf))
        yield f"{key}{text[:_MAX_TEXT]}{'…' * (len(text) > _MAX_TEXT)}{comma}{comment}"
        return
    opening, closing = "[]" if sample.items else "{}"
    required = sample.shape.required
    parts = [("", one, False) for one in sample.items]
    parts += [(f"{json_text(name)}: ", one, name in required) for name, one in sample.members.items()]
    yield key + opening + comment
    for number, (name, part, is_required) in enumerate(parts, 1):
        lines = _lines(
            part, name, _comment(part, is_required=is_required), "," if number < len(parts) else ""
        )
        yield from (f"  {line}" for line in lines)
    if sample.is_cut:
        yield "  …"
    yield closing + comma


def _comment(sample: Sample, *, is_required: bool) -> str:
    shape = sample.shape
    facts = [
        "required" if is_required else "",
        shape.text("format"),
        "or null" if shape.is_nullable else "",
        " | ".join(map(text_of, shape.choices or ())),
        f"one of {sample.forms} forms" if sample.forms else "",
        prose.plain(shape.text("description")),
    ]
    text = prose.shortened(prose.line("; ".join(filter(None, facts))), _MAX_TEXT)
    return f"  // {text}" if text else ""


def xml_of(sample: Sample) -> str:
    """The sample as XML, named as the schema's `xml` keys say. Text is taken to be XML already."""
    if isinstance(sample.leaf, str):
        return prose.visible(text_of(sample.leaf)) if sample.leaf.lstrip().startswith("<") else ""
    if not sample.items and not sample.members:
        return ""
    named = (part.keys[-1] for part in sample.shape.parts if part.keys[-2:-1] == ("schemas",))
    root = _element(sample, next(named, "body"))
    indent(root)
    return prose.visible(tostring(root, encoding="unicode"))


def _xml_key(sample: Sample, key: str) -> str:
    stated = (one[key] for one in sample.shape.all("xml") if isinstance(one, dict) and key in one)
    return text_of(next(stated, None))


def _xml_name(sample: Sample, name: str) -> tuple[str, dict[str, str]]:
    """The name, with its prefix, and the attribute that declares its namespace."""
    prefix, local = (
        re.sub(r"[^\w.-]|^(?=[\d.-])", "_", one)
        for one in (_xml_key(sample, "prefix"), _xml_key(sample, "name") or name)
    )
    namespace = _xml_key(sample, "namespace")
    declared = {f"xmlns:{prefix}" if prefix else "xmlns": namespace} if namespace else {}
    return f"{prefix}:{local}" if prefix else local or "_", declared


def _node_type(sample: Sample) -> str:
    """OpenAPI 3.2 states it as `nodeType`, and earlier versions as `attribute` and `wrapped`."""
    if stated := _xml_key(sample, "nodeType"):
        return stated
    if _xml_key(sample, "attribute") == "true":
        return "attribute"
    return "none" if isinstance(sample.leaf, list) and _xml_key(sample, "wrapped") != "true" else "element"


def _element(sample: Sample, name: str) -> Element:
    node = Element(*_xml_name(sample, name))
    _add_contents(node, sample, name)
    return node


def _add_contents(node: Element, sample: Sample, name: str) -> None:
    if text := text_of(sample.leaf):
        if len(node):
            node[-1].tail = (node[-1].tail or "") + text
        else:
            node.text = (node.text or "") + text
    node.extend(_element(item, name) for item in sample.items)
    for key, member in sample.members.items():
        node_type = _node_type(member)
        if node_type == "attribute":
            attribute, declared = _xml_name(member, key)
            node.attrib |= (declared if ":" in attribute else {}) | {attribute: text_of(member.leaf)}
        elif node_type in ("none", "text", "cdata"):
            _add_contents(node, member, key)
        else:
            node.append(_element(member, key))
