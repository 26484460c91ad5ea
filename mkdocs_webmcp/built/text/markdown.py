"""Writes a line's pieces as GitHub Flavored Markdown, escaping only what could be taken for markup."""

import re

from mkdocs_webmcp.built.text import emphasis
from mkdocs_webmcp.built.text.pieces import DELIMITERS, Piece, tidied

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
    room = " " * ("`" in (text[:1], text[-1:]) or text[:1] == text[-1:] == " ")
    ticks = ticks_for(text, 1) if "`" in text else "`"
    return f"{ticks}{room}{text}{room}{ticks}"


def destination(url: str) -> str:
    return _UNSAFE_IN_URL.sub(lambda found: f"%{ord(found[0]):02X}", url)


def _as_text(one_line: str) -> str:
    start = _LIKE_A_BLOCK.match(one_line)
    return f"{start[0]}\\{one_line[start.end() :]}" if start else one_line


def _written(pieces: list[Piece]) -> str:
    delimited = emphasis.delimited(pieces)
    parts = [DELIMITERS[one.text] if at in delimited else _unescaped(one) for at, one in enumerate(pieces)]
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
