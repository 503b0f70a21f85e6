"""The chance that conditions come true in a game: exact, bounded or sampled, with an example."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, pairwise
from math import inf
from typing import Any, Generic, Literal, TypeAlias, cast

from drunkard.backends.numbered_games import Games
from drunkard.backends.playing import most_tricks
from drunkard.backends.registry import PYTHON, Engine, choose
from drunkard.backends.watched_games import Seen, Sighting, watched
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError, Question, quoted
from drunkard.base.numbers import Bounds, Interval, basis_of
from drunkard.base.statistics import check_games, share_interval
from drunkard.base.wording import counted
from drunkard.core.chain import Chain, explore
from drunkard.core.chance import SeededChance, check_seed
from drunkard.core.machine import CERTAIN, machine
from drunkard.core.model import Model, needs_of, switches_of
from drunkard.core.property import Property, Test, Watched, Watcher
from drunkard.core.runs import DRAW
from drunkard.core.solving.chance_to_end import chance_to_end
from drunkard.core.solving.enclosing import outwards
from drunkard.core.starts import Given, Starts
from drunkard.core.steps import End, Step
from drunkard.games.abilities import has_mixed_piles, is_drunkard, is_duel_of_hands
from drunkard.games.conditions import Condition, Ended, deadlocks, measured
from drunkard.games.dealing import Dealing
from drunkard.games.war.hands import has_exact_odds
from drunkard.games.war.mixed import HandsMachine
from drunkard.games.war.rules import AnyGame
from drunkard.jobs.running import Execution, Progress
from drunkard.notation.cards import NotationName
from drunkard.notation.conditions import read_condition
from drunkard.questions.census import CensusPlan
from drunkard.questions.odds import odds
from drunkard.questions.pace import check_tricks
from drunkard.questions.simulate import DEFAULT_GAMES, DEFAULT_GAMES_IN_PYTHON
from drunkard.questions.starting import AnyDeal, starts_of

_TRIAL_GAMES, _FEWEST_GAMES = 16, 100
_TRICKS_IN_A_SAMPLE, _TRICKS_IN_A_PYTHON_SAMPLE = 10**8, 400_000  # some seconds
_REPORTS_ON_HANDS = 10  # each after 2,000 moves
_HANDS_SOLVED_IN_SECONDS = 100_000

AnyCondition: TypeAlias = str | Callable[[Any], object]
"""Text, or a function of the state. In a card game the state is a `Position`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """A game in which the thing happens. `play` replays it from the deal and the seed.

    Attributes:
        deal: The deal, as `play` reads it.
        seed: The seed, or None if the rules have no luck or `path` stands in its place.
        met_after: For each condition to reach, the tricks played until it is met.
        positions: For each of them, the position that meets it.
        path: The position after each trick, if the game is too rare for a seed to be found.
        shortest: Whether it is proved that no game meets the conditions in fewer tricks.
    """

    deal: str
    seed: int | None
    met_after: tuple[int, ...]
    positions: tuple[str, ...]
    path: tuple[str, ...] = ()
    shortest: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(Displayable, Generic[AnyGame]):
    """The chance of what was asked. Only an exact 0 proves that it never happens.

    Attributes:
        rules: The rules that this holds for.
        deal: The deal as it was read, or None for a shuffled deck.
        reach: The conditions to reach, as text.
        avoid: The conditions to avoid, as text.
        within: The number of tricks that was asked about, or None.
        chance: A `Fraction`, `Bounds` or an `Interval`.
        example: An `Example` of a game in which it happens, or None.
        games: The size of the sample, or None if nothing was sampled.
        happened: In a sample, the number of games in which it happened.
        undecided: In a sample, the number of games that were not decided.
        seed: The seed of the sample, or None if nothing was sampled.
        max_tricks: It is set if some games were undecided after so many tricks. The chance allows
            for them.
        engine: The engine that was used.
    """

    rules: AnyGame
    deal: str | None
    reach: tuple[str, ...]
    avoid: tuple[str, ...]
    within: int | None
    chance: Fraction | Bounds | Interval
    example: Example | None
    games: int | None = None
    happened: int | None = None
    undecided: int | None = None
    seed: int | None = None
    max_tricks: int | None = None
    engine: str = field(default="python", compare=False)

    @property
    def basis(self) -> Literal["exact", "bounded", "sampled"]:
        """`"exact"`, `"bounded"` or `"sampled"`."""
        return basis_of(self.chance)


