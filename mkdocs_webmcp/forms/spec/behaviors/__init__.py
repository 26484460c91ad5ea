"""What a submission does. Each behavior is a module here and a script of the same name in `assets/`."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.behaviors import plain
from mkdocs_webmcp.forms.spec.behaviors.checks import compile_checks
from mkdocs_webmcp.forms.spec.behaviors.plan import Draft, Plan
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.vocabulary import BEHAVIORS

_PLANNERS: dict[str, Callable[[Draft], Plan | None]] = {
    name: import_module(f"{__name__}.{name}").plan for name in BEHAVIORS if name != "plain"
}
"""By the block's key. Each reports its problems and returns None, or raises one for that key's line."""


def plan_behavior(draft: Draft) -> Plan | None:
    """None if a problem is in the way."""
    block, diagnostics = draft.block, draft.diagnostics
    if "fields" in diagnostics.unread:
        return None
    checker = Compiler(block.fields, draft.page)
    settings: dict[str, object] = {"checks": compile_checks(draft, checker)} if block.checks else {}
    plan = None if diagnostics.unread & set(_PLANNERS) else _plan_chosen(draft)
    if plan is None:
        return None
    for key in ("action", "method"):
        if plan.needs_scripts and getattr(block, key):
            diagnostics.add((key,), f"'{key}' has no use in a form that '{plan.behavior}' answers; remove it")
    if block.live and not plan.live and (plan.behavior, block.effect) != ("handler", "read-only"):
        diagnostics.add(
            ("live",),
            "'live' submits at every keystroke; use it with 'output', 'lookup', "
            "or a 'handler' with 'effect: read-only'",
        )
    if plan.live if block.live is None else block.live:
        settings["live"] = True
    if plan.compiler or block.checks:
        uses_filters = checker.uses_filters or (plan.compiler and plan.compiler.uses_filters)
        settings["evaluator"] = "jinja-filters" if uses_filters else "jinja"
    return replace(plan, settings=plan.settings | settings)


def _plan_chosen(draft: Draft) -> Plan | None:
    diagnostics = draft.diagnostics
    keys = [key for key in _PLANNERS if getattr(draft.block, key)]
    if not keys:
        return plain.plan(draft)
    first, *others = sorted(keys, key=lambda key: diagnostics.lines.get((key,), 0))
    for key in others:
        diagnostics.add((key,), f"a form has one behavior, and this one has '{first}'; remove one of the two")
    try:
        return _PLANNERS[first](draft)
    except InputError as error:
        diagnostics.add_within((first,), error)
        return None
