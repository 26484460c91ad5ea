"""Points out a code block that was probably meant to be a form, such as one whose fence says `webmcp`."""

import logging
import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.fence.fences import CodeBlock, find_code_blocks
from mkdocs_webmcp.forms.fence.locate import Source

log = logging.getLogger("mkdocs.plugins.webmcp")

_MAY_HAVE_ONE = re.compile(r"(?:```|~~~)(?!webmcp-form(?![\w-]))[^\n`]{0,20}(?:web|mcp|form)", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:ya?ml\b)?[{. \t]*([\w :.-]*?)[ \t]*(?:[\w-]+=.*|[{}].*)?", re.IGNORECASE)
_BLOCK_KEY = re.compile(r"[ \t>]*(name|description|fields):")


class LogMisnamedFences(Preprocessor):
    """Logs each fence that looks like a misspelt `webmcp-form`. That is a guess, so it fails no build."""

    def __init__(self, md: Markdown, sources_of: Callable[[list[str]], list[Source]]) -> None:
        super().__init__(md)
        self._sources_of = sources_of

    def run(self, lines: list[str]) -> list[str]:
        if not _MAY_HAVE_ONE.search("\n".join(lines)):
            return lines
        if names := {block.info for block in _misnamed(lines)}:
            for source in self._sources_of(lines):
                for block in (block for block in _misnamed(source.lines) if block.info in names):
                    log.info(
                        "webmcp: %s:%d: the fence says %s, so it stays code; for a form, write webmcp-form",
                        source.name,
                        block.start + 1,
                        quoted(block.info),
                    )
        return lines


def _misnamed(lines: Sequence[str]) -> list[CodeBlock]:
    return [block for block in find_code_blocks(lines) if _is_misnamed(block, lines)]


def _is_misnamed(block: CodeBlock, lines: Sequence[str]) -> bool:
    language = _LANGUAGE.fullmatch(block.info[:200])
    letters = re.sub("[^a-z]", "", language[1].lower()) if language else ""
    if letters == "webmcp":
        return True
    if not any(map(_BLOCK_KEY.match, lines[block.start : block.end])):
        return False
    return "webmcp" in letters or bool(get_close_matches(letters, ("webmcpform", "webmcp"), cutoff=0.8))
