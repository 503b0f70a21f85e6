"""Verdicts that need no play: by `count_after`, or by the theorem on picking up in any order."""

from typing import Any

from drunkard.base.errors import LimitError
from drunkard.base.wording import counted
from drunkard.core.machine import machine
from drunkard.core.starts import Starts
from drunkard.core.steps import End
from drunkard.games.abilities import is_drunkard
from drunkard.games.war.rules import Rules
from drunkard.games.war.theorems import Coverage
from drunkard.jobs.running import Stop
from drunkard.questions.check.verdict import Verdict, verdict_on

_MOST_HANDS_SEARCHED = 5_000  # even to list more of them takes a while


def by_counting(starts: Starts) -> Verdict[Any] | None:
    rules = starts.model
    if not (isinstance(rules, Rules) and rules.count_after):
        return None
    reason = f"a game that is not over after {counted(rules.count_after, 'trick')} is stopped"
    finish = True if rules.has_choices else None
    return verdict_on(starts, "ends", "theorem", reason, can_always_finish=finish)


def by_theorem(starts: Starts) -> Verdict[Any]:
    reason = "the cards that are won can come up in any order, so an end is always in reach"
    if has_mixed_piles(starts):
        reason = "any card of a hand can come up next, so an end is always in reach"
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
    if has_mixed_piles(starts) and (starts.most_states or 0) > _MOST_HANDS_SEARCHED:
        return False
    try:
        return starts.at_most(most_steps) and _has_no_loop(starts, most_steps, out_of_time)
    except LimitError:
        return False


def has_mixed_piles(starts: Starts) -> bool:
    return is_drunkard(starts.model) and starts.model.winnings == "mixed"


def _has_no_loop(starts: Starts, most_steps: int, out_of_time: Stop) -> bool:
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
