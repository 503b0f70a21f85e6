"""What "six beats ace" does to the loops of a few cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from drunkard.backends.registry import choose
from drunkard.games.war.rules import Rules, without_later_switches
from drunkard.questions.census import Census, census
from drunkard.questions.graph import StateGraph, graph
from drunkard.questions.play import Game, play
from drunkard.questions.small_games import (
    few_card_deck,
    few_card_games,
    for_two,
    is_endless,
    with_nearby_pickups,
    without_chance,
)

_COUNTED_DECKS = ("3x1", "4x1", "6x1", "4x2")

_Answer = TypeVar("_Answer")


class BothWays(NamedTuple, Generic[_Answer]):
    without: _Answer
    with_wrap: _Answer


def both_ways(question: Callable[[Rules], _Answer], rules: Rules) -> BothWays[_Answer]:
    return BothWays(question(rules.replace(wrap=False)), question(rules.replace(wrap=True)))


@dataclass(frozen=True, slots=True)
class WrapEffect:
    cured: BothWays[Game]
    """A deal that is endless without wrap, and ends with it."""
    uncured: BothWays[Game]
    """A deal that is endless with wrap."""
    graphs: BothWays[StateGraph]
    """All the games of a tiny deck whose loops wrap removes."""
    censuses: list[list[BothWays[Census]]]
    """Small decks, under the nearest order of picking up and under one other."""


def wrap_effect(rules: Rules) -> WrapEffect:
    cured = cured_deal(rules)
    base = _wrappable(rules)
    looping = next(few_card_games(base.replace(wrap=True), is_endless))
    other = "seat" if base.pickup == "winner" else "winner"
    # Each census alone is too small for a kernel, but there are sixteen.
    count = partial(census, engine=choose(base, "rows").name)
    return WrapEffect(
        cured=cured,
        uncured=BothWays(play(looping.rules.replace(wrap=False), looping.start), looping),
        graphs=_cured_graphs(base),
        censuses=[
            [both_ways(count, for_two(base, deck, pickup=pickup)) for deck in _COUNTED_DECKS]
            for pickup in (base.pickup, other)
        ],
    )


def cured_deal(rules: Rules) -> BothWays[Game]:
    """A few cards of this deck that loop without wrap, and end with it."""

    def wrapped(game: Game) -> Game:
        return play(game.rules.replace(wrap=True), game.start)

    def is_cured(game: Game) -> bool:
        return is_endless(game) and not is_endless(wrapped(game))

    loop = next(few_card_games(_wrappable(rules).replace(wrap=False), is_cured))
    return BothWays(loop, wrapped(loop))


def _wrappable(rules: Rules) -> Rules:
    """The nearest game of two without chance in which wrap alone upsets the order of the ranks."""
    deck = rules.deck if len(rules.deck.ranks) > 2 else 36
    return without_chance(for_two(without_later_switches(rules), deck, tie=rules.tie))


def _cured_graphs(base: Rules) -> BothWays[StateGraph]:
    pairs = (
        both_ways(graph, for_two(nearby, few_card_deck(base.deck, count)))
        for nearby in with_nearby_pickups(base)
        for count in (3, 4)
        if count <= len(base.deck.ranks)
    )
    return next(pair for pair in pairs if pair[0].graph["cycles"] and not pair[1].graph["cycles"])
