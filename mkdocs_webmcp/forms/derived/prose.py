"""A file's descriptions, as plain text for agents and as hints that no Markdown extension can act on."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from typing import Any
from urllib.parse import quote

from mkdocs_webmcp.forms.markup.commonmark import tree_of

_MAX_HINT = 600
_MAX_PARSED = 20_000
_BLOCKS = frozenset(
    {"p", "li", "br", "div", "pre", "tr", "td", "th", "dt", "dd", "blockquote", "details", "summary"}
)
_HTML = _BLOCKS | {
    *("a", "b", "i", "em", "strong", "code", "kbd", "sub", "sup", "span", "img", "hr"),
    *("ul", "ol", "dl", "table", "thead", "tbody", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_CODE_OR_TAG = re.compile(
    r"(?P<fence>`++|~{3,}+).*?(?P=fence)|^(?: {4}|\t)[^\n]*|\\.|</?(?P<tag>[A-Za-z][A-Za-z0-9-]*)(?=[\s/>])",
    re.DOTALL | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?=\s)|[。！？]")
_PROSE = r"[A-Za-z0-9 ,.;:'\"()/?!%=-]|(?<=[A-Za-z0-9])_(?=[A-Za-z0-9])|\n(?=[A-Za-z`(])"
_PLAIN = re.compile(rf"(?=[A-Za-z`])(?:{_PROSE}|`[^`\s][^`\n]*`(?!`))*+")
"""One paragraph, with no markup but code spans."""
_MAY_BE_SYNTAX = re.compile(r"[\\`*_{}\[\]#+]|[<>&~^=$@|]|:(?! )|(?<=www)\.")
# Persian, Indic scripts and emoji need a joiner between two of their signs.
_JOINING = "[\u0600-\u0dff\u2600-\u27bf\U0001f000-\U0001faff]"
_NEEDLESS_JOINER = re.compile(f"(?<!{_JOINING})[\u200c\u200d]|[\u200c\u200d](?!{_JOINING})")

Run = tuple[str, str]
"""A piece of text and its kind: `code`, a link's URL, or empty for plain text."""


def visible(text: str) -> str:
    """Without the characters that an agent would read and a person would not see."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    text = re.sub("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0000-\U000e0fff]", "", text)
    text = _NEEDLESS_JOINER.sub("", text)
    return "".join(
        one
        for one in text
        if one in "\t\n\u200c\u200d" or unicodedata.category(one) not in ("Cf", "Cc", "Cs")
    )


def line(text: str) -> str:
    return " ".join(visible(text).split())


def letters(text: str) -> str:
    """The same for `cache-dir`, `cacheDir` and "Cache dir"."""
    return re.sub(r"[\W_]+", "", text).casefold()


def plain(commonmark: str) -> str:
    return line("".join(text for text, _ in _runs(commonmark)))


def first_paragraph(commonmark: str) -> str:
    return re.split(r"\n[ \t\r]*\n", commonmark.strip(), maxsplit=1)[0]


def first_sentence(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[: end.end()] if end else text


def with_placeholders(commonmark: str) -> str:
    """Keeps `<host>:<port>` as text, which CommonMark would read as tags."""
    if "<" not in commonmark:
        return commonmark
    return _CODE_OR_TAG.sub(
        lambda found: f"\\{found[0]}" if found["tag"] and found["tag"].lower() not in _HTML else found[0],
        commonmark[:_MAX_PARSED],
    )


def shortened(text: str, limit: int) -> str:
    """Cuts at the end of a sentence, or of a word if the first sentence is too long."""
    if len(text) <= limit:
        return text
    ends = [end.end() for end in _SENTENCE_END.finditer(text[: limit + 1]) if end.end() <= limit]
    return (
        text[: ends[-1]]
        if ends
        else (text[:limit].rpartition(" ")[0] or text[: limit - 1]).rstrip(",;:") + "…"
    )


def sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() or text.endswith((")", "`")) else text


def hint(commonmark: str) -> str:
    """Inline Markdown that has nothing but text, code and http(s) links."""
    room, parts = len(short := shortened(plain(commonmark), _MAX_HINT)), []
    for text, kind in _runs(commonmark):
        text = text[: max(room, 0)]
        room -= len(text)
        if kind == "code" and re.fullmatch(r"(?!#!|:::)[^`\\]+", text.strip()):
            parts.append(f"`{text.strip()}`")
        elif re.match(r"https?://", kind) and text.strip():
            parts.append(f"[{escaped(text)}]({quote(kind, safe='%/:?#=&@+,;')})")
        else:
            parts.append(escaped(text))
    # An exclamation mark before a link would make it an image.
    joined = "".join(parts).replace("![", "&#33;[").replace("``", "` `").strip()
    return joined.rstrip("…") + "…" if short.endswith("…") else joined


def escaped(text: str) -> str:
    """The same text in any dialect of Markdown."""
    return _MAY_BE_SYNTAX.sub(
        lambda found: f"\\{found[0]}" if found[0] in "*_{}[]#+" else f"&#{ord(found[0])};", text
    )


@lru_cache(maxsize=1024)
def _runs(commonmark: str) -> tuple[Run, ...]:
    pieces: Iterator[Run]
    if _PLAIN.fullmatch(commonmark):  # Most descriptions are, and parsing is slow.
        pieces = zip(commonmark.split("`"), cycle(("", "code")))
    else:
        pieces = _walk(tree_of(commonmark[:_MAX_PARSED]), "")
    runs: list[Run] = []
    for text, kind in pieces:
        text = re.sub(r"\s+", " ", visible(text))
        if text := text.lstrip() if not runs or runs[-1][0].endswith(" ") else text:
            runs.append((text, kind))
    return tuple(runs)


def _walk(tree: Any, kind: str) -> Iterator[Run]:
    if isinstance(tree, str):
        yield tree, kind
        return
    tag, attributes, *children = tree
    kind = kind or ("code" if tag == "code" else attributes.get("href", ""))
    runs = [run for child in children for run in _walk(child, kind)]
    yield from runs
    # On one line, a list's items and a heading would run into what follows.
    if tag in ("li", "tr") or attributes.get("class"):
        ends_in_word = line("".join(text for text, _ in runs))[-1:].isalnum()
        yield ("." if ends_in_word else ""), ""
    yield (" " if tag in _BLOCKS else ""), ""
