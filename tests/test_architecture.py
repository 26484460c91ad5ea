"""The shape that docs/architecture.md describes."""

import ast
import json
import subprocess
import sys

import pytest

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.vocabulary import BEHAVIORS
from tests.support.sites import ROOT, write_project

PACKAGE = ROOT / "mkdocs_webmcp"
MAY_IMPORT = {
    "vocabulary": set(),
    "forms": {"vocabulary"},
    "built": {"vocabulary"},
    "audit": {"vocabulary", "built"},
    "chromium": {"built"},
}
WIRING = {"neighbours", "plugin", "config", "postbuild", "cli", "cli_options", "__init__", "__main__"}


def imports_of(path):
    """Absolute names, wherever in the file they are imported."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_every_part_has_its_place():
    assert {part_of(path) for path in PACKAGE.rglob("*.py")} == {*MAY_IMPORT, *WIRING}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_what_is_below_it(part):
    paths = [path for path in PACKAGE.rglob("*.py") if part_of(path) == part]
    names = [name.split(".") for path in paths for name in imports_of(path)]
    assert {name[1] for name in names if name[0] == "mkdocs_webmcp"} - {part} == MAY_IMPORT[part]
    assert "mkdocs" not in {name[0] for name in names}


def test_a_site_without_forms_imports_nothing_heavy(tmp_path):
    script = """import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
build(load_config(sys.argv[1]))
print(*sys.modules)"""
    line = [sys.executable, "-c", script, write_project(tmp_path, {"index.md": "Text"})]
    modules = set(subprocess.run(line, check=True, capture_output=True, text=True).stdout.split())
    assert "mkdocs_webmcp.postbuild" in modules
    assert not modules & {"bs4", "jsonschema", "playwright", "pydantic", "regress", "selectolax"}


@pytest.mark.parametrize("name", BEHAVIORS)
def test_a_behavior_has_its_key_its_script_and_its_place_in_the_manifest(name):
    assert name == "plain" or name in Block.model_fields
    assert (PACKAGE / f"assets/dist/{name}.js").is_file(), "add it to SCRIPTS in the Makefile"
    schema = json.loads((PACKAGE / "schemas/manifest.schema.json").read_bytes())
    assert name in schema["$defs"]["tool"]["properties"]["behavior"]["enum"]
