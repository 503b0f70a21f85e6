"""How a program reports a game, and whether a row of its file is that report."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted, suggest
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN, Run
from drunkard.notation.observed import Observed

Count: TypeAlias = Literal["tricks", "tricks+1", "tricks-1", "battles", "battles+1", "battles-1"]
COUNTS: tuple[Count, ...] = get_args(Count)
_OFFSETS = {count: int(count[-2:]) if count.endswith("1") else 0 for count in COUNTS}


@dataclass(frozen=True, slots=True)
class Counting:
    count: Count = "tricks"
    """What the column of tricks holds."""
    stops_after: int | None = None
    """The count at which the program gives a game up, whatever it then reports."""

    def __post_init__(self) -> None:
        if self.count not in COUNTS:
            raise InputError(f"count is {quoted(self.count)}; {suggest(self.count, COUNTS)}")
        if self.stops_after is not None and not 1 <= self.stops_after <= limits.TRICKS:
            raise InputError(
                f"stops_after is {quoted(self.stops_after)}; choose from 1 to {limits.TRICKS:,}"
            )

    def length(self, run: Run) -> int:
        played = run.counted if self.count.startswith("battles") else run.steps
        return played + _OFFSETS[self.count]

    def tricks_to_play(self, row: Observed, most: int) -> int:
        """Enough to judge the row, however it counts; `most` where nothing bounds its game."""
        known = self.stops_after if row.tricks is None else row.tricks
        return most if known is None else min(known + 2, max(most, limits.FITTED_TRICKS))

    def agrees(self, row: Observed, run: Run) -> bool | None:
        """None if the game was not played far enough to tell."""
        if self.stops_after and (run.outcome == ENDLESS or self.length(run) >= self.stops_after):
            if row.tricks is not None:
                return row.tricks >= self.stops_after
            if run.outcome >= ENDLESS or self.length(run) > self.stops_after:
                return True  # it may even name a winner, by the cards held
            if row.outcome == "endless":
                return True
        if run.outcome == UNKNOWN:
            return False if row.tricks is not None and row.tricks <= self.length(run) else None
        if run.outcome == ENDLESS:
            return row.outcome == "endless"
        ended = ("draw", None) if run.outcome == DRAW else ("win", run.outcome + 1)
        same_end = row.outcome is None or (row.outcome, row.winner) == ended
        return same_end and row.tricks in (None, self.length(run))

    def may_agree(self, row: Observed, called_off: Run) -> bool:
        """Whether some rule for running short could agree, given the game that it calls off."""
        if called_off.outcome != DRAW:
            return self.agrees(row, called_off) is not False
        stopped = self.stops_after and row.tricks and row.tricks >= self.stops_after
        return bool(stopped) or row.tricks is None or row.tricks >= self.length(called_off)

    def report(self, run: Run) -> tuple[int, int | None]:
        """The outcome and the count that the program would give."""
        if run.outcome == ENDLESS or (self.stops_after and self.length(run) >= self.stops_after):
            return ENDLESS, None
        return run.outcome, self.length(run)
