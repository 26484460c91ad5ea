"""The scripts and the stylesheet, as a site gets them."""

import re
from base64 import b64decode
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.vocabulary import ROWS_URL

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.pages import Page

_BUILT = Path(__file__).parents[2] / "assets/dist"
_HOME = "assets/webmcp"
_INLINE = "early.js"
_ENGINE = "engine.js"
_SERVER = "server.js"
_CHAT = ("chat.js", "chat.css")
INSPECTOR = "inspector.js"
_SHARED_MODULE = re.compile(r'"\./(shared-\w+\.js)"')


@cache
def _contents() -> dict[str, str]:
    return {file.name: file.read_text("utf-8") for file in sorted(_BUILT.iterdir())}


def inline_script() -> str:
    """The same text on every page, so that a Content Security Policy can allow it by its hash."""
    return _contents()[_INLINE].strip()


@cache
def imports_of(name: str) -> list[str]:
    """The modules that a script imports, directly or not."""
    direct = _SHARED_MODULE.findall(_contents()[name])
    return sorted({*direct, *(further for module in direct for further in imports_of(module))})


def server_script() -> str:
    return _contents()[_SERVER]


def chat_files() -> list[str]:
    """The script and the styles of a form in a chat."""
    return [_contents()[name] for name in _CHAT]


@cache
def _folder() -> str:
    """Named by its contents, so that no cache can mix the modules of two releases."""
    return f"{_HOME}/{sha256(str(_contents()).encode()).hexdigest()[:8]}"


def path(name: str) -> str:
    """An asset's path within the site."""
    return f"{_folder()}/{name}"


def _shared_path(folder: str, data: bytes, suffix: str) -> str:
    return f"{_HOME}/{folder}/{sha256(data).hexdigest()[:16]}{suffix}"


def final_path(url: str) -> str:
    """Where in the site the rows at `url` are, whether or not injection has moved them yet."""
    if url.startswith(ROWS_URL):
        return _shared_path("rows", b64decode(url.removeprefix(ROWS_URL)), ".json")
    return url[url.find(_HOME) :] if url else ""


def read_shared(site: Site, url: str) -> bytes | None:
    """What a form's anchor leads to, whether or not injection has moved it yet."""
    if url.startswith(ROWS_URL):
        with suppress(ValueError):
            return b64decode(url.removeprefix(ROWS_URL))
        return None
    file = site.file_at(final_path(url))
    return file.read_bytes() if file else None


class SharedFiles:
    """Writes the files that are named by their contents, each once however many pages use it."""

    def __init__(self, site_dir: Path) -> None:
        self._site_dir = site_dir
        self._folders: set[str] = set()
        self._written: set[str] = set()

    def write(self, folder: str, data: bytes, suffix: str) -> str:
        """Returns the file's path within the site."""
        name = _shared_path(folder, data, suffix)
        if folder not in self._folders:
            (self._site_dir / name).parent.mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        if name not in self._written:
            (self._site_dir / name).write_bytes(data)
            self._written.add(name)
        return name


class StaleFiles:
    """After a `--dirty` build, a shared file that no page names may hold what is no longer published."""

    _FOLDERS = ("rows", "records", "mcp", "views")
    """No page names a file in the last two. Each build writes those anew, after this."""
    _NAME = re.compile(rb"/([0-9a-f]{16}\.json)")

    def __init__(self, site_dir: Path) -> None:
        self._site_dir = site_dir
        self._named: set[bytes] = set()

    def add(self, page: "Page") -> None:
        if page.forms:
            self._named.update(self._NAME.findall(page.data))

    def write(self) -> None:
        for folder in self._FOLDERS:
            for file in (self._site_dir / _HOME / folder).glob("*.json"):
                if file.name.encode() not in self._named:
                    file.unlink()


def write_assets(site_dir: Path) -> None:
    target = site_dir / _folder()
    target.mkdir(parents=True, exist_ok=True)
    for name, text in _contents().items():
        if name not in (_INLINE, _ENGINE, _SERVER, *_CHAT, INSPECTOR):
            (target / name).write_bytes(text.encode())


def write_inspector(site_dir: Path, data: str) -> None:
    target = site_dir / _folder()
    target.mkdir(parents=True, exist_ok=True)
    (target / INSPECTOR).write_bytes(_contents()[INSPECTOR].encode())
    (target / "inspector.json").write_bytes(data.encode())
