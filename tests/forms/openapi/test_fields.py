"""From schemas to fields."""

import random

import pytest
import regress

from mkdocs_webmcp.forms.schema.patterns import html_pattern
from mkdocs_webmcp.patterns import matches
from tests.support.openapi import SERVERS, api, fields_of, form_of, keys_of, presets_of, refused, with_body


@pytest.mark.parametrize(
    ("schema", "taken", "not_taken"),
    [
        ("{type: integer, enum: [1, 3, 5]}", [1, 5], [2, 7]),
        ("{const: true}", [True], [False]),
        ("{oneOf: [{const: a}, {const: b}]}", ["b"], ["c"]),
        ("{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}", [0.001, 0.999], [0, 1]),
        ("{type: integer, minimum: -3, exclusiveMinimum: true, maximum: 2.5}", [-2, 2], [-3, 3]),
        ("{type: integer, minimum: 1, multipleOf: 5}", [5, 10], [0, 1, 6]),
        ("{type: number, minimum: 0.01, multipleOf: 0.25}", [0.25, 1], [0.26]),
        ("{allOf: [{type: number, maximum: 9}, {type: integer, maximum: 5}]}", [5], [6, 1.5]),
        ("{anyOf: [{type: string, maxLength: 2}, {type: 'null'}]}", ["ab"], ["abc"]),
        ("{type: [integer, 'null'], minimum: 1}", [1], [0]),
        ("{$ref: '#/Short', minLength: 2}", ["ab"], ["a", "abcd"]),
        ("{type: array, uniqueItems: true, items: {type: string}}", [["a", "A"], []], [["a", "a"]]),
        (
            "{type: array, uniqueItems: true, items: {properties: {n: {type: integer}}}}",
            [[{"n": 1}, {"n": 2}]],
            [[{"n": 1}, {"n": 1}]],
        ),
        (
            "{type: array, minItems: 2, maxItems: 2, items: {enum: [1, 4]}}",
            [[1, 4]],
            [[1], [1, 2], [1, 1, 1]],
        ),
        ("{type: string, pattern: '[a-z-]{2}'}", ["1a-2"], ["a1"]),
        ("{type: string, format: date-time}", ["2030-01-31T08:30:00.5+01:00"], ["2030-01-31T08:30"]),
        ("{type: string, format: uuid}", ["123e4567-e89b-42d3-a456-426614174000"], ["123"]),
    ],
)
def test_a_field_takes_what_its_schema_does(tmp_path, schema, taken, not_taken):
    rest = SERVERS + "\nShort: {type: string, maxLength: 3}"
    form = form_of(
        tmp_path, with_body(f"{{properties: {{v: {schema}, o: {{properties: {{v: {schema}}}}}}}}}", rest=rest)
    )
    assert refused(form, {}) == []
    for value in taken + not_taken:
        assert bool(refused(form, {"v": value})) == (value in not_taken), value
        assert bool(refused(form, {"o": {"v": value}})) == (value in not_taken), value


def test_a_converted_pattern_matches_the_same_texts():
    pieces = r"a b - ^ $ | . + ? \- \_ \d [a-] [^a|] [\w-.] [(&&)] [+--] [a^] (a|b) { } ] {2} [/\]]".split()
    rng, compared = random.Random(1), 0
    for _ in range(1500):
        pattern = "".join(rng.choices(pieces, k=rng.randint(1, 4)))
        try:
            original = regress.Regex(pattern)
        except regress.RegressError:
            continue
        if converted := html_pattern(pattern):
            compared += 1
            for text in ("".join(rng.choices("ab-_1.&|,^{]/", k=rng.randint(1, 3))) for _ in range(10)):
                assert matches(converted, text) == bool(original.find(text)), (pattern, converted, text)
    assert compared > 1000


def test_the_hint_tells_of_a_pattern_that_is_not_checked(tmp_path):
    form = form_of(tmp_path, with_body("{properties: {v: {type: string, pattern: '(?P<a>x)'}}}"))
    assert form.select_one(".webmcp-hint").text == "Must match (?P<a>x), which this form does not check."


def test_what_is_sent_when_a_field_is_empty(tmp_path):
    schema = """{required: [id, owner, rows], properties: {id: {readOnly: true},
        owner: {type: string, nullable: true},
        rows: {items: {type: string}}, tags: {items: {type: string}}, size: {type: integer, default: 5}}}"""
    fields = fields_of(tmp_path, with_body(schema))
    assert {name: one["send"].get("if_empty") for name, one in fields.items()} == {
        "owner": "null",
        "rows": None,
        "tags": "omit",
        "size": None,
        "more_properties": None,
    }
    assert not any(one.get("required") or "default" in one for one in fields.values())
    assert fields["size"]["description"] == "The server's default is 5."


def test_what_has_no_form_is_json(tmp_path):
    rest = (
        SERVERS
        + "\nTree: {properties: {left: {$ref: '#/Tree'}, free: {type: object},"
        + " either: {oneOf: [{type: string}, {items: {}}]}}}"
    )
    assert {
        one["type"] for one in fields_of(tmp_path, with_body("{$ref: '#/Tree'}", rest=rest)).values()
    } == {"json"}


def test_a_schema_that_branches_at_every_level_stays_small(tmp_path):
    def level(n):
        properties = {f"p{at}": {"$ref": f"#/L{n + 1}"} for at in range(9)}
        return f"L{n}: {{properties: {properties}}}\n"

    form = form_of(
        tmp_path, with_body("{$ref: '#/L0'}", rest="".join(map(level, range(30))) + "L30: {}\n" + SERVERS)
    )
    assert 100 < len(form.select(".webmcp-field:not(.webmcp-rest)")) < 550


