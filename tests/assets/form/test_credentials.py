"""A private value reaches only the origin that it was typed for, however it is shared or remembered."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import recording_server
from tests.support.sites import block, build_site, manifest_of
from tests.support.visitor import as_registered, on_every_path

TOKEN = "s3cret-token"
REMEMBER = "Remember in this tab"


@pytest.fixture
def a():
    with recording_server() as server:
        yield server


@pytest.fixture
def b():
    with recording_server() as server:
        yield server


def form(name, server="type: url", action="{{ server }}", more="autosubmit: true"):
    chosen = f"{{name: server, private: true, required: true, {server}}}, " * ("{{" in action)
    return block(
        f'{more}\neffect: reversible\nmethod: post\naction: "{action}/x?key={{{{ token }}}}"\nfetch: true\n'
        f"fields: [{chosen}{{name: token, private: true}}, {{name: note}}]",
        name,
    )


def among(a, b, kind="select"):
    return f"type: {kind}, options: ['{a.url}', '{b.url}'], default: '{a.url}'"


def field(tab, name, tool="t"):
    return tab.form(tool).locator(f"[name={name}]")


def sent(server):
    return [request.path for request in server.requests]


def stored(tab):
    return tab.page.evaluate("JSON.stringify({...sessionStorage})")


def test_forms_share_a_value_only_with_their_own_origin(open_page, a, b):
    handler = block("handler: h.js\nfields: [{name: token, private: true}]", "handled")
    forms = [form("t", among(a, b)), form("same", action=a.url), form("other", action=b.url), handler]
    tab = open_page("\n".join(forms), {"h.js": "export default () => 'ok'"})
    expect(tab.page.get_by_label(REMEMBER).locator("visible=true")).to_have_count(2)
    field(tab, "token").fill(TOKEN)
    expect(field(tab, "token", "same")).to_have_value(TOKEN)
    expect(field(tab, "token", "handled")).to_have_value("")
    tab.call({}, "same"), tab.call({}, "other")
    assert (sent(a), sent(b)) == ([f"/x?key={TOKEN}"], ["/x"])
    assert TOKEN not in stored(tab)


@on_every_path
def test_another_server_empties_the_values_also_in_a_review(open_page, a, b):
    tab = open_page(form("t", among(a, b), more="") + "\n" + form("u", among(a, b)))
    field(tab, "token", "u").fill(TOKEN)
    tab.leave_field()
    call = tab.start({"note": "hi"})
    expect(tab.form().locator(".webmcp-destination")).to_contain_text(a.url)
    field(tab, "server", "u").select_option(b.url)
    expect(tab.status("u")).to_contain_text("server")
    expect(tab.form().locator(".webmcp-destination")).to_contain_text(b.url)
    tab.press()
    assert tab.answer(call) == "Sent."
    assert (sent(a), sent(b)) == ([], ["/x"])
    field(tab, "server").select_option(a.url)
    expect(field(tab, "token", "u")).to_have_value(TOKEN)


def test_a_change_between_pressing_and_sending_takes_no_value_along(open_page, a, b):
    tab = open_page(form("t", among(a, b)))
    field(tab, "token").fill(TOKEN)
    with tab.page.expect_response("**/x*"):
        field(tab, "server").evaluate(
            """(select, url) => {
              select.closest("form").requestSubmit();
              select.value = url;
              select.dispatchEvent(new Event("input", {bubbles: true}));
            }""",
            b.url,
        )
    assert (sent(a), sent(b)) == ([f"/x?key={TOKEN}"], [])
    expect(field(tab, "token")).to_have_value("")


def test_a_server_that_a_script_sets_without_an_event_gets_no_value(open_page, a, b):
    tab = open_page(form("t", among(a, b)))
    field(tab, "token").fill(TOKEN)
    tab.leave_field()
    field(tab, "server").evaluate("(select, url) => { select.value = url }", b.url)
    tab.call()
    assert (sent(a), sent(b)) == ([], ["/x"])


def test_a_value_waits_while_the_first_server_is_typed(open_page, a, b):
    tab = open_page(form("t") + "\n" + form("u"))
    field(tab, "token").fill(TOKEN)
    field(tab, "server").press_sequentially(a.url)
    assert tab.call({}, "u").startswith("Validation failed: server")
    tab.leave_field()
    assert tab.call({}, "u") == "Sent."
    field(tab, "server").press("End")
    field(tab, "server").press_sequentially("/v1")
    expect(field(tab, "token")).to_have_value(TOKEN)
    field(tab, "server").clear()
    field(tab, "server").press_sequentially(b.url)
    expect(tab.status()).to_contain_text("server")
    tab.leave_field()
    tab.page.reload()
    assert tab.call({}, "u") == "Sent."
    assert (sent(a), sent(b)) == ([f"/x?key={TOKEN}"], ["/x"])


def test_no_agent_or_link_chooses_the_server(open_page, a, b):
    tab = open_page(form("t", f"type: url, default: '{a.url}'", more="autosubmit: true\nshare: true"))
    tab.go(f"#webmcp:t&server={b.url}&note=linked")
    expect(field(tab, "note")).to_have_value("linked")
    tab.call({"server": b.url})
    expect(field(tab, "server")).to_have_value(a.url)
    assert sent(b) == []


@pytest.mark.parametrize("kind", ["radio", "buttons"])
def test_private_radios_are_in_no_schema_and_each_forms_own(visit, tmp_path, a, b, kind):
    others = f"type: {kind}, options: ['{a.url}/v2'], default: '{a.url}/v2'"
    forms = [form("t", among(a, b, kind)), form("u", among(a, b, kind)), form("v", others)]
    site = build_site(tmp_path, {"index.md": "\n".join(forms)})
    tab, tools = visit(site).go(), manifest_of(site)["tools"]
    assert [list(tool["inputSchema"]["properties"]) for tool in tools] == [["note"]] * 3
    expect(tab.page.locator("[name=server]:checked")).to_have_count(3)
    assert as_registered(tab.tools()) == as_registered(tools)
    tab.form().get_by_label(b.url).check()
    expect(tab.form("u").get_by_label(b.url)).to_be_checked()
    tab.call({}, "u"), tab.call({}, "v")
    assert (sent(a), sent(b)) == (["/v2/x"], ["/x"])


@pytest.mark.parametrize("features", [[], ["navigation.instant"]])
def test_a_value_is_remembered_only_if_ticked_and_until_forgotten(visit, tmp_path, a, b, features):
    pages = {f"{name}.md": f"# Page {name}\n\n{form('t', among(a, b))}" for name in ("index", "two")}
    url = "https://example.com/"
    site = build_site(
        tmp_path, pages, site_url=url, theme={"name": "material", "font": False, "features": features}
    )
    tab = visit(site).as_deployed_at(url).go()

    def go(title, path):
        tab.navigate(title) if features else tab.go(path)

    field(tab, "token").fill(TOKEN)
    go("Page two", "two/")
    tab.call()
    field(tab, "token").fill(TOKEN)
    tab.page.get_by_label(REMEMBER).check()
    go("Page index", "")
    expect(tab.page.get_by_label(REMEMBER)).to_be_checked()
    tab.call({"note": "kept"})
    assert sent(a) == ["/x", f"/x?key={TOKEN}"]
    assert stored(tab).count(TOKEN) == 1
    field(tab, "server").select_option(b.url)
    expect(field(tab, "token")).to_have_value("")
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_contain_text("Page two")
    expect(field(tab, "server")).to_have_value(b.url)
    expect(field(tab, "token")).to_have_value("")
    tab.page.get_by_role("button", name="Forget").click()
    assert TOKEN not in stored(tab)
    field(tab, "server").select_option(a.url)
    tab.call()
    assert (sent(a)[-1], sent(b)) == ("/x", [])


def test_a_page_from_the_cache_drops_what_was_forgotten_elsewhere(visit, tmp_path, caching_browser, a):
    site = build_site(tmp_path, dict.fromkeys(("index.md", "two.md"), form("t", action=a.url)))
    tab = visit(site, caching_browser).go()
    field(tab, "token").fill(TOKEN)
    tab.page.get_by_label(REMEMBER).check()
    tab.page.evaluate("window.stayed = true")
    tab.go("two/").page.get_by_role("button", name="Forget").click()
    tab.page.evaluate("history.back()")
    tab.page.wait_for_function("window.stayed && !document.querySelector('[name=token]').value")
    assert TOKEN not in stored(tab)


@pytest.mark.parametrize("more", ["autosubmit: true", ""])
def test_a_value_typed_before_the_script_is_for_the_server_on_show(open_page, a, b, more):
    tab = open_page(form("t", among(a, b), more=more))
    field(tab, "server").select_option(b.url)
    field(tab, "token").fill("for-b")
    tab.page.get_by_label(REMEMBER).check()
    held = []
    tab.page.route("**/runtime.js*", lambda route: held.append(route))
    tab.page.reload(wait_until="commit")
    expect(field(tab, "server")).to_have_value(a.url)
    field(tab, "token").fill(TOKEN)
    tab.leave_field()
    call = tab.start({"note": "early"})
    held[0].continue_()
    expect(field(tab, "server")).to_have_value(b.url)
    if not more:
        tab.expect_state("review")
        tab.press()
    assert tab.answer(call) == "Sent."
    assert (sent(a), sent(b)) == ([], ["/x?key=for-b"])
