"""What is wrong with a block, and where."""

from dataclasses import dataclass, field

KeyPath = tuple[str | int, ...]
"""The way from a block's top to one of its values, such as `("fields", 0, "name")`."""

FENCE_LINE = -1


@dataclass(frozen=True)
class Fault:
    message: str
    """What is wrong; how to fix it."""
    line: int = FENCE_LINE
    """Counted from 0, in the block's body or else in `file`."""
    file: str | None = None
    """Set when the fault is in a file that the block names."""


class FaultError(Exception):
    """Stops the reading of something that cannot be read any further."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class BlockError(Exception):
    """Ends a conversion whose faults nobody collects. Its text has one located message a line."""


@dataclass
class Report:
    """Collects the faults of one block, giving each the line of the key that it is about."""

    lines: dict[KeyPath, int] = field(default_factory=dict)
    text_lines: dict[KeyPath, range] = field(default_factory=dict)
    """The lines that each text value covers."""
    faults: list[Fault] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """The block's keys that were too faulty to read. What depends on them is not checked."""

    def add(self, path: KeyPath, message: str) -> None:
        while path and path not in self.lines:
            path = path[:-1]
        self.faults.append(Fault(message, self.lines[path] if path else FENCE_LINE))

    def add_within(self, path: KeyPath, error: FaultError) -> None:
        """Add a fault on one line of a text of several."""
        if span := self.text_lines.get(path):
            self.faults.append(Fault(error.message, span[min(error.line, len(span) - 1)]))
        else:
            self.add(path, error.message)


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and short."""
    text = " ".join(str(value).splitlines())
    return f"'{text if len(text) <= 60 else text[:57] + '…'}'"
