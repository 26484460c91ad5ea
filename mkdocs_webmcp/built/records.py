"""Finds a form's record: in the form's own attribute, or after injection in the file that this names."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, get_args, get_origin

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import BEHAVIOR, RECORD

if TYPE_CHECKING:
    from bs4 import Tag

    from mkdocs_webmcp.built.scan.dom import Form

_IN_A_PAGE = re.compile(rb"""(%b=)("\{[^"]*"|'\{[^']*')""" % RECORD.encode())
_DAMAGED = Record(logic={"unknown": "Its file is missing or damaged. Build the site again."})


def record_of(form: "Tag", earlier_url: str | None, site: Site) -> Record | None:
    """None for a hand-written form. Earlier releases linked a part of the record from a hidden anchor."""
    try:
        if (text := attribute(form, RECORD)).startswith("{"):
            return _checked(json.loads(text))
        if text or earlier_url is not None:
            stored = json.loads(assets.read_shared(site, text or earlier_url or "") or b"")
            return _checked(stored if text else _converted(stored))
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return _DAMAGED
    return None


def logic_version_of(form: "Tag", record: Record | None) -> int:
    """The first release's generated forms have no record."""
    return 0 if record is None and BEHAVIOR in form.attrs else (record or Record()).logic_version


def _converted(review: dict[str, Any]) -> dict[str, Any]:
    renamed = {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in review.items()}
    return {"logic_version": 1, "logic": review["logic"]} | renamed


def _checked(stored: dict[str, Any]) -> Record:
    """Raises an error unless it has the record's shape. A later release's further keys are left out."""
    known = [one for one in fields(Record) if one.name in stored]
    if "logic_version" not in stored or not all(_fits(stored[one.name], one.type) for one in known):
        raise ValueError
    return Record(**{one.name: stored[one.name] for one in known})


def _fits(value: Any, kind: Any) -> bool:
    """Importing pydantic for this would slow every command that reads a built site."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (dict, list):
        items = value.values() if origin is dict else value
        return isinstance(value, origin) and all(_fits(item, inner[-1]) for item in items)
    if inner:  # `Table | None` or `NotRequired[…]`.
        return _fits(value, inner[0])
    if hasattr(kind, "__required_keys__"):
        keys = kind.__annotations__
        known = value.keys() & keys.keys()
        return kind.__required_keys__ <= known and all(_fits(value[key], keys[key]) for key in known)
    return kind is Any or isinstance(value, kind)


def with_records_in_files(page: bytes, forms: "Iterable[Form]", files: assets.SharedFiles) -> bytes:
    """Browsers have no use for a record, so they should not have to load it."""
    records = {text for form in forms if (text := attribute(form.tag, RECORD)).startswith("{")}

    def move(found: re.Match[bytes]) -> bytes:
        text = html.unescape(found[2][1:-1].decode(errors="replace"))
        if text not in records:  # The page only quotes such an attribute.
            return found[0]
        return b'%b"%b"' % (found[1], files.write("records", text.encode(), ".json").encode())

    return _IN_A_PAGE.sub(move, page) if records else page
