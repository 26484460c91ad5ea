"""An argument for a block's field is printed or sent as it was given, or the call is refused with the reason.

RANDOM_VALUES=20 tries twenty times as many forms.
"""

import json
import random
import re
from dataclasses import dataclass, field

import pytest

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from tests.support import random_values as values
from tests.support.api import api_server
from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.mcp_client import mcp_agent
from tests.support.random_values import confirmed, meaning, open_copy, page_of, start
from tests.support.sites import build_site

CALLS = 12
OPTIONS = ["small", "two words", "𠮷田", "1.0", "true"]
ONE_LINE = {"text", "search", "tel", "password", "email", "url"}
SAMPLES = {
    **dict.fromkeys(["text", "search", "tel", "password"], ("", "", " ", *values.LINES, *values.LIKE_JSON)),
    "textarea": values.TEXTS,
    "email": ["", "ada@example.com", "Ada+1@Example.COM"],
    "url": ["", "https://example.com", "HTTPS://Example.com/𠮷?a=%20#b"],
    "number": values.NUMBERS,
    "integer": values.INTEGERS,
    "range": [12, 24, 36, 48, 60, 72],
    "date": ["", "2030-12-31", "0999-01-01"],
    "time": ["", "08:30", "00:00"],
    "datetime-local": ["", "2030-12-31T08:30"],
    "month": ["", "2030-12"],
    "week": ["", "2032-W53"],
    "color": ["#336699", "#AA55Ff", "#000000"],
    **dict.fromkeys(["checkbox", "boolean"], (True, False)),
    "select": ["", *OPTIONS],
    **dict.fromkeys(["radio", "buttons"], OPTIONS),
}
UNHOLDABLE = {
    **dict.fromkeys(["text", "search", "tel", "password"], values.BROKEN_LINES),
    "email": ["ada@example.com\n"],
    "url": ["https://example.com/a\nb"],
    "range": [0, 30, 84, ""],
    "color": [""],
}
KEYS = {
    "range": {"min": 12, "max": 72, "step": 12, "default": 24},
    "color": {"default": "#102030"},
    "hidden": {"default": "kept"},
    **{name: {"options": OPTIONS} for name in ("select", "radio", "buttons", "checkboxes")},
}
DEFAULTS = {"text": "usual", "textarea": "usual", "integer": 5, "select": "small", "json": {"usual": "x"}}
# With only these, a form is left to Chromium's own filling.
OF_HTML = [
    *(name for name in SAMPLES if name not in ("number", "integer", "boolean")),
    "checkboxes",
    "hidden",
]
SINGLE = [*OF_HTML, "number", "integer", "boolean", "json"]
NOT_SET = object()


def test_every_type_that_an_agent_can_pass_is_tried():
    assert {*SINGLE, "list", "object"} == FIELD_TYPES.keys() - {"file"}


def single_field(rng, kind):
    keys = {"type": kind, **KEYS.get(kind, {})}
    if kind == "select" and rng.random() < 0.3:
        return keys | {"multiple": True}
    return keys | ({"default": DEFAULTS[kind]} if kind in DEFAULTS and rng.random() < 0.4 else {})


def named(fields):
    return [{"name": f"f{number}", **keys} for number, keys in enumerate(fields)]


def nested_field(rng, kinds, depth):
    """Holds a field of each of the `kinds`, within up to `depth` lists and objects."""
    if not depth:
        return single_field(rng, kinds[0])
    if len(kinds) == 1 and kinds != ["hidden"] and rng.random() < 0.7:
        return {"type": "list", "of": nested_field(rng, kinds, depth - 1)}
    groups = [kinds[:1], kinds[1:]] if depth > 1 and kinds[1:] else [[kind] for kind in kinds]
    members = [nested_field(rng, group, depth - 1 if at else 0) for at, group in enumerate(groups)]
    return {"type": rng.choice(["list", "object"]), "fields": named(members)}


def forms_of_round(rng):
    """Each type is in a form of HTML's controls, in one that needs a script, and in a list or an object."""

    def dealt(kinds, hands):
        kinds = rng.sample(kinds, len(kinds))
        return [kinds[at::hands] for at in range(hands)]

    for kinds in dealt(OF_HTML, 3):
        yield named(single_field(rng, kind) for kind in kinds)
    for kinds, members in zip(dealt(SINGLE, 4), dealt(SINGLE, 4), strict=True):
        groups = members[:1], members[1:3], members[3:]
        nested = [nested_field(rng, group, rng.randint(1, 5)) for group in groups]
        yield named([*(single_field(rng, kind) for kind in kinds), *nested])


