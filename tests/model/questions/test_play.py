"""Results that others have published, and games that the first release played."""

import pytest

import drunkard

PUBLISHED = {
    "Spivey, Cycles in War": (
        drunkard.rules(deck="52x1", wrap=False, pickup="winner"),
        "27 7 52 46 45 26 44 25 24 6 51 43 42 23 41 22 21 5 50 40 39 20 38 19 18 4 / "
        "37 17 36 16 15 3 49 35 34 14 33 13 12 2 48 32 31 11 30 10 9 1 47 29 28 8",
        {"outcome": "endless", "period": 31_920},
    ),
    "Delahaye and Mathieu, their longest bataille": (
        drunkard.rules("bataille", deck="13x4"),
        "7 4 10 12 11 9 8 1 2 6 13 2 6 2 11 6 1 13 1 11 5 12 5 12 4 7 / "
        "9 9 10 7 8 4 9 6 10 10 3 3 5 3 8 13 3 11 7 2 4 12 1 8 5 13",
        {"winner": 1, "tricks": 5610, "battles": 6038},
    ),
    "Courbet, bataille_cpp": (
        drunkard.rules("bataille", deck="5x4", pickup="sorted"),
        "1 1 1 3 2 4 4 2 5 5 / 3 3 5 5 4 4 3 1 2 2",
        {"outcome": "endless", "period": 28},
    ),
    "informatics.mccme.ru, problem 50": (
        drunkard.rules("school"),
        "1 3 5 7 9 / 2 4 6 8 0",
        {"winner": 2, "tricks": 5},
    ),
    "Nessler 2022, the longest Beggar-my-neighbour": (
        drunkard.rules("beggar"),
        "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
        {"winner": 2, "tricks": 1164, "cards": 8344},
    ),
    "Casella 2024": (
        drunkard.rules("beggar"),
        "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA",
        {"outcome": "endless", "lead_in": 4, "period": 62},
    ),
}


@pytest.mark.parametrize("source", PUBLISHED)
def test_a_published_deal(source):
    rules, deal, expected = PUBLISHED[source]
    game = drunkard.play(rules, deal)
    assert {key: getattr(game, key) for key in expected} == expected


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        ({"pickup": "random"}, (3, 26, 26)),
        ({"pickup": "free", "face_down": 0}, (3, 26, 26)),
        ({"bias": "1/3", "lead": "winner"}, (3, 50, 53)),
        ({"winnings": "side-shuffled"}, (1, 89, 94)),
        ({"after_out": "redeal", "pickup": "random"}, (1, 117, 127)),
    ],
    ids=str,
)
def test_a_seed_gives_the_game_that_the_first_release_gave(switches, expected, engine):
    deal = "6 A 9 J 7 7 / 6 K 10 8 Q 9 / 7 J A 8 10 K"
    game = drunkard.play(drunkard.rules(**switches), deal, seed=2016, engine=engine)
    assert (game.winner, game.tricks, game.battles) == expected
