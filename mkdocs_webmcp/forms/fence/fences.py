"""Finds `webmcp-form` fences among the lines of a Markdown source."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_MENTION = re.compile("webmcp[-_ ]?form")
_FENCE = re.compile(r"([ \t>]*)((?:[-*+:]|\d{1,9}\.)[ \t]+)?(`{3,}(?=[^`]*$)|~{3,})(.*)")
_OURS = re.compile(r"(?:ya?ml\b)?[{. \t]*webmcp[-_ ]?form(?![a-z0-9_-])", re.IGNORECASE)
_COMMENT = re.compile(r"[ \t>]*<!--")


@dataclass(frozen=True)
class Fence:
    start: int
    end: int
    """The index after its last line."""
    prefix: str
    """The indentation and quote marks that put it inside a list, tab, admonition or quote."""
    body: tuple[str, ...]
    problem: str | None = None


@dataclass(frozen=True)
class CodeBlock:
    start: int
    end: int
    prefix: str
    info: str
    """What follows the opening mark."""


@dataclass(frozen=True)
class _Line:
    """A line that opens or closes a fence."""

    prefix: str
    list_marker: str
    mark: str
    info: str

    @property
    def shape(self) -> tuple[str, int]:
        """The mark and the indentation, which a closing line must repeat."""
        return self.mark, len((self.prefix + self.list_marker).expandtabs(4))


def mentions_block(text: str) -> bool:
    return _MENTION.search(text.lower()) is not None


def find_fences(lines: Sequence[str]) -> Iterator[Fence]:
    """Yield our fences, passing over those that another fence or a comment shows as text."""
    return (fence for fence in _all_fences(lines) if isinstance(fence, Fence))


def find_code_blocks(lines: Sequence[str]) -> Iterator[CodeBlock]:
    """Yield the other fences."""
    return (fence for fence in _all_fences(lines) if isinstance(fence, CodeBlock))


def _all_fences(lines: Sequence[str]) -> Iterator[Fence | CodeBlock]:
    marks = {
        index: _Line(match[1], match[2] or "", match[3], match[4].strip())
        for index, line in enumerate(lines)
        if ("```" in line or "~~~" in line) and (match := _FENCE.fullmatch(line))
    }
    closers = defaultdict(list)
    for index, mark in marks.items():
        if not mark.info and not mark.list_marker:
            closers[mark.shape].append(index)
    comment_ends = [index for index, line in enumerate(lines) if "-->" in line]

    index = 0
    while index < len(lines):
        opener = marks.get(index)
        if opener and _OURS.match(opener.info):
            fence = _read(lines, marks, index)
            yield fence
            index = fence.end
        elif opener:
            end = _first_after(closers[opener.shape], index) or index
            yield CodeBlock(index, end + 1, opener.prefix, opener.info)
            index = end + 1
        elif "<!--" in lines[index] and _COMMENT.match(lines[index]):
            index = (_first_after(comment_ends, index - 1) or index) + 1
        else:
            index += 1


def _first_after(indexes: list[int], index: int) -> int | None:
    position = bisect_right(indexes, index)
    return indexes[position] if position < len(indexes) else None


def _read(lines: Sequence[str], marks: dict[int, _Line], start: int) -> Fence:
    opener = marks[start]
    depth = opener.shape[1]
    problem = _opener_problem(opener)
    for index in range(start + 1, len(lines)):
        mark = marks.get(index)
        if mark is None or mark.shape[1] > depth:  # A deeper fence line is text in the YAML.
            continue
        if mark.info or mark.mark[0] != opener.mark[0]:
            break
        if mark.mark != opener.mark:
            problem = f"the block opens with {opener.mark} and closes with {mark.mark}; make the two the same"
        body = tuple(_without_prefix(line, opener.prefix) for line in lines[start + 1 : index])
        return Fence(start, index + 1, opener.prefix, body, problem)
    unclosed = f"the block is never closed; end it with {opener.mark}, indented like its first line"
    return Fence(start, start + 1, opener.prefix, (), unclosed)


def _opener_problem(opener: _Line) -> str | None:
    if opener.list_marker:
        return "the block starts on a list marker's line; start it on a line of its own, indented by 4 spaces"
    if opener.info.lower() != "webmcp-form":
        return f"the fence says '{opener.info}'; write {opener.mark}webmcp-form with nothing after it"
    return None


def _without_prefix(line: str, prefix: str) -> str:
    if line.startswith(prefix):
        return line[len(prefix) :]
    # Editors trim blank lines, and mix tabs with spaces.
    text = line.lstrip(" \t>" if ">" in prefix else " \t")
    return line[: len(line) - len(text)].expandtabs(4)[len(prefix.expandtabs(4)) :] + text
