"""`write_request` gives the page's command, on both servers, and that command sends what the form does."""

import html
import json
import re

import pytest

from tests.support.api import api_server, essence, parts_of, run_curl
from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.mcp_client import mcp_agent
from tests.support.openapi import fence
from tests.support.sites import block, build_site

API = """
openapi: 3.1.0
servers: [{url: 'SERVER/v1'}, {url: 'https://test.example/v1'}]
security: [{token: []}]
components: {securitySchemes: {token: {type: http, scheme: bearer}}}
paths:
  /kilns:
    get:
      operationId: list
      summary: Browse the workshop
      parameters: [{name: perPage, in: query, schema: {type: integer, maximum: 50}}]
    post:
      operationId: create
      requestBody: {required: true, content: {application/json: {schema: {
        required: [heat, name], properties: {
        heat: {type: integer}, name: {type: string}, password: {type: string, format: password}}}}}}
  /kilns/{id}:
    patch:
      operationId: t
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
        - {name: X-Note, in: header, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {properties: {
        note: {type: [string, 'null']}, lit: {type: boolean}, extra: {},
        steps: {type: array, items: {properties: {heat: {type: integer}, label: {type: string}}}}}}}}}
  /forms:
    put:
      operationId: pairs
      parameters:
        - {name: paging, in: query, schema: {properties: {
           page: {type: integer, maximum: 9223372036854775807}, sort: {type: array, items: {type: string}}}}}
        - {name: any, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: X-All, in: header, schema: {type: array, items: {type: string}}}
      requestBody: {content: {multipart/form-data: {schema: {properties: {
        tags: {type: array, items: {type: string}}, text: {type: string}, a=b: {type: string}}}}}}
    post:
      operationId: union
      requestBody: {content: {application/json: {schema: {required: [age], properties: {age: {type: integer}},
        oneOf: [{properties: {kind: {const: cat}, purrs: {type: boolean}}},
                {properties: {kind: {const: dog}}}]}}}}
  /jar:
    get: {operationId: jar, parameters: [{name: session, in: cookie, required: true}]}
  /photos:
    get: {operationId: photos, tags: [twice]}
    post:
      operationId: upload
      requestBody: {required: true, content: {multipart/form-data: {schema: {required: [photo], properties: {
        photo: {type: string, format: binary}, title: {type: string}}}}}}
"""
BY_HAND = """
action: https://other.example/glazes/{{ id }}
method: get
fetch: {curl: true, headers: {X-Key: "{{ key }}"}}
fields: [{name: id, required: true}, {name: key, private: true, required: true}]
checks: [{if: "id == 'lead'", field: id, message: Not that one.}]
"""
CHANGES = [
    {"id": "a/b 'é'", "tag": ["x&y", "$HOME"], "X-Note": "it's", "note": "```\n$(echo no)", "lit": False},
    {"id": "7", "note": None, "steps": [{"heat": 900, "label": ""}], "extra": {"a": [None]}, "more": None},
    {"id": "7"},
]


@pytest.fixture(scope="module")
def server():
    with api_server() as running:
        yield running


@pytest.fixture(scope="module")
def api(server):
    return {"api.yaml": API.replace("SERVER", server.url)}


@pytest.fixture(scope="module")
def site(tmp_path_factory, api):
    pages = {
        "index.md": "# API\n\n```webmcp-form\nopenapi: {file: api.yaml}\n```\n\n"
        "```webmcp-form\nopenapi: {file: api.yaml, tag: twice}\n```",
        "more.md": f"{fence()}\n## Glazes\n\n{block(BY_HAND, 'list')}",
    }
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    folder = tmp_path_factory.mktemp("api")
    return build_site(folder, pages | api, plugins=plugins, site_url="https://example.com/")


@pytest.fixture(scope="module")
def agent(site):
    with mcp_agent(site) as running:
        yield running


def write(agent, operation, arguments=None):
    failed, texts = agent.texts("write_request", {"operation": operation, "arguments": arguments})
    return failed, "\n".join(texts)


def commands_in(answer):
    failed, text = answer
    assert not failed, text
    return [command for _, command in re.findall(r"^(`{3,})sh\n(.*?)\n\1$", text, re.DOTALL | re.MULTILINE)]


