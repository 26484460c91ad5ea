import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.sites import ROOT, block, command, write, write_project


def form(attributes="", content=""):
    return f'<form toolname="t" {attributes} tooldescription="d">{content}</form>'


def number(attributes):
    return form("", f"<input name=n type=number {attributes}>")


def select(*values):
    return form("", "<select name=s>" + "".join(f"<option>{value}" for value in values) + "</select>")


def effect(name, more=""):
    return form(f"data-webmcp-effect={name} {more}")


@pytest.fixture
def diff(tmp_path):
    def diff(old, new, *flags):
        sites = [site if isinstance(site, dict) else {"index.html": site} for site in (old, new)]
        folders = [
            write(tmp_path / name, {"x.html": "x"} | site) for name, site in zip("ab", sites, strict=True)
        ]
        result = command("diff", *folders, *flags)
        return result.exit_code, re.sub(" +", " ", result.stdout).splitlines()

    return diff


@pytest.mark.parametrize(
    ("old", "new", "level", "sentence"),
    [
        (form(), "none", "breaking", "is gone from ./"),
        (number(""), form(), "breaking", "no longer takes 'n'"),
        (form(), number("required"), "breaking", "has a new required parameter, 'n'"),
        (number(""), number("required"), "breaking", "now requires 'n'"),
        (
            number(""),
            form("", "<input name=n>"),
            "breaking",
            "now takes the type 'string' for 'n', not 'number'",
        ),
        (number("min=0"), number("min=1"), "breaking", "now has the minimum '1' for 'n', not '0'"),
        (number(""), number("max=0"), "breaking", "now has the maximum '0' for 'n'"),
        (number("step=2"), number("step=3"), "breaking", "now has the step '3' for 'n', not '2'"),
        (select("a", "b"), select("a"), "breaking", "no longer accepts 'b' for 's'"),
        (form("", "<input name=s value=a>"), select("a"), "breaking", "now accepts only 'a' for 's'"),
        (form(), form("toolautosubmit"), "review", "now submits without review"),
        ("none", form("toolautosubmit"), "review", "is new on ./: it submits without review"),
        (
            effect("financial"),
            effect("reversible"),
            "review",
            "now has the effect 'reversible', not 'financial'",
        ),
        (effect("read-only"), form(), "review", "no longer has the effect 'read-only'"),
        (form(), effect("read-only"), "review", "now has the effect 'read-only'"),
        (form("action=a"), form("action=b"), "review", "now has the target 'b', not 'a'"),
        (form(), form("method=post"), "review", "now has the method 'post', not 'get'"),
        (
            form(),
            form("", "<input type=hidden name=k value=1>"),
            "review",
            "now has the hidden 'k' value '1'",
        ),
        (form(), form("data-webmcp-audit-ignore=over-budget"), "review", "now waives the rule 'over-budget'"),
        ("none", form("action=x"), "harmless", "is new on ./: it waits for a person, and sends to 'x'"),
        (form("toolautosubmit"), form(), "harmless", "now waits for a person"),
        (
            effect("reversible"),
            effect("account"),
            "harmless",
            "now has the effect 'account', not 'reversible'",
        ),
        (form(), form("tooldescription=e"), "harmless", "now has the description 'e', not 'd'"),
        (form(), number(""), "harmless", "now takes 'n'"),
        (number("step=0.3"), number("step=0.1"), "harmless", "now has the step '0.1' for 'n', not '0.3'"),
        (number("max=1"), number(""), "harmless", "no longer has a maximum for 'n'"),
        (select("a"), select("a", "b"), "harmless", "now also accepts 'b' for 's'"),
        (
            select("a", "b", "c"),
            select("a", "c", "b"),
            "harmless",
            "has other labels or another order for the options of 's'",
        ),
    ],
)
def test_each_change_is_a_sentence_with_a_level(diff, old, new, level, sentence):
    assert diff(old, new) == (int(level != "harmless"), [f"{level} `t` {sentence}"])
    assert diff(old, new, "--fail-on", "any")[0] == 1


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (
            form("", "<input type=hidden name=to>"),
            form("", "<input type=hidden name=to toolparamdescription=To>"),
            "review `t` now lets the agent set the hidden 'to'",
        ),
        (
            form(),
            form("tooltitle=a\U000e0041"),
            "review `t` now has characters that the agent reads and people cannot see, in 'a<U+E0041>'",
        ),
        (
            number("min=0 step=2"),
            number("min=-1 step=2"),
            "breaking `t` may now count the steps of 'n' from -1",
        ),
    ],
)
def test_a_risk_within_a_change_that_looks_harmless(diff, old, new, line):
    status, lines = diff(old, new)
    assert (status, lines[0]) == (1, line)


def test_no_change(diff):
    assert diff(form(), form(), "--fail-on", "any") == (0, ["No changes."])


def test_a_handlers_code_counts(diff):
    page = form("data-webmcp-behavior=handler", "<a data-webmcp-target href=h.js></a>")
    status, lines = diff({"a.html": page, "h.js": "1"}, {"a.html": page, "h.js": "2"}, "--format", "json")
    [change] = json.loads("".join(lines))["changes"]
    assert (status, change["level"], change["tool"], change["kind"]) == (1, "review", "t", "sha256")
    assert change["message"] == "`t` has a handler whose code has changed"
    assert [change["old"], change["new"]] == [sha256(code).hexdigest() for code in (b"1", b"2")]


def test_a_moved_tool_is_harmless(diff):
    lines = ["harmless `t` is no longer on a.html", "harmless `t` is now on b.html"]
    assert diff({"a.html": form()}, {"b.html": form()}) == (0, lines)


def test_a_change_cannot_hide_behind_another_tool_of_the_same_name(diff):
    old = {"a.html": form(), "b.html": form(), "c.html": form("toolautosubmit")}
    assert diff(old, old | {"b.html": form("toolautosubmit")}) == (
        1,
        ["review `t` now submits without review (on b.html, c.html)"],
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2, "tools": 1}', "has manifest version 2, and this release reads version 1; upgrade"),
        ('{"version": 1, "site": {}, "tools": [{"name": "t"}]}', "is damaged at $.tools[0]"),
        ("[]", "is not a manifest"),
        ('{\n"version":', "old.json:2: this is not JSON"),
    ],
)
def test_what_is_not_a_manifest_of_this_version_is_refused(tmp_path, content, message):
    result = command(
        "diff", write(tmp_path, {"old.json": content, "index.html": form()}) / "old.json", tmp_path
    )
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_docs_ci_recipe(tmp_path):
    approve, check = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(script):
        return subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    write_project(tmp_path, {"index.md": block("output: a")})
    assert [run(approve).returncode, run(check).returncode] == [0, 0]
    assert "What agents may do on Test" in (tmp_path / "report.html").read_text("utf-8")
    write_project(tmp_path, {"index.md": block("output: a\nautosubmit: true")})
    refused = run(check)
    assert refused.returncode == 1
    assert refused.stdout.endswith("\nreview    `t` now submits without review\n")
