"""Run, this prints the manual's page of rules, which `make schemas` keeps."""

from inspect import getdoc

from mkdocs_webmcp.audit.rules import RULES

_OPENING = """<!-- Made from the docstrings in mkdocs_webmcp/audit/rules/ by `make schemas`. -->

# Audit rules

Each heading is a rule's id, and the first word under it is its default level. Each example shows a page's
HTML or a block's keys, before (`-`) and after (`+`) the fix. The rules know English words only, and see only
inline styles and a few common class names, not a site's stylesheets."""


def rules_page() -> str:
    sections = (f"## {name}\n\n`{rule.level}`. {getdoc(rule.check)}" for name, rule in RULES.items())
    return "\n\n".join([_OPENING, *sections])


if __name__ == "__main__":
    print(rules_page())
