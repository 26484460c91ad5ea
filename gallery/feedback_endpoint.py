"""Stands in for a server under `mkdocs serve`, so that the feedback form has an endpoint."""

import logging
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.hooks.feedback_endpoint")


def on_serve(server: LiveReloadServer, **_: object) -> None:
    def app(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if (environ["REQUEST_METHOD"], environ["PATH_INFO"]) != ("POST", "/api/feedback"):
            return server.serve_request(environ, start_response)
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        log.info("The feedback form sent %r", dict(parse_qsl(body.decode(errors="replace"))))
        start_response("200 OK", [("Content-Type", "application/json")])
        return [b'{"ok":true}']

    server.set_app(app)
