"""A site that an earlier release built is still served. A folder here is never edited.

`spec-N/site` has specs of version N, and lacks its scripts, styles and source files. `spec-2/site` also lacks
the HTML of its API's page. The release that built each also gave `answers.json`, through `mcp`, and
`test.txt`.
"""

import json
from pathlib import Path

import pytest

from mkdocs_webmcp import engine
from tests.support.mcp_client import mcp_agent
from tests.support.sites import command

REPEATED_TEXT = (
    'Error: "7" is text, and would be repeated; make it a number first, as with | float in '
    "{{ [n * 2, i + 1, r + 1, tick, boxes, several, day, h * 2] | tojson }}"
)
CORRECTED_ANSWERS = {
    "spec-1": {
        # That release made "77" of the text "7" times 2.
        '[5,3,41,false,[],["b"],null,"77"]': REPEATED_TEXT,
        # It moved a slider's 250 to the maximum, and answered for 100.
        '[5,4,101,true,["a","b"],[],"2030-02-01","77"]': (
            "Validation failed: r (Value must be less than or equal to 100.)"
        ),
    },
    "spec-2": {},
}
"""Each wrong answer that a release gave, with the error that takes its place."""
CORRECTED_VERDICTS = {
    "spec-1": {
        "passed   kinds on ./: 32 combinations": (
            "failed   kinds on ./: 32 of 32 combinations. The smallest is {}, which ends in " + REPEATED_TEXT
        ),
        "Passed: 8. Failed: 0. Skipped: 4.": "Passed: 7. Failed: 1. Skipped: 4.",
    },
    "spec-2": {},
}


def places_in(answer):
    """Each result with its tools, however they are listed. An excerpt's length is not promised."""
    parsed = json.loads(answer)
    return [
        (one["title"], one["url"], one.get("page"), {*one.get("tools", ()), *one.get("needsPage", ())})
        for one in parsed.get("results") or parsed["pages"]
    ]


@pytest.fixture(params=["spec-1", "spec-2"])
def folder(request):
    return Path(__file__).with_name(request.param)


def test_mcp_gives_the_same_answers_or_the_corrected_ones(folder):
    corrected = CORRECTED_ANSWERS[folder.name]
    with mcp_agent(folder / "site") as agent:
        for name, arguments, is_error, text in json.loads((folder / "answers.json").read_bytes()):
            expected = (True, corrected[text]) if text in corrected else (is_error, text)
            if name in ("search_docs", "list_pages"):
                assert places_in(agent.call(name, arguments)[1]) == places_in(text)
            elif name == "read_page":  # Those releases ended a part at 1,500 characters.
                assert agent.call(name, arguments | {"max_chars": 20_000})[1].startswith(
                    text.partition("\n\n[Part 1 of")[0]
                )
            else:
                assert agent.call(name, arguments) == expected


def test_test_gives_the_same_verdicts_or_the_corrected_ones(folder):
    corrected = CORRECTED_VERDICTS[folder.name]
    recorded = (folder / "test.txt").read_text("utf-8").splitlines()
    result = command("test", folder / "site")
    assert result.stdout.splitlines() == [corrected.get(line, line) for line in recorded]
    assert result.exit_code == (1 if corrected else 0)


def test_the_fields_of_version_1_keep_their_kinds():
    """The tool `kinds` now ends in an error, so its fields are shown here by another template."""
    catalog = json.loads((Path(__file__).parent / "spec-1/site/assets/webmcp/specs.json").read_bytes())
    spec = next(json.loads(one["spec"]) for one in catalog["tools"] if one["tool"]["name"] == "kinds")
    values = ["list", *(["var", field["name"]] for field in spec["fields"])]
    tool = engine.Tool(spec | {"output": spec["output"] | {"template": ["~", ["|", "tojson", values]]}})
    given = {
        "n": "3.5",
        "i": "3",
        "r": 100,
        "tick": True,
        "boxes": ["b", "a"],
        "several": [],
        "day": "2030-02-01",
    }
    assert [answer.text for answer in engine.for_builds().answers(tool, [{}, given])] == [
        '[2.5,2,40,false,[],["b"],null,"7"]',
        '[3.5,3,100,true,["a","b"],[],"2030-02-01","7"]',
    ]
