"""`config.extra` is written into the trees. This takes out what no template can reach, as for data."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.reach import Inlined, pruned
from mkdocs_webmcp.forms.spec.templates.literals import Tree, literal

Names = tuple[str, ...]


def extras_read(context: BlockContext) -> dict[Names, Any]:
    """The whole value of each path that a template names."""

    def step(mapping: Mapping[Any, Any], name: str) -> Any:
        return next(value for key, value in mapping.items() if str(key) == name)

    paths = sorted({names for compiler in context.compilers for names in compiler.extras_used})
    return {names: reduce(step, names, context.page.extra) for names in paths}


def inlined_extras(context: BlockContext) -> dict[Names, Inlined]:
    """Equal values cannot be told apart in a tree, so they are one."""
    found: dict[Names, Inlined] = {}
    for names, value in extras_read(context).items():
        if isinstance(value, Mapping | list | tuple):
            tree = literal(value, 0)
            found[names] = next((one for one in found.values() if one.tree == tree), Inlined(tree))
    return found


def prune_extras(extras: dict[Names, Inlined]) -> dict[Names, Any]:
    """Changes the trees in place. Returns what is left of each value that has lost a part."""
    parts = {}
    for names, inlined in extras.items():
        whole = _encoded(inlined.tree)
        part = pruned(whole, [inlined.top])
        if inlined.copies and part is not None and _plain(part) != _plain(whole):
            parts[names] = _plain(part)
            for copy in inlined.copies:
                copy[:] = _tree(part)
    return parts


def _encoded(tree: Tree) -> Any:
    match tree:
        case ["facts", *pairs]:
            return {
                "keys": [_encoded(key) for _, key, _ in pairs],
                "values": [_encoded(value) for _, _, value in pairs],
            }
        case ["list", *items]:
            return list(map(_encoded, items))
        case [operation, text]:
            return {"number": text, "operation": operation}
    return tree


def _tree(encoded: Any) -> Tree:
    match encoded:
        case {"keys": keys, "values": values}:
            return ["facts", *(["list", *map(_tree, pair)] for pair in zip(keys, values, strict=True))]
        case list():
            return ["list", *map(_tree, encoded)]
        case dict():
            return [encoded["operation"], encoded["number"]]
    return encoded


def _plain(encoded: Any) -> Any:
    match encoded:
        case {"keys": keys, "values": values}:
            return dict(zip(map(_plain, keys), map(_plain, values), strict=True))
        case list():
            return list(map(_plain, encoded))
        case {"operation": "whole"}:
            return int(encoded["number"])
        case dict():
            return encoded["number"]
    return encoded
