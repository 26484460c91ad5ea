"""Slow 4G, between a tab and a static host that compresses what it sends."""

import gzip
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page

LATENCY_MS = 150
BITS_DOWN = 1_600_000
BITS_UP = 750_000


@dataclass(frozen=True)
class Host:
    root: str
    """The URL of the site."""
    sizes_sent: list[int]
    """The bytes of each response's body so far."""


def throttle(tab: Page) -> None:
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Network.enable")
    speeds = {"downloadThroughput": BITS_DOWN / 8, "uploadThroughput": BITS_UP / 8}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY_MS, **speeds})


@contextmanager
def serve_gzipped(site: Path) -> Iterator[Host]:
    """Files are compressed first, so that no request waits for that."""
    files = {
        f"/{path.relative_to(site).as_posix()}": gzip.compress(path.read_bytes())
        for path in site.rglob("*")
        if path.is_file()
    }
    sizes_sent: list[int] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):  # The tab has closed.
                super().handle()

        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            name = f"{path}index.html" if path.endswith("/") else path
            if name not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[name])))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            sizes_sent.append(len(files[name]))
            self.wfile.write(files[name])

        def log_message(self, *arguments: object) -> None:
            """Requests are not worth a line each."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}/", sizes_sent)
        finally:
            server.shutdown()
