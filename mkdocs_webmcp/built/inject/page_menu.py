"""The settings that a page passes to the page menu's script."""

import re
import shlex
import unicodedata
from typing import Any
from urllib.parse import quote

from mkdocs_webmcp.built.site import Site, origin_of
from mkdocs_webmcp.wording import words

MARKER = "data-webmcp-page-menu"
WORDS = "menu"
"""The menu's section of the locale files."""


def settings_for(site: Site, copy: str | None, language: str, mcp_url: str | None) -> dict[str, Any]:
    """`copy` is the path of the page's Markdown copy. A page without one shows no menu."""
    settings = {"copy": copy and quote(copy, errors="surrogateescape"), "words": words(language)[WORDS]}
    if not mcp_url:
        return settings
    name = _slug(site.name or "") or _slug(origin_of(mcp_url)[1]) or "docs"
    command = shlex.join(["claude", "mcp", "add", "--transport", "http", name, mcp_url])
    return settings | {"server": {"name": name, "url": mcp_url, "command": command}}


def _slug(name: str) -> str:
    """Clients put a server's name before its tools' names, which must be short and ASCII."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", plain)[:30].strip("-")
