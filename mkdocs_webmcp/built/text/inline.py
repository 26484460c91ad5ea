"""Markdown for what stands within a line."""

import re
from collections.abc import Callable
from functools import cache
from zlib import crc32

from selectolax.lexbor import LexborNode

from mkdocs_webmcp.built.text.content import classes_of
from mkdocs_webmcp.vocabulary import ICON

_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "del": "~~", "s": "~~", "strike": "~~", "q": '"'}
_AS_HTML = ("sup", "sub", "ins", "mark")
TAGS = frozenset(
    "-text -comment a abbr acronym audio bdi bdo big br cite code data dfn font iframe img input kbd label "  # noqa: SIM905
    "math picture rp rt ruby samp script small source span svg time tt u var video wbr".split()
).union(_MARKS, _AS_HTML)

_SPACE = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")
_MARKUP = re.compile(
    r"[*`]|_(?:(?<![^\W_]_)|(?![^\W_]))|<(?=[A-Za-z/!?])|\](?=[(:])|~(?=~)|&(?=#?\w+;)|\\(?!\w)"
)
_MAYBE_MARKUP = re.compile(r"[*`_<\]~&\\]")
_TICKS = re.compile("`+")
_UNSAFE_IN_URL = re.compile(r"[\x00-\x20()<>|`\\]")
_ICON_FONT = re.compile(r"(?:fa|bi|mdi|icon|octicon|glyphicon)-(?!solid$|regular$|brands$|fw$|lg$)[\w-]+")
_ICON_LAYOUT = ("twemoji", "lg", "middle")
_SYMBOL = re.compile(r"doc-symbol-(?!heading$|toc$)(\w+)")
_TEX = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)


def escaped(text: str) -> str:
    """On one line, and with no character that Markdown would take for markup."""
    if "  " in text or not text.isprintable():
        text = _SPACE.sub(" ", text)
    return _MARKUP.sub(r"\\\g<0>", text) if _MAYBE_MARKUP.search(text) else text


def ticks_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _TICKS.findall(text))])


def code(text: str) -> str:
    text = text.replace("\n", " ")
    if "`" not in text:
        return f"`{text}`" if text.strip() else text
    ticks, room = ticks_for(text, 1), " " * ("`" in (text[:1], text[-1:]))
    return f"{ticks}{room}{text}{room}{ticks}"


def destination(url: str) -> str:
    return _UNSAFE_IN_URL.sub(lambda found: f"%{ord(found[0]):02X}", url)


def label(text: str) -> str:
    """Escaped text, fit to stand between a link's brackets."""
    if (
        "`" in text
        or ("[" not in text and "]" not in text)
        or text.count("[") == text.count("]") - text.count("\\]")
    ):
        return text
    return re.sub(r"(?<!\\)[][]", r"\\\g<0>", text)


def joined(pieces: list[str]) -> str:
    """With one space where two pieces each bring their own."""
    text = "".join(pieces)
    if "  " not in text and "\n " not in text:
        return text
    kept = [""]
    for piece in pieces:
        if text := piece.lstrip(" ") if kept[-1].endswith((" ", "\n")) else piece:
            kept.append(text)
    return "".join(kept)


def _around(text: str, opening: str, closing: str) -> str:
    """Markdown wants the spaces outside the marks."""
    core = text.strip()
    return text.replace(core, opening + core + closing, 1) if core else text


