"""The file that a block with `schema` writes. Its schema is recorded whole, so a setting needs few lines."""

import json
from collections import defaultdict, deque
from collections.abc import Iterator

from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.block.model.derived import Settings, Slot
from mkdocs_webmcp.hosts import hosts_in
from mkdocs_webmcp.record import SETTING_KEYS, SETTINGS


def is_judged_by_schema_alone(field: Field, settings: Settings | None) -> bool:
    """Whether it is a setting to which the author has given no type, limit or member of their own."""
    if not settings or field.name not in settings.keys:
        return False
    if field.name not in settings.written:
        return True
    is_judged = not field.judged.own if field.judged else field.kind == "json"
    return is_judged and not field.members and not field.private


def lines_of_settings(block: Block) -> Iterator[tuple[str, object]]:
    if settings := block.settings:
        yield SETTINGS, "value" if settings.is_value else "object"
        yield (
            SETTING_KEYS,
            "\n".join(one.name for one in block.fields if is_judged_by_schema_alone(one, settings)),
        )


def prose_of_settings(block: Block) -> Iterator[tuple[str, object]]:
    """The words of each setting, under a key such as `settings.index[].url.description`."""
    if not (settings := block.settings):
        return iter(())
    # The field for further keys has the settings whose keys cannot name a field.
    further: list[Slot] = [{"node": one.editor} for one in block.fields if one.is_rest and one.editor]
    texts: dict[str, list[str]] = defaultdict(list)  # The shapes of one value share its path.
    for path, slot, is_first in _slots_in(settings, [settings.root, *further]):
        options = settings.nodes[slot["node"]].get("options", ()) if is_first else ()
        words = {
            "title": slot.get("title"),
            "description": slot.get("description"),
            "default": slot.get("default"),
            "examples": "\n".join(slot.get("examples", ())),
            "deprecated": slot.get("deprecated") and "true",
        }
        for option in options:
            name = json.loads(option["json"]) if option["json"].startswith('"') else option["json"]
            words[f"options.{name}"] = "\n".join(filter(None, (option.get("title"), option.get("hint"))))
        for key, text in words.items():
            if text:
                texts[f"{path}.{key}"].append(text)
    return ((key, "\n".join(dict.fromkeys(found))) for key, found in texts.items())


def hosts_in_options(settings: Settings | None) -> set[str]:
    nodes = settings.nodes if settings else ()
    return hosts_in([option["json"].strip('"') for node in nodes for option in node.get("options", ())])


def _slots_in(settings: Settings, roots: list[Slot]) -> Iterator[tuple[str, Slot, bool]]:
    """Each slot, its shortest path, and whether it is the first to use its node."""
    waiting = deque((f"{SETTINGS}.value" if settings.is_value else SETTINGS, root) for root in roots)
    seen = set()
    while waiting:
        path, slot = waiting.popleft()
        is_first = slot["node"] not in seen
        yield path, slot, is_first
        if is_first:
            seen.add(slot["node"])
            node = settings.nodes[slot["node"]]
            waiting += ((f"{path}.{member['key']}", member) for member in node.get("members", ()))
            waiting += ((path, shape) for shape in node.get("shapes", ()))
            waiting += [(f"{path}[]", node["item"])] if "item" in node else []
            waiting += [(f"{path}.*", node["more"])] if "more" in node else []
