"""Every hand of a game with mixed piles, solved once for any number of questions."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from drunkard.backends.hand_solver import HandSolver
from drunkard.backends.solved_hands import Wanted
from drunkard.base.errors import Argument, InputError, LimitError, Question
from drunkard.base.numbers import Bounds
from drunkard.games.abilities import is_duel_of_hands, only_drunkard
from drunkard.games.dealing import Dealing, deal_sizes
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, Progress
from drunkard.notation.cards import NotationName
from drunkard.questions.fair_game import is_fair_game
from drunkard.questions.hand import AnyHand, hand_against_the_rest, read_hand
from drunkard.questions.odds import DEFAULT_WIDTH, Asked, check_width
from drunkard.questions.odds_result import Odds, by_theorem, solved_odds
from drunkard.questions.real_values import RealValues, from_every_hand
from drunkard.questions.starting import AnyDeal, starts_of


@dataclass(frozen=True, slots=True)
class Solution:
    """The odds of every hand. A deal that leaves cards out of the game is solved when it is asked.

    Attributes:
        rules: The rules that were solved.
    """

    rules: Rules
    _solver: HandSolver | None = field(repr=False)
    """None where it does not reach, and only the theorem speaks."""
    _asked: Asked = field(repr=False)

    def odds(self, deal: AnyDeal = None) -> Odds[Rules]:
        """The chances and the mean length, as `drunkard.odds` gives them.

        Args:
            deal: Two piles, which may be partly known. None stands for a fair deal.

        Returns:
            `Odds`.
        """
        return self._odds(self._starts(deal), lengths=True)

    def chance(self, hand: AnyHand, cards: NotationName | None = None) -> Fraction | Bounds:
        """The chance that a hand in seat 1 beats all the other cards.

        Args:
            hand: Text such as `"A A K"`, or a list of cards as they would be typed.
            cards: The notation of the hand, where two would fit.

        Returns:
            A `Fraction` or `Bounds`.
        """
        deal = hand_against_the_rest(self.rules, read_hand(self.rules, hand, cards))
        return self._odds(self._starts(deal), lengths=False).wins[0]

    def real_values(self, deal: AnyDeal = None) -> RealValues:
        """What the cards are worth, as `drunkard.real_values` gives it.

        Args:
            deal: The partly known deal at which to tell the worth of one more card.

        Returns:
            `RealValues`.
        """
        starts = self._starts(deal)
        return from_every_hand(starts, self._asked.execution, self._solver_of(starts))

    def _odds(self, starts: Dealing, lengths: bool) -> Odds[Rules]:
        if (solver := self._solver_of(starts)) is None:
            return replace(self._asked, starts=starts, lengths=lengths).odds()
        solved = solved_odds(solver, starts)
        return by_theorem(starts, solved) if is_fair_game(starts) else solved

    def _starts(self, deal: AnyDeal) -> Dealing:
        starts = starts_of(self.rules, deal)
        if starts.model.players != 2:
            raise InputError(
                f"this solution is for two piles, and the deal has {starts.model.players}"
            )
        assert isinstance(starts, Dealing)
        return starts

    def _solver_of(self, starts: Dealing) -> HandSolver | None:
        """It has solved the deals with as many cards as a fair one."""
        return self._solver if sum(starts.sizes) == sum(deal_sizes(self.rules)) else None


def solve(
    rules: Rules,
    *,
    width: float = DEFAULT_WIDTH,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve every hand of two players with mixed piles: in fractions if that is quick, else bounds.

    Args:
        rules: Rules for two players, with `winnings="mixed"`, any `tie` but `discard`, and no
            `count_after`.
        width: The most by which the two ends of a chance or of a length may differ.
        threads: How many cores to use; by default all.
        progress: Is called with the work done and the work in all.

    Returns:
        An object that answers at once for any hand or deal.

    Raises:
        LimitError: There are too many hands or `width` is too narrow, and no theorem applies.

    >>> solution = solve(Rules(deck="3x2", winnings="mixed"))
    >>> solution.odds().draw
    Fraction(3, 25)
    """
    check_width(width)
    if not is_duel_of_hands(only_drunkard(rules, "solving every hand")):
        raise InputError(
            "solving every hand needs two players, ties that are not discarded, no count_after, "
            "and ",
            *(Argument("winnings", "mixed"), "; for other rules there is ", Question("odds")),
        )
    starts, execution = starts_of(rules), Execution(threads, progress=progress)
    assert isinstance(starts, Dealing)
    asked = Asked(starts, width=width, execution=execution)
    try:
        solver = HandSolver.for_deals(starts, Wanted(width), execution)
        solved_odds(solver, starts)
    except LimitError:
        if not is_fair_game(starts):
            raise
        return Solution(rules, None, asked)
    return Solution(rules, solver, asked)
