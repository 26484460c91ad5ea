"""Changes for a terminal, for a program, and for a pull request."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from difflib import SequenceMatcher, unified_diff
from itertools import groupby, pairwise

from mkdocs_webmcp.audit.diff.change import BREAKING, HARMLESS, REVIEW, Change
from mkdocs_webmcp.audit.diff.sentences import sentence
from mkdocs_webmcp.audit.text import revealed, with_spaces_named

_LONG_LINE, _WORDS_AROUND = 200, 12
_SITE = "The site"
_HEADINGS = {BREAKING: "Breaks agents", REVIEW: "Needs review", HARMLESS: "Harmless"}


def _message(change: Change) -> str:
    return f"`{change.tool}` {sentence(change)}" if change.tool else f"{_SITE} {sentence(change)}"


def _changed_lines(change: Change) -> list[str]:
    if change.kind not in ("logic", "prose", "data", "reading"):
        return []
    old, new = ([] if text is None else str(text).split("\n") for text in (change.old, change.new))
    lines = list(unified_diff(old, new, n=2, lineterm=""))[3:]  # Without the file names and the first "@@".
    lines = _shortened([line if line[0] == " " else with_spaces_named(line) for line in lines])
    shown = ("  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines)
    # A carriage return would let one line overwrite another.
    return [
        re.sub("[\r\f\u2028\u2029]", lambda found: ascii(found[0])[1:-1], revealed(line)) for line in shown
    ]


def _shortened(lines: list[str]) -> list[str]:
    """Of a long line that replaces another, keeps only what surrounds the differences."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line[0])]
    for gone, come in pairwise(runs):
        if (gone[0][0], come[0][0]) == ("-", "+"):
            for at, (old, new) in enumerate(zip(gone, come, strict=False)):
                if min(len(old), len(new)) > _LONG_LINE:
                    was, now = _around_differences(old[1:], new[1:])
                    gone[at], come[at] = f"-{was}", f"+{now}"
    return [line for run in runs for line in run]


def _around_differences(old: str, new: str) -> tuple[str, str]:
    before, after = (re.findall(r"\w{1,12}|.", line, re.DOTALL) for line in (old, new))
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    middles = before[start : len(before) - end], after[start : len(after) - end]
    shared = [
        (start + at, start + to, size)
        for at, to, size in SequenceMatcher(None, *middles).get_matching_blocks()
    ]
    blocks = [(0, 0, start), *shared, (len(before) - end, len(after) - end, end)]
    for at, to, size in reversed(blocks):
        if size > 3 * _WORDS_AROUND:
            head = 0 if at == to == 0 else _WORDS_AROUND
            tail = size if (at + size, to + size) == (len(before), len(after)) else size - _WORDS_AROUND
            before[at + head : at + tail] = after[to + head : to + tail] = ["…"]
    return "".join(before), "".join(after)


def _shared_start(before: list[str], after: list[str]) -> int:
    differing = (at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    return next(differing, min(len(before), len(after)))


def as_text(changes: list[Change], notice: str) -> str:
    lines = []
    for change in changes:
        lines += [
            f"{change.level:8}  {_message(change)}",
            *(" " * 10 + one for one in _changed_lines(change)),
        ]
    return "\n".join([*(lines or ["No changes."]), *filter(None, [notice])])


def as_json(changes: list[Change], notice: str) -> str:
    listed = [asdict(change) | {"message": _message(change)} for change in changes]
    return json.dumps(
        {"changes": listed} | ({"notice": notice} if notice else {}), ensure_ascii=False, indent=2
    )


def as_markdown(changes: list[Change], notice: str) -> str:
    blocks = ["## What agents may do", *([] if changes else ["No changes."])]
    for level, group in groupby(changes, key=lambda change: change.level):
        items = [_item(change) for change in group]
        blocks += [f"### {_HEADINGS[level]} ({len(items)})", "\n".join(items)]
    return "\n\n".join([*blocks, *filter(None, [notice])])


def _item(change: Change) -> str:
    item = [f"- {_code(change.tool) if change.tool else _SITE} {sentence(change, _code)}"]
    if lines := _changed_lines(change):
        fence = _longer_than_any_run("\n".join(lines), 3)
        item += [f"  {line}" for line in (f"{fence}diff", *lines, fence)]
    return "\n".join(item)


def _code(text: str) -> str:
    """Outside a code span, GitHub would turn the site's text into links, mentions and images."""
    text = re.sub(r"^'([^']+)'$", r"\1", text)
    ticks = _longer_than_any_run(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _longer_than_any_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


FORMATS: dict[str, Callable[[list[Change], str], str]] = {
    "text": as_text,
    "json": as_json,
    "markdown": as_markdown,
}
