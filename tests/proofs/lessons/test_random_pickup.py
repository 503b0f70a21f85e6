"""The proof on random pickup: its construction, and the lesson that teaches it."""

from itertools import pairwise

import pytest
from hypothesis import assume, given, settings, strategies as st

import drunkard
from drunkard.core.chance import SeededChance
from drunkard.games.cards import Position
from drunkard.games.war.switches import CHOICES
from drunkard.games.war.theorems import coverage
from drunkard.games.war.trick import trick
from drunkard_proofs.lessons import build_lesson, read_back
from drunkard_proofs.lessons.read_back import can_be_undone, is_quiet, written_down
from drunkard_proofs.prose import Table, plain
from support import any_rules

PROVED_SHORTS = [short for short in CHOICES["short"] if short not in ("last-card", "earlier")]


@pytest.mark.parametrize("short", PROVED_SHORTS)
@settings(max_examples=40)
@given(any_rules(max_cards=24, max_players=4), st.randoms(use_true_random=True))
def test_a_quiet_trick_is_written_as_a_possible_order_and_read_back(short, rules, random):
    rules = rules.replace(pickup="random", bias=None, winnings="under", tie="dispute", short=short)
    assume(coverage(rules).applies)
    for _ in range(100):
        cards = tuple(random.sample(rules.deck.cards, rules.deck.size))
        cuts = sorted(random.choices(range(len(cards) + 1), k=rules.players - 1))
        piles = tuple(cards[start:stop] for start, stop in pairwise([0, *cuts, len(cards)]))
        holders = [seat for seat, pile in enumerate(piles) if pile]
        if len(holders) < 2:
            continue
        played = trick(rules, Position(piles, random.choice(holders)), SeededChance(0))
        if is_quiet(played):
            written = written_down(rules, played, holders[-1])
            assert list(map(sorted, written)) == list(map(sorted, played.after.piles))
            assert can_be_undone(rules, played)


def test_under_earlier_a_trick_cannot_be_read_back():
    rules = drunkard.rules(short="earlier", pickup="random")
    played = trick(rules, Position(((1, 2), (1, 3, 4))), SeededChance(0))
    assert is_quiet(played)
    assert written_down(rules, played, 0) == written_down(rules, played, 1)


@pytest.mark.parametrize(
    ("switches", "changed"),
    [
        ({"pickup": "random", "tie": "coin"}, {}),
        ({"bias": "1/3", "tie": "discard"}, {}),
        ({"winnings": "mixed", "short": "last-card", "players": 3}, {}),
        ({"winnings": "mixed", "tie": "return"}, {}),
        ({"winnings": "mixed", "tie": "return", "wrap": False}, {"tie": "discard"}),
        ({"pickup": "free", "tie": "return"}, {"tie": "discard"}),
    ],
    ids=str,
)
def test_the_lesson_keeps_the_rules_that_it_covers(switches, changed):
    rules = drunkard.rules(**switches)
    assert build_lesson("random-pickup", rules).rules == rules.replace(**changed)


def test_the_lesson_stops_if_its_reading_is_wrong(monkeypatch):
    def always_from_the_first_seat(rules, played, first):
        return written_down(rules, played, 0)

    monkeypatch.setattr(read_back, "written_down", always_from_the_first_seat)
    with pytest.raises(RuntimeError, match="read back"):
        build_lesson("random-pickup", drunkard.rules(pickup="random"))


@pytest.mark.parametrize(("face_down", "read"), [(0, 4), (1, 6), (3, 10), (40, 10)])
def test_the_picture_uses_the_readers_deck(face_down, read):
    deck = dict.fromkeys(["ant", "bee", "cat", "dog"], 4)
    rules = drunkard.rules(deck=deck, pickup="random", face_down=face_down, players=3)
    lesson = build_lesson("random-pickup", rules)
    [picture] = [part for part in lesson.case if isinstance(part, Table)]
    cards = [plain(row[0]).strip("[ ]") for row in picture.rows]
    assert (lesson.rules, set(cards) <= set(deck), cards[-1]) == (rules, True, cards[-2])
    assert sum(bool(row[1]) for row in picture.rows) == read
