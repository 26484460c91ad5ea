"""What the plugin adds to a build."""

import compileall
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import mkdocs_webmcp
from benchmarks.measure import Row, python
from benchmarks.sites import BUILD, write_project

PAGES = 400
ROUNDS = 7
CASES = (
    ("no forms", None, False, 2),
    ("an `output` form on every tenth", 10, False, 9),
    ("one on every page", 1, False, 30),
    ("no forms, with `site_tools`", None, True, 20),
)


def run(folder: Path, pages: int = PAGES) -> Iterator[Row]:
    # As installing does, and has done for MkDocs and the theme.
    compileall.compile_dir(mkdocs_webmcp.__path__[0], quiet=1)
    for name, form_every, site_tools, target in CASES:
        project = folder / ("site-tools" if site_tools else str(form_every))
        write_project(project, pages, form_every, site_tools)
        samples = [_sample(project / "mkdocs.yml") for _ in range(ROUNDS)]
        more = median(plugin / rest for plugin, rest in samples) * 100
        baseline = f"the rest of the build, {median(rest for _, rest in samples):.1f} s"
        yield Row(f"building {pages} pages, {name}", baseline, f"{more:+.1f}%", f"+{target}%", more <= target)


def _sample(config: Path) -> tuple[float, float]:
    plugin, rest = python("-m", "benchmarks.sampler", *BUILD, config).split()
    return float(plugin), float(rest)
