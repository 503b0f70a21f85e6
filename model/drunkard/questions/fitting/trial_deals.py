"""Deals to try, where one is wanted that shows something."""

from collections.abc import Callable, Iterator
from random import Random

from drunkard.games.dealing import dealt
from drunkard.games.deck import Card
from drunkard.games.war.rules import Rules
from drunkard.questions.fitting.replay_cache import Bench, Piles

TRIAL_TRICKS = 5000
"""A longer game makes a poor test."""

_SMALL_DEALS, _SMALL_DEALS_IN_PYTHON = 2000, 1000
_WHOLE_DEALS, _WHOLE_DEALS_IN_PYTHON = 1000, 50


def trial_bench(rules: Rules, whole: bool, seed: int, engine: str) -> Bench:
    """Fair deals of the whole deck, or small ones that are rich in ties and in special cards."""
    bench, luck = Bench(rules, engine), Random(seed)
    if whole:
        deal, count = _whole_deal, _WHOLE_DEALS if bench.compiled else _WHOLE_DEALS_IN_PYTHON
    else:
        deal, count = _small_deal, _SMALL_DEALS if bench.compiled else _SMALL_DEALS_IN_PYTHON
    bench.deals += [(deal(rules, luck), TRIAL_TRICKS) for _ in range(count)]
    return bench


def _whole_deal(rules: Rules, luck: Random) -> Piles:
    return dealt(rules, luck.sample(rules.deck.cards, rules.deck.size)).piles


def _small_deal(rules: Rules, luck: Random) -> Piles:
    deck, stake = rules.deck, min(rules.face_down + 1, rules.deck.size)
    left = list(deck.cards)
    special = [0, len(deck.ranks) - 1]
    if rules.upsets:
        special += [card for pair in rules.upsets.on(deck) for card in pair]
    longest = luck.choice([2, 4, stake + 2, 2 * stake + 3, 3 * stake + 3])
    sizes = [luck.randint(1, longest) for _ in range(rules.players)]
    if luck.randrange(3) == 0:
        sizes = [max(sizes)] * rules.players
    piles: list[list[Card]] = [[] for _ in sizes]
    for depth in range(max(sizes)):
        layer: list[Card] = []
        for pile, size in zip(piles, sizes, strict=True):
            if depth < size and left:
                liked = luck.choice([layer, layer, special, [], []])
                card = luck.choice([card for card in liked if card in left] or left)
                left.remove(card)
                pile.append(card)
                layer.append(card)
    return tuple(map(tuple, piles))


def shrunk(piles: Piles, still_shows: Callable[[Piles], bool]) -> Piles:
    """The deal, with cards taken out for as long as it shows the same thing."""
    while smaller := next(filter(still_shows, filter(all, _smaller(piles))), None):
        piles = smaller
    return piles


def _smaller(piles: Piles) -> Iterator[Piles]:
    depths = range(max(map(len, piles)))[::-1]
    for depth in depths:
        yield tuple(pile[:depth] + pile[depth + 1 :] for pile in piles)
    for seat, pile in enumerate(piles):
        for depth in range(len(pile))[::-1]:
            yield (*piles[:seat], pile[:depth] + pile[depth + 1 :], *piles[seat + 1 :])
