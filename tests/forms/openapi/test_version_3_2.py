"""What OpenAPI 3.2 adds is sent as it says, or its operation alone is refused."""

import pytest

from tests.support.openapi import SERVERS, api, fields_of, form_of, outcome_of, presets_of, with_body
from tests.support.sites import command, write

FORM = "application/x-www-form-urlencoded"
OBJECT = "{type: object, properties: {a: {type: string}}}"


def newest(text):
    return text.replace("openapi: 3.1.0", "openapi: 3.2.0")


def with_querystring(media_type, holder):
    parameter = f"{{name: all, in: querystring, content: {{'{media_type}': {holder}}}}}"
    return api(f"parameters: [{parameter}]", route="get /kilns")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (api(route="query /kilns"), "a form cannot send QUERY"),
        (api("COPY: {operationId: t}", route="additionalOperations /k"), "a form cannot send COPY"),
        (with_querystring("application/json", f"{{schema: {OBJECT}}}"), "a 'querystring' only as"),
        (with_querystring(FORM, f"{{schema: {{oneOf: [{OBJECT}, {OBJECT}]}}}}"), "a 'querystring' only as"),
        (api("parameters: [{name: s, in: cookie, style: cookie, required: true}]"), "needs the cookie 's'"),
        (with_body("{type: array}", "multipart/mixed", "prefixEncoding: [{}]"), "parts without names"),
        (with_body("{}", "multipart/form-data", "itemSchema: {}"), "parts without names"),
        (with_body(OBJECT, "multipart/form-data", "encoding: {a: {encoding: {}}}"), "parts within a part"),
    ],
)
def test_an_operation_that_needs_what_a_form_lacks_is_refused(tmp_path, text, message):
    text = newest(text).replace("paths:", "paths:\n  /other: {get: {operationId: other}}")
    text = text.replace("operationId: t\n      COPY", "COPY")
    [problem] = outcome_of(tmp_path, text)[1]
    assert message in problem
    assert form_of(tmp_path, text, operation="other")["data-webmcp-name"] == "other"


def test_a_querystrings_properties_are_query_parameters(tmp_path):
    schema = f"{{required: [q], properties: {{q: {{type: string}}, o: {OBJECT}, d: {OBJECT}}}}}"
    holder = f"{{schema: {schema}, encoding: {{d: {{style: deepObject}}}}}}"
    fields = fields_of(tmp_path, newest(with_querystring(FORM, holder)))
    assert {name: (one["send"]["in"], one["send"].get("style")) for name, one in fields.items()} == {
        "q": ("query", None),
        "o": ("query", "json"),
        "d": ("query", "deepObject"),
    }
    assert [name for name, one in fields.items() if one.get("required")] == ["q"]


def test_a_media_type_may_be_a_reference_and_an_example_may_be_data_or_text(tmp_path):
    content = "content: {application/json: {$ref: '#/components/mediaTypes/K'}}"
    examples = """{one: {dataValue: {a: x}}, two: {serializedValue: '{"a": "y"}'}}"""
    rest = f"{SERVERS}\ncomponents: {{mediaTypes: {{K: {{schema: {OBJECT}, examples: {examples}}}}}}}"
    operation = f"requestBody: {{{content}}}\nresponses: {{200: {{summary: The kiln, {content}}}, 204: {{}}}}"
    form = form_of(tmp_path, newest(api(operation, rest)))
    assert presets_of(form) == {"one": {"a": ["x"]}, "two": {"a": ["y"]}}
    assert form.dd.text.startswith("The kiln.")
    assert '"a": "x"' in form.dd.pre.text


def test_a_sequence_is_sent_as_text_and_a_streams_item_is_shown(tmp_path):
    content = f"content: {{application/jsonl: {{itemSchema: {OBJECT}}}}}"
    text = newest(api(f"requestBody: {{{content}}}\nresponses: {{200: {{{content}}}}}"))
    assert fields_of(tmp_path, text)["body"]["type"] == "textarea"
    assert '"a": "string"' in form_of(tmp_path, text).dd.pre.text


def test_xml_follows_node_types(tmp_path):
    schema = """{xml: {name: k}, properties: {id: {example: 1, xml: {nodeType: attribute}},
      t: {example: hot, xml: {nodeType: text}}, l: {items: {example: x}, xml: {nodeType: element}}}}"""
    text = newest(api(f"responses: {{200: {{content: {{application/xml: {{schema: {schema}}}}}}}}}"))
    assert "".join(form_of(tmp_path, text).dd.pre.text.split()) == '<kid="1">hot<l><l>x</l></l></k>'


@pytest.mark.parametrize("link", ["https://a.example/v1/openapi", "openapi", "https://a.example/v1/k.yaml"])
def test_a_reference_may_go_by_the_files_own_url(tmp_path, link):
    write(tmp_path, {"k.yaml": f"x-k: {OBJECT}"})
    rest = f"{SERVERS}\n$self: https://a.example/v1/openapi\nx-k: {OBJECT}"
    assert "a" in fields_of(tmp_path, newest(with_body(f"{{$ref: '{link}#/x-k'}}", rest=rest)))


@pytest.mark.parametrize("name", ["tv", "#/components/securitySchemes/tv"])
def test_the_device_flow_asks_for_a_token(tmp_path, name):
    scheme = "{tv: {type: oauth2, flows: {deviceAuthorization: {scopes: {}}}}}"
    text = api(f"security: [{{'{name}': []}}]", f"{SERVERS}\ncomponents: {{securitySchemes: {scheme}}}")
    assert fields_of(tmp_path, newest(text))["tv"]["private"]


TAGGED = """openapi: 3.2.0
tags: [{name: shop, parent: kilns}, {name: kilns, parent: shop}]
paths:
  /kilns:
    get: {operationId: list, tags: [kilns]}
    query: {tags: [kilns]}
    additionalOperations: {LINK: {tags: [kilns]}}
    post: {operationId: untagged}
"""


def test_the_command_takes_nested_tags_and_names_what_it_leaves_out(tmp_path):
    write(tmp_path, {"api.yaml": TAGGED})
    result = command("openapi", tmp_path / "api.yaml", "--tag", "shop")
    assert (result.exit_code, result.stdout.count("```webmcp-form")) == (0, 1)
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == [
        "Left out QUERY /kilns",
        "Left out LINK /kilns",
    ]
