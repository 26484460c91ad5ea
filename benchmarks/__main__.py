"""Runs the benchmarks that are named, or all, and prints a Markdown table."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    api_page,
    builds,
    config_file,
    endpoint,
    growth,
    lists,
    lookups,
    manifests,
    mcp_server,
    operations,
    relevance,
    scripts,
    searches,
    trials,
)

BENCHMARKS = {
    "builds": builds.run,
    "form": builds.run_form,
    "openapi": operations.run,
    "schema": config_file.run,
    "manifest": manifests.run,
    "manifest-chromium": manifests.run_beside_chromium,
    "growth": growth.run,
    "scripts": scripts.run,
    "api-page": api_page.run,
    "list": lists.run,
    "lookups": lookups.run,
    "mcp": mcp_server.run,
    "endpoint": endpoint.run,
    "searches": searches.run,
    "relevance": relevance.run,
    "trials": trials.run,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}; there are: {', '.join(BENCHMARKS)}")
print("| Work | Baseline | Measured | Target | Met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    with TemporaryDirectory() as folder:
        for row in BENCHMARKS[name](Path(folder)):
            cells = (row.work, row.baseline, row.measured, row.target, "yes" if row.met else "no")
            print(f"| {' | '.join(cells)} |", flush=True)
