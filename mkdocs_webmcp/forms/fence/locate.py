"""Finds the file and line that a block's problem came from.

By the time a block is read, front matter is gone, and snippets and other plugins have moved
its lines. So it is looked for again, by its text, in the files as their author saved them.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs_webmcp.forms.diagnostics import Diagnostics, display_name
from mkdocs_webmcp.forms.fence.fences import Fence, find_fences

_LINE_END = re.compile(r"\r\n?|\n")
_SNIPPET = re.compile(r"""-+8<-+[ \t]*(?:["']([^"'\n]+)["']|\n(.*?)-+8<-+)""", re.DOTALL)
_NEIGHBOURS = range(-20, 21)


@dataclass(frozen=True)
class Source:
    name: str
    lines: list[str]
    fences: list[Fence]

    @classmethod
    def of(cls, name: str, text: str) -> "Source":
        lines = _LINE_END.split(text)
        return cls(name, lines, list(find_fences(lines)))


def with_snippets(page: Source, find_snippet: Callable[[str], str | None]) -> list[Source]:
    """The page, then every file that it includes through Snippets."""
    sources, seen = [page], set()
    for source in sources:
        for name in _snippet_names(source):
            if (found := find_snippet(name)) and found not in seen and Path(found).is_file():
                seen.add(found)
                text = Path(found).read_text("utf-8-sig", errors="replace")
                sources.append(Source.of(display_name(Path(found)), text))
    return sources


def _snippet_names(source: Source) -> Iterator[str]:
    for inline, listed in _SNIPPET.findall("\n".join(source.lines)):
        for name in (inline or listed).splitlines():
            yield name.strip().partition(":")[0]


def place_of(line: int, fence: Fence, earlier_copies: int, sources: list[Source]) -> str:
    """A line of a block as `file:line`. `earlier_copies` counts the blocks above with its text."""
    copies = [
        (source.name, other.start + 1 + line)
        for source in sources
        for other in source.fences
        if (other.body, other.problem) == (fence.body, fence.problem)
    ]
    name, index = (
        copies[min(earlier_copies, len(copies) - 1)] if copies else _best_match(line, fence, sources)
    )
    return f"{name}:{index + 1}"


def _best_match(line: int, fence: Fence, sources: list[Source]) -> tuple[str, int]:
    """Finds a line of a block that a snippet or a macro built, by its text and the lines around it."""
    body = {index: text.strip(" \t>") for index, text in enumerate(fence.body) if text.strip()}
    nearby = [(step, body[line + step]) for step in _NEIGHBOURS if line + step in body]
    best, place = 0, (sources[0].name, sources[0].fences[0].start if sources[0].fences else 0)
    for source in sources:
        lines = dict(enumerate(text.strip(" \t>") for text in source.lines))
        for index in lines:
            # The broken line itself outweighs all of its neighbours.
            score = sum(1 if step else 100 for step, text in nearby if lines.get(index + step) == text)
            if score > best:
                best, place = score, (source.name, index)
    return place


# Where a page's blocks were written, so that a later finding can name a file and a line.


@dataclass(frozen=True)
class Origin:
    uri: str
    """The page's source within the docs folder."""
    tool: str
    diagnostics: Diagnostics
    place_of: Callable[[int], str]
    """Gives `file:line` for a line of the block."""
    sources: Callable[[], list[Source]]
    """Reads the page and the snippets that it includes."""
    files: set[Path]
    """The data, table and schema files that the block reads."""


def place_of_finding(blocks: Sequence[Origin], rule: str, message: str) -> str | None:
    """The `file:line` of a finding, if known. `blocks` are the page's blocks that have the tool's name."""
    for block in blocks:
        for note in block.diagnostics.notes:
            if (note.rule, note.message) == (rule, message):
                return block.place_of(note.line)
    if rule == "duplicate-name" and (blocks[1:] or (blocks and "site tool" in message)):
        return blocks[-1].place_of(blocks[-1].diagnostics.line_of(("name",)))
    return None


def place_of_waiver(blocks: Sequence[Origin]) -> str | None:
    waiving = (block for block in blocks if ("audit_ignore",) in block.diagnostics.lines)
    return next((block.place_of(block.diagnostics.line_of(("audit_ignore",))) for block in waiving), None)


def last_mention(source: Source, tool: str) -> str | None:
    """The `file:line` where the source last names the tool, in a `toolname` attribute or a block."""
    naming = re.compile(rf"""(toolname\s*=|^[\s>]*name:)\s*["']?{re.escape(tool)}(?![\w.-])""", re.IGNORECASE)
    lines = [number for number, line in enumerate(source.lines, 1) if naming.search(line)]
    return f"{source.name}:{lines[-1]}" if lines else None
