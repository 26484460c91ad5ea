"""Decides which fields are secret. `privacy/secrets.js` keeps what a person types there from leaving."""

import re
from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.spec.templates.variables import Tree, variable_name

_Spec = dict[str, Any]

_SECRET_HINT = re.compile(r"password|cc-|one-time", re.IGNORECASE)
# `assets/core/privacy/secrets.js` has the same rule, for keys that only appear once somebody types them.
_SECRET_NAME = re.compile(
    r"(pass ?(word|wd|phrase|code)|secret|credential|authorization|\b(pwd|t?otp|cv[vc]|jwt)( code)?"
    r"|(card|\bcc) ?number|(\bpin|security|one time|mfa|recovery) code"
    r"|(api|app|access|auth|private|secret|signing|encryption|license|master|subscription) ?key"
    r"|token(?!s))s?( (confirm|confirmation|again|repeat|value|hash))?$"
)
_OTHER_TOKEN = re.compile(
    r"(page|paging|pagination|next|prev|previous|continuation|cursor|sync|idempotency|\bper|\b[be]os|stop)"
    r" ?token( \w+)?$"
)
_DERIVING = ("defaultFrom", "optionsFrom", "minFrom", "maxFrom")


def is_secret_name(name: str) -> bool:
    """True for `client_secret` and `X-Api-Key`, but not for `page_token` or `max_tokens`."""
    words = re.sub(r"[^a-z]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[-100:]).lower()).strip()
    return bool(_SECRET_NAME.search(words)) and not _OTHER_TOKEN.search(words)


def is_secret(field: Field) -> bool:
    return (
        (field.private and field.kind != "file")
        or field.control == "password"
        or field.is_secret_in_schema
        or bool(_SECRET_HINT.search(as_html(field.attributes).get("autocomplete", "")))
    )


def mark_further_secrets(specs: list[_Spec], block: Block) -> None:
    """Marks the fields that are worked out from a secret, and the JSON whose keys may name one."""
    keys = sorted(set(_password_keys(block.schemas or {}))) if block.api or block.settings else None
    if block.settings and block.schemas:
        # A list or a map of passwords has no key within it that would tell.
        is_root_secret = _is_password(block.schemas["body"], block.schemas)
        for spec in (one for one in specs if one["kind"] == "json"):
            is_root = block.settings.is_value or "rest" in spec
            if spec["name"] in (keys or ()) or (is_root and is_root_secret):
                spec["secret"] = True
    _mark(specs, {}, keys)


def _mark(specs: list[_Spec], outer: dict[str, _Spec], keys: list[str] | None) -> None:
    scope = outer | {spec["name"]: spec for spec in specs}
    for spec in specs:  # An expression reads only earlier fields, which are marked by then.
        if keys is not None and spec.get("kind") == "json":
            spec["secretKeys"] = keys
        if any(_reads_secret(spec.get(key), scope) for key in _DERIVING):
            spec["secret"] = True
        _mark(_members(spec), scope, keys)


def _members(spec: _Spec) -> list[_Spec]:
    return [spec["of"]] if "of" in spec else list(spec.get("fields", ()))


def _has_secret(spec: _Spec) -> bool:
    return bool(spec.get("secret")) or "secretKeys" in spec or any(map(_has_secret, _members(spec)))


def _field_at(tree: Tree, scope: dict[str, _Spec]) -> _Spec | None:
    """The field that an expression such as `db.host` or `users[0]` only reads."""
    match tree:
        case ["var", str(name)]:
            return scope.get(name)
        case ["need", inner] | ["at", _, inner, *_]:
            return _field_at(inner, scope)
        case ["get", inner, str() | int() as key] if holder := _field_at(inner, scope):
            return holder if holder.get("secret") else holder.get("of") or _member_of(holder, key)
    return None


def _member_of(holder: _Spec, key: object) -> _Spec | None:
    members = holder.get("fields", ())
    return next((one for one in members if key in (one["name"], variable_name(one["name"]))), None)


def _reads_secret(tree: Tree, scope: dict[str, _Spec]) -> bool:
    if field := _field_at(tree, scope):
        return _has_secret(field)
    match tree:
        case ["|", "length", inner] if (field := _field_at(inner, scope)) and "of" in field:
            return False
        case ["|", "map", inner, str(key), *_] if (field := _field_at(inner, scope)) and "of" in field:
            return bool(field.get("secret")) or _has_secret(_member_of(field["of"], key) or field)
    return isinstance(tree, list) and any(_reads_secret(part, scope) for part in tree)


def _password_keys(schemas: dict[str, Any]) -> Iterator[str]:
    """The names of the properties, at any depth, that have `format: password` or a list or a map of such."""
    waiting: list[Any] = [schemas]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict) and isinstance(part.get("properties"), dict):
            yield from (name for name, one in part["properties"].items() if _is_password(one, schemas))
        waiting += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()


def _is_password(schema: Any, schemas: dict[str, Any]) -> bool:
    waiting, seen = [schema], set[str]()
    while waiting:
        if not isinstance(part := waiting.pop(), dict):
            continue
        if part.get("format") == "password":
            return True
        waiting += [part.get("items"), part.get("additionalProperties")]
        waiting += [one for key in ("allOf", "anyOf", "oneOf", "prefixItems") for one in part.get(key, ())]
        waiting += part.get("patternProperties", {}).values()
        if (name := str(part.get("$ref", "")).rpartition("/")[2]) not in seen:
            seen.add(name)
            waiting.append(schemas.get("definitions", {}).get(name))
    return False
