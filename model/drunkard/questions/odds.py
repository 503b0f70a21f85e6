"""The chances of each outcome, and the expected length: exact, bounded, or in a symbol."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import Any

from drunkard.backends.playing import play_states
from drunkard.backends.registry import PYTHON, choose
from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, Question
from drunkard.base.numbers import roughly
from drunkard.base.optional import installed
from drunkard.core.chain import Chain, explore
from drunkard.core.model import replaced
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.solving.absorbing import absorbing, lumped
from drunkard.core.solving.enclosing import bounded, too_narrow, widest
from drunkard.core.solving.exact import exact_figures
from drunkard.core.solving.figures import Figures, of_known_games
from drunkard.core.solving.strategies import best_figures
from drunkard.core.starts import Starts
from drunkard.games.abilities import is_drunkard, is_duel_of_hands, only_drunkard
from drunkard.games.dealing import Dealing
from drunkard.games.war.hands import has_exact_odds
from drunkard.games.war.rules import AnyGame, Rules
from drunkard.jobs.running import Execution, Progress
from drunkard.questions.census import CensusPlan
from drunkard.questions.fair_game import is_fair_game
from drunkard.questions.odds_result import Odds, as_bounds, as_odds, by_theorem, solved_odds
from drunkard.questions.pace import check_tricks
from drunkard.questions.starting import AnyDeal, starts_of

DEFAULT_WIDTH = 1e-6
_FEW_POSITIONS, _FEW_HANDS = 3000, 300  # Python bounds these before a kernel has loaded


def odds(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    any_order: bool = False,
    within: int | None = None,
    numeric: bool = False,
    width: float = DEFAULT_WIDTH,
    symbolic: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Odds[AnyGame]:
    """The chance of each outcome and the mean length, for one deal or a random one.

    If players have choices, as with a free pickup, these are the odds of best play.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.
        within: A number of tricks. It asks how likely a game is to be over by then.
        numeric: Whether to give `Bounds` in place of fractions, which reaches larger games.
        width: The most by which the two ends of any bounds may differ.
        symbolic: Whether to give sympy expressions in the bias `p`. The taker's stack then goes
            under first with chance p, and otherwise last.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        `Odds`. A game that is too large for fractions gives bounds, and a `note` that says so.

    Raises:
        InputError: The deal cannot be read, an argument is out of range, or both `numeric` and
            `symbolic` are set.
        LimitError: The game is too large even for bounds. `simulate` samples one of any size.

    >>> odds(Rules().replace(deck="4x1", pickup="random"), "1 4 / 2 3").expected_tricks
    Fraction(20, 3)
    """
    within = check_tricks("within", within)
    check_width(width)
    if symbolic and numeric:
        raise InputError("bounds need the bias as a number, and not as a symbol")
    starts = starts_of(rules, deal, any_order)
    # Only to refuse a wrong engine at once.
    choose(starts.model, "rows", "bounds", "solve", engine=engine, games=0)
    if symbolic:
        return _in_a_symbol(starts, within)
    asked = Asked(starts, within, width, engine, Execution(threads, progress=progress))
    try:
        return asked.odds(numeric)
    except LimitError as error:
        raise LimitError(error, ". ", Question("simulate"), " samples a game of any size") from None


def check_width(width: float) -> None:
    if not limits.NARROWEST_BOUNDS <= width <= 1:
        raise InputError(f"width is {width}; choose from {limits.NARROWEST_BOUNDS} to 1")


def _in_a_symbol(starts: Starts, within: int | None) -> Odds[Any]:
    from drunkard.core.solving.symbolic import symbolic_figures

    rules = only_drunkard(starts.model, "odds with a symbolic bias")
    low, high = (
        explore(starts.under(rules.replace(bias=Fraction(thirds, 3))), limits.SYMBOLIC_POSITIONS)
        for thirds in (1, 2)
    )
    shuffled = starts.under(replaced(starts.game, pickup="random", bias=None))
    return as_odds(shuffled, within, symbolic_figures(low, high, within))


@dataclass(frozen=True)
class Asked:
    starts: Starts
    within: int | None = None
    width: float = DEFAULT_WIDTH
    engine: str = "auto"
    execution: Execution = field(default_factory=Execution)
    lengths: bool = True
    """Whether they are wanted. If not, they may be left out, or have wide bounds."""

    def odds(self, numeric: bool = False) -> Odds[Any]:
        solve = self.numeric if numeric else self.exact
        if not is_fair_game(self.starts):
            return solve()
        try:
            return by_theorem(self.starts, solve() if self.lengths else None, numeric)
        except LimitError as error:
            if self.within is not None:
                raise
            note = f"not solved ({error}), so its mean length is unknown"
            return replace(by_theorem(self.starts, None, numeric), note=note)

    def exact(self) -> Odds[Any]:
        """Or bounds, with a note that says why."""
        if decided := self._without_solving():
            figures, engine = decided
            return as_odds(self.starts, self.within, figures, engine=engine)
        try:
            return as_odds(self.starts, self.within, self._solved())
        except LimitError as error:
            if not installed("scipy"):
                raise
            return self._bounded(f"too large for exact fractions ({error}), so these are bounds")

    def numeric(self) -> Odds[Any]:
        if decided := self._without_solving():
            figures, engine = decided
            return as_odds(self.starts, self.within, as_bounds(figures), engine=engine)
        if installed("scipy"):
            return self._bounded()
        return as_odds(self.starts, self.within, as_bounds(self._solved()))

    def _chain(self, room: int = limits.POSITIONS) -> Chain:
        return explore(self.starts, room, self.execution.progress)

    def _solved(self) -> Figures[Fraction]:
        model, positions = self.starts.model, self.starts.most_states or 0
        if isinstance(model, Rules) and not has_exact_odds(model, positions):
            raise LimitError(f"the cards can be shared in {roughly(positions)} ways")
        [chain], _ = lumped([absorbing(self._chain(limits.EXACT_POSITIONS))])
        return exact_figures(chain, self.within)

    def _without_solving(self) -> tuple[Figures[Fraction], str] | None:
        """The figures and their engine, where best play or the deal alone decides the game."""
        starts, model = self.starts, self.starts.model
        if model.has_choices or starts.chosen:
            opener = starts.chooser
            return best_figures(self._chain(), opener, self.within), PYTHON.name
        if is_drunkard(model) and model.bias in (0, 1):  # such a coin is a fixed order
            starts = starts.under(model.replace(pickup="winner" if model.bias else "loser"))
        if not starts.model.deterministic:
            return None
        outcomes, lengths, engine = self._played(starts)
        weights = [outcomes[outcome] for outcome in (*range(model.players), DRAW, ENDLESS)]
        return of_known_games(weights, lengths.items(), self.within), engine

    def _played(self, starts: Starts) -> tuple[Counter[int], Counter[int], str]:
        """The weight of the deals with each outcome and with each length."""
        if starts.even and not starts.single:
            plan = CensusPlan(starts, histograms=True, engine=self.engine)
            plan.refuse_if_too_large(advise=False)
            tally = plan.tally(self.execution)
            return tally.outcomes, tally.lengths, plan.engine.name
        model, states = starts.model, list(starts.weights)
        engine = choose(model, "replay", engine=self.engine, games=len(states))
        runs = play_states(engine, model, states, None, [0] * len(states))
        outcomes, lengths = Counter[int](), Counter[int]()
        for weight in starts.weights.values():
            (outcome, steps, _, _), engine = next(runs)
            if outcome == UNKNOWN:
                raise LimitError(f"a game neither ended nor repeated in {steps:,} tricks")
            outcomes[outcome] += weight
            if outcome != ENDLESS:
                lengths[steps] += weight
        return outcomes, lengths, engine.name

    def _from_every_hand(self, note: str | None) -> Odds[Any] | None:
        """None where this is not the method for the game."""
        starts, rules = self.starts, self.starts.model
        if not (is_duel_of_hands(rules) and isinstance(starts, Dealing)):
            return None
        from drunkard.backends.hand_solver import HandSolver, cards_in_play
        from drunkard.backends.solved_hands import Wanted

        few = sum(hands.count for hands, _ in cards_in_play(starts)) <= _FEW_HANDS
        kernel = choose(rules, "solve", engine=self.engine, games=0 if few else inf)
        if kernel == PYTHON:
            return None
        wanted = Wanted(self.width, self.lengths, self.within)
        solver = HandSolver(rules, kernel, wanted, self.execution)
        return replace(solved_odds(solver, starts), note=note)

    def _bounded(self, note: str | None = None) -> Odds[Any]:
        starts, within, refusal = self.starts, self.within, None
        if solved := self._from_every_hand(note):
            return solved
        few = (starts.most_states or 0) <= _FEW_POSITIONS
        kernel = choose(starts.model, "bounds", engine=self.engine, games=0 if few else inf)
        if kernel != PYTHON and isinstance(starts, Dealing) and (starts.whole or starts.single):
            assert isinstance(starts.model, Rules)
            start = None if starts.whole else next(iter(starts.weights))
            try:
                asked = (starts.model, start, within, self.width, self.execution)
                if figures := kernel.works["bounds"]().bounded_figures(*asked):
                    return as_odds(starts, within, figures, note=note, engine=kernel.name)
            except LimitError as error:
                refusal = error  # one deal may still reach only a few of the positions
        from drunkard.core.solving.sparse import sparse_figures

        try:
            chain = absorbing(self._chain())
        except LimitError as error:
            raise refusal or error from None
        if not chain.rows:
            return as_odds(starts, within, as_bounds(exact_figures(chain, within)), note=note)
        figures = bounded(sparse_figures(chain, within, self.width))
        if (reached := widest(figures)) > self.width:
            raise too_narrow(self.width, reached)
        return as_odds(starts, within, figures, note=note)
