"""The engine and Chromium agree, on seeded random fields and values. RANDOM_FIELDS=2000 runs more."""

import json
import os
import random
import shutil
import subprocess
import sys

import pytest

from mkdocs_webmcp.engine import Engine, Tool
from tests.support.sites import ROOT, ask, block, form_of, problems_of, spec_of, write, write_project

COUNT = int(os.environ.get("RANDOM_FIELDS", "150"))
NUMBERS = "0 1 2 3 7 10 -4 0.1 0.3 0.5 2.5 -1.25 100 1000000.01 12345.67 0.000001 9007199254740991".split()
TEXTS = ["a", "ab", "abc1", " x ", "é😀", "a\nb", "a\r\nb", "A-1", "a,b", "12"]
# For each type: the values that limits and calls take, and its steps.
KINDS = {
    **dict.fromkeys(("text", "textarea", "password", "tel"), (TEXTS, None)),
    "email": (
        ["a@b", "a@b.c", " a@b.co ", "a@b.", "a@-b", "a b@c", "a@b, c@d", "a@b,", "é@b", "a@b..c", "a"],
        None,
    ),
    "url": (
        ["https://a.b/c", "a:b", "http://", "/a", " http://é.fr ", "http://a:99999", "http://[::1]/"],
        None,
    ),
    **dict.fromkeys(("number", "range"), (NUMBERS, ["1", "2", "0.1", "0.01", "0.25", "any"])),
    "integer": (NUMBERS, ["1", "2", "5"]),
    "date": (["0027-01-01", "1969-12-31", "2028-02-29", "2030-01-01", "2030-01-08"], ["1", "7", "2"]),
    "time": (["00:00", "06:00", "08:30", "08:30:15", "08:30:15.500", "22:00"], ["1", "900", "0.5", "any"]),
    "datetime-local": (
        ["1969-12-31T23:00", "2030-01-01T08:30", "2030-01-01T08:30:00", "2030-06-01T08:30:10"],
        ["1", "3600"],
    ),
    "month": (["1969-11", "2030-01", "2030-04", "2031-02"], ["1", "3"]),
    "week": (["1970-W01", "2026-W53", "2027-W01", "2027-W03", "2030-W52"], ["1", "2"]),
    "color": (["#AABBCC", "#000001"], None),
    "checkbox": ([True, False], None),
    **dict.fromkeys(("select", "radio"), (["a", "b"], None)),
    "checkboxes": ([[], ["a"], ["b", "a"]], None),
}
PATTERNS = ["[a-z]+", r"[\w--\d]+", ".{2}", r"\S+", "a|b"]
# Chromium's own verdict on a value, without the page's scripts, and what the control makes of it.
NATIVE = """([name, value]) => {
  const control = document.forms[name].querySelector("[name=v]").cloneNode(true);
  control.value = value;
  const isSlid = control.type === "range" && Number(control.value) !== Number(value);
  const isJoined = value.includes("\\n") && !control.value.includes("\\n");
  return { isValid: control.validity.valid, changed: isSlid || isJoined ? control.value : null };
}"""


def random_field(chance):
    name = chance.choice(list(KINDS))
    values, steps = KINDS[name]
    offers = {"default": values, "required": [True]}
    if steps:
        offers |= {"min": values, "max": values, "step": steps}
    elif values is TEXTS or name in ("email", "url"):
        offers |= {"minlength": [2], "maxlength": [3, 7], "pattern": PATTERNS, "multiple": [name == "email"]}
    field = {key: chance.choice(choices) for key, choices in offers.items() if chance.random() < 0.35}
    return {"name": "v", "type": name, **field} | (
        {"options": ["a", "b"]} if name in ("select", "radio", "checkboxes") else {}
    )


@pytest.fixture(scope="module")
def cases():
    """Blocks that build, each with its field and the arguments to try."""
    chance, found = random.Random(1), []
    while len(found) < COUNT:
        field = random_field(chance)
        listed = json.dumps([field], ensure_ascii=False)
        body = f"autosubmit: true\nfields: {listed}\noutput: '{{{{ v | tojson }}}}'"
        if not problems_of(body):
            values = KINDS[field["type"]][0]
            found.append(
                (field, body, [{}, *({"v": value} for value in chance.sample(values, min(5, len(values))))])
            )
    return found


