"""What a key press costs in a long list."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from playwright.sync_api import Browser

from benchmarks.measure import Row, main_thread_clock
from benchmarks.sites import CONFIG, build
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site

BLOCK = """```webmcp-form
name: users-ROWS
description: Write the users of a server.
autosubmit: true
fields:
  - name: users
    type: list
    default: USERS
    fields: [{name: login, required: true}, {name: role, options: [reader, admin], default: reader}]
output: |
  {% for user in users %}
  user {{ user.login }} {{ user.role }}
  {% endfor %}
```"""
SHORT, LONG = 10, 1000
KEYS = ascii_lowercase[:10]
TARGET_MS = 50
# Polling would add to the time that is measured.
ANSWER_DRAWN = """async (text) => {
  const form = document.querySelector(".webmcp-form");
  await new Promise((done) => {
    const check = () => {
      if (!form.querySelector(".webmcp-result")?.textContent.includes(text)) return;
      observer.disconnect();
      done();
    };
    const observer = new MutationObserver(check);
    observer.observe(form, { childList: true, characterData: true, subtree: true });
    check();
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def run(folder: Path) -> Iterator[Row]:
    (folder / "docs").mkdir()
    for rows in (SHORT, LONG):
        users = str([{"login": f"user{number}"} for number in range(rows)])
        (folder / f"docs/{rows}.md").write_text(BLOCK.replace("ROWS", str(rows)).replace("USERS", users))
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    build(folder / "mkdocs.yml")
    with serve(Site(folder / "site")) as root, launch(*LOOPBACK_ONLY) as browser:
        short, long = (_milliseconds_a_key(browser, f"{root}{rows}/") for rows in (SHORT, LONG))
    yield Row(
        f"a key press in a list of {LONG:,} rows",
        f"{SHORT} rows, {short:.0f} ms",
        f"{long / short:.1f} times, {long:.0f} ms",
        f"{TARGET_MS} ms",
        long <= TARGET_MS,
    )


def _milliseconds_a_key(browser: Browser, url: str) -> float:
    """The main thread's CPU time from a real key until the new answer is drawn. The first key is left out."""
    with browser.new_page() as tab:
        tab.goto(url, wait_until="networkidle")
        tab.locator('[name="users[0].login"]').focus()
        tab.keyboard.press("End")
        clock, times = main_thread_clock(tab), []
        for count, key in enumerate(KEYS, 1):
            start = clock()
            tab.keyboard.press(key)
            tab.evaluate(ANSWER_DRAWN, f"user0{KEYS[:count]} ")
            times.append(clock() - start)
        return statistics.median(times[1:]) * 1000
