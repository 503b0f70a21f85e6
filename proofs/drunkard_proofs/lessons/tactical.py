from fractions import Fraction

from drunkard import Deal, Rules, TacticalGame, read_deal, tactical_play
from drunkard.base.wording import counted
from drunkard.core.orders import orders
from drunkard.games.deck import Pile
from drunkard.games.naming import write_deal, write_pile
from drunkard.games.war.trick import beats
from drunkard_proofs.lessons.lesson import (
    TACTICAL,
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    claim,
    say,
    words,
)
from drunkard_proofs.lessons.small_cases import random_deals
from drunkard_proofs.prose import Code, Table, Text

_MOST_CARDS = 4


def _example_hands(rules: Rules, seed: int) -> tuple[Pile, ...]:
    """Up to three cards each: dealt in turn from low to high, or else by a seed."""
    deck = rules.deck
    pool = tuple(range(1, 7)) if len(deck.ranks) > 6 else deck.cards[:: max(1, deck.size // 6)]
    size = min(3, len(pool) // 2)
    for first, second in random_deals(deck, (size, size), seed) if seed else ():
        # The order must matter.
        if len({_lead(rules, order, second) > 0 for order in orders(first)}) > 1:
            return tuple(sorted(first)), tuple(sorted(second))
    return pool[0::2][:size], pool[1::2][:size]


def _best_reply(rules: Rules, hand: Pile, against: Pile) -> Pile:
    return max(orders(hand), key=lambda order: _lead(rules, order, against))


def _lead(rules: Rules, first: Pile, second: Pile) -> int:
    own, other = TacticalGame(rules, (first, second)).banks
    return own - other


def _greedy(rules: Rules, hand: Pile, against: Pile) -> Pile:
    left, order = sorted(hand), []
    for other in against:
        order.append(next((card for card in left if beats(rules, card, other)), left[0]))
        left.remove(order[-1])
    return tuple(order)


def build(rules: Rules, seed: int, deal: Deal | None = None) -> Lesson:
    fit, checks = Hypotheses(rules), Checks()
    players = len(deal.piles) if deal else rules.players
    fit.need(players == 2, f"there are {players} players, and not two", players=2)
    if deal:
        size = len(tactical_play(rules, deal).orders[0])
        fit.need(
            size <= _MOST_CARDS,
            f"hands of over {_MOST_CARDS} cards have too many orders to lay out",
        )
    rules = fit.rules
    piles = deal.piles if deal and not fit.unmet else _example_hands(rules, seed)
    ours, theirs = (list(orders(hand)) for hand in piles)
    leads = [[_lead(rules, first, second) for second in theirs] for first in ours]
    results = [[(lead > 0) - (lead < 0) for lead in row] for row in leads]
    means = {Fraction(sum(line), len(line)) for line in [*results, *zip(*results, strict=True)]}
    value = min(means)
    checks.that(len(means) == 1, f"Every row and every column of the table has the mean {value}.")
    reply = _best_reply(rules, *piles)
    lead = _lead(rules, reply, piles[1])
    shuffled_lead = Fraction(sum(map(sum, leads)), len(ours) * len(theirs))
    checks.that(
        {max(column) for column in zip(*leads, strict=True)} == {lead},
        f"Against each order of seat 2, the best of all replies has the same lead, {lead}.",
    )
    usual = Rules()
    hand, against = read_deal(usual, "6 J / Q A").piles
    greedy = TacticalGame(usual, (_greedy(usual, hand, against), against))
    best = TacticalGame(usual, (_best_reply(usual, hand, against), against))
    checks.that(
        _lead(usual, *greedy.orders) < _lead(usual, *best.orders),
        "In the counterexample below, greedy play is worse than the best reply.",
        greedy,
        best,
    )

    def named(pile: Pile) -> Code:
        return Code(write_pile(rules.deck, pile))

    def tricks(order: Pile) -> list[Text]:
        meetings = zip(order, piles[1], strict=True)
        gains = [
            f"{_lead(rules, (mine,), (other,)):+}".replace("+0", "0") for mine, other in meetings
        ]
        return [named(order), *gains, str(_lead(rules, order, piles[1]))]

    every_order = Table(
        ["Order", *(f"Against {rules.deck.ranks[card]}" for card in piles[1]), "Lead"],
        list(map(tricks, ours)),
        "What each meeting adds to seat 1's lead.",
        "exact",
    )
    hands = Code(write_deal(rules.deck, piles))
    rows: list[list[Text]] = [
        [named(first), *(f"{result:+}" if result else "0" for result in row)]
        for first, row in zip(ours, results, strict=True)
    ]
    return Lesson(
        rules=rules,
        setting=TACTICAL,
        unmet=fit.unmet,
        question=(
            "Each player arranges a hand unseen, both play through once, and whoever takes more "
            "cards wins. What is the best arrangement?"
        ),
        case=[
            say(
                "Take the hands @. Score +1 if seat 1 wins, 0 for a draw and -1 for a loss.", hands
            ),
            Table(
                ["", *map(named, theirs)],
                rows,
                "Seat 1's order is the row, and seat 2's the column.",
                "exact",
            ),
        ],
        claim=[
            say(
                "For any two hands of equal size, a shuffle is optimal for both players: no other "
                "way to arrange a hand makes sure of a better expected score. "
                f"Here the expected score is {value}. Against a known order, the best lead is the "
                f"same whichever order it is, and at least that of a shuffle: here {lead} cards "
                f"against {shuffled_lead}."
            )
        ],
        argument=[
            (
                "The banks depend only on which card meets which, and not on the order of those "
                "meetings. Tell equal cards apart by their suits, and call such a matching a "
                "pairing."
            ),
            words(
                "Fix any order of seat 2's $n$ cards. Each of the $n!$ orders of seat 1 then "
                "gives a different pairing, so every pairing occurs exactly once."
            ),
            words(
                "If seat 1 shuffles, all pairings are therefore equally likely, whatever seat 2 "
                "does. Its expected score is their mean score $V$. The same is true if seat 2 "
                "shuffles."
            ),
            words(
                "So seat 1 can make sure of $V$, and seat 2 can hold it to $V$. No strategy "
                "guarantees more for either, which is what optimal means."
            ),
            (
                "By step 2, a seat that knows the other's order can choose any pairing at all. The "
                "largest lead over all pairings does not depend on that order, and it is at least "
                "their mean."
            ),
            (
                "The lead is a sum over the pairs: 2 for a win, 0 for a tie and -2 for a loss. "
                "Finding the pairing with the best such sum is a well-known task, called the "
                "assignment problem. A computer can solve it without listing the orders."
            ),
        ],
        after_argument=[
            say(
                f"Against @ a best reply is @. Knowing the order gains {lead - shuffled_lead} "
                "cards of lead.",
                named(piles[1]),
                named(reply),
            )
        ],
        verified=checks.passed,
        limits=[
            say(
                "A shuffle is optimal only while the orders are unseen; it does not punish an "
                "opponent who is predictable. Nor can the best reply to a known order be found "
                "greedily, that is, by taking each card with the lowest that beats it and "
                "otherwise giving up the lowest."
            ),
            claim(
                "Holding @ against @, the greedy player throws the 6 at the Q, for a lead of "
                f"{_lead(usual, *greedy.orders)}. The order @ keeps it for the A, for a lead "
                f"of {_lead(usual, *best.orders)}.",
                *(Code(write_pile(usual.deck, pile)) for pile in (hand, against, best.orders[0])),
                of=[greedy, best],
            ),
        ],
        exercises=[
            Exercise(
                words(
                    "The hands are @. If seat 2 keeps this order, how many of seat 1's orders win?",
                    hands,
                ),
                "Seat 1 wins if its lead is above 0. The table shows that for "
                f"{sum(row[theirs.index(piles[1])] == 1 for row in results)} of its "
                f"{counted(len(ours), 'order')}.",
                [every_order],
            ),
            Exercise(
                "Would another order of seat 2 change that number? Say why.",
                (
                    "No. Only the pairing of the cards matters, and against any fixed order seat "
                    "1's orders give every pairing equally often."
                ),
            ),
            Exercise(
                "Neither player sees the other's order. How should they arrange their hands?",
                (
                    "They should shuffle. By that, either seat makes all pairings equally likely, "
                    "whatever the other does. So neither can be sure of more."
                ),
            ),
            Exercise(
                words(
                    "Seat 2 is known to play @. Find seat 1's largest lead in banked cards.",
                    named(piles[1]),
                ),
                words(
                    f"It is the largest lead in the table of answer 1: {lead}, with the order @.",
                    named(reply),
                ),
            ),
        ],
    )
