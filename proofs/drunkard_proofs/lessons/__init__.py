"""The lessons. Each takes its numbers from the model, and checks its steps as it is built."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from drunkard import InputError, Rules
from drunkard.base.errors import quoted, suggest
from drunkard.core.chance import check_seed
from drunkard.games.abilities import only_drunkard
from drunkard.notation.reading import DealSource, as_deal

if TYPE_CHECKING:
    from drunkard_proofs.lessons.lesson import Lesson


class Titles(NamedTuple):
    lesson: str
    worksheet: str
    """It gives no answer away."""
    summary: str
    """For the reader of another lesson that mentions this one."""


TITLES = {
    "one-battle": Titles(
        "What one battle does to a card",
        "One card, one battle",
        "It counts what the owner of a card holds, on average, after that card has met another.",
    ),
    "limit": Titles(
        "Why the card values exist",
        "Battle after battle",
        "It proves that each card has a value in the long run, and shows how to check the values.",
    ),
    "closed-form": Titles(
        "A formula for the card values",
        "The values of the cards",
        "It finds the values of all decks that have equally many cards of each kind.",
    ),
    "simple-model": Titles(
        "Why the simple model is right",
        "What is your hand worth?",
        "It shows a real game in which the values of your cards give your true chance to win.",
    ),
    "six-beats-ace": Titles(
        "When the lowest card beats the highest",
        "The lowest card against the highest",
        "It is an experiment with real cards, on what this rule does to games that never end.",
    ),
    "loop": Titles(
        "Why one repeated position proves a game endless",
        "Playing on and on",
        "It proves that a game without luck never ends, once all the cards lie as they did before.",
    ),
    "always-ends": Titles(
        "How to prove that every game ends",
        "Numbering the positions",
        "It proves that all games of a small deck end, by a number that falls as they are played.",
    ),
    "random-pickup": Titles(
        "Why a game with random pickup ends",
        "Picking up in any order",
        "It proves that a game ends sooner or later if the cards won are shuffled each time.",
    ),
    "gamblers-ruin": Titles(
        "Why a random deal is a fair coin game",
        "The odds before the deal",
        "It finds the chance to win and the length of a game, for cards that all differ.",
    ),
    "side-pile": Titles(
        "Why a second pile changes nothing",
        "One pile or two?",
        "It proves that keeping the cards won on a second pile gives the very same game.",
    ),
    "tactical": Titles(
        "Why shuffling is optimal in Tactical Drunkard",
        "Arranging your hand",
        "It proves that players who arrange their cards unseen can do no better than shuffle.",
    ),
}
TOPICS = {topic: titles.lesson for topic, titles in TITLES.items()}
_TAKE_A_DEAL = ("loop", "tactical")
_ON_SINGLE_BATTLES = ("one-battle", "limit", "closed-form", "tactical")


def build_lesson(
    topic: str, rules: Rules, deal: DealSource | None = None, seed: int = 0
) -> "Lesson":
    """The seed chooses the deals and the numbers of the exercises."""
    seed = check_seed(seed)
    rules = only_drunkard(rules, "a lesson")
    if topic not in TOPICS:
        raise InputError(f"{quoted(topic)} is not a topic; {suggest(topic, TOPICS)}")
    if deal is not None and topic not in _TAKE_A_DEAL:
        raise InputError(f"only the lessons {' and '.join(_TAKE_A_DEAL)} take a deal")
    module = import_module(f"{__name__}.{topic.replace('-', '_')}")
    # No lesson is about games that are stopped. This one only sets them beside a game of its own.
    played_out = rules if topic == "six-beats-ace" else rules.replace(count_after=None)
    deals = [] if deal is None else [as_deal(played_out, deal)]
    built: Lesson = module.build(played_out, seed, *deals)
    # A reader who chose no rules has none that could fail: the lesson just brings its own.
    unmet = [] if deal is None and played_out == Rules() else list(built.unmet)
    if rules.count_after and topic not in _ON_SINGLE_BATTLES:
        unmet.insert(0, "the game is stopped to count the cards")
    return replace(built, seed=seed, unmet=unmet)
