"""Inline Markdown in labels and hints, with the page's own extensions but without raw HTML."""

import html
import re
from copy import copy
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html, strip_tags
from markdown.treeprocessors import InlineProcessor
from markdown.util import STX, Registry

from mkdocs_webmcp.forms.markup.elements import element, verbatim

_NOT_IN_FORMS = ("html", "footnote")
_SHORTCODE = re.compile(r"(?<!\S):[\w+-]+:(?!\S)")


class InlineMarkdown:
    def __init__(self, md: Markdown) -> None:
        self.md = md
        self.processor = InlineProcessor(md)
        left_out = [md.inlinePatterns[name] for name in _NOT_IN_FORMS if name in md.inlinePatterns]
        patterns: Registry[Any] = Registry()
        for index, pattern in enumerate(md.inlinePatterns):
            if pattern not in left_out:
                patterns.register(pattern, str(index), priority=-index)
        self.processor.inlinePatterns = patterns

    def fill(self, node: Element, text: str) -> Element:
        """Make `text`, rendered, the contents of `node`."""
        holder = Element("div")
        holder.append(node)
        tail, node.tail = node.tail, None
        node.text = " ".join(line.strip() for line in text.splitlines())
        self.processor.run(holder)
        node.tail = tail
        return node

    def label(self, node: Element, text: str, name: str) -> Element:
        """Like `fill`. If `text` is nothing but icons, screen readers and agents get `name` for them."""
        self.fill(node, text)
        if len(node) and not self.plain_text(node).strip():
            icons = element("span", {"role": "img", "aria-label": name, "title": name}, *node)
            # The browser makes a parameter's title of the label's text, hidden or not.
            node[:] = [icons, element("span", {"hidden": True}, text=name)]
        return node

    def caption(self, node: Element, text: str, name: str) -> Element:
        """Writes plain text, so `*.py` and `__init__` stay as they are. Text with an icon is Markdown."""
        if self._has_icon(text):
            return self.label(node, text, name)
        node.text = verbatim(text)
        return node

    def caption_text(self, text: str, name: str) -> str:
        """The text that `caption` shows, without its icons."""
        if not self._has_icon(text):
            return text
        return self.plain_text(self.label(Element("span"), text, name)).strip()

    def _has_icon(self, text: str) -> bool:
        codes = _SHORTCODE.findall(text) if "emoji" in self.md.inlinePatterns else []
        return any(code not in self.plain_text(self.fill(Element("span"), code)) for code in codes)

    def html(self, text: str) -> str:
        return render_inner_html(self.fill(Element("span"), text), self.md)

    def plain_text(self, node: Element) -> str:
        if len(node) == 0 and STX not in (node.text or ""):
            return node.text or ""
        node = copy(node)
        node.tail = None
        return html.unescape(strip_tags(render_inner_html(node, self.md)))
