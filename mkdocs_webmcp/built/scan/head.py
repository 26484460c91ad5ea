"""What a page's head says of its URLs. Most pages say nothing, and are not parsed."""

import re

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
    refreshes = [_attributes(tag) for tag in splice.meta_tags(data) if _REFRESH.search(tag)]
    if refreshes:
        return any(_AT_ONCE.match(tag.get("content") or "") for tag in refreshes)
    # mike and Material redirect by script, and keep the refresh in a <noscript>.
    head = data[: splice.end_of_head(data)]
    return bool(_REFRESH.search(head) and _SCRIPTED.search(head))


def _attributes(tag: bytes) -> dict[str, str | None]:
    from selectolax.lexbor import LexborHTMLParser

    element = LexborHTMLParser(tag.decode(errors="replace")).css_first("base, meta")
    return element.attributes if element else {}
