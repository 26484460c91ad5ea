"""The stated limits, each at its very edge."""

import json

import pytest
import yaml

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.tables import records
from tests.support.sites import block, convert, problems_of, texts, write

LOOKUP, DATA = "lookup: %s", "data: {d: %s}\noutput: x"
TRICKY = {
    "a, b: [c": ['say "x, y", \\', "- z", [], {}, {"k": None}],
    "text": "one: 1\n- two, [3\n",
    "n": [[1, 2]],
}
TRICKY_VALUES = 13


def choices(*counts):
    fields = [f"{{name: f{at}, required: true, options: {list(range(n))}}}" for at, n in enumerate(counts)]
    return f"fields: [{', '.join(fields)}, {{name: z, options_from: '[f0 and f1]'}}]\noutput: x"


@pytest.mark.parametrize(
    ("body_of", "most", "message"),
    [
        (lambda n: f"fields: [{{name: a, pattern: {'a' * n}}}]", 2_000, "at most 2000 characters"),
        (lambda n: f"output: {'x' * n}", 20_000, "more than 20,000 characters"),
        (lambda n: f"action: /a\nfetch: {{timeout: {n}}}", 600, "less than or equal to 600"),
        (lambda n: f"lookup: {{data: t.csv, limit: {n}}}", 1_000, "less than or equal to 1000"),
        (lambda n: choices(100, n), 100, "more than 10,000 options, or combinations"),
        (lambda n: f"fields: [{{name: a, options_from: range({n})}}]\noutput: x", 10_000, "more than 10,000"),
    ],
)
def test_a_block_may_reach_a_limit_but_not_pass_it(tmp_path, body_of, most, message):
    write(tmp_path, {"t.csv": "a\n1"})
    assert problems_of(body_of(most), docs_dir=tmp_path) == []
    (problem,) = problems_of(body_of(most + 1), docs_dir=tmp_path)
    assert message in problem


def row_of(columns):
    return {f"c{at}": "x" for at in range(columns)}


@pytest.mark.parametrize(
    ("body", "name", "text_of", "most", "message"),
    [
        (LOOKUP, "t.json", lambda n: json.dumps([row_of(n)]), 200, "more than 200 columns"),
        (LOOKUP, "t.yml", lambda n: yaml.safe_dump({"rows": [row_of(n)]}), 200, "more than 200 columns"),
        (DATA, "t.csv", lambda n: ",".join(row_of(n)) + "\nx" + ",x" * (n - 1), 200, "more than 200 columns"),
        (DATA, "t.json", lambda n: "[" * n + "1" + "]" * n, 64, "more than 64 deep"),
        (DATA, "t.yml", lambda n: "[" * n + "1" + "]" * n, 64, "more than 64 deep"),
        (DATA, "t.yml", lambda n: "- &a [[1]]\n- " + "[" * n + "*a" + "]" * n, 61, "more than 64 deep"),
        (DATA, "t.yml", lambda n: "- &a x\n" + "- *a\n" * n, 100, "more than 100 aliases"),
        (
            f"fields: [{{name: a, type: select}}]\n{LOOKUP}",
            "t.csv",
            lambda n: "\n".join(["a", *row_of(n)]),
            1_000,
            "over 1,000 values",
        ),
    ],
)
def test_a_file_may_reach_a_limit_but_not_pass_it(tmp_path, body, name, text_of, most, message):
    assert problems_of(body % name, docs_dir=write(tmp_path, {name: text_of(most)})) == []
    (problem,) = problems_of(body % name, docs_dir=write(tmp_path, {name: text_of(most + 1)}))
    assert message in problem


