"""How long a text a pattern can check quickly, and how to rewrite one that is too slow."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from mkdocs_webmcp.patterns.automaton import Alphabet, Automaton, Effort, TooComplexError, accepts
from mkdocs_webmcp.patterns.cost import Ambiguity, Cost, ExponentialError
from mkdocs_webmcp.patterns.syntax import TOKEN, Syntax, compiled

MIN_LENGTH = 250
"""A pattern that cannot check this many characters quickly counts as one that can hang."""

_REQUEST_SIZE = 1_000_000
_LENGTHS = (_REQUEST_SIZE, 100_000, 10_000, 5_000, 2_000, 1_000, 500, MIN_LENGTH, 100, 50)
_QUICK_STEPS = 150_000_000
# A request can hold thousands of short texts.
_QUICK_STEPS_WHEN_SHORT = 1_000_000
_EFFORT = 1_000_000
# Taking counts as unlimited gives a small automaton, which is enough to clear most patterns.
_UNROLLS = (4, 32, 300)
# ASCII, and a character of each of Unicode's categories and larger scripts.
_SAMPLES = "".join(map(chr, range(128))) + (
    "\x85\xa0\xa3\xa9\xab\xad\xb2\xb4\xbb\xc9\xd7\xe9\u017f\u01c5\u02b0\u0301\u0378\u0391\u03b1\u0410\u0430"
    "\u05d0\u0627\u0660\u0903\u0915\u0e01\u2003\u2014\u2028\u2029\u203f\u20dd\u212a\u2160\u3001\u3008\u3009"
    "\u3042\u30a2\u4e00\uac00\ue000\ufeff\U00020bb7\U0001f600"
)


class Speed(NamedTuple):
    longest: int | None
    """The longest text that is checked quickly. None if any is."""
    cause: Literal["loop", "loops", "choices", "size"] | None = None


def _flags(whole: bool) -> str:
    return "uv" if whole else "u"


@lru_cache(maxsize=4096)
def speed_of(pattern: str, whole: bool) -> Speed:
    """For a pattern that compiles. HTML's matches a `whole` text, and JSON Schema's is searched for."""
    best: Speed | None = None
    with suppress(TooComplexError, RecursionError):
        effort = Effort(_EFFORT)
        alphabet = _alphabet_for(pattern, _flags(whole), effort)
        syntax = Syntax(pattern, _flags(whole))
        largest = max(map(int, re.findall(r"[{,]0*([0-9]{1,9})", pattern)), default=0)
        for unroll in _UNROLLS:
            with suppress(TooComplexError):
                found = _speed(Automaton(syntax, alphabet, unroll, effort), whole, effort)
                if found.longest is None:
                    return found
                best = found if not best or found.longest >= (best.longest or 0) else best
            if unroll >= largest:
                break
    return best or Speed(0, "size")


def _speed(automaton: Automaton, whole: bool, effort: Effort) -> Speed:
    everything = automaton.alphabet.everything
    try:
        cost = Ambiguity(automaton.moves(whole=whole), everything, effort).cost()
        cost = cost.times(_lookbehind_cost(automaton, effort))
    except ExponentialError:
        return Speed(0, "loop")
    if cost.steps(1) > _QUICK_STEPS_WHEN_SHORT:
        return Speed(0, "choices")
    longest = next((length for length in _LENGTHS if cost.steps(length) <= _QUICK_STEPS), 0)
    if longest == _REQUEST_SIZE:
        return Speed(None)
    return Speed(longest, "loops" if max(cost.factors) > 2 else "choices")


def _lookbehind_cost(automaton: Automaton, effort: Effort) -> Cost:
    """Any step may run a lookbehind, which reads text that the step's path has left behind."""
    bodies, automaton.lookbehinds = automaton.lookbehinds, set()
    factors = {0: 1}
    for body in bodies:
        own = Ambiguity(automaton.backward_moves(body), automaton.alphabet.everything, effort).cost()
        for degree, factor in own.times(_lookbehind_cost(automaton, effort)).factors.items():
            factors[degree] = max(factors.get(degree, 0), factor)
    return Cost(factors)


