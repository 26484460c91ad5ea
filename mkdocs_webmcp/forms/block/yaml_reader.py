"""Reads YAML with every scalar as it was typed, and with the line of every key.

It works on the parser's events rather than on `yaml.compose`, so that a limit stops the
reading at the moment that it is passed.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import yaml

from mkdocs_webmcp.forms.block.brackets import unclosed_bracket
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, Note, Problem, quoted

MAX_BLOCK_DEPTH = 24
MAX_DATA_DEPTH = 64
MAX_ALIASES = 100

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_GLUED_COMMENT = re.compile(r" +(#[^\s#]+)")
_NO_BREAK_SPACES = "replace the no-break spaces with ordinary ones"
_PROSE = frozenset(
    {"description", "agent_description", "label", "title", "message", "output", "link", "template", "text"}
)
_NEEDS_QUOTES = "put the value in 'single quotes'"

_OnKey = Callable[[KeyPath, int], None]


class Unquoted(str):
    """Text that may stand for a number or a truth value."""


def read_yaml(
    text: str,
    diagnostics: Diagnostics,
    *,
    max_values: int,
    max_depth: int = MAX_BLOCK_DEPTH,
    unquoted: Callable[[str], str] = str,
    on_key: _OnKey = lambda path, count: None,
) -> Any:
    """Dicts, lists and strings, with None for a value that is left empty. `unquoted` marks such text.

    `on_key` gets a mapping's path and its number of keys so far, and may stop the reading.
    """
    if control := _CONTROL.search(text):
        raise _control_problem(control[0], text.count("\n", 0, control.start()))
    reader = _Reader(text, diagnostics, max_values, max_depth, unquoted, on_key)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # The parser reads ahead, and may meet its own limit first.
            raise _too_deep(max_depth, error.problem_mark.line if error.problem_mark else 0) from error
        bracket = None if "quoted" in str(error.context) else reader.unclosed_bracket()
        raise bracket or _syntax_problem(error, text.split("\n")) from error


def _too_deep(limit: int, line: int) -> InputError:
    return InputError(f"the YAML is nested more than {limit} deep; flatten it", line)


def _control_problem(character: str, line: int) -> InputError:
    return InputError(f"the text has the control character U+{ord(character):04X}; remove it", line)


def _syntax_problem(error: yaml.MarkedYAMLError, lines: list[str]) -> InputError:
    # An open quote or bracket is noticed far below the line that needs the fix.
    left_open = error.context and re.search("quoted|flow|simple key", error.context)
    mark = (left_open and error.context_mark) or error.problem_mark
    line = min(mark.line if mark else 0, len(lines) - 1)
    if lines[line].startswith("```"):
        fix = "remove the code fence"
    elif "\t" in lines[line]:
        fix = "indent with spaces, not tabs"
    elif re.search("(^|[:-]) *\xa0", "\n".join(lines[max(line - 1, 0) : line + 1]), re.MULTILINE):
        fix = _NO_BREAK_SPACES
    elif (
        line
        and not lines[line].startswith(" ")
        and re.search(r"(?m)^\w+: *[|>]-?\n(#.*\n)*\Z", "\n".join([*lines[:line], ""]))
    ):
        fix = "indent the text under the line that ends in |"
    elif re.search(r""":\s+(?:[\[{"'*&%@`|>].|.*:(?:\s|$))""", lines[line]):
        fix = _NEEDS_QUOTES
    else:
        fix = "write 'key: value', and indent the keys of one mapping alike"
    return InputError(f"this is not valid YAML ({error.problem}); {fix}", line)


class _Reader:
    def __init__(
        self,
        text: str,
        diagnostics: Diagnostics,
        max_values: int,
        max_depth: int,
        unquoted: Callable[[str], str],
        on_key: _OnKey,
    ) -> None:
        self.events: Iterator[Any] = yaml.parse(text, LOADER)
        self.lines = re.split("[\n\u2028\u2029]", text)
        self.diagnostics = diagnostics
        self.max_values = max_values
        self.max_depth = max_depth
        self.unquoted = unquoted
        self.on_key = on_key
        self.values = 0
        self.aliases = 0
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.outer_bracket: Any = None
        """The event of the outermost [ or { that is open."""

    def document(self) -> Any:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        value = self.value(next(self.events), ()) if next(starts, None) else None
        if second := next(starts, None):
            raise InputError("'---' starts a second YAML document; remove it", _line(second))
        return value

    def value(self, event: Any, path: KeyPath) -> Any:
        if len(path) > self.max_depth:
            raise _too_deep(self.max_depth, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        if event.tag and not event.tag.endswith(":str"):
            raise InputError(f"{quoted(event.tag)} is read as a YAML tag; {_NEEDS_QUOTES}", _line(event))
        before = self.values
        self.count(1, event)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, path)
        else:
            outer = self.outer_bracket
            self.outer_bracket = outer or (event if event.flow_style else None)
            value = self.sequence(path) if isinstance(event, yaml.SequenceStartEvent) else self.mapping(path)
            self.outer_bracket = outer
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def unclosed_bracket(self) -> InputError | None:
        if self.outer_bracket is None:
            return None
        end = self.outer_bracket.end_mark  # Its start may be that of an anchor.
        return unclosed_bracket(self.lines, end.line, end.column - 1)

    def count(self, values: int, event: Any) -> None:
        self.values += values
        if self.values > self.max_values:
            limit = f"more than {self.max_values:,} values, with its aliases written out"
            raise InputError(f"the YAML has {limit}; make it smaller", _line(event))

    def alias(self, event: Any, path: KeyPath) -> Any:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise InputError(f"the YAML has more than {MAX_ALIASES} aliases; use fewer", _line(event))
        if event.anchor not in self.anchors:
            raise InputError(
                f"*{event.anchor} is an alias of nothing above it; {_NEEDS_QUOTES}", _line(event)
            )
        value, size = self.anchors[event.anchor]
        self.count(size, event)
        # A merge adds no level.
        if len(path[: path.index("<<")] if "<<" in path[-2:] else path) + _height(value) > MAX_DATA_DEPTH:
            raise _too_deep(self.max_depth, _line(event))
        return value

    def scalar(self, event: Any, path: KeyPath) -> str | None:
        text: str = event.value
        if event.style == '"' and (control := _CONTROL.search(text)):
            raise _control_problem(control[0], _line(event))
        if event.style in ("|", ">"):
            self.diagnostics.text_lines[path] = range(_line(event) + 1, event.end_mark.line + 1)
        elif text and not event.style and path:
            self.check_unquoted(event, path)
        if (_is_output(path) or path == ("link",)) and event.style in (">", "'", '"'):
            self.note_joined(event, path)
        if event.style or event.tag:
            return text if text or event.style else None
        return self.unquoted(text) if text else None

    def check_unquoted(self, event: Any, path: KeyPath) -> None:
        """Reports unquoted text that YAML silently changes, by cutting it at a # or by joining its lines."""
        end = event.end_mark
        if _is_output(path) and end.line > self.diagnostics.lines[path]:
            self.diagnostics.add(path, "YAML would join these lines and drop those with #; write 'output: |'")
        elif cut := _GLUED_COMMENT.match(self.lines[end.line], end.column):
            message = (
                f"YAML takes {quoted(cut[1])} for a comment; {_NEEDS_QUOTES}, or put a space after the #"
            )
            if path[-1] in _PROSE:
                self.diagnostics.errors.append(Problem(message, end.line))
            else:
                self.diagnostics.notes.append(Note("likely-slip", message, end.line))

    def note_joined(self, event: Any, path: KeyPath) -> None:
        lines = self.lines[_line(event) + (event.style == ">") : event.end_mark.line + (event.style != ">")]
        filled = sum(bool(line.strip()) and not line.endswith("\\") for line in lines)
        if filled > sum(bool(line.strip()) for line in event.value.split("\n")):
            fix = "write 'output: |' to keep them apart" if _is_output(path) else "write the link on one line"
            self.diagnostics.note(
                path, "likely-slip", f"YAML joins the lines of '{path[0]}' with spaces; {fix}"
            )

    def note_split_number(self, events: list[Any], path: KeyPath) -> None:
        """Reports a list such as `[1,500, 2,750]`, which YAML reads as four values."""
        gaps = {
            (one.value, other.value): self.lines[_line(one)][one.end_mark.column : other.start_mark.column]
            for one, other in pairwise(events)
            if not (one.style or other.style) and _line(one) == _line(other)
        }
        for (left, right), gap in gaps.items():
            looks_grouped = re.match(r"0\d\d(?!\d)" if events[2:] else r"\d{3}(?!\d)", right)
            if (
                gap == ","
                and left[-1:].isdigit()
                and right[:1].isdigit()
                and (looks_grouped or ", " in gaps.values())
            ):
                message = f"YAML reads {left},{right} as two values; put it in 'single quotes' if it is one"
                return self.diagnostics.note(path, "likely-slip", message)
        return None

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        scalars = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.diagnostics.lines[(*path, len(items))] = _line(event)
            items.append(self.value(event, (*path, len(items))))
            if isinstance(event, yaml.ScalarEvent):
                scalars.append(event)
        self.note_split_number(scalars, path)
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.unclosed_bracket() or InputError(
                    f"a value that starts with {{ is read as YAML; {_NEEDS_QUOTES}", _line(event)
                )
            key = self.scalar(event, ()) or ""
            if key.startswith("\xa0"):
                raise InputError(
                    f"the line is indented with no-break spaces; {_NO_BREAK_SPACES}", _line(event)
                )
            if key in entries:
                self.diagnostics.errors.append(
                    Problem(f"the key {quoted(key)} is repeated; keep one", _line(event))
                )
            self.diagnostics.lines[(*path, key)] = _line(event)
            entries[key] = self.value(next(self.events), (*path, key))
            self.on_key(path, len(entries))
        return self.merged(entries, path) if "<<" in entries else entries

    def merged(self, entries: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """With `<<: [*a, *b]`, the mapping's own keys win over those of a, and those of a over those of b."""
        sources = entries["<<"] if isinstance(entries["<<"], list) else [entries["<<"]]
        if not any(isinstance(source, dict) for source in sources):
            return entries  # An ordinary key, as in a table of operators.
        inherited: dict[str, Any] = {}
        for source in sources:
            if not isinstance(source, dict):
                line = self.diagnostics.lines[(*path, "<<")]
                raise InputError("'<<' merges only mappings; write it like '<<: [*a, *b]'", line)
            inherited |= {key: value for key, value in source.items() if key not in inherited}
        del entries["<<"]
        return inherited | entries


def _height(value: Any) -> int:
    if not (value and isinstance(value, dict | list)):
        return 0
    return 1 + max(map(_height, value.values() if isinstance(value, dict) else value))


def _is_output(path: KeyPath) -> bool:
    return path == ("output",) or (path[:1], path[-1:]) == (("output",), ("template",))


def _line(event: Any) -> int:
    return int(event.start_mark.line)
