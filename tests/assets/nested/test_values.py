"""Lists, objects, truth values and JSON in the core."""

import json

import pytest

from tests.support.nested import DEFAULTS, PLANS, SERVER
from tests.support.sites import ask, block, build_site, command, form_of, problems_of, texts, write


@pytest.fixture
def server(tmp_path):
    write(tmp_path, {"plans.yml": PLANS})
    return lambda arguments: ask(SERVER, arguments, docs_dir=tmp_path)[0]


@pytest.mark.parametrize(
    ("arguments", "changes"),
    [
        ({}, {}),
        ({"ports": []}, {"ports": []}),
        ({"ports": [1, "443"]}, {"ports": [1, 443]}),
        ({"ports": ["9007199254740993"]}, {"ports": [9007199254740993]}),
        ({"users": [{"login": "a"}]}, {"users": [{"login": "a", "role": "reader"}]}),
        ({"users": [{"login": "a", "role": None}]}, {"users": [{"login": "a", "role": "reader"}]}),
        (
            {"users": [{"role": "admin", "login": "a"}]},
            {"users": [{"login": "a", "role": "admin", "key": "a.pub"}]},
        ),
        ({"db": {}}, {}),
        ({"db": {"host": "h", "port": 0}}, {"db": {"host": "h", "port": 0}}),
        ({"tls": False}, {"tls": False}),
        *(
            ({"extra": value}, {"extra": value})
            for value in (0, False, None, "", "[1]", [], {"a": {"b": [None]}})
        ),
        ({"workers": 16}, {"workers": 16}),
    ],
)
def test_a_call_gives_its_values_with_the_defaults(server, arguments, changes):
    assert json.loads(server(arguments).text) == DEFAULTS | changes


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("arguments", "path", "words"),
    [
        ({"ports": 80}, "ports", "type array"),
        ({"ports": [80, 0]}, "ports[1]", "greater than or equal to 1"),
        ({"ports": [80, "x"]}, "ports[1]", "type number"),
        ({"ports": [None]}, "ports[0]", "fill out"),
        ({"ports": [2**60]}, "ports[0]", "rounded"),
        ({"ports": [1] * 1001}, "ports", "1000"),
        ({"ports": [1] * 200_000}, "ports", "10000 values"),
        ({"users": [{"login": "a"}] * 4}, "users", "is 3"),
        ({"users": ["a"]}, "users[0]", "type object"),
        ({"users": [{"login": "a"}, {}]}, "users[1].login", "fill out"),
        ({"users": [{"login": "A"}]}, "users[0].login", "[a-z]+"),
        ({"users": [{"name": "a"}]}, "users[0].name", '"login"'),
        ({"users": [{"__proto__": "a"}]}, "users[0].__proto__", "no such"),
        ({"users": [{"login": "a", "key": "k"}]}, "users[0].key", "only if role is admin"),
        ({"size": "small", "users": [{"login": "a", "role": "admin"}]}, "users[0].role", '"reader"'),
        ({"users": [{"login": "a"}, {"login": "root"}]}, "users[1].role", "root is an admin."),
        ({"db": {"port": 1}}, "db.host", "fill out"),
        ({"db": []}, "db", "type object"),
        ({"tls": "yes"}, "tls", "type boolean"),
        ({"extra": nested(40)}, "extra", "32 deep"),
        ({"extra": {"id": 2**60 + 1}}, "extra", "rounded"),
        ({"size": "small", "workers": 3}, "workers", "less than or equal to 2"),
    ],
)
def test_a_problem_is_named_by_its_path(server, arguments, path, words):
    [problem] = server(arguments).problems
    assert problem["field"] == path
    assert words in problem["message"]


