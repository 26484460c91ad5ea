"""What people read of an operation's responses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.openapi.sample_texts import outline_of, xml_of
from mkdocs_webmcp.forms.openapi.samples import Sample, item_sample_of, sample_of
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.forms.schema.values import as_json, json_text

_MAX_NAMES = 12


def responses_of(operation: Operation) -> dict[str, Node]:
    """The responses by status. One that cannot be read is left out, since no request depends on it."""
    found = {}
    with suppress(SchemaError):
        for status, response in operation.node["responses"].entries().items():
            with suppress(SchemaError):
                if re.fullmatch(r"[1-5][\dXx]{2}|default", status):
                    response = response.resolved()
                    media.content_of(response)
                    found[status] = response
    return found


@dataclass(frozen=True)
class _Reply:
    """Its parts are HTML."""

    status: str
    words: str
    body: str = ""
    headers: str = ""


def replies_of(operation: Operation) -> str:
    """A list of terms, in which the statuses that have the same body share a row."""
    rows: dict[str, list[_Reply]] = {}
    for status, response in responses_of(operation).items():
        reply = _Reply(status, _words(response))
        with suppress(SchemaError):
            body = " ".join(filter(None, _contents(response)))
            reply = replace(reply, body=body, headers=" ".join(_headers(response)))
        rows.setdefault(reply.body or status, []).append(reply)
    return f"<dl>{' '.join(map(_row, rows.values()))}</dl>" if rows else ""


def _row(replies: list[_Reply]) -> str:
    first = replies[0]
    if all((one.words, one.headers) == (first.words, first.headers) for one in replies):
        words = prose.sentence(first.words) if first.body or first.headers else first.words
        parts = [words, first.body, first.headers]
    else:
        lines = (
            f"<div>{_code(one.status)} {prose.sentence(one.words)} {one.headers}</div>" for one in replies
        )
        parts = [*lines, first.body]
    statuses = ", ".join(_code(one.status) for one in replies)
    return f"<dt>{statuses}</dt> <dd>{' '.join(filter(None, parts))}</dd>"


def _words(node: Node) -> str:
    return escape(prose.shortened(prose.plain(node["description"].text or node["summary"].text), 200))


def _code(text: str) -> str:
    return f"<code>{escape(prose.line(text))}</code>"


def _opening(summary: str, text: str) -> str:
    # A blank line would end the HTML in CommonMark.
    lines = escape(text).replace("\n", "&#10;")
    return f"<details><summary>{_code(summary)}</summary> <pre>{lines}</pre></details>"


def _contents(response: Node) -> Iterator[str]:
    """A sample in JSON and one in XML, or else the reply's types and a sample of a stream's item."""
    content = media.content_of(response)
    in_json = next((name for name in content if media.is_json(name)), None)
    in_xml = next((name for name in content if media.is_xml(name)), None)
    if in_json:
        yield _json_sample(sample_of(content[in_json], without="writeOnly"))
    if in_xml and (text := xml_of(sample_of(content[in_xml], without="writeOnly"))):
        yield _opening(in_xml, text)
    elif not in_json:
        yield ", ".join(map(_code, content))
        if stream := next((one for one in content.values() if one["itemSchema"]), None):
            yield _json_sample(item_sample_of(stream))


def _json_sample(sample: Sample) -> str:
    """The names of the reply's properties, which open to the sample. Without any, just the sample."""
    names = list((sample.items or [sample])[0].members)
    if not names:
        return (
            _code(prose.shortened(json_text(as_json(sample.value)), 80))
            if sample.value not in (None, {})
            else ""
        )
    text = "{" + ", ".join([*names[:_MAX_NAMES], "…"] if len(names) > _MAX_NAMES else names) + "}"
    return _opening(f"[{text}]" if sample.items else text, outline_of(sample))


def _headers(response: Node) -> Iterator[str]:
    with suppress(SchemaError):
        for name, header in list(response["headers"].entries().items())[:_MAX_NAMES]:
            yield f"<div>{_code(f'{name}:')} {_words(header.resolved())}</div>"
