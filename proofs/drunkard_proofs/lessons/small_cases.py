"""What the lessons share in setting out their examples."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from drunkard import Deck, Game, Position, Rules, play
from drunkard.base.wording import counted
from drunkard.core.chance import SeededChance
from drunkard.games.cards import cut
from drunkard.games.deck import STANDARD_DECKS, Pile
from drunkard.questions.small_games import for_two

_MOST_RANKS_CHECKED = 32
_DEALS_TRIED, _TRICKS_OF_A_TRY = 200, 200

_Option = TypeVar("_Option")


def deck_words(deck: Deck) -> str:
    """The deck in a sentence, for a reader who does not know what `6x2` stands for."""
    if deck in STANDARD_DECKS.values():
        return f"the {deck.size}-card deck"
    if deck.distinct:
        return f"the deck of {deck.size:,} different cards"
    return f"the deck of {deck.size:,} cards in {counted(len(deck.ranks), 'rank')}"


def fate(game: Game) -> str:
    if game.period:
        return f"a position comes back every {counted(game.period, 'trick')}"
    result = f"seat {game.winner} wins" if game.winner else "it is drawn"
    return f"{result} after {counted(game.tricks or 0, 'trick')}"


def checkable(rules: Rules) -> Rules:
    """These rules, with a smaller deck if their matrix would be slow to check entry by entry."""
    return rules if len(rules.deck.ranks) <= _MOST_RANKS_CHECKED else for_two(rules, 36)


def in_turn(options: Sequence[_Option], seed: int) -> _Option:
    """Seeds that follow each other get different options, until all have been used."""
    return options[seed % len(options)]


def random_deals(deck: Deck, sizes: Sequence[int], seed: int) -> Iterator[tuple[Pile, ...]]:
    """Some deals with piles of these sizes. Their cards all differ, if the deck has enough."""
    cards = range(len(deck.ranks)) if len(deck.ranks) >= sum(sizes) else deck.cards
    chance = SeededChance(seed)
    for _ in range(_DEALS_TRIED):
        yield cut(chance.shuffle(cards), tuple(sizes))


def game_for(seed: int, usual: Game, wanted: Callable[[Game], bool]) -> Game:
    """The usual game for the seed 0, and otherwise a game of as many cards, if one is wanted."""
    deals = random_deals(usual.rules.deck, [len(pile) for pile in usual.start.piles], seed)
    games = (play(usual.rules, Position(piles), max_tricks=_TRICKS_OF_A_TRY) for piles in deals)
    other = next(filter(wanted, games), None) if seed else None
    return play(usual.rules, other.start) if other else usual
