"""How fast `mkdocs-webmcp test` tries combinations."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, median_of
from benchmarks.sites import CONFIG, build

BLOCK = """```webmcp-form
name: install
description: Write the install command.
fields:
  - {name: version, options: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], required: true}
  - {name: python, options: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], required: true}
  - {name: os, options: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], required: true}
  - {name: gpu, type: checkbox}
  - {name: cuda, options: [0, 1, 2, 3, 4, 5, 6, 7, 8], required: true, show_if: gpu}
  - {name: folder, default: my env}
output: pip{{ python }} install -t {{ folder | shell_quote }} a=={{ version }}+{{ os }}{{ cuda if gpu }}
```"""
COMBINATIONS = 10_000
TARGET = 2_000


def run(folder: Path) -> Iterator[Row]:
    (folder / "docs").mkdir()
    (folder / "docs/index.md").write_text(BLOCK)
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    build(folder / "mkdocs.yml")
    command = [sys.executable, "-m", "mkdocs_webmcp", "test", str(folder / "site")]

    def test() -> None:
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert f"{COMBINATIONS:,} combinations" in report, report

    rate = COMBINATIONS / median_of(3, test)[0]
    yield Row("`test` of 10,000 combinations", "", f"{rate:,.0f} a second", f"{TARGET:,}", rate >= TARGET)
