"""What a rule is given besides the form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.tools import Tool
from mkdocs_webmcp.built.site import Site

Messages = Iterator[str]
"""Each says what is wrong and how to fix it. Leave the page out, so that a shared form is reported once."""


@dataclass(frozen=True)
class Context:
    site: Site
    page: Page
    earlier: dict[tuple[str, str], tuple[Tool, str]]
    """For each language and name, the first tool seen on an earlier page, and that page's URL."""
    served: dict[str, set[str]]
    """For each language, the names of the earlier pages' tools that an MCP client can run."""


def words_in(text: str) -> list[str]:
    """In lower case. `payNow` and `pay-now` are two words, and `payload` is one."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
