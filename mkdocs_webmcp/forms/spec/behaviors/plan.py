"""What a behavior is given, and what it asks of its form."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, AttributeValues, element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.vocabulary import Effect


@dataclass(frozen=True)
class Draft:
    block: Block
    page: PageContext
    diagnostics: Diagnostics


@dataclass(frozen=True)
class Plan:
    behavior: str
    """Also the name of the script that carries it out."""
    settings: dict[str, Any] = field(default_factory=dict)
    """Passed to that script."""
    needs_scripts: bool = True
    effect: Effect | None = None
    """The effect of a block that states none."""
    live: bool = False
    """Whether it answers while the person types, unless the block says otherwise."""
    attributes: AttributeValues = field(default_factory=dict)
    anchors: tuple[Element, ...] = ()
    compiler: Compiler | None = None
    """Of its template, if it has one."""
    fields: list[Field] | None = None
    """The block's fields, where the behavior completes them."""


def anchor(marker: str, file: str, rest: str = "") -> Element:
    """Generators and instant navigation correct the URLs of links only, so URLs travel as links.

    The generator sees `file` alone, a Markdown link or nothing. `rest` is appended once it is done.
    """
    return element("a", {marker: True, "href": file, UNRESOLVED: rest, "hidden": True})


def split_at_file(url: str, page: PageContext) -> tuple[str, str]:
    """A Markdown link to the `.md` page or the file that `url` names, if any, and the rest of `url`."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise InputError(f"{quoted(url)} is not a URL ({error}); correct it") from error
    is_page = parts.path.lower().endswith(".md")
    if parts.scheme or parts.netloc or (parts.path[:1] in ("", "/") and not is_page):
        return "", url
    try:
        uri = page.resolve(parts.path)
    except InputError:
        if is_page:
            raise
        return "", url
    if page.in_site(uri):
        return page.link_to(uri), url[len(parts.path) :]
    if is_page:
        raise page.missing(parts.path)
    return "", url  # An address that the server answers, not a file of the site.
