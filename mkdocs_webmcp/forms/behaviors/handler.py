"""`handler`: the author's own ES module answers."""

from mkdocs_webmcp.forms.behaviors.plan import Draft, Plan, anchor
from mkdocs_webmcp.forms.faults import FaultError, quoted
from mkdocs_webmcp.vocabulary import TARGET


def plan(draft: Draft) -> Plan:
    path, page = draft.block.handler or "", draft.page
    if not path.endswith((".js", ".mjs")):
        raise FaultError(f"{quoted(path)} is not a JavaScript module; name a .js file")
    uri = page.resolve(path)
    if not page.in_site(uri):
        raise page.missing(path)
    return Plan("handler", anchors=(anchor(TARGET, page.link_to(uri)),))
