"""The audit, `diff`, the manifest and the inspector, on forms with lists and objects."""

import json

import pytest

from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.audit.diff.sentences import sentence
from mkdocs_webmcp.audit.inspector import _first_arguments
from mkdocs_webmcp.built.scan.pages import read_pages
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.wiring.postbuild import survey
from tests.support import seed_forms as seeds
from tests.support.nested import PLANS, SERVER
from tests.support.sites import block, build_site, command, form_of, write

PLAIN = SERVER.partition("examples:")[0]
LOGIN = '{name: login, required: true, pattern: "[a-z]+"}'
DB = "{name: host, required: true}, {name: port, type: integer}"


@pytest.fixture
def site_of(tmp_path):
    docs = write(tmp_path / "docs", {"plans.yml": PLANS, "h.js": ""})
    return lambda body: Site(write(tmp_path / "site", {"index.html": str(form_of(body, docs_dir=docs))}))


def findings(site):
    printed = command("audit", site, "--format", "json").stdout
    return [(one["rule"], one["message"]) for one in json.loads(printed)["findings"]]


def test_sound_forms_build_strictly_and_are_reported_whole(tmp_path):
    docs = seeds.FILES | {"index.md": block(SERVER) + block(seeds.UPLOAD, "upload"), "plans.yml": PLANS}
    site = build_site(tmp_path, docs, strict=True)
    # A note on its template, which is folded.
    assert {rule for rule, _ in findings(site)} == {"likely-slip"}
    report = command("audit", site, "--format", "html").stdout
    for text in ("<code>users[].login</code> (required)", "a list of 0 to 3 rows", "any JSON"):
        assert text in report


@pytest.mark.parametrize(
    ("member", "rule", "named"),
    [
        ('{name: a, description: "A\\u200bB"}', "invisible-characters", "'rows[].a'"),
        ('{name: a, options: [x, "y\\u200b"]}', "invisible-characters", "'rows[].a'"),
        (f"{{name: a, description: {'long ' * 40}}}", "over-budget", "'rows[].a'"),
        ("{name: a, options: [red, blue], description: Red or blue}", "repeats-schema", "'rows[].a'"),
        ("{name: 色}", "renamed-for-mcp", "'rows[].色'"),
    ],
)
def test_rules_look_into_members(site_of, member, rule, named):
    site = site_of(f"autosubmit: true\noutput: x\nfields: [{{name: rows, type: list, fields: [{member}]}}]")
    assert [(found, named in message) for found, message in findings(site.folder)] == [(rule, True)]


@pytest.mark.parametrize("member", ["{name: pin, type: password}", "{name: cvv}"])
def test_a_secret_member_makes_autosubmit_risky(site_of, member):
    site = site_of(
        f"autosubmit: true\nhandler: h.js\nfields: [{{name: a, type: object, fields: [{member}]}}]"
    )
    assert "takes a password" in dict(findings(site.folder))["risky-autosubmit"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (LOGIN, LOGIN + "\n      - {name: id, required: true}", [("breaking", "users[].id")]),
        (LOGIN, LOGIN + "\n      - {name: id}", [("harmless", "users[].id")]),
        ("max: 3", "max: 2", [("breaking", "users")]),
        ("max: 3", "max: 4", [("harmless", "users")]),
        ("integer, min: 1", "integer, min: 2", [("breaking", "ports[]")]),
        ("integer, min: 1", "integer, min: 0", [("harmless", "ports[]")]),
        ("port, type: integer", "port, type: number", [("harmless", "db.port")]),
        ("port, type: integer", "port, type: json", [("harmless", "db.port")]),
        ("port, type: integer", "port", [("breaking", "db.port")]),
        ("extra, type: json", "extra", [("breaking", "extra")]),
        ("host, required: true", "host, required: true, maxlength: 9", [("breaking", "db.host")]),
        ("tls, type: boolean", "tls, type: checkbox", [("review", "fields.tls.type")]),
        (DB, "{name: port, type: integer}, {name: host, required: true}", [("review", "fields.db.fields")]),
        ("'.pub'", "'.pem'", [("review", "fields.users.fields.key.default_from")]),
        ("'root'", "'toor'", [("review", "fields.users.checks")]),
        (
            "plan.workers",
            "plan.workers + 1",
            [("review", "fields.workers.max_from"), ("harmless", "workers")],
        ),
        ("plans[size]", "plans[size | lower]", [("review", "let.plan")]),
        ("plans[size]", "(plans[ size ])", []),
        ("plan.workers", "(plan.workers)", []),
        ("login == 'root'", "(login=='root')", []),
        ("share: true", "share: true\nlayout: split", []),
        ("port, type: integer", "port, type: integer, width: half", []),
    ],
)
def test_diff_names_the_path_and_the_level(site_of, old, new, expected):
    before, after = (survey(site_of(body)).manifest for body in (PLAIN, PLAIN.replace(old, new)))
    changes = diff(before, after)
    assert [(change.level, change.subject) for change in changes] == expected
    assert all(change.subject in sentence(change) for change in changes)


