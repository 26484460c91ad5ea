"""Writes a line's pieces as GitHub Flavored Markdown, escaping only what could be taken for markup."""

import re
import string
from collections.abc import Iterable
from typing import Literal, NamedTuple
from unicodedata import category

# Inline content as a flat list of pieces, before it is written as Markdown. A mark is a tag such as `em`.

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


# Decides where `**`, `*` and `~~` work. Elsewhere, as in `**「強調」**です`, a mark needs HTML tags.

_STARS = ("strong", "em")


def delimited(pieces: list[Piece]) -> set[int]:
    """The places of the `open` and `close` pieces that can be written as delimiters."""
    places: set[int] = set()
    for start, end in _marks(pieces):
        touched = [at for at in (start - 1, end + 1) if at in places and pieces[at].text in _STARS]
        if touched and pieces[start].text in _STARS:
            # Stars that touch form one run, which is sure to be read rightly only in `***both***`.
            fits = len(touched) == 2 and pieces[start - 1].kind == "open"
        else:
            fits = _flanks(pieces, start, -1) and _flanks(pieces, end, 1)
        if fits:
            places |= {start, end}
    return places


def _marks(pieces: list[Piece]) -> list[tuple[int, int]]:
    """Where each opens and closes, with outer marks before inner ones."""
    starts, marks = [], []
    for at, piece in enumerate(pieces):
        if piece.kind == "open":
            starts.append(at)
        elif piece.kind == "close":
            marks.append((starts.pop(), at))
    return sorted(mark for mark in marks if pieces[mark[0]].text in DELIMITERS)


def _flanks(pieces: list[Piece], at: int, outwards: int) -> bool:
    """CommonMark's rule: a delimiter with punctuation inside it needs punctuation or a space outside it."""
    inner = pieces[at - outwards]
    if inner.kind == "text" and category(inner.text[-1 if outwards > 0 else 0])[0] in "LN":
        return True
    if not 0 <= at + outwards < len(pieces):
        return True
    outer = pieces[at + outwards]
    if outer.kind == "text":
        # Versions of CommonMark differ on whether symbols such as € count as punctuation.
        character = outer.text[0 if outwards > 0 else -1]
        return character in string.punctuation or category(character).startswith(("P", "Zs"))
    # GitHub's parser looks past the tildes of a neighbouring deletion.
    return outer.text != "del" or outer.kind == pieces[at].kind


# Writes a line's pieces as GitHub Flavored Markdown, escaping only what could be taken for markup.

_ALWAYS_MARKUP = re.compile(
    r"`|<(?=[A-Za-z/!?])|\](?=\()|\[(?=\^[^\s\]]+\])|&(?=#?\w+;)|\\(?=[!-/:-@\[-`{-~]|$)"
)
_MAYBE_MARKUP = re.compile(r"[*`_<\[\]~&\\]")
# For each delimiter: one that could open a mark, one that could close it, and each that then needs escaping.
_PAIRED = {
    "*": (r"\*\S", r"\S\*", r"(?!(?<= )\* )\*"),
    "~": (r"~\S", r"\S~", r"(?!(?<= )~ )~"),
    "_": (r"(?<![^\W_])_\S", r"\S_(?![^\W_])", r"(?!(?<= )_ |(?<=[^\W_])_[^\W_])_"),
}
_EMAIL_LINK = re.compile(r"<[^\s<>@]+@")
_LIKE_A_BLOCK = re.compile(
    r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|[-+*](?: |$)|[>|]|[-=:| ]+$|[_ ]{3,}$|\[[ xX]\](?: |$))"
)
_LIKE_A_DEFINITION = re.compile(r"\[(?:\\.|[^\\\[\]])*\]:")
_TICKS = re.compile("`+")
_UNSAFE_IN_URL = re.compile(r"[\x00-\x20()<>|`\\]")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_LINK_OPENINGS = {"a": "[", "img": "!["}


def line(pieces: list[Piece], line_break: str = " ") -> str:
    """One line of Markdown, for a place where no block can begin, such as a heading or a cell."""
    return _written(tidied(pieces)).replace("\n", line_break)


def paragraph(pieces: list[Piece]) -> list[str]:
    """A paragraph's lines, escaped so that none starts a list, a heading or another block."""
    pieces = tidied(pieces)
    if not pieces:
        return []
    written = _written(pieces)
    if _LIKE_A_DEFINITION.match(written):
        written = ("\\" if pieces[0].kind == "text" else "<wbr>") + written
    firsts = [pieces[0], *(pieces[at + 1] for at, piece in enumerate(pieces) if piece.kind == "break")]
    lines = [
        _as_text(one) if first.kind == "text" else one
        for first, one in zip(firsts, written.split("\n"), strict=True)
    ]
    return [*(f"{one}  " for one in lines[:-1]), lines[-1]]


