"""The sites that are measured."""

from pathlib import Path

from benchmarks.measure import python

PARAGRAPH = (
    "The *gateway* reads its [settings](../index.md) at start-up and keeps `retries` within bounds. " * 4
)
CODE = "```python\nfor attempt in range(retries):\n    response = client.get(url, timeout=5)\n```"
TABLE = "| setting | default |\n|---|---|\n" + "| `retries` | 3 |\n" * 4
CONFIG = """site_name: Bench
theme: {{name: material, font: false, features: [navigation.prune]}}
markdown_extensions: [admonition, pymdownx.highlight, pymdownx.superfences]
plugins: [search{plugin}]
"""
BUILD = ("build", "--quiet", "--strict", "--config-file")
FORM = """```webmcp-form
name: size-{number}
description: Work out the capacity that service {number} needs.
autosubmit: true
output: >-
  size {{{{ service | shell_quote }}}} -n {{{{ nodes }}}} -r {{{{ region }}}}
  -t {{{{ tier }}}} -b {{{{ backups }}}}
fields:
  - {{name: service, description: As it is in the *catalogue*, required: true, default: my api}}
  - {{name: nodes, type: integer, min: 1, max: 64, default: 3}}
  - {{name: region, options: [eu-west, us-east, ap-south], default: eu-west}}
  - {{name: tier, type: radio, options: [basic, plus], default: basic}}
  - {{name: backups, type: checkbox}}
```"""


def write_project(folder: Path, pages: int, form_every: int | None, plugin: str = "webmcp") -> None:
    """Sources in sections of 20 pages."""
    for number in range(pages):
        parts = [f"# Page {number}"]
        for section in range(6):
            parts += [f"## Part {section}", PARAGRAPH, CODE if section % 2 else TABLE, PARAGRAPH]
        if form_every and number % form_every == 0:
            parts.append(FORM.format(number=number))
        path = folder / f"docs/section-{number // 20}/page-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(parts))
    (folder / "docs/index.md").write_text("# Home")
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=f", {plugin}") + "site_url: https://example.com/")


def build(config: Path) -> None:
    python("-m", "mkdocs", *BUILD, config)


def multiply(site: Path, target: Path, pages: int) -> Path:
    """A site of copies of `site`'s pages, each copy's tool with a name of its own."""
    originals = [path.read_bytes() for path in sorted(site.glob("section-*/*/index.html"))]
    for number in range(pages):
        copy, index = divmod(number, len(originals))
        path = target / f"copy-{copy}/page-{index}/index.html"
        path.parent.mkdir(parents=True)
        path.write_bytes(originals[index].replace(b'toolname="size', b'toolname="size%d' % copy))
    (target / "assets").symlink_to(site / "assets")
    return target