@pytest.mark.parametrize(
    ("body", "name", "start", "item", "count", "message"),
    [
        (LOOKUP, "t.json", "[", '{"a": 1},\n', 100_001, "100001: the table has more than 100,000 rows"),
        (LOOKUP, "t.yml", "[", "{a: 1}, ", 100_001, "1: the table has more than 100,000 rows"),
        (
            LOOKUP,
            "t.yml",
            yaml.safe_dump([row_of(201)]),
            "- a: 1\n",
            1,
            "1: the table has more than 200 columns",
        ),
        (DATA, "t.json", "[", "1,", 1_000_000, "1: the JSON has more than 1,000,000 values"),
        (DATA, "t.yml", "a: [", "1,", 1_000_000, "1: the YAML has more than 1,000,000 values"),
        (DATA, "t.yml", "", "a:\n", 500_001, "500001: the YAML has more than 500,000 keys"),
        (DATA, "t.yml", "", "[", 2_000, "1: the YAML is nested more than 64 deep"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_oversized_file_is_refused_before_its_end_is_read(
    tmp_path, body, name, start, item, count, message
):
    """Each ends in what no parser would take."""
    (problem,) = problems_of(body % name, docs_dir=write(tmp_path, {name: f"{start}{item * count}@"}))
    assert f"{name}:{message}" in problem


def read_yaml(text):
    return records.DataReader(text).read()


@pytest.mark.parametrize(
    ("check", "text"),
    [
        (records.check_json_values, json.dumps(TRICKY)),
        (records.check_json_values, json.dumps(TRICKY, indent=1)),
        (read_yaml, json.dumps(TRICKY, indent=1)),
        (read_yaml, "a: b, c [d, e]  # f: g\nh: |\n  i: j\n  - k\nl:\n- [m, 'n, o', ]\n- {}\n" + "- p\n" * 5),
    ],
)
def test_punctuation_in_text_is_not_counted(monkeypatch, check, text):
    monkeypatch.setattr(records, "MAX_VALUES", TRICKY_VALUES)
    check(text)
    monkeypatch.setattr(records, "MAX_VALUES", TRICKY_VALUES - 1)
    with pytest.raises(InputError, match="more than 12 values"):
        check(text)


@pytest.mark.parametrize(
    ("spelled", "read"),
    [(r"a\ud83d", "a?"), (r"\uDE00\uD83D\uDE00", "?😀"), (r"\\ud83d", r"\ud83d"), (r"\\\ud83d", "\\?")],
)
def test_half_of_a_surrogate_pair_in_json_becomes_a_question_mark(spelled, read):
    assert records.load_json(f'{{"{spelled}": "{spelled}"}}', str) == {read: read}


def test_a_list_in_a_data_file_is_not_held_to_a_tables_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_ROWS", 10)
    assert problems_of(DATA % "t.yml", docs_dir=write(tmp_path, {"t.yml": "- a\n" * 11})) == []


def test_a_table_in_the_page_has_at_most_200_columns():
    table = "".join(f"|{cell}" * 201 + "|\n" for cell in "a-1")
    (problem,) = convert(block("lookup: {table: next}") + "\n" + table, ["tables"])[1]
    assert "more than 200 columns" in problem


def test_a_link_has_at_most_8000_characters():
    start = "https://example.com/?q="
    inputs = [{"q": "x" * (length - len(start))} for length in (8_000, 8_001)]
    fits, too_long = texts(f"fields: [{{name: q}}]\nlink: {start}{{{{ q }}}}", *inputs)
    assert (len(fits), too_long[:42]) == (8_000, "Error: The link would have 8001 characters")


@pytest.mark.parametrize(
    ("limit", "count", "message"), [("MAX_VALUES", 10, "values"), ("MAX_YAML_KEYS", 4, "keys")]
)
def test_yaml_is_counted_before_any_value_is_built(monkeypatch, limit, count, message):
    text = "a: {b: [1, {c: 2}, []], d: [3, 4]}"
    monkeypatch.setattr(records, limit, count)
    assert read_yaml(text)["a"]["d"] == ["3", "4"]
    monkeypatch.setattr(records, limit, count - 1)
    monkeypatch.setattr(records.DataReader, "value", lambda *_: pytest.fail("a value was built"))
    with pytest.raises(InputError, match=f"more than {count - 1} {message}"):
        read_yaml(text)
