"""From a file to its table."""

import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from mkdocs_webmcp.forms.diagnostics import InputError, display_name, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.tables.delimited import read_delimited
from mkdocs_webmcp.forms.spec.tables.footers import suspect_totals, suspect_units
from mkdocs_webmcp.forms.spec.tables.records import read_json, read_yaml_records
from mkdocs_webmcp.forms.spec.tables.table import Table

log = logging.getLogger("mkdocs.plugins.webmcp")

MAX_BYTES = 20_000_000

_Reader = Callable[[str, frozenset[str]], Table]
READERS: dict[str, _Reader] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".json": lambda text, wanted: read_json(text),
    ".yaml": lambda text, wanted: read_yaml_records(text),
    ".yml": lambda text, wanted: read_yaml_records(text),
}


def find_file(link: str, page: PageContext, kind: str) -> Path:
    """It need not be published: only what a form uses of it reaches the site."""
    path = page.find_input(link)
    if path.suffix.lower() not in READERS:
        raise InputError(f"{quoted(link)} is not a {kind}; save it as one of: {', '.join(READERS)}")
    return path


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is larger than {MAX_BYTES // 10**6} MB; remove columns or rows")
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start)
        raise InputError("the file is not UTF-8; save it as UTF-8 (in Excel, 'CSV UTF-8')", line) from error
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror}); make it readable") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0"))
        raise InputError("the file has a NUL character, as UTF-16 does; remove it, or save as UTF-8", line)
    return text


def read_table(path: Path, wanted: frozenset[str]) -> Table:
    table = _parse(READERS[path.suffix.lower()], read_text(path), wanted)
    if not table.header:
        raise InputError("the file is empty; give it a header and rows")
    return table


@lru_cache(maxsize=2)  # A form that many pages share has its table parsed once.
def _parse(reader: _Reader, text: str, wanted: frozenset[str]) -> Table:
    table = reader(text, wanted)
    suspect_totals(table)
    suspect_units(table)
    return table


def log_suspicions(table: Table, path: Path) -> None:
    for (line, message), logged in table.suspicions.items():
        if path not in logged:
            logged.add(path)
            log.info("webmcp: %s:%d: %s", display_name(path), line + 1, message)
