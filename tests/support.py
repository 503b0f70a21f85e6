"""What tests share: cases with known answers, strategies for rules, and a real process."""

import json
import os
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from drunkard import Deck, Rules
from drunkard.games.dealing import dealt
from drunkard.games.war.pickup import FIXED_PICKUPS
from drunkard.games.war.switches import CHOICES

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
COMMAND = [sys.executable, "-m", "drunkard_reports"]
ENVIRONMENT = os.environ | {
    "PYTHONPATH": os.pathsep.join(str(ROOT / root) for root in ("model", "proofs", "reports"))
}


def shared_cases(name, keep=lambda case: True):
    """The cases of a file as pytest parameters, or one that skips if there is no such file.

    The computed cases are in tests/cases. Those that others have published are not ours to
    ship, so they are added from a folder beside the checkout, where there is one.
    """
    cases = _cases_in(ROOT / "tests" / "cases" / name)
    outside = _cases_in(ROOT.parent / "shared" / "cases" / name)
    cases += [case for case in outside if case not in cases]
    if not cases:
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"no {name} beside the checkout"))]
    return [pytest.param(case, id=str(index)) for index, case in enumerate(cases) if keep(case)]


def _cases_in(path):
    return json.loads(path.read_text(encoding="utf-8"))["cases"] if path.exists() else []


@st.composite
def any_rules(draw, max_cards=12, max_players=8, deterministic=False):
    """Rules with every switch drawn, on a small deck with unequal copies."""
    copies = draw(
        st.lists(st.integers(1, 4), min_size=1, max_size=max_cards).filter(lambda c: sum(c) >= 2)
    )
    while sum(copies) > max_cards:
        copies.pop()
    if sum(copies) < 2:
        copies = [1, 1]
    switches = {key: draw(st.sampled_from(values)) for key, values in CHOICES.items()}
    if deterministic:
        switches["pickup"] = draw(st.sampled_from(FIXED_PICKUPS))
        switches["winnings"] = draw(st.sampled_from(["under", "side"]))
        switches["after_out"] = "continue"
        switches["tie"] = draw(st.sampled_from(["dispute", "dispute", "discard", "return"]))
    elif switches["pickup"] == "free" and switches["tie"] == "coin":
        switches["tie"] = "dispute"
    elif switches["pickup"] == "random":
        switches["bias"] = draw(st.sampled_from([None, None, "1/3", "1"]))
    return Rules(
        deck=Deck(tuple(str(rank + 1) for rank in range(len(copies))), tuple(copies)),
        players=draw(st.integers(2, min(max_players, sum(copies)))),
        wrap=len(copies) >= 3 and draw(st.booleans()),
        face_down=draw(st.integers(0, 3)),
        **switches,
    )


@st.composite
def any_game(draw, **limits):
    """Rules and the opening position of one of their deals."""
    rules = draw(any_rules(**limits))
    return rules, dealt(rules, draw(st.permutations(rules.deck.cards)))
