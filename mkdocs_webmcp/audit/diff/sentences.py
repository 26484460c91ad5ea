"""A change in words. Each sentence follows the tool's name."""

from collections.abc import Callable, Iterable

from mkdocs_webmcp.audit.diff.change import Change
from mkdocs_webmcp.audit.text import listed, quoted, revealed

_URL_LENGTH = 500
_LIMITS = {"multipleOf": "step"} | {key: key for key in ("minimum", "maximum", "pattern", "format")}


def _pages(urls: list[str]) -> str:
    return listed(map(revealed, urls), most=3)


def _each(values: Iterable[str]) -> str:
    return listed(quoted(value, _URL_LENGTH) for value in values)


# For each kind: how its value is shown, then its sentence with a new value, and without one.
_SENTENCES: dict[str, tuple[Callable[..., str], str, str]] = {
    "autosubmit": (str, "now submits without review", "now waits for a person"),
    "columns": (_each, "now publishes the column {new}", ""),
    "destinations": (_each, "now has a button that sends to {new}", ""),
    "hidden-parameter": (str, "now lets the agent set the hidden {subject}", ""),
    "hosts": (_each, "now names the host {new}", ""),
    "invisible-characters": (str, "now has characters that the agent reads and people cannot see", ""),
    "logic": (str, "has other logic in {subject}", "no longer has the logic in {subject}"),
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
    "required": (str, "now requires {subject}", "no longer requires {subject}"),
    "required-parameter": (str, "has a new required parameter, {subject}", ""),
    "rows": ("{:,}".format, "has other rows: {old} before, and {new} now", ""),
    "sha256": (str, "has a handler whose code has changed", "has a handler whose code has changed"),
    "step-base": (str, "may now count the steps of {subject} from {new}", ""),
    "type": (quoted, "now takes the type {new} for {subject}, not {old}", ""),
    "waiver": (quoted, "now waives the rule {new}", "no longer waives the rule {old}"),
}


def sentence(change: Change) -> str:
    return _clause(change) + (f" (on {_pages(change.pages)})" if change.pages else "")


def _clause(change: Change) -> str:
    kind, old, new, subject = change.kind, change.old, change.new, quoted(change.subject)
    if kind == "tool":
        return _arrival(change) if new else f"is gone from {_pages(old['pages'])}"
    if kind in _SENTENCES:
        show, with_value, without = _SENTENCES[kind]
        shown = {name: "" if value is None else show(value) for name, value in (("old", old), ("new", new))}
        return (without if new is None or new is False else with_value).format(subject=subject, **shown)
    earlier = "" if old is None else f", not {quoted(old, _URL_LENGTH)}"
    if noun := _LIMITS.get(kind):
        if new is None:
            return f"no longer has a {noun} for {subject}"
        return f"now has the {noun} {quoted(new)} for {subject}{earlier}"
    noun = f"hidden {subject} value" if kind == "hidden" else kind
    if new is None:
        return f"no longer has the {noun} {quoted(old, _URL_LENGTH)}"
    return f"now has the {noun} {quoted(new, _URL_LENGTH)}{earlier}"


def _arrival(change: Change) -> str:
    tool = change.new
    manner = "submits without review" if tool["autosubmit"] else "waits for a person"
    target = f", and sends to {quoted(tool['target'], _URL_LENGTH)}" if "target" in tool else ""
    return f"is new on {_pages(tool['pages'])}: it {manner}{target}"
