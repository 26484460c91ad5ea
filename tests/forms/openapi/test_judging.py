"""What the spec and the tool's listed schema say of the values that a schema admits."""

import json

import pytest
from jsonschema import Draft202012Validator

from mkdocs_webmcp.built.scan.members import fields_by_path, places_in
from mkdocs_webmcp.built.served.schemas import lean_schema
from mkdocs_webmcp.built.text.tools import parameter_lines
from tests.support.openapi import SERVERS, api, fence, form_of, outcome_of, presets_of, refused, with_body
from tests.support.sites import build_site, manifest_of, spec_of

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"


def fields_in(form):
    return fields_by_path(json.dumps(spec_of(form)))


def with_property(schema, media_type="application/json", **options):
    return with_body(f"{{properties: {{v: {schema}}}}}", media_type, **options)


@pytest.mark.parametrize(
    ("schema", "control", "judged"),
    [
        ("{type: string}", "textarea", {"types": ["string"], "empty": True}),
        ("{type: [string, 'null'], minLength: 1}", "textarea", {"types": ["null", "string"]}),
        ("{type: string, format: date}", "date", {"types": ["string"]}),
        ("{type: string, pattern: '^a*$'}", "text", {"types": ["string"], "empty": True}),
        ("{type: string, pattern: a}", "text", {"types": ["string"]}),
        ("{enum: [a, '', null]}", "select", {"types": ["null", "string"], "empty": True}),
        ("{type: integer, enum: [1, 3]}", "number", {"types": ["integer"], "enum": [1, 3]}),
        ("{type: [integer, string], pattern: '^\\d+$'}", "number", {"types": ["integer", "string"]}),
        ("{anyOf: [{type: boolean}, {type: 'null'}]}", "select", {"types": ["boolean", "null"]}),
        ("{oneOf: [{type: number}, {type: array, items: {}}]}", "textarea", {"types": ["array", "number"]}),
        ("{}", "textarea", {"empty": True}),
    ],
)
def test_a_field_says_what_its_schema_admits_at_any_depth(tmp_path, schema, control, judged):
    text = with_body(f"{{properties: {{v: {schema}, o: {{items: {{properties: {{v: {schema}}}}}}}}}}}")
    fields = fields_in(form_of(tmp_path, text))
    for path in ("v", "o[].v"):
        assert (fields[path]["type"], fields[path]["judged"]) == (control, judged)
    assert "object" in fields["o[]"]["judged"]["types"]


def test_a_parameter_admits_only_what_its_place_can_carry(tmp_path):
    text = api(
        """parameters:
          - {name: id, in: path, schema: &text {type: [string, 'null']}}
          - {name: q, in: query, schema: *text}
          - {name: h, in: header, schema: *text}
          - {name: n, in: query, allowEmptyValue: true, required: true, schema: {type: integer}}""",
        route="get /kilns/{id}",
    )
    form = form_of(tmp_path, text)
    assert {name: (one["type"], one["judged"]) for name, one in fields_in(form).items()} == {
        "id": ("textarea", {"types": ["string"]}),
        "q": ("textarea", {"types": ["string"], "empty": True}),
        "h": ("text", {"types": ["string"], "empty": True}),
        "n": ("number", {"types": ["integer"], "empty": True}),
    }
    assert refused(form, {"id": "a", "n": ""}) == []
    assert refused(form, {"id": "a"}) == ["n"]


@pytest.mark.parametrize("kind", ["object", "string"])
def test_a_parameter_that_is_json_can_be_null(tmp_path, kind):
    content = {"application/json": {"schema": {"type": [kind, "null"]}}}
    text = api(
        f"parameters: [{{name: v, in: query, required: true, content: {content}}}]", route="get /kilns"
    )
    form = form_of(tmp_path, text)
    assert (refused(form, {"v": None}), refused(form, {})) == ([], ["v"])


def test_a_control_does_not_count_a_strings_length(tmp_path):
    text = with_property("{type: string, minLength: 2, maxLength: 2}")
    form = form_of(tmp_path, text)
    control = form.select_one(".webmcp-half textarea[name=v]")
    assert (control["rows"], control.get("minlength"), control.get("maxlength")) == ("1", None, None)
    assert (refused(form, {"v": "𠮷田"}), refused(form, {"v": "𠮷"})) == ([], ["v"])


