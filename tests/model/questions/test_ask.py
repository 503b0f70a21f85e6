"""`ask`: every way to an answer, against plain loops that share none of its code."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import Bounds, End, InputError, Interval, LimitError, Model, Rules, ask
from drunkard.base import limits
from drunkard.notation.conditions import read_condition
from support import any_rules

COMEBACK = ["cards(1) <= 1", "wins(1)"]
RANDOM = drunkard.rules(deck="4x1", pickup="random")
LOOP = "6 A / 7 K"


def held(position, seat):
    return position.piles[seat] + (position.sides[seat] if position.sides else ())


def meetings(game, reach, avoid=lambda *_: False, within=None):
    """The tricks after which each test is met, or None. A loop is gone round often enough."""
    seen = [(game.start, None), *((trick.after, trick.end) for trick in game.trace())]
    if game.outcome == "endless":
        seen += seen[game.lead_in + 1 :] * len(reach)
    met = []
    for tricks, position in enumerate(seen[: None if within is None else within + 1]):
        if avoid(*position):
            return None
        while reach[len(met)](*position):
            met.append(tricks)
            if len(met) == len(reach):
                return tuple(met)
    return None


@st.composite
def conditions(draw, rules, depth=2):
    """A typed condition, and its meaning as a function."""
    seat, other = (draw(st.integers(0, rules.players - 1)) for _ in range(2))
    rank, number = draw(st.integers(0, len(rules.deck.ranks) - 1)), draw(st.integers(0, 4))

    def top(position, seat):
        shuffled = rules.winnings == "side-shuffled"
        return (position.piles[seat] if shuffled else held(position, seat))[:1]

    options = {
        f"cards({seat + 1}) <= {number}": lambda p, _: len(held(p, seat)) <= number,
        f"cards({seat + 1})>cards({other + 1})": lambda p, _: (
            len(held(p, seat)) > len(held(p, other))
        ),
        f"count({seat + 1}, {rank + 1}) == 0": lambda p, _: rank not in held(p, seat),
        f"top({seat + 1}) != {rank + 1}": lambda p, _: top(p, seat) not in ((), (rank,)),
        f"top({seat + 1}) < top({other + 1})": lambda p, _: () < top(p, seat) < top(p, other),
        f"wins({seat + 1})": lambda _, end: end == End(seat),
        "draw": lambda _, end: end == End(None),
        "over": lambda _, end: end is not None,
    }
    if rules.winnings == "mixed":
        options = {text: meant for text, meant in options.items() if "top" not in text}
    if depth and draw(st.booleans()):
        (a, f), (b, g) = (draw(conditions(rules, depth - 1)) for _ in range(2))
        options = {
            f"({a}) and ({b})": lambda *seen: f(*seen) and g(*seen),
            f"not ({a}) or ({b})": lambda *seen: not f(*seen) or g(*seen),
        }
    return draw(st.sampled_from(list(options.items())))


@st.composite
def questions(draw, **limits):
    rules = draw(any_rules(**limits).filter(lambda rules: not rules.has_choices))
    reach = draw(st.lists(conditions(rules), min_size=1, max_size=3))
    avoid = draw(st.lists(conditions(rules), max_size=1))
    within = draw(st.none() | st.integers(0, 12))
    typed = {"reach": [text for text, _ in reach], "avoid": [text for text, _ in avoid]}
    meant = ([test for _, test in reach], avoid[0][1] if avoid else lambda *_: False, within)
    return rules, typed | {"within": within}, meant


def assert_replays(answer, meant):
    example = answer.example
    game = drunkard.play(answer.rules, example.deal, seed=example.seed, max_tricks=2000)
    assert meetings(game, *meant) == example.met_after


@settings(max_examples=60)
@given(questions(max_cards=5, max_players=3, deterministic=True))
def test_without_chance_every_deal_counts(question):
    rules, typed, meant = question
    games = [drunkard.play(rules, deal) for deal in drunkard.games.dealing.all_deals(rules)]
    share = Fraction(sum(meetings(game, *meant) is not None for game in games), len(games))
    for engine in ("python", "watching"):
        answer = ask(rules, engine=engine, **typed)
        assert (answer.chance, answer.basis, answer.engine) == (share, "exact", engine)
        assert bool(answer.example) == bool(share)
        if share:
            assert_replays(answer, meant)


@settings(max_examples=150)
@given(questions(max_cards=12))
def test_the_kernel_samples_the_games_that_python_does(question):
    rules, typed, meant = question
    try:
        slow, fast = (
            ask(rules, games=20, seed=5, max_tricks=300, engine=engine, **typed)
            for engine in ("python", "watching")
        )
    except LimitError:
        return
    assert (slow.happened, slow.example) == (fast.happened, fast.example)
    assert fast.chance == slow.chance or fast.undecided > slow.undecided  # it sees loops later
    if fast.example:
        assert_replays(fast, meant)


@settings(max_examples=40)
@given(questions(max_cards=4, max_players=3))
def test_exact_chances_agree_with_samples(question):
    rules, typed, meant = question
    exact = ask(rules, **typed)
    sampled = ask(rules, games=20_000, max_tricks=500, engine="watching", **typed)
    low, high = sampled.chance if sampled.games else [sampled.chance] * 2
    assert low - 0.01 <= exact.chance <= high + 0.01
    if exact.example:
        assert_replays(exact, meant)


@pytest.mark.parametrize(
    "switches",
    [{"pickup": "random"}, {"winnings": "side-shuffled", "deck": "2x2", "wrap": False}, {}],
)
def test_questions_about_the_end_agree_with_odds(switches):
    rules = drunkard.rules(**{"deck": "5x1"} | switches)
    odds = drunkard.odds(rules, within=7)
    assert ask(rules, reach="wins(2)").chance == odds.wins[1]
    assert ask(rules, reach=f"cards(2) == {rules.deck.size}").chance <= odds.wins[1]
    assert ask(rules, reach="draw").chance == odds.draw
    assert ask(rules, within=7).chance == odds.over_within


@pytest.mark.parametrize(
    ("asked", "met_after"),
    [
        ({"reach": ["top(1) == A", "cards(2) == 1"], "within": 0}, (0, 0)),
        ({"reach": ["cards(1) == 2", "wins(1)", "count(1, K) == 1"]}, (1, 1, 1)),
        ({"reach": ["wins(1)", "cards(1) == 1"]}, None),
        ({"reach": "wins(1)", "avoid": "cards(1) == 1"}, None),
        ({"reach": "wins(1)", "avoid": "cards(2) == 0"}, None),
        ({"reach": "cards(1) == 1", "avoid": "cards(2) == 0"}, (0,)),
        ({"reach": "wins(1) and top(2) != A"}, None),
        ({"reach": "wins(1) and not top(2) == A"}, (1,)),
        ({"within": 0}, None),
        ({"within": 1}, (1,)),
        ({"avoid": ["draw", "wins(2)"]}, (1,)),
        ({"reach": lambda position: not position.piles[1]}, (1,)),
    ],
)
@pytest.mark.parametrize("pickup", ["seat", "random"])
def test_both_ends_of_a_game_count(asked, met_after, pickup):
    answer = ask(Rules(pickup=pickup), "A / K", **asked)
    assert answer.chance == (met_after is not None)
    assert (answer.example and answer.example.met_after) == met_after


def test_the_order_of_the_last_table_counts():
    assert ask(RANDOM, "3 / 2", reach="wins(1) and top(1) == 2").chance == Fraction(1, 2)


def test_typed_conditions_and_functions_agree_on_the_last_position():
    rules = drunkard.rules(deck="3x2", pickup="random", short="draw")
    typed = ask(rules, reach=["count(1, 3) == 0", "cards(1) == 6"]).chance
    functions = [lambda p: 2 not in p.piles[0], lambda p: len(p.piles[0]) == 6]
    assert 0 < typed == ask(rules, reach=functions).chance


def test_a_loop_is_followed_round_and_then_decided():
    again = ["top(1) == 6", "top(1) != 6"] * 9
    assert ask(Rules(), LOOP, reach=again).example.met_after[-1] > 16
    assert ask(Rules(), LOOP, reach="wins(1) or wins(2)").chance == 0


def test_a_side_pile_is_the_same_game():
    under = drunkard.rules(deck="5x1")
    asked = {"reach": ["top(1) == 5 and cards(1) == 2", "count(2, 5) == 1"]}
    assert 0 < ask(under, **asked).chance == ask(under.replace(winnings="side"), **asked).chance


@pytest.mark.parametrize("engine", ["python", "watching"])
def test_uneven_deals_count_by_their_weight(engine):
    rules = drunkard.rules(deck="3x2")
    draws = Counter(order[:3] for order in permutations("11223"))
    wins = sum(
        times
        for (a, b, c), times in draws.items()
        for hand in (f"3 {a}", f"{a} 3")
        if drunkard.play(rules, f"{hand} / {b} {c}").winner == 1
    )
    answer = ask(rules, "3 ? / ? ?", any_order=True, reach="wins(1)", engine=engine)
    assert answer.chance == Fraction(wins, 2 * draws.total())


@pytest.mark.parametrize("within", [None, 9])
def test_bounds_take_over_from_fractions(monkeypatch, within):
    rules = RANDOM.replace(deck="5x1")
    exact = ask(rules, reach=COMEBACK, within=within).chance
    monkeypatch.setattr(limits, "EXACT_POSITIONS", 10)
    monkeypatch.setattr("drunkard.core.solving.chance_to_end.over_within", too_long)
    answer = ask(rules, reach=COMEBACK, within=within)
    assert (answer.basis, type(answer.chance)) == ("bounded", Bounds)
    assert answer.chance.low <= exact <= answer.chance.high < answer.chance.low + 1e-8
    assert answer.example


def too_long(*_):
    raise LimitError("too long")


def test_a_short_time_is_exact_on_a_full_deck():
    rules = drunkard.rules("home")
    deal = drunkard.play(rules, seed=1, max_tricks=1).deal
    assert ask(rules, deal, reach="cards(1) != 18", within=3).chance == 1
    assert ask(rules, deal, reach="cards(1) == 0", within=3).chance == 0


def test_undecided_games_widen_the_interval():
    rules = drunkard.rules("home")
    full, cut = (ask(rules, reach="wins(1)", games=2000, max_tricks=n) for n in (None, 100))
    assert (full.undecided, full.max_tricks, cut.max_tricks) == (0, None, 100)
    assert isinstance(cut.chance, Interval)
    assert cut.chance.low < full.chance.low < full.chance.high < cut.chance.high
    assert full.happened == drunkard.simulate(rules, games=2000).wins[0]
    assert ask(rules, within=100, games=2000, max_tricks=100).undecided == 0
    with pytest.raises(LimitError, match="settled the question in 1 "):
        ask(rules, reach="wins(1)", max_tricks=1)


def test_undecided_deals_give_bounds():
    rules = drunkard.rules(deck="5x1")
    cut = ask(rules, reach="wins(1)", max_tricks=4).chance
    assert isinstance(cut, Bounds)
    assert cut.low < ask(rules, reach="wins(1)").chance < cut.high


def test_beggar():
    rules = drunkard.Beggar(deck="-:4,J:1,Q:1")
    lost_the_jack = ["count(1, J) == 1", "count(1, J) == 0 and count(2, -) > 0"]
    assert ask(rules, reach="cards(1) == 6").chance == drunkard.odds(rules).wins[0]
    assert ask(rules, "J-/Q-", reach=lost_the_jack).chance == 1
    assert ask(drunkard.Beggar(), reach="cards(1) < 9", games=50).basis == "sampled"


class Ladder(Model):
    """Climb with chance 1/100, or fall off."""

    def start(self, chance):
        return 0

    def step(self, state, chance):
        return End(0) if state == 5 else state + 1 if chance.flip("1/100") else End(1)


def test_a_game_too_rare_for_a_seed_is_shown_trick_by_trick():
    answer = ask(Ladder(), reach=[lambda rung: rung == 2, "wins(1)"])
    assert answer.chance == Fraction(1, 100) ** 5
    assert (answer.example.seed, answer.example.met_after) == (None, (2, 6))
    assert answer.example.path == ("1", "2", "3", "4", "5", "seat 1 has won")
    with pytest.raises(InputError, match="has no piles"):
        ask(Ladder(), reach="cards(1) == 1")


@pytest.mark.parametrize(
    ("deck", "text", "same_as"),
    [
        (36, "TOP(1) ≥ дама AND count(2,'ace')>1", "top(1) >= Q and count(2, A) > 1"),
        (36, "top(1) == 11", "top(1) == J"),
        (36, "1 < cards(1) <= 5", "1 < cards(1) and cards(1) <= 5"),
        (36, "draw or not draw and wins(1)", "draw or ((not draw) and wins(1))"),
        (
            'draw:1,"big one":1,or:1',
            "draw < top(1) or top(1) == or",
            '"draw" < top(1) or top(1) == "or"',
        ),
    ],
)
def test_spellings(deck, text, same_as):
    rules = drunkard.rules(deck=deck)
    assert read_condition(rules, text) == read_condition(rules, same_as)


def test_a_number_is_a_rank_beside_top_and_a_count_elsewhere():
    rules = drunkard.rules(deck="9-1")
    assert ask(rules, "2 3 / 8", reach="top(1) > 7 and cards(1) < 7", within=0).chance == 1
    assert ask(Rules(), "10 / 6", reach="top(1) == 10 and A > K", within=0).chance == 1
    assert ask(Rules(), "A / K", reach="top(1) == 1", cards="ace-one", within=0).chance == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("cards(3) == 1", 'character 7: there is no seat "3"'),
        ("wins(0)", "no seat"),
        ("cards(1) = 1", 'character 10: write "==" for "="'),
        ("cards(1) == A", "expected a whole number"),
        ("cards(1)", "at its end: expected one of =="),
        ("cards > 3", "name the seat"),
        ("top(1) > 5", '"5" is not a'),
        ("top(1) == KQ", "is not a rank"),
        ("count(1, ?) == 1", "is not a rank"),
        ("top(1) == T", "ten or ace"),
        ("top(1) > cards(1)", "cannot be compared"),
        ("win(1)", 'did you mean "wins"'),
        ("wins(1) && draw", 'write "and"'),
        ("(draw", 'expected "\\)"'),
        ("draw draw", "character 6"),
        ("", "expected a condition"),
        ("__import__('os')", "is unknown"),
    ],
)
def test_a_faulty_condition_is_refused_with_its_place(text, told):
    with pytest.raises(InputError, match=told):
        ask(Rules(), reach=text)


@given(st.text("()<>=!,'\" 1Aand", max_size=8), st.sampled_from(["", "top(1)", "count(1,", "not"]))
def test_any_text_is_read_or_refused(text, start):
    try:
        assert callable(read_condition(Rules(), start + text))
    except InputError as error:
        assert "in the condition" in str(error)


@pytest.mark.parametrize(
    "reach", ["(" * 40 + "draw" + ")" * 40, "not " * 40 + "draw", "draw or " * 999, ["draw"] * 999]
)
def test_conditions_have_limits(reach):
    with pytest.raises(LimitError, match="limit"):
        ask(Rules(), reach=reach)


@pytest.mark.parametrize(
    ("rules", "asked", "told"),
    [
        (RANDOM, {}, "ask something"),
        (RANDOM, {"within": -1}, "from 0"),
        (RANDOM, {"reach": 3}, "no condition"),
        (RANDOM, {"reach": len, "engine": "compiled"}, "only Python"),
        (RANDOM.replace(pickup="free"), {"within": 5}, "how they choose"),
    ],
)
def test_refusals(rules, asked, told):
    with pytest.raises(InputError, match=told):
        ask(rules, **asked)


@pytest.mark.parametrize("reach", ["wins(2)", "not wins(1) and over", "draw and wins(1)"])
@pytest.mark.parametrize("pickup", ["seat", "random"])
def test_the_outcome_alone_is_left_to_the_kernels(monkeypatch, pickup, reach):
    pytest.importorskip("numba")
    rules = drunkard.rules(deck="4x2", pickup=pickup)
    exact = ask(rules, reach=reach, engine="python").chance
    monkeypatch.setattr(limits, "ASKED_WORK", 0)
    monkeypatch.setattr(limits, "POSITIONS", 100 if exact else limits.POSITIONS)
    answer = ask(rules, reach=reach)
    assert answer.basis == ("bounded" if exact and pickup == "random" else "exact")
    assert answer.chance == exact or answer.chance.low <= exact <= answer.chance.high
    assert bool(answer.example) == bool(exact)
    if exact:
        game = drunkard.play(rules, answer.example.deal, seed=answer.example.seed)
        assert (game.winner != 1, game.tricks) == (True, *answer.example.met_after)
