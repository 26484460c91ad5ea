"""Each test builds with the real neighbour, then calls a tool in Chromium."""

import json
import os
import re
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from textwrap import indent

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

from mkdocs_webmcp.built.inject.assets import inline_script
from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import (
    BARE_THEME,
    ECHO,
    ROOT,
    block,
    build_site,
    manifest_of,
    run_build,
    write,
    write_project,
)
from tests.support.visitor import Visitor, on_every_path

SUB_PATH = "https://example.com/docs/"
AUTO = "autosubmit: true\neffect: read-only\nfields: [{name: q, description: Zebra crossing}]\n"
# One form for each way in which a URL reaches the page.
FORMS = (
    block(AUTO + "handler: /h.js", "echo")
    + block(AUTO + "lookup: /t.csv", "find")
    + block(AUTO + "link: /next.md?q={{ q }}", "link")
    + block(AUTO + "action: /next.md", "go")
    + block(AUTO + "output: '{{ page.title }} \"{{ q | upper }}\"  <&>'", "say")
)
FILES = {"h.js": ECHO, "t.csv": "q\n" + "".join(f"row {n}\n" for n in range(999)), "next.md": "# Next"}
DOCS = {"index.md": "# Home\n\n[Forms](guide/forms.md)", "guide/forms.md": f"# Forms\n\n{FORMS}", **FILES}
SEARCH = ["search", "webmcp"]


def assert_answers(tab, title="Forms", next_url="next/"):
    assert tab.call({"q": "a"}, "echo") == '{"q":"a"}'
    assert tab.call_json({"q": "row 998"}, "find")["total"] == 1
    assert tab.call({"q": "a"}, "link") == f"{tab.root}{next_url}?q=a"
    assert tab.call({"q": "a"}, "say") == f'{title} "A"  <&>'
    expect(tab.form("say").get_by_role("button", name="Copy")).to_have_css("cursor", "pointer")
    tab.page.evaluate("setTimeout(() => startCall('go', { q: 'a' }))")
    expect(tab.page).to_have_url(f"{tab.root}{next_url}?q=a")


