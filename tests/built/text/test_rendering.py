"""A copy, rendered by GitHub's parser, reads as its page does. RANDOM_LINES=50000 runs more."""

import os
import random
from html import escape
from urllib.parse import unquote, urljoin

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from selectolax.lexbor import LexborHTMLParser

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.built.text import llms
from mkdocs_webmcp.built.text.files import convert
from mkdocs_webmcp.built.text.theme import content_of
from tests.support.sites import ROOT, run_build

COUNT = int(os.environ.get("RANDOM_LINES", "2000"))
SYNONYMS = {"b": "strong", "i": "em", "s": "del"}
MARKS = ("strong", "em", "del", "sup", "mark")
BLOCKS = ("h1", "h2", "h3", "h4", "li", "td", "th", "pre", "blockquote")
CASES = {
    "5~10 and 20~30": r"5\~10 and 20\~30",
    "5~10 <b>and</b> 20~30": r"5\~10 **and** 20\~30",
    "Look!<a href=u>here</a>": r"Look\![here](u)",
    "<b>「強調」</b>です": "<strong>「強調」</strong>です",
    "<b>Note:</b>text": "<strong>Note:</strong>text",
    "<code>a</code><code>b</code>": "`a`<!-- -->`b`",
    "<b>a</b><b>b</b> <i>c<i>d</i></i>": "**ab** *cd*",
    "<b>a</b><i>b</i>": "**a**<em>b</em>",
    "<span>[a]</span>(b) &amp;<span>lt;</span>": r"[a\](b) \&lt;",
    "<code> a </code>": "`  a  `",
    "[a]: b": r"\[a]: b",
    "<a href=u><code>a]:b</code></a>": "<wbr>[`a]:b`](u)",
    "a | b<br>:-- | --": "a | b  \n\\:-- | --",
    "&lt;1@a.b&gt;": r"\<1@a.b>",
    "<a href=u>a] [b</a>": r"[a\] \[b](u)",
    # These need no escape and no HTML.
    "<b>強調</b>です <b><i>both</i></b> <b>Note:</b> a": "**強調**です ***both*** **Note:** a",
    "~/a or ~/b, 2 * 3 * 4, *.md, _private, a_b_c": "~/a or ~/b, 2 * 3 * 4, *.md, _private, a_b_c",
    r"5~10! list[int]: C:\dir a &lt; b &amp; c": r"5~10! list[int]: C:\dir a < b & c",
    "<a href=u>list[int]</a>": "[list[int]](u)",
}
WORDS = [
    *'ab1強「」。€😀*_~`[]()!<>&\\#-+=|:."^@;',
    *"    \n\xa0",
    "**",
    "~~",
    "__",
    "amp;",
    "a@b.c",
    "1. ",
    "[x]",
]
PLACES = ["<p>{}</p>", "<h2>{}</h2>", "<ul><li>{}</ul>", "<table><tr><th>h<tr><td>{}</table>"]


def rendered(markdown):
    return cmarkgfm.markdown_to_html_with_extensions(
        markdown, Options.CMARK_OPT_UNSAFE, ["strikethrough", "table", "tasklist"]
    )


def reading(node, marks=frozenset()):
    """Each word's characters, code span and image, with the marks, links and blocks around it."""
    for child in node.iter(include_text=True):
        tag = SYNONYMS.get(child.tag, child.tag)
        if tag == "-text":
            yield from (" " if one.isspace() else (one, marks) for one in child.text_content)
        elif tag == "code" and child.text().strip():
            yield child.text().strip() if "pre" in marks else child.text().replace("\n", " "), marks | {tag}
        elif tag == "img":
            yield " ".join(child.attrs.sget("alt").split()), marks | {tag, child.attrs["src"]}
        elif tag == "a":
            yield from reading(child, marks | {unquote(urljoin("/a/", child.attrs.sget("href")))})
        elif tag in MARKS:
            yield from reading(child, marks | {tag})
        elif tag in ("p", "br", "label", *BLOCKS):
            yield from (" ", *reading(child, marks | {tag} if tag in BLOCKS else marks), " ")
        else:
            yield from reading(child, marks)


def read(node):
    found = [" "]
    for one in (*reading(node), " "):
        if one != " " or found[-1] != " ":
            found.append(one)
    return found


def check(html):
    """Returns the copy."""
    html = f"<meta charset=utf-8>{html}"
    copy = convert(Page("a/index.html", html.encode())).markdown.rpartition("\n\n")[0]
    page = content_of(LexborHTMLParser(html))
    assert read(LexborHTMLParser(rendered(copy)).body) == read(page), (html[:600], copy[:600])
    return copy


@pytest.mark.parametrize(("html", "expected"), CASES.items(), ids=range(len(CASES)))
def test_a_case_reads_alike_wherever_it_stands(html, expected):
    assert check(html) == expected
    for place in PLACES:
        check(place.format(html))


def random_html(chance, depth=3, in_link=False):
    def words():
        return escape("".join(chance.choices(WORDS, k=chance.choice([1, 1, 2, 5]))))

    def part(tag):
        if tag in ("text", "br"):
            return words() if tag == "text" else "<br>"
        if tag in ("code", "img"):
            return f"<code>{words()}</code>" if tag == "code" else f'<img src="i.png" alt="{words()}">'
        address = chance.choice([' href="u"', ' href="~a_(*)?b&amp;lt;"']) if tag == "a" else ""
        return f"<{tag}{address}>{random_html(chance, depth - 1, in_link or tag == 'a')}</{tag}>"

    tags = ["text"] * 7 + ["code", "code", "img", "br"]
    if depth:
        tags += [*MARKS, *SYNONYMS, "span", *["a", "a"] * (not in_link)]
    return "".join(map(part, chance.choices(tags, k=chance.randint(1, 4))))


def test_random_lines_read_alike():
    chance = random.Random(1)
    for _ in range(COUNT):
        check(chance.choice(PLACES).format(random_html(chance, chance.randint(0, 3))))


def test_the_manual_reads_alike(tmp_path):
    site = run_build(ROOT / "mkdocs.yml", site_dir=str(tmp_path))
    pages = [copy.with_suffix(".html") for copy in site.rglob("*.md")]
    assert len(pages) > 30
    for file in pages:
        content = content_of(LexborHTMLParser(file.read_text("utf-8")))
        # A copy describes forms in its own words, and moves each tab's label to its content.
        # An operation's folded line only repeats its heading.
        for node in content.css("form, .tabbed-labels, .webmcp-operation > details > summary"):
            node.decompose(recursive=False)
        check(content.html)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h2>C #</h2>", "<h2>C #</h2>"),
        ("<details><summary><b>a</b> b*</summary></details>", "<strong>a b*</strong>"),
        ("<table><thead><tr><th>1~2<tr><th>3~4</table>", "<th>1~2 / 3~4</th>"),
        ("<table><tr><th><b>a</b>:<tr><td><pre>x</pre></table>", "<strong>a:</strong>"),
        ("a<sup><a class=footnote-ref href=#fn:1>1</a></sup>(b)", "a[^1](b)"),
    ],
)
def test_what_the_copy_adds_does_not_join_the_pages_text(html, expected):
    assert expected in rendered(convert(Page("index.html", html.encode())).markdown)


def test_a_title_and_a_description_in_llms_txt_stay_text(tmp_path):
    html = rendered(llms.render(Site(tmp_path), [llms.Entry("a.html", "5~10 ]", "20~30", [])]))
    assert '<a href="a.md">5~10 ]</a>: 20~30' in html
