import json

import pytest
import yaml

from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.engine import Tool, for_builds
from tests.support.sites import block, build_site, form_of, problems_of, spec_of, texts, write

YAML = """
versions: [3.9, 3.10, 3.1]
price: 2.50
zero: 0
zip: 08001
quoted: "7"
flags: [true, false, "false", no]
cores: {16: large, 8: small}
"""
LARGE = "name,size\n" + "".join(f"row {number},{number}.50\n" for number in range(1000))
LARGE_FORM = """
autosubmit: true
data: {d: d.csv}
fields: [{name: n, type: integer, default: 1}]
output: "{{ d[n].name }}: {{ d[n].size }}"
"""


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ d.versions | join(' ') }} {{ d.versions | unique | length }}", "3.9 3.10 3.1 3"),
        (
            "{{ d.versions[1] == d.versions[2] }} {{ v in d.versions }} {{ v == d.versions[2] }}",
            "false true false",
        ),
        (
            "{{ d.price }} {{ d.price * 2 }} {{ d.price == 2.5 }} {{ d.price | urlencode }}",
            "2.50 5 true 2.50",
        ),
        ("{{ not d.zero }} {{ d.zip }} {{ d.quoted | tojson }}", 'true 08001 "7"'),
        ("{{ d.flags }} {{ d.versions | tojson }}", '[true,false,"false","no"] ["3.9","3.10","3.1"]'),
        ("{{ d.cores['8'] }} {{ d.cores[8] }} {{ {'3.10': 'x'}[d.versions[1]] }}", "small small x"),
        ("{% for n, size in d.cores.items() %}{{ n * 2 }}{{ size }} {% endfor %}", "32large 16small "),
        (
            "{% if v %}{{ 1 }}{% elif 2 / d.zero %}{% endif %}{{ 1/d.zero }}",
            "Error: division by zero in {{ 1/d.zero }}",
        ),
        (
            "{% if not v %}{% elif 2 / d.zero %}{% endif %}",
            "Error: division by zero in {% elif 2 / d.zero %}",
        ),
    ],
)
def test_data_prints_as_typed_and_calculates(tmp_path, template, text):
    body = f"data: {{d: d.yml}}\nfields: [{{name: v, options: [3.9, 3.10]}}]\noutput: |\n  {template}"
    assert texts(body, {"v": "3.10"}, docs_dir=write(tmp_path, {"d.yml": YAML})) == [text]


@pytest.mark.parametrize(
    ("name", "content"),
    [("d.json", '[{"b": 3.10, "1": true}]'), ("d.csv", "b,1\n3.10,TRUE"), ("d.tsv", "b\t1\n3.10\ttrue")],
)
def test_each_format_gives_the_same(tmp_path, name, content):
    body = f"data: {{d: {name}}}\noutput: '{{{{ d[0].values() | join }}}} {{{{ d[0].b * 10 }}}}'"
    assert texts(body, {}, docs_dir=write(tmp_path, {name: content})) == ["3.10true 31"]


