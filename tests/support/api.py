"""A recording server that takes any method and header, and a block that calls it."""

from contextlib import contextmanager
from email import message_from_bytes, policy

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
