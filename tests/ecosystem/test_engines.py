"""A person uses the forms in Firefox and in WebKit, the engine of Safari. Neither has WebMCP."""

import json
from contextlib import ExitStack
from uuid import uuid4

import pytest
from selenium.webdriver.common.keys import Keys

from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support import engines
from tests.support.engines import Area, Person
from tests.support.servers import recording_server
from tests.support.sites import ROOT, block, build_site

GALLERY = ROOT / "docs/gallery"
SUBMIT = "button[type=submit]"
COPIED = '[data-webmcp-said="Copied."]'


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with engines.firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with engines.webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


@pytest.fixture(params=["firefox", "webkit", "webkit-with-safaris-focus"])
def person(request):
    engine, _, variant = request.param.partition("-")
    return Person(request.getfixturevalue(engine), focuses_as_safari=bool(variant))


@pytest.fixture
def publish(tmp_path):
    """Builds and serves a site, and gives its URL."""
    with ExitStack() as stack:
        yield lambda docs, **config: stack.enter_context(serve(Site(build_site(tmp_path, docs, **config))))


@pytest.fixture
def sample_root(sample_site):
    with serve(Site(sample_site, url="https://example.com/manual/")) as root:
        yield root


@pytest.fixture
def server():
    with recording_server(lambda request: request.reply(200, '{"fired": true}')) as server:
        yield server


def test_a_click_focuses_a_button_except_in_safari(person, publish):
    person.open(publish({"index.md": "<button>Go</button>"}))
    Area(person, "main").click("button")
    assert person.focused.tag_name.lower() == ("body" if person.focuses_as_safari else "button")


def test_a_lookup(person, sample_root):
    form = person.open_form(sample_root + "cars/", "search-cars")
    form.type("make", "Ford")
    form.type("model", "150" + Keys.ENTER)
    form.expect_text(".webmcp-result tbody", "F-150")


def test_a_check_and_a_live_output(person, sample_root):
    form = person.open_form(sample_root + "finance/", "estimate-payment")
    form.type("price", "220" + Keys.ENTER)
    form.expect_text(".webmcp-fault", "The deposit must be less than the price.")
    form.type("price", "00")
    form.expect_text(".webmcp-result", "$478.00 a month for 48 months")


def test_a_conditional_widget(person, publish):
    docs = {
        "index.md": (GALLERY / "jobs.md").read_bytes(),
        "data/clusters.yml": (GALLERY / "data/clusters.yml").read_bytes(),
    }
    form = person.open_form(publish(docs), "write-job-script")
    gpus = form.field("gpus")
    assert not gpus.is_displayed()
    form.type("job", "2")
    form.expect_text(".webmcp-result", "my-job2")
    form.choose("queue", "gpu")
    person.until(gpus.is_displayed, "the gpu queue does not ask for GPUs")
    form.type("gpus", Keys.ARROW_UP)
    form.expect_text(".webmcp-result", "--gpus-per-node=2")
    form.choose("cluster", "birch")
    form.expect_text(".webmcp-result", "--partition=normal")
    assert not gpus.is_displayed()


def test_a_message_is_checked_and_then_sent(person, publish, server):
    source = (ROOT / "sample_site/forms/contact-dealer.md").read_text("utf-8")
    form = person.open_form(
        publish({"index.md": source.replace("/api/contact", server.url)}), "contact-dealer"
    )
    form.type("message", "Is it still there?")
    form.type("email", "a" + Keys.ENTER)
    form.expect_text(".webmcp-fault", "email address")
    form.type("email", "@example.com")
    form.click(SUBMIT)
    form.expect_text(".webmcp-status", "Thank you.")
    assert [request.body for request in server.requests] == [
        b"email=a%40example.com&message=Is+it+still+there%3F"
    ]


def test_rows_are_added_and_removed(person, publish):
    page = block("""
        autosubmit: true
        fields: [{name: users, type: list, default: [{login: ada}], fields: [{name: login}]}]
        output: "[{% for user in users %}<{{ user.login }}>{% endfor %}]"
    """)
    form = person.open_form(publish({"index.md": page}))
    for at, login in enumerate(["bo", "cy"], 1):
        form.click(".webmcp-add")
        assert person.focused == form.field(f"users[{at}].login")
        person.focused.send_keys(login)
        form.expect_text(".webmcp-result", f"<{login}>]")
    form.click(".webmcp-item:nth-child(2) .webmcp-remove")
    form.expect_text(".webmcp-result", "[<ada><cy>]")
    assert form.field("users[1].login").get_property("value") == "cy"
    assert person.focused == form.find(".webmcp-item:nth-child(2)")


