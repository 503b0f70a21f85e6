"""The lessons. Each takes its numbers from the model, and checks its steps as it is built."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from drunkard import InputError, Rules
from drunkard.base.errors import quoted, suggest
from drunkard.games.abilities import only_drunkard
from drunkard.notation.reading import DealSource, as_deal

if TYPE_CHECKING:
    from drunkard_proofs.lessons.lesson import Lesson


class Titles(NamedTuple):
    lesson: str
    worksheet: str
    """It gives no answer away."""


TITLES = {
    "one-battle": Titles("What one battle does to a card", "One card, one battle"),
    "limit": Titles("Why the card values exist", "Battle after battle"),
    "closed-form": Titles("A formula for the card values", "The values of the cards"),
    "simple-model": Titles("Why the simple model is right", "What is your hand worth?"),
    "six-beats-ace": Titles(
        "When the lowest card beats the highest", "The lowest card against the highest"
    ),
    "loop": Titles("Why one repeated position proves a game endless", "Playing on and on"),
    "always-ends": Titles("How to prove that every game ends", "Numbering the positions"),
    "random-pickup": Titles("Why a game with random pickup ends", "Picking up in any order"),
    "gamblers-ruin": Titles("Why a random deal is a fair coin game", "The odds before the deal"),
    "side-pile": Titles("Why a second pile changes nothing", "One pile or two?"),
    "tactical": Titles("Why shuffling is optimal in Tactical Drunkard", "Arranging your hand"),
}
TOPICS = {topic: titles.lesson for topic, titles in TITLES.items()}
_TAKE_A_DEAL = ("loop", "tactical")


def build_lesson(topic: str, rules: Rules, deal: DealSource | None = None) -> "Lesson":
    only_drunkard(rules, "a lesson")
    if topic not in TOPICS:
        raise InputError(f"{quoted(topic)} is not a topic; {suggest(topic, TOPICS)}")
    if deal is not None and topic not in _TAKE_A_DEAL:
        raise InputError(f"only the lessons {' and '.join(_TAKE_A_DEAL)} take a deal")
    module = import_module(f"{__name__}.{topic.replace('-', '_')}")
    built: Lesson = (
        module.build(rules) if deal is None else module.build(rules, as_deal(rules, deal))
    )
    # A reader who chose no rules has none that could fail: the lesson just brings its own.
    return replace(built, unmet=()) if deal is None and rules == Rules() else built
