"""Reads the YAML that authors write by hand, and reports where it does not say what they meant."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any

import yaml

from mkdocs_webmcp.forms.block.brackets import unclosed_bracket
from mkdocs_webmcp.forms.block.yaml_reader import NEEDS_QUOTES, YamlReader, line_of, merge_sources
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, Note, Problem, quoted

MAX_BLOCK_DEPTH = 24
MAX_DATA_DEPTH = 64
MAX_ALIASES = 100

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_GLUED_COMMENT = re.compile(r" +(#[^\s#]+)")
_NO_BREAK_SPACES = "replace the no-break spaces with ordinary ones"
_PROSE = frozenset(
    {"description", "agent_description", "label", "title", "message", "output", "link", "template", "text"}
)


class CheckedReader(YamlReader):
    """For blocks and data files. `diagnostics` gets each key's line, and the problems that do not stop it."""

    def __init__(self, text: str, diagnostics: Diagnostics, *, max_values: int, max_depth: int) -> None:
        super().__init__(text)
        self.diagnostics = diagnostics
        self.max_values = max_values
        self.max_depth = max_depth
        self.aliases = 0
        self.outer_bracket: Any = None
        """The event of the outermost [ or { that is open."""

    @cached_property
    def lines(self) -> list[str]:
        return re.split("[\n\u2028\u2029]", self.text)

    def read(self) -> Any:
        if "\x85" in self.text:  # The one control character that the parser allows, as a line break.
            raise _control_problem(self.text)
        try:
            return super().read()
        except (yaml.reader.ReaderError, UnicodeEncodeError) as error:
            raise _control_problem(self.text) from error
        except yaml.MarkedYAMLError as error:
            # The parser reads ahead, and may meet its own limit first.
            if "nesting depth" in str(error.problem):
                raise self.too_deep(error.problem_mark.line if error.problem_mark else 0) from error
            bracket = None if "quoted" in str(error.context) else self.unclosed_bracket()
            raise bracket or _syntax_problem(error, self.text.split("\n")) from error

    def collection(self, start: Any, path: KeyPath) -> Any:
        outer = self.outer_bracket
        self.outer_bracket = outer or (start if start.flow_style else None)
        value = super().collection(start, path)
        self.outer_bracket = outer
        return value

    def unclosed_bracket(self) -> InputError | None:
        if self.outer_bracket is None:
            return None
        end = self.outer_bracket.end_mark  # Its start may be that of an anchor.
        return unclosed_bracket(self.lines, end.line, end.column - 1)

    def check_tag(self, event: Any) -> None:
        if not event.tag.endswith(":str"):
            raise InputError(f"{quoted(event.tag)} is read as a YAML tag; {NEEDS_QUOTES}", line_of(event))

    def alias(self, event: Any, path: KeyPath) -> Any:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise InputError(f"the YAML has more than {MAX_ALIASES} aliases; use fewer", line_of(event))
        value = super().alias(event, path)
        # A merge adds no level.
        if len(path[: path.index("<<")] if "<<" in path[-2:] else path) + _height(value) > MAX_DATA_DEPTH:
            raise self.too_deep(line_of(event))
        return value

    def scalar(self, event: Any, path: KeyPath) -> Any:
        if event.style == '"' and (control := _CONTROL.search(event.value)):
            raise InputError(_control_problem(control[0]).message, line_of(event))
        if path and event.value and not event.style:
            self.check_unquoted(event, path)
        return super().scalar(event, path)

    def check_unquoted(self, event: Any, path: KeyPath) -> None:
        """Reports unquoted text that YAML silently changes, by cutting it at a # or by joining its lines."""
        end = event.end_mark
        if _is_output(path) and end.line > self.diagnostics.lines[path]:
            self.diagnostics.add(path, "YAML would join these lines and drop those with #; write 'output: |'")
        elif cut := _GLUED_COMMENT.match(self.lines[end.line], end.column):
            message = f"YAML takes {quoted(cut[1])} for a comment; {NEEDS_QUOTES}, or put a space after the #"
            if path[-1] in _PROSE:
                self.diagnostics.errors.append(Problem(message, end.line))
            else:
                self.diagnostics.notes.append(Note("likely-slip", message, end.line))

    def key(self, event: Any, path: KeyPath) -> str:
        if not isinstance(event, yaml.ScalarEvent):
            raise self.unclosed_bracket() or InputError(
                f"a value that starts with {{ is read as YAML; {NEEDS_QUOTES}", line_of(event)
            )
        key = self.scalar(event, ()) or ""
        if key.startswith("\xa0"):
            raise InputError(f"the line is indented with no-break spaces; {_NO_BREAK_SPACES}", line_of(event))
        return key

    def on_member(self, event: Any, path: KeyPath, earlier: list[Any] | dict[str, Any]) -> None:
        line = self.diagnostics.lines[path] = line_of(event)
        if isinstance(earlier, dict) and path[-1] in earlier:
            self.diagnostics.errors.append(Problem(f"the key {quoted(path[-1])} is repeated; keep one", line))

    def merged(self, entries: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        are_mappings = [isinstance(source, dict) for source in merge_sources(entries)]
        if any(are_mappings) and not all(are_mappings):
            line = self.diagnostics.lines[(*path, "<<")]
            raise InputError("'<<' merges only mappings; write it like '<<: [*a, *b]'", line)
        return super().merged(entries, path)


class BlockReader(CheckedReader):
    """Also keeps the lines of each template, and notes likely slips for the audit."""

    def __init__(self, text: str, diagnostics: Diagnostics, *, max_values: int) -> None:
        super().__init__(text, diagnostics, max_values=max_values, max_depth=MAX_BLOCK_DEPTH)
        self.scalar_items: dict[KeyPath, list[Any]] = {}
        """The events of the scalars in each list that is open."""

    def scalar(self, event: Any, path: KeyPath) -> Any:
        if event.style in ("|", ">"):
            self.diagnostics.text_lines[path] = range(line_of(event) + 1, event.end_mark.line + 1)
        if (_is_output(path) or path == ("link",)) and event.style in (">", "'", '"'):
            self.note_joined(event, path)
        if path and isinstance(path[-1], int):
            self.scalar_items.setdefault(path[:-1], []).append(event)
        return super().scalar(event, path)

    def sequence(self, path: KeyPath) -> list[Any]:
        items = super().sequence(path)
        self.note_split_number(self.scalar_items.pop(path, []), path)
        return items

    def note_joined(self, event: Any, path: KeyPath) -> None:
        lines = self.lines[line_of(event) + (event.style == ">") : event.end_mark.line + (event.style != ">")]
        filled = sum(bool(line.strip()) and not line.endswith("\\") for line in lines)
        if filled > sum(bool(line.strip()) for line in event.value.split("\n")):
            fix = "write 'output: |' to keep them apart" if _is_output(path) else "write the link on one line"
            self.diagnostics.note(
                path, "likely-slip", f"YAML joins the lines of '{path[0]}' with spaces; {fix}"
            )

    def note_split_number(self, events: list[Any], path: KeyPath) -> None:
        """Reports a list such as `[1,500, 2,750]`, which YAML reads as four values."""
        gaps = {
            (one.value, other.value): self.lines[line_of(one)][one.end_mark.column : other.start_mark.column]
            for one, other in pairwise(events)
            if not (one.style or other.style) and line_of(one) == line_of(other)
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


def _control_problem(text: str) -> InputError:
    """Names the first control character in a text that has one."""
    control = next(_CONTROL.finditer(text))
    message = f"the text has the control character U+{ord(control[0]):04X}; remove it"
    return InputError(message, text.count("\n", 0, control.start()))


def _syntax_problem(error: yaml.MarkedYAMLError, lines: list[str]) -> InputError:
    # An open quote or bracket is noticed far below the line that needs the fix.
    left_open = error.context and re.search("quoted|flow|simple key", error.context)
    mark = (left_open and error.context_mark) or error.problem_mark
    line = min(mark.line if mark else 0, len(lines) - 1)
    # Where the parser stops before the line's value begins, quotes around that value would not help.
    is_in_value = re.search("quoted|flow", error.context or "") or re.search(
        r":\s", lines[line][: mark.column if mark else None]
    )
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
    elif is_in_value and re.search(r""":\s+(?:[\[{"'*&%@`|>].|.*:(?:\s|$))""", lines[line]):
        fix = NEEDS_QUOTES
    elif not is_in_value and lines[line].lstrip().startswith("- "):
        fix = "indent the items of one list alike, under their key"
    else:
        fix = "write 'key: value', and indent the keys of one mapping alike"
    return InputError(f"this is not valid YAML ({error.problem}); {fix}", line)


def _height(value: Any) -> int:
    if not (value and isinstance(value, dict | list)):
        return 0
    return 1 + max(map(_height, value.values() if isinstance(value, dict) else value))


def _is_output(path: KeyPath) -> bool:
    return bool(path) and path[0] == "output" and (len(path) == 1 or path[-1] == "template")
