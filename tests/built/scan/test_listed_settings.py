"""The listed schema of a form that writes a file."""

import json

import pytest
from jsonschema import Draft202012Validator

from mkdocs_webmcp.built.manifest.model import checked_parameter
from mkdocs_webmcp.built.scan.dom import tool_forms
from mkdocs_webmcp.built.scan.schema import input_schema, parameters_of
from tests.support.sites import block, convert

TEXT = {"type": "string"}
PROSE = "Sets one thing, as https://kiln.example/a/very/long/address/of/its/page/in/the/manual says. " * 2


def closed(properties, **others):
    return {"type": "object", "properties": properties, "additionalProperties": False, **others}


@pytest.fixture
def listing(tmp_path):
    def of(schema):
        (tmp_path / "s.json").write_text(json.dumps(schema))
        soup, problems = convert(block("schema: s.json"), docs_dir=tmp_path)
        assert problems == []
        (form,) = tool_forms(soup)
        listed = checked_parameter(input_schema(form, parameters_of(form)))
        assert len(json.dumps(listed)) < 12_000
        return listed

    return of


def test_a_small_schema_is_listed_whole_and_never_narrower(listing):
    nav = {"type": "array", "items": {"anyOf": [TEXT, closed({"nav": {"$ref": "#/properties/nav"}})]}}
    properties = {
        "$schema": TEXT,
        "mode": {"oneOf": [{"const": "fast", "description": "Skips checks."}, {"const": ""}, {"const": 3}]},
        "env": {"type": ["object", "null"], "additionalProperties": TEXT},
        "nav": nav,
        "any": {},
    }
    listed = listing(closed(properties, required=["$schema", "nav"]))
    assert list(listed["properties"]) == ["mode", "env", "nav", "any"]
    assert (listed["required"], listed["additionalProperties"]) == (["nav"], True)
    assert '"fast": Skips checks.' in listed["properties"]["mode"]["description"]
    validator = Draft202012Validator(listed)
    assert validator.is_valid({"$schema": "", "mode": "", "env": None, "nav": [{"nav": [{}]}], "any": None})
    for wrong in ({"mode": "slow"}, {"env": {"a": 1}}, {"nav": [1]}):
        assert not validator.is_valid({"nav": [], **wrong})


def test_descriptions_are_shortened_before_levels_go(listing):
    inner = closed({"depth": {"type": "integer", "description": PROSE}})
    listed = listing(closed({f"k{number}": inner | {"description": PROSE} for number in range(50)}))
    assert listed["additionalProperties"] is False
    assert {one["description"] for one in listed["properties"].values()} == {"Sets one thing, as..."}
    assert all("depth" in one["properties"] for one in listed["properties"].values())


def test_a_vast_object_becomes_plain_and_a_small_one_beside_it_does_not(listing):
    levels = {
        f"l{at}": closed({f"m{one}": {"$ref": f"#/$defs/l{at + 1}"} for one in range(30)}) for at in range(3)
    }
    properties = {"vast": {"$ref": "#/$defs/l0"}, "small": closed({"a": closed({"b": TEXT})})}
    listed = listing(closed(properties) | {"$defs": levels | {"l3": TEXT}})["properties"]
    assert listed["vast"]["properties"]["m0"] == {"type": "object"}
    assert listed["small"]["properties"]["a"]["properties"] == {"b": TEXT}


def test_optional_keys_that_do_not_fit_are_left_unlisted(listing):
    keys = [f"{'k' * 60}{number}" for number in range(160)]
    listed = listing(closed(dict.fromkeys(keys, TEXT), required=keys[-1:]))
    assert {keys[0], keys[-1]} <= listed["properties"].keys() < set(keys)
    assert listed["additionalProperties"] is True
