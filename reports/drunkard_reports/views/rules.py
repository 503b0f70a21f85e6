"""Rules in words, and as the flags that give them."""

from collections.abc import Container, Iterable, Sequence
from functools import partial

from drunkard import Beggar, Deck, Model, Rules
from drunkard.base.errors import Argument, Question
from drunkard.base.wording import counted, listed, switch_value, switches_phrase
from drunkard.core.machine import machine
from drunkard.core.model import name_of, switches_of
from drunkard.games.abilities import has_mixed_piles, is_drunkard
from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.naming import rank_title
from drunkard.games.war.equivalence import idle_switches
from drunkard.games.war.pickup import NAMED
from drunkard.games.war.rules import differences
from drunkard.games.war.switches import SWITCHES, pickups_of
from drunkard_proofs.command_line import flag
from drunkard_proofs.prose import Code, Paragraph, Table, Text

_MOST_RANKS_NAMED = 14
_COMMANDS = {"read_deals": "play --deals FILE"}
MEANINGS: dict[str, dict[object, str]] = {
    "extra": {
        "deal": "Cards left over in dealing go to the first seats, one each.",
        "aside": "Cards left over in dealing stay out of the game.",
    },
    "wrap": {
        True: "The lowest rank beats the highest and loses to all others.",
        False: "The higher rank always wins.",
    },
    "three_way": {
        "lowest": "If the lowest rank and the highest meet other cards too, the lowest wins.",
        "next": "If the lowest rank and the highest meet other cards too, the best of those wins.",
    },
    "tie": {
        "dispute": "A tie for the best card starts a dispute.",
        "coin": "After a tie for the best card, one of those who tied takes the table, by lot.",
        "discard": "After a tie for the best card, all the cards on the table leave the game.",
        "return": "After a tie for the best card, each player takes their card back, as if won.",
    },
    "dispute": {
        "tied": "After a tie for the best card, those who tied play on.",
        "all": "After a tie for the best card, all who were in the battle play on.",
    },
    "short": {
        "lose": "A player who is short of cards in a dispute loses it to one who has more.",
        "draw": "If a player is short of cards in a dispute, the game is drawn.",
        "last-card": "A player who is short of cards in a dispute fights with the last one laid.",
        "last-up": "A player who is short of cards in a dispute turns the last of them face up.",
        "shorten": "If a player is short of cards in a dispute, all lay only as many as that one.",
        "earlier": "If a player is short of cards in a dispute, the earliest who tied takes it.",
    },
    "lead": {
        "fixed": "Seat 1 leads (lays first) in every trick, as long as it has cards.",
        "rotate": "Seat 1 leads (lays first), and the lead moves clockwise after each trick.",
        "winner": "Seat 1 leads (lays first), and then the winner of each trick leads the next.",
    },
    "pickup": {name: pickup.meaning for name, pickup in NAMED.items()},
    "winnings": {
        "under": "Cards won go under the pile.",
        "side": "Cards won go on a second pile, which is turned over when the first runs out.",
        "side-shuffled": "Cards won go on a second pile, shuffled when the first runs out.",
        "mixed": "Piles have no order: each card laid is drawn at random from the player's hand.",
    },
    "goal": {
        "collect": "The last player with cards wins.",
        "giveaway": "The first player left with no cards wins.",
    },
    "after_out": {
        "continue": "When a player drops out, the rest play on.",
        "redeal": "When a player drops out, the cards are shuffled and dealt to the rest.",
    },
}


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def end_ranks(deck: Deck) -> tuple[str, str]:
    """The lowest rank and the highest, as they read in a sentence."""
    return rank_title(deck, deck.ranks[0]), rank_title(deck, deck.ranks[-1])


def wrap_name(deck: Deck) -> str:
    """What players of this deck would call wrap, as in `six beats ace`."""
    if deck not in STANDARD_DECKS.values():
        return "the lowest card beats the highest"
    return " beats ".join(title.removeprefix("the ").lower() for title in end_ranks(deck))


def pile_order(game: Model) -> str:
    """How the cards of a deal are to be read."""
    return "each hand in no order" if has_mixed_piles(game) else "top card first"


def _deck_meaning(deck: Deck) -> str:
    names, usual = list(deck.ranks), max(deck.copies, key=deck.copies.count)
    if len(names) == 1:
        return f"The deck has {deck.size:,} cards, all of one rank."
    odd = [
        f"{copies} of {rank_title(deck, rank)}"
        for rank, copies in zip(names, deck.copies, strict=True)
        if copies != usual
    ]
    if deck.distinct:
        each = ", all different"
    elif not odd:
        each = f", {usual} of each rank"
    elif len(odd) <= _MOST_RANKS_NAMED:
        each = f", {usual} of each rank but {listed(odd)}"
    else:
        each = ""
    order = listed(names) if len(names) <= _MOST_RANKS_NAMED else f"{names[0]} to {names[-1]}"
    return f"The deck has {deck.size:,} cards{each}; from low to high, {order}."


