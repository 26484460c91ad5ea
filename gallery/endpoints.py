"""Stands in for a server under `mkdocs serve`, so that the forms that send requests get replies."""

import json
import logging
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.hooks.endpoints")

KILNS = {"1": {"name": "Old Faithful", "firings": [980, 1220]}, "2": {"name": "Ember", "firings": []}}


def _feedback(request: dict[str, Any]) -> tuple[str, object]:
    body = request["wsgi.input"].read(int(request.get("CONTENT_LENGTH") or 0))
    log.info("The feedback form sent %r", dict(parse_qsl(body.decode(errors="replace"))))
    return "200 OK", {"ok": True}


def _kiln(request: dict[str, Any]) -> tuple[str, object]:
    if request.get("HTTP_AUTHORIZATION") != "Bearer demo":
        return "401 Unauthorized", {"detail": "The token is not valid."}
    kiln = KILNS.get(request["PATH_INFO"].rpartition("/")[2])
    return ("200 OK", kiln) if kiln else ("404 Not Found", {"detail": "There is no such kiln."})


def on_serve(server: LiveReloadServer, **_: object) -> None:
    def app(request: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if not request["PATH_INFO"].startswith(("/api/feedback", "/api/kilns/")):
            return server.serve_request(request, start_response)
        status, reply = (_feedback if request["REQUEST_METHOD"] == "POST" else _kiln)(request)
        start_response(status, [("Content-Type", "application/json")])
        return [json.dumps(reply).encode()]

    server.set_app(app)
