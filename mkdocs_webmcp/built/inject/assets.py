"""The scripts and the stylesheet, as a site gets them."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs_webmcp.built.shared_files import HOME

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.pages import Page

_BUILT = Path(__file__).parents[2] / "assets/dist"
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


def exists(name: str) -> bool:
    return name in _contents()


def server_script() -> str:
    return _contents()[_SERVER]


def chat_files() -> list[str]:
    """The script and the styles of a form in a chat."""
    return [_contents()[name] for name in _CHAT]


@cache
def _folder() -> str:
    """Named by its contents, so that no cache can mix the modules of two releases."""
    return f"{HOME}/{sha256(str(_contents()).encode()).hexdigest()[:8]}"


def path(name: str) -> str:
    """An asset's path within the site."""
    return f"{_folder()}/{name}"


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
            for file in (self._site_dir / HOME / folder).glob("*.json"):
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
