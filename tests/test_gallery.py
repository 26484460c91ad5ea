"""The gallery builds strictly, and each widget answers and is accessible."""

import json

import pytest
from playwright.sync_api import expect

from tests.assets.views.test_accessibility import AXE
from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import ROOT, command, manifest_of, run_build
from tests.support.visitor import Visitor, as_registered

CONFIG = ROOT / "gallery/mkdocs.yml"
CALLS = {
    "install-ember": (
        {"os": "macos", "build": "nightly"},
        "--pre ember --index-url https://example.com/whl/nightly/cpu",
    ),
    "install-cascade": ({"method": "docker", "release": "26.10", "python": "3.10"}, "base:26.10-py3.10"),
    "write-job-script": ({"queue": "gpu", "job": "a b", "nodes": 8, "hours": 12}, "--job-name='a b'"),
    "configure-beacon": ({"url": "https://example.com", "mail": True}, 'from: "beacon@example.com"'),
    "size-shared-memory": ({"width": 3840, "height": 2160, "cameras": 1}, "shm_size: 278mb"),
    "find-software": ({"words": "genealign 2.15"}, '{"total":1,'),
    "find-security-checks": ({"language": "C"}, '{"total":2,'),
    "get-kiln": ({"id": 2}, "Ask the person"),
    "send-page-feedback": ({"helpful": "no"}, "Validation failed: comment"),
}


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return run_build(CONFIG, site_dir=str(tmp_path_factory.mktemp("gallery")), strict=True)


def pages_of(site):
    return {tool["name"]: tool["pages"][0] for tool in manifest_of(site)["tools"]}


def test_the_audit_finds_nothing(gallery):
    assert json.loads(command("audit", gallery, "--format", "json").stdout)["findings"] == []


def test_each_widget_is_registered_as_the_manifest_says_and_answers(visit, gallery):
    tab, tools = visit(gallery), manifest_of(gallery)["tools"]
    assert {tool["name"] for tool in tools} == set(CALLS)
    for tool in tools:
        arguments, answer = CALLS[tool["name"]]
        tab.go(tool["pages"][0], wait_until="networkidle")
        assert as_registered(tab.tools()) == as_registered([tool])
        assert answer in tab.call(arguments, tool["name"])


@pytest.mark.parametrize(("scheme", "palette"), [("light", "default"), ("dark", "slate")])
def test_axe_finds_nothing(visit, gallery, node_modules, scheme, palette):
    tab = visit(gallery, color_scheme=scheme)
    tab.page.add_init_script(path=node_modules / "axe-core/axe.min.js")
    found = []
    for name, page in pages_of(gallery).items():
        tab.go(page).call(CALLS[name][0], name)
        expect(tab.page.locator("body")).to_have_attribute("data-md-color-scheme", palette)
        found += tab.form(name).evaluate(AXE)
    assert found == []


def test_feedback_is_sent_with_the_pages_url_under_serve(browser):
    with mkdocs_serve(CONFIG) as root, browser.new_context() as context:
        assert eventually_shows(root, "Widget gallery")
        tab = Visitor(context.new_page(), root).go("feedback/")
        tab.page.get_by_label("Yes").check()
        with tab.page.expect_request("**/api/feedback") as sent:
            tab.press("send-page-feedback")
        assert sent.value.post_data_json == {"url": "feedback/", "helpful": "yes"}
        expect(tab.status("send-page-feedback")).to_have_text("Thank you!")


def test_the_api_console_gets_a_kiln_under_serve(browser):
    with mkdocs_serve(CONFIG) as root, browser.new_context() as context:
        assert eventually_shows(root, "Widget gallery")
        tab = Visitor(context.new_page(), root).go("console/")
        tab.page.get_by_label("API token").fill("demo")
        assert json.loads(tab.call({"id": 2}, "get-kiln"))["name"] == "Ember"
        assert tab.call({"id": 3}, "get-kiln").endswith("(HTTP 404). There is no such kiln.")


def test_arrow_keys_pass_over_a_greyed_out_option_without_choosing_it(visit, gallery):
    page = visit(gallery).go("install/", wait_until="networkidle").page
    page.get_by_label("Windows").check()
    expect(page.get_by_label("ROCm")).to_be_disabled()
    page.get_by_label("CUDA").press("ArrowRight")
    expect(page.get_by_label("CUDA")).to_be_checked()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".webmcp-result")).to_contain_text("stable/cpu")


def test_a_file_keeps_its_lines_on_a_phone_and_scrolls_by_keyboard(visit, gallery):
    tab = visit(gallery, viewport={"width": 320, "height": 800}).go("config/", wait_until="networkidle")
    file = tab.result("configure-beacon").locator("pre").last
    file.press("ArrowRight")
    expect(file).not_to_have_js_property("scrollLeft", 0)
