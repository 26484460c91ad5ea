"""A recording server that takes any method and header, a block that calls it, and `curl` run against it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy
from urllib.parse import parse_qsl

import pytest

from tests.support.servers import Request, recording_server

API = 'autosubmit: true\naction: "{url}{path}"\nmethod: {method}\nfetch: {fetch}\nfields: {fields}'


class _AnyRequest(Request):
    do_HEAD = Request.do_POST  # noqa: N815

    def do_OPTIONS(self):  # noqa: N802
        if "Access-Control-Request-Method" not in self.headers:
            return self.do_POST()
        return self.reply(204, headers={"Access-Control-Allow-Headers": "*, authorization"})


@contextmanager
def api_server():
    with recording_server() as server:
        server.RequestHandlerClass = _AnyRequest
        yield server


def parts_of(request):
    """Each part's name, file name, type and bytes."""
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    return [
        (
            part.get_param("name", header="Content-Disposition"),
            part.get_filename(),
            part["Content-Type"],
            part.get_payload(decode=True),
        )
        for part in message_from_bytes(head + request.body, policy=policy.HTTP).iter_parts()
    ]


def run_curl(command, server, folder, variables):
    if not shutil.which("curl"):
        pytest.skip("NO curl on PATH")
    count = len(server.requests)
    environment = {"PATH": os.environ["PATH"], **variables}
    subprocess.run(
        ["sh", "-c", command], cwd=folder, env=environment, check=True, capture_output=True, timeout=20
    )
    assert len(server.requests) == count + 1
    return server.requests[-1]


def essence(request):
    """curl puts the pairs that it encodes last, and chooses its own boundary."""
    path, _, query = request.path.partition("?")
    kind = request.headers.get("Content-Type", "").partition("; boundary")[0]
    body = request.body
    if kind == "multipart/form-data":
        body = parts_of(request)
    elif kind.endswith("urlencoded"):
        body = sorted(parse_qsl(body.decode(), keep_blank_values=True))
    pairs = sorted(parse_qsl(query, keep_blank_values=True))
    return (
        request.command,
        path,
        pairs,
        kind,
        request.headers["Accept"],
        request.headers["Authorization"],
        body,
    )
