"""Converts inline elements to pieces."""

import re
from collections.abc import Callable
from functools import cache
from zlib import crc32

from selectolax.lexbor import LexborNode

from mkdocs_webmcp.built.scan.content import classes_of
from mkdocs_webmcp.built.text.markdown import (
    BREAK,
    Piece,
    code,
    collapsed,
    destination,
    on_one_line,
    text,
    within,
)
from mkdocs_webmcp.vocabulary import ICON

_MARKS = {"b": "strong", "i": "em", "s": "del", "strike": "del"} | {
    tag: tag for tag in ("strong", "em", "del", "sup", "sub", "ins", "mark")
}
TAGS = frozenset(
    "-text -comment a abbr acronym audio bdi bdo big br cite code data dfn font iframe img input kbd label "  # noqa: SIM905
    "math picture q rb rp rt rtc ruby samp script small source span svg time tt u var video wbr".split()
).union(_MARKS)

_TASK_BOXES = (Piece("markup", "[ ]"), Piece("markup", "[x]"))

_ICON_FONT = re.compile(r"(?:fa|bi|mdi|icon|octicon|glyphicon)-(?!solid$|regular$|brands$|fw$|lg$)[\w-]+")
_ICON_LAYOUT = ("twemoji", "lg", "middle")
_SYMBOL = re.compile(r"doc-symbol-(?!heading$|toc$)(\w+)")
_TEX = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)


class Inline:
    """`ids` collects the ids of the converted elements, until the writer assigns them to a line."""

    def __init__(self, url_for: Callable[[str], str]) -> None:
        self._destination = cache(lambda url: destination(url_for(url)))
        self.ids: list[str] = []
        self.explained: set[str] = set()
        """The meanings of the abbreviations so far. The writer empties it at each heading."""

    def within(self, node: LexborNode) -> list[Piece]:
        return [piece for child in node.iter(include_text=True) for piece in self.of(child)]

    def of(self, node: LexborNode) -> list[Piece]:
        tag = node.tag or ""
        if tag == "-text":
            return text(node.text_content or "")
        if not node.is_element_node:
            return []
        attributes = node.attributes
        if anchor := attributes.get("id") or (tag == "a" and attributes.get("name")):
            self.ids.append(anchor)
        classes = (attributes.get("class") or "").split()
        if (whole := self._whole(node, tag, classes)) is not None:
            return whole
        content = self.within(node)
        if not content and (names := [name for name in classes if _ICON_FONT.fullmatch(name)]):
            return text(f":{'-'.join(names)}:")
        if tag == "a":
            return self.link(content, attributes.get("href"), classes)
        if tag == "sup" and content and content[0].kind == "markup" and content[0].text.startswith("[^"):
            return content
        if tag in _MARKS:
            return within(_MARKS[tag], content)
        if tag == "q":
            return [*text('"'), *content, *text('"')]
        if tag in ("abbr", "acronym", "dfn"):
            return [*content, *self._meaning(node)]
        if tag in TAGS:
            return content
        return [BREAK, *text("- " if tag == "li" else ""), *content, BREAK]

    def _meaning(self, node: LexborNode) -> list[Piece]:
        """Given once in each section, since an agent may read a section alone."""
        meaning = (node.attrs.get("title") or "").strip()
        if meaning in ("", node.text().strip()) or meaning in self.explained:
            return []
        self.explained.add(meaning)
        return text(f" ({meaning})")

    def _whole(self, node: LexborNode, tag: str, classes: list[str]) -> list[Piece] | None:
        """For an element whose children are not converted one by one."""
        if tag in ("code", "tt", "samp"):
            return self._code(node, classes)
        if tag == "br":
            return [BREAK]
        if tag == "input":
            return [_TASK_BOXES["checked" in node.attrs], *text(" ")]
        if tag in ("script", "math") or "arithmatex" in classes:
            return formula(node)
        if tag == "img":
            return self._image(node, classes)
        if tag == "svg" or "twemoji" in classes:
            return text(_icon(node, classes))
        if tag in ("iframe", "video", "audio"):
            source = node.css_first("[src]")
            return self.link(
                text(node.attrs.get("title") or tag), source.attrs["src"] if source else None, []
            )
        return None

    def _code(self, node: LexborNode, classes: list[str]) -> list[Piece]:
        words, first = node.text(), node.child
        if first is None:
            # mkdocstrings leaves it to a stylesheet to write "class" or "method" here.
            return text(" ".join(found[1] for name in classes if (found := _SYMBOL.fullmatch(name))))
        # Markdown has no link within code, but it has code within a link.
        if first.tag == "a" and first.text() == words:
            return self.link(code(words), first.attrs.get("href"), [])
        return code(words)

    def link(self, label: list[Piece], href: str | None, classes: list[str]) -> list[Piece]:
        if href and "footnote-ref" in classes:
            return [Piece("markup", f"[^{footnote_name(href)}]")]
        if href is None or href.strip().lower().startswith(("javascript:", "data:")):
            return label
        return within("a", on_one_line(label), self._destination(href))

    def _image(self, node: LexborNode, classes: list[str]) -> list[Piece]:
        words, source = node.attrs.get("alt") or node.attrs.get("title") or "", node.attrs.get("src")
        if not source or source.startswith("data:") or {"twemoji", "emojione", "gemoji"} & {*classes}:
            return text(words)
        return within("img", text(words.strip()), self._destination(source))


def footnote_name(anchor: str) -> str:
    return re.sub(r"[\s\][]", "-", anchor.partition("fn:")[2] or anchor.lstrip("#"))


def formula(node: LexborNode) -> list[Piece]:
    source = node.css_first('script, annotation[encoding="application/x-tex"]')
    if node.tag == "math" and source is None and not node.attrs.get("alttext"):
        return [Piece("markup", collapsed(node.html or ""))]
    # Drop TeX comments: once the lines are joined, a `%` would comment out the rest of the formula.
    tex = re.sub(r"(?<!\\)%.*\n", "\n", node.attrs.get("alttext") or (source or node).text()).strip()
    if bare := _TEX.fullmatch(tex):
        tex = (bare[1] or bare[2] or "").strip()
    is_apart = node.tag == "div" or "display" in (node.attrs.get("type") or "")
    dollars = "$$" if is_apart else "$"
    return [Piece("markup", dollars + collapsed(tex) + dollars)] if tex else []


def _icon(node: LexborNode, classes: list[str]) -> str:
    """An icon without a name gets a hash of its SVG, so that a tick and a cross still differ."""
    title = node.css_first("title")
    meaning = node.attrs.get("title") or node.attrs.get("aria-label") or (title.text() if title else "")
    if words := [label.text() for label in node.css("text")]:
        return " ".join([meaning, *words]).strip()
    drawing = node.css_first("svg") or node
    name = node.attrs.get(ICON) or f"icon-{crc32((drawing.inner_html or '').encode()):08x}"
    # A class may be all that tells a green dot from a red one.
    looks = [one for one in classes_of(node) if one not in _ICON_LAYOUT] if "twemoji" in classes else []
    note = meaning or " ".join(looks)
    return f":{name}: ({note})" if note else f":{name}:"
