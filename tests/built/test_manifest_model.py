import json

import jsonschema
import pytest

from mkdocs_webmcp.built.manifest.model import damage, manifest_schema
from tests.support.sites import ROOT, command, write

SCHEMA = json.loads((ROOT / "mkdocs_webmcp/schemas/manifest.schema.json").read_bytes())


def manifest(parameter=(), **changes):
    schema = {"type": "object", "properties": {"q": {"type": "array", **dict(parameter)}}, "required": []}
    tool = {"name": "t", "description": "d", "inputSchema": schema, "autosubmit": True, "behavior": "plain"}
    return {"version": 1, "site": {}, "tools": [tool | {"pages": ["./"]} | changes]}


def test_the_shipped_schema_is_the_models():
    assert json.loads(manifest_schema()) == SCHEMA, "run `make schemas`"


def test_unknown_keys_pass_at_every_level(tmp_path):
    later = manifest({"items": {"type": "string", "new": 1}, "new": 1}, new=1, logic={})
    for holder in (later, later["site"], later["tools"][0]["inputSchema"]):
        holder["new"] = 1
    jsonschema.validate(later, SCHEMA)
    write(tmp_path, {"old.json": json.dumps(manifest()), "new.json": json.dumps(later)})
    assert command("diff", tmp_path / "new.json", tmp_path / "new.json").stdout == "No changes.\n"
    assert command("diff", tmp_path / "old.json", tmp_path / "new.json").stdout


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        ({"version": 1, "site": {}}, "$ ('tools' is a required property)"),
        (manifest(name="a b"), "$.tools[0].name ('a b': String should match"),
        (manifest(title=None), "$.tools[0].title (None: Input should be a valid string)"),
        (manifest(autosubmit="yes"), "$.tools[0].autosubmit ('yes': "),
        (manifest(effect="mild"), "$.tools[0].effect ('mild': Input should be 'read-only', "),
        (manifest(pages=[]), "$.tools[0].pages ([]: List should have at least 1"),
        (manifest(hidden={"a b": 1}), "$.tools[0].hidden['a b'] (1: "),
        (manifest({"minimum": "1"}), "$.tools[0].inputSchema.properties.q.minimum ('1': "),
        (manifest({"minimum": True}), "$.tools[0].inputSchema.properties.q.minimum (True: "),
    ],
)
def test_damage_is_located_and_the_schema_agrees(damaged, message):
    assert damage(damaged).startswith(message)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(damaged)


def test_endless_nesting_is_damage():
    parameter = {"type": "string"}
    for _ in range(400):
        parameter = {"type": "array", "items": parameter}
    assert damage(manifest(parameter)).endswith("(it is nested too deeply)")


def test_true_is_not_version_1(tmp_path):
    path = write(tmp_path, {"a.json": json.dumps(manifest() | {"version": True})}) / "a.json"
    assert "has manifest version True" in command("diff", path, path).stderr
