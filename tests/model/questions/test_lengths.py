"""How long games take, and which change of rule shortens them."""

import csv
from collections import Counter
from fractions import Fraction
from math import inf
from statistics import median_low

import numpy as np
import pytest
from hypothesis import given, strategies as st

import drunkard
from drunkard import Rules
from drunkard.core.model import switches_of
from drunkard.core.runs import ENDLESS, run
from drunkard.games.dealing import all_deals
from drunkard.games.war.equivalence import essence
from drunkard.games.war.pickup import PICKUPS
from drunkard.questions.lengths import sampled_length
from drunkard.questions.variants import USUAL_VALUES
from support import any_game

SMALL = Rules().replace(deck="5x1")
FIXED = [name for name, pickup in PICKUPS.items() if pickup.decided_by == "rule"]


def lengths_of(rules):
    games = (drunkard.play(rules, deal) for deal in all_deals(rules))
    return [game.tricks or inf for game in games]


def test_exact_lengths_are_those_of_playing_every_deal():
    for row in drunkard.compare(SMALL, vary=["wrap", "pickup"], within=6, games=50).rows:
        if row.rules.deterministic:
            lengths = lengths_of(row.rules)
            ended = [tricks for tricks in lengths if tricks != inf]
            assert row.length.basis == "exact"
            assert row.length.mean == Fraction(sum(ended), len(ended))
            assert row.length.median == median_low(lengths)
            assert row.length.share_within == Fraction(sum(n <= 6 for n in lengths), 120)
        else:
            assert row.length.basis == "sampled"


def test_the_sampled_median_counts_endless_games_and_its_interval_holds_the_truth():
    rules = Rules().replace(deck="7x1", wrap=False, pickup="winner")
    truth = drunkard.compare(rules, vary={"wrap": [False]}).rows[0].length
    sample = drunkard.simulate(rules, games=1500, engine="python")
    low, high = sampled_length(sample).median_interval
    assert sample.percentiles[50] < low <= truth.median <= high


def test_a_ranking_never_rewards_endless_games():
    ranking = drunkard.compare(SMALL.replace(deck="6x1"), games=200)
    assert all(len(row.changes) == 1 for row in ranking.rows)
    loops = [row.length.unfinished > 0 for row in ranking.rows]
    assert loops == sorted(loops)
    means = [row.length.mean for row in ranking.rows if not row.length.unfinished]
    assert means == sorted(means)
    [no_wrap] = [row for row in ranking.rows if row.changes == {"wrap": False}]
    assert no_wrap.length.mean < ranking.unchanged_length.mean
    assert no_wrap.length.unfinished == Fraction(381, 720)
    assert no_wrap.length.median == inf


@given(any_game(max_cards=10, max_players=3, deterministic=True), st.data())
def test_rules_with_one_essence_play_alike(game, data):
    rules, start = game
    orders = st.lists(st.sampled_from(FIXED), min_size=rules.players, max_size=rules.players)
    base = rules.replace(pickup=data.draw(st.sampled_from(FIXED) | orders.map("+".join)))
    changes = [{key: value} for key in ("extra", "lead", "short") for value in USUAL_VALUES[key]]
    changes += [{"tie": tie} for tie in ("dispute", "discard", "return")]
    changes += [{"dispute": "all"}, {"three_way": "next"}, {"face_down": 2}, {"winnings": "side"}]
    changes += [{"pickup": name} for name in FIXED]
    results = {}
    for variant in [base, *(base.replace(**change) for change in changes)]:
        played = run(variant, start, 10_000)
        result = ENDLESS if played.outcome == ENDLESS else played
        assert results.setdefault(essence(switches_of(variant)), result) == result


def test_minutes_become_tricks_at_the_stated_pace(cli):
    words = "simulate --deck 4x2 --games 300"
    timed = cli(words, "--json", "--minutes", "0.35", "--pace", "2.1").json
    assert (timed["within"], timed["minutes"], timed["pace"]) == (10, 0.35, 2.1)
    assert timed["over_within"] == cli(words, "--json", "--within", 10).json["over_within"]
    text = cli(words, "--minutes", 1).out
    assert "pace of 4 seconds a trick, there is time for 15 tricks in 1 minute" in text
    longest = cli("play --json --deck 4x2", timed["longest_example"]).json["tricks"]
    assert f"the longest seen {longest}." in text
    assert timed["longest_example"] in text
    assert "It is not over within 1 trick" in cli("simulate --within 1", "A K / 7 8").out


@pytest.mark.parametrize("command", ["simulate", "compare"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--minutes 0", "minutes is 0"),
        ("--minutes nan", "minutes is nan"),
        ("--minutes 5 --pace inf", "pace is inf"),
        ("--pace 3", "--pace goes with --minutes"),
        ("--minutes 5 --within 3", "not both"),
        ("--within -1", "within is -1"),
        ("--games 0", "games is 0"),
    ],
)
def test_a_bad_allowance_is_refused(cli, command, flags, cause):
    answer = cli(f"{command} --deck 4x1 {flags}")
    assert (answer.status, cause in answer.err) == (2, True)


