"""Wires the extension and the post-build step into MkDocs."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as DocsPage

from mkdocs_webmcp.audit.auditor import WAIVER, Auditor, Finding
from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.inject.injector import Injection
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Nav, Site, SiteError
from mkdocs_webmcp.forms.fence.extension import WebMCPExtension
from mkdocs_webmcp.forms.fence.locate import Origin
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.wiring import build_log, neighbours
from mkdocs_webmcp.wiring.config import WebMCPConfig
from mkdocs_webmcp.wiring.neighbours import ControlsStash, is_installed
from mkdocs_webmcp.wiring.postbuild import finish_site

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("webmcp")


def _language_of(config: MkDocsConfig) -> str:
    return str(config.theme.get("language") or config.theme.get("locale") or "en")


class WebMCPPlugin(BasePlugin[WebMCPConfig]):
    def __init__(self) -> None:
        self._serving = False
        self._dirty = False
        self._controls = ControlsStash()
        self._problems: dict[str, None] = {}
        self._sources = build_log.Sources()
        self._watch = OutsideWatch()
        self._encrypted: list[Page] = []
        self._nav: Nav = {}
        self._generated: set[str] = set()
        self._current_file: File | None = None
        """The source of the page that MkDocs is converting, or passing to the theme."""
        # static-i18n builds each further language inside the first build's last hook.
        self._open_builds: list[Site] = []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"
        self._dirty = dirty

    def on_serve(self, server: "LiveReloadServer", /, **_: Any) -> None:
        self._watch.start(server)

    def on_config(self, config: MkDocsConfig) -> None:
        if not self.config.enabled:
            return
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [
            one for one in extensions if one != "mkdocs_webmcp" and type(one) is not WebMCPExtension
        ]
        extensions.append(
            WebMCPExtension(
                self._page_of, self._note_problems, self._note_block, self.config.site_tools, self._serving
            )
        )

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._mkdocs = config
        if self.config.enabled:
            neighbours.keep_blocks_from_macros(config)
        self._problems = {}
        self._current_file = None
        if not self._open_builds:
            self._sources = build_log.Sources()
            self._encrypted = []
            self._nav = {}
            self._generated = set()
        url = config.site_url and f"{config.site_url.rstrip('/')}/"  # mike adds a version without the slash.
        templates = neighbours.copied_templates(config)
        self._open_builds.append(Site(Path(config.site_dir), config.site_name, url, templates))

    @event_priority(-1000)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._files = files

    @event_priority(-1000)  # After the plugins that arrange or translate it.
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        language = _language_of(config) if len(self._open_builds) > 1 else None
        for path, sections in neighbours.pages_in(nav):
            self._nav.setdefault(path, (language, *sections) if language else sections)

    @event_priority(1000)  # Before any plugin that converts Markdown of its own for the page.
    def on_pre_page(self, page: DocsPage, /, **_: Any) -> None:
        self._current_file = page.file

    @event_priority(1)
    def _hide_from_llmstxt(self, html: str, /, *, config: MkDocsConfig, **_: Any) -> str:
        return self._controls.take_out(html) if is_installed(config, "mkdocs_llmstxt") else html

    @event_priority(-1)
    def _show_after_llmstxt(self, html: str, /, **_: Any) -> str:
        return self._controls.put_back(html)

    on_page_content = CombinedEvent(_hide_from_llmstxt, _show_after_llmstxt)

    @event_priority(1)
    def _hide_from_search(self, context: Any, /, *, page: DocsPage, config: MkDocsConfig, **_: Any) -> None:
        if page.content and is_installed(config, "mkdocs.contrib.search"):
            page.content = self._controls.take_out(page.content)

    @event_priority(-1)
    def _show_after_search(self, context: Any, /, *, page: DocsPage, **_: Any) -> None:
        page.content = page.content and self._controls.put_back(page.content)

    @event_priority(1000)
    def _note_page(self, context: Any, /, *, page: DocsPage, **_: Any) -> None:
        self._current_file = page.file

    on_page_context: CombinedEvent[..., None] = CombinedEvent(
        _note_page, _hide_from_search, _show_after_search
    )

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Fails the build if any block has errors. MkDocs has converted every page by now."""
        self._current_file = None
        self._sources.add_pages(config, files)
        self._generated.update(neighbours.written_by_llmstxt(config, files))
        self._encrypted += neighbours.before_encryption(self._open_builds[-1], files)
        self._fail_on(list(self._problems))

    @event_priority(-1000)  # After every plugin that writes or rewrites pages.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = replace(self._open_builds.pop(), nav=self._nav, generated=frozenset(self._generated))
        if self._open_builds or not self.config.enabled:
            return
        auditor = Auditor(site, self.config.audit)
        injection = Injection(
            self.config.styles,
            self.config.site_tools,
            self.config.origin_trial,
            self.config.registration,
            self._serving,
            self.config.mcp_url,
            self.config.page_menu,
        )
        if injection.site_tools and not site_tools.search_index(site):
            log.warning(site_tools.NO_INDEX)
        try:
            result = finish_site(
                site, auditor, injection, self.config.manifest, self._dirty, self._place_of, self._encrypted
            )
        except (SiteError, OSError) as error:
            raise PluginError(f"webmcp: {error}") from error
        build_log.log_pages(result, self._encrypted, self._sources)
        build_log.log_audit(auditor, self._sources)
        self._fail_on(build_log.waiver_problems(auditor, self._sources))

    def on_build_error(self, *, error: Exception) -> None:
        self._open_builds.clear()

    def _fail_on(self, problems: list[str]) -> None:
        for message in problems:
            log.error(message)
        # While serving, a broken block shows its messages in the page, and the rest stays usable.
        if problems and not self._serving:
            errors = "errors" if len(problems) > 1 else "error"
            raise PluginError(f"webmcp: {len(problems)} {errors} in the site's forms")

    def _place_of(self, finding: Finding) -> str:
        if finding.rule == WAIVER:
            return self._sources.place_of_waiver(finding.pages[0], finding.tool)
        return self._sources.place_of_finding(finding)

    def _note_block(self, block: Origin) -> None:
        self._sources.add_block(block)
        if self._serving:
            self._watch.add(block, self._mkdocs.docs_dir)

    def _note_problems(self, messages: list[str]) -> None:
        self._problems |= dict.fromkeys(messages)

    def _page_of(self, md: Markdown) -> PageContext:
        config = self._mkdocs
        site: dict[str, Any] = {
            "docs_dir": Path(config.docs_dir),
            "project_dir": Path(config.config_file_path).absolute().parent
            if config.config_file_path
            else None,
            "language": _language_of(config),
            "extra": config.extra,
            "published": self._published,
            "original": self._original,
        }
        file = self._file_of(md)
        if file is None or file.page is None:
            return PageContext(**site)
        page = file.page
        return PageContext(
            **site,
            uri=file.src_uri,
            source=lambda: file.content_string,
            url=page.url,
            url_of=lambda uri: self._files.src_uris[uri].url_relative_to(file),
            title=str(page.title or ""),
            titled_by_heading="title" not in page.meta and "title" not in vars(page),
        )

    def _file_of(self, md: Markdown) -> File | None:
        # A blog's excerpt is rendered for another page, so only MkDocs' link resolver knows its source.
        if "relpath" in md.treeprocessors:
            return getattr(md.treeprocessors["relpath"], "file", None)
        return self._current_file

    def _published(self, uri: str) -> Path | None:
        file = self._files.get_file_from_path(uri)
        if file is None or file.inclusion.is_excluded():
            return None
        return self._original(Path(file.abs_src_path or file.abs_dest_path))

    def _original(self, path: Path) -> Path:
        return neighbours.original_of(self._mkdocs, path)


# MkDocs watches only the docs folder, and a block's snippet, data or schema may be outside it.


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
