"""Files as people and programs write them: each is read right, or refused with the reason."""

import json
import shlex

import openpyxl
import pytest

from support import shared_cases

ONE = "A K Q / 6 7 8"
TWO = [ONE, "J Q / 9 10"]
JUDGED = "9 2 7 / 4 8 6"


@pytest.fixture
def play(cli, tmp_path):
    def run(flags, content, name="deals.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli(f"play --json {flags}", path)

    return run


def games(answer):
    assert answer.status == 0, answer.err
    return list(map(json.loads, answer.out.splitlines()))


def deals(answer):
    return [game["deal"] for game in games(answer)]


@pytest.mark.parametrize("case", shared_cases("files.json") + shared_cases("layouts.json"))
def test_outside_cases(play, case):
    found = games(play(case["flags"], case["text"], case["file"]))
    assert [game["deal"] for game in found] == case["same_as"]
    for expected, game in zip(case.get("expect", ()), found, strict=False):
        assert expected.items() <= game.items()


@pytest.mark.parametrize(
    ("flags", "text", "deal"),
    [
        ("", "3\n9\n2\n7\n3\n4\n8\n6", JUDGED),
        ("", "3\n9 2 7\n3\n4 8 6", JUDGED),
        ("", "3\n9 2 7\n4 8 6", JUDGED),
        ("", "6\n9 2 7\n4 8 6", JUDGED),
        ("", "6\n3 9 2 7\n3 4 8 6", JUDGED),
        ("", "52\n9 2 7\n4 8 6", JUDGED),
        ("", "1\n3\n9 2 7\n4 8 6", JUDGED),
        ("", "2\n3 9 2 7\n3 4 8 6", JUDGED),
        ("", "3\n\n9 2 7\n\n4 8 6\n", JUDGED),
        ("", "3\n[9, 2, 7]\n[4, 8, 6]", JUDGED),
        ("", "3\nKid: 9 2 7\nDad: 4 8 6", JUDGED),
        ("", "n = 3\na = [9, 2, 7]\nb = [4, 8, 6]", JUDGED),
        ("", "Input:\n3\n9 2 7\n4 8 6", JUDGED),
        ("", "2\n3\n9 3\n4 8 6", "9 3 / 4 8 6"),
        ("", "3\n3\n9\n7\n3\n4\n8\n6", "3 9 7 / 4 8 6"),
        ("", "3\n9 2 7\n4 8 6\n100", JUDGED),
        ("", "3\n9 2 7\n4 8 6\n0", JUDGED),
        ("", "6\n3 3\n9 2 7\n4 8 6", JUDGED),
        ("--players 2", "6\n3 9 2 7\n3 4 8 6", JUDGED),
        ("", "1\n9H\n1\n4C", "9 / 4"),
        ("--players 2", "3 3\n9 2 7\n4 8 6", JUDGED),
        ("--players 2", "2\n9 2 7\n4 8 6", JUDGED),
        ("--players 3", "3\n9 2 7\n4 8 6", f"3 / {JUDGED}"),
        ("--players 3", "2\n9 2\n4 8\n5 5", "9 2 / 4 8 / 5 5"),
        ("", "5\n9 2 7\n4 8 6", f"5 / {JUDGED}"),
        ("", "2 9 3\n3 4 8 6", "2 9 3 / 3 4 8 6"),
        ("", "2\n9 3", "2 / 9 3"),
        ("--deck 36", "2 9 7\n3 6 8 7", "9 7 / 6 8 7"),
        ("--deck 4x1", "4\n2 1 3\n2 4 2", "1 3 / 4 2"),
        ("--deck 3x1", "3\n1 2\n2 1 3", "2 / 1 3"),
        ("--deck 6x1", "Al: 1\nBo: 2 3\nCy: 4 5", "1 / 2 3 / 4 5"),
        ("--deck 6x1", "1. 1 3 5\n2. 2 4 6", "1 3 5 / 2 4 6"),
        ("--deck 6x1", "[1. 3. 5.]\n[2. 4. 6.]", "1 3 5 / 2 4 6"),
        ("--deck 6x1", "seat,cards\n2,2 4 6\n1,1 3 5", "1 3 5 / 2 4 6"),
    ],
)
def test_counts_before_the_cards(play, flags, text, deal):
    assert deals(play(f"--rules war {flags} --file", text)) == [deal]


@pytest.mark.parametrize(
    "text",
    [
        "Kid: A K\n  Q\nDad: 6\n\t7 8",
        "  Kid: A K\n       Q\n  Dad: 6 7 8",
        "  A K Q\n  6 7 8",
        "A K Q\n 6 7 8",
        "Kid: A K Q\n6 7 8",
        "Kid: A K Q\n   Dad: 6 7 8",
        "Player 2: 6 7 8\nPlayer 1: A K Q",
        "second: 6 7 8 / first: A K Q",
        "Player 1\nA K Q\nPlayer 2\n6 7 8",
        "Our game\n========\nKid:\nA K\nQ\nDad:\n6 7 8",
        "Alice A K Q\nBob 6 7 8",
        "Player 1,A,K,Q\nPlayer 2,6,7,8",
        "Starting hands:\nKid: A K Q\nDad: 6 7 8",
        "Starting hands\nA K Q / 6 7 8",
        "Game 7\nA K Q\n6 7 8",
        "Grade 6 A\nA K Q\n6 7 8",
        "Game: 7\nKid: A K Q\nDad: 6 7 8\nWinner: Dad\nTricks: 9",
        "Deal 6:\n[14, 13, 12]\n[6, 7, 8]",
        "A K Q / 6 7 8  # from 6/7, 8 tricks",
        "A K Q # mine\n6 7 8 #theirs",
        "A K Q\n6 7 8\nDad wins in 9 tricks",
        "1. A K Q / 6 7 8",
        "1) A K Q\n2) 6 7 8",
        "- A K Q\n- 6 7 8",
        "```\nA K Q\n6 7 8\n```",
        "kid:\n  - A\n  - K\n  - Q\ndad:\n  - 6\n  - 7\n  - 8",
        '{"id": 7, "left": "A K Q", "right": "6 7 8"}',
        '{\n "p2": [6, 7, 8],\n "p1": [14, 13, 12],\n "winner": 2\n}',
        '{"deal": "A K Q / 6 7 8", "tricks": 9}',
        '{"piles": [["A", "K", "Q"], [6, 7, 8]], "seed": 8}',
        '{"players": [{"name": "Al", "hand": [14, 13, 12]}, {"name": "Bo", "hand": [6, 7, 8]}]}',
        '[{"name": "Al", "hand": [14, 13, 12]}, {"name": "Bo", "hand": [6, 7, 8]}]',
        '["A K Q", "6 7 8"]',
        "{'id': 7, 'a': [14, 13, 12], 'b': [6, 7, 8]}",
        "Class,Alice,Bob\n7A,A K Q,6 7 8",
        "Alice,Bob\nA,6\nK,7\nQ,8",
        "round;p2;p1\n1;6;A\n2;7;K\n3;8;Q",
        "name,cards\nAlice,A K Q\nBob,6 7 8",
        "player,card\nAl,A\nBo,6\nAl,K\nBo,7\nAl,Q\nBo,8",
        "card1,card2,card3\nA,K,Q\n6,7,8",
        ",Alice,Bob\n7,A,6\n9,K,7\n10,Q,8",
        '{"Al": {"0": 14, "1": 13, "2": 12}, "Bo": {"0": 6, "1": 7, "2": 8}}',
        '[{"seat": 2, "cards": [6, 7, 8]}, {"seat": 1, "cards": [14, 13, 12]}]',
        "Cards: 6\nAl: A K Q\nBo: 6 7 8",
        ",1,2,3\nAl,A,K,Q\nBo,6,7,8",
        "Player,Cards,,\nAl,A,K,Q\nBo,6,7,8",
        "Card,Al,Bo\n1,A,6\n2,K,7\n3,Q,8",
        "Al: A K Q\nAge: 9\nBo: 6 7 8\nAge: 10",
        "Class: 7A\nKid: A K Q\nDad: 6 7 8",
        "Player 1: A K Q\nPlayer 2: 6 7 8\nTable: 7",
        "Kid: A K Q (3)\nDad: 6 7 8 (3 cards)",
        'Our game:\n```json\n{"id": 7, "a": [14, 13, 12], "b": [6, 7, 8]}\n```',
        "Class,Al,Bo\n7A,A,6\n7A,K,7\n7A,Q,8",
        "Player 1,Player 2,Age\nA,6,9\nK,7,9\nQ,8,10",
        'Al\tBo\n"A\nK\nQ"\t"6\n7\n8"',
        "p2,6,7,8\np1,A,K,Q",
        "A K Q\nvs\n6 7 8",
        "(2) 6 7 8\n(1) A K Q",
        "a <- c(14, 13, 12)\nb <- c(6, 7, 8)",
        "A K Q\0\n6 7 8\n",
        "A K Q\n6 7 8\n\0\0\0\0",
    ],
)
def test_one_deal(play, text):
    assert deals(play("--file", text)) == [ONE]


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("Kid: A K\nDad: 6 7\n8 9", "A K / 6 7 / 8 9"),
        ("Kid: 6\nDad: 6 7\nMum: 8 9", "6 / 6 7 / 8 9"),
        ("P1: A\nP2: 6 7\nP3: 8 9\nTrump: J", "A / 6 7 / 8 9"),
        ("North,8\nEast,9\nSouth,7", "8 / 9 / 7"),
        ("10 9\n 6 7\n10 8", "10 9 / 6 7 / 10 8"),
        ("A K\n\n6 7\n8 9", "A K / 6 7 / 8 9"),
        ("N: A K\nE: 6 7\nS: 8 9", "A K / 6 7 / 8 9"),
    ],
)
def test_lines_are_piles_without_other_evidence(play, text, deal):
    assert deals(play("--file", text)) == [deal]


