"""A block's field holds an argument as it was given, or the call is refused."""

import pytest

from tests.support.sites import texts


def printed(field, given):
    return texts(f"fields: [{{name: x, {field}}}]\noutput: '{{{{ x | tojson }}}}'", {"x": given})[0]


@pytest.mark.parametrize(
    ("field", "given", "reason"),
    [
        *((f"type: {one}", "a\nb", "Pass one line") for one in ("text", "search", "tel", "password")),
        ("type: url", "https://a.example/\rb", "Pass one line"),
        ("type: list, of: text", ["a", "b\n"], "x[1] (Pass one line"),
        ("type: range, min: 12, max: 72, step: 12", 84, "less than or equal to 72"),
        ("type: range, min: 12, max: 72, step: 12", 30, "steps of 12"),
        ("type: range", -1, "greater than or equal to 0"),
        ("type: range", "", "A value is needed"),
        ("type: color", "", "#336699"),
        ("type: checkbox", "1", "type boolean"),
        ("type: list, of: text", "{}", "type array"),
        ("type: object, fields: [{name: cache-dir}]", {"cache_dir": "a"}, 'Did you mean "cache-dir"?'),
        ("type: object, fields: [{name: host}, {name: port}]", {"prot": "a"}, 'Did you mean "port"?'),
        (r"pattern: '\S+@\S+\.\S+'", "@" * 100_000, "Use at most"),
    ],
    ids=lambda one: str(one)[:30],
)
def test_what_a_field_cannot_hold_is_refused(field, given, reason):
    answer = printed(field, given)
    assert answer.startswith("Validation failed: x")
    assert reason in answer


@pytest.mark.parametrize(
    ("field", "given", "expected"),
    [
        ("type: checkbox", "true", "true"),
        ("type: boolean", "false", "false"),
        ("type: checkboxes, options: [cpu, gpu]", '["gpu"]', '["gpu"]'),
        ("type: list, of: integer", "[1, 12345678901234567890]", "[1,12345678901234567890]"),
        ("type: object, fields: [{name: a}]", '{"a": "b"}', '{"a":"b"}'),
        ("type: text", "true", '"true"'),
        ("type: json", "[1]", '"[1]"'),
    ],
)
def test_json_text_is_taken_only_where_a_string_is_not(field, given, expected):
    assert printed(field, given) == expected


def test_many_texts_cannot_add_up_to_a_slow_match():
    rows = ["@" * 400] * 1000
    assert "too many steps" in printed(r"type: list, of: {pattern: '\S+@\S+\.\S+'}", rows)
