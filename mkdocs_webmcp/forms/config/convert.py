"""The keys of the block that a config file's schema stands for."""

import re
import unicodedata
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from mkdocs_webmcp.forms.block.model import SchemaSource
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys, Outline, Settings, Slot
from mkdocs_webmcp.forms.block.reader import read_keys
from mkdocs_webmcp.forms.config.fields import FieldMaker, is_field_name
from mkdocs_webmcp.forms.config.source import check_is_schema, format_of, open_schema, part_at
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import DerivedField
from mkdocs_webmcp.forms.derived.fields import REST_NAME, Budget, Position
from mkdocs_webmcp.forms.derived.merging import Merger
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.derived.outline import Outliner, notes_on
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.dialect import Dialect, Version
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.forms.schema.shapes import Shape, shape_of
from mkdocs_webmcp.forms.schema.variants import Contents, anything, contents_of, variants_of
from mkdocs_webmcp.vocabulary import BEHAVIORS
from mkdocs_webmcp.wording import suggestion

_VALUE = "value"
_FILTERS = {"json": "tojson(2)", "yaml": "toyaml", "toml": "totoml"}
_NOTHING = "this schema allows no file"


class _KeyError(InputError):
    """A fault of one of the keys under `schema`."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def expanded(data: dict[str, Any], page: PageContext, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """Returns None if the schema cannot be a form. `diagnostics` then says why."""
    written = {key: value for key, value in data.items() if key != "fields" or value is not None}
    given = written.pop("schema")
    given = {"file": given} if isinstance(given, str) else given
    if not (source := read_keys(SchemaSource, given, ("schema",), diagnostics)):
        return None
    key = "writes"
    try:
        file_format = format_of(source.writes)
        key = "file"
        root = open_schema(source.file, page)
        key = "at"
        node = part_at(root, source.at or "")
        key = "file"
        check_is_schema(node)
        derived = _block_of(node, Dialect(Version.of(root)), source, file_format, written)
    except (InputError, SchemaError) as error:
        diagnostics.add(("schema", error.key if isinstance(error, _KeyError) else key), str(error))
        return None
    _note_misspelt_keys(derived["fields"], written.get("fields"), diagnostics)
    keys = Merger.into(diagnostics, "schema").block(derived, written, node.place)
    if isinstance(keys.get("examples"), list) and isinstance(keys["fields"], list):
        keys["examples"] = [_with_rest(example, keys["fields"]) for example in keys["examples"]]
    return keys


def _note_misspelt_keys(derived: list[DerivedField], written: Any, diagnostics: Diagnostics) -> None:
    """A field that is no key of the file is the author's own, which `cache_dir` is hardly meant to be."""
    keys = [field["name"] for field in derived if not field.is_rest]
    by_letters = {prose.letters(key): key for key in keys}
    for index, field in enumerate(written if isinstance(written, list) else ()):
        name = str(field.get("name", "")) if isinstance(field, dict) else ""
        if name not in keys and (meant := by_letters.get(prose.letters(name))):
            message = (
                f"{quoted(name)} is no key of the schema, so it is not in the file; did you mean '{meant}'?"
            )
            diagnostics.note(("fields", index, "name"), "likely-slip", message)


def _with_rest(example: Any, fields: list[Any]) -> Any:
    """An example may pass any key of a file. Those without a field go to the one for further keys."""
    rest = next((one["name"] for one in fields if isinstance(one, DerivedField) and one.is_rest), None)
    args = example.get("args") if isinstance(example, dict) else None
    if not rest or not isinstance(args, dict) or not isinstance(args.get(rest, {}), dict):
        return example
    names = {str(one.get("name")) for one in fields if isinstance(one, dict)}
    further = args.get(rest, {}) | {key: value for key, value in args.items() if key not in names}
    own = {key: value for key, value in args.items() if key in names}
    return example | {"args": own | ({rest: further} if further else {})}


def _block_of(
    node: Node, dialect: Dialect, source: SchemaSource, file_format: str, written: dict[str, Any]
) -> DerivedKeys:
    body = dialect.add(node)
    shape = shape_of(node, references=dialect.references)
    own_fields = written["fields"] if isinstance(written.get("fields"), list) else []
    maker = FieldMaker(
        Outliner(),
        Position(Budget(), dialect, is_typed=True, in_body=True, in_file=True),
        hides_null=file_format == "toml",
        written={str(one.get("name")): one for one in own_fields if isinstance(one, dict)},
    )
    contents = _contents(shape, file_format, maker.outliner)
    if contents:
        root, fields = _object_fields(shape, contents, source.only, maker)
    elif source.only is not None:
        raise _KeyError("only", "the schema's root is not an object, so it has no properties; remove 'only'")
    else:
        root = maker.outliner.slot([shape], is_required=True)
        fields = [maker.setting(_VALUE, [shape], root)]
    keys = tuple(field["name"] for field in fields if not field.is_rest)
    block = DerivedKeys(
        name=_tool_name(source),
        description=_description(source, root, written, is_value=not contents),
        layout="split",
        fields=fields,
    )
    if title := source.writes or root.get("title"):
        block["title"] = title
    block |= _behavior(source, file_format, written)
    block.schemas = {"definitions": dialect.definitions, "fields": {}, "body": body}
    nodes = maker.outliner.finish()
    block.settings = Settings(
        keys, not contents, file_format, root, nodes, frozenset(maker.written) & set(keys)
    )
    return block


