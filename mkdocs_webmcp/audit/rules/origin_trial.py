"""The rule about a page's origin trial tokens."""

from datetime import UTC, datetime

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.inject.trial_tokens import Token, decode
from mkdocs_webmcp.built.scan.pages import http_equiv
from mkdocs_webmcp.built.site import origin_of

_FEATURE = "WebMCP"
_FIX = "register the site for the WebMCP trial and use the token that you get"


def origin_trial(context: Context) -> Messages:
    """With a bad token, visitors get no WebMCP, and the browser does not say why. A token is bad if it is
    damaged, has expired, is for another origin or feature, or was issued with third-party matching.
    Register the origin of `site_url` for the WebMCP trial, and put the new token in `origin_trial`. Tokens
    for other origins or trials may stay, as long as one token fits.

    ```diff
    -<meta http-equiv="origin-trial" content="half-a-token">
     <form toolname="find" tooldescription="Find a car."><button>Find</button></form>
    ```
    """
    tokens = [decode(content.strip()) for content in http_equiv(context.page.data, "origin-trial")]
    problems = [_misfit(token, context.site.url or "") for token in tokens]
    # If one token fits, the others are probably for other trials, or for the site's other origins.
    if all(problems):
        yield from (f"an origin trial token {problem}; {_FIX}" for problem in problems)
    for token, problem in zip(tokens, problems, strict=True):
        if token and not problem and token.expiry <= datetime.now(UTC):
            yield f"an origin trial token expired on {token.expiry:%Y-%m-%d}; renew it, and remove this one"


def _misfit(token: Token | None, site_url: str) -> str | None:
    if token is None:
        return "is mangled"
    if token.feature != _FEATURE:
        return f"is for the feature {quoted(token.feature)}"
    if token.third_party:
        return "was issued with third-party matching, so it does not work in a page's own <meta>"
    if not _covers(token, site_url):
        return f"is for {quoted(token.origin)}, not for {quoted(site_url)}"
    return None


def _covers(token: Token, site_url: str) -> bool:
    scheme, host, port = origin_of(site_url)
    # Under `mkdocs serve`, or without `site_url`, the public origin is not known.
    if host in ("", "localhost", "127.0.0.1", "0.0.0.0", "::1"):
        return True
    try:
        covered = origin_of(token.origin)
    except ValueError:
        return False
    is_subdomain = token.covers_subdomains and host.endswith(f".{covered[1]}")
    return covered == (scheme, covered[1] if is_subdomain else host, port)