@pytest.mark.parametrize(
    ("data", "content", "message"),
    [
        ("q: d.yml", "a: 1", "6: 'q' is also a field"),
        ("a-b: d.yml", "a: 1", "6: 'a-b' cannot be a variable"),
        ("page: d.yml", "a: 1", "6: 'page' has a meaning"),
        ("d: d.txt", "a", "6: 'd.txt' is not a data file"),
        ("d: d.yml", "", "d.yml:1: the file is empty"),
        ("d: d.yml", "a: 1\na: 2", "d.yml:2: the key 'a' is repeated"),
        ("d: d.json", '{"a": 1,\n"a": 2}', "d.json:2: the key 'a' is repeated"),
        ("d: d.json", "[1,\n]]", "this is not valid JSON"),
        ("d: d.json", "\n" + "[" * 100_000, "d.json:2: the JSON is nested more than 64 deep"),
        ("d: d.yml", "a: &a {x: 1}\nb:\n  <<: [*a, c]", "d.yml:3: '<<' merges only mappings"),
        ("d: d.csv", "a,a\n1,2", "d.csv:1: 2 columns are named 'a'"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_has_its_file_and_line(tmp_path, data, content, message):
    write(tmp_path, {data.split()[1]: content})
    (problem,) = problems_of(f"fields: [{{name: q}}]\ndata:\n  {data}\noutput: x", docs_dir=tmp_path)
    assert message in problem


def test_only_the_names_in_use_reach_the_page(tmp_path):
    write(tmp_path, {"a.yml": "[shown]", "b.yml": "[secret]"})
    body = "data: {a: a.yml, b: b.yml}\noutput: '%s'"
    assert spec_of(form_of(body % "{{ a[0] }}", docs_dir=tmp_path))["data"] == [["a", ["shown"]]]
    assert not {"data", "hasDataFile"} & set(spec_of(form_of(body % "x", docs_dir=tmp_path)))


def test_large_data_loads_on_first_use(open_page):
    tab = open_page(block(LARGE_FORM), {"d.csv": LARGE})
    fetched = "performance.getEntriesByType('resource').filter(({name}) => name.includes('/rows/')).length"
    assert "row 1: 1.50" in tab.page.inner_text(".webmcp-result")
    assert tab.page.evaluate(fetched) == 0
    assert tab.call({"n": 999}) == "row 999: 999.50"
    assert tab.page.evaluate(fetched) == 1


def test_the_catalog_names_the_file_of_large_data(tmp_path):
    site = build_site(tmp_path, {"index.md": block(LARGE_FORM), "d.csv": LARGE})
    (entry,) = json.loads((site / catalog.PATH).read_bytes())["tools"]
    files = {"data": entry["data"]}
    tool = Tool(json.loads(entry["spec"]), files=files, read_file=lambda path: (site / path).read_bytes())
    assert for_builds().answers(tool, [{"n": 7}])[0].text == "row 7: 7.50"


@pytest.mark.parametrize(("last", "is_gap"), [("{{ d.a | upper }}", True), ("{{ d.zip }}", False)])
def test_a_printed_gap_in_data_is_reported(tmp_path, last, is_gap):
    body = "data: {d: d.yml}\noutput: \"{{ d.b | default('') }}{{ d.c if d.c }}" + last + '"'
    spec = spec_of(form_of(body, docs_dir=write(tmp_path, {"d.yml": YAML})))
    failure = for_builds().trial(Tool(spec), [], 1, 1, print).get("smallest", {}).get("failure")
    assert failure == (f"prints an undefined value in {last}" if is_gap else None)


@pytest.mark.parametrize(
    ("message", "shown"), [("{{ n }} is many", "3 is many"), ("No {{ braces }}", "No {{ braces }}")]
)
def test_a_checks_message_is_a_template_if_it_can_be(message, shown):
    body = f"fields: [{{name: n, type: number}}]\nchecks: [{{if: n > 2, field: n, message: '{message}'}}]"
    assert texts(body + "\noutput: x", {"n": 3}) == [f"Validation failed: n ({shown})"]


@pytest.mark.parametrize(
    ("success", "is_text"), [("Thanks", True), ("{{ oops", True), ("Thanks, {{ q }}", False)]
)
def test_success_stays_text_unless_it_is_a_valid_template(success, is_text):
    form = form_of(f"fields: [{{name: q}}]\naction: /x\nfetch: {{success: '{success}'}}")
    assert (spec_of(form)["fetch"]["success"] == success) == is_text


def first_row(folder, content, template):
    body = f"data: {{d: d.csv}}\noutput: |\n  {{% set row = d[0] %}}{template}"
    return texts(body, {}, docs_dir=write(folder, {"d.csv": content}))[0]


@pytest.mark.parametrize(
    ("content", "typed", "value"),
    [
        ("n;x\n2,50;a\n1.200;b", "2,50", 2.5),
        ("n;x\n1.200;a\n2,50;b", "1.200", 1200),
        ("n;price;python\n1.200;2,50;3.10", "1.200", 1200),
        ("n\tprice\n1.200\t2,50", "1.200", 1200),
        ("n;x\n1,250;2,50", "1,250", 1.25),
        ("n;x\n1.125;2.5", "1.125", 1.125),
        ("n;x\n-1.234,5 €;a\non request;b", "-1.234,5 €", -1234.5),
        ("n\n2,50\n3", "2,50", 2.5),
        ('n,x\n"1,200",a\n950,b', "1,200", 1200),
        ('n,x\n"1,200","2,50"', "1,200", 1.2),
        ('n,x\n"$31,900",a', "$31,900", 31900),
        ("n,x\n1.200,a", "1.200", 1.2),
    ],
)
def test_a_tables_numbers_are_read_as_a_lookup_reads_them(tmp_path, content, typed, value):
    text = first_row(tmp_path, content, "{{ row.n }}|{{ row.n * 2 }}|{{ row.n | float }}")
    assert text == f"{typed}|{value * 2:g}|{value:g}"
    if "request" not in content:
        body = "fields: [{name: n, type: number}]\nlookup: {data: d.csv, columns: [n]}"
        assert json.loads(texts(body, {"n": value}, docs_dir=tmp_path)[0])["rows"] == [{"n": typed}]


def test_codes_and_versions_in_a_table_print_as_typed(tmp_path):
    content = "zip;version;phone;price\n01234;3.10;+49 301 234;2,50"
    assert first_row(tmp_path, content, "{{ row.values() | join('|') }}") == "01234|3.10|+49 301 234|2,50"


def test_an_ambiguous_number_prints_and_is_logged_but_does_not_calculate(tmp_path, caplog):
    caplog.set_level("INFO", "mkdocs.plugins.webmcp")
    assert first_row(tmp_path, "n;x\n1.200;ambiguous", "{{ row.n }}") == "1.200"
    assert "d.csv:2: '1.200' in the column 'n' stays text, since it could be a decimal" in caplog.text
    assert first_row(tmp_path, "n;x\n1.200;ambiguous", "{{ row.n * 3 }}").startswith("Error: ")


def test_the_manifest_has_only_the_cells_that_a_form_can_read(tmp_path):
    form = block("autosubmit: true\ndata: {d: d.csv}\noutput: '{{ d[0].a }}'")
    manifests = [
        (build_site(tmp_path, {"index.md": form, "d.csv": f"a;b\n{row}"}) / "webmcp.json").read_text()
        for row in ("2,50;x", "2,50;y", "2,60;x")
    ]
    assert manifests[0] == manifests[1] != manifests[2]


def test_several_mappings_merge_as_in_yaml(tmp_path):
    content = (
        "a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2, z: 2}\nc: {w: 3, <<: [*a, *b], x: 3}\nd: {<<: [*b, *a]}"
    )
    (text,) = texts("data: {d: d.yml}\noutput: '{{ d }}'", {}, docs_dir=write(tmp_path, {"d.yml": content}))
    merged = json.loads(text)
    assert (merged["c"], merged["d"]) == ({"w": 3, "x": 3, "y": 1, "z": 2}, {"x": 1, "y": 2, "z": 2})


@pytest.mark.parametrize("name", ["d.yml", "d.json"])
def test_data_at_its_deepest_reaches_the_engine_and_the_page(tmp_path, open_page, name):
    tree = '{"a":' * 64 + "1" + "}" * 64
    content = yaml.safe_dump(json.loads(tree)) if name == "d.yml" else tree
    body = f"autosubmit: true\ndata: {{d: {name}}}\noutput: '{{{{ d | tojson }}}} {{{{ d == d }}}}'"
    assert texts(body, {}, docs_dir=write(tmp_path / "engine", {name: content})) == [f"{tree} true"]
    assert open_page(block(body), {name: content}, strict=True).call({}) == f"{tree} true"


@pytest.mark.parametrize(
    "body",
    [
        "data: {d: %s}\noutput: '{{ d }}'",
        "lookup: %s",
        "openapi: {file: api.yaml, operation: t} # %s",
    ],
)
@pytest.mark.parametrize(
    ("link", "problem"),
    [
        ("../data/d.json", None),
        ("/../data/d.json", None),
        ("good.json", None),
        ("../data/none.json", "there is no file"),
        ("../../d.json", "is outside the folder of the site's configuration"),
        ("%2E%2E/%2E%2E/d.json", "is outside the folder of the site's configuration"),
        ("../.d.json", "is hidden"),
        ("../.hidden/d.json", "is hidden"),
        ("../data/to_hidden.json", "its target is hidden"),
        ("../data/out/d.json", "its target is outside the folder of the site's configuration"),
        ("out.json", "its target is outside the folder of the site's configuration"),
    ],
)
def test_a_path_may_leave_the_docs_folder_within_limits(tmp_path, body, link, problem):
    project = tmp_path / "project"
    parameter = {"$ref": f"{link}#/0"}
    operation = {"operationId": "t", "parameters": [parameter]}
    api = {"openapi": "3.1.0", "paths": {"/": {"get": operation}}}
    rows = '[{"name": "q", "in": "query"}]'
    write(project, dict.fromkeys(["data/d.json", ".d.json", ".hidden/d.json", "../d.json"], rows))
    write(project, {"docs/api.yaml": json.dumps(api)})
    links = {
        "docs/good.json": "../data/d.json",
        "docs/out.json": "../../d.json",
        "data/to_hidden.json": "../.d.json",
        "data/out": "../..",
    }
    for name, target in links.items():
        (project / name).symlink_to(target)
    problems = problems_of(body % f"'{link}'", docs_dir=project / "docs", project_dir=project)
    assert [problem in one for one in problems] == ([True] if problem else [])
