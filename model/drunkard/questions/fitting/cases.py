"""Test deals with their answers, for somebody's own program."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from drunkard.base.display import Displayable
from drunkard.base.wording import switches_phrase
from drunkard.core.chance import check_seed
from drunkard.core.model import switches_of
from drunkard.core.runs import ENDLESS, UNKNOWN, Run, run
from drunkard.games.abilities import only_drunkard
from drunkard.games.cards import Position
from drunkard.games.war.rules import Rules
from drunkard.notation.reading import Deal, as_deal
from drunkard.questions.census import require_deterministic
from drunkard.questions.check import quick_check
from drunkard.questions.fitting.corners import LOOP, corners_in, corners_of
from drunkard.questions.fitting.program_reports import Counting
from drunkard.questions.fitting.replay_cache import Bench, Piles
from drunkard.questions.fitting.rule_space import (
    Change,
    combinations,
    nearest_first,
    neighbours,
    searched,
)
from drunkard.questions.fitting.trial_deals import TRIAL_TRICKS, shrunk, trial_bench
from drunkard.questions.play import Game, as_game, play

_WHOLE_GAMES = 3
_TRICKS_TRACED = 60_000
_REPORT = Counting().report


class Case(NamedTuple):
    """One test deal.

    Attributes:
        game: The `Game`, with its deal and its result.
        purpose: What the deal tests, in words.
    """

    game: Game
    purpose: str


class Neighbour(NamedTuple):
    """Rules that differ in one switch from those of the `Cases`.

    Attributes:
        changes: That switch, with its value.
        case: The first case, from 1, in which they give another winner or another number of tricks.
            It is None if there is none.
        same_game: Whether it is proved that no deal can tell them apart.
    """

    changes: Change
    case: int | None
    same_game: bool


@dataclass(frozen=True, slots=True)
class Cases(Displayable):
    """Test deals with their answers.

    Attributes:
        rules: The rules that this holds for.
        rows: Each `Case`.
        neighbours: A `Neighbour` for each single change of rule.
        not_found: The corners for which no deal was found. One may still exist.
        others_not_told: How many rule sets that differ in more switches pass every case, though
            they are not proved to be the same game.
    """

    rules: Rules
    rows: tuple[Case, ...]
    neighbours: tuple[Neighbour, ...]
    not_found: tuple[str, ...]
    others_not_told: int


def cases(rules: Rules, *, whole_deck: bool = False, seed: int = 0, engine: str = "auto") -> Cases:
    """Make test deals with their answers, for a program of your own.

    They cover the corners of these rules, and tell them from all others that `fit` tries.

    Args:
        rules: The rules of Drunkard.
        whole_deck: Whether to give only fair deals of all the cards. Otherwise a deal has as few
            cards as will do.
        seed: Another seed gives other deals.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.

    Returns:
        `Cases`.

    Raises:
        InputError: The game is not Drunkard, or the rules have luck or choices.

    >>> [row.purpose for row in cases(Rules().replace(deck="6x2")).rows if "double" in row.purpose]
    ['a double tie', 'running short in a double tie']
    """
    rules = only_drunkard(rules, "cases")
    require_deterministic(rules, "cases", "simulate", "odds")
    seed = check_seed(seed)
    suite = _Suite(rules, whole_deck, seed, engine)
    not_found = suite.cover_corners()
    near = neighbours(rules)
    told = [suite.tell_from(change) for change in near]
    suite.add_whole_games()
    # Two mistakes may cancel out in every case so far.
    others = [
        change
        for change in nearest_first(rules, combinations(searched(rules)))
        if not suite.is_alike(change) and suite.tell_from(change) is None
    ]
    own = switches_of(rules)
    return Cases(
        rules,
        tuple(suite.rows),
        tuple(map(Neighbour, near, told, map(suite.is_alike, near))),
        not_found,
        sum(sum(own[key] != change[key] for key in change) > 1 for change in others),
    )


def _differ(one: Run, other: Run) -> bool:
    return UNKNOWN not in (one.outcome, other.outcome) and _REPORT(one) != _REPORT(other)


class _Suite:
    def __init__(self, rules: Rules, whole_deck: bool, seed: int, engine: str) -> None:
        self.rules, self.whole_deck = rules, whole_deck
        self.rows: list[Case] = []
        self._bench = Bench(rules, engine)
        self._trials = cache(lambda whole: trial_bench(rules, whole, seed, engine))
        self._hopeless: set[Hashable] = set()
        self._answers: list[Run] = []

    def _game(self, piles: Piles) -> Game:
        return as_game(self.rules, Position(piles), run(self.rules, Position(piles), TRIAL_TRICKS))

    def _add(self, piles: Piles, purpose: str) -> None:
        for number, row in enumerate(self.rows):
            if row.game.start.piles == piles:
                self.rows[number] = Case(row.game, f"{row.purpose}; {purpose}")
                return
        game = play(self.rules, Deal(piles))
        self.rows.append(Case(game, purpose))
        self._bench.deals.append((piles, max(TRIAL_TRICKS, 4 * (game.period or 0))))
        self._answers = list(self._bench.runs({}))

    def _tried(self, whole: bool) -> Iterator[tuple[Piles, Run]]:
        bench = self._trials(whole)
        return zip((piles for piles, _ in bench.deals), bench.runs({}), strict=True)

    def cover_corners(self) -> tuple[str, ...]:
        """Gives those that it could not cover."""
        wanted, found, traced = corners_of(self.rules), dict[str, Piles](), 0
        for piles, played in sorted(self._tried(self.whole_deck), key=lambda one: one[1].steps):
            if played.outcome == ENDLESS:
                if played.period:  # a case states its loop, and that of a deadlock is unknown
                    found.setdefault(LOOP, piles)
            elif traced < _TRICKS_TRACED and set(wanted) - set(found) - {LOOP}:
                traced += played.steps
                game = as_game(self.rules, Position(piles), played)
                for corner in corners_in(game, apart=not self.whole_deck):
                    found.setdefault(corner, piles)
        for corner in wanted:
            if corner in found:
                self._add(self._smallest_with(corner, found[corner]), corner)
        if LOOP not in found and (witness := quick_check(self.rules).witness) and witness.period:
            found[LOOP] = as_deal(self.rules, witness.deal).piles
            self._add(found[LOOP], LOOP)
        return tuple(corner for corner in wanted if corner not in found)

    def _smallest_with(self, corner: str, piles: Piles) -> Piles:
        if self.whole_deck:
            return piles
        return shrunk(piles, lambda smaller: corner in corners_in(self._game(smaller), apart=True))

    def add_whole_games(self) -> None:
        ended = (piles for piles, played in self._tried(True) if played.outcome < ENDLESS)
        for piles in dict.fromkeys(islice(ended, _WHOLE_GAMES)):
            self._add(piles, "a game with the whole deck")

    def is_alike(self, change: Change) -> bool:
        return self._bench.essence(change) == self._bench.essence({})

    def tell_from(self, change: Change) -> int | None:
        """The number of a case that tells the rules from these. One is added if none does."""
        if self.is_alike(change) or self._bench.essence(change) in self._hopeless:
            return None
        if number := self._first_that_tells(change):
            return number
        for whole in [True] if self.whole_deck else [False, True]:
            for (piles, own), other in zip(
                self._tried(whole), self._trials(whole).runs(change), strict=True
            ):
                if own.outcome < ENDLESS and _differ(own, other):
                    self._add(piles if whole else self._shrunk(piles, change), self._not(change))
                    return self._first_that_tells(change)
        self._hopeless.add(self._bench.essence(change))
        return None

    def _first_that_tells(self, change: Change) -> int | None:
        verdicts = map(_differ, self._answers, self._bench.runs(change))
        return next((number for number, differs in enumerate(verdicts, 1) if differs), None)

    def _shrunk(self, piles: Piles, change: Change) -> Piles:
        pair = self.rules, self.rules.replace(**change)

        def tells(smaller: Piles) -> bool:
            own, other = (run(rules, Position(smaller), TRIAL_TRICKS) for rules in pair)
            return own.outcome < ENDLESS and _differ(own, other)

        return shrunk(piles, tells)

    def _not(self, change: Change) -> str:
        changed = {key: value for key, value in change.items() if value != getattr(self.rules, key)}
        return f"tells these rules from {switches_phrase(changed, ' with ')}"