@pytest.mark.parametrize(
    ("beside", "control", "own"),
    [
        ("label: V", "textarea", []),
        ("maxlength: 9, required: true", "textarea", ["maxlength", "required"]),
        ("pattern: a+", "text", ["pattern"]),
        ("type: text", "text", []),
        ("options: [a, b]", "select", ["options"]),
        ("type: email", "email", None),
        ("type: hidden, default: a", "hidden", None),
        ("attributes: {readonly: true}", "textarea", None),
        ("send: {as: w}", "textarea", None),
    ],
)
def test_what_the_author_writes_replaces_the_schemas_word(tmp_path, beside, control, own):
    form = form_of(tmp_path, with_property("{type: string}"), f"fields: [{{name: v, {beside}}}]")
    field = fields_in(form)["v"]
    assert (field["type"], field["judged"].get("own", []) if "judged" in field else None) == (control, own)


def test_a_strings_limit_makes_a_number_or_string_a_text(tmp_path):
    text = with_property("{type: [integer, string], maximum: 99}")
    form = form_of(tmp_path, text, "fields: [{name: v, pattern: '1+'}]")
    assert (refused(form, {"v": "11"}), refused(form, {"v": "12"})) == ([], ["v"])


def test_a_preset_that_the_body_as_a_whole_refuses_is_left_out(tmp_path):
    more = "examples: {one: {value: {a: 1}}, both: {value: {a: 1, b: 2}}}"
    text = with_body("{maxProperties: 1, properties: {a: {type: integer}, b: {type: integer}}}", more=more)
    assert list(presets_of(form_of(tmp_path, text))) == ["one"]


def test_a_whole_body_is_judged(tmp_path):
    text = with_body("{type: object, additionalProperties: {type: integer}}")
    form = form_of(tmp_path, text)
    assert (refused(form, {"body": {"a": 1}}), refused(form, {"body": {"a": "x"}})) == ([], ["body"])


def test_a_required_property_can_be_renamed(tmp_path):
    text = with_body("{required: [v], additionalProperties: false, properties: {v: {type: integer}}}")
    form = form_of(tmp_path, text, "fields: [{name: v, send: {as: w}}]")
    assert (refused(form, {"v": 1}), refused(form, {})) == ([], ["v"])


@pytest.mark.parametrize(
    ("keywords", "is_open"),
    [
        ("", True),
        ("additionalProperties: {type: string}", True),
        ("additionalProperties: false", False),
        ("unevaluatedProperties: false", False),
        ("additionalProperties: false, patternProperties: {'^x': {}}", True),
    ],
)
def test_an_open_object_has_a_folded_field_for_more_properties(tmp_path, keywords, is_open):
    inner = f"{{properties: {{more_properties: {{type: integer}}}}, {keywords}}}"
    form = form_of(
        tmp_path, with_body(f"{{properties: {{o: {inner}}}, {keywords}}}"), "fields: [{name: mine}]"
    )
    rest = [path for path, field in fields_in(form).items() if field.get("rest")]
    assert rest == ["o.more_properties_2", "more_properties"] * is_open
    assert [one.text for one in form.select("details:not([open]):has(textarea) > summary")] == [
        "More properties"
    ] * len(rest)
    assert bool(refused(form, {"x": "a"})) == bool(refused(form, {"o": {"x": "a"}})) == (not is_open)


@pytest.mark.parametrize("key", ["rest: true", "judged: {}", "_judged: {}"])
def test_an_author_cannot_write_what_only_a_schema_gives(tmp_path, key):
    [problem] = outcome_of(tmp_path, with_property("{}"), f"fields: [{{name: v, {key}}}]")[1]
    assert "is not a key here" in problem


def test_a_form_encoded_body_offers_what_any_branch_admits(tmp_path):
    small = "{properties: {size: {enum: [small, medium]}, n: {type: integer, minimum: 1, maximum: 5}}}"
    large = "{properties: {size: {enum: [medium, large]}, n: {type: integer, minimum: 4, maximum: 9}}}"
    form = form_of(tmp_path, with_body(f"{{oneOf: [{small}, {large}]}}", FORM))
    fields = fields_in(form)
    assert fields["size"]["options"] == ["", "small", "medium", "large"]
    assert (fields["n"]["min"], fields["n"]["max"]) == ("1", "9")
    assert refused(form, {"size": "large", "n": 9}) == refused(form, {"size": "small", "n": 1}) == []
    assert refused(form, {"size": "small", "n": 9})


