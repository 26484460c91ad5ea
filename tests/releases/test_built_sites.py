"""A site that an earlier release built is still served. A folder here is never edited.

`spec-N/site` has specs of version N, and lacks its scripts, styles and source files. `spec-2/site` also lacks
the HTML of its API's page. The release that built each also gave `answers.json`, through `mcp`, and
`test.txt`.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.mcp_client import mcp_agent
from tests.support.sites import command


@pytest.fixture(params=["spec-1", "spec-2"])
def folder(request):
    return Path(__file__).with_name(request.param)


@pytest.fixture
def site(folder, tmp_path):
    copy = shutil.copytree(folder / "site", tmp_path / "site")
    if folder.name == "spec-1":
        without_repeated_text(copy)
    return copy


def without_repeated_text(copy):
    """Puts `h ~ h` for `h * 2`. That release made 77 of "7" times 2, which is now an error."""
    doubled = re.compile(r'\[(\\?"|&quot;)\*\1,\[\1need\1,(\[\1var\1,\1h\1\])\],2\]')
    for file in (copy / "index.html", copy / "assets/webmcp/specs.json"):
        text, count = doubled.subn(r"[\1~\1,\2,\2]", file.read_text("utf-8"))
        assert count == 1
        file.write_text(text, "utf-8")


def answer_to(agent, name, arguments):
    """The release of `spec-1` moved a slider's 250 to its maximum, where it is now refused."""
    if (name, arguments.get("r")) == ("kinds", 250):
        assert agent.call(name, arguments)[1].startswith("Validation failed: r (")
        arguments = arguments | {"r": 100}
    return agent.call(name, arguments)


def test_mcp_gives_the_same_answers(folder, site):
    recorded = json.loads((folder / "answers.json").read_bytes())
    with mcp_agent(site) as agent:
        answers = [
            [name, arguments, *answer_to(agent, name, arguments)] for name, arguments, _, _ in recorded
        ]
    assert answers == recorded


def test_test_gives_the_same_verdicts(folder, site):
    result = command("test", site)
    assert (result.exit_code, result.stdout) == (0, (folder / "test.txt").read_text("utf-8"))
