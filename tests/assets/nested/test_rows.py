"""Lists, objects and files in a page."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.nested import DEFAULTS, PLANS, SERVER
from tests.support.sites import block, build_site, manifest_of
from tests.support.visitor import as_registered, on_every_path


@pytest.fixture
def open_server(visit, tmp_path):
    def open_server(body=SERVER, fragment=""):
        site = build_site(tmp_path, {"index.md": block(body), "plans.yml": PLANS})
        return visit(site, permissions=["clipboard-read", "clipboard-write"]).go(fragment)

    return open_server


def expect_answer(tab, **changes):
    expect(tab.result().locator("pre")).to_have_text(json.dumps(DEFAULTS | changes, separators=(",", ":")))


def control(tab, path):
    return tab.form().locator(f'[name="{path}"]')


def button(tab, name):
    return tab.form().get_by_role("button", name=name, exact=True)


def add_users(tab, *logins):
    for login in logins:
        button(tab, "Add a row to Users").click()
        tab.page.keyboard.type(login)


def readers(*logins):
    return [{"login": login, "role": "reader"} for login in logins]


@on_every_path
def test_a_call_fills_in_rows_and_the_manifest_is_exact(open_server, tmp_path):
    tab = open_server()
    arguments = {"users": readers("ada", "bo"), "ports": [1, 2], "tls": False, "extra": {"a": [1]}}
    assert tab.call_json(arguments) == DEFAULTS | arguments
    expect(control(tab, "users[1].login")).to_have_value("bo")
    expect(control(tab, "tls")).to_have_value("false")
    assert json.loads(control(tab, "extra").input_value()) == {"a": [1]}
    assert as_registered(tab.tools()) == as_registered(manifest_of(tmp_path / "site")["tools"])
    assert tab.call_json() == DEFAULTS
    expect(control(tab, "users[0].login")).to_have_count(0)


def test_rows_are_added_and_removed_by_keyboard(open_server):
    tab = open_server()
    keys, said = tab.page.keyboard, tab.form().locator("[data-webmcp-path=users] > [aria-live]")
    for login in ("ada", "bo", "cy"):
        button(tab, "Add a row to Users").press("Enter")
        keys.type(login)
    expect(said).to_have_text("Users 3 is added.")
    expect_answer(tab, users=readers("ada", "bo", "cy"))
    button(tab, "Add a row to Users").press("Enter")
    expect(said).to_have_text("The greatest number of rows is 3.")

    button(tab, "Remove Users 1").press("Enter")
    keys.press("Enter")
    expect(said).to_have_text("Users 1 is removed. Rows left: 2.")
    expect(tab.form().get_by_role("group", name="Users 1")).to_be_focused()
    keys.press("Tab")
    expect(control(tab, "users[0].login")).to_be_focused()
    expect_answer(tab, users=readers("bo", "cy"))
    button(tab, "Remove Users 2").press("Space")
    expect(button(tab, "Add a row to Users")).to_be_focused()


def test_a_double_click_removes_one_row(open_server):
    tab = open_server()
    add_users(tab, "ada", "bo")
    button(tab, "Remove Users 1").dblclick()
    expect_answer(tab, users=readers("bo"))


def test_each_row_has_its_own_conditions(open_server):
    tab = open_server()
    add_users(tab, "ada", "bo")
    control(tab, "users[1].role").last.check()
    expect(control(tab, "users[0].key")).to_be_hidden()
    expect(control(tab, "users[1].key")).to_have_value("bo.pub")
    control(tab, "users[1].login").fill("cy")
    expect(control(tab, "users[1].key")).to_have_value("cy.pub")
    control(tab, "users[1].key").fill("own")
    button(tab, "Remove Users 1").click()
    expect_answer(tab, users=[{"login": "cy", "role": "admin", "key": "own"}])
    tab.form().get_by_label("small").check()
    expect(tab.status()).to_contain_text("Users 1 › Role is now reader")
    expect(control(tab, "users[0].role").first).to_be_checked()
    expect_answer(tab, users=readers("cy"))


def test_a_problem_is_shown_in_its_row_until_that_is_mended(open_server):
    tab = open_server(SERVER + "live: false")
    add_users(tab, "", "A")
    control(tab, "extra").fill("{a}")
    tab.press()
    expect(tab.status()).to_have_text("Check these fields: Users 1 › Login, Users 2 › Login, Extra")
    expect(control(tab, "users[0].login")).to_be_focused()
    expect(control(tab, "users[1].login")).to_have_accessible_description(
        "This does not have the form that is asked for: [a-z]+"
    )
    tab.page.keyboard.type("ada")
    expect(tab.status()).to_have_text("Check these fields: Users 2 › Login, Extra")


def test_rows_come_back_after_a_reload_without_their_passwords(open_server):
    tab = open_server()
    add_users(tab, "ada")
    control(tab, "users[0].password").fill("hunter2")
    control(tab, "db.host").fill("h")
    button(tab, "Remove Ports 1").click()
    assert "hunter2" not in tab.page.evaluate("JSON.stringify(sessionStorage)")
    tab.page.reload()
    expect_answer(tab, ports=[], users=readers("ada"), db={"host": "h"})


def test_a_link_carries_each_value_as_json(open_server):
    tab = open_server()
    add_users(tab, "ada")
    control(tab, "users[0].password").fill("hunter2")
    control(tab, "ports[0]").fill("9007199254740993")
    control(tab, "tls").select_option("Yes")
    button(tab, "Copy link").click()
    expect(tab.status()).to_have_text("The link is copied.")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert "&users=" + quote('[{"login":"ada"}]', safe="") + "&" in link
    tab.page.evaluate("sessionStorage.clear()")
    tab.page.goto("about:blank")
    tab.page.goto(link)
    expect_answer(tab, ports=[9007199254740993], users=readers("ada"), tls=True)


@pytest.mark.parametrize("users", ["[", "7", '[{"login": 1}]', '[{"x": "a"}]', "[" * 2000 + "]" * 2000])
def test_a_link_leaves_out_a_value_that_does_not_fit(open_server, users):
    tab = open_server(fragment=f"#webmcp:t&ports=[1]&users={users}")
    expect(tab.status()).to_contain_text("were left out")
    expect_answer(tab, ports=[1])


def test_a_preset_fills_in_rows(open_server):
    tab = open_server()
    button(tab, "A team").click()
    ada = {"login": "ada", "role": "admin", "key": "ada.pub"}
    expect_answer(tab, users=[ada, *readers("bo")], tls=False, extra={"a": [1, "2"]})


def test_a_scripts_reset_brings_back_the_default_rows(open_server):
    tab = open_server()
    add_users(tab, "ada")
    control(tab, "ports[0]").fill("1")
    tab.form().evaluate("(form) => form.reset()")
    expect_answer(tab)
    expect(control(tab, "ports[0]")).to_have_value("80")


def test_a_call_leaves_the_row_that_the_person_is_in_and_hears_of_no_password(open_server):
    tab = open_server(SERVER.replace("'users': users", "'users': users | length"))
    add_users(tab, "ada")
    control(tab, "users[0].password").fill("hunter2")
    answer = tab.call_json({"ports": [1]})
    assert (answer["users"], answer["fromPerson"]) == (1, {"users": readers("ada")})
    expect(control(tab, "users[0].password")).to_be_focused()
    expect(control(tab, "ports[0]")).to_have_value("80")


def test_decline_brings_back_the_persons_rows(open_server):
    tab = open_server(SERVER.replace("autosubmit: true", ""))
    add_users(tab, "ada")
    tab.leave_field()
    call = tab.start({"users": readers("bo", "cy")})
    tab.expect_state("review")
    control(tab, "users[1].login").fill("di")
    button(tab, "Decline").click()
    assert "declined" in tab.answer(call)
    expect_answer(tab, users=readers("ada"))
    tab.leave_field()
    call = tab.start({"users": readers("bo", "cy")})
    tab.expect_state("review")
    button(tab, "Remove Users 1").click()
    tab.press()
    assert json.loads(tab.answer(call))["users"] == readers("cy")


FOLLOWING = """
data: {plans: plans.yml}
let: {plan: "plans[size]"}
fields:
  - {name: size, type: radio, options_from: plans, default: large}
  - {name: workers, type: integer, max_from: plan.workers, default_from: plan.workers}
  - {name: roles, type: checkboxes, options_from: plan.roles, default_from: plan.roles}
  - {name: share, type: range, max: 16, max_from: plan.workers, default: 8}
  - {name: note}
