"""What `values` tells of one more card, of rivals, of battles and of the theorem."""

import csv
from fractions import Fraction

import pytest

import drunkard
from drunkard_reports.views.registry import chart_of

FAIR_GAME = "--winnings mixed --tie coin"


def rows_of(answer):
    return list(csv.DictReader(answer.out.splitlines()))


@pytest.mark.parametrize(
    ("flags", "basis", "heading"),
    [
        ("--deck 4x2", "exact", "Fraction"),
        ("--deck 5x4 --winnings mixed", "bounded", "Guaranteed bounds"),
        ("--deck 52 --winnings mixed --games 500", "sampled", "95% interval"),
    ],
)
def test_each_figure_says_its_basis(cli, flags, basis, heading):
    answer = cli(f"values --real --json {flags}").json
    assert answer["basis"] == answer["one_more_basis"] == basis
    assert list(answer["one_more"]) == list(answer["real_values"]) == answer["ranks"]
    assert ("model_fit" in answer) == (basis == "bounded")
    told = cli(f"values --real {flags}").out
    assert told.count(heading) == 2
    assert ("order of picking up" in told) == ("mixed" not in flags)


def test_a_partly_known_deal_gives_one_more_alone(cli):
    answer = cli("values --real --deck 3x2 --json", "3 3 / ...").json
    assert "real_values" not in answer
    assert (answer["deal"], list(answer["one_more"])) == ("3 3 / ...", ["1", "2"])
    rows = rows_of(cli("values --real --deck 3x2 --format csv", "3 3 / ..."))
    assert [row["one_more_exact"] for row in rows] == [*answer["one_more"].values(), ""]
    real = drunkard.real_values(drunkard.rules(deck="3x2"), "3 3 / ...")
    names = {getattr(shape, "text", "") for shape in chart_of(real).draw().shapes}
    assert "One more card" in names
    assert "Card dealt" not in names


def test_the_hands_that_stand_out_have_the_chances_that_odds_gives(cli):
    flags = "--deck 4x2 --winnings mixed"
    fit, told = (
        cli(f"values --real --json {flags}").json["model_fit"],
        cli(f"values --real {flags}"),
    )
    for judged in (fit["most_misjudged"], fit["best"]):
        assert judged["hand"] in told.out
        odds = cli(f"odds --json {flags}", f"{judged['hand']} / ...").json
        assert odds["wins"][0] == judged["chance"]


@pytest.mark.parametrize("words", ["", "A K", "A K --games 100", "--real"])
def test_the_model_is_called_right_only_under_the_theorem(cli, words):
    told = cli(f"values {words} {FAIR_GAME} --deck 54").out
    assert "exactly right" in told
    assert "only a guide" not in told
    assert "not for real play" not in told


@pytest.mark.parametrize(
    "flags",
    ["--winnings mixed", "--tie coin", f"{FAIR_GAME} --goal giveaway", f"{FAIR_GAME} --rivals 2"],
)
def test_elsewhere_it_is_not(cli, flags):
    answer = cli(f"values 3 --deck 3x2 {flags}")
    assert answer.status == 0
    assert "exactly right" not in answer.out


@pytest.mark.parametrize("words", ["A --winnings mixed", f"A {FAIR_GAME} --games 9", "--rivals 2"])
def test_a_certificate_is_refused_with_the_reason(cli, tmp_path, words):
    answer = cli(f"values {words} --certificate", str(tmp_path / "proof.json"))
    assert answer.status == 2
    assert "certificate" in answer.err
    assert not list(tmp_path.iterdir())


def test_more_players_are_pointed_to_their_model(cli):
    assert "values --players 3 --rivals 2" in cli("values --players 3").out
    assert "though these rules" not in cli("values --players 3 --rivals 2").out
    real = cli("values --real --deck 3x2 --players 3 --rivals 2 --json").json
    assert real["values"] == cli("values --deck 3x2 --rivals 2 --json").json["values"]
    assert "one_more" not in real


@pytest.mark.parametrize(
    ("battles", "listed"), [(0, [0]), (2, [0, 1, 2]), (300, [*range(201), 300])]
)
def test_a_table_gives_the_values_battle_by_battle(cli, battles, listed):
    rows = rows_of(cli(f"values --battles {battles} --table by_battles --format csv"))
    assert [int(row["battles"]) for row in rows] == listed
    for row in rows[:2] + rows[-2:]:
        power = drunkard.values(drunkard.Rules(), battles=int(row["battles"])).power
        assert Fraction(row["value_6_exact"]) == sum(power.row(0))


def test_the_theorem_certifies_a_hand(cli, tmp_path):
    proof = tmp_path / "proof.json"
    answer = cli(f"values A A --json {FAIR_GAME} --certificate", str(proof)).json
    assert (answer["chance"], answer["certified"]) == ("7/30", True)
    assert cli("verify --json", str(proof)).json["valid"]
