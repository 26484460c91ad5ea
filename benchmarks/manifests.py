"""The `manifest` command on a large site, beside grep and beside a browser."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, median_of, python
from benchmarks.sites import build, multiply, write_project
from mkdocs_webmcp.browser.chromium import registered_tools
from mkdocs_webmcp.built.site import Site, url_of

PAGES = 10_000
SAMPLE = 100
TIMES_GREP = 5
PEAK_KILOBYTES = """import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(folder: Path) -> Iterator[Row]:
    site, manifest = _large_site(folder)
    grep = ["grep", "-rli", "toolname", str(site)]
    baseline, ours = median_of(
        5, lambda: subprocess.run(grep, capture_output=True), lambda: python(*manifest)
    )

    size = sum(path.stat().st_size for path in site.glob("copy-*/*/index.html")) / PAGES / 1000
    work = f"`manifest` of {PAGES:,} pages of {size:.0f} KB"
    ratio = ours / baseline
    measured, target = f"{ratio:.1f} times, {ours:.2f} s", f"{TIMES_GREP} times"
    yield Row(work, f"`grep -rli toolname`, {baseline:.2f} s", measured, target, ratio <= TIMES_GREP)
    peak = int(python("-c", PEAK_KILOBYTES, *manifest)) / 1000
    yield Row("the same, peak memory", "", f"{peak:.0f} MB", "150 MB", peak < 150)


def run_beside_chromium(folder: Path) -> Iterator[Row]:
    site, manifest = _large_site(folder)
    browser = _seconds_a_page(Site(site)) * PAGES
    faster = browser / median_of(3, lambda: python(*manifest))[0]
    work, baseline = f"`manifest` of {PAGES:,} pages", f"Chromium, {browser:,.0f} s"
    yield Row(work, baseline, f"{faster:.0f} times faster", "100 times", faster >= 100)


def _large_site(folder: Path) -> tuple[Path, tuple[object, ...]]:
    """The site, and Python's arguments for writing its manifest."""
    write_project(folder, 400, 10)
    build(folder / "mkdocs.yml")
    site = multiply(folder / "site", folder / "large", PAGES)
    return site, ("-m", "mkdocs_webmcp", "manifest", site, "-o", folder / "manifest.json")


def _seconds_a_page(site: Site) -> float:
    pages = registered_tools(site, map(url_of, site.page_paths()[: SAMPLE + 1]))
    next(pages)  # Starts the browser and fills its cache.
    start = time.perf_counter()
    for _ in pages:
        end = time.perf_counter()
    return (end - start) / SAMPLE
