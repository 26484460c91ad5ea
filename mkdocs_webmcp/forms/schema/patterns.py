"""A schema's `pattern`, which matches any part of a text: mended for the validator, and as HTML's."""

import re

from mkdocs_webmcp.patterns import can_hang, compiles

_MAX_LENGTH = 2_000
_MAX_SCHEMA_LENGTH = 20_000
_TOKEN = re.compile(r"\\[pPu]\{[^}]*\}|\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|.", re.DOTALL)
_IN_CLASS = re.compile(r"\\[pPu]\{[^}]*\}|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\.|.", re.DOTALL)
_POSIX_CLASS = re.compile(r"\[:[a-z]+:\]")
_SET = re.compile(r"\\([dDsSwW]|[pP]\{.*)")


def schema_pattern(pattern: str) -> str | None:
    """The pattern as JavaScript's u flag reads it. None if it has no such spelling, or could hang."""
    if len(pattern) > _MAX_SCHEMA_LENGTH or _POSIX_CLASS.search(pattern):
        return None
    if not compiles(pattern, whole=False):
        pattern = "".join(map(_converted, _TOKEN.findall(pattern)))
    return pattern if _is_usable(pattern, whole=False) else None


def _is_usable(pattern: str, *, whole: bool) -> bool:
    return compiles(pattern, whole=whole) and not can_hang(pattern, whole=whole)


def html_pattern(pattern: str) -> str | None:
    """None where `schema_pattern` is, and for a pattern that a field cannot have."""
    if len(pattern) > _MAX_LENGTH or not pattern.isprintable() or schema_pattern(pattern) is None:
        return None
    tokens = [_converted(token) for token in _TOKEN.findall(pattern)]
    if _has_top_alternatives(tokens):
        tokens = ["(?:", *tokens, ")"]
    starts, ends = tokens[:1] == ["^"], tokens[-1:] == ["$"]
    inner = "".join(tokens[starts : len(tokens) - ends])
    # HTML needs no anchors, but the browser copies the pattern into the tool's schema, which does.
    whole = ("^" if starts else "[\\s\\S]*") + inner + ("$" if ends else "[\\s\\S]*")
    return whole if 0 < len(whole) <= _MAX_LENGTH and _is_usable(whole, whole=True) else None


def _has_top_alternatives(tokens: list[str]) -> bool:
    depth = 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == "|" and not depth:
            return True
    return False


def _converted(token: str) -> str:
    """The v flag refuses a needless escape, and a bare bracket."""
    if token.startswith("[") and len(token) > 1:
        return _class(token)
    if token in ("{", "}", "]"):
        return f"\\{token}"
    is_needless = re.fullmatch(r"\\[^A-Za-z0-9^$\\.*+?()\[\]{}|/]", token)
    return token[1] if is_needless else {"\\A": "^", "\\z": "$", "\\Z": "$"}.get(token, token)


def _class(token: str) -> str:
    is_negated = token.startswith("[^")
    atoms, written, at = _IN_CLASS.findall(token[1 + is_negated : -1]), "", 0
    while at < len(atoms):
        span = atoms[at : at + 3]
        is_range = span[1:2] == ["-"] and len(span) == 3 and not any(map(_SET.fullmatch, span))
        written += f"{_atom(span[0])}-{_atom(span[2])}" if is_range else _atom(span[0], after=written[-1:])
        at += 3 if is_range else 1
    return f"[{'^' * is_negated}{written}]"


def _atom(atom: str, after: str = "") -> str:
    if re.match(r"\\[A-Za-z0-9]", atom):
        return atom
    character = atom[-1]
    is_doubled = character == after and character in "&!#$%*+,.:;<=>?@`~"
    if is_doubled:
        return f"\\x{ord(character):02x}"  # The u flag refuses the v flag's `\&`.
    return f"\\{character}" if character in "()[]{}/-\\|^" else character
