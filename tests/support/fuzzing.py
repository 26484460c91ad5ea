"""Seeded damage to text and to JSON, and the loop that tries it. FUZZ_CASES=10000 runs more."""

import os
import random
import traceback
from collections import Counter
from functools import partial

# No value here names a host, so whatever is made of them stays within the site under test.
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 1e308, 10**30, float("nan"), [], {}, [[]], [None], [{}], {"a": 1}),
    *("", " ", "x", "(", "\0", "\ud800", "é𝄞", "__proto__", "constructor", "length", "x" * 5000),
    *("output", "lookup", "engine", "runtime", "search", "number", "select", "checkboxes", "any"),
]
BATCH = 10_000


def outcomes_of(case, usually):
    """Counts what `case` returns for each seed. Fails at the end, with one seed of each kind of failure."""
    return _tally((seed, partial(case, random.Random(seed))) for seed in _seeds(usually))


def outcomes_in_batches(draw, run, judge, usually):
    """The same for inputs that another process tries, since a round trip for each would be slow.

    `draw` makes a seed's input, `run` gives the results of many, and `judge` takes an input and its result.
    """

    def cases(seeds):
        for start in seeds[::BATCH]:
            batch = seeds[start : start + BATCH]
            inputs = [draw(random.Random(seed)) for seed in batch]
            for seed, given, result in zip(batch, inputs, run(inputs), strict=True):
                yield seed, partial(judge, given, result)

    return _tally(cases(_seeds(usually)))


def _seeds(usually):
    return range(int(os.environ.get("FUZZ_CASES", usually)))


def _tally(cases):
    outcomes, failures = Counter(), {}
    for seed, case in cases:
        try:
            outcomes[case()] += 1
        except Exception as error:
            outcomes["FAILED"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = (type(error), place.filename, place.lineno)
            if kind not in failures:
                failures[kind] = f"Seed {seed}: {''.join(traceback.format_exception(error, limit=-4))}"
    print(dict(outcomes))
    assert not failures, ascii("\n".join(failures.values())).replace("\\n", "\n")
    return set(outcomes)


def spliced(rng, whole, pieces):
    """Text or bytes with pieces put in, and stretches dropped or repeated."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randint(0, len(whole))
        piece = rng.choice([*rng.choices(pieces, k=4), whole[:0], whole[at : at + 30]])
        whole = whole[:at] + piece + whole[at + rng.choice([0, 0, 1, 5, 20]) :]
    return whole[: rng.randint(0, len(whole))] if rng.random() < 0.05 else whole


def damaged_json(rng, value):
    """A copy in which values are dropped, or replaced by odd ones or by other parts of the whole."""
    holder = [_copy(value)]
    for _ in range(rng.choice([1, 1, 2, 3])):
        slots = list(_slots(holder))
        # Most slots are deep in templates, so half the time a shallow one is taken.
        parent, key, _ = min(rng.choices(slots, k=rng.choice([1, 8])), key=lambda slot: slot[2])
        donor, donor_key, _ = rng.choice(slots)
        if parent is not holder and rng.random() < 0.25:
            del parent[key]
        else:
            parent[key] = _copy(rng.choice([*rng.choices(ODD_VALUES, k=2), donor[donor_key]]))
    return holder[0]


def _copy(value):
    if isinstance(value, dict):
        return {key: _copy(member) for key, member in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value


def _slots(value, depth=0):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key, depth
        yield from _slots(value[key], depth + 1)
