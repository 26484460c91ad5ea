"""Where a page's blocks were written, so that a later finding can name a file and a line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.fence.locate import Source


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