@pytest.mark.parametrize(
    "text",
    [
        "Class,Alice,Bob\n7A,A K Q,6 7 8\n8B,J Q,9 10",
        "Alice,Bob,Класс\nA K Q,6 7 8,7А\nJ Q,9 10,8А",
        "Class,Alice,Bob\n7A,AKQ,678\n8A,JQ,9T",
        "Alice,Bob,Age\nA K Q,6 7 8,9\nJ Q,9 10,41",
        "Alice,Size,Bob\nA K Q,3,6 7 8\nJ Q,2,9 10",
        "Day,Alice,Bob\n6/7,A K Q,6 7 8\n7/7,J Q,9 10",
        "Match,Alice,Bob\nGame 6,A K Q,6 7 8\nGame 7,J Q,9 10",
        "Grade,P1,P2\nA,A K Q,6 7 8\nK,J Q,9 10",
        "Player 1,Player 2,Mean\nA K Q,6 7 8,7.0\nJ Q,9 10,8.0",
        "Player 1;Player 2;Mean\nA K Q;6 7 8;7,9\nJ Q;9 10;8,6",
        "Player 1,Player 2,Hand 1,Hand 2\nAl,Bo,A K Q,6 7 8\nCy,Di,J Q,9 10",
        "p1_cards,p1_count,p2_cards,p2_count\nA K Q,6,6 7 8,7\nJ Q,8,9 10,9",
        "Unnamed: 0,p1,p2\n6,A K Q,6 7 8\n9,J Q,9 10",
        ",Alice,Bob\n6,A K Q,6 7 8\n9,J Q,9 10",
        ",0,1\n6,A K Q,6 7 8\n9,J Q,9 10",
        '"p1","p2"\n"6","A K Q","6 7 8"\n"9","J Q","9 10"',
        "Score,Deal\n6,A K Q / 6 7 8\n9,J Q / 9 10",
        "6,A K Q / 6 7 8\n9,J Q / 9 10",
        "1,A K Q,6 7 8\n2,J Q,9 10",
        "Dad,Ada\nA K Q,6 7 8\nJ Q,9 10",
        "p2,p1\n6 7 8,A K Q\n9 10,J Q",
        "2,1\n6 7 8,A K Q\n9 10,J Q",
        "B,A\n6 7 8,A K Q\n9 10,J Q",
        "playerB,playerA\n6 7 8,A K Q\n9 10,J Q",
        "Seat 2 (Bob),Seat 1 (Al)\n6 7 8,A K Q\n9 10,J Q",
        "Второй;Первый\n6 7 8;A K Q\n9 10;J Q",
        "Player 2 / Player 1\n6 7 8 / A K Q\n9 10 / J Q",
        "# p2,p1\n6 7 8,A K Q\n9 10,J Q",
        "p1,p2\nA K Q,6 7 8\np2,p1\n9 10,J Q",
        "| Class | P2 | P1 |\n|---|---|---|\n| 7A | 6 7 8 | A K Q |\n| 8A | 9 10 | J Q |",
        "| A K Q | 6 7 8 |\n| J Q | 9 10 |",
        "a1,b1,a2,b2,a3,b3\nA,6,K,7,Q,8\nJ,9,Q,10,,",
        "b1,b2,b3,a1,a2,a3\n6,7,8,A,K,Q\n9,10,,J,Q,",
        "p1_1,p2_1,p1_2,p2_2,p1_3,p2_3\nA,6,K,7,Q,8\nJ,9,Q,10,,",
        "card1_p2,card1_p1,card2_p2,card2_p1,card3_p2,card3_p1\n6,A,7,K,8,Q\n9,J,10,Q,,",
        "Al 1,Bo 1,Al 2,Bo 2,Al 3,Bo 3\nA,6,K,7,Q,8\nJ,9,Q,10,,",
        ",a1,a2,a3,b1,b2,b3\n6,A,K,Q,6,7,8\n9,J,Q,,9,10,",
        "Class,a1,a2,a3,b1,b2,b3,Moves\n7A,A,K,Q,6,7,8,9\n8A,J,Q,,9,10,,8",
        "Alice,,,Bob,,\n1,2,3,1,2,3\nA,K,Q,6,7,8\nJ,Q,,9,10,",
        "Player 2,,,Player 1,,\nc1,c2,c3,c1,c2,c3\n6,7,8,A,K,Q\n9,10,,J,Q,",
        "1,A,K,Q,,6,7,8\n2,J,Q,,9,10",
        "Grade 6 A\nA K Q / 6 7 8\nJ Q / 9 10",
        "7A,\nAlice,Bob\nA K Q,6 7 8\nJ Q,9 10",
        "Class,7A\nAlice,Bob\nA K Q,6 7 8\nJ Q,9 10",
        "Games of 6/7\nA K Q / 6 7 8\nJ Q / 9 10",
        "2\nA K Q / 6 7 8\nJ Q / 9 10",
        "6. A K Q / 6 7 8\n7) J Q / 9 10",
        "1 A K Q / 6 7 8\n2 J Q / 9 10",
        "#1 A K Q / 6 7 8\n#2 J Q / 9 10",
        "Game 1: A K Q / 6 7 8\nGame 2: J Q / 9 10",
        "1.\tA K Q / 6 7 8\n2.\tJ Q / 9 10",
        "A K Q / 6 7 8 # 9, 10\nJ Q / 9 10",
        "A K Q,6 7 8 # see 9, 10\nJ Q,9 10",
        "A K Q / 6 7 8\nJ,Q / 9,10",
        "A K Q / 6 7 8\nJ Q,9 10",
        "A K Q / 6 7 8\0\nJ Q / 9 10",
        '{"id":6,"a":[14,13,12],"b":[6,7,8]}\n{"b":[9,10],"a":[11,12],"id":7}',
        '{"deal":"A K Q / 6 7 8","n":9}\n{"deal":"J Q / 9 10","n":8}',
        '{"left":"A K Q","right":"6 7 8"}\n\n{"right":"9 10","left":"J Q"}',
        '[\n {"al": "A K Q", "bo": "6 7 8"},\n {"al": "J Q", "bo": "9 10"}\n]',
        '{"deals": ["A K Q / 6 7 8", "J Q / 9 10"]}',
        "[[[14,13,12],[6,7,8]],[[11,12],[9,10]]]",
        '["A K Q", "6 7 8"]\n["J Q", "9 10"]',
        "[14,13,12],[6,7,8]\n[11,12],[9,10]",
        '```json\n{"a":[14,13,12],"b":[6,7,8]}\n// 6/7\n{"a":[11,12],"b":[9,10]}\n```',
        'Our games\n{"a":[14,13,12],"b":[6,7,8]}\n{"a":[11,12],"b":[9,10]}',
        "a1,a2,a3,b1,b2,b3\n14,13,1.2E+01,6E+00,7,8\n11,12,,9,10,",
        "Unnamed: 0,Al,Bo\n6,A K Q,6 7 8\n7,J Q,9 10",
        "Player II,Player I\n6 7 8,A K Q\n9 10,J Q",
        "a1,a2,a3,b1,b2,b3\nA,K,Q,6,7,8\nJ,Q,NA,9,10,NA",
        '"Al" "Bo"\n"6" "A K Q" "6 7 8"\n"7" "J Q" "9 10"',
        'a,b\n"deque([14, 13, 12])",6 7 8\n"[np.int64(11), np.int64(12)]","c(9, 10)"',
        "| # | Al | Bo |\n|---|---|---|\n| 6 | A K Q | 6 7 8 |\n| 7 | J Q | 9 10 |",
        "(6) A K Q / 6 7 8\n№7 J Q / 9 10",
        "Al\0,Bo\nA K Q\0,6 7 8\nJ Q,9 10",
        "a) A K Q / 6 7 8\n- J Q / 9 10",
        '{"Al": ["A K Q", "J Q"], "Bo": ["6 7 8", "9 10"]}',
        '{"Al": {"0": [14, 13, 12], "1": [11, 12]}, "Bo": {"0": [6, 7, 8], "1": [9, 10]}}',
        '{"0": {"p1": "A K Q", "p2": "6 7 8"}, "1": {"p1": "J Q", "p2": "9 10"}}',
        '{"game1": {"a": [14, 13, 12], "b": [6, 7, 8]}, "game2": {"a": [11, 12], "b": [9, 10]}}',
        "game,seat,cards\n1,2,6 7 8\n1,1,A K Q\n2,1,J Q\n2,2,9 10",
        json.dumps(
            [
                {"game_id": game, "player": name, "card": card}
                for game, deal in enumerate(TWO)
                for name, pile in zip(("Al", "Bo"), deal.split("/"), strict=True)
                for card in pile.split()
            ]
        ),
    ],
)
def test_many_deals(play, text):
    assert deals(play("--deals", text + "\n")) == TWO


