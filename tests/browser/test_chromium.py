"""`verify` and `call`, each run as a process of its own."""

import os
import shutil
import subprocess
import sys

import pytest

from mkdocs_webmcp.browser.chromium import find_chromium
from tests.support.servers import recording_server
from tests.support.sites import ECHO, block, build_site, command, write

pytestmark = pytest.mark.usefixtures("chromium_path")


IMPATIENT = (
    "-c",
    "from mkdocs_webmcp import cli; from mkdocs_webmcp.browser import chromium; "
    "chromium._SECONDS = 5; cli.main()",
)


def run(*arguments, program=("-m", "mkdocs_webmcp"), **environment):
    line = [sys.executable, *program, *map(str, arguments)]
    result = subprocess.run(
        line, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=180
    )
    return result.returncode, (result.stdout + result.stderr).strip()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    fields = "fields: [{name: q, required: true}]"
    script = '<script src="/docs/tool.js"></script>'
    docs = {
        "index.md": block(f"autosubmit: true\neffect: read-only\nhandler: h.js\n{fields}", "echo") + script,
        "review.md": block(f"handler: h.js\n{fields}", "ask") + block("action: done.md", "go"),
        "keyed.md": block(
            "action: /send\nfields: [{name: token, private: true, required: true}]\n"
            "fetch: {headers: {X-Token: '{{ token }}'}}",
            "keyed",
        ),
        "words.md": block("autosubmit: true\noutput: 'Error: is only a word'", "words"),
        "done.md": '<script type="application/ld+json">{"done": true}</script>',
        "moved.html": '<meta http-equiv="refresh" content="0; url=review/">',
        "tool.js": "document.modelContext.registerTool({name: 'own', description: 'd', execute: () => 1})",
        "h.js": ECHO,
    }
    return build_site(tmp_path_factory.mktemp("site"), docs, site_url="https://example.com/docs/")


def test_verify_agrees_and_lists_what_only_scripts_register(site):
    assert run("verify", site) == (
        0,
        "./: own: only a script registers it, so no manifest lists it\nPages opened: 6. Differences: 0.",
    )


def test_verify_finds_each_kind_of_difference(tmp_path):
    form = '<form toolname="{}" tooldescription="d"><input name="q" pattern="a"></form>'
    write(
        tmp_path, {"index.html": form.format("changed") + form.format("lost"), "gone.html": form.format("x")}
    )
    command("manifest", tmp_path, "-o", tmp_path / "webmcp.json")
    (tmp_path / "gone.html").unlink()
    script = "<script>document.forms[0].q.pattern = 'b'</script>"
    status, output = run(
        "verify", write(tmp_path, {"index.html": form.format("changed") + form.format("new") + script})
    )
    assert (status, output.splitlines()[:-1]) == (
        1,
        [
            './: changed: inputSchema.properties.q.pattern is "a" in the manifest, but "b" in the browser',
            "./: new: the browser registers it, but the manifest lacks it",
            "./: lost: the browser does not register it",
            "gone.html: the manifest lists this page, but it is gone",
        ],
    )


def test_verify_passes_redirects_and_blames_no_other_page(tmp_path):
    form = '<form toolname="t" tooldescription="d"></form>'
    redirects = (
        '<meta http-equiv="refresh" content="0; url=0b.html">',
        '<script>location.replace("0b.html")</script>',
        '<script>onload = () => setTimeout(() => location.assign("0b.html"), 20)</script>',
        '<meta http-equiv="refresh" content="0; url=https://example.com/">',
    )
    for number, redirect in enumerate(redirects * 2):
        write(tmp_path, {f"{number}a.html": redirect, f"{number}b.html": form})
    assert run("verify", tmp_path) == (0, "Pages opened: 16. Differences: 0.")


def test_verify_names_a_page_that_freezes(tmp_path):
    write(tmp_path, {"stuck.html": "<script>onload = () => setTimeout(() => { for (;;); })</script>"})
    assert run("verify", tmp_path, program=IMPATIENT) == (
        2,
        "Error: the page /stuck.html is still loading or frozen after 5 s; check its scripts",
    )


@pytest.mark.parametrize("autosubmit", ["true", "false"])
@pytest.mark.parametrize("frozen", ["default ()", "const validate = ()"])
def test_call_gives_up_on_a_handler_that_freezes(tmp_path, autosubmit, frozen):
    handler = f"export {frozen} => {{ for (;;); }};" + ECHO * ("validate" in frozen)
    form = block(f"autosubmit: {autosubmit}\neffect: reversible\nhandler: h.js")
    site = build_site(tmp_path, {"index.md": form, "h.js": handler})
    assert run("call", site, "t", "--confirm", program=IMPATIENT) == (1, "Error: no answer in 5 s")


def test_verify_reaches_no_other_server(tmp_path):
    with recording_server() as server:
        write(
            tmp_path, {"index.html": f'<script src="{server.url}/x.js"></script><img src="{server.url}/y">'}
        )
        assert run("verify", tmp_path)[0] == 0
        assert server.requests == []


