"""Ten times the input should take about ten times as long."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from timeit import timeit

import markdown

from benchmarks.measure import Row, median_of
from benchmarks.sites import build, multiply, write_project
from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.inject.injector import Injection
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.wiring.postbuild import finish_site, survey

TARGET = 12


def run(folder: Path) -> Iterator[Row]:
    write_project(folder, 100, 10)
    build(folder / "mkdocs.yml")

    def pages(count: int) -> Callable[[], object]:
        return partial(survey, Site(multiply(folder / "site", folder / f"pages-{count}", count)))

    def fields(count: int) -> Callable[[], object]:
        listed = "".join(f"\n  - {{name: f{number}, description: Field {number}}}" for number in range(count))
        return partial(_block_to_manifest, folder / "fields", listed)

    def options(count: int) -> Callable[[], object]:
        listed = f"[{{name: q, options: {[f'option {number}' for number in range(count)]}}}]"
        return partial(_block_to_manifest, folder / "options", listed)

    def chain(count: int) -> Callable[[], object]:
        listed = "\n  - {name: f0, type: checkbox}" + "".join(
            f"\n  - {{name: f{number}, type: checkbox, show_if: f{number - 1}}}" for number in range(1, count)
        )
        return partial(_block_to_manifest, folder / "chain", listed)

    for name, job, usual in (
        ("pages", pages, 500),
        ("fields", fields, 100),
        ("options", options, 1000),
        ("chained conditions", chain, 20),
    ):
        # Most single short runs would leave their garbage for a later one to collect.
        ten_small, large = median_of(7, partial(timeit, job(usual), gc.enable, number=10), job(usual * 10))
        small = ten_small / 10
        baseline = f"{usual:,} {name}, {small * 1000:.0f} ms"
        ratio = large / small
        yield Row(
            f"{usual * 10:,} {name}", baseline, f"{ratio:.1f} times", f"{TARGET} times", ratio <= TARGET
        )


def _block_to_manifest(folder: Path, fields: str) -> None:
    block = f"```webmcp-form\nname: t\ndescription: d\nfields: {fields}\n```"
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(markdown.markdown(block, extensions=["mkdocs_webmcp"]), "utf-8")
    finish_site(Site(folder), Auditor(Site(folder), {}), Injection(), "webmcp.json")
