"""Small sites, written as dicts of path to text."""

import json
from pathlib import Path
from textwrap import dedent

import markdown
import yaml
from bs4 import BeautifulSoup
from click.testing import CliRunner
from mkdocs.commands.build import build
from mkdocs.config import load_config

from mkdocs_webmcp.built.manifest.writer import load
from mkdocs_webmcp.cli import main
from mkdocs_webmcp.engine import Tool, for_builds
from mkdocs_webmcp.forms.fence.extension import WebMCPExtension
from mkdocs_webmcp.forms.page import PageContext

ROOT = Path(__file__).parents[2]
BARE_THEME = """<!doctype html><html lang="en">
<head><meta charset="utf-8"><title>{{ page.title }}</title></head>
<body><main>{{ page.content }}</main></body></html>"""
ECHO = "export default (values) => values;"


def block(body="", name="t"):
    """A fenced block whose `body` starts on its line 4."""
    return f"```webmcp-form\nname: {name}\ndescription: Does a thing.\n{dedent(body).strip()}\n```\n"


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_project(folder, docs, **config):
    config = {"site_name": "Test", "plugins": ["webmcp"], **config}
    if config.get("theme") == "material":
        config["theme"] = {"name": "material", "font": False}
    write(folder / "docs", docs)
    return write(folder, {"mkdocs.yml": yaml.safe_dump(config, sort_keys=False)}) / "mkdocs.yml"


def run_build(config_file, dirty=False, **overrides):
    config = load_config(str(config_file), **overrides)
    config.plugins.on_startup(command="build", dirty=dirty)
    build(config, dirty=dirty)
    return Path(config.site_dir)


def build_site(folder, docs, **config):
    """Builds with a theme that is nothing but the content, unless `config` names one."""
    if "theme" not in config:
        write(folder, {"theme/main.html": BARE_THEME})
        config["theme"] = {"name": None, "custom_dir": "theme"}
    return run_build(write_project(folder, docs, **config))


def manifest_of(site):
    """Checked against the manifest's JSON Schema, so every test that reads one checks that too."""
    return load(site / "webmcp.json")


def convert(text, extensions=(), docs_dir=Path("missing"), **page):
    """The HTML, as a soup, and the problems' messages."""
    problems = []
    extension = WebMCPExtension(lambda md: PageContext(docs_dir, **page), problems.extend)
    html = markdown.markdown(text, extensions=[*extensions, extension])
    return BeautifulSoup(html, "html.parser"), [problem.removeprefix("<markdown>:") for problem in problems]


def form_of(body, **options):
    soup, problems = convert(block(body), **options)
    assert problems == []
    return soup.form


def problems_of(body, **options):
    return convert(block(body), **options)[1]


def command(*arguments):
    runner = CliRunner()
    runner.mix_stderr = False  # What click does by itself from 8.2 on.
    return runner.invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def spec_of(form):
    return json.loads(form["data-webmcp-spec"])


def ask(body, *inputs, **options):
    """The engine's answer to each of the arguments, for a block."""
    form = form_of(body, **options)
    urls = {
        role: link["href"]
        for role in ("target", "page")
        if (link := form.find(attrs={f"data-webmcp-{role}": True}))
    }
    if "page" in urls:  # A page knows its whole address.
        urls["page"] = f"https://docs.example/{urls['page']}"
    return for_builds().answers(Tool(spec_of(form), options.get("language", "en"), urls), inputs)


def texts(body, *inputs, **options):
    return [answer.text for answer in ask(body, *inputs, **options)]
