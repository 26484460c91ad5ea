"""What decides a form's answers, in the author's own words, for those who review the site.

Nothing here may depend on how the plugin compiles a block: an upgrade must not look like a change.
`built/logic_versions.py` says what to do when an unchanged block has to give other logic.
"""

import json
import posixpath
import re
from hashlib import sha256
from typing import Any

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.logic.data import contents_of
from mkdocs_webmcp.forms.spec.logic.facts import extra_values, page_values
from mkdocs_webmcp.forms.spec.logic.keys import Lines, as_list, as_text, lines_of
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan, split_at_file
from mkdocs_webmcp.forms.spec.tables.files import find_file
from mkdocs_webmcp.forms.spec.templates.syntax import without_comments
from mkdocs_webmcp.hosts import bare_hosts_in, hosts_in

_LOGIC_VERSION = 3

_RELATIVE_PATH = re.compile(r"(?![\w+.-]+:|/)[^?#{]+")
_LINK_DESTINATION = re.compile(r"(?<=\]\()[^()\s<>]+")


def review_of(context: BlockContext, plan: Plan) -> dict[str, Any]:
    """The block's part of the manifest. The hosts are those in data: the scan adds those in `logic`."""
    block = context.block
    lines = [
        *lines_of(block, acts=(block.effect or plan.effect) != "read-only"),
        *_of_notes(context),
        *_of_address(context, plan),
        *extra_values(context),
        *_of_schemas(block),
    ]
    logic = {key: as_text(value) for key, value in lines if value}
    used = sorted({name for compiler in context.compilers for name in compiler.data_used})
    data = {name: contents_of(find_file(block.data[name], context.page, "data file")) for name in used}
    logic |= {f"data.{name}": f"sha256 {_digest(contents)}" for name, contents in data.items()}
    review: dict[str, Any] = {
        "logicVersion": _LOGIC_VERSION,
        "logic": logic,
        "hosts": sorted(hosts_in([data, plan.table])),
        "bareHosts": sorted(bare_hosts_in([data, plan.table])),
        "pageValues": page_values(context),
    }
    if plan.table:
        columns, *rows = plan.table
        review["table"] = {"rows": len(rows), "columns": columns, "sha256": _digest(rows)}
    return review


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()


def _of_schemas(block: Block) -> Lines:
    """The schemas that judge the fields. They have no descriptions or other annotations."""
    schemas = block.schemas or {}
    named = {
        f"{group}.{name}": one
        for group in ("fields", "definitions")
        for name, one in schemas.get(group, {}).items()
    }
    for place, schema in (({"body": schemas["body"]} if "body" in schemas else {}) | named).items():
        yield f"schema.{place}", as_text(schema)
    yield "openapi.beside_ref", " ".join(block.beside_ref)


def _of_notes(context: BlockContext) -> Lines:
    page = context.page

    def from_root(destination: re.Match[str]) -> str:
        if "{" in destination[0]:
            return _from_root(destination[0], page.url)
        try:
            file, _ = split_at_file(destination[0], page)
        except InputError:  # A broken link has failed the build already, so this is text in a code span.
            return destination[0]
        return _from_root(destination[0], page.uri if file else page.url)

    notes = [
        note.model_copy(update={"text": _LINK_DESTINATION.sub(from_root, note.text)})
        for note in context.block.notes
    ]
    yield "notes", as_list(notes)
    # A link such as [queues][q] has its URL elsewhere on the page.
    links = [attributes["href"] for _, attributes in context.marks.listed if attributes.get("href")]
    if any(re.search(r"\](?!\()", note.text) for note in notes):
        yield "notes.links", "\n".join(_from_root(url, page.url) for url in links)


def _of_address(context: BlockContext, plan: Plan) -> Lines:
    key = "link" if context.block.link else "action"
    source, target = getattr(context.block, key), plan.links.get("target")
    if source and target:
        source = without_comments(source.strip())
        if target.file:
            yield key, "/" + context.page.resolve(target.file) + re.sub(r"^[^?#]*", "", source)
        else:
            yield key, _from_root(source, context.page.url)


def _from_root(url: str, base: str) -> str:
    """Makes a relative path start at the root, so that moving a form to another page is not a change."""
    path = _RELATIVE_PATH.match(url)
    if not path:
        return url
    folder, name = posixpath.split(path[0])
    # normpath keeps a `..` that climbs out of the site, where urljoin would drop it.
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(base), folder))
    return ("/" if folder == "." else f"/{folder}/") + name + url[path.end() :]