def test_it_is_the_pages_command_and_sends_what_the_form_sends(agent, api, server, open_page, tmp_path):
    tab = open_page(fence("autosubmit: true\neffect: reversible"), api)
    tab.page.fill("[name=token]", "s3cret")
    tab.leave_field()
    for arguments in CHANGES:
        count = len(server.requests)
        [command] = commands_in(write(agent, "t", arguments))
        assert len(server.requests) == count
        assert tab.call(arguments) == "Sent."
        assert command == tab.result().locator(".webmcp-command samp").text_content()
        sent = server.requests[-1]
        by_curl = run_curl(command, server, tmp_path, {"TOKEN": "s3cret"})
        assert (essence(by_curl), by_curl.headers["X-Note"]) == (essence(sent), sent.headers["X-Note"])


def test_it_names_the_variables_the_servers_what_is_cleared_and_the_page(agent):
    _, text = write(agent, "t", CHANGES[1])
    assert "variables first: TOKEN." in text
    assert "Other servers of this API: https://test.example/v1." in text
    assert "empty value: note, extra.a[0], steps[0].label, more." in text
    assert text.endswith("Page to cite: https://example.com/#t")
    assert "clears" not in write(agent, "t", CHANGES[0])[1]


def test_a_file_is_a_placeholder(agent, server, tmp_path):
    answer = write(agent, "upload", {"title": "@mine"})
    assert "placeholders: <photo>." in answer[1]
    (tmp_path / "a.png").write_bytes(b"PNG")
    command = commands_in(answer)[0].replace("<photo>", "a.png")
    parts = parts_of(run_curl(command, server, tmp_path, {"TOKEN": "x"}))
    assert [(name, content) for name, _, _, content in parts] == [("photo", b"PNG"), ("title", b"@mine")]


def test_a_second_command_has_an_optional_secret_of_the_body(agent, server, tmp_path):
    given = {"heat": 1, "name": "a"}
    commands = commands_in(write(agent, "create", given))
    sent = [run_curl(one, server, tmp_path, {"TOKEN": "x", "PASSWORD": 'p"w'}).body for one in commands]
    assert list(map(json.loads, sent)) == [given, given | {"password": 'p"w'}]


def test_a_list_in_an_object_of_the_query_repeats_its_name(agent):
    [command] = commands_in(write(agent, "pairs", {"paging": {"page": 0, "sort": ["name,asc", "id"]}}))
    assert "/forms?page=0&sort=name%2Casc&sort=id'" in command


def test_an_empty_list_that_is_not_sent_is_not_said_to_clear(agent):
    _, text = write(agent, "pairs", {"tags": [], "text": ""})
    assert "empty value: text. This request cannot hold an empty list, so it leaves out: tags." in text
    assert "empty value: steps." in write(agent, "t", {"id": "1", "steps": []})[1]


@pytest.mark.parametrize("arguments", [{"text": "a\0b"}, {"a_b": "c"}])
def test_what_curl_would_change_gives_no_command(agent, arguments):
    failed, text = write(agent, "pairs", arguments)
    assert (failed, "curl cannot send" in text) == (True, True), text


def test_the_list_has_exact_limits_and_each_branch_of_a_union(agent, site):
    assert "at most 9223372036854775807" in write(agent, "pairs")[1]
    shared = "object with age (integer, required)"
    branches = f'{shared}, kind ("cat"), purrs (boolean); or {shared}, kind ("dog")'
    assert branches in write(agent, "union")[1]
    assert re.search(r'class="webmcp-names"[^>]*> union [^<]*purrs', (site / "index.html").read_text())


def test_an_operation_without_parameters_says_so(agent):
    assert "a (There are no parameters.)" in write(agent, "photos", {"a": 1})[1]


def test_only_the_placeholder_of_a_string_is_quoted_in_json(site):
    assert '{"heat":<heat>,"name":"<name>"}' in html.unescape((site / "index.html").read_text())


@pytest.mark.parametrize(
    ("operation", "arguments", "problem"),
    [
        ("GET /kilns", {"perPage": 51}, "perPage ("),
        ("GET /kilns", {"per_page": 5}, 'Did you mean "perPage"'),
        ("GET /kilns", {"token": "abc"}, "token (There is no such parameter"),
        ("POST /kilns", {"name": "a"}, "heat ("),
        ("PATCH /kilns/{id}", {"id": ""}, "id ("),
        ("PATCH /kilns/{id}", {"id": ".."}, "out of its path"),
        ("PATCH /kilns/{id}", {"id": "1", "X-Note": "é"}, "X-Note ("),
        ("GET /glazes/{id}", {"id": "lead"}, "id (Not that one.)"),
        ("PUT /forms", {"any": ["a|b", "c"]}, 'any (An item cannot contain "|"'),
        ("PUT /forms", {"X-All": ["a,b", "c"]}, 'X-All (An item cannot contain ","'),
    ],
)
def test_a_refusal_lists_the_parameters(agent, operation, arguments, problem):
    failed, text = write(agent, operation, arguments)
    assert (failed, problem in text, "curl" in text) == (True, True, False), text
    assert f"Parameters of {operation}:\n- `" in text


