"""A whole file: the command, a strict build, `diff`, and damage."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.support.fuzzing import damaged_json, outcomes_of, spliced
from tests.support.openapi import api, fence, outcome_of
from tests.support.sites import build_site, command, manifest_of, write

KILNS = Path(__file__).with_name("kilns.yaml").read_text("utf-8")
OPERATIONS = ["listKilns", "addKiln", "PUT /kilns/{id}/photo", "removePhoto"]


@pytest.fixture
def printed(tmp_path, monkeypatch):
    def printed(text, *options):
        monkeypatch.chdir(write(tmp_path, {"api.yaml": text}))
        return command("openapi", "api.yaml", *options)

    return printed


def test_the_command_can_name_another_server(tmp_path, printed):
    page = printed(KILNS, "--server", "https://test.example/v2").stdout
    tools = manifest_of(build_site(tmp_path, {"index.md": page, "api.yaml": KILNS}))["tools"]
    assert {tool["target"].partition("/kilns")[0] for tool in tools} == {"https://test.example/v2"}


def test_what_the_command_prints_passes_a_strict_build(tmp_path, printed):
    docs = {
        "index.md": printed(KILNS).stdout
        + "```webmcp-form\nname: a\ndescription: A.\n"
        + "about: '[B](b.md#c) [C](gone.md) [D](#e) [F](vscode:g) <a name=h></a>'\n```",
        "b.md": "# C",
        "api.yaml": KILNS,
    }
    site = build_site(
        tmp_path,
        docs,
        strict=True,
        theme="mkdocs",
        plugins=["search", {"webmcp": {"site_tools": True}}],
        exclude_docs="api.yaml",
    )
    tools = {one["name"]: (one.get("effect"), one["autosubmit"]) for one in manifest_of(site)["tools"]}
    assert {
        "listKilns": ("read-only", True),
        "addKiln": (None, False),
        "put-kilns-by-id-photo": (None, False),
        "removePhoto": ("destructive", False),
    }.items() <= tools.items()
    assert "Stoneware" in (site / "search/search_index.json").read_text("utf-8")
    assert "[hot one](https://kilns.example/heat)" in (site / "index.md").read_text("utf-8")
    assert 'href="b/#c"' in (site / "index.html").read_text("utf-8")


def test_the_command_chooses_by_tag_and_says_what_it_left_out(printed):
    assert (
        re.findall("operation: '?(.*?)'?}$", printed(KILNS, "--tag", "photos").stdout, re.M) == OPERATIONS[2:]
    )
    assert "did you mean 'photos'?" in printed(KILNS, "--tag", "photo").stderr
    result = printed(api(route="trace /kilns"))
    assert (result.stdout, result.exit_code) == ("", 0)
    assert result.stderr.startswith("Left out TRACE /kilns: api.yaml:4")
    assert printed("swagger: 2.0").exit_code == 2


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("maximum: 50", "maximum: 10", "limit"),
        ("name: api-key", "name: secret-key", "secret-key"),
        ("style: deepObject", "style: form", "deepObject"),
        ("[us, eu]", "[us, eu, ap]", "ap.kilns.example"),
        ("summary: Add a kiln", "summary: Buy a kiln", None),
    ],
)
def test_diff_says_what_a_change_of_the_file_does(tmp_path, old, new, told):
    sites = [
        build_site(tmp_path / name, {"index.md": fence(operation="listKilns"), "api.yaml": text})
        for name, text in (("old", KILNS), ("new", KILNS.replace(old, new)))
    ]
    result = command("diff", *sites, "--fail-on", "any")
    assert result.exit_code == bool(told)
    assert (told or "") in result.stdout


def test_a_damaged_file_gives_a_form_or_a_located_message(tmp_path):
    document = json.loads(json.dumps(yaml.safe_load(KILNS), default=str))
    pieces = [*"{ } [ ] , : - & * ' \" # $ref null true 1e999 -1 é {{ \\".split(), "\n", "\t", "\0", "\x02"]

    def case(rng):
        if rng.random() < 0.25:
            file, text = "api.yaml", spliced(rng, KILNS, pieces)
        else:
            file, text = "api.json", json.dumps(damaged_json(rng, damaged_json(rng, document)))
        # None stands for the whole API.
        form, problems = outcome_of(tmp_path, text, file=file, operation=rng.choice([*OPERATIONS, None]))
        assert all(re.match(r"2: .*api\.(json|yaml)", problem) for problem in problems), problems
        str(form).encode()
        return "refused" if problems else "built"

    assert outcomes_of(case, 200) == {"built", "refused"}
