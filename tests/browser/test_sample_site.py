from playwright.sync_api import expect

from mkdocs_webmcp.built.site import Site, url_of
from tests.support.sites import manifest_of
from tests.support.visitor import as_registered


def test_the_manifest_is_what_the_browser_registers_on_every_page(visit, sample_site):
    tab, tools = visit(sample_site), manifest_of(sample_site)["tools"]
    assert len(tools) >= 4
    for url in map(url_of, Site(sample_site).page_paths()):
        listed = [tool for tool in tools if url in tool["pages"]]
        assert as_registered(tab.go(url).tools()) == as_registered(listed), url


def test_search_cars(visit, sample_site):
    tab = visit(sample_site).go("cars/")
    assert tab.call_json({"make": "bmw", "model": "330"}, "search-cars")["rows"][0]["model"] == "330i"
    tab.page.get_by_label("Vehicle Make").fill("Ford")
    tab.page.get_by_label("Vehicle Model").fill("150")
    tab.press("search-cars")
    expect(tab.result("search-cars")).to_contain_text("F-150")


def test_plan_test_drive(visit, sample_site):
    tab, name = visit(sample_site).go("test-drive/"), "plan-test-drive"
    assert "closed on Sundays" in tab.call({"car": "BMW 330i", "day": "2030-01-06"}, name)
    call = tab.start({"car": "BMW 330i", "day": "2030-01-07"}, name)
    tab.press(name)
    assert tab.answer(call) == "Saved: the BMW 330i on 2030-01-07, town route."


def test_search_manual(visit, sample_site):
    tab = visit(sample_site).go()
    tab.page.get_by_label("Search the manual").fill("licence")
    tab.press("search-manual")
    expect(tab.page.locator(".md-search-result")).to_contain_text("Bring your driving licence")


def test_convert_pressure(visit, sample_site):
    assert visit(sample_site).go("tyres/").call({"psi": 32}, "convert-pressure") == "32 psi is 2.21 bar"
