"""What a built page has under each heading, which the theme's search index does not say."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise
from pathlib import Path

from mkdocs_webmcp.built.scan.site_tools import SITE_AGREED

_LANDMARK = re.compile(
    rb"""<(?:h(?P<level>[1-6])(?:\s[^<>]*?)?\sid=["']?(?P<id>[^"'\s<>]+)"""
    rb"""|form(?=\s)(?:"[^"]*"|'[^']*'|[^"'<>])*?\s(?:tool|data-webmcp-)name\s*=\s*["']?(?P<tool>[^"'\s<>]+)"""
    rb"""|(?P<tag>script|style)(?P<attributes>\s[^<>]*)?>(?P<code>.*?)(?:</(?P=tag)|\Z))""",
    re.DOTALL | re.IGNORECASE,
)
_FOOTNOTE_LABEL = re.compile(r"\[\^\S+](?=: )")
# A section this short brings its subsections along, as far as they fit.
_WITH_SUBSECTIONS = 2000


@dataclass(frozen=True)
class Layout:
    """An anchor has its `#`. The top of the page has the empty one."""

    levels: dict[str, int] = field(default_factory=dict)
    """Each heading's level by its anchor, in the page's order."""
    forms: dict[str, str] = field(default_factory=dict)
    """For each tool's name, the anchor of the heading before its form."""
    code: dict[str, list[str]] = field(default_factory=dict)
    """The text of the scripts and styles under each heading."""


def layout_of(data: bytes) -> Layout:
    layout, anchor = Layout(), ""
    for found in _LANDMARK.finditer(data):
        if found["id"]:
            anchor = "#" + unescape(found["id"].decode(errors="replace"))
            layout.levels[anchor] = int(found["level"])
        elif found["tool"]:
            layout.forms.setdefault(unescape(found["tool"].decode(errors="replace")), anchor)
        elif found["code"] and b"math/tex" not in (found["attributes"] or b""):
            layout.code.setdefault(anchor, []).append(found["code"].decode(errors="replace"))
    return layout


def owners_of_forms(layout: Layout, indexed: Collection[str]) -> dict[str, str]:
    """For each tool's name, the nearest heading before its form that the search index has."""
    nearest, last = {"": ""}, ""
    for anchor in layout.levels:
        last = nearest[anchor] = anchor if anchor in indexed else last
    return {name: nearest[anchor] for name, anchor in layout.forms.items()}


def markdown_by_anchor(copy: Path, layout: Layout, indexed: Collection[str]) -> dict[str, tuple[str, bool]]:
    """Cuts a page's Markdown copy into sections. Each comes with whether subsections of it were left out."""
    try:
        body, _, mark = copy.read_text("utf-8-sig").rpartition(SITE_AGREED["anchorsMark"])
        line_of = json.loads(mark.rstrip().removesuffix("-->"))
    except (OSError, ValueError):  # The page has no copy, or the author's own file is in its place.
        return {}
    lines = body.split("\n")
    headings = sorted(
        (line, (_margin_of(lines[line]), level), anchor)
        for anchor, level in layout.levels.items()
        if (line := line_of.get(anchor[1:])) is not None
    )
    # Material's index has the page's first heading under the page's own URL.
    if headings and headings[0][1] == (0, 1) and headings[0][2] not in indexed:
        del headings[0]
    starts = [(0, (0, 0), ""), *headings, (len(lines), (0, 0), "")]
    texts = ["\n".join(lines[start[0] : end[0]]) for start, end in pairwise(starts)]
    footnotes = [_footnote_at(lines, line) for anchor, line in line_of.items() if anchor.startswith("fn:")]
    sections = {}
    for at, (_, depth, anchor) in enumerate(starts[:-1]):
        text, following = texts[at], at + 1
        while starts[following][1] > depth and (
            _is_only_headings(text) or len(text) + len(texts[following]) <= _WITH_SUBSECTIONS
        ):
            text += "\n" + texts[following]
            following += 1
        sections[anchor] = _with_footnotes(text.strip("\n"), footnotes), starts[following][1] > depth
    return sections


def _margin_of(heading: str) -> int:
    """As in `read_page`, a heading within a note or a list ends no section around it."""
    return len(heading) - len(heading.lstrip("> -:.0123456789"))


def _footnote_at(lines: list[str], start: int) -> str:
    end = start + 1
    while end < len(lines) and lines[end][:1] in ("", " "):
        end += 1
    return "\n".join(lines[start:end]).rstrip()


def _with_footnotes(text: str, footnotes: list[str]) -> str:
    """A page has its footnotes at its end, far from the section that cites them."""
    cited = [
        footnote
        for footnote in footnotes
        if (label := _FOOTNOTE_LABEL.match(footnote)) and label[0] in text and footnote not in text
    ]
    return "\n\n".join([text, *cited])


def _is_only_headings(text: str) -> bool:
    return all(line.startswith("#") for line in text.split("\n") if line)
