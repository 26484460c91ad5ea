import json

import pytest

from mkdocs_webmcp.forms.tables import files, table
from tests.support.sites import block, convert, write

CLEAN = "zip,town,rate\n08001,Orléans,3.10\n10115,Berlin,1234.5\n"
BODY = "fields: [{name: town}, {name: rate, type: number}]\nlookup: {data: %s, columns: [zip, town]}"
ROWS = [["08001", "Orléans", 3.1], ["10115", "Berlin", 1234.5]]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The rows that reach the page, or the one problem."""
    monkeypatch.chdir(tmp_path)

    def read(data, name="t.csv", body=BODY):
        soup, problems = convert(block(body % name), docs_dir=write(tmp_path, {name: data}))
        if problems:
            (problem,) = problems
            return problem
        read.form = soup.form
        return json.loads(soup.form["data-webmcp-spec"])["lookup"]["rows"]

    return read


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("1234.5", "１２３４．５"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("3.10", "3,10 €"),
        CLEAN.replace("1234.5", '"1,234.5"'),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        "Rates by town, 2030\n\n" + CLEAN,
        "Town,,\nExported by, the office,\n" + CLEAN,
        CLEAN.replace("zip,town,rate", "ZIP, Town ,RATE"),
        CLEAN.replace("10115", "zip,town,rate\n10115"),
    ],
)
def test_a_csv_as_people_save_it(read, data):
    assert read(data) == ROWS


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.TSV", CLEAN.replace(",", "\t")),
        ("t.yml", "- {zip: 08001, town: Orléans, rate: 3.10}\n-\n- {zip: 10115, town: Berlin, rate: 1234.5}"),
        (
            "t.json",
            '{"rows": [{"zip": "08001", "Town": "Orléans", "rate": 3.10},'
            '{"zip": 10115, "Town": "Berlin", "rate": 1234.5}]}',
        ),
    ],
)
def test_the_other_formats(read, name, data):
    assert read(data, name) == ROWS


def test_cells_keep_their_spelling_and_unused_columns_stay_out(read):
    body = "lookup: {data: %s, columns: [rate]}"
    assert read(CLEAN, body=body) == [["3.10", 0], ["1234.5", 1]]  # Each with its place, for sorting.
    assert "Berlin" not in str(read.form)
    assert read('[{"rate": 3.10}, {"rate": true}, {"rate": null}]', "t.json", body) == [
        ["3.10"],
        ["true"],
        [""],
    ]


def test_a_choice_takes_its_columns_values(read):
    read("size\n10 GB\n2 GB\n\n2 GB\n", body="fields: [{name: size, type: select}]\nlookup: %s")
    assert [option["value"] for option in read.form("option")] == ["", "2 GB", "10 GB"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("t.csv", CLEAN.encode("cp1252"), "t.csv:2: the file is not UTF-8; save it as UTF-8"),
        ("t.csv", CLEAN.encode("utf-16"), "t.csv:1: the file is not UTF-8"),
        ("t.csv", CLEAN + "1,a\0,2", "t.csv:4: the file has a NUL character"),
        ("t.csv", "\n", "t.csv:1: the file is empty"),
        ("t.csv", CLEAN + "1,a,2,3", "t.csv:4: the row has 4 cells, but the header has 3"),
        ("t.csv", CLEAN + '1,"a,2', "t.csv:4: the row cannot be read"),
        ("t.csv", CLEAN + "1,a,soon", "t.csv:4: 'soon' in the column 'rate' is not a number"),
        ("t.csv", CLEAN + '1,a,"2,5"', "t.csv:4: '2,5' in the column 'rate' is not a number like the others"),
        (
            "t.csv",
            "zip\ttown\trate\n1\ta\t1,234",
            "t.csv:2: '1,234' in the column 'rate' could be a decimal or",
        ),
        ("t.csv", "zip;town;rate\n1;a;1.234", "t.csv:2: '1.234' in the column 'rate' could be a decimal or"),
        (
            "t.csv",
            CLEAN.replace("zip", "zip code"),
            "5: 'zip' is not a column of t.csv, which has zip code, town",
        ),
        (
            "t.csv",
            CLEAN.replace("rate", "rates"),
            "4: 'rate' is not a column of t.csv, which has zip, town, rates",
        ),
        ("t.csv", "zip,town,rate,rate\n1,a,2,3", "4: t.csv has 2 columns named 'rate'"),
        ("t.xlsx", "", "5: 't.xlsx' is not a table; save it as one of: .csv"),
        ("t.json", '[\n{"a": 1},\n]', "this is not valid JSON"),
        ("t.json", '[\n{"a": "{"},\n{"a": {"b": 1}}]', "t.json:3: 'a' holds more rows or a mapping"),
        ("t.json", "[" * 100_000, "t.json:1: the JSON is nested too deeply"),
        ("t.yaml", "a: 1", "t.yaml:1: the file does not hold one list of rows"),
        ("t.yaml", "- a: 1\n- b", "t.yaml:2: a row is not a mapping"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_wrong_or_ambiguous_is_named(read, name, data, message):
    assert message in read(data, name)


def test_a_choice_that_is_compared_by_size_has_numbers_for_values(read):
    body = "fields: [{name: n, type: select%s}]\nlookup: {data: %%s, where: {n: {match: at-most}}}"
    read("n;x\n10;a\n3,75;b", body=body % "")
    assert [(option["value"], option.text) for option in read.form("option")[1:]] == [
        ("3.75", "3,75"),
        ("10", "10"),
    ]
    assert "the option 'big' is not a number" in read("n\n1", body=body % ", options: [big]")


def test_a_file_in_another_place_is_suggested(read):
    assert read(CLEAN, body="lookup: docs/%s").endswith("did you mean '/t.csv'?")


def column(read, kind, cells):
    data = "v\tname\n" + "".join(f"{cell}\trow\n" for cell in cells.split("|"))
    rows = read(data, body=f"fields: [{{name: v, type: {kind}}}]\nlookup: {{data: %s, columns: [name]}}")
    return rows if isinstance(rows, str) else [row[1] for row in rows]


@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        ("number", "$31,900|$ -|($5)|-$7", [31900, 0, -5, -7]),
        ("number", "1 234|1'234.5|+5|1e+3|1,23,456", [1234, 1234.5, 5, 1000, 123456]),
        ("number", "31.900 €|9,50 €", [31900, 9.5]),
        ("number", "1.125|2", [1.125, 2]),
        ("time", "2:30 PM|12:05 a.m.|9am|8:30:00", ["14:30", "00:05", "09:00", "08:30"]),
        ("date", "31/12/2026|01/02/2026|3 Dec 2026", ["2026-12-31", "2026-02-01", "2026-12-03"]),
        ("date", "12/31/2026 2:30 PM|1/2/2026|May 3rd, 2026", ["2026-12-31", "2026-01-02", "2026-05-03"]),
        ("datetime-local", "2026-12-31T08:00:00.000Z", ["2026-12-31T08:00"]),
        ("month", "Dec 2026|2026-11-30", ["2026-12", "2026-11"]),
        ("week", "2026-W05|2027-01-01", ["2026-W05", "2026-W53"]),
        ("checkbox", "✓|X|✔️", [True, False, True]),
        ("checkbox", "x|", [True, None]),
    ],
)
def test_cells_are_read_as_they_are_meant(read, kind, cells, values):
    assert column(read, kind, cells) == values


@pytest.mark.parametrize(
    ("kind", "cells", "problem"),
    [
        *(("number", cell, "is not a number") for cell in ("8 16", "5+2", "$10 $8", "5'11", "10²", "5%5")),
        ("number", "31.900 €|950 €", "could be a decimal"),
        ("date", "01/02/2030", "could be 2030-02-01 or 2030-01-02"),
        ("date", "31/12/2030|12/31/2030", "does not have its day first"),
        ("date", "31/12/30", "leaves its year in doubt"),
        ("date", "2030-01-01 to 2030-02-01", "is not a date"),
        *(("time", cell, "is not a time") for cell in ("08:00-12:00", "14:30 PM", "2:30 or later")),
        ("time", "08:00 CET|08:00 PST", "another time zone"),
        ("checkbox", "✓|✗|x", "could be true or false"),
    ],
)
def test_a_cell_that_is_not_fully_understood_is_refused(read, kind, cells, problem):
    assert problem in column(read, kind, cells)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("cpu,96,a\ngpu,24,b\nbigmem,7,c\nall,127,d", 5),
        ("a,5,EUR\nb,6,EUR\nTotal,11,EUR", 4),
        ("a,5,EUR\nb,6,EUR\n,11,", 4),
        ("a,5,EUR\nb,6,EUR\nSubtotal,11,\nc,1,EUR", 4),
        ("Shell,7,a\nBP,9,b\nTotal,8,c", 4),
        ("a,5,EUR\nb,6,EUR\nAs of May", 4),
        ("a,5,EUR\nb,,\n\nSource: the office", 3),
        ("a,5,EUR\nb,6,EUR\n\n* Net prices", 5),
    ],
)
def test_a_row_that_looks_like_a_total_or_a_note_is_kept_and_logged_once(read, caplog, rows, line):
    caplog.set_level("INFO", "mkdocs.plugins.webmcp")
    names = [row.split(",")[0] for row in rows.split("\n") if row]
    for _ in range(2):
        assert [row[0] for row in read(f"name,n,unit\n{rows}", body="lookup: %s")] == names
    (record,) = caplog.records
    assert record.levelname == "INFO"
    assert record.message.startswith(f"webmcp: t.csv:{line}: ")


def test_a_skipped_line_is_logged(read, caplog):
    caplog.set_level("INFO", "mkdocs.plugins.webmcp")
    assert read("Skipped\n" + CLEAN.replace("10115", "zip,town,rate\n10115")) == ROWS
    assert caplog.messages == [
        "webmcp: t.csv:1: 'Skipped' is skipped as a title, and 'zip' starts the header",
        "webmcp: t.csv:4: the row is skipped, since it repeats the header",
    ]


def test_unicode_forms_are_one_option_and_a_lone_one_stays_a_list(read):
    read("make\nCitroën\nCitroe\u0308n", body="fields: [{name: make, type: checkboxes}]\nlookup: %s")
    assert [option["value"] for option in read.form.select("select[multiple] option")] == ["Citroën"]


def test_oversized_records_are_refused(read):
    assert "t.yml:100001: the table has more than" in read("- a: 1\n" * (table.MAX_ROWS + 1), "t.yml")
    assert "more than 100,000 rows" in read(json.dumps([{"a": 1}] * (table.MAX_ROWS + 1)), "t.json")
    assert "save the table as CSV" in read("- {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1}\n" * 90_000, "t.yml")


def test_a_heading_with_a_line_break_is_listed_on_one_line(read):
    problem = read('"unit\nprice",b\n1,2', body="fields: [{name: unit-prize}]\nlookup: %s")
    assert problem.endswith("which has unit price, b; did you mean 'unit price'?")


def test_a_missing_table_is_one_problem():
    (problem,) = convert(block("fields: [{name: q, type: select}]\nlookup:\n  data: gone.csv"))[1]
    assert problem.startswith("6: there is no file 'gone.csv'")


def test_a_table_past_a_limit_is_refused(read):
    assert "more than 100,000 rows" in read("zip,town,rate\n" + "1,a,2\n" * (table.MAX_ROWS + 1))
    assert "larger than 20 MB" in read(b"x" * (files.MAX_BYTES + 1))
    too_wide = read("zip,town,rate" + ",more" * table.MAX_COLUMNS + "\n1,a,2")
    assert too_wide.startswith("t.csv:1: the table has more than 200 columns")
