"""A form in a chat: in Chromium, under the official AppBridge, from both servers."""

import json
import shutil
from contextlib import ExitStack

import pytest
from bs4 import BeautifulSoup

from tests.support.chat import APPS, Chat, view_of
from tests.support.endpoint import running_endpoint
from tests.support.hosts import needs_hosts
from tests.support.mcp_client import connected, mcp_agent
from tests.support.nested import PLANS, SERVER
from tests.support.sites import ROOT, block, build_site

GALLERY = ROOT / "docs/gallery"
PRICES = """autosubmit: true
live: false
data: {prices: prices.json}
fields:
  - {name: "item[id]", label: Item, default: item1, description: "See [the list](jobs.md)."}
  - {name: part, default: item1}
  - {name: count, type: integer, default: 2}
  - {name: pin, type: password}
output: "Total: {{ prices[part] * count }} </script><!--<script>"
notes: ["Read [the guide](install.md)."]
"""
DOCS = {
    **{name: (GALLERY / name).read_bytes() for name in ("install.md", "jobs.md")},
    **{f"data/{name}": (GALLERY / "data" / name).read_bytes() for name in ("matrix.json", "clusters.yml")},
    "index.md": block(PRICES, "price"),
    "server.md": block(SERVER, "server"),
    "plans.yml": PLANS,
    "prices.json": json.dumps({f"item{number}": number for number in range(5000)}),
}
INSTALL, JOB = "install-ember", "write-job-script"
RUN = "document.title = 'ran'"
HOSTILE = [
    ["img", {"src": "x", "onerror": RUN}],
    ["script", {}],
    ["iframe", {"srcdoc": f"<script>parent.{RUN}</script>"}],
    ["a", {"href": f" java\nscript:{RUN}"}],
    ["span", {"onclick": RUN, "ONMOUSEOVER": RUN, "style": "background: url(x)", "id": "parent"}],
    ["form", {"name": "querySelector", "action": "x"}],
    ["button", {"type": "button", "formaction": "x", "name": "getAttribute"}],
    ["meta", {"http-equiv": "refresh", "content": "0; url=x"}],
    [["script"], None],
]
FORBIDDEN = (
    "img,script,iframe,form,meta,[onclick],[onmouseover],[style*=url],#parent,[formaction],[href*=script]"
)

pytestmark = needs_hosts


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    return build_site(
        tmp_path_factory.mktemp("chat"), DOCS, plugins=plugins, site_url="https://example.com/d/"
    )


@pytest.fixture(scope="module")
def views(site):
    with mcp_agent(site, **APPS) as stdio, running_endpoint(site) as url, connected(url, **APPS) as endpoint:
        agents = {"mcp": stdio, "endpoint": endpoint}
        return {name: {tool: view_of(one, tool) for tool in one.tools()} for name, one in agents.items()}


@pytest.fixture(params=["mcp", "endpoint"])
def view(views, request):
    return views[request.param]


@pytest.fixture
def show(browser, node_modules):
    """Any request, any uncaught error, and anything that the frame blocks, fails the test."""
    chats = []
    with ExitStack() as stack:

        def show(*arguments, **options):
            chats.append(Chat(stack.enter_context(browser.new_context()).new_page(), *arguments, **options))
            return chats[-1]

        yield show
    assert [trouble for chat in chats for trouble in chat.troubles] == []


def test_the_selector_opens_with_the_call_and_tells_of_changes(view, show):
    chat = show(view[INSTALL], {"os": "linux", "installer": "uv", "platform": "rocm", "build": None})
    chat.shows("uv pip install ember --index-url https://example.com/whl/stable/rocm")
    chat.press("Copy")
    chat.shows("Copied.", ".webmcp-status")
    assert chat.pasted() == "uv pip install ember --index-url https://example.com/whl/stable/rocm"
    assert chat.tab.evaluate("heard.context") == []

    chat.press("macOS", "radio")
    chat.shows("stable/cpu")
    assert chat.view.get_by_label("ROCm").get_attribute("aria-disabled") == "true"
    told = chat.heard("context", "stable/cpu")["content"][0]["text"]
    assert '{"os":"macos","platform":"cpu"}' in told
    chat.press("Copy link")
    chat.shows("The link is copied.", ".webmcp-status")
    assert chat.pasted().startswith(
        "https://example.com/d/install/#webmcp:install-ember&build=stable&os=macos"
    )


