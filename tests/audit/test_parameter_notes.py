"""What the plugin adds to a description is no edit for `diff`, and no finding for the audit."""

import json

import pytest

from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.audit.parameter_notes import without_note
from tests.support.openapi import SERVERS
from tests.support.sites import block, build_site, command, manifest_of

LOOKUP = "fields: [{name: q, label: 'Search [beta]'}]\nlookup: t.csv"
WIDGET = """output: x
fields:
  - {name: os, options: [linux, macos], default: linux}
  - {name: q, label: 'Search [beta]', show_if: "os in ['linux']"}"""


@pytest.mark.parametrize(
    ("description", "authors"),
    [
        ("A [only if os in ['a', 'b']; then required]", "A"),
        ("A [b] [x == ']' の場合のみ]", "A [b]"),
        ("A [b] [seulement si x == '[']", "A [b]"),
        ("A", "A"),
    ],
)
def test_an_earlier_releases_note_is_told_from_the_authors_words(description, authors):
    assert without_note(description) == authors


@pytest.mark.parametrize(("body", "old_note"), [(LOOKUP, ""), (WIDGET, " [only if os in ['linux']]")])
def test_only_the_authors_words_count_against_an_earlier_release(tmp_path, body, old_note):
    new = manifest_of(build_site(tmp_path, {"index.md": block(body), "t.csv": "q\na"}))

    def changes_from(label):
        old = json.loads(json.dumps(new | {"logicVersion": 1}))
        (tool,) = (tool for tool in old["tools"] if tool["name"] == "t")
        tool["inputSchema"]["properties"]["q"]["description"] = label + old_note
        return [change.kind for change in diff(old, new)]

    assert changes_from("Search [beta]") == []
    assert changes_from("Search") == changes_from("Search [alpha]") == ["parameter-description"]


def test_a_site_tools_description_is_not_compared(tmp_path):
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    old = manifest_of(build_site(tmp_path, {"index.md": block("output: x")}, plugins=plugins))
    new = old | {"tools": [tool | {"description": "Other."} for tool in old["tools"]]}
    assert len(old["tools"]) == 4
    assert [(change.tool, change.kind) for change in diff(old, new)] == [("t", "description")]


def test_the_note_does_not_count_against_the_budget(tmp_path):
    body = f"fields: [{{name: q, label: {'a' * 150}}}]\nlookup: t.csv"
    plugins = [{"webmcp": {"audit": {"over-budget": "warn"}}}]
    site = build_site(tmp_path, {"index.md": block(body), "t.csv": "q\na"}, plugins=plugins, strict=True)
    assert len(manifest_of(site)["tools"][0]["inputSchema"]["properties"]["q"]["description"]) > 150


def test_brackets_of_the_authors_own_do_count(tmp_path):
    body = f"fields: [{{name: q, label: '{'a' * 140} [only if it rains]'}}]\noutput: x"
    assert "over-budget" in command("audit", build_site(tmp_path, {"index.md": block(body)})).stdout


def test_limits_by_their_values_are_no_change_from_an_earlier_release(tmp_path):
    limit = """type: integer, label: N, max_from: "4 if size == 'eu.example.com' else 8\""""
    body = f"""output: x
fields:
  - {{name: size, options: [eu.example.com, large], default: large}}
  - {{name: n, {limit}}}
  - {{name: rows, type: list, of: {{{limit}}}}}
  - {{name: users, type: list, fields: [{{name: n, {limit}}}]}}"""
    new = manifest_of(build_site(tmp_path, {"index.md": block(body)}))
    text, note = json.dumps(new | {"logicVersion": 2}), " [maximum by size: eu.example.com=4, large=8]"
    assert text.count(note) == 3
    assert diff(json.loads(text.replace(note, " [limits depend on size]")), new) == []
    edited = diff(json.loads(text.replace(note, "o [limits depend on size]")), new)
    assert [change.kind for change in edited] == ["parameter-description"] * 3


def test_texts_from_an_openapi_file_are_no_findings_until_the_author_writes_them(tmp_path):
    long = "of_all_the_kilns_in_the_workshop"
    parameters = [
        {"name": long, "in": "query", "description": "Hot or cold.", "schema": {"enum": ["hot", "cold"]}},
        {"name": "q", "in": "query", "description": "Words.", "schema": {"type": "string"}},
    ]
    operation = {"summary": "List. Parameters: some", "parameters": parameters}
    paths = {f"/k{at}": {"get": operation | {"operationId": f"list_{long}_{at}"}} for at in range(2)}

    def notes(beside):
        docs = {
            "index.md": f"```webmcp-form\nopenapi: {{file: api.yaml}}\n{beside}\n```",
            "api.yaml": f"openapi: 3.1.0\n{SERVERS}\npaths: {json.dumps(paths)}",
        }
        return command("audit", build_site(tmp_path, docs)).stdout

    assert "Warnings: 0. Notes: 0." in notes(f"fields: [{{name: {long}, default: hot}}]")
    assert "the description of 'q' has" in notes(f"fields: [{{name: q, description: {'word ' * 40}}}]")
