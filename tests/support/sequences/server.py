"""A server that holds each reply until the test releases it."""

import json
from contextlib import contextmanager
from queue import SimpleQueue
from urllib.parse import parse_qsl

from tests.support.servers import recording_server

# TAG becomes the submission's own, so that a page or an answer shows whose outcome it has.
REPLIES = {
    "success": (200, {"message": "Thanks for TAG."}),
    "refusal": (403, {"error": "No room for TAG."}),
    "bad field": (422, {"errors": [{"field": "note", "message": "is wrong in TAG."}]}),
    "timeout": (504, {}),
}


class HeldReplies:
    def __init__(self):
        self.waiting = {}

    def hold(self, request):
        reply = SimpleQueue()
        self.waiting[request.path.partition("?")[2]] = (request.body.decode(), reply)
        request.reply(*reply.get())

    def has(self, key):
        return key in self.waiting

    def values_of(self, key):
        body = self.waiting[key][0]
        if not body.startswith("{"):
            return {name: value for name, value in parse_qsl(body) if name != "token"}
        sent = json.loads(body)
        note = " ".join(line.get("note", "") for line in sent.get("lines", []))
        return {"note": note} | sent.get("amount", {}) | ({"gift": "on"} if sent["gift"] else {})

    def release(self, key, kind, tag):
        status, body = REPLIES[kind]
        self.waiting[key][1].put((status, json.dumps(body).replace("TAG", tag)))

    def release_all(self):
        for key in list(self.waiting):
            self.release(key, "timeout", "")


@contextmanager
def slow_server():
    replies = HeldReplies()
    with recording_server(replies.hold) as server:
        yield server.url, replies
