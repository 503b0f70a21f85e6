import pytest

import drunkard
from drunkard import Deck, InputError, Rules, read_deal
from drunkard.notation.reading import PartDeal, read_partial

DASHES = "--deck=-:36,J:4,Q:4,K:4,A:4"


@pytest.mark.parametrize(
    ("text", "piles", "open_piles"),
    [
        ("A A A A / ...", ((8, 8, 8, 8), ()), (False, True)),
        ("A… / …", ((8,), ()), (True, True)),
        ("? 7 / 10??", ((None, 1), (4, None, None)), (False, False)),
        ("[A, ?, ...]\n[6, ...]", ((8, None), (0,)), (True, True)),
        ("A 6 / K 7", ((8, 0), (7, 1)), (False, False)),
    ],
)
def test_marks(text, piles, open_piles):
    assert read_partial(text, Rules()) == PartDeal(piles, open_piles)


def test_the_open_end_is_the_bottom():
    deal = read_partial("Me: ... 6 A / Kid: ?", Rules(), top="last")
    assert deal == PartDeal(((8, 0), (None,)), (True, False), ("Me", "Kid"))


def test_rank_names_come_before_marks():
    rules = Rules(deck=Deck(("?", "...", "why?"), (4, 4, 4)))
    assert read_deal(rules, "? ... / why? ??").piles == ((0, 1), (2, 0, 0))
    rules = Rules(deck=Deck(("a", "b", "why?"), (4, 4, 4)))
    assert read_partial("WHY? ? / ...", rules).piles == ((2, None), ())


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("3 3 3 / ...", "3 cards of rank 3"),
        ("1 ... 2 / 3", "cards below"),
        ("? ? ? ? / ? ? ?", "needs 7 cards"),
        ("1 1 2 2 3 3 / ...", "needs 7 cards"),
        ("...", "only one pile"),
    ],
)
def test_refusals(text, told):
    with pytest.raises(InputError, match=told):
        read_partial(text, drunkard.rules(deck="3x2"))


@pytest.mark.parametrize("text", ["A ? / 6 7", "A ... / 6"])
def test_a_whole_deal_takes_no_marks(text):
    with pytest.raises(InputError, match="unknown cards"):
        read_deal(Rules(), text)


@pytest.mark.parametrize(
    "words",
    [
        ["--K-/-A--"],
        ["--k-/-a--"],
        ["- - K - / - A - -"],
        ["--K-", "/", "-A", "--"],
        ["-", "-", "K", "-", "/", "-A--"],
        ["--", "--K-/-A--"],
        ["--seed", "1", "--K-/-A--", "--top=first"],
    ],
)
def test_a_deal_may_begin_with_a_dash(cli, words):
    written = cli(f"play --json {DASHES}", *words).json["deal"]
    rules = drunkard.rules(deck=DASHES.partition("=")[2])
    assert read_deal(rules, written).piles == ((0, 0, 3, 0), (0, 4, 0, 0))


def test_a_lone_dash_is_a_card_where_the_deck_has_one():
    assert read_deal(drunkard.rules(deck="-:2,J:1,Q:1"), "- / J").piles == ((0,), (1,))


@pytest.mark.parametrize("flag", ["--jsno", "-x", "--JSON", "--bais=1/3"])
def test_an_unknown_flag_is_still_refused(cli, flag):
    answer = cli(f"odds {DASHES}", flag, "-J/-Q")
    assert answer.status == 2
    assert "No such option" in answer.err
