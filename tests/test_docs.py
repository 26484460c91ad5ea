"""The manual's examples work, its links lead somewhere, and it names the whole interface."""

import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import click
import markdown
import pytest
from bs4 import BeautifulSoup

from mkdocs_webmcp.audit.rules import RULES
from mkdocs_webmcp.audit.rules.manual import rules_page
from mkdocs_webmcp.cli import main
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.block.model import (
    Block,
    Check,
    Column,
    Example,
    Fetch,
    Field,
    Lookup,
    Note,
    Option,
    Part,
    Where,
)
from mkdocs_webmcp.forms.spec.templates.filters import FILTERS
from mkdocs_webmcp.vocabulary import EFFECTS
from mkdocs_webmcp.wiring.config import WebMCPConfig
from tests.support.sites import ROOT, ask, block, build_site, command, convert, manifest_of, run_build, write

PAGES = {
    path: BeautifulSoup(
        markdown.markdown(path.read_text("utf-8"), extensions=["tables", "toc", "pymdownx.superfences"]),
        "html.parser",
    )
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
GALLERY = set(ROOT.glob("docs/gallery/*.md"))
MANUAL = "\n".join(path.read_text("utf-8") for path in PAGES if path not in GALLERY)
GUIDES = ("install-selector", "searchable-table")


def fenced(opening):
    return [text for _, text in re.findall(rf"(?ms)^(`{{3,}}){opening}\n(.*?)^\1$", MANUAL)]


def page(name):
    return PAGES[ROOT / f"docs/{name}.md"]


def source(name):
    return (ROOT / f"docs/{name}.md").read_text("utf-8")


def files_of(name):
    """The page's code blocks that have a title, by that title."""
    fences = re.findall(r'(?ms)^(`{3,})\w+ title="(.+?)"\n(.*?)^\1$', source(name))
    return {title: content for _, title, content in fences}


def keys(*models):
    return {field.alias or name for model in models for name, field in model.model_fields.items()}


def shipped(pattern):
    sources = (path.read_text("utf-8") for path in ROOT.glob("mkdocs_webmcp/assets/dist/*"))
    return {name for source in sources for name in re.findall(pattern, source)}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    (handler,), (script,) = fenced('js title="hash.js"'), fenced("js")
    docs = {
        "index.md": "\n".join(fenced("markdown") + fenced("html")),
        "cars.csv": (ROOT / "sample_site/docs/data/cars.csv").read_bytes(),
        "hash.js": handler,
        "site.js": script,
    }
    return build_site(
        tmp_path_factory.mktemp("examples"), docs, theme="material", strict=True, extra_javascript=["site.js"]
    )


def test_every_example_builds_strictly_into_a_tool(examples):
    # The forms of these pages have tests of their own.
    apart = sum(source(name).count("```webmcp-form") for name in ("index", "tutorial", *GUIDES))
    everywhere = len(re.findall("(?m)^(```webmcp-form|<form )", MANUAL))
    assert len(manifest_of(examples)["tools"]) == everywhere - apart


def test_the_guides_files_build_strictly_and_answer_every_combination(tmp_path):
    files = {title: text for name in GUIDES for title, text in files_of(name).items()}
    docs = {title.removeprefix("docs/"): text for title, text in files.items() if title.startswith("docs/")}
    result = command("test", build_site(tmp_path, docs, strict=True))
    assert result.exit_code == 0
    assert sorted(re.findall(r"(?m)^passed +(\S+)", result.stdout)) == [
        "choose-install",
        "find-glazes",
        "find-kilns",
    ]


def test_the_install_selector_gives_the_commands_of_the_tabs_that_it_replaces():
    files = files_of("install-selector")
    tabs = re.findall(r'=== "(\w+), (\w+)"\s+(.+)', files["Before"])
    body = "\n".join(files["docs/install.md"].splitlines()[3:-1])
    answers = ask(body, *({"installer": installer, "build": build.lower()} for installer, build, _ in tabs))
    assert len(tabs) == 4
    for answer, (_, _, line) in zip(answers, tabs, strict=True):
        assert line in answer.text.splitlines()


def test_every_example_of_settings_builds_strictly(tmp_path):
    settings = [text for text in fenced(r"yaml[^\n]*") if "plugins:" in text]
    assert settings
    for number, text in enumerate(settings):
        named = text if "site_name:" in text else f"site_name: Test\n{text}"
        project = write(tmp_path / str(number), {"mkdocs.yml": named, "docs/index.md": block("output: Hi")})
        site = run_build(project / "mkdocs.yml", strict=True)
        assert "t" in [tool["name"] for tool in manifest_of(site)["tools"]]


@pytest.mark.usefixtures("chromium_path")
def test_the_tutorials_steps(tmp_path):
    write(tmp_path, files_of("tutorial"))
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", source("tutorial")))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment, text=True)
    assert "install-kiln on ./: 4 combinations" in printed
    assert printed.endswith("\nuv add kiln\n")


@pytest.mark.parametrize(
    ("tool", "arguments", "answer"),
    [
        ("search-cars", {"make": "BMW", "model": "330i"}, '{"total":2,'),
        ("browse-stock", {"words": "skoda", "fuel": ["Diesel"], "budget": 21000}, '{"total":1,'),
        ("install-command", {"package-name": "a b", "upgrade": True}, "pip install --upgrade 'a b'"),
        ("report-problem", {"problem": "a&b"}, "https://example.com/issues/new?title=Problem%20with%20Home&"),
        ("count-nights", {"first": 3, "last": 5}, "2 nights"),
        ("count-nights", {"first": 5, "last": 3}, "Validation failed: last (The last day must be after"),
        ("get-ember", {"os": "macos"}, "Run this"),
        ("get-ember", {"os": "macos", "platform": "cuda"}, "Validation failed: platform"),
        ("hash-text", {"text": "abc"}, sha256(b"abc").hexdigest()),
        ("hash-text", {"text": " "}, "Validation failed: text (Type more than spaces"),
    ],
)
def test_an_example_answers(visit, examples, tool, arguments, answer):
    assert visit(examples).go().call(arguments, tool).startswith(answer)


def test_the_example_script_answers_the_hand_written_form(visit, examples):
    tab = visit(examples).go()
    call = tab.start({"email": "a@example.com"}, "subscribe")
    tab.expect_state("review", "subscribe")
    tab.settle("subscribe")
    tab.form("subscribe").get_by_role("button").click()
    assert tab.answer(call) == "Subscribed."


def test_the_example_manifest_is_what_a_build_writes(tmp_path):
    (text,) = fenced("json")
    form = (
        "```webmcp-form\nname: search-cars\ndescription: Perform a car make/model search\n"
        "autosubmit: true\nlookup: {data: cars.csv}\n```"
    )
    docs = {"index.md": form, "cars.md": form, "cars.csv": "make\nBMW\n"}
    site = build_site(tmp_path, docs, site_name="Northway Motors", site_url="https://example.com/manual/")
    assert manifest_of(site) == json.loads(text)


@pytest.mark.parametrize(
    ("name", "interface"),
    [
        ("block", keys(Block, Field, Option) | {*FIELD_TYPES, *EFFECTS}),
        ("templates", keys(Check) | set(FILTERS)),
        ("widgets", keys(Part, Note)),
        ("lookup", keys(Lookup, Column, Where)),
        ("fetch", keys(Fetch)),
        ("testing", keys(Example)),
        ("settings", set(WebMCPConfig())),
        ("commands", set(main.commands)),
        ("calls", shipped(r"--webmcp-[a-z-]+")),
    ],
)
def test_a_page_names_its_part_of_the_interface(name, interface):
    named = {word for code in page(name)("code") for word in re.findall(r"[\w-]+", code.text)}
    assert interface
    assert interface - named == set()


def test_every_option_of_the_command_is_named():
    named = set(re.findall(r"-[\w-]+", page("commands").text))
    parameters = [parameter for one in main.commands.values() for parameter in one.params]
    options = [{*one.opts, *one.secondary_opts} for one in parameters if isinstance(one, click.Option)]
    assert [spellings for spellings in options if not spellings & named] == []


def test_every_rule_has_a_section_with_its_level():
    sections = {heading.text: heading.find_next("code").text for heading in page("rules")("h2")}
    assert sections == {name: rule.level for name, rule in RULES.items()}


def test_the_rules_page_is_what_the_rules_say():
    assert (ROOT / "docs/rules.md").read_text("utf-8") == rules_page() + "\n"


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_finds_its_before_and_not_its_after(tmp_path, rule):
    lines = page("rules").find(id=rule).find_next("pre").text.splitlines()

    def is_found(sign, folder):
        text = "\n".join(line[1:] for line in lines if line[0] in (" ", sign))
        others = (f'<form toolname="t{number}" tooldescription="d"></form>' for number in range(40))
        text = text.replace("<!-- 40 other tools -->", "".join(others))
        pages = text.split("<!-- On another page: -->") if text[0] == "<" else [str(convert(block(text))[0])]
        site = write(folder, {f"{number}.html": html for number, html in enumerate(pages)})
        report = json.loads(command("audit", site, "--format", "json").stdout)
        assert "webmcp-faults" not in pages[0]
        return rule in {finding["rule"] for finding in report["findings"]}

    assert [is_found("-", tmp_path / "before"), is_found("+", tmp_path / "after")] == [True, False]


def links_of(path):
    for element in PAGES[path].select("a, img"):
        file, _, fragment = (element.get("href") or element["src"]).partition("#")
        yield (path.parent / file).resolve() if file else path, fragment


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    broken = [
        (target, fragment)
        for target, fragment in links_of(path)
        if not target.is_file() or (fragment and not PAGES[target].find(id=fragment))
    ]
    assert broken == []


def test_the_readme_and_the_gallerys_index_list_every_page():
    indexes = [ROOT / "README.md", ROOT / "docs/gallery/index.md"]
    assert set(PAGES) - {target for index in indexes for target, _ in links_of(index)} == {ROOT / "README.md"}
