"""The manual's recipe for page feedback, under both generators."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.ecosystem.test_neighbours import run
from tests.support.servers import recording_server
from tests.support.sites import ROOT, command, run_build, write, write_project


@pytest.fixture
def server():
    with recording_server() as server:
        yield server


def sent(server):
    return [request.body.decode() for request in server.requests if request.command == "POST"]


@pytest.mark.parametrize("generator", ["mkdocs", "zensical"])
def test_the_recipe_asks_on_every_page(visit, tmp_path, server, monkeypatch, generator):
    recipe = (ROOT / "docs/page-feedback.md").read_text("utf-8")
    form, settings = (text for _, text in re.findall(r"(?ms)^(`{3,})\w[^\n]*\n(.*?)^\1$", recipe))
    write(tmp_path, {"includes/feedback.md": form.replace("https://example.com/feedback", server.url)})
    pages = {"index.md": "# Home", "guide.md": "# Guide"}
    is_zensical = generator == "zensical"
    project = write_project(
        tmp_path, pages, theme="material", plugins=["search" if is_zensical else "webmcp"]
    )
    project.write_text(project.read_text() + settings + "  - mkdocs_webmcp\n" * is_zensical)
    monkeypatch.chdir(tmp_path)
    if is_zensical:
        run("zensical", "build", "--strict", cwd=tmp_path)
        assert command("inject", tmp_path / "site").exit_code == 0
    else:
        run_build(project, strict=True)
    tab = visit(tmp_path / "site")
    for page, answer in (("", "Yes"), ("guide/", "No")):
        tab.go(page, wait_until="networkidle").form("rate-page").get_by_label(answer).click()
        expect(tab.status("rate-page")).to_have_text("Thank you!")
    assert [json.loads(body)["helpful"] for body in sent(server)] == ["yes", "no"]
    assert [json.loads(body)["url"] for body in sent(server)] == ["/", "/guide/"]
    expect(tab.form("rate-page").locator("label svg")).to_have_count(2)
    expect(tab.page.get_by_role("link", name="Tell us what was missing")).to_be_visible()
