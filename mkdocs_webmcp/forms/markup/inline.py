"""Inline Markdown in labels and hints, with the page's own extensions but without raw HTML."""

import html
import re
from copy import copy
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html, strip_tags
from markdown.treeprocessors import InlineProcessor
from markdown.util import STX

from mkdocs_webmcp.forms.markup.elements import element, verbatim

_NOT_IN_FORMS = ("html", "footnote")
_SHORTCODE = re.compile(r"(?<!\S):[\w+-]+:(?!\S)")


class InlineMarkdown:
    def __init__(self, md: Markdown) -> None:
        self.md = md
        self.processor = InlineProcessor(md)
        left_out = [md.inlinePatterns[name] for name in _NOT_IN_FORMS if name in md.inlinePatterns]
        # The processor only counts and indexes them, and a list is quicker to build than a registry.
        patterns: Any = [pattern for pattern in md.inlinePatterns if pattern not in left_out]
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
        """Plain text, so that `*.py` and `__init__` stay as they are. With an icon, it is a `label`."""
        if any(
            code not in self.plain_text(self.fill(Element("span"), code)) for code in self._icons_in(text)
        ):
            return self.label(node, text, name)
        node.text = verbatim(text)
        return node

    def _icons_in(self, text: str) -> list[str]:
        return _SHORTCODE.findall(text) if "emoji" in self.md.inlinePatterns else []

    def html(self, text: str) -> str:
        return render_inner_html(self.fill(Element("span"), text), self.md)

    def plain_text(self, node: Element) -> str:
        if len(node) == 0 and STX not in (node.text or ""):
            return node.text or ""
        node = copy(node)
        node.tail = None
        return html.unescape(strip_tags(render_inner_html(node, self.md)))