@pytest.fixture
def tab(open_page, cases):
    return open_page(
        "\n".join(
            block(f"attributes: {{name: f{at}}}\n{body}", f"f{at}") for at, (_, body, _) in enumerate(cases)
        )
    )


def test_the_cores_limits_are_chromiums(tab, cases):
    verdicts = []
    for at, (field, body, inputs) in enumerate(cases):
        if field["type"] in ("checkbox", "select", "radio", "checkboxes"):
            continue
        for arguments, answer in zip(inputs[1:], ask(body, *inputs[1:]), strict=True):
            # Chromium checks lengths only of what a person typed.
            if not any(problem.get("code", "").endswith("length") for problem in answer.problems):
                native = tab.page.evaluate(NATIVE, [f"f{at}", arguments["v"]])
                is_valid = native["isValid"] and native["changed"] is None
                assert (answer.status == "ok") == is_valid, (field, arguments, answer.text)
                verdicts.append(is_valid)
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def test_the_engine_and_chromium_answer_alike(tab, cases):
    for at, (field, body, inputs) in enumerate(cases[:60] if COUNT == 150 else cases):
        for arguments in inputs:
            # Where Chromium fills the form itself, the page gets only what the control has made of a value.
            is_filled = isinstance(arguments.get("v"), str) and tab.form(f"f{at}").get_attribute(
                "tooldescription"
            )
            changed = tab.page.evaluate(NATIVE, [f"f{at}", arguments["v"]])["changed"] if is_filled else None
            [answer] = ask(body, arguments if changed is None else {"v": changed})
            assert tab.call(arguments, f"f{at}") == answer.text, (field, arguments)


def test_large_tables_do_not_fill_the_engines_memory_one_after_another(tmp_path):
    (tmp_path / "t.csv").write_text("q\na\n")
    spec = spec_of(form_of("lookup: t.csv\nfields: [{name: q}]", docs_dir=tmp_path))
    del spec["lookup"]["rows"]
    engine = Engine()
    for table in range(7):
        rows = json.dumps([[f"{table}" * 10_000]] * 2_500).encode()
        [answer] = engine.answers(Tool.holding(spec, "en", {"rows": rows}), [{}])
        assert answer.text.startswith(f'{{"total":2500,"rows":[{{"q":"{table}')


def test_running_out_of_memory_is_named(tmp_path):
    [problem] = problems_of("output: a\nfields: [{name: q, options_from: 'range(900000)'}]")
    assert "needs more than the 128 MB" in problem
    (tmp_path / "t.json").write_text(json.dumps([{"q": "x" * 19_000_000}]))
    form = form_of("lookup: t.json\nfields: [{name: q}]", docs_dir=tmp_path)
    assert "can answer only in a browser" in form["data-webmcp-findings"]


@pytest.mark.parametrize("text", ['{"type": "commonjs"}', '{"type": "module"}', '{"type": '])
def test_a_package_json_has_no_say_above_the_installed_package_or_in_the_working_folder(tmp_path, text):
    installed = tmp_path / "project/.venv/site-packages"
    shutil.copytree(ROOT / "mkdocs_webmcp", installed / "mkdocs_webmcp")
    write(tmp_path, {"project/package.json": text, "work/package.json": text})
    write_project(tmp_path / "work", {"index.md": block("autosubmit: true\noutput: 'is {{ 6 * 7 }}'")})
    script = """import mkdocs.__main__, mkdocs_webmcp
print(mkdocs_webmcp.__file__)
mkdocs.__main__.cli(["build", "--strict"])"""
    environment = os.environ | {"PYTHONPATH": str(installed)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "work", env=environment)
    assert printed.decode().strip() == str(installed / "mkdocs_webmcp/__init__.py")
    assert "is 42" in (tmp_path / "work/site/index.html").read_text("utf-8")
