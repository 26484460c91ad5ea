import json

import pytest

from mkdocs_webmcp.engine import Tool, for_builds
from tests.support.sites import (
    ask,
    block,
    build_site,
    command,
    convert,
    form_of,
    problems_of,
    spec_of,
    texts,
    write,
)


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


def test_a_phrase_in_quotes_is_one_word(tmp_path):
    data = 'n\nGPL v3\nv3 of the GPL\n"27"" by 3"" panel"'
    queries = ['"GPL v3"', "“gpl v", 'of "the gpl"', '3" 27"', '"v3 gpl"']
    answers = found(tmp_path, data, "fields: [{name: n}]\nlookup: t.csv", *({"n": one} for one in queries))
    assert list(map(column, answers)) == [["GPL v3"], ["GPL v3"], ["v3 of the GPL"], ['27" by 3" panel'], []]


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
        ["0", "900 bytes", "640 KB", "85 MB", "1.2 GB", "1,500 MB", "2 TB", "unlimited"],
        ["1000 kB", "1 MiB", "1.25GiB", "~1.5 GiB"],
        ["512B", "4K", "1.5M", "2G"],
        ["350M", "1.5B", "7B", "1T"],
        ["640 Ko", "1,25 Mo", "1,5 Mo", "1 Go"],
        ["800 µs", "250 ms", "1.5 s", "45 min", "1h 30m", "2 hours", "3 days"],
        ["5 mm", "2 cm", "1.5 m", "1 km"],
        ["900 mW", "5 W", "2 kW", "1 MW"],
        ["100 Mbps", "50 MB/s", "1 Gb/s"],
        ["1.25 credits", "1.5 credits", "1,200 credits"],
        ["3.9 LTS", "3.10 LTS", "3.11 LTS"],
        ["1.9b", "1.10b", "1.11b"],
        ["950", "1,200", "12,000"],
        ["1234567890123456788", "1234567890123456789", "9" * 21, "1" + "0" * 21],
        ["-1", "1234567890123456788", "1234567890123456789"],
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


@pytest.mark.parametrize(
    ("match", "text", "names"),
    [
        ("words", "F150", ["F150", "F-150", "F 150", "F1500"]),
        ("words", "f-150", ["F-150", "F150", "F 150", "F1500"]),
        ("words", "cx5", ["CX‑5"]),
        ("words", "12", []),
        ("contains", "wifi", ["Wi-Fi 6"]),
        ("equals", "F150", ["F150"]),
        ("equals", "CX5", ["CX‑5"]),
        ("has", "cx 5", ["CX‑5"]),
    ],
)
def test_a_name_is_found_with_or_without_its_hyphen(tmp_path, match, text, names):
    body = f"fields: [{{name: n}}]\nlookup: {{data: t.csv, where: {{n: {{match: {match}}}}}}}"
    data = "n\nF1500\nF-150\nF150\nF 150\nCX‑5\nWi-Fi 6\n1-2"
    assert column(*found(tmp_path, data, body, {"n": text})) == names


def in_page(body, cells, arguments):
    table = "\n|n|\n|-|\n" + "".join(f"|{cell}|\n" for cell in cells)
    soup, problems = convert(block(body) + table, ["tables"])
    assert problems == []
    return json.loads(for_builds().answers(Tool(spec_of(soup.form)), [arguments])[0].text)


@pytest.mark.parametrize(
    "hidden",
    [
        '<span style="display:none">007</span>',
        '<span style="top: 0; DISPLAY : none !important"><b hidden>0</b><i hidden>7</i></span>',
        '<span style="visibility: hidden">007</span>',
        '<a hidden href="https://example.com/">007</a>',
    ],
)
def test_hidden_text_is_no_part_of_a_cell(hidden):
    body = "fields: [{name: n, type: number}]\nlookup: {table: next}"
    cells = [f'{hidden}<span style="display: inline">5</span>', "6"]
    assert in_page(body, cells, {"n": 5})["rows"] == [{"n": "5"}]


IDS = ["1234567890123456788", "1234567890123456789", "1234567890123456790", "1234567890123456800"]


@pytest.mark.parametrize("kind", ["type: integer", "type: select"])
@pytest.mark.parametrize(
    ("match", "ids"), [("equals", IDS[1:2]), ("at-least", IDS[1:]), ("at-most", IDS[:2])]
)
def test_a_long_id_is_told_from_its_neighbours(tmp_path, kind, match, ids):
    files = {
        "t.csv": "\n".join(["n", *IDS]),
        "t.json": json.dumps([{"n": int(one)} for one in IDS]),
        "t.yml": "".join(f"- n: {one}\n" for one in IDS),
    }
    body = (
        f"fields: [{{name: n, {kind}, default: {IDS[1]}}}]\nlookup: {{%s, where: {{n: {{match: {match}}}}}}}"
    )
    for name in files:
        assert column(json.loads(*texts(body % f"data: {name}", {}, docs_dir=write(tmp_path, files)))) == ids
    assert column(in_page(body % "table: next", IDS, {})) == ids


@pytest.mark.parametrize(
    ("field", "where", "wanted", "found"),
    [
        ("{name: n}", "", "status:new", ["fresh"]),
        ("{name: n, options: ['status:new']}", "", "status:new", ["fresh"]),
        ("{name: n, options: [L2, L9]}", ", where: {n: {match: has}}", "L2", ["L1, L2"]),
        ("{name: n, type: select}", "", "fresh", ["fresh"]),
    ],
)
def test_hidden_text_is_found_and_stands_for_icons(field, where, wanted, found):
    dots = "".join(f'<span class="dot"></span><span hidden>{level}</span>' for level in ("L1", "L2"))
    cells = ['fresh<span style="display: none;">status:new</span>', dots, "old"]
    rows = in_page(f"fields: [{field}]\nlookup: {{table: next{where}}}", cells, {"n": wanted})["rows"]
    assert [row["n"] for row in rows] == found
