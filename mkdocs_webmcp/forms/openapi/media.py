"""Media types, and what a file says of each."""

import re
from contextlib import suppress
from typing import Any

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.openapi.operations import Unsendable
from mkdocs_webmcp.forms.schema.loading import parse_json
from mkdocs_webmcp.forms.schema.nodes import Node

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def is_json(media_type: str) -> bool:
    return re.fullmatch(r"[\w*.-]+/(.*\+)?json", essence(media_type)) is not None


def is_xml(media_type: str) -> bool:
    return re.fullmatch(r"(application|text)/(.*\+)?xml", essence(media_type)) is not None


def is_text(media_type: str) -> bool:
    return re.search(r"^text/|xml$|yaml$|json(l|-seq)?$|graphql$|sql$|jwt$", essence(media_type)) is not None


def is_header_value(media_type: str) -> bool:
    """Whether it names one type, and holds nothing that a template would act on."""
    return (
        re.fullmatch(r"[\w.+-]+/[\w.+-]+(\s*;[\w .+=\"/:;-]*)?", media_type, re.ASCII) is not None
        and media_type.isprintable()
    )


def content_of(holder: Node) -> dict[str, Node]:
    """The Media Type Objects of a body, a response or a parameter. In 3.2, each may be a `$ref`."""
    return {name: one.resolved() for name, one in holder["content"].entries().items()}


def check_body(media_type: str, holder: Node) -> None:
    """Refuses the bodies of OpenAPI 3.2 whose parts have no names, or have parts of their own."""
    is_multipart = essence(media_type).startswith("multipart/")
    if is_multipart and (
        stated := holder["prefixEncoding"] or holder["itemEncoding"] or holder["itemSchema"]
    ):
        raise Unsendable(stated, "a form cannot send parts without names")
    if is_multipart or essence(media_type) == FORM:
        for part in holder["encoding"].entries().values():
            if stated := part["encoding"] or part["prefixEncoding"] or part["itemEncoding"]:
                raise Unsendable(stated, "a form cannot send parts within a part")


def example_value(example: Node, encoding: str = "") -> Any:
    """The value of an Example Object. Its `serializedValue` is of use for the encodings `json` and `raw`."""
    serialized = example["serializedValue"].text
    if serialized and encoding == "raw":
        return serialized
    if stated := example["dataValue"] or example["value"]:
        return stated.value
    with suppress(InputError):
        return parse_json(serialized) if encoding == "json" else None
    return None
