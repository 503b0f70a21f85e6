"""Games that cannot end, as ties are taken back: the lemma, and all that goes by it."""

from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard.backends.playing import play_states
from drunkard.backends.registry import PYTHON, choose
from drunkard.core.chain import explore
from drunkard.core.chance import Dealer
from drunkard.games.dealing import Dealing
from drunkard.games.war.deadlock import deadlocking_card
from drunkard_proofs import verify
from support import any_rules

WAR = drunkard.rules("war", tie="return")
TABLES = [{}, {"players": 3}, {"players": 3, "goal": "giveaway"}]
TABLES += [{"players": 5, "after_out": "redeal"}]


def deadlocked_and_trapped(rules):
    chain = explore(Dealing(rules))
    states = dict(enumerate(chain.positions))
    deadlocked = {state for state in states if deadlocking_card(rules, states[state]) is not None}
    return deadlocked, states.keys() - chain.distances().keys()


@settings(max_examples=100)
@given(any_rules(max_cards=5, max_players=4))
def test_no_end_is_in_reach_of_a_deadlock(rules):
    deadlocked, trapped = deadlocked_and_trapped(rules.replace(tie="return"))
    assert deadlocked <= trapped


@pytest.mark.parametrize("upsets", [None, "1:2", "3:4", "1:4,2:3"])
def test_for_two_mixed_piles_nothing_else_stops_the_game_from_ending(upsets):
    found = 0
    for wrap, deck in product([True, False], ["4x2", "1:1,2:3,3:2,4:3"]):
        table = {"deck": deck, "wrap": wrap, "upsets": upsets, "extra": "aside"}
        rules = drunkard.rules(**table, tie="return", winnings="mixed")
        deadlocked, trapped = deadlocked_and_trapped(rules)
        assert deadlocked == trapped
        found += len(trapped)
    assert found


@pytest.mark.parametrize("table", [{}, {"goal": "giveaway"}, {"after_out": "redeal"}], ids=str)
@pytest.mark.parametrize("deck", ["2x4", "1:3,2:2,3:2"])
def test_without_wrap_mixed_piles_can_always_reach_an_end_or_a_deadlock(deck, table):
    rules = WAR.replace(deck=deck, players=3, winnings="mixed", **table)
    chain, (deadlocked, trapped) = explore(Dealing(rules)), deadlocked_and_trapped(rules)
    assert set() < deadlocked <= trapped
    assert set(chain.distances([*chain.ends, *deadlocked])) >= trapped


@settings(max_examples=300)
@given(any_rules(max_cards=14, max_players=5), st.sampled_from([2, 10, 300]), st.booleans())
def test_the_kernel_stops_at_the_same_deadlocks(rules, max_tricks, upset):
    rules, ranks = rules.replace(tie="return"), rules.deck.ranks
    if upset and rules.players == 2 and len(ranks) > 1:
        rules = rules.replace(upsets=":".join(ranks[-2:]))
    deals, seeds = Dealing(rules), range(6)
    starts = [deals.state(deals.draw(Dealer(seed))) for seed in seeds]

    def played_by(engine):
        games = play_states(engine, rules, starts, max_tricks, seeds, deadlocks=True)
        return [game.outcome for game, _ in games]

    assert played_by(choose(rules, "replay", engine="general")) == played_by(PYTHON)


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize("way", [{"pickup": "random"}, {"winnings": "mixed"}], ids=str)
def test_a_sample_counts_deadlocks_as_endless_on_every_engine(way, table):
    rules = WAR.replace(deck="5x4", **way, **table)
    fast, slow = (
        drunkard.simulate(rules, games=30, max_tricks=20_000, engine=engine)
        for engine in ("general", "python")
    )
    assert fast == slow
    assert (fast.endless > 5, fast.undecided) == (True, 0)


def test_war_ends_only_if_one_seat_has_every_ace():
    sample = drunkard.simulate(WAR.replace(winnings="mixed"), games=20_000)
    low, high = sample.interval(sample.endless)
    assert low < 1 - 2 * (26 * 25 * 24 * 23) / (52 * 51 * 50 * 49) < high


def test_play_and_census_still_find_the_loops():
    rules = WAR.replace(deck="3x2")
    game, counted = drunkard.play(rules, "3 2 1 / 3 2 1"), drunkard.census(rules, histograms=True)
    assert (game.lead_in, game.period) == (0, 3)
    assert min(counted.periods) > 0
    assert sum(counted.periods.values()) == counted.endless == drunkard.census(rules).endless


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize(
    "way", [{}, {"pickup": "free"}, {"winnings": "side-shuffled"}, {"winnings": "mixed"}], ids=str
)
def test_check_certifies_that_war_is_endless(way, table):
    verdict = drunkard.check(WAR.replace(**way, **table), budget=0)
    assert (verdict.verdict, verify(verdict.certificate()).valid) == ("endless", True)


def test_a_partly_known_deal_is_not_played_to_the_limit():
    verdict = drunkard.check(WAR, "A ... / 2 A ...", budget=0)
    assert (verdict.method, verdict.witness.deadlock) == ("theorem", "A")
    assert verify(verdict.certificate()).valid


def test_with_wrap_a_deal_of_nothing_but_ties_is_found():
    verdict = drunkard.check(drunkard.rules("home", tie="return"), budget=0)
    assert (verdict.method, verdict.witness.period) == ("construction", 18)


@pytest.mark.parametrize("way", ["--pickup random", "--winnings mixed", "--max-tricks 5"])
def test_play_answers_endless_at_a_deadlock(cli, way):
    command, deal = f"play --rules war --tie return {way}", "A 2 3 4 5 / 6 7 8 A 9"
    answer = cli(f"{command} --json", deal).json
    assert (answer["outcome"], answer["lead_in"], answer["period"]) == ("endless", 0, None)
    assert "never ends: from the start" in cli(f"{command} --trace", deal).out


def test_play_finds_a_deadlock_that_comes_when_a_seat_drops_out():
    rules = WAR.replace(pickup="random", after_out="redeal")
    games = [drunkard.play(rules, "A 3 4 5 / 6 A 7 8 / 2", seed=seed) for seed in range(8)]
    assert {(game.lead_in, game.period) for game in games if not game.winner} == {(1, None)}
