"""Text in a block that is valid, but probably does not do what its author meant."""

import re

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext

_TEMPLATE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
_HOST = re.compile(r"(?:[\w-]+\.)+([a-z]{2,})(?=[:/?#]|$)|(?:localhost|[\d.]{7,15}):\d", re.IGNORECASE)
_COMMON_DOMAINS = frozenset(
    {"com", "org", "net", "io", "dev", "app", "edu", "gov", "co", "de", "fr", "uk", "jp"}
)
_PAGE_SUFFIXES = frozenset({"md", "html", "htm", "php", "asp", "aspx", "jsp", "cgi", "json", "pdf", "zip"})


def note_literal_templates(block: Block, diagnostics: Diagnostics) -> None:
    texts: dict[KeyPath, str | None] = {("action",): None if block.fetch else block.action}
    for index, field in enumerate(block.fields):
        texts["fields", index, "default"] = " ".join(one for one in field.default if isinstance(one, str))
    for path, text in texts.items():
        if found := _TEMPLATE.search(text or ""):
            fix = "use 'link' or 'fetch' to build a URL" if path == ("action",) else "use 'default_from'"
            message = f"'{path[-1]}' is not a template, so {quoted(found[0])} is sent as it stands; {fix}"
            diagnostics.note(path, "likely-slip", message)


def note_accidental_path(key: str, url: str, page: PageContext, diagnostics: Diagnostics) -> None:
    """Reports a URL such as `example.com/a`, which a browser would take for a path on this site."""
    path = re.split("[?#]", url)[0]
    host = _HOST.match(path)
    if re.match(r"""[“”„‘’«‹<"'`]|\[[^\]]*\]\(""", path):
        rule, fix = "accidental-path", f"remove the {path[0]} and what closes it"
    elif re.match(r"https?(;?//|\s)", path, re.IGNORECASE):
        rule, fix = "accidental-path", "start it with https://"
    elif re.fullmatch(r"[^/:@]+@[\w.-]+\.[a-z]+", path, re.IGNORECASE):
        rule, fix = "accidental-path", "start it with mailto:"
    elif host and (host[1] or "").lower() not in _PAGE_SUFFIXES and not _is_in_docs(host[0], page):
        is_certain = not host[1] or host[1].lower() in _COMMON_DOMAINS
        rule = "accidental-path" if is_certain else "likely-slip"
        fix = "start it with https://, or with ./ if a path is meant"
    else:
        return
    diagnostics.note((key,), rule, f"the {key} {quoted(url)} leads to a path on this site; {fix}")


def _is_in_docs(name: str, page: PageContext) -> bool:
    folder = (page.docs_dir / page.uri).parent
    return len(name) < 200 and any((one / name).exists() for one in (folder, page.docs_dir))