def meaning(rules: Rules, key: str) -> str:
    """What one switch says in these rules."""
    value, (lowest, highest) = getattr(rules, key), end_ranks(rules.deck)
    match key:
        case "deck":
            return _deck_meaning(rules.deck)
        case "players":
            return f"There are {value} players, whose seats are numbered clockwise from 1."
        case "wrap" if value:
            return f"The higher rank wins, but {lowest} beats {highest}."
        case "wrap" if rules.upsets:
            return "The higher rank wins, but for the exceptions named."
        case "face_down" if value == 0:
            return "Each player in a dispute lays one more card face up."
        case "face_down":
            return (
                f"Each player in a dispute lays {counted(value, 'card')} face down and then one "
                "card face up."
            )
        case "bias" if value is None:
            return "Every order of picking up is equally likely."
        case "bias":
            return f"The winner's own cards go under first with chance {value}, and otherwise last."
        case "pickup" if rules.bias is not None:
            return "A coin decides whose cards go under first."
        case "pickup" if len(set(pickups_of(rules))) == 1:
            return pickups_of(rules)[0].meaning
        case "pickup":
            ways = enumerate(pickups_of(rules), 1)
            return " ".join(f"When seat {seat} wins a trick: {way.meaning}" for seat, way in ways)
        case "count_after" if value is None:
            return "The game is played out, however long it takes."
        case "count_after":
            most = "fewest" if rules.goal == "giveaway" else "most"
            return (
                f"A game that is not over after {counted(value, 'trick')} stops, and the player "
                f"with the {most} cards wins; if several have that many, it is a draw."
            )
        case "upsets":
            pairs = (map(partial(rank_title, rules.deck), pair) for pair in value or ())
            told = listed([f"{low} beats {high}" for low, high in pairs])
            return f"As an exception, {told}." if told else "No other low card beats a high one."
    return MEANINGS.get(key, {}).get(value, f"The switch {key} is {switch_value(value)}.")


def active_switches(rules: Rules) -> list[str]:
    """The switches that can have an effect under these rules."""
    idle = idle_switches(switches_of(rules))
    return [key for key in SWITCHES if key not in idle]


def _set_switches(rules: Model) -> list[tuple[str, str]]:
    values = ({} if is_drunkard(rules) else {"game": name_of(rules)}) | switches_of(rules)
    return [(key, switch_value(value)) for key, value in values.items() if value is not None]


def rules_phrase(rules: Model, varied: Container[str] = ()) -> str:
    """Every switch on one line, but for those that a table varies."""
    return ", ".join(f"{key}={value}" for key, value in _set_switches(rules) if key not in varied)


def rules_line(rules: Model, varied: Container[str] = ()) -> Paragraph:
    return Paragraph(f"Rules: {rules_phrase(rules, varied)}")


def game_title(game: Model) -> str:
    return "Beggar-my-neighbour" if isinstance(game, Beggar) else name_of(game)


def as_plain_rules(game: Model) -> list[Paragraph]:
    """For a page about Drunkard, if it was asked for with a user's rule that comes to the same."""
    if is_drunkard(game):
        return []
    told = (
        f"With this deck and these players, {name_of(game)} is just Drunkard with other switches. "
        "This page is about those switches. Where it tries another deck or other rules, it changes "
        f"the switches, and does not run the code of {name_of(game)} again."
    )
    return [Paragraph(told)]


def rules_table(rules: Rules, switches: Sequence[str] = SWITCHES) -> Table:
    """These switches, with what each means."""
    idle = idle_switches(switches_of(rules))
    rows: list[list[Text]] = [
        [Code(key), value, f"No effect, as {idle[key]}." if key in idle else meaning(rules, key)]
        for key, value in _set_switches(rules)
        if key in switches
    ]
    return Table(["Switch", "Value", "Meaning"], rows, align="lll")


def rules_in_words(rules: Rules, switches: Sequence[str] = SWITCHES) -> list[str]:
    """A sentence for each of these switches that is set and has an effect."""
    keys = [key for key in active_switches(rules) if key in switches]
    return [meaning(rules, key) for key in keys if getattr(rules, key) is not None]


def switches_json(rules: Model, keys: Iterable[str]) -> dict[str, object]:
    """These switches as JSON holds them, even one that `rules` leaves out at its default."""
    values = switches_of(rules) | machine(rules).to_json()
    return {key: values[key] for key in keys}


def changes_phrase(rules: Model, base: Model) -> str:
    """How these rules differ from `base`, as in `deck=4x1, wrap=false`."""
    return switches_phrase(differences(rules, base))


def spelled(part: Argument | Question) -> str:
    """An argument as its flag, and a function as its command."""
    if isinstance(part, Question):
        return f"`drunkard {_COMMANDS.get(part.name, part.name)}`"
    return flag(part)
