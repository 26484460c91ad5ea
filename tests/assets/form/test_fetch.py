"""`fetch`, against a stand-in that answers as the form services' docs say that they do."""

import json
import re
import select
import threading

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, build_site

FIELDS = "fields: [{name: email}, {name: n, type: number}, {name: key, type: hidden, default: k}]"
UNKNOWN = "The outcome is unknown: check before sending again."
VALUES = {"email": "a b@é", "n": 2}


@pytest.fixture
def server():
    with recording_server() as server:
        yield server


@pytest.fixture
def contact(open_page, server):
    def contact(respond, fetch="true", more=""):
        server.respond = respond if callable(respond) else lambda request: request.reply(*respond)
        return open_page(block(f"autosubmit: true\naction: {server.url}/f\nfetch: {fetch}\n{FIELDS}\n{more}"))

    return contact


def test_formspree(contact, server):
    tab = contact((200, '{"ok":true}'), "{success: Thanks <3}")
    assert tab.call(VALUES) == '{"ok":true}'
    expect(tab.status()).to_have_text("Thanks <3")
    (request,) = server.requests
    assert (request.command, request.headers["Accept"]) == ("POST", "application/json")
    assert request.body == b"email=a+b%40%C3%A9&n=2&key=k"


def test_netlify(contact, server):
    tab = contact((200, "<h1>Thank you!</h1>", "text/html"), more="attributes: {name: c, data-netlify: true}")
    assert tab.call(VALUES) == "Sent."
    assert server.requests[0].headers["Content-Type"].startswith("application/x-www-form-urlencoded")


def test_web3forms(contact, server):
    tab = contact((200, '{"success":true,"message":"Email sent","errors":{"n":[]}}'), "{encoding: json}")
    tab.page.fill("[name=n]", "2")
    tab.press()
    expect(tab.status()).to_have_text("Email sent")
    assert json.loads(server.requests[0].body) == {"n": 2, "key": "k"}


def test_multipart(contact, server):
    assert contact((204,), "{encoding: multipart}").call(VALUES) == "Sent."
    assert b'name="key"\r\n\r\nk\r\n' in server.requests[0].body


def test_get_shows_the_reply_cut_to_what_an_agent_takes(contact, server):
    tab = contact((200, "<i>" * 900, "text/plain"), more="method: get")
    assert tab.call({"n": 2}) == ("<i>" * 900)[:1451] + "…\n\n[This was cut. It has 2700 characters in all.]"
    expect(tab.result()).to_contain_text("<i><i>")
    assert server.requests[0].path == "/f?n=2&key=k"


def wait_for_hang_up(request):
    select.select([request.connection], [], [], 15)


def refused(status, reason):
    return f"Error: The server did not accept it (HTTP {status}). {reason}".strip()


