"""The server behind the gallery's forms that send requests.

It exists only under `mkdocs serve`. A built manual shows the feedback form as code, since it would fail, and
leaves the API console's server for the reader to name.
"""

import json
import logging
import re
from collections.abc import Callable, Iterable
from email import message_from_bytes
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.hooks.endpoints")

Request = dict[str, Any]
Reply = tuple[int, object]

KILNS = [
    {
        "id": 1,
        "name": "Old Faithful",
        "fuel": "gas",
        "max_temp": 1300,
        "schedule": [{"temp": 1220, "hold": 20}],
    },
    {"id": 2, "name": "Ember", "fuel": "electric", "max_temp": 1100, "schedule": []},
]
_BLOCK_THAT_SENDS = re.compile(r"^```webmcp-form\n(?:.+\n)*?action: /api/(?:.+\n)*?```$", re.MULTILINE)
_KILN_OPERATION = re.compile(r"^openapi: \{file: data/kilns\.yml.*", re.MULTILINE)
_is_serving = False


def on_startup(command: str, **_: object) -> None:
    global _is_serving
    _is_serving = command == "serve"


def on_page_markdown(markdown: str, config: MkDocsConfig, **_: object) -> str:
    if not _is_serving:
        return _BLOCK_THAT_SENDS.sub(r"````markdown\n\g<0>\n````", markdown)
    server = urljoin(config.site_url or "", "/").rstrip("/")
    return _KILN_OPERATION.sub(rf'\g<0>\nfields: [{{name: server, default: "{server}"}}]', markdown)


def _feedback(body: bytes) -> Reply:
    log.info("The feedback form sent %r", dict(parse_qsl(body.decode(errors="replace"))))
    return 200, {"ok": True}


def _list(request: Request) -> Reply:
    query = dict(parse_qsl(request["QUERY_STRING"]))
    kilns = [kiln for kiln in KILNS if kiln["fuel"] == query.get("fuel", kiln["fuel"])]
    return 200, kilns[: int(query.get("limit", 20))]


def _create(kiln: dict[str, Any]) -> Reply:
    """Refuses a step as FastAPI would."""
    problems = [
        {"loc": ["body", "schedule", at, "temp"], "msg": f"This kiln reaches only {kiln['max_temp']} °C."}
        for at, step in enumerate(kiln.get("schedule", ()))
        if step["temp"] > kiln["max_temp"]
    ]
    return (422, {"detail": problems}) if problems else (201, {"id": len(KILNS) + 1, **kiln})


def _upload(request: Request, body: bytes) -> Reply:
    message = message_from_bytes(f"Content-Type: {request['CONTENT_TYPE']}\r\n\r\n".encode() + body)
    [file] = (part for part in message.walk() if part.get_filename())
    return 201, {"name": file.get_filename(), "bytes": len(file.get_payload(decode=True))}


def _kilns(request: Request, body: bytes) -> Reply:
    if request.get("HTTP_AUTHORIZATION") != "Bearer demo":
        return 401, {"detail": "The token is not valid."}
    known = {str(kiln["id"]): kiln for kiln in KILNS}
    match request["REQUEST_METHOD"], request["PATH_INFO"].split("/")[3:]:
        case "GET", []:
            return _list(request)
        case "POST", []:
            return _create(json.loads(body))
        case "GET", [number] if number in known:
            return 200, known[number]
        case "DELETE", [number] if number in known:
            return 204, None
        case "POST", [number, "logs"] if number in known:
            return _upload(request, body)
    return 404, {"detail": "There is no such kiln."}


def on_serve(server: LiveReloadServer, **_: object) -> None:
    def app(request: Request, start_response: Callable[..., Any]) -> Iterable[bytes]:
        if not request["PATH_INFO"].startswith(("/api/feedback", "/api/kilns")):
            return server.serve_request(request, start_response)
        body = request["wsgi.input"].read(int(request.get("CONTENT_LENGTH") or 0))
        try:
            status, reply = _kilns(request, body) if "kilns" in request["PATH_INFO"] else _feedback(body)
        except (ValueError, LookupError, TypeError, AttributeError):
            status, reply = 400, {"detail": "The request does not follow the API's description."}
        start_response(f"{status} {HTTPStatus(status).phrase}", [("Content-Type", "application/json")])
        return [] if reply is None else [json.dumps(reply).encode()]

    server.set_app(app)
