"""Weighs each term in each section, by BM25 over several fields."""

import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from mkdocs_webmcp.engine import for_builds

# Only a rough cut, where no word goes on. `assets/core/site/terms.js` does the rest.
_BREAKS = str.maketrans(dict.fromkeys(set(string.punctuation) - set("_+#/"), " "))
_TITLE, _TAG, _ABOVE = 2.5, 4.0, 1.0
# A section's first words say what it is about.
_OPENING, _OPENING_WORDS = 1.0, 55
_SATURATION = 1.2
# Added after saturation, so that a heading still counts where the text has the word too.
_HEADING_BONUS = 10
_LENGTH_PENALTY = 0.5


class Fields(NamedTuple):
    title: str
    tags: str
    above: str
    text: str


def postings_for(sections: Sequence[Fields]) -> dict[str, str]:
    """For each term, a flat list of pairs: a section's number, and the term's weight there in hundredths."""
    words = [[text.translate(_BREAKS).split() for text in section] for section in sections]
    distinct = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(words))))
    terms_of = dict(zip(distinct, for_builds().call("indexTerms", distinct), strict=True)).__getitem__
    counts = [Counter(chain.from_iterable(map(terms_of, fields[-1]))) for fields in words]
    usual = sum(count.total() for count in counts) / (len(counts) or 1) or 1
    postings: dict[str, list[int]] = defaultdict(list)
    for place, (fields, count) in enumerate(zip(words, counts, strict=True)):
        length = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * count.total() / usual
        weights = {term: times / length for term, times in count.items()}
        for term in set(chain.from_iterable(map(terms_of, fields[-1][:_OPENING_WORDS]))):
            weights[term] += _OPENING
        bonuses: dict[str, int] = {}
        title, tags, above = (dict.fromkeys(chain.from_iterable(map(terms_of, one))) for one in fields[:-1])
        # A word of the heading counts once, though the headings above have it too.
        context = [term for term in above if term not in title]
        for worth, heading in ((_TITLE, title), (_TAG, tags), (_ABOVE, context)):
            for term in heading:
                weights[term] = weights.get(term, 0) + worth
                bonuses[term] = bonuses.get(term, 0) + _HEADING_BONUS
        for term, weight in weights.items():
            postings[term] += place, int(100 * weight / (weight + _SATURATION)) + 1 + bonuses.get(term, 0)
    # As text, only those of a query are ever parsed.
    return {term: str(numbers).replace(" ", "") for term, numbers in postings.items()}
