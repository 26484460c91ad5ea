import codecs
import json
from hashlib import sha256

import pytest

from tests.support.sites import ECHO, block, build_site, command, manifest_of, write


def form(attributes="", content="", name="t"):
    return f'<form toolname="{name}" tooldescription="d" {attributes}>{content}</form>'


@pytest.fixture
def tools_of(tmp_path):
    def tools_of(files):
        result = command("manifest", write(tmp_path, files), "-o", tmp_path / "webmcp.json")
        tools_of.told = result.stderr
        assert result.exit_code == 0
        return manifest_of(tmp_path)["tools"]

    return tools_of


def test_an_entry_has_every_field(tmp_path):
    body = "title: T\neffect: reversible\nhandler: /h.js\naudit_ignore: over-budget\n"
    page = block(body + "fields: [{name: k, type: hidden, default: v}]")
    site = build_site(tmp_path, {"index.md": page, "a b/c.md": page, "h.js": ECHO})
    assert manifest_of(site)["tools"] == [
        {
            "name": "t",
            "title": "T",
            "description": "Does a thing.",
            "inputSchema": {"type": "object", "properties": {}, "required": []},
            "autosubmit": False,
            "effect": "reversible",
            "behavior": "handler",
            "target": "h.js",
            "sha256": sha256(ECHO.encode()).hexdigest(),
            "hidden": {"k": "v"},
            "auditIgnore": ["over-budget"],
            "logic": {},
            "lang": "en",
            "pages": ["./", "a%20b/c/"],
        }
    ]


@pytest.mark.parametrize(
    ("page", "target", "method"),
    [
        (form(), None, "get"),
        (form('action="" method="PUT"'), None, "get"),
        (form('action=" ../c/?x=1#y " method="POST"'), "a/c/?x=1#y", "post"),
        (form('action="../../"'), "./", "get"),
        (form('action="../../../api"'), "../api", "get"),
        (form('action="/api"'), "/api", "get"),
        (form('action="//example.com/x"'), "//example.com/x", "get"),
        (form('action="http://[broken"'), "http://[broken", "get"),
        (form('action="x" method="dialog"'), None, "dialog"),
        ('<base href="https://example.com/v1/">' + form('action="x"'), "https://example.com/v1/x", "get"),
        (
            form('action="x"', '<button disabled></button><button formaction="y" formmethod="post">'),
            "a/b/y",
            "post",
        ),
    ],
)
def test_where_the_data_goes(tools_of, page, target, method):
    (tool,) = tools_of({"a/b/index.html": page})
    assert (tool.get("target"), tool["method"]) == (target, method)


def test_hidden_values_are_those_that_are_sent(tools_of):
    fields = "<input type=hidden name=a value=1><input type=hidden name=a><input type=hidden name=b disabled>"
    assert tools_of({"index.html": form("", fields)})[0]["hidden"] == {"a": ["1", ""]}


def test_only_identical_tools_are_merged(tools_of):
    french = '<html lang="fr">' + form()
    pages = {"b.HTML": form(), "a.htm": form(), "c.html": form("toolautosubmit"), "fr/index.html": french}
    assert [tool["pages"] for tool in tools_of(pages)] == [["a.htm", "b.HTML"], ["c.html"], ["fr/"]]


def test_the_same_site_gives_the_same_bytes(tmp_path):
    pages = [(f"{number}.html", form(name=f"t{number % 3}")) for number in range(12)]
    first, second = write(tmp_path / "a", dict(pages)), write(tmp_path / "b", dict(reversed(pages)))
    assert command("manifest", first).stdout_bytes == command("manifest", second).stdout_bytes


@pytest.mark.parametrize(
    "data",
    [
        b'<meta charset="windows-1252">' + form('tooltitle="é"').encode("cp1252"),
        codecs.BOM_UTF8 + form('tooltitle="é"').encode(),
        form('tooltitle="é"').encode("utf-16"),
        b"\x00\xff<div <<p></table>" + form('tooltitle="é"').encode()[:-7],
        ("<div>" * 5000 + form('tooltitle="é"')).encode(),
    ],
    ids=["declared", "bom", "utf-16", "broken", "deep"],
)
def test_an_odd_page_is_read_as_a_browser_reads_it(tools_of, data):
    assert [tool["title"] for tool in tools_of({"index.html": data})] == ["é"]
    assert tools_of.told == ""


def test_a_page_that_cannot_be_read_right_is_named(tools_of, tmp_path):
    (tmp_path / "gone.html").symlink_to("nowhere")
    tools = tools_of({"empty.html": "", "latin.html": form('tooltitle="é"').encode("cp1252")})
    assert [tool["pages"] for tool in tools] == [["latin.html"]]
    empty, gone = tools_of.told.splitlines()
    assert empty.startswith("empty.html is empty")
    assert gone.startswith("gone.html cannot be read")


def test_linked_folders_are_followed_but_not_in_circles(tools_of, tmp_path):
    (tmp_path / "latest").symlink_to("v1")
    (tmp_path / "loop").symlink_to(".")
    assert tools_of({"v1/index.html": form()})[0]["pages"] == ["latest/", "v1/"]


def test_a_pattern_with_very_many_alternatives_does_not_crash(tools_of):
    (tool,) = tools_of({"index.html": form("", f'<input name="q" pattern="{"a|" * 60_000}">')})
    assert "pattern" in tool["inputSchema"]["properties"]["q"]


def test_flags_name_the_site(tmp_path):
    write(
        tmp_path, {"index.html": form(), "webmcp.json": '{"version": 1, "site": {"name": "A", "url": "u"}}'}
    )
    assert json.loads(command("manifest", tmp_path, "--site-name", "B").stdout)["site"] == {
        "name": "B",
        "url": "u",
    }


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "is not a folder"),
        ({"x/a.md": ""}, "has no HTML pages"),
        ({"x/mkdocs.yml": ""}, "a site's sources"),
    ],
)
def test_a_wrong_folder_exits_2(tmp_path, files, message):
    result = command("manifest", write(tmp_path, files) / "x")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("style", ["text", "json", "html"])
def test_an_audit_fails_on_a_page_that_it_cannot_read_but_not_on_an_empty_one(tmp_path, style):
    assert command("audit", write(tmp_path, {"empty.html": ""}), "--format", style).exit_code == 0
    (tmp_path / "gone.html").symlink_to("missing")
    result = command("audit", tmp_path, "--format", style)
    assert (result.exit_code, "gone.html cannot be read" in result.stderr) == (1, True)
