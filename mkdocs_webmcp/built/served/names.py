"""Names that every vendor's client accepts. One bad name can fail each request of a conversation."""

import re
from collections.abc import Callable, Iterable
from itertools import count

_LONGEST = 64


def safe_tool_name(name: str) -> str:
    """Cursor refuses a dot, and Gemini a name that begins with a digit."""
    safe = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
    return (safe if re.match("[A-Za-z_]", safe) else f"tool_{safe}")[:_LONGEST]


def safe_parameter_name(name: str) -> str:
    if re.fullmatch(r"[\w.-]+", name, re.ASCII):
        return name[:_LONGEST]
    return re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII).strip("_")[:_LONGEST] or "parameter"


def renamed(
    names: Iterable[str], make_safe: Callable[[str], str], taken: Iterable[str] = ()
) -> dict[str, str]:
    """Maps each name to a unique safe one. A name that is already safe is never changed or reused."""
    names = list(names)
    used, safe_names = {*names, *taken}, {}
    for name in names:
        if (safe := make_safe(name)) != name:
            numbered = (f"{safe[: _LONGEST - 6]}_{number}" for number in count(2))
            safe = next(one for one in numbered if one not in used) if safe in used else safe
        used.add(safe)
        safe_names[name] = safe
    return safe_names
