"""No argument that an API's own schema allows is refused, and each is sent as it was given.

The operations are those of `api.yaml`, and some with seeded bodies. RANDOM_VALUES=20 tries twenty times as
many. An OpenAPI form sends a request, so MCP does not offer it.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.support import random_values as values
from tests.support.api import api_server, parts_of
from tests.support.random_values import confirmed, meaning, open_copy, page_of, start
from tests.support.sites import build_site

CALLS = 8
DOCUMENT = yaml.safe_load(Path(__file__).with_name("api.yaml").read_bytes())
FORMATS = {
    "date": ["2030-12-31"],
    "date-time": ["2030-12-31T08:30:00Z", "2030-12-31T08:30:00.250+09:00"],
    "email": ["Ada+1@Example.COM"],
    "uri": ["https://example.com", "urn:isbn:0451450523"],
}
SAMPLES = {
    "string": values.TEXTS,
    "integer": values.INTEGERS,
    "number": values.NUMBERS,
    "boolean": [True, False],
    "null": [None],
}
SINGLE = [
    *({"type": name} for name in ("string", "string", "integer", "number", "boolean")),
    *({"type": "string", "format": name} for name in FORMATS),
    {"type": "string", "enum": ["gas", "", "two\nlines", " padded", "true"]},
    {"type": "integer", "enum": [0, 6, 10]},
    {"type": "string", "minLength": 1, "maxLength": 3},
    {"type": ["integer", "string"]},
    {"type": ["boolean", "number"]},
    {"enum": [1, "1", True, None]},
    {"const": ""},
    {"type": "object"},
    {},
]


def random_schema(rng, depth):
    kind = rng.choice(["single", "single", *["object", "object", "array", "anyOf"] * bool(depth)])
    if kind == "anyOf":
        return {"anyOf": [random_schema(rng, depth - 1) for _ in range(2)]}
    if kind == "array":
        schema = {"type": "array", "items": random_schema(rng, depth - 1)}
    else:
        schema = random_object(rng, depth - 1, 2) if kind == "object" else dict(rng.choice(SINGLE))
    return {"anyOf": [schema, {"type": "null"}]} if rng.random() < 0.3 else schema


def random_object(rng, depth, size):
    members = {f"p{number}": random_schema(rng, depth) for number in range(size)}
    further = rng.choice(
        [{}, {"additionalProperties": False}, {"additionalProperties": random_schema(rng, 0)}]
    )
    required = [name for name in members if rng.random() < 0.3]
    return {"type": "object", "properties": members, "required": required, **further}


def document_of(rng):
    def operation(method):
        content = {"application/json": {"schema": random_object(rng, rng.randint(2, 5), 5)}}
        return {"operationId": f"seeded-{method}", "requestBody": {"required": True, "content": content}}

    seeded = {method: operation(method) for method in ("post", "put", "patch")}
    return DOCUMENT | {"paths": DOCUMENT["paths"] | {"/seeded": seeded}}


def valid_value(rng, schema):
    """Python's `jsonschema` says what is valid."""
    judge = Draft202012Validator(schema | {"components": DOCUMENT["components"]})
    return next(value for _ in range(1000) if judge.is_valid(value := _candidate(rng, schema)))


