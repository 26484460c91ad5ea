"""The product's own words: for readers in their language, and for authors who misspell a name."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path

_LOCALES = Path(__file__).with_name("locales")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The fix for a `word` that is not among `choices`."""
    spellings = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), spellings, n=1, cutoff=0.7):
        return f"did you mean '{spellings[close[0]]}'?"
    names = list(spellings.values())
    return f"use one of: {', '.join(names[:30])}{', …' * (len(names) > 30)}"


def one_line(text: str) -> str:
    """A message has one line, though an author's names within it may have line breaks."""
    return " ".join(text.splitlines())


@cache
def words(language: str) -> dict[str, dict[str, str]]:
    """The product's messages in a language, by section. An unknown language gets English."""
    locales = {path.stem: path for path in _LOCALES.glob("*.json")}
    path = locales.get(re.split("[-_]", language.lower())[0], locales["en"])
    sections: dict[str, dict[str, str]] = json.loads(path.read_bytes())
    return sections


def phrases(language: str) -> dict[str, str]:
    """The result of `words` as one flat mapping, which is how the core takes it."""
    return {key: text for section in words(language).values() for key, text in section.items()}
