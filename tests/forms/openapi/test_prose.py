"""Descriptions, and the key `about`."""

import json

import pytest

from mkdocs_webmcp.forms.derived.prose import shortened
from tests.support import sites
from tests.support.openapi import api, form_of

EXTENSIONS = [
    "attr_list",
    "toc",
    "smarty",
    *(
        f"pymdownx.{name}"
        for name in "magiclink emoji inlinehilite snippets keys mark arithmatex progressbar".split()
    ),
]


def hint_of(folder, text):
    file = api(f"parameters: [{{name: q, in: query, description: {json.dumps(text)}}}]")
    return form_of(folder, file, extensions=EXTENSIONS).select_one(".webmcp-hint")


@pytest.mark.parametrize(
    "text",
    [
        "[a](javascript:b)",
        "a{: onclick=b }",
        '--8<-- "mkdocs.yml"',
        "{{ a }} {% b %}",
        ":smile: ++ctrl++ ==a== $a$",
        "[TOC]",
        "[=50%]",
        "ftp://a.example a_b_c",
    ],
)
def test_no_extension_acts_on_a_hint(tmp_path, text):
    hint = hint_of(tmp_path, text)
    assert (hint.text, hint.find()) == (text, None)


def test_a_hint_keeps_code_and_web_links(tmp_path):
    hint = hint_of(
        tmp_path,
        "Use `a_b`![pic](https://a.example/p.png), <b>see</b> "
        "[it](https://a.example/(1)) or [app](vscode:x).\n\n- one\n- two\u200b",
    )
    assert hint.text == "Use a_bpic, see it or app. one. two."
    assert [(one.name, one.get("href")) for one in hint.find_all()] == [
        ("code", None),
        ("a", "https://a.example/%281%29"),
    ]


def test_text_is_shortened_at_a_sentences_end():
    assert shortened("One. Two, e.g. this one. Three.", 20) == "One."
    assert shortened("One two three", 9) == "One two…"


def test_about_has_the_route_the_description_and_the_responses(tmp_path):
    keys = """
        description: Fires *it*.
        responses:
          200: {description: Done, content: {application/json: {schema: {properties: {id: {}}}}}}"""
    about, replies = form_of(tmp_path, api(keys)).select(".webmcp-about")
    assert about.text.split() == "POST /kilns Fires it.".split()
    assert replies.dl.text.split() == '200 Done. {id} { "id": null }'.split()
    assert about.find_parent("webmcp-controls") is replies.find_parent("webmcp-controls") is None


def test_about_passes_the_allow_list():
    text = (
        "# Title\n\n<script>a()</script><img src=https://a.example/p alt=pic>"
        "<a href='javascript:a()' onclick=a()>x</a>\n\n"
        "<div hidden class=webmcp-result id=a><input name=q>"
        "<button data-webmcp-do=reset>b</button></div></form>\n\n[TOC]"
    )
    about = sites.form_of(f"about: {json.dumps(text)}", extensions=EXTENSIONS).select_one(".webmcp-about")
    assert "".join(about.text.split()) == "Titlepicxb[TOC]"
    assert {one.name for one in about.find_all()} == {"p", "strong", "div", "span"}
    assert [one.attrs for one in about.find_all() if one.attrs] == [{"class": ["webmcp-heading"]}]
