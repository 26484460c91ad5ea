"""Fields whose options or defaults the build works out, each through a whole strict build."""

import json

import pytest

from tests.support.sites import block, build_site, command, manifest_of, problems_of, texts

TREE = """data: {tree: tree.yml}
autosubmit: true
let:
  at1: tree | selectattr('label', 'eq', q1) | first | default({})
  at2: at1.children | selectattr('label', 'eq', q2) | first | default(at1)
  at3: at2.children | selectattr('label', 'eq', q3) | first | default(at2)
  at4: at3.children | selectattr('label', 'eq', q4) | first | default(at3)
fields:
  - {name: q1, type: radio, required: true, options_from: "tree | map(attribute='label')"}
""" + "".join(
    f"  - {{name: q{at + 1}, type: radio, required: true, show_if: q{at} and at{at}.children,\n"
    f"""     options_from: "at{at}.children | map(attribute='label')"}}\n"""
    for at in (1, 2, 3)
)
TWO_LEVELS = "[{label: a, children: [{label: b, result: B}]}, {label: c, result: C}]"


def build(folder, body, files=None):
    """The one tool's parameters."""
    site = build_site(folder, {"index.md": block(body), **(files or {})}, strict=True)
    assert command("test", site).exit_code == 0
    (tool,) = manifest_of(site)["tools"]
    return tool["inputSchema"]["properties"]


def test_one_block_serves_a_tree_with_fewer_levels(tmp_path):
    body = TREE + "output: Use {{ at4.result }}."
    assert list(build(tmp_path, body, {"tree.yml": TWO_LEVELS})) == ["q1", "q2"]
    answers = texts(body, {"q1": "a", "q2": "b"}, {"q1": "c"}, docs_dir=tmp_path / "docs")
    assert answers == ["Use B.", "Use C."]
    findings = json.loads(command("audit", tmp_path / "site", "--format", "json").stdout)["findings"]
    left_out = [one["message"].split(" is left out")[0] for one in findings if one["rule"] == "never-true"]
    assert left_out == ["'q3'", "'q4'"]


@pytest.mark.parametrize("condition", ["a", "n > 3"])
def test_a_field_that_can_show_still_needs_options(condition):
    fields = "{name: a, type: checkbox}, {name: n, type: integer}, "
    fields += f"{{name: b, show_if: {condition}, options_from: '[]'}}"
    (problem,) = problems_of(f"output: x\nfields: [{fields}]")
    assert "never gives an option" in problem


@pytest.mark.parametrize(
    "default", ["0", "false", "null", "[]", "{}", '{"a": [0, {"b": false}, null], "c": ""}', "[[1], [2]]"]
)
def test_a_json_field_keeps_a_falsy_or_nested_default(tmp_path, default):
    body = f"fields: [{{name: j, type: json, default: {default}}}]\noutput: '{{{{ j | tojson }}}}'"
    assert build(tmp_path, body)["j"]["description"].startswith("J")
    (answer,) = texts(body, {})
    assert json.dumps(json.loads(answer)) == default


def test_a_lists_rows_take_their_options_from_an_earlier_field(tmp_path):
    body = """
        fields:
          - {name: os, options: [linux, macos], default: linux}
          - name: archs
            type: list
            default: [arm]
            of: {options_from: "{'linux': ['x86', 'arm'], 'macos': ['arm']}[os]"}
        output: "for {{ archs | join('+') }}"
    """
    assert build(tmp_path, body)["archs"]["items"]["enum"] == ["x86", "arm"]
    usual, both, refused = texts(body, {}, {"archs": ["x86", "arm"]}, {"os": "macos", "archs": ["x86"]})
    assert (usual, both) == ("for arm", "for x86+arm")
    assert "archs[0]" in refused