def takes_several(keys):
    return keys["type"] == "checkboxes" or keys.get("multiple")


def argument_for(rng, keys):
    if keys["type"] == "json":
        return values.any_json(rng)
    if rng.random() < 0.04:
        return None
    if keys["type"] == "list":
        row = keys.get("of") or {"type": "object", "fields": keys["fields"]}
        return [argument_for(rng, row) for _ in range(rng.choice([0, 1, 1, 2]))]
    if keys["type"] == "object":
        return arguments_for(rng, keys["fields"])
    if takes_several(keys):
        return [option for option in OPTIONS if rng.random() < 0.4]
    is_unholdable = keys["type"] in UNHOLDABLE and rng.random() < 0.15
    return rng.choice((UNHOLDABLE if is_unholdable else SAMPLES)[keys["type"]])


def arguments_for(rng, fields):
    passed = [keys for keys in fields if keys["type"] != "hidden" and rng.random() < 0.75]
    return {keys["name"]: argument_for(rng, keys) for keys in passed}


def is_empty(keys, value):
    """An object in which each member is empty is `{}`, and a request leaves it out."""
    if value is NOT_SET or keys["type"] == "hidden":
        return True
    if keys["type"] == "object":
        return all(is_empty(member, value.get(member["name"], NOT_SET)) for member in keys["fields"])
    return value is False if keys["type"] == "checkbox" else keys["type"] != "json" and value == []


def is_missing(row, value):
    """A row of a list is required, and spaces alone do not count."""
    is_text = isinstance(value, str) and row["type"] not in ("json", "password")
    return value is NOT_SET or (is_text and not value.strip())


