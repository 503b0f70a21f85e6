"""What happened in a trick and why, in sentences."""

from drunkard import Game, Position, Rules, Trick
from drunkard.base.wording import counted, listed
from drunkard.games.abilities import plays_tricks_of_drunkard
from drunkard.games.naming import rank_title, write_pile
from drunkard.games.war.counting import cards_held, was_counted_out
from drunkard.games.war.ties import calls_off
from drunkard_reports.views.play import seat_name
from drunkard_reports.views.rules import meaning


def player(game: Game, seat: int) -> str:
    """The player's name if it tells the seats apart, or else the seat. Seats count from 0 here."""
    name = game.names[seat] if game.names else None
    return name if name and game.names.count(name) == 1 else seat_name(game, seat + 1)


def ends_tied(rules: Rules, trick: Trick) -> bool:
    """Whether the last battle was a tie: the rules have no disputes, or the cards ran short."""
    cards = tuple(trick.battles[-1].values())
    return cards.count(rules.best_card(cards)) > 1


def turned_over(trick: Trick) -> list[int]:
    """The seats that laid more than their piles held, and so shuffled their side piles."""
    piles = trick.before.piles
    return [seat for seat, stack in enumerate(trick.stacks) if len(stack) > len(piles[seat])]


def commentary(game: Game, trick: Trick) -> str:
    taker = "Nobody" if trick.taker is None else player(game, trick.taker)
    if not plays_tricks_of_drunkard(game.rules):
        return f"{taker} takes the table of {counted(len(trick.table), 'card')}."
    sentences = [
        *(_shuffle(game, trick, seat) for seat in turned_over(trick)),
        *_fight(game.rules, trick, taker),
        *_afterwards(game, trick),
    ]
    return " ".join(sentences)


def _shuffle(game: Game, trick: Trick, seat: int) -> str:
    told = f"{player(game, seat)} runs out of the pile and shuffles the side pile"
    if trick.redealt:
        return f"{told}."
    order = trick.stacks[seat][len(trick.before.piles[seat]) :] + trick.after.piles[seat]
    return f"{told}, which comes out as {write_pile(game.rules.deck, order)}."


def _fight(rules: Rules, trick: Trick, taker: str) -> list[str]:
    if rules.tie == "dispute" or not ends_tied(rules, trick):
        return [*_battles(rules, trick), f"{taker} takes the table."]
    outcome = {
        "coin": f"The best cards tie, so lots are drawn. {taker} takes the table.",
        "discard": "The best cards tie, so all the cards on the table leave the game.",
        "return": "The best cards tie, so each player takes their card back.",
    }
    return [outcome[rules.tie]]


def _battles(rules: Rules, trick: Trick) -> list[str]:
    disputes = len(trick.battles) - 1
    sentences = [f"A tie leads to {counted(disputes, 'dispute')}."] if disputes else []
    if ends_tied(rules, trick):
        sentences.append("The best cards tie, and there are too few cards left to fight it out.")
        outcome = "The player with more cards left wins the dispute."
        if trick.taker is None:
            outcome = "No one has more left than the others, so the cards leave the game."
        return [*sentences, outcome if rules.short == "lose" else meaning(rules, "short")]
    in_full = 1 + disputes * (rules.face_down + 1)
    if any(len(trick.stacks[seat]) < in_full for seat in trick.battles[-1]):
        sentences.append(meaning(rules, "short"))
    return sentences + _upset(rules, tuple(trick.battles[-1].values()))


def _upset(rules: Rules, cards: tuple[int, ...]) -> list[str]:
    """Why a card won that was not the highest."""
    deck, best = rules.deck, rules.best_card(cards)
    if best == max(cards):
        return []
    winner, highest, lowest = (rank_title(deck, deck.ranks[c]) for c in (best, max(cards), 0))
    if not (rules.wrap and 0 in cards and len(deck.ranks) - 1 in cards):
        return [f"Under these rules {winner} beats {highest}."]
    if best == 0:
        return [f"The lowest rank beats the highest, so {winner} beats {highest}."]
    return [f"The lowest rank beats the highest: {lowest} knocks out {highest}, so {winner} wins."]


def _held(position: Position, seat: int) -> bool:
    return bool(position.piles[seat] or (position.sides and position.sides[seat]))


def _afterwards(game: Game, trick: Trick) -> list[str]:
    if trick.end and trick.taker is None and calls_off(game.rules):
        return []
    seats = range(game.rules.players)
    out = [player(game, s) for s in seats if _held(trick.before, s) and not _held(trick.after, s)]
    sentences = []
    if out:
        sentences.append(f"{listed(out)} {'has' if len(out) == 1 else 'have'} no cards left.")
    if trick.redealt:
        sentences.append("All the cards are shuffled and dealt again to the others.")
    if was_counted_out(trick):
        held = listed([f"{player(game, s)} has {n}" for s, n in enumerate(cards_held(trick.after))])
        sentences += [meaning(game.rules, "count_after"), f"{held}."]
    elif trick.end and game.rules.goal == "giveaway":
        alone = len(out) == 1
        aim = "The aim of this game is to run out of cards first"
        sentences.append(f"{aim}." if alone else f"{aim}, and nobody did so alone.")
    if not trick.end and game.rules.lead != "fixed":
        sentences.append(f"{player(game, trick.after.leader)} leads next.")
    return sentences
