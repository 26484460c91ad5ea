"""`data`: files whose contents are variables in every expression."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from pathlib import Path
from typing import Any

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.diagnostics import InputError, Problem, display_name, quoted
from mkdocs_webmcp.forms.spec.extras import Names, inlined_extras, prune_extras
from mkdocs_webmcp.forms.spec.plan import MAX_INLINE_BYTES, BlockContext, Plan
from mkdocs_webmcp.forms.spec.reach import pruned, reached, without_labels
from mkdocs_webmcp.forms.spec.tables.files import find_file, read_table
from mkdocs_webmcp.forms.spec.tables.nested import as_plain, is_table, read_nested
from mkdocs_webmcp.forms.spec.templates.variables import variable_name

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
    if name in _RESERVED or iskeyword(name):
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