def ask(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    reach: AnyCondition | Iterable[AnyCondition] = (),
    avoid: AnyCondition | Iterable[AnyCondition] = (),
    within: int | None = None,
    any_order: bool = False,
    cards: NotationName | None = None,
    games: int | None = None,
    seed: int = 0,
    max_tricks: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Answer[AnyGame]:
    """The chance that some conditions come true in turn, with a game in which they do.

    A condition is text such as `"cards(1) <= 1"`, or a function of the state, which in a card game
    is a `Position`. docs/guides/odds.md has the language.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        reach: A condition, or several that must come true one after another. Without any, the
            question is whether the game ends.
        avoid: A condition, or several, that must be false until the last of `reach` is met, and
            then too.
        within: The most tricks after which the last of `reach` may be met.
        any_order: Whether each pile of the deal is shuffled too.
        cards: The notation of the ranks in typed conditions, such as `"russian"`.
        games: The size of a sample. Without it, the answer is exact or bounded if it can be.
        seed: It fixes all luck, so the same seed gives the same answer.
        max_tricks: After so many tricks a game counts as undecided. In a sample the default is one
            million, or 20,000 in plain Python.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        An `Answer`.

    Raises:
        InputError: Nothing is asked, the deal or a condition cannot be read, or the players have
            choices.
        LimitError: There are too many conditions, or no game was decided.

    >>> from drunkard import Rules
    >>> ask(Rules().replace(deck="4x1", pickup="random"), reach=["cards(1) <= 1", "wins(1)"]).chance
    Fraction(1, 6)
    """
    to_reach, to_avoid = _listed(reach), _listed(avoid)
    if not (to_reach or to_avoid or within is not None):
        raise InputError(
            *("ask something with ", Argument("reach"), ", ", Argument("avoid"), " or "),
            *(Argument("within"), ", as in ", Argument("reach", "cards(1) <= 1")),
        )
    within = check_tricks("within", within)
    max_tricks = check_tricks("max_tricks", max_tricks, least=1)
    seed = check_seed(seed)
    if games is not None:
        check_games(games)
    starts = starts_of(rules, deal, any_order)
    game: Any = starts.model
    to_reach = to_reach or ["over"]
    goals = tuple(_test(game, condition, cards) for condition in to_reach)
    traps = tuple(_test(game, condition, cards) for condition in to_avoid)
    # With mixed piles, luck decides even how many cards are held at a certain end.
    coarse = not (has_mixed_piles(game) or any("top" in measured(test) for test in goals + traps))
    asked = Property(goals, traps, within, coarse)
    _refuse_choices(starts, only_a_sample=games is not None)
    work = _Work(starts, asked, engine, max_tricks, Execution(threads, progress=progress))
    return Answer(
        rules=cast(AnyGame, starts.game),
        deal=starts.text,
        reach=tuple(map(_name, to_reach)),
        avoid=tuple(map(_name, to_avoid)),
        within=within,
        **work.answer(games, seed),
    )


def _refuse_choices(starts: Starts, only_a_sample: bool) -> None:
    game = starts.model
    why = "under these rules the players make choices, so the chance depends on how they choose"
    best_play = (". ", Question("odds"), " gives the outcome of best play")
    if game.has_choices and "pickup" in switches_of(game):
        instead = ("; use ", Argument("pickup", "random"), " or a fixed order")
        raise InputError(why, *instead, *best_play)
    # To be sure, all the starts must be listed. A sample waits for that only if a trial has chosen.
    worth_listing = needs_of(game).start_choices or not only_a_sample
    if game.has_choices or (worth_listing and starts.chosen):
        raise InputError(why, *best_play)


def _listed(given: AnyCondition | Iterable[AnyCondition] | None) -> list[AnyCondition]:
    if given is None:
        return []
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if len(listed) > limits.CONDITIONS:
        raise LimitError(f"there are {len(listed):,} conditions; the limit is {limits.CONDITIONS}")
    for condition in listed:
        if not (isinstance(condition, str) or callable(condition)):
            raise InputError(f"{quoted(condition)} is no condition; give text or a function")
    return listed


def _test(game: Model, condition: AnyCondition, cards: NotationName | None) -> Test:
    if isinstance(condition, str):
        return read_condition(game, condition, cards)
    return lambda state, _: state is not None and condition(state)


def _name(condition: AnyCondition) -> str:
    if isinstance(condition, str):
        return " ".join(condition.split())
    return getattr(condition, "__name__", type(condition).__name__)


@dataclass(frozen=True)
class _Work:
    """The ways to an answer. Each gives the fields of an `Answer` that it finds out."""

    starts: Starts
    asked: Property
    engine: str
    max_tricks: int | None
    execution: Execution

    def answer(self, games: int | None, seed: int) -> dict[str, Any]:
        starts = self.starts
        self._engine(0)  # refuses a wrong one at once
        if starts.model.deterministic and starts.single:
            return self._each_played(self._engine(1))
        if starts.model.deterministic and games is None and isinstance(starts, Dealing):
            work = len(starts.template) ** 2
            if starts.at_most(limits.ASKED_WORK // work):
                engine = self._engine(starts.count)
                if engine != PYTHON or starts.count * work <= limits.ASKED_WORK_IN_PYTHON:
                    return self._each_played(engine)
        ways = [self._by_outcome, self._solved] if games is None else []
        if self.asked.within is not None:  # few positions may be in reach, and give a fraction
            ways.reverse()
        for way in ways:
            with suppress(LimitError):
                if found := way(seed):
                    return found
        return self._sampled(games, seed)

    def _by_outcome(self, seed: int) -> dict[str, Any] | None:
        """If only the outcome matters, the kernels of `census` and `odds` reach some more cards."""
        starts, asked, game = self.starts, self.asked, self.starts.model
        if self.engine != "auto" or any(map(measured, asked.reach + asked.avoid)):
            return None
        if not (isinstance(starts, Dealing) and starts.whole and asked.met(0, None, None) == 0):
            return None
        ends = {seat: End(seat) for seat in range(game.players)} | {DRAW: End(None)}
        good = [key for key, end in ends.items() if asked.met(0, None, end)]
        if game.deterministic:
            return self._counted(good, seed) if asked.within is None else None
        has_figure = good and (asked.within is None or len(good) == len(ends))
        if not (has_figure and _has_quick_bounds(game, starts.most_states)):
            return None
        threads, progress = self.execution.threads, self.execution.progress
        found = odds(game, within=asked.within, numeric=True, threads=threads, progress=progress)
        each = dict(zip(ends, (*found.wins, found.draw), strict=True))
        parts: Any = [each[key] for key in good] if asked.within is None else [found.over_within]
        low = sum((Fraction(part.low) for part in parts), Fraction())
        high = sum((Fraction(part.high) for part in parts), Fraction())
        example = self._quick_end(good, seed)
        return {"chance": outwards((low, high)), "example": example, "engine": found.engine}

    def _counted(self, outcomes: list[int], seed: int) -> dict[str, Any] | None:
        plan = CensusPlan(self.starts)
        if plan.seconds > limits.QUICK_CENSUS_SECONDS:
            return None
        tally = plan.tally(self.execution)
        games = (Sighting(*tally.longest[key], 0) for key in outcomes if tally.outcomes[key])
        example = self._replayed(self.starts, Seen(soonest=next(games, None)))
        return {
            "chance": Fraction(sum(tally.outcomes[key] for key in outcomes), self.starts.count),
            "example": example and (self._quick_end(outcomes, seed) or example),
            "engine": plan.engine.name,
        }

    def _quick_end(self, outcomes: list[int], seed: int) -> Example | None:
        """Those kernels keep no short game, so this is the shortest of a sample."""
        with suppress(LimitError):
            seen = watched(self._sample(None, seed), self._to_sample, self.execution)
            if example := self._replayed(self.starts, seen):
                fewest = min(_fewest_tricks(self.starts, outcome) for outcome in outcomes)
                return replace(example, shortest=example.met_after[-1] <= fewest)
        return None

    def _engine(self, games: float) -> Engine:
        if all(isinstance(test, Condition) for test in self.asked.reach + self.asked.avoid):
            return choose(self.starts.model, "watch", engine=self.engine, games=games)
        if self.engine not in ("auto", "python"):
            raise InputError("only Python can call a function; use ", Argument("engine", "python"))
        return PYTHON

    def _each_played(self, engine: Engine) -> dict[str, Any]:
        limit = self.max_tricks or most_tricks(engine, self.starts.model)
        job = Games(self.starts, engine, self.starts.count, limit)
        seen = watched(job, self.asked, self.execution)
        least = Fraction(seen.happened, seen.games)
        most = Fraction(seen.happened + seen.undecided, seen.games)
        chance = outwards((least, most)) if seen.undecided else least
        found = self._from_games(seen, engine, limit)
        example = found["example"] and replace(found["example"], shortest=True)
        return found | {"chance": chance, "example": example}

    @property
    def _to_sample(self) -> Property:
        """Where the question needs an end, a game that cannot have one is not played on."""
        if not isinstance(self.asked.reach[-1], Ended):
            return self.asked
        return replace(self.asked, avoid=(*self.asked.avoid, *deadlocks(self.starts.model)))

    def _sample(self, games: int | None, seed: int) -> Games:
        engine = self._engine(inf if games is None else games)
        limit = limits.ASKED_TRICKS_IN_PYTHON if engine == PYTHON else limits.ASKED_TRICKS
        job = Games(self.starts, engine, games or 0, self.max_tricks or limit, seed)
        if games:
            return job
        # Other games set the size, since a sample that stops by what it sees is no fair one.
        others = replace(job, count=_TRIAL_GAMES, seed=seed ^ 1)
        trial = watched(others, self._to_sample, Execution(1))
        if trial.undecided == trial.games and not self.max_tricks:
            raise _undecided(job.max_tricks)
        most, tricks = DEFAULT_GAMES, _TRICKS_IN_A_SAMPLE
        if engine == PYTHON:
            most, tricks = DEFAULT_GAMES_IN_PYTHON, _TRICKS_IN_A_PYTHON_SAMPLE
        affordable = round(tricks * _TRIAL_GAMES // (trial.tricks + 1), -2)
        return replace(job, count=min(most, max(_FEWEST_GAMES, affordable)))

    def _sampled(self, games: int | None, seed: int) -> dict[str, Any]:
        job = self._sample(games, seed)
        seen = watched(job, self._to_sample, self.execution)
        return self._from_games(seen, job.engine, job.max_tricks) | {
            "chance": share_interval(seen.happened, seen.games, seen.undecided),
            "games": seen.games,
            "happened": seen.happened,
            "undecided": seen.undecided,
            "seed": seed,
        }

    def _from_games(self, seen: Seen, engine: Engine, limit: int) -> dict[str, Any]:
        if seen.undecided == seen.games:
            raise _undecided(limit)
        found = {"example": self._replayed(self.starts, seen), "engine": engine.name}
        return found | {"max_tricks": limit if seen.undecided else None}

    def _solved(self, seed: int) -> dict[str, Any] | None:
        steps = None if self.asked.within is None else self.asked.within + 1
        game, starts = self.starts.model, Watched(self.starts, self.asked)
        progress = self.execution.progress
        if has_mixed_piles(game):
            if is_drunkard(game):
                starts.model.watched = HandsMachine(game)
            if not has_exact_odds(game, starts.most_states or 0):
                if steps is None:
                    return None
                progress = _giving_up()
        chain = explore(starts, progress=progress, horizon=steps)
        chance = chance_to_end(chain, steps)
        example = replace(self._example_in(chain, seed), shortest=True) if chance else None
        return {"chance": chance, "example": example}

    def _example_in(self, chain: Chain, seed: int) -> Example:
        """A shortest game: one that a seed replays, if a sample from its start meets any."""
        game, watcher = self.starts.model, cast(Watcher, chain.model)
        way = [chain.positions[state] for state in _likely_shortest_way(chain)]
        start = next(s for s in self.starts.weights if watcher.seeing(0, s) == way[0])
        job = Games(Given(game, start), PYTHON, DEFAULT_GAMES_IN_PYTHON, len(way) - 1, seed)
        if example := self._replayed(job.starts, watched(job, self.asked, Execution(1), True)):
            return example
        steps = [
            next(
                step
                for _, step, _ in watcher.watched.ways(position)
                if watcher.seeing(met, step.after, step.end) == after
            )
            for (position, met), after in pairwise(way)
        ]
        path = tuple(map(machine(game).show_after, steps))
        return replace(_example(game, self.asked, start, iter(steps), None), path=path)

    def _replayed(self, starts: Starts, seen: Seen) -> Example | None:
        if not seen.soonest:
            return None
        game, (tricks, row, seed) = starts.model, seen.soonest
        start, chance = starts.state(row), SeededChance(seed)

        def steps(state: object) -> Iterator[Step]:
            for _ in range(tricks):
                yield (step := machine(game).advance(state, chance))
                state = step.after

        return _example(game, self.asked, start, steps(start), seed if game.has_chance else None)


def _likely_shortest_way(chain: Chain) -> list[int]:
    """The positions of a shortest game, from the start that is likeliest to end so soon."""
    distances = chain.distances()
    hurrying: dict[int, float] = {}  # the chance of an end in the fewest steps
    for state, steps in distances.items():  # the nearest come first
        moves = chain.moves[state] if steps else {}
        nearer = (hurrying[to] * moves[to] for to in moves if distances.get(to) == steps - 1)
        hurrying[state] = sum(nearer) if steps else 1
    can_end = (state for state in chain.starts if state in distances)
    start = min(can_end, key=lambda state: (distances[state], -hurrying[state]))
    return replace(chain, starts={start: CERTAIN}).way_to(chain.ends)[:-1]


def _fewest_tricks(starts: Starts, outcome: int) -> int:
    """No game has this outcome sooner. Where no cards can tie, a trick costs a seat one card."""
    game = starts.model
    if not (is_drunkard(game) and game.deck.distinct and isinstance(starts, Dealing)):
        return 1
    if game.players == 2 and outcome != DRAW:
        return starts.sizes[outcome if game.goal == "giveaway" else 1 - outcome]
    return min(starts.sizes)


def _has_quick_bounds(game: Model, positions: int) -> bool:
    """Whether the game is too large for fractions, and a kernel soon bounds its outcomes."""
    if is_duel_of_hands(game):
        is_served = positions <= _HANDS_SOLVED_IN_SECONDS and not has_exact_odds(game, positions)
        return is_served and choose(game, "solve") != PYTHON
    is_served = limits.POSITIONS < positions <= limits.ASKED_POSITIONS_BY_KERNEL
    return is_served and choose(game, "bounds") != PYTHON


def _giving_up() -> Progress:
    """Ends the listing of hands after some seconds' work. Only a few tricks can be followed."""
    reports = count(1)

    def hear(done: int, expected: int) -> None:
        if next(reports) > _REPORTS_ON_HANDS:
            raise LimitError("too many hands are in reach")

    return hear


def _undecided(limit: int) -> LimitError:
    return LimitError(
        f"no game that was tried settled the question in {counted(limit, 'trick')}; ",
        *("raise ", Argument("max_tricks"), ", or ask about a time with ", Argument("within")),
    )


def _example(
    game: Model, asked: Property, start: object, steps: Iterator[Step], seed: int | None
) -> Example:
    """The reference model goes through the game, whichever engine found it."""
    met = [(0, game.show(start))] * (asked.met(0, start, None) or 0)
    for tricks, step in enumerate(steps, 1):
        if fresh := (asked.met(len(met), step.after, step.end) or 0) - len(met):
            met += [(tricks, machine(game).show_after(step))] * fresh
    if len(met) < len(asked.reach):
        raise InputError("asked the same thing twice, a condition gave two different answers")
    met_after, positions = zip(*met, strict=True)
    return Example(
        deal=machine(game).show_start(start), seed=seed, met_after=met_after, positions=positions
    )
