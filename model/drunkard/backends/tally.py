"""What a set of games came to. Tallies of chunks merge into the tally of a job."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from drunkard.base.errors import InputError
from drunkard.core.machine import machine
from drunkard.core.model import Model, name_of
from drunkard.core.runs import ENDLESS
from drunkard.core.starts import Row, Starts
from drunkard.games.abilities import can_be_stored, plays_tricks_of_drunkard
from drunkard.jobs.running import Execution, Job


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts are Python integers, so they pass 64 bits."""

    outcomes: Counter[int] = field(default_factory=Counter)
    longest: dict[int, tuple[int, Row]] = field(default_factory=dict)
    """For each outcome: the length of its longest game, and that game's row."""
    lengths: Counter[int] = field(default_factory=Counter)
    periods: Counter[int] = field(default_factory=Counter)
    covered: int = 0
    """The deals accounted for, or the final positions in a backward search."""
    disputes: Counter[int] = field(default_factory=Counter)
    """The games that ended, by their disputes. Games whose disputes nobody counted are missing."""

    def __add__(self, later: "Tally") -> "Tally":
        longest, lengths = dict(self.longest), self.lengths.copy()
        lengths.update(later.lengths)  # quicker than adding them
        for outcome, record in later.longest.items():
            if outcome not in longest or record[0] > longest[outcome][0]:
                longest[outcome] = record
        return Tally(
            self.outcomes + later.outcomes,
            longest,
            lengths,
            self.periods + later.periods,
            self.covered + later.covered,
            self.disputes + later.disputes,
        )

    def example(self, starts: Starts, outcome: int | None) -> str | None:
        """The deal of the longest game with this outcome, if there was one."""
        return starts.show(self.longest[outcome][1]) if outcome in self.longest else None

    @property
    def slowest(self) -> int | None:
        """The outcome of the longest game that ended, if any did."""
        ending = sorted(outcome for outcome in self.longest if outcome < ENDLESS)
        return max(ending, key=lambda outcome: self.longest[outcome][0], default=None)

    def to_json(self) -> object:
        tables = ("outcomes", "longest", "lengths", "periods")
        stored = {name: sorted(getattr(self, name).items()) for name in tables}
        if self.disputes:
            stored["disputes"] = sorted(self.disputes.items())
        return {**stored, "covered": self.covered}

    @staticmethod
    def from_json(stored: Any) -> "Tally":
        counts = {name: Counter(dict(stored[name])) for name in ("outcomes", "lengths", "periods")}
        counts["disputes"] = Counter(dict(stored.get("disputes", ())))
        longest = {outcome: (tricks, tuple(row)) for outcome, (tricks, row) in stored["longest"]}
        return Tally(**counts, longest=longest, covered=stored["covered"])


def has_disputes(game: Model) -> bool:
    """Whether a trick can have further battles. Each of them counts as one dispute."""
    return plays_tricks_of_drunkard(game) and game.tie == "dispute" and not game.deck.distinct


@dataclass(frozen=True)
class TallyJob(Job[Tally]):
    """What every job that counts games shares. Its subclasses say what a chunk is."""

    starts: Starts
    empty = Tally()

    @property
    @abstractmethod
    def method(self) -> str:
        """Names the chunks in a checkpoint, so it must change whenever their meaning does."""

    @property
    def model(self) -> Any:
        return self.starts.model

    @property
    def identity(self) -> dict[str, object]:
        return {"rules": machine(self.model).to_json(), "method": self.method}

    def checked(self, execution: Execution, in_python: bool) -> Execution:
        """The execution as this job can use it. Python gains nothing from threads."""
        if (execution.checkpoint or execution.scheduler) and not can_be_stored(self.model):
            raise InputError(
                f"a checkpoint or a cluster cannot tell whether the code of {name_of(self.model)} "
                "has changed, so they serve only the games that come with drunkard"
            )
        return replace(execution, threads=1) if in_python else execution
