import json
import os
import re
import subprocess

import pytest

from mkdocs_webmcp.built import assets
from mkdocs_webmcp.forms.model import Field
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.templates.compiler import Compiler
from tests.support.random_templates import VALUES, TemplateWriter, render_with_jinja
from tests.support.sites import block

TEMPLATES = int(os.environ.get("RANDOM_TEMPLATES", "1500"))
FIELDS = [Field(name=name) for name in VALUES]
EVALUATE = """async ([module, cases]) => {
  const evaluate = (await import(module)).default;
  return JSON.parse(cases).map(([tree, values]) => {
    try { return evaluate(tree, { n: undefined, s: undefined, ...values }); } catch { return null; }
  });
}"""


@pytest.fixture
def render(open_page):
    """Takes pairs of a template and its values. Gives each text, or None for an error."""
    tab = open_page(block())

    def render(*cases):
        trees = [(Compiler(FIELDS, PageContext()).compile(source), values) for source, values in cases]
        return tab.page.evaluate(EVALUATE, [tab.root + assets.path("jinja-filters.js"), json.dumps(trees)])

    return render


def test_random_templates_mean_what_they_mean_in_jinja(render):
    cases = [(writer.template(), writer.values()) for writer in map(TemplateWriter, range(TEMPLATES))]
    expected = [render_with_jinja(*case) for case in cases]
    assert sum(text is None for text in expected) < TEMPLATES / 3
    differing = [
        (*case, ours, theirs)
        for case, ours, theirs in zip(cases, render(*cases), expected, strict=True)
        # Printing is JavaScript's: Python has an exponent below 0.0001, and a negative zero.
        if ours != theirs and not re.search(r"\de-\d|-0+\.0+\b", theirs or "")
    ]
    assert not differing, "\n".join(sorted(map(str, differing), key=len)[:8])


def test_the_documented_differences(render):
    cases = {
        "{{ 85 * 2.0 }} {{ 1 == 1 }} {{ [1, 'é', none] }} {{ {'b': '<', 'a': 1} | tojson }}": (
            '170 true [1,"é",null] {"b":"<","a":1}'
        ),
        "a\n  {% if true %}  \nb\n{% endif %}{# c #}\nc": "a\nb\nc",
        "a{% if true %} b{% endif %}\nc": "a b\nc",
        "{% raw %}\n  {% if %}\n{% endraw %}\nc": "  {% if %}\nc",
        "{% if true -%}\n   a\n{% endif %}": "a\n",
        "{{ ['a', 'b c'] | shell_quote }}": "a 'b c'",
        "{{ 1 / 0 }}": None,
        "{{ 'x' * 10 ** 9 }}": None,
        "{% set a = 'x' * 999 %}{% for i in a %}{% for j in a %}{% for k in a %}{% endfor %}"
        "{% endfor %}{% endfor %}": None,
    }
    assert render(*((source, {}) for source in cases)) == list(cases.values())


def test_a_template_reaches_nothing_but_its_variables(render):
    reaches = [
        f"{{{{ {subject}{key} is defined }}}}"
        for subject in ("s", "l", "(1)", "{'a': 1}", "true")
        for key in (".constructor", ".__proto__", ".length", ".size", "['prototype']", "[s]")
    ]
    assert set(render(*((source, {"s": "constructor", "l": ["a"]}) for source in reaches))) == {"false"}


def test_shell_quote_survives_a_real_shell(render, tmp_path):
    texts = [
        "",
        "a b",
        "it's",
        "$(echo x) `echo y` $HOME",
        "a\nb",
        '\\"*?~',
        "; echo z #",
        "é 日本",
        "{a,b}!",
    ]
    for text, quoted in zip(
        texts, render(*(("{{ s | shell_quote }}", {"s": text}) for text in texts)), strict=True
    ):
        shell = subprocess.run(["sh", "-c", f"printf '[%s]' {quoted}"], capture_output=True, cwd=tmp_path)
        assert shell.stdout.decode() == f"[{text}]"
