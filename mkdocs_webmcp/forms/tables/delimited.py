"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.tables.numbers import amount
from mkdocs_webmcp.forms.tables.table import NOTHING, Table, check_size, folded_name, tidy

# Rows that look like totals, notes or units. They may be real, so they are only logged.

_TOTAL = re.compile(
    r"((grand|sub|sous)[ -]?)?(total[es]?|totaal|sum|summ[ae]|somme)( général| general)?:?"
    r"|(gesamt|zwischen)(summe|ergebnis)?:?|итого:?|[合小総总][計计]",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[*†‡※¹²³]+ ?\w+ |(notes?|sources?|quelle) ?: ", re.IGNORECASE)
_MOST_LOGGED = 20
_FOOTER_SAMPLE = 10

_Cells = Sequence[str]


def suspect_notes(table: Table, text: Sequence[str]) -> None:
    """Looks at the last rows of a delimited file, whose lines are `text`."""
    rows, start = table.rows, len(table.rows)
    while start and not any(rows[start - 1][1:]):
        start -= 1
    gaps = [
        at for at, line in enumerate(table.lines) if at and not text[line - 1].strip(f" {table.separator}")
    ]
    if len(gaps) == 1 and not any(row[-1] for row in rows[gaps[0] :]):
        start = min(start, gaps[0])
    if not 0 < start < len(rows):
        return
    if start in gaps or _NOTE.match(rows[start][0]) or all(any(row[1:]) for row in rows[:start]):
        _suspect(table, start, "a note")


def suspect_totals(table: Table) -> None:
    rows = table.rows
    labelled = [at for at, row in enumerate(rows) if at and _TOTAL.fullmatch(_label(row))]
    for at in labelled[:_MOST_LOGGED]:
        _suspect(table, at, "a total")
    if rows and any(_ends_in_its_sum(rows, column) for column in range(len(table.header))):
        _suspect(table, len(rows) - 1, "a total")


def suspect_units(table: Table) -> None:
    """Finds a first row that has text only above columns of numbers, such as `,kg,$`."""
    first, *below = table.rows[:_FOOTER_SAMPLE] or [()]
    filled = [at for at, cell in enumerate(first) if cell.lower() not in NOTHING]
    is_above_numbers = (not amount(first[at]) and all(amount(row[at]) for row in below) for at in filled)
    if below and filled and all(is_above_numbers):
        _suspect(table, 0, "a row of units")


def _ends_in_its_sum(rows: Sequence[_Cells], column: int) -> bool:
    total = amount(rows[-1][column])
    for point, wanted in total.values.items() if total else ():
        terms, rest = 0, wanted
        for cell in (row[column] for row in rows[:-1] if row[column].lower() not in NOTHING):
            term = amount(cell)
            if not (term and point in term.values):
                break
            terms += bool(term.values[point])
            rest -= term.values[point]
            if abs(rest) > 100 * abs(wanted):  # Spares reading all of a long column.
                break
        else:
            if wanted and not rest and terms > 1:
                return True
    return False


def _label(row: _Cells) -> str:
    return next(filter(None, row), "")


def _suspect(table: Table, at: int, kind: str) -> None:
    table.suspect(
        f"{quoted(_label(table.rows[at]))} is read as a row; remove it if it is {kind}", table.lines[at]
    )


# CSV and TSV.

_SEPARATORS = ",;\t|"
_SAMPLE = 30
_SAMPLE_CHARACTERS = 500_000

_Row = tuple[int, list[str]]


def read_delimited(text: str, wanted: frozenset[str]) -> Table:
    """`wanted` has the names that the block expects, which tell the header from a title above it."""
    names = {folded_name(name) for name in wanted}
    # Excel's own hint is a line that it does not count as a row.
    hint = re.match(r'"?sep=(.)"?$', text.partition("\n")[0], re.IGNORECASE)
    text = text[hint.end() :] if hint else text
    separators = hint[1] if hint else ";" if _is_one_column_with_commas(text) else _SEPARATORS
    guesses = {one: _guess_header(text, one, names) for one in separators}
    separator = max(guesses, key=lambda one: guesses[one][0])
    rows = _rows(text, separator)
    titles = list(islice(rows, guesses[separator][1]))
    line, header = next(rows, (0, []))
    check_size(0, len(header), line)

    body: list[list[str]] = []
    lines, repeats = [], []
    for line, cells in rows:
        if len(cells) > len(header):
            raise InputError(
                f"the row has {len(cells)} cells, but the header has {len(header)}; "
                f'name every column, and put a cell that holds {separator!r} in "double quotes"',
                line,
            )
        if cells == header:  # Joined exports repeat it.
            repeats.append(line)
        else:
            check_size(len(body) + 1, len(header), line)
            body.append(cells + [""] * (len(header) - len(cells)))
            lines.append(line)
    table = Table(header, body, lines, separator)
    if titles and not hint and not names & set(map(folded_name, header)):
        _check_title(table, titles[-1], text.split("\n"))
    for line, cells in titles[:1]:
        table.suspect(
            f"{quoted(cells[0])} is skipped as a title, and {quoted(header[0])} starts the header", line
        )
    for line in repeats[:1]:
        table.suspect("the row is skipped, since it repeats the header", line)
    suspect_notes(table, text.split("\n"))
    return table


def _check_title(table: Table, title: _Row, lines: list[str]) -> None:
    """`Name` over `Smith; John` may be a title over a header, or the heading of the only column."""
    line, cells = title
    separator, below = table.separator, lines[line + 1]
    is_prose = separator != "\t" and 0 < below.count(f"{separator} ") == below.count(separator)
    heads_numbers = any(
        not amount(name) and amount(cell)
        for row in table.rows[:1]
        for name, cell in zip(table.header, row, strict=True)
    )
    if is_prose and separator not in lines[line] and not heads_numbers:
        raise InputError(
            f"{quoted(cells[0])} could be a title, or the name of the only column; "
            f'remove a title, or put each cell that holds {separator!r} in "double quotes"',
            line,
        )


def _is_one_column_with_commas(text: str) -> bool:
    """Whether a lone heading stands over numbers such as 2,50, which only seem to be two cells."""
    heading, *cells = text[:_SAMPLE_CHARACTERS].strip().split("\n")[:_SAMPLE]
    is_lone = not any(separator in heading for separator in _SEPARATORS)
    return is_lone and any("," in cell for cell in cells) and all(map(amount, filter(None, cells)))


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """The rows that have anything in them, without their empty cells at the end."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 0
    try:
        for row in reader:
            cells = [tidy(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num
    except csv.Error as error:
        raise InputError(
            f'the row cannot be read ({error}); close each " and double any inside', line
        ) from error


def _guess_header(text: str, separator: str, names: set[str]) -> tuple[tuple[int, float], int]:
    """How well `separator` fits, and which of the rows is then the header."""
    sample: list[list[str]] = []
    with suppress(InputError):
        for _, cells in islice(_rows(text[:_SAMPLE_CHARACTERS], separator), _SAMPLE):
            sample.append(cells)
    if not sample:
        return (0, 0), 0
    width, rows_of_that_width = max(Counter(map(len, sample)).items(), key=lambda item: item[::-1])

    def fit(index: int) -> tuple[int, bool]:
        return len(names & {folded_name(cell) for cell in sample[index]}), len(sample[index]) >= width

    # A data cell may spell a column's name, so the header is no later than the first row without gaps.
    last = next(
        (at for at, cells in enumerate(sample) if len(cells) >= max(width, 2) and all(cells)), _SAMPLE
    )
    named = [index for index in range(len(sample)) if fit(index)[0] >= min(2, len(names)) > 0]
    index = max(sorted({*range(min(last + 1, len(sample))), *named[:1]}), key=fit)
    return (fit(index)[0], rows_of_that_width / len(sample) if width > 1 else 0), index
