"""What every page can get: the read-only site tools, and the page menu."""

import re
import shlex
import unicodedata
from typing import Any
from urllib.parse import quote

from mkdocs_webmcp.built.scan import pages
from mkdocs_webmcp.built.scan.site_tools import READ_PAGE, SITE_TOOLS
from mkdocs_webmcp.built.site import Site, origin_of
from mkdocs_webmcp.wording import words

# The read-only tools that every page can register through the imperative API.

NO_INDEX = "site_tools: the site has no search index, so it gets read_page alone; add the 'search' plugin"

LLMS_TXT = "llms.txt"

_ENCRYPTED = re.compile(rb"""<div\s[^<>]*\bid=["']?mkdocs-encrypted-content""")
_OPENS_WITH_JINJA = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<!--.*?-->)*+\{[{%#]", re.DOTALL)
_JINJA = re.compile(rb"\{%[-+]?\s*[a-z]|\{\{-?\s*[a-z]")
_DOCUMENT = re.compile(rb"<(?:!doctype|html|head|body|title)[\s>]", re.IGNORECASE)
_INDEXES = ("search/search_index.json", "search.json")


def search_index(site: Site) -> str | None:
    return next(filter(site.file_at, _INDEXES), None)


def has_markdown(path: str, data: bytes) -> bool:
    """Whether a page has content to write beside it."""
    is_encrypted = b"mkdocs-encrypted-content" in data and _ENCRYPTED.search(data)
    if not data.strip() or path == "404.html" or is_encrypted:
        return False
    return not _is_template(data) and not pages.redirects(data)


def _is_template(data: bytes) -> bool:
    """Whether it is Jinja that was never rendered. A page that only quotes Jinja is a whole document."""
    return bool(_OPENS_WITH_JINJA.match(data) or (not _DOCUMENT.search(data) and _JINJA.search(data)))


def settings_for(index: str | None) -> dict[str, Any]:
    """What `assets/site/tools.js` is given."""
    return {"index": index, "tools": SITE_TOOLS if index else [READ_PAGE]}


# The settings that a page passes to the page menu's script.

MENU_MARKER = "data-webmcp-page-menu"
MENU_WORDS = "menu"
"""The menu's section of the locale files."""


def menu_settings_for(site: Site, copy: str | None, language: str, mcp_url: str | None) -> dict[str, Any]:
    """`copy` is the path of the page's Markdown copy. A page without one shows no menu."""
    settings = {"copy": copy and quote(copy, errors="surrogateescape"), "words": words(language)[MENU_WORDS]}
    if not mcp_url:
        return settings
    name = _slug(site.name or "") or _slug(origin_of(mcp_url)[1]) or "docs"
    command = shlex.join(["claude", "mcp", "add", "--transport", "http", name, mcp_url])
    return settings | {"server": {"name": name, "url": mcp_url, "command": command}}


def _slug(name: str) -> str:
    """Clients put a server's name before its tools' names, which must be short and ASCII."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", plain)[:30].strip("-")
