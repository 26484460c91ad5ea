"""`diff` reads the schemas that judge an OpenAPI form."""

import copy
import json
import random

import pytest
from jsonschema import Draft202012Validator

from mkdocs_webmcp.audit.diff.judging import judged_changes
from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.audit.diff.sentences import sentence
from tests.support.openapi import fence
from tests.support.sites import build_site, command, manifest_of, write

API = """
openapi: 3.1.0
servers: [{url: "https://api.example"}]
paths:
  /kilns:
    post:
      operationId: t
      parameters: [{name: cone, in: query, schema: {type: integer, enum: [6, 8, 10]}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}}
components:
  schemas:
    Kiln:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 30}
        mail: {type: string, format: email}
        volume: {type: number, minimum: 0}
        tags: {type: array, description: Tags., uniqueItems: true, items: {type: string}}
        keys: {additionalProperties: {type: object, properties: {word: {format: password}}}}
        labels: {type: object, additionalProperties: {type: string}}
        step: {$ref: "#/components/schemas/Step"}
        schedule:
          oneOf:
            - {$ref: "#/components/schemas/Preset"}
            - {type: array, items: {type: number, maximum: 1300}}
    Preset: {description: A usual one., type: object, properties: {preset: {enum: [bisque, glaze]}}}
    Step: {type: object, properties: {hours: {type: integer}, next: {$ref: "#/components/schemas/Step"}}}
"""
PRESET = '{$ref: "#/components/schemas/Preset"}'
ARRAY = "{type: array, items: {type: number, maximum: 1300}}"
NAME = "name: {type: string, maxLength: 30}"
LOOSER = [
    ("uniqueItems: true, ", "", "now accepts repeated items in 'tags'"),
    ("[bisque, glaze]", "[bisque, glaze, raku]", "now also accepts 'raku' for 'schedule.preset'"),
    ("[6, 8, 10]", "[6, 7, 8, 10]", "now also accepts '7' for 'cone'"),
    (NAME, 'name: {type: [string, "null"], maxLength: 30}', "now also accepts null for 'name'"),
    (
        NAME,
        'name: {anyOf: [{type: string, maxLength: 30}, {type: "null"}]}',
        "now also accepts null for 'name'",
    ),
    ("maxLength: 30", "maxLength: 40", "now has the maximum length '40' for 'name', not '30'"),
    (", format: email", "", "no longer has a format for 'mail'"),
    ("      additionalProperties: false\n", "", "now accepts further keys in 'body'"),
    ("1300", "1400", "now has the maximum '1400' for 'schedule[]', not '1300'"),
    (
        ARRAY,
        ARRAY + "\n            - {type: string}",
        "has other alternatives for 'schedule': 2 before, and 3 now",
    ),
    (
        "hours: {type: integer}",
        "hours: {type: number}",
        "now takes the type 'number' for 'step.hours', not 'integer'",
    ),
]
BREAKING = [
    ("[bisque, glaze]", "[glaze]", "no longer accepts 'bisque' for 'schedule.preset'"),
    ("minimum: 0", "exclusiveMinimum: 0", "now has the minimum '0 (exclusive)' for 'volume', not '0'"),
    ("A usual one.,", "A usual one., required: [preset],", "now requires 'schedule.preset'"),
    (
        "{type: string}}\n        step",
        "{type: integer}}\n        step",
        "now takes the type 'integer' for 'labels.*', not 'string'",
    ),
    ("Step: {", "Step: {additionalProperties: false, ", "no longer accepts further keys in 'step'"),
]
UNCLASSIFIED = [
    (
        NAME,
        "name: {type: string, maxLength: 30, not: {const: x}}",
        "has other rules for 'name' in its schema",
    ),
    ("{format: password}", "{}", "no longer has a format for 'keys.*.word'"),
]
NO_CHANGE = [
    ("A usual one.", "One that potters know."),
    ("Preset", "Usual"),
    ("Step", "Stage"),
    (PRESET, "{type: object, properties: {preset: {enum: [glaze, bisque]}}}"),
    (NAME, "name: {allOf: [{type: string}, {maxLength: 30}], examples: []}"),
    ("hours: {type: integer}", "hours: {type: integer, format: int64}"),
]
TYPED_KEY = ("labels: {type: object,", "labels: {type: object, properties: {port: {type: integer}},")
EDITS = [edit[:2] for edit in (TYPED_KEY, *LOOSER, *BREAKING, *UNCLASSIFIED, *NO_CHANGE)]


@pytest.fixture(scope="module")
def manifests(tmp_path_factory):
    """For each edit, a manifest with the edited form. One build has them all."""
    docs = {}
    for number, (old, new) in enumerate([("", ""), *EDITS]):
        assert old in API
        docs |= {f"{number}/api.yaml": API.replace(old, new), f"{number}/index.md": fence(f"name: t{number}")}
    docs["own/index.md"] = fence("name: own\nfields: [{name: volume, min: 0}]", file="/0/api.yaml")
    whole = manifest_of(build_site(tmp_path_factory.mktemp("edits"), docs))
    tools = {tool["name"]: tool | {"name": "t", "pages": ["./"]} for tool in whole["tools"]}
    by_edit = {edit: tools[f"t{number}"] for number, edit in enumerate([None, *EDITS])} | {
        "own": tools["own"]
    }
    return {edit: whole | {"tools": [tool]} for edit, tool in by_edit.items()}


def told(manifests, edit, **keys):
    old, new = (manifests[one] | {"tools": [manifests[one]["tools"][0] | keys]} for one in (None, edit))
    changes = [change for change in diff(old, new) if change.kind != "parameter-description"]
    return [(change.level, sentence(change)) for change in changes]


