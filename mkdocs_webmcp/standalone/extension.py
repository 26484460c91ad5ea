"""What `markdown_extensions: [mkdocs_webmcp]` loads."""

import re
import sys
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import Any

from markdown import Markdown
from markdown.postprocessors import Postprocessor

from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.forms.diagnostics import BlockError
from mkdocs_webmcp.forms.fence.extension import WebMCPExtension
from mkdocs_webmcp.forms.fence.macros import KeepFromZensicalMacros
from mkdocs_webmcp.forms.fence.zensical import rendering_context

# Reports a block's errors under Zensical, which has no log for extensions.


def print_errors(messages: list[str]) -> None:
    for message in messages:
        print(f"Error: {message}", file=sys.stderr, flush=True)


def fail_build(messages: list[str]) -> None:
    """Only an exception fails a build. Zensical still renders the other pages, so their errors show too."""
    print_errors(messages)
    _hide_traceback()
    raise BlockError("\n".join(messages))


@cache
def _hide_traceback() -> None:
    """Zensical raises a RuntimeError that quotes our exception. Any other one keeps its traceback."""
    show_traceback = sys.excepthook

    def show(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if kind is RuntimeError and f"{BlockError.__name__}: " in str(error).partition("\n")[0]:
            print("Build failed: the site's forms have the errors above.", file=sys.stderr)
        else:
            show_traceback(kind, error, traceback)

    sys.excepthook = show


# What `markdown_extensions: [mkdocs_webmcp]` loads.

_FORM_OR_ERROR = re.compile("toolname|data-webmcp-name|webmcp-faults", re.IGNORECASE)
_JSON_DEPTH_LIMIT = 128


class StandaloneExtension(WebMCPExtension):
    """Under Zensical, it also reports errors and makes forms answer in the preview, as the plugin would."""

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        super().extendMarkdown(md)
        if context := rendering_context(md):
            # Zensical does not tell extensions which of its commands is running.
            serving = sys.argv[1:2] == ["serve"]
            self.on_problems = print_errors if serving else fail_build
            md.preprocessors.register(KeepFromZensicalMacros(md), "webmcp_macros", 100)
            # Last, when the page's HTML is complete.
            md.postprocessors.register(_FinishPage(md, context, serving), "webmcp_zensical", -100)


class _FinishPage(Postprocessor):
    def __init__(self, md: Markdown, context: Any, serving: bool) -> None:
        super().__init__(md)
        self._context = context
        self._serving = serving

    def run(self, text: str) -> str:
        if not _FORM_OR_ERROR.search(text):
            return text
        page, config = self._context.page, self._context.config
        _keep_out_of_cache(page.meta)
        if not self._serving:
            return text
        from mkdocs_webmcp.standalone.preview import with_scripts  # A build does not pay for importing it.

        site = Site(Path(config["root_dir"], config["site_dir"]), url=config["site_url"] or "/")
        return with_scripts(text, site, page.url, config["theme"]["language"])


def _keep_out_of_cache(meta: dict[str, Any]) -> None:
    """Make Zensical render the page again on each run.

    `serve` and `build` share one cache, which knows nothing of data files. A cached page would keep an old
    table, lose the preview's scripts, or take an error box into a build that passes. Zensical has no switch
    for this, but it ignores an entry that it cannot read, and its JSON reader has a limit on depth.
    """
    nested: list[Any] = []
    for _ in range(_JSON_DEPTH_LIMIT):
        nested = [nested]
    meta["webmcp_uncached"] = nested
