"""One game."""

from drunkard._play import Game
from drunkard._prose import Code, Paragraph
from drunkard._wording import counted
from drunkard_reports._document import Block


def game_json(game: Game) -> dict[str, object]:
    keys = ("deal", "outcome", "winner", "tricks", "battles", "lead_in", "period", "seed")
    return {key: getattr(game, key) for key in keys if getattr(game, key) is not None}


def game_sentence(game: Game) -> str:
    tricks = counted(game.tricks or 0, "trick")
    length = f"after {tricks} ({counted(game.battles or 0, 'battle')})"
    match game.outcome:
        case "win":
            return f"Seat {game.winner} wins {length}."
        case "draw":
            return f"The game is drawn {length}."
        case "unknown":
            return f"Unknown: no end and no proven loop within the limit of {tricks}."
        case "endless":
            lead_in, period = counted(game.lead_in or 0, "trick"), game.period or 0
            place = f"the position after {lead_in}" if game.lead_in else "the opening position"
            return f"The game is endless: {place} comes back every {counted(period, 'trick')}."


def game_blocks(game: Game) -> list[Block]:
    blocks: list[Block] = [Paragraph(("Deal, top card first: ", Code(game.deal)))]
    if game.seed is None:
        return [
            *blocks,
            Paragraph(game_sentence(game), "exact" if game.outcome != "unknown" else None),
        ]
    return [
        *blocks,
        Paragraph(game_sentence(game), "sampled"),
        Paragraph(
            f"This is one possible game (seed {game.seed}); `drunkard odds` gives the chances."
        ),
    ]
