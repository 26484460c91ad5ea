"""The server finds a site from one of its pages, or from the root of its versions."""

import json

import pytest

from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import finder
from mkdocs_webmcp.mcp.source import open_source
from tests.support.servers import recording_server
from tests.support.sites import write
from tests.support.threads import run_async


def refresh(target):
    return f'<noscript><meta http-equiv="refresh" content="1; url={target}" /></noscript>'


VERSIONS = [
    {"version": "dev"},
    {"version": "2.0", "aliases": ["current"]},
    {"version": "1.0"},
    {"version": "0.1"},
]
FILES = {
    catalog.PATH: "top",
    f"manual/{catalog.PATH}": "manual",
    "plain/sitemap.xml": "<urlset/>",
    "mike/versions.json": json.dumps(VERSIONS),
    "mike/index.html": refresh("current/"),
    "mike/current/index.html": refresh("../2.0/"),
    **{f"mike/{version}/{catalog.PATH}": version for version in ("dev", "2.0", "1.0")},
    f"hosted/en/latest/{catalog.PATH}": "hosted",
}


@pytest.fixture(params=[404, 403])
def host(request):
    def respond(asked):
        path = asked.path[1:] + "index.html" * asked.path.endswith("/")
        if path == "hosted/index.html":
            asked.reply(302, headers={"Location": "/hosted/en/latest/"})
        elif path in FILES:
            asked.reply(200, FILES[path], "text/html" if path.endswith(".html") else "text/plain")
        else:
            asked.reply(request.param)

    with recording_server(respond) as server:
        yield server


def found_at(location):
    return run_async(finder.Finder(open_source(str(location))).specs).decode()


def test_it_finds_the_site_of_a_url(host):
    expected = {
        "manual/guide/forms/?q=1#top": "manual",
        "manual/guide/forms.html": "manual",
        "manual/guide/index.md": "manual",
        "guide/": "top",
        "mike": "2.0",
        "mike/1.0/guide/": "1.0",
        "mike/current/guide/": "2.0",
        "hosted/": "hosted",
    }
    assert {path: found_at(f"{host.url}/{path}") for path in expected} == expected


def test_a_site_without_tools_is_not_taken_for_the_one_above_it(host):
    with pytest.raises(SiteError, match=f"^{host.url}/plain/ has no assets"):
        found_at(f"{host.url}/plain/guide/")
    with pytest.raises(SiteError, match=r"'0\.1' has no .* among: dev/, 2\.0/"):
        found_at(f"{host.url}/mike/0.1/")


def test_it_asks_no_other_origin_and_shows_no_password():
    with recording_server() as other, recording_server() as server:
        for target in (f"{other.url}/", "/login"):
            server.respond = lambda request, to=target: request.reply(302, headers={"Location": to})
            with pytest.raises(SiteError, match="which is outside") as refusal:
                found_at(server.url.replace("//", "//me:secret@") + "/a/b/")
            assert "secret" not in str(refusal.value)
        assert other.requests == []


def test_a_folder_of_versions_follows_its_default(tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "_SECONDS_KEPT", 0)
    mike = write(tmp_path, FILES) / "mike"
    one = finder.Finder(open_source(str(mike)))
    assert run_async(one.specs) == b"2.0"
    write(mike, {"index.html": refresh("1.0/")})
    assert run_async(one.specs) == b"1.0"
    (mike / "index.html").unlink()
    assert run_async(one.specs) == b"dev"


@pytest.mark.parametrize("version", ["..", "../manual", "link"])
def test_it_stays_within_a_folder(tmp_path, version):
    site = write(tmp_path, FILES | {"site/versions.json": json.dumps([{"version": version}])}) / "site"
    (site / "link").symlink_to(tmp_path / "manual")
    with pytest.raises(SiteError, match="leaves the site"):
        found_at(site)
