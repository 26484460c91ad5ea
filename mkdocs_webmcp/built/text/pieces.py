"""Inline content as a flat list of pieces, before it is written as Markdown. A mark is a tag such as `em`."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

_SPACE = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")


class Piece(NamedTuple):
    kind: Literal["text", "code", "markup", "break", "open", "close"]
    text: str
    """`markup` is written as it is. For `open` and `close`, an HTML tag's name."""
    url: str = ""
    """For the tags `a` and `img`."""


BREAK = Piece("break", "\n")
DELIMITERS = {"strong": "**", "em": "*", "del": "~~"}
# Bold within bold adds nothing, and Markdown cannot write a link within a link.
_NEVER_NESTED = (*DELIMITERS, "a")


def collapsed(words: str) -> str:
    return _SPACE.sub(" ", words) if "  " in words or not words.isprintable() else words


def text(words: str) -> list[Piece]:
    return [Piece("text", words)] if words else []


def code(words: str) -> list[Piece]:
    return [Piece("code", words.replace("\n", " "))] if words.strip() else text(words)


def within(tag: str, pieces: list[Piece], url: str = "") -> list[Piece]:
    if tag in _NEVER_NESTED:
        pieces = [piece for piece in pieces if piece.text != tag or piece.kind not in ("open", "close")]
    return [Piece("open", tag, url), *pieces, Piece("close", tag, url)]


def on_one_line(pieces: list[Piece]) -> list[Piece]:
    return [Piece("text", " ") if piece is BREAK else piece for piece in pieces]


def joined(separator: str, parts: Iterable[list[Piece]]) -> list[Piece]:
    return [piece for part in parts for piece in (Piece("text", separator), *part)][1:]


def tidied(pieces: list[Piece]) -> list[Piece]:
    """Moves spaces and breaks out of the marks, drops empty marks, and joins neighbours of one kind."""
    kept: list[Piece] = []
    opening: list[Piece] = []
    gap = ""
    for piece in pieces:
        if piece.kind == "open" and piece.text != "img":
            opening.append(piece)
        elif piece.kind == "close" and opening:
            opening.pop()
        elif piece.kind == "close":
            kept.append(piece)
        elif piece is BREAK:
            gap = "\n"
        else:
            before, content, after = _trimmed(piece)
            gap += before
            if content.text:
                for one in (*_gap(gap if kept else ""), *opening, content):
                    _append(kept, one)
                opening, gap = [], after
    return kept


def _trimmed(piece: Piece) -> tuple[str, Piece, str]:
    if piece.kind != "text":
        return "", piece, ""
    words = collapsed(piece.text)
    core = words.strip()
    before, _, after = words.partition(core) if core else (words, "", "")
    return before, Piece("text", core), after


def _gap(spaces: str) -> list[Piece]:
    return [BREAK] if "\n" in spaces else text(collapsed(spaces))


def _append(kept: list[Piece], piece: Piece) -> None:
    last = kept[-1] if kept else BREAK
    if piece.kind == last.kind == "text":
        kept[-1] = Piece("text", last.text + piece.text)
    elif (last.kind, piece.kind) == ("close", "open") and last.text == piece.text in DELIMITERS:
        kept.pop()
    else:
        kept.append(piece)
