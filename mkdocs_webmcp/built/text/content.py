"""Finds a page's content among its theme's markup."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

_CONTENT = ("article.md-content__inner", "[role=main]", "main", "article", "body")
_NOT_CONTENT = """script:not([type^="math/tex"]), style, noscript, template, nav, footer, button, select,
  textarea, input:not([type=checkbox]), .tabbed-set > input, [hidden], webmcp-controls, form:not([toolname]),
  .headerlink, .linenos, .lineno, .footnote-backref, .footnote > hr, .MathJax_Preview, .katex-html,
  .md-content__button, .md-source-file, .md-feedback, #__comments"""


def content_of(document: LexborHTMLParser) -> LexborNode | None:
    """The element that holds the content. The theme's controls are removed from it, in `document`."""
    content = next(filter(None, map(document.css_first, _CONTENT)), None)
    if content is None:
        return None
    # A blog's index has an article for each post.
    if content.tag == "article" and not classes_of(content) and len(document.css("article")) > 1:
        content = document.body or content
    for node in content.css(_NOT_CONTENT):
        if node.mem_id != content.mem_id:
            node.decompose(recursive=False)
    for node in content.css("pre br"):
        node.replace_with("\n")
    # A hidden tag may be all that says what an icon means, so it stays, apart from the cell's visible text.
    for node in content.css('td [style*="none"]'):
        node.insert_before(" ")
    return content


def classes_of(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()