def escaped(text: str) -> str:
    """Escapes a line's whole text. For several texts use `line`: `*a` and `b*` are markup only together."""
    return line([Piece("text", text)])


def ticks_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _TICKS.findall(text))])


def code_span(text: str) -> str:
    text = text.replace("\n", " ")
    # A parser takes one space off each end, if both have one.
    room = " " if "`" in (text[:1], text[-1:]) or text[:1] == text[-1:] == " " else ""
    ticks = ticks_for(text, 1) if "`" in text else "`"
    return f"{ticks}{room}{text}{room}{ticks}"


def destination(url: str) -> str:
    return _UNSAFE_IN_URL.sub(lambda found: f"%{ord(found[0]):02X}", url)


def _as_text(one_line: str) -> str:
    start = _LIKE_A_BLOCK.match(one_line)
    return f"{start[0]}\\{one_line[start.end() :]}" if start else one_line


def _written(pieces: list[Piece]) -> str:
    marked = delimited(pieces)
    parts = [DELIMITERS[one.text] if at in marked else _unescaped(one) for at, one in enumerate(pieces)]
    if any(piece.kind == "text" and _MAYBE_MARKUP.search(piece.text) for piece in pieces):
        markup, in_labels = _markup_in(pieces, parts), _with_unsafe_brackets(pieces)
        for at, piece in enumerate(pieces):
            if piece.kind == "text":
                pattern = rf"[\[\]]|{markup}" if at in in_labels else markup
                parts[at] = re.sub(pattern, r"\\\g<0>", piece.text)
    for at in range(1, len(pieces)):
        parts[at - 1 : at + 1] = _kept_apart(pieces[at - 1], pieces[at], parts[at - 1], parts[at])
    return "".join(parts)


def _kept_apart(first: Piece, second: Piece, before: str, after: str) -> tuple[str, str]:
    """Two neighbours as written, changed if together they would mean something else."""
    if first.kind == second.kind == "code":
        return f"{before}<!-- -->", after
    if first.kind == "text" and before[-1] == "!" and after[0] == "[":
        return f"{before[:-1]}\\!", after
    # Unescaped, `[^1]` before `(` would become a link, and `![` before `^` a footnote reference.
    if second.kind == "text" and ((before[-1], after[0]) == ("]", "(") or (before, after[0]) == ("![", "^")):
        return before, f"\\{after}"
    return before, after


def _unescaped(piece: Piece) -> str:
    if piece.kind == "code":
        return code_span(piece.text)
    if piece.kind == "open":
        return _LINK_OPENINGS.get(piece.text) or f"<{piece.text}>"
    if piece.kind == "close" and piece.text in _LINK_OPENINGS:
        return f"]({_ENTITY.sub('&amp;', piece.url)})"
    return f"</{piece.text}>" if piece.kind == "close" else piece.text


def _markup_in(pieces: list[Piece], parts: list[str]) -> str:
    """A pattern for the characters to escape. The `~` in `5~10` is one only if another could close it."""
    draft = "".join(
        "`" if piece.kind == "code" else ")" if piece.kind == "close" and piece.url else part
        for piece, part in zip(pieces, parts, strict=True)
    )
    patterns = [_ALWAYS_MARKUP.pattern]
    for character, (opener, closer, each) in _PAIRED.items():
        opening = character in draft and re.search(opener, draft)
        if opening and re.search(closer, draft[opening.start() :]):
            patterns.append(each)
    # GitHub's parser looks past a tilde to decide what a star beside it does.
    if "*~" in draft or "~*" in draft:
        patterns.append("^~|~$")
    if _EMAIL_LINK.search(draft) or ("@" in draft and "<" in draft and "`" in draft):
        patterns.append("<(?! )")
    return "|".join(patterns)


def _with_unsafe_brackets(pieces: list[Piece]) -> set[int]:
    """The places within links whose text has a bracket that would end the link, or start another."""
    places: set[int] = set()
    starts = []
    for at, piece in enumerate(pieces):
        if piece.kind == "open" and piece.text in _LINK_OPENINGS:
            starts.append(at)
        elif piece.kind == "close" and piece.text in _LINK_OPENINGS:
            label = range(starts.pop(), at)
            if not all(_is_balanced(pieces[one].text) for one in label if pieces[one].kind == "text"):
                places.update(label)
    return places


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[\[\]]", text):
        depth += 1 if bracket == "[" else -1
        if depth < 0:
            return False
    return depth == 0 and "](" not in text and "[^" not in text and "![" not in text
