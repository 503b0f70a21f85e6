import pytest
from hypothesis import given, strategies as st

import drunkard
from drunkard import Deck, InputError, Rules, read_deal
from drunkard.base.text import read_text
from drunkard.games.naming import write_deal
from drunkard.notation.many_deals import read_deals

PILES = ((4, 8, 0), (6, 7, 5))  # 10 A 6 / Q K J


@pytest.mark.parametrize(
    "text",
    [
        "10 A 6 / Q K J",
        "t,a,6|q,k,j",
        "TA6/QKJ",
        "10A6/QKJ",
        "10h As 6d / Qd Kd Jc",
        "h10 sA d6 / dQ dK cJ",
        "ThAs6d/QdKdJc",
        "10♥️ A♠ 6 ♦ / ♠Q ♦K ♥J",
        "10 14 6 / 12 13 11",
        "10.0 14.0 6.0 / 12.0 13.0 11.0",
        "Ten of hearts, Ace of spades, six\nqueen king jack",
        "десятка туз шестерка / дама король валет",
        "10 Т 6 / Д К В",
        "10п Тч 6б / Дт Кк Вп",
        "10 T 6 / D K B",
        "10 A 6 / D R V",
        "1O А 6 / Q К J",
        "\ufeff10\u200b A\u00a06 / Q K J",
        "Me: 10 A 6\r\nKid: Q K J\r\n",
        "Player 1:\n10\nA\n6\n\nPlayer 2:\nQ\nK\nJ",
        "[[10, 14, 6], [12, 13, 11]]",
        '{"me": ["10", "A", "6"], "kid": ["Q", "K", "J"]}',
        "a = deque([10, 14, 6])\nb = deque([12, 13, 11])",
        "10 A 6; Q K J",
        "🂺 🂡 🃆 / 🂭 🃎 🃛",
    ],
)
def test_one_deal_written_in_many_ways(text):
    assert read_deal(Rules(), text).piles == PILES


def test_flags_settle_the_notation_and_the_top():
    assert read_deal(Rules(), "T 6 / K 7", cards="english").piles[0] == (4, 0)
    assert read_deal(Rules(), "T 6 / K 7", cards="russian").piles[0] == (8, 0)
    assert read_deal(Rules(), "6 A 10 / J K Q", top="last").piles == PILES
    assert read_deal(drunkard.rules(deck=54), "JK 2 / джокер 3").piles == ((0, 1), (0, 2))
    assert drunkard.play(Rules(), [[10, "A", 6], ["Q", "K", "J"]]).start.piles == PILES


@pytest.mark.parametrize(
    ("preset", "text", "told"),
    [
        ("drunkard", "T 6 / K 7", r"ten or ace\?.*cards='english'.*cards='russian'"),
        ("drunkard", "6 7 Z / 8 9", r'"Z" \(pile 1, card 3\)'),
        ("drunkard", "2 7 / 8 9", "not in the 36-card deck.*deck='52'"),
        ("drunkard", "K K K / K K 6", "5 kings"),
        ("drunkard", "6 7 8", "only one pile"),
        ("drunkard", "6 7 / / 8", "pile 2 is empty"),
        ("drunkard", "A J / В 7", "one notation"),
        ("drunkard", "6 / 7\n8 / 9", "read_deals"),
        ("drunkard", "[[6, 7], [8, 9], [10", "not closed"),
        ("drunkard", "6/7/8/9/6/7/8/9/10", "8 players"),
        ("drunkard", "6 \u202e7 8 / 9", "reorders"),
        ("school", "10 3 / 4 5", '"10"'),  # never two cards
    ],
)
def test_refusals_name_the_cause(preset, text, told):
    with pytest.raises(InputError, match=told):
        read_deal(drunkard.rules(preset), text)


@given(
    st.lists(
        st.text("ab12 /|,:\"'\\<-+@#²Тt[=", min_size=1, max_size=4).map(str.strip).filter(bool),
        min_size=3,
        max_size=6,
        unique=True,
    )
)
def test_a_written_deal_reads_back_whatever_the_ranks_are_called(names):
    rules = Rules(deck=Deck(tuple(names), (2,) * len(names)))
    piles = (tuple(range(len(names))), tuple(reversed(range(len(names)))))
    assert read_deal(rules, write_deal(rules.deck, piles)).piles == piles


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize(
    "table",
    [
        "10 Т 6 / Д К В\n\n7 8 / 9 6\n",
        "Партии, март;\n;\nИгрок 1;Игрок 2\n10 Т 6;Д К В\n;\n7 8;9 6\n",
        'id,first,second,note\n7,"10,Т,6","Д,К,В",long\n8,"7,8","9,6",\n',
        "game\tdeal\twinner\n1\t10 Т 6 / Д К В\t2\n2\t7 8 / 9 6\t1\n",
        "sep=;\na1;a2;a3;b1;b2;b3\n10,0;Т;6;Д;К;В\n7;8;;9;6;\n",
        "a3,a2,a1,b1,b2,b3\n6,Т,1.00E+01,Д,К,В\n,8,7,9,6,\n",
        "Player 1,,,Player 2,,\n10,Т,6,Д,К,В\n7,8,,9,6,\n",
        "a1,a2,a3,b1,b2,b3,mood\n10,Т,6,Д,К,В,good\n7,8,,9,6,,bad\n",
        "10.0,Т,6.0,,Д,К,В\n7,8,,9,6,,\n",
        "10,Т,6 / Д,К,В\n7,8 / 9,6\n",
        '[["10", "Т", "6"], ["Д", "К", "В"]]\n[[7, 8], [9, 6]]\n',
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, table, encoding):
    path = tmp_path / "deals.csv"
    path.write_bytes(table.replace("\n", "\r\n").encode(encoding))
    found = read_deals(Rules(), read_text(path, megabytes=1))
    assert not found.faults
    assert [deal.piles for deal in found.deals.values()] == [PILES, ((1, 2), (3, 0))]


def test_a_bad_row_is_reported_by_line_and_stops_nothing():
    found = read_deals(Rules(), '6 7 Z / 8 9\n6 / 7\n"8 / 9\nA / K\n')
    assert (list(found.deals), sorted(found.faults)) == ([2, 4], [1, 3])


@pytest.mark.parametrize("cell", ["n/a", "#N/A", "#DIV/0!", "", "x"])
def test_a_spoiled_first_row_is_a_fault_and_no_heading(cell):
    found = read_deals(Rules(), f"a1,a2,b1,b2\n{cell},14,12,13\n7,8,9,6\n")
    assert (list(found.faults), found.deals[3].piles) == ([2], ((1, 2), (3, 0)))


@pytest.mark.parametrize("row", ["2 3,4 5", "6 Z / X Y"])
def test_a_bad_first_deal_is_a_fault_and_no_heading(row):
    assert list(read_deals(Rules(), f"{row}\n6 7,8 9\n").faults) == [1]


def test_a_whole_deck_with_a_card_in_each_cell():
    rules, header = Rules(), [f"{seat}{place + 1}" for seat in "ab" for place in range(18)]
    cards = rules.deck.cards
    found = read_deals(
        rules, f"{','.join(header)}\n{','.join(rules.deck.ranks[c] for c in cards)}\n"
    )
    assert (found.faults, found.deals[2].piles) == ({}, (cards[:18], cards[18:]))
