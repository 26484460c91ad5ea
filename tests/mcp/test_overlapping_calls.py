"""Calls that overlap each get their own answer. ENDURANCE_CALLS=5000 makes more."""

import json
import os
import random
from collections import Counter
from contextlib import contextmanager

import anyio
import pytest

from tests.support.mcp_client import connected, mcp_agent, mcp_over_http, texts_of_call
from tests.support.sites import block, build_site

CALLS = int(os.environ.get("ENDURANCE_CALLS", "200"))
AT_ONCE = 8
ROWS = 500  # Too many for the spec, so the worker has to ask for the table and the data.
PAGES = 5
NUMBER = "autosubmit: true\nfields: [{name: n, type: integer, min: 0, required: true}]\n"
DOCS = {
    "index.md": block(NUMBER + "output: '{{ n }} doubled is {{ 2 * n }}'", "double")
    + block(NUMBER + "output: '{{ 1 // (n - n) }}'", "fail")
    + block(NUMBER + "link: https://example.com/{{ n }}", "link")
    + block(NUMBER + "lookup: t.csv", "find")
    + block(NUMBER + "data: {t: t.csv}\noutput: '{{ t[n].word }}'", "data"),
    "t.csv": "n,word\n" + "".join(f"{n},word-{n}\n" for n in range(ROWS)),
    **{f"p{n}.md": f"# Page {n}\n\nText {n}." for n in range(PAGES)},
}


def calls_about(n):
    """By kind: the tool, its arguments, whether it fails, and the answer or a telling part of it."""
    row, page = n % ROWS, n % PAGES
    return {
        "output": ("double", {"n": n}, False, f"{n} doubled is {2 * n}"),
        "link": ("link", {"n": n}, False, f"https://example.com/{n}"),
        "lookup": ("find", {"n": row}, False, f'{{"total":1,"rows":[{{"n":"{row}","word":"word-{row}"}}]}}'),
        "data": ("data", {"n": row}, False, f"word-{row}"),
        "site tool": ("read_page", {"url": f"p{page}/"}, False, f"Text {page}."),
        "error": ("fail", {"n": n}, True, "Error: division by zero"),
        "invalid": ("double", {"n": n, f"x{n}x": 1}, True, f"x{n}x"),
        "unknown": (f"tool{n}x", {}, True, f"no tool 'tool{n}x'"),
    }


@contextmanager
def http_agent(site):
    with mcp_over_http(site) as server, connected(server.url) as agent:
        yield agent


@pytest.mark.parametrize("connect", [mcp_agent, http_agent])
def test_overlapping_calls_get_their_own_answers(tmp_path, connect):
    site = build_site(tmp_path, DOCS, plugins=["search", {"webmcp": {"site_tools": True}}])
    numbers, kinds, wrong = iter(range(CALLS)), Counter(), []

    async def call_on(client):
        for n in numbers:
            kind, (name, arguments, fails, text) = random.Random(n).choice(list(calls_about(n).items()))
            failed, (answer, *_) = await texts_of_call(client, name, arguments)
            is_right = text in answer if fails or kind == "site tool" else text == answer
            if failed != fails or not is_right:
                wrong.append((name, json.dumps(arguments), answer))
            kinds[kind] += 1

    async def give_up_on_some(client):
        """The answer to a cancelled call must not become that of the next."""
        for turn in range(CALLS // 100):
            while kinds.total() < turn * 100:
                await client.list_tools()
            async with anyio.create_task_group() as abandoned:
                abandoned.start_soon(client.call_tool, "double", {"n": CALLS})
                await client.list_tools()
                abandoned.cancel_scope.cancel()

    async def call_at_once(client):
        async with anyio.create_task_group() as callers:
            callers.start_soon(give_up_on_some, client)
            for _ in range(AT_ONCE):
                callers.start_soon(call_on, client)

    with connect(site) as agent:
        agent.portal.call(call_at_once, agent.client)
    assert wrong == []
    assert (set(kinds), kinds.total()) == (set(calls_about(0)), CALLS)
