"""`make test-long`: 100,000 mixed calls, as many sequences and a million damaged inputs."""

import os
import subprocess
import sys
import time
from collections import Counter
from math import ceil
from pathlib import Path
from typing import NamedTuple

import click

CALLS, DAMAGE, SEQUENCES = "ENDURANCE_CALLS", "FUZZ_CASES", "STATE_SEQUENCES"
UNITS = {CALLS: "mixed calls", SEQUENCES: "sequences", DAMAGE: "damaged inputs"}
FEWEST = 300  # With fewer cases, a test may not meet every outcome that it expects.


class Run(NamedTuple):
    variable: str
    total: int  # Shared evenly by the tests that `file` and `keyword` select.
    file: str
    keyword: str


RUNS = {
    "calls-endpoint": Run(CALLS, 50_000, "mcp/test_mixed_calls.py", "at_the_endpoint"),
    "calls-stdio": Run(CALLS, 6_000, "mcp/test_mixed_calls.py", "over_stdio"),
    "calls-compared": Run(CALLS, 4_000, "mcp/test_endpoint.py", "answers_are_those_of_mcp"),
    "calls-overlapping": Run(CALLS, 10_000, "mcp/test_overlapping_calls.py", "get_their_own_answers"),
    "calls-chromium": Run(CALLS, 30_000, "assets/agents/test_endurance.py", "many_mixed_calls"),
    "sequences": Run(SEQUENCES, 100_000, "assets/form/test_state.py", "the_five_rules_hold"),
    "requests": Run(DAMAGE, 425_000, "mcp/test_damaged_requests.py", "a_damaged_request"),
    "arguments": Run(DAMAGE, 400_000, "mcp/test_damaged_requests.py", "damaged_arguments"),
    "specs-endpoint": Run(DAMAGE, 80_000, "mcp/test_damaged_requests.py", "a_damaged_spec"),
    "specs-mcp": Run(DAMAGE, 7_000, "built/test_damaged_specs.py", "the_mcp_server"),
    "specs-commands": Run(DAMAGE, 3_000, "built/test_damaged_specs.py", "the_commands"),
    "links": Run(DAMAGE, 5_000, "assets/form/test_damaged_links.py", "a_damaged_link"),
    "openapi": Run(DAMAGE, 20_000, "forms/openapi/test_site.py", "a_damaged_file"),
    "blocks": Run(DAMAGE, 35_000, "forms/test_fuzz.py", "a_damaged_block or a_damaged_widget"),
    "tables": Run(DAMAGE, 18_000, "forms/test_fuzz.py", "a_damaged_table or a_damaged_data_file"),
    "fences": Run(DAMAGE, 7_000, "forms/test_fuzz.py", "a_jumble_of_fences"),
}


def perform(run, percent):
    """How many cases were tried, and whether all passed. A test that would skip fails."""
    file = Path(__file__).parent / run.file
    line = [sys.executable, "-m", "pytest", "--quiet", "--no-skips", file, "-k", run.keyword]
    listed = subprocess.check_output([*line, "--collect-only"], text=True)
    tests = sum("::" in row for row in listed.splitlines())
    each = max(FEWEST, ceil(run.total * percent / 100 / tests))
    # With -s, each test prints how often it met each outcome.
    status = subprocess.call([*line, "-s", "-rf"], env=os.environ | {run.variable: str(each)})
    return each * tests, status == 0


@click.command()
@click.option("--percent", type=click.FloatRange(min=1), default=100, help="Run this share of each count.")
@click.argument("names", nargs=-1, type=click.Choice(list(RUNS)))
def main(percent, names):
    """Runs the named kinds, or all."""
    passed, failed = Counter(), []
    for name in names or RUNS:
        run, start = RUNS[name], time.monotonic()
        count, is_sound = perform(run, percent)
        verdict = "passed" if is_sound else "FAILED"
        click.echo(f"{name}: {count:,} {UNITS[run.variable]} {verdict} in {time.monotonic() - start:.0f} s\n")
        if is_sound:
            passed[run.variable] += count
        else:
            failed.append(name)
    click.echo("Passed: " + ", ".join(f"{passed[variable]:,} {unit}" for variable, unit in UNITS.items()))
    if failed:
        raise click.ClickException(f"these failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
