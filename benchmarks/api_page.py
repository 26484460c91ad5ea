"""An API's page on slow 4G, beside Swagger UI on the same OpenAPI file."""

import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.measure import Row
from benchmarks.operations import OPERATIONS_A_RESOURCE, document
from benchmarks.sites import CONFIG, build
from benchmarks.slow_network import Host, serve_gzipped, throttle
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch

SWAGGER_UI = "swagger-ui-dist@5.36.0"
SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
# The least that it needs: no top bar, and no badge from an online validator.
SWAGGER_PAGE = """<!doctype html><meta charset="utf-8"><title>API</title>
<link rel="stylesheet" href="swagger-ui.css"><div id="api"></div><script src="swagger-ui-bundle.js"></script>
<script>
SwaggerUIBundle({ url: "api.json", dom_id: "#api", deepLinking: true, tryItOutEnabled: true });
</script>"""
OUR_LINK = "#listKiln0"
SWAGGER_LINK = "#/default/listKiln0"
# Each is asked after every change to the page, and says whether the first operation can be used.
SWAGGER_IS_READY = """() => document.querySelector("[data-param-name=q] input:enabled") &&
  document.querySelector("button.execute")"""
# Our fields are in the HTML, so the proof is that the `curl` command follows a value that is typed.
OURS_IS_READY = """() => {
  const form = document.querySelector("#listKiln0 + [open] > form"), field = form?.elements.q;
  if (field && !field.value) {
    field.value = "stoneware";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return form?.textContent.includes("q=stoneware");
}"""
NOTE_READY = """(isReady) => {
  window.readyAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!isReady()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { attributes: true, childList: true, characterData: true, subtree: true });
  });
}"""
RESOURCES = (4, 50)
VISITS = 5


@dataclass(frozen=True)
class Visit:
    milliseconds: float
    kilobytes: float


def run(folder: Path) -> Iterator[Row]:
    package = _download(folder)
    with launch(*LOOPBACK_ONLY) as browser:
        for resources in RESOURCES:
            project = folder / str(resources)
            ours, theirs = _compare(browser, _our_site(project, resources), _swagger_site(project, package))
            name = f"a page of {resources * OPERATIONS_A_RESOURCE} operations"
            yield _row(f"{name}, downloaded", ours.kilobytes, theirs.kilobytes, "KB")
            yield _row(f"{name}, time to use", ours.milliseconds, theirs.milliseconds, "ms")


def _download(folder: Path) -> Path:
    """`npm pack` fetches this one package, and runs none of its code."""
    subprocess.run(
        ["npm", "pack", "--loglevel=error", SWAGGER_UI], cwd=folder, check=True, stdout=subprocess.DEVNULL
    )
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def _our_site(project: Path, resources: int) -> Path:
    (project / "docs").mkdir(parents=True)
    (project / "docs/api.json").write_text(json.dumps(document(resources)))
    (project / "docs/index.md").write_text("# API\n\n```webmcp-form\nopenapi: {file: api.json}\n```")
    (project / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))
    build(project / "mkdocs.yml")
    return project / "site"


def _swagger_site(project: Path, package: Path) -> Path:
    site = project / "swagger"
    site.mkdir()
    for file in (project / "docs/api.json", *(package / name for name in SWAGGER_FILES)):
        shutil.copy(file, site)
    (site / "index.html").write_text(SWAGGER_PAGE)
    return site


def _compare(browser: Browser, our_site: Path, swagger_site: Path) -> tuple[Visit, Visit]:
    ours, theirs = [], []
    with serve_gzipped(our_site) as our_host, serve_gzipped(swagger_site) as swagger_host:
        for _ in range(VISITS):  # They take turns, so that a slow spell hits them alike.
            ours.append(_visit(browser, our_host, OUR_LINK, OURS_IS_READY))
            theirs.append(_visit(browser, swagger_host, SWAGGER_LINK, SWAGGER_IS_READY))
    return _median(ours), _median(theirs)


def _visit(browser: Browser, host: Host, link: str, is_ready: str) -> Visit:
    host.sizes_sent.clear()
    with browser.new_context() as context:  # With an empty cache.
        tab = context.new_page()
        tab.set_default_timeout(120_000)
        throttle(tab)
        tab.add_init_script(f"({NOTE_READY})({is_ready})")
        tab.goto(host.root + link, wait_until="commit")
        milliseconds = tab.wait_for_function("window.readyAt").json_value()
        tab.wait_for_load_state("networkidle")
        return Visit(milliseconds, sum(host.sizes_sent) / 1024)


def _median(visits: list[Visit]) -> Visit:
    return Visit(median(one.milliseconds for one in visits), median(one.kilobytes for one in visits))


def _row(work: str, ours: float, theirs: float, unit: str) -> Row:
    measured = f"{ours / theirs:.2f} times, {ours:,.0f} {unit}"
    return Row(work, f"Swagger UI, {theirs:,.0f} {unit}", measured, "no more", ours <= theirs)
