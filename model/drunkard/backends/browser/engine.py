"""Samples that sampler.mjs deals, plays and counts. array_batch.py does the same with kernels.

Whoever runs Python in a browser offers that script as the module `drunkard_sampler`.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import Any

from drunkard.backends import python, rule_tables
from drunkard.backends.registry import SAMPLER_MODULE, Engine
from drunkard.backends.tally import Tally
from drunkard.core.runs import Run
from drunkard.core.starts import Row
from drunkard.games.dealing import Dealing
from drunkard.games.war.deadlock import can_deadlock, stops_at_a_dropout
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import shuffles_winnings


@dataclass(frozen=True, slots=True)
class _Rows:
    """The deals of some games of a sample. Python deals only the few that it is asked for."""

    deals: Dealing
    seed: int
    first: int
    count: int

    def __getitem__(self, game: int) -> Row:
        [row], _ = python.dealt(self.deals, self.seed, self.first + game, 1)
        return row


@dataclass(frozen=True, slots=True)
class _Runs:
    """Their games, which are played when they are counted or listed."""

    request: str

    def ask(self, function: str) -> Any:
        return json.loads(getattr(import_module(SAMPLER_MODULE), function)(self.request))

    def __iter__(self) -> Iterator[Run]:
        return map(Run._make, self.ask("play"))


def serves(rules: Rules) -> bool:
    return all(pickup.known for pickup in rule_tables.pickups(rules))


def dealt(deals: Dealing, seed: int | None, first: int, count: int) -> tuple[_Rows, None]:
    assert seed is not None  # the registry gives this engine no work but samples
    return _Rows(deals, seed, first, count), None


def play(
    engine: Engine, deals: Dealing, rows: _Rows, seeds: None, most: int, periods: bool = False
) -> _Runs:
    request = {
        "rules": _tables(deals.model),
        "limits": {"maxTricks": most, "deadlocks": can_deadlock(deals.model) and not periods},
        "deals": {
            "template": [card or 0 for card in deals.template],
            "sizes": deals.sizes,
            "unknown": deals.unknown,
            "pool": deals.pool,
            "hands": [(hand.start, hand.stop) for hand in deals.hands],
        },
        "seed": str(rows.seed),  # a number of JavaScript has too few bits
        "first": rows.first,
        "count": rows.count,
    }
    return _Runs(json.dumps(request))


def tally(rows: _Rows, runs: _Runs, disputes: bool = False) -> Tally:
    counts = runs.ask("tally")
    if not disputes:
        del counts["disputes"]
    longest = {outcome: (tricks, rows[game]) for outcome, (tricks, game) in counts.pop("longest")}
    counters: dict[str, Any] = {name: Counter(dict(pairs)) for name, pairs in counts.items()}
    return Tally(**counters, longest=longest, covered=rows.count)


@lru_cache(maxsize=64)
def _tables(rules: Rules) -> dict[str, object]:
    # Winnings that are shuffled are sorted first, so any plain order will do.
    gathering = replace(rules, pickup="seat", bias=None) if shuffles_winnings(rules) else rules
    return {
        "ranks": len(rules.deck.ranks),
        "players": rules.players,
        "upsets": rule_tables.upsets(rules),
        "pickups": [pickup._asdict() for pickup in rule_tables.pickups(gathering)],
        "headsBelow": rule_tables.heads_below(rules),
        "coinDecides": rules.bias not in (0, 1),
        "threeWay": rules.three_way,
        "tie": rules.tie,
        "stake": min(rules.face_down, rules.deck.size) + 1,
        "dispute": rules.dispute,
        "short": rules.short,
        "lead": rules.lead,
        "sideShuffled": rules.winnings == "side-shuffled",
        "mixed": rules.winnings == "mixed",
        "giveaway": rules.goal == "giveaway",
        "redeals": rules.after_out == "redeal",
        "stopsAtADropout": stops_at_a_dropout(rules),
        "extraAside": rules.extra == "aside",
        "countAfter": rules.count_after,
    }
