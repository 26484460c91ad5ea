"""`output`: a template's text is the answer, or several are, each in a part of its own."""

from typing import Any

from mkdocs_webmcp.forms.block.model import Part
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan
from mkdocs_webmcp.forms.spec.templates.marks import ColouringCompiler
from mkdocs_webmcp.forms.spec.templates.quoting import note_unquoted

_SHELLS = frozenset(
    {"bash", "sh", "shell", "zsh", "ksh", "fish", "console", "shell-session", "slurm", "sbatch"}
)


def plan(context: BlockContext) -> Plan:
    block = context.block
    if isinstance(block.output, str) and block.share:
        note_unquoted(block.output, block, ("output",), context.diagnostics, is_shell=False)
    if isinstance(block.output, str) and not block.notes:
        return Plan(
            {"template": context.template(block.output, ("output",))},
            effect="read-only",
            answers_in_page=True,
        )
    if isinstance(block.output, str):
        parts = [{"template": context.template(block.output, ("output",))}]
    else:
        parts = [_part(part, context, ("output", index)) for index, part in enumerate(block.output or ())]
    return Plan({"parts": parts}, effect="read-only", answers_in_page=True)


def _part(part: Part, context: BlockContext, path: KeyPath) -> dict[str, Any]:
    compiler = context.compiler(ColouringCompiler)
    compiled = {"template": context.template(part.template, (*path, "template"), compiler)}
    if part.language and isinstance(compiler, ColouringCompiler):
        try:
            compiler.colour(part.language, context.marks)
        except InputError as error:
            context.diagnostics.add((*path, "language"), error.message)
        compiled["language"] = part.language
    is_shell = (part.language or "").lower() in _SHELLS or (part.file or "").endswith(".sh")
    if is_shell and compiled["template"]:
        note_unquoted(part.template, context.block, (*path, "template"), context.diagnostics, is_shell=True)
    for key, source in (("title", part.title), ("file", part.file)):
        if source:
            compiled[key] = context.template(source, (*path, key))
    return compiled | context.condition(part.condition, (*path, "if"))
