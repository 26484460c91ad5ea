"""The outline that a schema gives, which editors, the reference and the listed schema walk."""

import json

import pytest

from mkdocs_webmcp.forms.derived import outline
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.dialect import Dialect, Version
from mkdocs_webmcp.forms.schema.nodes import Files
from mkdocs_webmcp.forms.schema.shapes import shape_of

TEXT = {"type": "string"}
NUMBER = {"type": "integer"}


@pytest.fixture
def outlined(tmp_path):
    def run(schema):
        (tmp_path / "schema.json").write_text(json.dumps(schema))
        root = Files(PageContext(tmp_path)).root("schema.json")
        outliner = outline.Outliner()
        slot = outliner.slot([shape_of(root, references=Dialect(Version.of(root)).references)])
        return slot, outliner.finish()

    return run


def sketch(slot, nodes, around=()):
    """The outline on one line. ^ is a node that contains itself."""
    node = nodes[slot["node"]]

    def inner(one):
        return sketch(one, nodes, (*around, slot["node"]))

    if slot["node"] in around:
        return "^"
    match node["is"]:
        case "single":
            text = node["field"]["kind"]
        case "choice":
            text = ",".join(option["json"] for option in node["options"])
        case "list":
            text = f"[{inner(node['item'])}]"
        case "object":
            members = [f"{one['key']}{'!' * ('required' in one)}: {inner(one)}" for one in node["members"]]
            more = [f"*: {inner(node['more'])}"] if "more" in node else []
            text = "{" + ", ".join(members + more) + "}"
        case "shapes":
            text = "(" + " | ".join(map(inner, node["shapes"])) + ")"
        case _:
            text = "json"
    return (text + "?" * ("nullable" in slot)).replace("(text | number | truth | [^] | {*: ^})?", "any")


def closed(required=(), **properties):
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({}, "any"),
        ({"type": ["string", "boolean", "null"]}, "(text | truth)?"),
        ({"enum": ["a", 1.0, None, {"token": []}]}, '"a",1,{"token":[]}?'),
        (
            {"oneOf": [{"const": "a"}, {"type": "array", "items": TEXT}, {"enum": ["b"]}]},
            '("a","b" | [text])',
        ),
        ({"anyOf": [{"type": "string", "pattern": "a"}, {"type": "string", "format": "date"}]}, "text"),
        ({"anyOf": [{"anyOf": [TEXT, NUMBER]}, {"type": "null"}, {"type": "number"}]}, "(text | number)?"),
        ({"type": "string", "oneOf": [{"minLength": 3}, {"pattern": "a"}]}, "text"),
        ({"type": "object", "additionalProperties": TEXT}, "{*: text}"),
        ({"patternProperties": {"^a": TEXT, "^b": NUMBER}}, "{*: (text | number)}"),
        ({"anyOf": [TEXT, {"type": "object", "additionalProperties": NUMBER}]}, "(text | {*: number})"),
        ({"allOf": [{"properties": {"a": TEXT}}, {"required": ["a", "b"]}]}, "{a!: text, b!: any, *: any}"),
        (closed(a=TEXT, b=False, c={"readOnly": True, **TEXT}), "{a: text, c: text}"),
        (closed(a=True) | {"if": {}, "then": {"properties": {"a": NUMBER}}}, "{a: number}"),
        (
            closed(a=TEXT, b=TEXT) | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
            "{a: text, b: text}",
        ),
        (closed(parts={"type": "array", "items": {"$ref": "#"}}), "{parts: [^]}"),
        ({"prefixItems": [TEXT, NUMBER], "items": False}, "[(text | number)]"),
        ({"$schema": "draft-07", "$ref": "#/definitions/a", **NUMBER, "definitions": {"a": TEXT}}, "text"),
    ],
)
def test_the_kind_of_a_value(outlined, schema, expected):
    assert sketch(*outlined(schema)) == expected


def test_constants_keep_their_words(outlined):
    branches = [
        {"const": "gas", "title": "Natural gas", "description": "Burns *clean*.\n\nMore."},
        {"enum": ["oak", "ash"], "enumDescriptions": ["Slow."]},
    ]
    slot, nodes = outlined({"oneOf": branches})
    assert nodes[slot["node"]]["options"] == [
        {"json": '"gas"', "title": "Natural gas", "hint": "Burns clean."},
        {"json": '"oak"', "hint": "Slow."},
        {"json": '"ash"'},
    ]


def test_a_shape_is_titled_by_what_tells_it_apart(outlined):
    branches = [
        closed(v={"const": 1}) | {"title": "Own"},
        closed(v={"const": 1}, kind={"const": "git"}),
        closed(["path"], v={"const": 1}, path=TEXT),
        {"$ref": "#/$defs/Remote"},
        TEXT,
    ]
    slot, nodes = outlined({"oneOf": branches, "$defs": {"Remote": closed(v={"const": 1})}})
    shapes = nodes[slot["node"]]["shapes"]
    assert [shape.get("title") for shape in shapes] == ["Own", "git", "path", "Remote", None]
    assert shapes[1]["tags"] == {"v": "1", "kind": '"git"'}


def test_a_slot_has_what_the_schema_says_of_it(outlined):
    address = TEXT | {
        "title": "Where it listens",
        "description": "Not this.",
        "markdownDescription": "As <host>:<port>, or `<none>`.\n\nMore.",
        "default": "a:1",
        "examples": ["b:2"],
        "deprecated": True,
    }
    slot, nodes = outlined(closed(address=address, pin=TEXT | {"format": "password", "default": "1234"}))
    address, pin = nodes[slot["node"]]["members"]
    assert {key: value for key, value in address.items() if key != "node"} == {
        "key": "address",
        "title": "Where it listens",
        "description": "As \\<host>:\\<port>, or `<none>`.\n\nMore.",
        "hint": "As <host>:<port>, or <none>.",
        "default": '"a:1"',
        "examples": ['"b:2"'],
        "deprecated": True,
    }
    assert pin.keys() == {"key", "node", "secret"}


def test_a_definition_is_one_node_however_often_it_is_used(outlined):
    def twice(level):
        return closed(**{key: {"$ref": f"#/$defs/{level}", "description": key} for key in "ab"})

    definitions = {str(level): twice(level + 1) for level in range(300)} | {"300": TEXT}
    _, nodes = outlined({"$ref": "#/$defs/0", "$defs": definitions})
    assert len(nodes) == 302


def test_what_is_too_large_to_outline_is_json(outlined, monkeypatch):
    unions = [
        {"oneOf": [closed(**{f"a{at}": TEXT}), {"type": "array"}, {"type": "object"}]} for at in range(30)
    ]
    assert sketch(*outlined({"allOf": unions})) == "json?"
    monkeypatch.setattr(outline, "MAX_SLOTS", 2)
    assert sketch(*outlined(closed(a=closed(b=TEXT)))) == "{a: json}"
