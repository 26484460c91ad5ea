"""Reads a regular expression: for the matcher, regress, and as a tree once it is known to compile."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regress import Regex

_ESCAPE = (
    r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\[pPuq]\{(?:\\u\{\w*\}|\\.|[^}])*\}"
    r"|\\u\w{4}|\\x\w\w|\\c\w|\\k<[^>]*>|\\[1-9][0-9]*|\\."
)
TOKEN = re.compile(rf"{_ESCAPE}|.", re.DOTALL)
_OPENING = re.compile(r"\((?:\?(?:(?P<look><?[=!])|<(?P<name>[^>]*)>|(?P<on>[ims]*)-?(?P<off>[ims]*):))?")
_QUANTIFIER = re.compile(r"(?:([*+?])|\{([0-9]+)(,?)([0-9]*)\})\??")
_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_EMOJI_SEQUENCE = re.compile(r"\\p\{(RGI_|Basic_Emoji|Emoji_Keycap)")
_PUNCTUATORS = frozenset("&!#$%*+,.:;<=>?@^`~")


@lru_cache(maxsize=256)
def compiled(pattern: str, flags: str) -> Regex:
    """In a class, the v flag reserves a doubled punctuator. regress refuses any two, as in `[.+]`."""
    import regress

    tokens, written, depth = ["", *TOKEN.findall(pattern), ""], [], 0
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        depth += (token == "[") - (token == "]")
        is_lone = token in _PUNCTUATORS and token not in (before, after) and before + token != "[^"
        written.append(f"\\x{ord(token):02x}" if "v" in flags and depth > 0 and is_lone else token)
    return regress.Regex("".join(written), flags)


@dataclass(frozen=True)
class Character:
    """Matches one character: a letter, an escape, a dot or a class."""

    source: str
    modifiers: str = ""


@dataclass(frozen=True)
class Choice:
    branches: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Repeat:
    body: Node
    fewest: int
    most: int | None


@dataclass(frozen=True)
class Anchor:
    source: str
    is_multiline: bool


@dataclass(frozen=True)
class Lookaround:
    body: Choice
    is_behind: bool
    is_negative: bool


@dataclass(frozen=True)
class Backreference:
    group: str


Node = Character | Choice | Repeat | Anchor | Lookaround | Backreference


@dataclass
class Syntax:
    pattern: str
    flags: str
    groups: list[tuple[set[str], Choice]] = field(default_factory=list)
    """Each capturing group, with its number and its name."""
    _at: int = 0
    _opened: int = 0

    def __post_init__(self) -> None:
        self.root = self._choice("")

    def _choice(self, modifiers: str) -> Choice:
        branches: list[list[Node]] = [[]]
        while self._at < len(self.pattern) and self.pattern[self._at] != ")":
            if self.pattern[self._at] == "|":
                self._at += 1
                branches.append([])
            else:
                branches[-1].append(self._repeated(self._atom(modifiers)))
        self._at += 1
        return Choice(tuple(map(tuple, branches)))

    def _take(self, expected: re.Pattern[str]) -> re.Match[str] | None:
        if found := expected.match(self.pattern, self._at):
            self._at = found.end()
        return found

    def _token(self) -> str:
        found = self._take(TOKEN)
        assert found
        return found[0]

    def _repeated(self, body: Node) -> Node:
        if not (found := self._take(_QUANTIFIER)):
            return body
        sign, fewest, comma, most = found.groups()
        if sign:
            return Repeat(body, *_COUNTS[sign])
        return Repeat(body, int(fewest), int(most) if most else None if comma else int(fewest))

    def _atom(self, modifiers: str) -> Node:
        if opening := self._take(_OPENING):
            return self._group(opening, modifiers)
        token = self._token()
        if token in ("^", "$", r"\b", r"\B"):
            return Anchor(token, "m" in modifiers)
        if re.match(r"\\[k1-9]", token):
            return Backreference(token[1:].removeprefix("k<").removesuffix(">"))
        tokens, depth = [token], int(token == "[")
        while depth:
            tokens.append(token := self._token())
            depth += (token == "[" and "v" in self.flags) - (token == "]")
        return _set(tokens, modifiers)

    def _group(self, opening: re.Match[str], modifiers: str) -> Node:
        if look := opening["look"]:
            return Lookaround(self._choice(modifiers), "<" in look, "!" in look)
        if opening["on"] is not None:
            return self._choice("".join(sorted(set(modifiers + opening["on"]) - set(opening["off"]))))
        self._opened += 1
        names = {str(self._opened), opening["name"] or ""}
        body = self._choice(modifiers)
        self.groups.append((names, body))
        return body


def _set(tokens: list[str], modifiers: str) -> Node:
    """With the v flag, a class can also hold texts of several characters."""
    one = Character("".join(tokens), modifiers)
    texts: list[tuple[Node, ...]] = []
    for token in tokens:
        if _EMOJI_SEQUENCE.match(token):
            texts.append((Character("[^a-z]"), Repeat(Character(r"\P{ASCII}"), 1, 9)))
        elif token.startswith(r"\q"):
            parts: list[list[Node]] = [[]]
            for part in TOKEN.findall(token[3:-1]):
                if part == "|":
                    parts.append([])
                else:
                    parts[-1].append(Character(rf"[\q{{{part}}}]", modifiers))
            texts += [tuple(text) for text in parts if len(text) != 1]
    return Choice(((one,), *texts)) if texts else one
