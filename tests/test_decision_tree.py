"""The manual's recipe, with its own tree and with a deep one."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.sites import ROOT, ask, write

PAGE = (ROOT / "docs/decision-tree.md").read_text("utf-8")
TREE, BLOCK = (text for _, text in re.findall(r"(?ms)^(`{3,})yaml title[^\n]*\n(.*?)^\1$", PAGE))


def deep(levels, name="r"):
    leaves = [
        {"label": f"end {at}", "result": f"{name}{at}", "url": f"https://example.com/{name}{at}"}
        for at in range(2)
    ]
    return [*leaves, {"label": "go on", "children": deep(levels - 1, f"{name}x")}] if levels > 1 else leaves


def paths(entries, labels=()):
    for entry in entries:
        path = (*labels, entry["label"])
        yield from paths(entry["children"], path) if "children" in entry else [(path, entry)]


@pytest.mark.parametrize("tree", [TREE, yaml.safe_dump(deep(12))], ids=["manual", "deep"])
def test_every_path_ends_in_its_result(tmp_path, tree):
    ends = list(paths(yaml.safe_load(tree)))
    calls = [{f"q{at}": label for at, label in enumerate(path, 1)} for path, _ in ends]
    body = "\n".join(BLOCK.splitlines()[2:])
    unfinished = dict(list(calls[-1].items())[:-1])
    early, *answers = ask(body, unfinished, *calls, docs_dir=write(tmp_path, {"tree.yml": tree}))
    assert early.status == "invalid"
    assert ends[-1][0][-1] in early.text
    for answer, (_, end) in zip(answers, ends, strict=True):
        assert f"Use {end['result']}." in answer.text
        assert answer.text.endswith(f"Read about {end['result']} ({end['url']}).")


def test_a_person_walks_down_and_changes_an_early_answer(open_page):
    tab = open_page(f"```webmcp-form\n{BLOCK}```", {"tree.yml": yaml.safe_dump(deep(12))}, strict=True)
    form = tab.form("choose-operator")
    link = form.locator(".webmcp-notes a")
    for at in range(1, 12):
        expect(form.locator("fieldset:visible")).to_have_count(at)
        form.locator(f"[name=q{at}][value='go on']").check()
    form.locator("[name=q12][value='end 1']").check()
    expect(link).to_have_attribute("href", f"https://example.com/r{'x' * 11}1")
    form.locator("[name=q2][value='end 0']").check()
    expect(link).to_have_attribute("href", "https://example.com/rx0")
    expect(form.locator("fieldset:visible")).to_have_count(2)
