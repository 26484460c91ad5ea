"""From a checked block to its spec."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from mkdocs_webmcp.engine import Spec, Tool
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.conditions.compiler import Conditions
from mkdocs_webmcp.forms.spec.conditions.words import conditions_in_words
from mkdocs_webmcp.forms.spec.data.lets import compile_lets
from mkdocs_webmcp.forms.spec.data.variables import published_data, read_data
from mkdocs_webmcp.forms.spec.fields.checks import compile_checks
from mkdocs_webmcp.forms.spec.fields.compiler import (
    compile_sets,
    needs_exact_arguments,
    schemas_spec,
    settings_spec,
)
from mkdocs_webmcp.forms.spec.fields.secrets import mark_further_secrets
from mkdocs_webmcp.forms.spec.logic.review import record_of
from mkdocs_webmcp.forms.spec.notes import compile_notes
from mkdocs_webmcp.forms.spec.plan import BlockContext, Compiled, ConditionWords, Link, Plan
from mkdocs_webmcp.forms.spec.requests.facts import add_facts
from mkdocs_webmcp.forms.spec.requests.sending import check_without_fetch
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import BEHAVIORS, PLAIN, SPEC_VERSION


def compile_block(context: BlockContext) -> Compiled | None:
    """Returns None if an error keeps the block from compiling."""
    block, diagnostics = context.block, context.diagnostics
    if diagnostics.unread & {"fields", "data", "let"}:
        return None
    read_data(context)
    compile_lets(context)
    checks = compile_checks(context, block.checks, block.fields)
    behavior = _behavior_of(context)
    plan = None if diagnostics.unread & set(BEHAVIORS) else _plan(context, behavior)
    if plan is None:
        return None
    _check_keys(context, behavior, plan)
    fields = plan.fields or block.fields
    conditions = Conditions(context, fields, [("fields", index) for index in range(len(fields))])
    notes = compile_notes(context)
    data = published_data(context, plan, [checks, notes, [conditions.spec_at(at) for at in conditions.own]])
    plan = replace(plan, files=plan.files | data.files)
    if any("href" in attributes for _, attributes in context.marks.listed):
        plan = replace(plan, links=plan.links | {"page": Link(context.page.link_to(context.page.uri))})
    is_conditional = conditions.are_any or any(field.is_nested or field.sets_others for field in fields)
    is_exact = is_conditional or block.method == "patch" or bool(block.settings)
    optional = {
        "effect": block.effect or plan.effect,
        "live": plan.answers_in_page if block.live is None else block.live,
        "exact": is_exact or any(map(needs_exact_arguments, block.fields)),
        "conditional": is_conditional,
        "share": block.share,
        "checks": checks,
        "schemas": block.schemas and schemas_spec(block.schemas),
        "settings": block.settings and settings_spec(block.settings),
        "notes": notes,
        "marks": context.marks.listed,
        "data": data.inline,
        "hasDataFile": bool(data.files),
    }
    spec: Spec = {
        "version": SPEC_VERSION,
        "behavior": behavior,
        "fields": [],
        **{key: value for key, value in optional.items() if value},
        behavior: plan.settings,
    }
    in_words = (
        _explore(context, conditions, spec, plan) if conditions.are_any and not diagnostics.errors else {}
    )
    spec["fields"] = _field_specs(context, conditions)
    if block.api and not diagnostics.errors:
        add_facts(spec["fields"], conditions.fields, plan)
    record = Record() if diagnostics.errors else record_of(context, plan, data)
    return Compiled(block.model_copy(update={"fields": conditions.fields}), plan, spec, record, in_words)


def _field_specs(context: BlockContext, conditions: Conditions) -> list[dict[str, Any]]:
    server = context.block.server
    sets = compile_sets(conditions.fields, context.diagnostics)
    specs = conditions.specs()
    for one in specs:
        if server and one["name"] == server.name:
            one["server"] = True
            one.pop("secret", None)
        if one["name"] in sets:
            one["sets"] = sets[one["name"]]
    mark_further_secrets(specs, context.block)
    return specs


def _explore(
    context: BlockContext, conditions: Conditions, spec: Spec, plan: Plan
) -> dict[str, ConditionWords]:
    """Tries the combinations of choices, to find each field's options and to put conditions into words."""
    tool = Tool.holding(spec, context.page.language, plan.files)
    conditions.explore(tool)
    return {} if context.diagnostics.errors else conditions_in_words(conditions, tool, context.page.has_copy)


def _behavior_of(context: BlockContext) -> str:
    keys = [key for key in BEHAVIORS if getattr(context.block, key, None)]
    first, *others = sorted(keys, key=lambda key: context.diagnostics.lines.get((key,), 0)) or [PLAIN]
    for key in others:
        context.diagnostics.add(
            (key,), f"a form has one behavior, and this one has '{first}'; remove one of the two"
        )
    return first


def _plan(context: BlockContext, behavior: str) -> Plan | None:
    """A planner reports errors itself and returns None, or raises one, which gets its key's line."""
    planner: Callable[[BlockContext], Plan | None] = import_module(f"{__package__}.behaviors.{behavior}").plan
    try:
        return planner(context)
    except InputError as error:
        context.diagnostics.add_within((behavior,), error)
        return None


def _check_keys(context: BlockContext, behavior: str, plan: Plan) -> None:
    block, diagnostics, traits = context.block, context.diagnostics, BEHAVIORS[behavior]
    for key in ("action", "method"):
        if not traits.has_action and getattr(block, key):
            diagnostics.add((key,), f"'{key}' has no use in a form that '{behavior}' answers; remove it")
    if not block.fetch:
        check_without_fetch(block, diagnostics)
    if block.notes and traits.is_native:
        diagnostics.add(("notes",), "notes go beside an answer, and this form has none; give it a behavior")
    is_live = plan.answers_in_page if block.live is None else block.live
    has_other_buttons = any(field.submits for field in block.fields)
    if block.has_no_button and not (is_live and block.autosubmit) and not has_other_buttons:
        diagnostics.add(
            ("submit",),
            "a form without a button must be live and autosubmit; add 'autosubmit: true', or keep the button",
        )
    is_harmless = plan.answers_in_page or (traits.runs_script and block.effect == "read-only")
    if block.live and not is_harmless:
        diagnostics.add(
            ("live",),
            "'live' submits at every keystroke; use it with 'output', 'lookup', "
            "or a 'handler' with 'effect: read-only'",
        )
