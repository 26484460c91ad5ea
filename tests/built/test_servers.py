"""What the manifest, the audit, the report and `diff` say of a form whose server the person chooses."""

import json

import pytest

from tests.support.sites import block, build_site, command, manifest_of

TWO = "options: [https://a.example/v1/, 'http://b.example'], default: https://a.example/v1/"


def site_with(folder, server):
    form = block(
        'autosubmit: true\neffect: read-only\nmethod: head\naction: "{{ server }}/kilns/{{ id }}"\n'
        "fetch: {basic: {user: user, password: word}, headers: {Accept: text/csv}}\nfields:\n"
        f"  - {{name: server, private: true, required: true, {server}}}\n"
        "  - {name: user, private: true}\n  - {name: word, private: true}\n"
        "  - {name: id, required: true, description: The kiln's number.}\n"
        "  - {name: trace, description: Any text to log., send: {in: header, as: X-Trace}}"
    )
    return build_site(folder, {"index.md": form})


@pytest.mark.parametrize(
    ("server", "target", "servers", "hosts"),
    [
        (
            TWO,
            "https://a.example/v1/kilns/",
            ["https://a.example/v1/", "http://b.example"],
            ["a.example", "b.example"],
        ),
        ("type: url", None, ["*"], ["*"]),
        (
            "type: url, default: 'http://localhost:80'",
            "http://localhost:80/kilns/",
            ["http://localhost:80", "*"],
            ["*", "localhost"],
        ),
    ],
)
def test_the_manifest_and_the_audit(tmp_path, server, target, servers, hosts):
    site = site_with(tmp_path, server)
    [tool] = manifest_of(site)["tools"]
    assert (tool.get("target"), tool["servers"], tool["hosts"]) == (target, servers, hosts)
    assert (tool["method"], sorted(tool["headers"])) == ("head", ["Accept", "Authorization", "X-Trace"])
    findings = json.loads(command("audit", site, "--format", "json").stdout)["findings"]
    assert [one["rule"] for one in findings] == ["unencrypted-credential"] * 2 * (server == TWO)
    report = command("audit", site, "--format", "html").stdout
    assert "the server that the person chooses" in report
    assert ("any that they name" in report) == ("*" in servers)


@pytest.mark.parametrize(
    "new", [TWO.replace("]", ", 'https://a.example:8443']"), "type: url, default: https://a.example/v1/"]
)
def test_a_new_server_needs_review_even_on_a_known_host(tmp_path, new):
    result = command("diff", site_with(tmp_path / "old", TWO), site_with(tmp_path / "new", new))
    assert result.exit_code == 1
    assert "fields.server.options" in result.stdout
