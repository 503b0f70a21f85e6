"""The switch `count_after`."""

import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import InputError, Position, Rules
from drunkard.core.chance import Dealer
from drunkard.core.machine import Machine, machine
from drunkard.games.dealing import Dealing
from drunkard_proofs import lessons, verify
from support import any_rules

LOOPING = "6 A / 7 K"  # it comes back every 8 tricks


@pytest.mark.parametrize(
    ("switches", "deal", "winner"),
    [
        ({"count_after": 1}, LOOPING, 2),
        ({"count_after": 1, "goal": "giveaway"}, LOOPING, 1),
        ({"count_after": 16}, LOOPING, None),
        ({"count_after": 1, "winnings": "side-shuffled"}, "A 7 / 8 9 9", 1),
        ({"count_after": 1, "after_out": "redeal"}, "7 / 8 6 / 9 6", 3),
        ({"count_after": 1, "goal": "giveaway"}, "7 6 / 8 6 / 9 6", None),
        ({"count_after": 1, "short": "draw"}, "7 6 6 / 7", None),
        ({"count_after": 5, "tie": "return", "wrap": False}, "A 8 9 / A 7", 1),
    ],
)
def test_who_wins_at_the_count(switches, deal, winner):
    game = drunkard.play(Rules(**switches), deal)
    assert (game.winner, game.tricks) == (winner, switches["count_after"])
    assert not any(trick.redealt for trick in game.trace())


def test_a_redeal_does_not_restart_the_count():
    game = drunkard.play(Rules(count_after=2, after_out="redeal"), "7 / 8 6 J Q / 9 10 K A")
    assert [trick.redealt for trick in game.trace()] == [True, False]


def test_a_position_has_three_fields_and_differs_by_its_tricks():
    game = drunkard.play(Rules(count_after=20), LOOPING)
    seen = [game.start, *(trick.after for trick in game.trace())]
    assert tuple(seen[8]) == tuple(seen[16]) == game.start
    assert seen[0] != seen[8] != seen[16]
    assert len(set(seen)) == len(set(map(game.rules.show, seen))) == 21
    assert pickle.loads(pickle.dumps(seen)) == seen


@settings(max_examples=150)
@given(any_rules(max_cards=5, max_players=3), st.integers(1, 3))
def test_the_quick_list_of_moves_keeps_the_count(rules, count_after):
    def chances(moves):
        total = Counter()
        for share, after, _ in moves:
            total[after] += share
        return total

    rules = rules.replace(count_after=count_after)
    deals = Dealing(rules)
    start = deals.state(deals.draw(Dealer(0)))
    for position in [start, *chances(Machine(rules).moves(start))][:4]:
        if isinstance(position, Position):
            assert chances(machine(rules).moves(position)) == chances(
                Machine(rules).moves(position)
            )


class Rebuilt(Rules):
    def step(self, state, chance):
        played = super().step(Position(*state), chance)
        return played.end or Position(played.after.piles)


class Edited(Rules):
    def step(self, state, chance):
        played = super().step(state, chance)
        return replace(played, after=played.after._replace(leader=0))


@pytest.mark.parametrize("game", [Rebuilt, Edited])
def test_a_step_of_ones_own_is_counted(game):
    own, plain = (drunkard.census(kind(deck="5x1", count_after=5)) for kind in (game, Rules))
    assert (own.wins, own.endless, own.longest) == (plain.wins, 0, 5)


def test_the_fair_game_and_the_solver_of_hands_stand_aside():
    rules = Rules(deck="4x1", wrap=False, winnings="mixed", count_after=1)
    assert drunkard.odds(rules, "4 1 / 2 3").wins == (Fraction(1, 2), Fraction(1, 2))
    with pytest.raises(InputError, match="count_after"):
        drunkard.solve(rules)


@pytest.mark.parametrize(
    "switches", [{}, {"deck": "54-high", "pickup": "free"}, {"tie": "return", "wrap": False}]
)
def test_every_game_ends_with_a_certificate(switches):
    verdict = drunkard.check(Rules(count_after=10**9, **switches))
    assert verdict.verdict == "ends"
    assert verify(verdict.certificate()).valid


@pytest.mark.parametrize("count", [0, -1, True, "5", 1.5, None, "missing"])
def test_the_checker_wants_a_true_count(count):
    forged = drunkard.check(Rules(count_after=5)).certificate()
    forged["rules"]["count_after"] = count
    if count == "missing":
        del forged["rules"]["count_after"]
    assert not verify(forged).valid


def test_evidence_for_games_that_are_played_out_is_rejected():
    fair = Rules(deck="4x1", winnings="mixed")
    for answer in (drunkard.check(Rules(deck="5x1", wrap=False)), drunkard.odds(fair, "4 / ...")):
        forged = answer.certificate()
        assert verify(forged).valid
        forged["rules"]["count_after"] = 2
        assert verify(forged).obligation == "claim-fits"


def test_the_checker_knows_on_which_side_the_jokers_lie():
    values = drunkard.values(Rules(deck="54-high", count_after=9)).certificate()
    assert verify(values).valid
    values["rules"]["deck"] = "54"
    assert verify(values).obligation == "fixed"


