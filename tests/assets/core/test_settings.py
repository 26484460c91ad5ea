"""A file that is written from its JSON Schema: the variable `settings`, and how the whole file is judged."""

import json

import pytest

from mkdocs_webmcp.engine import Tool, for_builds
from tests.support.sites import ask, form_of, problems_of, spec_of

TEXT = {"type": "string"}
KILN = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "cache-dir": {"type": ["string", "null"]},
        "heat": {"type": "integer"},
        "settings": TEXT,
        "steps": {"type": "array"},
        "glaze": {"type": "object", "properties": {"colour": TEXT}, "required": ["colour"]},
        "shelves": {"type": "object", "patternProperties": {"^[a-z]+$": TEXT}, "additionalProperties": False},
        "fuel": {
            "oneOf": [
                {"type": "object", "properties": {key: TEXT}, "additionalProperties": False}
                for key in ("gas", "wood")
            ]
        },
        "zone": {"enum": [f"zone-{number}" for number in range(40)]},
        "door": {"type": "object", "not": {"required": ["open", "locked"]}},
    },
}
AS_JSON = "output: '{{ settings | tojson }}'\n"


@pytest.fixture
def folder(tmp_path):
    def holding(schema=KILN):
        (tmp_path / "s.json").write_text(json.dumps(schema))
        return {"docs_dir": tmp_path}

    return holding


def test_any_key_comes_back_as_it_was_given(folder):
    odd = {
        "__proto__": {"a": 1},
        "constructor": [],
        "more_properties": None,
        "": "",
        "a.b": {},
        "known": None,
    }
    schema = {"type": "object", "properties": {"known": {}, "a.b": {"type": "object"}}}
    tool = Tool(spec_of(form_of("schema: s.json\n" + AS_JSON, **folder(schema))), "en", {})
    (answer,) = for_builds().answers(tool, [odd])
    assert json.loads(answer.text) == odd


def test_a_refusal_has_every_fault_with_its_path_and_reason(folder):
    wrong = {
        "cache_dir": "x",
        "haet": 1,
        "fan": 1,
        "lid": 1,
        "cache-dir": 1,
        "heat": None,
        "glaze": {"color": "red"},
        "zone": "Zone 39",
        "shelves": {"Top": "x"},
        "fuel": {"gas": "x", "wood": "y"},
        "door": {"open": True, "locked": True},
    }
    (answer,) = ask("schema: s.json", wrong, **folder())
    messages = {(one["field"], *one.get("steps", ())): one["message"] for one in answer.problems}
    assert messages.pop(("zone",)).endswith('"zone-29", …. Did you mean "zone-39"?')
    assert messages == {
        ("more_properties", "cache_dir"): 'There is no such setting. Did you mean "cache-dir"?',
        ("more_properties", "haet"): 'There is no such setting. Did you mean "heat"?',
        ("more_properties", "fan"): "There is no such setting.",
        ("more_properties", "lid"): "There is no such setting.",
        ("cache-dir",): "Use a value of type string or null.",
        ("heat",): "Use a value of type integer.",
        ("glaze", "colour"): "Please fill out this field.",
        (
            "shelves",
            "Top",
        ): "This name is not allowed. This does not have the form that is asked for: ^[a-z]+$",
        ("fuel", "wood"): "This setting does not go with the others here.",
        ("door",): 'These cannot be set together here: "open", "locked".',
    }
    assert "glaze.colour (Please fill out this field. The schema allows glaze.color, but" in answer.text
    assert len(answer.text.splitlines()) == len(answer.problems)
    assert answer.text.count('The settings here are: "cache-dir", "heat"') == 1


def test_notes_name_a_null_that_toml_leaves_out_and_a_key_that_is_nearly_known(folder):
    noted, quiet, refused = ask(
        "schema: {file: s.json, writes: kiln.toml}",
        {"cache-dir": None, "glaze": {"colour": "red", "Colour": "blue", "shine": 1}},
        {"glaze": {"colour": "red", "shine": 1}},
        {"steps": [1, None]},
        **folder(),
    )
    assert noted.text.split("\n\n")[-2:] == [
        'Note: TOML has no null, so these are left out: "cache-dir".',
        'Note: The schema allows glaze.Colour, but does not describe it. Did you mean "colour"?',
    ]
    assert "Note" not in quiet.text
    assert refused.text == "Validation failed: steps[1] (TOML has no null. Remove this item.)"


def test_a_number_that_toml_cannot_hold_is_refused_at_its_place(folder):
    longest, refused = ask(
        "schema: {file: s.json, writes: kiln.toml}",
        {"steps": f"[{2**63 - 1}]"},
        {"steps": f"[1, {2**63}]"},
        **folder(),
    )
    assert f"steps = [{2**63 - 1}]" in longest.text
    assert refused.text == "Validation failed: steps[1] (TOML has no whole numbers of more than 64 bits.)"


def test_settings_has_the_files_keys_and_not_the_authors_fields(folder):
    body = """schema: s.json
fields: [{name: note, default: hello}]
let: {count: settings | length}
checks: [{if: settings.heat > 1300, field: heat, message: Too hot.}]
output: '{{ note }} {{ count }} {{ settings.settings }} {{ settings.cache_dir }} {{ settings.heat + 1 }}'
"""
    answers = ask(body, {"settings": "s", "cache-dir": "c", "heat": 9}, {"heat": 1400}, {}, **folder())
    assert answers[0].text == "hello 3 s c 10"
    assert answers[1].text == "Validation failed: heat (Too hot.)"
    assert [one["field"] for one in answers[2].problems] == ["heat"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("fields: [{name: a, show_if: settings.heat}]", "'settings' is made after the conditions"),
        ("let: {hot: settings.heat}\nfields: [{name: a, show_if: hot}]", "is made after the conditions"),
        ("let: {settings: 1}", "'settings' "),
        ("fields: [{name: heat, private: true}]", "'settings' has 'heat', which is private"),
    ],
)
def test_settings_is_refused_where_it_cannot_be_known_or_would_leak(folder, keys, message):
    assert message in problems_of(f"schema: s.json\n{keys}", **folder())[0]


def test_test_tries_each_of_many_settings_alone(folder):
    switches = {f"s{number}": {"type": "boolean"} for number in range(30)}
    schema = {"type": "object", "properties": switches | {"s0": {"type": "boolean", "not": {"const": False}}}}
    tool = Tool(spec_of(form_of("schema: {file: s.json, writes: a.toml}", **folder(schema))), "en", {})
    trial = for_builds().trial(tool, [], 20_000, 1, print)
    assert [trial[key] for key in ("total", "failed", "refused", "unanswered")] == [61, 0, 1, 0]
