"""The variables that come from outside a block: its `data` files and `config.extra`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from keyword import iskeyword
from pathlib import Path
from typing import Any

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.diagnostics import InputError, Problem, display_name, quoted
from mkdocs_webmcp.forms.spec.data.nested import as_plain, is_table, read_nested
from mkdocs_webmcp.forms.spec.data.reach import (
    Inlined,
    Place,
    pruned,
    reached,
    respelled_keys,
    without_labels,
)
from mkdocs_webmcp.forms.spec.plan import MAX_INLINE_BYTES, BlockContext, Plan
from mkdocs_webmcp.forms.spec.templates.variables import SETTINGS, Tree, literal, variable_name
from mkdocs_webmcp.forms.tables.files import find_file, read_table

Names = tuple[str, ...]

# `data`: files whose contents are variables in every expression.

_RESERVED = frozenset({"page", "config", "visitor", "loop", "range", "true", "false", "none"})
_EXACT_KEY = re.compile(r"(?!(true|false|yes|no|on|off)$)[^\W\d].*|0|[1-9][0-9]{0,14}|", re.IGNORECASE)
"""An option that finds only the key of its own spelling. 1.0 may also find 1."""


@dataclass(frozen=True)
class Published:
    """The data that a form uses, as pairs of a name and its value: in the spec, or else in a file."""

    inline: list[Any] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """By name, what the core receives of each data file, wherever it travels."""
    unlabelled: dict[str, Any] = field(default_factory=dict)
    """The same without the texts that only label options."""
    extras: dict[Names, Any] = field(default_factory=dict)
    """What is left of each value of `config.extra` that is published only in part."""


def read_data(context: BlockContext) -> None:
    """Reads each data file. A broken file's name is still defined, so that one fault gives one error."""
    for name, link in context.block.data.items():
        if problem := name_problem(name, context):
            context.diagnostics.add(("data", name), problem)
        else:
            context.data[name] = _read(context, name, link)


def name_problem(name: str, context: BlockContext) -> str | None:
    """Why `name` cannot be a variable of the block's templates."""
    if any(variable_name(field.name) == name for field in context.block.fields):
        return f"{quoted(name)} is also a field; rename one of the two"
    if not name.isidentifier():
        return f"{quoted(name)} cannot be a variable; use letters, digits and _, and start with a letter"
    if name in _RESERVED or iskeyword(name) or (name == SETTINGS and context.block.settings):
        return f"{quoted(name)} has a meaning in templates; rename it"
    return None


def published_data(context: BlockContext, plan: Plan, trees: object) -> Published:
    """What the form can read of its data. `trees` holds those that are not in the plan's settings."""
    if context.diagnostics.errors:
        return Published()
    used = sorted({name for compiler in context.compilers for name in compiler.data_used})
    inlined = inlined_extras(context)
    tops = (
        reached(used, [plan.settings, trees], _choices(context), [*inlined.values()])
        if used or inlined
        else {}
    )
    _note_respelled_keys(context, tops)
    extras = prune_extras(inlined)
    unlabelled = {name: pruned(context.data[name], [without_labels(top)]) for name, top in tops.items()}
    values = {name: pruned(context.data[name], [top]) for name, top in tops.items()}
    for name, link in context.block.data.items():
        part, whole = values.get(name), context.data[name]
        context.page.note_published(link, whole=part is whole or as_plain(part) == as_plain(whole))
    if context.block.lookup and (link := context.block.lookup.data or ""):
        context.page.note_published(link, whole=_is_whole_table(context.page.find_input(link), plan.table[0]))
    pairs = [[name, value] for name, value in values.items()]
    for name, texts in context.marks.prepared.items():
        pairs.append([name, {"keys": list(texts), "values": list(texts.values())}])
    content = compact(pairs).encode(errors="replace")
    if len(content) <= MAX_INLINE_BYTES:
        return Published(pairs, {}, values, unlabelled, extras)
    return Published([], {"data": content}, values, unlabelled, extras)


def _note_respelled_keys(context: BlockContext, tops: dict[str, Place]) -> None:
    """A spreadsheet may come back with `Price` for `price`, which a template would print as nothing."""
    for name, top in tops.items():
        for read, spelling in dict(respelled_keys([context.data[name]], top)).items():
            message = f"a template reads {quoted(read)}, but the file has {quoted(spelling)}; use one name"
            context.diagnostics.note(("data", name), "likely-slip", message)


def _choices(context: BlockContext) -> dict[str, list[str]]:
    """The values of each field that takes one of its own options, or is left empty."""
    shadowed = {name for compiler in context.compilers for name in compiler.hidden_fields}
    return {
        one.name: ["", "null", *(option.value for option in one.options)]
        for one in context.block.fields
        if one.options
        and one.control in ("select", "radio")
        and not (one.takes_several or one.options_from or one.name in shadowed)
        and all(_EXACT_KEY.fullmatch(option.value) for option in one.options)
    }


def _is_whole_table(path: Path, published: Sequence[str]) -> bool:
    table = read_table(path, frozenset(published))
    filled = [at for at, name in enumerate(table.header) if name or any(row[at] for row in table.rows)]
    if len(published) < len(filled):
        return False
    try:  # JSON and YAML may have further keys beside the list of rows.
        return is_table(path) or isinstance(top := read_nested(path), list) or len(top["keys"]) == 1
    except InputError:
        return False


def _read(context: BlockContext, name: str, link: str) -> Any:
    try:
        path = find_file(link, context.page, "data file")
    except InputError as error:
        context.diagnostics.add(("data", name), error.message)
        return None
    try:
        return read_nested(path)
    except InputError as error:
        context.diagnostics.errors.append(Problem(error.message, error.line, display_name(path)))
        return None


# `config.extra` is written into the trees. This takes out what no template can reach, as for data.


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
