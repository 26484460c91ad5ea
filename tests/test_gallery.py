"""The manual builds strictly, and each of its live forms shows its source, answers and is accessible."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.assets.views.test_accessibility import AXE
from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import ROOT, command, manifest_of, run_build
from tests.support.visitor import Visitor, as_registered

CONFIG = ROOT / "mkdocs.yml"
SITE_TOOLS = {"list_pages", "read_page", "search_docs"}
NEED_A_SERVER = {"send-page-feedback"}
IN_REVIEW = "An agent filled in this form."
CALLS = {
    "install-mkdocs-webmcp": (
        {"installer": "uv", "extras": ["mcp"]},
        "uv pip install './mkdocs-webmcp[mcp]'",
    ),
    "install-ember": (
        {"os": "macos", "build": "nightly"},
        "--pre ember --index-url https://example.com/whl/nightly/cpu",
    ),
    "install-cascade": ({"method": "docker", "release": "26.10", "python": "3.10"}, "base:26.10-py3.10"),
    "write-job-script": ({"queue": "gpu", "job": "a b", "nodes": 8, "hours": 12}, "--job-name='a b'"),
    "configure-beacon": ({"url": "https://example.com", "mail": True}, 'from: "beacon@example.com"'),
    "write_kiln_toml": ({"project": "raku", "sources": {"glaze": {"path": "../glaze"}}}, 'path = "../glaze"'),
    "size-shared-memory": ({"width": 3840, "height": 2160, "cameras": 1}, "shm_size: 278mb"),
    "find-software": ({"words": "genealign 2.15"}, '{"total":1,'),
    "find-security-checks": ({"language": "C"}, '{"total":2,'),
    "listKilns": ({"fuel": "gas"}, "Ask the person"),
    "getKiln": ({"id": 2}, "Ask the person"),
    "createKiln": ({"name": "Raku", "fuel": "gas", "max_temp": 1000}, IN_REVIEW),
    "uploadLog": ({"id": 2}, IN_REVIEW),
    "deleteKiln": ({"id": 2}, IN_REVIEW),
    "send-page-feedback": ({}, "Validation failed: helpful"),
}


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    """With every form live, as under `mkdocs serve`."""
    hooks = ["docs/hooks/source_tabs.py"]
    return run_build(CONFIG, site_dir=str(tmp_path_factory.mktemp("gallery")), strict=True, hooks=hooks)


@pytest.fixture(scope="module")
def served():
    with mkdocs_serve(CONFIG) as root:
        assert eventually_shows(root, "Gallery")
        yield root


def forms_of(site):
    return [tool for tool in manifest_of(site)["tools"] if tool["name"] not in SITE_TOOLS]


def pages_of(site):
    return {tool["name"]: tool["pages"][0] for tool in forms_of(site)}


def code_in(site, page):
    html = BeautifulSoup((site / page / "index.html").read_text("utf-8"), "html.parser")
    return [code.text.strip() for code in html.select("article pre > code")]


def block_of(page):
    source = ROOT / "docs" / ("index.md" if page == "./" else f"{page[:-1]}.md")
    return re.search(r"(?ms)^```webmcp-form$.*?^```$", source.read_text("utf-8"))[0]


def outcome_of_call(tab, name):
    """What the agent is told or, if the call waits for the person, what the form says."""
    arguments, expected = CALLS[name]
    if expected != IN_REVIEW:
        return tab.call(arguments, name)
    tab.start(arguments, name)
    tab.expect_state("review", name)
    return tab.form(name).text_content()


def test_each_form_is_shown_with_its_source_and_data(gallery):
    for page in pages_of(gallery).values():
        assert block_of(page) in code_in(gallery, page)
    shown = [code for page in pages_of(gallery).values() for code in code_in(gallery, page)]
    files = {file.name: file.read_text("utf-8").strip() for file in (ROOT / "docs/gallery/data").iterdir()}
    assert [name for name, text in files.items() if text not in shown] == []


def test_a_built_manual_shows_only_the_source_of_forms_that_need_a_server(tmp_path, gallery):
    site = run_build(CONFIG, site_dir=str(tmp_path), strict=True)
    assert {tool["name"] for tool in manifest_of(site)["tools"]} == set(CALLS) - NEED_A_SERVER | SITE_TOOLS
    for page in map(pages_of(gallery).get, NEED_A_SERVER):
        assert code_in(site, page) == [block_of(page)]
    assert not (site / "hooks").exists()


def test_the_audit_finds_nothing(gallery):
    assert json.loads(command("audit", gallery, "--format", "json").stdout)["findings"] == []


def test_each_widget_is_registered_as_the_manifest_says_and_answers(visit, gallery):
    tab, tools = visit(gallery), forms_of(gallery)
    assert {tool["name"] for tool in tools} == set(CALLS)
    for tool in tools:
        _, answer = CALLS[tool["name"]]
        tab.go(tool["pages"][0], wait_until="networkidle")
        registered = [one for one in tab.tools() if one["name"] not in SITE_TOOLS]
        on_page = [one for one in tools if one["pages"] == tool["pages"]]
        assert as_registered(registered) == as_registered(on_page)
        assert answer in outcome_of_call(tab, tool["name"])


@pytest.mark.parametrize(("scheme", "palette"), [("light", "default"), ("dark", "slate")])
def test_axe_finds_nothing(visit, gallery, node_modules, scheme, palette):
    tab = visit(gallery, color_scheme=scheme)
    tab.page.add_init_script(path=node_modules / "axe-core/axe.min.js")
    found = []
    for name, page in pages_of(gallery).items():
        outcome_of_call(tab.go(page), name)
        expect(tab.page.locator("body")).to_have_attribute("data-md-color-scheme", palette)
        found += tab.form(name).evaluate(AXE)
    assert found == []


def test_feedback_is_sent_with_the_pages_url_under_serve(browser, served):
    with browser.new_context() as context:
        tab = Visitor(context.new_page(), served).go("gallery/feedback/")
        with tab.page.expect_request("**/api/feedback") as sent:
            tab.page.get_by_label("Yes").click()
        assert sent.value.post_data_json == {"url": "/gallery/feedback/", "helpful": "yes"}
        expect(tab.status("send-page-feedback")).to_have_text("Thank you!")


def test_the_api_console_works_with_one_token_under_serve(browser, served):
    with browser.new_context() as context:
        tab = Visitor(context.new_page(), served).go("gallery/console/")

        def confirmed(arguments, name):
            tab.leave_field()
            call = tab.start(arguments, name)
            tab.expect_state("review", name)
            tab.press(name)
            return tab.answer(call)

        tab.page.locator(".webmcp-access").get_by_label("Access token").fill("demo")
        assert [kiln["name"] for kiln in tab.call_json({"fuel": "electric"}, "listKilns")] == ["Ember"]
        assert tab.call({"id": 3}, "getKiln").endswith("(HTTP 404). There is no such kiln.")
        kiln = {"name": "Raku", "fuel": "gas", "max_temp": 1000, "schedule": [{"temp": 600}, {"temp": 1240}]}
        assert "schedule[1].temp (This kiln reaches only 1000 °C.)" in confirmed(kiln, "createKiln")
        file = {"name": "log.csv", "mimeType": "text/csv", "buffer": b"0,20\n"}
        tab.page.locator("summary", has_text="Upload a firing log").click()
        tab.form("uploadLog").locator("[type=file]").set_input_files(file)
        assert json.loads(confirmed({"id": 1}, "uploadLog")) == {"name": "log.csv", "bytes": 5}
        confirmed({"id": 1}, "deleteKiln")
        tab.expect_state("done", "deleteKiln")


def test_arrow_keys_pass_over_a_greyed_out_option_without_choosing_it(visit, gallery):
    page = visit(gallery).go("gallery/install/", wait_until="networkidle").page
    page.get_by_label("Windows").check()
    expect(page.get_by_label("ROCm")).to_be_disabled()
    page.get_by_label("CUDA").press("ArrowRight")
    expect(page.get_by_label("CUDA")).to_be_checked()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".webmcp-result")).to_contain_text("stable/cpu")


def test_the_config_generator_writes_its_users_and_resets_them(visit, gallery):
    page = visit(gallery).go("gallery/config/", wait_until="networkidle").page
    file = page.get_by_role("tabpanel", name="server.yml")
    page.get_by_role("button", name="Add a row").click()
    page.keyboard.type("bo")
    expect(file).to_contain_text('login: "bo"')
    page.get_by_role("button", name="Reset to defaults").click()
    expect(file).not_to_contain_text('login: "bo"')
    expect(page.get_by_label("Login")).to_have_value("ada")
    page.get_by_role("button", name="Undo").click()
    expect(file).to_contain_text('login: "bo"')


def test_a_file_keeps_its_lines_on_a_phone_and_scrolls_by_keyboard(visit, gallery):
    tab = visit(gallery, viewport={"width": 320, "height": 800}).go(
        "gallery/config/", wait_until="networkidle"
    )
    file = tab.result("configure-beacon").locator("pre:visible")
    expect(file).to_have_count(1)  # Every file shows until the script has made tabs of them.
    file.press("ArrowRight")
    expect(file).not_to_have_js_property("scrollLeft", 0)