output: "{{ workers }} {{ roles | join('+') }} {{ share }}"
"""


def test_an_overridden_default_follows_again_once_it_is_ruled_out(open_server):
    tab = open_server(FOLLOWING)
    answer = tab.result().locator("pre")
    control(tab, "workers").fill("5")
    control(tab, "roles").first.uncheck()
    expect(answer).to_have_text("5 admin 8")
    tab.form().get_by_label("small").check()
    expect(answer).to_have_text("2 reader 2")
    expect(control(tab, "workers")).to_have_attribute("max", "2")
    tab.form().get_by_label("large").check()
    expect(answer).to_have_text("16 reader+admin 2")


def test_an_override_stays_while_it_applies_or_is_the_persons_own_mistake(open_server):
    tab = open_server(FOLLOWING)
    control(tab, "workers").fill("1")
    tab.form().get_by_label("small").check()
    expect(tab.result().locator("pre")).to_have_text("1 reader 2")
    control(tab, "workers").fill("3")
    control(tab, "note").fill("x")
    expect(tab.form().locator(".webmcp-fault")).to_have_text("Value must be less than or equal to 2.")
    expect(control(tab, "workers")).to_have_value("3")


def sent_by(tab, act):
    tab.page.route("**/in*", lambda route: route.fulfill(json={"ok": True}))
    with tab.page.expect_request("**/in*") as request:
        act()
    return request.value


NESTED = """fields:
  - {name: tags, type: list, of: text, default: [a, b]}
  - name: db
    type: object
    fields: [{name: port, type: integer}, {name: tls, type: checkbox, show_if: port}]
  - {name: on, type: boolean}
  - {name: raw, type: json}
