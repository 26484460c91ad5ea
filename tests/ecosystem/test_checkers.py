"""What the public checkers make of a small site."""

import re

import pytest

from tests.support.checkers import AUDITS, afdocs, deployed, lighthouse, schema_issues
from tests.support.hosts import needs_hosts
from tests.support.sites import block, build_site, write, write_project

pytestmark = needs_hosts

PROSE = "A kiln is heated slowly, held at its peak, and left to cool before anyone opens it. " * 24
FORMS = {
    "by-attributes": "autosubmit: true\nfields: [{name: glaze}]\noutput: '{{ glaze }}'",
    "by-script": "autosubmit: true\nfields: [{name: degrees, type: number}]\noutput: '{{ degrees }}'",
    "request": "action: /send\nfields: [{name: note}, {name: token, private: true}]\n"
    "fetch: {headers: {X-Token: '{{ token }}'}}",
    "beyond-html": "autosubmit: true\nfields: [{name: cones, type: list, of: text}]\noutput: x",
    "plain": "action: /sent\nfields: [{name: email, type: email}]",
}
DOCS = {
    "index.md": f"# Kilns\n\n{PROSE}\n\nRead about [firing](firing.md), or use the [tools](tools.md).",
    "firing.md": f"# Firing\n\n{PROSE}\n\n## Cooling\n\n{PROSE}\n\n```sh\nkiln cool\n```",
    # afdocs caps the score of a site with fewer than five pages.
    **{f"{topic.lower()}.md": f"# {topic}\n\n{PROSE}" for topic in ("Clay", "Glazes", "Safety")},
    "tools.md": "\n\n".join(["# Tools", PROSE, *(block(body, name) for name, body in FORMS.items())]),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True, "page_menu": True}}]
    project = tmp_path_factory.mktemp("project")
    config = write_project(project, DOCS, theme="material", site_description="About kilns.", plugins=plugins)
    with deployed(config, project / "site") as root:
        yield root


def test_afdocs_gives_at_least_95(root):
    score, wanting = afdocs(root)
    assert score >= 95, wanting


def test_lighthouse_passes_its_webmcp_audits(root, chromium_path):
    with lighthouse(chromium_path) as audit:
        audits = audit(f"{root}tools/")
    assert schema_issues(audits) == []
    assert [audits[name]["score"] for name in AUDITS] == [1, 1, 1]
    # Without WebMCP, the audits would not apply, and pass.
    assert all(name in str(audits["webmcp-registered-tools"]["details"]) for name in FORMS)


@pytest.mark.parametrize(
    "field", ["type: checkbox", "type: radio, options: [a, b]", "type: checkboxes, options: [a, b]"]
)
def test_a_parameter_is_described_even_if_the_parser_pauses_before_its_label(visit, tmp_path, field):
    # Lighthouse counts what Chromium reports at such a pause, so a long page failed now and then.
    site = build_site(tmp_path, {"index.md": block(f"fields: [{{name: glaze, {field}}}]\noutput: x")})
    start = re.search(
        r'<form [^>]*toolname.*?name="glaze"[^>]*>', (site / "index.html").read_text(), re.DOTALL
    )
    [tool] = visit(write(tmp_path / "cut", {"index.html": start[0]})).go().tools()
    assert tool["inputSchema"]["properties"]["glaze"]["description"] == "Glaze"
