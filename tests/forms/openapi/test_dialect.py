"""Schemas of any draft, and of OpenAPI, become one dialect that means what their authors meant."""

import json
from textwrap import dedent, indent

import pytest

from mkdocs_webmcp.forms.schema import composition, dialect
from mkdocs_webmcp.forms.schema.nodes import SchemaError
from tests.support.json_schema import converted, passes, verdicts
from tests.support.sites import write

DRAFT_4 = "$schema: 'http://json-schema.org/draft-04/schema#'\n"
DRAFT_7 = "$schema: 'http://json-schema.org/draft-07/schema#'\n"
PETS = """
Pet: {required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind%s}%s}
Cat: {allOf: [$ref: '@Pet', properties: {lives: {maximum: 9}, friend: {$ref: '@Pet'}}]}
Dog: {allOf: [$ref: '@Pet'], required: [bark], properties: {bark: {type: string}}}
Lion: {allOf: [$ref: '@Cat', required: [mane]]}
Unrelated: {allOf: [$ref: '@Missing']}
"""


def plain(folder, text, **beside):
    write(folder, {"schema.yaml": dedent(text), **{f"{name}.yaml": one for name, one in beside.items()}})
    return converted(folder / "schema.yaml")


def of_api(folder, schema, components="", version="3.0.3"):
    """`@Name` is short for a component's reference."""
    text = (
        f"openapi: {version}\nbody: {schema}\ncomponents:\n  schemas:\n{indent(dedent(components), '    ')}"
    )
    write(folder, {"api.yaml": text.replace("@", "#/components/schemas/")})
    return converted(folder / "api.yaml", "body")


def assert_judged(*cases):
    """Each case is a converted schema, its valid values and its invalid ones."""
    found = verdicts((schema, valid + invalid) for schema, valid, invalid in cases)
    for (schema, valid, invalid), answers in zip(cases, found, strict=True):
        assert list(map(passes, answers)) == [True] * len(valid) + [False] * len(invalid), (schema, answers)


def test_only_what_judges_and_is_reached_is_kept(tmp_path):
    text = """
    id: https://example.org/kiln.json
    description: A kiln
    properties:
      description: {$ref: '#/definitions/a~1b', maxLength: 1}
      size: {minimum: 0, exclusiveMinimum: true, default: 1, x-unit: cm}
      pair: {items: [{format: date}], additionalItems: false}
    dependencies: {size: [pair], pair: {required: [size]}}
    definitions: {a/b: {const: 1, title: One}, unused: {$ref: 'https://example.org/other.json'}}
    """
    assert plain(tmp_path, DRAFT_4 + dedent(text)) == {
        "schema": {
            "properties": {
                "description": {"$ref": "#/$defs/a_b"},
                "size": {"exclusiveMinimum": 0},
                "pair": {"prefixItems": [{"format": "date"}], "items": False},
            },
            "dependentRequired": {"size": ["pair"]},
            "dependentSchemas": {"pair": {"required": ["size"]}},
        },
        "definitions": {"a_b": {"const": 1}},
    }


def test_a_number_that_javascript_would_round_is_written_as_text(tmp_path):
    text = f"{{minimum: 0x10, maximum: {2**63 - 1}, multipleOf: 0.010, enum: [1e400, {{$number: 1.0}}]}}"
    assert plain(tmp_path, text)["schema"] == {
        "minimum": 16,
        "maximum": str(2**63 - 1),
        "multipleOf": 0.01,
        "enum": [{"$number": "1E+400"}, {"$$number": 1}],
    }


def test_a_pattern_that_cannot_be_matched_is_marked(tmp_path):
    assert plain(tmp_path, "{pattern: '(?P<a>', patternProperties: {'(': true, a: false}}")["schema"] == {
        "uncheckedPattern": "(?P<a>",
        "uncheckedPatternProperties": {"(": True},
        "patternProperties": {"a": False},
    }


