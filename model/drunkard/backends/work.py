"""The kinds of work that a compiled engine can do, each as a type for its module.

registry.py loads each engine as one of these, so mypy checks the engine and its callers alike.
Only mypy imports this file.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol, TypedDict, TypeVar

from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.solved_hands import SolvedHands, Wanted
from drunkard.backends.tally import TallyJob
from drunkard.base.numbers import Bounds
from drunkard.core.property import Property
from drunkard.core.solving.figures import Figures
from drunkard.core.starts import Starts
from drunkard.games.cards import CardGame, Position
from drunkard.games.dealing import Dealing
from drunkard.games.deck import Pile
from drunkard.games.war.hands import Hands
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution

_Game = TypeVar("_Game", bound=CardGame, contravariant=True)


class Kernel(Protocol[_Game]):
    def serves(self, rules: _Game) -> bool:
        """Whether it serves these rules, whose switches the registry has already allowed."""


class CountsDeals(Kernel[Rules], Protocol):
    @property
    def Census(self) -> Callable[[Starts], TallyJob]:  # noqa: N802 (it is a class)
        """The job that counts the outcomes of all deals of the deck."""


class PlaysRows(Kernel[_Game], Protocol[_Game]):
    def play_rows(
        self, rules: _Game, rows: Array, sizes: tuple[int, ...], max_tricks: int, seeds: Array
    ) -> Array:
        """A result for each row of cards, with the periods of loops but not their lead-ins."""


class ReplaysDeals(PlaysRows[_Game], Protocol[_Game]):
    def play_deals(
        self,
        rules: _Game,
        rows: Array,
        sizes: Array,
        max_tricks: int,
        seeds: Array,
        lead_ins: bool = True,
        deadlocks: bool = False,
        final_piles: bool = False,
    ) -> Array:
        """The same with lead-ins, for piles of any sizes. It draws its luck as the model does.

        With `deadlocks`, a game stops at one, and is endless with period 0.
        With `final_piles`, each row goes on as shared/results.py says.
        """


class BoundsOdds(Kernel[Rules], Protocol):
    def bounded_figures(
        self,
        rules: Rules,
        start: Position | None,
        within: int | None,
        width: float,
        execution: Execution,
    ) -> Figures[Bounds] | None:
        """Enclose the odds with no matrix. None if the method turns out not to serve the game."""


class SolvesHands(Kernel[Rules], Protocol):
    def solve_hands(
        self, rules: Rules, hands: Hands, wanted: Wanted, execution: Execution
    ) -> SolvedHands:
        """Enclose the odds of every hand of these cards."""


class SamplesHands(Kernel[Rules], Protocol):
    def sampled_banks(
        self, rules: Rules, hands: tuple[Pile, ...], games: int, seed: int
    ) -> Counter[tuple[int, ...]]:
        """Play Tactical Drunkard with shuffled hands, and count the games by their banks."""


class WatchesGames(Kernel[Rules], Protocol):
    def watch(
        self, deals: Dealing, asked: Property, rows: Array, seeds: Array, max_tricks: int
    ) -> tuple[list[int], list[int]]:
        """Test typed conditions after each trick. Gives the games' outcomes and their tricks."""


class Works(TypedDict, total=False):
    """For each work that an engine does, the function that loads its module."""

    count: Callable[[], CountsDeals]
    rows: Callable[[], PlaysRows[Any]]
    replay: Callable[[], ReplaysDeals[Any]]
    bounds: Callable[[], BoundsOdds]
    solve: Callable[[], SolvesHands]
    hands: Callable[[], SamplesHands]
    watch: Callable[[], WatchesGames]
    sample: Callable[[], Kernel[Rules]]
    """It deals, plays and counts by itself, as a `_Batch` of numbered_games.py."""
