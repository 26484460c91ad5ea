"""The page menu, as a reader uses it."""

import json
import shlex
from base64 import b64decode
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.assets.views.test_accessibility import AXE, THEMES
from tests.support.sites import block, build_site, command, write, write_project

URL = "https://example.com/manual/"
ENDPOINT = "https://example.com/mcp?a=1&b='é'"
DOCS = {
    "index.md": "# Home\n\nSee [the kiln](kiln.md).\n\n```\n[a](b)\n\n\nc\n```",
    "kiln.md": "# Kiln\n\nHot é.\n\n" + block("autosubmit: true\noutput: x"),
}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def built(folder, theme="material", **settings):
    plugins = ["search", {"webmcp": {"site_tools": True, "page_menu": True, **settings}}]
    return build_site(folder, DOCS, theme=theme, plugins=plugins, site_url=URL, site_name="Kiln's Café")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    return built(tmp_path_factory.mktemp("menu"), theme, mcp_url=ENDPOINT)


@pytest.fixture
def tab(visit, site):
    return visit(site, permissions=CLIPBOARD).as_deployed_at(URL)


def button(tab, name="Copy page"):
    return tab.page.locator(".webmcp-menu").get_by_role("button", name=name)


def told(tab):
    return expect(tab.page.locator(".webmcp-menu-status"))


def copied(tab, name="Copy page"):
    button(tab, name).click()
    told(tab).to_have_text("Copied.")
    return tab.page.evaluate("navigator.clipboard.readText()")


def test_it_copies_the_page_that_is_shown(tab):
    home = f"# Home\n\nSee [the kiln]({URL}kiln/).\n\n```\n[a](b)\n\n\nc\n```\n"
    assert copied(tab.go()) == home
    tab.navigate("Kiln")
    assert copied(tab).startswith("# Kiln\n\nHot é.")
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_have_text("Home")
    assert copied(tab) == home
    assert [url for url in tab.requests if not url.startswith(tab.root)] == []


def test_the_404_page_has_no_menu_but_the_next_page_does(tab):
    tab.go("404.html", wait_until="networkidle")
    expect(button(tab)).to_have_count(0)
    tab.navigate("Kiln")
    assert copied(tab).startswith("# Kiln")


def test_the_write_begins_during_the_press_and_a_second_press_does_no_harm(tab):
    tab.go().page.evaluate("""() => {
      const [load, arrival] = [fetch, Promise.withResolvers()];
      window.arrive = arrival.resolve;
      window.fetch = (...request) => arrival.promise.then(() => load(...request));
      const write = navigator.clipboard.write.bind(navigator.clipboard);
      window.during = [];
      navigator.clipboard.write = (items) => (during.push(window.event?.type), write(items));
    }""")
    button(tab).dblclick()
    assert tab.page.evaluate("during") == ["click", "click"]
    told(tab).to_have_text("Copying…")
    tab.page.evaluate("arrive()")
    told(tab).to_have_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()").startswith("# Home")


@pytest.mark.parametrize("later", ["keys", "form"])
def test_a_slow_copy_does_not_overwrite_a_later_one(tab, later):
    page = tab.go("kiln/", wait_until="networkidle").page
    held = []
    page.route("**/*.md", lambda route: held.append(route))
    button(tab).click()
    if later == "keys":
        page.get_by_text("Hot é.").select_text()
        page.keyboard.press("Control+c")
    else:
        tab.result().get_by_role("button", name="Copy").click()
    told(tab).to_contain_text("was not copied")
    with page.expect_request_finished():
        held[0].continue_()
    assert page.evaluate("navigator.clipboard.readText()").strip() == ("Hot é." if later == "keys" else "x")


@pytest.mark.parametrize("reply", [None, {"status": 404}, {"body": "<p>Log in", "content_type": "text/html"}])
def test_a_failed_load_is_told_and_tried_again(tab, reply):
    tab.go().expect_error("index.md")
    tab.page.route("**/*.md", lambda route: route.fulfill(**reply) if reply else route.abort(), times=1)
    button(tab).click()
    told(tab).to_contain_text("could not be loaded")
    assert copied(tab).startswith("# Home")


