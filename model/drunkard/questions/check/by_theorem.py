"""What the theorem on picking up in any order adds to a verdict."""

from typing import Any

from drunkard.base import limits
from drunkard.core.machine import machine
from drunkard.core.starts import Starts
from drunkard.core.steps import End
from drunkard.games.war.theorems import Coverage
from drunkard.jobs.running import Stop
from drunkard.questions.check.verdict import Verdict, verdict_on


def by_theorem(starts: Starts) -> Verdict[Any]:
    reason = "the cards that are won can come up in any order, so an end is always in reach"
    return verdict_on(starts, "ends-almost-surely", "theorem", reason)


def why_no_theorem(covered: Coverage) -> str:
    nearest = " and ".join(
        f"no {key}" if value is None else f'{key} "{value}"'
        for key, value in covered.nearest.items()
    )
    return (
        f"The theorem on random pickup does not apply: {'; '.join(covered.unmet)}. "
        f"The nearest rules that it proves to end have {nearest}."
    )


def never_repeats(starts: Starts, most_steps: int, out_of_time: Stop) -> bool:
    """Whether exhaustion would prove more than the theorem. It stops at the first loop."""
    if not starts.at_most(min(most_steps, limits.POSITIONS)):
        return False
    path: dict[Any, None] = {}
    cleared, waiting = set(), [iter(starts.weights)]
    for _ in range(most_steps):
        position = next(waiting[-1], None)
        if position in path or out_of_time():
            return False
        if position is None:
            if not path:
                return True
            cleared.add(path.popitem()[0])
            waiting.pop()
        elif position not in cleared:
            path[position] = None
            steps = machine(starts.model).moves(position)
            waiting.append(after for _, after, _ in steps if not isinstance(after, End))
    return False
