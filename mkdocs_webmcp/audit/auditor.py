"""Runs the rules over a site's pages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.vocabulary import needs_page
from mkdocs_webmcp.wording import one_line, suggestion

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import Tool, ToolForm

LEVELS = ("warn", "info", "ignore")
WAIVER = "audit_ignore"
"""The `rule` of a finding that reports a misspelt waiver."""


@dataclass(frozen=True)
class Finding:
    rule: str
    level: str
    """`ignore` if it is waived."""
    tool: str
    message: str
    pages: list[str] = field(default_factory=list, compare=False)
    """Paths within the site."""

    def describe(self, first_page: str) -> str:
        tool = f"{quoted(self.tool)}: " if self.tool else ""
        return f"{first_page}: {tool}{one_line(self.message)}{self.others} [{self.rule}]"

    @property
    def others(self) -> str:
        more = len(self.pages) - 1
        return f" (also on {more} more page{'s' if more > 1 else ''})" if more else ""


@dataclass(frozen=True)
class Fault:
    """A finding on one page that an author should see in the page itself."""

    form: "ToolForm"
    finding: Finding


def level_problem(rule: str, level: object) -> str | None:
    """What is wrong with setting `rule` to `level`, and the fix."""
    from mkdocs_webmcp.audit.rules import RULES

    if rule not in RULES:
        return f"{quoted(rule)} is not an audit rule; {suggestion(rule, RULES)}"
    if level not in LEVELS:
        return f"{quoted(level)} is not a level for '{rule}'; {suggestion(str(level), LEVELS)}"
    return None


class Auditor:
    def __init__(self, site: Site, levels: Mapping[str, str], *, honour_waivers: bool = True) -> None:
        self._site = site
        self._levels = levels
        self._honour_waivers = honour_waivers
        self._earlier: dict[tuple[str, str], tuple[Tool, str]] = {}
        self._served: dict[str, set[str]] = {}
        self._found: dict[Finding, Finding] = {}
        self.unknown_waivers: dict[str, tuple[str, str]] = {}
        """Maps the message about each misspelt waiver to the first page and the tool that have it."""

    def add(self, page: Page) -> list[Fault]:
        """Audits the page, and returns its repeated tools and its misspelt waivers."""
        # A page with site tools but no form has only its origin trial tokens to audit.
        if not page.forms and not (page.site_tools and b"origin-trial" in page.data.lower()):
            return []
        # Only a site with a form pays for importing the rules.
        from mkdocs_webmcp.audit.rules import RULES, Context, PageRule

        context = Context(self._site, page, self._earlier, self._served)
        faults = []
        for name, rule in RULES.items():
            level = self._levels.get(name, rule.level)
            if isinstance(rule, PageRule):
                self._note(name, level, "", rule.check(context), page)
                continue
            for form in page.forms:
                waived = self._honour_waivers and name in form.tool.get("auditIgnore", ())
                messages = list(rule.check(form, context))
                self._note(name, "ignore" if waived else level, form.name, messages, page)
                if name == "duplicate-name" and level == "warn" and not waived:
                    faults += [
                        Fault(form, Finding(name, level, form.name, one, [page.path])) for one in messages
                    ]
        for form in page.forms:
            for name in form.tool.get("auditIgnore", ()):
                if problem := level_problem(name, "ignore"):
                    self.unknown_waivers.setdefault(f"{quoted(form.name)}: {problem}", (page.path, form.name))
                    faults.append(Fault(form, Finding(WAIVER, "warn", form.name, problem, [page.path])))
        for form in page.registered:
            self._earlier.setdefault((page.lang, form.name), (form.tool, page.url))
            if not needs_page(form.tool):
                self._served.setdefault(page.lang, set()).add(form.name)
        return faults

    def _note(self, rule: str, level: str, tool: str, messages: Iterable[str], page: Page) -> None:
        for message in messages:
            finding = Finding(rule, level, tool, message)
            pages = self._found.setdefault(finding, finding).pages
            if page.path not in pages[-1:]:
                pages.append(page.path)

    @property
    def findings(self) -> list[Finding]:
        """Warnings first."""
        shown = (finding for finding in self._found if finding.level != "ignore")
        return sorted(shown, key=lambda finding: LEVELS.index(finding.level))

    @property
    def waived(self) -> list[Finding]:
        return [finding for finding in self._found if finding.level == "ignore"]
