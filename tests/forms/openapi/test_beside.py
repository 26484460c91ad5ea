"""The keys that a block writes beside `openapi`."""

import pytest

from tests.support.openapi import api, form_of, outcome_of, presets_of, refused, with_body
from tests.support.sites import problems_of, spec_of

SCHEMA = """{properties: {n: {type: integer, enum: [1, 3], example: 3}, name: {type: string, example: x},
    rows: {items: {properties: {heat: {type: number}}}}}}"""


def test_a_written_field_changes_the_one_of_that_name(tmp_path):
    beside = """
        name: mine
        fetch: {timeout: 5}
        fields:
          - {name: extra}
          - {name: rows, fields: [{name: heat, max: 9}]}
          - {name: n, type: hidden, default: 1}"""
    form = form_of(tmp_path, with_body(SCHEMA), beside)
    spec = spec_of(form)
    assert (form["data-webmcp-name"], spec["fetch"]["timeout"], spec["fetch"]["encoding"]) == (
        "mine",
        5,
        "json",
    )
    assert [one["name"] for one in spec["fields"]] == ["n", "name", "rows", "extra", "more_properties"]
    assert refused(form, {"rows": [{"heat": 10}]}) == ["rows[0].heat"]
    assert presets_of(form) == {"Example": {"name": ["x"]}}


def test_a_risky_effect_takes_autosubmit_away(tmp_path):
    assert form_of(tmp_path, api(route="get /kilns")).has_attr("toolautosubmit")
    assert not form_of(tmp_path, api(route="get /kilns"), "effect: financial").has_attr("toolautosubmit")


def test_a_written_action_needs_no_server(tmp_path):
    assert spec_of(form_of(tmp_path, api(rest=""), "action: https://mine.example/k"))["fields"] == []


def test_an_error_in_a_written_key_keeps_its_line(tmp_path):
    beside = "fields:\n  - name: rows\n    fields:\n      - name: heat\n        maxx: 1\nlayout: odd"
    assert [one.split(";")[0] for one in outcome_of(tmp_path, with_body(SCHEMA), beside)[1]] == [
        "7: 'maxx' is not a key here",
        "8: 'odd' is not a valid 'layout'",
    ]


def test_an_error_in_a_derived_key_has_its_place_in_the_file(tmp_path):
    text = api("parameters:\n  - {name: q, in: query, schema: {type: string, minLength: 3, maxLength: 2}}")
    [problem] = outcome_of(tmp_path, text)[1]
    assert problem.startswith("2: api.yaml:7 (#/paths/~1kilns/post/parameters/0): 'minlength' (3) is above")


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("openapi: api.yaml", "'openapi' must be a mapping; write {file: …}"),
        ("openapi: {operation: t}", "'file' is missing"),
        ("openapi: {file: api.yaml, operation: t}", "there is no file 'api.yaml'"),
        ("openapi: {file: 'https://a.example/a.json', operation: t}", "the build fetches nothing"),
    ],
)
def test_a_broken_key_gives_one_message(key, message):
    [problem] = problems_of(key)
    assert message in problem
