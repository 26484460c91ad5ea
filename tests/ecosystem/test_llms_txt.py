"""`llms.txt` under the format's reference parser, translations, and Zensical with the page menu."""

import re

import pytest
from playwright.sync_api import expect

from tests.assets.test_page_menu import CLIPBOARD, URL, button, copied
from tests.built.text.test_llms import DOCS, NAV, OUTLINE, PLUGINS, outline
from tests.ecosystem.test_zensical import build, project
from tests.support.sites import block, build_site, command, manifest_of, run_build, write, write_project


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


ENDPOINT = "https://mcp.example.com/mcp"
WITH_A_FORM = {"index.md": "# Home", "fire.md": "# Fire\n\n" + block("output: x", "fire")}
LLMSTXT = {"llmstxt": {"sections": {"Tools": [{"f*.md": "Hot"}]}, "full_output": "llms-full.txt"}}


def assert_shares_the_index(site):
    sections = {title: [link.title for link in links] for title, links in parsed(site).sections.items()}
    assert sections == {"Tools": ["Fire"], "WebMCP tools": ["fire"]}
    assert (site / "llms.txt").read_text("utf-8").count(ENDPOINT) == 1
    for name in ("fire/index.md", "llms-full.txt"):
        assert (site / name).read_text("utf-8").count('it is the tool "fire"') == 1


@pytest.mark.parametrize("order", [1, -1])
def test_the_index_of_mkdocs_llmstxt_gains_the_tools_and_the_endpoint(tmp_path, order):
    plugins = ["search", LLMSTXT, {"webmcp": {"site_tools": True, "mcp_url": ENDPOINT}}][::order]
    site = build_site(tmp_path, WITH_A_FORM, plugins=plugins, site_url=URL)
    assert_shares_the_index(site)
    command("inject", site, "--site-tools", "--mcp-url", ENDPOINT)
    assert_shares_the_index(site)
    write(tmp_path, {"docs/fire.md": WITH_A_FORM["fire.md"]})
    assert_shares_the_index(run_build(tmp_path / "mkdocs.yml", dirty=True))


def test_zensicals_copies_are_replaced_and_its_index_gains_the_tools(tmp_path):
    pytest.importorskip("zensical")
    project(tmp_path, WITH_A_FORM, site_url=URL, plugins=["search", LLMSTXT])
    build(tmp_path)
    site = write(tmp_path / "site", {"index.md": "Mine"})
    for _ in range(2):
        command("inject", site, "--site-tools", "--site-url", URL, "--mcp-url", ENDPOINT)
        assert_shares_the_index(site)
    assert (site / "index.md").read_text() == "Mine"


def test_the_root_of_materials_projects_leaves_a_project_as_it_was_built(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # That plugin finds the root's configuration from the working directory.
    settings = {"theme": "material", "plugins": PLUGINS}
    inner = write_project(tmp_path / "projects/kiln", WITH_A_FORM, site_url=f"{URL}kiln/", **settings)
    site = build_site(
        tmp_path, {"index.md": "# Root"}, theme="material", site_url=URL, plugins=["projects", *PLUGINS]
    )
    alone = run_build(inner, site_dir=str(tmp_path / "alone"))
    for name in ("fire/index.html", "fire/index.md"):
        insertions = (
            re.findall("<!--webmcp-->.*?<!--/webmcp-->|^>.*", (one / name).read_text("utf-8"))
            for one in (site / "kiln", alone)
        )
        assert next(insertions) == next(insertions) != []
    in_root, own = (
        next(tool for tool in manifest_of(one)["tools"] if tool["name"] == "fire") for one in (site, alone)
    )
    assert in_root == own | {"pages": ["kiln/fire/"]}
    assert "kiln/fire/" in visit(site).go("kiln/").call({"query": "fire"}, "search_docs")
