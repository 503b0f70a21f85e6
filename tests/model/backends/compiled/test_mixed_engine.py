"""The solver of every hand, and the theorem on a coin, against the game written out."""

from fractions import Fraction
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import Bounds, InputError, LimitError, Rules
from drunkard.backends.compiled.mixed import engine, equations, halves
from drunkard.backends.solved_hands import Wanted, exact_hands
from drunkard.core.chain import explore
from drunkard.core.solving.absorbing import absorbing
from drunkard.core.solving.exact import exact_figures
from drunkard.games.war.hands import Hands
from drunkard.games.war.switches import CHOICES
from drunkard.jobs.running import Execution
from drunkard.questions.starting import starts_of

MOST_COPIES = {1: 9, 2: 7, 3: 4, 4: 3, 5: 2}


def mixed(deck, **switches):
    return Rules(deck=deck, winnings="mixed", **switches)


@st.composite
def duels(draw, ties=("dispute", "dispute", "dispute", "coin", "return")):
    ranks = draw(st.integers(1, 5))
    counts = st.integers(2 if ranks == 1 else 1, MOST_COPIES[ranks])
    pairs = [(str(low), str(high)) for high in range(ranks) for low in range(high)]
    return mixed(
        {str(rank): draw(counts) for rank in range(ranks)},
        wrap=ranks > 2 and draw(st.booleans()),
        upsets=[pair for pair in pairs if draw(st.integers(0, 4)) == 0],
        tie=draw(st.sampled_from(ties)),
        face_down=draw(st.sampled_from([0, 1, 2, 3, 7])),
        short=draw(st.sampled_from(CHOICES["short"])),
        lead=draw(st.sampled_from(CHOICES["lead"])),
    )


def written_out(rules, deal=None, within=None):
    return exact_figures(absorbing(explore(starts_of(rules, deal))), within)


def holds(bounds, exact):
    return isinstance(bounds, Bounds) and bounds.low <= exact <= bounds.high


def assert_encloses_every_hand(rules, width=1e-6):
    hands = Hands(rules.deck.cards)
    exact = exact_hands(rules, hands)
    bounded = engine.solve_hands(rules, hands, Wanted(width), Execution(1))
    assert (bounded.can_end == exact.can_end).all()
    every = np.arange(hands.count)
    for name in ("lead", "drawn", "tricks"):
        truth, column = getattr(exact, name), getattr(bounded, name)
        errors = [
            abs(Fraction(right, truth.denominator) - Fraction(near, column.denominator))
            for right, near in zip(truth.whole(every), column.whole(every), strict=True)
        ]
        assert max(errors) <= column.error <= width / 2, name


@settings(max_examples=150)
@given(duels(), st.sampled_from([1, 30, 8000]), st.sampled_from([1e-2, 1e-9]))
def test_the_bounds_hold_the_fraction_of_every_hand(rules, low_ties, width):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(halves, "_MOST_LOW_TIES", low_ties)  # moves the border between the halves
        assert_encloses_every_hand(rules, width)


@pytest.mark.parametrize("short", CHOICES["short"])
@pytest.mark.parametrize("face_down", [0, 1, 3])
def test_long_runs_of_ties_end_as_each_rule_for_a_short_player_says(short, face_down):
    assert_encloses_every_hand(mixed({"1": 5, "2": 6, "3": 2}, short=short, face_down=face_down))


def test_a_game_with_no_luck_in_it_is_solved_too():
    rules = mixed("1x9", wrap=False, short="earlier", lead="winner", face_down=0)
    assert_encloses_every_hand(rules)


@pytest.mark.parametrize(("deck", "face_down"), [({"1": 30, "2": 5, "3": 1}, 1), ("2x18", 0)])
def test_a_deck_in_which_most_battles_are_ties_is_solved(deck, face_down):
    assert_encloses_every_hand(mixed(deck, wrap=False, face_down=face_down))


def test_corrections_that_are_all_wrong_give_no_bounds(monkeypatch):
    for way in ("_rough_correction", "_whole_correction"):
        monkeypatch.setattr(equations.Equations, way, lambda _, left, sign: 0 * left)
    with pytest.raises(LimitError, match="still too wide"):
        drunkard.odds(mixed("4x2"), numeric=True, engine="mixed")
    assert drunkard.values(mixed("6x4"), "6 6").play.games


def test_a_solution_answers_as_odds_does_where_it_has_not_solved():
    rules = mixed("6x4", tie="coin")
    solution = drunkard.solve(rules, width=1e-13)
    assert solution.odds("6 5 / 4 3") == drunkard.odds(rules, "6 5 / 4 3")
    assert solution.chance("6 6") == drunkard.values(rules, "6 6").share
    with pytest.raises(LimitError, match="rounding"):
        drunkard.solve(mixed("6x4"), width=1e-13)


def test_a_model_that_is_right_for_every_fair_hand_has_no_error_at_all():
    fit = drunkard.solve(mixed("4x2", tie="coin", goal="giveaway")).real_values().model_fit
    assert (fit.error, fit.most_misjudged) == (0, None)


