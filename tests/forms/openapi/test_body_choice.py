"""`media_type` and `whole_body`, and the other ways to let a reader vary a request."""

import json

import pytest

from tests.support.api import api_server
from tests.support.openapi import api, with_body
from tests.support.sites import convert, write

KILN = """{required: [name], properties: {name: {type: string, example: Etna},
      password: {type: string, example: hunter22},
      site: {properties: {town: {type: string, example: Bath}}}}}"""
KILNS = api(
    f"""
    security: [{{token: []}}]
    requestBody:
      required: true
      content:
        application/json: {{schema: &kiln {KILN}}}
        application/xml; charset=utf-8: {{schema: *kiln}}
        application/x-www-form-urlencoded: {{schema: *kiln}}
    responses: {{200: {{content: {{application/json: {{}}, application/xml: {{}}}}}}}}""",
    rest="components: {securitySchemes: {token: {type: http, scheme: bearer}}}",
)
FORM = "application/x-www-form-urlencoded"


def fence(keys, beside="", server="https://api.example"):
    source = f"openapi:\n  file: api.yaml\n  operation: t\n  server: {server}\n  {keys}"
    return f"```webmcp-form\n{source}\n{beside}\n```\n"


@pytest.fixture
def send(open_page):
    """Opens the form, and gives the request that `act` sends."""

    def send(keys, act, fields=""):
        with api_server() as server:
            beside = f"autosubmit: true\nfields: [{{name: token, required: false}}, {fields}]"
            tab = open_page(fence(keys, beside, server.url), {"api.yaml": KILNS})
            act(tab)
            tab.expect_state("done")
            return server.requests[-1]

    return send


@pytest.mark.parametrize(
    ("keys", "arguments", "kind", "body"),
    [
        ("media_type: Application/XML", {"body": "<kiln/>"}, "application/xml; charset=utf-8", b"<kiln/>"),
        (f"media_type: {FORM}", {"name": "a b"}, FORM, b"name=a%20b"),
        (
            f"media_type: {FORM}",
            {"name": "a", "site": {"town": "b"}},
            FORM,
            b"name=a&site=%7B%22town%22%3A%22b%22%7D",
        ),
        (
            "whole_body: true",
            {"body": {"name": "a", "more": []}},
            "application/json",
            b'{"name":"a","more":[]}',
        ),
        (
            f"whole_body: true\n  media_type: {FORM}",
            {"body": {"name": "a", "more": "x"}},
            FORM,
            b"name=a&more=x",
        ),
    ],
)
def test_the_block_chooses_the_body(send, keys, arguments, kind, body):
    request = send(keys, lambda tab: tab.call(arguments))
    assert (request.headers["Content-Type"], request.body) == (kind, body)
    assert "Authorization" not in request.headers


def test_a_whole_bodys_example_is_made_of_its_members_without_secrets(send):
    def act(tab):
        tab.page.get_by_role("button", name="Example").click()
        tab.press()

    assert json.loads(send("whole_body: true", act).body) == {"name": "Etna", "site": {"town": "Bath"}}


def test_a_field_can_choose_the_type_of_the_reply(send):
    field = "{name: accept, options: [application/json, application/xml], send: {in: header, as: Accept}}"
    request = send("", lambda tab: tab.call({"name": "a", "accept": "application/xml"}), field)
    assert request.headers.get_all("Accept") == ["application/xml"]


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (KILNS, "media_type: text/csv", "'text/csv' is not a type of the body; use one of: application/json"),
        (api(), "media_type: text/csv", "the operation sends no body; remove 'media_type'"),
        (api(), "whole_body: true", "the operation sends no body; remove 'whole_body'"),
        (
            with_body("{properties: {f: {type: string, format: binary}}}", "multipart/form-data"),
            "whole_body: true",
            "JSON cannot hold the body's files",
        ),
    ],
    ids=["another type", "no body", "no whole body", "files"],
)
def test_a_choice_that_does_not_fit_is_an_error_at_its_line(tmp_path, text, keys, message):
    write(tmp_path, {"api.yaml": text})
    _, (problem,) = convert(fence(keys), (), docs_dir=tmp_path)
    assert problem.startswith(f"6: {message}")
