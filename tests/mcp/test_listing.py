"""The list of tools keeps every vendor's rules, and calls work under the safe names and the old ones."""

import json
import re
import subprocess

import pytest
from jsonschema import Draft202012Validator

from mkdocs_webmcp.built.served.listing import phrases_for_forms
from mkdocs_webmcp.wording import phrases, words
from tests.support.mcp_client import mcp_agent
from tests.support.sites import ROOT, block, build_site, command, manifest_of

URL = "https://example.com/docs/"
AUTO = "autosubmit: true\n"
LONG = "n" * 70
ORDER = f"""{AUTO}share: true
fields:
  - {{name: 'ids[]', type: checkboxes, options: {{a: Apple, b: B}}}}
  - {{name: ids, options: [x, y]}}
  - {{name: 色, default: red, required: true}}
  - {{name: {LONG}, type: checkbox}}
  - {{name: price, type: number, step: 0.01, min: 0}}
  - {{name: count, type: integer, required: true}}
  - {{name: spare, type: integer, default: 0, required: true}}
  - {{name: size, label: 'Which size?', options: {{s: Small}}}}
  - {{name: word, pattern: '\\p{{L}}+'}}
  - {{name: at, type: time}}
  - {{name: day, type: date}}
  - {{name: code, pattern: '[a-z]+'}}
  - {{name: letters, pattern: '[\\p{{L}}--[a-z]]+'}}
output: "{{{{ ids__ | join }}}} {{{{ ids }}}} {{{{ 色 }}}} {{{{ price }}}} {{{{ count }}}}"
"""
OPTIONS = ", ".join(f"option-{number}" for number in range(40))
FORMS = [
    block(ORDER, "orchard.install"),
    block(f"{AUTO}output: safe", "orchard_install"),
    block(f"{AUTO}output: digit", "3d"),
    block(f"{AUTO}fields: [{{name: q, options: [{OPTIONS}]}}]\noutput: long", LONG),
    block("output: x", "waits"),
    block(f"{AUTO}effect: reversible\naction: /api\nfetch: true", "sends"),
    '<form toolname="own" tooldescription="Does a thing."><button>Go</button></form>',
]
VALIDATE = """import Ajv from "ajv/dist/2020.js";
const { tools, calls } = JSON.parse(process.argv[1]);
const checks = Object.fromEntries(tools.map((tool) => [tool.name, new Ajv().compile(tool.inputSchema)]));
console.log(JSON.stringify(calls.map(([name, input]) => checks[name](input))));"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    docs = {"index.md": "# Home", "forms.md": "\n".join(FORMS)}
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    return build_site(
        tmp_path_factory.mktemp("site"), docs, site_name="Orchard", site_url=URL, plugins=plugins
    )


@pytest.fixture(scope="module")
def agent(site):
    with mcp_agent(site) as agent:
        yield agent


def test_names_and_options_keep_every_vendors_rules(agent):
    tools = agent.tools()
    assert list(tools)[3:] == ["orchard_install_2", "orchard_install", "tool_3d", LONG[:64]]
    for name, tool in tools.items():
        Draft202012Validator.check_schema(tool["inputSchema"])
        assert re.fullmatch("[a-zA-Z_][a-zA-Z0-9_-]{0,63}", name)
        for parameter, schema in tool["inputSchema"]["properties"].items():
            assert re.fullmatch("[a-zA-Z0-9_.-]{1,64}", parameter)
            assert "" not in schema.get("items", schema).get("enum", ())
    schema = tools["orchard_install_2"]["inputSchema"]
    assert schema["required"] == ["count"]
    assert schema["properties"]["size"]["description"] == "Which size? s: Small"
    assert schema["properties"]["ids_2"] == {
        "type": "array",
        "items": {"type": "string", "enum": ["a", "b"]},
        "description": "Ids. a: Apple",
    }


@pytest.mark.usefixtures("node_modules")
def test_ajv_compiles_each_schema_and_judges_as_the_form_does(agent):
    given = [{"price": 19.99, "at": "08:30", "day": "2030-01-01", "code": "ab", "letters": "É"}]
    given += [{"count": 1.5}, {"code": "ab1"}, {"at": "8"}, {"price": -1}, {"ids": "z"}]
    calls = [["orchard_install_2", {"count": 1, **one}] for one in given]
    handed = json.dumps({"tools": list(agent.tools().values()), "calls": calls})
    verdicts = subprocess.check_output(["node", "--input-type=module", "-e", VALIDATE, handed], cwd=ROOT)
    assert json.loads(verdicts) == [not agent.call(*call)[0] for call in calls] == [True] + [False] * 5


def test_the_list_is_less_than_half_of_a_browsers(agent, site):
    (in_browser,) = (tool for tool in manifest_of(site)["tools"] if tool["name"] == LONG)
    assert len(json.dumps(agent.tools()[LONG[:64]])) < len(json.dumps(in_browser["inputSchema"])) / 2


def test_old_names_new_names_and_null_all_work(agent):
    new = {"ids_2": ["a"], "parameter": "blue", "count": 2, "ids": None, "price": None}
    old = {"ids[]": ["a"], "色": "blue", "count": 2, "ids": ""}
    assert agent.call("orchard_install_2", new) == agent.call("orchard.install", old) == (False, "a  blue  2")
    assert [agent.call(name)[1] for name in ("orchard_install", "3d", "tool_3d")] == [
        "safe",
        "digit",
        "digit",
    ]
    assert agent.call("list_pages", {"part": None})[0] is False


def test_each_tool_has_the_annotations_that_directories_ask_for(agent):
    hints = {"readOnlyHint": True, "destructiveHint": False, "idempotentHint": True, "openWorldHint": False}
    tools = agent.tools()
    assert tools["orchard_install"]["annotations"] == {"title": "Orchard install", **hints}
    assert all(tool["annotations"].pop("title") and tool["annotations"] == hints for tool in tools.values())
    assert tools["read_page"]["inputSchema"]["required"] == ["url"]


def test_it_says_which_site_this_is(agent):
    assert agent.client.server_info.name == "Orchard"
    assert f"Orchard ({URL})" in agent.client.instructions
    assert agent.tools()["search_docs"]["description"].endswith(f"Orchard ({URL}).")


def test_an_answer_cites_its_page_or_the_link_that_opens_its_values(agent, site, visit):
    assert agent.texts("3d") == (False, ["digit", f"Page to cite: {URL}forms/"])
    _, (answer, source) = agent.texts(
        "orchard.install", {"ids[]": ["b"], "色": "a&b (é)", "count": 7, LONG: True}
    )
    tab = visit(site).go(source.removeprefix(f"Page to cite: {URL}"))
    tab.page.get_by_text("A link filled in this form. Check").wait_for()
    tab.result("orchard.install").get_by_text(answer.split()[-1]).wait_for()
    assert tab.result("orchard.install").locator("pre").text_content() == answer


@pytest.mark.parametrize("name", ["waits", "sends", "own"])
def test_a_tool_that_needs_its_page_gives_that_page(agent, name):
    assert agent.call(name) == (
        True,
        f"Error: '{name}' works only in its page; send the reader to {URL}forms/",
    )


def test_an_empty_option_that_is_not_the_default_can_be_chosen(tmp_path):
    form = AUTO + "fields: [{name: q, options: {a: A, '': Any}, default: a}]\noutput: '[{{ q }}]'"
    with mcp_agent(build_site(tmp_path, {"index.md": block(form)})) as agent:
        schema = agent.tools()["t"]["inputSchema"]["properties"]["q"]
        assert schema == {"type": "string", "description": 'Q (default: a). One of ["a", ""].'}
        assert [agent.call("t", {"q": value})[1] for value in (None, "")] == ["[a]", "[]"]


def test_a_new_name_never_hides_another_tool(tmp_path):
    docs = {
        "index.md": block(f"{AUTO}output: first") + block(f"{AUTO}output: own", "t-2"),
        "more.md": block(f"{AUTO}output: second")
        + block(f"{AUTO}output: dot", "a.b")
        + block("output: x", "a_b"),
    }
    with mcp_agent(build_site(tmp_path, docs)) as agent:
        answers = {name: agent.call(name)[1] for name in agent.tools()}
        assert answers == {"t": "first", "t-2": "own", "t-3": "second", "a_b_2": "dot"}
        assert "works only in its page" in agent.call("a_b")[1]


def test_the_audit_tells_of_each_renaming(site):
    findings = json.loads(command("audit", site, "--format", "json").stdout)["findings"]
    told = [one for one in findings if one["rule"] == "renamed-for-mcp"]
    assert {one["level"] for one in told} == {"info"}
    assert len(told) == 6


def test_clients_get_the_phrases_of_forms_and_not_those_of_the_page_menu():
    assert phrases_for_forms("fr").keys() == phrases("fr").keys() - words("fr")["menu"].keys()
    assert phrases_for_forms("fr").items() < phrases("fr").items()
