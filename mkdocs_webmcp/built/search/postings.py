"""Where each term is, and what it weighs there, by BM25 over several fields."""

import re
import string
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from operator import sub
from typing import NamedTuple

from mkdocs_webmcp.built.scan.site_tools import SITE_AGREED
from mkdocs_webmcp.engine import for_builds
from mkdocs_webmcp.vocabulary import AGREED

# Split only at punctuation that is never part of a term. `assets/core/site/terms.js` does the rest.
_BREAKS = str.maketrans(dict.fromkeys(set(string.punctuation) - set("_+#/"), " "))
_TITLE, _TAG, _ABOVE = 2.5, 4.0, 1.0
# A section's first words say what it is about.
_OPENING, _OPENING_WORDS = 1.0, 55
_SATURATION = 1.2
# Added after saturation, so that a heading still counts where the text has the word too.
_HEADING_BONUS = 10
_LENGTH_PENALTY = 0.4
_SMALL_WORDS = frozenset("a about an and for from how in is of on or the to what with your".split())  # noqa: SIM905

# One number holds a section and a value: section * stride + value. `assets/core/site/postings.js` reads them.
_WEIGHT_STRIDE, _POSITION_STRIDE = AGREED["weightStride"], AGREED["positionStride"]
# A term that occurs more often gets no positions, and so no phrase matching: they would dominate downloads.
_MOST_POSITIONS = 1000
# Keeps a phrase from running on from the heading into the text.
_GAP = [""] * 5
_SYMBOL = re.compile(SITE_AGREED["symbolPattern"])
_SIGILS = frozenset(SITE_AGREED["sigils"])


class Fields(NamedTuple):
    title: str
    tags: str
    above: str
    text: str


class Postings(NamedTuple):
    """Each list ascends, and is stored as the gaps between its numbers."""

    weights: Sequence[int]
    """The term's weight in each section that has it, in hundredths."""
    headings: Sequence[int]
    """The term's share of a section's heading, in percent. It is 0 if only a parent heading has the term."""
    positions: Sequence[int]
    """Its places among the terms of a section's heading and text."""


def postings_for(sections: Sequence[Fields]) -> dict[str, Postings]:
    # Tuples, since the garbage collector would go through lists again and again.
    words = [[tuple(text.translate(_BREAKS).split()) for text in section] for section in sections]
    distinct = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(words))))
    terms_of = dict(zip(distinct, for_builds().call("indexTerms", distinct), strict=True)).__getitem__
    terms = [[tuple(chain.from_iterable(map(terms_of, one))) for one in fields] for fields in words]
    mean_length = sum(len(text) for *_, text in terms) / (len(terms) or 1) or 1
    weights, headings, positions = _numbers_by_term(), _numbers_by_term(), _numbers_by_term()
    for place, (title, tags, above, text) in enumerate(terms):
        base = place * _WEIGHT_STRIDE
        length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * len(text) / mean_length
        # Symbols are weighed apart, so that they change neither the length nor the opening of a section.
        title_symbols, symbols = _symbols(sections[place].title), _symbols(sections[place].text)
        weighed = _weights(title, tags, above, text, length) | _weights(
            title_symbols, (), (), symbols, length
        )
        for term, weight in weighed.items():
            weights[term].append(base + weight)
        share = 100 // (sum(word.lower() not in _SMALL_WORDS for word in words[place][0]) or 1)
        for term, part in (dict.fromkeys(above, 0) | dict.fromkeys([*title, *title_symbols], share)).items():
            headings[term].append(base + part)
        for position, term in enumerate([*title, *_GAP, *text][:_POSITION_STRIDE], place * _POSITION_STRIDE):
            positions[term].append(position)
    return {
        term: Postings(
            _gaps(found),
            _gaps(headings[term]) if term in headings else (),
            _gaps(positions[term]) if len(positions[term]) <= _MOST_POSITIONS else (),
        )
        for term, found in weights.items()
    }


def _symbols(text: str) -> list[str]:
    """Operators such as `|>`, and names with a sigil such as `**opts`. `core/site/query.js` asks for them."""
    symbols = []
    for found in _SYMBOL.finditer(text):
        signs, name = found.groups()
        follows = text[found.start() - 1 : found.start()].isalnum()
        if name and not follows and signs in _SIGILS:
            symbols.append(signs + name.lower())
        # One sign that touches a word is punctuation.
        if len(signs) > 1 or not (follows or name):
            symbols.append(signs)
        # In "Use ??.", the last sign may be the sentence's.
        if len(signs) > 1 and signs[-1] in ".:" and signs[-1] != signs[-2] and not name:
            symbols.append(signs[:-1])
    return symbols


def _numbers_by_term() -> defaultdict[str, "array[int]"]:
    """Arrays, since a large site has millions of numbers, which lists would keep as objects."""
    return defaultdict(lambda: array("q"))


def _weights(
    title: Sequence[str], tags: Sequence[str], above: Sequence[str], text: Sequence[str], length: float
) -> dict[str, int]:
    counts, opening = Counter(text), set(text[:_OPENING_WORDS])
    # Most terms of a section share a few counts, so the weight of each count is worked out once.
    later, early = (
        {times: _saturated(times / length + extra) for times in set(counts.values())}
        for extra in (0, _OPENING)
    )
    weights = {term: (early if term in opening else later)[times] for term, times in counts.items()}
    # A term that is in both the heading and a parent heading gets only the heading's weight.
    heading_weights = dict.fromkeys(above, _ABOVE) | dict.fromkeys(title, _TITLE)
    for term in dict.fromkeys([*heading_weights, *tags]):
        extra_weight = (
            heading_weights.get(term, 0)
            + (_TAG if term in tags else 0)
            + (_OPENING if term in opening else 0)
        )
        bonus = sum(_HEADING_BONUS for terms in (heading_weights, tags) if term in terms)
        weights[term] = _saturated(counts[term] / length + extra_weight) + bonus
    return weights


def _saturated(weight: float) -> int:
    return int(100 * weight / (weight + _SATURATION)) + 1


def _gaps(numbers: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(sub, numbers, chain([0], numbers)))
