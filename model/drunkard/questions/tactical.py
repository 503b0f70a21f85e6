"""Tactical Drunkard: what arranging one's own hand is worth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from drunkard.backends.registry import PYTHON, choose
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import InputError, LimitError, quoted
from drunkard.base.numbers import Interval
from drunkard.base.statistics import mean_interval, share_interval
from drunkard.core.chance import Dealer, check_seed, game_seed
from drunkard.games.abilities import only_drunkard
from drunkard.games.deck import Pile
from drunkard.games.naming import write_deal, write_pile
from drunkard.games.tactical.game import TacticalGame, winner_of
from drunkard.games.tactical.replies import Reply, expected_banks, reply_to
from drunkard.games.war.rules import Rules
from drunkard.notation.reading import DealSource, as_deal, read_pile

DEFAULT_GAMES = 200_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Tactical(Displayable):
    """The game in which all shuffle. For two players that is optimal, and this is its value.

    Each figure is a `Fraction`, or an `Interval` if games were sampled.

    Attributes:
        rules: The rules that this holds for.
        hands: The hands as they were read.
        wins: For each seat, its chance to win.
        draw: The chance of a draw.
        expected_bank: For each seat, the mean number of cards that it banks.
        games: The size of the sample, or None if nothing was sampled.
        seed: The seed of the sample, or None if nothing was sampled.
    """

    rules: Rules
    hands: str
    wins: tuple[Fraction | Interval, ...]
    draw: Fraction | Interval
    expected_bank: tuple[Fraction | Interval, ...]
    games: int | None = None
    seed: int | None = None


def _hands(rules: Rules, source: DealSource) -> tuple[Rules, tuple[Pile, ...]]:
    # The hands stay in the order typed, even under rules that would mix them.
    piles = as_deal(only_drunkard(rules, "Tactical Drunkard"), source).piles
    rules, sizes = rules.replace(players=len(piles)), list(map(len, piles))
    if len(set(sizes)) > 1:
        told = ", ".join(map(str, sizes))
        raise InputError(f"the hands have {told} cards; in Tactical Drunkard they must be equal")
    return rules, piles


def tactical(
    rules: Rules, hands: DealSource, *, games: int | None = None, seed: int = 0
) -> Tactical:
    """The odds of Tactical Drunkard when all players shuffle their hands.

    Args:
        rules: The rules of Drunkard. Only `deck`, `wrap`, `upsets` and `three_way` matter.
        hands: A deal with equal piles: text, a `Deal`, or lists of cards as they would be typed.
        games: The size of a sample. Without it, the odds are exact if they can be counted, and
            otherwise come from 200,000 games.
        seed: It fixes all luck, so the same seed gives the same answer.

    Returns:
        `Tactical`.

    Raises:
        InputError: The hands cannot be read or are not equal, or `games` is out of range.

    >>> tactical(Rules(), "7 9 J / 8 10 Q").wins
    (Fraction(1, 6), Fraction(5, 6))
    """
    rules, piles = _hands(rules, hands)
    shown = write_deal(rules.deck, piles)
    try:
        if games is None:
            (*wins, draw), banks = _exact(rules, piles)
            return Tactical(
                rules=rules, hands=shown, wins=tuple(wins), draw=draw, expected_bank=banks
            )
    except LimitError:
        games = DEFAULT_GAMES
    if not 1 <= games <= limits.TACTICAL_GAMES:
        raise InputError(f"games is {quoted(games)}; choose from 1 to {limits.TACTICAL_GAMES:,}")
    seed = check_seed(seed)
    sample, seats = _sampled_banks(rules, piles, games, seed), range(len(piles))
    winners, means = Counter[int | None](), []
    for banked, count in sample.items():
        winners[winner_of(banked)] += count
    for seat in seats:
        total = sum(count * banked[seat] for banked, count in sample.items())
        squares = sum(count * banked[seat] ** 2 for banked, count in sample.items())
        means.append(mean_interval(games, total, squares) or Interval(0, sum(map(len, piles))))
    return Tactical(
        rules=rules,
        hands=shown,
        wins=tuple(share_interval(winners[seat], games) for seat in seats),
        draw=share_interval(winners[None], games),
        expected_bank=tuple(means),
        games=games,
        seed=seed,
    )


def _sampled_banks(
    rules: Rules, hands: tuple[Pile, ...], games: int, seed: int
) -> Counter[tuple[int, ...]]:
    if (engine := choose(rules, "hands", games=games)) != PYTHON:
        return engine.works["hands"]().sampled_banks(rules, hands, games, seed)
    dealers = (Dealer(game_seed(seed, number)) for number in range(games * len(hands)))
    orders = (tuple(next(dealers).shuffle(hand) for hand in hands) for _ in range(games))
    return Counter(TacticalGame(rules, order).banks for order in orders)


def _exact(rules: Rules, hands: tuple[Pile, ...]) -> tuple[list[Fraction], tuple[Fraction, ...]]:
    """The chance of each seat's win and of a draw; and the expected banks."""
    from drunkard.games.tactical.counting import bank_chances, lead_chances

    seats = range(len(hands))
    banks: tuple[Fraction, ...]
    chances: dict[tuple[int, ...], Fraction]
    if len(hands) == 2:
        chances = {(lead, 0): chance for lead, chance in lead_chances(rules, *hands).items()}
        banks = expected_banks(rules, *hands)
    else:
        chances = bank_chances(rules, hands)
        tricks = (sum(taken[seat] * chance for taken, chance in chances.items()) for seat in seats)
        banks = tuple(Fraction(len(hands) * each) for each in tricks)
    outcomes = (
        sum((chance for taken, chance in chances.items() if winner_of(taken) == seat), Fraction())
        for seat in [*seats, None]
    )
    return list(outcomes), banks


