"""A block with `schema`: what it derives, what may be written beside it, and what it refuses."""

import json
import random
import re
import tomllib

import pytest
import yaml

from mkdocs_webmcp.engine import Tool, for_builds
from tests.support.sites import convert, spec_of, write

KILN = {
    "description": "The settings of a kiln. It has many.",
    "type": "object",
    "additionalProperties": False,
    "required": ["name"],
    "properties": {
        "$schema": {"type": "string"},
        "name": {"type": "string", "title": "Display name", "examples": ["Big one"]},
        "max-heat": {"type": ["integer", "null"], "maximum": 1400, "default": 1200, "deprecated": True},
        "fuel": {"enum": ["gas", "wood"]},
        "api_key": {"type": "string", "default": "hunter2"},
        "zones": {"type": "array", "items": {"$ref": "#/$defs/zone"}},
        "labels": {"additionalProperties": {"type": "string"}},
        "two words": {"type": "boolean"},
    },
    "$defs": {"zone": {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}}}},
}


@pytest.fixture
def converted(tmp_path):
    def run(schema=KILN, keys="", beside="", **files):
        write(tmp_path, {"kiln.schema.json": json.dumps(schema, indent=1), **files})
        text = f"```webmcp-form\nschema: {{file: kiln.schema.json, {keys}}}\n{beside}\n```\n"
        return convert(text, docs_dir=tmp_path)

    return run


@pytest.fixture
def form(converted):
    def run(*given, **options):
        soup, problems = converted(*given, **options)
        assert problems == []
        return soup.form

    return run


def answer(form, arguments):
    return for_builds().answers(Tool(spec_of(form), "en", {}), [arguments])[0]


def file_in(answer):
    assert answer.status == "ok", answer.text
    return re.search(r"```\w+\n(.*)```", answer.text, re.DOTALL)[1]


def fields_of(form):
    return {field["name"]: field for field in spec_of(form)["fields"]}


def test_one_line_is_a_whole_block(tmp_path):
    write(tmp_path, {"kiln.schema.json": json.dumps(KILN)})
    soup, problems = convert("```webmcp-form\nschema: kiln.schema.json\n```\n", docs_dir=tmp_path)
    assert problems == []
    assert soup.form["data-webmcp-name"] == "write_kiln"
    assert json.loads(file_in(answer(soup.form, {"name": "A"}))) == {"name": "A"}


def test_the_tool_is_named_for_its_file(form):
    written = form(keys="writes: kiln.toml")
    assert written["data-webmcp-name"] == "write_kiln_toml"
    assert "Writes or checks kiln.toml. Pass its top-level keys as arguments" in str(written.attrs)
    assert "The settings of a kiln.'" in str(written.attrs)


@pytest.mark.parametrize(
    ("writes", "parse"), [("a.json", json.loads), ("a.YML", yaml.safe_load), ("a.toml", tomllib.loads)]
)
def test_a_file_comes_back_as_it_was_passed(form, writes, parse):
    file = {"$schema": "", "name": "A\nB", "zones": [{"id": 1, "x": []}], "labels": {}, "two words": False}
    assert parse(file_in(answer(form(keys=f"writes: {writes}"), file))) == file


def test_a_key_that_cannot_name_a_field_has_a_control_among_the_further_keys(form):
    def further(written):
        node = spec_of(written)["settings"]["nodes"][fields_of(written)["more_properties"]["editor"]]
        return [member["key"] for member in node["members"]], "more" in node

    odd = KILN | {"properties": KILN["properties"] | {"__proto__": {}, "a[0]": {}}}
    assert further(form(odd)) == (["two words", "__proto__", "a[0]"], False)
    assert further(form(odd, keys="only: [name, two words]")) == (["two words"], True)


def test_each_key_is_a_field_of_its_own_name(form):
    written = form(keys="writes: kiln.toml")
    fields = fields_of(written)
    assert {name: (one["type"], "editor" in one) for name, one in fields.items()} == {
        "$schema": ("textarea", False),
        "name": ("textarea", False),
        "max-heat": ("number", False),
        "fuel": ("select", False),
        "api_key": ("textarea", False),
        "zones": ("textarea", True),
        "labels": ("textarea", True),
        "more_properties": ("textarea", True),
    }
    assert fields["max-heat"]["judged"] == {"types": ["integer", "null"], "hidesNull": True}
    assert "Deprecated. The default is 1200." in written.text
    assert written.find(attrs={"name": "name"})["placeholder"] == "e.g. Big one"
    assert not any("default" in one or "private" in one for one in fields.values())


