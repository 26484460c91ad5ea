"""The answer to a form's defaults, for readers without scripts, for print and for search."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.elements import UNRESOLVED, element, verbatim
from mkdocs_webmcp.forms.spec.plan import Compiled, Link

ANSWER_BUDGET = 1_500


def first_answer(compiled: Compiled, language: str, diagnostics: Diagnostics) -> list[Element]:
    """The elements of the answer to the defaults. Notes for the audit if it is too long for an agent."""
    if compiled.plan.settings.get("curl"):
        return _first_command(compiled, language)
    if not compiled.plan.answers_in_page:
        return []
    behavior = compiled.spec["behavior"]
    try:
        text, trees = engine.for_builds().first_answer(tool_of(compiled, language))
    except engine.OutOfMemoryError as error:
        message = f"the form can answer only in a browser, since {error}; use a smaller table or less data"
        diagnostics.note((behavior,), "over-budget", message)
        return []
    if len(text) > ANSWER_BUDGET:
        diagnostics.note(
            (behavior,),
            "over-budget",
            f"its first answer has {len(text)} characters, which an agent may cut short; "
            f"{compiled.plan.how_to_shorten} to keep it to {ANSWER_BUDGET}",
        )
    return [element_of(tree) for tree in trees if tree]


def _first_command(compiled: Compiled, language: str) -> list[Element]:
    """Draws the `curl` command. The spec is wrapped in one without fields, which skips validation."""
    spec = {"version": compiled.spec["version"], "behavior": "curl", "fields": [], "curl": compiled.spec}
    urls = {"target": _address(link)} if (link := compiled.plan.links.get("target")) else {}
    _, trees = engine.for_builds().first_answer(
        engine.Tool.holding(spec, language, compiled.plan.files, urls)
    )
    return [element_of(tree) for tree in trees if tree]


def _address(link: Link) -> str:
    """The URL to show until the page's script, which knows the site's address, replaces it."""
    url = link.file + link.rest
    if url.startswith("//"):
        return f"https:{url}"
    if url.lower().startswith(("http:", "https:")):
        return url
    return f"<origin>{url}" if url.startswith("/") else f"<this-page>/{url}"


def tool_of(compiled: Compiled, language: str) -> engine.Tool:
    return engine.Tool.holding(compiled.spec, language, compiled.plan.files)


def element_of(tree: list[Any]) -> Element:
    tag, attributes, *children = tree
    if "href" in attributes:  # It is a URL already, which the generator must not take for a file's path.
        attributes = {**attributes, "href": "", UNRESOLVED: attributes["href"]}
    node = element(tag, attributes)
    # White space would show within code, and the page's script writes none either.
    node.tail = None
    for is_text, run in groupby(filter(None, children), key=lambda child: isinstance(child, str)):
        if not is_text:
            node.extend(map(element_of, run))
        elif len(node):
            node[-1].tail = verbatim("".join(run))
        else:
            node.text = verbatim("".join(run))
    return node
