"""Calls with lists and objects, among others, each get their own answer. ENDURANCE_CALLS=5000 makes more."""

import json
import os
import random

import pytest

from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.mcp_client import mcp_agent
from tests.support.nested import DEFAULTS, PLANS, SERVER
from tests.support.sites import block, build_site

CALLS = int(os.environ.get("ENDURANCE_CALLS", "200"))
ROWS = 500  # Too many for the spec, so the table is a file of its own.
DOCS = {
    "index.md": block(SERVER, "server")
    + block("autosubmit: true\nfields: [{name: word, type: list, of: text}]\nlookup: t.csv", "find")
    + block("autosubmit: true\nfields: [{name: q}]\nlink: https://example.com/{{ q }}", "link"),
    "plans.yml": PLANS,
    "t.csv": "word\n" + "".join(f"w{n}w\n" for n in range(ROWS)),
    **{f"p{n}.md": f"# Page {n}\n\nText {n}." for n in range(5)},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://example.com/mcp"}}]
    return build_site(tmp_path_factory.mktemp("site"), DOCS, site_url="https://example.com/", plugins=plugins)


def mixed_call(n):
    """The tool, its arguments, whether it fails, and its answer's JSON or a telling part of its text."""
    rng = random.Random(n)
    users = [{"login": "abc"[at], "role": "admin", "key": f"k{n}"} for at in range(rng.randint(0, 3))]
    values = {"ports": [n + 1, 443], "users": users, "db": {"host": f"h{n}", "port": n}, "extra": {"n": [n]}}
    given = dict(rng.sample(list(values.items()), rng.randint(0, len(values))))
    rows = [{"word": f"w{row}w"} for row in sorted(rng.sample(range(ROWS), 2))]
    ports = [80] * (n % 20)
    return rng.choice(
        [
            *[("server", given, False, DEFAULTS | given)] * 4,
            ("server", given | {"ports": [*ports, 0]}, True, f"ports[{len(ports)}] ("),
            ("server", given | {"db": {"host": "h", f"x{n}x": 1}}, True, f"db.x{n}x ("),
            ("server", given | {"users": [{"login": "root"}]}, True, "root is an admin."),
            ("find", {"word": [row["word"] for row in rows]}, False, {"total": 2, "rows": rows}),
            ("link", {"q": f"q{n}q"}, False, f"https://example.com/q{n}q"),
            ("read_page", {"url": f"p{n % 5}/"}, False, f"Text {n % 5}."),
            (f"tool{n}x", given, True, f"no tool 'tool{n}x'"),
        ]
    )


def check(calls, answers):
    for (name, arguments, fails, expected), (failed, text) in zip(calls, answers, strict=True):
        assert failed == fails, (name, arguments, text)
        assert expected in text if isinstance(expected, str) else json.loads(text) == expected, (
            arguments,
            text,
        )


@pytest.mark.usefixtures("node_modules")
def test_at_the_endpoint(site):
    calls = [mixed_call(n) for n in range(CALLS)]
    check(calls, map(answer_in, replies_to(site, [call_request(*call[:2]) for call in calls])))


def test_over_stdio(site):
    calls = [mixed_call(n) for n in range(CALLS)]
    with mcp_agent(site) as agent:
        check(calls, (agent.call(*call[:2]) for call in calls))