def test_a_secret_is_marked_and_its_default_is_not_published(form):
    written = form()
    assert fields_of(written)["api_key"]["secret"]
    assert "hunter2" not in str(written)


PASSWORD = {"type": "string", "format": "password"}


@pytest.mark.parametrize(
    ("schema", "secret"),
    [
        ({"properties": {"pin": PASSWORD, "page_token": {}, "use_password": {"type": "boolean"}}}, ["pin"]),
        ({"properties": {"api_keys": {"type": "array"}, "pins": {"items": PASSWORD}}}, ["api_keys", "pins"]),
        ({"properties": {"users": {"patternProperties": {".": PASSWORD}}}}, ["users"]),
        ({"properties": {"hosts": {}}, "additionalProperties": PASSWORD}, ["more_properties"]),
        ({"type": "array", "items": PASSWORD}, ["value"]),
    ],
)
def test_a_list_or_a_mapping_of_secrets_is_secret(form, schema, secret):
    assert [name for name, field in fields_of(form(schema)).items() if "secret" in field] == secret


def test_only_chooses_what_is_offered_but_not_what_is_accepted(form):
    written = form(keys="only: [fuel, name]")
    assert list(fields_of(written)) == ["fuel", "name", "more_properties"]
    assert list(json.loads(file_in(answer(written, {"zones": [], "name": "A", "fuel": "gas"})))) == [
        "fuel",
        "name",
        "zones",
    ]
    assert answer(written, {"name": "A", "zones": [{}]}).status == "invalid"


@pytest.mark.parametrize("pointer", ["/$defs/zone", "'#/$defs/zone'", "/properties/zones/items"])
def test_at_chooses_a_part(form, pointer):
    assert spec_of(form(keys=f"at: {pointer}"))["settings"]["keys"] == ["id"]


@pytest.mark.parametrize(
    ("schema", "keys"),
    [
        ({"type": "array"}, ["value"]),
        ({"anyOf": [{"type": "object"}, {"type": "string"}]}, ["value"]),
        ({}, ["value"]),
        ({"type": ["object", "null"], "properties": {"a": {}}}, ["a"]),
        ({"additionalProperties": {"type": "string"}}, []),
        ({"oneOf": [{"properties": {"a": {}}, "required": ["a"]}, {"properties": {"b": {}}}]}, ["a", "b"]),
        ({"properties": {"a": {}, "gone": False}, "if": {}, "then": {"properties": {"b": {}}}}, ["a", "b"]),
    ],
)
def test_a_root_that_is_no_object_is_the_field_value(form, schema, keys):
    settings = spec_of(form(schema))["settings"]
    assert (settings["keys"], settings.get("isValue", False)) == (keys, keys == ["value"])


def test_a_reference_may_name_a_file_or_an_id(form):
    schema = {
        "properties": {"a": {"$ref": "parts.yaml#/port"}, "b": {"$ref": "urn:kiln:flag"}},
        "$defs": {"flag": {"$id": "urn:kiln:flag", "type": "boolean"}},
    }
    fields = fields_of(form(schema, **{"parts.yaml": "port: {type: integer}"}))
    assert (fields["a"]["kind"], fields["b"]["kind"]) == ("number", "truth")


def test_odd_keys_and_limits_build(form):
    keys = [
        "",
        "__proto__",
        "a-b",
        "a_b",
        "more_properties",
        "settings",
        "page",
        "if",
        "é",
        "a\u202eb",
        "<b>",
    ]
    properties = {key: {"type": "string", "minLength": 3, "maxLength": 1} for key in keys} | {
        "none": {"type": "integer", "minimum": 5, "maximum": 1},
        "huge": {"type": "integer", "maximum": 1e40},
        "half": {"enum": ["\ud800", "a"], "description": "\udc00", "default": "\ud800"},
    }
    str(form({"properties": properties})).encode()
    file = dict.fromkeys(keys, "x")
    assert json.loads(file_in(answer(form({"properties": {key: {} for key in keys}}), file))) == file


