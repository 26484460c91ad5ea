"""A built page as Markdown."""

import json
import posixpath
from dataclasses import dataclass
from urllib.parse import urlsplit

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import resolve
from mkdocs_webmcp.built.text.blocks import Writer
from mkdocs_webmcp.built.text.content import content_of
from mkdocs_webmcp.built.text.inline import Inline
from mkdocs_webmcp.built.text.markdown import paragraph
from mkdocs_webmcp.built.text.pieces import text

ANCHORS = "<!-- webmcp anchors: "
"""Starts a copy's last line, which maps anchors to lines for `read_page`, and marks the file as ours."""


@dataclass(frozen=True)
class PageText:
    title: str
    description: str
    markdown: str


def convert(page: Page) -> PageText:
    options = LexborDocumentOptions.WO_EVENTS
    document = LexborHTMLParser(page.data, encoding=True, scripting=True, options=options)
    title, description = document.css_first("title"), document.css_first("meta[name=description]")
    name, summary = title.text() if title else "", description and description.attrs.get("content")
    writer = Writer(
        Inline(lambda href: _link_from_copy(page, href)), {form.name: form.tool for form in page.registered}
    )
    if content := content_of(document):
        try:
            writer.children(content)
        except RecursionError:  # Hundreds of tags that were never closed.
            writer.lines, writer.anchors = paragraph(text(content.text(separator=" "))), {}
    anchors = json.dumps(writer.anchors, ensure_ascii=False, separators=(",", ":")).replace(">", r"\u003e")
    markdown = "\n".join([*writer.lines, "", f"{ANCHORS}{anchors} -->\n"])
    return PageText(writer.title or name, summary or "", markdown)


def _link_from_copy(page: Page, href: str) -> str:
    """Rewrites a page's link so that it leads to the same place from the page's Markdown copy."""
    href = href.strip()
    if page.base_href:
        try:
            target = resolve(href, page.base_url)
            is_relative = not urlsplit(target).scheme
        except ValueError:
            return href
        return "../" * page.path.count("/") + target if is_relative and target[:1] != "/" else target
    return (posixpath.basename(page.url) or "./") + href if href[:1] in ("", "#", "?") else href
