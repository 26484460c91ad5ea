"""The shape that docs/architecture.md describes. `make lint` checks which part imports which."""

import subprocess
import sys

import pytest

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.vocabulary import BEHAVIORS, PLAIN
from tests.support.sites import ROOT, write_project

PACKAGE = ROOT / "mkdocs_webmcp"


def test_a_site_without_forms_imports_nothing_heavy(tmp_path):
    script = """import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
build(load_config(sys.argv[1]))
print(*sys.modules)"""
    line = [sys.executable, "-c", script, write_project(tmp_path, {"index.md": "Text"})]
    modules = set(subprocess.run(line, check=True, capture_output=True, text=True).stdout.split())
    assert "mkdocs_webmcp.wiring.postbuild" in modules
    assert not modules & {"mkdocs_webmcp.audit.rules", "mkdocs_webmcp.built.trial_tokens"}
    assert not modules & {"bs4", "dukpy", "jsonschema", "playwright", "pydantic", "regress", "selectolax"}


@pytest.mark.parametrize("name", BEHAVIORS)
def test_a_behavior_has_its_key_its_planner_and_its_code(name):
    assert name in Block.model_fields or name == PLAIN
    assert (PACKAGE / f"forms/spec/behaviors/{name}.py").is_file()
    assert f"\n  {name}: {{" in (PACKAGE / "assets/core/behaviors.js").read_text("utf-8")