def _alphabet_for(pattern: str, flags: str, effort: Effort) -> Alphabet:
    """If two ranges overlap, they share an end of one of them, or a neighbour of that end."""
    effort.spend(len(pattern) * 10)
    tokens = set(TOKEN.findall(pattern))
    named = {code for code in map(_code_point, tokens) if code > 127}
    codes = {code + step for code in named for step in (-1, 0, 1)}
    for token in tokens:
        if re.match(r"\\[pP]", token):
            codes |= _first_members(token.replace("P", "p", token[1] == "P"), flags)
    effort.spend(len(codes) * len(tokens) // 4)
    more = "".join(chr(code) for code in sorted(codes) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF)
    return Alphabet(_SAMPLES + more, flags)


def _code_point(token: str) -> int:
    numbers = [int(digits, 16) for digits in re.findall(r"\\[ux]\{?([0-9a-fA-F]+)", token)]
    if len(numbers) == 2:
        return 0x10000 + (numbers[0] - 0xD800) * 0x400 + numbers[1] - 0xDC00
    return numbers[0] if numbers else ord(token[-1])


@lru_cache(maxsize=256)
def _first_members(unicode_property: str, flags: str) -> set[int]:
    """So that a property which no sample has, such as a rare script, does not seem empty."""
    find = compiled(unicode_property, flags).find
    if find(_SAMPLES):
        return set()
    codes = (code for code in range(0x20000) if not 0xD800 <= code <= 0xDFFF)
    return {next((code for code in codes if find(chr(code))), 0)}


def matches_without_backtracking(pattern: str, text: str, whole: bool) -> bool:
    """Takes a long lookaround or a backreference to hold. False if even this would be slow."""
    try:
        effort = Effort(2 * _EFFORT)
        alphabet = Alphabet(text, _flags(whole))
        effort.spend(len(alphabet.characters) * (1 + pattern.count("[") + len(set(pattern))))
        automaton = Automaton(Syntax(pattern, _flags(whole)), alphabet, _UNROLLS[-1], effort)
        return accepts(automaton.moves(whole=whole), alphabet, text, effort)
    except (TooComplexError, RecursionError):
        return False


_ONE = r"\[(?:\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\.|[^\\()\[\]|*+?{}^$]"
_GROUP = r"\((?:\?:)?"
_REWRITES = (
    (rf"{_GROUP}(?P<x>{_ONE})\+\)(?P<n>[*+])", r"\g<x>\g<n>"),
    (rf"{_GROUP}(?P<x>{_ONE})\*\)[*+]", r"\g<x>*"),
    (rf"{_GROUP}(?P<x>{_ONE})\+(?P<s>{_ONE})\?\)\+", r"\g<x>+(\g<s>\g<x>+)*\g<s>?"),
    (rf"{_GROUP}(?P<x>{_ONE})\+(?P<s>{_ONE})\?\)\*", r"(\g<x>+\g<s>)*\g<x>*"),
    (rf"{_GROUP}(?P<s>{_ONE})\?(?P<x>{_ONE})\+\)(?P<n>[*+])", r"(\g<s>?\g<x>)\g<n>"),
    (rf"{_GROUP}(?P<x>{_ONE})\+(?P<s>{_ONE})\*\)(?P<n>[*+])", r"(\g<x>\g<s>*)\g<n>"),
    (rf"{_GROUP}(?P<x>{_ONE})(?:\|(?P=x))+\)", r"\g<x>"),
    (rf"(?P<x>{_ONE})\*(?:(?P=x)\*)+", r"\g<x>*"),
)
_CAUSES = {
    "loop": (
        "a repeated group can match the same text in several ways",
        "make each round begin or end with a separator that it cannot otherwise match, and let no two "
        r"alternatives match the same text: write '\w+(-\w+)*' for '(\w+-?)+', and '\w+' for '(\w|\d)+'",
    ),
    "loops": (
        "several repeats can match the same characters",
        "keep each repeat from matching what follows it: write '[^,]*,[^,]*,.*' for '.*,.*,.*'",
    ),
    "choices": (
        "its optional and counted parts can match the same text in very many ways",
        r"count in one place: write '\d{0,3}' for '\d?\d?\d?', and '\d{1,400}' for '(\d{1,20}){1,20}'",
    ),
    "size": (
        "it is too complex to be shown safe",
        "use smaller counts and fewer optional parts, and list fixed values as options",
    ),
}


def advice(pattern: str) -> str:
    """Why a field's pattern is slow, and the fix: for the usual shapes, a pattern that matches the same."""
    reason, fix = _CAUSES[speed_of(pattern, True).cause or "size"]
    if re.search(r"\}\)\{", pattern) and not re.search(r"\)[*+]", pattern):
        reason, fix = _CAUSES["choices"]
    rewritten = pattern
    if len(pattern) <= 200 and not re.search(r"\\[k1-9]", pattern):
        for shape, replacement in _REWRITES:
            # The second alternative steps over escapes and classes, in which a bracket is no group.
            rewritten = re.sub(
                f"{shape}(?![?])|{_ONE}",
                lambda found, to=replacement: found.expand(to) if found["x"] else found[0],  # type: ignore[misc]
                rewritten,
            )
    if rewritten != pattern and speed_of(rewritten, True).longest is None:
        fix = f"write '{rewritten}', which matches the same texts"
    return f"{reason}; {fix}"
