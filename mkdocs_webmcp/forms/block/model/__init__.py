"""The keys of a block. Their docstrings are the descriptions in the block's JSON Schema."""

from mkdocs_webmcp.forms.block.model.behaviors import Column, Fetch, Lookup, Note, Part, Where
from mkdocs_webmcp.forms.block.model.block import Block, Example, OpenAPI, SchemaSource
from mkdocs_webmcp.forms.block.model.field import Check, Field, Item, Option, Send
from mkdocs_webmcp.forms.block.model.keys import Keys

__all__ = [
    "Block",
    "Check",
    "Column",
    "Example",
    "Fetch",
    "Field",
    "Item",
    "Keys",
    "Lookup",
    "Note",
    "OpenAPI",
    "Option",
    "Part",
    "SchemaSource",
    "Send",
    "Where",
]