def test_lists_and_objects_nest():
    body = """
    fields:
      - name: hosts
        type: list
        fields:
          - {name: host-name, required: true}
          - {name: disks, type: list, default: [[1]], of: {type: list, of: integer, max: 2}}
          - {name: label, type: hidden, default_from: host_name | upper}
    output: "{% for h in hosts %}{{ h.host_name }} {{ h.label }} {{ h.disks | tojson }};{% endfor %}"
    """
    hosts = [{"host-name": "a"}, {"host-name": "b", "disks": [[2, 3], []]}]
    good, bad = ask(body, {"hosts": hosts}, {"hosts": [{"host-name": "a", "disks": [[1, 2, 3]]}]})
    assert good.text == "a A [[1]];b B [[2,3],[]];"
    assert [one["field"] for one in bad.problems] == ["hosts[0].disks[0]"]


def test_a_template_that_needs_an_empty_member_names_it():
    body = """
    fields: [{name: items, type: list, fields: [{name: count, type: integer}]}]
    output: "{% for item in items %}{{ item.count * 2 }}{% endfor %}"
    """
    assert texts(body, {"items": [{"count": 1}, {}]}) == [
        "Validation failed: items[1].count (A value is needed here.)"
    ]


@pytest.mark.parametrize(
    ("keys", "refused"),
    [("min: 2", [0, 1]), ("min: 2, required: false", [1]), ("required: true", [0]), ("max_from: 1", [2])],
)
def test_the_limits_of_a_list_count_rows(keys, refused):
    body = f"fields: [{{name: n, type: list, of: text, {keys}}}]\noutput: x"
    answers = ask(body, *({"n": ["a"] * count} for count in range(3)))
    assert [count for count, answer in enumerate(answers) if answer.problems] == refused


def test_a_check_on_rows_of_one_value_and_one_at_a_path():
    body = """
    fields:
      - {name: n, type: list, of: integer, checks: [{if: item == 13, field: item, message: Unlucky.}]}
      - {name: db, type: object, fields: [{name: port, type: integer}]}
    checks: [{if: db.port in n, field: db.port, message: Taken.}]
    output: x
    """
    assert texts(body, {"n": [1, 13], "db": {"port": 1}}) == [
        "Validation failed: n[1] (Unlucky.), db.port (Taken.)"
    ]


def test_a_list_can_take_its_default_from_data(tmp_path):
    write(tmp_path, {"d.yml": "a: [{host: x, port: 1}]\nb: [{host: 3.10}]"})
    body = """
    data: {d: d.yml}
    fields:
      - {name: kind, options_from: d, default: a}
      - name: peers
        type: list
        default_from: d[kind]
        fields: [{name: host}, {name: port, type: integer}]
    output: "{{ peers | tojson }}"
    """
    assert texts(body, {}, {"kind": "b"}, docs_dir=tmp_path) == [
        '[{"host":"x","port":1}]',
        '[{"host":"3.10"}]',
    ]


def test_a_date_takes_its_limit_from_an_earlier_one():
    body = "fields: [{name: a, type: date}, {name: b, type: date, min_from: a}]\noutput: x"
    late, early, alone = texts(
        body,
        {"a": "2030-01-02", "b": "2030-01-02"},
        {"a": "2030-01-02", "b": "2030-01-01"},
        {"b": "2000-01-01"},
    )
    assert (late, alone) == ("x", "x")
    assert "2030-01-02" in early


