"""`about`: the text above a form's fields."""

from contextlib import suppress
from xml.etree.ElementTree import Element

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.markup.commonmark import tree_of
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED
from mkdocs_webmcp.forms.markup.first_answer import element_of
from mkdocs_webmcp.forms.page import PageContext


def about_element(text: str, page: PageContext) -> Element:
    node = element_of(engine.for_builds().call("allowedTree", tree_of(text)))
    node.set("class", "webmcp-about")
    for code in node.iter("pre"):  # It scrolls sideways, so the keyboard must reach it.
        code.attrib |= {"tabindex": "0", "dir": "ltr"}
    for anchor in node.findall(".//a"):
        if UNRESOLVED not in anchor.attrib:  # MkDocs fails on a link without a URL.
            anchor.tag = "span"
            continue
        link, mark, fragment = anchor.attrib[UNRESOLVED].partition("#")
        with suppress(InputError):  # It leads out of the site.
            if link.endswith(".md") and page.in_site(uri := page.resolve(link)):
                anchor.attrib |= {"href": page.link_to(uri), UNRESOLVED: mark + fragment}
    return node
