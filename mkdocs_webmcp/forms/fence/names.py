"""Writes icons' shortcodes and code blocks' languages into the HTML, for the pages' Markdown copies.

This module patches two objects of PyMdown Extensions, because neither public setting can do the job:

- Highlight ignores `pygments_lang_class` when only SuperFences has loaded it. Listing Highlight in the
  site's extensions would make the setting count, but would also change every indented code block.
- Emoji reads `emoji_generator` once, as it loads. Under Zensical there is no plugin to wrap that setting
  beforehand, and one Markdown extension cannot change another's configuration.
"""

from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from mkdocs_webmcp.vocabulary import ICON


class KeepNames(Preprocessor):
    """Applies the patches. It is a preprocessor only so that it runs after every extension has loaded."""

    def __init__(self, md: Markdown, languages: bool) -> None:
        super().__init__(md)
        self._languages = languages
        self._done = False

    def run(self, lines: list[str]) -> list[str]:
        if not self._done:
            self._done = True
            if "emoji" in self.md.inlinePatterns:
                _name_icons(self.md.inlinePatterns["emoji"])
            for extension in self.md.registeredExtensions if self._languages else ():
                if hasattr(extension, "get_pymdownx_highlight_settings"):
                    _name_languages(extension)
        return lines


def _name_languages(highlight: Any) -> None:
    settings = highlight.get_pymdownx_highlight_settings
    highlight.get_pymdownx_highlight_settings = lambda: settings() | {"pygments_lang_class": True}


def _name_icons(pattern: Any) -> None:
    draw = getattr(pattern, "generator", None)

    def draw_and_name(index: str, shortname: str, *rest: Any) -> Any:
        icon = draw and draw(index, shortname, *rest)
        if isinstance(icon, Element) and icon.tag != "img":
            icon.set(ICON, shortname.strip(":"))
        return icon

    pattern.generator = draw_and_name
