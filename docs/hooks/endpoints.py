"""The server behind the gallery's forms that send requests.

It exists only under `mkdocs serve`. A built manual shows those blocks as code, since the forms would fail.
"""

import json
import logging
import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.hooks.endpoints")

KILNS = {"1": {"name": "Old Faithful", "firings": [980, 1220]}, "2": {"name": "Ember", "firings": []}}
_BLOCK_THAT_SENDS = re.compile(r"^```webmcp-form\n(?:.+\n)*?action: /api/(?:.+\n)*?```$", re.MULTILINE)
_is_serving = False


def on_startup(command: str, **_: object) -> None:
    global _is_serving
    _is_serving = command == "serve"


def on_page_markdown(markdown: str, **_: object) -> str:
    return markdown if _is_serving else _BLOCK_THAT_SENDS.sub(r"````markdown\n\g<0>\n````", markdown)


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
