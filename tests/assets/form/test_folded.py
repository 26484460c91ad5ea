"""A whole API in the browser: closed operations sleep, and the server and the token stand once."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.api import api_server
from tests.support.sites import build_site, manifest_of
from tests.support.visitor import as_registered, on_every_path

SITE_URL = "https://example.com/docs/"
BLOCK = "```webmcp-form\n{}\n```"


def operation(name, *parameters, **keys):
    return {
        "operationId": name,
        "summary": f"About {name}",
        "parameters": parameters,
        "responses": {},
        **keys,
    }


def document(servers, elsewhere):
    words = {"name": "q", "in": "query", "schema": {"type": "string"}}
    password = {"name": "password", "in": "query", "schema": {"type": "string", "format": "password"}}
    return {
        "openapi": "3.1.0",
        "servers": [{"url": url} for url in servers],
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "paths": {
            "/kilns": {
                "get": operation("find", words),
                "post": operation("add", words, security=[{"token": []}, {}]),
            },
            "/ping": {"get": operation("ping")},
            "/login": {"get": operation("login", password, security=[])},
            "/files": {"get": operation("files", words, servers=[{"url": elsewhere}])},
        },
    }


def users_document(servers):
    body = {"content": {"application/json": {"schema": {"properties": {"password": {"type": "string"}}}}}}
    paths = {f"/{name}": {"post": operation(name, requestBody=body)} for name in ("enter", "change")}
    paths["/hosts"] = {
        "get": operation("hosts", {"name": "server", "in": "query", "schema": {"type": "string"}})
    }
    return {"openapi": "3.1.0", "servers": [{"url": url} for url in servers], "paths": paths}


@pytest.fixture(scope="module")
def servers():
    with api_server() as first, api_server() as second, api_server() as third:
        yield first, second, third


@pytest.fixture(scope="module")
def site(tmp_path_factory, servers):
    first, second, third = (server.url for server in servers)
    docs = {
        "index.md": "# Home\n\n[To add](api.md#add)",
        "api.md": "# API\n\n[To find](#find) [A result](?h=kiln#find)\n\n"
        + BLOCK.format("openapi: {file: api.json}\nshare: true"),
        "api.json": json.dumps(document([first, second], third)),
        "fixed.md": "# Fixed\n\n" + BLOCK.format(f"openapi: {{file: api.json, server: '{first}/v1'}}"),
        "users.md": "# Users\n\n" + BLOCK.format("openapi: {file: users.json}"),
        "users.json": json.dumps(users_document([first, second])),
        "unsent.md": "# Unsent\n\n" + BLOCK.format("openapi: {file: trace.json}"),
        "trace.json": json.dumps({"openapi": "3.1.0", "paths": {"/a": {"trace": operation("echo")}}}),
    }
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    return build_site(tmp_path_factory.mktemp("folded"), docs, theme=theme, site_url=SITE_URL)


@pytest.fixture
def tab(visit, site, servers):
    for server in servers:
        server.requests.clear()
    return visit(site).as_deployed_at(SITE_URL)


def fold(tab, name):
    return tab.page.locator(f"#{name} + details")


def above(tab, label):
    return tab.page.locator(".webmcp-access").get_by_label(label)


def started(tab):
    return tab.page.eval_on_selector_all(
        ".webmcp-operation form:not(:has(.webmcp-late))",
        "(forms) => forms.map((one) => one.dataset.webmcpName)",
    )


def tokens_at(server):
    return [request.headers["Authorization"] for request in server.requests]


@on_every_path
def test_closed_operations_are_tools_and_a_call_opens_one_with_the_token_from_above(tab, site, servers):
    tab.go("api/")
    listed = [tool for tool in manifest_of(site)["tools"] if "api/" in tool["pages"]]
    assert as_registered(tab.tools()) == as_registered(listed)
    assert started(tab) == []
    above(tab, "Access token").fill("sesame")
    tab.call({"q": "gas"}, "find")
    tab.call({}, "ping")
    assert [request.path for request in servers[0].requests] == ["/kilns?q=gas", "/ping"]
    assert tokens_at(servers[0]) == ["Bearer sesame"] * 2
    assert started(tab) == ["find", "ping"]
    expect(tab.form("find").get_by_label("Q", exact=True)).to_be_visible()
    expect(tab.form("find").get_by_label("Access token")).to_be_hidden()


def test_the_token_from_above_goes_to_no_other_origin(tab, servers):
    tab.go("api/")
    above(tab, "Access token").fill("sesame")
    tab.start({}, "files")
    expect(tab.form("files").get_by_label("Access token")).to_have_attribute("aria-invalid", "true")
    above(tab, "Server").select_option(servers[1].url)
    expect(above(tab, "Access token")).to_have_value("")
    call = tab.start({}, "find")
    expect(tab.form("find").get_by_label("Access token")).to_be_visible()
    above(tab, "Access token").fill("other")
    tab.press("find")
    tab.answer(call)
    assert [tokens_at(server) for server in servers] == [[], ["Bearer other"], []]


def test_a_password_in_a_body_stays_with_its_operation_and_its_origin(tab, servers):
    tab.go("users/")
    for name in ("enter", "change"):
        fold(tab, name).locator("summary").first.click()
    password = tab.form("enter").get_by_label("Password", exact=True)
    password.fill("sesame")
    for name in ("change", "enter"):
        tab.press(name)
        tab.expect_state("done", name)
    assert [b"sesame" in request.body for request in servers[0].requests] == [False, True]
    for server, kept in [(servers[1], ""), (servers[0], "sesame")]:
        above(tab, "Server").select_option(server.url)
        expect(password).to_have_value(kept)


def test_an_operation_with_a_parameter_called_server_follows_the_choice_above(tab, servers):
    tab.go("users/")
    above(tab, "Server").select_option(servers[1].url)
    tab.call({"server": "a"}, "hosts")
    assert [request.path for request in servers[1].requests] == ["/hosts?server=a"]


def test_sending_without_a_token_shows_the_operations_own_field(tab, servers):
    tab.go("fixed/")
    expect(tab.page.locator(".webmcp-address")).to_have_text(f"Server {servers[0].url}/v1")
    expect(above(tab, "Password")).to_have_count(0)
    expect(tab.page.locator(".webmcp-access")).not_to_contain_text("Optional")
    expect(tab.form("add").locator(".webmcp-uses")).to_have_text("Credentials: Access token (Optional)")
    fold(tab, "find").locator("summary").first.click()
    tab.press("find")
    own = tab.form("find").get_by_label("Access token")
    expect(own).to_be_focused()
    own.fill("sesame")
    expect(above(tab, "Access token")).to_have_value("sesame")
    own.press("Enter")
    tab.expect_state("done", "find")
    assert tokens_at(servers[0]) == ["Bearer sesame"]
    tab.form("find").get_by_role("link", name="Access token").click()
    expect(above(tab, "Access token")).to_be_focused()
    expect(above(tab, "Access token")).to_have_value("sesame")


def test_the_token_outlasts_a_link_within_the_page_but_not_a_visit_to_another(tab):
    tab.go("api/")
    tab.page.wait_for_load_state("networkidle")
    first = tab.page.query_selector(".webmcp-access")
    above(tab, "Access token").fill("sesame")
    tab.page.get_by_role("link", name="A result").click()  # With its query, Material fetches the page again.
    tab.page.wait_for_function("(form) => !form.isConnected", arg=first)
    expect(tab.form("find")).to_be_visible()
    expect(above(tab, "Access token")).to_have_value("sesame")
    tab.navigate("Home")
    tab.navigate("API")
    assert len(tab.tools()) == 5
    expect(above(tab, "Access token")).to_have_value("")


def test_a_link_opens_its_operation(tab):
    tab.go()
    tab.page.wait_for_load_state("networkidle")
    tab.page.evaluate("window.stayed = true")
    tab.page.get_by_role("link", name="To add").click()
    expect(tab.form("add")).to_be_visible()
    for _ in range(2):  # The second time, the address does not change.
        tab.page.get_by_role("link", name="To find").click()
        expect(tab.form("find")).to_be_visible()
        fold(tab, "find").locator("summary").first.click()
        expect(tab.form("find")).to_be_hidden()
    assert (started(tab), tab.page.evaluate("window.stayed")) == (["find", "add"], True)
    tab.navigate("Fixed")
    assert len(tab.tools()) == 5
    tab.navigate("Home")
    assert tab.tools() == []


def test_a_shared_link_opens_and_fills_in_its_operation(tab):
    tab.go("api/#webmcp:find&q=gas")
    expect(tab.result("find")).to_contain_text("/kilns?q=gas")
    tab.page.evaluate("location.hash = '#webmcp:add&q=wood'")
    expect(tab.result("add")).to_contain_text("/kilns?q=wood")
    expect(tab.result("add")).to_be_visible()


def test_a_call_that_comes_before_the_script_is_taken_up(tab):
    held = []
    tab.page.route("**/runtime.js", lambda route: held.append(route))
    tab.go("api/", wait_until="commit")
    tab.page.wait_for_selector("form[toolname=ping]", state="attached")
    tab.page.evaluate("async () => { window.early = execute(await findTool('ping'), {}) }")
    tab.page.wait_for_selector("form:tool-form-active", state="attached")
    held[0].continue_()
    expect(tab.form("ping").get_by_label("Access token")).to_be_visible()


def test_folds_work_without_scripts_and_print_reaches_inside(visit, site):
    tab = visit(site, java_script_enabled=False).go("api/")
    assert fold(tab, "find").bounding_box()["height"] <= 44
    locked = tab.page.locator("[data-webmcp-locked]").all()
    assert [form.get_attribute("data-webmcp-name") for form in locked] == ["find", "add", "ping", "files"]
    fold(tab, "find").locator("summary").first.click()
    expect(tab.form("find")).to_be_visible()
    expect(tab.form("add")).to_be_hidden()
    tab.page.emulate_media(media="print")
    assert fold(tab, "add").bounding_box()["height"] > 100


def test_the_browsers_search_for_text_opens_the_operation_that_has_it(tab):
    # A test cannot reach the Find bar. A link to a text uses the same search, and opens folds alike.
    tab.go("fixed/#:~:text=v1/files")
    expect(tab.form("files")).to_be_visible()
    expect(tab.form("add")).to_be_hidden()
    tab.page.wait_for_selector("#files + details form:not(:has(.webmcp-late))")
    assert started(tab) == ["files"]


def test_an_api_that_cannot_be_sent_has_its_styles_and_its_links(tab):
    tab.go("unsent/#echo")
    expect(tab.page.locator(".webmcp-reason")).to_be_visible()
    expect(tab.page.locator(".webmcp-method")).to_have_css("color", "rgb(255, 255, 255)")


def test_a_review_outlasts_the_first_links_within_the_page(tab, servers):
    tab.go("fixed/")
    tab.page.wait_for_load_state("networkidle")
    call = tab.start({"q": "a"}, "add")
    tab.form("add").get_by_role("link", name="Access token").click()
    expect(above(tab, "Access token")).to_be_focused()
    tab.page.keyboard.type("sesame")
    tab.page.go_back()
    tab.page.wait_for_load_state("networkidle")
    tab.settle("add")
    tab.press("add")
    assert (tab.answer(call), tokens_at(servers[0])) == ("Sent.", ["Bearer sesame"])
    tab.navigate("Home")
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_contain_text("Fixed")
