"""What a search costs on a large site, warm and cold."""

import json
import random
import statistics
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

from playwright.sync_api import Browser

from benchmarks.measure import Row, main_thread_clock, python
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import Engine, SiteFiles

ROOT = "https://example.com/"
PAGES = 1000
# The index's files are handed over as text, so that only the search itself is measured.
PREPARE = """async ([script, files]) => {
  const { answerSiteTool } = await import(script);
  const resolve = (url, base) => new URL(url, base).href;
  const read = async (path) => files[path];
  const site = { root: location.href, read, resolve, language: "en", memory: new Map() };
  window.search = async (query) => {
    const { status, text } = await answerSiteTool("search_docs", { query }, site);
    if (status !== "ok") throw new Error(text);
  };
}"""
COLD_RUNS = 7


def files_of(site: Path) -> SiteFiles:
    return SiteFiles(ROOT, lambda path: (site / path).read_bytes(), deploy=str(site))


def run(folder: Path) -> Iterator[Row]:
    queries, long_queries = _write_site(folder)
    python("-m", "mkdocs_webmcp", "inject", "--site-tools", folder)
    engine = Engine()
    reads = {query: _read_by(engine, folder, query) for query in queries + long_queries}
    for label, asked in (("6", queries), ("20", long_queries)):
        count = max(len(reads[query]) for query in asked)
        size = max(sum(len(text.encode()) for text in reads[query].values()) for query in asked)
        work = f"the most that a cold search of {PAGES:,} pages reads, for {label} words"
        measured = f"{size / 1000:.0f} KB in {count} files"
        yield Row(work, "", measured, "1 MB in 40 files", size <= 10**6 and count <= 40)

    def in_engine(query: str) -> float:
        start = time.thread_time()
        engine.site_tool("search_docs", {"query": query}, files_of(folder))
        return time.thread_time() - start

    yield _timed("a warm search", "the engine", list(map(in_engine, queries * 2))[len(queries) :], 100)
    with serve(Site(folder)) as root, launch(*LOOPBACK_ONLY) as browser:
        warm = _in_new_page(browser, root, queries * 2, reads)[len(queries) :]
        cold = [_in_new_page(browser, root, [query], reads)[0] for query in queries[:COLD_RUNS]]
    yield _timed("a warm search", "Chromium", warm, 10)
    yield _timed("a cold search", "Chromium", cold, 50)


def _in_new_page(
    browser: Browser, root: str, queries: list[str], reads: dict[str, dict[str, str]]
) -> list[float]:
    """The CPU seconds of each search. At the first, none of the code has run yet."""
    with browser.new_page() as page:
        page.goto(root)
        files = {path: text for query in queries for path, text in reads[query].items()}
        page.evaluate(PREPARE, [root + assets.path("site-answers.js"), files])
        used, times = main_thread_clock(page), []
        for query in queries:
            start = used()
            page.evaluate("(query) => search(query)", query)
            times.append(used() - start)
        return times


def _read_by(engine: Engine, folder: Path, query: str) -> dict[str, str]:
    """The files that a search reads when it remembers nothing."""
    files: dict[str, str] = {}

    def read(path: str) -> bytes:
        files[path] = (folder / path).read_text("utf-8")
        return files[path].encode()

    answer = engine.site_tool("search_docs", {"query": query}, SiteFiles(ROOT, read, deploy=query))
    if answer.status != "ok":
        raise RuntimeError(answer.text)
    return files


def _timed(work: str, place: str, times: list[float], target: int) -> Row:
    usual = 1000 * statistics.median(times)
    measured = f"{usual:.1f} ms, at worst {1000 * max(times):.1f} ms"
    work = f"the CPU of {work} of {PAGES:,} pages in {place}"
    return Row(work, "", measured, f"{target} ms", usual <= target)


def _write_site(folder: Path) -> tuple[list[str], list[str]]:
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
    # The pages give each section the Markdown that a result has over MCP.
    for page in range(PAGES):
        body = "".join(
            f"<h2 id=part-{part}>{doc['title']}</h2><p>{doc['text']}</p>"
            for part, doc in enumerate(docs[7 * page : 7 * page + 7])
        ).replace("<h2 id=part-0>", "<h2>")
        (folder / f"page-{page}").mkdir()
        (folder / f"page-{page}/index.html").write_text(f"<html lang=en><head></head><body>{body}</body>")
    return [text(6) for _ in range(30)], [text(20) for _ in range(10)]
