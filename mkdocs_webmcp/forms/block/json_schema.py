"""Prints the block's JSON Schema, which `make schemas` keeps in `schemas/`."""

import json

from mkdocs_webmcp.forms.block.model import Block


def block_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Block.model_json_schema()}
    # An operation or a schema gives the name and the description.
    schema["anyOf"] = [
        {"required": schema.pop("required")},
        {"required": ["openapi"]},
        {"required": ["schema"]},
    ]
    return json.dumps(schema, ensure_ascii=False, indent=2)


if __name__ == "__main__":
    print(block_schema())
