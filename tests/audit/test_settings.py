"""`diff` and the audit, for a form that writes a config file."""

import json

import pytest

from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.audit.diff.sentences import sentence
from tests.support.sites import block, build_site, command, manifest_of

SCHEMA = """
type: object
additionalProperties: false
properties:
  cache-dir: {type: string, description: Where packages are kept., default: .kiln}
  jobs: {type: integer, maximum: 64}
  mode: {anyOf: [{$ref: "#/$defs/Mode"}, {type: "null"}]}
  env: {type: object, patternProperties: {"^[A-Z]+$": {type: string, maxLength: 80}}}
  sources: {type: object, additionalProperties: {$ref: "#/$defs/Source"}}
  publish:
    type: object
    additionalProperties: false
    properties:
      sign: {type: boolean, description: Sign each package.}
      retries: {type: integer}
$defs:
  Mode:
    oneOf:
      - {type: string, const: highest, description: The newest.}
      - {type: string, const: lowest, description: The oldest.}
  Source:
    oneOf:
      - {type: string}
      - {type: object, required: [kind], properties: {kind: {const: git}, depth: {minimum: 1}}}
      - {type: object, required: [kind], properties: {kind: {const: path}}}
"""
JOBS = "  jobs: {type: integer, maximum: 64}\n"
LOWEST = "      - {type: string, const: lowest, description: The oldest.}\n"
SIGN = "      sign: {type: boolean, description: Sign each package.}\n"
SIGN_WORDS = ("harmless", "has other words in 'settings.publish.sign.description'")
EDITS = {
    (JOBS, ""): [("breaking", "no longer takes 'jobs'")],
    (JOBS, JOBS + "  quiet: {type: boolean, description: Say less.}\n"): [("harmless", "now takes 'quiet'")],
    (JOBS, JOBS + "  $schema: {type: string}\n"): [("harmless", "now takes '$schema'")],
    (JOBS, JOBS + "  two words: {type: string, description: See https://other.example}\n"): [
        ("review", "now names the host 'other.example'"),
        ("harmless", "now takes 'two words'"),
    ],
    ("64", "32"): [("breaking", "now has the maximum '32' for 'jobs', not '64'")],
    ("$defs:", "required: [jobs]\n$defs:"): [("breaking", "now requires 'jobs'")],
    ("\nadditionalProperties: false", ""): [("harmless", "now accepts further keys in 'settings'")],
    (SIGN, ""): [("breaking", "no longer takes 'publish.sign'")],
    (LOWEST, ""): [("breaking", "no longer accepts 'lowest' for 'mode'")],
    (LOWEST, LOWEST + "      - {type: string, const: locked}\n"): [
        ("harmless", "now also accepts 'locked' for 'mode'")
    ],
    ("const: lowest", "enum: [lowest, 'https://other.example']"): [
        ("review", "now names the host 'other.example'"),
        ("harmless", "now also accepts 'https://other.example' for 'mode'"),
    ],
    ("80", "40"): [("breaking", "now has the maximum length '40' for 'env.*', not '80'")],
    ("minimum: 1", "minimum: 2"): [("breaking", "now has the minimum '2' for 'sources.*.depth', not '1'")],
    ("{type: string}\n      - {type: object,", "{type: [string, object]}\n      - {type: object,"): [
        ("review", "has other rules for 'sources.*' in its schema")
    ],
    ("Sign each", "Signs every"): [SIGN_WORDS],
    ("Sign each", "See https://other.example for each"): [
        ("review", "now names the host 'other.example'"),
        SIGN_WORDS,
    ],
    ("The oldest", "The first"): [("harmless", "has other words in 'settings.mode.options.lowest'")],
    (".kiln", ".cache"): [("harmless", "has other words in 'settings.cache-dir.default'")],
    ("Mode", "Resolution"): [],
}
BLOCK = "schema: {file: s.yml, writes: kiln.toml}"
BLOCKS = {
    BLOCK.replace("}", ", only: [cache-dir, mode, env, sources, publish]}"): [
        ("harmless", "no longer lists 'jobs', but still accepts it")
    ],
    BLOCK + "\nfields: [{name: jobs, label: Builds}, {name: env, label: Variables}]": [
        ("harmless", f"has other words in 'fields.{name}.label'") for name in ("jobs", "env")
    ],
    BLOCK + "\nfields: [{name: own}]": [("harmless", "now takes 'own'")],
}
LIMITED = BLOCK + "\nfields: [{name: jobs, max: 8}]"


