"""The answer of `odds`, and how it is made from the figures of each method."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError, Question
from drunkard.base.numbers import Bounds
from drunkard.core.solving.enclosing import bounded, too_narrow, widest
from drunkard.core.solving.figures import Figures, Lengths
from drunkard.core.starts import Starts
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import AnyGame
from drunkard.questions.distribution import Distribution, distribution
from drunkard.questions.fair_game import THEOREM, fair_certificate, fair_chance
from drunkard.questions.pace import check_tricks

if TYPE_CHECKING:
    from sympy import Expr

    from drunkard.backends.hand_solver import HandSolver

Quantity: TypeAlias = "Fraction | Bounds | Expr"


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds(Displayable, Generic[AnyGame]):
    """How a game ends. Each figure is a `Fraction`, `Bounds`, or a sympy expression in `p`.

    Attributes:
        rules: The rules that this holds for.
        deal: The deal as it was read, or None for a shuffled deck.
        wins: For each seat, its chance to win.
        draw: The chance of a draw.
        endless: The chance that the game never ends.
        expected_tricks: The mean length, or `math.inf` if a game may never end. It is None if a
            `theorem` gave the chances and the game is too large for the solver.
        expected_tricks_if_ends: The mean length of the games that end, or None if none does.
        within: The number of tricks that was asked about, or None.
        over_within: The chance of an end within `within` tricks, or None.
        note: Why these are bounds, if fractions were asked for; or why there is no length.
        engine: The engine that was used.
        theorem: The name of the theorem that gave the chances, or None. If one did, the chances may
            be fractions while the length and `over_within` are bounds.
    """

    rules: AnyGame
    deal: str | None
    wins: tuple[Quantity, ...]
    draw: Quantity
    endless: Quantity
    expected_tricks: "Quantity | float | None"
    expected_tricks_if_ends: "Quantity | None"
    within: int | None = None
    over_within: "Quantity | None" = None
    note: str | None = None
    engine: str = field(default="python", compare=False)
    theorem: str | None = None
    _proved_for: Dealing | None = field(default=None, repr=False, compare=False)
    _lengths: Lengths | None = field(default=None, repr=False, compare=False)

    def lengths(self, within: int | None = None) -> Distribution[AnyGame]:
        """The exact chance that the game ends at each trick. It is computed only when asked for.

        Args:
            within: The last trick to list. The default is the `within` of these odds. With neither,
                all lengths are listed if only the deal is luck, and otherwise those of 99.9% of the
                games that end.

        Returns:
            A `Distribution`. It stops sooner where the fractions grow too long or take too long.

        Raises:
            LimitError: The length of this game was not solved in fractions.

        >>> from drunkard import Rules, odds
        >>> odds(Rules().replace(deck="4x1", pickup="random")).lengths(4).chances
        {2: Fraction(1, 2), 4: Fraction(1, 4)}
        """
        if self._lengths is None or not isinstance(self.endless, Fraction):
            raise LimitError(
                "the chance of each length is known only where the mean length is a fraction, so ",
                *("not with ", Argument("numeric"), ", a symbol, or too large a game. "),
                *(Question("simulate"), " samples the lengths of any game"),
            )
        last = self.within if within is None else check_tricks("within", within)
        return distribution(self.rules, self.deal, self._lengths, self.endless, last)

    def certificate(self) -> dict[str, object]:
        """Evidence for the chance of seat 1, which the independent checker can verify.

        Returns:
            The certificate, as JSON holds it.

        Raises:
            InputError: No `theorem` gave these odds.
        """
        if self._proved_for is None:
            raise InputError(
                "odds have a certificate only where the theorem gives them: for two players who "
                "are dealt every card and collect them, with mixed piles, and with a coin for ties "
                "or cards that cannot tie"
            )
        return fair_certificate(self._proved_for)


def by_theorem(starts: Dealing, solved: Odds[Any] | None, numeric: bool = False) -> Odds[Any]:
    """The chances of a fair game, with the lengths that were solved, if any."""
    chance = fair_chance(starts)
    figures: Figures[Any] = Figures([chance, 1 - chance, Fraction(0), Fraction(0)], False, None)
    proved = as_odds(starts, None, as_bounds(figures) if numeric else figures)
    if solved is not None:
        proved = replace(solved, wins=proved.wins, draw=proved.draw, endless=proved.endless)
    return replace(proved, note=None, theorem=THEOREM, _proved_for=starts)


def solved_odds(solver: "HandSolver", starts: Dealing) -> Odds[Any]:
    ranges, (width, lengths, within) = solver.figures(starts), solver.wanted
    if solver.exact:
        tricks = ranges.tricks_if_ends and ranges.tricks_if_ends[0]
        outcomes = [low for low, _ in ranges.outcomes]
        return as_odds(starts, None, Figures(outcomes, ranges.can_be_endless, tricks))
    figures = bounded(ranges)
    if lengths and (reached := widest(figures)) > width:
        raise too_narrow(width, reached)
    return as_odds(starts, within, figures, engine=solver.engine.name)


def as_odds(starts: Starts, within: int | None, figures: Figures[Any], **remarks: Any) -> Odds[Any]:
    *wins, draw, endless = figures.outcomes
    return Odds(
        rules=starts.game,
        deal=starts.text,
        wins=tuple(wins),
        draw=draw,
        endless=endless,
        expected_tricks=inf if figures.can_be_endless else figures.tricks_if_ends,
        expected_tricks_if_ends=figures.tricks_if_ends,
        within=within,
        over_within=figures.within,
        _lengths=figures.lengths,
        **remarks,
    )


def as_bounds(exact: Figures[Fraction]) -> Figures[Bounds]:
    tricks = None if exact.tricks_if_ends is None else (exact.tricks_if_ends, exact.tricks_if_ends)
    over = None if exact.within is None else (exact.within, exact.within)
    return bounded(Figures([(x, x) for x in exact.outcomes], exact.can_be_endless, tricks, over))
