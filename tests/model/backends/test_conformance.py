"""Every variant through every engine: fast equals slow."""

from collections import Counter
from functools import partial
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

import drunkard
from drunkard.backends.compiled.beggar import engine as beggar
from drunkard.backends.compiled.general import engine as general
from drunkard.backends.compiled.shared.dealer import game_seeds, shuffled_rows
from drunkard.backends.playing import play_states
from drunkard.backends.registry import KERNELS, PYTHON, choose
from drunkard.core.runs import ENDLESS, UNKNOWN, run
from drunkard.games.beggar import Beggar
from drunkard.games.cards import card_machine, cut
from drunkard.games.dealing import Dealing, deal_sizes, dealt
from drunkard.games.war.pickup import DISTINCT_PICKUPS, PICKUPS
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import CHOICES
from support import any_rules

LIMIT = 10**7
FIXED = [name for name in DISTINCT_PICKUPS if PICKUPS[name].decided_by == "rule"]
LAYOUTS = [name for name in FIXED if PICKUPS[name].layout]
SEEDS = st.integers(0, 2**64 - 1)


@st.composite
def all_switches(draw, pickups=(*FIXED, *["random"] * 8, "free"), **limits):
    """As `any_rules`, with upsets, every order of picking up, and one order for each seat."""
    rules = draw(any_rules(**limits))
    if rules.bias is None:
        count = draw(st.sampled_from([1, rules.players]))
        pickups = [name for name in pickups if (name, rules.tie) != ("free", "coin")]
        names = draw(st.lists(st.sampled_from(pickups), min_size=count, max_size=count))
        rules = rules.replace(pickup="+".join(names))
    pairs = list(combinations(rules.deck.ranks, 2))
    if rules.players == 2 and pairs:
        upsets = draw(st.lists(st.sampled_from(pairs), max_size=3, unique=True))
        rules = rules.replace(upsets=",".join(map(":".join, upsets)) or None)
    return rules


def assert_plays_the_reference_game(rules, games, max_tricks, seed=1, sizes=None):
    """The kernel must give the reference game's results, luck for luck and at any limit."""
    seeds, sizes = game_seeds(seed, 0, games), sizes or deal_sizes(rules)
    rows = shuffled_rows(rules.deck.cards, seeds)
    starts = [card_machine(rules).opening(cut(tuple(row), sizes)) for row in rows.tolist()]

    def played_by(engine):
        return [run for run, _ in play_states(engine, rules, starts, max_tricks, seeds.tolist())]

    slow = played_by(PYTHON)
    kernel = choose(rules, "rows", engine="compiled")
    if "replay" in kernel.works:
        assert played_by(kernel) == slow
    without_lead_ins = [game._replace(steps=0) if game.period else game for game in slow]
    fast = kernel.works["rows"]().play_rows(rules, rows, sizes, max_tricks, seeds)
    assert list(map(tuple, fast.tolist())) == without_lead_ins
    return Counter(game.outcome for game in slow)


def counts(census):
    return census.wins, census.draws, census.endless, census.longest


def assert_examples_hold(census):
    def game(deal):
        return drunkard.play(census.rules, deal)

    for seat, (wins, example) in enumerate(zip(census.wins, census.win_examples, strict=True), 1):
        assert game(example).winner == seat if wins else example is None
    assert game(census.draw_example).outcome == "draw" if census.draws else not census.draw_example
    assert not census.endless or game(census.endless_example).outcome == "endless"
    assert not census.longest or game(census.longest_example).tricks == census.longest


def assert_counts_as_the_general_kernel(rules, engine):
    census = drunkard.census(rules, engine=engine, threads=1)
    assert census.method == engine
    assert counts(census) == counts(drunkard.census(rules, engine="general", threads=1))
    assert_examples_hold(census)


