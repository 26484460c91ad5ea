import os
import subprocess

from mkdocs_webmcp.engine import Tool, for_builds
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import literal
from tests.support.random_templates import VALUES, TemplateWriter, kind_of_error, render_with_jinja

TEMPLATES = int(os.environ.get("RANDOM_TEMPLATES", "1500"))
FIELDS = [Field(name=name) for name in VALUES]


def render(*cases):
    """Takes pairs of a template and its values. Gives each text, or a list of an error's message."""
    rendered = []
    for source, values in cases:
        # The template sets its own values, since no field's limits are under test.
        tree = ["~", *(["set", name, ["given", literal(value, 0)]] for name, value in values.items())]
        tree += [Compiler(FIELDS, PageContext()).compile(source), "\n"]
        fields = [{"name": name, "type": "text"} for name in VALUES]
        spec = {"behavior": "output", "fields": fields, "output": {"template": tree}}
        (answer,) = for_builds().answers(Tool(spec), [{}])
        rendered.append(answer.text if answer.status == "ok" else [answer.text.removeprefix("Error: ")])
    return rendered


def agree(ours, theirs):
    return (
        isinstance(ours, list) and kind_of_error(ours[0]) in theirs
        if isinstance(theirs, set)
        else ours == theirs
    )


def test_random_templates_mean_what_they_mean_in_jinja():
    cases = [(writer.template(), writer.values()) for writer in map(TemplateWriter, range(TEMPLATES))]
    expected = [render_with_jinja(*case) for case in cases]
    assert sum(isinstance(text, set) for text in expected) < TEMPLATES / 3
    differing = [
        (*case, ours, theirs)
        for case, ours, theirs in zip(cases, render(*cases), expected, strict=True)
        if not agree(ours, theirs)
    ]
    assert not differing, "\n".join(sorted(map(str, differing), key=len)[:8])


def test_the_documented_differences():
    cases = {
        "{{ 85 * 2.0 }} {{ 1 == 1 }} {{ [1, 'é', none] }} {{ {'b': '<', 'a': 1} | tojson }}": (
            '170 true [1,"é",null] {"b":"<","a":1}'
        ),
        "a\n  {% if true %}  \nb\n{% endif %}{# c #}\nc": "a\nb\nc",
        "a{% if true %} b{% endif %}\nc": "a b\nc",
        "{% raw %}\n  {% if %}\n{% endraw %}\nc": "  {% if %}\nc",
        "{% if true -%}\n   a\n{% endif %}": "a\n",
        "{{ ['a', 'b c'] | shell_quote }}": "a 'b c'",
        "a\n{% set x = [1,\n  2] %}\n{# two\nlines #}\n{{ x[1] }}": "a\n2",
        "{{ '٣٤' | int }} {{ '²' | int(0) }} {{ 'inf' | float(0) }}": "34 0 0",
        "{{ 1 / 0 }}": ["division by zero in {{ 1 / 0 }}"],
        "{{ 'x' * 10 ** 9 }}": ["the answer is too long in {{ 'x' * 10 ** 9 }}"],
        "{{ range(10 ** 9) }}": ["the answer is too long in {{ range(10 ** 9) }}"],
        "{{ 'a' | indent(10 ** 9) }}": ["the answer is too long in {{ 'a' | indent(10 ** 9) }}"],
        "{% set a = range(9999) %}{% for i in a %}{{ a | sum }}{% endfor %}": [
            "the answer is too long in {{ a | sum }}"
        ],
        "{{ range(3) }} {{ ['a'] | map('upper') | length }}": "[0,1,2] 1",
        "{% set a = 'x' * 999 %}{% for i in a %}{% for j in a %}{% for k in a %}{% endfor %}"
        "{% endfor %}{% endfor %}": ["the answer is too long"],
    }
    assert render(*((source, {}) for source in cases)) == list(cases.values())


def test_a_template_reaches_nothing_but_its_variables():
    reaches = [
        f"{{{{ {subject}{key} is defined }}}}"
        for subject in ("s", "l", "(1)", "{'a': 1}", "true")
        for key in (".constructor", ".__proto__", ".length", ".size", "['prototype']", "[s]")
    ]
    assert set(render(*((source, {"s": "constructor", "l": ["a"]}) for source in reaches))) == {"false"}


def test_shell_quote_survives_a_real_shell(tmp_path):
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


def test_hexadecimal_is_exact_or_an_error():
    cases = {
        "{{ '%X' | format([2 ** 63, 1] | sum) }}": "8000000000000001",
        "{{ '%040x' | format([2 ** 127, 2 ** 64, 10] | sum) }}": f"{2**127 + 2**64 + 10:040x}",
        "{{ '%x' | format('[12345678901234567891]' | fromjson | first) }}": f"{12345678901234567891:x}",
    }
    assert render(*((source, {}) for source in cases)) == list(cases.values())
    for (error,) in render(*((f"{{{{ '%x' | format({one}) }}}}", {}) for one in ("1.5", "2 ** 64 / 3"))):
        assert "is not an exact whole number" in error
    assert render(("{{ s | fromjson }}", {"s": "{"})) == [
        ["the text is not valid JSON in {{ s | fromjson }}"]
    ]
