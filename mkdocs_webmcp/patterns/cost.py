"""Estimates from above how many steps a backtracking matcher takes on its worst text.

The matcher may try every path that reads a beginning of the text. Paths multiply in three ways:

- A loop can read the same text in two ways, as in `(a+)+`. Their number is then exponential.
- Two loops, and the way between them, can read the same text, as in `a*a*`. Each such link multiplies their
  number by the text's length.
- Paths part and meet again, as in `a?a?`. That multiplies their number by a constant.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import factorial
from typing import TypeVar

from mkdocs_webmcp.patterns.automaton import END, MATCH, Effort, Move

_Vertex = TypeVar("_Vertex")
_Pair = tuple[int, int]


class ExponentialError(Exception):
    pass


@dataclass(frozen=True)
class Cost:
    factors: Mapping[int, int]
    """By degree: a text of n characters takes the sum of `factor * n**degree / degree!` steps."""

    def steps(self, length: int) -> int:
        return sum(factor * length**degree // factorial(degree) for degree, factor in self.factors.items())

    def times(self, other: Cost) -> Cost:
        factors: dict[int, int] = defaultdict(int)
        for degree, factor in self.factors.items():
            for more, by in other.factors.items():
                factors[degree + more] += factor * by * factorial(degree + more) // factorial(degree)
        return Cost(factors)


@dataclass(frozen=True)
class _Paths:
    """At one place in a text of n characters, at most `factor * n**degree / degree!` paths are in a state."""

    factor: int = 1
    degree: int = 0
    earliest: int = 0
    latest: int = 0
    """With `earliest`, the places at which paths can be there, if no loop is repeated."""
    follows_loop: bool = False


class Ambiguity:
    def __init__(self, moves: dict[int, list[Move]], everything: int, effort: Effort) -> None:
        self._tries = {state: sum(move.ways for move in own) for state, own in moves.items()}
        self._effort = effort
        self._winning = self._winning_states(moves, everything)
        self._moves = {
            state: [move for move in own if move.characters and move.target != MATCH]
            for state, own in moves.items()
        }
        self._entries: dict[int, list[tuple[int, Move]]] = defaultdict(list)
        for state, own in self._moves.items():
            for move in own:
                self._entries[move.target].append((state, move))
        self._pairs = self._pair_graph()
        self._paths = dict.fromkeys(self._winning, _Paths(follows_loop=True))

    def cost(self) -> Cost:
        self._refuse_ambiguous_loops()
        links = self._links()
        failing = {
            state: [move.target for move in own if move.target not in self._winning]
            for state, own in self._moves.items()
            if state not in self._winning
        }
        for part in _components(failing):
            sources = {source for state in part for source in links[state]}
            self._paths |= dict.fromkeys(part, self._paths_in(part, _is_loop(part, failing), sources))

        # Only states that the same text can lead to add up.
        loads: dict[tuple[int, int], int] = defaultdict(int)
        for state, other in self._pairs:
            if (paths := self._paths[other]).follows_loop:
                loads[state, paths.degree + 1] += paths.factor * self._tries[other]
        factors: dict[int, int] = defaultdict(int)
        for (_, degree), load in loads.items():
            factors[degree] = max(factors[degree], load)
        for state, paths in self._paths.items():
            if not paths.follows_loop:
                factors[0] += paths.factor * self._tries[state] * (paths.latest - paths.earliest + 1)
        return Cost(factors)

    def _winning_states(self, moves: dict[int, list[Move]], everything: int) -> set[int]:
        """From these, any text matches. The matcher never backs out of one, so only one path gets there."""
        winning = set(moves) | {MATCH}
        while True:
            before = len(winning)
            for state in sorted(winning - {MATCH}):
                self._effort.spend(len(moves[state]))
                covered = 0
                for move in moves[state]:
                    covered |= move.characters if move.is_certain and move.target in winning else 0
                if (everything | END) & ~covered:
                    winning.remove(state)
            if len(winning) == before:
                return winning & set(moves)

    def _pair_graph(self) -> dict[_Pair, list[tuple[_Pair, int]]]:
        """Two paths that read the same text, of which the second will fail."""
        graph: dict[_Pair, list[tuple[_Pair, int]]] = {}
        waiting = [(state, state) for state in self._moves]
        while waiting:
            if (pair := waiting.pop()) in graph:
                continue
            firsts, seconds = self._moves[pair[0]], self._moves[pair[1]]
            graph[pair] = [
                ((first.target, second.target), shared)
                for second in seconds
                if second.target not in self._winning
                for first in firsts
                if (shared := first.characters & second.characters)
            ]
            self._effort.spend(10 + len(firsts) * len(seconds) // 4 + 4 * len(graph[pair]))
            waiting += [target for target, _ in graph[pair]]
        return graph

    def _pair_loops(self, left_out: set[int]) -> Iterator[set[_Pair]]:
        graph = {
            pair: [target for target, _ in onward if target[0] not in left_out]
            for pair, onward in self._pairs.items()
        }
        return (part for part in _components(graph) if _is_loop(part, graph))

    def _refuse_ambiguous_loops(self) -> None:
        for loop in self._pair_loops(self._winning):
            states = {first for first, second in loop if first == second}
            if states and len(states) < len(loop):
                raise ExponentialError
            for state in states:
                taken: dict[int, int] = defaultdict(int)
                for move in self._moves[state]:
                    if move.target in states and (move.ways > 1 or taken[move.target] & move.characters):
                        raise ExponentialError
                    taken[move.target] |= move.characters

    def _links(self) -> dict[int, set[int]]:
        """For a state in a loop, the states of other loops that can keep sending paths to it."""
        links: dict[int, set[int]] = defaultdict(set)
        for loop in self._pair_loops(set()):
            # What holds for one pair of a loop holds for all of them.
            pair = min((pair for pair in loop if pair[0] != pair[1]), default=None)
            if pair and self._can_cross(pair, loop):
                links[pair[1]] |= {first for first, _ in loop}
        return links

    def _can_cross(self, pair: _Pair, loop: set[_Pair]) -> bool:
        """Whether a third path gets from the first state to the second, while both go round their loops."""
        barred = set() if any(first in self._winning for first, _ in loop) else self._winning
        waiting = [(pair, pair[0])]
        seen = set(waiting)
        while waiting:
            both, third = waiting.pop()
            if third == both[1]:
                return True
            self._effort.spend(1 + len(self._pairs[both]) * len(self._moves[third]))
            onward = {
                (target, move.target)
                for target, shared in self._pairs[both]
                if target in loop
                for move in self._moves[third]
                if move.characters & shared and move.target not in barred
            }
            waiting += onward - seen
            seen |= onward
        return False

    def _paths_in(self, part: set[int], is_loop: bool, linked: set[int]) -> _Paths:
        entries = [(source, move) for state in part for source, move in self._entries[state]]
        outer = [(source, move) for source, move in entries if source not in part]
        if not outer:
            return _Paths()
        before = [self._paths[source] for source, _ in outer]
        earliest = min(paths.earliest for paths in before) + 1
        latest = max(paths.latest for paths in before) + 1
        factor = max(
            sum(self._paths[source].factor * move.ways for source, move in self._beside(entry, outer))
            for entry in outer
        )
        if is_loop and not linked and any(self._meets(entry, part) for entry in entries):
            factor *= latest - earliest + len(part) + 1  # Paths that came in at different places add up.
        degrees = [paths.degree for paths in before]
        degrees += [self._paths.get(source, _Paths()).degree + 1 for source in linked]
        follows_loop = is_loop or any(paths.follows_loop for paths in before)
        return _Paths(factor, max(degrees), earliest, latest, follows_loop)

    def _beside(self, entry: tuple[int, Move], others: list[tuple[int, Move]]) -> list[tuple[int, Move]]:
        """The moves that can be made together with this one, to the same state."""
        self._effort.spend(len(others))
        source, move = entry
        return [
            (state, other)
            for state, other in others
            if other.target == move.target and other.characters & move.characters
            if (source, state) in self._pairs
        ]

    def _meets(self, entry: tuple[int, Move], loop: set[int]) -> bool:
        beside = self._beside(entry, self._entries[entry[1].target])
        return any(state in loop and state != entry[0] for state, _ in beside)


def _is_loop(part: set[_Vertex], graph: Mapping[_Vertex, list[_Vertex]]) -> bool:
    return len(part) > 1 or any(vertex in graph[vertex] for vertex in part)


def _components(graph: Mapping[_Vertex, Iterable[_Vertex]]) -> Iterator[set[_Vertex]]:
    """The strongly connected components, each before those that it leads to (Kosaraju's algorithm)."""
    finished: list[_Vertex] = []
    sources: dict[_Vertex, list[_Vertex]] = defaultdict(list)
    unplaced: set[_Vertex] = set()
    for root in graph:
        stack = [] if root in unplaced else [(root, iter(graph[root]))]
        unplaced.add(root)
        while stack:
            vertex, targets = stack[-1]
            for target in targets:
                sources[target].append(vertex)
                if target not in unplaced:
                    unplaced.add(target)
                    stack.append((target, iter(graph[target])))
                    break
            else:
                finished.append(stack.pop()[0])
    for root in reversed(finished):
        part, waiting = set(), [root]
        while waiting:
            if (vertex := waiting.pop()) in unplaced:
                unplaced.remove(vertex)
                part.add(vertex)
                waiting += sources[vertex]
        if part:
            yield part
