"""The gzipped script that a page loads, counted from what Chromium asks for."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.measure import Row
from benchmarks.sites import CONFIG, build
from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY, launch
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site

FIELD = "fields: [{name: q}]\n"
CHECKED = FIELD + "checks: [{if: q | trim == '0', field: q, message: Not zero.}]\n"
BLOCKS = {
    "a plain form": FIELD,
    "a handler": FIELD + "handler: h.js",
    "a live handler": FIELD + "handler: h.js\nlive: true\neffect: read-only",
    "a fetch": FIELD + "action: /api\nfetch: true",
    "a lookup": FIELD + "lookup: t.csv",
    "a link with filters": FIELD + "link: https://example.com/?q={{ q | trim }}",
    "an output with filters": FIELD + "output: '{{ q | shell_quote }}'",
    "a plain form with checks": CHECKED,
}
# More than one kind of thing in a form, which has the larger budget.
COMBINED = {
    "a form with every feature of a widget": """share: true
data: {t: t.csv}
fields:
  - {name: q, type: buttons, options_from: "t | map(attribute='q') | list", default_from: visitor.os}
  - {name: n, type: range, show_if: q}
checks: [{if: n > 99, field: n, message: Too large.}]
output: [{file: a.sh, language: sh, template: "{{ q | shell_quote }} {{ n | default(0) | round }}"}]
notes: [A note.]
examples: [{label: A preset}]""",
    "a fetch with checks and filters": CHECKED + "action: /api\nfetch: true",
    "a lookup with checks and filters": CHECKED + "lookup: t.csv",
}
PAGES = [
    ("no tools", "Text", 0),
    ("a hand-written form", '<form toolname="t" tooldescription="d"><button>Go</button></form>', 10),
    *((name, f"```webmcp-form\nname: t\ndescription: d\n{body}\n```", 10) for name, body in BLOCKS.items()),
    *((name, f"```webmcp-form\nname: t\ndescription: d\n{body}\n```", 16) for name, body in COMBINED.items()),
]
# On a busy machine the network may be idle for long before the form has asked for its scripts.
_LOADED = """async () => {
  const form = document.querySelector("[data-webmcp-spec]");
  const runtime = document.querySelector("[data-webmcp-runtime]");
  if (form) await (await import(runtime.src)).sessions.get(form).load();
  const urls = () => performance.getEntriesByType("resource").map((entry) => entry.name);
  for (let count; count !== urls().length; await new Promise((done) => setTimeout(done, 300))) {
    count = urls().length;
  }
  return urls();
}"""
_INLINE = re.compile(rb"<script>(if\(!window.mkdocsWebmcp.*?)</script>", re.DOTALL)


def run(folder: Path) -> Iterator[Row]:
    with launch(*LOOPBACK_ONLY) as browser:
        yield from weigh(folder, browser)


def weigh(folder: Path, browser: Browser) -> Iterator[Row]:
    files = {f"docs/{number}.md": text for number, (_, text, _) in enumerate(PAGES)}
    files |= {
        "docs/h.js": "export default () => 1",
        "docs/t.csv": "q\n1",
        "mkdocs.yml": CONFIG.format(plugin=", webmcp"),
    }
    (folder / "docs").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    build(folder / "mkdocs.yml")
    site = folder / "site"
    with serve(Site(site)) as root:
        for number, (name, _, limit) in enumerate(PAGES):
            page = browser.new_page()
            page.goto(f"{root}{number}/")
            urls = page.evaluate(_LOADED)
            page.close()
            scripts = [
                (site / url.removeprefix(root)).read_bytes()
                for url in urls
                if re.search(r"/webmcp/.*\.js$", url)
            ]
            scripts.append(b"".join(_INLINE.findall((site / f"{number}/index.html").read_bytes())))
            size = sum(len(gzip.compress(script)) for script in scripts if script) / 1024
            yield Row(f"script for {name}", "", f"{size:.2f} KB", f"{limit} KB", size <= limit)
