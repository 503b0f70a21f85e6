from collections import Counter
from fractions import Fraction
from math import factorial

from sympy import expand, symbols

from drunkard import Position, Rules, odds
from drunkard.core.machine import machine
from drunkard.core.orders import orders
from drunkard.games.dealing import deal_sizes
from drunkard.questions.small_games import all_shuffle, for_two
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.lesson import (
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    claim,
    link,
    say,
    words,
)
from drunkard_proofs.lessons.small_cases import in_turn
from drunkard_proofs.prose import Code, Table, Text


def _fitted(rules: Rules) -> Hypotheses:
    fit = Hypotheses(rules)
    fit.need(rules.players == 2, f"there are {rules.players} players, and not two", players=2)
    fit.need(rules.deck.distinct, "the deck has cards of equal rank", deck=f"{rules.deck.size}x1")
    fit.need(rules.winnings != "mixed", "the piles are mixed, and have no order", winnings="under")
    fit.need(all_shuffle(fit.rules), "the cards won are not shuffled", pickup="random")
    fit.need(
        rules.winnings != "side-shuffled",
        "the winnings go on a shuffled side pile",
        winnings="under",
    )
    fit.need(
        rules.bias in (None, Fraction(1, 2)), "the two orders are not equally likely", bias=None
    )
    fit.need(rules.goal == "collect", "the goal is to give the cards away", goal="collect")
    return fit


def _stays_well_shuffled(rules: Rules) -> bool:
    """Whether one trick from each split reaches every order of a neighbouring split just once."""
    size = rules.deck.size
    arrivals = Counter(
        (held, way.result.after.piles)
        for order in orders(rules.deck.cards)
        for held in range(1, size)
        for way in machine(rules).ways(Position((order[:held], order[held:])))
        if not way.result.end
    )
    return set(arrivals.values()) == {1} and len(arrivals) == 2 * (size - 2) * factorial(size)


