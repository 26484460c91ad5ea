"""Data and OpenAPI files as people save them, or copy them from a chat."""

import json
import logging

import pytest

from tests.support.sites import form_of, problems_of, write

DATA = "data: {{d: {}}}\noutput: '{{{{ d | length }}}}'"
OPENAPI = "openapi: {{file: {}, operation: GET /a}}"


@pytest.mark.parametrize("body", [DATA, OPENAPI, "lookup: {}"])
@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("a.json", '```json\n[{"a": 1}]\n```', "remove the code fence"),
        ("a.yml", "```yaml\n- a: 1\n```", "remove the code fence"),
        ("a.json", '// Plans\n[{"a": 1}]', "remove the comment"),
        ("a.json", '[{"a": 1},\n]', "remove the comma after the last item"),
        ("a.json", '[{"a": 1,}]', "remove the comma after the last item"),
        ("a.json", "", "the file is empty"),
    ],
)
def test_a_broken_file_is_told_its_cause(tmp_path, body, name, text, fix):
    (problem,) = problems_of(body.format(name), docs_dir=write(tmp_path, {name: text}))
    assert fix in problem


def test_a_quoted_limit_in_an_openapi_file_still_applies(tmp_path):
    schema = {"type": "integer", "minimum": "1", "maximum": "100"}
    paths = {"/a": {"get": {"parameters": [{"name": "n", "in": "query", "schema": schema}]}}}
    docs = write(tmp_path, {"a.json": json.dumps({"openapi": "3.1.0", "paths": paths})})
    control = form_of(OPENAPI.format("a.json"), docs_dir=docs).select_one("[name=n]")
    assert (control["min"], control["max"]) == ("1", "100")


@pytest.mark.parametrize(("first", "is_logged"), [(",kg", True), ("a,none", False), ("a,1", False)])
def test_a_row_of_units_is_logged(tmp_path, caplog, first, is_logged):
    caplog.set_level(logging.INFO)
    form_of(DATA.format("a.csv"), docs_dir=write(tmp_path, {"a.csv": f"name,mass\n{first}\nb,2\nc,7\n"}))
    assert ("a.csv:2: 'kg' is read as a row" in caplog.text) == is_logged
    assert ("row of units" in caplog.text) == is_logged
