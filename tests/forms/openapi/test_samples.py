"""The samples of replies, and of XML bodies."""

import json
import re
from textwrap import dedent
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from tests.support.openapi import SERVERS, api, form_of, presets_of, with_body
from tests.support.sites import convert, write

KILN = "{$ref: '#/components/schemas/Kiln'}"
SCHEMAS = f"""{SERVERS}
components:
  schemas:
    Kiln:
      required: [name]
      properties:
        id: {{type: integer, readOnly: true, example: 7}}
        name: {{type: string, example: <Etna>, description: "Its *own*\\n\\nname.", xml: {{attribute: true}}}}
        token: {{type: string, example: hunter22}}
        pin: {{type: string, writeOnly: true}}
        fuel: {{enum: [gas, wood]}}
        fired: {{items: {{type: string, format: date, xml: {{name: day}}}}, xml: {{wrapped: true}}}}
        tags: {{items: {{type: boolean}}}}
        twin: {KILN}
"""


def outline(folder, holder, rest=SERVERS):
    keys = f"responses: {{200: {{content: {{application/json: {holder}}}}}}}"
    return form_of(folder, api(keys, rest)).select_one(".webmcp-about details pre").text


def test_a_reply_opens_to_a_sample_with_what_the_file_says_of_it(tmp_path):
    assert outline(tmp_path, f"{{schema: {KILN}}}", SCHEMAS) == dedent("""\
        {
          "id": 7,
          "name": "<Etna>",  // required; Its own name.
          "token": "string",
          "fuel": "gas",  // gas | wood
          "fired": [
            "2030-12-31"  // date
          ],
          "tags": [
            true
          ],
          "twin": {}
        }""")


@pytest.mark.parametrize("schema", [f"schema: {KILN}, ", ""])
@pytest.mark.parametrize("example", ["example: VALUE", "examples: {a: {value: VALUE}}"])
def test_the_replys_own_example_is_shown_as_it_is(tmp_path, schema, example):
    value = {"id": 9, "twin": None, "tags": [], "more": [1, 2]}
    text = outline(tmp_path, f"{{{schema}{example.replace('VALUE', json.dumps(value))}}}", SCHEMAS)
    assert json.loads(re.sub("//.*", "", text)) == value


@pytest.mark.parametrize(
    ("response", "shown"),
    [
        ("content: {application/json: {schema: {type: string}}}", '"string"'),
        (
            "content: {application/json: {schema: {type: object, additionalProperties: {type: integer}}}}",
            '{key} { "key": 0 }',
        ),
        ('content: {text/xml: {example: "<a>\\n\\n*b*</a>"}}', "text/xml <a> *b*</a>"),
        (
            "content: {text/csv: {}}, headers: {X-Left: {description: Calls <b>left</b>}}",
            "text/csv X-Left: Calls left",
        ),
    ],
)
def test_other_kinds_of_reply_are_described(tmp_path, response, shown):
    form = form_of(tmp_path, api(f"responses: {{200: {{{response}}}}}"))
    assert form.select_one(".webmcp-about dd").text.split() == shown.split()


@pytest.mark.parametrize("reference", ["https://example.com/geo.json", "#/gone"])
def test_a_schema_that_only_a_sample_needs_may_be_broken(tmp_path, reference):
    schema = f"{{properties: {{a: {{type: integer}}, geo: {{properties: {{p: {{$ref: '{reference}'}}}}}}}}}}"
    assert '"a": 0' in outline(tmp_path, f"{{schema: {schema}}}")
    assert "<a>0</a>" in presets_of(form_of(tmp_path, with_body(schema, "text/xml")))["Example"]["body"][0]


def test_a_whole_bodys_example_fits_its_schema(tmp_path):
    many = ", ".join(f"p{number}: {{type: integer}}" for number in range(90))
    schema = f"""{{required: [last], properties: {{at: {{minItems: 2, items: {{type: number, minimum: 1}}}},
      id: {{type: [string, integer]}},
      deep: {{anyOf: [{{anyOf: [{{items: {{type: boolean}}}}, {{type: string}}]}}, {{items: {{}}}}]}},
      many: {{properties: {{{many}}}}}, last: {{type: boolean}}}}}}"""
    write(tmp_path, {"api.yaml": with_body(schema)})
    soup, _ = convert(
        "```webmcp-form\nopenapi: {file: api.yaml, operation: t, whole_body: true}\n```", docs_dir=tmp_path
    )
    body = json.loads(presets_of(soup.form)["Example"]["body"][0])
    assert jsonschema.Draft202012Validator(yaml.safe_load(schema)).is_valid(body), body
    assert body["deep"] == [True]


def test_an_xml_sample_is_well_formed(tmp_path):
    schema = """{items: {properties: {1st: {type: string}, 'a b': {type: string},
      lang: {type: string, xml: {attribute: true, prefix: x, namespace: 'urn:x'}}}}}"""
    (text,) = presets_of(form_of(tmp_path, with_body(schema, "application/xml")))["Example"]["body"]
    (item,) = ElementTree.fromstring(text)
    assert (item.attrib, [one.tag for one in item]) == ({"{urn:x}lang": "string"}, ["_1st", "a_b"])


def test_a_large_schema_is_cut_and_says_so(tmp_path):
    properties = ", ".join(f"p{number}: {{type: integer}}" for number in range(500))
    lines = outline(tmp_path, f"{{schema: {{properties: {{{properties}}}}}}}").splitlines()
    assert (len(lines), lines[-2:]) == (82, ["  …", "}"])


def test_an_xml_body_has_an_example(tmp_path):
    form = form_of(tmp_path, with_body(KILN, "application/xml", rest=SCHEMAS))
    (text,) = presets_of(form)["Example"]["body"]
    assert text == dedent("""\
        <Kiln name="&lt;Etna&gt;">
          <token>string</token>
          <pin>string</pin>
          <fuel>gas</fuel>
          <fired>
            <day>2030-12-31</day>
          </fired>
          <tags>true</tags>
          <twin />
        </Kiln>""")
