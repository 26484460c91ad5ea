"""What the plugin has to know of themes and other MkDocs plugins."""

import fnmatch
import logging
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files

from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.inject.site_tools import LLMS_TXT
from mkdocs_webmcp.built.manifest.writer import Manifest
from mkdocs_webmcp.built.scan.pages import Page, read_page
from mkdocs_webmcp.built.site import Site, copy_path
from mkdocs_webmcp.forms.fence.macros import KeepBlocks
from mkdocs_webmcp.vocabulary import CONTROLS, behavior_of


def original_of(config: MkDocsConfig, path: Path) -> Path:
    """The file that its author edits. The monorepo plugin builds from copies in a temporary folder."""
    merger = getattr(config.plugins.get("monorepo"), "merger", None)
    for alias, folder in reversed(getattr(merger, "docs_dirs", [])):
        copies = Path(config.docs_dir, alias)
        if path.is_relative_to(copies):
            original = Path(os.path.normpath(folder), path.relative_to(copies))
            if os.path.isfile(original):  # noqa: PTH113 (it takes any name without raising)
                return original
    return path


def keep_blocks_from_macros(config: MkDocsConfig) -> None:
    for plugin in config.plugins.values():
        if any(kind.__module__.startswith("mkdocs_macros") for kind in type(plugin).__mro__):
            plugin.env.add_extension(KeepBlocks)


def copied_templates(config: MkDocsConfig) -> frozenset[str]:
    """MkDocs copies the templates of a `custom_dir` inside `docs_dir` into the site, like pages."""
    docs, theme = Path(config.docs_dir), Path(config.theme.custom_dir or config.docs_dir)
    if docs not in theme.parents:
        return frozenset()
    return frozenset(file.relative_to(docs).as_posix() for file in theme.rglob("*.htm*"))


def written_by_llmstxt(config: MkDocsConfig, files: Files) -> Iterator[str]:
    """The paths of the index and the Markdown copies that mkdocs-llmstxt writes."""
    for plugin in config.plugins.values():
        if type(plugin).__module__.startswith("mkdocs_llmstxt"):
            yield LLMS_TXT
            for entry in chain.from_iterable(plugin.config["sections"].values()):
                pattern = next(iter(entry)) if isinstance(entry, dict) else entry
                for uri in fnmatch.filter(files.src_uris, pattern) if "*" in pattern else [pattern]:
                    if file := files.get_file_from_path(uri):
                        yield copy_path(file.dest_uri)


def pages_in(
    items: Iterable[StructureItem], sections: tuple[str, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The path of each page in a `nav`, with the titles of the sections around it."""
    for item in items:
        if file := getattr(item, "file", None):
            yield file.dest_uri, sections
        # Plugins such as section-index make an item that is both a page and a section.
        if children := getattr(item, "children", None):
            yield from pages_in(children, (*sections, str(item.title or "")))


def before_encryption(site: Site, files: Files) -> Iterator[Page]:
    """The content of the pages that encryptcontent is about to encrypt. Nothing publishes it."""
    for file in files.documentation_pages():
        if file.page and hasattr(file.page, "encryptcontent"):
            yield read_page(site, file.dest_uri, (file.page.content or "").encode())


def encrypted_forms(page: Page, manifest: Manifest) -> Iterator[tuple[int, str]]:
    """A log level and a message for each form of `page` that the built site does not show."""
    shown = [tool for tool in manifest["tools"] if page.url in tool["pages"]]
    # A generated form outside the encrypted part brings the script for the others too.
    may_have_script = any(tool["behavior"] != "site-tool" for tool in shown)
    for form in page.registered:
        if any(tool["name"] == form.name for tool in shown):
            continue
        if may_have_script or behavior_of(form.tool).has_action:
            level, outcome = logging.INFO, "gets no script and is not in the manifest or the audit"
        else:
            level, outcome = logging.WARNING, "gets no script and will not work"
        fix = "move it to a page without a password"
        yield level, f"{quoted(form.name)}: encryptcontent encrypts this form, so it {outcome}; {fix}"


# Hides forms' controls from the plugins that turn a page into text and know no `data-search-exclude`.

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