@settings(max_examples=500)
@given(
    st.one_of(all_switches(max_cards=20), all_switches(max_cards=30, max_players=2)),
    st.sampled_from([3, 20, 400]),
    SEEDS,
)
def test_the_general_kernel_plays_the_reference_game_even_under_chance(rules, max_tricks, seed):
    assert_plays_the_reference_game(rules, 3, max_tricks, seed)


@settings(max_examples=300)
@given(all_switches(max_cards=20), st.integers(1, 40), st.sampled_from([3, 20, 400]), SEEDS)
def test_the_general_kernel_counts_the_cards_as_the_reference_game(rules, count, max_tricks, seed):
    rules = rules.replace(count_after=count)
    assert not assert_plays_the_reference_game(rules, 3, max_tricks, seed)[ENDLESS]


@pytest.mark.parametrize("count_after", [None, 150, 3000])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("pickup", ["seat", "random"])
def test_high_jokers_with_and_without_a_count(pickup, players, count_after):
    rules = drunkard.rules(deck="54-high", pickup=pickup, players=players, count_after=count_after)
    assert_plays_the_reference_game(rules, 3, 4000)


@pytest.mark.parametrize("work", ["count", "bounds", "solve"])
@pytest.mark.parametrize("switches", [{}, {"pickup": "random"}, {"winnings": "mixed"}])
def test_kernels_whose_positions_are_only_piles_know_no_count(switches, work):
    assert choose(drunkard.rules(deck="6x1", count_after=5, **switches), work) == PYTHON


@pytest.mark.parametrize("max_tricks", [20, 100])
@pytest.mark.parametrize("switches", [{}, {"players": 3, "after_out": "redeal"}])
def test_a_watched_game_is_counted_and_never_taken_for_a_loop(switches, max_tricks):
    rules = drunkard.rules(deck="6x1", wrap=False, count_after=40, **switches)
    fast, slow = (
        drunkard.ask(rules, reach="wins(2)", games=200, max_tricks=max_tricks, engine=engine)
        for engine in ("watching", "python")
    )
    assert 0 < fast.happened == slow.happened < 200
    assert fast.undecided == slow.undecided


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 3, 8])
def test_presets_on_their_full_decks(preset, players):
    assert_plays_the_reference_game(drunkard.rules(preset, players=players), 2, LIMIT)


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize(
    "switches",
    [
        {},
        {"pickup": "random", "lead": "rotate", "dispute": "all"},
        {"bias": "1/3", "lead": "winner", "after_out": "redeal"},
        {"winnings": "side-shuffled", "goal": "giveaway"},
        {"winnings": "mixed"},
        {"winnings": "mixed", "lead": "rotate", "dispute": "all", "three_way": "next"},
        {"winnings": "mixed", "lead": "winner", "after_out": "redeal", "short": "last-card"},
    ],
)
def test_every_kind_of_tie_in_long_games(switches, players, tie):
    rules = drunkard.rules(**switches, deck="5x4", players=players, tie=tie)
    outcomes = assert_plays_the_reference_game(rules, 6, 300)
    assert outcomes[UNKNOWN] < 6  # an undecided game shows little of how it went


