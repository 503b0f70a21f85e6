import pytest

import drunkard
from drunkard import Bounds
from drunkard.questions.surviving import known, largest_move, place_of_lowest, ranks_above_one

MODEL = drunkard.values(drunkard.Rules())


@pytest.mark.parametrize(
    ("question", "changes", "verdict", "ranks"),
    [
        (place_of_lowest, {}, "holds", []),
        (place_of_lowest, {"6": Bounds(0.41, 0.79)}, "holds", []),
        (place_of_lowest, {"6": Bounds(0.39, 0.5)}, "open", ["J"]),
        (place_of_lowest, {"6": Bounds(0.3, 0.39)}, "fails", ["J"]),
        (place_of_lowest, {"6": MODEL.values["Q"]}, "fails", ["Q"]),
        (place_of_lowest, {"J": Bounds(0.5, 0.7), "Q": Bounds(0.1, 0.2)}, "fails", ["Q"]),
        (ranks_above_one, {"Q": Bounds(0.9, 1.0)}, "holds", []),
        (ranks_above_one, {"Q": Bounds(1.0, 1.1)}, "open", ["Q"]),
        (ranks_above_one, {"Q": Bounds(1.01, 1.1)}, "fails", ["Q"]),
        (ranks_above_one, {"K": Bounds(0.5, 1.0)}, "fails", ["K"]),
    ],
)
def test_a_verdict_claims_only_what_the_bounds_support(question, changes, verdict, ranks):
    fate = question(MODEL, known({**MODEL.values, **changes}))
    assert (fate.verdict, list(fate.ranks)) == (verdict, ranks)


def test_bounds_can_refute_that_ranks_are_level_but_never_confirm_it():
    model = drunkard.values(drunkard.rules(wrap=False))
    verdicts = [
        place_of_lowest(model, known({**model.values, **changes})).verdict
        for changes in ({}, {"7": Bounds(-0.1, 0.1)}, {"7": Bounds(0.1, 0.2)})
    ]
    assert verdicts == ["holds", "open", "fails"]


def test_a_move_within_the_margins_is_none():
    before = known({"a": Bounds(0, 1), "b": Bounds(0, 0.25)})
    assert largest_move(before, known({"a": Bounds(1, 2), "b": Bounds(0, 0.5)})) is None
    assert largest_move(before, known({"a": Bounds(1, 2), "b": Bounds(-1, -0.25)}))[0] == "b"


def test_one_interval_of_nine_that_just_misses_is_no_move():
    after = known({**MODEL.values, "K": drunkard.Interval(2.41, 2.61)})
    assert largest_move(known(MODEL.values), after) is None
