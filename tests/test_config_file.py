"""`--config-file`."""

import json

import pytest

from tests.support.sites import command, write

FORM = '<head></head><form toolname="t" tooldescription="d"></form>'
OTHERS = (
    "site_name: Kilns\nmarkdown_extensions: [{x: {y: !!python/name:not.installed '', z: !relative ''}}]\n"
)


def run(tmp_path, config, name, *flags, more=()):
    write(tmp_path, {"site/index.html": FORM, "mkdocs.yml": config, **dict(more)})
    return command(name, tmp_path / "site", "--config-file", tmp_path / "mkdocs.yml", *flags)


@pytest.mark.parametrize(
    "plugins",
    [
        "plugins: [search, {webmcp: {audit: {no-submit-button: ignore}}}]",
        "plugins: {webmcp: {audit: {no-submit-button: !ENV [WEBMCP_UNSET, info]}}}",
        "INHERIT: base.yml",
    ],
)
def test_audit_takes_its_levels_and_a_flag_overrides_them(tmp_path, plugins):
    more = {"base.yml": "plugins: {webmcp: {audit: {no-submit-button: info}}}"}
    assert run(tmp_path, OTHERS + plugins, "audit", more=more).exit_code == 0
    assert run(tmp_path, OTHERS + plugins, "audit", "--rule", "no-submit-button=warn").exit_code == 1


def test_inject_takes_every_setting(tmp_path):
    config = OTHERS + "plugins: [{webmcp: {manifest: m.json, styles: false, registration: imperative}}]"
    run(tmp_path, config, "inject")
    page = tmp_path / "site/index.html"
    assert json.loads((tmp_path / "site/m.json").read_text())["site"] == {"name": "Kilns"}
    assert ("webmcp.css" in page.read_text(), "data-webmcp-imperative" in page.read_text()) == (False, True)
    run(tmp_path, config, "inject", "--styles")
    assert "webmcp.css" in page.read_text()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("plugins: [search]", "does not list 'webmcp'"),
        ("", "does not list 'webmcp'"),
        ("plugins: [", "line 1"),
        ("- a", "cannot be read"),
        ("plugins: [{webmcp: 3}]", "cannot be read"),
        ("plugins: [{webmcp: {audit: {nope: warn}}}]", "'nope' is not an audit rule"),
    ],
)
def test_a_bad_file_is_named(tmp_path, config, message):
    result = run(tmp_path, config, "audit")
    assert (result.exit_code, "mkdocs.yml" in result.stderr, message in result.stderr) == (2, True, True)
