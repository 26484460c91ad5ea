"""Seeded values that a control or an encoding tends to change, and the ways to pass them to a form."""

import json
import os
import shutil

import yaml

ROUNDS = int(os.environ.get("RANDOM_VALUES", 1))
"""Each round has new forms, and new arguments for them."""

LINES = ["a", "Zoë", " padded ", "𠮷田", "👩‍🔧", "a\tb", "a\u2028b", "a+b&c=d%20,e", '"\\', "<b>{{ x }}"]
LIKE_JSON = ["true", "null", "0", "007", "1.50", '["gpu"]', "{}", '""']
BROKEN_LINES = ["a\nb", "a\r\nb", "\nfirst", "last\n", "\n", "𠮷\n\n  田"]
TEXTS = ["", "", " ", *LINES, *LIKE_JSON, *BROKEN_LINES]
INTEGERS = [0, 1, -1, 42, 2**31, 9007199254740991]
NUMBERS = [0, -7, 0.1, 12345.67, -1234567.89, 1e-7, 2**31]
FURTHER_KEYS = ["more", "", "a b", "a.b", "x[0]", "𠮷", "7", "constructor", "__proto__"]


def any_json(rng, depth=2):
    kind = rng.choice(["empty", "single", "single", *["list", "object"] * bool(depth)])
    if kind == "list":
        return [any_json(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    if kind == "object":
        return {key: any_json(rng, depth - 1) for key in rng.sample(FURTHER_KEYS, rng.randint(1, 3))}
    return rng.choice([None, "", [], {}] if kind == "empty" else [True, False, *NUMBERS, *TEXTS])


def meaning(value):
    """Compares as JSON does, where true is not 1. Only CRLF may have become LF."""
    if isinstance(value, dict):
        return {key: meaning(member) for key, member in value.items()}
    if isinstance(value, list):
        return [meaning(item) for item in value]
    if isinstance(value, bool):
        return (value,)
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def page_of(blocks):
    return "".join(
        f"```webmcp-form\n{yaml.safe_dump(keys, sort_keys=False, allow_unicode=True)}```\n\n"
        for keys in blocks
    )


def open_copy(visit, site, folder):
    """A copy, since the imperative path changes the site."""
    return visit(shutil.copytree(site, folder / "site"))


def start(tab, name, arguments):
    """Passes JSON text, because Playwright would drop a key named `__proto__`."""
    script = "([name, text]) => startCall(name, JSON.parse(text))"
    return tab.page.evaluate(script, [name, json.dumps(arguments)])


def confirmed(tab, calls):
    """Yields each call's answer, after the person has confirmed its review without editing.

    `calls` has the arguments for each of several tools. All are started first, so that their reviews wait
    for a press together.
    """
    started = {name: start(tab, name, arguments) for name, arguments in calls.items()}
    for name, call in started.items():
        is_in_review = tab.form(name).evaluate(
            """(form, call) => waitFor(
              () => "answer" in calls[call] || form.dataset.webmcpState === "review", "there was no review"
            ).then(() => !("answer" in calls[call]))""",
            call,
        )
        if is_in_review:
            tab.press(name)
        answer = tab.answer(call)
        assert is_in_review or answer.startswith(("Validation failed", "rejected")), answer
        yield name, answer
