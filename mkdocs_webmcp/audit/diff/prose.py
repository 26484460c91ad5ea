"""Prose is harmless, unless it brings a new host or invisible characters."""

import html
import re
from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp.audit.diff.change import REVIEW, Change, Changes
from mkdocs_webmcp.audit.text import hidden_characters
from mkdocs_webmcp.built.scan.records import Tool, is_schema
from mkdocs_webmcp.hosts import bare_hosts_in, hosts_in, texts_in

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


def invisible_changes(old: Tool | None, new: Tool) -> Changes:
    """Those that were approved may stay, but they do not excuse others."""
    before, after = _invisible(old) if old else [], _invisible(new)
    approved = [characters for characters, _ in before]
    for characters, text in sorted(after, key=lambda found: found not in before):
        if characters in approved:
            approved.remove(characters)
        else:
            yield Change(REVIEW, "invisible-characters", None, text)


def _invisible(tool: Tool) -> list[tuple[str, str]]:
    """The invisible characters of each text that has any, and that text."""
    read = [tool.get(key) for key in ("title", "description", "inputSchema", "prose")]
    rows = tool.get("table", {}).get("values", [])
    texts = [*texts_in([read, rows]), *tool["inputSchema"]["properties"], *_logic(tool, with_templates=True)]
    found = ((hidden_characters(html.unescape(text)), text) for text in dict.fromkeys(texts))
    return [("".join(hidden.values()), text) for hidden, text in found if hidden]
