"""A column or a list is numbers, versions or text, for every comparison and sort."""

import json
import logging
import random
import subprocess
from pathlib import Path

import pytest

import mkdocs_webmcp
from mkdocs_webmcp.forms.tables.kinds import decide
from tests.support.sites import form_of, problems_of, spec_of, texts, write

PYTHONS = "n,python version\na,3.8\nb,3.12\nc,3.9\nd,3.10\ne,\n"


def found(folder, data, body, *inputs):
    answers = texts(body, *inputs, docs_dir=write(folder, {"t.csv": data}))
    return [" ".join(row["n"] for row in json.loads(text)["rows"]) for text in answers]


def rendered(folder, name, data, template):
    body = f"data: {{d: {name}}}\noutput: |-\n  {template}"
    return texts(body, {}, docs_dir=write(folder, {name: data}))[0]


def filtered(field="", match="at-least", more=""):
    where = f"{{v: {{column: python version, match: {match}}}}}"
    return f"fields: [{{name: v, {field}}}]\nlookup: {{data: t.csv, where: {where}, {more}}}"


@pytest.mark.parametrize(
    ("heading", "cells", "kind", "is_guess"),
    [
        ("python version", "3.9 3.12", "version", False),
        ("minVersion", "1.5 1.25", "version", False),
        ("First release", "1.5 1.25 soon", "version", False),
        ("x", "1.5 1.25 1.25.1", "version", False),
        ("x", "3.8 3.9 3.10", "version", True),
        ("x", "3.9+ 3.10+", "version", True),
        ("x", "1.29 1.30", "version", True),
        ("x", "1.9 1.10 1.11", "version", True),
        ("x", "0.8 0.9 0.10", "version", True),
        ("x", "0.10 0.25 0.9", "number", True),
        ("x", "0.10 0.8 0.9", "number", True),
        ("p50", "1.10 1.9 1.75 1.2", "number", True),
        ("x", "1.50 2.5 2.10 10.90", "number", True),
        ("Latency", "1.9 1.10", "number", False),
        ("Python", "3.9 3.12", "version", True),
        ("Python", "0.9 12.25", "number", False),
        ("Conversion rate", "0.5 0.125", "number", False),
        ("Conversion", "0.5 0.125", "number", False),
        ("Release price", "3.9 3.10", "number", False),
        ("x", "3.9 3.10 3.05", "number", False),
        ("x", "3.9 3.10 -1", "number", False),
        ("x", "1.5 1.25", "number", True),
        ("x", "1.234.567 950", "number", False),
        ("Version", "8 11", "number", False),
        ("Version", "old new 3.1", "text", False),
        ("Engine", "V6 V8", "text", False),
    ],
)
def test_the_kind_of_a_column(heading, cells, kind, is_guess):
    decision = decide(heading, cells.split())
    assert (decision.kind, bool(decision.guessed_at)) == (kind, is_guess)


@pytest.mark.parametrize(
    ("field", "match", "value", "names"),
    [
        ("", "at-least", "3.9", "b c d"),
        ("", "at-most", "v3.10.0", "a c d"),
        ("", "at-most", "soon", ""),
        ("type: select", "at-least", "3.10", "b d"),
        ("options: ['3.9.1', '3.10']", "at-least", "3.9.1", "b d"),
        ("type: number", "at-least", 3.9, "b c d"),
        ("type: number", "at-least", 3.10, "b d"),
        ("type: number", "equals", 3.10, "d"),
    ],
)
def test_a_filter_compares_versions(tmp_path, field, match, value, names):
    assert found(tmp_path, PYTHONS, filtered(field, match), {"v": value}) == [names]


@pytest.mark.parametrize(("kind", "names"), [("number", "a c"), ("version", "c d b"), ("text", "c d b")])
def test_as_replaces_the_guess(tmp_path, kind, names):
    more = f"sort: python version, columns: [n, {{name: python version, as: {kind}}}]"
    value = "3.8" if kind == "number" else "3.9"
    assert found(tmp_path, PYTHONS, filtered(more=more), {"v": value}) == [names]
    assert found(tmp_path, PYTHONS, filtered(), {"v": "3.10"}) == ["b d"]


