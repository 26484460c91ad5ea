"""Schemas as the build converts them, and values as the core's validator judges them."""

import json
import subprocess

from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.dialect import Dialect, Version
from mkdocs_webmcp.forms.schema.nodes import Files
from tests.support.sites import ROOT


class Raw(str):
    """A value that is already JSON text."""


def converted(path, *keys, version=None):
    """The schema at those keys of a file, with its definitions."""
    node = Files(PageContext(path.parent)).root(path.name)
    dialect = Dialect(version or Version.of(node))
    for key in keys:
        node = node[key]
    return {"schema": dialect.add(node), "definitions": dialect.definitions}


def verdicts(cases):
    """For each pair of a converted schema and its values, a list of verdicts. They share one process."""
    given = [
        schema | {"values": [one if isinstance(one, Raw) else json.dumps(one) for one in values]}
        for schema, values in cases
    ]
    line = ["node", ROOT / "tests/support/json_schema.js"]
    return json.loads(
        subprocess.run(line, input=json.dumps(given).encode(), stdout=subprocess.PIPE, check=True).stdout
    )


def passes(verdict):
    assert not verdict["isTooHard"]
    return not verdict["faults"]
