"""The Markdown extension, `mkdocs_webmcp`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from mkdocs_webmcp.forms.elements import ACTION, UNRESOLVED, element
from mkdocs_webmcp.forms.faults import BlockError, Fault
from mkdocs_webmcp.forms.locate import Source, display_name, locate, with_snippets
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.placement import Document, PlaceTokens, RestoreShownFences, TakeFences
from mkdocs_webmcp.forms.zensical import zensical_page
from mkdocs_webmcp.vocabulary import words

PageOf = Callable[[Markdown], PageContext]
FaultSink = Callable[[list[str]], None]

_MISPLACED = (
    "a form cannot stand here; leave a blank line before and after the block, "
    "and give any HTML element around it the attribute 'markdown' (md_in_html)"
)


class WebMCPExtension(Extension):
    """Turns `webmcp-form` blocks into forms.

    A generator's plugin passes `page_of` and `on_faults`. Without them, the settings describe
    the page, and a faulty block raises `BlockError`.
    """

    def __init__(self, page_of: PageOf | None = None, on_faults: FaultSink | None = None, **settings: Any):
        self.config = {
            "docs_dir": [".", "The folder that the paths in a block start from"],
            "language": ["en", "The language of the form's own words"],
        }
        super().__init__(**settings)
        self.page_of = page_of or self._page_without_plugin
        self.on_faults = on_faults or _raise

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        document = Document()
        # After Snippets (32), before any other reader of fences.
        md.preprocessors.register(TakeFences(md, document), "webmcp", 31.5)
        # Just before paragraphs, when every container has taken off its indentation.
        md.parser.blockprocessors.register(PlaceTokens(md, document), "webmcp", 11)
        # Before code is highlighted (30).
        md.treeprocessors.register(RestoreShownFences(md, document), "webmcp_shown", 31)
        # After attr_list, abbr and smarty, which would rewrite a form's text; before links are resolved.
        md.treeprocessors.register(_RenderForms(md, document, self), "webmcp", 5.5)
        md.treeprocessors.register(_CompleteURLs(md, document), "webmcp_urls", -5)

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
        from mkdocs_webmcp.forms.controls import FieldWriter
        from mkdocs_webmcp.forms.inline import InlineMarkdown
        from mkdocs_webmcp.forms.render import render_block

        page, inline = self.extension.page_of(self.md), InlineMarkdown(self.md)
        if page.titled_by_heading and (heading := root.find("h1")) is not None:
            page = replace(page, title=inline.plain_text(heading))
        writer = FieldWriter(inline, words(page.language)["markup"])

        faults = {}
        for index, fence in enumerate(document.fences):
            if index in document.shown:
                continue
            if fence.fault or index not in document.slots:
                faults[index] = [Fault(fence.fault or _MISPLACED)]
            elif isinstance(form := render_block("\n".join(fence.body) + "\n", page, writer), list):
                faults[index] = form
            else:
                _become(document.slots[index], form)
        if faults:
            self._report(faults, page)

    def _report(self, faults: dict[int, list[Fault]], page: PageContext) -> None:
        sources, twins, everything = self._sources(page), Counter[object](), []
        for index, found in faults.items():
            fence = self.document.fences[index]
            messages = [locate(fault, fence, twins[fence.body, fence.fault], sources) for fault in found]
            twins[fence.body, fence.fault] += 1
            everything += messages
            if index in self.document.slots:
                listing = element("code", {}, text="\n".join(messages))
                _become(self.document.slots[index], element("pre", {"class": "webmcp-faults"}, listing))
        self.extension.on_faults(everything)

    def _sources(self, page: PageContext) -> list[Source]:
        if page.source:
            source = Source.of(display_name(page.docs_dir / page.uri), page.source())
        else:
            source = Source.of("<markdown>", "\n".join(self.document.lines))
        if "snippet" not in self.md.preprocessors:
            return [source]
        snippets: Any = self.md.preprocessors["snippet"]
        return with_snippets(source, snippets.get_snippet_path)


def _become(slot: Element, node: Element) -> None:
    slot.tag, slot.attrib, slot.text = node.tag, node.attrib, node.text
    slot[:0] = list(node)


class _CompleteURLs(Treeprocessor):
    """Once the generator has resolved the forms' anchors."""

    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md)
        self.document = document

    def run(self, root: Element) -> None:
        for form in self.document.slots.values():
            for anchor in form.findall("a"):
                anchor.attrib["href"] += anchor.attrib.pop(UNRESOLVED)
                if ACTION in anchor.attrib:
                    form.set("action", anchor.attrib["href"])
                    form.remove(anchor)