def test_references_reach_ids_anchors_and_other_files(tmp_path):
    texts = [
        "{$ref: '#n', $defs: {a: {$anchor: n, type: integer}, b: {const: {$anchor: n}}}}",
        DRAFT_7 + "allOf: [$ref: '#n']\ndefinitions: {a: {$id: '#n', type: integer}}",
        DRAFT_4 + "id: http://x.example/a/\nallOf: [$ref: n]\ndefinitions: {a: {id: /a/n, type: integer}}",
        "$ref: urn:a\n$defs: {n: false, a: {$id: 'urn:a', $ref: '#/$defs/n', $defs: {n: {type: integer}}}}",
        "{allOf: [{$id: inner, $ref: '#/$defs/n'}], $defs: {n: {type: integer}}}",
        "{$id: 'https://x.example/schema.yaml', $ref: 'other.yaml#/definitions/a'}",
        "{allOf: [$ref: '#/$defs/n', $ref: 'other.yaml#/definitions/n'], $defs: {n: true}}",
    ]
    other = DRAFT_7 + "definitions: {a: {$ref: '#/definitions/n', maximum: 0}, n: {type: integer}}"
    assert_judged(
        *((plain(tmp_path / str(at), one, other=other), [1], ["1"]) for at, one in enumerate(texts))
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("items: {$dynamicRef: '#a'}", "$dynamicRef is not supported"),
        ("items: {$recursiveRef: '#'}", "$recursiveRef is not supported"),
        ("items: {$ref: 'https://example.org/a.json'}", "is a URL"),
        ("items: {$ref: 'http://[a'}", "is a URL"),
        ("items: {$ref: '#/nothing'}", "leads to nothing"),
        ("items: {$ref: '#nothing'}", "leads to nothing"),
        ("items: {$ref: 1}", "$ref must be text"),
        ("items: {$ref: '#/items'}", "leads in a circle"),
        ("items: {anyOf: [true, not: {$ref: '#/items'}]}", "leads in a circle"),
        ("items: string", "a schema must be a mapping"),
        ("items: " + "{not: " * 150 + "{}" + "}" * 150, "nested more than 100 deep"),
    ],
)
def test_a_refusal_names_the_file_and_the_line(tmp_path, text, message):
    with pytest.raises(SchemaError, match=r"schema\.yaml:2 \(#/items") as caught:
        plain(tmp_path, f"type: array\n{text}")
    assert message in str(caught.value)


def test_a_long_chain_of_references_needs_no_recursion(tmp_path):
    chain = {str(n): {"items": {"$ref": f"#/$defs/{(n + 1) % 2_000}"}} for n in range(2_000)}
    assert len(plain(tmp_path, json.dumps({"$ref": "#/$defs/0", "$defs": chain}))["definitions"]) == 2_000


@pytest.mark.parametrize(("module", "limit"), [(dialect, "MAX_SCHEMAS"), (composition, "MAX_VISITS")])
def test_schemas_that_multiply_are_refused(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 200)
    levels = [
        f"L{n}: {{anyOf: [$ref: '@L{n + 1}', {{allOf: [$ref: '@L{n + 1}'], properties: {{p{n}: true}}}}]}}\n"
        for n in range(30)
    ]
    with pytest.raises(SchemaError, match="schemas"):
        of_api(tmp_path, "{$ref: '@L0'}", "".join(levels) + "L30: {additionalProperties: false}")


def test_nullable_counts_wherever_real_files_put_it(tmp_path):
    schemas = [
        "{type: string, nullable: true}",
        "{type: string, enum: [a], nullable: true}",
        "{$ref: '@A', nullable: true}",
        "{allOf: [$ref: '@A'], nullable: true}",
        "{allOf: [$ref: '@A', nullable: true]}",
        "{oneOf: [$ref: '@A', type: boolean], nullable: true}",
        "{oneOf: [$ref: '@A', type: null]}",
        "{type: [string, null]}",
    ]
    assert_judged(
        *(
            (of_api(tmp_path / version / str(at), one, "A: {type: string}", version), ["a", None], [1])
            for at, one in enumerate(schemas)
            for version in ("3.0.3", "3.1.0")
        ),
        (of_api(tmp_path, "{type: string, nullable: false}"), ["a"], [None]),
    )


def test_the_slips_of_real_files_refuse_no_value_that_was_meant(tmp_path):
    cases = [
        ("{properties: {a: {type: string, required: true}, b: null, c: text}}", [{"b": 1}], [{"a": 1}]),
        ("{maximum: '100', maxLength: '1', minimum: low, multipleOf: 0}", [100, "a"], [101, "ab"]),
        ("{type: string, enum: [3.10, 1, true]}", ["3.10", "1", "true"], ["3.1", 1]),
        ("{type: string, oneOf: [const: 1, $ref: '@Two']}", ["1", "2"], ["3", 1]),
        ("{type: integer, enum: ['1', '2']}", [1], [3, "1"]),
        ("{type: integer, enum: [low, high]}", [1, "low"], ["other"]),
        ("{type: array, items: {type: string}, enum: [a, b]}", [["a"]], ["a"]),
        ("{type: string, enum: []}", ["a"], [1]),
        ("{type: file, maxLength: 1}", ["a", 1], ["ab"]),
        ("{required: [200]}", [{"200": 1}], [{}]),
        ("{oneOf: [type: integer, type: number]}", [1, 1.5], ["a"]),
        ("{oneOf: [minimum: 1], anyOf: [maximum: 2]}", [1], [0, 3]),
    ]
    assert_judged(
        *(
            (of_api(tmp_path / str(at), one, "Two: {enum: [2]}"), *values)
            for at, (one, *values) in enumerate(cases)
        )
    )


