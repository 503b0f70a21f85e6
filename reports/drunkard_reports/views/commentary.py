"""What happened in a trick and why, in sentences."""

from collections.abc import Iterator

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
        *_battles(game, trick),
        *_outcome(game.rules, trick, taker),
        *_afterwards(game, trick),
    ]
    return " ".join(sentences)


def _shuffle(game: Game, trick: Trick, seat: int) -> str:
    told = f"{player(game, seat)} runs out of the pile and shuffles the side pile"
    if trick.redealt:
        return f"{told}."
    order = trick.stacks[seat][len(trick.before.piles[seat]) :] + trick.after.piles[seat]
    return f"{told}, which comes out as {write_pile(game.rules.deck, order)}."


def _battles(game: Game, trick: Trick) -> Iterator[str]:
    """Who tied with which card, and why a card was best that was not the highest."""
    rules = game.rules
    tied_before: list[int] = []
    for number, battle in enumerate(trick.battles, 1):
        cards = tuple(battle.values())
        best = rules.best_card(cards)
        tied = sorted(seat for seat, card in battle.items() if card == best)
        yield from _upset(rules, cards)
        if len(tied) > 1:
            who = f"{listed([player(game, seat) for seat in tied])} tie"
            if tied == tied_before:
                who = "They tie again"
            card = rank_title(rules.deck, rules.deck.ranks[best])
            then = ", which leads to a dispute" if number < len(trick.battles) else ""
            yield f"{who} with {card}{then}."
        tied_before = tied


def _outcome(rules: Rules, trick: Trick, taker: str) -> list[str]:
    takes = f"{taker} takes the table."
    if not ends_tied(rules, trick):
        in_full = 1 + (len(trick.battles) - 1) * (rules.face_down + 1)
        short = any(len(trick.stacks[seat]) < in_full for seat in trick.battles[-1])
        return [meaning(rules, "short"), takes] if short else [takes]
    if rules.tie != "dispute":
        outcome = {
            "coin": f"So lots are drawn. {takes}",
            "discard": "So all the cards on the table leave the game.",
            "return": "So each player takes their card back.",
        }
        return [outcome[rules.tie]]
    settled = "The player with more cards left wins the dispute."
    if rules.short != "lose":
        settled = meaning(rules, "short")
    elif trick.taker is None:
        settled = "No one has more left than the others, so the cards leave the game."
    return ["There are too few cards left to fight it out.", settled, takes]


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
    result = f"{winner} wins" if cards.count(best) == 1 else f"{winner} is best"
    return [f"The lowest rank beats the highest: {lowest} knocks out {highest}, so {result}."]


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
