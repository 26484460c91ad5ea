"""Finds the places in a page's bytes where markup can go in, leaving all else as it is."""

import codecs
import re
from collections.abc import Iterable, Iterator

from mkdocs_webmcp.vocabulary import BEHAVIOR

_OPEN, _CLOSE = b"<!--webmcp-->", b"<!--/webmcp-->"
_INSERTED = re.compile(re.escape(_OPEN) + b".*?" + re.escape(_CLOSE), re.DOTALL)

_AFTER_HEAD = (b"/head", b"body")
_NAME = re.compile(rb"toolname|data-webmcp-name", re.IGNORECASE)
_FORM = re.compile(rb"<form[\s/]")

_WHOLE_API = re.compile(rb"""<div class=["']?webmcp-api["'\s>]""")

_REST_OF_TAG = rb"""(?:[^>=]+|=\s*(?:"[^"]*"|'[^']*')?)*(?:>|\Z)"""
# Comments, raw text and whole tags are matched so that markup quoted within them is passed over.
_MARKUP = re.compile(
    rb"<(?:!--(?:-?>|.*?(?:--!?>|\Z))"
    rb"|(?P<raw>script|style|textarea|title|noscript|noembed|noframes|iframe|xmp)(?=[\s/>])"
    + _REST_OF_TAG
    + rb".*?(?:</(?P=raw)|\Z)"
    rb"|(?P<landmark>form|meta|base|/?template|/head|body)(?=[\s/>])"
    + _REST_OF_TAG
    + rb"|[a-z]"
    + _REST_OF_TAG
    + rb")",
    re.IGNORECASE | re.DOTALL,
)


def searchable_bytes(data: bytes) -> bytes:
    """A page in an encoding that keeps ASCII as it is. So UTF-16 becomes UTF-8.

    The new byte order mark overrules the page's `<meta charset>`, as the old one did.
    """
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16", "replace").encode("utf-8-sig") if is_utf16 else data


def without_insertions(data: bytes) -> bytes:
    return _INSERTED.sub(b"", data) if _OPEN in data else data


def insert(data: bytes, insertions: Iterable[tuple[int, str]]) -> bytes:
    """`data` with each piece of markup at its offset, marked so that a later run can take it out."""
    parts, position = [], 0
    for offset, markup in sorted(insertions, key=lambda insertion: insertion[0]):
        parts += [data[position:offset], _OPEN, markup.encode("ascii", "xmlcharrefreplace"), _CLOSE]
        position = offset
    return b"".join([*parts, data[position:]])


def first_forms(data: bytes, kinds: set[bool], count: int | None = None) -> dict[bool, int]:
    """The offset before the first generated (True) or hand-written (False) tool form, or its shadow root.

    `count` is the number of named tool forms that a parser has found, if that is known.
    """
    offsets: dict[bool, int] = {}
    templates: list[re.Match[bytes]] = []
    for name, tag in _forms_and_templates(data, count) if kinds else ():
        if name == b"template":
            templates.append(tag)
        elif name == b"/template":
            del templates[-1:]
        elif name == b"form" and all(b"shadowrootmode" in around[0].lower() for around in templates):
            generated = BEHAVIOR.encode() in tag[0]
            if generated in kinds and _NAME.search(tag[0]):
                offsets.setdefault(generated, (templates[0] if templates else tag).start())
            if len(offsets) == len(kinds):
                break
    return offsets


def first_whole_api(data: bytes) -> int | None:
    """The offset before the first API that one block has made."""
    found = _WHOLE_API.search(data)
    return found.start() if found else None


def _forms_and_templates(data: bytes, count: int | None) -> Iterable[tuple[bytes, re.Match[bytes]]]:
    lowered = data.lower()
    starts = (_MARKUP.match(data, start.start()) for start in _FORM.finditer(lowered))
    tags = [(b"form", tag) for tag in starts if tag and _NAME.search(tag[0])]
    # If the counts agree, no match is inside a comment or a script, so the other tags need not be read.
    return tags if len(tags) == count and b"shadowrootmode" not in lowered else _landmarks(data)


def end_of_head(data: bytes) -> int | None:
    return next((tag.start() for name, tag in _landmarks(data) if name in _AFTER_HEAD), None)


def start_of_body(data: bytes) -> int | None:
    return next((tag.end() for name, tag in _landmarks(data) if name == b"body"), None)


def meta_tags(data: bytes) -> Iterator[bytes]:
    """The <meta> tags in the head."""
    for name, tag in _landmarks(data):
        if name in _AFTER_HEAD:
            return
        if name == b"meta":
            yield tag[0]


def base_tags(data: bytes) -> Iterator[bytes]:
    """The <base> tags outside templates."""
    depth = 0
    for name, tag in _landmarks(data):
        depth = max(0, depth + (name == b"template") - (name == b"/template"))
        if name == b"base" and not depth:
            yield tag[0]


def _landmarks(data: bytes) -> Iterator[tuple[bytes, re.Match[bytes]]]:
    return ((tag["landmark"].lower(), tag) for tag in _MARKUP.finditer(data) if tag.lastgroup == "landmark")
