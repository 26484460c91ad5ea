"""While a site is served, shows in the page the faults that only the built page can reveal."""

from collections.abc import Callable
from html import escape

from mkdocs_webmcp.audit.auditor import Fault, Finding
from mkdocs_webmcp.built import splice
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site

PlaceOf = Callable[[Finding], str]

_STYLE = (
    "margin: 1em 0; padding: .75em 1em; border: 2px solid #d32f2f; border-radius: .25em; "
    "background: #d32f2f14; overflow-wrap: anywhere"
)


def show_faults(site: Site, page: Page, faults: list[Fault], place_of: PlaceOf) -> None:
    """Puts a box above each form that has a fault. The form stays, since it works for people."""
    boxes, start = [], 0
    for form in (form for form in page.forms if form.generated or "toolname" in form.tag.attrs):
        found = splice.first_forms(page.data[start:], {form.generated})
        if not found:
            break
        offset = start + found[form.generated]
        start = offset + 1
        if messages := [one.finding.describe(place_of(one.finding)) for one in faults if one.form is form]:
            boxes.append((offset, _box(messages)))
    if boxes:
        (site.folder / page.path).write_bytes(splice.insert(page.data, boxes))


def _box(messages: list[str]) -> str:
    lines = "".join(f"<div>{escape(message, quote=False)}</div>" for message in messages)
    heading = "<strong>This form has errors</strong>"
    return f'<div class="webmcp-faults" role="alert" style="{_STYLE}">{heading}{lines}</div>'
