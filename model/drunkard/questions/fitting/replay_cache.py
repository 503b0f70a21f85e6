"""The same deals under thousands of rule sets, with no game played twice."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

from drunkard.backends.playing import play_states
from drunkard.backends.registry import PYTHON, choose
from drunkard.core.model import switches_of
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN, Run
from drunkard.games.cards import Position
from drunkard.games.deck import Pile
from drunkard.games.war.equivalence import essence, idle_switches
from drunkard.games.war.rules import Rules
from drunkard.questions.fitting.rule_space import Change
from drunkard.questions.play import is_deadlocked

Piles = tuple[Pile, ...]

CALLED_OFF: Change = {"short": "draw"}
"""A game that is not drawn under this rule had nobody short, so `short` cannot change it."""

_FEW_TRICKS = 10_000
_GAMES_A_CALL = 16  # setting a kernel up costs as much as playing these


class Bench:
    def __init__(self, rules: Rules, engine: str) -> None:
        self.rules = rules
        self.deals: list[tuple[Piles, int]] = []
        """Each with the tricks after which its game may be given up. More may be added."""
        self._switches, self._engine = switches_of(rules), engine
        self.compiled = choose(rules, "replay", engine=engine) != PYTHON
        self._known: dict[Hashable, list[Run]] = {}

    def essence(self, change: Change) -> Hashable:
        return essence({**self._switches, **change})

    def runs(self, change: Change) -> Iterator[Run]:
        """The games in turn. They are played as they are asked for, so stop at the first misfit."""
        done = 0
        while done < len(self.deals):
            wanted = max(done + 1 + done // 2, _GAMES_A_CALL if self.compiled else 1)
            wanted = min(wanted, len(self.deals))
            limit = max(self.deals[done][1], _FEW_TRICKS)  # one limit serves a whole batch
            end = done + 1
            while end < wanted and self.deals[end][1] <= limit:
                end += 1
            known = self._first(change, end)[done:]
            yield from known
            done += len(known)

    def _first(self, change: Change, count: int) -> list[Run]:
        switches = {**self._switches, **change}
        known = self._known.setdefault(essence(switches), [])
        new = range(len(known), count)
        if not new:
            return known
        if switches["goal"] == "giveaway" and self.rules.players == 2:  # only the winner differs
            others = self._first({**change, "goal": "collect"}, count)[new.start : count]
            known += [Run(1 - run.outcome, *run[1:]) if run.outcome < 2 else run for run in others]
        elif switches["short"] != "draw" and "short" not in idle_switches(switches):
            others = self._first({**change, **CALLED_OFF}, count)
            replayed = self._play(change, [n for n in new if others[n].outcome == DRAW])
            known += [next(replayed) if others[n].outcome == DRAW else others[n] for n in new]
        else:
            known += self._play(change, new)
        return known

    def _play(self, change: Change, numbers: Iterable[int]) -> Iterator[Run]:
        deals = (self.deals[number] for number in numbers)
        for players, group in groupby(deals, lambda deal: len(deal[0])):
            rules = Rules(**{**self._switches, **change, "players": players})
            piles, limits = zip(*group, strict=True)
            engine = choose(rules, "replay", engine=self._engine)
            starts = list(map(Position, piles))
            runs = play_states(engine, rules, starts, max(limits), [0] * len(starts))
            for start, (played, _) in zip(starts, runs, strict=True):
                never_ends = played.outcome == UNKNOWN and is_deadlocked(rules, start)
                yield Run(ENDLESS, 0) if never_ends else played
