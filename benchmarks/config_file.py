"""What a config file's JSON Schema costs: in a build, in its page, and at a key press."""

import gzip
import json
import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from benchmarks.lists import ANSWER_DRAWN
from benchmarks.measure import Row, children_clock, main_thread_clock, median_of
from benchmarks.sites import CONFIG, build
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site

SETTINGS = 75
"""With these, the schema has 130 KB, as uv's has."""
TARGET_SECONDS, TARGET_KB, TARGET_MS, TARGET_GROWTH = 0.5, 100, 50, 12
KEYS = ascii_lowercase[:10]
BLOCK = "```webmcp-form\nschema: {file: ../kiln.schema.json, writes: kiln.toml}\n```"


def schema(settings: int) -> dict[str, Any]:
    """Mostly descriptions, in Markdown. It has every kind of setting, and a large table for each 75."""
    rng = random.Random(0)
    words = ["".join(rng.choices("eeettaaooiinnsshrdlucmp", k=rng.randint(2, 9))) for _ in range(900)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]

    def sentence() -> str:
        *some, last = rng.choices(words, weights, k=rng.randint(8, 18))
        return f"{' '.join(some).capitalize()} `{last}`."

    def described(keywords: dict[str, Any], paragraphs: int = 2) -> dict[str, Any]:
        return {
            "description": "\n\n".join(f"{sentence()} {sentence()}" for _ in range(paragraphs))
        } | keywords

    def table(members: dict[str, Any], *required: str) -> dict[str, Any]:
        return {"type": "object", "properties": members, "required": required, "additionalProperties": False}

    def setting(number: int, group: int) -> dict[str, Any]:
        kinds: list[dict[str, Any]] = [
            {"type": ["string", "null"]},
            {"type": ["boolean", "null"]},
            {"type": ["integer", "null"], "minimum": 1},
            {"type": ["array", "null"], "items": {"type": "string"}},
            {"anyOf": [{"$ref": f"#/$defs/Mode{group}-{number % 12}"}, {"type": "null"}]},
            {"type": "object", "additionalProperties": {"$ref": f"#/$defs/Source{group}"}},
            {"type": "array", "items": {"$ref": f"#/$defs/Index{group}"}},
        ]
        return described(kinds[number % len(kinds)], 3)

    def texts(count: int) -> dict[str, Any]:
        return {f"key-{number}": described({"type": "string"}) for number in range(count)}

    properties: dict[str, Any] = {}
    definitions: dict[str, Any] = {}
    for group in range(settings // SETTINGS):
        for mode in range(12):
            constants = [described({"type": "string", "const": f"mode-{number}"}, 1) for number in range(4)]
            definitions[f"Mode{group}-{mode}"] = {"oneOf": constants}
        shapes = [
            table({kind: {"type": "string"}} | texts(5), kind) for kind in ("git", "url", "path", "index")
        ]
        definitions[f"Source{group}"] = {"anyOf": [described(shape) for shape in shapes]}
        definitions[f"Index{group}"] = table(texts(10), "key-0")
        properties |= {f"setting-{group}-{number}": setting(number, group) for number in range(SETTINGS - 1)}
        members = {f"member-{number}": setting(number, group) for number in range(70)}
        properties[f"table-{group}"] = described(table(members))
    return table(properties) | {"$defs": definitions}


def run(folder: Path) -> Iterator[Row]:
    projects = [_project(folder / str(settings), settings) for settings in (0, SETTINGS, SETTINGS * 10)]
    builds = [partial(build, one / "mkdocs.yml") for one in projects]
    plain, usual, large = median_of(5, *builds, clock=children_clock)
    plain_kb, usual_kb, large_kb = map(_kilobytes, projects)
    seconds, kilobytes = usual - plain, usual_kb - plain_kb
    name = f"a schema of {(projects[1] / 'kiln.schema.json').stat().st_size / 1024:.0f} KB"
    yield Row(
        f"building {name}",
        f"its page with a form of one field, {plain:.2f} s",
        f"+{seconds:.2f} s",
        f"+{TARGET_SECONDS} s",
        seconds <= TARGET_SECONDS,
    )
    yield Row(
        "its page, gzipped",
        f"{plain_kb:.0f} KB",
        f"+{kilobytes:.0f} KB",
        f"+{TARGET_KB} KB",
        kilobytes <= TARGET_KB,
    )
    milliseconds, large_milliseconds = (_milliseconds_a_key(one / "site") for one in projects[1:])
    yield Row("a key press there", "", f"{milliseconds:.0f} ms", f"{TARGET_MS} ms", milliseconds <= TARGET_MS)
    for work, baseline, ratio in (
        ("building ten times the schema", f"+{seconds:.2f} s", (large - plain) / seconds),
        ("its page, gzipped", f"+{kilobytes:.0f} KB", (large_kb - plain_kb) / kilobytes),
        ("a key press there", f"{milliseconds:.0f} ms", large_milliseconds / milliseconds),
    ):
        yield Row(work, baseline, f"{ratio:.1f} times", f"{TARGET_GROWTH} times", ratio <= TARGET_GROWTH)


def _project(folder: Path, settings: int) -> Path:
    """Without settings, its form has one field."""
    (folder / "docs").mkdir(parents=True)
    simplest = "```webmcp-form\nname: t\ndescription: Answers.\nfields: [{name: q}]\noutput: '{{ q }}'\n```"
    (folder / "kiln.schema.json").write_text(json.dumps(schema(settings), indent=2))
    (folder / "docs/index.md").write_text(f"# Settings\n\n{BLOCK if settings else simplest}")
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    return folder


def _kilobytes(project: Path) -> float:
    return len(gzip.compress((project / "site/index.html").read_bytes())) / 1024


def _milliseconds_a_key(site: Path) -> float:
    """The main thread's CPU time from a real key until the new file is drawn. The first key is left out."""
    with serve(Site(site)) as root, launch(*LOOPBACK_ONLY) as browser, browser.new_page() as tab:
        tab.set_default_timeout(120_000)
        tab.goto(root, wait_until="networkidle")
        tab.locator("[aria-label='Add setting-0-0']").click()
        clock, times = main_thread_clock(tab), []
        for count, key in enumerate(KEYS, 1):
            start = clock()
            tab.keyboard.press(key)
            tab.evaluate(ANSWER_DRAWN, f'"{KEYS[:count]}"')
            times.append(clock() - start)
        return statistics.median(times[1:]) * 1000
