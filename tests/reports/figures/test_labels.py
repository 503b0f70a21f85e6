"""Lines and names in figures can be told apart."""

from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import drunkard
from drunkard_reports.figures.card_rows import Row, draw_card_rows
from drunkard_reports.figures.charts import Bars, bars_side_by_side
from drunkard_reports.figures.drawing import Label, Line, told_apart
from drunkard_reports.figures.verdict_grid import verdict_grid
from drunkard_reports.views.values import values_chart

OFFICERS = ["Lieutenant", "Lieutenant Colonel", "Lieutenant Commander", "Lieutenant Commodore"]


def shapes(drawing, kind):
    return [shape for shape in drawing.shapes if isinstance(shape, kind)]


def texts(drawing):
    return [label.text for label in shapes(drawing, Label)]


@pytest.mark.parametrize(
    ("switches", "count"),
    [({}, 9), ({"wrap": False}, 9), ({"deck": 54}, 14), ({"deck": "20x1"}, 8)],
)
def test_each_line_has_its_own_look_and_leads_to_its_own_name(switches, count):
    model = drunkard.values(drunkard.Rules(**switches), battles=40)
    drawing = values_chart(model).draw()
    curves = [line for line in shapes(drawing, Line) if len(line.points) > 3]
    assert len({(line.colour, line.dashed) for line in curves}) == len(curves) == count
    pointers = [line for line in shapes(drawing, Line) if len(line.points) == 3]
    right = curves[0].points[-1][0]
    names = {label.y: label.text for label in shapes(drawing, Label) if label.x > right}
    assert min(below - above for above, below in pairwise(sorted(names))) >= 10
    heights = {}
    for curve, pointer in zip(curves, pointers, strict=True):
        assert (pointer.colour, pointer.points[0][1]) == (curve.colour, curve.points[-1][1])
        heights[names[pointer.points[-1][1]]] = curve.points[-1][1]
    assert len(heights) == count
    if not switches:
        assert sorted(heights, key=heights.get) == sorted(heights, key=model.values.get)[::-1]
        assert min(b - a for a, b in pairwise(sorted(heights.values()))) > 5


@given(
    st.lists(
        st.lists(st.sampled_from(["Major", "General", " ", "a", "b"]), min_size=1).map("".join)
    ),
    st.integers(4, 24),
)
def test_short_names_differ_and_those_that_fit_stay_whole(names, most):
    short = told_apart(names, most)
    assert len(set(short.values())) == len(set(names))
    assert all(short[name] == name for name in names if len(name) <= most)


def test_a_name_keeps_the_part_that_differs():
    names = [f"{'x' * 40} {letter} {'y' * 30}" for letter in "ab"]
    assert list(told_apart(names, 10).values()) == ["xxxxx…a yy…", "xxxxx…b yy…"]


def test_no_figure_shows_two_long_names_alike():
    model = drunkard.values(drunkard.Rules(deck=dict.fromkeys(OFFICERS, 1)))
    for drawing in [
        values_chart(model).draw(),
        values_chart(drunkard.values(model.rules, battles=9)).draw(),
        bars_side_by_side(OFFICERS, [Bars("Real", "blue", dict.fromkeys(OFFICERS, (0, 1)))]),
        verdict_grid(["deck", "wrap"], {(f"{n * 2} " * 2, "true"): "ends" for n in OFFICERS}),
        verdict_grid(["deck", "wrap"], {(f"Lieutenant:4,{n}", "true"): "ends" for n in OFFICERS}),
    ]:
        assert len({text for text in texts(drawing) if text.startswith("Lieu")}) == len(OFFICERS)


def test_cards_and_the_remark_beside_them_use_the_same_short_names():
    colonel, commander = OFFICERS[1:3]
    drawing = draw_card_rows([Row([[colonel], [commander]], f"{commander} takes {colonel}")])
    assert " ".join(texts(drawing)) == (
        "Seat 1 Lieut… Colo… Seat 2 Lieut… Comm… Lieut…Comm… takes Lieut…Colo…"
    )