action: /in
"""


@pytest.mark.parametrize(
    ("keys", "arguments", "body"),
    [
        ("fetch: {encoding: json}", {}, '{"tags":["a","b"]}'),
        (
            "fetch: {encoding: json}",
            {"db": {"port": 1}, "on": False, "raw": None},
            '{"tags":["a","b"],"db":{"port":1,"tls":false},"on":false,"raw":null}',
        ),
        ("fetch: {encoding: json}\nmethod: patch", {"tags": [], "on": False}, '{"tags":[],"on":false}'),
        (
            "fetch: true",
            {"db": {"port": 1, "tls": True}, "raw": "x"},
            "tags=a&tags=b&db=" + quote('{"port":1,"tls":true}') + "&raw=%22x%22",
        ),
    ],
)
def test_a_request_carries_nested_values(open_server, keys, arguments, body):
    tab = open_server(f"autosubmit: true\neffect: reversible\n{NESTED}{keys}")
    assert sent_by(tab, lambda: tab.call(arguments)).post_data == body


def test_a_plain_form_sends_each_member_by_its_path(open_server):
    tab = open_server(NESTED + "method: post")
    assert sent_by(tab, tab.press).post_data == "tags%5B0%5D=a&tags%5B1%5D=b&db.port=&on=&raw="
    tab.page.wait_for_url("**/in")  # Playwright may hang if a tab is closed on its way to a page.


UPLOAD = "fields: [{name: title}, {name: photo, type: file, required: true}]\n"
PHOTO = {"name": "kiln.txt", "mimeType": "text/plain", "buffer": b"fired"}


def test_only_the_person_chooses_a_file(open_server, tmp_path):
    tab = open_server(UPLOAD + "action: /in\nfetch: true")
    assert list(manifest_of(tmp_path / "site")["tools"][0]["inputSchema"]["properties"]) == ["title"]
    call = tab.start({"title": "Kiln"})
    expect(control(tab, "photo")).to_have_attribute("aria-invalid", "true")
    control(tab, "photo").set_input_files(PHOTO)
    tab.page.evaluate("() => { window.fetch = async (_, {body}) => (window.sent = body, Response.json({})) }")
    tab.expect_state("review")
    tab.press()
    assert "kiln.txt" not in tab.answer(call)
    sent = "async () => [sent.get('title'), sent.get('photo').name, await sent.get('photo').text()]"
    assert tab.page.evaluate(sent) == ["Kiln", "kiln.txt", "fired"]


def test_a_handler_gets_the_file_unless_it_is_too_large(open_page, tmp_path):
    handler = "export default async ({ photo }) => photo.name + ' ' + await photo.text()"
    tab = open_page(block(UPLOAD + "handler: h.js"), {"h.js": handler})
    control(tab, "photo").set_input_files(PHOTO)
    tab.press()
    expect(tab.result()).to_have_text("kiln.txt fired")
    with (tmp_path / "large").open("wb") as large:
        large.truncate(50_000_001)
    control(tab, "photo").set_input_files(tmp_path / "large")
    tab.press()
    expect(tab.form().locator(".webmcp-fault")).to_have_text("Choose at most 50 MB.")


def test_a_long_list_lays_out_only_the_rows_in_sight(open_page):
    fields = "fields: [{name: words, type: list, of: {type: text}}]"
    tab = open_page(block(f"autosubmit: true\n{fields}\noutput: '{{{{ words | last }}}}'"))
    assert tab.call({"words": ["w"] * 120}) == "w"
    tab.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    last = control(tab, "words[119]")
    is_skipped = "(node) => !node.checkVisibility({contentVisibilityAuto: true})"
    tab.page.wait_for_function(is_skipped, arg=last.element_handle())
    last.fill("typed")
    expect(tab.result().locator("pre")).to_have_text("typed")


LONG_LIST = """autosubmit: true
fields:
  - {name: domain, default: a.example}
  - name: users
    type: list
    default: USERS
    fields: [{name: login, required: true}, {name: mail, default_from: "login ~ '@' ~ domain"}]