def test_a_split_form_keeps_its_chosen_tab_beside_the_fields(person, publish):
    form = person.open_form(publish({"index.md": (GALLERY / "config.md").read_bytes()}), "configure-beacon")
    shown = ".webmcp-output:not([hidden])"
    form.click("[role=tab]:nth-child(2)")
    form.expect_text(shown, "8080:80")
    form.field("proxy").click()
    form.expect_text(shown, "127.0.0.1:8080:80")
    form.find("[role=tab][aria-selected=true]").send_keys(Keys.ARROW_RIGHT)
    form.expect_text(shown, "reverse_proxy")
    form.click(f"{shown} [data-webmcp-do=copy]")
    form.find(COPIED)

    form.type("streams", "0")
    field, answer, height = person.run("""return [
      document.querySelector("[name=streams]").getBoundingClientRect().toJSON(),
      document.querySelector("[role=tablist]").getBoundingClientRect().toJSON(),
      innerHeight,
    ]""")
    assert field["right"] <= answer["left"]
    assert 0 <= answer["top"] < answer["bottom"] <= height
    assert person.paste() == "beacon.example.com {\n  reverse_proxy 127.0.0.1:8080\n}"


def test_a_button_that_submits(person, publish, server):
    page = block(f"""
        action: {server.url}
        submit: false
        fields: [{{name: mark, type: buttons, submits: true, required: true, options: [good, fair, poor]}}]
        fetch: {{encoding: json, success: Thank you!}}
    """)
    root = publish({"index.md": page})
    form = person.open_form(root)
    form.choose("mark", "fair")
    form.expect_text(".webmcp-status", "Thank you!")

    form = person.open_form(root + "?again")
    form.find("[value=fair]").send_keys(Keys.ARROW_RIGHT)
    assert form.find("[value=poor]").is_selected()
    person.focused.send_keys(Keys.ARROW_LEFT + Keys.ARROW_LEFT + Keys.ENTER)
    form.expect_text(".webmcp-status", "Thank you!")
    assert [json.loads(request.body) for request in server.requests] == [{"mark": "fair"}, {"mark": "good"}]


def test_an_api_form_has_a_curl_command_and_remembers_its_token(person, publish, server):
    api = """
        openapi: 3.1.0
        info: {title: Kilns, version: "1"}
        security: [{token: []}]
        components: {securitySchemes: {token: {type: apiKey, in: query, name: key}}}
        paths:
          /kilns/{id}:
            get:
              operationId: getKiln
              parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
              responses: {"200": {description: The kiln.}}
    """
    page = block(f"openapi: {{file: api.yml, operation: getKiln, server: '{server.url}'}}")
    root = publish({"index.md": page, "other.md": page, "api.yml": api})
    form = person.open_form(root)
    form.type("token", "s3cret")
    form.click(".webmcp-remember label")
    form.type("id", "7")
    form.expect_text(".webmcp-command", f"{server.url}/kilns/7")
    form.click(".webmcp-command [data-webmcp-do=copy]")
    form.find(COPIED)
    command = person.paste()
    assert (command.startswith("curl"), "TOKEN" in command, "s3cret" in command) == (True, True, False)

    form = person.open_form(root + "other/")
    form.type("id", "8")
    form.click(SUBMIT)
    form.expect_text(".webmcp-reply", '"fired": true')
    assert [request.path for request in server.requests] == ["/kilns/8?key=s3cret"]

    form.click(".webmcp-remember button")
    form.expect_text(".webmcp-status", "forgotten")
    assert person.open_form(root).field("token").get_property("value") == ""


class TestPageMenu:
    """Each test copies a text of its own, since the clipboard still has the last test's."""

    @pytest.fixture
    def word(self):
        return uuid4().hex

    def open_menu(self, person, publish, word, **config):
        settings = {"site_tools": True, "page_menu": True, "mcp_url": f"https://example.com/{word}"}
        docs = {"index.md": f"# Kilns\n\nThey are **{word}**."}
        person.open(publish(docs, plugins=["search", {"webmcp": settings}], **config))
        return Area(person, ".webmcp-menu")

    def copy_with(self, menu, button):
        menu.click(button)
        status = menu.find(".webmcp-menu-status")
        # "Copied." goes away by itself. The reason for a failure stays.
        menu.person.until(lambda: status.get_property("textContent") in ("Copied.", ""), "it did not copy")
        return menu.person.paste().strip()

    def test_it_copies_the_page(self, person, publish, word):
        menu = self.open_menu(person, publish, word, theme="material")
        assert self.copy_with(menu, "& > button") == f"# Kilns\n\nThey are **{word}**."

    def test_an_item_of_its_list_copies(self, person, publish, word):
        menu = self.open_menu(person, publish, word)
        menu.click(".webmcp-menu-toggle")
        assert self.copy_with(menu, "li:last-child button") == f"https://example.com/{word}"

    def test_its_list_stays_open_for_a_click_in_focusable_content(self, person, publish, word):
        menu = self.open_menu(person, publish, word)
        person.run("document.querySelector('main').tabIndex = -1")  # As themes do for a skip link.
        menu.find(".webmcp-menu-toggle").send_keys(Keys.ENTER)
        assert self.copy_with(menu, "li:last-child button") == f"https://example.com/{word}"
