import pytest
from hypothesis import given, strategies as st

from drunkard import Deck, InputError
from drunkard.games.deck import read_deck


@pytest.mark.parametrize(
    ("text", "ranks", "copies"),
    [("0-3", "0 1 2 3", 1), ("4-1", "4 3 2 1", 1), ("9-11x4", "9 10 11", 4)],
)
def test_a_run_goes_from_the_weakest_rank_to_the_strongest(text, ranks, copies):
    deck = read_deck(text)
    assert (deck.ranks, set(deck.copies), str(deck)) == (tuple(ranks.split()), {copies}, text)


@pytest.mark.parametrize("text", ["1-999999999", "0-9x0", "5-5", "a:1,b", ""])
def test_impossible_decks_are_refused(text):
    with pytest.raises(InputError):
        read_deck(text)


@given(
    st.dictionaries(
        st.text('a01 ,:="\\-x.Д', min_size=1, max_size=5).map(str.strip).filter(bool),
        st.integers(2, 3),
        min_size=1,
        max_size=4,
    )
)
def test_a_written_deck_reads_back_whatever_the_ranks_are_called(table):
    deck = Deck(tuple(table), tuple(table.values()))
    assert read_deck(str(deck)) == deck
