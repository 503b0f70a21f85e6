"""From the one-battle model to real play, one change of the rules at a time."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from drunkard.base.errors import LimitError
from drunkard.base.optional import installed
from drunkard.games.abilities import is_duel_of_hands
from drunkard.games.cards import card_machine
from drunkard.games.dealing import Dealing, count_deals
from drunkard.games.war.hands import has_exact_odds
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import shuffles_winnings
from drunkard.jobs.running import Execution, Progress
from drunkard.questions.fair_game import is_fair_game
from drunkard.questions.simulate import patience
from drunkard.questions.small_games import all_shuffle

if TYPE_CHECKING:
    from drunkard.questions.real_values import RealValues

_MOST_TRICKS = 1_000_000
_MOST_EXACT_DEALS, _MOST_EXACT_DEALS_WITH_CHANCE = 10**6, 200
_LARGER_SAMPLES = 10  # for those who wait for the solver anyway
_QUICK_SOLVING = 7 * 10**7  # hands times the square of the cards: seven ranks in four suits


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    rules: Rules
    real: "RealValues | str"
    """Or the reason why there are none."""
    unsolvable: str | None = None
    """Why a game with mixed piles cannot be solved. If it is sampled without one, it is slow."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelSteps:
    """The aim is to collect the cards in all of them, since the model counts the cards held."""

    coin_rules: Rules
    """Mixed piles, and a coin for ties."""
    coin: Step | None
    """None where the theorem makes the model exact."""
    ties: Step | None
    """Mixed piles, and the given rule for ties. None if that changes nothing."""
    ordered: Step | None
    """The given piles. None if they are mixed."""
    shuffled: Step | None
    """The same with random pickup, in place of a fixed order."""


def model_steps(rules: Rules, games: int, solve: bool, progress: Progress | None) -> ModelSteps:
    """Without `solve`, a sample stands in for whatever would take more than a few seconds."""
    games *= _LARGER_SAMPLES if solve else 1
    own = rules.replace(goal="collect")
    mixed = own.replace(winnings="mixed", pickup="seat", bias=None)
    coin = mixed.replace(tie="coin")
    ties_matter = rules.tie != "coin" and not rules.deck.distinct
    has_order = rules.winnings != "mixed"
    fixed_order = not (shuffles_winnings(rules) or (all_shuffle(rules) and rules.bias is None))
    return ModelSteps(
        coin_rules=coin,
        coin=None if is_fair_game(Dealing(coin)) else _mixed(coin, games, solve, progress),
        ties=_mixed(mixed, games, solve, progress) if ties_matter else None,
        ordered=_played(own, games) if has_order else None,
        shuffled=_played(own.replace(pickup="random", bias=None), games) if fixed_order else None,
    )


def _mixed(rules: Rules, games: int, solve: bool, progress: Progress | None) -> Step:
    if not installed("numpy"):
        return _played(rules, games)
    if not is_duel_of_hands(rules):
        small = has_exact_odds(rules, card_machine(rules).most_positions(rules.deck.copies))
        reason = "the solver of every hand needs two players, and ties that are not discarded"
        if rules.count_after:
            small, reason = False, "the solver of every hand needs games that are played out"
        played = _played(rules, games, exact=solve and small)
        return Step(rules, played.real, None if small else reason)
    from drunkard.backends.hand_solver import cards_in_play
    from drunkard.questions.real_values import from_every_hand

    try:
        hands = sum(each.count for each, _ in cards_in_play(Dealing(rules)))
        if solve or hands * rules.deck.size**2 <= _QUICK_SOLVING:
            return Step(rules, from_every_hand(Dealing(rules), Execution(progress=progress)))
    except LimitError as error:
        return Step(rules, _played(rules, games).real, str(error))
    return _played(rules, games)


def _played(rules: Rules, games: int, exact: bool = False) -> Step:
    """Over all deals if they are few, and otherwise over a sample."""
    if rules.has_choices:
        return Step(rules, "they depend on how the players choose to pick up")
    if not installed("numpy"):
        return Step(rules, "they need numpy, which is not installed")
    from drunkard.questions.real_values import fitted_values

    most = _MOST_EXACT_DEALS if rules.deterministic else _MOST_EXACT_DEALS_WITH_CHANCE
    few = exact or count_deals(rules) <= most
    sampled = None if few else max(games, 10 * len(rules.deck.ranks))
    try:
        return Step(
            rules, fitted_values(rules, games=sampled, max_tricks=patience(rules, _MOST_TRICKS))
        )
    except LimitError as error:
        return Step(rules, str(error))
