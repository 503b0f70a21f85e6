"""A verdict, and the evidence that it carries."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from drunkard.base.display import Displayable
from drunkard.core.starts import Starts
from drunkard.games.war.rules import AnyGame
from drunkard.questions.check.certificate import verdict_certificate
from drunkard.questions.check.witness import Witness, witness_of
from drunkard.questions.play import Game
from drunkard.questions.starting import starts_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict(Displayable, Generic[AnyGame]):
    """Whether every game ends: from every deal of the deck, or from those that fit `deal`."""

    rules: AnyGame
    verdict: Literal["ends", "ends-almost-surely", "endless", "unknown"]
    method: Literal["exhaustion", "theorem", "sampling", "construction", "publication", "none"]
    reason: str
    witness: Witness | None = None
    stored: bool = False
    """Whether the witness came with the package. It has been replayed all the same."""
    can_always_finish: bool | None = None
    """With a free pickup: whether, wherever the game stands, some choices lead to an end."""
    tried: tuple[str, ...] = ()
    endless_share_below: float | None = None
    """With `unknown`: the top of a sampled confidence interval for the share of endless games."""
    engine: str = field(default="python", compare=False)
    _starts: Starts | None = field(default=None, repr=False, compare=False)

    @property
    def deal(self) -> str | None:
        """The deal as typed, or None where the verdict is on every deal."""
        return self._starts.text if self._starts else None

    def certificate(self) -> dict[str, object]:
        """The evidence, as JSON holds it. `LimitError` if there is none, or it is too large."""
        starts = self._starts or starts_of(self.rules)
        return verdict_certificate(starts, self.verdict, self.witness)


@dataclass(frozen=True, slots=True)
class Verdicts(Displayable, Generic[AnyGame]):
    """A verdict for each variant of `rules`."""

    rules: AnyGame
    varied: tuple[str, ...]
    """The switches in which the rows differ."""
    rows: tuple[Verdict[AnyGame], ...]
    skipped: tuple[str, ...] = ()
    """Each combination that is no game, with the reason."""


def endless(starts: Starts, method: str, reason: str, game: Game[Any], **more: Any) -> Verdict[Any]:
    witness = witness_of(starts.model, game)
    return verdict_on(starts, "endless", method, reason, witness=witness, **more)


def verdict_on(starts: Starts, verdict: Any, method: Any, reason: str, **more: Any) -> Verdict[Any]:
    return Verdict(
        rules=starts.model, verdict=verdict, method=method, reason=reason, _starts=starts, **more
    )