output: "{{ users | map(attribute='mail') | join(' ') }}"
""".replace("USERS", str([{"login": f"u{number}"} for number in range(100)]))
# To draw a part is, among other things, to look at its path.
NOTE_DRAWN_PARTS = """() => {
  window.drawn = new Set();
  const { getAttribute } = Element.prototype;
  Element.prototype.getAttribute = function (name) {
    const value = getAttribute.call(this, name);
    if (name === "data-webmcp-path") drawn.add(value);
    return value;
  };
}"""


def test_a_key_in_a_long_list_draws_only_what_it_changes(open_server):
    tab = open_server(LONG_LIST)
    expect(control(tab, "users[99].mail")).to_have_value("u99@a.example")
    tab.page.evaluate(NOTE_DRAWN_PARTS)
    control(tab, "users[70].login").fill("ada")
    expect(tab.result()).to_contain_text("ada@a.example")
    expect(control(tab, "users[70].mail")).to_have_value("ada@a.example")
    assert tab.page.evaluate("[...drawn].sort()") == [
        "users",
        "users[70]",
        "users[70].login",
        "users[70].mail",
    ]

    control(tab, "domain").fill("b.example")
    expect(control(tab, "users[99].mail")).to_have_value("u99@b.example")
    button(tab, "Remove Users 1").click()
    expect(control(tab, "users[69].mail")).to_have_value("ada@b.example")
    expect(tab.form().locator(".webmcp-item")).to_have_count(99)
    for _ in range(2):
        tab.form().evaluate("form => form.reset()")
        expect(control(tab, "users[5].login")).to_have_value("u5")
        expect(control(tab, "users[99].mail")).to_have_value("u99@a.example")


LONG_ANSWER = """autosubmit: true
fields: [{name: lines, type: list, of: {type: text}, default: LINES}]
output: "{{ lines | join('\\n') }}"
"""
NOTE_CHANGED_TEXTS = """(answer) => {
  window.changes = [];
  const note = (records) => changes.push(...records.map(({ type, target }) => [type, target.textContent]));
  new MutationObserver(note).observe(answer, { childList: true, characterData: true, subtree: true });
}"""
SELECT = "(text) => (getSelection().selectAllChildren(text), `${getSelection()}`)"


def test_a_key_changes_only_some_lines_of_a_long_answer_which_stays_one_text(open_server):
    lines = [f"line{number}" for number in range(200)]
    tab = open_server(LONG_ANSWER.replace("LINES", str(lines)))
    text = tab.result().locator("pre")
    control(tab, "lines[0]").fill("first")
    expect(text).to_contain_text("first")
    tab.result().evaluate(NOTE_CHANGED_TEXTS)
    control(tab, "lines[1]").fill("second")
    expect(text).to_contain_text("second")
    lines[:2] = ["first", "second"]
    assert tab.page.evaluate("changes") == [["characterData", "\n".join(lines[:40]) + "\n"]]
    assert text.text_content() == text.inner_text() == text.evaluate(SELECT) == "\n".join(lines)

    height = text.bounding_box()["height"]
    text.evaluate("(text) => text.querySelector('samp').replaceChildren(text.textContent)")
    assert text.bounding_box()["height"] == pytest.approx(height, abs=1)
