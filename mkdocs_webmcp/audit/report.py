"""An audit as text, as JSON, and as a page that a person can sign off."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs_webmcp.audit.auditor import Finding
from mkdocs_webmcp.audit.text import listed, revealed
from mkdocs_webmcp.built.manifest.writer import Manifest
from mkdocs_webmcp.built.scan.members import fields_by_path, is_list, places_in
from mkdocs_webmcp.built.site import Site, url_of
from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.vocabulary import SPEC, behavior_of

_MOST_DATA_CHARACTERS = 600
_SERVER = re.compile(r"\{\{.*?\}\}")
_ORIGIN = re.compile(r"https?://[^/]*")
_VARIABLE = re.compile(r"\{\{ *(\w+) *\}\}")


@dataclass(frozen=True)
class Audit:
    site: Site
    manifest: Manifest
    findings: list[Finding]
    waived: list[Finding]
    troubles: list[str]

    def count(self, level: str) -> int:
        return sum(finding.level == level for finding in self.findings)


def as_text(audit: Audit) -> str:
    lines = [f"{one.level}  {one.describe(url_of(one.pages[0]))}" for one in audit.findings]
    totals = (
        f"Tools: {len(audit.manifest['tools'])}. Warnings: {audit.count('warn')}. "
        f"Notes: {audit.count('info')}. Waived: {len(audit.waived)}."
    )
    return "\n".join([*lines, totals])


def as_json(audit: Audit) -> str:
    findings = [
        {
            "rule": one.rule,
            "level": one.level,
            "page": url_of(one.pages[0]),
            "tool": one.tool,
            "message": one.message + one.others,
        }
        for one in audit.findings
    ]
    return json.dumps({"findings": findings, "waived": len(audit.waived)}, ensure_ascii=False, indent=2)


def as_html(audit: Audit) -> str:
    from jinja2 import Environment, StrictUndefined

    from mkdocs_webmcp.built.scan.schema import options_of
    from mkdocs_webmcp.built.scan.tags import attribute
    from mkdocs_webmcp.built.served.runnable import runnables

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.finalize = lambda value: revealed(value) if type(value) is str else value
    environment.filters |= {
        "url": url_of,
        "pages": _pages,
        "options": lambda schema: [] if is_list(schema) else options_of(schema),
        "places": places_in,
        "kind": _kind,
        "json": compact,
        "css": _css_escaped,
        "path": _path,
        "as_read": _as_read,
        "data": _data,
    }
    template = environment.from_string(Path(__file__).with_name("report.html").read_text("utf-8"))
    tools = sorted(audit.manifest["tools"], key=lambda tool: not tool["autosubmit"])
    forms = {(one.form.name, one.page.url): one for one in runnables(audit.site)}
    examples = {key: list(one.examples()) for key, one in forms.items()}

    def secrets_sent_by(tool: dict[str, Any]) -> list[str]:
        """The private fields, such as a token, whose values a call takes out of the form."""
        behavior = behavior_of(tool)
        found = next(filter(None, (forms.get((tool["name"], page)) for page in tool["pages"])), None)
        if not found or not (behavior.has_action or behavior.runs_script):
            return []
        fields = fields_by_path(attribute(found.form.tag, SPEC))
        return [name for name, field in fields.items() if field.get("private") and not field.get("server")]

    return template.render(
        audit=audit,
        tools=tools,
        examples=examples,
        site=audit.site,
        behavior_of=behavior_of,
        secrets_sent_by=secrets_sent_by,
        today=date.today(),
    )


def _path(tool: dict[str, Any]) -> str:
    """An API tool's address after its server, as in `/kilns/{id}`."""
    action = tool.get("logic", {}).get("action", "") if behavior_of(tool).sends_request else ""
    start = (_SERVER if "servers" in tool else _ORIGIN).match(action)
    return _VARIABLE.sub(r"{\1}", action[start.end() if start else 0 :])


def _as_read(about: str) -> str:
    """The words of Markdown and HTML, with a line for each block, and each link's address."""
    from bs4 import BeautifulSoup
    from markdown_it import MarkdownIt

    page = BeautifulSoup(MarkdownIt().enable("table").render(about), "html.parser")
    for link in page.select("a[href]"):
        if link["href"] != link.get_text():
            link.append(f" ({link['href']})")
    for block in page.select("p, div, dd, li, br, pre, summary, tr, h1, h2, h3, h4, h5, h6"):
        block.insert_after("\n")
    for cell in page.select("dt, th, td"):
        cell.insert_after(" ")
    return "\n".join(line.rstrip() for line in page.get_text().splitlines() if line.strip())


def _data(recorded: dict[str, Any]) -> str:
    if "values" not in recorded:
        return f"sha256 {recorded['sha256']}"
    text = compact(recorded["values"])
    return text if len(text) <= _MOST_DATA_CHARACTERS else f"{text[:_MOST_DATA_CHARACTERS]}…"


def _css_escaped(text: str) -> str:
    """For a string in a style sheet, where HTML's escapes do not work."""
    return "".join(f"\\{ord(character):06x}" for character in text)


def _pages(urls: Iterable[str], most: int = 5) -> str:
    return listed(("the home page" if url == "./" else unquote(url) for url in urls), most)


def _kind(schema: dict[str, Any]) -> str:
    """What a parameter takes, in words."""
    if is_list(schema):
        return f"a list of {schema.get('minItems', 0)} to {schema['maxItems']} rows"
    kind: str = schema.get("type", "any JSON")
    if kind == "array" or "enum" in schema:
        return "any of" if kind == "array" else "one of"
    noun = {"boolean": "yes or no", "string": "text", "object": "an object"}.get(kind, kind)
    phrases = {"minimum": "from", "maximum": "up to", "multipleOf": "in steps of", "pattern": "matching"}
    phrases |= {"minLength": "with a length from", "maxLength": "with a length up to"}
    limits = [
        f"{phrase} {schema[key]}"
        for key, phrase in (phrases | {"format": "in the format"}).items()
        if key in schema
    ]
    return " ".join([noun, *limits])


FORMATS: dict[str, Callable[[Audit], str]] = {"text": as_text, "json": as_json, "html": as_html}