@pytest.mark.parametrize(
    ("flags", "text", "expected"),
    [
        ("", "Al,Bo,Cy\nA K,6 7,9\nJ Q,6 7,8 8", ["A K / 6 7 / 9", "J Q / 6 7 / 8 8"]),
        ("", "a1,a2,b1\n14,13,6\n11,12,9", ["A K / 6", "J Q / 9"]),
        ("", "Al,,Bo\n14,13,6\n11,12,9", ["A K / 6", "J Q / 9"]),
        ("", "c1,c2,,c3,c4,Run\n14,13,,6,7,9", ["A K / 6 7"]),
        ("", "Al,Trump\nA K,6 7", ["A K / 6 7"]),
        ("", "p1,p2,p3\nA K,6 7,9", ["A K / 6 7 / 9"]),
        ("", "Player 3,Player 1,Player 2\nA,6,9", ["6 / 9 / A"]),
        ("", "Player 1,Player 2,Moves\nA,6,9", ["A / 6"]),
        ("", "Al,Bo\nA K,6", ["A K / 6"]),
        ("", "Al,Bo,Cy\nA,6,K", ["A / 6 / K"]),
        ("", "A,K\nA K,6 7", ["A / K", "A K / 6 7"]),
        ("", "A,B\nA,6\nK,7", ["A / 6", "K / 7"]),
        ("", "id,deal\n7,A / K", ["A / K"]),
        ("", "Table,Deal\n7,A / K", ["A / K"]),
        ("", "A K,6 7\nA K,6 7,8 9", ["A K / 6 7", "A K / 6 7 / 8 9"]),
        ("", "Al,Bo,Run\nA K,6 7,7\nA K,6 8,8\nA K,6 9,9", [f"A K / 6 {n}" for n in (7, 8, 9)]),
        ("--columns bo,AL", "Al,Bo,Cy\nA K,6 7,8 9", ["6 7 / A K"]),
        ("--deck 3x1", "1 2 / 3\n2 1 / 3\n3 1 / 2", ["1 2 / 3", "2 1 / 3", "3 1 / 2"]),
        ("--deck 4x1", "1 1 2 / 3 4\n2 2 1 / 3 4", ["1 2 / 3 4", "2 1 / 3 4"]),
        ("--deck 4x1", "1,2\n1 2,3 4", ["1 2 / 3 4"]),
        ("--deck 4x1", "S2,S1\n1 2,3 4", ["3 4 / 1 2"]),
        ("--deck 4x1", "Al,Bo,Moves\n1 2,3 4,2", ["1 2 / 3 4"]),
        ("--deck 5x1", "1 2,3 4,5", ["1 2 / 3 4 / 5"]),
        ("--deck 6x1", "Al,Bo,Cy,Di\n1 2,3 4,5,6", ["1 2 / 3 4 / 5 / 6"]),
        ("--deck 3x2", "a1,a2,b1,b2\n1,2,1,2", ["1 2 / 1 2"]),
        ("--deck 0-9", "1,6;9,0", ["1 6 / 9 0"]),
        ("", "Class,Al,Bo\n8A,9,J", ["9 / J"]),
        ("", '[["\\u0422", "6"], ["7", "8"]]', ["A 6 / 7 8"]),
        ("--rules school", "Al,Bo,Moves\n02468,13579,106", ["0 2 4 6 8 / 1 3 5 7 9"]),
        ("--deck '#:2,a:2,b:2'", "# a / b #\nb # a / #", ['"#" a / b "#"', 'b "#" a / "#"']),
    ],
)
def test_what_only_the_whole_table_shows(play, flags, text, expected):
    assert deals(play(f"{flags} --deals", text)) == expected


