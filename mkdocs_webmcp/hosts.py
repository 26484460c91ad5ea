"""Finds the hosts that a tool's text names."""

import re
from collections.abc import Iterator, Mapping

# Without a scheme, `//` starts a URL only at the start of a text: elsewhere it divides, or starts a comment.
_URL = re.compile(
    r"""(?:[a-z0-9]://|^//)(?:[^\s/?#"'<>\\]{0,256}@)?(\[[\da-f:.]+\]|[\w.-]+)""", re.IGNORECASE
)
_RECIPIENTS = re.compile(r"""(?:mailto:|[?&]b?cc=)([^?&"'<>\n]*)""", re.IGNORECASE)
_DOMAIN = re.compile(r"@([\w.-]+)")


def hosts_in(value: object) -> set[str]:
    """Those in a text, or in any text of nested lists and mappings."""
    found = set()
    for text in _texts(value):
        if "//" in text:
            found.update(_URL.findall(text))
        if "@" in text:
            found.update(_DOMAIN.findall(" ".join(_RECIPIENTS.findall(text))))
    return {host.lower().strip(".") for host in found} - {""}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
