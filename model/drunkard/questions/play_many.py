"""Many typed deals at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from drunkard.backends.playing import play_states
from drunkard.backends.registry import choose
from drunkard.core.model import replaced
from drunkard.games.cards import CardGame, card_machine
from drunkard.notation.observed import Observed
from drunkard.notation.reading import Deal
from drunkard.questions.play import Game, as_game, or_deadlocked
from drunkard.questions.starting import starts_of

_BATCH = 4096


def play_many(
    rules: CardGame,
    deals: Sequence[Deal],
    seed: int = 0,
    max_tricks: int | None = None,
    engine: str = "auto",
) -> Iterator[Game[Any]]:
    """The game of each deal, in order. Under chance, the seeds count up from `seed`."""
    seeded = ((deal, (seed + index) % 2**64) for index, deal in enumerate(deals))
    while batch := list(islice(seeded, _BATCH)):
        by_players: dict[int, list[tuple[Deal, int]]] = defaultdict(list)
        for deal, own in batch:
            by_players[len(deal.piles)].append((deal, own))
        games = {
            players: _played(
                replaced(rules, players=players), group, max_tricks, engine, len(deals)
            )
            for players, group in by_players.items()
        }
        yield from (next(games[len(deal.piles)]) for deal, _ in batch)


def _played(
    rules: CardGame, group: list[tuple[Deal, int]], max_tricks: int | None, engine: str, games: int
) -> Iterator[Game[Any]]:
    model = starts_of(rules).model
    chosen = choose(model, "replay", engine=engine, games=games)
    starts, seeds = (
        [card_machine(rules).opening(deal.piles) for deal, _ in group],
        [own for _, own in group],
    )
    runs = play_states(chosen, model, starts, max_tricks, seeds, final_piles=True)
    for (deal, own), start, (played, by) in zip(group, starts, runs, strict=True):
        game = or_deadlocked(as_game(rules, start, played, own, by))
        yield replace(game, names=deal.names) if deal.names else game


def agrees(game: Game[Any], observed: Observed) -> bool | None:
    """None where the game cannot tell: it is one of many possible, or was stopped too early."""
    if game.seed is not None:
        return None
    if game.outcome == "unknown":
        is_overdue = observed.tricks is not None and observed.tricks <= (game.tricks or 0)
        return False if is_overdue else None
    return (
        observed.outcome in (None, game.outcome)
        and observed.winner in (None, game.winner)
        and observed.tricks in (None, game.tricks)
    )
