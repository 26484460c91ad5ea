"""Makes a page's forms answer under `zensical serve`, where nothing runs after the build.

The page's content goes through `inject` as a site of one page. The files that this adds are then copied to
the folder that Zensical serves, and which it empties before each build.
"""

import json
from dataclasses import replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.inject.injector import Injection
from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.wiring.postbuild import survey


def with_scripts(content: str, site: Site, url: str, language: str) -> str:
    """`content` is the HTML of the page at `url`, without the theme."""
    # With this base, the added URLs start at the server's root. Zensical would rewrite relative ones.
    base = escape(site.mount + url)
    head = f'<html lang="{escape(language)}"><head><meta charset="utf-8"><base href="{base}"></head><body>'
    with TemporaryDirectory() as folder:
        scratch = replace(site, folder=Path(folder))
        page = scratch.folder / unquote(url) / ("" if url.endswith(".html") else "index.html")
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_bytes((head + content).encode())
        survey(scratch, Auditor(scratch, {}), Injection(inspector=True))
        injected = page.read_bytes().decode().removeprefix(head)
        page.unlink()
        (scratch.folder / catalog.PATH).unlink(missing_ok=True)  # It would list this page's tools alone.
        _publish(scratch.folder, site.folder)
    return injected


def _publish(scratch: Path, served: Path) -> None:
    for source in filter(Path.is_file, scratch.rglob("*")):
        name = source.relative_to(scratch).as_posix()
        target, data = served / name, source.read_bytes()
        if target.is_file():
            if name != assets.path("inspector.json"):
                continue  # The others are named by their contents.
            data = json.dumps(json.loads(target.read_bytes()) | json.loads(data)).encode()
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