@pytest.mark.parametrize(
    ("switches", "deal"),
    [
        ({}, None),
        ({"goal": "giveaway", "short": "draw"}, "3 ? / ..."),
        ({"extra": "aside", "short": "earlier"}, None),
        ({"short": "earlier", "lead": "rotate"}, "? 1 ... / 2 ..."),
        ({}, "3 1 1 / 2 3"),
        ({"short": "last-card"}, "? ? 2 / ? ?"),
        ({"tie": "return", "wrap": False}, None),
        ({"tie": "return", "wrap": False}, "3 1 / 3 2"),
    ],
)
@pytest.mark.parametrize("within", [0, 4, 10**6])
def test_any_deal_is_read_from_the_solved_hands(switches, deal, within):
    rules = mixed("3x3", **switches)
    exact = written_out(rules, deal, min(within, 4))
    odds = drunkard.odds(rules, deal, numeric=True, engine="mixed", within=within)
    assert odds.engine == "mixed"
    assert all(map(holds, [*odds.wins, odds.draw, odds.endless], exact.outcomes))
    assert (odds.expected_tricks == inf) == exact.can_be_endless
    if exact.tricks_if_ends is None:
        assert odds.expected_tricks_if_ends is None
    else:
        assert holds(odds.expected_tricks_if_ends, exact.tricks_if_ends)
    if within <= 4:
        assert holds(odds.over_within, exact.within)
    else:
        assert odds.over_within.high == pytest.approx(float(1 - exact.outcomes[-1]), abs=1e-6)
    solved = drunkard.solve(rules).odds(deal)
    assert [*solved.wins, solved.draw, solved.endless] == exact.outcomes
    assert solved.expected_tricks_if_ends == exact.tricks_if_ends


def test_threads_change_no_digit():
    rules = mixed("18x1")
    one, two = (drunkard.odds(rules, "1 / ...", numeric=True, threads=n) for n in (1, 2))
    assert one == two


@pytest.mark.parametrize("deck", [52, 54, "1024x1", "4x100"])
def test_a_deck_with_too_many_hands_is_refused_and_sampling_is_named(deck):
    with pytest.raises(LimitError, match=r"different hands.*simulate"):
        drunkard.odds(mixed(deck, goal="giveaway"))


def test_a_solution_that_will_not_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr(engine, "available_memory", lambda: 10**8)
    with pytest.raises(LimitError, match="100 MB are free"):
        drunkard.odds(mixed(36))


def test_one_solution_answers_for_any_hand_without_solving_again(monkeypatch):
    solution = drunkard.solve(mixed("6x4"))
    monkeypatch.delattr(engine, "solve_hands")
    chance = solution.chance("6 6 6 6")
    assert chance.low - 1e-7 < 0.4523918 < chance.high + 1e-7
    assert solution.chance([1, 1, 1, 1]).high < chance.low
    assert solution.real_values().model_fit.best.chance.low > 0.8


@pytest.mark.parametrize("rules", [Rules(), mixed("3x2", players=3), mixed("3x2", tie="discard")])
def test_only_games_whose_position_is_one_hand_have_a_solution(rules):
    with pytest.raises(InputError, match="two players"):
        drunkard.solve(rules)


@settings(max_examples=60)
@given(duels(ties=["coin"]))
def test_with_a_coin_every_hand_wins_with_its_share_of_the_models_worth(rules):
    hands = Hands(rules.deck.cards)
    lead, values = exact_hands(rules, hands).lead, list(drunkard.values(rules).values.values())
    for number, numerator in enumerate(lead.numerators):
        worth = sum(values[card] for card in hands.hand(number))
        assert (1 + Fraction(numerator, lead.denominator)) / 2 == Fraction(worth, rules.deck.size)


@pytest.mark.parametrize("deal", [None, "4 / ...", "1 ? ? / 4 ...", "? ... / 2 2 ..."])
@pytest.mark.parametrize(("deck", "tie"), [("4x2", "coin"), ("5x1", "discard")])
def test_the_theorem_gives_the_odds_of_the_game_written_out(deck, tie, deal):
    rules = mixed(deck, tie=tie)
    deal = deal and deal.replace("2 2", "2")
    odds, exact = drunkard.odds(rules, deal), written_out(rules, deal)
    assert odds.theorem == "fair-game"
    assert [*odds.wins, odds.draw, odds.endless] == exact.outcomes
    assert odds.expected_tricks == exact.tricks_if_ends


@pytest.mark.parametrize(
    ("switches", "deal"),
    [
        ({"tie": "dispute"}, None),
        ({"tie": "return"}, None),
        ({"goal": "giveaway"}, None),
        ({"extra": "aside"}, None),
        ({"winnings": "under", "pickup": "random"}, "1 2 / 3"),
        ({}, "1 2 / 3 3"),
        ({}, "1 ... / ... / ..."),
    ],
)
def test_the_theorem_is_not_used_where_a_hypothesis_fails(switches, deal):
    odds = drunkard.odds(mixed({"1": 2, "2": 1, "3": 2}, tie="coin").replace(**switches), deal)
    assert odds.theorem is None
    with pytest.raises(InputError, match="only where the theorem"):
        odds.certificate()


@pytest.mark.parametrize("deck", [52, 54])
def test_the_theorem_serves_a_deck_whose_lengths_are_out_of_reach(deck):
    rules = mixed(deck, tie="coin")
    odds, hand = drunkard.odds(rules, "A A A A / ..."), drunkard.values(rules, "A A A A")
    assert odds.wins[0] == hand.chance == hand.share == drunkard.solve(rules).chance("A A A A")
    assert odds.expected_tricks is None


def test_under_the_theorem_the_length_has_its_own_basis():
    odds = drunkard.odds(mixed("6x4", tie="coin"))
    assert odds.wins == (Fraction(1, 2), Fraction(1, 2))
    # Before the cards are seen, each trick is a fair toss: gambler's ruin from 12 of 24.
    assert holds(odds.expected_tricks, 12 * 12)
