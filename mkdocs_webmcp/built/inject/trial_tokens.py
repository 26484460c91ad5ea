"""Origin trial tokens, which turn WebMCP on for a site's visitors."""

import base64
import json
from dataclasses import dataclass
from datetime import UTC, datetime

_PAYLOAD = 1 + 64 + 4  # After a version, a signature and a length.


@dataclass(frozen=True)
class Token:
    origin: str
    feature: str
    expiry: datetime
    covers_subdomains: bool
    third_party: bool


def decode(text: str) -> Token | None:
    """Returns None if the token is mangled. Only the browser can check the signature."""
    try:
        data = base64.b64decode(text, validate=True)
        if data[0] not in (2, 3) or int.from_bytes(data[65:_PAYLOAD], "big") != len(data) - _PAYLOAD:
            return None
        claims = json.loads(data[_PAYLOAD:])
        expiry = datetime.fromtimestamp(claims["expiry"], UTC)
        subdomains, third_party = bool(claims.get("isSubdomain")), bool(claims.get("isThirdParty"))
        return Token(str(claims["origin"]), str(claims["feature"]), expiry, subdomains, third_party)
    except (ValueError, LookupError, TypeError, OverflowError, OSError, RecursionError):
        return None


def checked(text: str) -> str:
    """The token without the spaces that wrapping it in YAML leaves. Raises ValueError if it is mangled."""
    token = "".join(text.split())
    if decode(token) is None:
        raise ValueError(f"{token[:12]!r}… is not a whole origin trial token; copy it again, from end to end")
    return token