@pytest.mark.parametrize(
    ("template", "old", "new", "expected"),
    [
        ("fields: [{name: r, type: list, of: {options: [X]}}]", "a, b", "a", ("breaking", "r[]")),
        ("let: {X}", "a: '1', b: '2'", "b: '2', a: '1'", ("review", "let")),
        ("fields: [{name: f, type: file, required: X}]", "true", "false", ("review", "fields.f.required")),
        (
            "fields: [{name: b, type: buttons, options: [a], submits: X}]",
            "false",
            "true",
            ("review", "fields.b.submits"),
        ),
    ],
)
def test_diff_of_other_keys(site_of, template, old, new, expected):
    sides = (survey(site_of(f"handler: h.js\n{template.replace('X', one)}")).manifest for one in (old, new))
    assert [(change.level, change.subject) for change in diff(*sides)] == [expected]


def test_hosts_of_members_and_of_let(site_of):
    body = """
    let: {mirror: "'a.example.org' if rows else 'b.example.org'"}
    fields: [{name: rows, type: list, fields: [{name: region, options: [eu, us]}, {name: own}]}]
    output: |
      https://{{ mirror }}/x
      {% for row in rows %} https://{{ row.region }}.example.com/
      https://{{ row.own }}.example.net/ {% endfor %}
    """
    [tool] = survey(site_of(body)).manifest["tools"]
    known = ["a.example.org", "b.example.org", "eu.example.com", "us.example.com"]
    assert tool["hosts"] == ["*.example.net", *known]


def test_the_inspectors_first_arguments(site_of):
    body = """
    output: x
    fields:
      - {name: ports, type: list, of: integer, default: [80]}
      - name: users
        type: list
        required: true
        fields: [{name: id, type: integer, required: true}, {name: b}]
      - {name: tls, type: boolean, default: false}
      - {name: extra, type: json, default: {a: 1}}
      - {name: more, type: json, required: true}
    """
    [page] = read_pages(site_of(body))
    expected = {"ports": [80], "users": [{"id": 0}], "tls": False, "extra": {"a": 1}, "more": {}}
    assert _first_arguments(page.registered[0]) == expected


@pytest.mark.parametrize("schema", ['{"items": 1}', '{"properties": {"a": []}}', '{"anyOf": [{}]}', "[]"])
def test_a_damaged_schema_in_a_page_counts_for_nothing(tmp_path, schema):
    form = form_of("output: x\nfields: [{name: a, type: json}]")
    form.textarea["data-webmcp-schema"] = schema
    [tool] = survey(Site(write(tmp_path, {"index.html": str(form)}))).manifest["tools"]
    assert tool["inputSchema"]["properties"]["a"]["type"] == "string"
