import json

import pytest

from tests.support.sites import form_of, problems_of, spec_of, texts

N = "fields: [{name: n, type: integer}]\n"


def rules_of(body):
    return [rule for rule, _ in json.loads(form_of(body).get("data-webmcp-findings", "[]"))]


def test_a_name_builds_on_those_above_it_and_is_worked_out_only_where_it_is_used():
    body = N + "let: {a: n * 2, b: a + 1, bad: 1 / 0, same: n, also: same}\noutput: '{{ b }} {{ a }}'"
    assert texts(body, {"n": 3}, {}) == ["7 6", "Validation failed: n (A value is needed here.)"]
    assert texts(body.replace("{{ b }} {{ a }}", "{{ also + 1 }}"), {})[0].startswith("Validation failed: n")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("a: z", "'z' is not defined yet"),
        ("a: a + 1", "'a' is not defined yet"),
        ("a: nothing", "'nothing' is not defined;"),
        ("a: n +", ""),
        ("n: '1'", "'n' is also a field"),
        ("page: '1'", "'page' has a meaning"),
        ("a: token", "'token' is private"),
    ],
)
def test_an_error_has_its_line(entry, message):
    fields = "fields: [{name: n}, {name: token, private: true}]\naction: /x\nfetch: true\n"
    (problem,) = problems_of(f"{fields}let:\n  {entry}\n  z: '1'")
    assert problem.startswith("8:")
    assert message in problem


def test_a_condition_may_use_a_name_only_below_the_fields_that_it_reads():
    body = "let: {big: n > 5, also: big}\noutput: '{{ x }}'\nfields:\n"
    number, other = "  - {name: n, type: integer}\n", "  - {name: x, show_if: also, default: hi}\n"
    assert texts(body + number + other, {"n": 6}, {"n": 1}) == ["hi", ""]
    (problem,) = problems_of(body + other + number)
    assert problem.startswith("7:")
    assert "'n' comes later" in problem


def test_a_loop_variable_hides_a_name_but_not_from_other_names():
    loops = "{% for a in [7] %}{% for n in [8] %}{{ a }}{{ n }}{{ b }}{% endfor %}{% endfor %}{{ a }}"
    assert texts(N + f"let: {{a: n, b: a + n}}\noutput: '{loops}'", {"n": 1}) == ["7821"]


def test_names_that_use_a_name_twice_do_not_double_the_spec():
    names = "".join(f"  a{at + 1}: a{at} + a{at}\n" for at in range(40))
    body = N + f"let:\n  a0: n\n{names}output: '{{{{ a40 }}}}'"
    assert texts(body, {"n": 1}) == [str(2**40)]
    assert len(json.dumps(spec_of(form_of(body)))) < 10_000


def test_findings_see_through_a_name():
    body = "fields: [{name: q}]\nshare: true\nlet: {raw: q | trim, safe: raw | shell_quote}\noutput: "
    assert rules_of(body + "echo {{ raw }}") == ["unquoted-text"]
    assert rules_of(body + "echo {{ safe }}") == []
    assert rules_of(body + 'echo "{{ safe }}"') == ["quoted-twice"]


def test_a_url_encodes_a_name_once():
    body = "fields: [{name: q}]\nlink: https://example.com/?q={{ b }}\nlet: {a: q | %s, b: a}"
    assert texts(body % "upper", {"q": "a b"}) == ["https://example.com/?q=A%20B"]
    assert "'b' would be encoded a second time" in problems_of(body % "urlencode")[0]