@pytest.mark.parametrize("wrong", [{"id": "1"}, {"arguments": [1]}, {"arguments": "id=1"}])
def test_so_does_that_of_misplaced_arguments(agent, wrong):
    failed, text = agent.call("write_request", {"operation": "t", **wrong})
    assert failed
    assert "Parameters of PATCH /kilns/{id}:" in text


def test_a_call_without_arguments_lists_them_too(agent):
    failed, text = write(agent, "GET /kilns")
    assert not failed
    assert "- `perPage` (integer; query" in text


def test_a_file_and_a_password_are_listed_as_the_persons(agent):
    assert "- `photo` (file; body; required): No argument" in write(agent, "upload")[1]
    assert "- `password` (string; body): No argument" in write(agent, "create")[1]


def test_an_operation_is_found_by_its_name_or_its_route(agent):
    expected = write(agent, "t", {"id": "1"})
    assert write(agent, " patch  /kilns/{kilnId}/ ", '{"id": "1"}') == expected
    failed, text = write(agent, "list")
    assert (failed, re.findall(r"- (\S+) \((.*?)\)", text)) == (
        True,
        [("list-1", "GET /kilns"), ("list-2", "GET /glazes/{id}")],
    )
    assert write(agent, "list-2", {"id": "1"})[1].endswith("https://example.com/more/#glazes")
    for wanted, nearest in [
        ("PATCH /kilns/7", "t"),
        ("GET https://test.example/v1/glazes/workshop?kilns=1", "list-2"),
        ("browse workshop", "list-1"),
        ("uplaod", "upload"),
    ]:
        failed, text = write(agent, wanted)
        assert (failed, re.findall(r"^- (\S+)", text, re.MULTILINE)[0]) == (True, nearest)


def test_an_operation_that_a_page_shows_twice_is_one(agent):
    assert commands_in(write(agent, "GET /photos")) == commands_in(write(agent, "photos-2"))


def test_an_operation_that_a_page_cannot_send_gets_the_reason(agent):
    failed, text = write(agent, "GET /jar")
    assert failed
    assert "the cookie 'session'" in text
    assert text.endswith("https://example.com/#jar")


def test_it_is_the_only_tool_and_an_operations_name_leads_to_it(agent):
    [(name, tool)] = agent.tools().items()
    assert (name, tool["annotations"]["readOnlyHint"]) == ("write_request", True)
    assert 'call write_request with operation "create"' in agent.call("create")[1]


def test_both_servers_answer_alike(site, agent):
    wrong = [{}, {"operation": 1}, {"operation": "t", "id": "1"}, {"operation": "t", "arguments": [1]}]
    calls = [
        *wrong,
        {"operation": "x"},
        {"operation": "jar"},
        *({"operation": "t", "arguments": one} for one in CHANGES),
    ]
    answers = [agent.call("write_request", one) for one in calls]
    assert [failed for failed, _ in answers] == [True] * 6 + [False] * 3
    assert answers == list(
        map(answer_in, replies_to(site, [call_request("write_request", one) for one in calls]))
    )


def test_an_authors_own_tool_keeps_the_name(tmp_path):
    own = block("autosubmit: true\noutput: Mine.", "write_request")
    with mcp_agent(build_site(tmp_path, {"index.md": own + block(BY_HAND)})) as agent:
        assert agent.call("write_request") == (False, "Mine.")


def test_a_folder_without_an_address_gives_a_placeholder_for_it(tmp_path):
    keys = "fetch: {curl: true}\nfields: [{name: a}, {name: rows, type: list, of: text}]"
    page = block(f"action: /x\n{keys}", "rooted") + block(f"action: 'x/{{{{ a }}}}'\n{keys}", "relative")
    with mcp_agent(build_site(tmp_path, {"index.md": page})) as agent:
        answers = [write(agent, name, {"a": "1"}) for name in ("rooted", "relative")]
    assert [commands_in(one)[0].split("'")[1] for one in answers] == ["<origin>/x", "<site>/x/1"]
    assert "clears" not in answers[0][1]
