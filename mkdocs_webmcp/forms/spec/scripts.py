"""Chooses the scripts that a form loads."""

import gzip
from functools import cache

from mkdocs_webmcp.engine import SCRIPTS
from mkdocs_webmcp.forms.spec.plan import Draft, Plan

IN_WIDGET = frozenset({"parts", "jinja-all", "data", "conditions", "sliders", "fill"})


def scripts_of(draft: Draft, behavior: str, plan: Plan, is_conditional: bool) -> list[str]:
    """A form loads only what it uses."""
    block, own = draft.block, plan.own_script or behavior
    families = {family for compiler in draft.compilers for family in compiler.filter_families}
    evaluator = "-".join(["jinja", *(["all"] if len(families) > 1 or "list" in families else families)])
    needed = {
        own: behavior != "plain",
        evaluator: bool(draft.compilers),
        "data": any(compiler.data_used for compiler in draft.compilers),
        "conditions": is_conditional,
        "notes": bool(block.notes) and own != "parts",
        "sliders": any(field.type_name == "range" for field in block.fields),
        "private": any(field.private for field in block.fields),
        "fill": block.share or any(example.label for example in block.examples),
    }
    return [*filter(needed.get, needed), *plan.scripts]


def lightest(scripts: list[str]) -> tuple[list[str], bool]:
    """The scripts to load, and whether from widget.js, which may weigh less than those it replaces."""
    fuller = ["jinja-all" if name.startswith("jinja") else name for name in scripts]
    replaced = [name for name, full in zip(scripts, fuller, strict=True) if full in IN_WIDGET]
    return (fuller, True) if sum(map(_weight, replaced)) > _weight("widget") else (scripts, False)


@cache
def _weight(name: str) -> int:
    return len(gzip.compress((SCRIPTS / f"{name}.js").read_bytes()))