def manifests_of(folder, forms):
    """A manifest for each pair of a block and its schema. One build has them all."""
    docs = {}
    for number, (body, schema) in enumerate(forms):
        docs |= {f"{number}/s.yml": schema, f"{number}/index.md": block(body, f"t{number}")}
    whole = manifest_of(build_site(folder, docs))
    tools = {tool["name"]: tool | {"name": "t", "pages": ["./"]} for tool in whole["tools"]}
    return [whole | {"tools": [tools[f"t{number}"]]} for number in range(len(forms))]


def told(old, new):
    return [(change.level, sentence(change)) for change in diff(old, new)]


@pytest.fixture(scope="module")
def manifests(tmp_path_factory):
    assert all(old in SCHEMA for old, _ in EDITS)
    forms = {None: (BLOCK, SCHEMA)} | {edit: (BLOCK, SCHEMA.replace(*edit)) for edit in EDITS}
    forms |= {body: (body, SCHEMA) for body in (*BLOCKS, LIMITED)}
    return dict(zip(forms, manifests_of(tmp_path_factory.mktemp("edits"), forms.values()), strict=True))


@pytest.mark.parametrize(("edit", "expected"), (EDITS | BLOCKS).items())
def test_an_edit_is_named_once(manifests, edit, expected):
    assert told(manifests[None], manifests[edit]) == expected


def test_an_authors_stricter_limit_is_breaking(manifests):
    changes = told(manifests[None], manifests[LIMITED])
    assert changes[0] == ("breaking", "now has the maximum '8' for 'jobs', not '64'")


def test_a_file_that_is_no_object_is_compared_as_value(tmp_path):
    schemas = [json.dumps({"type": "array", "items": {"enum": names}}) for names in (["a", "b"], ["a"])]
    old, new = manifests_of(tmp_path, [("schema: s.yml", schema) for schema in schemas])
    assert told(old, new) == [("breaking", "no longer accepts 'b' for 'value[]'")]


def test_words_that_shorten_the_listing_are_harmless(tmp_path):
    def schema(words):
        member = {"type": "string", "description": words}
        table = {"type": "object", "description": words, "properties": dict.fromkeys("abcdefgh", member)}
        return json.dumps({"properties": {f"table{number}": table for number in range(38)}})

    old, new = manifests_of(
        tmp_path, [("schema: s.yml", schema(words)) for words in ("", "Much to say. " * 9)]
    )
    listed = [manifest["tools"][0]["inputSchema"]["properties"]["table0"] for manifest in (old, new)]
    assert listed[0] != listed[1]
    assert {(change.level, change.kind) for change in diff(old, new)} == {("harmless", "prose")}


def test_the_audit_judges_only_what_the_author_wrote(tmp_path):
    long = "a-name-that-is-longer-than-thirty-characters"
    properties = {
        long: {"type": "string"},
        "honeypot": {"type": "boolean", "description": "Says much. " * 30},
        "password": {"type": "string"},
        "level": {"enum": ["low", "high"], "description": "Either low or high."},
        "server": {"type": "object", "properties": {"$ref": {"type": "string"}, long: {"type": "string"}}},
    }
    docs = {
        "s.json": json.dumps({"properties": properties}),
        "index.md": block(f"schema: s.json\nfields: [{{name: {long}-too}}]"),
    }
    report = json.loads(command("audit", build_site(tmp_path, docs, strict=True), "--format", "json").stdout)
    assert [(one["rule"], f"{long}-too" in one["message"]) for one in report["findings"]] == [
        ("over-budget", True)
    ]
