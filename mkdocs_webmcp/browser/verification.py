"""Compares what a browser registers with what a manifest says."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp.built.manifest.writer import Manifest

_REGISTERED = ("title", "description", "inputSchema")


class Comparison:
    def __init__(self, claimed: Manifest, from_forms: Manifest) -> None:
        """`from_forms` tells a form that a stale manifest lacks from a tool that only a script registers."""
        self._claimed, self._from_forms = _by_page(claimed), _by_page(from_forms)
        self._from_scripts: dict[str, list[str]] = defaultdict(list)
        self._differences: list[str] = []

    def add(self, url: str, registered: list[dict[str, Any]]) -> None:
        claimed = self._claimed.pop(url, {})
        for tool in registered:
            name = tool["name"]
            if entry := claimed.pop(name, None):
                self._differences += [f"{url}: {name}: {one}" for one in _contrasts(entry, tool)]
            elif name in self._from_forms[url]:
                self._differences.append(
                    f"{url}: {name}: the browser registers it, but the manifest lacks it"
                )
            else:
                self._from_scripts[name].append(url)
        self._differences += [f"{url}: {name}: the browser does not register it" for name in claimed]

    @property
    def differences(self) -> list[str]:
        """Complete once every page has been added."""
        return self._differences + [
            f"{url}: the manifest lists this page, but it is gone" for url in self._claimed
        ]

    def notes(self) -> Iterator[str]:
        for name, urls in sorted(self._from_scripts.items()):
            others = f" and {len(urls) - 1} more" if urls[1:] else ""
            yield f"{urls[0]}{others}: {name}: only a script registers it, so no manifest lists it"


def _by_page(manifest: Manifest) -> dict[str, dict[str, dict[str, Any]]]:
    pages: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for tool in manifest["tools"]:
        for url in tool["pages"]:
            pages[url][tool["name"]] = tool
    return pages


def _contrasts(entry: dict[str, Any], tool: dict[str, Any]) -> Iterator[str]:
    for key in _REGISTERED:
        yield from _contrast(key, entry.get(key), tool.get(key))


def _contrast(path: str, claimed: Any, registered: Any) -> Iterator[str]:
    if isinstance(claimed, dict) and isinstance(registered, dict):
        if list(claimed) == list(registered):
            for key in claimed:
                yield from _contrast(f"{path}.{key}", claimed[key], registered[key])
            return
        claimed, registered = list(claimed), list(registered)
    if claimed != registered:
        shown = [json.dumps(value, ensure_ascii=False)[:200] for value in (claimed, registered)]
        yield f"{path} is {shown[0]} in the manifest, but {shown[1]} in the browser"
