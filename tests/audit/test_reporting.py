"""The audit in a build and as a command."""

import json
import logging

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

from mkdocs_webmcp.audit.auditor import Finding
from tests.support.sites import block, build_site, command, write

RISKY = '<form toolname="delete-all" tooldescription="d" toolautosubmit {}></form>'
WAIVED = RISKY.format('data-webmcp-audit-ignore="risky-autosubmit"')


@pytest.fixture
def logged(tmp_path, monkeypatch, caplog):
    def logged(docs, **settings):
        monkeypatch.chdir(tmp_path)
        with caplog.at_level(logging.INFO, "mkdocs.plugins"):
            build_site(tmp_path, docs, plugins=[{"webmcp": settings}])
        return [(one.levelname, one.message) for one in caplog.records if one.message.startswith("webmcp")]

    return logged


def test_a_build_names_the_source_once_and_follows_the_setting(logged):
    docs = {f"p{number}.md": RISKY.format("") for number in range(30)} | {"b.md": block(), "c.md": WAIVED}
    assert logged(docs, audit={"risky-autosubmit": "info", "no-behavior": "warn"}) == [
        (
            "WARNING",
            "webmcp: docs/b.md: 't': only the site's own script can answer it; "
            "add 'action', 'output', 'link', 'lookup' or 'handler' [no-behavior]",
        ),
        (
            "INFO",
            "webmcp: docs/p0.md: 'delete-all': it submits without a person, though its name says 'delete'; "
            "remove autosubmit or, if it is harmless, state its effect ('effect' in a block, "
            "data-webmcp-effect in HTML) (also on 29 more pages) [risky-autosubmit]",
        ),
        ("INFO", "webmcp: Waived audit findings: 1 (risky-autosubmit)"),
    ]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\u2028"])
def test_a_finding_is_described_on_one_line(line_break):
    finding = Finding("rule", "warn", f"a{line_break}b", f"c{line_break}d", ["index.html"])
    assert finding.describe("index.md") == "index.md: 'a b': c d [rule]"


def test_a_warning_fails_a_strict_build(tmp_path):
    with pytest.raises(Abort, match="1 warnings in strict mode"):
        build_site(tmp_path, {"index.md": RISKY.format("")}, strict=True)


@pytest.mark.parametrize(
    ("page", "settings"), [(block("audit_ignore: [no-behaviour]"), {}), ("", {"no-behaviour": "ignore"})]
)
def test_an_unknown_rule_fails_a_build(logged, caplog, page, settings):
    with pytest.raises(Abort):
        logged({"index.md": page}, audit=settings)
    assert "'no-behaviour' is not an audit rule; did you mean 'no-behavior'?" in caplog.text


@pytest.mark.parametrize(
    ("page", "flags", "status", "output"),
    [
        (RISKY.format(""), [], 1, "Warnings: 1. Notes: 0. Waived: 0."),
        (RISKY.format(""), ["--rule", "risky-autosubmit=info"], 0, "Warnings: 0. Notes: 1. Waived: 0."),
        (RISKY.format(""), ["--rule", "risky-autosubmit=ignore"], 0, "Waived: 1."),
        (WAIVED, [], 0, "Warnings: 0. Notes: 0. Waived: 1."),
        (WAIVED, ["--no-ignore"], 1, "warn  ./: 'delete-all': it submits"),
        (WAIVED, ["--rule", "risky=info"], 2, "'risky' is not an audit rule"),
        (WAIVED, ["--rule", "over-budget=warning"], 2, "did you mean 'warn'?"),
        (WAIVED.replace("risky-", "riksy-"), [], 2, "did you mean 'risky-autosubmit'?"),
        ('<form toolname="\x1b[2J" tooldescription="d">', [], 1, "the name '<U+001B>[2J'"),
    ],
)
def test_the_command(tmp_path, page, flags, status, output):
    result = command("audit", write(tmp_path, {"index.html": page}), *flags)
    assert result.exit_code == status
    assert output in result.stdout + result.stderr


