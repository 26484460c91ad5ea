"""Where a page's content is, and which of it is hidden. The Markdown copy and the search agree on both."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.vocabulary import is_hidden

_CONTENT = ("article.md-content__inner", "[role=main]", "main", "article", "body")
_MAYBE_HIDDEN = "[hidden], [style], .hidden, .d-none"
_TAB_PANEL = re.compile(r"tab(?:bed|s)?[-_]*(?:pane|panel|content|block|item)$", re.IGNORECASE)


def main_element_of(document: LexborHTMLParser) -> LexborNode | None:
    return next(filter(None, map(document.css_first, _CONTENT)), None)


def hidden_in(content: LexborNode) -> list[LexborNode]:
    return [
        node
        for node in content.css(_MAYBE_HIDDEN)
        if is_hidden(node.attributes) and node.mem_id != content.mem_id and not _can_be_opened(node)
    ]


def is_meaning_of_icon(hidden: LexborNode) -> bool:
    """Whether it is all the text of a cell that also holds something else."""
    cell = around(hidden, "td", "th")
    if cell is None or cell.text().strip() != hidden.text().strip():
        return False
    return any(child.mem_id != hidden.mem_id for child in cell.iter())


def _can_be_opened(node: LexborNode) -> bool:
    """Whether it is an inactive tab, or opens when the reader searches the page."""
    is_tab = node.attrs.get("role") == "tabpanel" or any(map(_TAB_PANEL.search, classes_of(node)))
    return is_tab or node.attrs.get("hidden") == "until-found"


def around(node: LexborNode, *tags: str) -> LexborNode | None:
    parent = node.parent
    while parent and parent.tag not in tags:
        parent = parent.parent
    return parent


def classes_of(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()
