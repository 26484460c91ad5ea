"""Quotes an audited site's text, with invisible characters and terminal escapes made visible."""

import re
import unicodedata
from collections.abc import Iterable

_NEVER_DRAWN = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_DIRECTION_HINTS = "[\u061c\u200e\u200f\u2066-\u2069]"
_NOT_LATIN = "[\u0590-\u1cff\u2030-\u205f\u2070-\ufefe\U00010000-\U0003ffff]"
# Invisible characters that some writing systems and emoji need. Slow to compile, so compiled on first use.
_IN_ORDINARY_USE = (
    f"(?<={_NOT_LATIN})[\u200b-\u200d](?![\u200b-\u200d])"
    "|(?<=\\w)[\u200c\u200d](?=[\u0590-\u0dff])"
    "|(?<=[^\x00-\x7f\ufe00-\ufe0f])[\ufe0e\ufe0f]|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    "|(?<=[\u3400-\u9fff])[\ufe00-\ufe02\U000e0100-\U000e01ef]"
    "|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f"
    "|(?<=\\w)\xad(?=\\w)|[\u0600-\u0605\u06dd]"
)


def hidden_characters(text: str) -> dict[int, str]:
    """The characters that a person reading `text` would not see, by position."""
    if text.isascii() and text.isprintable():
        return {}
    patterns = [_IN_ORDINARY_USE, *([_DIRECTION_HINTS] if _RIGHT_TO_LEFT.search(text) else [])]
    needed = {at for one in patterns for match in re.finditer(one, text) for at in range(*match.span())}
    return {at: character for at, character in enumerate(text) if at not in needed and _is_unseen(character)}


def _is_unseen(character: str) -> bool:
    is_control = unicodedata.category(character) in ("Cf", "Cc", "Cs") and character not in "\t\n\r\f"
    return is_control or _NEVER_DRAWN.match(character) is not None


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def revealed(text: str) -> str:
    hidden = hidden_characters(text)
    return "".join(f"<{code_point(one)}>" if at in hidden else one for at, one in enumerate(text))


def with_spaces_named(text: str) -> str:
    """Names each space that only looks like an ordinary one."""
    return re.sub(r"[^\S\0-\x7f\u2028\u2029]", lambda found: f"<{code_point(found[0])}>", text)


def quoted(text: object, limit: int = 60) -> str:
    line = " ".join(revealed(str(text)).split())
    return f"'{line if len(line) <= limit else line[: limit - 1] + '…'}'"


def listed(items: Iterable[str], most: int = 5) -> str:
    names = list(items)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