def test_a_long_chain_of_references_builds(form):
    lists = {str(at): {"items": {"$ref": f"#/$defs/{at + 1}"}} for at in range(1_200)} | {"1200": PASSWORD}
    assert fields_of(form({"properties": {"a": {"$ref": "#/$defs/0"}}, "$defs": lists}))["a"]["secret"]


def random_schema(chance, depth):
    """Mostly sound, with now and then a keyword whose value makes no sense."""

    def inner():
        return random_schema(chance, depth - 1)

    def scalar():
        return chance.choice([None, True, False, 0, -1.5, 1e300, "", "a", "(", "a\nb", "<b>{{ x }}", [], {}])

    makers = {
        "type": lambda: chance.sample(["string", "integer", "number", "object", "array", "null"], 2),
        "$ref": lambda: chance.choice(["#", "#/$defs/a"]),
        "required": lambda: [chance.choice("ab")],
        **dict.fromkeys(("enum", "examples", "enumDescriptions"), lambda: [scalar(), scalar()]),
        **dict.fromkeys(("const", "default", "title", "description", "format", "pattern"), scalar),
        **dict.fromkeys(
            ("minimum", "maximum", "multipleOf", "maxItems"), lambda: chance.choice([-1, 0, 2.5])
        ),
    }
    if depth:
        makers |= dict.fromkeys(("items", "additionalProperties", "not", "if", "then"), inner)
        makers |= dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), lambda: [inner(), inner()])
        makers |= dict.fromkeys(("properties", "patternProperties", "dependencies"), lambda: {"a": inner()})
    keywords = chance.sample(sorted(makers), chance.randrange(4))
    return {keyword: scalar() if chance.random() < 0.03 else makers[keyword]() for keyword in keywords}


def test_any_schema_builds_or_is_refused_with_its_place(converted):
    chance, built = random.Random(1), 0
    for _ in range(60):
        schema = random_schema(chance, 3) | {"$defs": {"a": random_schema(chance, 2)}}
        schema |= {"properties": {key: random_schema(chance, 2) for key in "ab"}}
        _, problems = converted(schema)
        assert all(re.search(r"kiln\.schema\.json:\d", problem) for problem in problems), schema
        built += not problems
    assert built > 20


def test_written_keys_win(form):
    beside = """
name: configure
fields:
  - {name: labels, label: Tags}
  - {name: zones, max: 1}
  - {name: fuel, default: wood}
  - {name: $schema, type: hidden, default: kiln.schema.json}
  - {name: mood}
"""
    written = form(beside=beside)
    fields = fields_of(written)
    assert written["data-webmcp-name"] == "configure"
    assert "editor" in fields["labels"]
    assert fields["zones"]["kind"] == "list"
    assert json.loads(file_in(answer(written, {"name": "A", "mood": "calm"}))) == {
        "$schema": "kiln.schema.json",
        "name": "A",
        "fuel": "wood",
    }
    assert answer(written, {"name": "A", "zones": [{"id": 1}, {"id": 2}]}).status == "invalid"


def test_the_members_of_a_rewritten_object_keep_their_keys(form):
    glaze = {"properties": {"coats": {"type": "integer"}, "base colour": {}}, "additionalProperties": False}
    written = form(
        {"properties": {"glaze": glaze}}, beside="fields: [{name: glaze, fields: [{name: coats}]}]"
    )
    assert fields_of(written)["glaze"]["kind"] == "object"
    file = {"glaze": {"coats": 2, "base colour": "red"}}
    assert json.loads(file_in(answer(written, file))) == file
    assert answer(written, {"glaze": {"base_colour": "red"}}).status == "invalid"


def test_a_field_that_nearly_names_a_key_is_noted(form):
    assert "did you mean 'max-heat'?" in form(beside="fields: [{name: max_heat}]")["data-webmcp-findings"]


