"""Whatever reads a damaged spec gives a message at worst, never an exception. FUZZ_CASES=5000 runs more."""

import html
import json
import re
from itertools import count

import pytest
from mcp import MCPError

from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.wiring.postbuild import survey
from tests.support import seed_forms as seeds
from tests.support.fuzzing import damaged_json, outcomes_of, spliced
from tests.support.mcp_client import mcp_agent
from tests.support.sites import block, build_site, command, write

FORMS = {
    "widget": (seeds.WIDGET, {"plan": "large", "extras": ["gpu"]}),
    "lookup": (seeds.LOOKUP, {"name": "c", "price": 20, "tags": ["C"]}),
    "link": (seeds.LINK, {"q": "x"}),
}
SPEC = re.compile(r"""data-webmcp-spec=(["'])(.*?)\1""", re.DOTALL)


def damaged(rng, text):
    if rng.random() < 0.1:
        return spliced(rng, text, '{ } [ ] , : " \\ null 1e999 \\ud800'.split())
    return json.dumps(damaged_json(rng, json.loads(text)))


@pytest.mark.parametrize("name", FORMS)
def test_the_commands_give_a_verdict(tmp_path, name):
    site = build_site(tmp_path, seeds.FILES | {"index.md": block(FORMS[name][0])})
    page = (site / "index.html").read_text("utf-8")
    found = SPEC.search(page)

    def case(rng):
        spec = html.escape(damaged(rng, html.unescape(found[2])))
        write(site, {"index.html": page[: found.start(2)] + spec + page[found.end(2) :]})
        # This is how `call` finds a tool's page. The rest of its work is the browser's.
        assert [tool["name"] for tool in survey(Site(site)).manifest["tools"]] == ["t"]
        result = command("test", site, "--max-combinations", 8)
        verdict = result.stdout.split()[0]
        assert result.exit_code == (verdict == "failed"), result.stdout
        return verdict

    assert outcomes_of(case, 40) >= {"passed", "failed"}


def refusal_to_list(agent):
    try:
        agent.tools()
    except MCPError as error:
        return str(error)
    return ""


def test_the_mcp_server_answers_and_lives_on(tmp_path, capfd):
    page = "".join(block(body, name) for name, (body, _) in FORMS.items())
    site = build_site(tmp_path, seeds.FILES | {"index.md": page})
    sound, files = (site / catalog.PATH).read_text(), count()

    def case(rng):
        listed = json.loads(sound)
        entry = rng.choice(listed["tools"])
        name, spec = entry["tool"]["name"], json.loads(entry["spec"])
        part = rng.choice(["spec", "spec", "spec", "file", "catalog"])
        if part == "file" and name != "link":  # As if it were too large for the spec.
            role, holder = ("rows", spec["lookup"]) if name == "lookup" else ("data", spec)
            entry[role] = f"{next(files)}.json"
            write(site, {entry[role]: damaged(rng, json.dumps(holder.pop(role)))})
            entry["spec"] = json.dumps(spec)
        elif part != "catalog":
            entry["spec"] = damaged(rng, entry["spec"])
        write(site, {catalog.PATH: damaged(rng, sound) if part == "catalog" else json.dumps(listed)})
        if part == "catalog":
            assert re.search("^$|built again|upgrade", refusal_to_list(agent))
        failed, text = agent.call(name, FORMS[name][1])
        assert not failed or re.match("Error: |Validation failed: ", text), text
        # The supervisor says so when the worker has died or hung.
        assert not re.search("too much memory|was stopped", text), (text, part, entry)
        return "error" if failed else "answer"

    with mcp_agent(site) as agent:
        answers = [agent.call(name, arguments) for name, (_, arguments) in FORMS.items()]
        assert [failed for failed, _ in answers] == [False] * len(FORMS)
        assert outcomes_of(case, 150) == {"answer", "error"}
        write(site, {catalog.PATH: sound})
        assert [agent.call(name, arguments) for name, (_, arguments) in FORMS.items()] == answers
    assert "Traceback" not in capfd.readouterr().err
