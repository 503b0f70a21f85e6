"""The switches as plain questions, and the rules that a visitor's answers give."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from drunkard import Rules
from drunkard.base.wording import switch_value
from drunkard.games.deck import STANDARD_DECKS, Deck
from drunkard.games.naming import rank_title
from drunkard.games.war.rules import PRESETS, differences
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard_reports.views.rules import wrap_name


@dataclass(frozen=True, slots=True)
class Ask:
    question: str
    answers: Mapping[str, str] = field(default_factory=dict)
    """The words for each value. An answer must fit one line on a phone."""
    hint: str = ""
    """How to type another value, where one may."""


_GROUPS: dict[str, dict[str, Ask]] = {
    "": {
        "deck": Ask(
            "Which cards do you play with?",
            {
                "36": "36 cards, Six to Ace",
                "32": "32 cards, Seven to Ace",
                "52": "52 cards, Two to Ace",
                "54": "52 cards and two low Jokers",
                "54-high": "52 cards and two high Jokers",
                "0-9": "Ten cards, numbered 0 to 9",
                "6x1": "Six cards, numbered 1 to 6",
                "4x2": "Four pairs, numbered 1 to 4",
            },
            "13x8 is 13 ranks with 8 cards of each, as in two packs. Or name the ranks from the "
            "lowest up, and how many of each: 9:4,10:4,J:3",
        ),
        "players": Ask("How many are playing?", {str(n): f"{n} players" for n in range(2, 9)}),
        "wrap": Ask(
            "Does the lowest card beat the highest?",
            {"true": "Yes", "false": "No, the higher card always wins"},
        ),
        "pickup": Ask(
            "How do you pick up the cards that you win?",
            {
                "seat": "The first player's cards first",
                "laid": "In the order they were laid",
                "winner": "My own cards first",
                "loser": "My own cards last",
                "last-pair": "The last cards laid first",
                "sorted": "The highest card first",
                "sorted-up": "The lowest card first",
                "random": "Any old way, at random",
                "free": "In the order that I choose",
            },
            "sorted+random gives each player an order of their own. The manual of drunkard has "
            "more orders, such as layers-back:reverse",
        ),
        "winnings": Ask(
            "Where do you put the cards that you win?",
            {
                "under": "Under my pile",
                "side": "On a second pile, turned over later",
                "side-shuffled": "On a second pile, shuffled later",
                "mixed": "Into a mixed heap; I draw blind",
            },
        ),
        "goal": Ask(
            "Who wins?",
            {"collect": "The last player with cards", "giveaway": "The first to run out of cards"},
        ),
        "count_after": Ask(
            "Do you stop early and count the cards?",
            {"": "No, we play to the end"}
            | {str(tricks): f"Yes, after {tricks} tricks" for tricks in (50, 100, 200)},
            "The number of tricks, such as 75. At 4 seconds each, 15 tricks take a minute.",
        ),
    },
    "When two cards tie": {
        "tie": Ask(
            "What happens after a tie?",
            {
                "dispute": "We fight it out with more cards",
                "coin": "A coin decides who takes them",
                "discard": "The cards leave the game",
                "return": "We each take our card back",
            },
        ),
        "face_down": Ask(
            "To fight out a tie, how many cards go face down?",
            {"0": "None", "1": "One", "2": "Two", "3": "Three"},
            "Any whole number",
        ),
        "short": Ask(
            "What if you have too few cards to fight out a tie?",
            {
                "lose": "I lose the tie",
                "draw": "The game is a draw",
                "last-card": "My last card goes on fighting",
                "last-up": "I turn my last card face up",
                "shorten": "We all lay only as many as I can",
                "earlier": "Whoever laid first takes the cards",
            },
        ),
    },
    "With three or more players": {
        "three_way": Ask(
            "The lowest and the highest card meet others. Which wins?",
            {"lowest": "The lowest", "next": "The best of the others"},
        ),
        "dispute": Ask("Who plays on after a tie?", {"tied": "Those who tied", "all": "Everyone"}),
        "after_out": Ask(
            "What happens when a player runs out?",
            {"continue": "The rest play on", "redeal": "We shuffle and deal again"},
        ),
    },
    "Finer points": {
        "lead": Ask(
            "Who lays a card first?",
            {
                "fixed": "Always the same player",
                "rotate": "We take turns",
                "winner": "Whoever won the last trick",
            },
        ),
        "extra": Ask(
            "What if the cards don't deal out evenly?",
            {"deal": "The first players get one more", "aside": "The rest are put aside"},
        ),
        "upsets": Ask(
            "Do other low cards beat high ones?",
            {"": "No"},
            "7:K,8:Q lets Seven beat King, and Eight beat Queen",
        ),
        "bias": Ask(
            "If you pick up at random, how?",
            {"": "Every order is equally likely", "1/2": "Mine first or last, by a coin"},
            "The chance that your own cards go first, such as 2/3",
        ),
    },
}
_PRESET_NAMES = {
    "drunkard": "Drunkard (Пьяница)",
    "drunkard-32": "Drunkard with 32 cards",
    "drunkard-52": "Drunkard with 52 cards",
    "drunkard-54": "Drunkard with Jokers",
    "drunkard-table": "Drunkard, taking turns to lead",
    "giveaway": "Giveaway: lose all your cards",
    "home": "Drunkard, picked up at random",
    "war": "War",
    "war-home": "War, picked up at random",
    "bataille": "Bataille",
    "school": "Ten cards, as set in school",
}
_WORDED = {key: ask for group in _GROUPS.values() for key, ask in group.items()}


def as_text(value: object) -> str:
    return "" if value is None else switch_value(value)


DEFAULTS = {key: as_text(getattr(Rules(), key)) for key in SWITCHES}


def _complete(key: str) -> Ask:
    ask = _WORDED.get(key) or Ask(key, hint="As in a rules file")
    values = [*ask.answers, DEFAULTS[key], *CHOICES.get(key, ())]
    return Ask(ask.question, {v: ask.answers.get(v, v) for v in values}, ask.hint)


ASKS = {key: _complete(key) for key in SWITCHES}
"""Every switch and every value. One that has no words yet goes by its name."""


def groups() -> dict[str, dict[str, Ask]]:
    keys = {title: list(group) for title, group in _GROUPS.items()}
    keys["Finer points"] += [key for key in SWITCHES if key not in _WORDED]
    return {title: {key: ASKS[key] for key in group} for title, group in keys.items()}


def wrap_words(deck: Deck) -> str:
    """What the players call the rule with these cards, as in `two beats ace` or `0 beats 9`."""
    if deck in STANDARD_DECKS.values():
        return wrap_name(deck)
    ends, usual = (deck.ranks[0], deck.ranks[-1]), STANDARD_DECKS["54"]
    if set(ends) <= set(usual.ranks) and not ends[1].isdecimal():  # a part of a usual pack
        return " beats ".join(rank_title(usual, end).removeprefix("the ").lower() for end in ends)
    return " beats ".join(ends)


def presets() -> dict[str, dict[str, str]]:
    """For each preset's title, the answers that are not the default ones."""
    return {_PRESET_NAMES.get(name, name): answers_for(rules) for name, rules in PRESETS.items()}


def answers_for(rules: Rules) -> dict[str, str]:
    return {key: as_text(value) for key, value in differences(rules, Rules()).items()}


def typed(key: str, text: str) -> object:
    """An answer as a rules file would hold it. No answer stands for the default."""
    text = text or DEFAULTS.get(key, "")
    if text.isdecimal() and len(text) < 10:
        return int(text)
    return {"true": True, "false": False, "": None}.get(text, text)


def rules_from(answers: Mapping[str, str]) -> Rules:
    """Never a file or a game in Python: an address can come from anyone."""
    given = DEFAULTS | dict(answers)
    if given["pickup"] != "random":
        del given["bias"]  # its question begins with "If you pick up at random"
    return Rules().replace(**{key: typed(key, text) for key, text in given.items()})
