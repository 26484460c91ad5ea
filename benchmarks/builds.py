"""What the plugin adds to a build, beside what mkdocs-llmstxt adds."""

import compileall
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import mkdocs_webmcp
from benchmarks.measure import Row, python
from benchmarks.sites import BUILD, write_project

PAGES = 400
ROUNDS = 3
FORM_TARGET = 37.5
"""In percent of the rest of its page, since milliseconds differ twofold between machines."""


@dataclass(frozen=True)
class Case:
    plugin: str = "webmcp"
    """Its entry under `plugins`."""
    package: str = "mkdocs_webmcp"
    form_every: int | None = None


@dataclass(frozen=True)
class Cost:
    """Medians. The first two are seconds of CPU."""

    plugin: float
    rest: float
    percent_added: float


def run(folder: Path) -> Iterator[Row]:
    no_forms, some_forms, site_tools, peer = _costs(
        folder,
        Case(),
        Case(form_every=10),
        Case("{webmcp: {site_tools: true}}"),
        Case("{llmstxt: {sections: {All: ['*.md']}}}", "mkdocs_llmstxt"),
    )
    for name, cost, target in (
        ("no forms", no_forms, 2),
        ("a form on every tenth", some_forms, 9),
        ("no forms, with `site_tools`", site_tools, 20),
    ):
        yield Row(
            f"building {PAGES} pages, {name}",
            f"the rest of the build, {cost.rest:.1f} s",
            f"{cost.percent_added:+.1f}%",
            f"+{target}%",
            cost.percent_added <= target,
        )
    ratio = site_tools.plugin / peer.plugin
    yield Row(
        "the same, beside a peer",
        f"mkdocs-llmstxt, {peer.plugin:.1f} s, {peer.percent_added:+.1f}%",
        f"{ratio:.2f} times, {site_tools.plugin:.1f} s",
        "no slower",
        ratio <= 1,
    )


def run_form(folder: Path) -> Iterator[Row]:
    (cost,) = _costs(folder, Case(form_every=1))
    form, page = (seconds / PAGES * 1000 for seconds in (cost.plugin, cost.rest))
    yield Row(
        f"a form, on each of {PAGES} pages",
        f"the rest of its page, {page:.1f} ms",
        f"{cost.percent_added:+.1f}%, {form:.1f} ms",
        f"+{FORM_TARGET}%",
        cost.percent_added <= FORM_TARGET,
    )


def _costs(folder: Path, *cases: Case) -> list[Cost]:
    """The cases take turns, so that a slow spell hits them alike."""
    # As installing does, and has done for MkDocs, the theme and the peer.
    compileall.compile_dir(mkdocs_webmcp.__path__[0], quiet=1)
    projects = {case: folder / str(number) for number, case in enumerate(cases)}
    for case, project in projects.items():
        write_project(project, PAGES, case.form_every, case.plugin)
    rounds = [[_sample(case.package, project) for case, project in projects.items()] for _ in range(ROUNDS)]
    return [
        Cost(
            median(plugin for plugin, _ in samples),
            median(rest for _, rest in samples),
            median(plugin / rest for plugin, rest in samples) * 100,
        )
        for samples in zip(*rounds, strict=True)
    ]


def _sample(package: str, project: Path) -> tuple[float, float]:
    plugin, rest = python("-m", "benchmarks.sampler", package, *BUILD, project / "mkdocs.yml").split()
    return float(plugin), float(rest)
