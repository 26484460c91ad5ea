"""Zensical runs Markdown extensions but no plugins, so the page comes from its rendering context."""

import posixpath
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from markdown import Markdown

from mkdocs_webmcp.forms.page import PageContext


def rendering_context(md: Markdown) -> Any:
    """What holds Zensical's `page` and `config`, or None under any other generator."""
    return md.preprocessors["rendering_context"] if "rendering_context" in md.preprocessors else None  # noqa: SIM401


def zensical_page(md: Markdown) -> PageContext | None:
    if not (context := rendering_context(md)):
        return None
    page, config = context.page, context.config
    docs_dir = Path(config["root_dir"], config["docs_dir"]).absolute()

    def url_of(uri: str) -> str:
        target = _built_url(PurePosixPath(uri), directory_urls=config["use_directory_urls"])
        relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page.url}"))
        return f"{relative}/" if target.endswith("/") else relative

    return PageContext(
        docs_dir,
        page.path,
        source=lambda: (docs_dir / page.path).read_text("utf-8-sig"),
        language=config["theme"]["language"],
        url=page.url,
        title=page.title or "",
        titled_by_heading="title" not in page.meta,
        extra=config["extra"],
        action_url=url_of,
        url_of=url_of,
        project_dir=Path(config["root_dir"]).absolute(),
    )


def _built_url(source: PurePosixPath, *, directory_urls: bool) -> str:
    if source.suffix != ".md":
        return quote(str(source))
    is_index = source.stem in ("index", "README")
    if directory_urls:
        return quote(f"{source.parent if is_index else source.with_suffix('')}/")
    return quote(str(source.with_name("index.html") if is_index else source.with_suffix(".html")))
