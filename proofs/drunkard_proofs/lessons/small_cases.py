"""What the lessons share in setting out their examples."""

from drunkard import Game, Rules
from drunkard.base.wording import counted
from drunkard.questions.small_games import for_two

_MOST_RANKS_CHECKED = 32


def fate(game: Game) -> str:
    if game.outcome == "endless":
        return f"endless, period {game.period}"
    result = f"seat {game.winner} wins" if game.winner else "drawn"
    return f"{result} in {counted(game.tricks or 0, 'trick')}"


def checkable(rules: Rules) -> Rules:
    """These rules, with a smaller deck if their matrix would be slow to check entry by entry."""
    return rules if len(rules.deck.ranks) <= _MOST_RANKS_CHECKED else for_two(rules, 36)
