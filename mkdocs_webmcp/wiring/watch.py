"""MkDocs watches only the docs folder, and a block's snippet, data or schema may be outside it."""

from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs_webmcp.forms.fence.origins import Origin

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


class OutsideWatch:
    def __init__(self) -> None:
        self._server: LiveReloadServer | None = None
        self._paths: set[Path] = set()

    def start(self, server: "LiveReloadServer") -> None:
        """The server starts after the first build, which has already found some files."""
        self._server = server
        for path in self._paths:
            server.watch(str(path))

    def add(self, block: Origin, docs_dir: str) -> None:
        snippets = {Path(source.name).absolute() for source in block.sources()[1:]}
        for path in (snippets | {file.resolve() for file in block.files}) - self._paths:
            if not path.is_relative_to(docs_dir):
                self._paths.add(path)
                if self._server:
                    self._server.watch(str(path))
