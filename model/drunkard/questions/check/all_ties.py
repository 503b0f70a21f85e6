"""Where ties are taken back, a deal in which every trick is a tie never ends."""

from drunkard.core.runs import ENDLESS, run
from drunkard.games.cards import card_machine
from drunkard.games.dealing import deal_sizes
from drunkard.games.war.rules import Rules
from drunkard.questions.play import Game, as_game


def game_of_ties(rules: Rules) -> Game | None:
    """The last two seats share the best cards alike. Gives that game, if it comes back at once."""
    *others, size, last_size = deal_sizes(rules)
    best_first = rules.deck.cards[::-1]
    best, rest = best_first[: size + last_size], best_first[size + last_size :]
    # The other seats are dealt in turn, so that the lowest cards come up when the highest are gone.
    dealt = (rest[seat :: len(others)][:count] for seat, count in enumerate(others))
    start = card_machine(rules).opening((*dealt, best[0::2], best[1::2]))
    played = run(rules, start, rules.players * rules.deck.size)
    return as_game(rules, start, played) if played.outcome == ENDLESS else None
