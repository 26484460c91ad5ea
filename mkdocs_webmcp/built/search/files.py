"""Cuts the index into small files, so that a search reads only a few. `core/site/index.js` reads them."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from mkdocs_webmcp.built.search.postings import Postings
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.vocabulary import AGREED

FOLDER = "assets/webmcp/search"
VERSION = AGREED["searchIndexVersion"]

_TERMS_BYTES, _TEXTS_BYTES = 16_000, 24_000
# Terms that begin alike share a file, so `auth` finds `authentication` without another request.
_SHARED_START = 3

_Key = TypeVar("_Key")


def remove(site: Path) -> None:
    for stale in (site / FOLDER).glob("*.json"):
        stale.unlink()


def write(
    site: Path,
    root: str | None,
    languages: list[str],
    whole: Mapping[str, object],
    postings: Mapping[str, Postings],
    texts: Iterable[Mapping[str, Any]],
) -> None:
    """`whole` maps a name to the contents of each file that is written in one piece.

    `root` is the site's URL, with which the links in the texts begin.
    """
    # JavaScript compares strings by UTF-16 code units, and the reader relies on that order.
    terms = sorted(postings, key=lambda term: term.encode("utf-16-be"))
    groups = (
        (start, _encoded({term: postings[term] for term in alike})[1:-1])
        for start, alike in groupby(terms, lambda term: term[:_SHARED_START])
    )
    term_files = _packed(groups, _TERMS_BYTES)
    text_files = _packed(enumerate(map(_encoded, texts)), _TEXTS_BYTES)
    files = {name: _encoded(content) for name, content in whole.items()}
    files |= {f"terms-{number}": b"{%b}" % data for number, data in enumerate(term_files.values())}
    files |= {f"texts-{number}": b"[%b]" % data for number, data in enumerate(text_files.values())}
    # Each name holds a hash of the whole index, so no cache can mix the files of two deployments.
    digest = sha256(b"".join(files.values())).hexdigest()[:16]
    (site / FOLDER).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (site / FOLDER / f"{name}.{digest}.json").write_bytes(data)
    contents = {
        "version": VERSION,
        "hash": digest,
        "root": root,
        "languages": languages,
        "terms": list(term_files),
        "texts": list(text_files),
    }
    # Every release looks for the version in a file of this name.
    (site / FOLDER / "pages.json").write_bytes(_encoded(contents))


def write_redirects(site: Path, redirects: Mapping[str, str]) -> None:
    """The name has no hash, since `read_page` also works on a site without an index."""
    if redirects:
        (site / FOLDER).mkdir(parents=True, exist_ok=True)
        (site / FOLDER / "redirects.json").write_bytes(_encoded(redirects))


def _packed(items: Iterable[tuple[_Key, bytes]], room: int) -> dict[_Key, bytes]:
    """Joins consecutive items with commas, up to `room` bytes. Each run has the key of its first item."""
    runs: dict[_Key, list[bytes]] = {}
    run: list[bytes] = []
    used = room
    for key, data in items:
        if used + len(data) > room:
            run = runs[key] = []
            used = 0
        run.append(data)
        used += len(data)
    return {key: b",".join(run) for key, run in runs.items()}


def _encoded(value: object) -> bytes:
    return compact(value).encode(errors="replace")
