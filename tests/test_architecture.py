"""The shape that docs/architecture.md describes. `make lint` checks which part imports which."""

import json
import subprocess
import sys

import pytest

from mkdocs_webmcp.cli import main
from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.vocabulary import BEHAVIORS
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
    assert "mkdocs_webmcp.postbuild" in modules
    assert not modules & {"mkdocs_webmcp.audit.rules", "mkdocs_webmcp.built.trial_tokens"}
    assert not modules & {"bs4", "jsonschema", "playwright", "pydantic", "regress", "selectolax"}


@pytest.mark.parametrize("name", BEHAVIORS)
def test_a_behavior_has_its_key_its_script_and_its_place_in_the_manifest(name):
    assert name == "plain" or name in Block.model_fields
    assert (PACKAGE / f"assets/dist/{name}.js").is_file(), "add it to SCRIPTS in the Makefile"
    schema = json.loads((PACKAGE / "schemas/manifest.schema.json").read_bytes())
    assert name in schema["$defs"]["Tool"]["properties"]["behavior"]["enum"]


@pytest.mark.parametrize("name", main.commands)
def test_a_command_imports_no_other_command_and_nothing_heavy(name):
    script = "import sys; from mkdocs_webmcp.cli import main; main.commands[sys.argv[1]]; print(*sys.modules)"
    line = [sys.executable, "-c", script, name]
    modules = set(subprocess.run(line, check=True, capture_output=True, text=True).stdout.split())
    assert [other for other in main.commands if f"mkdocs_webmcp.cli.{other}" in modules] == [name]
    assert not modules & {"mkdocs", "playwright", "pydantic"}
