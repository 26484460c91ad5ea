import re

import pytest

from mkdocs_webmcp.built.site import Site
from tests.support.sites import BARE_THEME, block, build_site, command, manifest_of, write

FORM = "<FORM TOOLNAME=t tooldescription='a > b'><button></button></FORM>"
DECOY = '<form toolname="x" tooldescription="d">'


@pytest.mark.parametrize(
    "before",
    [
        f"<!-- {DECOY} -->",
        f"<script>html = '{DECOY}'</script><textarea>{DECOY}</textarea>",
        f"<template><template></template>{DECOY}</form></template>",
        f"<a title='{DECOY}' href=x=y>it's</a><form></form>",
        "<meta charset=latin1>caf\xe9\r\n<P   CLASS=a>",
    ],
)
def test_markup_goes_in_before_the_first_real_form_and_nothing_else_changes(tmp_path, before):
    command("inject", write(tmp_path, {"a/b.html": (before + FORM).encode("latin-1")}))
    injected = (tmp_path / "a/b.html").read_bytes().decode("latin-1")
    assert re.fullmatch(
        f"{re.escape(before)}<!--webmcp--><script .*<!--/webmcp-->{re.escape(FORM)}", injected
    )


def test_a_second_run_changes_only_what_its_flags_do(tmp_path):
    original = f"<html><head></head><body>{FORM}"
    write(
        tmp_path,
        {"index.html": original, "bare.html": "<head></head>", "proof.html": "token: 1", "search.json": ""},
    )

    def pages_after(*flags):
        assert command("inject", tmp_path, *flags).exit_code == 0
        return {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.html")}

    first = pages_after("--site-tools")
    assert (first["proof.html"], len(manifest_of(tmp_path)["tools"])) == ("token: 1", 4)
    assert pages_after("--site-tools") == first
    last = pages_after("--no-styles", "--manifest", "api/tools.json")
    assert (last["bare.html"], last["index.html"].count("<script"), "stylesheet" in last["index.html"]) == (
        "<head></head>",
        2,  # The phrases, and the script for hand-written forms.
        False,
    )
    assert (tmp_path / "api/tools.json").exists()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_utf16_page_gets_what_a_utf8_page_gets(tmp_path, encoding):
    page = f"\ufeff<meta charset=utf-16>café{FORM}"
    command("inject", write(tmp_path, {"a.html": page.encode(encoding), "b.html": page.encode()}))
    assert b"<script" in (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


@pytest.mark.parametrize(
    "flags", [("--origin-trial", "x"), ("--manifest", "../x.json"), ("--site-url", "http://[")]
)
def test_a_bad_flag_exits_2(tmp_path, flags):
    assert command("inject", write(tmp_path, {"index.html": FORM}), *flags).exit_code == 2


@pytest.mark.parametrize(
    ("head", "has_tools"),
    [
        ('<meta http-equiv="refresh" content="0; url=b/">', False),
        ("<META CONTENT='0;URL=b/' HTTP-EQUIV=Refresh>", False),
        (
            '<noscript><meta http-equiv=refresh content="1; url=b/"></noscript>'
            '<script>location.replace("b/")</script>',
            False,
        ),
        ('<noscript><meta http-equiv=refresh content="0; url=plain/"></noscript>', True),
        ('<meta http-equiv="refresh" content="300">', True),
        ('<meta http-equiv="refresh" content="10; url=b/">', True),
        ('<!-- <meta http-equiv="refresh" content="0; url=b/"> -->', True),
    ],
)
def test_a_page_that_redirects_at_once_gets_no_site_tools(tmp_path, head, has_tools):
    command("inject", write(tmp_path, {"index.html": f"<head>{head}</head>"}), "--site-tools")
    assert bool(manifest_of(tmp_path)["tools"]) == has_tools


@pytest.mark.parametrize("base", ["/docs/", "/", "../", "../../", "../../../", "deeper/x.html", "?a/b", ""])
def test_scripts_and_tables_are_found_from_a_base(visit, tmp_path, base):
    head = f'<head><template><base href="/a/b/c/"></template><base target=_top><BASE HREF="{base}">'
    write(tmp_path, {"based/main.html": BARE_THEME.replace("<head>", head)})
    docs = {
        "a/b.md": block("autosubmit: true\nfields: [{name: q}]\nlookup: /t.csv"),
        "t.csv": "q\n" + "".join(f"row {n}\n" for n in range(999)),
    }
    theme = {"name": None, "custom_dir": "based"}
    site = build_site(tmp_path, docs, theme=theme, site_url="https://example.com/docs/")
    assert visit(site).go("a/b/").call_json({"q": "row 998"})["total"] == 1


@pytest.mark.parametrize(
    ("url", "base", "root"),
    [
        ("https://example.com/docs", "https://cdn.example.com/", "https://example.com/docs/"),
        ("https://example.com/docs", "https://example.com", "/docs/"),
        (None, "/docs/", ""),
        (None, "https://example.com/docs/a/", "../"),
        (None, "http://[", "../"),
    ],
)
def test_the_root_from_an_absolute_base(tmp_path, url, base, root):
    assert Site(tmp_path, url=url).root_from("a/index.html", base) == root


def test_a_policy_against_tools_leaves_no_uncaught_error(visit, tmp_path):
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    tab = visit(build_site(tmp_path, {"index.md": block("output: hello")}, plugins=plugins))
    headers = {"content-type": "text/html", "permissions-policy": "tools=()"}
    tab.page.route(tab.root, lambda route: route.fulfill(response=route.fetch(), headers=headers))
    with tab.page.expect_console_message(lambda message: "list_pages is not registered" in message.text):
        tab.go()
    tab.press()
    tab.result().get_by_text("hello").wait_for()
    assert tab.errors == []
