"""Every build runs a block's examples."""

import pytest

from tests.support.sites import block, build_site, problems_of, write

FIELDS = """fields:
  - {name: n, type: number, max: 9, default: 1}
  - {name: on, type: checkbox}
  - {name: tags, type: checkboxes, options: [a, b]}
  - {name: v, default: x}
"""
OUTPUT = "output: '{{ n * 2 }} {{ \"on\" if on }} {{ tags | join }} {{ v }}'"
FETCH = "  - {name: token, private: true, required: true}\naction: https://api.example/\nfetch: true"


def problems(behavior, example):
    return problems_of(f"{FIELDS}{behavior}\nexamples:\n  - {example}")


@pytest.mark.parametrize(
    ("behavior", "example"),
    [
        (OUTPUT, "{args: {n: 1.25, on: yes, tags: b, v: 3.10}, equals: 2.5 on b 3.10}"),
        (OUTPUT, "{args: {n: 10}, invalid: n, contains: '9'}"),
        (OUTPUT, "{args: {n: many}, invalid: n}"),
        ("link: https://a.example/?q={{ v }}", "{args: {v: a b}, equals: 'https://a.example/?q=a%20b'}"),
        (FETCH, "{args: {n: 1}}"),
        (FETCH, "{args: {n: 10}, invalid: n}"),
    ],
)
def test_a_sound_example(behavior, example):
    assert problems(behavior, example) == []


@pytest.mark.parametrize(
    ("behavior", "example", "message"),
    [
        (OUTPUT, "{equals: '3'}", "11: the example expected '3', but got '2   x'"),
        (OUTPUT, "{contains: [x, y]}", "expected an answer with 'y', but got '2   x'"),
        (OUTPUT, "{args: {n: 10}, label: Big}", "expected an answer, but got 'Validation failed: n"),
        (OUTPUT, "{args: {n: 10}, invalid: v}", "expected a refusal of 'v', but got 'Validation failed: n"),
        (FETCH, "{invalid: n}", "expected a refusal of 'n', but got no error"),
        (FETCH, "{contains: Sent}", "sends no request"),
    ],
)
def test_a_failing_example_shows_what_was_expected_and_what_came(behavior, example, message):
    [problem] = problems(behavior, example)
    assert message in problem


def test_a_link_within_the_site_starts_at_its_root(tmp_path):
    body = "fields: [{name: q}]\nlink: ../find.md?q={{ q }}\nexamples: [{args: {q: a}, equals: '/find/?q=a'}]"
    assert build_site(tmp_path, {"a/b.md": block(body), "find.md": ""}, strict=True).is_dir()


def test_a_handler_is_not_run(tmp_path):
    docs = write(tmp_path, {"h.js": "throw new Error()"})
    assert problems_of("handler: h.js\nexamples: [{args: {}}]", docs_dir=docs) == []
