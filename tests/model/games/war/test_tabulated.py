import json
from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import Rules
from drunkard.core.machine import machine
from drunkard.core.model import switches_of
from drunkard.games.dealing import all_deals
from drunkard.games.war.tabulated import tabulated
from drunkard_proofs import verify
from support import ROOT, any_rules

CLOSE_CALLS = str(ROOT / "examples" / "close_calls.py")


@dataclass(frozen=True, kw_only=True)
class Within(Rules):
    margin: int = 1

    def best_card(self, cards):
        highest = max(cards)
        return min(card for card in cards if highest - card <= self.margin)


class Untabled(Within):
    """The same game, which its `step` keeps in plain Python."""

    def step(self, state, chance):
        return super().step(state, chance)


class NoWrap(Rules):
    wrap = False


@settings(max_examples=60)
@given(any_rules(max_cards=5, max_players=2), st.sets(st.tuples(*[st.integers(0, 4)] * 2)))
def test_any_table_gives_the_same_moves_under_any_switches(rules, pairs):
    class Table(Rules):
        def best_card(self, cards):
            return min(cards) if (min(cards), max(cards)) in pairs else max(cards)

    game = Table(**switches_of(rules))
    plain = tabulated(game)
    assert type(plain) is Rules
    for start in all_deals(game):
        assert list(machine(plain).ways(start)) == list(machine(game).ways(start))


def test_a_table_gets_a_kernel_and_the_same_counts():
    quick, slow = (
        drunkard.census(kind(deck="7x1", margin=2), histograms=True) for kind in (Within, Untabled)
    )
    assert slow.engine == "python" != quick.engine
    assert (quick.wins, quick.endless, quick.lengths) == (slow.wins, slow.endless, slow.lengths)


def test_a_new_default_alone_is_plain_rules_for_any_number_of_players():
    assert tabulated(NoWrap(players=5)) == Rules(players=5, wrap=False)


@pytest.mark.parametrize(
    "best_card",
    [
        lambda self, cards: cards[0],
        lambda self, cards: cards[1] if set(cards) == {7, 8} else max(cards),
        lambda self, cards: 5 if cards == (3, 3) else max(cards),
        lambda self, cards: max(cards) // (set(cards) != {0, 8}),
    ],
    ids=["by seat", "by seat in one pair", "no card of a tie", "fails in one pair"],
)
def test_what_is_no_table_of_ranks_is_left_alone(best_card):
    game = type("Own", (Rules,), {"best_card": best_card})()
    assert tabulated(game) is game


@pytest.mark.parametrize("part", ["step", "gather", "start", "show", "read"])
def test_any_other_code_is_left_alone_even_from_a_mixin(part):
    mixin = type("Mixin", (), {part: lambda *_: None})
    game = type("Own", (mixin, Within), {})()
    assert tabulated(game) is game


def test_a_deal_for_three_is_played_by_the_users_own_rule():
    deal = "K 6 / Q 7 / A 8"
    own, slow = (drunkard.play(kind(margin=2), deal) for kind in (Within, Untabled))
    assert [trick.taker for trick in own.trace()] == [trick.taker for trick in slow.trace()]
    assert next(own.trace()).taker == 1


@pytest.mark.parametrize(
    "ask",
    [
        drunkard.census,
        drunkard.check,
        drunkard.odds,
        drunkard.values,
        drunkard.real_values,
        lambda game: drunkard.play(game, "1 4 / 2 3"),
        lambda game: drunkard.simulate(game, games=10),
        lambda game: drunkard.ask(game, reach=["wins(1)"]),
        lambda game: drunkard.compare(game, vary=["lead"]),
    ],
)
def test_an_answer_names_the_users_game(ask):
    game = Within(deck="4x1", margin=2)
    assert ask(game).rules == game


def test_each_variant_gets_a_table_of_its_own():
    vary = {"deck": ["4x1", "5x1"], "margin": [1, 2]}
    quick, slow = (drunkard.compare(kind(), vary=vary).rows for kind in (Within, Untabled))
    assert [row.result.wins for row in quick] == [row.result.wins for row in slow]
    assert len({row.result.wins for row in quick}) > 2


def test_its_certificate_is_one_of_plain_rules():
    game = Within(deck="5x1")
    certificate = drunkard.check(game).certificate()
    assert "game" not in certificate["rules"]
    assert verify(certificate).valid
    assert verify(certificate, game).valid
    assert "no switches describe Untabled" in verify(certificate, Untabled(deck="5x1")).statement


def test_a_changed_table_is_checked_as_it_now_is():
    game = Within(deck="8x1", margin=0)
    certificate = drunkard.check(game, "1 5 / 3 7").certificate()  # no two are neighbours
    assert verify(certificate, replace(game, margin=1)).valid
    assert verify(certificate, replace(game, margin=2)).obligation == "closed"


def test_a_table_of_two_cards_says_nothing_of_three():
    class Middle(Rules):
        def best_card(self, cards):
            return sorted(cards)[1]

    assert drunkard.values(Middle(deck="4x2")).values["1"] == 0
    with pytest.raises(drunkard.InputError, match="one rival"):
        drunkard.values(Middle(deck="4x2"), rivals=2)


def test_a_checkpoint_knows_when_the_table_has_changed(tmp_path):
    file = tmp_path / "census.json"
    first = drunkard.census(Within(deck="7x1"), checkpoint=file)
    assert drunkard.census(Within(deck="7x1"), checkpoint=file) == first
    with pytest.raises(drunkard.InputError):
        drunkard.census(Within(deck="7x1", margin=2), checkpoint=file)


@pytest.mark.parametrize(
    "command",
    ["values", "values 4 5", "values --real", "check", "explain limit", "report -o {}/r.txt"],
)
def test_json_keeps_the_name_of_the_game(cli, tmp_path, command):
    answer = cli(f"{command.format(tmp_path)} --deck 5x1 --json --rules", CLOSE_CALLS)
    assert answer.json["rules"]["game"] == "CloseCalls"


def test_verify_takes_the_file_without_its_flags(cli, tmp_path):
    file = tmp_path / "c.json"
    cli("check --deck 5x1 --pickup loser --rules", CLOSE_CALLS, "--certificate", file)
    assert json.loads(file.read_text())["rules"]["upsets"][0] == ["1", "2"]
    assert cli("verify --json", file, "--rules", CLOSE_CALLS).json["valid"]
    changed = tmp_path / "changed.py"
    changed.write_text("import drunkard\nclass CloseCalls(drunkard.Rules):\n    count_after = 3\n")
    assert cli("verify", file, "--rules", changed).status == 1