class Inline:
    """A line break is written as a newline. `ids` gathers the anchors that were passed."""

    def __init__(self, url_for: Callable[[str], str]) -> None:
        self._destination = cache(lambda url: destination(url_for(url)))
        self.ids: list[str] = []

    def within(self, node: LexborNode) -> str:
        return joined([self.of(child) for child in node.iter(include_text=True)])

    def of(self, node: LexborNode) -> str:
        tag = node.tag or ""
        if tag == "-text":
            text = node.text_content or ""
            return " " if text == "\n" else escaped(text)
        if not node.is_element_node:
            return ""
        attributes = node.attributes
        # Most of a page's elements are this plain.
        if not attributes and tag == "code":
            return self._code(node, [])
        if not attributes and tag in _MARKS:
            return _around(self.within(node), _MARKS[tag], _MARKS[tag])
        if anchor := attributes.get("id") or (tag == "a" and attributes.get("name")):
            self.ids.append(anchor)
        classes = (attributes.get("class") or "").split()
        if (whole := self._whole(node, tag, classes)) is not None:
            return whole
        text = self.within(node)
        if not text and (names := [name for name in classes if _ICON_FONT.fullmatch(name)]):
            return f":{'-'.join(names)}:"
        if tag == "a":
            return self.link(text, attributes.get("href"), classes)
        if tag in _MARKS:
            return _around(text, _MARKS[tag], _MARKS[tag])
        if tag in _AS_HTML and not text.startswith("[^"):
            return _around(text, f"<{tag}>", f"</{tag}>")
        if tag in TAGS:
            return text
        return f"\n{'- ' * (tag == 'li')}{text.strip()}\n"

    def _whole(self, node: LexborNode, tag: str, classes: list[str]) -> str | None:
        """For an element whose children are not converted one by one."""
        if tag in ("code", "tt", "samp"):
            return self._code(node, classes)
        if tag == "br":
            return "\n"
        if tag == "input":
            return "[x] " if "checked" in node.attrs else "[ ] "
        if tag in ("script", "math") or "arithmatex" in classes:
            return formula(node)
        if tag == "img":
            return self._image(node, classes)
        if tag == "svg" or "twemoji" in classes:
            return _icon(node, classes)
        if tag in ("iframe", "video", "audio"):
            source = node.css_first("[src]")
            return self.link(
                escaped(node.attrs.get("title") or tag), source.attrs["src"] if source else None, []
            )
        return None

    def _code(self, node: LexborNode, classes: list[str]) -> str:
        text, first = node.text(), node.child
        if first is None:
            # mkdocstrings leaves it to a stylesheet to write "class" or "method" here.
            return " ".join(found[1] for name in classes if (found := _SYMBOL.fullmatch(name)))
        # Markdown has no link within code, but it has code within a link.
        if first.tag == "a" and first.text() == text:
            return self.link(code(text), first.attrs.get("href"), [])
        return code(text)

    def link(self, text: str, href: str | None, classes: list[str]) -> str:
        if href and "footnote-ref" in classes:
            return f"[^{footnote_name(href)}]"
        if href is None or href.strip().lower().startswith(("javascript:", "data:")):
            return text
        text = label(text.replace("\n", " "))
        return _around(text, "[", f"]({self._destination(href)})")

    def _image(self, node: LexborNode, classes: list[str]) -> str:
        text, source = escaped(node.attrs.get("alt") or node.attrs.get("title") or ""), node.attrs.get("src")
        if not source or source.startswith("data:") or {"twemoji", "emojione", "gemoji"} & {*classes}:
            return text
        return f"![{label(text)}]({self._destination(source)})"


def footnote_name(anchor: str) -> str:
    return re.sub(r"[\s\][]", "-", anchor.partition("fn:")[2] or anchor.lstrip("#"))


def formula(node: LexborNode) -> str:
    source = node.css_first('script, annotation[encoding="application/x-tex"]')
    if node.tag == "math" and source is None and not node.attrs.get("alttext"):
        return _SPACE.sub(" ", node.html or "")
    # A comment would swallow the rest once the lines are one.
    tex = re.sub(r"(?<!\\)%.*\n", "\n", node.attrs.get("alttext") or (source or node).text()).strip()
    if bare := _TEX.fullmatch(tex):
        tex = (bare[1] or bare[2] or "").strip()
    is_apart = node.tag == "div" or "display" in (node.attrs.get("type") or "")
    return _around(_SPACE.sub(" ", tex), *["$$" if is_apart else "$"] * 2)


def _icon(node: LexborNode, classes: list[str]) -> str:
    """One without a name is called after its drawing, so that a tick and a cross still differ."""
    title = node.css_first("title")
    meaning = node.attrs.get("title") or node.attrs.get("aria-label") or (title.text() if title else "")
    if words := [escaped(text.text()) for text in node.css("text")]:
        return " ".join([escaped(meaning), *words]).strip()
    drawing = node.css_first("svg") or node
    name = node.attrs.get(ICON) or f"icon-{crc32((drawing.inner_html or '').encode()):08x}"
    # A class may be all that tells a green dot from a red one.
    looks = [one for one in classes_of(node) if one not in _ICON_LAYOUT] if "twemoji" in classes else []
    note = escaped(meaning or " ".join(looks))
    return f":{name}:" + f" ({note})" * bool(note)
