"""The `curl` command sends what the form does."""

import json
import random
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.support.api import API, api_server, essence, run_curl
from tests.support.openapi import api, fence
from tests.support.sites import block, build_site, form_of

PIECES = [*"'\"\\$`!@<>&=+%#?/;:,[]{}*~ \té東😀", "$(echo x)", "$TOKEN", "-", "a", ";type=x", "%41", "\x1b"]
SECRETS = {"TOKEN": "t0k/en+'$x", "API_KEY": "k&e=y \"\\é'", "API_USERNAME": "joão", "PASSWORD": 'p"w\\: $1'}
COMMON = """{name: id, required: true}, {name: q, send: {in: query, allow_reserved: true}},
  {name: token, private: true, required: true},
  {name: api_key, private: true, send: {in: query, as: api-key}},
  {name: text, type: textarea}"""
REST = """, {name: password, private: true}, {name: l, type: list, of: text},
  {name: o, type: object, fields: [{name: a}]}"""
BEARER = 'headers: {Authorization: "Bearer {{ token }}"}'
FORMS = {
    "query": ("get", REST, BEARER),
    "head": ("head", REST, BEARER),
    "form": (
        "post",
        REST + ", {name: username, private: true}, {name: p, private: true}",
        "basic: {user: username, password: p}",
    ),
    "json": ("patch", REST, f"encoding: json, {BEARER}"),
    "multipart": ("put", REST + ", {name: f, type: file, multiple: true}", BEARER),
    "text": ("post", "", f"encoding: raw, body: text, {BEARER}"),
    "file": ("post", ", {name: f, type: file}", f"encoding: raw, body: f, {BEARER}"),
}


@pytest.fixture
def server():
    with api_server() as server:
        yield server


def command_in(tab):
    return tab.result().locator(".webmcp-command samp")


@pytest.mark.parametrize("kind", FORMS)
def test_curl_sends_what_chromium_sends(open_page, server, tmp_path, kind):
    method, fields, fetch = FORMS[kind]
    keys = {"method": method, "fields": f"[{COMMON}{fields}]", "fetch": f"{{curl: true, {fetch}}}"}
    tab = open_page(block(API.format(url=server.url, path="/m[1]/{{ id }}", **keys)))
    chance = random.Random(kind)
    variables = SECRETS | {"P": SECRETS["PASSWORD"]}
    for name, value in variables.items():
        for control in tab.page.locator(f"[name={name.lower().replace('api_user', 'user')}]").all():
            control.fill(value)
    if "file" in fields:
        files = [tmp_path / name for name in ("it's a;b,c.png", "@<é.txt")[: 1 + ("multiple" in fields)]]
        for file in files:
            file.write_bytes(chance.randbytes(300))
        tab.page.set_input_files("[name=f]", files)
    tab.leave_field()

    def text(*more):
        return "".join(chance.choices([*PIECES, *more], k=chance.randint(1, 8)))

    for start in ["@", "<", "-", *[""] * 7]:
        arguments = {"id": f"x{text()}", "q": text(), "text": start + text("\n", "\n\n")}
        if fields.startswith(REST):
            arguments |= {"l": [f"{start}{text()}x", f"x{text()}"], "o": {"a": text()}}
        assert tab.call(arguments) == "Sent."
        sent, command = server.requests[-1], command_in(tab).text_content()
        assert not any(secret in command for secret in SECRETS.values())
        assert essence(run_curl(command, server, tmp_path, variables)) == essence(sent), command


def test_a_request_without_a_body_has_the_forms_headers(open_page, server, tmp_path):
    methods = ["post", "put", "patch", "delete", "options"]
    keys = {"url": server.url, "path": "/{{ id }}", "fields": "[{name: id}]", "fetch": "{curl: true}"}
    tab = open_page("".join(block(API.format(method=method, **keys), method) for method in methods))
    for method in methods:
        assert tab.call({"id": "1"}, method) == "Sent."
        sent = server.requests[-1].headers
        command = tab.result(method).locator(".webmcp-command samp").text_content()
        by_curl = run_curl(command, server, tmp_path, {}).headers
        assert by_curl["Content-Length"] == sent["Content-Length"], method
        assert all(sent[name] == value for name, value in by_curl.items() if name != "User-Agent"), method


BLANKS = """parameters: [{name: X-Note, in: header, schema: {type: string}}]
requestBody: {content: {application/json: {schema: {properties: {
  text: {type: [string, 'null']},
  rows: {type: [array, 'null'], items: {type: integer}},
  owner: {type: [object, 'null'], properties: {name: {type: string}}}}}}}}"""


