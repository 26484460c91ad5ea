"""Seeded arguments from each tool's schema, sent from Chromium, and judged by openapi-core.

JUDGED_CALLS=200 tries more for each operation, and JUDGED_FILE=api.yaml tries another file.
"""

import os
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis_jsonschema import from_schema
from openapi_core import Config, OpenAPI
from openapi_core.testing import MockRequest
from werkzeug.datastructures import ImmutableMultiDict

from tests.support.servers import Request, recording_server
from tests.support.sites import build_site, manifest_of

CALLS = int(os.environ.get("JUDGED_CALLS", 10))
FILE = Path(os.environ.get("JUDGED_FILE", Path(__file__).with_name("glazes.yaml")))
DOCUMENT = yaml.safe_load(FILE.read_bytes())
OPERATIONS = [
    f"{method.upper()} {path}"
    for path, item in DOCUMENT["paths"].items()
    for method in item.keys() & {"get", "put", "post", "patch", "delete"}
]
HOST = "https://judge.example"


class WithAnyHeader(Request):
    def do_OPTIONS(self):  # noqa: N802
        self.reply(204, headers={"Access-Control-Allow-Headers": "*, authorization"})


@pytest.fixture(scope="module")
def judge():
    document = DOCUMENT | {"servers": [{"url": HOST}]}
    return OpenAPI.from_dict(document, config=Config(spec_validator_cls=None))


def seeded_arguments(schema):
    found = []

    @settings(
        max_examples=CALLS,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(from_schema(closed(schema)))
    def collect(arguments):
        found.append(arguments)

    collect()
    return found


def closed(schema):
    """Without unknown members, and with numbers that JSON keeps exact, as an agent's would be."""
    if "properties" in schema:
        members = {name: closed(one) for name, one in schema["properties"].items()}
        return schema | {"properties": members, "additionalProperties": False}
    if "items" in schema:
        return schema | {"items": closed(schema["items"]), "maxItems": min(schema.get("maxItems", 5), 5)}
    if schema.get("type") in ("number", "integer"):
        return {"minimum": -(10**9), "maximum": 10**9} | schema
    is_free_text = schema.get("type") == "string" and not schema.keys() & {"enum", "pattern", "format"}
    return schema | {"pattern": "^[a-z&=+%,é ]{2,8}$"} if is_free_text else schema


def as_judged(request):
    url = urlsplit(request.path)
    return MockRequest(
        HOST,
        request.command.lower(),
        unquote(url.path),
        args=ImmutableMultiDict(parse_qsl(url.query, keep_blank_values=True)),
        headers=dict(request.headers),
        data=request.body or None,
        content_type=request.headers.get("Content-Type", ""),
    )


def open_operation(visit, folder, operation, server):
    keys = {
        "openapi": {"file": FILE.name, "operation": operation, "server": server.url},
        "name": "t",
        "effect": "reversible",
        "autosubmit": True,
    }
    page = f"```webmcp-form\n{yaml.safe_dump(keys)}```"
    site = build_site(folder, {"index.md": page, FILE.name: FILE.read_bytes()})
    tab = visit(site).go()
    for control in tab.form().locator("input[form]:is([type=password], [type=text])").all():
        control.fill("s3cret")
    for control in tab.form().locator("[type=file]").all():
        control.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    tab.leave_field()
    return tab, manifest_of(site)["tools"][0]["inputSchema"]


@pytest.mark.parametrize("operation", sorted(OPERATIONS))
def test_every_request_is_valid(visit, tmp_path, judge, operation):
    with recording_server(lambda request: request.reply(200, "{}")) as server:
        server.RequestHandlerClass = WithAnyHeader
        tab, schema = open_operation(visit, tmp_path, operation, server)
        calls, refusals = seeded_arguments(schema), []
        for arguments in calls:
            server.requests.clear()
            answer = tab.call(arguments)
            if answer.startswith("Validation failed"):
                refusals.append((arguments, answer))
                continue
            assert len(server.requests) == 1, answer
            [request] = server.requests
            result = judge.unmarshal_request(as_judged(request))
            assert [(error, error.__cause__) for error in result.errors] == [], (
                arguments,
                request.path,
                request.body,
            )
            read = result.parameters.path | result.parameters.query | result.parameters.header
            for name in read.keys() & arguments.keys():
                # The judge reads a date or a UUID as an object.
                assert arguments[name] in (read[name], str(read[name]), "", []), (name, request.path)
    # A schema cannot state every limit, but most calls that follow it must get through.
    assert len(refusals) <= len(calls) * 0.7, refusals


def test_the_judge_refuses_a_wrong_request():
    own = yaml.safe_load(Path(__file__).with_name("glazes.yaml").read_bytes()) | {"servers": [{"url": HOST}]}
    judge = OpenAPI.from_dict(own, config=Config(spec_validator_cls=None))
    request = MockRequest(HOST, "get", "/glazes", args={"api-key": "k", "commas": "1|2"})
    assert len(judge.unmarshal_request(request).errors) == 1