@pytest.mark.parametrize("face_down", [0, 2, 6, 7, 8])
@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("pickup", ["random", "loser", "sorted", "last-pair", "stacks-back:seat"])
def test_disputes_on_either_side_of_the_highest_stack_of_a_short_cut(pickup, players, face_down):
    rules = drunkard.rules(deck="6x12", pickup=pickup, players=players, face_down=face_down)
    assert_plays_the_reference_game(rules.replace(count_after=60), 3, LIMIT)


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("deck", ["4x16", "5x13"])
def test_mixed_piles_with_as_many_cards_as_a_word_has_bits_and_with_one_more(deck, tie):
    rules = drunkard.rules(deck=deck, winnings="mixed", tie=tie, lead="rotate")
    sizes = rules.deck.size - 4, 4
    assert assert_plays_the_reference_game(rules, 20, 100, sizes=sizes)[0] > 5


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("winnings", ["under", "mixed"])
@pytest.mark.parametrize("players", [2, 3])
def test_a_watched_game_is_the_reference_game(players, winnings, tie):
    rules = drunkard.rules(deck="4x3", players=players, winnings=winnings, tie=tie, lead="rotate")
    reach = ["count(1, 4) > count(2, 4)", "cards(1) < 3"]
    fast, slow = (
        drunkard.ask(rules, reach=reach, within=15, games=200, engine=engine)
        for engine in ("watching", "python")
    )
    assert 0 < fast.happened == slow.happened < 200


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "300x2", "winnings": "mixed", "tie": "discard"},
        {"deck": "4x256", "winnings": "mixed", "face_down": 60},
        {"deck": "4x256", "tie": "return"},
        {"deck": "4x256", "face_down": 60, "pickup": "sorted"},
        {"deck": "4x256", "face_down": 60, "pickup": "random"},
        {"deck": "2x512", "face_down": 5000, "short": "last-up", "wrap": False},
        {"deck": "1024x1", "pickup": "sorted-up+random"},
        {"deck": "300x2", "players": 6, "pickup": "random"},
        {"deck": "256x4", "players": 3, "winnings": "side-shuffled"},
        {"deck": "128x8", "players": 8, "after_out": "redeal", "pickup": "layers-back:loser"},
    ],
)
def test_the_largest_decks(switches):
    assert_plays_the_reference_game(drunkard.rules(**switches), 1, 5000)


TIES_GO_ROUND = {"wrap": False, "short": "earlier", "face_down": 9, "lead": "rotate"}


def outcomes_by_limit(rules):
    return [assert_plays_the_reference_game(rules, 30, max_tricks) for max_tricks in range(1, 30)]


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "6x1", "wrap": False},
        {"deck": "7x1", "players": 3, "bias": 1, "after_out": "redeal"},
        {"deck": "a:5,b:1", "pickup": "random+seat", **TIES_GO_ROUND},
        {"deck": "1x6", "winnings": "side-shuffled", **TIES_GO_ROUND},
        {"deck": "1x6", "winnings": "mixed", **TIES_GO_ROUND},
        {"deck": "3x2", "tie": "return", "lead": "rotate"},
        {"deck": "a:6,b:1,c:1", "tie": "return", "players": 3, "wrap": False},
        {"deck": "4x2", "tie": "discard", "wrap": False},
        {"deck": "a:2,b:4", "tie": "return", "winnings": "mixed", "players": 3, **TIES_GO_ROUND},
    ],
)
def test_a_loop_is_found_exactly_when_it_closes_within_the_limit(switches):
    outcomes = outcomes_by_limit(drunkard.rules(**switches))
    assert outcomes[0][UNKNOWN]
    assert outcomes[0][ENDLESS] == 0 < outcomes[-1][ENDLESS]


def test_a_position_that_comes_back_by_luck_is_no_loop():
    outcomes = outcomes_by_limit(drunkard.rules(deck="a:7,b:1", pickup="random", **TIES_GO_ROUND))
    assert outcomes[-1][UNKNOWN]
    assert outcomes[-1][ENDLESS] == 0


@pytest.mark.parametrize("reach", ["draw", ["cards(2) > cards(1)", "wins(1)"]])
def test_a_watched_game_is_undecided_only_if_no_loop_closes_within_the_limit(reach):
    asked = partial(drunkard.ask, drunkard.rules(deck="6x1", wrap=False), reach=reach, games=100)
    slow = {limit: asked(max_tricks=limit, engine="python").undecided for limit in range(3, 30)}
    for limit in range(4, 30):  # Python also sees a loop that closes one trick after its limit
        fast = asked(max_tricks=limit, engine="watching").undecided
        assert slow[limit] <= fast <= slow[limit - 1]


