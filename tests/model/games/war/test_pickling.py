"""Rules and answers can be pickled, as a pool of processes or a cache does."""

import pickle

import pytest

import drunkard
from drunkard.games.war.pickup import NAMED


@pytest.mark.parametrize("pickup", NAMED)
def test_odds_come_back_whole_under_each_pickup(pickup):
    odds = drunkard.odds(drunkard.rules(deck="4x1", pickup=pickup))
    copy = pickle.loads(pickle.dumps(odds))
    assert (copy, copy.lengths(6)) == (odds, odds.lengths(6))
    assert drunkard.odds(copy.rules) == odds
