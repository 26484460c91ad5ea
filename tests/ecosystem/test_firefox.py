"""A person uses the forms in Firefox, which has no WebMCP. Mozilla's Marionette drives it."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.servers import recording_server
from tests.support.sites import ROOT, build_site

NO_FIREFOX = "NO firefox-esr OR firefox on PATH: THE FIREFOX TESTS DID NOT RUN"
# Marionette's profile turns off updates, telemetry, remote settings and the checks for a captive portal.
# With these, whatever is left can neither look up a host nor ask a proxy to.
LOOPBACK_ONLY = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip(NO_FIREFOX)
    folder = str(tmp_path_factory.mktemp("firefox"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", folder)
        # Without this, a release build ignores the preference that turns off remote settings.
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        browser = Marionette(
            app="fxdesktop",
            bin=program,
            port=0,
            headless=True,
            prefs=LOOPBACK_ONLY,
            workspace=folder,
            gecko_log=folder,
            startup_timeout=300,
        )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


class Form:
    def __init__(self, firefox, url, name):
        firefox.navigate(url)
        self.firefox = firefox
        self.name = name

    def find(self, selector):
        return self.firefox.find_element(By.CSS_SELECTOR, f'form[toolname="{self.name}"] {selector}')

    def until(self, condition, failure):
        redrawn = (NoSuchElementException, StaleElementException)
        wait = Wait(self.firefox, timeout=120, ignored_exceptions=redrawn)
        wait.until(lambda _: condition(), message=failure)

    def expect_text(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{selector} does not show {text!r}")

    def type(self, field, keys):
        """Adds to the text that the field has."""
        self.find(f"[name={field}]").send_keys(keys)

    def choose(self, field, value):
        self.find(f"label:has([name={field}][value={value}])").click()


@pytest.fixture
def sample_root(sample_site):
    with serve(Site(sample_site, url="https://example.com/manual/")) as root:
        yield root


def test_a_lookup(firefox, sample_root):
    form = Form(firefox, sample_root + "cars/", "search-cars")
    form.type("make", "Ford")
    form.type("model", "150" + Keys.ENTER)
    form.expect_text(".webmcp-result tbody", "F-150")


def test_a_check_and_a_live_output(firefox, sample_root):
    form = Form(firefox, sample_root + "finance/", "estimate-payment")
    form.type("price", "220" + Keys.ENTER)
    form.expect_text(".webmcp-fault", "The deposit must be less than the price.")
    form.type("price", "00")
    form.expect_text(".webmcp-result", "$478.00 a month for 48 months")


def test_a_conditional_widget(firefox, tmp_path):
    docs = {
        "index.md": (ROOT / "docs/gallery/jobs.md").read_bytes(),
        "data/clusters.yml": (ROOT / "docs/gallery/data/clusters.yml").read_bytes(),
    }
    with serve(Site(build_site(tmp_path, docs))) as root:
        form = Form(firefox, root, "write-job-script")
        gpus = form.find("[name=gpus]")
        assert not gpus.is_displayed()
        # The page has loaded, but the widget's own script may still be on its way.
        form.type("job", "2")
        form.expect_text(".webmcp-result", "my-job2")
        form.choose("queue", "gpu")
        form.until(gpus.is_displayed, "the gpu queue does not ask for GPUs")
        form.type("gpus", Keys.ARROW_UP)
        form.expect_text(".webmcp-result", "--gpus-per-node=2")
        form.choose("cluster", "birch")
        form.expect_text(".webmcp-result", "--partition=normal")
        assert not gpus.is_displayed()


def test_a_message_is_checked_and_then_sent(firefox, tmp_path):
    source = (ROOT / "sample_site/forms/contact-dealer.md").read_text("utf-8")
    with recording_server(lambda request: request.reply(200, '{"ok": true}')) as server:
        site = build_site(tmp_path, {"index.md": source.replace("/api/contact", server.url)})
        with serve(Site(site)) as root:
            form = Form(firefox, root, "contact-dealer")
            form.type("message", "Is it still there?")
            form.type("email", "a" + Keys.ENTER)
            form.expect_text(".webmcp-fault", "email address")
            form.type("email", "@example.com")
            form.find("button[type=submit]").click()
            form.expect_text(".webmcp-status", "Thank you.")
    assert [request.body for request in server.requests] == [
        b"email=a%40example.com&message=Is+it+still+there%3F"
    ]