def tactical_play(rules: Rules, hands: DealSource) -> TacticalGame:
    """Play Tactical Drunkard with the hands in the orders given.

    Args:
        rules: The rules of Drunkard. Only `deck`, `wrap`, `upsets` and `three_way` matter.
        hands: A deal with equal piles: text, a `Deal`, or lists of cards as they would be typed.

    Returns:
        A `TacticalGame`.

    Raises:
        InputError: The hands cannot be read, or are not equal.

    >>> tactical_play(Rules(), "9 J 7 / 8 10 Q").banks
    (4, 2)
    """
    return TacticalGame(*_hands(rules, hands))


def tactical_reply(
    rules: Rules, hands: DealSource, likes: Mapping[str, Fraction | int] | None = None
) -> Reply:
    """Seat 1's best order in Tactical Drunkard, against an order that is known or likely.

    Args:
        rules: The rules of Drunkard. Only `deck`, `wrap`, `upsets` and `three_way` matter.
        hands: A deal with equal piles: text, a `Deal`, or lists of cards as they would be typed.
        likes: The orders that seat 2 may play, as text, each with its weight. Without it, seat 2
            plays its hand as given.

    Returns:
        A `Reply`.

    Raises:
        InputError: There are not two equal hands, an order is not one of seat 2's hand, or the
            weights are negative or all 0.

    >>> tactical_reply(Rules(), "7 9 J / 8 10 Q").order
    '9 J 7'
    """
    rules, piles = _hands(rules, hands)
    if len(piles) != 2:
        raise InputError(f"a best reply is for two players, and there are {len(piles)} hands")
    orders = [(Fraction(weight), read_pile(rules, text)) for text, weight in (likes or {}).items()]
    for _, order in orders:
        if sorted(order) != sorted(piles[1]):
            typed, hand = (write_pile(rules.deck, pile) for pile in (order, piles[1]))
            raise InputError(f"{typed} is not an order of the second hand, {hand}")
    weights = [weight for weight, _ in orders]
    if weights and (min(weights) < 0 or not any(weights)):
        raise InputError("no weight may be negative, and one must be above 0")
    return reply_to(rules, piles[0], orders or [(Fraction(1), piles[1])])
