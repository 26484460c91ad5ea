import random
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest
from material.extensions.emoji import to_svg, twemoji

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.text.files import convert
from mkdocs_webmcp.engine import Engine, SiteFiles
from tests.support.sites import block, command, run_build, write_project

ROOT = "https://example.com/docs/"
CASES = {
    "10<sup>6</sup> H<sub>2</sub>O": "10<sup>6</sup> H<sub>2</sub>O",
    "<del>40 </del>25 <s>1</s><ins>2</ins>": "~~40~~ 25 ~~1~~<ins>2</ins>",
    "<ul><li><input type=checkbox checked> a<li><input type=checkbox><p>b</ul>": "- [x] a\n\n- [ ] b",
    "<ol start=9><li>a<li>b<ul><li>c<ul><li>d</ol>": "9. a\n\n10. b\n\n    - c\n\n      - d",
    "<table class=highlighttable><tr><th>a<tr><td class=linenos>1<td><pre>x</table>": "a\n\n```\nx\n```",
    "<ol reversed><li>a<li>b</ol>": "2. a\n\n1. b",
    "<table><tr><th>a<th>b<tr><td rowspan=2>1<td>2|<tr><td>3<br>4<tr><td colspan=2>5</table>": (
        "| a | b |\n| --- | --- |\n| 1 | 2\\| |\n| 1 | 3<br>4 |\n| 5 | 5 |"
    ),
    "<table><thead><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d</table>": (
        "| a | b / c | b / d |\n| --- | --- | --- |"
    ),
    "<table><tr><th>a<tr><td><pre>x\n y</pre></table>": "- **a**\n\n  ```\n  x\n   y\n  ```",
    "<p>2*3*4 __init__ a_b &lt;T&gt; [a](b)<p># a<p>1. b": (
        "2\\*3\\*4 \\_\\_init\\_\\_ a_b \\<T> [a\\](b)\n\n\\# a\n\n1\\. b"
    ),
    "<code>`a  b</code> <i class='fa fa-check'></i>": "`` `a  b `` :fa-check:",
    "<a href='#a'>x</a> <a href='b (1).pdf'>y</a>": "[x](./#a) [y](b%20%281%29.pdf)",
    "<base href='../'><a href='b/'>x</a>": "[x](../b/)",
    "<span><script type='math/tex'>a_1*b</script></span>": "$a_1*b$",
    # As mkdocstrings writes them.
    "<b><code><a href='b/#m.f'>f</a></code></b> <code><a href='b/'>list</a>[int]</code>": (
        "**[`f`](b/#m.f)** `list[int]`"
    ),
    "<h2><code class='doc-symbol doc-symbol-heading doc-symbol-class'></code>\n <span>Kiln</span></h2>": (
        "## class Kiln"
    ),
    "a<details class=mkdocstrings-source><summary>Source code</summary><pre>x</pre></details>": "a",
    "<div class=doc-contents>a<details class=quote><summary>In <code>b</code></summary>"
    "<div class=highlight>x": "a",
    "<div class=doc-contents><details class=quote><summary>Quote</summary>x": "> **Quote**\n>\n> x",
    # Hidden text, and what a reader can open.
    "a<b hidden>1</b><i style='color:red; DISPLAY: none'>2<b hidden>3</b></i><p class=d-none>4": "a",
    "<p style='visibility:hidden'>1<p class='hidden md:block'>a<p style='border:none'>b": "a\n\nb",
    "<p role=tabpanel hidden>a<p class=tab-pane style='display:none'>b<p hidden=until-found>c": "a\n\nb\n\nc",
    "<table><tr><th>a<tr><td><i class='fa fa-check'></i><span hidden>yes</span></table>": (
        "| a |\n| --- |\n| :fa-check: yes |"
    ),
    "<ruby>漢字<rp>（</rp><rt>かんじ</rt><rp>）</rp></ruby>と<ruby><rb>仮名</rb><rt>かな</ruby>": (
        "漢字(かんじ)と仮名(かな)"
    ),
    "<ol type=a start=26><li>x<li><p>y<p>z</ol>": "- z. x\n\n- aa. y\n\n  z",
    "<ol style='list-style-type: upper-roman'><li value=14>x<li type=1>y</ol>": "- XIV. x\n\n15. y",
    "<ol type=i><li><pre>x</pre></ol>": "- i.\n\n  ```\n  x\n  ```",
    "<abbr title=Cone>C</abbr> <abbr title=Cone>C</abbr><h2>b</h2><abbr title=Cone>C</abbr>": (
        "C (Cone) C\n\n## b\n\nC (Cone)"
    ),
    # As mkdocs-jupyter writes a cell.
    "<div class=jp-InputPrompt>In [1]:</div><clipboard-copy><svg></svg></clipboard-copy>"
    "<div class='highlight-ipynb hl-python'><pre>x</pre></div><div class=clipboard-copy-txt>x</div>": (
        "```python\nx\n```"
    ),
    # Landing pages, with text in Material's `tabs` block.
    "<div class=md-container><nav>n</nav><section><h1>a</h1></section><p>b</p>"
    "<main><article class=md-content__inner></article></main><footer>f": "# a\n\nb",
    "<div class=md-container><p>a<p>b</p><main><article class=md-content__inner><p>c": "a\n\nb\n\nc",
    "<p>a</p><h2 id=__comments>Comments</h2><script src=comments.js></script>": "a",
    "<div>" * 2000 + "deep": "deep",
}
RICH = """# Rich

:material-check: :material-close: $a_1$ note[^n] `[a](b)` [home](index.md)

- [x] done
- [ ] open

!!! warning "Hot"

    === "pip"

        ```python
        x = "[a](b)"
        ```

    === "uv"

        Other.

[^n]: The note.
"""
ROWS = "".join(f"| row {number} | {'x' * 40} |\n" for number in range(90))
SECTIONS = [f"## Säule {number}\n\n{'word ' * 37 * number}end" for number in range(1, 12)]


