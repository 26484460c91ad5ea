"""Lists the pages that redirect, so that `read_page` can follow them without reading HTML."""

import re
from html import unescape
from urllib.parse import urljoin

from mkdocs_webmcp.built.scan import pages
from mkdocs_webmcp.built.site import Site, resolve

# A pattern, since mike and Material keep the tag in a <noscript>, which a parser reads as text.
_REFRESH = re.compile(rb"""(?i)<meta\s(?=[^<>]*http-equiv\s*=\s*["']?refresh)[^<>]*>""")
_CONTENT = re.compile(r"""(?i)\scontent\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_DELAY = re.compile(r"(?i)^[\d.\s]*[;,]?\s*(?:url\s*=\s*)?")


def entry_for(page: pages.Page, site: Site) -> dict[str, str]:
    """The page's path without its ending, with where it leads. Empty unless the page redirects."""
    tag = _REFRESH.search(page.data) if pages.redirects(page.data) else None
    content = _CONTENT.search(tag[0].decode(errors="replace")) if tag else None
    if not content:
        return {}
    written = _DELAY.sub("", unescape("".join(content.groups("")))).strip().strip("'\"")
    target = resolve(written, page.base_url)
    # A target within the site is kept relative, so that it also holds in a preview at another address.
    for root in (urljoin(site.url or "", site.mount), site.mount):
        if target.startswith(root) and not target.startswith("//"):
            target = "./" + target.removeprefix(root)
    return {page.path.rpartition(".")[0]: target}
