"""Shows each live form of the manual in a tab, beside tabs for its source and its data files.

The pages hold each block once, as plain Markdown, so they also read well on GitHub.
"""

import re
from pathlib import Path
from textwrap import indent

from mkdocs.structure.pages import Page

from mkdocs_webmcp.forms.fence.fences import find_fences

_DATA_FILE = re.compile(r"\bdata/[\w.-]+\.\w+")
_SOURCE = re.compile(r'<div class="language-\w+ highlight"><pre|<label(?= for="__tabbed)')
_LOOKUP_TABLE = re.compile(r"<table data-webmcp-table.*?</table>", re.DOTALL)
_FIRST_CELL = re.compile(r"(<tr>\s*<td[^>]*>)(.*?)(?=</td>)")


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    lines = markdown.split("\n")
    folder = Path(page.file.src_dir or "", page.file.src_uri).parent
    for fence in reversed(list(find_fences(lines))):
        block, above = "\n".join(lines[fence.start : fence.end]), "\n".join(lines[: fence.start])
        # A file that several blocks use is shown with the first.
        files = [folder / name for name in _DATA_FILE.findall(block) if f"file: {name}" not in above]
        lines[fence.start : fence.end] = [_in_tabs(block, files)]
        page.meta["hide"] = ["toc"]  # Makes room for the source's long lines.
    return "\n".join(lines)


def on_page_content(html: str, page: Page, **_: object) -> str:
    """Keeps the gallery's search results short. Material quotes a whole code block, or a whole table."""
    if not page.file.src_uri.startswith("gallery/"):
        return html
    html = _SOURCE.sub(r"\g<0> data-search-exclude", html)
    # A paragraph in each row divides the table's text, so that only the rows that match are quoted.
    return _LOOKUP_TABLE.sub(lambda table: _FIRST_CELL.sub(r'\1<p style="margin: 0">\2</p>', table[0]), html)


def _in_tabs(block: str, files: list[Path]) -> str:
    tabs = {"Form": block, "Source": f"````markdown\n{block}\n````"}
    for file in files:
        tabs[file.name] = f"```{file.suffix[1:]}\n{file.read_text('utf-8')}```"
    return "\n\n".join(f'=== "{label}"\n\n{indent(text, "    ")}' for label, text in tabs.items())
