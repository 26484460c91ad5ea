"""A change in words. Each sentence follows the tool's name."""

from collections.abc import Callable, Iterable
from typing import Any

from mkdocs_webmcp.audit.diff.change import Change
from mkdocs_webmcp.audit.text import hidden_characters, listed, quoted, revealed, with_spaces_named

_Mark = Callable[[str], str]
_Sentences = tuple[Callable[..., str], str, str]
"""How to show a value, the sentence for a new value, and the sentence for a value that is gone."""

_URL_LENGTH = 500
_ORDER_OF = "the order of "
_LIMITS = {
    "multipleOf": "step",
    "minItems": "minimum row count",
    "maxItems": "maximum row count",
    "minLength": "minimum length",
    "maxLength": "maximum length",
    "minProperties": "minimum key count",
    "maxProperties": "maximum key count",
} | {key: key for key in ("minimum", "maximum", "pattern", "format")}


def _pages(urls: list[str]) -> str:
    return listed(map(revealed, urls), most=3)


def _one(value: object) -> str:
    return quoted(with_spaces_named(str(value)), _URL_LENGTH)


def _each(values: Iterable[str]) -> str:
    return listed(map(_one, values))


def _around_hidden(text: str) -> str:
    start = max(0, min(hidden_characters(text), default=0) - 40)
    return f"…{text[start:]}" if start else text


_SENTENCES: dict[str, _Sentences] = {
    "alternatives": (str, "has other alternatives for {subject}: {old} before, and {new} now", ""),
    "autosubmit": (str, "now submits without review", "now waits for a person"),
    "columns": (_each, "now publishes the column {new}", ""),
    "data": (str, "has other data in {subject}", "no longer has the data in {subject}"),
    "data-file": (str, "now reads the data {subject}", "no longer reads the data {subject}"),
    "data-keys": (lambda keys: listed(map(_one, keys), 50), "has other data in {subject}, under {new}", ""),
    "destinations": (_each, "now has a button that sends to {new}", ""),
    "further-keys": (
        str,
        "now accepts further keys in {subject}",
        "no longer accepts further keys in {subject}",
    ),
    "hidden-parameter": (str, "now lets the agent set the hidden {subject}", ""),
    "hosts": (_each, "now names the host {new}", ""),
    "invisible-characters": (
        lambda text: quoted(_around_hidden(text), 200),
        "now has characters that the agent reads and people cannot see, in {new}",
        "",
    ),
    "large-data": (str, "has other data in {subject}, which is too large to show", ""),
    "logic": (str, "has other logic in {subject}", "no longer has the logic in {subject}"),
    "more-data": ("{:,}".format, "has further changes in {subject}: {new}", ""),
    "null": (str, "now also accepts null for {subject}", "no longer accepts null for {subject}"),
    "offered": (
        str,
        "now lists {subject}, which it already accepted",
        "no longer lists {subject}, but still accepts it",
    ),
    "option": (_each, "now also accepts {new} for {subject}", "no longer accepts {old} for {subject}"),
    "option-labels": (str, "has other labels or another order for the options of {subject}", ""),
    "options": (_each, "now accepts only {new} for {subject}", "now accepts any text for {subject}"),
    "order": (str, "lists its parameters in another order", ""),
    "pages": (_pages, "is now on {new}", "is no longer on {old}"),
    "parameter": (str, "now takes {subject}", "no longer takes {subject}"),
    "parameter-description": (
        lambda text: quoted(text, 200),
        "now describes {subject} as {new}",
        "now describes {subject} as ''",
    ),
    "prose": (str, "has other words in {subject}", "no longer has the words in {subject}"),
    "reading": (str, "now reads the same cells of the column {subject} differently", ""),
    "required": (str, "now requires {subject}", "no longer requires {subject}"),
    "required-parameter": (str, "has a new required parameter, {subject}", ""),
    "rows": ("{:,}".format, "has other rows: {old} before, and {new} now", ""),
    "rules": (str, "has other rules for {subject} in its schema", ""),
    "sha256": (str, "has a handler whose code has changed", "has a handler whose code has changed"),
    "sorting": (str, "now sorts or compares the same cells of the column {subject} differently", ""),
    "step-base": (str, "may now count the steps of {subject} from {new}", ""),
    "type": (quoted, "now takes the type {new} for {subject}, not {old}", ""),
    "unchecked": (str, "", "no longer checks {subject}"),
    "uniqueItems": (
        str,
        "now refuses repeated items in {subject}",
        "now accepts repeated items in {subject}",
    ),
    "waiver": (quoted, "now waives the rule {new}", "no longer waives the rule {old}"),
}


def sentence(change: Change, mark: _Mark = str) -> str:
    """`mark` is applied to each piece of the site's own text."""
    return _clause(change, mark) + (f" (on {mark(_pages(change.pages))})" if change.pages else "")


def _clause(change: Change, mark: _Mark) -> str:
    if change.kind == "tool":
        return (
            _new_tool(change.new, mark) if change.new else f"is gone from {mark(_pages(change.old['pages']))}"
        )
    if change.kind == "data" and str(change.subject).startswith(_ORDER_OF):
        return f"has another order in {mark(quoted(str(change.subject).removeprefix(_ORDER_OF)))}"
    show, with_value, without_value = _SENTENCES.get(change.kind) or _general_sentences(change)
    old, new = ("" if value is None else mark(show(value)) for value in (change.old, change.new))
    template = without_value if change.new is None or change.new is False else with_value
    return template.format(subject=mark(quoted(change.subject)), old=old, new=new)


def _general_sentences(change: Change) -> _Sentences:
    earlier = "" if change.old is None else ", not {old}"
    if noun := _LIMITS.get(change.kind):
        return (
            _one,
            f"now has the {noun} {{new}} for {{subject}}{earlier}",
            f"no longer has a {noun} for {{subject}}",
        )
    noun = "hidden {subject} value" if change.kind == "hidden" else change.kind
    show = _each if change.kind == "headers" else _one
    return show, f"now has the {noun} {{new}}{earlier}", f"no longer has the {noun} {{old}}"


def _new_tool(tool: dict[str, Any], mark: _Mark) -> str:
    manner = "submits without review" if tool["autosubmit"] else "waits for a person"
    target = f", and sends to {mark(_one(tool['target']))}" if "target" in tool else ""
    return f"is new on {mark(_pages(tool['pages']))}: it {manner}{target}"
