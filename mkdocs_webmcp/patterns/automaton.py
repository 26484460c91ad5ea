"""A pattern as states and moves, with a path for each way in which a backtracking matcher can read a text.

A set of characters is a number with a bit for each character of an alphabet. What the automaton cannot
express, such as a backreference, it reads generously: it has every path of the matcher, and may have more.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from mkdocs_webmcp.patterns.syntax import (
    Anchor,
    Backreference,
    Character,
    Choice,
    Lookaround,
    Node,
    Repeat,
    Syntax,
    compiled,
)

END = 1
"""The bit for the end of the text."""
ANY = -1
START, MATCH, DEAD_END = 0, 1, 2


class TooComplexError(Exception):
    pass


class Effort:
    """Bounds the time that is spent on one pattern, alike on every machine."""

    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooComplexError


class Alphabet:
    """Asks the matcher itself which characters a class has."""

    def __init__(self, characters: str, flags: str) -> None:
        self.characters = "".join(dict.fromkeys(characters))
        self.everything = (1 << len(self.characters) + 1) - 1 - END
        self._flags = flags
        self._sets: dict[Character, int] = {}

    def set_of(self, node: Character) -> int:
        if node not in self._sets:
            find = compiled(f"^(?{node.modifiers}:{node.source})$", self._flags).find
            bits = "".join("1" if find(one) else "0" for one in reversed(self.characters))
            self._sets[node] = int(f"{bits}0", 2)
        return self._sets[node]


class Guard(NamedTuple):
    """What may come next, for each thing that can have come before."""

    at_start: int = ANY
    after_word: int = ANY
    after_other: int = ANY
    is_certain: bool = True
    """False if the matcher tests something more."""

    def both(self, other: Guard) -> Guard:
        sets = (mine & theirs for mine, theirs in zip(self[:3], other[:3], strict=True))
        return Guard(next(sets), next(sets), next(sets), self.is_certain and other.is_certain)


class Move(NamedTuple):
    target: int
    characters: int
    ways: int
    is_certain: bool


_Next = Counter[tuple[int, Guard]]
"""The number of ways to get to each state without reading a character."""
_UNCERTAIN = Guard(is_certain=False)


def _only(state: int) -> _Next:
    return Counter({(state, Guard()): 1})


class Automaton:
    """Reads a whole text, or searches one. A count above `unroll` is taken to have no upper limit."""

    def __init__(self, syntax: Syntax, alphabet: Alphabet, unroll: int, effort: Effort) -> None:
        self.alphabet = alphabet
        self.lookbehinds: set[Choice] = set()
        self._syntax, self._unroll, self._effort = syntax, unroll, effort
        self._word = alphabet.set_of(Character(r"\w"))
        # To know whether a word ends, a state must know on which side of one it is.
        has_boundary = r"\b" in syntax.pattern.lower()
        self._kinds = (self._word, ~self._word) if has_boundary else (ANY,)
        self._reads = {START: 0, MATCH: ANY, DEAD_END: 0}
        self._next: dict[int, _Next] = {MATCH: Counter(), DEAD_END: Counter()}
        self._junctions: dict[int, _Next] = {}
        self._copying: list[str] = []
        self._is_backward = False

    def moves(self, *, whole: bool) -> dict[int, list[Move]]:
        """For each state that can be reached."""
        ending = self._guarded(_only(MATCH), Guard(END, END, END) if whole else Guard())
        first = self._node(self._syntax.root, ending)
        if not whole and any(guard.after_word or guard.after_other for _, guard in first):
            first.update(self._reading(self.alphabet.everything, first))
        return self._moves_from(first)

    def backward_moves(self, lookbehind: Choice) -> dict[int, list[Move]]:
        self._is_backward = True
        return self._moves_from(self._node(lookbehind, _only(DEAD_END)))

    def _state(self, reads: int, then: _Next) -> int:
        self._effort.spend(20)
        state = len(self._reads)
        self._reads[state], self._next[state] = reads, then
        return state

    def _reading(self, characters: int, then: _Next) -> _Next:
        return Counter((self._state(characters & kind, then), Guard()) for kind in self._kinds)

    def _guarded(self, then: _Next, guard: Guard) -> _Next:
        self._effort.spend(5 * len(then))
        guarded: _Next = Counter()
        for (state, own), ways in then.items():
            guarded[state, own.both(guard)] += ways
        return guarded

    def _node(self, node: Node, then: _Next) -> _Next:
        self._effort.spend(1 + len(then))
        match node:
            case Character():
                return self._reading(self.alphabet.set_of(node), then)
            case Choice():
                first: _Next = Counter()
                for branch in node.branches:
                    rest = then
                    for part in branch if self._is_backward else reversed(branch):
                        rest = self._node(part, rest)
                    first.update(rest)
                return first
            case Repeat():
                return self._repeat(node, then)
            case Backreference():
                return self._backreference(node, then)
            case Anchor():
                return self._guarded(then, self._anchor(node))
            case Lookaround():
                return self._lookaround(node, then)

    def _repeat(self, node: Repeat, then: _Next) -> _Next:
        first = then if node.fewest <= self._unroll else self._guarded(then, _UNCERTAIN)
        if node.most is None or node.most > self._unroll:
            junction, again = self._round(node.body)
            if node.fewest > self._unroll and any(state == DEAD_END for state, _ in again):
                raise TooComplexError  # A required round may read nothing, which a loop's cannot.
            first = self._junctions[junction] = first + (
                again if node.most is None else self._guarded(again, _UNCERTAIN)
            )
        else:
            for _ in range(node.most - node.fewest):
                junction, again = self._round(node.body)
                self._junctions[junction] = first
                first = again + then
        for _ in range(min(node.fewest, self._unroll)):
            first = self._node(node.body, first)
        return first

    def _round(self, body: Node) -> tuple[int, _Next]:
        """An optional round, and the junction where it ends. JavaScript gives up an empty round."""
        junction = self._state(0, Counter())
        first: _Next = Counter()
        for (state, guard), ways in self._node(body, _only(junction)).items():
            first[DEAD_END if state == junction else state, guard] += ways
        return junction, first

    def _backreference(self, node: Backreference, then: _Next) -> _Next:
        """Reads whatever its group can, or nothing, since the group may not have matched."""
        first = then = self._guarded(then, _UNCERTAIN)
        if node.group not in self._copying:
            self._copying.append(node.group)
            for names, body in self._syntax.groups:
                if node.group in names:
                    first = first + self._guarded(self._node(body, then), _UNCERTAIN)
            self._copying.pop()
        return first

    def _anchor(self, node: Anchor) -> Guard:
        if self._copying or self._is_backward or (node.is_multiline and node.source in "^$"):
            return _UNCERTAIN
        word = self._word
        return {
            "^": Guard(ANY, 0, 0),
            "$": Guard(END, END, END),
            r"\b": Guard(word, ~word, word),
            r"\B": Guard(~word, word, ~word),
        }[node.source]

    def _lookaround(self, node: Lookaround, then: _Next) -> _Next:
        if self._copying:
            return then
        if node.is_behind or self._is_backward:
            self.lookbehinds.add(node.body)
            return self._guarded(then, _UNCERTAIN)
        if (ahead := self._one_character(node.body)) is not None:
            ahead = ~ahead if node.is_negative else ahead
            return self._guarded(then, Guard(ahead, ahead, ahead))
        # The matcher does the lookahead's work, and then goes on from where it was.
        return self._node(node.body, _only(DEAD_END)) + self._guarded(then, _UNCERTAIN)

    def _one_character(self, choice: Choice) -> int | None:
        characters = 0
        for branch in choice.branches:
            match branch:
                case [Character() as node]:
                    characters |= self.alphabet.set_of(node)
                case [Anchor("$", False)]:
                    characters |= END
                case _:
                    return None
        return characters

    def _past_junctions(self, then: _Next) -> _Next:
        found: _Next = Counter()
        for (state, guard), ways in then.items():
            if state in self._junctions:
                self._junctions[state] = self._past_junctions(self._junctions[state])
                for key, more in self._guarded(self._junctions[state], guard).items():
                    found[key] += ways * more
            else:
                found[state, guard] += ways
        return found

    def _moves_from(self, first: _Next) -> dict[int, list[Move]]:
        self._next[START] = first
        moves: dict[int, list[Move]] = {}
        waiting = [START]
        while waiting:
            if (state := waiting.pop()) not in moves:
                then = self._past_junctions(self._next[state])
                self._effort.spend(5 * len(then))
                moves[state] = [self._move(state, *key, ways) for key, ways in then.items()]
                waiting += [move.target for move in moves[state] if move.characters]
        return moves

    def _move(self, state: int, target: int, guard: Guard, ways: int) -> Move:
        later = guard.after_word if self._reads[state] & self._word else guard.after_other
        allowed = guard.at_start if state == START else later
        return Move(target, allowed & self._reads[target], ways, guard.is_certain)


def accepts(moves: dict[int, list[Move]], alphabet: Alphabet, text: str, effort: Effort) -> bool:
    """Follows all paths at once, so it never backtracks."""
    places = {character: place for place, character in enumerate(alphabet.characters, 1)}
    known: dict[tuple[frozenset[int], int], frozenset[int]] = {}
    states = frozenset({START})
    for place in [*map(places.__getitem__, text), 0]:
        if (states, place) not in known:
            possible = [move for state in states for move in moves[state]]
            effort.spend(len(possible))
            bit = 1 << place
            known[states, place] = frozenset(move.target for move in possible if move.characters & bit)
        states = known[states, place]
        if MATCH in states:
            return True
    return False
