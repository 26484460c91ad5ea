"""Reading a file, and finding an operation in it."""

import json
import re

import pytest
import yaml

from mkdocs_webmcp.forms.schema import loading
from tests.support.openapi import api, fence, fields_of, form_of, outcome_of, with_body
from tests.support.sites import convert, write

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("swagger: '2.0'", "api.yaml:1 (#/swagger): this is Swagger 2.0"),
        ("openapi: 4.0", "OpenAPI '4.0' is not supported"),
        ("", "this is not an OpenAPI file"),
        ("openapi: 3.0.0\npaths: [a]", "api.yaml:2 (#/paths): this must be a mapping"),
        ("openapi: 3.0.0\n\ta: b", "indent with spaces, not tabs"),
        (BOMB, "its aliases expand to more than"),
        ("a: &a [*a]", "*a is an alias of nothing that ends above it"),
        ("[" * 300 + "]" * 300, "nested more than 200 deep"),
        (api("parameters: {a: b}"), "api.yaml:6 (#/paths/~1kilns/post/parameters): this must be a list"),
        (with_body("{$ref: 'https://a.example/k.json'}"), "is a URL, and the build fetches nothing"),
        (with_body("{$ref: '../k.json'}"), "'../k.json' is outside the docs folder"),
        (with_body("{$ref: 'k.json'}"), "there is no file 'k.json'"),
        (with_body("{$ref: '#/nowhere'}"), "'#/nowhere' leads to nothing"),
        (with_body("{$ref: '#/a'}", rest="a: {$ref: '#/b'}\nb: {$ref: '#/a'}"), "leads in a circle"),
        (api(route="trace /kilns"), "a browser cannot send TRACE"),
        (with_body("{}", route="get /kilns"), "which a browser cannot send with GET"),
        (api("parameters: [{name: s, in: cookie, required: true}]"), "needs the cookie 's'"),
        (api("parameters: [{name: Date, in: header, required: true}]"), "needs the header 'Date'"),
    ],
)
def test_a_refusal_names_the_blocks_line_and_the_cause(tmp_path, text, message):
    [problem] = outcome_of(tmp_path, text)[1]
    assert problem.startswith("2: ")
    assert message in problem


@pytest.mark.parametrize("file", ["api.json", "api.yaml"])
def test_json_and_yaml_have_the_same_limits(tmp_path, monkeypatch, file):
    monkeypatch.setattr(loading, "MAX_VALUES", 1000)

    def problems(extra):
        text = '{"openapi": "3.1.0", "paths": {"/k": {"get": {"operationId": "t"}}},\n"x-a": ' + extra + "}"
        return " ".join(outcome_of(tmp_path, text, file=file)[1])

    assert problems(json.dumps([0] * 985 + [{}, '[{,:"\\' * 1000])) == ""
    assert "keys and values; split it" in problems(json.dumps([0] * 988))
    assert problems("[" * 199 + "]" * 199) == ""
    assert f"{file}:2: it is nested more than 200 deep" in problems("[" * 250 + "]" * 250)


def test_too_many_values_of_json_are_refused_unparsed(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "Numeral", lambda text: pytest.fail("a number was parsed"))
    [problem] = outcome_of(tmp_path, '{"a": [' + "0," * 5_000_000 + "0]}", file="api.json")[1]
    assert "api.json:1: it has more than 5,000,000 keys and values" in problem


BESIDE_A_REF = """openapi: 3.1.0
servers: [{url: 'https://root.example'}]
paths:
  /kilns/{id}:
    $ref: parts/kiln.yaml
    servers: [{url: 'https://beside.example'}]
    parameters: [{$ref: '#/x-parameter'}]
    delete: {operationId: beside}
x-parameter: {name: near, in: query}
"""
KILN = """parameters: [{$ref: '#/x-parameter'}]
x-parameter: {name: id, in: path, schema: {type: integer}}
get: {operationId: t}"""


@pytest.mark.parametrize("operation", ["t", "beside"])
def test_keys_beside_a_paths_reference_are_kept(tmp_path, operation):
    write(tmp_path, {"parts/kiln.yaml": KILN})
    form = form_of(tmp_path, BESIDE_A_REF, operation=operation)
    assert [one["name"] for one in form.select("[name]")] == ["id", "near"]
    assert form.select_one("[name=id]")["type"] == "number"
    assert "https://beside.example/kilns/" in form.select_one(".webmcp-command").text


@pytest.mark.parametrize(
    ("wanted", "meant"), [("tt", None), ("POST /kiln", "POST /kilns"), ("/kilns", "POST /kilns")]
)
def test_a_missing_operation_suggests_the_nearest(tmp_path, wanted, meant):
    [problem] = outcome_of(tmp_path, api(), operation=wanted)[1]
    assert problem.endswith(f"did you mean '{meant}'?" if meant else "use one of: t")


def test_scalars_have_the_meaning_of_yaml_1_2(tmp_path):
    schema = """{properties: {on: {type: string, enum: [no, 3.10, 2030-01-31, 007]},
        n: {type: number, maximum: 1e3}}}"""
    fields = fields_of(tmp_path, with_body(schema))
    assert fields["on"]["options"] == ["no", "3.10", "2030-01-31", "007"]
    assert fields["n"]["max"] == "1000"


def test_a_bom_crlf_and_json_change_nothing(tmp_path):
    text = with_body("{properties: {n: {type: integer, minimum: 2}}}")
    clean = form_of(tmp_path, text)
    assert form_of(tmp_path, "\ufeff" + text.replace("\n", "\r\n")) == clean
    from_json = form_of(tmp_path, json.dumps(yaml.safe_load(text), indent="\t"), file="api.json")
    api = re.compile(r"\b[0-9a-f]{12}\b")  # Another file is another API, with credentials of its own.
    assert api.sub("", str(from_json)) == api.sub("", str(clean))


def test_a_reference_starts_at_the_file_that_has_it(tmp_path):
    write(
        tmp_path,
        {"parts/a b.yml": "K: {properties: {n: {$ref: 'n.json'}}}", "parts/n.json": '{"type": "integer"}'},
    )
    assert fields_of(tmp_path, with_body("{$ref: 'parts/a%20b.yml#/K'}"))["n"]["type"] == "integer"


def test_a_file_is_read_once_until_it_changes(tmp_path, monkeypatch):
    reads, read_text = [], loading.read_text
    monkeypatch.setattr(loading, "read_text", lambda path: reads.append(path) or read_text(path))
    write(tmp_path, {"api.yaml": api("summary: One")})
    convert(fence() + fence("name: other"), docs_dir=tmp_path)
    assert len(reads) == 1
    assert form_of(tmp_path, api("summary: Another"))["tooltitle"] == "Another"