@pytest.mark.parametrize(
    ("respond", "answer"),
    [
        ((422, '{"errors":[{"field":"email","message":"is bad"}]}'), "Validation failed: email (is bad)"),
        ((422, '{"errors":{"email":["is bad"]}}'), "Validation failed: email (is bad)"),
        (
            (422, '{"errors":{"message":["short"],"n":["big"]}}'),
            "Validation failed: message (short), n (big)",
        ),
        ((422, '{"detail":[{"loc":["body","n"],"msg":"big"}]}'), "Validation failed: n (big)"),
        ((422, '{"detail":[{"loc":["query","x"],"msg":"odd"}]}'), refused(422, "x: odd")),
        ((400, '{"success":false,"body":{"message":"Bad key"}}'), refused(400, "Bad key")),
        ((200, '{"status":"error","message":"Full"}'), refused(200, "Full")),
        ((200, '{"result":"ERROR"}'), refused(200, '{"result":"ERROR"}')),
        ((200, '{"success":0}'), refused(200, '{"success":0}')),
        ((200, '{"ok":"false"}'), refused(200, '{"ok":"false"}')),
        ((524, ""), refused(524, UNKNOWN)),
        ((429, '{"error":{"code":"limit","detail":"Slow down"}}'), refused(429, "Slow down")),
        ((422, '{"errors":[{"title":"Invalid"}]}'), refused(422, "Invalid")),
        ((200, '{"error":true,"message":"Bad key"}'), refused(200, "Bad key")),
        ((403, '{"detail":"Not allowed"}'), refused(403, "Not allowed")),
        ((403, '{"error":"Form is closed"}'), refused(403, "Form is closed")),
        ((400, '{"errors":[{"message":"Empty"}]}'), refused(400, "Empty")),
        ((200, '{"success":false,"message":"Bad key"}'), refused(200, "Bad key")),
        ((500, "<h1>Oops</h1>", "text/html"), refused(500, "")),
        ((504, ""), refused(504, UNKNOWN)),
        ((200, "<h1>Human?</h1>", "text/html"), "perhaps a CAPTCHA. " + UNKNOWN),
        ((200, "{}", "application/json", False), "(CORS). " + UNKNOWN),
        (lambda request: request.connection.close(), "(CORS). " + UNKNOWN),
        (wait_for_hang_up, "did not answer in time. " + UNKNOWN),
    ],
    ids=lambda value: str(value)[:24] if not callable(value) else "",
)
def test_a_failure_is_told_once_and_loses_nothing(contact, server, respond, answer):
    tab = contact(respond, "{timeout: 1}" if respond is wait_for_hang_up else "true")
    assert tab.call(VALUES).endswith(answer)
    tab.expect_state("error")
    assert not re.search("HTTP|CORS", tab.status().inner_text())
    expect(tab.page.locator("[name=email]")).to_have_value(VALUES["email"])
    assert len([url for url in tab.requests if url.startswith(server.url)]) == len(server.requests) == 1


def test_an_abort_cancels_the_request(contact):
    arrived, hung_up = threading.Event(), threading.Event()

    def respond(request):
        arrived.set()
        if request.connection.recv(1) == b"":
            hung_up.set()

    tab = contact(respond)
    call = tab.start(VALUES)
    assert arrived.wait(15)
    tab.abort(call)
    assert hung_up.wait(15)
    expect(tab.status()).to_have_text(f"The agent cancelled its request. {UNKNOWN}")


@pytest.mark.parametrize(
    "reply", ['{"success":"2 false positives removed"}', '{"error":"false"}', '{"error":{},"result":0}']
)
def test_a_reply_that_only_mentions_failure_is_a_success(contact, reply):
    assert contact((200, reply)).call(VALUES) == reply


def test_thanks_leave_with_the_message_and_a_repeat_is_asked_about(contact, server):
    tab = contact((200, "{}"), "{success: Thank you}")
    tab.page.fill("[name=email]", "first")
    tab.press()
    expect(tab.status()).to_have_text("Thank you")
    tab.press()
    expect(tab.status()).to_contain_text("You have already sent this.")
    assert len(server.requests) == 1
    tab.press()
    expect(tab.status()).to_have_text("Thank you")
    assert len(server.requests) == 2
    tab.page.fill("[name=email]", "second")
    expect(tab.status()).to_be_empty()


def test_what_is_typed_while_sending_is_not_thanked_for(contact):
    typed = threading.Event()
    tab = contact(lambda request: typed.wait(15) and request.reply(204))
    tab.press()
    tab.page.fill("[name=email]", "late")
    typed.set()
    expect(tab.status()).to_have_text("Sent. Your later changes were not sent.")


def test_a_reader_who_is_offline_is_told_so(contact):
    tab = contact((204,))
    tab.page.wait_for_load_state("networkidle")
    tab.page.context.set_offline(True)
    tab.press()
    expect(tab.status()).to_have_text("That did not work. You are offline, so nothing was sent.")


def test_without_scripts_the_form_still_posts(visit, tmp_path, server):
    site = build_site(tmp_path, {"index.md": block(f"action: {server.url}/f\nfetch: true\n{FIELDS}")})
    tab = visit(site, java_script_enabled=False).go()
    tab.page.fill("[name=email]", "a")
    with tab.page.expect_response(f"{server.url}/f"):
        tab.press()
    assert (server.requests[0].command, server.requests[0].body) == ("POST", b"email=a&n=&key=k")
