import json

import pytest

from tests.support.sites import ask, block, build_site, command, convert, form_of, problems_of, texts, write


def found(folder, data, body, *inputs):
    write(folder, {"t.csv": data})
    return [json.loads(text) for text in texts(body, *inputs, docs_dir=folder)]


def column(answer):
    return [row["n"] for row in answer["rows"]]


def test_words_span_columns_and_the_best_come_first(tmp_path):
    body = "fields: [{name: q}]\nlookup: {data: t.csv, where: {q: {column: [n, v]}}}"
    data = "n,v\nRust,1\nR-tools,2\nR,4\nBLAST,2.15\nC++,3"
    answers = found(tmp_path, data, body, {"q": "r"}, {"q": "2.15  blast"}, {"q": "c++"}, {"q": "[(\\"})
    assert list(map(column, answers)) == [["R", "R-tools", "Rust"], ["BLAST"], ["C++"], []]


@pytest.mark.parametrize(("kind", "value"), [("text", "c"), ("select", "C"), ("checkboxes", ["C"])])
def test_has_matches_one_of_a_cells_values(tmp_path, kind, value):
    body = f"fields: [{{name: v, type: {kind}}}]\nlookup: {{data: t.csv, where: {{v: {{match: has}}}}}}"
    [answer] = found(tmp_path, 'n,v\na,"C++, C"\nb,Scala\nc,C++', body, {"v": value})
    assert column(answer) == ["a"]


@pytest.mark.parametrize(
    "cells",
    [
        ["-2", "1.25", "1.5", "1,200"],
        ["3.9", "3.10", "3.11"],
        ["1.9.2", "2.0rc1", "2.0", "v10.0"],
        ["31 Dec 2029", "2 Jan 2030", "1 Feb 2030"],
        ["a2", "a10", "Éa", "z"],
    ],
)
def test_sort_knows_the_kind_of_a_column(tmp_path, cells):
    data = "n,k\n,x\n" + "".join(f'"{cell}",x\n' for cell in cells[1:] + cells[:1])
    for sort, expected in [("n", cells), ("-n", cells[::-1])]:
        assert column(*found(tmp_path, data, f"lookup: {{data: t.csv, sort: {sort}}}", {})) == [*expected, ""]


def test_an_agent_pages_unless_the_author_has_an_offset(tmp_path):
    data, body = "n,offset\na,1\nb,1\nc,1", "lookup: {data: t.csv, limit: 2}"
    answers = found(tmp_path, data, body, {}, {"offset": 2}, {"offset": 9})
    assert [(column(one), one.get("next")) for one in answers] == [(["a", "b"], 2), (["c"], None), ([], None)]
    assert ask(body, {"offset": -1}, docs_dir=tmp_path)[0].status == "invalid"
    [own] = found(tmp_path, data, "fields: [{name: offset}]\n" + body, {"offset": "1"})
    assert (column(own), own.get("next")) == (["a", "b"], None)


def test_a_table_in_the_page_has_its_errors():
    assert "no Markdown table follows" in problems_of("lookup: {table: next}")[0]
    assert "one table" in problems_of("lookup: {table: next, data: t.csv}")[0]
    text = block("fields: [{name: n, type: number}]\nlookup: {table: next}") + "\n|n|\n|-|\n|1|\n|x|"
    assert "5: in row 2 of the table, 'x'" in convert(text, ["tables"])[1][0]


@pytest.mark.parametrize("length", [1500, 1501])
def test_a_long_first_answer_is_noted(length):
    assert ("over-budget" in str(form_of(f"output: {'x' * length}"))) == (length > 1500)


def test_the_audit_reports_long_names_and_answers_but_not_the_offset(tmp_path):
    name = "n" * 31
    form = block(f"autosubmit: true\nfields: [{{name: {name}}}]\nlookup: t.csv")
    site = build_site(tmp_path, {"index.md": form, "t.csv": name + f"\n{'x' * 80}" * 21})
    report = " ".join(command("audit", site, "--rule", "over-budget=warn").output.split())
    assert ("has 31 characters" in report, "its first answer has" in report) == (True, True)
    assert "exposed-field" not in report
