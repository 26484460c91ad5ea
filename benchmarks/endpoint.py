"""The CPU time of the site's own endpoint, which is what hosts ration."""

import json
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.lookups import BLOCK, WORDS
from benchmarks.measure import Row, python
from benchmarks.searches import PAGES, _write_site
from benchmarks.sites import CONFIG, build, multiply, write_project

PROCESSES = 7
WARM_CALLS = 300
CALL = {"name": "size0-0", "arguments": {"service": "billing api", "nodes": 5, "region": "us-east"}}


@dataclass(frozen=True)
class Cost:
    """Times are milliseconds of CPU."""

    load: float
    cold: float
    warm: float
    cold_sizes: list[int]


def run(folder: Path) -> Iterator[Row]:
    """Only a form's warm call has a budget of ours. The other targets are Cloudflare's free plan."""
    yield from _forms(folder / "forms")
    for rows in (1000, 10_000):
        yield _lookup(folder / f"lookup-{rows}", rows)
    for pages in (50, 1000):
        yield _search(folder / f"search-{pages}", pages)


def _forms(folder: Path) -> Iterator[Row]:
    write_project(folder, 10, 1)
    build(folder / "mkdocs.yml")
    for forms in (10, 100, 1000):
        site = multiply(folder / "site", folder / str(forms), forms)
        _add_endpoint(site)
        yield from _form_rows(site, forms)


def _form_rows(site: Path, forms: int) -> Iterator[Row]:
    call, listing = _cost(site, "tools/call", CALL, WARM_CALLS), _cost(site, "tools/list", {}, 1)
    work = f"the endpoint of {forms:,} forms: CPU of a warm call"
    yield Row(work, "", f"{call.warm:.2f} ms", "2 ms", call.warm < 2)
    yield Row("a cold call", "", f"{call.cold:.1f} ms", "10 ms", call.cold < 10)
    work, both = "the same, with loading the module", call.load + call.cold
    yield Row(work, f"loading alone, {call.load:.1f} ms", f"{both:.1f} ms", "1,000 ms", both < 1000)
    read = f"{sum(call.cold_sizes) / 1000:.0f} KB in {len(call.cold_sizes)} files"
    yield Row("what a cold call reads", "", read, "50 files", len(call.cold_sizes) <= 50)
    yield Row("a cold list of the tools", "", f"{listing.cold:.1f} ms", "10 ms", listing.cold < 10)


def _lookup(folder: Path, rows: int) -> Row:
    (folder / "docs").mkdir(parents=True)
    lines = (f"{WORDS[row % len(WORDS)]} {row},Maker {row % 37},{row % 900}\n" for row in range(rows))
    (folder / "docs/parts.csv").write_text("name,maker,price\n" + "".join(lines), "utf-8")
    (folder / "docs/index.md").write_text(_with_autosubmit(BLOCK))
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    build(folder / "mkdocs.yml")
    _add_endpoint(folder / "site")
    call = {"name": "parts", "arguments": {"q": "pump 12"}}
    return _cold_row(f"a lookup of {rows:,} rows", folder / "site", call)


def _search(folder: Path, pages: int) -> Row:
    folder.mkdir()
    _write_site(folder)
    sections = json.loads((folder / "search.json").read_text())["items"]
    kept = sections[: len(sections) * pages // PAGES]
    (folder / "search.json").write_text(json.dumps({"items": kept}))
    _add_endpoint(folder, "--site-tools")
    call = {"name": "search_docs", "arguments": {"query": " ".join(kept[0]["text"].split()[:6])}}
    return _cold_row(f"a search of {pages:,} pages", folder, call)


def _cold_row(work: str, site: Path, call: object) -> Row:
    cost = _cost(site, "tools/call", call, WARM_CALLS // 3)
    measured = f"{cost.cold:.1f} ms, reading {len(cost.cold_sizes)} files"
    return Row(f"{work}, cold", f"warm, {cost.warm:.1f} ms", measured, "10 ms", cost.cold < 10)


def _with_autosubmit(markdown: str) -> str:
    return markdown.replace("\nfields:", "\nautosubmit: true\nfields:")


def _add_endpoint(site: Path, *flags: str) -> None:
    python("-m", "mkdocs_webmcp", "inject", site, "--mcp-url", "https://example.com/mcp", *flags)


def _cost(site: Path, method: str, params: object, warm_calls: int) -> Cost:
    script = Path(__file__).with_suffix(".js")
    line = ["node", str(script), str(site), method, json.dumps(params), str(warm_calls)]
    runs = [json.loads(subprocess.check_output(line)) for _ in range(PROCESSES)]
    load, cold, warm = (statistics.median(one[key] for one in runs) for key in ("load", "cold", "warm"))
    return Cost(load, cold, warm, runs[0]["coldSizes"])
