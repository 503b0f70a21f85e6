"""What a replay says of a tie, and which tricks it keeps when it cannot hold them all."""

import pytest

import drunkard
from drunkard import Rules
from drunkard_proofs.prose import plain
from drunkard_reports.views.trace import replay


@pytest.mark.parametrize(
    ("switches", "deal", "told"),
    [
        ({}, "9 6 K / 9 7 8", "Seat 1 and Seat 2 tie with the Nine, which leads to a dispute."),
        ({}, "9 6 K 6 A / 9 7 K 7 8", "to a dispute. They tie again with the King, which leads"),
        ({}, "Al: 7 / Bo: Q 6 8 / Cy: Q 6 9", "Bo and Cy tie with the Queen"),
        ({}, "9 6 K 6 8 / 9 6 7 / 9 7 K 7 J", "dispute. Seat 1 and Seat 3 tie with the King"),
        ({}, "6 7 8 / 6 7 9 / A", "the Six beats the Ace. Seat 1 and Seat 2 tie with the Six"),
        ({}, "7 / 7 8 9", "tie with the Seven. There are too few cards left"),
        ({"tie": "coin"}, "9 / 9 K", "tie with the Nine. So lots are drawn."),
        ({"tie": "return"}, "9 / 9 K", "tie with the Nine. So each player takes"),
    ],
)
def test_it_says_who_tied_and_with_which_card(switches, deal, told):
    game = drunkard.play(Rules(**switches), deal, seed=0)
    assert told in list(replay(game).frames())[1].says


@pytest.fixture(scope="module")
def late_loop():
    """A game whose way into its loop is longer than the loop."""
    games = (drunkard.play(Rules(), seed=seed) for seed in range(200))
    return next(game for game in games if game.period and game.lead_in > game.period + 50)


def tricks_in(shown):
    return [frame.trick for frame in shown.frames() if frame.laid]


@pytest.mark.parametrize("spare", [2, 40])
def test_the_whole_loop_comes_before_a_long_lead_in(late_loop, spare):
    start, period = late_loop.lead_in, late_loop.period
    shown = replay(late_loop, frames=period + spare, rows=period + spare)
    expected = [*range(1, spare), *range(start, start + period + 1)]
    assert tricks_in(shown) == expected
    assert [int(row[0]) for row in shown.table.rows if row[0].isdecimal()] == expected
    assert f"the first {spare - 1} and the whole loop of {period}," in plain(shown.notes[0])
    piles = {frame.trick: frame.piles for frame in shown.frames()}
    assert piles[start] == piles[start + period]


def test_a_loop_that_does_not_fit_still_gets_most_of_the_room(late_loop):
    start, end = late_loop.lead_in, late_loop.lead_in + late_loop.period
    shown = replay(late_loop, frames=12)
    assert tricks_in(shown) == [1, 2, 3, *range(start, start + 6), end - 2, end - 1, end]
    assert "the first 3, 6 where the loop begins and the last 3" in plain(shown.notes[0])
