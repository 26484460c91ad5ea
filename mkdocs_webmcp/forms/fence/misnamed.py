"""Points out a code block that was probably meant to be a form, such as one whose fence says `webmcp`."""

import logging
import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.fence.fences import CodeBlock, find_code_blocks
from mkdocs_webmcp.forms.fence.locate import Source
from mkdocs_webmcp.forms.fence.placement import error_box

log = logging.getLogger("mkdocs.plugins.webmcp")

_TOKEN = "qzwebmcpmisnamed{}zq"
_MAY_HAVE_ONE = re.compile(r"(?:```|~~~)(?!webmcp-form(?![\w-]))[^\n`]{0,20}(?:web|mcp|form)", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:ya?ml\b)?[{. \t]*([\w :.-]*?)[ \t]*(?:[\w-]+=.*|[{}].*)?", re.IGNORECASE)
_BLOCK_KEY = re.compile(r"[ \t>]*(name|description|fields):")


class ReportMisnamedFences(Preprocessor):
    """Logs each fence that looks like a misspelt `webmcp-form`. That is a guess, so it fails no build.

    While the site is served, it also leaves a token above the fence, where the page shows the message.
    """

    def __init__(self, md: Markdown, sources_of: Callable[[list[str]], list[Source]], serving: bool) -> None:
        super().__init__(md)
        self._sources_of = sources_of
        self._serving = serving
        self.boxes: dict[str, str] = {}
        """The HTML that replaces each token."""

    def run(self, lines: list[str]) -> list[str]:
        self.boxes.clear()
        if not _MAY_HAVE_ONE.search("\n".join(lines)) or not (blocks := _misnamed(lines)):
            return lines
        places: dict[str, list[str]] = {block.info: [] for block in blocks}
        for source in self._sources_of(lines):
            for block in (block for block in _misnamed(source.lines) if block.info in places):
                place = f"{source.name}:{block.start + 1}"
                places[block.info].append(place)
                log.info("webmcp: %s: %s", place, _advice(block))
        return self._with_tokens(lines, blocks, places) if self._serving else lines

    def _with_tokens(
        self, lines: list[str], blocks: list[CodeBlock], places: dict[str, list[str]]
    ) -> list[str]:
        kept, position = [], 0
        for index, block in enumerate(blocks):
            # A fence that a macro wrote is in no source, so it has no place.
            place = f"{places[block.info].pop(0)}: " if places[block.info] else ""
            token = _TOKEN.format(index)
            box = error_box("This block may be meant as a form", [place + _advice(block)])
            self.boxes[token] = self.md.serializer(box)
            kept += [*lines[position : block.start], block.prefix, block.prefix + token, block.prefix]
            position = block.start
        return kept + lines[position:]


class ShowMisnamedFences(Postprocessor):
    def __init__(self, md: Markdown, boxes: dict[str, str]) -> None:
        super().__init__(md)
        self._boxes = boxes

    def run(self, text: str) -> str:
        for token, box in self._boxes.items():
            text = text.replace(f"<p>{token}</p>", token).replace(token, box)
        return text


def _advice(block: CodeBlock) -> str:
    return f"the fence says {quoted(block.info)}, so it stays code; for a form, write webmcp-form"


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
