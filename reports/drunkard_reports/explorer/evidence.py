"""The samples and the verdict that the answers rest on.

All work is counted, and none is timed, so one address gives one answer on any device.
"""

from functools import lru_cache, partial
from typing import Any

from drunkard import Rules, Simulation, Verdict, simulate
from drunkard.backends.registry import PYTHON, choose
from drunkard.base import limits
from drunkard.base.rounding import one_digit
from drunkard.base.wording import counted
from drunkard.core.model import switches_of
from drunkard.games.war.equivalence import essence
from drunkard.jobs.running import Execution
from drunkard.questions.check.methods import Check
from drunkard.questions.starting import starts_of
from drunkard_proofs.command_line import command_line
from drunkard_reports.explorer.reply import Reply, Request, too_large

_TRIAL_GAMES, _MOST_GAMES = 1000, 20_000
_TRICKS_IN_A_SAMPLE = 10**7
_PYTHON_IS_SLOWER = 50
_CHECK_SIZE = 4
"""As seconds of a computer. It sets how many deals or positions are tried, and no clock is read."""


def _as_sampled(rules: Rules) -> Rules:
    """One game gets one sample, or its noise would show as an effect.

    Of the switches that can be proved to change nothing, only the lead changes how luck falls.
    """
    plain = rules.replace(lead="fixed")
    is_same = essence(switches_of(plain)) == essence(switches_of(rules))
    return plain if is_same and not rules.deterministic else rules


def _played(rules: Rules, deal: str | None, games: int, **options: Any) -> Simulation:
    # Even a few games go to the fastest engine, since the page asks for many such samples.
    if (engine := choose(rules, "rows", "sample")) == PYTHON:
        games = max(_TRIAL_GAMES, games) // _PYTHON_IS_SLOWER
    # A game's length grows as the square of the deck, but a loop lasts until the count.
    enough = max(1000, one_digit(4 * rules.deck.size**2), rules.count_after or 0)
    tricks = min(limits.BROWSER_TRICKS, enough)
    options |= {"games": games, "max_tricks": tricks, "engine": engine.name}
    return simulate(_as_sampled(rules), deal, any_order=bool(deal), **options)


@lru_cache(maxsize=256)
def trial(rules: Rules) -> Simulation:
    """A few games, for a first idea of their length."""
    return _played(rules, None, _TRIAL_GAMES)


@lru_cache(maxsize=64)
def sample_of(request: Request, hands: str | None = None) -> Simulation:
    """Fewer games are played where they are long. `hands` is a deal whose piles are shuffled."""
    first = trial(request.rules)
    tricks = sum(length * games for length, games in first.lengths.items())
    # A loop is mostly proven long before the limit.
    tricks += first.max_tricks * (first.undecided + first.endless // 10)
    games = one_digit(min(_MOST_GAMES, _TRICKS_IN_A_SAMPLE * first.games / max(1, tricks)))
    progress = partial(request.report, f"Playing {counted(games, 'game')}")
    return _played(request.rules, hands, games, progress=progress)


def sample_command(sample: Simulation, hands: str | None = None) -> str:
    flags = ["--games", str(sample.games), "--max-tricks", str(sample.max_tricks)]
    if hands:
        flags.append("--any-order")
    return command_line("simulate", sample.rules, *flags, deal=hands)


@lru_cache(maxsize=64)
def verdict_of(request: Request) -> Verdict:
    progress = partial(request.report, "Looking for an endless game, or a proof that there is none")

    def checked(deal: str | None) -> Verdict:
        progress(0, 0)
        starts, alone = starts_of(request.rules, deal), Execution(threads=1, progress=progress)
        return Check(starts, _CHECK_SIZE, lambda: False, 0, "auto", alone, rounds=1).verdict()

    verdict = checked(None)
    # The sample has more games than the search tries.
    if verdict.verdict == "unknown" and (seen := sample_of(request).endless_example):
        found = checked(seen)
        return found if found.verdict == "endless" else verdict
    return verdict


def too_many_cards(rules: Rules, command: str) -> Reply | None:
    if rules.deck.size <= (most := limits.BROWSER_SAMPLED_CARDS):
        return None
    reason = f"this page samples games of up to {most} cards, and the deck has {rules.deck.size:,}"
    return too_large(reason, command_line(command, rules))


def too_many_ranks(rules: Rules, command: str) -> Reply | None:
    if (ranks := len(rules.deck.ranks)) <= (most := limits.BROWSER_RANKS):
        return None
    reason = f"this page takes up to {most} different ranks, and the deck has {ranks:,}"
    return too_large(reason, command_line(command, rules))
