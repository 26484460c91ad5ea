"""Serves a built site on loopback, as a static host would."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote, unquote

from mkdocs_webmcp.built.site import Site


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any, site: Site) -> None:
        self._site = site
        # The system's own table can be wrong about these, and a browser refuses a mistyped module.
        self.extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")
        with suppress(ConnectionError):  # The browser has moved on.
            super().__init__(*arguments, directory=str(site.folder))

    def translate_path(self, path: str) -> str:
        mount = unquote(self._site.mount)
        if not unquote(path).startswith(mount):
            return ""
        return super().translate_path("/" + path.split("/", mount.count("/"))[-1])

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = self._site.file_at("404.html")
        if code != HTTPStatus.NOT_FOUND or page is None:
            return super().send_error(code, message, explain)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())
        return None

    def log_message(self, *arguments: Any) -> None:
        """Requests are not worth a line each."""


@contextmanager
def serve(site: Site) -> Iterator[str]:
    """Yield the URL of the site's root, which has the site's own sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, site=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{quote(unquote(site.mount))}"
        finally:
            server.shutdown()
