"""The samples of replies, and of XML bodies."""

from textwrap import dedent

import pytest

from tests.support.openapi import SERVERS, api, form_of, presets_of, with_body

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


@pytest.mark.parametrize("example", ["example: [{id: 9}]", "examples: {a: {value: [{id: 9}]}}"])
def test_the_replys_own_example_wins(tmp_path, example):
    assert '"id": 9,' in outline(tmp_path, f"{{schema: {{items: {KILN}}}, {example}}}", SCHEMAS)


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
