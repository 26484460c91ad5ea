"""What is wrong with a block, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs_webmcp.wording import one_line

KeyPath = tuple[str | int, ...]
"""The way from a block's top to one of its values, such as `("fields", 0, "name")`."""

FENCE_LINE = -1


@dataclass(frozen=True)
class Problem:
    message: str
    """What is wrong; how to fix it."""
    line: int = FENCE_LINE
    """Counted from 0, in the block's body or else in `file`."""
    file: str | None = None
    """Set when the problem is in a file that the block names."""

    def located(self, place_of: Callable[[int], str]) -> str:
        place = f"{self.file}:{self.line + 1}" if self.file else place_of(self.line)
        return f"{place}: {one_line(self.message)}"


@dataclass(frozen=True)
class Note:
    """A finding for the audit. It does not stop the form from being built."""

    rule: str
    message: str
    line: int


class InputError(Exception):
    """Stops the reading of something that cannot be read any further."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class BlockError(Exception):
    """Raised for a broken block when no plugin collects problems. Each line has a place and a message."""


@dataclass
class Diagnostics:
    """Collects the problems of one block, giving each the line of the key that it is about."""

    lines: dict[KeyPath, int] = field(default_factory=dict)
    text_lines: dict[KeyPath, range] = field(default_factory=dict)
    """The lines that each text value covers."""
    errors: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """The block's keys that were too broken to read. What depends on them is not checked."""
    origins: dict[KeyPath, Callable[[], str]] = field(default_factory=dict)
    """For each key that an OpenAPI file or a schema supplied, a function that gives its place there."""

    def line_of(self, path: KeyPath, within: int | None = None) -> int:
        """The line of a key, or of one line `within` its text."""
        if within is not None and (span := self.text_lines.get(path)):
            return span[min(within, len(span) - 1)]
        return self.lines.get(self._nearest(path), FENCE_LINE)

    def _nearest(self, path: KeyPath) -> KeyPath:
        while path and path not in self.lines:
            path = path[:-1]
        return path

    def is_derived(self, path: KeyPath) -> bool:
        return self._nearest(path) in self.origins

    def _with_origin(self, path: KeyPath, message: str) -> str:
        origin = self.origins.get(self._nearest(path))
        return f"{origin()}: {message}" if origin else message

    def add(self, path: KeyPath, message: str) -> None:
        self.errors.append(Problem(self._with_origin(path, message), self.line_of(path)))

    def add_within(self, path: KeyPath, error: InputError) -> None:
        self.errors.append(Problem(self._with_origin(path, error.message), self.line_of(path, error.line)))

    def note(self, path: KeyPath, rule: str, message: str, within: int | None = None) -> None:
        self.notes.append(Note(rule, message, self.line_of(path, within)))


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and short."""
    text = one_line(str(value))
    return f"'{text if len(text) <= 60 else text[:57] + '…'}'"


def display_name(path: Path) -> str:
    """A path that the author's terminal can open."""
    return path.as_posix().removeprefix(Path.cwd().as_posix().rstrip("/") + "/")
