"""`output`: a template's text is the answer, or several are, each in a part of its own."""

from typing import Any

from mkdocs_webmcp.forms.block.model import Part
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.spec.marks import ColouringCompiler
from mkdocs_webmcp.forms.spec.plan import Draft, Plan
from mkdocs_webmcp.forms.spec.templates.quoting import note_unquoted

_SHELLS = frozenset(
    {"bash", "sh", "shell", "zsh", "ksh", "fish", "console", "shell-session", "slurm", "sbatch"}
)


def plan(draft: Draft) -> Plan:
    block = draft.block
    if isinstance(block.output, str) and block.share:
        note_unquoted(block.output, block.fields, ("output",), draft.diagnostics)
    if isinstance(block.output, str) and not block.notes:
        return Plan(
            {"template": draft.template(block.output, ("output",))}, effect="read-only", answers_in_page=True
        )
    if isinstance(block.output, str):
        parts = [{"template": draft.template(block.output, ("output",))}]
    else:
        parts = [_part(part, draft, ("output", index)) for index, part in enumerate(block.output or ())]
    return Plan({"parts": parts}, effect="read-only", answers_in_page=True, own_script="parts")


def _part(part: Part, draft: Draft, path: KeyPath) -> dict[str, Any]:
    compiler = draft.compiler(ColouringCompiler)
    compiled = {"template": draft.template(part.template, (*path, "template"), compiler)}
    if part.language and isinstance(compiler, ColouringCompiler):
        try:
            compiler.colour(part.language, draft.marks)
        except InputError as error:
            draft.diagnostics.add((*path, "language"), error.message)
        compiled["language"] = part.language
    is_shell = (part.language or "").lower() in _SHELLS or (part.file or "").endswith(".sh")
    if is_shell and compiled["template"]:
        note_unquoted(part.template, draft.block.fields, (*path, "template"), draft.diagnostics)
    for key, source in (("title", part.title), ("file", part.file)):
        if source:
            compiled[key] = draft.template(source, (*path, key))
    return compiled | draft.condition(part.condition, (*path, "if"))
