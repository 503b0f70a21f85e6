"""The rule sets that explain some rows, and those that come nearest."""

from collections.abc import Iterator, Sequence
from math import inf

from drunkard.base import limits
from drunkard.core.runs import Run
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Progress
from drunkard.notation.observed import Observed
from drunkard.questions.fitting.program_reports import Counting
from drunkard.questions.fitting.replay_cache import CALLED_OFF, Bench
from drunkard.questions.fitting.rows import Row
from drunkard.questions.fitting.rule_space import Change, Space, combinations, size

_MOST_STEMS_TRIED = 300


class Search:
    """A stem is a rule set but for `short`. One game often rules out all of a stem's rule sets."""

    def __init__(self, rules: Rules, rows: Sequence[Row], counting: Counting, engine: str) -> None:
        self.bench, self.counting, self.engine = Bench(rules, engine), counting, engine
        most = limits.FITTED_TRICKS if self.bench.compiled else limits.FITTED_TRICKS_IN_PYTHON
        self.rows = sorted(rows, key=lambda row: counting.tricks_to_play(row.observed, most))
        for _, piles, observed in self.rows:
            self.bench.deals.append((piles, counting.tricks_to_play(observed, most)))

    def _games(self, change: Change) -> Iterator[tuple[Observed, Run]]:
        return zip((row.observed for row in self.rows), self.bench.runs(change), strict=True)

    def unrefuted(
        self, space: Space, counting: Counting | None = None, progress: Progress | None = None
    ) -> Iterator[Change]:
        """The rule sets that miss no row."""
        counting, (stems, endings) = counting or self.counting, _parted(space)
        for done, stem in enumerate(combinations(stems)):
            if progress:
                progress(done, size(stems))
            if all(counting.may_agree(*game) for game in self._games({**stem, **CALLED_OFF})):
                for change in (stem | ending for ending in combinations(endings)):
                    if all(counting.agrees(*game) is not False for game in self._games(change)):
                        yield change

    def lines(self, change: Change, verdict: bool | None) -> tuple[int, ...]:
        """The lines that these rules agree with, miss, or leave undecided."""
        games = zip(self.rows, self._games(change), strict=True)
        return tuple(
            sorted(row.line for row, game in games if self.counting.agrees(*game) is verdict)
        )

    def nearest(self, space: Space) -> tuple[list[Change], bool]:
        """The rule sets that miss the fewest rows, and whether none can miss fewer."""
        stems, endings = _parted(space)
        ranked = sorted(
            ((self._prospects(stem), stem) for stem in combinations(stems)), key=lambda one: one[0]
        )
        best, found, tried = inf, list[Change](), set()
        for (surely_missed, _), stem in ranked:
            if surely_missed > best:
                break
            tried.add(self.bench.essence({**stem, "short": "earlier"}))
            if len(tried) > _MOST_STEMS_TRIED:
                return found, surely_missed == best
            for change in (stem | ending for ending in combinations(endings)):
                missed = len(self.lines(change, False))
                if missed < best:
                    best, found = missed, []
                if missed == best:
                    found.append(change)
        return found, True

    def _prospects(self, stem: Change) -> tuple[int, int]:
        games = list(self._games({**stem, **CALLED_OFF}))
        surely_missed = sum(not self.counting.may_agree(*game) for game in games)
        return surely_missed, -sum(bool(self.counting.agrees(*game)) for game in games)


def _parted(space: Space) -> tuple[Space, Space]:
    endings = {key: values for key, values in space.items() if key in CALLED_OFF}
    return {key: values for key, values in space.items() if key not in endings}, endings
