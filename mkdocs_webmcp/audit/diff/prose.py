"""Prose is harmless, unless it brings a new host or invisible characters."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.text import hidden_characters
from mkdocs_webmcp.built.scan.records import Tool, is_schema
from mkdocs_webmcp.hosts import bare_hosts_in, hosts_in, texts_in
from mkdocs_webmcp.record import API_TEXT

_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_WORD_WITH_A_TAG = re.compile(r"(?<!\S)\S*?(\{\{.{0,400}?\}\}|\{%.{0,400}?%\})\S*")
_WITHOUT_SCHEME = re.compile(r"""(\]\(\s*<?|\]:\s*<?|=["']?)//""")


def prose_of(tool: Tool) -> list[str]:
    """What people and agents may read."""
    words = [tool.get("title", ""), tool["description"], *_annotations(tool["inputSchema"])]
    return [*words, *tool.get("prose", {}).values(), *_logic(tool, with_templates=False)]


def _annotations(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from (schema[key] for key in ("title", "description") if isinstance(schema.get(key), str))
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _annotations(inner)


def _logic(tool: Tool, *, with_templates: bool) -> Iterator[str]:
    for key, text in tool.get("logic", {}).items():
        if with_templates or key in ("about", "presets"):
            yield text
        elif not is_schema(key):  # `hosts` has the hosts that are built from pieces.
            yield _WORD_WITH_A_TAG.sub(" ", text)


def hosts_in_prose(texts: list[str]) -> set[str]:
    """Also those that Markdown would only show once it is rendered."""
    rendered = [_WITHOUT_SCHEME.sub(r"\1 https://", _ESCAPE.sub("", html.unescape(text))) for text in texts]
    return hosts_in(rendered) | bare_hosts_in(rendered)


def known_hosts(tool: Tool) -> set[str]:
    return hosts_in_prose(prose_of(tool)).union(tool.get("hosts", ()))


def without_api_text(tool: Tool) -> Tool:
    return tool | {"prose": {key: text for key, text in tool.get("prose", {}).items() if key != API_TEXT}}


def api_text_changes(old: list[Tool], new: list[Tool], approved_hosts: set[str]) -> Changes:
    """The text around a whole API's forms moves to whichever tool is first, so it is compared by page."""
    approved = _api_texts(old)
    for tool, text in _api_texts(new):
        if any(text == known for _, known in approved):
            continue
        earlier = [known for other, known in approved if set(other["pages"]) & set(tool["pages"])]
        changes = list(_new_invisible(earlier, [text]))
        if hosts := hosts_in_prose([text]) - approved_hosts:
            changes.append(Change(REVIEW, "hosts", None, sorted(hosts)))
        if earlier:
            changes.append(Change(HARMLESS, "prose", earlier[0], text, API_TEXT))
        yield from (replace(change, tool=tool["name"]) for change in changes)


def _api_texts(tools: list[Tool]) -> list[tuple[Tool, str]]:
    return [(tool, text) for tool in tools if (text := tool.get("prose", {}).get(API_TEXT))]


def invisible_changes(old: Tool | None, new: Tool) -> Changes:
    return _new_invisible(_all_texts(old) if old else [], _all_texts(new))


def _new_invisible(old: list[str], new: list[str]) -> Changes:
    """Those that were approved may stay, but they do not excuse others."""
    before, after = _invisible(old), _invisible(new)
    approved = [characters for characters, _ in before]
    for characters, text in sorted(after, key=lambda found: found not in before):
        if characters in approved:
            approved.remove(characters)
        else:
            yield Change(REVIEW, "invisible-characters", None, text)


def _all_texts(tool: Tool) -> list[str]:
    read = [tool.get(key) for key in ("title", "description", "inputSchema", "prose")]
    rows = tool.get("table", {}).get("values", [])
    return [*texts_in([read, rows]), *tool["inputSchema"]["properties"], *_logic(tool, with_templates=True)]


def _invisible(texts: Iterable[str]) -> list[tuple[str, str]]:
    """The invisible characters of each text that has any, and that text."""
    found = ((hidden_characters(html.unescape(text)), text) for text in dict.fromkeys(texts))
    return [("".join(hidden.values()), text) for hidden, text in found if hidden]
