"""The table of rules. A rule's id is its function's name, with hyphens, and its docstring is its manual."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from mkdocs_webmcp.audit.rules import (
    authoring,
    autonomy,
    controls,
    origin_trial,
    privacy,
    registration,
    wording,
)
from mkdocs_webmcp.audit.rules.context import Context
from mkdocs_webmcp.built.scan.tools import ToolForm

__all__ = ["RULES", "Context", "PageRule"]

Level = Literal["warn", "info", "ignore"]


@dataclass(frozen=True)
class Rule:
    check: Callable[[ToolForm, Context], Iterable[str]]
    level: Level


@dataclass(frozen=True)
class PageRule:
    """Runs once for each page that has a tool."""

    check: Callable[[Context], Iterable[str]]
    level: Level


RULES: dict[str, Rule | PageRule] = {
    rule.check.__name__.replace("_", "-"): rule
    for rule in (
        Rule(registration.missing_name, "warn"),
        Rule(registration.invalid_name, "warn"),
        Rule(registration.missing_description, "warn"),
        Rule(registration.duplicate_name, "warn"),
        Rule(registration.double_registration, "warn"),
        Rule(autonomy.risky_autosubmit, "warn"),
        Rule(autonomy.unstated_effect, "warn"),
        Rule(autonomy.no_submit_button, "warn"),
        Rule(controls.lost_parameter, "warn"),
        Rule(controls.exposed_field, "warn"),
        Rule(controls.dropped_pattern, "warn"),
        Rule(wording.invisible_characters, "warn"),
        Rule(authoring.quoted_twice, "warn"),
        Rule(authoring.accidental_path, "warn"),
        PageRule(origin_trial.origin_trial, "warn"),
        Rule(registration.name_conflict, "info"),
        Rule(registration.renamed_for_mcp, "info"),
        PageRule(registration.too_many_tools, "info"),
        Rule(autonomy.needless_review, "info"),
        Rule(autonomy.no_behavior, "info"),
        Rule(wording.undescribed_parameter, "info"),
        Rule(wording.misplaced_description, "info"),
        Rule(wording.repeats_schema, "info"),
        Rule(controls.unsuitable_form, "info"),
        Rule(controls.rounded_number, "info"),
        Rule(controls.slow_pattern, "info"),
        Rule(wording.over_budget, "info"),
        Rule(authoring.unquoted_text, "info"),
        Rule(autonomy.suspect_effect, "info"),
        Rule(authoring.literal_secret, "info"),
        Rule(privacy.unencrypted_credential, "info"),
        Rule(authoring.never_true, "info"),
        Rule(authoring.likely_slip, "info"),
    )
}
