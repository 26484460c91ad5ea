"""The note in brackets that ends a parameter's description: its conditions, and what a lookup searches.

The plugin writes it, so the audit and `diff` must be able to tell it from what the author wrote.
"""

import re
from functools import cache
from importlib.resources import files

from mkdocs_webmcp.wording import words

_NOTE_KEY = re.compile(r"when|dependsOn|limitsDependOn|never|alwaysRequired|finds\w+")


def without_note(description: str) -> str:
    start = _start_of_last_brackets(description)
    is_note = start >= 0 and any(all(piece in description[start:] for piece in one) for one in _phrases())
    return description[:start] if is_note else description


@cache
def _phrases() -> list[list[str]]:
    """The fixed pieces of each phrase that makes a note, in every language."""
    languages = [file.name.removesuffix(".json") for file in (files("mkdocs_webmcp") / "locales").iterdir()]
    phrases = (pair for language in languages for pair in words(language)["markup"].items())
    return [re.split(r"\{\w+\}", text) for key, text in phrases if _NOTE_KEY.fullmatch(key)]


def _start_of_last_brackets(text: str) -> int:
    """A note may have brackets within it, as in " [only if os in ['linux']]" from an earlier release."""
    if not text.endswith("]"):
        return -1
    depth = 0
    for at in reversed(range(1, len(text))):
        depth += (text[at] == "]") - (text[at] == "[")
        if depth <= 0 and text[at - 1 : at + 1] == " [":
            return at - 1
    return text.rfind(" [")
