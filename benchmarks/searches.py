"""What a warm search costs on a large site."""

import json
import random
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

from benchmarks.measure import Row, median_of, python
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import Engine, SiteFiles

ROOT = "https://example.com/"
PAGES = 1000
SEARCH = """async ([script, queries]) => {
  const { search_docs } = (await import(script)).default;
  const root = location.href, read = async (path) => (await fetch(path)).text();
  const resolve = (url, base) => new URL(url, base).href;
  const site = { root, read, resolve, language: "en", memory: new Map() };
  const times = [];
  for (const query of queries) {
    const start = performance.now();
    await search_docs({ query }, site);
    times.push(performance.now() - start);
  }
  return times;
}"""


def files_of(site: Path) -> SiteFiles:
    return SiteFiles(ROOT, lambda path: (site / path).read_bytes(), deploy=str(site))


def run(folder: Path) -> Iterator[Row]:
    queries = _write_site(folder)
    python("-m", "mkdocs_webmcp", "inject", "--site-tools", folder)
    search = partial(Engine().site_tool, "search_docs", site=files_of(folder))
    if (first := search({"query": queries[0]})).status != "ok":
        raise RuntimeError(first.text)
    in_engine = [1000 * time for time in median_of(1, *(partial(search, {"query": one}) for one in queries))]
    with serve(Site(folder)) as root, launch(*LOOPBACK_ONLY) as browser:
        page = browser.new_page()
        page.goto(root)
        in_browser = page.evaluate(SEARCH, [root + assets.path("search.js"), queries])[1:]
    for place, times, target in (("the engine", in_engine, 100), ("Chromium", in_browser, 20)):
        usual = statistics.median(times)
        measured = f"{usual:.1f} ms, at worst {max(times):.1f} ms"
        yield Row(
            f"a warm search of {PAGES:,} pages in {place}", "", measured, f"{target} ms", usual <= target
        )


def _write_site(folder: Path) -> list[str]:
    """Seven sections a page, from 20,000 words that are as unevenly common as real ones. Gives queries."""
    chance = random.Random(1)
    words = ["".join(chance.choices(ascii_lowercase, k=chance.randint(3, 9))) for _ in range(20_000)]
    odds = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def text(length: int) -> str:
        return " ".join(chance.choices(words, cum_weights=odds, k=length))

    docs = [
        {"location": f"page-{page}/{f'#part-{part}' if part else ''}", "title": text(3), "text": text(120)}
        for page in range(PAGES)
        for part in range(7)
    ]
    (folder / "search.json").write_text(json.dumps({"items": docs}))
    (folder / "index.html").write_text("<!doctype html><html lang=en><head><title>Home</title></head>")
    return [text(6) for _ in range(30)]
