"""Does every game end? Chooses among theorem, exhaustion, sampling and construction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from drunkard.backends.numbered import Games, Loops
from drunkard.backends.registry import PYTHON, Work, choose
from drunkard.base import limits
from drunkard.base.clock import CLOCK
from drunkard.base.errors import LimitError
from drunkard.base.statistics import share_interval
from drunkard.base.wording import counted
from drunkard.core.chain import explore
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.games.cards import CardGame
from drunkard.games.dealing import Dealing
from drunkard.games.war.pickup import FIXED_PICKUPS
from drunkard.games.war.rules import Rules
from drunkard.games.war.theorems import coverage
from drunkard.jobs.running import Execution, Stop, run_job
from drunkard.questions.census import CensusPlan
from drunkard.questions.check.by_theorem import by_theorem, never_repeats, why_no_theorem
from drunkard.questions.check.exhaustion import by_census, by_chain
from drunkard.questions.check.store import Stored, stored, stored_for, stored_near
from drunkard.questions.check.verdict import Verdict, endless, verdict_on
from drunkard.questions.play import play_from

if TYPE_CHECKING:
    from drunkard.backends.search.findings import Findings

_TINY = 5_000
_POSITIONS_A_SECOND = 20_000
_GLANCE, _GLANCE_IN_PYTHON = 512, 24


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

    @property
    def _drunkard(self) -> Rules | None:
        """The rules, if the theorems and the search know the game."""
        return self.starts.model if type(self.starts.model) is Rules else None

    @property
    def _tiny(self) -> bool:
        return (self.starts.most_states or _TINY + 1) <= _TINY

    @property
    def _room(self) -> int:
        wanted = _TINY * 8 if self._tiny else max(_TINY, int(self.seconds * _POSITIONS_A_SECOND))
        return min(wanted, limits.POSITIONS)

    def verdict(self) -> Verdict[Any]:
        try:
            return self._decide()
        except LimitError as error:  # as where the states of a user's game keep growing
            return verdict_on(self.starts, "unknown", "none", str(error))

    def _decide(self) -> Verdict[Any]:
        model = self.starts.model
        proved = self._drunkard is not None and coverage(self._drunkard).applies
        if proved and not model.has_choices:
            worth_it = self._tiny or never_repeats(self.starts, self._room, self.out_of_time)
            return (worth_it and self._exhaust()) or by_theorem(self.starts)
        glance = None if self._tiny else self._from_store(stored_for) or self._glance()
        # A glance that finds a loop settles it; exhaustion would only add the count.
        quick = (plan := self._census) is not None and plan.seconds == 0
        wanted = glance is None or quick or (model.has_choices and not proved)
        if wanted and (exhausted := self._exhaust()):
            return exhausted
        found = glance or self._from_store(lambda game: stored_near(game, stored()))
        return replace(found or self._search(), can_always_finish=proved or None)

    @property
    def _census(self) -> CensusPlan | None:
        starts = self.starts
        countable = starts.countable(10**15)
        return CensusPlan(starts, engine=self.engine) if countable else None

    def _exhaust(self) -> Verdict[Any] | None:
        stop: Stop = (lambda: False) if self._tiny else self.out_of_time

        def watch(_done: int, _found: int) -> None:
            if stop():
                raise LimitError("the time ran out")

        try:
            # A census watches the clock only between games, and a user's may never be decided.
            if (plan := self._census) and isinstance(self.starts, Dealing):
                threads = plan.job.checked(self.execution, plan.engine == PYTHON).workers
                in_reach = plan.seconds <= self.seconds * threads
                execution = replace(self.execution, checkpoint=None)
                return by_census(plan, execution, stop) if in_reach else None
            if (self.starts.most_states or 0) <= 4 * self._room or self.starts.single:
                return by_chain(self.starts, explore(self.starts, self._room, watch))
        except LimitError:
            pass
        return None

    def _ways_to_play(self) -> list[Starts]:
        """Where takers choose the order of picking up, they may keep to any fixed one."""
        if (rules := self._drunkard) is None or not rules.has_choices:
            return [self.starts]
        orders = (rules.pickup.replace("free", fixed) for fixed in FIXED_PICKUPS)
        return [self.starts.under(rules.replace(pickup=order)) for order in orders]

    @property
    def _every_deal(self) -> bool:
        return isinstance(self.starts, Dealing) and self.starts.whole

    def _from_store(self, entries: Callable[[Model], list[Stored]]) -> Verdict[Any] | None:
        model = self.starts.model
        if self.fresh or model.custom or not self._every_deal or not isinstance(model, CardGame):
            return None
        for entry in entries(model) if model.deterministic else ():
            if entry.rules != model and self.out_of_time():
                break
            if game := entry.replayed(model):
                reason = "this deal was stored with the program, and has just been replayed"
                reason += f"; {entry.credit}" if entry.credit else ""
                return endless(self.starts, entry.method, reason, game, stored=True)
        return None

    def _glance(self) -> Verdict[Any] | None:
        for starts in self._ways_to_play():
            slow = choose(starts.model, "rows", engine=self.engine, games=_GLANCE) == PYTHON
            if (loops := self._sample(starts, _GLANCE_IN_PYTHON if slow else _GLANCE)).endless:
                return self._found(starts, loops)
        return None

    def _sample(self, starts: Starts, games: int) -> Loops:
        """Up to so many games, in batches that grow, until one is endless or the time is up."""
        model, played, undecided = starts.model, 0, 0
        games = 1 if model.deterministic and starts.single else games
        work: Work = "rows" if model.deterministic else "replay"
        engine = choose(model, work, engine=self.engine, games=games)
        job = Games(starts, engine, games, limits.CHECKED_TRICKS, self.seed)
        while played < games and not (played and self.out_of_time()):
            count = 1 if engine == PYTHON else min(games - played, job.step // 4, max(256, played))
            loops = job.loops(played, max(1, count))
            played, undecided = played + loops.games, undecided + loops.undecided
            if loops.endless:
                break
        return loops._replace(games=played, undecided=undecided)

    def _found(self, starts: Starts, loops: Loops) -> Verdict[Any]:
        games = counted(loops.games, "random game")
        reason = f"{loops.endless:,} of {games} came back to a position"
        game = play_from(starts.model, loops.start, loops.seed)
        return endless(self.starts, "sampling", reason, game, engine=loops.engine)

    def _search(self) -> Verdict[Any]:
        starts = self._ways_to_play()[0]
        rules, kernel = starts.model, choose(starts.model, "replay", engine="auto")
        whole = self._every_deal and self.engine != "python"
        if not (type(rules) is Rules and whole and kernel != PYTHON):
            loops = self._sample(starts, _GLANCE if self.rounds else limits.GAMES)
            return self._found(starts, loops) if loops.endless else self._unknown(loops)
        with CLOCK.paused():
            from drunkard.backends.search.job import LoopSearch

        search = LoopSearch(rules, self.seed, self.rounds or 2**40)
        found = run_job(search, self.execution, lambda so_far: bool(so_far.deal), self.out_of_time)
        if found.deal is None:
            sampled = Loops(found.games, found.undecided, kernel.name)
            sampled = sampled if found.games else self._sample(starts, _GLANCE)
            return self._unknown(sampled, *_construction_tried(found))
        game = play_from(rules, rules.opening(found.deal), found.seed)
        method = "sampling" if found.method == "sampling" else "construction"
        return endless(self.starts, method, found.how, game, engine=kernel.name)

    def _unknown(self, sampled: Loops, *more: str) -> Verdict[Any]:
        model, rules = self.starts.model, self._drunkard
        under = f" with {FIXED_PICKUPS[0]} for every free pickup" * bool(
            rules and rules.has_choices
        )
        fate = f"{sampled.undecided:,} were undecided after {limits.CHECKED_TRICKS:,} tricks"
        tried = [
            "Exhaustion: there are too many deals or positions for the budget.",
            f"Sampling: of {counted(sampled.games, 'random game')}{under}, none was proven "
            f"endless, and {fate if sampled.undecided else 'all ended'}.",
            *more,
        ]
        if rules and not rules.deterministic and (covered := coverage(rules)).unmet:
            tried.insert(0, why_no_theorem(covered))
        below = share_interval(0, sampled.games, sampled.undecided).high
        return verdict_on(
            self.starts,
            *("unknown", "none", "the search stopped with no proof and no endless deal"),
            tried=tuple(tried),
            endless_share_below=None if model.has_choices or self.starts.chosen else below,
            engine=sampled.engine,
        )


def _construction_tried(found: "Findings") -> Iterator[str]:
    if found.patterns:
        fate = "no way was found to lay the deck's cards into one"
        if found.loops:
            fate = f"{found.loops:,} can loop, but no deal was found whose game shows it"
        yield f"Construction: of {counted(found.patterns, 'promising pattern')} of tricks, {fate}."
    elif found.buildings:
        yield "Construction: no pattern of tricks was found that could repeat for ever."
    if found.stackings:
        yield f"Stacking: {counted(found.blocks, 'small loop')} found; no stack fits the deck."
