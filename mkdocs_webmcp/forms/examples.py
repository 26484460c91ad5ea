"""Runs a block's `examples`."""

import re
from dataclasses import replace
from typing import Any

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.arguments import as_arguments
from mkdocs_webmcp.forms.block.model import Block, Example
from mkdocs_webmcp.forms.block.paths import walk
from mkdocs_webmcp.forms.diagnostics import Diagnostics, quoted
from mkdocs_webmcp.forms.markup.first_answer import tool_of
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.fields.compiler import spec_of
from mkdocs_webmcp.forms.spec.plan import Compiled, Link
from mkdocs_webmcp.vocabulary import IN_THE_CORE

_MOST_SHOWN = 600


def arguments_of(example: Example, block: Block) -> dict[str, Any]:
    return dict(as_arguments(block.fields, dict(example.args)))


def check_nested_defaults(compiled: Compiled, language: str, diagnostics: Diagnostics) -> None:
    """Asks the core whether it would take the default of each list and object from an agent."""

    for index, outer in enumerate(compiled.block.fields):
        for path, field in walk(outer, ("fields", index)):
            if field.is_nested and field.default:
                for problem in engine.for_builds().default_problems(spec_of(field), language)[:1]:
                    message = f"the default does not fit at {quoted(problem['field'])}; {problem['message']}"
                    diagnostics.add((*path, "default"), message)


def run_examples(compiled: Compiled, page: PageContext, diagnostics: Diagnostics) -> None:
    block, is_answered = compiled.block, compiled.spec["behavior"] in IN_THE_CORE
    for index, example in enumerate(block.examples):
        path = ("examples", index)
        if not is_answered and not example.invalid and (example.contains or example.equals is not None):
            diagnostics.add(
                path,
                "an example sends no request and runs no handler, so there is no answer to compare; "
                "remove 'contains' and 'equals'",
            )
            continue
        answer = _answer_to(example, compiled, page)
        if unmet := _unmet(example, answer):
            key, expected = unmet
            got = _shown(answer.text) if answer.text or is_answered else "no error"
            diagnostics.add(
                (*path, key), f"the example expected {expected}, but got {got}; correct it or the form"
            )


def usable_presets(compiled: Compiled, page: PageContext) -> list[Example]:
    """The examples without the arguments that the form refuses. The person fills in what one leaves empty."""
    usable = []
    for example in compiled.block.examples:
        while example.args:
            answer = _answer_to(example, compiled, page)
            paths = [problem["field"] for problem in answer.problems]
            refused = {
                name
                for name in example.args
                for path in paths
                if re.match(rf"{re.escape(name)}($|[.\[])", path)
            }
            if not refused:
                # A fault without a path is one of the whole body, such as two properties that clash.
                usable += [example] * (answer.status == "ok" or any(paths))
                break
            kept = {name: value for name, value in example.args.items() if name not in refused}
            example = example.model_copy(update={"args": kept})
    return usable


def _answer_to(example: Example, compiled: Compiled, page: PageContext) -> engine.Answer:
    urls = {role: _url_of(link, page) for role, link in compiled.plan.links.items()}
    tool = replace(tool_of(compiled, page.language), urls=urls)
    try:
        return engine.for_builds().example(tool, arguments_of(example, compiled.block))
    except engine.EngineError as error:
        return engine.Answer("error", f"Error: {error}")


def _url_of(link: Link, page: PageContext) -> str:
    url = page.url_of(page.resolve(link.file)) if link.file and page.url_of else link.file
    return engine.address_of(url + link.rest, engine.SOME_SITE + page.url)


def _unmet(example: Example, answer: engine.Answer) -> tuple[str, str] | None:
    """The example's key that the answer does not satisfy, and what that key asks for."""
    refused = [problem.get(key) for problem in answer.problems for key in ("field", "path")]
    if example.invalid and example.invalid not in refused:
        return "invalid", f"a refusal of '{example.invalid}'"
    if not example.invalid and answer.status != "ok":
        return "args", "an answer"
    if example.equals is not None and answer.text.rstrip("\n") != example.equals.rstrip("\n"):
        return "equals", _shown(example.equals.rstrip("\n"))
    missing = next((text for text in example.contains if text.rstrip("\n") not in answer.text), None)
    return None if missing is None else ("contains", f"an answer with {_shown(missing)}")


def _shown(text: str) -> str:
    """Quoted, so that line breaks and spaces can be seen."""
    return repr(text[:_MOST_SHOWN]) + "…" * (len(text) > _MOST_SHOWN)
