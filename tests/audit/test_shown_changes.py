"""`diff` tells a new order from a new row and prose from logic, and its report shows what has changed."""

import json

import pytest

from tests.support.sites import block, build_site, command, write


def report(tmp_path, body, name, text, old, new):
    files = {"index.md": block(body), name: text}
    edited = {path: one.replace(old, new) for path, one in files.items()}
    result = command("diff", build_site(tmp_path / "a", files), build_site(tmp_path / "b", edited))
    return result.exit_code, result.stdout


@pytest.mark.parametrize(
    ("columns", "rows", "more", "code"),
    [
        ("n, w", "a,1.9\nb,1.25", "c,1.10.2", 1),
        ("n", "a,1.9\nb,1.25", "c,1.10.2", 1),
        ("n", "a,1.9\nb,1.25", "c,1.3", 0),
        ("n", "a,01/02/2024\nb,02/01/2024\nEND,13/01/2024", "c,01/13/2024", 1),
    ],
)
def test_a_sort_column_that_is_read_differently(tmp_path, columns, rows, more, code):
    body = f"fields: [{{name: n}}]\nlookup: {{data: x.csv, sort: w, columns: [{columns}]}}"
    last = rows.rpartition("\n")[2]
    new = more if last.startswith("END") else f"{last}\n{more}"
    assert report(tmp_path, body, "x.csv", f"n,w\n{rows}\n", last, new)[0] == code


NOTE = "fields: [{name: s, type: integer, default: 1}]\noutput: x\nnotes: ['%s']"
LABELS = "data: {d: x.yml}\nfields: [{name: s, options_from: d}]\noutput: '{{ %s }}'"
TEXT = "data: {d: x.yml}\noutput: '{{ d.a }}'"


@pytest.mark.parametrize(
    ("body", "text", "old", "new", "code", "shown"),
    [
        (
            NOTE % "{{ s }} cost {{ s*2 }}",
            "",
            "{{ s }} cost {{ s*2 }}",
            "Pay {{ s*2 }} for {{ s }}",
            0,
            "Pay",
        ),
        (NOTE % "`{{ s }} {{ s*2 }}`", "", "{{ s }} {{ s*2 }}", "{{ s*2 }} {{ s }}", 1, "notes"),
        (LABELS % "s", "a: Smal\nb: Large", "Smal", "Small", 0, "+ Small"),
        (LABELS % "d[s]", "a: Smal\nb: Large", "Smal", "Small", 1, "d.a"),
        (TEXT, "a: rm x", "rm x", "rm\xa0x", 1, "rm<U+00A0>x"),
        (
            TEXT,
            f"a: {'word ' * 200}old{' word' * 200}",
            " old ",
            " new ",
            1,
            f"+ …{'word ' * 6}new{' word' * 6}…",
        ),
        (TEXT, "a: [p, q, r]", "p, q", "q, p", 1, "has another order in 'd.a'"),
    ],
    ids=range(7),
)
def test_an_edit(tmp_path, body, text, old, new, code, shown):
    found, output = report(tmp_path, body, "x.yml", text, old, new)
    assert (found, shown in output, "no longer" in output) == (code, True, False), output


def test_extra_is_published_only_where_it_is_reached(tmp_path):
    extra = {"p": {"a": {"price": 51, "cost": "SECRET"}, "b": {"price": 62, "cost": "SECRET"}}}
    body = "fields: [{name: s, options: [a, b], default: a}]\noutput: '={{ config.extra.p[s].price }}='"
    site = build_site(tmp_path / "a", {"index.md": block(body)}, extra=extra)
    assert "=51=" in (site / "index.html").read_text()
    assert not [path for path in site.rglob("*.*") if b"SECRET" in path.read_bytes()]
    old = json.loads((site / "webmcp.json").read_text()) | {"logicVersion": 2}
    [logic] = (tool["logic"] for tool in old["tools"] if "logic" in tool)
    del logic["partial.config.extra.p"]
    for price, code in ((51, 0), (50, 1)):
        logic["config.extra.p"] = json.dumps(extra["p"]).replace("51", str(price))
        approved = write(tmp_path, {"old.json": json.dumps(old)}) / "old.json"
        assert command("diff", approved, site).exit_code == code
