"""Reads the <base> and <meta> tags of a page's head. Only those tags are parsed, and only if needed."""

import re
from collections.abc import Iterator

from mkdocs_webmcp.built import splice

_REFRESH = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_AT_ONCE = re.compile(r"\s*0+(?:\.[\d.]*)?[\s;,]+[^\s;,]")
_SCRIPTED = re.compile(rb"\blocation(?:\.replace\(|\.href\s*=[^=])")


def base_href(data: bytes) -> str:
    tags = map(_attributes, splice.base_tags(data) if b"<base" in data.lower() else ())
    return next((tag["href"] or "" for tag in tags if "href" in tag), "").strip()


def redirects(data: bytes) -> bool:
    """Whether the page sends the browser elsewhere as soon as it opens."""
    if b"refresh" not in data.lower():
        return False
    if refreshes := list(http_equiv(data, "refresh")):
        return any(map(_AT_ONCE.match, refreshes))
    # mike and Material redirect by script, and keep the refresh in a <noscript>.
    head = data[: splice.end_of_head(data)]
    return bool(_REFRESH.search(head) and _SCRIPTED.search(head))


def http_equiv(data: bytes, name: str) -> Iterator[str]:
    """The content of each `<meta http-equiv=name>` in the head. `name` is in lower case."""
    for tag in (_attributes(tag) for tag in splice.meta_tags(data) if name.encode() in tag.lower()):
        if (tag.get("http-equiv") or "").lower() == name:
            yield tag.get("content") or ""


def _attributes(tag: bytes) -> dict[str, str | None]:
    from selectolax.lexbor import LexborHTMLParser

    element = LexborHTMLParser(tag.decode(errors="replace")).css_first("base, meta")
    return element.attributes if element else {}
