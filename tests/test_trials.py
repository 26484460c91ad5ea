"""`mkdocs-webmcp test`."""

import pytest

from tests.support.sites import block, build_site, command

CHOICES = """fields:
  - {name: os, options: [linux, mac, win], default: linux}
  - {name: gpu, type: checkbox}
  - {name: cuda, options: [11, 12], default: 12, show_if: gpu}
"""
MANY = "fields:\n" + "".join(f"  - {{name: c{number}, type: checkbox}}\n" for number in range(40))
TEXT = "fields: [{name: q, required: true}]\noutput: '{{ q }}'\n"
USERS = """output: "x {{ users | length }}"
fields:
  - {name: users, type: list, %s fields: [{name: login, required: true, %s}, {name: admin, type: checkbox}]}
"""


def trial(tmp_path, body, *flags):
    site = build_site(tmp_path, {"a.md": block(body), "b.md": block(body), "d.yml": "{linux: a, mac: b}"})
    result = command("test", site, *flags)
    line, _ = result.stdout.splitlines()
    return result.exit_code, line


@pytest.mark.parametrize(
    ("body", "verdict", "reason"),
    [
        (CHOICES + "output: '{{ os }}'", "passed", "9 combinations"),
        (CHOICES + "link: /find/{{ os }}", "passed", "9 combinations"),
        (
            CHOICES + "output: a\nchecks: [{if: gpu, field: gpu, message: No.}]",
            "passed",
            "9 combinations, of which checks refuse 6",
        ),
        (
            CHOICES + "data: {d: d.yml}\noutput: 'x {{ d[os] }}'",
            "failed",
            '3 of 9 combinations. The smallest is {"os":"win"}, which prints an undefined value in',
        ),
        (
            CHOICES + "data: {d: d.yml}\noutput: '{% set h = d[os] %}x {{ h | upper }}'",
            "failed",
            '3 of 9 combinations. The smallest is {"os":"win"}, which prints an undefined value in',
        ),
        (
            CHOICES + "data: {d: d.yml}\noutput: '{% set h = d[os] %}x {{ h | default(1) }}'",
            "passed",
            "9 combinations",
        ),
        (
            CHOICES + "output: [{if: cuda != '11', template: a}]\nnotes: [A note.]",
            "failed",
            '3 of 9 combinations. The smallest is {"gpu":true,"cuda":"11"}, which answers nothing',
        ),
        (
            CHOICES
            + "output: [{if: cuda != '11', template: a}]\nnotes: [{if: cuda == '11', text: Use pip.}]",
            "passed",
            "9 combinations",
        ),
        (
            CHOICES + "output: '{{ 1 // (0 if gpu else 1) }}'",
            "failed",
            '6 of 9 combinations. The smallest is {"gpu":true}, which ends in Error:',
        ),
        (
            CHOICES + "  - {name: n, type: number}\noutput: 'x {{ n * 2 if gpu }}'",
            "passed",
            "9 combinations, of which 6 could not be answered. 'n' has no value",
        ),
        (TEXT, "skipped", "'q' has no value"),
        (TEXT + "examples: [{invalid: q}, {args: {q: a}}]", "passed", "1 combination"),
        ("fields: [{name: n, type: number}]\noutput: '{{ n * 2 }}'", "skipped", "every call was refused"),
        (USERS % ("", ""), "skipped", "'users[0].login' has no value"),
        (USERS % ("required: true,", ""), "skipped", "'users[0].login' has no value"),
        (USERS % ("", "") + "examples: [{args: {users: [{login: a}]}}]", "passed", "3 combinations"),
        (USERS % ("required: true,", "default: a"), "passed", "2 combinations"),
        (USERS % ("min: 2,", "default: a"), "passed", "2 combinations"),
        (
            CHOICES + "  - {name: n, type: number, default: 5, max_from: 1 if gpu else 9}\noutput: a",
            "passed",
            "9 combinations, of which 6 could not be answered. ",
        ),
        ("action: /x\nfetch: true", "skipped", "it sends a request"),
    ],
)
def test_a_verdict(tmp_path, body, verdict, reason):
    status, line = trial(tmp_path, body)
    assert line.startswith(f"{verdict:7}  t on a/: {reason}")
    assert ("checks refuse" in line) == ("checks refuse" in reason)
    assert ("could not" in line) == ("could not" in reason)
    assert status == (verdict == "failed")


def test_too_many_are_sampled_and_the_failure_is_made_small(tmp_path):
    body = MANY + "output: '{{ \"a\" if not (c0 and c7) }}'"
    first, second = (trial(tmp_path / name, body, "--max-combinations", 60) for name in "ab")
    assert first == second
    assert 'of 60 sampled combinations. The smallest is {"c0":true,"c7":true},' in first[1]
