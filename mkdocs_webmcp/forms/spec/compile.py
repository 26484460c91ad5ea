"""From a checked block to its spec."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from mkdocs_webmcp.engine import Spec, Tool
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.checks import compile_checks
from mkdocs_webmcp.forms.spec.conditions import Conditions
from mkdocs_webmcp.forms.spec.data import published_data, read_data
from mkdocs_webmcp.forms.spec.fields import is_disabled, takes_decimals
from mkdocs_webmcp.forms.spec.logic import review_of
from mkdocs_webmcp.forms.spec.notes import compile_notes
from mkdocs_webmcp.forms.spec.plan import Compiled, Draft, Link, Plan
from mkdocs_webmcp.forms.spec.scripts import lightest, scripts_of
from mkdocs_webmcp.vocabulary import BEHAVIORS, SPEC_VERSION


def compile_block(draft: Draft) -> Compiled | None:
    """Returns None if an error keeps the block from compiling."""
    block, diagnostics = draft.block, draft.diagnostics
    if diagnostics.unread & {"fields", "data"}:
        return None
    read_data(draft)
    checks = compile_checks(draft)
    behavior = _behavior_of(draft)
    plan = None if diagnostics.unread & set(BEHAVIORS) else _plan(draft, behavior)
    if plan is None:
        return None
    _check_keys(draft, behavior, plan)
    conditions = Conditions(draft, plan.fields or block.fields)
    notes = compile_notes(draft)
    data = published_data(draft)
    plan = replace(plan, files=plan.files | data.files)
    if any("href" in attributes for _, attributes in draft.marks.listed):
        plan = replace(plan, links=plan.links | {"page": Link(draft.page.link_to(draft.page.uri))})
    is_conditional = any(conditions.trees)
    scripts, is_bundled = lightest(scripts_of(draft, behavior, plan, is_conditional))
    optional = {
        "bundled": is_bundled,
        "live": plan.answers_in_page if block.live is None else block.live,
        "exact": is_conditional or any(map(takes_decimals, block.fields)),
        "conditional": is_conditional,
        "share": block.share,
        "checks": checks,
        "notes": notes,
        "marks": draft.marks.listed,
        "data": data.inline,
    }
    spec: Spec = {
        "version": SPEC_VERSION,
        "behavior": behavior,
        "uses": scripts,
        "fields": [],
        **{key: value for key, value in optional.items() if value},
        behavior: plan.settings,
    }
    if is_conditional and not diagnostics.errors:
        conditions.explore(Tool.holding(spec, draft.page.language, plan.files))
    fields = list(enumerate(conditions.fields))
    spec["fields"] = [conditions.spec_at(index) for index, field in fields if not is_disabled(field)]
    sources = {field.name: conditions.sources_of(index) for index, field in fields}
    review = {} if diagnostics.errors else review_of(draft, plan)
    return Compiled(block.model_copy(update={"fields": conditions.fields}), plan, spec, review, sources)


def _behavior_of(draft: Draft) -> str:
    keys = [key for key in BEHAVIORS if getattr(draft.block, key, None)]
    first, *others = sorted(keys, key=lambda key: draft.diagnostics.lines.get((key,), 0)) or ["plain"]
    for key in others:
        draft.diagnostics.add(
            (key,), f"a form has one behavior, and this one has '{first}'; remove one of the two"
        )
    return first


def _plan(draft: Draft, behavior: str) -> Plan | None:
    """A planner reports errors itself and returns None, or raises one, which gets its key's line."""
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
    if block.notes and behavior == "plain":
        diagnostics.add(("notes",), "notes go beside an answer, and this form has none; give it a behavior")
    is_live = plan.answers_in_page if block.live is None else block.live
    if block.has_no_button and not (is_live and block.autosubmit):
        diagnostics.add(
            ("submit",),
            "a form without a button must be live and autosubmit; add 'autosubmit: true', or keep the button",
        )
    for index, field in enumerate(block.fields):
        if field.options and field.options_from:
            diagnostics.add(
                ("fields", index, "options_from"), "the field has 'options' too; keep one of the two"
            )
    if block.live and not plan.answers_in_page and (behavior, block.effect) != ("handler", "read-only"):
        diagnostics.add(
            ("live",),
            "'live' submits at every keystroke; use it with 'output', 'lookup', "
            "or a 'handler' with 'effect: read-only'",
        )
