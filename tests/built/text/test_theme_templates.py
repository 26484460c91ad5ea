"""MkDocs copies a theme's folder that is inside `docs`, but its templates are not pages."""

import re

import pytest

from tests.support.sites import BARE_THEME, build_site

THEME = {"name": "mkdocs", "custom_dir": "docs/overrides"}
PAGES = {
    "index.md": '{% extends "base.html" %} is how `{{ page.title }}` begins',
    "own.html": "<h1>By hand</h1>",
    "overrides/notes.md": "# Notes",
}
COPIES = ["index.md", "overrides/notes/index.md", "own.md"]


def copies_in(site):
    return sorted(file.relative_to(site).as_posix() for file in site.rglob("*.md"))


@pytest.mark.parametrize("search", [["search"], []])
def test_jinja_gets_no_copy_and_is_listed_nowhere(tmp_path, search):
    templates = {
        "overrides/main.html": '{% extends "base.html" %}{% block htmltitle %}<title>a</title>{% endblock %}',
        "overrides/home.html": "<!-- Licence -->\n{#- Note -#}<html><head></head></html>",
        "overrides/partials/footer.html": "<header>{{ config.copyright }}</header>",
    }
    plugins = [*search, {"webmcp": {"site_tools": True}}]
    site = build_site(tmp_path, PAGES | templates, theme=THEME, plugins=plugins)
    assert copies_in(site) == COPIES
    for file in (site / "llms.txt", *site.glob("assets/webmcp/search/**/*.json")):
        assert not re.search(r"overrides/(?!notes/)", file.read_text("utf-8"))


def test_the_themes_folder_tells_of_templates_that_look_like_pages(tmp_path):
    templates = {"overrides/main.html": BARE_THEME, "overrides/partials/logo.html": "<b>Logo</b>"}
    site = build_site(tmp_path, PAGES | templates, theme=THEME, plugins=[{"webmcp": {"site_tools": True}}])
    assert copies_in(site) == COPIES
    assert "Logo" not in (site / "llms.txt").read_text("utf-8")
