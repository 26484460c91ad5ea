"""Finds the hosts that a tool's text names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

Variables = Mapping[str, Sequence[str]]

_UNKNOWN = "\ufdd3"
"""Stands for a piece of a host that is not known until the form is used. It is reported as `*`."""
_MOST_PER_URL = 1_000

_NAME = rf"[\w.{_UNKNOWN}-]+"
# A bare `//` starts a URL only at the start of a text. Elsewhere it is division, or starts a comment.
_URL = re.compile(
    rf"""(?:[a-z0-9{_UNKNOWN}]://|^//)(?:[^\s/?#"'<>\\]{{0,256}}@)?(\[[\da-f:.]+\]|{_NAME})""", re.IGNORECASE
)
_RECIPIENTS = re.compile(r"""(?:mailto:|[?&]b?cc=)([^?&"'<>\n]*)""", re.IGNORECASE)
_DOMAIN = re.compile(rf"@({_NAME})")
_GIT_REMOTE = re.compile(rf"\bgit@({_NAME}):")

_TAG = r"\{\{[^{}]{0,200}\}\}|\{%-?\s*if\b.{0,400}?endif\s*-?%\}"
_WITH_TAGS = re.compile(
    rf"""(?:(?:[a-z0-9]|(?<=\}}\}}))://|mailto:|\bgit@)(?:{_TAG}|[^\s/?#"'<>{{]){{1,300}}""", re.IGNORECASE
)
_VARIABLE = re.compile(r"\{\{-?\s*([\w.]+)\s*(?:\|.*|-)?\}\}")
# `"https://" ~ name ~ ".example"`, from the first closing quote to the next opening one.
_CONCATENATED = re.compile(r"""(?<=[/.@:-])["']\s*[~+]\s*([\w.]+)(?:\s*[~+]\s*["'])?""")


def hosts_in(value: object) -> set[str]:
    """The hosts in a text, or in any text of nested lists and dicts."""
    return {host for text in _texts(value) if "//" in text or "@" in text for host in _hosts(text)}


def hosts_in_template(source: str, variables: Variables) -> set[str]:
    """Also finds a host that is built from pieces. `variables` lists the values that each name can have.

    `https://{{ region }}.example.com` gives a host for each region, or `*.example.com` if any text will do.
    """
    if not any(sign in source for sign in ("//", "@", ":")):
        return set()
    texts: list[str] = []

    def expand(url: re.Match[str]) -> str:
        pieces = re.split(f"({_TAG})", url[0])
        choices = [_values(piece, variables) if at % 2 else [piece] for at, piece in enumerate(pieces)]
        texts.extend(_UNKNOWN + "".join(chosen) for chosen in islice(product(*choices), _MOST_PER_URL))
        # The tags stay in the text, since one may hold a whole URL of its own.
        return " ".join(pieces[1::2]) if pieces[1:] else url[0]

    texts.append(_WITH_TAGS.sub(expand, _CONCATENATED.sub(r"{{ \1 }}", source)))
    return hosts_in(texts)


def _values(tag: str, variables: Variables) -> Sequence[str]:
    variable = _VARIABLE.fullmatch(tag)
    return (variable and variables.get(variable[1])) or [_UNKNOWN]


def _hosts(text: str) -> set[str]:
    found = _URL.findall(text) if "//" in text else []
    if "@" in text:
        found += _DOMAIN.findall(" ".join(_RECIPIENTS.findall(text))) + _GIT_REMOTE.findall(text)
    return {_tidied(host) for host in found} - {""}


def _tidied(host: str) -> str:
    # In `https://example.com{{ path }}`, the host is complete before the unknown piece.
    known = host.rstrip(_UNKNOWN)
    is_complete = "." in known and known[-1].isalnum()
    return re.sub(f"{_UNKNOWN}+", "*", known if is_complete else host).lower().strip(".")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
