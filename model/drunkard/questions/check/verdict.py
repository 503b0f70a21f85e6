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
    """Whether every game ends: from every deal of the deck, or from those that fit `deal`.

    Attributes:
        rules: The rules that this holds for.
        verdict: `"ends"`, `"ends-almost-surely"`, `"endless"` or `"unknown"`.
        method: How that was found: `"exhaustion"`, `"theorem"`, `"sampling"`, `"construction"`,
            `"publication"` or `"none"`.
        reason: The same as a sentence.
        witness: For `"endless"`, the `Witness`: a game that never ends.
        stored: Whether the witness came with the package. It has been replayed all the same.
        can_always_finish: If players choose: whether, wherever the game stands, some choices lead
            to an end.
        tried: For `"unknown"`, what was tried.
        endless_share_below: For `"unknown"`, the top of a sampled 95% interval for the share of
            endless games.
        engine: The engine that was used.
    """

    rules: AnyGame
    verdict: Literal["ends", "ends-almost-surely", "endless", "unknown"]
    method: Literal["exhaustion", "theorem", "sampling", "construction", "publication", "none"]
    reason: str
    witness: Witness | None = None
    stored: bool = False
    can_always_finish: bool | None = None
    tried: tuple[str, ...] = ()
    endless_share_below: float | None = None
    engine: str = field(default="python", compare=False)
    _starts: Starts | None = field(default=None, repr=False, compare=False)

    @property
    def deal(self) -> str | None:
        """The deal as typed, or None where the verdict is on every deal."""
        return self._starts.text if self._starts else None

    def certificate(self) -> dict[str, object]:
        """The evidence for the verdict, which `drunkard_proofs.verify` can check.

        Returns:
            A dictionary in the format of docs/reference/certificates.md.

        Raises:
            LimitError: There is no evidence, or it is too large.
        """
        starts = self._starts or starts_of(self.rules)
        return verdict_certificate(starts, self.verdict, self.witness)


@dataclass(frozen=True, slots=True)
class Verdicts(Displayable, Generic[AnyGame]):
    """A verdict for each variant of some rules.

    Attributes:
        rules: The rules that were varied.
        varied: The switches in which the rows differ.
        rows: The `Verdict` of each variant.
        skipped: Each combination that is no game, with the reason.
    """

    rules: AnyGame
    varied: tuple[str, ...]
    rows: tuple[Verdict[AnyGame], ...]
    skipped: tuple[str, ...] = ()


def endless(
    starts: Starts, method: str, reason: str, game: Game[Any], seed: int = 0, **more: Any
) -> Verdict[Any]:
    witness = witness_of(starts.model, game, seed)
    if witness.deadlock is not None and starts.model.has_choices:
        more["can_always_finish"] = False
    return verdict_on(starts, "endless", method, reason, witness=witness, **more)


def verdict_on(starts: Starts, verdict: Any, method: Any, reason: str, **more: Any) -> Verdict[Any]:
    return Verdict(
        rules=starts.game, verdict=verdict, method=method, reason=reason, _starts=starts, **more
    )
