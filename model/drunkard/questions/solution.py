"""Every hand of a game with mixed piles, solved once for any number of questions."""

from dataclasses import dataclass, field
from fractions import Fraction

from drunkard.backends.hand_solver import HandSolver
from drunkard.backends.solved_hands import Wanted
from drunkard.base.errors import Argument, InputError, LimitError, Question
from drunkard.base.numbers import Bounds
from drunkard.games.abilities import is_duel_of_hands, only_drunkard
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, Progress
from drunkard.notation.cards import NotationName
from drunkard.questions.fair_game import is_fair_game
from drunkard.questions.hand import AnyHand, hand_against_the_rest, read_hand
from drunkard.questions.odds import DEFAULT_WIDTH, Odds, by_theorem, check_width, solved_odds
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
    """None where there are too many hands, and only the theorem speaks."""

    def odds(self, deal: AnyDeal = None) -> Odds[Rules]:
        """The chances and the mean length, as `drunkard.odds` gives them.

        Args:
            deal: Two piles, which may be partly known. None stands for a fair deal.

        Returns:
            `Odds`.
        """
        starts = self._starts(deal)
        solved = solved_odds(self._solver, starts) if self._solver else None
        if is_fair_game(starts):
            return by_theorem(starts, solved)
        return solved or solved_odds(self._solver_for(starts), starts)

    def chance(self, hand: AnyHand, cards: NotationName | None = None) -> Fraction | Bounds:
        """The chance that a hand in seat 1 beats all the other cards.

        Args:
            hand: Text such as `"A A K"`, or a list of cards as they would be typed.
            cards: The notation of the hand, where two would fit.

        Returns:
            A `Fraction` or `Bounds`.
        """
        deal = hand_against_the_rest(self.rules, read_hand(self.rules, hand, cards))
        return self.odds(deal).wins[0]

    def real_values(self, deal: AnyDeal = None) -> RealValues:
        """What the cards are worth, as `drunkard.real_values` gives it.

        Args:
            deal: The partly known deal at which to tell the worth of one more card.

        Returns:
            `RealValues`.
        """
        return from_every_hand(self._starts(deal), Execution(), self._solver)

    def _starts(self, deal: AnyDeal) -> Dealing:
        starts = starts_of(self.rules, deal)
        if starts.model.players != 2:
            raise InputError(
                f"this solution is for two piles, and the deal has {starts.model.players}"
            )
        assert isinstance(starts, Dealing)
        return starts

    def _solver_for(self, starts: Dealing) -> HandSolver:
        return HandSolver.for_deals(starts, Wanted(DEFAULT_WIDTH), Execution())


def solve(
    rules: Rules,
    *,
    width: float = DEFAULT_WIDTH,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve every hand of two players with mixed piles: in fractions if that is quick, else bounds.

    Args:
        rules: Rules for two players, with `winnings="mixed"` and any `tie` but `discard`.
        width: The most by which the two ends of a chance or of a length may differ.
        threads: How many cores to use; by default all.
        progress: Is called with the work done and the work in all.

    Returns:
        An object that answers at once for any hand or deal.

    Raises:
        LimitError: If there are too many hands, and the theorem on a coin does not apply.

    >>> solution = solve(Rules(deck="3x2", winnings="mixed"))
    >>> solution.odds().draw
    Fraction(3, 25)
    """
    check_width(width)
    if not is_duel_of_hands(only_drunkard(rules, "solving every hand")):
        raise InputError(
            "solving every hand needs two players, ties that are not discarded, and ",
            *(Argument("winnings", "mixed"), "; for other rules there is ", Question("odds")),
        )
    starts, execution = Dealing(rules), Execution(threads, progress=progress)
    try:
        solver = HandSolver.for_deals(starts, Wanted(width), execution)
        solver.deals(starts)
    except LimitError:
        if not is_fair_game(starts):
            raise
        return Solution(rules, None)
    return Solution(rules, solver)
