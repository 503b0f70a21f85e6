"""What a lesson is made of, and the tools for writing one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from drunkard import Game, Rules
from drunkard.games.abilities import has_mixed_piles
from drunkard.games.war.switches import SWITCHES
from drunkard.questions.small_games import adapted
from drunkard_proofs.claim import Claim, Ground, Said
from drunkard_proofs.lessons import TOPICS
from drunkard_proofs.prose import Equation, Link, Math, Paragraph, Prose, Span, Table, Text

if TYPE_CHECKING:
    from drunkard.questions.graph import StateGraph

_SIGNS = {"le": "<=", "ge": ">=", "cdot": "*", "dots": "...", "qquad": "   ", ",": " "}
_PLAIN = {
    r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}": lambda found: "/".join(
        part if re.fullmatch(r"\w+!?", part) else f"({part})" for part in found.groups()
    ),
    r"\\text\{([^{}]*)\}": lambda found: found[1],
    r"\\sqrt\{([^{}]*)\}": lambda found: f"sqrt({found[1]})",
    r"([_^])\{([^{}]*)\}": lambda found: f"{found[1]}({found[2]})",
    r"\\(le|ge|cdot|dots|qquad|,)(?![a-z])": lambda found: _SIGNS[found[1]],
    r"\\([a-z]+)": lambda found: found[1],
}


@dataclass(frozen=True, slots=True)
class Picture:
    states: "StateGraph"
    caption: Text
    distances: bool = False


Part: TypeAlias = Prose | Claim | Picture | Game
"""A claim is a paragraph, and a game is shown trick by trick."""


class Exercise(NamedTuple):
    task: Said
    answer: Said
    working: Sequence[Table | Game] = ()
    """For the key, where a game is shown with every trick."""
    below: Sequence[Prose] = ()
    """For the sheet: steps to follow, and tables to read or to fill in."""


class Setting(NamedTuple):
    """What a lesson is about, told to a newcomer, and the switches that bear on it."""

    about: str
    switches: Sequence[str]
    about_hands: str | None = None
    """What takes the place of `about` with mixed piles, where that would be untrue."""

    def told(self, rules: Rules) -> str:
        return self.about_hands if self.about_hands and has_mixed_piles(rules) else self.about


_WHO_BEATS_WHOM = ("deck", "wrap", "upsets")
REAL_PLAY = Setting(
    "The game is played in rounds called tricks. In each, every player lays the top card of their "
    "pile. The owner of the best card is the trick's winner, or taker, and takes the table: all "
    "the cards laid. The players are called seat 1, seat 2 and so on. Their piles are written in "
    "that order, each top card first, with / between them.",
    SWITCHES,
    "The game is played in rounds called tricks. In each, every player lays a card that is drawn "
    "at random from their hand. The owner of the best card is the trick's winner, or taker, and "
    "takes the table: all the cards laid. The players are called seat 1, seat 2 and so on. Their "
    "hands are written in that order, with / between them.",
)
ONE_BATTLE = Setting(
    "In the card game Drunkard, or War, two players each turn up a card, and the owner of the "
    "better card takes both. This is a model of that game, which means a simpler stand-in. A card "
    "meets one of the other cards of the deck, each as likely as any other. If the two are equal, "
    "a fair coin says who takes both.",
    _WHO_BEATS_WHOM,
)
TACTICAL = Setting(
    "In Tactical Drunkard, two players each arrange their hand unseen, and play through it once. "
    "The better card takes both to its owner's bank, two equal cards leave the game, and the "
    "larger bank wins. A player's lead is the size of their bank minus that of the other's. The "
    "players are called seat 1 and seat 2. Their hands are written in that order, each first card "
    "first, with / between them.",
    _WHO_BEATS_WHOM,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """Whatever holds under other rules than the lesson's must be a `Claim`, a picture or a game."""

    rules: Rules
    """Those given, or the nearest that meet the hypotheses."""
    setting: Setting = REAL_PLAY
    seed: int = 0
    unmet: Sequence[str] = ()
    question: Text
    """It comes before any word is explained, so it uses none of the glossary."""
    plan: Sequence[Part] = ()
    """For a teacher. A lesson that has one comes with its worksheet and its answers."""
    case: Sequence[Part]
    claim: Sequence[Part]
    argument: Sequence[Said]
    after_argument: Sequence[Part] = ()
    verified: Sequence[Said]
    limits: Sequence[Part]
    exercises: Sequence[Exercise]
    """They stand alone, under the rules of the first that is a claim."""


@dataclass(slots=True)
class Checks:
    """What the machine verified. A lesson with a false step is never shown."""

    passed: list[Said] = field(default_factory=list)

    def that(
        self, holds: object, statement: str, *grounds: Ground, varied: Sequence[str] = ()
    ) -> None:
        if not holds:
            raise RuntimeError(f"a step of this lesson is false: {statement}")
        self.passed.append(Claim(statement, grounds, varied) if grounds else statement)


@dataclass(slots=True)
class Hypotheses:
    """Moves the rules to the nearest that meet each hypothesis."""

    rules: Rules
    unmet: list[str] = field(default_factory=list)
    """Those that fail because of a choice. A switch that is at its default was not chosen."""

    def need(self, holds: object, failure: str, **repair: object) -> None:
        """The first switch of the repair is the one at fault."""
        if holds:
            return
        at_fault = next(iter(repair), None)
        if at_fault is None or getattr(self.rules, at_fault) != getattr(Rules(), at_fault):
            self.unmet.append(failure)
        self.rules = adapted(self.rules, **repair)


def math(tex: str) -> Math:
    plain = tex
    for pattern, replacement in _PLAIN.items():
        plain = re.sub(pattern, replacement, plain)
    return Math(tex, plain)


def words(template: str, *values: Span) -> tuple[Span, ...]:
    """Text with formulas between dollar signs. Each @ is a value, which is never parsed."""
    waiting = iter(values)
    spans: list[Span] = []
    for piece in re.split(r"(\$[^$]+\$|@)", template):
        if piece == "@":
            spans.append(next(waiting))
        elif piece.startswith("$"):
            spans.append(math(piece[1:-1]))
        elif piece:
            spans.append(piece)
    return tuple(spans)


def say(template: str, *values: Span) -> Paragraph:
    return Paragraph(words(template, *values))


def claim(template: str, *values: Span, of: Sequence[Ground], varied: Sequence[str] = ()) -> Claim:
    return Claim(words(template, *values), of, varied)


def link(topic: str) -> Link:
    return Link(f"“{TOPICS[topic]}”", topic)


def display(tex: str) -> Equation:
    return Equation(math(tex))


def ratio(value: Fraction | int) -> str:
    """A number in TeX."""
    above, below = value.as_integer_ratio()
    return str(above) if below == 1 else rf"\frac{{{above}}}{{{below}}}"
