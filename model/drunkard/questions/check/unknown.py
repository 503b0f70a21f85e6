"""The verdict `unknown`, with what each method came to."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from drunkard.backends.numbered_games import Loops
from drunkard.base import limits
from drunkard.base.statistics import share_interval
from drunkard.base.wording import counted
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.games.abilities import is_drunkard
from drunkard.games.war.pickup import FIXED_PICKUPS
from drunkard.games.war.theorems import coverage
from drunkard.questions.check.by_theorem import why_no_theorem
from drunkard.questions.check.verdict import Verdict, verdict_on

if TYPE_CHECKING:
    from drunkard.backends.search.findings import Findings


def unknown_after(
    starts: Starts, sampled: Loops, can_always_finish: bool | None, built: "Findings | None" = None
) -> Verdict[Any]:
    model, tried = starts.model, []
    if is_drunkard(model) and not model.deterministic and coverage(model, starts).unmet:
        tried.append(why_no_theorem(coverage(model, starts)))
    tried.append("Exhaustion: there are too many deals or positions for the budget.")
    tried.append(_sampling_tried(model, sampled))
    if built is not None:
        tried += _construction_tried(built)
    below = None
    if not (model.has_choices or starts.chosen):  # or the share would depend on the players
        below = share_interval(0, sampled.games, sampled.undecided).high
    return verdict_on(
        starts,
        verdict="unknown",
        method="none",
        reason="the search stopped with no proof and no endless deal",
        tried=tuple(tried),
        endless_share_below=below,
        can_always_finish=can_always_finish,
        engine=sampled.engine,
    )


def _sampling_tried(model: Model, sampled: Loops) -> str:
    games = counted(sampled.games, "random game")
    if is_drunkard(model) and model.has_choices:
        games = f"{games} with {FIXED_PICKUPS[0]} for every free pickup"
    if sampled.undecided:
        return (
            f"Sampling: of {games}, none was proven endless, and {sampled.undecided:,} were "
            f"undecided after {limits.CHECKED_TRICKS:,} tricks."
        )
    return f"Sampling: of {games}, none was proven endless, and all ended."


def _construction_tried(found: "Findings") -> Iterator[str]:
    patterns = counted(found.patterns, "promising pattern")
    if found.patterns and found.loops:
        yield (
            f"Construction: of {patterns} of tricks, {found.loops:,} can loop, but no deal was "
            "found whose game shows it."
        )
    elif found.patterns:
        yield (
            f"Construction: of {patterns} of tricks, no way was found to lay the deck's cards "
            "into one."
        )
    elif found.buildings:
        yield "Construction: no pattern of tricks was found that could repeat for ever."
    if found.stackings:
        yield f"Stacking: {counted(found.blocks, 'small loop')} found; no stack fits the deck."
