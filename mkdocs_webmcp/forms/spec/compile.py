"""From a checked block to its spec."""

from collections.abc import Callable
from importlib import import_module

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.checks import compile_checks
from mkdocs_webmcp.forms.spec.fields import field_specs, takes_decimals
from mkdocs_webmcp.forms.spec.plan import Compiled, Draft, Plan
from mkdocs_webmcp.vocabulary import BEHAVIORS, SPEC_VERSION


def compile_block(draft: Draft) -> Compiled | None:
    """None if an error is in the way."""
    block, diagnostics = draft.block, draft.diagnostics
    if "fields" in diagnostics.unread:
        return None
    checks = compile_checks(draft)
    behavior = _behavior_of(draft)
    plan = None if diagnostics.unread & set(BEHAVIORS) else _plan(draft, behavior)
    if plan is None:
        return None
    _check_keys(draft, behavior, plan)
    block = block.model_copy(update={"fields": plan.fields}) if plan.fields else block
    optional = {
        "live": plan.answers_in_page if block.live is None else block.live,
        "decimals": any(map(takes_decimals, block.fields)),
        "checks": checks,
    }
    spec = {
        "version": SPEC_VERSION,
        "behavior": behavior,
        "uses": [*_scripts(draft, behavior), *plan.scripts],
        "fields": field_specs(block.fields),
        **{key: value for key, value in optional.items() if value},
        behavior: plan.settings,
    }
    return Compiled(block, plan, spec)


def _behavior_of(draft: Draft) -> str:
    keys = [key for key in BEHAVIORS if getattr(draft.block, key, None)]
    first, *others = sorted(keys, key=lambda key: draft.diagnostics.lines.get((key,), 0)) or ["plain"]
    for key in others:
        draft.diagnostics.add(
            (key,), f"a form has one behavior, and this one has '{first}'; remove one of the two"
        )
    return first


def _plan(draft: Draft, behavior: str) -> Plan | None:
    """A planner adds its errors and returns None, or raises one for its key's line."""
    planner: Callable[[Draft], Plan | None] = import_module(f"{__package__}.behaviors.{behavior}").plan
    try:
        return planner(draft)
    except InputError as error:
        draft.diagnostics.add_within((behavior,), error)
        return None


def _check_keys(draft: Draft, behavior: str, plan: Plan) -> None:
    block, diagnostics = draft.block, draft.diagnostics
    for key in ("action", "method"):
        if behavior not in ("plain", "fetch") and getattr(block, key):
            diagnostics.add((key,), f"'{key}' has no use in a form that '{behavior}' answers; remove it")
    if block.live and not plan.answers_in_page and (behavior, block.effect) != ("handler", "read-only"):
        diagnostics.add(
            ("live",),
            "'live' submits at every keystroke; use it with 'output', 'lookup', "
            "or a 'handler' with 'effect: read-only'",
        )


def _scripts(draft: Draft, behavior: str) -> list[str]:
    families = {family for compiler in draft.compilers for family in compiler.filter_families}
    evaluator = (
        ["-".join(["jinja", *(["all"] if len(families) > 1 else families)])] if draft.compilers else []
    )
    sliders = ["sliders"] * any(field.type_name == "range" for field in draft.block.fields)
    return [*([] if behavior == "plain" else [behavior]), *evaluator, *sliders]
