"""What is written in a template or in `config.extra`, as a tree. A list is numbers, versions or text."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.tables.kinds import Decision, are_numbers, decide
from mkdocs_webmcp.forms.spec.tables.versions import is_version
from mkdocs_webmcp.forms.spec.templates.syntax import SpelledFloat

Tree = Any
"""A JSON scalar, or an operation's name and operands. `assets/core/templates/evaluate.js` runs it."""

_DECIMAL = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]+)?")
_ENDS_IN_ZERO = re.compile(r"(0|[1-9][0-9]*)\.[0-9]*0")


def literal(value: object, line: int) -> Tree:
    if isinstance(value, Mapping):
        return ["facts", *(["list", literal(key, line), literal(item, line)] for key, item in value.items())]
    if isinstance(value, list | tuple):
        return ["list", *(typed_items(value) or (literal(item, line) for item in value))]
    if isinstance(value, int | float) and not abs(value) < 1e308:
        raise InputError("a number is too large for a browser; use a smaller one", line)
    if isinstance(value, int) and abs(value) >= 2**53:
        return ["whole", str(value)]  # A JSON number would be rounded.
    if isinstance(value, SpelledFloat):
        return ["spelled", value.spelling] if value.needs_spelling else float(value)
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise InputError("a string has half of a surrogate pair; type the character itself", line)
    return value if value is None or isinstance(value, int | float) else str(value)


def member(node: nodes.Node, heading: str, beside: Sequence[nodes.Node] = ()) -> Tree:
    """A number such as 1.0 or 3.10 in a list or a dict, which a document then writes as it would data."""
    value = node.value if isinstance(node, nodes.Const) else None
    if not (isinstance(value, SpelledFloat) and _ENDS_IN_ZERO.fullmatch(text := value.spelling)):
        return None
    texts = {text, *(_spelling(one.value) for one in beside if isinstance(one, nodes.Const))}
    is_number = decide(heading, texts).kind != "version" and are_numbers(heading, texts)
    return ["spelled", text, "number" if is_number else "unsure"]


def constants_in(node: nodes.List | nodes.Tuple) -> list[object]:
    """Empty if the list has anything else."""
    values = [item.value for item in node.items if isinstance(item, nodes.Const)]
    return values if len(values) == len(node.items) else []


def kind_of_list(values: Sequence[object]) -> Decision:
    """Decided as for a column of a table."""
    texts = [_spelling(value) for value in values]
    if len(texts) < 2 or not all(map(is_version, texts)):
        return Decision("text")
    return decide("", dict.fromkeys(texts))


def typed_items(values: Sequence[object]) -> list[Tree]:
    """The items of a list that would otherwise be compared wrongly: versions, or numbers in quotes."""
    texts = [_spelling(value) for value in values]
    kind = kind_of_list(values).kind
    if kind == "version":
        return [["version", text] for text in texts]
    if kind == "number" and all(isinstance(value, str) and _DECIMAL.fullmatch(value) for value in values):
        return [["numeral", text] for text in texts] if sorted(texts) != sorted(texts, key=Decimal) else []
    return []


def _spelling(value: object) -> str:
    if isinstance(value, SpelledFloat):
        return value.spelling
    return str(value) if isinstance(value, str | int | float) else ""