@pytest.mark.parametrize("kind", ["number", "version"])
def test_a_cell_must_be_what_as_says(tmp_path, kind):
    body = f"lookup: {{data: t.csv, columns: [{{name: n, as: {kind}}}]}}"
    [problem] = problems_of(body, docs_dir=write(tmp_path, {"t.csv": "n\n1.5\nsoon"}))
    assert f"3: 'soon' in the column 'n' is not a {kind}" in problem


def test_a_guess_is_logged_unless_as_settles_it(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    found(tmp_path, "n\n7.9\n7.10", "lookup: {data: t.csv, columns: [{name: n, as: version}]}", {})
    assert "is read as" not in caplog.text
    found(tmp_path, "n\n7.9\n7.10", "lookup: t.csv", {})
    assert "t.csv:3: '7.10' in the column 'n' is read as a version" in caplog.text
    rendered(tmp_path, "d.yml", "tested: [7.9, 7.10]", "{{ d.tested }}")
    assert "d.yml: '7.10' under 'tested' is read as a version" in caplog.text


def test_contains_any_splits_where_cells_do(tmp_path):
    body = "fields: [{name: n}]\nlookup: {data: t.csv, where: {n: {match: contains-any}}}"
    typed = [{"n": f"東京{mark}大阪"} for mark in ",;、，；"]
    assert found(tmp_path, "n\n東京\n京都\n大阪", body, *typed) == ["東京 大阪"] * 5


def random_version(pick):
    numbers = ".".join(str(pick.choice([0, 1, 2, 9, 10, 12])) for _ in range(pick.randint(1, 3)))
    return (
        pick.choice(["", "v"])
        + numbers
        + pick.choice(["", "", "a", "k", "a1", "-rc2", "rc10", ".dev1", "-1"])
    )


def random_text(pick):
    return "".join(pick.choices("aAlLłŁóßsz’'-–_029é東ｱ😀", k=pick.randint(1, 4))) + "x"


@pytest.mark.parametrize(("kind", "make"), [("version", random_version), ("text", random_text)])
def test_the_build_and_the_core_agree_on_the_order(tmp_path, kind, make):
    pick = random.Random(1)
    cells = list(dict.fromkeys(make(pick) for _ in range(80)))
    body = (
        "fields: [{name: v}]\nlookup: {data: t.csv, sort: n, limit: 100, "
        f"columns: [{{name: n, as: {kind}}}], where: {{v: {{column: n, match: at-most}}}}}}"
    )
    whole, *parts = found(tmp_path, "\n".join(["n", *cells]), body, {}, *({"v": cell} for cell in cells))
    for cell, part in zip(cells, parts, strict=True):
        assert cell in part.split()
        assert f"{whole} ".startswith(f"{part} ")


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_header_gives_the_order_of_sort(tmp_path, sign):
    pick = random.Random(2)
    docs = write(
        tmp_path, {"t.csv": "\n".join(["n", "Łódź", "Lyon", *(random_text(pick) for _ in range(150))])}
    )
    spec, wanted = (
        spec_of(form_of(f"lookup: {{data: t.csv, {sort}}}", docs_dir=docs)) for sort in ("", f"sort: {sign}n")
    )
    module = (Path(mkdocs_webmcp.__file__).parent / "assets/views/sorting.js").as_uri()
    script = f"""
        import {{ sortedRows }} from "{module}";
        const [spec, isDescending] = JSON.parse(process.argv[1]), {{ rows }} = spec.lookup;
        console.log(JSON.stringify(sortedRows(spec, rows, rows, {{ column: 0, isDescending }})));
    """
    line = ["node", "--input-type=module", "-e", script, json.dumps([spec, bool(sign)])]
    assert json.loads(subprocess.check_output(line)) == wanted["lookup"]["rows"]


@pytest.mark.parametrize(
    ("name", "data", "template", "answer"),
    [
        ("d.yml", "[3.8, 3.10, 3.9]", "{{ d | max }} {{ d | sort | join(' ') }}", "3.10 3.8 3.9 3.10"),
        ("d.yml", "{3.9: a, 3.10: b}", "{{ d | max }} {{ d['3.10'] }}", "3.10 b"),
        ("d.yml", "{a: 3.9, b: 3.10}", "{{ d.b > d.a }}", "true"),
        ("d.yml", "a: {go: 1.9}\nb: {go: 1.10}", "{{ d.b.go > d.a.go }}", "true"),
        ("d.yml", "python: {min: 3.9}\nprice: {min: 3.10}", "{{ d.price.min | tojson }}", "3.1"),
        ("d.yml", "[[a, 3.9, 0.05], [b, 3.10, 2]]", "{{ d[1][1] > d[0][1] }}", "true"),
        ("d.json", '["1.9.2", "1.10.0"]', "{{ d | max }}", "1.10.0"),
        (
            "d.csv",
            PYTHONS[:-3],
            "{{ d | sort(attribute='python version') | map(attribute='n') | join }}",
            "acdb",
        ),
        ("d.csv", "Conversion rate\n0.5\n0.125", "{{ d | map(attribute='Conversion rate') | min }}", "0.125"),
        (
            "d.yml",
            "a: {ecc: no}\nb: {ecc: Yes}",
            "{{ d.a.ecc }} {{ not d.a.ecc }} {{ not d.b.ecc }}",
            "no true false",
        ),
        ("d.yml", "ecc: off", "{{ d.ecc == 'off' }} {{ 1 if d.ecc else 0 }}", "true 0"),
        ("d.yml", "a: {country: no}\nb: [{country: se}]", "{{ not d.a.country }}", "false"),
        ("d.yml", "code: 'no'", "{{ not d.code }}", "false"),
        ("d.json", '{"ecc": "no"}', "{{ not d.ecc }}", "true"),
        ("d.csv", "n,ecc\na,no\nb,yes\nc,", "{{ d | selectattr('ecc') | map(attribute='n') | join }}", "b"),
        ("d.yml", "a: 1", "{{ [0.10, 0.25, 0.5] | max }}", "0.5"),
        ("d.yml", "{cpu: 0.50, python: 3.10}", "{{ d | tojson }}", '{"cpu":0.5,"python":"3.10"}'),
        ("d.yml", "a: 1", "{{ {'python': 3.10, 'ratio': 1.0} | toyaml }}", 'python: "3.10"\nratio: 1.0'),
        (
            "d.yml",
            "a: 1",
            "{{ [[3.10], [0.10], {'prices': [2.50]}] | tojson }}",
            '[["3.10"],[0.1],{"prices":[2.5]}]',
        ),
        ("d.yml", "gpu: {s: no, l: yes}\nprice: {s: 1, l: 2}", "{{ not d.gpu.s }}", "true"),
        ("d.yml", "[{country: no, eu: no}, {country: se, eu: yes}]", "{{ not d[0].country }}", "false"),
        ("d.csv", "ok\nyes\nno\n-\nn/a\nNA", "{{ d | selectattr('ok') | length }} {{ d[2].ok }}", "1 -"),
        ("d.yml", "[{ok: true}, {ok: '-'}, {ok: n/a}]", "{{ d | selectattr('ok') | length }}", "1"),
        ("d.yml", "[4 GB, 8 GB]", "{{ d | max }} {{ d[0] + '5' }} {{ d[0] ~ d[1] }}", "8 GB 4 GB5 4 GB8 GB"),
        ("d.yml", "[4 GB, N/A, 8 GB, '-']", "{{ d | min }} {{ d | max }}", "4 GB 8 GB"),
        ("d.yml", "[n/a, 4 GB, '-', 8 GB]", "{{ d | sort(reverse=true) | join(',') }}", "8 GB,4 GB,n/a,-"),
        ("d.csv", "n,on\na,-\nb,1 Jan 2030", "{{ (d | sort(attribute='on') | first).n }}", "b"),
        ("d.yml", "[clay, n/a, glaze]", "{{ d | max }}", "n/a"),
        ("d.csv", 'Name\n"Smith; John"\n"Doe; Jane"', "{{ d[1].Name }}", "Doe; Jane"),
        ("d.csv", "country\nNO\nNA", "{{ not d[0].country }}", "false"),
    ],
)
def test_templates_read_a_value_with_its_whole_kind(tmp_path, name, data, template, answer):
    assert rendered(tmp_path, name, data, template) == answer


@pytest.mark.parametrize(
    ("name", "data"),
    [("d.csv", "n,p\na,n/a\nb,2"), ("d.csv", "n,p\na,\nb,2"), ("d.yml", "[{p: ask}, {p: 2}, {p: 3}]")],
)
def test_text_among_numbers_is_not_added(tmp_path, name, data):
    assert "is not a number" in rendered(tmp_path, name, data, "{{ d[0].p + d[0].p }}")


@pytest.mark.parametrize(
    ("data", "value"),
    [
        ("{temperature: 1.0, lr: 1e-4}", {"temperature": 1, "lr": 0.0001}),
        ("{x: 3.10}", {"x": "3.10"}),
        ("{price: 3.10}", {"price": 3.1}),
        ("[2.50, 12, 0.75]", [2.5, 12, 0.75]),
        ("[3.9, 3.10]", ["3.9", "3.10"]),
    ],
)
def test_tojson_writes_numbers_as_numbers(tmp_path, data, value):
    assert json.loads(rendered(tmp_path, "d.yml", data, "{{ d | tojson }}")) == value


@pytest.mark.parametrize("pair", ["$5, $10", ".5, .25", "10_000, 5_000", "'5', '10'", "9 GB, 10 GB"])
def test_amounts_are_not_joined(tmp_path, pair):
    assert rendered(tmp_path, "d.yml", f"{{a: [{pair}]}}", "{{ d.a[0] + d.a[1] }}").startswith("Error")


@pytest.mark.parametrize(
    ("pair", "template"),
    [
        ("9 GB, 10 GB", "d | max"),
        ("9 GB, 10 GB, n/a, ''", "d | max"),
        ("900 MB, 1 GB", "d | sort"),
        ("$5, $10", "d[0] < d[1]"),
        ("31 Dec 2029, 1 Jan 2030", "d | max"),
    ],
)
def test_amounts_and_dates_are_not_ordered_by_letter(tmp_path, pair, template):
    assert "letter by letter" in rendered(tmp_path, "d.yml", f"[{pair}]", f"{{{{ {template} }}}}")


@pytest.mark.parametrize("template", ["s < u", "[s, u] | max"])
def test_numeric_options_are_not_ordered_by_letter(template):
    fields = "fields: [{name: s, options: [8, 16]}, {name: u, options: [8, 16]}]"
    assert "letter by letter" in texts(f"{fields}\noutput: '{{{{ {template} }}}}'", {"s": "8", "u": "16"})[0]


def test_a_lone_heading_is_not_skipped_as_a_title(tmp_path):
    docs = write(tmp_path, {"d.csv": "Name\nSmith; John\nDoe; Jane\n"})
    [problem] = problems_of("data: {d: d.csv}\noutput: '{{ d }}'", docs_dir=docs)
    assert "could be a title, or the name of the only column" in problem


def test_toml_holds_whole_numbers_of_64_bits():
    body = "fields: [{name: n, type: integer}]\noutput: |-\n  {{ {'a': 2 ** 63 - n} | totoml }}"
    fits, too_large = texts(body, {"n": 1}, {"n": 0})
    assert fits == f"a = {2**63 - 1}"
    assert "64 bits" in too_large
