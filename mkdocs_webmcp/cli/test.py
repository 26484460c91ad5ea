"""`mkdocs-webmcp test`."""

import sys
from collections import Counter
from typing import Any

import click

from mkdocs_webmcp import engine
from mkdocs_webmcp.audit.text import revealed
from mkdocs_webmcp.built.served.runnable import Runnable, runnables
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.cli.options import takes_site
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.vocabulary import behavior_of


@click.command("test")
@takes_site
@click.option(
    "--max-combinations",
    "limit",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help="A tool with more combinations is tried on a sample of this size.",
)
@click.option("--seed", type=click.IntRange(0, 2**31), default=1, show_default=True, help="Picks the sample.")
def command(site: Site, limit: int, seed: int) -> None:
    """Try every combination of each tool's choices, without a browser.

    Exits 1 if one ends in an error, prints an undefined value from data, or answers nothing.
    """
    counts = Counter[str]()
    for runnable in runnables(site):
        subject = revealed(f"{runnable.form.name} on {runnable.page.url}")
        verdict, reason = _try(runnable, subject, limit, seed)
        counts[verdict] += 1
        print_utf8(f"{verdict:7}  {subject}: {revealed(reason)}")
    print_utf8(f"Passed: {counts['passed']}. Failed: {counts['failed']}. Skipped: {counts['skipped']}.")
    sys.exit(counts["failed"] > 0)


def _try(runnable: Runnable, subject: str, limit: int, seed: int) -> tuple[str, str]:
    def show_progress(done: int, total: int) -> None:
        click.echo(f"         {subject}: {done:,} of {total:,}…", err=True)

    if reason := behavior_of(runnable.form.tool).needs_browser:
        return "skipped", reason
    try:
        trial = engine.for_builds().trial(runnable.tool(), runnable.form.examples, limit, seed, show_progress)
    except engine.EngineError as error:
        return "failed", f"it cannot be run: {error}"
    return _verdict(trial)


def _verdict(trial: dict[str, Any]) -> tuple[str, str]:
    """Reads what `assets/core/trials.js` found."""
    if smallest := trial.get("smallest"):
        return "failed", (
            f"{trial['failed']:,} of {_tried(trial)}. The smallest is {engine.compact(smallest['input'])}, "
            f"which {smallest['failure']}"
        )
    if lacking := trial.get("lacking"):
        return "skipped", _no_value(lacking)
    if not trial["total"]:
        return "skipped", "its conditions allow no combination of choices"
    refused, unanswered = trial["refused"], trial["unanswered"]
    if refused + unanswered == trial["total"]:
        reason = trial.get("obstacle") or trial["refusal"]
        return "skipped", f"every call was refused; add an example with valid values. {reason}"
    shares = [f"checks refuse {refused:,}"] if refused else []
    if unanswered:
        reason = _no_value(trial["needed"]) if trial.get("needed") else trial["obstacle"]
        shares.append(f"{unanswered:,} could not be answered. {reason}")
    return "passed", _tried(trial) + (f", of which {' and '.join(shares)}" if shares else "")


def _tried(trial: dict[str, Any]) -> str:
    kind = "sampled combination" if trial["isSample"] else "combination"
    return f"{trial['total']:,} {kind}{'' if trial['total'] == 1 else 's'}"


def _no_value(path: str) -> str:
    return f"'{path}' has no value; give it a default, or one in 'examples'"