def test_compare_takes_partly_known_deals(cli):
    for deal in (["5 ... / ..."], ["--any-order", "5 1 / 2 3 4"], ["? 5 / 1 ?"]):
        rows = cli("compare --json --deck 5x1 --vary wrap", *deal).json["rows"]
        counted = cli("census --json --deck 5x1 --no-wrap", *deal).json
        assert (rows[1]["wins"], rows[1]["endless"]) == (counted["wins"], counted["endless"])
    assert "shortest first" in cli("compare --deck 5x1 --games 50", "5 ... / ...").out


def test_listed_values_of_the_newer_switches(cli):
    words = "compare --json --deck 5x1 --games 20 --vary"
    rows = cli(words, "upsets=none,2:4,1:3+2:4", "pickup=layers-back:reverse,sorted+random").json
    assert Counter(len(row["changes"]["upsets"] or ()) for row in rows["rows"]) == {
        0: 2,
        1: 2,
        2: 2,
    }
    assert len(cli(words, "short").json["rows"]) == 6


def test_sorting_against_a_careless_opponent_is_answered_in_words(cli):
    said = "(sorted) wins"
    flags = "--deck 5x2 --no-wrap --engine python --games"
    answer = cli(f"compare {flags} 1000 --vary pickup=sorted+sorted-up,sorted+random").out
    assert answer.count(said) == 2
    assert "cannot say who is ahead" in cli(f"simulate {flags} 5 --pickup sorted+random").out


def test_other_games(cli, tmp_path):
    rows = cli("compare --json --rules beggar --vary deck=-:4+J:1,-:3+Q:2").json["rows"]
    assert [row["deals"] for row in rows] == [5, 10]
    refused = cli("compare --rules beggar")
    assert (refused.status, "no rule with usual values" in refused.err) == (2, True)
    game = tmp_path / "walk.py"
    game.write_text(
        "from dataclasses import dataclass\nfrom drunkard import End, Model\n"
        "@dataclass(frozen=True)\nclass Walk(Model):\n    quick: bool = False\n"
        "    def start(self, chance): return chance.pick([4, 8])\n"
        "    def step(self, n, chance): return n - 1 - self.quick or End(0)\n"
    )
    answer = cli("compare --json --rules", game).json
    assert (answer["unchanged"]["mean_tricks"], answer["rows"][0]["mean_tricks"]) == ("6", "3")


def test_a_spreadsheet_gets_each_length_as_a_number(cli):
    text = cli("compare --deck 5x1 --games 100 --vary pickup=seat,random --format csv").out
    exact, sampled = csv.DictReader(text.splitlines())
    assert Fraction(exact["mean_tricks_exact"]) == Fraction(sum(lengths_of(SMALL)), 120)
    low, high = (float(sampled[f"intervals_mean_tricks_{end}"]) for end in ("low", "high"))
    assert low < float(sampled["mean_tricks"]) < high


@pytest.mark.parametrize("question", [drunkard.simulate, drunkard.ask, drunkard.compare])
@pytest.mark.parametrize("given", [{"within": 2.5}, {"within": 3, "max_tricks": -3}])
def test_tricks_are_counted_in_whole_numbers(question, given):
    with pytest.raises(drunkard.InputError, match="choose a number of tricks"):
        question(SMALL.replace(pickup="random"), **given)


def test_a_column_that_no_row_fills_is_left_out(cli):
    assert "longest" not in cli("compare --deck 4x1 --pickup random --vary wrap --games 9").out


def test_the_values_of_a_repeated_vary_add_up(cli):
    rows = cli("compare --json --deck 4x1 --vary pickup=seat --vary pickup=winner,seat").json[
        "rows"
    ]
    assert [row["changes"]["pickup"] for row in rows] == ["seat", "winner"]


@pytest.mark.parametrize(("given", "tried"), [(0, [0]), (2, [2]), (iter([0, 2]), [0, 2])])
def test_one_value_to_vary_needs_no_list(given, tried):
    rows = drunkard.compare(drunkard.rules(deck="2x2", wrap=False), vary={"face_down": given}).rows
    assert [row.rules.face_down for row in rows] == tried


def test_games_given_up_before_the_time_leave_only_a_least_share(cli):
    said = cli("simulate --games 20 --engine python --within 500 --max-tricks 100").out
    assert "At least " in said


@pytest.mark.parametrize("question", [drunkard.simulate, drunkard.real_values])
@pytest.mark.parametrize("number", [float, np.int64])
def test_a_whole_number_of_any_type_serves_as_a_seed_or_a_limit(question, number):
    rules = SMALL.replace(pickup="random")
    given = question(rules, games=50, seed=number(7), max_tricks=number(1000))
    assert given == question(rules, games=50, seed=7, max_tricks=1000)


def test_games_that_a_coin_keeps_going_are_soon_given_up_as_undecided():
    rules = drunkard.rules(deck="3x2", tie="coin")
    sample = drunkard.simulate(rules, games=2000)
    assert sample.max_tricks == 30 * 6**2
    low, high = sample.interval(sample.undecided + sample.endless, settled=True)
    assert low < drunkard.odds(rules).endless < high
