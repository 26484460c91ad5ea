"""The core's validator: what it accepts, which faults it tells, and that nothing can hang it."""

import json
import random
import subprocess

import dukpy
import pytest
from jsonschema.validators import validator_for

from tests.support.json_schema import Raw, converted, passes, verdicts
from tests.support.random_schemas import DRAFTS, random_schema, random_value
from tests.support.sites import ROOT

TREE = {"anyOf": [{"type": "null"}, {"type": "array", "items": {"$ref": "#/$defs/tree"}}]}


@pytest.fixture(scope="module")
def random_cases(tmp_path_factory):
    """Each is a schema as it was written, its conversion, and values."""
    pick, folder, cases = random.Random(1), tmp_path_factory.mktemp("schemas"), []
    for number, draft in enumerate(list(DRAFTS) * 150):
        schema = random_schema(pick, draft)
        path = folder / f"{number}.json"
        path.write_text(json.dumps(schema))
        cases.append((schema, converted(path), [random_value(pick) for _ in range(12)]))
    return cases


def judged(*cases, definitions=None):
    """One verdict for each pair of a schema and a value."""
    given = [({"schema": schema, "definitions": definitions}, [value]) for schema, value in cases]
    return [verdict for (verdict,) in verdicts(given)]


def assert_faults(*cases):
    """Each case is a schema, a value, and then its faults as (path, keyword, limit)."""
    found = judged(*(case[:2] for case in cases))
    for (schema, value, *faults), verdict in zip(cases, found, strict=True):
        assert not verdict["isTooHard"]
        assert [tuple(fault.values()) for fault in verdict["faults"]] == faults, (schema, value)


def test_it_agrees_with_jsonschema_in_each_draft(random_cases):
    results = []
    all_found = verdicts(case[1:] for case in random_cases)
    for (schema, _, values), found in zip(random_cases, all_found, strict=True):
        reference = validator_for(schema)(schema)
        for value, verdict in zip(values, found, strict=True):
            assert passes(verdict) == reference.is_valid(value), (schema, value, verdict)
            results.append(passes(verdict))
    assert 0.2 < sum(results) / len(results) < 0.8


def test_a_skipped_pattern_refuses_no_valid_value_and_is_told_where_it_matters(random_cases):
    def skipping(schema):
        text = json.dumps(schema).replace('"pattern"', '"uncheckedPattern"')
        return json.loads(text.replace('"patternProperties"', '"uncheckedPatternProperties"'))

    cases = [case[1:] for case in random_cases]
    found = verdicts(cases + [(skipping(schema), values) for schema, values in cases])
    changed = 0
    for case, exact, loose in zip(cases, found, found[len(cases) :], strict=False):
        for checked, skipped in zip(exact, loose, strict=True):
            if passes(checked) != passes(skipped):
                changed += 1
                assert passes(skipped), case
                assert skipped["unchecked"], case
    assert changed > 20


def test_a_skipped_pattern_is_listed_with_its_path():
    schema = {"additionalProperties": {"uncheckedPattern": "(a+)+"}}
    (verdict,) = judged((schema, {"a": "text", "b": 1}))
    assert verdict["unchecked"] == [{"path": ["a"], "pattern": "(a+)+"}]