@pytest.mark.parametrize(("old", "new", "said"), LOOSER)
def test_a_looser_schema_needs_review_only_in_a_tool_that_acts_alone(manifests, old, new, said):
    assert ("harmless", said) in told(manifests, (old, new))
    assert {level for level, _ in told(manifests, (old, new))} == {"harmless"}
    assert ("review", said) in told(manifests, (old, new), autosubmit=True, effect="reversible")


@pytest.mark.parametrize(("old", "new", "said"), BREAKING)
def test_a_stricter_schema_is_breaking(manifests, old, new, said):
    assert told(manifests, (old, new)) == [("breaking", said)]


def test_a_key_that_a_mapping_took_cannot_get_a_stricter_schema_unnoticed(manifests):
    assert ("breaking", "now takes the type 'integer' for 'labels.port', not 'string'") in told(
        manifests, TYPED_KEY
    )


@pytest.mark.parametrize(("old", "new", "said"), UNCLASSIFIED)
def test_a_change_that_is_neither_needs_review(manifests, old, new, said):
    assert told(manifests, (old, new)) == [("review", said)]


@pytest.mark.parametrize("edit", NO_CHANGE)
def test_another_spelling_is_no_change(manifests, edit):
    assert diff(manifests[None], manifests[edit]) == []


def test_a_limit_that_replaces_the_schemas_is_reported(manifests):
    assert told(manifests, "own") == [("harmless", "has other logic in 'fields.volume.own_limits'")]


@pytest.mark.parametrize("text", ["", "[1]", '{"$ref": "#/$defs/Gone"}', '{"properties": 7}', "[" * 9999])
def test_a_damaged_schema_needs_review(manifests, tmp_path, text):
    damaged = copy.deepcopy(manifests[None])
    damaged["tools"][0]["logic"]["schema.body"] = text
    write(tmp_path, {"old.json": json.dumps(manifests[None]), "new.json": json.dumps(damaged)})
    result = command("diff", tmp_path / "old.json", tmp_path / "new.json")
    assert (result.exit_code, "has other logic in 'schema.body'" in result.stdout) == (1, True)


VALUES = [None, True, 0, 1, 2, 2.5, 6, "", "a", "bb", [], [1], [1, 1], ["a", None], {}]
VALUES += [{key: value} for key in "ab" for value in VALUES] + [{"a": 1, "b": "a"}, {"a": {"a": 1}}]


def random_schema(rng, depth):
    def inner():
        return random_schema(rng, depth - 1)

    single = {
        "type": lambda: rng.sample(
            ["null", "integer", "number", "string", "array", "object"], rng.randint(1, 4)
        ),
        "enum": lambda: rng.sample(VALUES[:10], 4),
        "required": lambda: [rng.choice("ab")],
        "uniqueItems": lambda: True,
        **dict.fromkeys(["minimum", "exclusiveMinimum", "maximum", "multipleOf"], lambda: rng.randint(1, 2)),
        **dict.fromkeys(["minLength", "maxItems", "maxProperties"], lambda: rng.randint(0, 2)),
    }
    nesting = {
        "$ref": lambda: "#/$defs/Shared",
        "properties": lambda: {"a": inner()},
        **dict.fromkeys(["items", "additionalProperties", "not"], inner),
        **dict.fromkeys(["allOf", "anyOf", "oneOf", "prefixItems"], lambda: [inner(), inner()]),
        **dict.fromkeys(["if", "then"], inner),
    }
    if rng.random() < 0.15:
        return rng.choice([True, False, {"type": "null"}])
    makers = single | nesting if depth else single
    return {keyword: makers[keyword]() for keyword in rng.sample(list(makers), rng.randint(1, 2))}


def edited(rng, schema):
    """With one keyword, at any depth, gone or new."""
    if isinstance(schema, list):
        at = rng.randrange(len(schema))
        return [edited(rng, one) if place == at else one for place, one in enumerate(schema)]
    if not isinstance(schema, dict) or not schema:
        return random_schema(rng, 0)
    key = rng.choice(list(schema))
    if key == "properties":
        return schema | {key: {"a": edited(rng, schema[key]["a"])}}
    if key in ("items", "additionalProperties", "not", "if", "then", "prefixItems") or (
        key.endswith("Of") and key != "multipleOf"
    ):
        return schema | {key: edited(rng, schema[key])}
    other = random_schema(rng, 1)
    kept = {name: one for name, one in schema.items() if name != key or rng.random() < 0.5}
    return kept | (other if isinstance(other, dict) and rng.random() < 0.6 else {})


def test_no_seeded_change_to_what_is_accepted_is_missed():
    def tool(schema, shared):
        logic = {"schema.body": json.dumps(schema), "schema.definitions.Shared": json.dumps(shared)}
        return {"inputSchema": {"properties": {}}, "logic": logic}

    def accepted(schema, shared):
        judge = Draft202012Validator({"$defs": {"Shared": shared}, "allOf": [schema]})
        return {at for at, value in enumerate(VALUES) if judge.is_valid(value)}

    differing = 0
    for seed in range(600):
        rng = random.Random(seed)
        old, shared = random_schema(rng, 2), random_schema(rng, 0)
        new = edited(rng, old)
        before, after = accepted(old, shared), accepted(new, shared)
        changes = judged_changes(tool(old, shared), tool(new, shared), "harmless")
        case = f"Seed {seed}: from {old} to {new}, with {shared}"
        assert "logic" not in {change.kind for change in changes}, case
        assert changes or before == after, case
        # As for a block, a new optional parameter counts as looser.
        is_told = any(one.level != "harmless" or one.kind == "parameter" for one in changes)
        assert is_told or before <= after, case
        differing += before != after
    assert differing > 200
