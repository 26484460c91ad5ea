"""Tells the audit of a tool whose answers are usually too long for an agent."""

from contextlib import suppress

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.first_answer import tool_of
from mkdocs_webmcp.forms.spec.plan import Compiled

ANSWER_BUDGET = 1_500


def note_long_answer(compiled: Compiled, language: str, diagnostics: Diagnostics) -> None:
    """The answer to the defaults stands for the usual one."""
    if not compiled.plan.answers_in_page:
        return
    behavior = compiled.spec["behavior"]
    with suppress(engine.EngineError):  # Defaults that give no answer have no length to judge.
        [answer] = engine.for_builds().answers(tool_of(compiled, language), [{}])
        if answer.status == "ok" and len(answer.text) > ANSWER_BUDGET:
            fix = "lower 'limit' or list fewer 'columns'" if behavior == "lookup" else "shorten it"
            diagnostics.note(
                (behavior,),
                "over-budget",
                f"its first answer has {len(answer.text)} characters, which an agent may cut short; "
                f"{fix} to keep it to {ANSWER_BUDGET}",
            )