def test_the_authors_behavior_replaces_the_file(form):
    assert answer(form(beside="output: '{{ settings.name }}!'"), {"name": "A"}).text == "A!"
    sending = spec_of(form(beside="action: https://kiln.example/\nmethod: post\nfetch: {body: settings}"))
    assert sending["behavior"] == "fetch"
    assert sending["fields"][-1]["rest"]
    assert spec_of(form(beside="action: https://kiln.example/\nfetch: true"))["behavior"] == "fetch"


def test_examples_may_have_any_key_and_path(form, converted):
    examples = """
examples:
  - {args: {name: A, two words: true}, contains: '"two words": true', label: Two}
  - {args: {name: A, max_heat: 1}, invalid: max_heat}
  - {args: {name: A, zones: [{id: x}]}, invalid: 'zones[0].id'}
  - {args: {name: A, zones: [{id: x}]}, invalid: zones}
checks:
  - {if: 'zones and zones[0].id == 13', field: 'zones[0].id', message: Unlucky.}
"""
    written = form(beside=examples)
    assert "Unlucky." in answer(written, {"name": "A", "zones": [{"id": 13}]}).text
    _, [problem] = converted(beside="examples: [{args: {name: A}, invalid: nope}]")
    assert "expected a refusal of 'nope'" in problem


@pytest.mark.parametrize(
    ("schema", "place", "words"),
    [
        ([1], ":1:", "not a JSON Schema"),
        ({"name": "kiln", "version": 1}, ":1:", "not a JSON Schema"),
        ({"$defs": {"a": {}}}, ":1:", "with 'at'"),
        ({"type": "objct"}, ":2 (#/type)", "did you mean 'object'?"),
        ({"properties": {"a": {"type": ["strng"]}}}, ":5 (#/properties/a/type/0)", "did you mean 'string'?"),
        ({"properties": ["a"]}, ":2 (#/properties)", "must be a mapping"),
        ({"properties": {"a": "string"}}, ":3 (#/properties/a)", "must be a mapping"),
        ({"required": "a"}, ":2 (#/required)", "must be a list"),
        ({"$ref": "#"}, ":1:", "circle"),
        ({"properties": {"a": {"$ref": "#/properties/a"}}}, ":3 (#/properties/a)", "circle"),
        ({"properties": {"a": {"$ref": "https://kiln.example/a.json"}}}, "(#/properties/a", "is a URL"),
        (False, ":1:", "allows no file"),
        ({"not": {}}, ":1:", "allows no file"),
        ({"enum": []}, ":1:", "allows no file"),
        ({"allOf": [{"type": "object"}, {"type": "array"}]}, ":1:", "allows no file"),
        ({"anyOf": [False, {"not": True}]}, ":1:", "allows no file"),
        ({"type": "object", "not": {"type": "object"}}, ":1:", "allows no file"),
        ({"type": "array", "minItems": 2, "maxItems": 1}, ":1:", "allows no file"),
        ({"type": "object", "additionalProperties": False}, ":1:", "allows no key"),
        ({"type": "string", "const": 1}, ":1:", "allows no file"),
        ({"type": "object", "required": ["a"], "additionalProperties": False}, ":1:", "requires 'a'"),
    ],
)
def test_a_broken_schema_is_refused_with_its_place(converted, schema, place, words):
    _, [problem] = converted(schema)
    assert problem.startswith("2: ")
    assert place in problem.partition("kiln.schema.json")[2]
    assert words in problem


@pytest.mark.parametrize(
    ("keys", "beside", "words"),
    [
        ("at: /$defs/zon", "", "did you mean 'zone'?"),
        ("at: zone", "", "not a JSON pointer"),
        ("only: [name, feul]", "", "did you mean 'fuel'?"),
        ("only: [name, name]", "", "is repeated"),
        ("only: [fuel]", "", "requires 'name'"),
        ("at: /properties/zones, only: [id]", "", "not an object"),
        ("writes: kiln.ini", "", "does not end in"),
        ("writes: '{{ name }}.json'", "", "not a plain file name"),
        ("at: /properties/zones, writes: a.toml", "", "TOML file is a table"),
        ("write: a.json", "", "did you mean 'writes'?"),
        ("", "openapi: {file: a.json, operation: b}", "remove one of the two"),
    ],
)
def test_a_wrong_key_is_refused(converted, keys, beside, words):
    _, [problem] = converted(keys=keys, beside=beside)
    assert words in problem
