"""The rule about a page's origin trial tokens."""

import re
from datetime import datetime, timezone
from urllib.parse import urlsplit

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.splice import meta_tags
from mkdocs_webmcp.built.trial_tokens import Token, decode

_FEATURE = "WebMCP"
_CONTENT = re.compile(rb"""\bcontent\s*=\s*["']?([^"'\s>]*)""", re.IGNORECASE)
_FIX = "register the site for the WebMCP trial and use the token that you get"


def origin_trial(context: Context) -> Messages:
    tags = (tag for tag in meta_tags(context.page.data) if b"origin-trial" in tag.lower())
    tokens = [decode(content[1].decode("latin-1")) for tag in tags if (content := _CONTENT.search(tag))]
    faults = [_misfit(token, context.site.url or "") for token in tokens]
    # Beside a token that fits, the others are for other trials, or for the site's other origins.
    if all(faults):
        yield from (f"an origin trial token {fault}; {_FIX}" for fault in faults)
    for token, fault in zip(tokens, faults, strict=True):
        if token and not fault and token.expiry <= datetime.now(timezone.utc):
            yield f"an origin trial token expired on {token.expiry:%Y-%m-%d}; renew it, and remove this one"


def _misfit(token: Token | None, site_url: str) -> str | None:
    if token is None:
        return "is mangled"
    if token.feature != _FEATURE:
        return f"is for the feature {quoted(token.feature)}"
    if not _covers(token, site_url):
        return f"is for {quoted(token.origin)}, not for {quoted(site_url)}"
    return None


def _covers(token: Token, site_url: str) -> bool:
    try:
        site, origin = urlsplit(site_url), urlsplit(token.origin)
        ports = {url.port or (443 if url.scheme == "https" else 80) for url in (site, origin)}
    except ValueError:
        return False
    # Under `mkdocs serve`, or without `site_url`, the public origin is not known.
    if site.hostname in (None, "localhost", "127.0.0.1", "0.0.0.0", "::1"):
        return True
    is_subdomain = token.covers_subdomains and str(site.hostname).endswith(f".{origin.hostname}")
    return (
        site.scheme == origin.scheme
        and len(ports) == 1
        and (site.hostname == origin.hostname or is_subdomain)
    )
