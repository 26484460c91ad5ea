"""What a submission does. Each behavior is a module here and a script of the same name in `assets/`."""

from collections.abc import Callable

from mkdocs_webmcp.forms.behaviors import handler, plain
from mkdocs_webmcp.forms.behaviors.plan import Draft, Plan
from mkdocs_webmcp.forms.faults import FaultError

BEHAVIORS: dict[str, Callable[[Draft], Plan]] = {"handler": handler.plan}
"""By the block's key. A `FaultError` that one of them raises is reported at that key."""


def plan_behavior(draft: Draft) -> Plan | None:
    block, report = draft.block, draft.report
    keys = sorted(
        (key for key in BEHAVIORS if getattr(block, key)), key=lambda key: report.lines.get((key,), 0)
    )
    for key in keys[1:]:
        report.add((key,), f"a form has one behavior, and this one has '{keys[0]}'; remove one of the two")
    if not keys:
        return plain.plan(draft)
    try:
        plan = BEHAVIORS[keys[0]](draft)
    except FaultError as error:
        report.add_within((keys[0],), error)
        return None
    for key in ("action", "method"):
        if plan.needs_scripts and getattr(block, key):
            report.add((key,), f"'{key}' has no use in a form that '{keys[0]}' answers; remove it")
    return plan
