"""A request holds exactly what was meant, and its reply is told as it is."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import ECHO, block
from tests.support.visitor import on_every_path

ID = "1234567890123456789"
RECORD = """share: true
examples: [{label: Rename, args: {id: 1, title: p}}]
fields:
  - {name: id, type: integer}
  - {name: title}
  - {name: public, type: checkbox}
  - {name: tags, type: checkboxes, options: [a, b]}
  - {name: col, type: color}
  - {name: vol, type: range}
  - {name: kind, default: k}"""


@pytest.fixture
def server():
    with recording_server() as server:
        yield server


@pytest.fixture
def api(open_page, server):
    def api(method, fields="", path="/m", fetch="true", autosubmit="true"):
        keys = f"autosubmit: {autosubmit}\naction: {server.url}{path}\nmethod: {method}\nfetch: {fetch}"
        return open_page(block(f"{keys}\n{fields}"))

    return api


def last_json(server):
    return json.loads(server.requests[-1].body)


def submit(tab):
    tab.press()
    tab.expect_state("done")


@on_every_path
def test_a_long_id_is_sent_whole_or_refused(api, server):
    fields = "fields: [{name: id, type: integer}, {name: other, type: integer}]"
    tab = api("put", fields, "/m/{{ id }}", "{encoding: json}", autosubmit="false")
    for rounded in (float(ID), 123456.7):
        assert tab.call({"id": rounded}).startswith("Validation failed: id (")
    call = tab.start({"id": ID, "other": ID})
    tab.expect_state("review")
    submit(tab)
    assert tab.answer(call) == "Sent."
    tab.page.fill("[name=id]", f"{ID}1")
    submit(tab)
    body = f'{{"other":{ID}}}'.encode()
    assert [(one.path, one.body) for one in server.requests] == [(f"/m/{ID}", body), (f"/m/{ID}1", body)]


def test_a_handler_gets_a_long_id_as_its_digits(open_page):
    tab = open_page(
        block("autosubmit: true\nhandler: h.js\nfields: [{name: n, type: integer}]"), {"h.js": ECHO}
    )
    assert [tab.call_json({"n": n})["n"] for n in (ID, 3000000001)] == [ID, 3000000001]


@pytest.mark.parametrize("number", [12345678901, 12345.67])
def test_a_number_that_chromium_rounds_into_a_text_is_refused(open_page, number):
    tab = open_page(block("autosubmit: true\nfields: [{name: id}]\noutput: '{{ id }}'"))
    assert "pass it as a string" in tab.call({"id": number})
    expect(tab.form()).to_have_attribute("data-webmcp-description", "Does a thing.")
    assert [tab.call({"id": one}) for one in (number, "1.23457e+10")] == [f"{number}", "1.23457e+10"]


def test_a_fetch_form_gets_a_number_for_a_text_exactly_from_its_first_call(api, server):
    tab = api("delete", "fields: [{name: id}]", "/m/{{ id }}")
    assert [tab.call({"id": one}) for one in (12345678901, 12345.67, "1.23457e+10")] == ["Sent."] * 3
    assert [one.path for one in server.requests] == ["/m/12345678901", "/m/12345.67", "/m/1.23457e%2B10"]


@on_every_path
def test_patch_sends_what_the_call_set(api, server):
    tab = api("patch", RECORD, "/m/{{ id }}", "{encoding: json}")
    for changes in (
        {"title": "n"},
        {"title": "", "tags": []},
        {"public": False, "vol": 50, "col": "#000000"},
        {},
    ):
        assert tab.call({"id": 1, **changes}) == "Sent."
        assert last_json(server) == {**changes, "kind": "k"}


def test_patch_as_pairs_and_as_the_authors_body(api, server):
    api("patch", RECORD).call({"title": "", "tags": []})
    assert server.requests[-1].body == b"title=&tags=&kind=k"
    api("patch", RECORD, fetch="""{body: "{'a': {'title': title, 'public': public} }"}""").call(
        {"title": "n"}
    )
    assert last_json(server) == {"a": {"title": "n"}}


def test_patch_sends_what_the_person_set_also_through_a_link_or_a_preset(api, server):
    tab = api("patch", RECORD, "/m/{{ id }}", "{encoding: json}")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.fill("[name=id]", "1")
    tab.page.fill("[name=title]", "erased")
    tab.page.fill("[name=title]", "")
    tab.page.check("[name=tags][value=a]")
    submit(tab)
    assert last_json(server) == {"tags": ["a"], "kind": "k"}

    tab.page.get_by_text("Copy link").click()
    expect(tab.status()).to_contain_text("copied")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    tab.page.goto("about:blank")
    tab.page.goto(link)
    submit(tab)
    assert (len(server.requests), last_json(server)) == (2, {"tags": ["a"], "kind": "k"})

    tab.page.get_by_text("Rename").click()
    submit(tab)
    assert last_json(server) == {"title": "p", "kind": "k"}


def test_a_review_names_the_changes_that_look_like_no_change(api, server):
    tab = api("patch", RECORD, fetch="{encoding: json}", autosubmit="false")
    tab.start({"title": "", "public": False, "vol": 7})
    expect(tab.status()).to_contain_text("It also sets these to what they show: Title, Public.")
    submit(tab)
    assert last_json(server) == {"title": "", "public": False, "vol": 7, "kind": "k"}


@pytest.mark.parametrize(
    ("status", "to", "reply", "is_sent"),
    [
        (301, "/send/", (200, '{"ok":true}'), False),
        (302, "/v2/send", (204,), False),
        (307, "/send/", (201,), True),
        (303, "/send?done", (200, "{}"), True),
        (303, "/thanks", (200, '{"result":"success"}'), True),
    ],
)
def test_a_redirected_post_is_no_success_without_a_sign(api, server, status, to, reply, is_sent):
    server.respond = lambda request: (
        request.reply(status, headers={"Location": to}) if request.path == "/send" else request.reply(*reply)
    )
    tab = api("post", "fields: [{name: q}]", "/send")
    assert ("redirected the request" not in tab.call({"q": "x"})) == is_sent
    tab.expect_state("done" if is_sent else "error")


def test_replies_are_read_as_they_are_declared(api, server):
    tab = api("get")
    for reply, answer in [
        (("Málaga".encode("latin-1"), "text/plain; charset=ISO-8859-1"), "Málaga"),
        (("東京".encode("shift_jis"), 'text/csv;charset="Shift_JIS"'), "東京"),
        (("Málaga", "text/plain; charset=none"), "Málaga"),
        (('{"a":1}', "application/octet-stream"), '{"a":1}'),
        (('{"state":"done","errors":3}',), '{"state":"done","errors":3}'),
        (('{"errors":[]}',), '{"errors":[]}'),
        (('{"errors":"Bad"}',), "Error: The server did not accept it (HTTP 200). Bad"),
    ]:
        server.respond = lambda request, reply=reply: request.reply(200, *reply)
        assert tab.call() == answer


def test_a_file_is_named_and_can_be_downloaded(api, server):
    content = b"\x89PNG\r\n" + bytes(range(256)) * 5000
    server.respond = lambda request: request.reply(200, content, "image/png")
    tab = api("get")
    assert f"image/png, {len(content)} bytes" in tab.call()
    with tab.page.expect_download() as saved:
        tab.page.get_by_role("button", name="Download").click()
    assert (saved.value.suggested_filename, saved.value.path().read_bytes()) == ("reply.png", content)


def test_an_apis_refusals_differ_for_the_person_and_keep_retry_after(api, server):
    tab = api("delete")
    for status, retry, told in [
        (401, None, "(HTTP 401). The credentials are missing or not valid."),
        (404, None, "(HTTP 404). Nothing was found at this address."),
        (429, "120", "(HTTP 429). There were too many requests. Try again in 120 s."),
        (503, "Tue, 01 Jan 2030 08:00:00 GMT", "side. Try again after Tue, 01 Jan 2030 08:00:00 GMT."),
    ]:
        headers = {"Retry-After": retry} if retry else {}
        server.respond = lambda request, status=status, headers=headers: request.reply(
            status, headers=headers
        )
        assert tab.call().endswith(told)
        expect(tab.status()).to_contain_text(told)


def test_a_short_token_is_masked_only_where_the_server_repeats_it(api, server):
    server.respond = lambda request: request.reply(401, '{"detail": "Bad header: Bearer%20a"}')
    tab = api("post", "fields: [{name: token, private: true}]")
    tab.page.get_by_label("Token").fill("a")
    assert tab.call() == "Error: The server did not accept it (HTTP 401). Bad header: Bearer%20[private]"


def test_no_error_quotes_a_private_value(open_page, server):
    field = "autosubmit: true\nfields: [{name: key, private: true}]\n"
    blocks = [
        block(f"{field}action: {server.url}\nfetch: {{body: key + 1}}"),
        block(f"{field}handler: h.js", "thrown"),
        block(f"{field}handler: v.js", "checked"),
    ]
    files = {
        "h.js": "export default ({ key }) => { throw new Error(`No ${key}`) }",
        "v.js": "export default () => 1; export const validate = ({ key }) => [{ field: '', message: key }]",
    }
    tab = open_page("\n".join(blocks), files)
    for name in ("t", "thrown", "checked"):
        tab.form(name).get_by_label("Key").fill("s3cret")
        answer = tab.call({}, name)
        assert ("[private]" in answer, "s3cret" in answer + tab.page.inner_text("body")) == (True, False)


def test_copy_takes_only_the_commands_of_a_console_session(open_page):
    session = "$ pip install \\\\\\n    {{ q }}\\nInstalled.\\n# echo $ HOME\\n$ HOME"
    tab = open_page(
        block(f'fields: [{{name: q, default: x}}]\noutput: [{{language: console, template: "{session}"}}]')
    )
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.get_by_role("button", name="Copy").click()
    expect(tab.status()).to_contain_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "pip install \\\n    x\necho $ HOME\nHOME"
