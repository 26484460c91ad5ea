"""What decides a form's answers, in the author's own words, for those who review the site.

Nothing here may depend on how the plugin compiles a block: an upgrade must not look like a change.
`built/scan/records.py` says what to do when an unchanged block has to give other logic.
"""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.data.variables import Names, Published, extras_read
from mkdocs_webmcp.forms.spec.logic.data import (
    contents_of,
    count_values,
    data_of,
    digest,
    labels_of,
    plain,
    table_of,
)
from mkdocs_webmcp.forms.spec.logic.keys import Lines, as_list, as_text, lines_of, prose_of
from mkdocs_webmcp.forms.spec.logic.settings import hosts_in_options, lines_of_settings, prose_of_settings
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan, split_at_file
from mkdocs_webmcp.forms.spec.templates.syntax import without_comments
from mkdocs_webmcp.forms.tables.files import find_file, read_table
from mkdocs_webmcp.forms.tables.kinds import column_kind, column_moments
from mkdocs_webmcp.forms.tables.numbers import likeliest_numbers
from mkdocs_webmcp.forms.tables.order import ranks
from mkdocs_webmcp.forms.tables.table import Table
from mkdocs_webmcp.hosts import bare_hosts_in, hosts_in
from mkdocs_webmcp.record import Record, Sort

_RELATIVE_PATH = re.compile(r"(?![\w+.-]+:|/)[^?#{]+")
_DESCRIBING_KEYS = ("description", "agent_description", "fields", "of")
_LINK_DESTINATION = re.compile(r"(?<=\]\()[^()\s<>]+")


def record_of(context: BlockContext, plan: Plan, published: Published) -> Record:
    block, received = context.block, published.values
    acts = (block.effect or plan.effect) != "read-only"
    lines = [
        *lines_of(block, acts=acts),
        *_of_notes(context),
        *_of_address(context, plan),
        *extra_values(context, published.extras),
        *_of_schemas(block),
        *lines_of_settings(block),
    ]
    logic = {key: as_text(value) for key, value in lines if value}
    deciding = received if acts else published.unlabelled
    data, file_digests = {name: data_of(plain(encoded)) for name, encoded in deciding.items()}, {}
    labels = [(f"labels.{name}", labels_of(received[name], deciding[name])) for name in received]
    for name, encoded in received.items():
        contents = contents_of(find_file(block.data[name], context.page, "data file"))
        file_digests[name] = digest(contents)
        if count_values(contents) == count_values(encoded):  # Otherwise it covers what is not published.
            data[name]["fileSha256"] = file_digests[name]
    prose = [*prose_of(block, acts=acts), *prose_of_settings(block), *labels]
    return Record(
        logic=logic,
        prose={key: as_text(text) for key, text in prose if text},
        data=data,
        table=table_of(plan, sort_of(context, plan)) if plan.table else None,
        hosts=sorted(hosts_in([received, plan.table]) | hosts_in_options(block.settings)),
        bare_hosts=sorted(bare_hosts_in([received, plan.table])),
        page_values=page_values(context),
        from_file=list(_texts_from_file(context)),
        file_digests=file_digests,
    )


def _texts_from_file(context: BlockContext) -> Iterator[str]:
    block, lines, origins = context.block, context.diagnostics.lines, context.diagnostics.origins
    yield from (key for key in ("name", "description") if (key,) in origins)
    settings = set(block.settings.keys if block.settings else ())  # The audit reads none of these.
    # A field that the author has added keys to still has the file's name.
    derived = {path[1] for path in origins if len(path) > 1 and path[0] == "fields"}
    for at, field in enumerate(block.fields):
        if at not in derived or field.private or field.name in settings:
            continue
        yield f"fields.{field.name}"
        paths = [("fields", at, key) for key in _DESCRIBING_KEYS]
        if not any(path in lines and path not in origins for path in paths):
            yield f"fields.{field.name}.description"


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


# The values from outside a block that its templates read: those of `config.extra` and of `page`.


def extra_values(context: BlockContext, parts: Mapping[Names, Any]) -> Lines:
    """`parts` stand for the values that are published only in part."""
    for names, whole in extras_read(context).items():
        key, value = ".".join(["config.extra", *names]), _plain(parts.get(names, whole))
        yield f"partial.{key}", names in parts
        yield key, as_text(value)
        # The line above is the same for false and "false", which a template tells apart.
        yield f"quoted.{key}", isinstance(value, str) and _is_json(value)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def page_values(context: BlockContext) -> dict[str, str]:
    """The `page` values that the block reads. They stay out of `logic`, so a shared form is one entry."""
    used = {name for compiler in context.compilers for name in compiler.page_used}
    values = {"title": context.page.title, "url": context.page.url}
    return {f"page.{name}": value for name, value in values.items() if name in used}


# How a lookup's sort column is read. The column may be unpublished, so none of its cells is recorded.


def sort_of(context: BlockContext, plan: Plan) -> Sort | None:
    """None for a page's table, whose cells are all published, with their ranks."""
    lookup = context.block.lookup
    if not (lookup and lookup.sort and lookup.data):
        return None
    names = frozenset({lookup.sort.removeprefix("-"), *plan.table[0]})
    table = read_table(find_file(lookup.data, context.page, "table"), names)
    declared = {at: one.kind for one in lookup.columns if one.kind for at in table.find(one.name)}
    table = replace(table, suspicions={}, declared=declared, kinds=dict(declared))
    for at in table.find(lookup.sort if lookup.sort in table.header else lookup.sort.removeprefix("-")):
        return {"column": table.header[at], "reading": _reading(table, at)}
    return None


def _reading(table: Table, at: int) -> str:
    cells, kind = [row[at] for row in table.rows], column_kind(table, at)
    if ranks(table, at) is None:
        return "as numbers" if all(cell.isdigit() for cell in cells if cell) else "as text"
    if kind == "version":
        return "as versions"
    if kind != "number" and (dates := column_moments(table, at)):
        for cell, date in zip(cells, dates, strict=True):
            found = re.match(r"(\d\d?)\D(\d\d?)\D", cell)
            if found and int(found[1]) != int(found[2]):
                is_day_first = f"-{int(found[2]):02}-{int(found[1]):02}" in str(date)
                return f"as dates with the {'day' if is_day_first else 'month'} first"
        return "as dates"
    for cell, number in likeliest_numbers(table, at).items():
        if found := re.fullmatch(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*", cell):
            has_comma = (found[1] == ",") == (abs(number) < 1000)
            return "as numbers with a decimal comma" if has_comma else "as numbers"
    return "as numbers"
