"""What a template may read: the fields at run time, and facts of the page and the site at build time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.syntax import SpelledFloat
from mkdocs_webmcp.forms.tables.kinds import Decision, are_numbers, decide
from mkdocs_webmcp.forms.tables.readings import is_version
from mkdocs_webmcp.wording import suggestion

# What is written in a template or in `config.extra`, as a tree. A list is numbers, versions or text.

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


# What a template may read: the fields at run time, and facts of the page and the site at build time.


SETTINGS = "settings"
"""In a form from a JSON Schema, the variable that is the whole file."""


@dataclass(frozen=True)
class Let:
    """One of a block's named expressions."""

    source: str
    tree: Tree
    """In it, another name is only `["let", name]`."""
    uses: frozenset[str]
    """The other names that it needs, also through those."""
    fields: frozenset[str]
    """The fields that it reads, also through other names."""
    reads_data: bool
    reads_settings: bool = False


@lru_cache(maxsize=4096)  # Each expression of a form asks for each field.
def variable_name(field_name: str) -> str:
    return re.sub(r"\W", "_", field_name)


def dotted(node: nodes.Node) -> list[str] | None:
    """The names in `a.b["c"]`, or None for any other expression."""
    names: list[str] = []
    while True:
        match node:
            case nodes.Name(name=name):
                return [name, *names]
            case (
                nodes.Getattr(node=node, attr=name)
                | nodes.Getitem(node=node, arg=nodes.Const(value=str(name)))
            ):
                names.insert(0, name)
            case _:
                return None


def facts_of(page: PageContext) -> dict[str, Any]:
    """The variables `page` and `config`."""
    return {"page": {"title": page.title, "url": page.url}, "config": {"extra": page.extra}}


def fact(names: list[str], page: PageContext, line: int) -> Tree:
    """The value of `page.…` or `config.extra.…`. Nothing else of either reaches the page."""
    value: Any = facts_of(page)
    for depth, name in enumerate(names):
        keys = [str(key) for key in value] if isinstance(value, Mapping) else []
        if name not in keys:
            fix = suggestion(name, keys) if keys else "define it under 'extra' in mkdocs.yml"
            raise InputError(f"{quoted('.'.join(names[: depth + 1]))} is not defined; {fix}", line)
        value = list(value.values())[keys.index(name)]
    if names in (["page"], ["config"], ["config", "extra"]):
        fix = "write page.title, page.url or config.extra.NAME"
        raise InputError(f"{quoted('.'.join(names))} is not a single value; {fix}", line)
    return literal(value, line)


# Marks the operands that must have a value, so that the browser can name the field that is empty.

_ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "%", "**", "-x", "+x"})
_NEED_SUBJECT = frozenset(
    {"round", "int", "float", "abs", "indent", "fromjson", "items", "keys", "values", "version", "totoml"}
)
_ORDERINGS = ("lt", "lteq", "gt", "gteq")


def with_needs(tree: list[Tree]) -> Tree:
    match tree:
        case [operation, *operands] if operation in _ARITHMETIC:
            return [operation, *map(_need, operands)]
        case ["get", subject, key]:
            return ["get", _need(subject), key]
        case ["compare", *chain]:
            ordered = {
                at + side for at in range(1, len(chain), 2) if chain[at] in _ORDERINGS for side in (-1, 1)
            }
            return ["compare", *(_need(part) if at in ordered else part for at, part in enumerate(chain))]
        case ["|", name, subject, *arguments] if name in _NEED_SUBJECT:
            return ["|", name, _need(subject), *arguments]
        case ["|", "range", *bounds]:
            return ["|", "range", *map(_need, bounds)]
        case ["|", "min" | "max" as name, ["list", *items]] if len(items) > 1:
            return ["|", name, ["list", *map(_need, items)]]
        case ["|", "format", str(pattern), *values]:
            kinds = re.findall(r"%[\d.]*([sdfxX])", pattern.replace("%%", ""))
            return [
                *tree[:3],
                *(one if kind == "s" else _need(one) for kind, one in zip(kinds, values, strict=True)),
            ]
    return tree


def as_check(tree: Tree) -> Tree:
    """A comparison with an empty field is false, not an error. Each side of `and` and `or` counts alone."""
    match tree:
        case ["at", source, condition]:
            return ["at", source, as_check(condition)]
        case ["and" | "or" as operation, left, right]:
            return [operation, as_check(left), as_check(right)]
    return ["holds", tree]


def _need(tree: Tree) -> Tree:
    return ["need", tree] if isinstance(tree, list) and tree[0] not in _ARITHMETIC else tree
