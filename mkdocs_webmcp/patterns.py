"""HTML's `pattern` attribute, which is a JavaScript regular expression with the v flag."""

import re
from functools import lru_cache

_MAX_ALTERNATIVES = 5_000


@lru_cache(maxsize=256)
def pattern_problem(pattern: str) -> str | None:
    """Why the browser drops a `pattern` attribute, and the fix; None if it keeps it."""
    import regress

    if pattern.count("|") > _MAX_ALTERNATIVES:
        return None  # Too many to check: regress would overflow the stack.
    try:
        regress.Regex(pattern, "uv")
    except regress.RegressError as error:
        return (
            f"does not compile with JavaScript's v flag ({error}), so the browser ignores it; "
            r"inside [...], write \- for a hyphen and escape ( ) [ ] { } / |"
        )
    return None


def matches(pattern: str, text: str) -> bool:
    """Matches on behalf of the core, since the embedded engine lacks part of the v flag."""
    import regress

    if pattern_problem(pattern) or pattern.count("|") > _MAX_ALTERNATIVES:
        return True
    return regress.Regex(f"^(?:{pattern})$", "uv").find(text) is not None


def search(pattern: str, text: str) -> bool:
    """Whether a JSON Schema `pattern`, which has the u flag, matches any part of the text."""
    import regress

    return not compiles(pattern, "u") or regress.Regex(pattern, "u").find(text) is not None


def compiles(pattern: str, flags: str) -> bool:
    import regress

    if pattern.count("|") > _MAX_ALTERNATIVES:
        return False
    try:
        regress.Regex(pattern, flags)
    except regress.RegressError:
        return False
    return True


def matches_if_quick(pattern: str, text: str) -> bool:
    """Nothing can interrupt a match, so one that might backtrack for ever is left to the browser."""
    repeats = len(re.findall(r"[*+?{]", pattern))
    is_slow = (re.search(r"\)[*+{]", pattern) and len(text) > 16) or len(text) ** min(repeats, 12) > 10**12
    return bool(is_slow) or matches(pattern, text)


def is_portable(pattern: str) -> bool:
    """Whether it means the same to a JSON Schema validator, which uses the `u` flag and not `v`."""
    import regress

    if pattern.count("|") > _MAX_ALTERNATIVES or re.search(r"--|&&|\\q\{|\[[^\]]*\[", pattern):
        return False
    try:
        regress.Regex(pattern, "u")
    except regress.RegressError:
        return False
    return True