def test_not_set_null_and_empty_stay_apart_in_the_command(open_page, server, tmp_path):
    text = api(BLANKS, f"servers: [{{url: '{server.url}'}}]")
    tab = open_page(fence("autosubmit: true\neffect: reversible"), {"api.yaml": text})
    for body, note in [
        ({}, {}),
        (dict.fromkeys(["text", "rows", "owner"]), {}),
        ({"text": "", "rows": [], "owner": {}}, {"X-Note": ""}),
    ]:
        assert tab.call(body | note) == "Sent."
        sent = server.requests[-1]
        by_curl = run_curl(command_in(tab).text_content(), server, tmp_path, {})
        for request in (sent, by_curl):
            assert (json.loads(request.body or "{}"), request.headers["X-Note"]) == (body, note.get("X-Note"))
        assert essence(by_curl) == essence(sent)


def test_the_command_follows_the_fields_and_outlasts_a_failure(open_page, server, tmp_path):
    server.respond = lambda request: request.reply(500, '{"trace":1}')
    fields = """[{name: id}, {name: token, private: true}, {name: key, private: true, send: {in: query}},
      {name: n, type: integer}]"""
    keys = {"method": "get", "fields": fields, "fetch": f"{{curl: true, {BEARER}}}"}
    tab = open_page(block(API.format(url=server.url, path="/{{ id }}", **keys)))
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(command_in(tab)).to_contain_text(f"curl '{server.url}/<id>'")
    tab.page.fill("[name=id]", "7")
    expect(command_in(tab)).to_contain_text(f"curl '{server.url}/7'")
    assert server.requests == []
    tab.press()
    expect(tab.result()).to_contain_text("HTTP 500")
    tab.result().locator(".webmcp-command").get_by_role("button", name="Copy").click()
    expect(tab.status()).to_contain_text("Copied.")
    command = tab.page.evaluate("navigator.clipboard.readText()")
    assert essence(server.requests[0]) == essence(run_curl(command, server, tmp_path, {}))
    signed = run_curl(command, server, tmp_path, {"TOKEN": "a b", "KEY": "c&d"})
    assert (signed.path, signed.headers["Authorization"]) == ("/7?key=c%26d", "Bearer a b")


def test_a_private_value_in_the_path_stays_one_segment(open_page, server, tmp_path):
    keys = {
        "method": "get",
        "fields": "[{name: key, private: true, required: true}]",
        "fetch": "{curl: true}",
    }
    tab = open_page(block(API.format(url=server.url, path="/bot{{ key }}/me", **keys)))
    secret = "12:a/b?c#d e%41[1-2]{x,y}\\'\"$é"
    tab.page.fill("[name=key]", secret)
    tab.leave_field()
    assert tab.call({}) == "Sent."
    run_curl(command_in(tab).text_content(), server, tmp_path, {"KEY": secret})
    paths = [[unquote(segment) for segment in request.path.split("/")] for request in server.requests]
    assert paths == [["", f"bot{secret}", "me"]] * 2


FIRST = """action: "{{ server }}/kilns"
fields:
  - {name: server, type: url, private: true, required: true}
  - {name: token, private: true, required: true}
  - {name: title, required: true, send: {if_empty: omit}}
  - {name: users, type: list, required: true, fields: [{name: login, required: true}, {name: age}]}
  - {name: owner, type: object, required: true, fields: [{name: id, type: integer, required: true}]}
fetch: {curl: true, encoding: json, headers: {X-Key: "{{ token | b64encode }}", X-Token: "{{ token }}"}}"""


def test_the_built_page_has_the_command_with_placeholders():
    assert form_of(FIRST).select_one(".webmcp-result samp").text.split(" \\\n  ") == [
        "curl -X POST '<server>/kilns'",
        '-H "X-Key: $X_KEY_VALUE"',
        '-H "X-Token: $TOKEN"',
        "-H 'Accept: application/json'",
        "-H 'Content-Type: application/json'",
        """--data-raw '{"title":"<title>","users":[{"login":"<login>"}],"owner":{"id":<id>}}'""",
    ]


def test_the_markdown_copy_has_the_command(tmp_path):
    site = build_site(tmp_path, {"index.md": block(FIRST)}, plugins=[{"webmcp": {"site_tools": True}}])
    assert "```sh\ncurl -X POST '<server>/kilns' \\\n" in next(site.glob("index*.md")).read_text()


KEY = "{private_key: {type: string}, o: {properties: {password: {type: string}, api_key: {type: string}}}}"


@pytest.mark.parametrize(
    "media", ["application/json", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_a_secret_within_json_keeps_its_lines_and_quotes(open_page, server, tmp_path, media):
    body = f"requestBody: {{content: {{{media}: {{schema: {{properties: {KEY}}}}}}}}}"
    text = api(body, f"servers: [{{url: '{server.url}'}}]")
    tab = open_page(fence("autosubmit: true\neffect: reversible"), {"api.yaml": text})
    key, password = '--BEGIN--\n\ta"b\\n %s &\n\n--END--\n', 'a"&+ \\b'
    assert tab.call({"private_key": key, "o": {"password": password, "api_key": key}}) == "Sent."
    sent, command = server.requests[-1], command_in(tab).text_content()
    by_curl = run_curl(
        command, server, tmp_path, {"PRIVATE_KEY": key, "O_PASSWORD": password, "O_API_KEY": key}
    )
    assert essence(by_curl) == essence(sent), command
