"""How many games of a whole deck are endless, without "six beats ace" and with it."""

from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, floor

from drunkard import Rules, Simulation, simulate
from drunkard.backends.registry import PYTHON, choose
from drunkard.games.war.theorems import coverage
from drunkard.questions.wrap_effect import BothWays, both_ways
from drunkard_proofs.claim import Claim
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import Part, say
from drunkard_proofs.prose import Code, Table, Text

_GAMES, _GAMES_IN_PYTHON = 10_000, 200
_MOST_CARDS, _MOST_TRICKS = 54, 20_000


@lru_cache(maxsize=8)
def sampled(rules: Rules) -> BothWays[Simulation[Rules]]:
    """Always the same games, so that all the sheets of a class have the same figures."""
    games = _GAMES_IN_PYTHON if choose(rules, "rows", "sample") == PYTHON else _GAMES
    return both_ways(partial(simulate, games=games, max_tricks=_MOST_TRICKS), rules)


def whole_percent(count: int, total: int) -> str:
    percent = floor(Fraction(100 * count, total) + Fraction(1, 2))
    if 0 < count < total and percent in (0, 100):
        return "over 99%" if percent else "under 1%"
    return f"{percent}%"


def endless_share(sample: Simulation[Rules]) -> str:
    return whole_percent(sample.endless, sample.games)


def shares_table(samples: BothWays[Simulation[Rules]]) -> Table:
    rows: list[list[Text]] = []
    for way, sample in zip(["Without the rule", "With the rule"], samples, strict=True):
        low, high = sample.interval(sample.endless)
        range_ = f"{floor(100 * low)}% to {ceil(100 * high)}%"
        rows.append([way, f"{sample.endless:,}", endless_share(sample), range_])
    caption = f"Each row is {samples.without.games:,} shuffled deals."
    if undecided := sum(sample.undecided for sample in samples):
        caption += (
            f" In all, {undecided:,} of them had neither ended nor come back after "
            f"{_MOST_TRICKS:,} tricks, and the ranges allow for that."
        )
    return Table(["", "Endless games", "Share", "Range"], rows, caption, "sampled")


def under_own_rules(rules: Rules) -> list[Part]:
    """What the rule does in the game that the reader asked about, where that is soon known."""
    further = say(
        "The command @ tells more about the rules that you chose.",
        Code(command_line("report", rules)),
    )
    if rules.count_after:
        stopped = "The game that you chose does not need the rule, since the count ends it."
        return [Claim(stopped, [rules], ["wrap"]), further]
    if len(rules.deck.ranks) < 3 or rules.deck.size > _MOST_CARDS or rules.has_choices:
        return [further]
    ways = rules.replace(wrap=False), rules.replace(wrap=True)
    if rules.deterministic and Rules() not in ways:
        samples = sampled(ways[1])
        told = (
            "Here is the same count for the game that you chose, without and with the rule that "
            "its lowest card beats its highest."
        )
        return [Claim(told, samples, ["wrap"]), shares_table(samples), further]
    if all(coverage(way).applies for way in ways):
        told = (
            "The game that you chose does not need the rule: it ends with probability 1, whether "
            "or not its lowest card beats its highest."
        )
        return [Claim(told, ways, ["wrap"], "exact"), further]
    return [further]