@pytest.mark.parametrize(
    ("arguments", "status", "output"),
    [
        (["echo", '{"q": "é"}'], 0, '{"q":"é"}'),
        (["echo"], 1, "Validation failed: q (Please fill out this field.)"),
        (["echo", '{"x": 1}'], 1, 'Error: Input contains a parameter "x"'),
        (["ask", '{"q": "a"}'], 1, "Error: the form waits for a person; pass --confirm"),
        (["ask", '{"q": "a"}', "--confirm", "--page", "https://example.com/docs/review/"], 0, '{"q":"a"}'),
        (["ask", "--confirm"], 1, "Validation failed: q"),
        (
            ["keyed", "--confirm"],
            1,
            "Error: the form needs a private value, which only a person can enter: t",
        ),
        (["go", "--confirm"], 0, '[{"done": true}]'),
        (["words"], 0, "Error: is only a word"),
        (["own", "--page", "/"], 0, "1"),
        (["ask", "--page", "done/"], 2, "Error: the page done/ registers no tool 'ask'"),
        (["ecko"], 2, "Error: no form is named 'ecko'; did you mean 'echo'?"),
        (["echo", '{"q": NaN}'], 2, "Error: the arguments are not a JSON object"),
        (["echo", "q=1"], 2, "Error: the arguments are not a JSON object"),
    ],
)
def test_call(site, arguments, status, output):
    result = run("call", site, *arguments)
    assert (result[0], result[1][: len(output)]) == (status, output)


def test_verify_and_call_on_the_imperative_path(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    assert command("inject", copy, "--registration", "imperative").exit_code == 0
    assert run("verify", copy)[1].endswith("Differences: 0.")
    assert run("call", copy, "ask", '{"q": "a"}', "--confirm") == (0, '{"q":"a"}')
    assert run("call", copy, "ask", '{"q": "a"}')[0] == 1
    assert run("call", copy, "echo", '{"q": 1}') == (1, "Validation failed: q (Pass a value of type string.)")
    status, output = run("call", copy, "go", "--confirm")
    assert (status, output.startswith("Submitted."), output.endswith("/docs/done/")) == (0, True, True)


EXACT = '{"id": 1234567890123456789, "price": 1.10, "far": 1e400, "id": "\\u00e9"}'
ANSWERING = f"""<form toolname="form" tooldescription="d" toolautosubmit></form>
<form toolname="leave" tooldescription="d" toolautosubmit action="next.html"></form><script>
const exact = String.raw`{EXACT}`;
document.forms[0].onsubmit = (event) => {{ event.preventDefault(); event.respondWith(exact); }};
const tools = {{
  script: async () => exact,
  quoted: () => '"a"',
  object: () => ({{ small: 1e-7 }}),
  leaving: () => {{ setTimeout(() => location.assign("next.html")); return exact; }},
  echo: (input) => input,
}};
for (const [name, execute] of Object.entries(tools))
  document.modelContext.registerTool({{ name, description: "d", execute }});
const inputSchema = {{ properties: {{ n: {{ type: "array", items: {{ type: "number" }} }} }} }};
document.modelContext.registerTool({{ name: "numbers", description: "d", inputSchema, execute: tools.echo }});
</script>"""
LINKED = '{"id": 1234567890123456789, "price": 1.10}'


@pytest.mark.parametrize(
    ("tool", "answer"),
    [
        *((tool, EXACT) for tool in ("form", "script", "leaving")),
        ("quoted", '"a"'),
        ("object", '{"small":1e-7}'),
        ("leave", f"[{LINKED},[1]]"),
    ],
)
def test_call_prints_the_answer_as_it_was_given(tmp_path, tool, answer):
    blocks = "".join(f'<script type="application/ld+json">{text}</script>' for text in (LINKED, "{", "[1]"))
    write(tmp_path, {"index.html": ANSWERING, "next.html": blocks})
    assert run("call", tmp_path, tool, "--page", "/") == (0, answer)


def test_call_passes_a_number_that_would_be_rounded_as_text(tmp_path):
    kept = ["7", "-9007199254740991", "12345678901", "0.1", "1e-7"]
    long = ["1234567890123456789", "-9007199254740992", "0.12345678901234567891", "1e400", "1e-400"]
    arguments = f'{{"n": [{",".join(kept + long)}]}}'
    answer = ",".join([*kept, *(f'"{digits}"' for digits in long)])
    write(tmp_path, {"index.html": ANSWERING})
    assert run("call", tmp_path, "numbers", arguments, "--page", "/") == (0, f'{{"n":[{answer}]}}')


def test_call_refuses_a_number_that_would_be_rounded_in_a_json_field(tmp_path):
    body = "autosubmit: true\noutput: '{{ extra | tojson }}'\nfields: [{name: extra, type: json}]"
    site = build_site(tmp_path, {"index.md": block(body, "show")})
    status, output = run("call", site, "show", '{"extra": {"id": 1234567890123456789}}')
    assert (status, "would round the number 1234567890123456789 in 'extra.id'" in output) == (2, True)


def test_what_is_missing_is_named_with_its_command(site, monkeypatch):
    status, output = run("verify", site, CHROME="missing-browser")
    assert (status, output.endswith("apt-get install chromium")) == (2, True)
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    assert "pip install playwright" in command("verify", site).stderr


def test_an_answer_gets_through_a_pipe_of_any_encoding(site):
    assert run("call", site, "echo", '{"q": "Łódź 日本"}', PYTHONIOENCODING="cp1252") == (
        0,
        '{"q":"Łódź 日本"}',
    )


def test_chrome_is_found_under_its_packages_name(tmp_path, monkeypatch, chromium_path):
    (tmp_path / "google-chrome-stable").symlink_to(chromium_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROME", raising=False)
    assert find_chromium() == str(tmp_path / "google-chrome-stable")


def test_without_one_on_path_playwright_is_asked_for_the_installed_chrome(site, chromium_path):
    program = f"""
from playwright.sync_api import BrowserType
from mkdocs_webmcp.browser import chromium
from mkdocs_webmcp import cli
chromium._NAMES, launch, installed = (), BrowserType.launch, {{"chrome": {chromium_path!r}}}
BrowserType.launch = lambda it, channel, args, **_: launch(it, executable_path=installed[channel], args=args)
cli.main()"""
    assert run("call", site, "echo", '{"q": "a"}', program=("-c", program), CHROME="") == (0, '{"q":"a"}')
