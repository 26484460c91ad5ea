"""`notes`: what is shown beside an answer, and never copied with it."""

import re
from typing import Any

from mkdocs_webmcp.forms.block.model import Field, Note
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.spec.behaviors.requests import REPLY
from mkdocs_webmcp.forms.spec.marks import marked_markdown
from mkdocs_webmcp.forms.spec.note_compiler import NoteCompiler, url_in_note
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.needs import as_check
from mkdocs_webmcp.forms.spec.templates.variables import variable_name

_FAILED = Field(name="failed", type="checkbox")
_TESTS_FOR_FAILURE = re.compile(r"\bstatus\s*(==|>=?)\s*[45]\d\d")


def compile_notes(context: BlockContext) -> list[dict[str, Any]]:
    notes = []
    for index, note in enumerate(context.block.notes):
        try:
            notes.append(_note(note, context, ("notes", index)))
        except InputError as error:
            context.diagnostics.add(("notes", index, "text"), error.message)
    return notes


def _note(note: Note, context: BlockContext, path: KeyPath) -> dict[str, Any]:
    source = marked_markdown(
        note.text, context.render_inline, context.marks, lambda href: url_in_note(href, context.page)
    )
    outcome = _outcome(context)
    of_text, of_condition = context.compiler(NoteCompiler, more=outcome), context.compiler(more=outcome)
    assert isinstance(of_text, NoteCompiler)
    of_text.context = context
    compiled = {"level": note.level, "text": context.template(source, (*path, "text"), of_text)}
    if note.condition:
        tree = context.template(note.condition, (*path, "if"), of_condition, expression=True)
        compiled["if"] = as_check(tree)
    names = {field.name for field in outcome}
    if reads := names & (of_text.fields_used | of_condition.fields_used):
        compiled["reads"] = sorted(reads)
    if _FAILED.name in names & of_condition.fields_used:
        compiled["followsFailure"] = True
    elif "status" in reads and _waits_for_failure(note, context):
        message = "the note is only tried after a success; begin its 'if' with 'failed and'"
        context.diagnostics.note((*path, "if"), "likely-slip", message)
    return compiled


def _outcome(context: BlockContext) -> list[Field]:
    """The variables that tell how a request ended. The block's own names win."""
    taken = {*(variable_name(field.name) for field in context.block.fields), *context.data, *context.lets}
    return [field for field in (*REPLY, _FAILED) if context.block.fetch and field.name not in taken]


def _waits_for_failure(note: Note, context: BlockContext) -> bool:
    """With `success_if`, any status may be a success."""
    fetch = context.block.fetch
    return bool(fetch and not fetch.success_if and _TESTS_FOR_FAILURE.search(note.condition or ""))
