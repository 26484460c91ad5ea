"""Hides forms' controls from the plugins that turn a page into text and know no `data-search-exclude`."""

import re

from mkdocs.config.defaults import MkDocsConfig

from mkdocs_webmcp.vocabulary import CONTROLS

_CONTROLS = re.compile(f"<{CONTROLS}[ >].*?</{CONTROLS}>", re.DOTALL)
_PLACE = re.compile(rf"<!--{CONTROLS} (\d+)-->")


def is_installed(config: MkDocsConfig, module: str) -> bool:
    return any(type(plugin).__module__.startswith(module) for plugin in config.plugins.values())


class ControlsStash:
    """Takes the controls out of a page's HTML just before such a plugin's turn, and puts them back after."""

    def __init__(self) -> None:
        self._hidden: list[str] = []

    def take_out(self, html: str) -> str:
        self._hidden = []
        return _CONTROLS.sub(self._hide, html)

    def _hide(self, controls: re.Match[str]) -> str:
        self._hidden.append(controls[0])
        return f"<!--{CONTROLS} {len(self._hidden) - 1}-->"

    def put_back(self, html: str) -> str:
        hidden, self._hidden = self._hidden, []
        return _PLACE.sub(lambda place: "".join(hidden[int(place[1]) :][:1]), html) if hidden else html
