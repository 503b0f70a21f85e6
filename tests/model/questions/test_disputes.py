"""The disputes per game of a sample."""

import shutil
from collections import Counter
from dataclasses import replace

import pytest
from tests.support import SAMPLES

import drunkard
from drunkard import Beggar, Rules
from drunkard.core.chance import game_seed


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize(
    "switches", [{}, {"pickup": "random", "players": 3}, {"winnings": "mixed"}, {"count_after": 5}]
)
def test_they_are_the_further_battles_of_each_game_that_ends(switches, engine):
    rules = Rules().replace(deck="4x3", **switches)
    games = (drunkard.play(rules, seed=game_seed(7, number)) for number in range(100))
    expected = Counter(
        sum(len(trick.battles) - 1 for trick in game.trace())
        for game in games
        if game.outcome != "endless"
    )
    sample = drunkard.simulate(rules, games=100, seed=7, engine=engine)
    assert sample.disputes == expected
    assert sample.mean_disputes == sum(expected.elements()) / expected.total()
    assert sample.disputes_interval.low < sample.mean_disputes < sample.disputes_interval.high


@pytest.mark.parametrize(
    ("deal", "disputes"),
    [("7 8 A / 7 8 K", 1), ("7 8 9 10 A / 7 8 9 10 K", 2), ("7 8 A / 7 8", 0)],
)
def test_a_double_war_is_two_and_one_that_cannot_be_fought_is_none(cli, deal, disputes):
    answer = cli("simulate --json", deal).json
    assert answer["mean_disputes"] == disputes
    assert answer["intervals"]["mean_disputes"] == [disputes, disputes]
    assert f"It has {disputes} dispute" in cli("simulate", deal).out


@pytest.mark.parametrize("tie", ["coin", "discard", "return"])
def test_other_ties_are_no_disputes(tie):
    sample = drunkard.simulate(Rules().replace(deck="4x2", tie=tie), games=50)
    assert (sample.mean_disputes, sample.disputes_interval) == (0, (0, 0))


def test_seeing_none_does_not_prove_that_there_are_none():
    sample = drunkard.simulate(Rules().replace(deck="4x2"), games=50)
    assert replace(sample, disputes={0: 50}).disputes_interval is None


def test_another_game_has_none():
    assert drunkard.simulate(Beggar(), games=5).mean_disputes is None


def test_a_checkpoint_keeps_them_and_an_old_one_leaves_them_unknown(cli, tmp_path):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    shutil.copy(SAMPLES / "checkpoint-format-1-sampling.json", old)
    command = "simulate --deck 4x2 --json --checkpoint"
    resumed, fresh = cli(command, old).json, cli(command, new).json
    assert resumed["mean_tricks"] == fresh["mean_tricks"]
    assert (resumed["mean_disputes"], resumed["intervals"]["mean_disputes"]) == (None, None)
    assert cli(command, new).json["mean_disputes"] == fresh["mean_disputes"] > 0
    assert "disputes are unknown" in cli("simulate --deck 4x2 --checkpoint", old).out
