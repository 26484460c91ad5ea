from textwrap import indent

import markdown
import pytest

from mkdocs_webmcp.forms.diagnostics import BlockError
from tests.support.sites import block, convert

FORM = block("fields:\n  - name: q\n\n  - name: r")
INDENTED = indent(FORM, "    ")
CONTAINERS = ["admonition", "def_list", "footnotes", "md_in_html", "pymdownx.details", "pymdownx.tabbed"]


@pytest.fixture(params=["fenced_code", "pymdownx.superfences"])
def extensions(request):
    return [*CONTAINERS, "pymdownx.blocks.admonition", request.param]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "selector"),
    [
        (FORM, "form"),
        (f"Before\n{FORM}After", "p + form:has(+ p)"),
        (FORM.replace("```", "~~~~"), "form"),
        (FORM.replace("webmcp-form", " WebMCP-Form  "), "form"),
        (f'=== "Tab"\n\n{INDENTED}', ".tabbed-content > form"),
        (f"!!! note\n{INDENTED}", ".admonition > form"),
        ("!!! note\n\n" + indent(FORM, "\t"), ".admonition > form"),
        (f"??? note\n\n{INDENTED}", "details > form"),
        (f"/// note\n{FORM}///", ".admonition > form"),
        (f"- one\n{INDENTED}- two", "li:has(+ li) > form"),
        (f"1. one\n\n{INDENTED}\n2. two", "li:has(+ li) > form"),
        (f"term\n:   meaning\n\n{INDENTED}", "dd > form"),
        (f"Text[^1]\n\n[^1]: Note\n\n{INDENTED}", ".footnote li > form"),
        (indent(FORM, "> ", lambda line: True).replace("> \n", ">\n"), "blockquote > form"),
        ("!!! note\n\n" + indent(f'=== "Tab"\n\n{INDENTED}', "    "), ".admonition .tabbed-content > form"),
        (f'<div class="box" markdown>\n{FORM}</div>', ".box > form"),
        (f"```python\nx\n```\n\n`<!--`\n\n{FORM}\n`-->`", "form"),
    ],
)
def test_a_block_becomes_a_form(text, selector, line_end, extensions):
    soup, problems = convert(text.replace("\n", line_end), extensions)
    assert problems == []
    assert [control["name"] for control in soup.select_one(selector)("input")] == ["q", "r"]
    assert not soup.select("p form, form p")
    assert all(paragraph.text.strip() for paragraph in soup("p"))


@pytest.mark.parametrize(
    "text",
    [
        f"````markdown\n{FORM}````",
        f"~~~\n{FORM}~~~",
        f"```markdown\n!!! note\n\n{INDENTED}```",
        f"Text\n\n{INDENTED}",
        f"<!--\n{FORM}-->",
        f"<div>\nText <!--\n{FORM}--></div>",
        f"Text <!--\n{FORM}-->",
        f"<pre>\n{FORM}</pre>",
        "Write `` ```webmcp-form `` and then name: t",
    ],
)
def test_a_block_that_is_only_shown_stays_text(text, extensions):
    soup, problems = convert(text, extensions)
    assert (soup.form, problems) == (None, [])
    assert "name: t" in str(soup).replace('<span class="nt">name</span>', "name")
    assert "qzwebmcp" not in str(soup)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Text\n\n" + FORM.removesuffix("```\n"), "3: the block is never closed; end it with ```"),
        (FORM.removesuffix("```\n") + "\n```python\nx\n```", "1: the block is never closed"),
        (FORM.rstrip() + "`", "1: the block opens with ``` and closes with ````; make the two the same"),
        ("- " + indent(FORM, "  ").lstrip(), "1: the block starts on a list marker's line"),
        (FORM.replace("webmcp-form", "webmcp_form"), "1: the fence says 'webmcp_form'; write ```webmcp-form"),
        (FORM.replace("webmcp-form", "{.webmcp-form}"), "1: the fence says '{.webmcp-form}'"),
        (f"<div>\n{FORM}</div>", "2: a form cannot stand here"),
        (f"{FORM}---", "1: a form cannot stand here"),
    ],
)
def test_a_fence_that_cannot_work_gets_a_message(text, message, extensions):
    soup, (problem,) = convert(text, extensions)
    assert problem.startswith(message)
    assert problem in soup.select_one(".webmcp-faults").text
    assert "qzwebmcp" not in soup.text


def test_the_extension_works_by_name_and_converter_can_be_reused():
    md = markdown.Markdown(extensions=["mkdocs_webmcp"])
    first = md.convert(FORM)
    assert 'toolname="t"' in first
    assert md.reset().convert("Text") == "<p>Text</p>"
    assert md.reset().convert(FORM) == first
    with pytest.raises(BlockError, match=r"^<markdown>:4: 'colour' is not a key here"):
        md.reset().convert(block("colour: red"))
