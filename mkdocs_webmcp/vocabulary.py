"""What the half that writes forms and the half that reads them must agree on."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, get_args

Effect = Literal["read-only", "reversible", "destructive", "financial", "communication", "account"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
RISKY_EFFECTS = EFFECTS[2:]
BEHAVIORS = ("plain", "output", "link", "lookup", "fetch", "handler")
"""Each names a module in `forms/behaviors/`, a script in `assets/` and, but for `plain`, a block's key."""

EFFECT = "data-webmcp-effect"
AUDIT_IGNORE = "data-webmcp-audit-ignore"
BEHAVIOR = "data-webmcp-behavior"
"""Names a generated form's behavior. Hand-written forms never have it."""
SETTINGS = "data-webmcp-settings"
"""JSON for the scripts that run a generated form."""
FINDINGS = "data-webmcp-findings"
"""JSON pairs of an audit rule and a message, for what only a block's text can show."""
TARGET = "data-webmcp-target"
"""Marks the hidden anchor that holds a handler's URL or a link's fixed beginning."""
ROWS = "data-webmcp-rows"
"""Marks the hidden anchor that leads to the rows of a large table."""
ROWS_URL = "data:application/json;webmcp=rows;base64,"
"""How those rows travel in built HTML, until injection moves them to a file."""

_TOOL_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
TOOL_NAME_RULE = "use 1 to 128 ASCII letters, digits, '-', '_' and '.'"

_MAX_ALTERNATIVES = 5_000
_LOCALES = Path(__file__).with_name("locales")


def is_tool_name(name: str) -> bool:
    """Whether the browser accepts `name` as a `toolname`."""
    return _TOOL_NAME.fullmatch(name) is not None


@lru_cache(maxsize=256)
def pattern_fault(pattern: str) -> str | None:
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


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The fix for a `word` that is not among `choices`."""
    spellings = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), spellings, n=1, cutoff=0.7):
        return f"did you mean '{spellings[close[0]]}'?"
    names = list(spellings.values())
    return f"use one of: {', '.join(names[:30])}{', …' * (len(names) > 30)}"


@cache
def words(language: str) -> dict[str, dict[str, str]]:
    """The product's own words, by the part that says them. English stands in for other languages."""
    locales = {path.stem: path for path in _LOCALES.glob("*.json")}
    path = locales.get(re.split("[-_]", language.lower())[0], locales["en"])
    sections: dict[str, dict[str, str]] = json.loads(path.read_bytes())
    return sections
