"""An upgrade alone never fails `diff`, and an edit still does. A folder here is never edited.

`logic-1/webmcp.json` was written from the project beside it, by the last release without `logicVersion`.
`spec-2/site/webmcp.json` has logic of version 2, from the last release whose schemas did not judge.
"""

import json
import shutil
from pathlib import Path

import pytest

from mkdocs_webmcp.record import LOGIC_VERSION
from tests.support.sites import command, manifest_of, run_build, write

RELEASES = Path(__file__).parent
APPROVED = {
    "0.1.0": "0.1.0/webmcp.json",
    "logic-1": "logic-1/webmcp.json",
    "spec-2": "spec-2/site/webmcp.json",
}


def built(tmp_path, release, file="docs/index.md", old="", new=""):
    folder = shutil.copytree(RELEASES / release, tmp_path / "project")
    text = (folder / file).read_text("utf-8")
    assert old in text
    return run_build(write(folder, {file: text.replace(old, new)}) / "mkdocs.yml", strict=True)


@pytest.mark.parametrize("release", APPROVED)
def test_an_upgrade_gives_only_the_notice(tmp_path, release):
    site = built(tmp_path, release)
    result = command("diff", RELEASES / APPROVED[release], site, "--fail-on", "any")
    assert result.exit_code == 0, result.stdout
    assert "Approve again" in result.stdout
    assert manifest_of(site)["logicVersion"] == LOGIC_VERSION
    assert command("diff", site / "webmcp.json", site).stdout == "No changes.\n"


def test_a_site_that_an_earlier_release_built_has_that_releases_logic():
    site = RELEASES / "spec-1/site"
    assert json.loads(command("manifest", site).stdout)["logicVersion"] == 1
    report = json.loads(command("diff", site / "webmcp.json", site, "--format", "json").stdout)
    # The folder lacks the script of that handler.
    assert [(change["tool"], change["kind"]) for change in report["changes"]] == [("own", "sha256")]
    assert "Approve again" in report["notice"]


@pytest.mark.parametrize(
    ("file", "old", "new", "shown"),
    [
        ("docs/index.md", "registry.example.com", "evil.example.com", "logic in 'output'"),
        (
            "docs/index.md",
            "submit: Remove",
            "checks: [{if: public, field: id, message: m}]",
            "logic in 'checks'",
        ),
        ("docs/index.md", "keep: Keep a", "keep: Drop a", "logic in 'fields.backup.options.keep.label'"),
        ("docs/index.md", "quay.io/kiln", "https://c.example", "the host 'c.example'"),
        ("docs/index.md", 'maxlength="9"', "", "logic in 'fields.job.maxlength'"),
        ("docs/prices.csv", "2,50", "2,60", "logic in 'data.prices'"),
        ("docs/systems.yml", "size: 10", "size: 11", "logic in 'data.systems'"),
        ("mkdocs.yml", '"3"', '"4"', "logic in 'config.extra.version'"),
    ],
)
def test_an_edit_of_what_the_release_recorded_needs_review(tmp_path, file, old, new, shown):
    result = command("diff", RELEASES / "logic-1/webmcp.json", built(tmp_path, "logic-1", file, old, new))
    assert (result.exit_code, shown in result.stdout) == (1, True)


def test_a_new_manifest_cannot_lower_what_is_compared(tmp_path):
    approved = manifest_of(site := built(tmp_path, "logic-1"))
    edited = json.dumps(approved | {"logicVersion": 0}).replace('"Remove"', '"Keep"')
    assert command("diff", site, write(tmp_path, {"new.json": edited}) / "new.json").exit_code == 1


API_EDITS = [
    ("docs/api.yaml", "maximum: 900", "maximum: 800", "`addKiln` now has the maximum '800' for 'volume'"),
    (
        "docs/api.yaml",
        "uniqueItems: true, maxItems",
        "maxItems",
        "`addKiln` no longer has the logic in 'fields.tags.checks'",
    ),
    (
        "docs/api.yaml",
        "enum: [6, 10]",
        "enum: [6, 8, 10]",
        "`changeKiln` has other logic in 'fields.cone.checks'",
    ),
    (
        "docs/api.yaml",
        "maxLength: 40",
        "maxLength: 50",
        "`listKilns` has other logic in 'fields.q.maxlength'",
    ),
    (
        "docs/api.yaml",
        "{name: limit, in: query",
        "{name: limit, in: header",
        "logic in 'fields.limit.send.in'",
    ),
    (
        "docs/api.yaml",
        "{enum: [ash, salt,",
        "{enum: [ash,",
        "`changeKiln` no longer accepts 'salt' for 'glaze'",
    ),
    ("docs/api.yaml", "caption: {type: string}", "", "`addPhoto` no longer takes 'caption'"),
    ("docs/api.yaml", "pallets:", "crates:", "`order` no longer takes 'pallets'"),
    (
        "docs/api.yaml",
        "{text/plain:",
        "{text/csv:",
        "`addLog` has other logic in 'fetch.headers.Content-Type'",
    ),
    ("docs/api.yaml", "//test.api.example", "//other.example", "`addLog` now names the host 'other.example'"),
    ("docs/api.md", "volume > 500", "volume > 600", "`add-test-kiln` has other logic in 'checks'"),
    ("docs/api.md", "[A-Za-z ]*", "[a-z]*", "`add-test-kiln` now has the pattern '[a-z]*' for 'town'"),
    ("docs/index.md", "{name: more, type: json}", "{name: more}", "`configure` now takes the type 'string'"),
    ("docs/plans.yml", "pip install kiln", "pip install oven", "`configure` has other logic in 'data.plans'"),
]


def test_edits_made_together_with_the_upgrade_to_judging_schemas_are_caught(tmp_path):
    folder = shutil.copytree(RELEASES / "spec-2", tmp_path / "project")
    for file, old, new, _ in API_EDITS:
        text = (folder / file).read_text("utf-8")
        assert old in text
        write(folder, {file: text.replace(old, new)})
    printed = command("diff", RELEASES / APPROVED["spec-2"], run_build(folder / "mkdocs.yml")).stdout
    failing = [line for line in printed.splitlines() if line.startswith(("breaking", "review"))]
    assert [shown for *_, shown in API_EDITS if not any(shown in line for line in failing)] == []


@pytest.mark.parametrize(("recorded", "exit_code"), [(r"[\w.%+\-]+", 0), (r"[\w.%+]+", 1)])
def test_a_pattern_that_was_taken_not_to_compile_is_compared_with_its_logic(tmp_path, recorded, exit_code):
    site = built(tmp_path, "logic-1", old='maxlength="9"', new=r'pattern="[\w.%+\-]+"')
    approved = manifest_of(site) | {"logicVersion": 2}
    tool = next(one for one in approved["tools"] if one["name"] == "hand")
    del tool["inputSchema"]["properties"]["job"]["pattern"]
    tool["logic"]["fields.job.pattern"] = recorded
    write(tmp_path, {"old.json": json.dumps(approved)})
    assert command("diff", tmp_path / "old.json", site, "--fail-on", "any").exit_code == exit_code


def test_a_folder_of_the_first_release_holds_no_logic(tmp_path):
    form = "<form toolname=t tooldescription=d data-webmcp-behavior=output novalidate></form>"
    assert json.loads(command("manifest", write(tmp_path, {"index.html": form})).stdout)["logicVersion"] == 0
