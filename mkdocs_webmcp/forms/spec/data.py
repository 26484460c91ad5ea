"""`data`: files whose contents are variables in every expression."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.diagnostics import InputError, Problem, display_name, quoted
from mkdocs_webmcp.forms.spec.plan import MAX_INLINE_BYTES, BlockContext, Plan
from mkdocs_webmcp.forms.spec.reach import pruned, reached
from mkdocs_webmcp.forms.spec.tables.files import find_file, read_table
from mkdocs_webmcp.forms.spec.tables.nested import is_table, read_nested, read_with_numbers
from mkdocs_webmcp.forms.spec.templates.variables import variable_name

_RESERVED = frozenset({"page", "config", "visitor", "loop", "range", "true", "false", "none"})


@dataclass(frozen=True)
class Published:
    """The data that a form uses, as pairs of a name and its value: in the spec, or else in a file."""

    inline: list[Any] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """By name, what the core receives of each data file, wherever it travels."""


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


def published_data(context: BlockContext, plan: Plan | None = None, trees: object = None) -> Published:
    """What the form can read of its data. `trees` holds those that are not in the plan's settings."""
    used = {name for compiler in context.compilers for name in compiler.data_used}
    whole = {name: _for_templates(context, name) for name in sorted(used)}
    values = whole
    if plan and not context.diagnostics.errors:
        tops = reached(whole, [plan.settings, trees]) if whole else {}
        values = {name: pruned(value, [tops[name]]) for name, value in whole.items()}
        for name, link in context.block.data.items():
            context.page.note_published(link, whole=name in whole and values[name] == whole[name])
        if context.block.lookup and (link := context.block.lookup.data or ""):
            context.page.note_published(link, whole=_has_all_columns(link, plan.table[0], context))
    pairs = [[name, value] for name, value in values.items()]
    for name, texts in context.marks.prepared.items():
        pairs.append([name, {"keys": list(texts), "values": list(texts.values())}])
    content = compact(pairs).encode(errors="replace")
    if len(content) <= MAX_INLINE_BYTES:
        return Published(pairs, values=values)
    return Published(files={"data": content}, values=values)


def _has_all_columns(link: str, headings: Sequence[str], context: BlockContext) -> bool:
    table = read_table(find_file(link, context.page, "table"), frozenset(headings))
    return len(headings) == len(table.header)


def _for_templates(context: BlockContext, name: str) -> Any:
    if context.data[name] is None:  # Its file is broken.
        return None
    path = find_file(context.block.data[name], context.page, "data file")
    return read_with_numbers(path) if is_table(path) else context.data[name]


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
