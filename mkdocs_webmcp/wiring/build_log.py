"""Logs what the step after a build found, naming the sources that an author edits."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import Files

from mkdocs_webmcp.audit.auditor import Auditor, Finding
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.forms.diagnostics import display_name
from mkdocs_webmcp.forms.fence.locate import Origin, Source, last_mention, place_of_finding, place_of_waiver
from mkdocs_webmcp.wiring import neighbours
from mkdocs_webmcp.wiring.postbuild import Survey

log = get_plugin_logger("webmcp")


class Sources:
    """Maps the path of a built page back to its Markdown file and its blocks."""

    def __init__(self) -> None:
        self._uris: dict[str, str] = {}
        self._blocks: dict[str, list[Origin]] = {}

    def add_block(self, block: Origin) -> None:
        self._blocks.setdefault(block.uri, []).append(block)

    def add_pages(self, config: MkDocsConfig, files: Files) -> None:
        self._config, self._files = config, files
        self._uris |= {file.dest_uri: file.src_uri for file in files.documentation_pages()}

    def name_of(self, path: str) -> str:
        if path not in self._uris:
            return path
        return display_name(
            neighbours.original_of(self._config, Path(self._config.docs_dir, self._uris[path]))
        )

    def place_of_finding(self, finding: Finding) -> str:
        # A theme's form is on the 404 page too, which has no source.
        path = next((path for path in finding.pages if path in self._uris), finding.pages[0])
        if place := place_of_finding(self._blocks_of(path, finding.tool), finding.rule, finding.message):
            return place
        return (
            self._place_of_name(path, finding.tool)
            if finding.rule == "duplicate-name"
            else self.name_of(path)
        )

    def place_of_waiver(self, path: str, tool: str) -> str:
        return place_of_waiver(self._blocks_of(path, tool)) or self._place_of_name(path, tool)

    def _blocks_of(self, path: str, tool: str) -> list[Origin]:
        return [block for block in self._blocks.get(self._uris.get(path, ""), ()) if block.tool == tool]

    def _place_of_name(self, path: str, tool: str) -> str:
        file = self._files.get_file_from_path(self._uris.get(path, ""))
        if file and (place := last_mention(Source.of(self.name_of(path), file.content_string), tool)):
            return place
        blocks = self._blocks_of(path, tool)
        return blocks[0].place_of(0) if blocks else self.name_of(path)


def log_pages(result: Survey, encrypted: list[Page], sources: Sources) -> None:
    """Logs the pages whose forms could not be read, and the files that were left out."""
    for message in result.partial_files:
        log.info(message)
    for page in result.troubled:
        log.log(logging.WARNING if page.data.strip() else logging.INFO, f"{page.path} {page.trouble}")
    for page in encrypted:
        for level, message in neighbours.encrypted_forms(page, result.manifest):
            log.log(level, f"{sources.name_of(page.path)}: {message}")


def log_audit(auditor: Auditor, sources: Sources) -> None:
    for finding in auditor.findings:
        level = logging.WARNING if finding.level == "warn" else logging.INFO
        log.log(level, finding.describe(sources.place_of_finding(finding)))
    if auditor.waived:
        rules = ", ".join(sorted({finding.rule for finding in auditor.waived}))
        log.info(f"Waived audit findings: {len(auditor.waived)} ({rules})")


def waiver_problems(auditor: Auditor, sources: Sources) -> list[str]:
    return [
        f"{sources.place_of_waiver(path, tool)}: {problem}"
        for problem, (path, tool) in auditor.unknown_waivers.items()
    ]
