"""What the "Try as an agent" panels show under `mkdocs serve`."""

import json
from typing import Any

from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.inject.registrations import registration_of
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site, url_of
from mkdocs_webmcp.wording import words


class InspectorFiles:
    def __init__(self, site: Site, auditor: Auditor) -> None:
        self._site = site
        self._auditor = auditor
        self._pages: dict[str, dict[str, dict[str, Any]]] = {}

    def add(self, page: Page) -> None:
        for form in page.registered:
            self._pages.setdefault(page.url, {})[form.name] = {
                "tool": registration_of(form.tool),
                "example": next(iter(form.examples), None),
                "findings": [],
                "words": words(page.lang)["arguments"],
            }

    def write(self) -> None:
        for finding in self._auditor.findings:
            for path in finding.pages:
                if entry := self._pages.get(url_of(path), {}).get(finding.tool):
                    entry["findings"].append(f"{finding.level}: {finding.message} [{finding.rule}]")
        if self._pages:
            assets.write_inspector(self._site.folder, json.dumps(self._pages))