def _exercises(given: Rules, seed: int) -> list[Exercise]:
    size, held = in_turn([(size, held) for size in range(10, 21) for held in range(3, 8)], seed)
    rules = for_two(given, f"{size}x1", upsets=None)
    seen = odds(rules, f"1 {size} / 2 3")
    return [
        Exercise(
            Claim(
                "The deck is shuffled and split between the two players, in any sizes. What is "
                "the chance that seat 1 takes the first trick, and why?",
                [rules],
                ["extra"],
            ),
            "It is 1/2. Swapping the two top cards pairs the orders that one wins with those that "
            "the other wins.",
        ),
        Exercise(
            "The table is shuffled before it goes under. Given who took the trick, show that all "
            "orders of the cards are again equally likely.",
            "Each new order comes from exactly one old order and one order of picking up, since "
            "the stronger of the taker's bottom two cards was the taker's own.",
        ),
        Exercise(
            f"So each trick is a fair coin. Seat 1 is dealt {held} of the {size} cards. Find its "
            "chance to win, and the mean length of the game.",
            words(
                f"The chance $w_k$ with $k$ cards is the mean of $w_{{k-1}}$ and $w_{{k+1}}$, so "
                f"it rises in equal steps from 0, with no cards, to 1, with all {size}. With "
                f"{held} cards it is {Fraction(held, size)}. The mean length $t_k$ is 0 at both "
                "ends, and otherwise $t_k = 1 + (t_{k-1} + t_{k+1})/2$. Multiplying out shows that "
                f"$k({size} - k)$ solves this, which gives {held} × {size - held} = "
                f"{held * (size - held)} tricks."
            ),
        ),
        Exercise(
            claim(
                "Now only four of the cards are dealt, and you have seen them: @. Does your "
                "reasoning still hold?",
                Code(str(seen.deal)),
                of=[seen],
            ),
            "No. The first trick is no coin toss, since the 2 is sure to beat the 1. Solved "
            f"position by position, this game gives seat 1 the chance {seen.wins[0]}.",
        ),
    ]


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks = _fitted(rules), Checks()
    rules = fit.rules
    five = for_two(rules, "5x1")
    checks.that(
        _stays_well_shuffled(five),
        "With five cards, a position is reached in exactly one way from those in which seat 1 has "
        "one card more, and likewise from those with one card less, unless the game is over there.",
        five,
    )
    k, n = symbols("k n")
    length = k * (n - k)
    checks.that(
        expand(1 + (length.subs(k, k - 1) + length.subs(k, k + 1)) / 2 - length) == 0,
        "k(n - k) solves the equation of step 6 (sympy).",
    )
    solved = {size: odds(for_two(rules, f"{size}x1", upsets=None)) for size in (3, 4, 5)}
    rows: list[list[Text]] = []
    for size, each in solved.items():
        held = deal_sizes(each.rules)[0]
        checks.that(
            (each.wins[0], each.expected_tricks) == (Fraction(held, size), held * (size - held)),
            f"For {size} cards, the exact odds of the full game are what the formulas say.",
            each,
            varied=["deck", "extra"],
        )
        rows.append([str(size), str(held), str(each.wins[0]), str(each.expected_tricks)])
    one = odds(Rules().replace(deck="4x1", pickup="random"), "1 4 / 2 3")

    held, size = deal_sizes(rules)[0], sum(deal_sizes(rules))
    return Lesson(
        rules=rules,
        unmet=fit.unmet,
        question="Before the cards are seen, what are the chances, and how long is the game?",
        case=[
            Claim(
                "Shuffle three, four or five different cards and deal them all, so that seat 1 "
                "gets any odd card. Each table is shuffled before it goes under.",
                list(solved.values()),
                varied=["deck", "extra"],
            ),
            Table(
                ["Cards", "Seat 1 holds", "Its chance", "Mean tricks"],
                rows,
                "Averages over all deals.",
                "exact",
                "rrrr",
            ),
        ],
        claim=[
            say(
                "Shuffle $n$ different cards, give $k$ to seat 1 and the rest to seat 2, and pick "
                "up in either order with chance $1/2$. Then seat 1 wins with chance $k/n$, and "
                "the game lasts $k(n - k)$ tricks on average. For these rules that is "
                f"{Fraction(held, size)}, and {held * (size - held):,} tricks."
            )
        ],
        argument=[
            words(
                "Call the cards well shuffled if, given who took each trick so far, all $n!$ ways "
                "to fill the two piles are equally likely. They are well shuffled at the start."
            ),
            words(
                "If they are well shuffled, seat 1 takes the next trick with chance $1/2$: "
                "swapping the two top cards pairs each order in which it wins with one in which it "
                "loses."
            ),
            words(
                "Suppose that seat 1 takes it. Each way to fill the new piles arises from exactly "
                "one old order and one order of picking up: the table is the bottom two cards of "
                "the first pile, and the stronger was seat 1's. So all the new orders are equally "
                "likely. The same goes for seat 2, and so the cards are well shuffled again."
            ),
            words(
                "By induction the first pile grows or shrinks by one card with chance $1/2$ each, "
                "whatever happened before, until it has 0 or $n$ cards. A bet that goes like this "
                "is called the gambler's ruin. By the lesson @ it ends, with a finite mean length.",
                link("random-pickup"),
            ),
            words(
                "Let $w_k$ be the chance to win from $k$ cards. Then $w_0 = 0$, $w_n = 1$ and "
                "$w_k = (w_{k-1} + w_{k+1})/2$. The last equation makes all the steps "
                "$w_{k+1} - w_k$ equal, so $w_k = k/n$."
            ),
            words(
                "Let $t_k$ be the mean length. Then $t_0 = t_n = 0$ and "
                "$t_k = 1 + (t_{k-1} + t_{k+1})/2$. Multiplying out shows that $k(n - k)$ is a "
                "solution. The difference of two solutions has equal steps, as in step 5, and is "
                "0 at both ends. So there is no other."
            ),
        ],
        verified=checks.passed,
        limits=[
            claim(
                "Step 1 fails for a deal that has been seen, since its first trick is no coin "
                f"toss. The deal @ gives seat 1 the chance {one.wins[0]} and lasts "
                f"{one.expected_tricks} tricks on average, where the formulas say 1/2 and 4.",
                Code(str(one.deal)),
                of=[one],
            )
        ],
        exercises=_exercises(rules, seed),
    )
