import json

import pytest

from mkdocs_webmcp.browser.arguments import parse_arguments, with_exact_numbers
from mkdocs_webmcp.built.site import SiteError

ROUNDED = ["1234567890123456789", "0.12345678901234567891", "1e400", "1e-400", "1e99999999999999999999"]
ROW = {"type": "object", "properties": {"id": {"type": "integer"}, "any": {}}}
SCHEMA = {"properties": {"n": {"type": "number"}, "any": {}, "rows": {"type": "array", "items": ROW}}}


def passed(text, schema=SCHEMA):
    return json.dumps(with_exact_numbers(parse_arguments(text), schema))


@pytest.mark.parametrize("digits", [*ROUNDED, "-9007199254740992"])
def test_a_long_number_is_passed_as_text_where_the_schema_has_a_type(digits):
    template = '{"n": X, "rows": [{"id": X}]}'
    assert passed(template.replace("X", digits)) == template.replace("X", f'"{digits}"')


@pytest.mark.parametrize("digits", ROUNDED)
@pytest.mark.parametrize(
    ("template", "path"),
    [
        ('{"any": X}', "any"),
        ('{"any": {"n": [X]}}', "any.n[]"),
        ('{"rows": [{"any": X}]}', "rows[].any"),
        ('{"unknown": X}', "unknown"),
    ],
)
def test_a_number_that_would_be_rounded_is_refused_where_any_json_is_taken(digits, template, path):
    with pytest.raises(SiteError) as refusal:
        passed(template.replace("X", digits))
    assert f"would round the number {digits} in '{path}';" in str(refusal.value)


@pytest.mark.parametrize("schema", [SCHEMA, None, {"properties": []}, {"properties": {"any": True}}])
def test_other_values_keep_their_types(schema):
    text = '{"any": [7, 0.1, 6.02e+23, "1234567890123456789", true, null]}'
    assert passed(text, schema) == text


@pytest.mark.parametrize("text", ["[]", "7", "{", '{"n": NaN}', "[" * 100_000], ids=lambda text: text[:10])
def test_anything_but_an_object_is_refused(text):
    with pytest.raises(SiteError, match="not a JSON object"):
        parse_arguments(text)