def test_json(tmp_path):
    result = command("audit", write(tmp_path, {"a/index.html": RISKY.format("")}), "--format", "json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert finding.pop("message").startswith("it submits without a person")
    assert finding == {"rule": "risky-autosubmit", "level": "warn", "page": "a/", "tool": "delete-all"}


def test_the_sample_site_has_no_findings(sample_site):
    assert command("audit", sample_site).stdout.endswith("Warnings: 0. Notes: 0. Waived: 0.\n")


def test_the_html_report_shows_the_sites_text_as_text(visit, tmp_path):
    text = "&lt;img src=x onerror=alert(1)>{{ 7 * 7 }}"
    page = f"""<html lang="{text}">
      <form toolname=send tooldescription="{text}\u202e" tooltitle="{text}" toolautosubmit method=post
        action="https://example.org/{"long" * 40}{text}"><input type=hidden name="{text}" value="{text}">
      <select name=s toolparamdescription="{text}"><option>{text}</select>
      <input name=p pattern="{text}"></form>"""
    report = command(
        "audit", write(tmp_path / "a", {"<i>.html": page}), "--format", "html", "--site-name", text
    )
    tab = visit(
        write(tmp_path / "b", {"index.html": report.stdout}), viewport={"width": 360, "height": 700}
    ).go()
    expect(tab.page.locator("img, i, script, link")).to_have_count(0)
    expect(tab.page.locator(".tool > p")).to_have_text("<img src=x onerror=alert(1)>{{ 7 * 7 }}<U+202E>")
    expect(tab.page.locator("table").first).to_contain_text("(POST), outside this site.")
    expect(tab.page.locator(".warn").first).to_contain_text("its name says 'send'")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    assert tab.requests == [tab.root]


@pytest.mark.parametrize(
    ("page", "level", "start"),
    [
        (
            block("fields: [{name: m}]\noutput: |\n  a\n  '{{ m | shell_quote }}'"),
            "WARNING",
            "7: 't': shell_quote",
        ),
        (block("autosubmit: true\noutput: a") * 2, "WARNING", "8: 't': an earlier form"),
        (
            block("autosubmit: true\noutput: a")
            + "\n<form toolname=t tooldescription=d toolautosubmit></form>",
            "WARNING",
            "8: 't': an earlier",
        ),
        (block("autosubmit: true\noutput: >\n  a\n  b"), "INFO", "5: 't': YAML joins"),
    ],
)
def test_a_finding_about_a_blocks_text_has_its_line(logged, page, level, start):
    assert any(
        one == level and text.startswith(f"webmcp: docs/index.md:{start}")
        for one, text in logged({"index.md": page})
    )


def test_an_unknown_waiver_has_its_line(logged, caplog):
    with pytest.raises(Abort):
        logged({"index.md": block("output: a\naudit_ignore: [nope]")})
    assert "docs/index.md:5: 't': 'nope' is not an audit rule" in caplog.text


API = """openapi: 3.1.0
info: {title: Kilns, version: "1"}
servers: [{url: "https://a.example/v1"}, {url: "https://b.example/v1"}]
security: [{token: []}]
components: {securitySchemes: {token: {type: http, scheme: bearer}}}
paths:
  /kilns/{id}/log:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: read-log
      description: See **the** [guide](https://c.example/) on `<b>`.
      responses: {"200": {description: The log}}
    delete: {operationId: clear-log}
  /health:
    get: {operationId: health, security: []}
"""


def test_the_html_report_tells_of_tokens_paths_prose_and_data(tmp_path):
    page = "".join(
        f"```webmcp-form\nopenapi: {{file: api.yml, operation: {name}}}\n```\n\n"
        for name in ("read-log", "clear-log", "health")
    )
    page += block("data: {d: d.yml}\noutput: '{{ d.command }}'")
    site = build_site(tmp_path, {"index.md": page, "api.yml": API, "d.yml": "command: fire"})
    report = BeautifulSoup(command("audit", site, "--format", "html").stdout, "html.parser")
    (sender,) = report.select(".secrets li")
    assert sender.text == "read-log sends token"
    assert "Path: /kilns/{id}/log" in report.table.text
    assert report.select_one(f"{sender.a['href']} .about").text.splitlines() == [
        "GET /kilns/{id}/log",
        "See the guide (https://c.example/) on <b>.",
        "200  The log",
    ]
    assert "<p>" not in report.text
    assert '{"command":"fire"}' in report.text
