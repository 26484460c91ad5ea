"""The Markdown extension that turns blocks into forms."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from mkdocs_webmcp.forms.diagnostics import BlockError, Diagnostics, display_name
from mkdocs_webmcp.forms.fence.fences import Fence
from mkdocs_webmcp.forms.fence.locate import Origin, Source, place_of, with_snippets
from mkdocs_webmcp.forms.fence.misnamed import ReportMisnamedFences, ShowMisnamedFences
from mkdocs_webmcp.forms.fence.names import KeepNames
from mkdocs_webmcp.forms.fence.placement import (
    Document,
    PlaceTokens,
    ReplaceStrayTokens,
    RestoreShownFences,
    TakeFences,
    error_box,
)
from mkdocs_webmcp.forms.fence.zensical import zensical_page
from mkdocs_webmcp.forms.markup.elements import ACTION, UNRESOLVED
from mkdocs_webmcp.forms.page import FilesRead, PageContext
from mkdocs_webmcp.vocabulary import FILES, NAME
from mkdocs_webmcp.wording import words

PageOf = Callable[[Markdown], PageContext]
ErrorSink = Callable[[list[str]], None]

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_ID = re.compile(r"""\sid\s*=\s*["']?([^\s"'>]+)""", re.IGNORECASE)
_MISPLACED = (
    "a form cannot stand here; leave a blank line before and after the block, "
    "and give any HTML element around it the attribute 'markdown' (md_in_html)"
)


class WebMCPExtension(Extension):
    """Turns `webmcp-form` blocks into forms.

    A generator's plugin passes `page_of`, `on_problems` and `on_block`. Without them, the settings describe
    the page, and a broken block raises `BlockError`.
    """

    def __init__(
        self,
        page_of: PageOf | None = None,
        on_problems: ErrorSink | None = None,
        on_block: Callable[[Origin], None] = lambda origin: None,
        site_tools: bool | None = None,
        serving: bool = False,
        **settings: Any,
    ):
        self.config = {
            "docs_dir": [".", "The folder that the paths in a block start from"],
            "language": ["en", "The language of the form's own words"],
        }
        super().__init__(**settings)
        self.page_of = page_of or self._page_without_plugin
        self.on_problems = on_problems or _raise
        self.on_block = on_block
        self.site_tools = site_tools
        self.serving = serving

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        document = Document()
        # Without a plugin, nothing says whether the site tools will be added after the build.
        if self.site_tools is not False:
            md.preprocessors.register(KeepNames(md, languages=bool(self.site_tools)), "webmcp_names", 100)
        # After Snippets (32), before any other reader of fences.
        misnamed = ReportMisnamedFences(
            md, lambda lines: _sources_reader(md, self.page_of(md), lines)(), self.serving
        )
        md.preprocessors.register(misnamed, "webmcp_misnamed", 31.6)
        md.preprocessors.register(TakeFences(md, document), "webmcp", 31.5)
        # Just before paragraphs, when every container has taken off its indentation.
        md.parser.blockprocessors.register(PlaceTokens(md, document), "webmcp", 11)
        # Before code is highlighted (30).
        md.treeprocessors.register(RestoreShownFences(md, document), "webmcp_shown", 31)
        # After attr_list, abbr and smarty, which would rewrite a form's text; before links are resolved.
        md.treeprocessors.register(_RenderForms(md, document, self), "webmcp", 5.5)
        md.treeprocessors.register(_CompleteURLs(md, document), "webmcp_urls", -5)
        # After raw HTML is back (30).
        md.postprocessors.register(ReplaceStrayTokens(md, document), "webmcp", 5)
        md.postprocessors.register(ShowMisnamedFences(md, misnamed.boxes), "webmcp_misnamed", 5)

    def _page_without_plugin(self, md: Markdown) -> PageContext:
        docs_dir = Path(self.getConfig("docs_dir")).absolute()
        return zensical_page(md) or PageContext(docs_dir, language=self.getConfig("language"))


def _raise(messages: list[str]) -> None:
    raise BlockError("\n".join(messages))


class _RenderForms(Treeprocessor):
    def __init__(self, md: Markdown, document: Document, extension: WebMCPExtension) -> None:
        super().__init__(md)
        self.document = document
        self.extension = extension

    def run(self, root: Element) -> None:
        document = self.document
        if len(document.shown) == len(document.fences):
            return
        # Only a site with a form pays for importing pydantic.
        from mkdocs_webmcp.forms.markup.controls import FieldWriter
        from mkdocs_webmcp.forms.markup.inline import InlineMarkdown
        from mkdocs_webmcp.forms.render import render_block
        from mkdocs_webmcp.forms.tables.files import table_after

        page, inline = self.extension.page_of(self.md), InlineMarkdown(self.md)
        page = replace(page, has_copy=self.extension.site_tools is not False)
        if page.titled_by_heading and (heading := root.find("h1")) is not None:
            page = replace(page, title=inline.plain_text(heading))
        page = replace(
            page, ids=partial(_ids_in, root, self.md, inline.plain_text), tool_names=partial(_names_in, root)
        )
        levels = _heading_levels(root)
        writer = FieldWriter(inline, words(page.language)["markup"])

        sources = _sources_reader(self.md, page, document.lines)
        copies_seen, all_messages = Counter[object](), []
        for index, fence in enumerate(document.fences):
            if index in document.shown:
                continue
            place = _locator(fence, copies_seen[fence.body, fence.problem], sources)
            copies_seen[fence.body, fence.problem] += 1
            diagnostics, rendered = Diagnostics(), None
            page = replace(page, files_read=FilesRead())
            if fence.problem or index not in document.slots:
                diagnostics.add((), fence.problem or _MISPLACED)
            else:
                slot = document.slots[index]
                page = replace(
                    page,
                    next_table=partial(table_after, slot, root, self.md),
                    heading_level=levels.get(slot, 2),
                )
                rendered = render_block("\n".join(fence.body) + "\n", page, writer, diagnostics)
            forms = rendered.forms if rendered else []
            # A block without a tool is reported too, so that `serve` watches its files.
            for tool, own in [(form.attrib[NAME], own) for form, own in forms] or [("", diagnostics)]:
                self.extension.on_block(Origin(page.uri, tool, own, place, sources, page.files_read.paths))
            for form, _ in forms if page.files_read.published_whole else ():
                form.set(FILES, json.dumps(page.files_read.published_whole))
            if rendered:
                node = rendered.element
            else:
                messages = [
                    problem.located(place)
                    for problem in sorted(
                        diagnostics.errors, key=lambda problem: (problem.file or "", problem.line)
                    )
                ]
                all_messages += messages
                node = error_box("This webmcp-form block has errors", messages)
            if index in document.slots:
                _rank_headings(node, page.heading_level)
                _replace_with(document.slots[index], node)
            else:
                document.stand_ins[index] = self.md.serializer(node)
        if all_messages:
            self.extension.on_problems(all_messages)


def _sources_reader(md: Markdown, page: PageContext, lines: list[str]) -> Callable[[], list[Source]]:
    """A lazy reader of the page's sources. It lives until the build ends, so it must not keep `md`."""
    snippets: Any = md.preprocessors["snippet"] if "snippet" in md.preprocessors else None  # noqa: SIM401

    @cache
    def read() -> list[Source]:
        if page.source:
            source = Source.of(display_name(page.original(page.docs_dir / page.uri)), page.source())
        else:
            source = Source.of("<markdown>", "\n".join(lines))
        return with_snippets(source, snippets.get_snippet_path) if snippets else [source]

    return read


def _locator(fence: Fence, earlier_copies: int, sources: Callable[[], list[Source]]) -> Callable[[int], str]:
    return lambda line: place_of(line, fence, earlier_copies, sources())


def _heading_levels(root: Element) -> dict[Element, int]:
    """For the slot of each form: one level under the author's last heading before it."""
    levels, level = {}, 2
    for node in root.iter():
        if node.tag in _LEVELS:
            level = min(_LEVELS[node.tag] + 1, 6)
        elif node.tag == "form":
            levels[node] = level
    return levels


def _rank_headings(form: Element, level: int) -> None:
    """Gives the headings of a form's settings their level."""
    for heading in form.findall(".//h2[@class='webmcp-name']"):
        heading.tag = f"h{level}"


def _ids_in(root: Element, md: Markdown, text_of: Callable[[Element], str]) -> set[str]:
    """With those that the toc extension is about to give, so that links to the author's headings hold."""
    ids = {node.attrib["id"] for node in root.iterfind(".//*[@id]")}
    if "toc" in md.treeprocessors:
        toc: Any = md.treeprocessors["toc"]
        unnamed = (node for node in root.iter() if node.tag in _LEVELS and "id" not in node.attrib)
        ids |= {toc.slugify(text_of(node), toc.sep) for node in unnamed}
    raw = (block for block in md.htmlStash.rawHtmlBlocks if isinstance(block, str))
    return ids.union(*map(_ID.findall, raw))


def _names_in(root: Element) -> set[str]:
    return {form.attrib[NAME] for form in root.iterfind(f".//form[@{NAME}]")}


def _replace_with(slot: Element, node: Element) -> None:
    slot.tag, slot.attrib, slot.text = node.tag, node.attrib, node.text
    slot[:0] = list(node)


class _CompleteURLs(Treeprocessor):
    """Appends the rest of each URL, and sets `action`, after the generator has resolved the links."""

    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md)
        self.document = document

    def run(self, root: Element) -> None:
        for slot in self.document.slots.values():
            for anchor in slot.iterfind(f".//a[@{UNRESOLVED}]"):
                anchor.attrib["href"] += anchor.attrib.pop(UNRESOLVED)
            for form in list(slot.iter("form")):
                for anchor in form.findall(f"a[@{ACTION}]"):
                    form.set("action", anchor.attrib["href"])
                    form.remove(anchor)
