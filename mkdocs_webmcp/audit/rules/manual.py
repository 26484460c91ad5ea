"""Prints docs/rules.md from the rules' docstrings. `make schemas` runs it."""

from inspect import getdoc

from mkdocs_webmcp.audit.rules import RULES

_OPENING = """<!-- Made from the docstrings in mkdocs_webmcp/audit/rules/ by `make schemas`. -->

# Audit rules

Each heading is a rule's id, followed by its default level. [Auditing](audit.md) explains how to change a
level or waive a rule. Each example shows a page's HTML or a block's YAML, before (`-`) and after (`+`)
the fix.

Rules that look at wording understand English only. Rules that look for hidden fields see inline styles
and a few common class names, but not your stylesheets."""


def rules_page() -> str:
    sections = (f"## {name}\n\n`{rule.level}`. {getdoc(rule.check)}" for name, rule in RULES.items())
    return "\n\n".join([_OPENING, *sections])


if __name__ == "__main__":
    print(rules_page())