def test_the_lead_in_is_found_of_a_loop_that_comes_after_coins():
    """Two games that have tossed the same coins must agree on that, in steps of any size."""
    rules = drunkard.rules(
        deck="a:7,b:1,c:1", wrap=False, pickup="random+seat", short="earlier", face_down=9
    )
    assert assert_plays_the_reference_game(rules, 300, 300)[ENDLESS]


@settings(max_examples=300)
@given(st.lists(st.integers(0, 4), min_size=5, max_size=5), st.sampled_from([2, 9, 500]), st.data())
def test_the_beggar_kernel_plays_the_reference_game(copies, max_tricks, data):
    copies[0] *= 5
    assume(sum(copies) >= 2)
    rules = Beggar(deck={rank: count for rank, count in zip("-JQKA", copies, strict=True) if count})
    first = data.draw(st.integers(1, sum(copies) - 1))
    assert_plays_the_reference_game(rules, 8, max_tricks, sizes=(first, sum(copies) - first))


@pytest.mark.parametrize("deck", ["-:36,J:4,Q:4,K:4,A:4", "-:31,A:20,J:11", "-:61,Q:1"])
def test_the_beggar_kernel_on_the_largest_decks(deck):
    assert_plays_the_reference_game(Beggar(deck=deck), 50, 1000)


@pytest.mark.parametrize("max_tricks", [3, 12, LIMIT])
def test_the_beggar_kernel_finds_loops(max_tricks):
    assert assert_plays_the_reference_game(Beggar(deck="-:4,J:2"), 60, max_tricks)[ENDLESS]


@pytest.mark.parametrize("deck", ["-:59,J:4", "-:1,J:32"])
def test_a_deck_too_large_for_the_beggar_kernel_goes_to_python(deck):
    assert not beggar.serves(Beggar(deck=deck))
    assert choose(Beggar(deck=deck), "rows").name == "python"


@settings(max_examples=80)
@given(all_switches(FIXED, max_cards=6, max_players=3, deterministic=True))
def test_the_reference_game_the_graph_and_the_census_agree(rules):
    games = [drunkard.play(rules, start) for start in Dealing(rules).weights.elements()]
    census = drunkard.census(rules, histograms=True, engine="compiled")
    winners = Counter(game.winner for game in games)
    assert census.wins == tuple(winners[seat + 1] for seat in range(rules.players))
    assert census.lengths == Counter(game.tricks for game in games if game.tricks)
    assert census.periods == Counter(game.period for game in games if game.period)
    assert_examples_hold(census)

    states = drunkard.graph(rules)
    from_graph = Counter()
    for node in states.nodes.values():
        from_graph[node["outcome"], node.get("winner"), node["distance"]] += node["deals"]
    played = Counter((game.outcome, game.winner, game.tricks or game.lead_in) for game in games)
    assert +from_graph == played
    periods = sum((Counter({c.period: c.deals}) for c in states.graph["cycles"]), Counter())
    assert periods == census.periods


@settings(max_examples=150)
@given(all_switches(LAYOUTS, max_cards=9, max_players=2, deterministic=True))
def test_the_lockstep_census_equals_the_general_kernel(rules):
    assume(len(rules.deck.ranks) > 1)
    assert_counts_as_the_general_kernel(rules.replace(extra="deal"), "lockstep")


@pytest.mark.parametrize("deck", ["2x8", "a:13,b:1,c:1,d:1,e:1", "a:29,b:1,c:1,d:1", "a:61,b:3"])
@pytest.mark.parametrize(("pickup", "short"), [("seat", "lose"), ("last-pair", "last-up")])
def test_lockstep_on_many_cards(deck, pickup, short):
    rules = drunkard.rules(deck=deck, wrap=False, pickup=pickup, short=short, face_down=2)
    assert_counts_as_the_general_kernel(rules, "lockstep")