def _contents(shape: Shape, file_format: str, outliner: Outliner) -> Contents | None:
    """None if the file may be something else than an object."""
    try:
        variants = variants_of([shape])
    except SchemaError:  # Its unions are too many to tell apart, so their properties are merged.
        variants = variants_of([replace(shape, unions=[])])
        variants = [replace(one, shape=replace(one.shape, unions=shape.unions)) for one in variants]
    if not (variants := [one for one in variants if not one.is_ruled_out]):
        raise shape.node.error(f"{_NOTHING}; correct it")
    objects = [one.shape for one in variants if one.type == "object"]
    if file_format == "toml" and not objects:
        raise _KeyError("writes", "a TOML file is a table, and the schema's root is not; write JSON or YAML")
    if not objects or (file_format != "toml" and any(one.type not in ("object", "null") for one in variants)):
        return None
    contents = contents_of(objects)
    for key in contents.required:
        if not outliner.is_possible(contents.members[key]):
            raise shape.node.error(f"{_NOTHING}, since it requires {quoted(key)} and forbids it; correct it")
    if not contents.more and not any(map(outliner.is_possible, contents.members.values())):
        raise shape.node.error("this schema allows no key, so there is nothing to set; add its 'properties'")
    return contents


def _object_fields(
    shape: Shape, contents: Contents, only: list[str] | None, maker: FieldMaker
) -> tuple[Slot, list[DerivedField]]:
    outliner = maker.outliner
    possible = [key for key, options in contents.members.items() if outliner.is_possible(options)]
    if only is not None:
        _check_only(only, possible, [key for key in contents.required if key not in maker.written])
    offered = possible if only is None else [*only, *(key for key in possible if key in maker.written)]
    slots = {
        key: outliner.slot(contents.members[key], key, is_required=key in contents.required)
        for key in offered
        if is_field_name(key) or (key and key.isprintable())
    }
    named = {key: slot for key, slot in slots.items() if is_field_name(key)}

    def object_of(members: list[Slot], known: int) -> Outline:
        node: Outline = {"is": "object", "members": members}
        if further := [anything(shape)] if known < len(possible) else contents.more:
            node["more"] = outliner.slot(further)
        return node

    root = notes_on([shape], None, has_samples=False)
    root["node"] = outliner.add(object_of(list(named.values()), len(named)))
    # A key that cannot name a field, such as one with a space, is a member of the field for further keys.
    rest = object_of([slot for key, slot in slots.items() if key not in named], len(slots))
    names = Names()
    for key in (key for key in possible if key.startswith("more")):
        names.take(key)
    fields = [maker.setting(key, contents.members[key], slot) for key, slot in named.items()]
    return root, [*fields, maker.rest(names.take(REST_NAME), shape.node, rest)]


def _check_only(only: list[str], possible: list[str], required: list[str]) -> None:
    if not only:
        raise _KeyError("only", "'only' is empty; name the properties to offer, or remove it")
    for index, key in enumerate(only):
        if key not in possible:
            fix = suggestion(key, possible) if possible else "remove 'only'"
            raise _KeyError("only", f"{quoted(key)} is not a top-level property of the schema; {fix}")
        if key in only[:index]:
            raise _KeyError("only", f"{quoted(key)} is repeated; keep one")
    for key in required:
        if key not in only:
            raise _KeyError("only", f"the schema requires {quoted(key)}; add it to 'only'")


def _own_behaviors(written: dict[str, Any]) -> set[str]:
    return {key for key in (*BEHAVIORS, "action") if key in written and str(written[key]).lower() != "false"}


def _behavior(source: SchemaSource, file_format: str, written: dict[str, Any]) -> dict[str, Any]:
    """The keys that make the file the answer, unless the author has given the form another behavior."""
    if own := _own_behaviors(written):
        # What leaves the page or runs a script waits for a person, as in any block.
        return {} if own & {"fetch", "handler", "action"} else {"autosubmit": True}
    part = {"language": file_format, "template": f"{{{{ settings | {_FILTERS[file_format]} }}}}"}
    return {"autosubmit": True, "output": [part | ({"file": source.writes} if source.writes else {})]}


def _tool_name(source: SchemaSource) -> str:
    """`write_kiln_toml` for kiln.toml, and without `writes`, `write_kiln` for kiln.schema.json."""
    stem = re.sub(r"[._-]?schema$", "", PurePosixPath(source.file).stem)
    name = PurePosixPath(source.writes).name if source.writes else stem
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(["write", *(re.findall("[A-Za-z0-9]+", letters) or ["config"])])[:64]


def _description(source: SchemaSource, root: Slot, written: dict[str, Any], *, is_value: bool) -> str:
    schema = PurePosixPath(source.file).name
    how = f"Pass its contents as '{_VALUE}'" if is_value else "Pass its top-level keys as arguments"
    own = _own_behaviors(written)
    if not own or (own == {"output"} and source.writes):
        subject = source.writes or f"a JSON file that follows {schema}"
        purpose = f"Writes or checks {subject}. {how}, and get the file, or what is wrong with it."
    else:
        purpose = f"Submits a configuration that follows {schema}. {how}."
    summary = prose.sentence(prose.first_sentence(root.get("hint") or root.get("title", "")))
    return f"{purpose} {summary}".strip()