def test_keys_beside_a_reference_count_since_3_1(tmp_path):
    schema = "{$ref: '@A', maximum: 1}"
    assert_judged(
        (of_api(tmp_path / "old", schema, "A: {type: integer}"), [2], ["a"]),
        (of_api(tmp_path / "new", schema, "A: {type: integer}", "3.2.0"), [1], [2, "a"]),
    )


def test_a_read_only_property_is_not_required(tmp_path):
    components = """
    Id: {type: integer, readOnly: true}
    Marks: {properties: {id: {$ref: '@Id'}}}
    Needs: {required: [id, name]}
    """
    schemas = [
        "{required: [id, name], properties: {id: {readOnly: true}}}",
        "{required: [id, name], properties: {id: {$ref: '@Needs', readOnly: true}}}",
        "{required: [id, name], properties: {id: {anyOf: [$ref: '@Id', type: 'null']}}}",
        "{allOf: [$ref: '@Marks', $ref: '@Needs']}",
        "{allOf: [$ref: '@Marks'], oneOf: [$ref: '@Needs', required: [other]]}",
    ]
    both = "{properties: {a: {allOf: [$ref: '@Marks', $ref: '@Needs']}, b: {$ref: '@Needs'}}}"
    assert_judged(
        *(
            (of_api(tmp_path / str(at), one, components), [{"name": 1}], [{}])
            for at, one in enumerate(schemas)
        ),
        (of_api(tmp_path, both, components), [{"a": {"name": 1}}], [{"b": {"name": 1}}]),
    )


def test_a_closed_schema_allows_the_properties_of_those_it_is_combined_with(tmp_path):
    components = """
    Base: {properties: {a: {type: integer}}, additionalProperties: false}
    Child: {allOf: [$ref: '@Base'], properties: {b: {type: integer}}, additionalProperties: false}
    """
    schema = of_api(tmp_path, "{properties: {base: {$ref: '@Base'}, child: {$ref: '@Child'}}}", components)
    invalid = [{"base": {"b": 1}}, {"child": {"c": 1}}, {"child": {"a": "text"}}]
    assert_judged((schema, [{"child": {"a": 1, "b": 2}}], invalid))


@pytest.mark.parametrize(
    "more", ["", ", additionalProperties: false", ", oneOf: [$ref: '@Cat', $ref: '@Dog', $ref: '@Lion']"]
)
def test_a_discriminator_chooses_the_subtype_that_judges(tmp_path, more):
    mapping = ", mapping: {cat: '@Cat', dog: Dog, plain: '@Pet', lost: '@Missing'}"
    cases = []
    for cat, dog, keys in (("Cat", "Dog", ""), ("cat", "dog", mapping)):
        cats = [{"kind": cat, "lives": 9, "friend": {"kind": dog, "bark": "wuff"}}]
        wrong = [{}, {"kind": cat, "lives": 10}, {"kind": cat, "friend": {"kind": dog}}, {"kind": "Lion"}]
        for at, schema in enumerate(["{$ref: '@Pet'}", "{allOf: [$ref: '@Pet']}", "{$ref: '@Cat'}"]):
            cases.append((of_api(tmp_path / f"{len(cases)}-{at}", schema, PETS % (keys, more)), cats, wrong))
    assert_judged(*cases)


def test_a_fault_is_that_of_the_named_subtype(tmp_path):
    components = "A: {required: [a, more]}\nB: {required: [b]}"
    schema = of_api(
        tmp_path, "{oneOf: [$ref: '@A', $ref: '@B'], discriminator: {propertyName: k}}", components
    )
    ((named, unnamed),) = verdicts([(schema, [{"k": "A", "b": 1}, {"k": "other", "b": 1}])])
    assert [fault["path"] for fault in named["faults"]] == [["a"], ["more"]]
    assert passes(unnamed)


def test_a_subtype_does_not_bring_its_siblings(tmp_path):
    assert set(of_api(tmp_path, "{$ref: '@Dog'}", PETS % ("", ""))["definitions"]) == {"Dog", "Pet"}


def test_subtypes_and_parents_that_name_each_other_are_no_circle(tmp_path):
    choice = "discriminator: {propertyName: k, mapping: {a: A, b: B}}"
    copied = f"A: {{required: [a], {choice}}}\nB: {{required: [b], {choice}}}"
    family = """
    A: {type: object, oneOf: [$ref: '@B', allOf: [$ref: '@A', required: [c]]]}
    B: {allOf: [$ref: '@A', required: [b]]}
    """
    assert_judged(
        (of_api(tmp_path / "copied", "{$ref: '@A'}", copied), [{"k": "a", "a": 1}], [{"k": "b", "a": 1}]),
        (of_api(tmp_path / "family", "{$ref: '@A'}", family), [{"b": 1}, {"c": 1}], [{}, 1]),
    )