@pytest.mark.parametrize("tie", ["discard", "return"])
@pytest.mark.parametrize("deck", ["5x2", "3x3", "a:15,b:2,c:1"])
@pytest.mark.parametrize("pickup", ["seat", "winner"])  # only the second has mirror images
def test_lockstep_where_a_tie_has_no_taker(deck, pickup, tie):
    rules = drunkard.rules(deck=deck, wrap=False, pickup=pickup, tie=tie)
    assert_counts_as_the_general_kernel(rules, "lockstep")


@pytest.mark.parametrize("deck", ["7x1", "8x1"])
@pytest.mark.parametrize("pickup", [*FIXED, "winner+loser", "sorted+seat"])
def test_the_backward_census_equals_the_general_kernel(deck, pickup):
    kernel, served = next(kernel for kernel in KERNELS if kernel.name == "backward"), 0
    orders = [{"wrap": True}, {"wrap": False}, {"wrap": False, "upsets": "2:5"}, {"upsets": "2:5"}]
    for order, (goal, lead) in product(
        orders, zip(CHOICES["goal"], ["fixed", "rotate"], strict=True)
    ):
        rules = drunkard.rules(deck=deck, pickup=pickup, goal=goal, lead=lead, **order)
        if kernel.refusal(rules) is None:
            assert_counts_as_the_general_kernel(rules, "backward")
            served += 1
    assert served


def test_a_limit_beyond_any_word_is_no_limit():
    rules = drunkard.rules(deck="6x1", wrap=False)
    rows, seeds = np.array([range(6)], np.int16), np.zeros(1, np.uint64)
    expected = run(rules, dealt(rules, range(6)), LIMIT)
    assert tuple(general.play_rows(rules, rows, (3, 3), 10**30, seeds)[0]) == expected


def test_shuffles_are_even():
    orders = Counter(map(bytes, shuffled_rows((0, 1, 2, 3, 4), game_seeds(0, 0, 120_000))))
    assert len(orders) == 120
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 180  # chi-squared, 119


@pytest.mark.parametrize("short", CHOICES["short"])
@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "3x2", "face_down": 0},
        {"deck": "a:3,b:2,c:2", "face_down": 1, "goal": "giveaway", "lead": "rotate"},
        {"deck": "a:4,b:3,c:1", "face_down": 2, "bias": "1/3", "wrap": False},
        {"deck": "a:4,b:3,c:1", "face_down": 1, "upsets": "a:b"},
        {"deck": "a:8,b:3", "face_down": 3, "wrap": False},
        {"deck": "a:2,b:3", "face_down": 3, "wrap": False},  # unequal piles run out together
        {"deck": "5x1", "upsets": "2:4", "pickup": "random+random"},
    ],
)
def test_the_implicit_kernel_encloses_what_the_written_out_game_does(switches, short):
    rules = drunkard.rules(**{"pickup": "random", "short": short} | switches)
    fast, slow = (
        drunkard.odds(rules, numeric=True, within=4, engine=engine)
        for engine in ("implicit", "python")
    )
    symmetric = short != "earlier" or rules.deck.distinct
    assert fast.engine == ("implicit" if symmetric else "python")
    figures = (
        [*odds.wins, odds.draw, odds.expected_tricks_if_ends, odds.over_within]
        for odds in (fast, slow)
    )
    for one, other in zip(*figures, strict=True):
        assert max(one.low, other.low) <= min(one.high, other.high)


@pytest.mark.parametrize(
    "switches", [{"tie": "coin"}, {"tie": "discard"}, {"tie": "return"}, {"winnings": "mixed"}]
)
def test_the_implicit_kernel_knows_only_disputes_and_ordered_piles(switches):
    assert choose(drunkard.rules("home", deck="3x3", **switches), "bounds").name != "implicit"


def test_the_implicit_kernel_does_not_take_the_default_pickup_for_a_random_one():
    assert choose(drunkard.rules(deck="3x3"), "bounds") == PYTHON
