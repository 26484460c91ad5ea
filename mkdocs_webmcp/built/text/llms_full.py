"""`llms-full.txt`: the pages of `llms.txt`, in one file."""

import re
from functools import cache

from mkdocs_webmcp.built.site import Site, resolve, url_of
from mkdocs_webmcp.built.text import llms

FILE_NAME = "llms-full.txt"

# Code, escapes and formulas are matched so that a link quoted within them is passed over.
_LINK = re.compile(
    r"(?P<fence>`{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence)$|\\.|(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)"
    r"|\$\$.*?\$\$|\$[^\s$][^$/#\n]*[^\s$]\$|\]\((?P<url>[^\s()]+)\)",
    re.MULTILINE,
)


def render(site: Site, entries: list[llms.Entry]) -> str:
    sections = llms.sections_of(entries, site.nav or {})
    pages = (_page(site, entry) for listed in sections.values() for entry in listed)
    return "\n".join([*llms.opening(site, entries), llms.SIGNATURE, "", *pages])


def _page(site: Site, entry: llms.Entry) -> str:
    page = url_of(entry.path)

    @cache
    def from_the_root(url: str) -> str:
        return llms.url_in(site, resolve(url, page))

    def rewritten(found: re.Match[str]) -> str:
        return f"]({from_the_root(found['url'])})" if found["url"] else found[0]

    body = entry.markdown.rstrip().rpartition("\n")[0].strip()  # The last line lists the anchors.
    return f"---\n\nSource: {llms.url_in(site, page)}\n\n{_LINK.sub(rewritten, body)}\n"
