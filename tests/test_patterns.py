"""Which patterns could hang, and matching that never does."""

import random
import re

import pytest
import regress

from mkdocs_webmcp.forms.schema.patterns import html_pattern, schema_pattern
from mkdocs_webmcp.patterns import compiles, longest_text, matches, pattern_problem, search, speed_problem
from mkdocs_webmcp.patterns.speed import matches_without_backtracking
from tests.support.sites import ask

HANGING = [
    *r"([a-z0-9]+-?)+ (a|a)* (\w+\s?)*$ (\w|\d)+ (a|b|ab)* (a{1,20}){1,20} (a?){30}a{30} (|){99}a".split(),
    *r"(?=(a+)+b).* (?!(a+)+b).* .*(?<=^b(a+)+) (a)(a|\1)* (?:(x)|y)(a\1|a)* .*.*.*.*x (.*,){11}x".split(),
    *r"(\p{Script=Ogham}+)+ (?i:a|A)+ ([一-鿿]|[\u9000-\u9001])+ (\uD83E\uDD14|[🤓-🤕])+".split(),
    "a?" * 40 + "a" * 40,
    "(" * 200 + "a+" + ")+" * 200,
]
LINEAR = [
    *r"[a-z]+(-[a-z]+)* ([a-z]+\.)*[a-z]+ (\d{1,3}){4} (\d[\s\-]?){13,19} .{1,5000} ([0-9a-f]{64})+".split(),
    *r"""(\p{L}\p{M}*)+ (\w+\b\s?)+ ([a-z]+(?![a-z])-?)+ (["']).*\1 (?=.*[A-Z])(?=.*\d).{8,}""".split(),
    r"(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-(0|[1-9]\d*|\d*[a-z\-][\da-z\-]*)(\.(0|[1-9]\d*|\d*[a-z\-][\da-z\-]*))*)?",
    r"(?=.{1,253}$)([a-z\d]([a-z\d\-]{0,61}[a-z\d])?\.){1,127}[a-z]{2,63}",
    r"((?!-)[a-z\d\-]{1,63}(?<!-)\.)+[a-z]{2,6}",
    r"[\w.+\-]+@(?!.*\.$)(([a-z\d]([a-z\d\-]{0,61}[a-z\d])?)(\.|$))+",
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"P(?!$)(\d+Y)?(\d+M)?(\d+D)?(T(?=\d)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?",
    r"([A-Za-z\d+\/]{4})*([A-Za-z\d+\/]{2}==|[A-Za-z\d+\/]{3}=)?",
    r"((25[0-5]|2[0-4]\d|[01]?\d\d?)\.){3}(25[0-5]|2[0-4]\d|[01]?\d\d?)",
    r"([\da-f]{1,4}:){7}[\da-f]{1,4}|([\da-f]{1,4}:){1,6}(:[\da-f]{1,4}){1,6}|::",
]


@pytest.mark.parametrize("pattern", HANGING, ids=lambda pattern: pattern[:30])
def test_a_pattern_that_could_hang_is_found(pattern):
    assert "could hang" in speed_problem(pattern)
    assert schema_pattern(f"^(?:{pattern})$") is None
    assert html_pattern(f"^(?:{pattern})$") is None


@pytest.mark.parametrize("pattern", [r"[\q{a|aa}]+", r"[[a-z]--[aeiou]]+([b-d]+)+"])
def test_the_classes_of_the_v_flag_are_read(pattern):
    assert "could hang" in speed_problem(pattern)


@pytest.mark.parametrize("pattern", LINEAR)
def test_an_ordinary_pattern_needs_no_limit(pattern):
    assert compiles(pattern, whole=True)
    assert longest_text(pattern) is None
    assert schema_pattern(f"^(?:{pattern})$") == f"^(?:{pattern})$"


def test_a_pattern_that_is_not_linear_gets_a_limit():
    limits = {r"[^@]+@[^@]+\.[^@]+": 10_000, r"\S+@\S+\.\S+": 500, r"\s*\s*\s*$": 500, ".*.*.*x": 250}
    assert {pattern: longest_text(pattern) for pattern in limits} == limits
    assert not any(map(speed_problem, limits))


def test_maxlength_can_make_a_pattern_quick():
    assert "set 'maxlength' to 100 or less" in speed_problem(".*.*.*.*x", 101)
    assert speed_problem(".*.*.*.*x", 100) is None
    assert speed_problem("(a+)+", 100)


def test_a_search_starts_everywhere_and_stops_at_its_first_match():
    assert longest_text(r"\s+$") is None
    assert longest_text(r"\s+$", whole=False) == 10_000
    assert longest_text("(a+)+", whole=False) is None
    assert schema_pattern(r"\s*\s*\s*$") is None


def test_a_class_may_have_punctuators_side_by_side_unless_they_are_the_same():
    assert pattern_problem(r"[\w.%+\-]+") is None
    assert [matches("[^.+]", text) for text in ".+^"] == [False, False, True]
    assert [matches(r"[.&&[.+]]", text) for text in ".+"] == [True, False]
    assert pattern_problem("[a..]")


def test_a_schemas_pattern_is_mended():
    assert search(schema_pattern(r"\A[\w-.&&]\_{\z"), "-_{")
    assert schema_pattern("(?P<a>x)") is schema_pattern("[[:alpha:]]") is None


@pytest.mark.parametrize(
    "pattern", r"([ab]+-?)+ (a+-?)* (-?a+)+b (?:a+-*)* [\(a+\)+]?(a*)* (a|a)+ a*a*a*a*a*b".split()
)
def test_the_suggested_pattern_matches_the_same_texts(pattern):
    suggested = re.search("write '(.*)', which matches the same", speed_problem(pattern))[1]
    rng = random.Random(1)
    for text in ("".join(rng.choices("aab-", k=rng.randint(0, 6))) for _ in range(300)):
        assert bool(re.fullmatch(suggested, text)) == bool(re.fullmatch(pattern, text)), text


def test_a_pattern_that_could_hang_is_still_matched():
    assert matches("([a-z0-9]+-?)+", "a" * 100_000)
    assert not matches("([a-z0-9]+-?)+", "a" * 100_000 + "!")
    assert not search(".*.*.*x", "a" * 100_000)
    assert matches(".", "\ud800")


def random_pattern(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(["a", "a", "b", "-", "[ab]", ".", "[^a]", "", "^", "$", r"\b", "(?!a)"])
    one, other = random_pattern(rng, depth - 1), random_pattern(rng, depth - 1)
    count = rng.choice(["*", "+", "?", "*?", "{2}", "{1,3}", "{0,6}", "{5,}"])
    return rng.choice([one + other, one + other, f"(?:{one}|{other})", f"(?:{one}){count}{other}"])


def test_both_ways_of_matching_agree():
    rng = random.Random(2)
    for pattern in (random_pattern(rng) for _ in range(300)):
        for text in ("".join(rng.choices("aab-\n", k=rng.randint(0, 5))) for _ in range(4)):
            for whole, source in ((True, f"^(?:{pattern})$"), (False, pattern)):
                expected = regress.Regex(source, "u").find(text) is not None
                assert matches_without_backtracking(pattern, text, whole) == expected, (source, text)


def test_a_tool_refuses_a_text_that_is_too_long_for_its_pattern():
    body = r"fields: [{name: q, pattern: '\S+@\S+\.\S+'}]" + "\noutput: x"
    short, long = ask(body, {"q": "a@b.c"}, {"q": "a@." * 100_000 + " "})
    assert (short.status, long.status) == ("ok", "invalid")
    assert "500" in long.text
