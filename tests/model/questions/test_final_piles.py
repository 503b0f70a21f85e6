"""The piles with which a game ends, on each engine."""

import json

import pytest
from hypothesis import given, settings, strategies as st
from tests.support import any_game

import drunkard
from drunkard import Beggar, TableGame
from drunkard.questions.play import play_from


@settings(max_examples=150)
@given(any_game(max_cards=20), st.integers(0, 99), st.sampled_from([None, None, 1, 3, 10]))
def test_both_engines_give_the_piles_after_the_last_trick(game, seed, count_after):
    rules, start = game
    rules = rules.replace(count_after=count_after)
    slow, fast = (play_from(rules, start, seed, 300, engine) for engine in ("python", "general"))
    expected = None
    if slow.outcome in ("win", "draw"):
        *_, last = slow.trace()
        sides = last.after.sides or [()] * rules.players
        expected = tuple(
            tuple(rules.deck.ranks[card] for card in pile + side)
            for pile, side in zip(last.after.piles, sides, strict=True)
        )
    assert slow.final_piles == fast.final_piles == expected


@pytest.mark.parametrize(
    ("flags", "deal", "piles"),
    [
        ("", "A K / 7 8", [["A", "7", "K", "8"], []]),
        ("--count-after 1", "7 K / A 8", [["K"], ["8", "7", "A"]]),
        ("--short draw", "7 K Q / 7 8", [["K", "Q"], ["8"]]),
        ("--pickup free --best", "A / 7", [["A", "7"], []]),
        ("", "6 A / 7 K", None),
    ],
)
def test_json(cli, flags, deal, piles):
    assert cli(f"play --json {flags}", deal).json.get("final_piles") == piles


def test_beggar_my_neighbour():
    assert drunkard.play(Beggar(), "J / -").final_piles == (("J", "-"), ())


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_file_of_deals_gets_them_and_is_read_back(cli, tmp_path, engine):
    deals, table = tmp_path / "deals.txt", tmp_path / "games.csv"
    deals.write_text("A K / 7 8\n6 A / 7 K\n7 / 8 / 9\n7 / K 9\n")
    lines = cli(f"play --json --engine {engine} --deals", deals, "-o", table).out.splitlines()
    games = list(map(json.loads, lines))
    assert [game.get("final_piles") for game in games] == [
        [["A", "7", "K", "8"], []],
        None,
        [[], [], ["7", "8", "9"]],
        [[], ["9", "7", "K"]],
    ]
    (tmp_path / "games.jsonl").write_text("\n".join(lines[2:]))
    for path, written in ((table, games), (tmp_path / "games.jsonl", games[2:])):
        again = cli("play --json --expect --deals", path)
        assert again.status == 0, again.err
        read = [json.loads(line)["deal"] for line in again.out.splitlines()]
        assert read == [game["deal"] for game in written]


class HighCard(TableGame):
    @staticmethod
    def trick(table):
        first, second = table.lay(0), table.lay(1)
        table.shuffle()
        if first == second:
            table.discard()
        else:
            table.give(0 if first > second else 1)


def test_a_compiled_trick_gives_the_same_piles():
    game = HighCard(deck="5x3")
    for seed in range(20):
        slow, fast = (drunkard.play(game, seed=seed, engine=by) for by in ("python", "table"))
        *_, last = slow.trace()
        names = tuple(tuple(str(card + 1) for card in pile) for pile in last.after.piles)
        assert slow.final_piles == fast.final_piles == names
