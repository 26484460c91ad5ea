"""What the plugin adds to a build."""

import compileall
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import mkdocs_webmcp
from benchmarks.measure import Row, best_of
from benchmarks.sites import build, write_project

CASES = (("no forms", None, 2), ("a five-field form on every tenth", 10, 7), ("a form on every page", 1, 25))


def run(folder: Path) -> Iterator[Row]:
    # As installing does, and has done for MkDocs and the theme.
    compileall.compile_dir(mkdocs_webmcp.__path__[0], quiet=1)
    for name, form_every, target in CASES:
        project = folder / name
        write_project(project, 400, form_every)
        bare, full = best_of(5, partial(build, project / "without.yml"), partial(build, project / "with.yml"))
        more = (full / bare - 1) * 100
        baseline = f"without the plugin, {bare:.1f} s"
        yield Row(f"building 400 pages, {name}", baseline, f"{more:+.1f}%", f"+{target}%", more <= target)