def test_names_are_made_valid_and_kept_for_the_server(tmp_path):
    names = ["$filter", "page[size]", "a-b", "a_b", "__proto__", "status"]
    parameters = [{"name": name, "in": "query"} for name in names] + [{"name": "in", "in": "query"}]
    text = api(f"parameters: {parameters}", route="get /kilns/{in}/{2d}.json")
    fields = fields_of(tmp_path, text)
    assert [one["send"].get("as", name) for name, one in fields.items()] == ["in", "2d", *names, "in"]
    assert (
        keys_of(tmp_path, text)["action"]
        == "https://api.example/v1/kilns/{{ in_value }}/{{ p2d_value }}.json"
    )


def test_a_body_whose_names_clash_is_one_object(tmp_path):
    text = with_body("{properties: {id: {type: integer}, name: {type: string}}}", route="put /kilns/{id}")
    fields = fields_of(tmp_path, text)
    assert list(fields) == ["id", "body"]
    assert [one["name"] for one in fields["body"]["fields"]] == ["id", "name", "more_properties"]
    assert keys_of(tmp_path, text)["fetch"]["body"] == "body"


@pytest.mark.parametrize(
    ("media_type", "schema", "encoding", "types", "header"),
    [
        ("application/json", "{items: {type: integer}}", "json", ["list"], None),
        ("application/merge-patch+json", "{type: object}", "json", ["json"], "application/merge-patch+json"),
        (
            "application/x-www-form-urlencoded",
            "{properties: {a: {type: integer}}}",
            "form",
            ["integer", "json"],
            None,
        ),
        (
            "multipart/form-data",
            "{properties: {a: {items: {format: binary}}, b: {type: string}}}",
            "multipart",
            ["file", "textarea", "json"],
            None,
        ),
        ("text/csv", "{type: string}", "raw", ["textarea"], "text/csv"),
        ("image/*", "{}", "raw", ["file"], None),
    ],
)
def test_bodies(tmp_path, media_type, schema, encoding, types, header):
    text = with_body(schema, media_type)
    assert [one["type"] for one in fields_of(tmp_path, text).values()] == types
    fetch = keys_of(tmp_path, text)["fetch"]
    assert (fetch["encoding"], fetch["headers"].get("Content-Type")) == (encoding, header)


@pytest.mark.parametrize(
    ("servers", "action", "field"),
    [
        ("[{url: 'https://a.example/'}]", "https://a.example/kilns", None),
        ("[]", "{{ server }}/kilns", {"type": "url"}),
        ("[{url: /v1}]", "{{ server }}/v1/kilns", {"type": "url"}),
        (
            "[{url: 'http://localhost:81'}]",
            "{{ server }}/kilns",
            {"type": "url", "default": "http://localhost:81"},
        ),
        (
            "[{url: 'https://{r}.example', variables: {r: {default: b}}}]",
            "{{ server }}/kilns",
            {"type": "url", "default": "https://b.example"},
        ),
        (
            "[{url: 'https://{r}.example', variables: {r: {default: b, enum: [a, b]}}}]",
            "{{ server }}/kilns",
            {"options": ["https://b.example", "https://a.example"]},
        ),
    ],
)
def test_an_operations_servers_win_over_the_files(tmp_path, servers, action, field):
    text = api(f"servers: {servers}", rest="" if servers == "[]" else SERVERS)
    form_of(tmp_path, text)
    keys = keys_of(tmp_path, text)
    assert keys["action"] == action
    assert field.items() <= keys["fields"][0].items() if field else "fields" not in keys


@pytest.mark.parametrize(
    ("security", "required"),
    [
        ("[{token: []}]", {"token": True}),
        ("[{token: [], key: []}, {key: []}]", {"token": False, "key": True}),
        ("[{token: []}, {}]", {"token": False}),
        ("[{session: []}, {login: []}]", {"login_user": True, "login_password": False}),
        ("[]", {}),
    ],
)
def test_credentials_are_private(tmp_path, security, required):
    rest = """
        servers: [{url: 'https://a.example'}]
        security: [{key: []}]
        components:
          securitySchemes:
            token: {type: oauth2}
            key: {type: apiKey, in: header, name: X-Key}
            session: {type: apiKey, in: cookie, name: s}
            login: {type: http, scheme: Basic}"""
    fields = fields_of(
        tmp_path,
        api(f"security: {security}\nparameters: [{{name: password, in: query, required: true}}]", rest),
    )
    assert {name: one["required"] for name, one in fields.items() if one["private"]} == required | {
        "password": True
    }


def test_presets_lose_credentials_and_what_the_form_refuses(tmp_path):
    schema = """{properties: {n: {type: integer, maximum: 5}, name: {type: string},
        password: {type: string}, more: {}}}"""
    examples = """examples: {good: {summary: A good one,
        value: {n: 2, password: hunter2, more: {a: 1, api_key: hunter2}}},
        half: {value: {n: 9, name: x, unknown: 1}}, bad: {value: {n: many}},
        odd: {value: [1]}, lost: {$ref: '#/no'}}"""
    form = form_of(tmp_path, with_body(schema, more=examples, route="put /kilns/{id}"))
    assert presets_of(form) == {
        "A good one": {"n": ["2"], "more": ['{"a":1}']},
        "half": {"name": ["x"], "more_properties": ['{"unknown":1}']},
    }
    assert "hunter2" not in str(form)
