"""`llms.txt` under the format's reference parser, translations, and Zensical with the page menu."""

import pytest
from playwright.sync_api import expect

from tests.assets.test_page_menu import CLIPBOARD, URL, button, copied
from tests.built.text.test_llms import DOCS, NAV, OUTLINE, PLUGINS, outline
from tests.ecosystem.test_zensical import build, project
from tests.support.sites import block, build_site, command


def parsed(site):
    return pytest.importorskip("llms_txt").parse_llms_file((site / "llms.txt").read_text("utf-8"))


@pytest.mark.parametrize("description", [None, "Trees."])
def test_the_reference_parser_finds_every_page_and_tool(tmp_path, description):
    docs = DOCS | {"start.md": "# `list[int]` \\\\] (x)\n\n" + block("output: x"), "a (b).md": "# c"}
    site = build_site(tmp_path, docs, nav=NAV, theme="mkdocs", plugins=PLUGINS, site_description=description)
    file = parsed(site)
    assert (file.title, file.summary) == ("Test", description)
    assert [link.title for link in file.sections.pop("WebMCP tools")] == ["t"]
    urls = {link.url for links in file.sections.values() for link in links}
    assert len(urls) == len(docs)
    assert "a%20%28b%29/index.md" in urls


def test_each_language_follows_its_nav(tmp_path):
    pytest.importorskip("mkdocs_static_i18n")
    french = {"locale": "fr", "name": "fr", "nav_translations": {"Guide": "Manuel"}}
    plugins = [*PLUGINS, {"i18n": {"languages": [{"locale": "en", "name": "en", "default": True}, french]}}]
    docs = {f"{name}{end}.md": f"# {name}{end}" for name in ("index", "z", "a") for end in ("", ".fr")}
    nav = ["index.md", {"Guide": ["z.md", "a.md"]}]
    site = build_site(tmp_path, docs, nav=nav, theme="material", plugins=plugins)
    assert outline(site) == "Pages, index, Guide, z, a, fr, index.fr, fr / Manuel, z.fr, a.fr"


@pytest.mark.parametrize("has_own_button", [False, True])
def test_zensical(visit, tmp_path, has_own_button):
    pytest.importorskip("zensical")
    theme = {"name": "material", "font": False, "features": ["navigation.instant", "content.action.copy"]}
    llmstxt = [{"llmstxt": {"sections": {"All": ["*.md"]}}}] if has_own_button else []
    project(tmp_path, DOCS, nav=NAV, theme=theme, site_url=URL, plugins=["search", *llmstxt])
    build(tmp_path)
    site = tmp_path / "site"
    command("inject", site, "--site-tools", "--page-menu", "--site-url", URL)
    tab = visit(site, permissions=CLIPBOARD).as_deployed_at(URL).go("start/")
    tab.navigate("news")
    expect(button(tab, "Use with AI")).to_be_visible()
    expect(tab.page.locator("[data-md-copy-url], .webmcp-menu > .webmcp-menu-copy")).to_have_count(1)
    expect(button(tab)).to_have_count(0 if has_own_button else 1)
    if not has_own_button:
        assert copied(tab) == "# news\n"
        assert outline(site) == OUTLINE
