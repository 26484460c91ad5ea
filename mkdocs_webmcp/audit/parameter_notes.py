"""Tells what a block's author wrote from the rest, for the audit and `diff`.

The plugin writes the note in brackets that ends a parameter's description: its conditions, and what a lookup
searches. An OpenAPI file or a schema supplies names and descriptions.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import ToolForm


def is_from_file(form: "ToolForm", path: str, part: str = "") -> bool:
    """Whether a file supplied the name of a parameter or a member, or with ".description" its description."""
    ends = (at for at, letter in enumerate(f"{path}.") if letter in ".[")
    return any(f"fields.{path[:end]}{part}" in form.record.from_file for end in ends)


def authors_words(description: str, form: "ToolForm") -> str:
    if form.record.logic_version < 3:
        return without_note(description)
    return min((description.removesuffix(one) for one in form.record.remarks), key=len, default=description)


def without_note(description: str) -> str:
    """Earlier releases did not record their notes, so this takes any brackets at the end for one."""
    start = _start_of_last_brackets(description)
    return description[:start] if start >= 0 else description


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
