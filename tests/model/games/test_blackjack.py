from fractions import Fraction
from functools import cache

import pytest

import drunkard
from drunkard.games.blackjack import _Shoe, _UpCard


def total(hand):
    return max(t for t in (sum(hand), sum(hand) + 10 * (1 in hand)) if t <= 21 or t == sum(hand))


def brute_force_gain(decks, up, start, natural):
    """Every card in turn, from the definition."""

    def draws(gone):
        counts = {
            c: (decks or 1) * (16 if c == 10 else 4) - bool(decks) * gone.count(c)
            for c in range(1, 11)
        }
        return [
            (card, Fraction(count, sum(counts.values()))) for card, count in counts.items() if count
        ]

    @cache
    def stop(hand, dealer):
        if total(dealer) < 17:
            return sum(p * stop(hand, tuple(sorted((*dealer, c)))) for c, p in draws(hand + dealer))
        if total(dealer) > 21 or total(dealer) < total(hand):
            return natural if hand == (1, 10) else 1
        return -(total(dealer) > total(hand))

    @cache
    def best(hand):
        if total(hand) > 21:
            return -1
        return max(
            stop(hand, (up,)),
            sum(p * best(tuple(sorted((*hand, c)))) for c, p in draws((*hand, up))),
        )

    return best(start)


@pytest.mark.parametrize(("decks", "up"), [(None, 6), (1, 1), (1, 10), (8, 7)])
def test_gains_equal_brute_force(decks, up):
    solved = _UpCard(_Shoe(decks), up, Fraction(3, 2))
    for hand in [(6, 10), (1, 10), (7, 7)]:
        assert solved.gain(hand) == brute_force_gain(decks, up, hand, Fraction(3, 2))


def test_the_endless_shoe():
    result = drunkard.blackjack()
    assert [round(100 * float(result.dealer_bust[up]), 2) for up in "6A"] == [42.32, 11.53]
    assert (result.table["hard 16"]["6"], result.table["hard 16"]["7"]) == ("stop", "draw")
    assert drunkard.blackjack(natural=Fraction(3, 2)).expected_gain > result.expected_gain


def test_no_decks_are_refused():
    with pytest.raises(drunkard.InputError, match="from 1"):
        drunkard.blackjack(0)
