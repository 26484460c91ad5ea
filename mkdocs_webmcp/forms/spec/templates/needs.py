"""Marks the operands that must have a value, so that the browser can name the field that is empty."""

import re

from mkdocs_webmcp.forms.spec.templates.variables import Tree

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
