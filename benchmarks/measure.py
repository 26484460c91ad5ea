import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Page


@dataclass(frozen=True)
class Row:
    work: str
    baseline: str
    measured: str
    target: str
    met: bool


def median_of(
    rounds: int, *jobs: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """Each job's median time, in seconds. They take turns, so that a slow spell hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = clock()
            job()
            taken.append(clock() - start)
    return [statistics.median(taken) for taken in times]


def children_clock() -> float:
    """The CPU seconds that the processes which this one started have used."""
    times = os.times()
    return times.children_user + times.children_system


def main_thread_clock(tab: Page) -> Callable[[], float]:
    """A clock of the CPU seconds that the tab's main thread has used."""
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def used() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "ThreadTime"))

    return used


def python(*arguments: object) -> str:
    line = [sys.executable, *map(str, arguments)]
    ended = subprocess.run(line, capture_output=True, text=True)
    if ended.returncode:
        raise RuntimeError(f"{' '.join(line)} failed:\n{ended.stderr}")
    return ended.stdout
