"""Follows "Where to add" in docs/architecture.md, in a copy of the package."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.sites import ROOT, block, command, write, write_project

PLANNER = """from mkdocs_webmcp.forms.spec.plan import Plan


def plan(context):
    template = context.template(context.block.shout, ("shout",))
    return Plan({"template": template}, effect="read-only", answers_in_page=True)
"""
PERFORM = """import { evaluate } from "../templates/evaluate.js";

export function shout(spec, values, host) {
  const text = `${evaluate(spec.shout.template, values, host)}`.toUpperCase();
  return { text, view: { kind: "text", text } };
}
"""


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "mkdocs_webmcp", tmp_path / "mkdocs_webmcp", ignore=ignored)


def add_line(file, after, line):
    text = file.read_text("utf-8")
    assert text.count(f"{after}\n") == 1
    file.write_text(text.replace(f"{after}\n", f"{after}\n{line}\n"), "utf-8")


def run(package, *arguments):
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    line = [sys.executable, "-m", *arguments]
    result = subprocess.run(
        line, cwd=package.parent, env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build(package, body):
    """The built page, and its tool in the manifest. The build also runs the block's examples."""
    write_project(package.parent, {"index.md": block(body)})
    run(package, "mkdocs", "build")
    site = package.parent / "site"
    [tool] = json.loads((site / "webmcp.json").read_bytes())["tools"]
    return (site / "index.html").read_text("utf-8"), tool


def test_a_numeric_field_type_takes_one_line(package):
    line = '    "money": FieldType("number", "number", _NUMBER, "9.99", parse=number, step="0.01"),'
    add_line(package / "forms/block/field_types.py", "FIELD_TYPES = {", line)
    page, tool = build(
        package,
        """
        fields: [{name: price, type: money, default: 2.5}]
        output: "Twice is {{ price * 2 }}."
        examples: [{args: {price: 4.5}, equals: Twice is 9.}, {args: {price: 0.001}, invalid: price}]""",
    )
    assert "Twice is 5." in page
    assert tool["inputSchema"]["properties"]["price"]["type"] == "number"
    assert run(package, "mkdocs_webmcp", "test", "site").startswith("passed")


def test_a_new_key_of_any_part_of_a_block_is_reviewed(package):
    for model in (
        "Block",
        "Field",
        "Option",
        "Check",
        "Part",
        "Note",
        "Example",
        "Fetch",
        "Lookup",
        "Where",
        "Column",
    ):
        line = f"class {model}(Keys):"
        (file,) = (one for one in package.glob("forms/block/model/*.py") if line in one.read_text("utf-8"))
        add_line(file, line, "    novel: int = 1")
    add_line(package / "forms/block/field_types.py", '_ASKED = _SHOWN | {"required"}', '_ASKED |= {"novel"}')
    one = """
        novel: 0
        fields: [{name: q, novel: 0, options: [{value: a, novel: 0}]}]
        checks: [{if: not q, field: q, message: m, novel: 0}]
        output: [{template: a, novel: 0}]
        notes: [{text: a, novel: 0}]
        examples: [{args: {q: a}, novel: 0}]"""
    lookup = """
        fields: [{name: q}]
        lookup: {data: t.csv, novel: 0, where: {q: {novel: 0}}, columns: [{name: q, novel: 0}]}"""
    page = block(one) + block("action: /x\nfetch: {novel: 0}", "u") + block(lookup, "v")
    for site, text in (("old", page), ("new", page.replace("novel: 0", "novel: 1"))):
        write_project(package.parent, {"index.md": text, "t.csv": "q\na\n"})
        run(package, "mkdocs", "build", "--site-dir", site)

    result = command("diff", package.parent / "old", package.parent / "new", "--format", "json")
    assert result.exit_code == 1
    assert {change["subject"] for change in json.loads(result.stdout)["changes"]} == {
        *(
            "novel",
            "fields.q.novel",
            "fields.q.options.a.novel",
            "checks",
            "output",
            "notes",
            "examples.1.novel",
        ),
        *("fetch.novel", "lookup.novel", "lookup.where.q.novel", "lookup.columns"),
    }


@pytest.mark.parametrize(
    ("traits", "verdict"),
    [("", "passed   t on ./: 2 combinations"), ('"it is loud"', "skipped  t on ./: it is loud")],
)
def test_a_behavior_is_built_reviewed_and_tested(package, node_modules, traits, verdict):
    add_line(package / "vocabulary.py", "BEHAVIORS = {", f'    "shout": Behavior({traits}),')
    add_line(package / "forms/block/model/block.py", "class Block(Keys):", "    shout: Text | None = None")
    write(package, {"forms/spec/behaviors/shout.py": PLANNER, "assets/core/behaviors/shout.js": PERFORM})
    table = package / "assets/core/behaviors.js"
    add_line(table, 'from "./behaviors/output.js";', 'import { shout } from "./behaviors/shout.js";')
    add_line(table, "const BEHAVIORS = {", "  shout: { perform: shout },")
    esbuild = shutil.which("esbuild", path=node_modules / ".bin")
    bundle = [esbuild, "entries/engine.js", "--bundle", "--format=esm", "--outdir=dist"]
    subprocess.run(bundle, cwd=package / "assets", check=True, capture_output=True)

    page, tool = build(
        package, "fields: [{name: q, options: [hey, ho], default: hey}]\nshout: '{{ q }} there'"
    )
    assert "HEY THERE" in page
    assert (tool["behavior"], tool["logic"]["shout"]) == ("shout", "{{ q }} there")
    assert run(package, "mkdocs_webmcp", "test", "site").splitlines()[0] == verdict
