"""Words together with the rules that they hold under."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeAlias

from drunkard import Rules
from drunkard_proofs.prose import Basis, Text

if TYPE_CHECKING:
    from drunkard.questions.graph import StateGraph


class Answer(Protocol):
    """A game, a census, odds: whatever a question gave for some rules."""

    @property
    def rules(self) -> Rules: ...


Ground: TypeAlias = "Answer | StateGraph | Rules"
"""Bare rules stand for a statement that no single answer backs."""


def rules_of(ground: Ground) -> Rules:
    if isinstance(ground, Rules):
        return ground
    rules: Rules = ground.graph["rules"] if hasattr(ground, "graph") else ground.rules
    return rules


@dataclass(frozen=True, slots=True)
class Claim:
    """Text written from these grounds. The page adds how their rules differ from its own."""

    text: Text
    grounds: Sequence[Ground]
    varied: Sequence[str] = ()
    """The switches in which the grounds differ from each other. The text itself names these."""
    basis: Basis | None = None
    """What kind of numbers it holds, where it stands as a paragraph of a lesson."""


Said: TypeAlias = Text | Claim
"""Bare text holds under the rules of its page."""
