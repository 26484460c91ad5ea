"""How much script each kind of page loads, up to the answer to an agent's first call."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import Row
from benchmarks.sites import CONFIG, build
from benchmarks.weights import ScriptLog, Weight, call_as_agent
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site

HAND_WRITTEN_KB = 20
SIMPLE_KB = 40
"""For a page whose forms have no request, lookup, list or schema."""
ANY_KB = 60


@dataclass(frozen=True)
class Kind:
    name: str
    markdown: str
    """Has one tool, which answers `{"q": "valve"}` with that word."""
    target_kb: int


def _block(keys: str) -> str:
    return f"```webmcp-form\nname: TOOL\ndescription: Answers.\nautosubmit: true\n{keys}\n```"


HAND_WRITTEN = """<form toolname="TOOL" tooldescription="Answers." toolautosubmit
onsubmit="event.preventDefault(); event.respondWith(this.q.value)"><input name="q"></form>"""
CALCULATOR = """fields:
  - {name: q, required: true, default: api}
  - {name: nodes, type: integer, min: 1, max: 64, default: 3}
output: "{{ q | trim }} costs ${{ (nodes * 0.25 * 730) | round(2) }} a month" """
SELECTOR = """share: true
data: {builds: builds.csv}
fields:
  - {name: os, type: buttons, options: [linux, macos], default: linux}
  - name: build
    type: buttons
    options_from: "builds | selectattr('os', 'equalto', os) | map(attribute='build') | list"
    default: cpu
  - {name: jobs, type: range, min: 1, max: 8, default: 2, show_if: os == 'linux'}
  - {name: q, default: kiln}
checks: [{if: q == '/', field: q, message: Choose another folder.}]
output:
  - {file: install.sh, language: sh, template: "install {{ os }}-{{ build }} {{ q | shell_quote }}"}
notes: [Restart your shell afterwards.]
examples: [{label: A Mac, args: {os: macos}}]"""
LOOKUP = "fields: [{name: q}]\nlookup: parts.csv"
LIST = "fields: [{name: q}, {name: ports, type: list, of: integer}]\noutput: '{{ q }}'"
REQUEST = "fields: [{name: q}]\naction: /reply.json\nmethod: get\nfetch: {curl: true}"
KINDS = (
    Kind("a hand-written form", HAND_WRITTEN, HAND_WRITTEN_KB),
    Kind("a calculator", _block(CALCULATOR), SIMPLE_KB),
    Kind("an install selector", _block(SELECTOR), SIMPLE_KB),
    Kind("a lookup", _block(LOOKUP), ANY_KB),
    Kind("a list", _block(LIST), ANY_KB),
    Kind("a request", _block(REQUEST), ANY_KB),
    Kind("an OpenAPI operation", _block("openapi: {file: api.json, operation: find, server: /}"), ANY_KB),
    Kind("a config file", _block("schema: {file: kiln.schema.yml, writes: kiln.toml}"), ANY_KB),
)
OPERATION = {
    "operationId": "find",
    "parameters": [{"name": "q", "in": "query", "schema": {"type": "string"}}],
    "responses": {"200": {"description": "Found."}},
}
FILES = {
    "kiln.schema.yml": "properties: {q: {type: string}, ports: {type: array, items: {type: integer}}}",
    "index.md": "# Home",
    "builds.csv": "os,build\nlinux,cpu\nlinux,cuda\nmacos,cpu",
    "parts.csv": "q,price\nvalve,2.50\npump,40",
    "reply.json": '{"q": "valve"}',
    "api.json": json.dumps({"openapi": "3.1.0", "paths": {"/reply.json": {"get": OPERATION}}}),
}


def run(folder: Path) -> Iterator[Row]:
    site, phrases = _build(folder), []
    with serve(Site(site)) as root, launch(*LOOPBACK_ONLY) as browser:
        for number, kind in enumerate(KINDS):
            with browser.new_context() as context:  # With an empty cache.
                tab, url = context.new_page(), f"{root}page-{number}/"
                log = ScriptLog(tab, site, url)
                tab.goto(url)
                if "valve" not in (answer := call_as_agent(tab, {"q": "valve"})):
                    raise ValueError(f"The call to {kind.name} was answered with {answer!r}")
                yield _row(kind, log.weight())
                phrases.append(log.phrases())
    cached, inline = max(one.cached for one in phrases), max(one.inline for one in phrases)
    measured = f"{cached:.1f} KB in a cached file, {inline:.1f} KB inline"
    yield Row("a page's phrases, at most", "", measured, "none inline", not inline)


def _build(folder: Path) -> Path:
    (folder / "docs").mkdir()
    pages = {
        f"page-{number}.md": kind.markdown.replace("TOOL", f"tool-{number}")
        for number, kind in enumerate(KINDS)
    }
    for name, text in (FILES | pages).items():
        (folder / "docs" / name).write_text(text)
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    build(folder / "mkdocs.yml")
    return folder / "site"


def _row(kind: Kind, weight: Weight) -> Row:
    rounds = "1 round" if weight.rounds == 1 else f"{weight.rounds} rounds"
    return Row(
        f"the script of a page with {kind.name}",
        "",
        f"{weight.kilobytes:.1f} KB in {rounds}",
        f"{kind.target_kb} KB in 1 round",
        weight.kilobytes <= kind.target_kb and weight.rounds == 1,
    )
