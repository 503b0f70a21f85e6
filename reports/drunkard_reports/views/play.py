"""One game."""

from drunkard import CardGame, Game, Model, Rules
from drunkard.base import limits
from drunkard.base.wording import counted
from drunkard.core.machine import machine
from drunkard.core.model import needs_of
from drunkard.games.war.ties import calls_off
from drunkard.games.war.trick import ending
from drunkard.notation.observed import Observed
from drunkard.questions.starting import starts_of
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Basis, Caveat, Code, Paragraph
from drunkard_reports.document import Block
from drunkard_reports.views import those_set
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import pile_order

TRICKS_SHOWN = 30
"""Of a trace in a terminal."""
AT_RANDOM = Caveat("The players choose at random.")


def start_is_chosen(game: Model, deal: str | None) -> bool:
    """Whether a player's decision in the game's `start` has a part in an answer for this deal."""
    return deal is None and needs_of(game).start_choices


def game_json(game: Game) -> dict[str, object]:
    answer = those_set(game, "deal outcome winner tricks battles cards lead_in period seed engine")
    if game.outcome == "endless":
        answer["period"] = game.period  # null for a deadlock
    answer |= those_set(game, "final_piles")
    if game.outcome != "unknown":
        answer["basis"] = "exact" if game.seed is None else "sampled"
    return answer | ({"names": game.names} if game.names else {})


ONLY_OUTCOMES = "Only the outcomes were compared: no row has a number in a column headed tricks."


def observed_json(observed: Observed) -> dict[str, object]:
    return those_set(observed, "outcome winner tricks")


def observed_phrase(observed: Observed) -> str:
    end = f"seat {observed.winner} wins" if observed.winner else observed.outcome
    length = None if observed.tricks is None else counted(observed.tricks, "trick")
    return ", ".join(filter(None, [end, length]))


def seat_name(game: Game, seat: int) -> str:
    """`Seat 2`, or `Seat 2 (Kid)`. The seat counts from 1."""
    name = game.names[seat - 1] if game.names else None
    return f"Seat {seat} ({name})" if name else f"Seat {seat}"


def _ends_at_the_count(game: Game) -> bool:
    """In that very trick a seat may run out, or the game be called off with cards laid."""
    rules, piles = game.rules, game.final_piles
    if not (isinstance(rules, Rules) and piles and game.tricks == rules.count_after):
        return False
    seats = tuple(range(rules.players))
    if ending(rules, seats, tuple(seat for seat in seats if piles[seat])):
        return False
    has_all_cards = sum(map(len, piles)) == sum(map(len, game.start.piles))
    return game.outcome == "win" or has_all_cards or not calls_off(rules)


def game_sentence(game: Game) -> str:
    tricks = counted(game.tricks or 0, "trick")
    length = f"after {tricks}"
    if game.cards:
        length += f" ({counted(game.cards, 'card')} laid)"
    elif game.battles:
        length += f" ({counted(game.battles, 'battle')})"
    if _ends_at_the_count(game):
        length += ", when the cards are counted"
    match game.outcome:
        case "win":
            return f"{seat_name(game, game.winner or 0)} wins {length}."
        case "draw":
            return f"The game is drawn {length}."
        case "unknown":
            return f"Unknown: no end and no proven loop within the limit of {tricks}."
        case "endless" if game.period is None:
            since = f"after {counted(game.lead_in, 'trick')}" if game.lead_in else "from the start"
            return f"The game never ends: {since}, several seats hold a rank that they cannot lose."
        case "endless":
            lead_in = counted(game.lead_in or 0, "trick")
            period = "trick" if game.period == 1 else counted(game.period or 0, "trick")
            place = f"the position after {lead_in}" if game.lead_in else "the opening position"
            return f"The game is endless: {place} comes back every {period}."


def game_blocks(game: Game) -> list[Block]:
    label = f"Deal, {pile_order(game.rules)}: " if isinstance(game.rules, CardGame) else "Start: "
    blocks: list[Block] = [Paragraph((label, Code(game.deal)))]
    if game.names:
        seats = (seat_name(game, seat + 1) for seat in range(game.rules.players))
        blocks.append(Paragraph(f"Players: {', '.join(seats)}"))
    if game.choices:
        blocks.append(Caveat("Both players see all the cards, and pick up as is best for them."))
    if game.seed is None:
        basis: Basis | None = None if game.outcome == "unknown" else "exact"
        return [*blocks, Paragraph(game_sentence(game), basis)]
    blocks += [
        Paragraph(game_sentence(game), "sampled"),
        Caveat(f"This is one possible game (seed {game.seed})."),
    ]
    if game.rules.has_choices:
        blocks.append(AT_RANDOM)
    return [*blocks, _way_to_the_chances(game)]


def _way_to_the_chances(game: Game) -> Paragraph:
    states = starts_of(game.rules, game.start).most_states if machine(game.rules).counted else None
    if states and states <= limits.EXACT_POSITIONS and not game.rules.has_choices:
        command = command_line("odds", game.rules, deal=game.deal)
        return Paragraph(("For the exact chances: ", Code(command)))
    command = command_line("simulate", game.rules, deal=game.deal)
    return Paragraph(("To sample the chances: ", Code(command)))


register(Game, View(game_json, game_blocks))
