"""Patterns, which are JavaScript's regular expressions.

HTML's `pattern` has the v flag and matches a whole text. JSON Schema's has the u flag and matches any part.
Nothing can interrupt a match, so `speed.py` finds beforehand whether one could hang.
"""

import re
from functools import lru_cache

from mkdocs_webmcp.patterns.speed import MIN_LENGTH, advice, matches_without_backtracking, speed_of
from mkdocs_webmcp.patterns.syntax import compiled

_MAX_ALTERNATIVES = 5_000
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=1024)
def _syntax_error(pattern: str, flags: str) -> str | None:
    import regress

    try:
        compiled(pattern, flags)
    except (regress.RegressError, UnicodeEncodeError) as error:
        return str(error)
    return None


def _is_too_large(pattern: str) -> bool:
    """With so many alternatives, regress would overflow the stack."""
    return pattern.count("|") > _MAX_ALTERNATIVES


def compiles(pattern: str, *, whole: bool) -> bool:
    return not _is_too_large(pattern) and not _syntax_error(pattern, "uv" if whole else "u")


def pattern_problem(pattern: str) -> str | None:
    """Why the browser drops a `pattern` attribute, and the fix; None if it keeps it."""
    if _is_too_large(pattern) or not (error := _syntax_error(pattern, "uv")):
        return None
    return (
        f"does not compile with JavaScript's v flag ({error}), so the browser ignores it; "
        r"inside [...], write \- for a hyphen and escape ( ) [ ] { } / |"
    )


def longest_text(pattern: str, whole: bool = True) -> int | None:
    """The longest text that the pattern checks quickly. None if it needs no limit."""
    return speed_of(pattern, whole).longest if compiles(pattern, whole=whole) else None


def can_hang(pattern: str, *, whole: bool, maxlength: int | None = None) -> bool:
    """Whether it is slow even on a text of an ordinary length, or of `maxlength` if that is less."""
    longest = longest_text(pattern, whole)
    return longest is not None and longest < min(maxlength or MIN_LENGTH, MIN_LENGTH)


def speed_problem(pattern: str, maxlength: int | None = None) -> str | None:
    """Why a `pattern` attribute could hang, and the fix; None if it cannot."""
    if not can_hang(pattern, whole=True, maxlength=maxlength):
        return None
    longest = longest_text(pattern)
    other_fix = f"; or set 'maxlength' to {longest} or less" if longest else ""
    return f"could hang on some values, since {advice(pattern)}{other_fix}"


def matches(pattern: str, text: str) -> bool:
    """Matches on behalf of the core, since the embedded engine lacks part of the v flag."""
    return _is_found(pattern, text, whole=True)


def search(pattern: str, text: str) -> bool:
    """Whether a JSON Schema `pattern` matches any part of the text."""
    return _is_found(pattern, text, whole=False)


def _is_found(pattern: str, text: str, *, whole: bool) -> bool:
    """Safe with any pattern, since a site that an earlier release built can have one that hangs."""
    if not compiles(pattern, whole=whole):
        return True
    text = _SURROGATE.sub("\ufffd", text)  # regress takes no half of a character.
    longest = longest_text(pattern, whole)
    if longest is not None and len(text) > longest:
        return matches_without_backtracking(pattern, text, whole)
    regex = compiled(f"^(?:{pattern})$", "uv") if whole else compiled(pattern, "u")
    return regex.find(text) is not None


def is_portable(pattern: str) -> bool:
    """Whether a client's JSON Schema validator can have it. That uses the `u` flag and not `v`."""
    is_same = not re.search(r"--|&&|\\q\{|\[[^\]]*\[", pattern) and compiles(pattern, whole=False)
    return is_same and not can_hang(pattern, whole=True)
