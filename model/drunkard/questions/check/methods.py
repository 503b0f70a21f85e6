"""The methods by which `check` looks for a verdict, in the order in which it tries them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from drunkard.backends.numbered_games import Games, Loops
from drunkard.backends.registry import PYTHON, Work, choose
from drunkard.base import limits
from drunkard.base.clock import CLOCK
from drunkard.base.errors import LimitError
from drunkard.base.wording import counted
from drunkard.core.chain import explore, is_small
from drunkard.core.starts import Starts
from drunkard.games.abilities import can_be_stored, is_drunkard
from drunkard.games.cards import CardGame, card_machine
from drunkard.games.dealing import Dealing
from drunkard.games.war.deadlock import can_deadlock
from drunkard.games.war.pickup import FIXED_PICKUPS
from drunkard.games.war.theorems import coverage
from drunkard.jobs.running import Execution, Stop, run_job
from drunkard.questions.census import CensusPlan
from drunkard.questions.check.all_ties import game_of_ties
from drunkard.questions.check.by_theorem import (
    by_counting,
    by_theorem,
    has_mixed_piles,
    never_repeats,
)
from drunkard.questions.check.exhaustion import by_census, by_chain
from drunkard.questions.check.store import Stored, stored, stored_for, stored_near
from drunkard.questions.check.unknown import unknown_after
from drunkard.questions.check.verdict import Verdict, endless, verdict_on
from drunkard.questions.check.witness import endless_game
from drunkard.questions.play import Game

_TINY = 5_000  # so many positions are exhausted whatever the budget
_TINY_WITH_MIXED_PILES = 150  # as each of them has many moves
_TINY_IF_UNKNOWN = 500  # a user's game is tried out that far, to learn its size
_MOST_DEALS = 10**15
_POSITIONS_A_SECOND = 20_000
_GLANCE, _GLANCE_IN_PYTHON = 512, 24  # random games
_TRICKS_OF_A_GLANCE_AT_TIES = 2000  # in Python, as a game may tie for ever with no loop to show


@dataclass(frozen=True)
class Check:
    starts: Starts
    seconds: float
    out_of_time: Stop
    seed: int
    engine: str
    execution: Execution
    fresh: bool = False
    rounds: int | None = None
    """Of the search, where no clock ends it."""

    def verdict(self) -> Verdict[Any]:
        try:
            return (
                by_counting(self.starts)
                or self._by_theorem()
                or self._by_its_stored_deal()
                or self._by_a_deal_of_ties()
                or self._by_a_few_random_games()
                or self._by_exhaustion()
                or self._by_deals_stored_for_other_rules()
                or self._by_search()
            )
        except LimitError as error:  # as where the states of a user's game keep growing
            return verdict_on(self.starts, "unknown", "none", str(error))

    def _by_theorem(self) -> Verdict[Any] | None:
        if not self._can_always_finish or self.starts.model.has_choices:
            return None
        # The theorem gives only "almost surely", and exhaustion may show that nothing repeats.
        if self._tiny or never_repeats(self.starts, self._room, self.out_of_time):
            return self._by_exhaustion() or by_theorem(self.starts)
        return by_theorem(self.starts)

    def _by_its_stored_deal(self) -> Verdict[Any] | None:
        if self._tiny or not self._store_serves:
            return None
        found = self._first_that_loops(stored_for(self.starts.model))
        return self._or_fuller(found) if found else None

    def _by_a_deal_of_ties(self) -> Verdict[Any] | None:
        rules = self._ways_to_play()[0].model
        if self._tiny or not (can_deadlock(rules) and self._every_deal):
            return None
        if game := game_of_ties(rules):
            reason = "a deal was built in which ties, which are taken back, keep the game going"
            return self._or_fuller(self._endless("construction", reason, game))
        return None

    def _by_a_few_random_games(self) -> Verdict[Any] | None:
        if self._tiny:
            return None
        for starts in self._ways_to_play():
            engine = choose(starts.model, "rows", "sample", engine=self.engine, games=_GLANCE)
            in_python = engine == PYTHON
            tricks = limits.CHECKED_TRICKS
            if in_python and can_deadlock(starts.model):
                tricks = _TRICKS_OF_A_GLANCE_AT_TIES
            loops = self._sample(starts, _GLANCE_IN_PYTHON if in_python else _GLANCE, tricks)
            if loops.endless:
                return self._or_fuller(self._endless_in_sample(starts, loops))
        return None

    def _by_exhaustion(self) -> Verdict[Any] | None:
        stop: Stop = (lambda: False) if self._tiny else self.out_of_time

        def watch(_done: int, _found: int) -> None:
            if stop():
                raise LimitError("the time ran out")

        try:
            plan = self._census()
            # A census watches the clock only between games, and a user's may never be decided.
            if plan and isinstance(self.starts, Dealing):
                threads = plan.job.checked(self.execution, plan.engine == PYTHON).workers
                if plan.seconds > self.seconds * threads:
                    return None
                return by_census(plan, replace(self.execution, checkpoint=None), stop)
            if (self.starts.most_states or 0) <= 4 * self._room or self.starts.single:
                return by_chain(self.starts, explore(self.starts, self._room, watch))
        except LimitError:
            pass
        return None

    def _by_deals_stored_for_other_rules(self) -> Verdict[Any] | None:
        if not self._store_serves:
            return None
        return self._first_that_loops(stored_near(self.starts.model, stored()))

    def _by_search(self) -> Verdict[Any]:
        """Sampling until the time is up, in turns with construction where that serves."""
        starts = self._ways_to_play()[0]
        rules = starts.model
        kernel = choose(rules, "replay", engine="auto") if is_drunkard(rules) else PYTHON
        compiled = self.engine != "python" and kernel != PYTHON
        if not (is_drunkard(rules) and self._every_deal and compiled):
            loops = self._sample(starts, _GLANCE if self.rounds else limits.GAMES)
            if loops.endless:
                return self._endless_in_sample(starts, loops)
            return unknown_after(self.starts, loops, self._can_always_finish)
        with CLOCK.paused():
            from drunkard.backends.search.job import LoopSearch

        search = LoopSearch(rules, self.seed, self.rounds or 2**40)
        found = run_job(search, self.execution, lambda so_far: bool(so_far.deal), self.out_of_time)
        if found.deal is not None:
            game = endless_game(rules, card_machine(rules).opening(found.deal), found.seed)
            method = "sampling" if found.method == "sampling" else "construction"
            return self._endless(method, found.how, game, engine=kernel.name)
        if found.games:
            loops = Loops(found.games, found.undecided, kernel.name)
        else:
            loops = self._sample(starts, _GLANCE)
        return unknown_after(self.starts, loops, self._can_always_finish, found)

    # What the methods share.

    @property
    def _can_always_finish(self) -> bool | None:
        """True where a theorem says that an end is in reach of every position; else not known."""
        model = self.starts.model
        return True if is_drunkard(model) and coverage(model, self.starts).applies else None

    @cached_property
    def _tiny(self) -> bool:
        most = _TINY_WITH_MIXED_PILES if has_mixed_piles(self.starts) else _TINY
        states = self.starts.most_states
        return is_small(self.starts, _TINY_IF_UNKNOWN) if states is None else states <= most

    @property
    def _room(self) -> int:
        """How many positions may be written out."""
        wanted = _TINY * 8 if self._tiny else max(_TINY, int(self.seconds * _POSITIONS_A_SECOND))
        return min(wanted, limits.POSITIONS)

    @property
    def _every_deal(self) -> bool:
        return isinstance(self.starts, Dealing) and self.starts.whole

    @property
    def _store_serves(self) -> bool:
        model = self.starts.model
        return self._every_deal and model.deterministic and can_be_stored(model) and not self.fresh

    def _census(self) -> CensusPlan | None:
        if not self.starts.countable(_MOST_DEALS):
            return None
        return CensusPlan(self.starts, engine=self.engine)

    def _or_fuller(self, found: Verdict[Any]) -> Verdict[Any]:
        """One loop settles the verdict, but exhaustion tells more.

        It counts the endless deals, which is done if that takes no time, and it says whether
        players who choose can always finish.
        """
        plan = self._census()
        count_is_free = plan is not None and plan.seconds == 0
        finish_is_open = self.starts.model.has_choices and not self._can_always_finish
        if count_is_free or finish_is_open:
            return self._by_exhaustion() or found
        return found

    def _first_that_loops(self, entries: Iterable[Stored]) -> Verdict[Any] | None:
        model = self.starts.model
        assert isinstance(model, CardGame)  # as wherever the store serves
        for entry in entries:
            if entry.rules != model and self.out_of_time():
                break
            if game := entry.replayed(model):
                reason = "this deal was stored with the program, and has just been replayed"
                if entry.credit:
                    reason = f"{reason}; {entry.credit}"
                return self._endless(entry.method, reason, game, stored=True)
        return None

    def _ways_to_play(self) -> list[Starts]:
        """Where takers choose the order of picking up, they may keep to any fixed one."""
        rules = self.starts.model
        if not is_drunkard(rules) or not rules.has_choices:
            return [self.starts]
        orders = (rules.pickup.replace("free", fixed) for fixed in FIXED_PICKUPS)
        return [self.starts.under(rules.replace(pickup=order)) for order in orders]

    def _sample(self, starts: Starts, games: int, tricks: int = limits.CHECKED_TRICKS) -> Loops:
        """Up to so many games, in batches that grow, until one is endless or the time is up."""
        model, played, undecided = starts.model, 0, 0
        if model.deterministic and starts.single:
            games = 1
        work: Work = "rows" if model.deterministic else "replay"
        engine = choose(model, work, "sample", engine=self.engine, games=games)
        job = Games(starts, engine, games, tricks, self.seed)
        while True:
            batch = 1 if engine == PYTHON else min(games - played, job.step // 4, max(256, played))
            loops = job.loops(played, max(1, batch))
            played += loops.games
            undecided += loops.undecided
            if loops.endless or played >= games or self.out_of_time():
                return loops._replace(games=played, undecided=undecided)

    def _endless_in_sample(self, starts: Starts, loops: Loops) -> Verdict[Any]:
        games = counted(loops.games, "random game")
        reason = f"{loops.endless:,} of {games} came back to a position"
        game = endless_game(starts.model, loops.start, loops.seed)
        return self._endless("sampling", reason, game, seed=loops.seed, engine=loops.engine)

    def _endless(self, method: str, reason: str, game: Game[Any], **more: Any) -> Verdict[Any]:
        if not game.period:
            method = "theorem"
            reason = "where ties are taken back, a card that nothing beats is never lost"
        finish = self._can_always_finish
        return endless(self.starts, method, reason, game, can_always_finish=finish, **more)