def markdown_of(html):
    return convert(Page("a/index.html", html.encode())).markdown.rpartition("\n\n")[0]


@pytest.mark.parametrize(("html", "expected"), CASES.items(), ids=range(len(CASES)))
def test_facts_survive(html, expected):
    assert markdown_of(html) == expected


def test_icons_without_names_stay_apart():
    first, second, third = markdown_of(" ".join(f"<svg><path d={d} /></svg>" for d in "aba")).split()
    assert first == third != second


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    form = "autosubmit: true\noutput: 'n={{ n }}'\nfields: [{name: n, type: integer, default: 3}]"
    docs = {
        "index.md": f"# Home\n\n{block(form, 'count')}\n\n{block('output: x', 'ask')}",
        "rich.md": RICH,
        "table.md": f"# Table\n\n| a | b |\n|---|---|\n{ROWS}",
        "sections.md": "\n\n".join(SECTIONS),
        "secret.md": "---\nsearch: {exclude: true}\n---\n# Secret",
        "old.html": "<head><meta http-equiv=refresh content='0; url=./'></head>",
    }
    extensions = [
        "admonition",
        "footnotes",
        "pymdownx.superfences",
        {"pymdownx.tasklist": {"custom_checkbox": True}},
        {"pymdownx.tabbed": {"alternate_style": True}},
        {"pymdownx.arithmatex": {"generic": True}},
    ]
    config = write_project(
        tmp_path_factory.mktemp("site"),
        docs,
        theme="material",
        plugins=["search", {"webmcp": {"site_tools": True}}],
        site_url=ROOT,
    )
    icons = {"pymdownx.emoji": {"emoji_index": twemoji, "emoji_generator": to_svg}}
    return run_build(config, markdown_extensions=[*extensions, icons])


@pytest.fixture(scope="module")
def read(site):
    def file(path):
        return (site / unquote(path)).read_bytes() if (site / unquote(path)).is_file() else None

    engine = Engine()
    return lambda url, **more: engine.site_tool("read_page", {"url": url, **more}, SiteFiles(ROOT, file)).text


