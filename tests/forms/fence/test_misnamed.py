import logging
from textwrap import indent

import markdown
import pytest
from bs4 import BeautifulSoup

from mkdocs_webmcp.forms.fence.extension import WebMCPExtension
from tests.support.sites import block, build_site, convert


def logged(caplog):
    return [record.getMessage() for record in caplog.records if "the fence says" in record.getMessage()]


@pytest.mark.parametrize(
    "name",
    [
        "webmcp",
        "WebMCP",
        "webmcp-forms",
        "webmcp-from",
        "webmpc-form",
        "web-mcp-form",
        "mcp-form",
        "webmcp-tool",
        "{.webmcp}",
        'webmcp title="A"',
        "yaml webmcp",
    ],
)
def test_a_near_miss_is_logged_and_stays_code(caplog, name):
    caplog.set_level(logging.INFO)
    soup, problems = convert("Text\n\n" + block().replace("webmcp-form", name), ["fenced_code"])
    assert (soup.form, soup.select(".webmcp-faults"), problems) == (None, [], [])
    assert logged(caplog) == [
        f"webmcp: <markdown>:3: the fence says '{name}', so it stays code; for a form, write webmcp-form"
    ]


@pytest.mark.parametrize(
    "text",
    [
        block().replace("webmcp-form", 'yaml title="webmcp.yml"'),
        block().replace("webmcp-form", "terraform"),
        "```webmcp.json\n{}\n```",
        "````md\n" + block().replace("webmcp-form", "webmcp") + "````",
    ],
)
def test_other_code_is_not(caplog, text):
    caplog.set_level(logging.INFO)
    convert(text, ["fenced_code"])
    assert logged(caplog) == []


@pytest.mark.parametrize(
    ("start", "prefix", "holder"),
    [
        ("Text", "", "[document]"),
        ("!!! note\n", "    ", "div"),
        ("- Item\n", "    ", "li"),
        ("> Text", "> ", "blockquote"),
    ],
)
def test_while_serving_a_box_stands_above_each_near_miss(start, prefix, holder):
    fences = [f"```{name}\nname: a\n```\n" for name in ("webmcp-from", "yaml", "webmcp-from")]
    text = f"{start}\n{indent(''.join(fences), prefix)}\n{block()}"
    extensions = ["admonition", "pymdownx.superfences", WebMCPExtension(serving=True)]
    soup = BeautifulSoup(markdown.markdown(text, extensions=extensions), "html.parser")
    boxes, code = soup.select(".webmcp-faults"), soup.select("pre")
    assert [box.find_next("pre").sourceline for box in boxes] == [code[0].sourceline, code[2].sourceline]
    assert [box.parent.name for box in boxes] == [holder, holder]
    line = start.count("\n") + 8
    assert f"<markdown>:{line}: the fence says 'webmcp-from'" in boxes[1].text
    assert soup.form


def test_a_strict_build_passes_and_names_the_line(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.chdir(tmp_path)
    build_site(tmp_path, {"index.md": "---\ntitle: A\n---\n" + block().replace("-form", "")}, strict=True)
    assert [message.split(": ")[1] for message in logged(caplog)] == ["docs/index.md:4"]
