"""Everything that a report says about one set of rules. The same rules give the same study."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from drunkard.base.rounding import one_digit
from drunkard.core.orders import nth_order
from drunkard.games.abilities import only_drunkard
from drunkard.games.cards import Position
from drunkard.games.dealing import count_deals
from drunkard.games.war.pickup import COMMON_PICKUPS
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import shuffles_winnings
from drunkard.jobs.running import Progress
from drunkard.questions.census import Census, census
from drunkard.questions.check import Verdict, quick_check
from drunkard.questions.model_steps import ModelSteps, model_steps
from drunkard.questions.odds import odds
from drunkard.questions.odds_result import Odds
from drunkard.questions.play import Game, play
from drunkard.questions.simulate import Simulation, patience, simulate
from drunkard.questions.small_games import for_two
from drunkard.questions.values import Values, values
from drunkard.questions.wrap_effect import BothWays, WrapEffect, both_ways, wrap_effect

_MOST_TRICKS, _FEWEST_TRICKS = 1_000_000, 100_000
_MOST_GAMES, _FEWEST_GAMES = 40_000, 100
_MOST_CARDS_SOLVED = 6
_MOST_DEALS_COUNTED = 50_000
_SEARCH_ROUNDS = 4


class Summary(NamedTuple):
    values: Values
    verdict: Verdict
    sample: Simulation
    census: Census | None = None
    """Where the deck is small. Its share of endless games then stands for the sample's."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    rules: Rules
    solve: bool
    """Whether it was to solve every hand, however long that takes."""
    values: Values
    verdict: Verdict
    sample: Simulation
    census: Census | None
    both_ways: BothWays[Summary] | None
    """The four above without wrap and with it, if the deck has the ranks that this takes."""
    model_steps: ModelSteps
    wrap_effect: WrapEffect
    witness: Game | None
    samples_by_pickup: list[Simulation]
    small_odds: tuple[Odds, Odds]
    """Under random pickup: over all deals of a small deck, and for one."""


def study(
    rules: Rules,
    stage: Callable[[str], None] = lambda name: None,
    *,
    solve: bool = False,
    progress: Progress | None = None,
) -> Study:
    games = _games(only_drunkard(rules, "a report"))

    @cache
    def summary(variant: Rules) -> Summary:
        verdict = quick_check(variant, rounds=_SEARCH_ROUNDS if variant == rules else 1)
        model = values(variant, rivals=variant.players - 1)
        countable = variant.deterministic and count_deals(variant) <= _MOST_DEALS_COUNTED
        counted = census(variant) if countable else None
        return Summary(model, verdict, _sample(variant, games), counted)

    stage("Searching for endless deals")
    own = summary(rules)
    stage("Trying the rules with and without wrap")
    ways = both_ways(summary, rules) if len(rules.deck.ranks) > 2 else None
    effect = wrap_effect(rules)
    stage("Sampling games")
    order_can_loop = not (shuffles_winnings(rules) or rules.count_after)
    by_pickup = _samples_by_pickup(own.sample, games // 10) if order_can_loop else []
    stage("Comparing the model with real play")
    return Study(
        rules=rules,
        solve=solve,
        values=own.values,
        verdict=own.verdict,
        sample=own.sample,
        census=own.census,
        both_ways=ways,
        model_steps=model_steps(rules, games, solve, progress),
        wrap_effect=effect,
        witness=witness_game(own.verdict),
        samples_by_pickup=by_pickup,
        small_odds=_small_odds(rules),
    )


def _games(rules: Rules) -> int:
    """A game's length grows as the square of the deck."""
    affordable = 6 * 10**7 // rules.deck.size**2
    return max(_FEWEST_GAMES, min(_MOST_GAMES, one_digit(affordable)))


def _sample(rules: Rules, games: int) -> Simulation:
    """Under some rules most games neither end nor soon repeat, so they set a report's time."""
    tricks = min(_MOST_TRICKS, max(_FEWEST_TRICKS, 30 * rules.deck.size**2))
    return simulate(rules, games=games, max_tricks=patience(rules, tricks))


def _samples_by_pickup(own: Simulation, games: int) -> list[Simulation]:
    """The report's own rules keep their sample, so that it gives one share for them."""
    variants = (own.rules.replace(pickup=pickup, bias=None) for pickup in COMMON_PICKUPS)
    return [own if variant == own.rules else _sample(variant, games) for variant in variants]


def _small_odds(rules: Rules) -> tuple[Odds, Odds]:
    solvable = rules.deck.distinct and rules.deck.size <= _MOST_CARDS_SOLVED
    deck = rules.deck if solvable else "5x1"
    small = for_two(rules, deck, pickup="random", winnings="under", count_after=None)
    order = nth_order(small.deck.cards, count_deals(small) // 2)
    return odds(small), odds(small, Position((order[0::2], order[1::2])))


def witness_game(verdict: Verdict) -> Game | None:
    """The witness as a game to replay, where `play` alone leads to it."""
    witness, rules = verdict.witness, verdict.rules
    if witness is None or witness.period is None:
        return None
    if not (rules.deterministic or witness.pickup or witness.seed is not None):
        return None
    played_by = rules.replace(pickup=witness.pickup or rules.pickup)
    return play(played_by, witness.deal, seed=witness.seed or 0)
