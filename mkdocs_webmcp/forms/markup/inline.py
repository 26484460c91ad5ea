"""Inline Markdown in labels and hints, with the page's own extensions but without raw HTML."""

import html
from copy import copy
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html, strip_tags
from markdown.treeprocessors import InlineProcessor
from markdown.util import STX

_NOT_IN_FORMS = ("html", "footnote")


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

    def html(self, text: str) -> str:
        return render_inner_html(self.fill(Element("span"), text), self.md)

    def plain_text(self, node: Element) -> str:
        if len(node) == 0 and STX not in (node.text or ""):
            return node.text or ""
        node = copy(node)
        node.tail = None
        return html.unescape(strip_tags(render_inner_html(node, self.md)))
