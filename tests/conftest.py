from contextlib import ExitStack

import pytest
from jinja2 import FileSystemBytecodeCache
from mkdocs.theme import Theme

from mkdocs_webmcp.browser.chromium import find_chromium
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.chromium import WEBMCP, launcher
from tests.support.sites import ROOT, build_site, command, manifest_of, run_build
from tests.support.slow import is_slow
from tests.support.visitor import Visitor

NO_BROWSER = "NO CHROMIUM on PATH or in $CHROME: THE BROWSER TESTS DID NOT RUN"
# Every other fixture that needs a browser asks for one of these.
BROWSER_FIXTURES = {"chromium_path", "firefox", "webkit"}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: needs a browser. Set from the test's fixtures")
    config.addinivalue_line("markers", "slow: takes seconds, so `make test-quick` leaves it out")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests often wait: for a hold to end, or a person's next key."""
    return (yield) + 1


def pytest_itemcollected(item):
    if BROWSER_FIXTURES.intersection(item.fixturenames):
        item.add_marker("browser")
    if is_slow(item):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    if not find_chromium():
        terminalreporter.write_sep("!", NO_BROWSER, red=True, bold=True)


@pytest.fixture(scope="session")
def chromium_path():
    return find_chromium() or pytest.skip(NO_BROWSER)


@pytest.fixture(scope="session")
def node_modules():
    folder = ROOT / "node_modules"
    return folder if folder.is_dir() else pytest.skip("NO node_modules: run 'npm install'")


@pytest.fixture(scope="session", autouse=True)
def _compile_templates_once(tmp_path_factory):
    """Compiling Material's templates is half of a small build. Jinja notices when one has changed."""
    cache, get_env = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")), Theme.get_env

    def get_caching_env(theme):
        env = get_env(theme)
        env.bytecode_cache = cache
        return env

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Theme, "get_env", get_caching_env)
        yield


@pytest.fixture(scope="session")
def start_chromium(chromium_path):
    with launcher(chromium_path) as start:
        yield start


@pytest.fixture(scope="session")
def browser(start_chromium):
    return start_chromium(WEBMCP)


@pytest.fixture(scope="session")
def browser_without_webmcp(start_chromium):
    return start_chromium()


@pytest.fixture(scope="session")
def caching_browser(start_chromium):
    """With the back/forward cache, which Playwright turns off."""
    return start_chromium(WEBMCP, ignore_default_args=["--disable-back-forward-cache"])


@pytest.fixture
def path():
    """The way in which calls arrive. `on_every_path` runs a test on each."""
    return "declarative"


@pytest.fixture
def visit(browser, path, request):
    """Serves a built folder and gives a tab for it.

    A script's uncaught error fails the test. So does a 404 or a console error that the plugin caused,
    unless the test has called the tab's `expect_error`.
    """
    visitors = {}
    default = request.getfixturevalue("browser_without_webmcp") if path in ("frozen", "polyfill") else browser
    with ExitStack() as stack:

        def visit(folder, browser=default, **options):
            url = manifest_of(folder)["site"].get("url") if (folder / "webmcp.json").exists() else None
            if path == "imperative":
                assert command("inject", folder, "--registration", "imperative").exit_code == 0
            root = stack.enter_context(serve(Site(folder, url=url)))
            context = stack.enter_context(browser.new_context(**options))
            if path == "frozen":
                context.add_init_script(path=ROOT / "tests/support/frozen_context.js")
            if path == "polyfill":
                polyfill = (
                    request.getfixturevalue("node_modules") / "@mcp-b/webmcp-polyfill/dist/index.iife.js"
                )
                context.add_init_script(f"{polyfill.read_text('utf-8')};agentTakesJSON = true")
            visitor = Visitor(context.new_page(), root, path, options.get("java_script_enabled", True))
            visitors[visitor] = folder
            return visitor

        yield visit
    # The mkdocs and readthedocs themes call a highlighter that they load from another host.
    assert [error for visitor in visitors for error in visitor.errors if "hljs" not in error] == []
    assert [fault for visitor, folder in visitors.items() for fault in visitor.faults(folder)] == []


@pytest.fixture
def open_page(visit, tmp_path):
    """Builds a site around one page, and opens that."""

    def open_page(markdown, files=None, **config):
        return visit(build_site(tmp_path, {"index.md": markdown, **(files or {})}, **config)).go()

    return open_page


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("sample"))
    return run_build(ROOT / "sample_site/mkdocs.yml", site_dir=folder, strict=True)