def test_rows_open_with_the_call_and_the_model_hears_of_a_new_one(view, show):
    chat = show(view["server"], {"users": [{"login": "ada", "password": "hunter2"}], "tls": False})
    chat.shows('"login":"ada"')
    assert chat.view.locator('[name="users[0].login"]').input_value() == "ada"
    chat.press("Add a row to Users")
    chat.view.locator('[name="users[1].login"]').fill("bo")
    chat.shows('"login":"bo"')
    assert "hunter2" not in chat.heard("context", "bo")["content"][0]["text"]


def test_size_theme_and_download(view, show):
    chat = show(view[JOB], {"job": "train"}, theme="dark")
    chat.shows("--job-name=train")
    # The preset takes away the line that says that an agent filled in the form.
    room = "(line) => line.offsetHeight + Math.ceil(parseFloat(getComputedStyle(line).marginBottom)) + 1"
    height = chat.fits() - chat.view.locator(".webmcp-message").evaluate(room)
    chat.press("One GPU node")
    chat.shows("--gpus-per-node=1")
    assert chat.fits() >= height > 300

    background = "getComputedStyle(document.documentElement).backgroundColor"
    assert chat.view.evaluate(background) == "rgb(31, 32, 35)"
    chat.tab.evaluate("bridge.setHostContext({theme: 'light'})")
    chat.view.wait_for_function(f"() => {background} === 'rgb(255, 255, 255)'")

    chat.press("Download")
    resource = chat.heard("files")["contents"][0]["resource"]
    assert resource["uri"] == "file:///job.sh"
    assert resource["text"].startswith("#!/bin/bash\n#SBATCH --job-name=train\n")
    assert chat.tab.evaluate("bridge.teardownResource({})") == {}


def test_a_refused_call_leaves_a_usable_form(view, show):
    chat = show(view[JOB], {"queue": "debug", "nodes": 3, "hours": "many", "job": "kept"})
    chat.shows("less than or equal to", ".webmcp-fault")
    chat.shows("Check these fields: Hours", ".webmcp-chat-notice")
    chat.view.get_by_label("Nodes").fill("1")
    chat.shows("--job-name=kept")
    assert "--partition=debug" in chat.heard("context", "--nodes=1")["content"][0]["text"]
    assert chat.view.inner_text(".webmcp-chat-notice") == ""

    chat = show(view[INSTALL], {"os": "beos", "installer": "uv"})
    chat.shows("That did not work.", ".webmcp-status")
    chat.shows("Your system", ".webmcp-chat-notice")
    chat.press("macOS", "radio")
    chat.shows("uv pip install ember --index-url https://example.com/whl/stable/cpu")


def test_large_data_safe_names_submission_and_links(site, view, show):
    assert list((site / "assets/webmcp/rows").iterdir())
    chat = show(view["price"], {"item_id": "mine", "part": "item4000", "count": None})
    chat.shows("Total: 8000 </script><!--<script>")
    assert chat.view.get_by_label("Item").input_value() == "mine"
    chat.view.get_by_label("Pin").fill("s3cret")
    chat.view.get_by_label("Count").fill("3")
    chat.view.get_by_label("Item").fill("yours")
    chat.view.get_by_label("Item").press("Enter")
    chat.shows("Total: 12000")
    assert '{"count":3,"item_id":"yours"}' in chat.heard("context", "yours")["content"][0]["text"]
    assert "s3cret" not in chat.tab.evaluate("JSON.stringify(heard)")
    chat.press("the guide", "link")
    assert chat.heard("links", "install") == {"url": "https://example.com/d/install/"}
    chat.press("the list", "link")
    assert chat.heard("links", "jobs") == {"url": "https://example.com/d/jobs/"}


