"""Reads an OpenAPI file as JSON or as YAML 1.2, which PyYAML's own loaders do not speak."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, Self

import yaml

from mkdocs_webmcp.forms.block.yaml_reader import YamlReader, line_of
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.tables.files import MAX_BYTES, read_text
from mkdocs_webmcp.forms.tables.records import json_fix, load_json

MAX_DEPTH = 200
MAX_VALUES = 5_000_000

_NUMBER = re.compile(
    r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]{1,9})?|0x[0-9a-fA-F]{1,99}|0o[0-7]{1,99}"
)
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_SLIPS = {
    "\t": "indent with spaces, not tabs",
    "\xa0": "replace the no-break spaces with ordinary ones",
    "```": "remove the code fence",
}
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep; flatten it with $ref"
_TOO_MANY = f"it has more than {MAX_VALUES:,} keys and values; split it with $ref"
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_DEPTH_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


class Numeral(Decimal):
    """A number that remembers how it was written, since `3.10` may be meant as a version."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, int(text, 0) if text.startswith(("0x", "0o")) else text)
        number.text = text
        return number


def load(path: Path) -> Any:
    """Parses a file only once, until it changes."""
    status = path.stat()
    if status.st_size > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES // 10**6} MB; split it with $ref")
    outcome = _parsed(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    if isinstance(outcome, InputError):
        raise InputError(outcome.message, outcome.line)
    return outcome


_files: dict[Path, tuple[object, Any]] = {}


def _parsed(path: Path, version: object) -> Any:
    """Caches the file's contents or its error, so that no block parses the same file again."""
    if path not in _files or _files[path][0] != version:
        try:
            text = read_text(path)
            _files[path] = version, parse_json(text) if path.suffix.lower() == ".json" else _yaml(text)
        except InputError as error:
            _files[path] = version, InputError(error.message, error.line)
    return _files[path][1]


def parse_json(text: str) -> Any:
    _check_json_limits(text)
    number = lru_cache(maxsize=1024)(Numeral)
    try:
        return load_json(text, number, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is not valid JSON ({error.msg}); {json_fix(error)}", error.lineno - 1
        ) from error
    except ArithmeticError as error:
        raise InputError("it has a number with too large an exponent; correct it") from error


def _check_json_limits(text: str) -> None:
    """Goes by the punctuation outside strings, since parsing too much would use up the memory."""
    bare = _JSON_STRING.sub("s", text)
    marks = "".join(bare.split())
    # A key or a value follows each of these marks, unless its list or mapping is empty.
    if 1 + sum(map(marks.count, ",:[{")) - marks.count("[]") - marks.count("{}") > MAX_VALUES:
        raise InputError(_TOO_MANY)
    depths = accumulate(map(_DEPTH_STEPS.__getitem__, re.sub(r"[^][{}]+", "", marks)))
    too_deep = next((at for at, depth in enumerate(depths) if depth > MAX_DEPTH), None)
    if too_deep is not None:
        bracket = next(islice(re.finditer(r"[][{}]", bare), too_deep, None))
        raise InputError(_TOO_DEEP, bare.count("\n", 0, bracket.start()))


def _yaml(text: str) -> Any:
    try:
        return _OpenAPIReader(text).read()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise InputError(f"it is not valid YAML ({error.problem}); {_fix(text, line)}", line) from error
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n")
        raise InputError("it has a control character; remove it", line) from error


def _fix(text: str, line: int) -> str:
    nearby = "\n".join(text.split("\n")[max(line - 1, 0) : line + 1])
    return next((fix for mark, fix in _SLIPS.items() if mark in nearby), "correct it")


class _OpenAPIReader(YamlReader):
    """Lenient, since tools write these files: it allows tags, repeated keys and any number of aliases."""

    keys_are_values = True

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.max_depth, self.max_values = MAX_DEPTH, MAX_VALUES

    def scalar(self, event: Any, path: KeyPath) -> Any:
        text = event.value
        if event.style or (event.tag or "").endswith(":str"):
            return text
        return Numeral(text) if _NUMBER.fullmatch(text) else _WORDS.get(text, text)

    def key(self, event: Any, path: KeyPath) -> str:
        """A key counts as a value, and may have an anchor or be an alias."""
        value = self.value(event, (*path, ""))
        key = event.value if isinstance(event, yaml.ScalarEvent) else value
        if not isinstance(key, str):
            message = "a value that starts with { is read as YAML; put it in 'single quotes'"
            raise InputError(message, line_of(event))
        return key

    def merged(self, entries: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """A mapping's own keys come first, so its own properties are a form's first fields."""
        merged = super().merged(entries, path)
        return {key: merged[key] for key in entries if key in merged} | merged

    def skips_document(self) -> bool:
        return self.value(next(self.events), ()) is None

    def too_deep(self, line: int) -> InputError:
        return InputError(_TOO_DEEP, line)

    def too_many_values(self, event: Any) -> InputError:
        if isinstance(event, yaml.AliasEvent):
            return InputError(
                f"its aliases expand to more than {MAX_VALUES:,} values; use $ref", line_of(event)
            )
        return InputError(_TOO_MANY, line_of(event))

    def unknown_alias(self, event: Any) -> InputError:
        return InputError(
            f"*{event.anchor} is an alias of nothing that ends above it; use $ref", line_of(event)
        )


def as_number(value: Any) -> Any:
    """Reads a quoted number, as in `maximum: "100"`. Any other value stays as it is."""
    return Numeral(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value


def line_at(path: Path, keys: tuple[str, ...]) -> int:
    """The line of a value, counted from 1. It parses the file again, so call it only for an error."""
    line = 0
    with suppress(yaml.YAMLError, InputError, OSError):  # Some JSON is not YAML.
        lines = _lines(read_text(path))
        line = next(lines[keys[:end]] for end in range(len(keys), -1, -1) if keys[:end] in lines)
    return line + 1


class _LineReader(_OpenAPIReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.lines: dict[KeyPath, int] = {(): 0}

    def on_member(self, event: Any, path: KeyPath, earlier: list[Any] | dict[str, Any]) -> None:
        self.lines[tuple(map(str, path))] = line_of(event)


@lru_cache(maxsize=1)
def _lines(text: str) -> dict[KeyPath, int]:
    reader = _LineReader(text)
    reader.read()
    return reader.lines
