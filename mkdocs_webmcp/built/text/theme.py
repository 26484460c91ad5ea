"""Finds a page's content and the site's navigation among a theme's markup."""

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.built.scan.content import around, classes_of, hidden_in, main_element_of
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Nav, Site, resolve

# Finds a page's content among its theme's markup.

_NOT_CONTENT = """script:not([type^="math/tex"]), style, noscript, template, nav, footer, button, select,
  textarea, input:not([type=checkbox]), .tabbed-set > input, webmcp-controls,
  form:not([toolname], [data-webmcp-name]),
  .headerlink, .linenos, .lineno, .footnote-backref, .footnote > hr, .MathJax_Preview, .katex-html,
  .md-content__button, .md-source-file, .md-feedback, #__comments, rp,
  img[src$="#only-dark"], img[src$="#gh-dark-mode-only"]"""
# Its earlier releases give the source no class of its own.
_MKDOCSTRINGS_SOURCE = """details.mkdocstrings-source:not([open]),
  .doc-contents > details.quote:not([open]):has(> summary > code):has(> .highlight, > .highlighttable)"""
# mkdocs-jupyter repeats each cell for its copy button.
_NOTEBOOK_CONTROLS = "clipboard-copy, .clipboard-copy-txt, .jp-InputPrompt, .jp-OutputPrompt, .anchor-link"
_LEFT_OUT = f"{_NOT_CONTENT}, {_MKDOCSTRINGS_SOURCE}, {_NOTEBOOK_CONTROLS}"
_LINK_TARGETS = ("a", "span", "h1", "h2", "h3", "h4", "h5", "h6")


def content_of(document: LexborHTMLParser) -> LexborNode | None:
    """The element that holds the content. The theme's controls are removed from it, in `document`."""
    content = main_element_of(document)
    if content is None:
        return None
    # A blog's index has an article for each post.
    if content.tag == "article" and not classes_of(content) and len(document.css("article")) > 1:
        content = document.body or content
    _take_in_hero(content)
    for node in content.css(_LEFT_OUT):
        if node.mem_id != content.mem_id:
            node.decompose(recursive=False)
    _remove_hidden(document, content)
    for node in content.css("pre br"):
        node.replace_with("\n")
    for reading in content.css("rt"):
        if reading.text().strip():
            reading.insert_before("(")
            reading.insert_after(")")
    return content


def _take_in_hero(content: LexborNode) -> None:
    """A landing page's text is often in Material's `hero` or `tabs` block, which precede `main`."""
    main = content if content.tag == "main" else around(content, "main")
    if not (main and main.parent and "md-container" in classes_of(main.parent)):
        return
    first = content.first_child
    add = first.insert_before if first else content.insert_child
    for part in list(takewhile(lambda child: child.tag != "main", main.parent.iter())):
        if part.tag != "nav":
            add(part)


def _remove_hidden(document: LexborHTMLParser, content: LexborNode) -> None:
    hidden = hidden_in(content)
    cells = [(around(node, "td", "th"), node.text()) for node in hidden]
    for node in hidden:
        if node.id and node.tag in _LINK_TARGETS:  # A link may still lead here.
            anchor = document.create_node("a")
            anchor.attrs["id"] = node.id
            node.insert_before(anchor)
        node.decompose(recursive=False)
    # As in a lookup: where people see only an icon, the hidden text is all that says what it means.
    meanings = [
        (cell, words) for cell, words in cells if cell and any(cell.iter()) and not cell.text().strip()
    ]
    for cell, words in meanings:
        cell.insert_child(f" {words}")


# Reads a site's navigation from its pages, for a generator that does not hand it over.

# Material and Zensical, readthedocs, the mkdocs theme, and then what other generators tend to use.
_MENUS = (".md-nav--primary", ".wy-menu-vertical", "#navbar-collapse > ul", "aside nav", "nav")
# With this feature of Material, a page shows only its own section in full.
_PRUNES = re.compile(rb"""features"?\s*:\s*\[[^\]]*"navigation\.prune["']""")


class NavReader:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._orders: list[list[str]] = []
        self._sections_of: Nav = {}

    def add(self, page: Page) -> None:
        if page.path == "index.html" or (page.path not in self._sections_of and _PRUNES.search(page.data)):
            self._read(page)

    def nav(self) -> Nav:
        """Merges the menus that were read. A new path goes after the one that precedes it in its menu."""
        order: list[str] = []
        for paths in self._orders:
            known, position = set(order), 0
            for path in paths:
                if path in known:
                    position = order.index(path)
                else:
                    order.insert(position, path)
                position += 1
        return {path: self._sections_of[path] for path in order if path in self._sections_of}

    def _read(self, page: Page) -> None:
        document = LexborHTMLParser(page.data, encoding=True)
        menu = next(filter(None, map(document.css_first, _MENUS)), None)
        if menu is None:
            return
        paths = []
        for link in menu.css("a[href]:not(.md-logo)"):
            if path := self._target(page, link):
                paths.append(path)
                # A pruned section is a link to its first page.
                if not (link.parent and "md-nav__item--pruned" in classes_of(link.parent)):
                    self._sections_of.setdefault(path, tuple(self._sections(page, link, menu))[::-1])
        self._orders.append(list(dict.fromkeys(paths)))

    def _sections(self, page: Page, link: LexborNode, menu: LexborNode) -> Iterator[str]:
        """The titles of the sections around a link, from the inside out."""
        node = link.parent
        while node and node.mem_id != menu.mem_id:
            title = None
            if node.tag == "li":
                inner = (one for items in node.css("ul, ol") for one in items.css("a[href]"))
                if any(self._target(page, one) for one in inner):
                    title = node.css_first("a, label, summary, button, span")
            elif node.tag == "ul":
                title = _caption_before(node)
            if title and (words := " ".join(title.text().split())):
                yield words
            node = node.parent

    def _target(self, page: Page, link: LexborNode) -> str | None:
        """The path of the page that a link opens at its top."""
        href = link.attrs.get("href") or "#"
        if "#" in href:
            return None
        url = resolve(href, page.base_url)
        path = unquote(url.removeprefix(self._site.url or "")).removeprefix(self._site.mount)
        path = path.removeprefix("./").rstrip("/")
        names = (path, f"{path}/index.html".lstrip("/"), f"{path}.html")
        return next((name for name in names if self._site.file_at(name)), None)


def _caption_before(items: LexborNode) -> LexborNode | None:
    node = items.prev
    while node and not node.is_element_node:
        node = node.prev
    return node if node and "caption" in classes_of(node) else None