@pytest.mark.parametrize("count", [0, -1, True, 1.5, "soon", 10**18])
def test_a_bad_count_is_refused(count):
    with pytest.raises(InputError, match="count_after is"):
        Rules(count_after=count)


def test_the_count_is_stored_only_where_it_is_set(cli, tmp_path):
    assert "count_after" not in machine(Rules()).to_json()
    cli("rules --deck 54-high --count-after 7 -o", str(tmp_path / "house.toml"))
    assert drunkard.rules(tmp_path / "house.toml") == Rules(deck="54-high", count_after=7)


def test_a_trace_says_why_the_game_stopped(cli):
    assert "cards counted: 1 to 3" in cli("play --count-after 3 --trace", LOOPING).out
    tricks = cli("play --count-after 3 --trace --json", LOOPING).json["trace"]
    assert [trick.get("counted") for trick in tricks] == [None, None, [1, 3]]


@pytest.mark.parametrize(
    ("flags", "deal", "counted"),
    [
        ("", "6 A / 7 K", True),
        ("", "6 / 7", False),
        ("", "7 / 8 6 / 9 6", True),
        ("--goal giveaway", "7 / 8 6 / 9 6", False),
        ("--short draw", "7 8 / 7 9", False),
        ("--short draw", "7 8 9 / 8", True),
        ("--tie discard", "7 8 / 7 9", True),
        ("--tie discard", "7 / 7", False),
    ],
)
def test_only_a_game_that_the_count_stopped_is_said_to_be_counted(cli, flags, deal, counted):
    told = cli(f"play --count-after 1 --trace {flags}", deal).out
    assert ("when the cards are counted" in told, "cards counted:" in told) == (counted, counted)


def test_a_lesson_on_whole_games_stands_aside():
    lesson = lessons.build_lesson("loop", Rules(count_after=5))
    assert (lesson.rules.count_after, len(lesson.unmet)) == (None, 1)


def test_cases_tell_the_count_from_its_neighbours():
    found = drunkard.cases(Rules(deck="4x2", count_after=3))
    near = [each for each in found.neighbours if "count_after" in each.changes]
    assert len(near) == 3
    assert all(each.case for each in near)
    assert "a loop" not in found.not_found


def test_exact_odds_reach_a_late_count():
    """A random deal of different cards is a fair walk, which from 2 of 4 ends every other trick."""
    found = drunkard.odds(Rules(deck="4x1", pickup="random", count_after=200))
    assert found.draw == Fraction(1, 2**100)
    assert found.expected_tricks == 4 - Fraction(4, 2**100)


@pytest.mark.parametrize("max_tricks", [150, 1000])
@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "6x1", "wrap": False, "count_after": 201},
        {"deck": "5x1", "pickup": "winner", "goal": "giveaway", "count_after": 150},
        {"deck": "3x2", "face_down": 0, "pickup": "laid", "count_after": 173},
        {"deck": "7x1", "players": 3, "bias": 1, "after_out": "redeal", "count_after": 140},
        {"deck": "2x3", "wrap": False, "tie": "return", "winnings": "mixed", "count_after": 99},
    ],
)
def test_the_kernels_skip_the_rounds_of_a_loop_and_give_the_same_games(switches, max_tricks):
    rules, options = drunkard.rules(**switches), {"games": 30, "max_tricks": max_tricks}

    def answers(engine):
        sample = drunkard.simulate(rules, engine=engine, **options)
        asked = drunkard.ask(rules, reach=["cards(1) <= 2", "wins(1)"], engine=engine, **options)
        return sample, sample.disputes, asked

    sample, *_ = slow = answers("python")
    assert sample.undecided or rules.count_after in sample.lengths
    assert answers("compiled") == slow


def test_a_count_of_one_reads_in_the_singular(cli):
    assert "last 1 trick on average" in cli("simulate --count-after 1 --games 40").out


def test_a_count_that_nobody_could_play_out_is_reached():
    late = drunkard.play(
        Rules(count_after=10**15 + 3), LOOPING, max_tricks=10**16, engine="general"
    )
    assert (late.winner, late.tricks, late.battles) == (2, 10**15 + 3, 10**15 + 3)
    assert late.final_piles == drunkard.play(Rules(count_after=3), LOOPING).final_piles


def test_a_few_deals_with_a_late_count_go_to_a_kernel():
    rules = Rules(deck="3x1", pickup="winner", count_after=10**7 + 1)
    assert drunkard.census(rules).wins == (3, 3)
    assert drunkard.ask(rules, reach="draw").chance == 0


def test_a_graph_is_refused_by_its_deals_and_its_count():
    assert len(drunkard.graph(Rules(deck="6x1", count_after=100))) < 720 * 101
    for pickup in ("seat", "random"):
        with pytest.raises(drunkard.LimitError, match="smaller count_after"):
            drunkard.graph(Rules(deck="4x1", pickup=pickup, count_after=10**6))
