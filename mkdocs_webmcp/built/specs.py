"""Reads the spec of a built form, which may be damaged or come from another release."""

import json
from collections.abc import Collection
from typing import Any

from mkdocs_webmcp.engine import EngineError, Spec
from mkdocs_webmcp.vocabulary import BEHAVIORS, SPEC_VERSION

_MAX_DEPTH = 500
"""Far deeper than any spec that a build writes, but within the recursion limit of `json.dumps`."""
_DAMAGED = "the tool's spec is damaged; the site must be built again"


def read_spec(text: str, behaviors: Collection[str] = tuple(BEHAVIORS)) -> Spec:
    """Raises EngineError unless this release can run it, and it has one of the `behaviors`."""
    try:
        spec: Spec = json.loads(text)
        version = spec["version"]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise EngineError(_DAMAGED) from error
    if version not in range(1, SPEC_VERSION + 1):
        raise EngineError(
            f"the tool's spec has version {str(version)[:20]}, and this release reads up to version "
            f"{SPEC_VERSION}; upgrade mkdocs-webmcp, or build the site again with this release"
        )
    if spec.get("behavior") not in behaviors or _is_too_deep(spec):
        raise EngineError(_DAMAGED)
    return spec


def _is_too_deep(spec: Spec) -> bool:
    level: list[Any] = [spec]
    for _ in range(_MAX_DEPTH):
        inner = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        if not (level := [item for item in inner if isinstance(item, dict | list)]):
            return False
    return True