def test_the_branches_objects_and_lists_are_united_too(tmp_path):
    def branch(size):
        one = {"enum": [size]}
        return {"properties": {"o": {"properties": {"size": one, size: {}}}, "l": {"items": one}}}

    fields = fields_in(form_of(tmp_path, with_body({"oneOf": [branch("a"), branch("b")]}, FORM)))
    assert fields["o.size"]["options"] == fields["l[]"]["options"] == ["", "a", "b"]
    assert {"o.a", "o.b"} <= fields.keys()


def test_a_pattern_that_is_slow_on_long_texts_limits_their_length(tmp_path):
    slow = "a*a*b"
    text = with_body({"properties": {"pattern": {"items": {"pattern": slow}}, "quick": {"pattern": "^a+$"}}})
    assert list(spec_of(form_of(tmp_path, text))["schemas"]["longest"]) == [slow]


@pytest.mark.parametrize(("version", "kind"), [("3.0.3", "text"), ("3.1.0", "file")])
def test_from_version_3_1_a_part_with_the_empty_schema_is_a_file(tmp_path, version, kind):
    text = with_property("{description: A photo}", MULTIPART).replace("3.1.0", version)
    assert fields_in(form_of(tmp_path, text))["v"]["kind"] == kind


def test_a_part_labelled_xml_is_entered_as_xml(tmp_path):
    rest = SERVERS + "\nBody: {required: [v], properties: {v: {type: object, properties: {a: {}}}}}"
    more = "encoding: {v: {contentType: application/xml}}, example: {v: {a: 1}}"
    form = form_of(tmp_path, with_body("{$ref: '#/Body'}", MULTIPART, more, rest=rest))
    field = fields_in(form)["v"]
    assert (field["kind"], field["send"]["contentType"]) == ("text", "application/xml")
    assert (refused(form, {"v": "<v><a>1</a></v>"}), refused(form, {})) == ([], ["v"])
    assert presets_of(form) == {}


def test_the_listed_schema_lets_a_client_pass_what_the_apis_schema_admits(tmp_path):
    members = """{size: {enum: [a, '', null]}, n: {type: [integer, 'null'], enum: [1, 3, null]},
        id: {type: [integer, string], maximum: 9}, free: {type: object}, any: {},
        tags: {type: array, items: {type: [string, 'null']}}"""
    closed = "{additionalProperties: false, properties: " + members + "}}"
    text = with_body("{properties: " + members + ", o: " + closed + "}}")
    site = build_site(tmp_path, {"api.yaml": text, "index.md": fence()})
    [listed] = [tool["inputSchema"] for tool in manifest_of(site)["tools"] if tool["name"] == "t"]
    assert not any("more_properties" in place.path for place in places_in(listed))
    copy = "\n".join(parameter_lines(listed, json.dumps(spec_of(form_of(tmp_path, text)))))
    assert "`size` (string or null;" in copy
    assert "Any other key is sent" in copy
    lean, _ = lean_schema(listed, ())
    valid = {
        "size": ["a", "", None],
        "n": [1, None],
        "id": [1, "1"],
        "any": [1.5, None, []],
        "tags": [[None, ""]],
    }
    invalid = {"size": ["b"], "n": [2], "id": [None, 10], "free": ["a"], "tags": [None]}
    for validator in map(Draft202012Validator, (listed, lean)):
        for values in (valid, invalid):
            for arguments in ({name: one} for name, some in values.items() for one in some):
                assert validator.is_valid(arguments) == (values is valid), arguments
                assert validator.is_valid({"o": arguments}) == (values is valid), arguments
        assert validator.is_valid({"x": 1})
        assert not validator.is_valid({"o": {"x": 1}})


def test_nothing_is_made_up_for_what_a_call_lacks_or_a_body_cannot_spell(tmp_path):
    form = form_of(tmp_path, with_body("{required: [o], properties: {o: {properties: {a: {type: string}}}}}"))
    assert [refused(form, given) for given in ({}, {"o": {}})] == [["o"], []]
    form = form_of(tmp_path / "pairs", with_property("{type: string}", FORM))
    assert [refused(form, {"x": given}) for given in (None, [1, None], 1)] == [["more_properties"]] * 2 + [[]]


def test_a_text_that_is_too_long_for_a_slow_pattern_is_left_to_the_server(tmp_path):
    form = form_of(tmp_path, with_property("{type: string, pattern: 'a.*b.*c$'}"))
    assert [refused(form, {"v": given}) for given in ("ab", "ab" + "x" * 5000 + "c")] == [["v"], []]
