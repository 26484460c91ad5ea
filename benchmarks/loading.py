"""What opening a typical page costs on slow 4G, beside an earlier commit.

Only requests and the DOM are observed, so the scripts of both commits are measured alike.
"""

import json
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.measure import Row
from benchmarks.sites import build
from benchmarks.slow_network import serve_gzipped, throttle
from benchmarks.typical_pages import PAGES, TypicalPage, write_project
from benchmarks.weights import ScriptLog, Weight, call_as_agent
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch

BASELINE = "464a63c"
REPOSITORY = Path(__file__).parents[1]
VISITS = 9
CEILING_KB = 40
# Types as soon as the form is parsed, which is before its scripts run, and notes when the answer appears.
TYPE_EARLY = """({ field, typed, answer }) => {
  window.answeredAt = new Promise((resolve) => {
    let hasTyped = false;
    new MutationObserver(() => {
      const result = document.querySelector(".webmcp-result");
      if (result?.textContent.includes(answer)) resolve(performance.now());
      if (!result || hasTyped) return;
      hasTyped = true;
      const input = result.closest("form").elements[field];
      input.value = typed;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
}"""


@dataclass(frozen=True)
class Visit:
    milliseconds: float
    until_answer: Weight
    with_call: Weight


def run(folder: Path) -> Iterator[Row]:
    old_site = _site(folder / "old", _check_out(BASELINE, folder / "source"))
    new_site = _site(folder / "new", REPOSITORY)
    with (
        serve_gzipped(old_site) as old_root,
        serve_gzipped(new_site) as new_root,
        launch(*LOOPBACK_ONLY) as browser,
    ):
        for page in PAGES:
            old, new = [], []
            for _ in range(VISITS):  # They take turns, so that a slow spell hits them alike.
                old.append(_visit(browser, old_site, old_root, page))
                new.append(_visit(browser, new_site, new_root, page))
            yield from _rows(page.name, _median(old), _median(new))


def _check_out(commit: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit, "mkdocs_webmcp"], cwd=REPOSITORY)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    # The installed entry point names today's module.
    (folder / "mkdocs_webmcp/wiring").mkdir()
    (folder / "mkdocs_webmcp/wiring/plugin.py").write_text("from mkdocs_webmcp.plugin import WebMCPPlugin")
    return folder


def _site(folder: Path, source: Path) -> Path:
    build(write_project(folder), source)
    for page in PAGES:
        if page.answer in (folder / "site" / page.name / "index.html").read_text("utf-8"):
            raise ValueError(f"The {page.name}'s HTML has {page.answer!r}, so no script is needed to show it")
    return folder / "site"


def _visit(browser: Browser, site: Path, root: str, page: TypicalPage) -> Visit:
    with browser.new_context() as context:  # With an empty cache.
        tab, url = context.new_page(), f"{root}{page.name}/"
        throttle(tab)
        typing = {"field": page.field, "typed": page.typed, "answer": page.answer}
        tab.add_init_script(f"({TYPE_EARLY})({json.dumps(typing)})")
        log = ScriptLog(tab, site, url)
        tab.goto(url, wait_until="commit")
        milliseconds = tab.wait_for_function("window.answeredAt").json_value()
        until_answer = log.weight()
        tab.wait_for_load_state()
        answer = call_as_agent(tab, {page.field: page.typed})
        if page.typed not in answer:
            raise ValueError(f"An agent's call to the {page.name} was answered with {answer!r}")
        return Visit(milliseconds, until_answer, log.weight())


def _median(visits: list[Visit]) -> Visit:
    middle = statistics.median_low(visit.milliseconds for visit in visits)
    return next(visit for visit in visits if visit.milliseconds == middle)


def _rows(name: str, old: Visit, new: Visit) -> Iterator[Row]:
    yield Row(
        f"the {name}'s first live answer",
        f"{BASELINE}, {old.milliseconds:.0f} ms",
        f"{new.milliseconds / old.milliseconds:.2f} times, {new.milliseconds:.0f} ms",
        "no slower",
        new.milliseconds <= old.milliseconds,
    )
    for work, before, now in (
        (f"the {name}'s scripts until then", old.until_answer, new.until_answer),
        ("the same, with an agent's first call", old.with_call, new.with_call),
    ):
        yield Row(
            work,
            f"{BASELINE}, {_described(before)}",
            _described(now),
            _described(Weight(CEILING_KB, 1)),
            now.kilobytes <= CEILING_KB and now.rounds == 1,
        )


def _described(weight: Weight) -> str:
    return f"{weight.kilobytes:.1f} KB in {weight.rounds} round{'' if weight.rounds == 1 else 's'}"