def _candidate(rng, schema):
    if "$ref" in schema:
        return valid_value(rng, DOCUMENT["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return valid_value(rng, rng.choice(branches))
    if "const" in schema or "enum" in schema:
        return rng.choice(schema.get("enum") or [schema["const"]])
    if "type" not in schema:
        return values.any_json(rng)
    kind = rng.choice(schema["type"]) if isinstance(schema["type"], list) else schema["type"]
    if kind == "array":
        return [valid_value(rng, schema["items"]) for _ in range(rng.choice([0, 1, 1, 3]))]
    if kind == "object":
        return _members(rng, schema)
    return rng.choice(FORMATS[schema["format"]] if kind == "string" and "format" in schema else SAMPLES[kind])


def _members(rng, schema):
    share, further = rng.choice([0, 0.6, 0.6, 1]), schema.get("additionalProperties", {})
    members = {
        name: member
        for name, member in schema.get("properties", {}).items()
        if name in schema.get("required", ()) or rng.random() < share
    }
    if further is not False:
        members |= dict.fromkeys(rng.sample(values.FURTHER_KEYS, rng.choice([0, 0, 1, 2])), further)
    return {name: valid_value(rng, member) for name, member in members.items()}


def as_texts(value):
    """What a query or a form's body has under the value's name."""
    return [
        one if isinstance(one, str) else json.dumps(one)
        for one in (value if isinstance(value, list) else [value])
    ]


@dataclass
class Call:
    operation: dict
    parameters: dict
    body: object

    @classmethod
    def drawn(cls, rng, operation):
        parameters = {
            one["name"]: valid_value(rng, one.get("content", {}).get("application/json", one)["schema"])
            for one in operation.get("parameters", ())
            if one.get("required") or rng.random() < 0.6
        }
        content = operation.get("requestBody", {}).get("content", {})
        return cls(
            operation, parameters, next((valid_value(rng, one["schema"]) for one in content.values()), {})
        )

    @property
    def arguments(self):
        return self.parameters | (self.body if isinstance(self.body, dict) else {"body": self.body})

    def check(self, answer, requests):
        case = json.dumps({"operation": self.operation, "arguments": self.arguments, "answer": answer})
        assert len(requests) == 1, case
        request = requests.pop()
        assert meaning(self._parameters_in(request)) == meaning(self._parameters()), case
        sent, given = self._bodies(request)
        assert meaning(sent) == meaning(given), case

    def _is_json(self, name):
        return any(one["name"] == name and "content" in one for one in self.operation["parameters"])

    def _parameters(self):
        given = {
            name: [one] if self._is_json(name) else as_texts(one) for name, one in self.parameters.items()
        }
        return {name: texts for name, texts in given.items() if texts}

    def _parameters_in(self, request):
        url = urlsplit(request.path)
        found = parse_qs(url.query, keep_blank_values=True)
        if "name" in self.parameters:
            found["name"] = [unquote(url.path.rpartition("/")[2])]
        return {
            name: [*map(json.loads, texts)] if self._is_json(name) else texts for name, texts in found.items()
        }

    def _bodies(self, request):
        """The one that was sent and the one that was given, in one form."""
        [media_type] = self.operation.get("requestBody", {}).get("content", ["none"])
        if media_type == "none":
            return request.body.decode(), ""
        if media_type.endswith("json"):
            return json.loads(request.body or '"no body"'), self.body
        if media_type == "text/plain":
            return request.body.decode(), self.body
        sent = {}
        if media_type == "multipart/form-data":
            for name, _, _, content in parts_of(request):
                sent.setdefault(name, []).append(content.decode())
        else:
            sent = parse_qs(request.body.decode(), keep_blank_values=True)
        return sent, {name: as_texts(value) for name, value in self.body.items() if value != []}


@pytest.fixture(scope="module")
def server():
    with api_server() as server:
        yield server


@pytest.fixture(scope="module")
def rounds():
    """For each round, its file and the calls of each operation."""
    found = []
    for rng in map(random.Random, range(values.ROUNDS)):
        document = document_of(rng)
        operations = [operation for item in document["paths"].values() for operation in item.values()]
        calls = {one["operationId"]: [Call.drawn(rng, one) for _ in range(CALLS)] for one in operations}
        found.append((document, calls))
    return found


@pytest.fixture(scope="module")
def site(rounds, server, tmp_path_factory):
    docs = {}
    for seed, (document, calls) in enumerate(rounds):
        docs[f"api-{seed}.json"] = json.dumps(document)
        docs[f"round-{seed}.md"] = page_of(
            {
                "openapi": {"file": f"api-{seed}.json", "operation": operation, "server": server.url},
                "name": name,
                "effect": "reversible",
                "autosubmit": name == operation,
            }
            for operation in calls
            for name in (operation, f"review-{operation}")
        )
    return build_site(tmp_path_factory.mktemp("operations"), docs)


@pytest.mark.parametrize("path", ["declarative", "imperative"])
def test_valid_arguments_are_sent_as_given(visit, site, rounds, server, tmp_path):
    tab = open_copy(visit, site, tmp_path)
    for seed, (_, calls) in enumerate(rounds):
        tab.go(f"round-{seed}/")
        for name, of_operation in calls.items():
            for call in of_operation:
                call.check(tab.answer(start(tab, name, call.arguments)), server.requests)
        fullest = {
            f"review-{name}": max(of_operation, key=lambda call: len(json.dumps(call.arguments)))
            for name, of_operation in calls.items()
        }
        for name, answer in confirmed(tab, {name: call.arguments for name, call in fullest.items()}):
            fullest[name].check(answer, server.requests)