def test_what_extensions_write(read):
    assert read("rich") == (
        f"# Rich\n\n:material-check: :material-close: $a_1$ note[^n] `[a](b)` [home]({ROOT})\n\n"
        "- [x] done\n\n- [ ] open\n\n> **Warning: Hot**\n>\n> pip\n>\n"
        '> ```python\n> x = "[a](b)"\n> ```\n>\n> uv\n>\n> Other.\n\n[^n]: The note.'
    )


def test_a_form_shows_its_parameters_and_first_answer(read):
    assert re.search(r'(?s)tool "count".*- `n` \(integer; default `3`\).*defaults:.*n=3', read(""))


def test_a_fragment_gives_its_section(read):
    for number, section in enumerate(SECTIONS, 1):
        answer = read(f"sections/#saule-{number}")
        assert answer.startswith(section if len(section) <= 1400 else section[:1300])
        assert len(answer) <= 1500


def test_a_table_repeats_its_header(read):
    count = int(re.search(r"\[Part 1 of (\d+)\.", read("table/"))[1])
    parts = [read("table/", part=number + 1) for number in range(count)]
    assert all("| a | b |\n| --- | --- |\n| row" in part for part in parts)
    assert "".join(re.findall(r"\| row.*\n", "".join(parts))) == ROWS


def test_llms_txt(site, read):
    text = (site / "llms.txt").read_text()
    listed = re.findall(rf"\({ROOT}(\S*)index.md\)", text)
    assert listed == ["", "rich/", "sections/", "table/"]
    assert re.search(rf"\[count\]\({ROOT}\).*\(MCP\)\n- \[ask\]\({ROOT}\).*\(in a browser only\)", text)
    assert read("secret/") == "# Secret"
    assert read("old.html") == read("")
    assert 'type="text/markdown" href="index.md"' in (site / "rich/index.html").read_text()


def test_a_second_run_keeps_the_sites_own_files_and_drops_what_is_now_encrypted(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text("<head></head><h1>Open</h1>")
    command("inject", tmp_path, "--site-tools")
    assert "[Open](a.md)" in (tmp_path / "llms.txt").read_text()
    (tmp_path / "a.html").write_text('<head></head><div id="mkdocs-encrypted-content">x</div>')
    for own in ("llms.txt", "b.md"):
        (tmp_path / own).write_text("Mine")
    command("inject", tmp_path, "--site-tools")
    assert not (tmp_path / "a.md").exists()
    assert (tmp_path / "llms.txt").read_text() == (tmp_path / "b.md").read_text() == "Mine"


@pytest.mark.parametrize("seed", range(8))
def test_parts_lose_nothing_and_keep_to_their_size(seed):
    chance = random.Random(seed)
    shapes = ["<h2>{}</h2>", "<p>{}</p>", "<ul><li><pre>{}</pre></ul>", "<table><tr><th>h<tr><td>{}</table>"]
    texts = [
        "".join(chance.choices(["語", "😀", chance.choice("語 \n")], k=chance.choice([3, 90, 900, 2500])))
        for _ in range(25)
    ]
    html = "<meta charset=utf-8>" + "".join(chance.choice(shapes).format(text) for text in texts)
    files = SiteFiles(ROOT, {"index.md": convert(Page("index.html", html.encode())).markdown.encode()}.get)
    engine = Engine()
    count = int(re.search(r"Part 1 of (\d+)", engine.site_tool("read_page", {"url": ""}, files).text)[1])
    parts = [engine.site_tool("read_page", {"url": "", "part": n + 1}, files).text for n in range(count)]
    assert all(len(part.encode("utf-16-le")) <= 3000 and part.count("```") % 2 == 0 for part in parts)
    assert re.findall("[語😀]", "".join(parts)) == re.findall("[語😀]", html)


def test_a_dirty_build_keeps_the_pages_that_it_did_not_build(tmp_path):
    docs = {"index.md": "# Home", "a.md": "# Old"}
    config = write_project(tmp_path, docs, plugins=["search", {"webmcp": {"site_tools": True}}])
    line = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--dirty", "--config-file", config]
    subprocess.run(line, check=True)
    (tmp_path / "docs/a.md").write_text("# New")
    subprocess.run(line, check=True)
    assert re.findall(r"- \[(\w+)", (tmp_path / "site/llms.txt").read_text()) == ["Home", "New"]
