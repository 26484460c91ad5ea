"""The shape that docs/architecture.md describes. `make lint` checks which part imports which."""

import json
import subprocess
import sys

import pytest

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.vocabulary import BEHAVIORS, PLAIN
from tests.support.sites import ROOT, write, write_project

PACKAGE = ROOT / "mkdocs_webmcp"


def modules_after_building(config):
    script = """import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
build(load_config(sys.argv[1]))
print(*sys.modules)"""
    line = [sys.executable, "-c", script, config]
    return set(subprocess.run(line, check=True, capture_output=True, text=True).stdout.split())


def test_a_site_without_forms_imports_nothing_heavy(tmp_path):
    modules = modules_after_building(write_project(tmp_path, {"index.md": "Text"}))
    assert "mkdocs_webmcp.wiring.postbuild" in modules
    assert not modules & {"mkdocs_webmcp.audit.rules", "mkdocs_webmcp.built.inject.trial_tokens"}
    assert not modules & {"bs4", "dukpy", "jsonschema", "playwright", "pydantic", "regress", "selectolax"}


def test_a_site_with_only_site_tools_imports_nothing_that_forms_need(tmp_path):
    plugins = ["search", {"webmcp": {"site_tools": True, "audit": {"over-budget": "ignore"}}}]
    config = json.dumps({"site_name": "Test", "plugins": plugins})
    modules = modules_after_building(
        write(tmp_path, {"mkdocs.yml": config, "docs/index.md": "Text"}) / "mkdocs.yml"
    )
    assert {"mkdocs_webmcp.built.search.indexer", "mkdocs_webmcp.audit.rules"} <= modules
    assert not modules & {"bs4", "jsonschema", "playwright", "pydantic", "pydantic_core", "regress"}


@pytest.mark.parametrize("name", BEHAVIORS)
def test_a_behavior_has_its_key_its_planner_and_its_code(name):
    assert name in Block.model_fields or name == PLAIN
    assert (PACKAGE / f"forms/spec/behaviors/{name}.py").is_file()
    assert f"\n  {name}: {{" in (PACKAGE / "assets/core/behaviors.js").read_text("utf-8")
