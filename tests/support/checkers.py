"""Runs the public checkers against a site on loopback. Neither can reach another host.

`python -m tests.support.checkers` prints the figures of the manual.
"""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, find_chromium
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.hosts import HOSTS, NODE, OFFLINE, PROGRAMS
from tests.support.sites import ROOT, run_build

AUDITS = ("webmcp-registered-tools", "webmcp-schema-validity", "webmcp-form-coverage")


@contextmanager
def deployed(config_file, folder):
    """Builds the site for the address at which it is served, and gives that."""
    with serve(Site(folder)) as root:
        run_build(config_file, site_dir=str(folder), site_url=root)
        yield root


def _report(*line, **environment):
    environment |= OFFLINE | {"PATH": os.environ["PATH"]}
    done = subprocess.run([NODE, *line], capture_output=True, text=True, env=environment, timeout=600)
    assert done.stdout.startswith("{"), done.stdout + done.stderr
    return json.loads(done.stdout)


def afdocs(root):
    """The score, and the message of each check that did not pass."""
    options = ["--format=json", "--score", "--sampling=deterministic", "--request-delay=0"]
    program = [f"--import={HOSTS / 'one-origin.js'}", PROGRAMS / "afdocs"]
    report = _report(*program, "check", root, *options, ONLY_ORIGIN=root.rstrip("/"))
    wanting = {
        one["id"]: one["message"] for one in report["results"] if one["status"] not in ("pass", "skip")
    }
    return report["scoring"]["overall"], wanting


@contextmanager
def lighthouse(chromium):
    """Gives a function from a page's URL to the results of the WebMCP audits."""

    def audit(url):
        options = [
            f"--only-audits={','.join(AUDITS)}",
            "--output=json",
            "--no-enable-error-reporting",
            "--quiet",
        ]
        lean = ["--throttling-method=provided", "--disable-full-page-screenshot"]
        return _report(PROGRAMS / "lighthouse", url, f"--port={port}", *options, *lean)["audits"]

    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", *LOOPBACK_ONLY]
    features = "--enable-features=WebMCP,WebMCPTesting,DevToolsWebMCPSupport"
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        line = [chromium, *flags, features, f"--user-data-dir={profile}"]
        with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as browser:
            try:
                found = (re.search(r"listening on ws://[\d.]+:(\d+)", said) for said in browser.stderr)
                port = next(filter(None, found))[1]
                yield audit
            finally:
                os.killpg(browser.pid, signal.SIGKILL)


def schema_issues(audits):
    items = audits["webmcp-schema-validity"].get("details", {}).get("items", [])
    return [(item.get("element", {}).get("snippet", "")[:160], item["issue"]) for item in items]


if __name__ == "__main__":
    with TemporaryDirectory() as folder, deployed(ROOT / "mkdocs.yml", Path(folder)) as root:
        print("afdocs", *afdocs(root), flush=True)
        with lighthouse(find_chromium()) as audit:
            for page in sorted(Path(folder).glob("gallery/**/index.html")):
                audits = audit(f"{root}{page.parent.relative_to(folder).as_posix()}/")
                scores = {name: audits[name]["score"] for name in AUDITS}
                print(page.parent.name, scores, schema_issues(audits), flush=True)