def run(module, *arguments, cwd):
    return subprocess.run([sys.executable, "-m", module, *arguments], cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
@pytest.mark.parametrize("directory_urls", [True, False])
def test_themes_under_a_sub_path(visit, tmp_path, theme, directory_urls):
    settings = {"site_url": SUB_PATH, "use_directory_urls": directory_urls, "plugins": SEARCH, "strict": True}
    end = "/" if directory_urls else ".html"
    assert_answers(
        visit(build_site(tmp_path, DOCS, theme=theme, **settings)).go(f"guide/forms{end}"),
        next_url=f"next{end}",
    )


@on_every_path
def test_instant_navigation_from_a_page_without_tools(visit, tmp_path):
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    tab = visit(build_site(tmp_path, DOCS, theme=theme, site_url=SUB_PATH)).as_deployed_at(SUB_PATH).go()
    tab.navigate("Forms")
    assert tab.call({"q": "a"}, "echo") == '{"q":"a"}'
    tab.navigate("Home")
    assert tab.tools() == []
    tab.navigate("Forms")
    assert tab.call({}, "echo") == "{}"
    assert tab.heard() == ["activated echo", "result echo"] * 2
    assert_answers(tab)


PICKER = block(
    "fields: [{name: os, type: radio, options: [linux, zebra], default: linux}]\noutput: get {{ os }}"
)
NO_ANSWER = re.compile("[Zz]ebra|Submit|JavaScript|Copy|Show more|not loaded")


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_search_has_a_forms_first_answer_and_not_its_controls(tmp_path, theme):
    page = f"# Forms\n\n{FORMS}{PICKER}\nAfterwards"
    site = build_site(tmp_path, DOCS | {"guide/forms.md": page}, theme=theme, plugins=SEARCH)
    index = (site / "search/search_index.json").read_text("utf-8")
    assert [text for text in ("Afterwards", "get linux", "row 19") if text not in index] == []
    assert NO_ANSWER.findall(index) == []
    assert "Zebra crossing" in (site / "guide/forms/index.html").read_text("utf-8")


def test_llmstxt_has_a_forms_first_answer_and_not_its_controls(visit, tmp_path):
    plugins = [{"llmstxt": {"sections": {"All": ["guide/forms.md"]}}}, "webmcp"]
    docs = DOCS | {"guide/forms.md": f"# Forms\n\n{FORMS}{PICKER}"}
    site = build_site(tmp_path, docs, plugins=plugins, site_url=SUB_PATH)
    text = (site / "guide/forms/index.md").read_text("utf-8")
    assert ("```\nget linux\n```" in text, "| row 19 |" in text, NO_ANSWER.findall(text)) == (True, True, [])
    assert_answers(visit(site).go("guide/forms/"))


@pytest.mark.parametrize("url", ["blog/2030/01/02/post/", "blog/", "blog/archive/2030/"])
def test_materials_blog(visit, tmp_path, url):
    post = f"---\ndate: 2030-01-02\n---\n\n# Post\n\n{FORMS.replace('/h.js', '../../h.js')}"
    docs = {"index.md": "", "blog/index.md": "# Blog", "blog/posts/a.md": post, **FILES}
    site = build_site(
        tmp_path, docs, theme="material", plugins=["blog", "webmcp"], site_url=SUB_PATH, strict=True
    )
    assert [len(tool["pages"]) for tool in manifest_of(site)["tools"]] == [3] * 5
    assert_answers(visit(site).go(url), "Post")


def test_dirty_builds(visit, tmp_path):
    site = build_site(tmp_path, DOCS)
    before = (site / "guide/forms/index.html").read_bytes()
    write(tmp_path, {"docs/new.md": block("output: new")})
    run_build(tmp_path / "mkdocs.yml", dirty=True)
    assert (site / "guide/forms/index.html").read_bytes() == before
    assert len(manifest_of(site)["tools"]) == 6
    assert_answers(visit(site).go("guide/forms/"))


def test_the_404_page_at_any_depth(visit, tmp_path):
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    tab = visit(build_site(tmp_path, DOCS, theme="material", plugins=plugins, site_url=SUB_PATH)).go("a/b/c/")
    assert tab.call_json({"query": "next"}, "search_docs")["results"][0]["url"] == tab.root + "next/"


def test_mkdocs_serve(browser, tmp_path):
    with mkdocs_serve(write_project(tmp_path, DOCS, theme="material", site_url=SUB_PATH)) as url:
        assert eventually_shows(url + "docs/webmcp.json", "echo")
        with browser.new_page() as page:
            assert_answers(Visitor(page, url + "docs/").go("guide/forms/"))


def test_static_i18n(visit, tmp_path, caplog):
    languages = [{"locale": code, "name": code, "default": code == "en"} for code in ("en", "fr", "ja")]
    docs = {
        "index.md": block("fields: [{name: q, default: a}]\nhandler: h.js\neffect: read-only"),
        "h.js": ECHO,
    }
    plugins = ["search", "webmcp", {"i18n": {"languages": languages}}]
    with caplog.at_level("INFO", "mkdocs.plugins"):
        site = build_site(tmp_path, docs, theme="material", plugins=plugins, site_url=SUB_PATH)
    assert caplog.text.count("[needless-review]") == 1
    assert [(tool["lang"], tool["pages"]) for tool in manifest_of(site)["tools"]] == [
        ("en", ["./"]),
        ("fr", ["fr/"]),
        ("ja", ["ja/"]),
    ]
    tab = visit(site)
    for url, buttons, done in [
        ("", ["Submit", "Decline"], "Done."),
        ("fr/", ["Envoyer", "Refuser"], "Terminé."),
        ("ja/", ["送信", "拒否"], "完了しました。"),
    ]:
        call = tab.go(url).start()
        expect(tab.form().locator("button")).to_have_text(buttons)
        tab.press()
        assert tab.answer(call) == '{"q":"a"}'
        expect(tab.status()).to_have_text(done)


def test_every_language_has_every_phrase():
    def placeholders(path):
        sections = json.loads(path.read_bytes())
        return {
            (part, key): set(re.findall(r"{\w+}", text))
            for part in sections
            for key, text in sections[part].items()
        }

    english, *others = map(placeholders, sorted((ROOT / "mkdocs_webmcp/locales").glob("*.json")))
    assert others == [english, english]


def test_minify(visit, tmp_path):
    minify = {"minify": {"minify_html": True, "htmlmin_opts": {"remove_comments": True}}}
    site = build_site(tmp_path, DOCS, theme="material", plugins=["webmcp", minify], strict=True)
    page = (site / "guide/forms/index.html").read_text("utf-8")
    assert ("toolname=echo" in page, "base64" in page) == (True, False)
    assert_answers(visit(site).go("guide/forms/"))


def test_macros(visit, tmp_path):
    page = f"# {{{{ 'forms' | capitalize }}}}\n\n{{% raw %}}\n{FORMS}{{% endraw %}}"
    site = build_site(tmp_path, DOCS | {"guide/forms.md": page}, plugins=["macros", "webmcp"], strict=True)
    assert_answers(visit(site).go("guide/forms/"))


@pytest.mark.parametrize("plugins", [["macros", "webmcp"], ["webmcp", "macros"]])
def test_macros_leaves_a_block_alone(tmp_path, plugins):
    def form(name):
        fields = "fields: [{name: gpu, type: checkbox, default: true}]"
        return block(fields + "\noutput: 'kiln{% if gpu %}[{{ 1 + 1 }}]{% endif %}{# x #}'", name)

    page = (
        f"{{{{ 'macros' | upper }}}}\n\n{form('plain')}\n{{% raw %}}\n{form('raw')}{{% endraw %}}\n\n"
        f"!!! note\n\n{indent(form('indented'), '    ')}\n{{% include 'included.txt' %}}\n\n"
        '--8<-- "snippet.txt"\n'
    )
    docs = {"index.md": page, "included.txt": form("included"), "snippet.txt": form("snippet")}
    extensions = ["admonition", {"pymdownx.snippets": {"base_path": [str(tmp_path / "docs")]}}]
    site = build_site(tmp_path, docs, plugins=plugins, markdown_extensions=extensions, strict=True)
    soup = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    assert soup.p.text == "MACROS"
    assert ["kiln[2]" in one.text for one in soup.select(".webmcp-result")] == [True] * 5


def test_each_languages_copy_of_a_partly_published_file_is_left_out(tmp_path):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]
    docs = {
        "index.md": block("lookup: {data: staff.csv, columns: [name]}"),
        "index.fr.md": "Bonjour",
        "staff.csv": "name,salary\nAda,1",
    }
    site = build_site(
        tmp_path, docs, theme="material", plugins=["webmcp", {"i18n": {"languages": languages}}]
    )
    assert list(site.rglob("*.csv")) == []