@dataclass
class Expectation:
    """What must come of some arguments."""

    fields: list
    arguments: dict
    is_filled_by_chromium: bool = False
    is_sent: bool = False
    unholdable: set = field(default_factory=set)
    """The paths of the values that their fields cannot hold."""

    def __post_init__(self):
        self.values = self._of_members(self.fields, self.arguments, "")

    def _of_members(self, fields, given, prefix):
        members = {}
        for keys in fields:
            value = self._of(keys, given.get(keys["name"], NOT_SET), prefix + keys["name"])
            if keys["type"] == "object" and is_empty(keys, value):
                value = NOT_SET if self.is_sent else {}
            if value is not NOT_SET:
                members[keys["name"]] = value
        return members

    def _of(self, keys, given, path):
        kind = keys["type"]
        if given is NOT_SET or (given is None and kind != "json"):
            if "default" in keys:
                return keys["default"]
            given = [] if kind == "list" or takes_several(keys) else {} if kind == "object" else NOT_SET
        if kind == "list":
            row = keys.get("of") or {"type": "object", "fields": keys["fields"]}
            row = {key: one for key, one in row.items() if key != "default"}  # A row is never left out.
            rows = [self._of(row, one, f"{path}[{at}]") for at, one in enumerate(given)]
            self.unholdable |= {f"{path}[{at}]" for at, one in enumerate(rows) if is_missing(row, one)}
            return rows
        if kind == "object":
            return self._of_members(keys["fields"], given, f"{path}.")
        if given is NOT_SET:
            return False if kind == "checkbox" else NOT_SET
        return given if kind == "json" else self._of_control(keys, given, path)

    def _of_control(self, keys, given, path):
        kind, held = keys["type"], given
        if kind == "select" and "default" in keys and not given:  # It has no empty option.
            self.unholdable.add(path)
        if kind in ONE_LINE:
            held = re.sub("[\r\n]", "", given)
        elif kind == "range":
            held = None if given == "" else min(72, max(12, (given + 6) // 12 * 12))
        elif kind == "color":
            held = given or "#000000"
        # Chromium fills in what the control can hold, and refuses only if nothing is left.
        if held != given and not (self.is_filled_by_chromium and held):
            self.unholdable.add(path)
        return NOT_SET if held == "" else held.lower() if kind == "color" else held

    def check(self, answer, arrived, *, may_refuse_null=False):
        """`arrived` gives the values that were printed or sent. Returns whether they were."""
        case = json.dumps({"fields": self.fields, "arguments": self.arguments, "answer": answer})
        kinds = {keys["name"]: keys["type"] for keys in self.fields}
        nulls = {name for name, given in self.arguments.items() if given is None and kinds[name] != "json"}
        if answer.startswith(("Validation failed: ", "rejected: Invalid value")):
            with_reasons = set(re.findall(r"\bf\d[\w.\[\]]*(?= \([^)]|$)", answer))
            assert with_reasons, case
            assert with_reasons <= self.unholdable | (nulls if may_refuse_null else set()), case
            return False
        assert not self.unholdable, case
        assert not answer.startswith(("Error", "rejected")), case
        assert meaning(arrived()) == meaning(self.values), case
        return True


def blocks_of(number, fields, server):
    pairs = ", ".join(f"'{keys['name']}': {keys['name']}" for keys in fields)
    keys = {"description": "Repeats its values.", "fields": fields}
    printing = {"output": f"{{{{ {{{pairs}}} | tojson }}}}"}
    yield {"name": f"print-{number}", **keys, **printing, "autosubmit": True}
    yield {"name": f"review-{number}", **keys, **printing}
    sending = {"action": f"{server.url}/{number}", "fetch": {"encoding": "json"}, "effect": "reversible"}
    yield {"name": f"send-{number}", **keys, **sending}


@pytest.fixture(scope="module")
def server():
    with api_server() as server:
        yield server


@pytest.fixture(scope="module")
def rounds():
    """For each round, the number, the fields and the calls of each of its forms."""
    return [
        [
            (f"{seed}-{at}", fields, [arguments_for(rng, fields) for _ in range(CALLS)])
            for rng in [random.Random(seed)]
            for at, fields in enumerate(forms_of_round(rng))
        ]
        for seed in range(values.ROUNDS)
    ]


@pytest.fixture(scope="module")
def site(rounds, server, tmp_path_factory):
    pages = {
        f"round-{seed}.md": page_of(
            keys for number, fields, _ in forms for keys in blocks_of(number, fields, server)
        )
        for seed, forms in enumerate(rounds)
    }
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    folder = tmp_path_factory.mktemp("blocks")
    return build_site(
        folder, {"index.md": "# Forms", **pages}, site_url="https://example.com/", plugins=plugins
    )


@pytest.fixture(scope="module")
def calls(rounds):
    return [
        (f"print-{number}", fields, arguments)
        for forms in rounds
        for number, fields, all_arguments in forms
        for arguments in all_arguments
    ]


def check_printed(calls, answers):
    arrivals = [
        Expectation(fields, arguments).check(text, lambda text=text: json.loads(text))
        for (_, fields, arguments), (_, text) in zip(calls, answers, strict=True)
    ]
    assert [not failed for failed, _ in answers] == arrivals
    assert set(arrivals) == {True, False}


@pytest.mark.slow
def test_over_mcp(site, calls):
    with mcp_agent(site) as agent:
        check_printed(calls, [agent.call(name, arguments) for name, _, arguments in calls])


@pytest.mark.slow
def test_at_the_endpoint(site, calls):
    replies = replies_to(site, [call_request(name, arguments) for name, _, arguments in calls])
    check_printed(calls, [answer_in(reply) for reply in replies])


@pytest.mark.parametrize("path", ["declarative", "imperative"])
def test_in_chromium(visit, site, rounds, server, path, tmp_path):
    tab, fillings = open_copy(visit, site, tmp_path), set()

    def expectation(name, fields, arguments):
        is_filled_by_chromium = tab.form(name).get_attribute("tooldescription") is not None
        fillings.add(is_filled_by_chromium)
        return Expectation(fields, arguments, is_filled_by_chromium, is_sent=name.startswith("send"))

    def check(expected, answer):
        def arrived():
            return json.loads(server.requests.pop().body if expected.is_sent else answer)

        return expected.check(answer, arrived, may_refuse_null=True)

    for seed, forms in enumerate(rounds):
        tab.go(f"round-{seed}/")
        to_review = {}
        for number, fields, all_arguments in forms:
            name, accepted = f"print-{number}", []
            tab.page.evaluate("(name) => findTool(name).then(() => {})", name)
            for arguments in all_arguments:
                if check(expectation(name, fields, arguments), tab.answer(start(tab, name, arguments))):
                    accepted.append(arguments)
            fullest = max(accepted or all_arguments, key=lambda arguments: len(json.dumps(arguments)))
            for name in (f"review-{number}", f"send-{number}"):
                to_review[name] = expectation(name, fields, fullest)
        for name, answer in confirmed(tab, {name: one.arguments for name, one in to_review.items()}):
            check(to_review[name], answer)
    assert fillings == {False, path == "declarative"}
    assert server.requests == []
