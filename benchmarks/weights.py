"""The gzipped script that a page loads, counted from what Chromium asks for."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row
from benchmarks.sites import CONFIG, build
from mkdocs_webmcp.built.server import serve
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.chromium import LOOPBACK_ONLY, launch

FIELD = "fields: [{name: q}]\n"
EVERYTHING = """fields: [{name: q, type: range}]
checks: [{if: q | round | trim == '0', field: q, message: Not zero.}]
"""
BLOCKS = {
    "plain": FIELD,
    "handler": FIELD + "handler: h.js",
    "fetch": FIELD + "action: /api\nfetch: true",
    "lookup": FIELD + "lookup: t.csv",
    "link": FIELD + "link: https://example.com/?q={{ q | trim }}",
    "output": FIELD + "output: '{{ q | shell_quote }}'",
    "the heaviest: lookup with review, a slider and checks with both kinds of filter": EVERYTHING
    + "lookup: t.csv",
    "the same with fetch": EVERYTHING + "action: /api\nfetch: true",
}
PAGES = [
    ("no tools", "Text", 0),
    ("a hand-written form", '<form toolname="t" tooldescription="d"><button>Go</button></form>', 3),
    *((name, f"```webmcp-form\nname: t\ndescription: d\n{body}\n```", 9) for name, body in BLOCKS.items()),
]
_INLINE = re.compile(rb"<script>(if\(!window.mkdocsWebmcp.*?)</script>", re.DOTALL)


def run(folder: Path) -> Iterator[Row]:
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
    with serve(Site(site)) as root, launch(*LOOPBACK_ONLY) as browser:
        for number, (name, _, limit) in enumerate(PAGES):
            page = browser.new_page()
            page.goto(f"{root}{number}/", wait_until="networkidle")
            urls = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
            scripts = [
                (site / url.removeprefix(root)).read_bytes()
                for url in urls
                if re.search(r"/webmcp/.*\.js$", url)
            ]
            scripts.append(b"".join(_INLINE.findall((site / f"{number}/index.html").read_bytes())))
            size = sum(len(gzip.compress(script)) for script in scripts if script) / 1024
            yield Row(f"script: {name}", "", f"{size:.1f} KB", f"{limit} KB", size <= limit)
