"""How a field filters a table, and the options that it takes from it."""

from typing import Any

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, is_well_formed
from mkdocs_webmcp.forms.block.model import Field, Option, Where
from mkdocs_webmcp.forms.diagnostics import KeyPath, quoted
from mkdocs_webmcp.forms.spec.lookup.columns import Columns
from mkdocs_webmcp.forms.tables.kinds import column_kind
from mkdocs_webmcp.forms.tables.numbers import exact, numbers
from mkdocs_webmcp.forms.tables.order import natural, sorted_rows
from mkdocs_webmcp.forms.tables.readings import is_version, lists
from mkdocs_webmcp.forms.tables.table import Table

MAX_OPTIONS = 1_000
_NOT_IN_A_CELL = ("list", "object", "json", "file")


def filter_for(used: Columns, where: Where, field: Field, path: KeyPath) -> tuple[dict[str, Any], Field]:
    """The field's filter, and the field with its options filled in."""
    path = ("lookup", "where", field.name) if where.column else path
    value = field.of or field
    if value.kind in _NOT_IN_A_CELL or (field.of and value.takes_several):
        used.context.diagnostics.add(
            path,
            f"{quoted(field.name)} cannot be compared with a table's cells; "
            "filter by a single value, or by a list of single values",
        )
        return {}, field
    columns = [index for name in where.column or [field.name] for index in used.find(name, path)]
    its_filter, value = _filter_by(used, where, value, columns, path)
    return {"field": field.name, **its_filter}, field.with_members([value]) if field.of else value


def _filter_by(
    used: Columns, where: Where, field: Field, columns: list[int], path: KeyPath
) -> tuple[dict[str, Any], Field]:
    """`field` holds the value, or is each row of a list."""
    match = where.match or ("words" if field.kind == "text" else "equals")
    takes_options = field.options is None and "options" in field.traits.keys and not field.options_from
    if takes_options:
        field = field.model_copy(update={"options": _distinct(used, columns, match, path)})
    reading = _reading(field, match)
    if reading == "number":
        reading = _by_kind(used.table, columns)
    if reading == "version" and field.options:
        options = [one for one in field.options if not takes_options or is_version(one.value)]
        field = field.model_copy(update={"options": options})
    if reading == "number" and field.options:
        field = _with_numbers(used, field, columns) if takes_options else _checked(used, field, path)
    if takes_options and field.is_group_of_boxes and len(field.options or ()) == 1:
        # The browser reads a lone box as true or false, but a list stays a list for agents.
        field = field.model_copy(update={"type": "select", "multiple": True})
    # An unticked checkbox filters nothing, but a `boolean` that is false does.
    by = "truth" if reading == "boolean" and field.kind == "truth" else reading
    its_filter = {
        "match": match,
        "at": [used.use(index, reading) for index in columns],
        # A column's own values are told apart exactly, as "-v" from "-V".
        "by": ("exact" if takes_options else "text") if reading in ("text", "list") else by,
    }
    if its_filter["by"] == "text":  # Some sites put hidden tags in cells, so that readers can search by them.
        hidden = (used.use_if_any(index, f"hidden {reading}") for index in columns)
        if also := [at for at in hidden if at is not None]:
            its_filter["hidden"] = also
    return its_filter, field


def _by_kind(table: Table, columns: list[int]) -> str:
    """How to compare columns by size. Only `as` makes that text: a word among numbers is likelier a slip."""
    if any(column_kind(table, index) == "version" for index in columns):
        return "version"
    return "text" if any(table.declared.get(index) == "text" for index in columns) else "number"


def _with_numbers(used: Columns, field: Field, columns: list[int]) -> Field:
    """Options that show as the cells are spelled, and whose values the browser can compare."""
    spellings = {
        number: row[index]
        for index in columns
        for number, row in zip(numbers(used.table, index), used.table.rows, strict=True)
        if number is not None
    }
    options = [Option(value=str(exact(number)), label=spellings[number]) for number in sorted(spellings)]
    return field.model_copy(update={"options": options})


def _checked(used: Columns, field: Field, path: KeyPath) -> Field:
    for option in field.options or ():
        if option.value and not is_well_formed(option.value, FIELD_TYPES["number"]):
            used.context.diagnostics.add(
                path, f"the option {quoted(option.value)} is not a number; write it like 1200.5"
            )
    return field


def _distinct(used: Columns, columns: list[int], match: str, path: KeyPath) -> list[Option]:
    if match == "has":
        values = {item for index in columns for cell in lists(used.table, index) for item in cell}
    else:
        values = {row[index] for row in used.table.rows for index in columns} - {""}
    if len(values) > MAX_OPTIONS:
        used.context.diagnostics.add(
            path, f"the column has over {MAX_OPTIONS:,} values; use a text field for it"
        )
        return []
    ordered = sorted(values, key=natural)
    if match != "has" and len(columns) == 1:
        cells = (used.table.rows[at][columns[0]] for at in sorted_rows(used.table, columns[0], False))
        ordered = list(dict.fromkeys(filter(None, cells)))
    return [Option(value=value) for value in ordered]


def _reading(field: Field, match: str) -> str:
    """What the cells are compared as: `text`, `list`, `number`, `boolean`, or a date or time type."""
    if match == "has":
        return "list"
    if match in ("contains", "contains-any", "words"):
        return "text"
    if field.kind in ("boolean", "truth"):
        return "boolean"
    if field.kind == "moment":
        return field.type_name
    if match == "equals":
        return "number" if field.kind == "number" else "text"
    values = [option.value for option in field.options or () if option.value]
    return "date" if values and all(is_well_formed(one, FIELD_TYPES["date"]) for one in values) else "number"