def test_the_documented_content_security_policy(visit, tmp_path):
    policy = re.search(r"Content-Security-Policy: (.*)", (ROOT / "docs/compatibility.md").read_text("utf-8"))[
        1
    ]
    assert "unsafe" not in policy
    assert b64encode(sha256(inline_script().encode()).digest()).decode() in policy
    meta = f'<head><meta http-equiv="Content-Security-Policy" content="{policy}">'
    write(tmp_path, {"strict/main.html": BARE_THEME.replace("<head>", meta)})
    tab = visit(build_site(tmp_path, DOCS, theme={"name": None, "custom_dir": "strict"}))
    tab.page.on(
        "console", lambda message: "Content Security" in message.text and tab.errors.append(message.text)
    )
    assert_answers(tab.go("guide/forms/"))


def test_a_policy_that_blocks_the_inline_script_leaves_forms_working(visit, tmp_path):
    meta = """<head><meta http-equiv="Content-Security-Policy" content="default-src 'self'">"""
    write(tmp_path, {"strict/main.html": BARE_THEME.replace("<head>", meta)})
    assert_answers(
        visit(build_site(tmp_path, DOCS, theme={"name": None, "custom_dir": "strict"})).go("guide/forms/")
    )


def test_properdocs(visit, tmp_path):
    config = write_project(tmp_path, DOCS, theme="material", site_url=SUB_PATH)
    built = run("properdocs", "build", "--strict", "-f", config, cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    assert_answers(visit(tmp_path / "site").go("guide/forms/"))


def test_redirects(visit, tmp_path):
    redirects = {"redirect_maps": {"old.md": "guide/forms.md", "away.md": "https://example.org/"}}
    plugins = ["search", {"webmcp": {"site_tools": True}}, {"redirects": redirects}]
    site = build_site(tmp_path, DOCS, plugins=plugins, strict=True)
    assert run("mkdocs_webmcp", "verify", site, cwd=tmp_path).stdout == "Pages opened: 5. Differences: 0.\n"
    tab = visit(site).go("old/", wait_until="commit")
    tab.page.wait_for_url("**/guide/forms/")
    assert_answers(tab)


def test_mike(visit, tmp_path, monkeypatch):
    scripts = Path(sys.executable).parent
    monkeypatch.setenv("PATH", str(scripts), prepend=os.pathsep)
    write_project(tmp_path, DOCS, theme="material", site_url=SUB_PATH)
    for line in [
        "git init",
        "git config user.name Author",
        "git config user.email author@example.com",
        "git commit --allow-empty --message Start",
        "mike deploy 1.0",
        "git worktree add published gh-pages",
    ]:
        subprocess.run(line.split(), cwd=tmp_path, check=True)
    site = tmp_path / "published/1.0"
    assert manifest_of(site)["site"]["url"] == f"{SUB_PATH}1.0/"
    assert_answers(visit(site).go("guide/forms/"))


class TestMonorepo:
    def build(self, folder, docs, index="# Home"):
        write_project(folder / "team", docs, site_name="api", nav=[name for name in docs if ".md" in name])
        nav = ["index.md", {"API": "!include ./team/mkdocs.yml"}]
        return build_site(folder, {"index.md": index}, plugins=["webmcp", "monorepo"], nav=nav)

    def test_a_form_answers_and_findings_name_its_source(self, visit, tmp_path, caplog, monkeypatch):
        monkeypatch.chdir(tmp_path)
        with caplog.at_level("INFO", "mkdocs.plugins"):
            site = self.build(tmp_path, {"a.md": block("effect: read-only\nhandler: h.js"), "h.js": ECHO})
        assert "webmcp: team/docs/a.md:" in caplog.text
        tab = visit(site).go("api/a/")
        call = tab.start()
        tab.press()
        assert tab.answer(call) == "{}"

    def test_problems_name_the_authors_files(self, tmp_path, caplog, monkeypatch):
        monkeypatch.chdir(tmp_path)
        docs = {"a.md": block("titel: x"), "b.md": block("lookup: t.csv"), "t.csv": "\n"}
        with pytest.raises(Abort):
            self.build(tmp_path, docs, index=block("titel: x"))
        places = set(re.findall(r"webmcp: (\S+:\d+): ", caplog.text))
        assert places == {"docs/index.md:4", "team/docs/a.md:4", "team/docs/t.csv:1"}


class TestEncryptContent:
    def build(self, folder, secret, **config):
        docs = DOCS | {"secret.md": f"---\npassword: Tr0ub4dor-and-3-horses-staple\n---\n\n{secret}"}
        plugins = ["search", {"webmcp": {"site_tools": True}}, {"encryptcontent": {"kdf_pow": 1}}]
        return build_site(folder, docs, theme="material", plugins=plugins, **config)

    def test_a_dead_form_is_a_warning_and_nothing_of_it_is_published(self, visit, tmp_path, caplog):
        write(tmp_path, {"docs/.private.csv": "q\n" + "".join(f"hush {n}\n" for n in range(999))})
        site = self.build(tmp_path, block(AUTO + "lookup: .private.csv", "hush"))
        (record,) = (one for one in caplog.records if "encrypts this form" in one.message)
        assert record.levelname == "WARNING"
        assert re.search("docs/secret.md: 'hush': .* will not work", record.message)
        assert [path for path in site.rglob("*") if path.is_file() and b"hush" in path.read_bytes()] == []
        assert_answers(visit(site).go("guide/forms/"))

    def test_a_form_that_needs_no_script_passes_a_strict_build(self, tmp_path, caplog):
        with caplog.at_level("INFO", "mkdocs.plugins"):
            self.build(tmp_path, block("action: next.md"), strict=True)
        assert "'t': encryptcontent encrypts this form" in caplog.text
