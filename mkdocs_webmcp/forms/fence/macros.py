"""Keeps a block's text away from the macros plugin, which would run its templates as the page's own."""

from collections.abc import Iterator
from typing import Any

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markdown.preprocessors import Preprocessor

from mkdocs_webmcp.forms.fence.fences import find_fences, mentions_block

_BREAK = "\ufdef"
"""A noncharacter. Within `{{` or `{%`, it keeps Jinja from seeing a tag."""


class KeepBlocks(Extension):
    """It works within Jinja, so it covers included files and any order of plugins. `raw` does no harm."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if not mentions_block(source):
            return source
        jinja, lines = self.environment, source.replace("\r\n", "\n").split("\n")
        for fence in list(find_fences(lines)):
            for at in range(fence.start + 1, fence.end - 1):
                for start in (
                    jinja.block_start_string,
                    jinja.variable_start_string,
                    jinja.comment_start_string,
                ):
                    while start[1:] and start in lines[at]:  # Two may overlap, as in {{{.
                        lines[at] = lines[at].replace(start, start[0] + _BREAK + start[1:])
        return "\n".join(lines)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type in ("data", "string")
            yield token._replace(value=token.value.replace(_BREAK, "")) if is_text else token


class KeepFromZensicalMacros(Preprocessor):
    """It is a preprocessor only so that it runs after every extension has loaded."""

    def run(self, lines: list[str]) -> list[str]:
        macros: Any = self.md.preprocessors["macros"] if "macros" in self.md.preprocessors else None  # noqa: SIM401
        extensions = getattr(getattr(macros, "config", None), "j2_extensions", None)
        if extensions is not None and KeepBlocks.identifier not in extensions:
            extensions.append(KeepBlocks.identifier)
        return lines