def test_what_the_chat_forbids_is_offered_for_copying(views, show):
    def offered(title):
        chat.shows(title, ".webmcp-chat-notice")
        return chat.view.evaluate("getSelection().toString()")

    chat = show(views["mcp"][JOB], {"job": "mine"}, capabilities={})
    chat.shows("--job-name=mine")
    chat.view.evaluate("() => { document.execCommand = () => false }")
    chat.press("Copy link")
    assert offered("Copy link").startswith("https://example.com/d/jobs/#webmcp:")
    chat.press("Download")
    assert offered("job.sh").endswith("srun ./simulate\n")
    chat.press("Copy")
    assert offered("Copy").startswith("#!/bin/bash")

    chat = show(views["mcp"]["price"], {}, capabilities={})
    chat.shows("Total: 2")
    chat.press("the guide", "link")
    assert offered("Open the link") == "https://example.com/d/install/"


def with_hostile_marks(spec):
    text = "".join(f"\ufdd0{at}\ufdd1{RUN}\ufdd2" for at in range(len(HOSTILE)))
    marks = [[tag, attributes or {}] for tag, attributes in HOSTILE]
    return spec | {"marks": marks, "output": {"parts": [{"template": f"{text}The end"}]}, "notes": []}


def test_nothing_of_a_hostile_site_runs(site, tmp_path, show):
    copy = shutil.copytree(site, tmp_path / "site")
    catalog = json.loads((copy / "assets/webmcp/specs.json").read_text())
    entries = {entry["tool"]["name"]: entry for entry in catalog["tools"]}
    trees = {name: json.loads((copy / entry["view"]).read_text()) for name, entry in entries.items()}
    spec = with_hostile_marks(json.loads(entries[JOB]["spec"]))
    entries[JOB]["spec"] = json.dumps(spec | {"handler": {}, "fetch": {"method": "post"}, "exact": True})
    entries[JOB]["urls"]["target"] = f"data:text/javascript,{RUN}"
    trees[JOB] += [*([*node, RUN] for node in HOSTILE), f"</script><script>{RUN}</script>", {"toString": 1}]
    trees[INSTALL] += [["input", {"name": name}] for name in ("querySelector", "getAttribute", "append")]
    trees["price"] = "not a tree"
    for name, tree in trees.items():
        (copy / entries[name]["view"]).write_text(json.dumps(tree))
    (copy / "assets/webmcp/specs.json").write_text(json.dumps(catalog))
    with mcp_agent(copy, **APPS) as agent:
        views = {name: view_of(agent, name) for name in entries}

    chat = show(views[JOB], {})
    chat.shows("The end")
    assert chat.view.locator("form").locator(FORBIDDEN).count() == 0
    assert chat.view.title() == "Form"
    for name, page in ((INSTALL, "install/"), ("price", "")):
        chat = show(views[name], {})
        chat.press("Open the link", "link")
        assert chat.heard("links") == {"url": f"https://example.com/d/{page}"}


def test_hostile_marks_do_not_run_in_a_page(site, tmp_path, visit):
    page = shutil.copytree(site, tmp_path / "site") / "jobs/index.html"
    soup = BeautifulSoup(page.read_bytes(), "html.parser")
    soup.form["data-webmcp-spec"] = json.dumps(with_hostile_marks(json.loads(soup.form["data-webmcp-spec"])))
    page.write_bytes(soup.encode())
    tab = visit(tmp_path / "site").go("jobs/").page
    tab.get_by_text("The end").wait_for(timeout=120_000)
    assert tab.locator(".webmcp-result").locator(f"{FORBIDDEN},[name]").count() == 0
    assert tab.title() != "ran"