@pytest.mark.parametrize(
    ("flags", "text", "readings"),
    [
        (
            "--deals",
            "Al,Bo,Cy\nA K,6 7,9",
            {"--players 2": "A K / 6 7", "--players 3": "A K / 6 7 / 9"},
        ),
        (
            "--deals",
            "Al,Bo,Cy\nA K,6 7,Q",
            {"--players 2": "A K / 6 7", "--players 3": "A K / 6 7 / Q"},
        ),
        ("--deals", "7A,A K,6 7", {"--players 2": "A K / 6 7"}),
        ("--deals", "Deck,Al,Bo\nA 6 K 7,A K,6 7", {"--players 2": "A K / 6 7"}),
        ("--file", "Trick,Al,Bo\n6,A,6\n7,K,7\n8,Q,6", {"--players 2": "A K Q / 6 7 6"}),
        ("--deals", "Grade,Al,Bo\nK,A K,6 7", {"--players 2": "A K / 6 7"}),
        (
            "--deals",
            "p1,p2,Gran\nA K,6 7,8 9",
            {"--players 2": "A K / 6 7", "--players 3": "A K / 6 7 / 8 9"},
        ),
        ("--deals", "Al,Bo,Cy\n7,A K,9", {"--columns 1,2": "7 / A K", "--columns 2,3": "A K / 9"}),
        (
            "--deals",
            "from,to\nA K / 6 7,6 A / 7 K",
            {"--columns 1": "A K / 6 7", "--columns 2": "6 A / 7 K"},
        ),
        (
            "--deck 52 --file",
            "3 3\n9 2 7\n4 8 6",
            {"--players 2": JUDGED, "--players 3": f"3 3 / {JUDGED}"},
        ),
        (
            "--deck 5x1 --file",
            "2\n1 3\n4 5",
            {"--players 2": "1 3 / 4 5", "--players 3": "2 / 1 3 / 4 5"},
        ),
        ("--file", "A\nK\n\n6\n7", {"--players 2": "A K / 6 7", "--players 4": "A / K / 6 / 7"}),
        ("--file", "A K\n  Q\n6 7", {"--players 2": "A K Q / 6 7", "--players 3": "A K / Q / 6 7"}),
        (
            "--file",
            "B D 6 / 7 8 9",
            {"--cards russian": "J Q 6 / 7 8 9", "--cards hex": "J K 6 / 7 8 9"},
        ),
    ],
)
def test_two_readings_are_shown_with_the_flags_that_give_them(play, flags, text, readings):
    refusal = play(flags, text)
    assert (refusal.status, refusal.out) == (2, "")
    for flag, deal in readings.items():
        assert f"{flag} reads {deal}" in refusal.err
        assert deals(play(f"{flag} {flags}", text)) == [deal]


