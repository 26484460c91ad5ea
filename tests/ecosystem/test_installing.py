"""The package as users get it: in a new venv, away from the checkout."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support.sites import ECHO, ROOT, block, write_project


def run(*line, cwd):
    result = subprocess.run(line, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def switch_to_mkdocs_ng(scripts):
    (row,) = re.findall(r"^\| mkdocs-ng .*", (ROOT / "docs/compatibility.md").read_text("utf-8"), re.M)
    for line in re.findall(r"`pip (.*?)`", row):
        run(scripts / "pip", *line.split(), cwd=scripts)
    (version,) = re.findall(r"Version: (.*)", run(scripts / "pip", "show", "mkdocs-ng", cwd=scripts))
    assert f"version {version} " in run(scripts / "mkdocs", "--version", cwd=scripts)


@pytest.mark.parametrize("source", ["wheel", "git", "git, with mkdocs-ng"])
def test_an_installed_package_builds_a_site_that_answers(visit, tmp_path, source):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv/bin"
    if source == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
        requirements = list(tmp_path.glob("*.whl"))
    else:
        (line,) = re.findall(r"pip install (.*git\+URL.*)", (ROOT / "README.md").read_text("utf-8"))
        requirements = [word.replace("URL", ROOT.as_uri()) for word in shlex.split(line)]
    run(scripts / "pip", "install", "--no-compile", *requirements, cwd=tmp_path)
    if "mkdocs-ng" in source:
        switch_to_mkdocs_ng(scripts)

    (package,) = tmp_path.glob("venv/lib/*/site-packages/mkdocs_webmcp")
    for name in ("py.typed", "schemas/block.schema.json", "schemas/manifest.schema.json", "locales/ja.json"):
        assert (package / name).is_file()
    docs = {"index.md": block("autosubmit: true\neffect: read-only\nhandler: h.js"), "h.js": ECHO}
    docs["other.md"] = "# Zebra"
    write_project(tmp_path, docs, plugins=["search", {"webmcp": {"site_tools": True}}])
    run(scripts / "mkdocs", "build", "--strict", cwd=tmp_path)
    assert "What agents may do" in run(
        scripts / "mkdocs-webmcp", "audit", "site", "--format", "html", cwd=tmp_path
    )
    tab = visit(tmp_path / "site").go()
    assert tab.call() == "{}"
    assert tab.call_json({"query": "zebra"}, "search_docs")["total"] == 1
