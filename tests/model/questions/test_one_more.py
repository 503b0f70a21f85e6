"""The worth of one more card, against its definition played out deal by deal."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import drunkard
from drunkard import InputError, Interval, real_values
from drunkard.backends.registry import PYTHON
from drunkard.jobs.running import Execution
from drunkard.questions.one_more import sampled_one_more
from drunkard.questions.real_values import fitted_values
from drunkard.questions.simulate import sampling
from drunkard.questions.starting import starts_of


def by_definition(rules, deal):
    names = rules.deck.ranks

    @cache
    def score(*piles):
        if not piles[1]:
            return int(rules.goal == "collect")
        wins = drunkard.odds(rules, [[names[card] for card in pile] for pile in piles]).wins
        return (1 + wins[0] - wins[1]) / 2

    rises, ways = defaultdict(Fraction), defaultdict(int)
    for position, weight in starts_of(rules, deal).weights.items():
        own, other = position.piles
        for at, place in product(range(len(other)), range(len(own) + 1)):
            after = score((*own[:place], other[at], *own[place:]), other[:at] + other[at + 1 :])
            rises[names[other[at]]] += weight * (after - score(own, other))
            ways[names[other[at]]] += weight
    return {name: rules.deck.size * rise / ways[name] for name, rise in rises.items()}


SMALL_GAMES = [
    ("3x2", None, {}),
    ("5x1", None, {"wrap": False}),  # some games are endless
    ("5x1", None, {"extra": "aside", "goal": "giveaway"}),
    ("3x1", None, {}),  # seat 2 is left with no card
    ("3x1", None, {"goal": "giveaway", "pickup": "random"}),
    ("3x2", "? ? / ...", {"tie": "discard"}),
    ("3x2", "3 3 ? / ...", {"short": "draw"}),  # seat 2 holds no 3
    ("3x2", "? 1 / 2 ? ?", {"tie": "return"}),  # the deals are not equally likely
    ("4x2", "? ? / ?", {"goal": "giveaway"}),
    ("5x1", "? ? / ? ?", {"pickup": "winner"}),
    ("4x2", "4 1 2 / 3 3 1", {"lead": "rotate"}),
    ("4x1", None, {"bias": "1/3"}),
    ("4x1", "1 / ...", {"pickup": "seat+random", "wrap": False}),
    ("4x1", "? 4 / ...", {"winnings": "side-shuffled"}),
    ("2x2", None, {"tie": "coin", "wrap": False}),
    ("3x2", None, {"winnings": "mixed", "tie": "discard"}),
    ("3x2", "1 ? / ...", {"winnings": "mixed", "goal": "giveaway"}),
    ("3x2", "3 3 / ...", {"winnings": "mixed", "tie": "coin"}),
    ("3x2", "... / ?", {"winnings": "mixed"}),
    ("5x1", None, {"winnings": "mixed", "extra": "aside"}),
]


@pytest.mark.parametrize(("deck", "deal", "switches"), SMALL_GAMES)
def test_it_is_exact_for_small_games_and_a_sample_agrees(deck, deal, switches):
    rules = drunkard.rules(deck=deck, **switches)
    real = real_values(rules, deal)
    assert real.one_more == by_definition(rules, deal)
    assert (real.games, real.deal, real.real_values is None) == (None, deal, bool(deal))
    assert real.endless_share == drunkard.odds(rules, deal).endless
    sample = real_values(rules, deal, games=40_000).one_more
    assert list(sample) == list(real.one_more)
    for rank, (low, high) in sample.items():
        assert abs((low + high) / 2 - real.one_more[rank]) < high - low < 0.3


@pytest.mark.parametrize(
    ("deck", "deal", "switches", "games"),
    [
        ("4x2", None, {}, 3000),
        ("4x2", "4 ? 1 / ...", {}, 3000),
        ("4x3", "? / ...", {"winnings": "mixed"}, 1000),
        ("8x1", "2 / ...", {"wrap": False}, 30),  # seat 1 hardly ever wins
    ],
)
def test_intervals_hold_the_exact_value_as_often_as_they_say(deck, deal, switches, games):
    starts = starts_of(drunkard.rules(deck=deck, **switches), deal)
    exact, hits = real_values(starts.model, deal).one_more, []
    for seed in range(200):
        job = sampling(starts, games, seed, engine="compiled")
        intervals, _ = sampled_one_more(job, Execution(threads=1))
        hits += [low <= exact[rank] <= high for rank, (low, high) in intervals.items()]
    assert 0.92 < sum(hits) / len(hits) <= (0.985 if games > 100 else 1)


@pytest.mark.parametrize("deal", [None, "4 ? / ..."])
def test_one_seed_is_one_sample_on_every_engine(deal):
    starts = starts_of(drunkard.rules(deck="4x2", pickup="random"), deal)
    plain, compiled = (sampling(starts, 100, 7, engine=name) for name in ("python", "compiled"))
    assert plain.engine == PYTHON != compiled.engine
    assert sampled_one_more(plain, Execution()) == sampled_one_more(compiled, Execution())


def test_undecided_games_widen_the_intervals():
    real = real_values(drunkard.Rules(), "A ... / ...", games=500, max_tricks=1)
    assert set(real.one_more.values()) == {Interval(-36, 36)}


def test_the_fit_alone_is_the_same_fit():
    fitted = fitted_values(drunkard.Rules(), games=500, seed=2)
    assert fitted.one_more is None
    assert fitted.real_values == real_values(drunkard.Rules(), games=500, seed=2).real_values


def test_more_players_have_no_worth_of_one_more_card():
    rules = drunkard.rules(deck="3x2")
    assert real_values(rules, "... / ... / ...").one_more is None
    with pytest.raises(InputError, match="for two players"):
        real_values(rules, "3 / ... / ...")
