"""Answers as records for a data frame."""

import json
from fractions import Fraction

import pandas as pd
import pytest

import drunkard


def test_records_spell_upsets_as_the_flag_does():
    rules = drunkard.rules(deck="4x1")
    none, some = drunkard.compare(rules, vary={"upsets": ["none", "1:2,2:3"]}).records()
    assert (none["upsets"], some["upsets"]) == ("none", "1:2,2:3")
    assert "upsets=1:2,2:3, " in some["rules"]


def test_pandas_takes_records_as_they_are():
    small, hands = drunkard.rules(deck="4x1"), "1 4 / 2 3"
    worth = pd.DataFrame(drunkard.values(drunkard.Rules()).records()).set_index("rank")
    assert worth["value"].sum() == pytest.approx(9)
    assert Fraction(worth.loc["7", "value_exact"]) == Fraction(3, 35)
    variants = pd.DataFrame(drunkard.compare(small, vary={"pickup": ["seat", "loser"]}).records())
    assert dict(zip(variants["pickup"], variants["endless"], strict=True)) == {
        "seat": 8,
        "loser": 0,
    }
    lengths = pd.DataFrame(drunkard.census(small, histograms=True).records("lengths"))
    assert lengths["count"].sum() == 16
    bounds = drunkard.odds(small.replace(pickup="random"), hands, numeric=True).records()[0]
    assert bounds["wins_1_low"] <= 0.7 <= bounds["wins_1_high"]

    results = [
        *(ask(small) for ask in (drunkard.odds, drunkard.check, drunkard.real_values)),
        *(ask(small, hands) for ask in (drunkard.play, drunkard.simulate, drunkard.compare)),
        *(ask(small, hands) for ask in (drunkard.tactical, drunkard.tactical_play)),
        drunkard.tactical_reply(small, hands),
        drunkard.best_play(small.replace(pickup="free"), hands),
    ]
    for result in results:
        cells = [cell for record in result.records() for cell in record.values()]
        assert cells
        assert {type(cell) for cell in cells} <= {str, int, float, bool, type(None)}
        assert all("=" in record["rules"] for record in result.records())


def test_a_column_of_a_data_frame_gives_values_to_vary():
    counts = pd.Series([0, 2]).to_numpy()
    rows = drunkard.compare(drunkard.rules(deck="3x2"), vary={"face_down": counts}).records()
    assert json.dumps([row["face_down"] for row in rows]) == "[0, 2]"


def test_a_deck_with_named_ranks_is_written_as_its_flag_takes_it():
    [first, *_] = drunkard.values(drunkard.rules(deck="В:2,Д:2,К:2")).records()
    assert first["rules"].startswith("deck=В:2,Д:2,К:2, players=2")
