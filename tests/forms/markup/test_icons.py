import json

import pytest
from bs4 import BeautifulSoup
from material.extensions.emoji import to_svg, twemoji
from playwright.sync_api import expect
from pymdownx.emoji import EmojiExtension

from mkdocs_webmcp.built.served.catalog import form_tree
from tests.support.sites import block, form_of, manifest_of, run_build, write
from tests.support.visitor import as_registered

CONFIG = """
site_name: Test
theme: {name: material, font: false}
plugins: [webmcp]
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg
"""
BODY = """
output: x
fields:
  - {name: city, label: ":material-home:"}
  - {name: town, label: ":fontawesome-solid-city: *Your* town", description: ":material-help: Any"}
  - name: mood
    type: buttons
    options:
      - {value: happy, label: ":material-emoticon-happy-outline:"}
      - {value: sad, label: ":material-emoticon-sad-outline: **Not** good"}
      - {value: smile, label: ":smile:"}
"""


def test_icons_have_names_and_the_manifest_stays_exact(visit, tmp_path):
    body = BODY.replace(":smile:", ":simple-github:")  # An emoji is an image from another host.
    site = run_build(write(tmp_path, {"mkdocs.yml": CONFIG, "docs/index.md": block(body)}) / "mkdocs.yml")
    tab, tools = visit(site).go(), manifest_of(site)["tools"]
    assert as_registered(tab.tools()) == as_registered(tools)
    properties = tools[0]["inputSchema"]["properties"]
    assert [properties[name]["description"] for name in ("city", "town")] == ["City", "Any"]
    assert [one["title"] for one in properties["mood"]["anyOf"]] == ["happy", "Not good", "smile"]
    expect(tab.form().locator("svg")).to_have_count(6)
    expect(tab.form().get_by_role("textbox", name="City", exact=True)).to_have_count(1)
    expect(tab.form().get_by_role("radio", name="happy", exact=True)).to_have_count(1)


def test_an_options_label_without_an_icon_stays_as_it_is():
    labels = ["C++ *", "*.py, *.js", "__init__", "<none>", "`a`", "a:b:c", "*a* :no-such-icon:"]
    options = json.dumps([{"value": str(at), "label": label} for at, label in enumerate(labels)])
    extensions = [EmojiExtension(emoji_index=twemoji, emoji_generator=to_svg)]
    form = form_of(
        f"output: x\nfields: [{{name: a, type: radio, options: {options}}}]", extensions=extensions
    )
    assert [label.get_text() for label in form.select(".webmcp-choice")] == labels


def test_the_chat_view_has_an_icons_name():
    html = '<form><label><span role="img" aria-label="happy"><svg></svg></span></label></form>'
    assert form_tree(BeautifulSoup(html, "html.parser").form, "")[0] == ["label", {}, "happy"]


@pytest.mark.parametrize(
    ("kind", "titles"),
    [
        ("radio", ["happy", "Not good", "*a* & [b]"]),
        ("checkboxes", ["happy", "Not good", "*a* & [b]"]),
        ("select", [":material-home:", ":material-help: **Not** good", "*a* & [b]"]),
    ],
)
def test_a_nested_options_title_is_the_text_that_it_shows(kind, titles):
    options = '{happy: ":material-home:", sad: ":material-help: **Not** good", plain: "*a* & [b]"}'
    body = f"output: x\nfields: [{{name: a, type: list, of: {{type: {kind}, options: {options}}}}}]"
    form = form_of(body, extensions=[EmojiExtension(emoji_index=twemoji, emoji_generator=to_svg)])
    row = json.loads(form.select_one("[name=a]")["data-webmcp-schema"])["items"]
    assert [one["title"] for one in row.get("items", row)["anyOf"]] == titles
