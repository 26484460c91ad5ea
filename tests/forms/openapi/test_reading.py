"""What a reader learns of an operation: its fields' facts and its replies, in the page and in the copy."""

import pytest

from tests.support.openapi import SERVERS, api, fence, form_of, with_body
from tests.support.sites import build_site, manifest_of

SECURED = f"""{SERVERS}
security: [{{key: []}}]
components: {{securitySchemes: {{key: {{type: apiKey, in: query, name: key}}}}}}"""

KILN = api(
    """
    summary: Fire a kiln
    description: It takes a day.
    parameters:
      - {name: id, in: path, schema: {type: integer}}
      - {name: perPage, in: query, schema: {type: integer, maximum: 50}}
      - {name: $filter, in: query, required: true, description: A test., schema: {type: string}}
      - {name: order, in: query, schema: {enum: [asc, desc]}}
      - {name: X-Since, in: header, schema: {type: string}}
    requestBody:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            properties:
              cones: {type: array, items: {type: integer}}
              steps:
                type: array
                maxItems: 9
                items:
                  type: object
                  additionalProperties: false
                  properties: {hold time: {type: [number, 'null']}}
    responses:
      200: {description: Lit}
    """,
    SECURED,
    "post /kilns/{id}",
)


def facts_in(form):
    return [node.text for node in form.select(".webmcp-field > .webmcp-facts")]


def test_a_field_shows_its_real_name_type_and_place_and_a_credential_does_not(tmp_path):
    form = form_of(tmp_path, KILN)
    assert facts_in(form) == [
        "id integer path",
        "perPage integer query",
        "$filter string query",
        "order string query",
        "X-Since string header",
        "cones array of integer body",
        "steps array of object body",
        "hold time number or null",
    ]
    assert not form.select("label .webmcp-facts, legend .webmcp-facts")
    assert (
        form.select_one(".webmcp-names").text.strip()
        == "t id perPage $filter order X-Since cones steps hold time"
    )


@pytest.mark.parametrize(
    ("schema", "media_type", "facts"),
    [
        (
            "{type: [array, 'null'], items: {type: string}}",
            "application/json",
            "array of string, or null body",
        ),
        (
            "{type: array, items: {type: [string, 'null']}}",
            "application/json",
            "array of (string or null) body",
        ),
        ("{}", "application/json", "any body"),
        ("{type: string, format: binary}", "image/png", "file body"),
        ("{properties: {a: {type: string, format: binary}}}", "multipart/form-data", "a file body"),
        ("{properties: {password: {type: string}}}", "application/json", "password string body"),
        ("{properties: {<b>&amp;: {type: boolean}}}", "application/json", "<b>&amp; boolean body"),
    ],
)
def test_the_facts_of_a_body(tmp_path, schema, media_type, facts):
    assert facts_in(form_of(tmp_path, with_body(schema, media_type))) == [facts]


def test_the_facts_follow_what_the_author_wrote(tmp_path):
    text = api("parameters: [{name: a, in: query}]", route="get /kilns")
    beside = (
        "fields: [{name: a, label: Other}, {name: b, type: integer}, {name: c, send: {in: header, as: X-C}}]"
    )
    assert facts_in(form_of(tmp_path, text, beside)) == [
        "a any query",
        "b integer query",
        "X-C string header",
    ]


def test_many_optional_fields_start_folded_and_are_listed_with_their_facts(tmp_path):
    parameters = ", ".join(f"{{name: $p{at}, in: query, schema: {{type: integer}}}}" for at in range(9))
    form = form_of(tmp_path, api(f"parameters: [{parameters}]"))
    assert len(form.select("[data-webmcp-folded]")) == 9
    assert form.select_one(".webmcp-setting").text.split() == ["$p0", "integer", "·", "query"]


def test_replies_with_one_body_show_it_once(tmp_path):
    problem = "content: {application/json: {schema: {properties: {title: {type: string}}}}}"
    other = "content: {application/json: {schema: {properties: {id: {type: integer}}}}}"
    responses = f"""
    responses:
      200: {{description: Done, {other}}}
      201: {{description: Done, {other}}}
      400: {{description: Bad <i>, {problem}}}
      401: {{description: No}}
      403: {{description: No}}
      429: {{description: Slow down, headers: {{Retry-After: {{description: Seconds}}}}, {problem}}}
    """
    replies = form_of(tmp_path, api(responses)).select_one(".webmcp-replies")
    assert [term.text for term in replies.select("dt")] == ["200, 201", "400, 429", "401", "403"]
    assert [summary.text for summary in replies.select("summary")] == ["{id}", "{title}"]
    done, failed, *_ = replies.select("dd")
    assert done.text.count("Done") == 1
    lines = failed.find_all("div", recursive=False)
    assert [line.text.strip() for line in lines] == ["400 Bad.", "429 Slow down. Retry-After: Seconds"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    docs = {
        "index.md": fence(),
        "whole.md": "```webmcp-form\nopenapi: {file: old.yaml}\n```",
        "api.yaml": KILN,
        "old.yaml": api("summary: List kilns\ndescription: All of them.\ndeprecated: true", route="get /old"),
    }
    return build_site(
        tmp_path_factory.mktemp("site"), docs, plugins=["search", {"webmcp": {"site_tools": True}}]
    )


def test_the_copy_gives_each_parameter_its_type_and_place(site):
    lines = (site / "index.md").read_text("utf-8-sig").splitlines()
    assert [line for line in lines if line.lstrip().startswith("- ")] == [
        "- `id` (integer; path; required)",
        "- `perPage` (integer; query; at most 50)",
        "- `filter` (string; query, sent as `$filter`; required): A test.",
        "- `order` (string; query; one of `asc`, `desc`)",
        "- `X-Since` (string; header)",
        "- `cones` (array of integer; body)",
        "- `steps` (array of object; body; most rows 9)",
        "  - `steps[].hold_time` (number or null; sent as `hold time`)",
    ]


def test_the_copy_says_each_thing_once_and_the_replies_last(site):
    copy = (site / "index.md").read_text("utf-8-sig")
    parts = ["It takes a day.", "write_request", "Fire a kiln.", "Parameters:", "curl -X POST", "Responses"]
    assert [copy.count(part) for part in parts] == [1] * len(parts)
    assert sorted(parts, key=copy.index) == parts


def test_the_copy_unfolds_an_operation(site):
    copy = (site / "whole/index.md").read_text("utf-8-sig")
    assert "List kilns `GET /old`\n\n**Deprecated**\n\nAll of them.\n\n[A form" in copy
    assert [copy.count(part) for part in ("List kilns", "Deprecated", "All of them")] == [1, 1, 1]


def test_the_index_of_tools_is_brief_about_an_operation(site):
    index = (site / "llms.txt").read_text("utf-8")
    assert "): POST /kilns/{id}. Fire a kiln. (curl)\n" in index
    assert "): GET /old. Deprecated. List kilns. (curl)\n" in index


def test_the_facts_stay_out_of_the_tool(site):
    schema = next(tool for tool in manifest_of(site)["tools"] if "Fire" in tool["description"])["inputSchema"]
    assert schema["properties"]["perPage"]["description"] == "Per page"
