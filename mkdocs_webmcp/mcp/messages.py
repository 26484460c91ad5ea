"""The limits on a client's messages, and batches, which the SDK's transports do not take.

The endpoint's transport, `assets/server/messages.js`, has the same limits.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

from mcp import types

from mkdocs_webmcp.built.served.listing import AGREED

MAX_BYTES: int = AGREED["maxMessageBytes"]
WITH_BATCHES: str = AGREED["withBatches"]
REVISIONS: list[str] = [*AGREED["stateless"], *AGREED["withHandshake"]]
_UNSUPPORTED_VERSION = -32022
_TOO_DEEP = f"The request is nested more than {AGREED['maxDepth']} deep."

Message = dict[str, Any]


@dataclass
class BadRequestError(Exception):
    message: str
    status: int = 400
    """Of HTTP."""
    code: int = types.INVALID_REQUEST
    data: object = None

    def reply(self, request: object = None) -> Message:
        error = {"code": self.code, "message": self.message} | ({"data": self.data} if self.data else {})
        asked = request.get("id") if isinstance(request, dict) else None
        return {"jsonrpc": "2.0", "id": asked if type(asked) in (str, int) else None, "error": error}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadRequestError("The request is larger than 1 MB.", 413)


def parse(data: bytes) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        return json.loads(data.decode(), parse_constant=refuse)
    except RecursionError as error:
        raise BadRequestError(_TOO_DEEP) from error
    except ValueError as error:
        raise BadRequestError("The request is not valid JSON.", code=types.PARSE_ERROR) from error


def encoded(message: object) -> str:
    """A number such as 1e999 is read as infinity, for which JSON has no word."""
    return re.sub(
        r'("[^"\\]*(?:\\.[^"\\]*)*")|Infinity', lambda found: found[1] or "1e999", json.dumps(message)
    )


def check_depth(value: object) -> None:
    level = [value]
    for _ in range(AGREED["maxDepth"]):
        holders = (one for one in level if isinstance(one, dict | list))
        level = [item for one in holders for item in (one.values() if isinstance(one, dict) else one)]
    if level:
        raise BadRequestError(_TOO_DEEP)


def check_revision(revision: object) -> None:
    """The SDK would name only the revisions without a handshake."""
    if isinstance(revision, str) and revision not in REVISIONS:
        data = {"supported": REVISIONS, "requested": revision}
        raise BadRequestError("Unsupported protocol version", code=_UNSUPPORTED_VERSION, data=data)


def revision_in(message: Any) -> object:
    """A message of a revision without a handshake names that revision."""
    for key in ("params", "_meta", "io.modelcontextprotocol/protocolVersion"):
        message = message.get(key) if isinstance(message, dict) else None
    return message


def check_batch(batch: list[Any], revision: object) -> None:
    if revision != WITH_BATCHES or any(revision_in(one) is not None for one in batch):
        raise BadRequestError(f"Send one JSON-RPC 2.0 request. Only the revision {WITH_BATCHES} has batches.")
    if not 1 <= len(batch) <= AGREED["maxBatch"]:
        raise BadRequestError(f"A batch must have 1 to {AGREED['maxBatch']} messages.")
    for message in batch:
        check_message(message)


def check_message(message: Any) -> None:
    if not (
        isinstance(message, dict)
        and message.get("jsonrpc") == "2.0"
        and isinstance(message.get("method"), str)
        and type(message.get("id", 0)) in (str, int)
        and isinstance(message.get("params", {}), dict)
    ):
        raise BadRequestError("Send one JSON-RPC 2.0 request or notification.")
