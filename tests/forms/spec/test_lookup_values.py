"""Lookups that are filtered by a `boolean` or by a list."""

import json

import pytest

from tests.support.sites import problems_of, texts, write

TABLE = "name,size,stocked\nash,1,yes\nbirch,2,no\ncedar,3,\n"


@pytest.mark.parametrize(
    ("field", "value", "names"),
    [
        ("stocked, type: boolean", True, "ash"),
        ("stocked, type: boolean", False, "birch"),
        ("stocked, type: boolean", None, "ash birch cedar"),
        ("stocked, type: checkbox", False, "ash birch cedar"),
        ("name, type: list, of: text", ["ash", "CEDAR"], "ash cedar"),
        ("name, type: list, of: text", [], "ash birch cedar"),
        ("size, type: list, of: integer", [2, 3], "birch cedar"),
    ],
)
def test_the_rows_that_match(tmp_path, field, value, names):
    arguments = {} if value is None else {field.partition(",")[0]: value}
    docs = write(tmp_path, {"t.csv": TABLE})
    [text] = texts(f"fields: [{{name: {field}}}]\nlookup: t.csv", arguments, docs_dir=docs)
    assert [row["name"] for row in json.loads(text)["rows"]] == names.split()


@pytest.mark.parametrize(
    "keys", ["json", "object, fields: [{name: a}]", "list, fields: [{name: a}]", "list, of: json"]
)
def test_what_no_cell_can_hold_is_an_error(tmp_path, keys):
    docs = write(tmp_path, {"t.csv": TABLE})
    [problem] = problems_of(f"fields: [{{name: size, type: {keys}}}]\nlookup: t.csv", docs_dir=docs)
    assert problem.startswith("4: 'size' cannot be compared with a table's cells; ")