def test_the_schema_comes_from_the_block(tmp_path):
    write(tmp_path, {"plans.yml": PLANS})
    form = form_of(SERVER, docs_dir=tmp_path)
    schemas = {
        one["name"]: json.loads(one["data-webmcp-schema"]) for one in form.select("[data-webmcp-schema]")
    }
    assert "tooldescription" not in form.attrs
    assert schemas["ports"] == {
        "type": "array",
        "items": {"type": "integer", "minimum": 1},
        "maxItems": 1000,
        "description": "Ports (default: [80])",
    }
    assert (schemas["tls"], schemas["extra"]) == (
        {"type": "boolean", "description": "Tls"},
        {"description": "Extra"},
    )
    row = schemas["users"]["items"]
    assert row["required"] == ["login"]
    assert row["properties"]["role"]["enum"] == ["reader", "admin"]
    assert row["properties"]["key"]["description"] == "Key [only if role is admin]"
    assert row["properties"]["login"]["pattern"] == "^(?:[a-z]+)$"
    assert form.select_one("[name=workers]")["toolparamdescription"].endswith(
        "[maximum by size: small=2, large=16]"
    )


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("type: list", "needs to say what it holds"),
        ("type: object, of: text", "'of' does not fit"),
        ("type: list, of: text, fields: [{name: a}]", "either 'fields' or 'of'"),
        ("type: list, of: txt", "did you mean 'text'?"),
        ("type: list, of: {type: integer, mni: 1}", "'mni' is not a key"),
        ("type: list, of: text, max: 5000", "up to 1,000"),
        ("type: list, of: text, min: 3, max: 2", "swap them"),
        ("type: list, of: integer, default: [1, x]", "does not fit at 'q[1]'"),
        ("type: list, of: {type: integer, max: 1}, default: [2]", "does not fit at 'q[0]'"),
        ("type: list, of: text, default: a", "does not fit at 'q'"),
        ("type: object, fields: [{name: a}], default: {b: 1}", "does not fit at 'q.b'"),
        ("type: object, fields: [{name: a}, {name: a}]", "is repeated"),
        ("type: object, fields: [{name: a, type: file}]", "cannot hold a file"),
        ("type: object, fields: [{name: a, private: true}]", "cannot hold a private field"),
        ("type: object, fields: [{name: a, show_if: b}, {name: b}]", "comes later"),
        ("type: object, fields: [{name: a, show_if: q}]", "only the fields above it"),
        ("type: object, fields: [{name: a, type: integer, default: x}]", "not a valid integer"),
        ("type: object, fields: [{name: a}], checks: [{if: a, field: b, message: m}]", "'b' is not a field"),
        ("type: json, default: '{a: 1}'", "is not JSON"),
        ("type: boolean, default: maybe", "true or false"),
        ("type: file", "only 'fetch' and 'handler' can use a file"),
        ("default: {a: 1}", "must be text"),
        ("type: object, fields: [{name: a, " * 7 + "type: text" + "}]" * 7, "nest at most 6 deep"),
    ],
)
def test_a_mistake_in_a_block_is_one_error_at_its_line(field, words):
    [problem] = problems_of(f"output: x\nfields:\n  - {{name: q, {field}}}")
    assert problem.startswith("6: ")
    assert words in problem


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("output: '{% for user in users %}{{ user.logn }}{% endfor %}'", "did you mean 'login'?"),
        ("output: '{{ users.login }}'", "is a list; loop over it"),
        ("output: '{{ (users | first).logn }}'", "did you mean 'login'?"),
        ("output: x\nchecks: [{if: users, field: users.login, message: m}]", "under 'checks' of the field"),
        ("output: x\nexamples: [{invalid: 'users[0].logn'}]", "did you mean 'users[0].login'?"),
    ],
)
def test_a_wrong_path_is_an_error(rest, words):
    [problem] = problems_of("fields: [{name: users, type: list, fields: [{name: login}]}]\n" + rest)
    assert words in problem


def test_test_tries_the_choices_within_a_row(tmp_path):
    body = """
fields:
  - name: disks
    type: list
    fields: [{name: size, type: integer, required: true}, {name: kind, options: [a, b]}]
output: "disks:{% for disk in disks %}{{ disk.size // (0 if disk.kind == 'b' else 1) }}{% endfor %}"
examples: [{args: {disks: [{size: 4}]}}]
"""
    result = command("test", build_site(tmp_path, {"index.md": block(body)}))
    assert result.exit_code == 1
    assert '{"disks":[{"size":4,"kind":"b"}]}' in result.output