@pytest.mark.parametrize(
    ("flags", "text", "told"),
    [
        ("--file", "1 5 13 / 12 9 1", "--deck 13x4, or --deck 52 --cards ace-one"),
        ("--file", "2 4 6 8 0 / 1 3 5 7 9", "--deck 0-9"),
        ("--file", "1 52 17 / 33 8", "--deck 52x1"),
        ("--file", "1 1 2 / 2 3 3", "--deck 3x2"),
        ("--deck 6x1 --file", "1 1 2 / 2 3 3", "--deck 3x2"),
        ("--deck 6x1 --file", "A K / 2 3", "--deck 52"),
        ("--deals", "1 5 / 6 7\n40 6 / 7 8", "--deck 52x1"),
        ("--file", "A B C / D E 9", "--cards hex"),
        ("--deck 13x4 --cards ace-one --file", "1 2 / 3 4", "own ranks"),
        ("--file", "Game 1\nA K\n6 7\nGame 2\nJ Q\n9 10", "--deals"),
        ("--file", "Al,Bo\nA K,6 7\nJ Q,9 10", "--deals"),
        ("--file", '{"a":[14],"b":[6]}\n{"a":[13],"b":[7]}', "--deals"),
        ("--file", "Name,Top,Middle,Bottom\nAl,A,K,Q\nBo,6,7,8", "several deals"),
        ("--deck 52 --deals", "2,A K / 6 7\n3,J Q", "line 2: the deal has only one pile"),
        ("--file", "Alice Bob\nA 6\nK 7", "names of columns"),
        ("--file", "qeen K\n6 7\n8 9", '"qeen"'),
        ("--deals", "A K / 6 7 (9)", '"(9)"'),
        ("--deals", "Al,Bo,Best\nA K,6 7,A\nJ Q,6 7,Q", 'is column "Best" part of the deal?'),
        ("--file", "Kid: Z\nDad: 6 7\nMum: 8 9", '"Z"'),
        ("--file", "Player 1:\nPlayer 2: 6 7\nPlayer 3: 8 9", "pile 1 is empty"),
        ("--deck 52x1 --file", "1\x002 / 3", "not plain text"),
        ("--file", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08", "not plain text"),
        ("--file", b"PK\x03\x04 cut off", "neither text nor a spreadsheet"),
        ("--deals", '{"a":[14],"b":[6]}\n{"a":[13],"b":', "line 2: this is not valid JSON"),
        ("--deals", "p1,p2,p3\nA K,6 7,oops", '"oops"'),
        ("--deals", "Al,Bo,Cy\nA K,6 7,8 Z", '"Z"'),
        ("--columns , --deals", "Al,Bo\nA K,6 7", "names no column"),
        ("--columns Al,Di --deals", "Al,Bo\nA K,6 7", 'no column "Di"'),
    ],
)
def test_refusals_name_the_cause(play, flags, text, told):
    answer = play(flags, text)
    assert answer.status == 2
    assert told in answer.err


@pytest.mark.parametrize(
    ("flags", "text", "deal"),
    [
        ("--deck 52 --cards ace-one", "1 13 2 / 11 10 1h", "A K 2 / J 10 A"),
        ("--cards hex", "EDC/6AB", "A K Q / 6 10 J"),
        ("--deck 8:1,9:1,A:1,B:1,C:1,D:1", "AC / 9D B", "A C / 9 D B"),
    ],
)
def test_notations_that_must_be_asked_for(cli, flags, text, deal):
    assert cli("play --json", *shlex.split(flags), text).json["deal"] == deal


def test_columns_choose_among_piles_that_run_down_the_rows(play):
    assert deals(play("--columns Cy,Al --file", "Al,Bo,Cy\n6,9,A\n7,J,K\n8,J,Q")) == [ONE]


def test_a_row_for_each_player_keeps_the_results(play):
    text = "game,player,cards,winner,tricks\n1,Al,A K Q,Bo,9\n1,Bo,6 7 8,Bo,\n"
    assert [game["agrees"] for game in games(play("--deals", text))] == [True]


def test_a_late_row_does_not_lose_a_pile(play):
    text = "A K,6 7\n" * 700 + "A K,6 7,8 9\n" + "A K,6 7\n" * 2
    assert deals(play("--pickup random --max-tricks 9999 --deals", text))[700] == "A K / 6 7 / 8 9"


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook(cli, tmp_path):
    table = [[], [None, "Class", "p2", "p1"], [None, 7, "6,7,8", "A K Q"], [None, 8, "9 10", "J Q"]]
    answer = cli("play --json --deals", workbook(tmp_path / "a.xlsx", [["Our games"]], table))
    assert [(game["line"], game["deal"]) for game in games(answer)] == [(3, TWO[0]), (4, TWO[1])]
    assert 'only "Sheet2" was read' in answer.err
    for rows in ([[14, 13, 12.0], [6, 7, 8]], [["Al", "Bo"], ["A", 6], ["K", 7], ["Q", 8]]):
        assert deals(cli("play --json --file", workbook(tmp_path / "b.xlsx", rows))) == [ONE]


def test_a_far_cell_is_refused(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = ONE, "x"
    book.save(tmp_path / "far.xlsx")
    assert "limit of 10,000,000 cells" in cli("play --deals", tmp_path / "far.xlsx").err


RESULTS = "Alice,Bob,winner,tricks\n"


@pytest.mark.parametrize(
    ("row", "observed", "agrees"),
    [
        ("A K Q,6 7 8,2,9", {"outcome": "win", "winner": 2, "tricks": 9}, True),
        ("A K Q,6 7 8,bob,", {"outcome": "win", "winner": 2}, True),
        ("A K Q,6 7 8,Player 2,9.0", {"outcome": "win", "winner": 2, "tricks": 9}, True),
        ("A K Q,6 7 8,Alice,9", {"outcome": "win", "winner": 1, "tricks": 9}, False),
        ('A K Q,6 7 8,,"1,009"', {"tricks": 1009}, False),
        ("A,A,Draw,1", {"outcome": "draw", "tricks": 1}, True),
        ("A K,6 7,endless,5000", {"outcome": "endless"}, True),
        ("A K,6 7,,8", {"tricks": 8}, False),
    ],
)
def test_results_are_compared(play, row, observed, agrees):
    [game] = games(play("--deals", RESULTS + row))
    assert (game["observed"], game["agrees"]) == (observed, agrees)
    assert play("--expect --deals", RESULTS + row).status == (not agrees)


def test_the_rows_that_disagree_are_named(cli, tmp_path):
    rows = ["6 7 8,A K Q,2,9", "9 10,J Q,2,2", "9 10,J Q,Cy,2", "9 10,J Q,,"]
    (tmp_path / "a.csv").write_text("\n".join(["p2,p1,Winner,Tricks", *rows]))
    answer = cli("play --deals", tmp_path / "a.csv")
    assert answer.status == 0
    assert "The file disagrees: seat 2 wins, 2 tricks." in answer.out.splitlines()[1]
    assert "in 1 of 2 rows. It disagrees on line 3. 1 row could not be compared." in answer.out
    assert 'line 4: the result is left out: the winner is "Cy"' in answer.err


def test_no_agreement_is_claimed_without_proof(play):
    text = RESULTS + "A K Q,6 7 8,2,9"
    assert games(play("--pickup random --deals", text))[0]["agrees"] is None
    assert play("--pickup random --expect --deals", text).status == 1
    assert play("--max-tricks 3 --expect --deals", text).status == 3
    assert play("--expect --deals", ONE).status == 2


def test_our_own_output_reads_back(play):
    printed = play("--deals", "A K Q / 6 7 8\nA K / 6 7\nA / A\nA / K / Q").out
    assert [game["agrees"] for game in games(play("--expect --deals", printed))] == [True] * 4
