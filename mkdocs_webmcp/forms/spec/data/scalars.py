"""The values in a data file, each read with the whole column, list or key that it belongs to.

Text, booleans, null and small whole numbers are written as themselves. The others keep their spelling:

    {"number": "2.5"}
    {"number": "2,50", "value": "2.50"}     JavaScript would misread it
    {"number": "1.200", "doubt": true}      its point may separate thousands
    {"number": "2.50", "certain": true}     it could be a version, but its column is numbers
    {"notNumber": "n/a"}                    text among numbers, which `+` must not join
    {"version": "3.10"}
    {"word": "no", "truth": false}
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from mkdocs_webmcp.forms.block.yaml_reader import Unquoted
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.tables.kinds import (
    CODE,
    NUMBER,
    Decision,
    are_mostly_numbers,
    are_numbers,
    column_kind,
    decide,
    may_be_version,
    names_numbers,
    tenth_release,
)
from mkdocs_webmcp.forms.tables.numbers import certain_numbers, is_amount
from mkdocs_webmcp.forms.tables.readings import is_version
from mkdocs_webmcp.forms.tables.table import NOTHING, Cells, Table, names_versions

_SMALL_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_HAS_ONE_READING = re.compile(r"-?[0-9]+(\.([0-9]{1,2}|[0-9]{4,}))?")  # 1.200 has two.
_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.[12][0-9]{3}|[0-9]{4}-[0-9]{2}-[0-9]{2}")
_BOOLEANS = {"true": True, "false": False}
_WORDS = {"yes": True, "on": True, "no": False, "off": False}
_NULLS = ("null", "~")
_BESIDE_WORDS = {*_WORDS, *_BOOLEANS, *_NULLS, *NOTHING} - {"na"}  # NA and NO are also two countries.
_LOCALE = re.compile("[a-z]{2}([-_][a-z]{2,4})?", re.IGNORECASE)
_STAYS_TEXT = "stays text, which is true in a condition, since other values there are neither yes nor no"
_BOUND = re.compile("min|max|minimum|maximum|from|to|since|until|oldest|latest|default|current|supported")


def encoded_column(table: Table, column: int) -> list[Any]:
    texts = dict.fromkeys(row[column] for row in table.rows)
    cells = Cells(table, column)
    if _are_words(texts):
        encoded = {text: _word(text) or _blank_as_false(text) or _scalar(text) for text in texts}
    elif column_kind(table, column) == "version":
        encoded = {text: {"version": text} if is_version(text) else _scalar(text) for text in texts}
    else:
        is_plain = all(_HAS_ONE_READING.fullmatch(text) for text in texts if text)
        values = {} if is_plain else certain_numbers(table, column)
        is_certain = are_numbers(table.header[column], cells.lines)
        encoded = {text: _cell(text, values, is_certain) for text in texts}
        if are_mostly_numbers(cells.lines):
            encoded = {text: _among_numbers(cell) for text, cell in encoded.items()}
        if word := _stray_no(texts):
            cells.suspect(word, _STAYS_TEXT)
    return [encoded[row[column]] for row in table.rows]


class _Group(NamedTuple):
    """The values that are read together: all that stand under one key, anywhere in the file."""

    heading: str
    are_keys: bool = False
    place: int | None = None
    """The position in a row, where rows are lists."""


class Document:
    """A YAML or JSON file. Quotes keep a value from being a number, and in YAML from being yes or no."""

    def __init__(self, root: Any, is_json: bool) -> None:
        self._root, self._is_json = root, is_json
        self._versions: set[_Group] = set()
        self._words: set[_Group] = set()
        self._locales: set[_Group] = set()
        self._numbers: set[_Group] = set()
        self._mostly_numbers: set[_Group] = set()
        self.guesses: list[str] = []
        groups: dict[_Group, dict[str, None]] = defaultdict(dict)
        self._gather(root, _Group(""), groups)
        for group, texts in groups.items():
            self._decide(group, texts)

    def encoded(self) -> Any:
        return self._encoded(self._root, _Group(""))

    def _gather(self, value: Any, group: _Group, groups: dict[_Group, dict[str, None]]) -> None:
        if isinstance(value, str):
            groups[group][value] = None
        elif isinstance(value, dict | list):
            if isinstance(value, dict):
                groups[_Group(group.heading, are_keys=True)].update(dict.fromkeys(value))
            for member, its_group in _members(value, group):
                self._gather(member, its_group, groups)

    def _decide(self, group: _Group, texts: Collection[str]) -> None:
        under = f" under {quoted(group.heading)}" if group.heading else ""
        if _are_words(texts):
            self._words.add(group)
            return
        if any(_LOCALE.fullmatch(text) and text.lower() not in _WORDS for text in texts):
            self._locales.add(group)
        filled = [text for text in texts if text.lower() not in NOTHING and text != "~"]
        # In `prices: {3.9: …}`, the heading describes the values.
        heading = "" if group.are_keys and names_numbers(group.heading) else group.heading
        decision = decide(heading, filled)
        if decision.kind == "version" and not all(map(_DATE.fullmatch, filled)):
            self._versions.add(group)
        elif are_numbers(heading, filled):
            self._numbers.add(group)
        if group not in self._versions and are_mostly_numbers(
            [one for one in filled if isinstance(one, Unquoted)], len(filled)
        ):
            self._mostly_numbers.add(group)
        if len(filled) == 1 and decision.guessed_at and group not in self._numbers:
            decision = Decision("version", decision.guessed_at)  # It is written as a string.
        is_lone_number = len(filled) == 1 and isinstance(filled[0], Unquoted) and may_be_version(filled[0])
        if decision.guessed_at and (len(filled) > 1 or is_lone_number):
            fix = "if that is wrong, name the key for what it holds, such as 'versions' or 'prices'"
            self.guesses.append(f"{quoted(decision.guessed_at)}{under} {decision.remark}; {fix}")
        if not group.are_keys and (word := _stray_no(texts)):
            self.guesses.append(f"{quoted(word)}{under} {_STAYS_TEXT}")

    def _encoded(self, value: Any, group: _Group, is_among_words: bool = False) -> Any:
        if isinstance(value, dict | list):
            has_words = isinstance(value, dict) and _holds_words(value)
            members = [self._encoded(member, its, has_words) for member, its in _members(value, group)]
            if isinstance(value, list):
                return members
            return {"keys": [self._key(key, group) for key in value], "values": members}
        if not isinstance(value, str):
            return value
        is_bare = isinstance(value, Unquoted)
        if group in self._versions and is_version(value):
            return {"version": str(value)}
        if is_bare and value in _NULLS:
            return None
        is_norway = value.lower() == "no" and group in self._locales
        may_be_word = group in self._words or (is_among_words and not is_norway)
        if may_be_word and (word := _blank_as_false(value) or ((is_bare or self._is_json) and _word(value))):
            return word
        scalar = _scalar(value, group in self._numbers) if is_bare else str(value)
        return _among_numbers(scalar) if group in self._mostly_numbers else scalar

    def _key(self, key: str, of: _Group) -> Any:
        group = _Group(of.heading, are_keys=True)
        if group in self._versions and is_version(key):
            return {"version": str(key)}
        return _number(key, group in self._numbers) if isinstance(key, Unquoted) else str(key)


def _members(value: dict[str, Any] | list[Any], group: _Group) -> Iterator[tuple[Any, _Group]]:
    if isinstance(value, dict):
        is_one_list = _holds_versions(value, group.heading)
        for key, member in value.items():
            # `min` says nothing by itself, and may stand under both `python` and `price`.
            heading = f"{group.heading} {key}".strip() if _BOUND.fullmatch(key) else str(key)
            yield member, _Group(group.heading if is_one_list else heading)
    elif group.place is not None and _is_row(value):
        yield from ((member, group._replace(place=at)) for at, member in enumerate(value))
    else:
        yield from ((item, group._replace(place=-1) if isinstance(item, list) else group) for item in value)


def _is_row(items: list[Any]) -> bool:
    """Whether a list in a list is like `[kiln, 3.10, yes]`, whose items are of different kinds."""
    return len({isinstance(item, str) and item[:1].isdigit() for item in items}) > 1


def _holds_versions(mapping: dict[str, Any], heading: str) -> bool:
    """Whether the values are one list, as in `versions: {kiln: 1.10, glaze: 2.1}`."""
    values = mapping.values()
    if not all(isinstance(one, str) and is_version(one) for one in values) or any(
        map(names_numbers, mapping)
    ):
        return False
    return names_versions(heading) or (not any(map(names_versions, mapping)) and bool(tenth_release(values)))


def _are_words(texts: Collection[str]) -> bool:
    lowered = {text.lower() for text in texts}
    truths = lowered & {*_WORDS, *_BOOLEANS}
    return bool(truths) and lowered - _BESIDE_WORDS <= ({"na"} if truths - {"no"} else set())


def _holds_words(mapping: dict[str, Any]) -> bool:
    """Whether it is like `gpu: {small: no, large: yes}`, whatever its keys hold elsewhere."""
    values = mapping.values()
    return len(values) > 1 and all(isinstance(one, str) for one in values) and _are_words(values)


def _stray_no(texts: Collection[str]) -> str:
    """A `no` beside both a `yes` and something else, which the author probably expects to be false."""
    truths = {_WORDS[text.lower()]: text for text in texts if text.lower() in _WORDS}
    return truths[False] if len(truths) == 2 else ""


def _among_numbers(scalar: Any) -> Any:
    return {"notNumber": scalar} if isinstance(scalar, str) and not is_amount(scalar) else scalar


def _word(text: str) -> dict[str, Any] | None:
    return {"word": str(text), "truth": _WORDS[text.lower()]} if text.lower() in _WORDS else None


def _blank_as_false(text: str) -> dict[str, Any] | None:
    """Beside yes and no, `-` or `n/a` is no yes."""
    return {"word": str(text), "truth": False} if text and text.lower() in {*NOTHING, *_NULLS} else None


def _cell(text: str, values: dict[str, Decimal | None], is_certain: bool) -> Any:
    if text not in values or CODE.fullmatch(text):
        return _scalar(text, is_certain)
    if (value := values[text]) is None:
        return {"number": text, "doubt": True} if NUMBER.fullmatch(text) else text
    if NUMBER.fullmatch(text) and Decimal(text) == value:
        return _number(text, is_certain)
    return {"number": text, "value": format(value, "f")}


def _scalar(text: str, is_certain: bool = False) -> Any:
    return _BOOLEANS[text.lower()] if text.lower() in _BOOLEANS else _number(text, is_certain)


def _number(text: str, is_certain: bool) -> Any:
    if _SMALL_INTEGER.fullmatch(text):
        return int(text)
    if not (NUMBER.fullmatch(text) and math.isfinite(float(text))):
        return str(text)
    return {"number": str(text)} | ({"certain": True} if is_certain and may_be_version(text) else {})
