import re

import pytest

from tests.support.sites import command, manifest_of, write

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
        1,
        False,
    )
    assert (tmp_path / "api/tools.json").exists()


def test_a_utf16_page_is_left_alone_and_named(tmp_path):
    result = command("inject", write(tmp_path, {"index.html": FORM.encode("utf-16")}))
    assert "index.html is UTF-16" in result.stderr
    assert (tmp_path / "index.html").read_text("utf-16") == FORM


@pytest.mark.parametrize(
    "flags", [("--origin-trial", "x"), ("--manifest", "../x.json"), ("--site-url", "http://[")]
)
def test_a_bad_flag_exits_2(tmp_path, flags):
    assert command("inject", write(tmp_path, {"index.html": FORM}), *flags).exit_code == 2
