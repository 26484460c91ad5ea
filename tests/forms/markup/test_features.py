"""The build names on each form the optional scripts that it needs."""

import json
import subprocess

import pytest

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.forms.markup import features
from tests.support.sites import ROOT, form_of

FIELD = "fields: [{name: q}]\n"
NUMBER = "fields: [{name: n, type: integer, default: 1}]\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (FIELD + "output: '{{ q | upper }}'", ""),
        (FIELD + "output: 'toyaml, round and webmcp-side {{ q | default(\"toyaml\") }}'", ""),
        ("fields: [{name: q, type: select, options: ['+', '-']}]\noutput: '{{ q }}'", ""),
        (NUMBER + "output: '{{ -n }}'", "calculations"),
        (NUMBER + "let: {twice: n * 2}\noutput: '{{ twice }}'", "calculations"),
        (NUMBER + "checks: [{if: n % 2, field: n, message: Odd.}]", "calculations"),
        (NUMBER + "output: x\nnotes: ['{{ n | abs }}']", "calculations"),
        (FIELD + "output: \"{{ [q] | map('int') | join }}\"", "calculations"),
        (FIELD + "output: \"{{ [q] | map('toyaml') | join }}\"", "documents"),
        (FIELD + "output: '{{ [q] | sort | join }}'", "sequences"),
        (NUMBER + "output: '{{ [n] | sum }}'", "calculations sequences"),
        (NUMBER + "output: '{{ range(n) | join }}'", "calculations sequences"),
        ("fields: [{name: q}, {name: r, show_if: q}]", "conditions"),
        ("fields: [{name: q, type: list, of: text}]\noutput: '{{ q }}'", "conditions lists"),
        (FIELD + "action: /a\nfetch: true", "requests"),
        (FIELD + "output: '{{ q }}'\nshare: true", "sharing"),
        (FIELD + "output: '{{ q }}'\nexamples: [{label: One, args: {q: a}}]", "sharing"),
        (FIELD + "output: '{{ q }}'\nlayout: split", "split"),
    ],
)
def test_a_form_names_its_features(body, expected):
    assert form_of(body).get("data-webmcp-features", "") == expected


def test_the_build_knows_every_operator_and_filter_of_a_feature():
    script = """import "./mkdocs_webmcp/assets/core/all-features.js";
    import { features } from "./mkdocs_webmcp/assets/core/features.js";
    const { calculations, sequences } = features;
    const tables = [calculations.ARITHMETIC, calculations.numberFilters, sequences];
    console.log(JSON.stringify(tables.map(Object.keys)));"""
    printed = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=ROOT)
    known = [features.ARITHMETIC, features.NUMBER_FILTERS, features.LIST_FILTERS]
    assert [set(names) for names in json.loads(printed)] == known


def test_a_feature_imports_only_what_the_runtime_has_loaded():
    """A browser remembers that a module failed. Only a feature's own script gets a new URL to try."""
    scripts = [file.name for file in (ROOT / "mkdocs_webmcp/assets/entries").glob("with-*.js")]
    assert {tuple(assets.imports_of(name)) for name in scripts} == {tuple(assets.imports_of("runtime.js"))}