def test_a_fault_has_its_path_keyword_and_limit():
    closed = {"properties": {"name": True, "gone": False}, "additionalProperties": False}
    parts = [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": True}}]
    assert_faults(
        ({"items": {"required": ["constructor"]}}, [{}], ([0, "constructor"], "required", True)),
        ({"dependentRequired": {"a": ["b"]}}, {"a": 1, "toString": 1}, (["b"], "dependentRequired", "a")),
        (closed, {"__proto__": 1}, (["__proto__"], "additionalProperties", ["name"])),
        (closed, {"gone": 1}, (["gone"], "false", False)),
        (
            {"allOf": parts, "unevaluatedProperties": False},
            {"a": 1, "c": 1},
            (["a"], "type", ["string"]),
            (["c"], "additionalProperties", ["a", "b"]),
        ),
        (
            {"propertyNames": {"maxLength": 1}},
            {"ab": 1},
            (["ab"], "propertyNames", {"keyword": "maxLength", "limit": 1}),
        ),
        ({"uniqueItems": True}, [{"a": 1, "b": 2}, 0, {"b": 2, "a": 1}], ([], "uniqueItems", [0, 2])),
        ({"prefixItems": [True], "items": False}, [1, 2, 3], ([], "maxItems", 1)),
        ({"allOf": [{"minimum": 2}, {"minimum": 2}]}, 1, ([], "minimum", 2)),
        ({"oneOf": [True, {"type": "integer"}]}, 1, ([], "oneOf", 2)),
        ({"format": "digits"}, "x", ([], "format", "digits")),
        ({"maxLength": 2}, "𠮷田"),
    )


def test_the_likeliest_branch_is_blamed():
    def kind(name, **more):
        return {"properties": {"kind": {"const": name}, **more}, "required": list(more)}

    pets = {"oneOf": [kind("cat", lives={"maximum": 9}, color=True), kind("dog")]}
    auto = {"anyOf": [{"const": "auto"}, {"type": "integer", "minimum": 1}, {"type": "null"}]}
    by_keys = [{"required": ["url"]}, {"properties": {"path": {"type": "string"}}, "required": ["mode"]}]
    assert_faults(
        (pets, {"kind": "cat", "lives": 10}, (["color"], "required", True), (["lives"], "maximum", 9)),
        (pets, {"kind": "cow"}, (["kind"], "enum", ["cat", "dog"])),
        (auto, 0, ([], "minimum", 1)),
        (auto, "x", ([], "const", "auto")),
        (auto, [], ([], "type", ["string", "integer", "null"])),
        ({"anyOf": [{"const": 1}, {"enum": [1, "b"]}]}, None, ([], "enum", [1, "b"])),
        ({"anyOf": by_keys}, {"path": 1}, (["mode"], "required", True), (["path"], "type", ["string"])),
        ({"anyOf": [{"required": ["a", "b"]}, {"required": ["c"]}]}, {}, (["c"], "required", True)),
    )


def test_numbers_are_exact():
    largest = str(2**63 - 1)
    assert_faults(
        ({"multipleOf": 0.01}, 19.99),
        ({"multipleOf": 0.01}, 19.991, ([], "multipleOf", 0.01)),
        ({"multipleOf": 0.0625}, 1e308),
        ({"multipleOf": 3}, 1e308, ([], "multipleOf", 3)),
        ({"multipleOf": "1E-999999999"}, 0.1),
        ({"type": "integer", "maximum": largest}, 2**63 - 1),
        ({"maximum": largest}, 2**63, ([], "maximum", largest)),
        ({"exclusiveMinimum": -1}, Raw("-0.99999999999999999999")),
        ({"type": "integer"}, Raw("1.00000000000000000001"), ([], "type", ["integer"])),
        ({"uniqueItems": True}, [2**63, 2**63 + 1]),
        ({"const": [{"$number": largest}]}, [2**63 - 1]),
        ({"const": {"$number": largest}}, 2**63, ([], "const", largest)),
    )


def test_it_gives_up_on_what_would_hang_it_or_overflow_its_stack():
    definitions = {"tree": TREE, "loop": {"$ref": "#/$defs/loop"}}
    deep = Raw("[" * 20_000 + "]" * 20_000)
    found = judged(
        ({"$ref": "#/$defs/loop"}, 1),
        ({"$ref": "#/$defs/tree"}, deep),
        ({"enum": [1]}, deep),
        ({"items": {"allOf": [{"minimum": 0}] * 2_000}}, [1] * 2_000),
        definitions=definitions,
    )
    assert found == [{"faults": [], "unchecked": [], "undescribed": [], "isTooHard": True}] * 4


def test_long_lists_and_nested_alternatives_stay_within_its_steps():
    definitions = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    arguments = {"items": {"$ref": "#/$defs/sum"}}
    definitions["d40"] = {"type": "string"}
    definitions["sum"] = {"oneOf": [{"properties": {"op": {"const": n}, "of": arguments}} for n in range(10)]}
    value = {"op": 0}
    for _ in range(20):
        value = {"op": 1, "of": [value]}
    found = judged(
        ({"uniqueItems": True}, [{"id": n} for n in range(20_000)]),
        ({"items": {"enum": list(range(10_000))}}, list(range(10_000))),
        ({"$ref": "#/$defs/sum"}, value),
        ({"$ref": "#/$defs/d0"}, 1),
        definitions=definitions,
    )
    assert list(map(passes, found)) == [True, True, True, False]


def test_the_builds_engine_gives_the_same_verdicts(random_cases, node_modules):
    source = ROOT / "mkdocs_webmcp/assets/core/json-schema/validate.js"
    line = [node_modules / ".bin/esbuild", source, "--bundle", "--global-name=validator"]
    bundle = subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout
    # Without long numbers, which `JSON.parse` alone would round.
    cases = [
        (schema, [value for value in values if "92233" not in json.dumps(value)])
        for _, schema, values in random_cases[:100]
    ]
    tree = {"schema": {"$ref": "#/$defs/tree"}, "definitions": {"tree": TREE}}
    cases.append((tree, [json.loads("[" * depth + "]" * depth) for depth in (39, 41)]))
    script = """const search = (pattern, text) => new RegExp(pattern, "u").test(text);
JSON.stringify(JSON.parse(dukpy.cases).map(([{schema, definitions}, values]) =>
  values.map((value) => validator.validate(schema, value, {definitions, search}))))"""
    found = json.loads(dukpy.evaljs(bundle + script, cases=json.dumps(cases)))
    assert found == verdicts(cases)
    assert [verdict["isTooHard"] for verdict in found[-1]] == [False, True]