def test_without_the_clipboard_api(tab):
    tab.go().page.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(tab).click()
    told(tab).to_have_text("Copied.")
    assert tab.page.evaluate("real.readText()").startswith("# Home")
    tab.page.evaluate("document.execCommand = () => false")
    button(tab).click()
    told(tab).to_contain_text("View as Markdown")
    button(tab, "Use with AI").click()
    button(tab, "server URL").click()
    told(tab).to_contain_text(ENDPOINT)


def test_the_keyboard(tab):
    toggle, keys = button(tab.go(), "Use with AI"), tab.page.keyboard
    button(tab).focus()
    for key in ("Tab", "Enter", "Tab"):
        keys.press(key)
    expect(tab.page.get_by_role("link", name="View as Markdown")).to_be_focused()
    keys.press("Escape")
    expect(toggle).to_be_focused()
    expect(toggle).to_have_attribute("aria-expanded", "false")
    keys.press("Space")
    expect(toggle).to_have_attribute("aria-expanded", "true")
    for _ in range(8):
        keys.press("Tab")
    expect(tab.page.locator(".webmcp-menu-list")).to_be_hidden()


def test_the_links_and_the_server(tab):
    button(tab.go("kiln/?secret=1#part"), "Use with AI").click()
    links = tab.page.locator(".webmcp-menu a").evaluate_all("(links) => links.map((link) => link.href)")
    view, chatgpt, claude, cursor, code = links
    assert view == f"{tab.root}kiln/index.md"
    assert all(f" {view} " in parse_qs(urlsplit(url).query)["q"][0] for url in (chatgpt, claude))
    assert unquote(json.loads(b64decode(parse_qs(urlsplit(cursor).query)["config"][0]))["url"]) == ENDPOINT
    assert json.loads(unquote(urlsplit(code).query))["name"] == "kiln-s-cafe"
    assert shlex.split(copied(tab, "Claude Code"))[-2:] == ["kiln-s-cafe", ENDPOINT]
    expect(button(tab, "Use with AI")).to_be_focused()


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_on_a_phone(visit, tmp_path, node_modules, theme):
    site = built(tmp_path, dict(THEMES[theme]), mcp_url=ENDPOINT)
    tab = visit(site, viewport={"width": 390, "height": 700}).go("kiln/")
    menu = tab.page.locator(".webmcp-menu")
    tab.page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    button(tab, "Use with AI").click()
    assert menu.evaluate(AXE) == []
    box = menu.locator("ul").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 390
    tab.page.mouse.click(5, 600)
    expect(menu.locator("ul")).to_be_hidden()
    tab.page.emulate_media(media="print")
    expect(menu).to_be_hidden()


def test_another_generators_site_with_a_router_a_policy_and_no_styles(visit, tmp_path):
    head = """<html lang=fr><head><meta http-equiv=Content-Security-Policy content="default-src 'self'">"""
    pages = {f"{name}.html": f"{head}</head><main><p>{name}</main>" for name in ("index", "a b", "c")}
    command("inject", write(tmp_path, pages), "--site-tools", "--page-menu", "--no-styles")
    tab = visit(tmp_path, permissions=CLIPBOARD).go("a%20b.html")
    for text in ("a b\n", "c\n"):
        button(tab, "Copier la page").click()
        told(tab).to_have_text("Copié.")
        assert tab.page.evaluate("navigator.clipboard.readText()") == text
        tab.page.evaluate("history.pushState(0, '', 'c'); document.querySelector('main').textContent = 'c'")
    assert [url for url in tab.requests if url.endswith(".css")] == []
    expect(tab.page.locator(".webmcp-menu li")).to_have_count(3)


def test_only_the_menu_carries_its_words(site, tmp_path):
    assert (site / "kiln/index.html").read_text("utf-8").count("Copy page") == 1
    for file in ("kiln/index.md", "search/search_index.json", "llms-full.txt"):
        assert "Copy page" not in (site / file).read_text("utf-8")
    assert "page-menu" not in (built(tmp_path, page_menu=False) / "kiln/index.html").read_text("utf-8")


def test_it_needs_site_tools(tmp_path):
    write(tmp_path, {"site/index.html": "<head></head>"})
    config = write_project(tmp_path, {}, plugins=[{"webmcp": {"page_menu": True}}])
    for options, fix in [
        (["--page-menu"], "add --site-tools"),
        (["--config-file", config], "site_tools: true"),
    ]:
        result = command("inject", tmp_path / "site", *options)
        assert result.exit_code != 0
        assert fix in result.stderr
