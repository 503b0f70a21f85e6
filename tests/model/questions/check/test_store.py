"""The stored endless deals, and the atlas that rests on them."""

import json
from collections import Counter

import pytest

import drunkard
from drunkard.questions.check import store
from drunkard_proofs import verify
from drunkard_reports.formats.svg import svg_file
from drunkard_reports.views.verdicts import verdicts_chart
from support import ROOT, SAMPLES

LOSER = drunkard.rules(pickup="loser")


@pytest.fixture(scope="module")
def atlas():
    return drunkard.check(drunkard.Rules(), atlas=True, budget=0, threads=1)


def test_every_stored_deal_is_replayed_and_in_use(atlas):
    used = {row.rules: row.witness.deal for row in atlas.rows if row.stored}
    assert used == {entry.rules: entry.deal for entry in store.stored() if not entry.credit}


def test_the_checker_accepts_every_verdict_of_the_atlas(atlas):
    claims = Counter()
    for row in atlas.rows:
        if row.verdict != "unknown":
            checked = verify(row.certificate())
            assert (checked.valid, checked.claim) == (True, row.verdict), row.rules
            claims[checked.claim] += 1
    assert len({row.rules for row in atlas.rows}) == 576
    assert claims["ends-almost-surely"] == 144
    assert claims.total() >= 490
    manual = (ROOT / "docs/guides/verdicts.md").read_text(encoding="utf-8")
    assert f"{claims.total()} of the 576" in manual


def test_the_manual_shows_this_atlas(atlas):
    def squares(picture):
        _background, *rest = (part for part in picture.split("<") if part.startswith("rect x="))
        return rest

    drawn = squares(svg_file(verdicts_chart(atlas).draw()))
    assert len(drawn) > 576
    assert squares((ROOT / "docs/images/atlas.svg").read_text(encoding="utf-8")) == drawn


@pytest.mark.parametrize(
    ("preset", "loop", "credit"), [("beggar", (4, 62), "Casella"), ("camicia", (1, 36), "mayer")]
)
def test_published_deals_are_credited_and_certified(preset, loop, credit):
    verdict = drunkard.check(drunkard.rules(preset))
    assert (verdict.witness.lead_in, verdict.witness.period) == loop
    assert credit in verdict.reason
    assert verify(verdict.certificate()).valid


def test_a_stored_deal_says_so_and_can_be_left_aside(cli):
    assert "was stored" in cli("check --pickup loser").out
    assert cli("check --pickup loser --json").json["stored"]
    assert cli("check --pickup loser --fresh --budget 0").status == 3


def test_a_stored_deal_serves_other_rules_but_no_typed_deal():
    verdict = drunkard.check(LOSER.replace(short="last-up"), budget=600)
    assert verdict.stored
    assert verify(verdict.certificate()).valid
    assert not drunkard.check(LOSER, "A A A A ... / ...", budget=0).stored


@pytest.mark.parametrize(
    "deal",
    [
        " ".join([*["6 7 8 9 10 J Q K A"] * 2, "/", *["7 8 9 10 J Q K A 6"] * 2]),  # it ends
        "K 7 8 / 9 Q",  # no deal of the whole deck
    ],
)
def test_a_wrong_deal_is_not_believed(deal):
    assert store.Stored(LOSER, deal, "construction").replayed(LOSER) is None


def test_the_format(tmp_path):
    assert store.store_text(store.stored()) == store.PATH.read_text(encoding="utf-8")
    sample = SAMPLES / "endless-deals-format-1.json"
    assert [bool(entry.replayed(entry.rules)) for entry in store.read_store(sample)] == [True] * 3
    (later := tmp_path / "later.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(drunkard.InputError, match="format 2"):
        store.read_store(later)


def test_an_atlas_names_the_rules_that_were_given(monkeypatch):
    monkeypatch.setattr("drunkard.questions.check.atlas._TABLES", {"deck": ("4x1",)})
    assert drunkard.check(LOSER, atlas=True, budget=0, threads=1).rules == LOSER
