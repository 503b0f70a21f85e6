"""The words that a lesson or a worksheet explains before it uses them."""

import re
from typing import NamedTuple


class Term(NamedTuple):
    word: str
    pattern: str
    """How it is recognised in a text."""
    meaning: str
    """It may use only the terms above it."""


TERMS = (
    Term("Rank", r"\branks?\b", "The name of a card, such as 7 or Queen, whatever its suit."),
    Term("Battle", r"\bbattles?\b", "One comparison of cards that lie face up."),
    Term(
        "Dispute",
        r"\bdisputes?\b",
        "A way to settle a tie. The players lay more cards, and the winner of those takes all.",
    ),
    Term("Pickup", r"\bpickup\b", "The order in which the cards won go under the winner's pile."),
    Term(
        "Position",
        r"\bpositions?\b",
        "How a game stands before the next cards are laid: which cards each player has, in "
        "which order, and who lays first.",
    ),
    Term("Endless", r"\bendless\b", "Said of a game that never ends, however long it is played."),
    Term("Loop", r"\bloops?\b", "A run of positions that comes round again and again."),
    Term("Mean", r"\b(the|a|its|their|your|with|weighted) means?\b", "Another word for average."),
    Term(
        "Expect",
        r"\bexpect",
        "The number that one expects is the average over all that can happen, where each outcome "
        "counts as much as its chance.",
    ),
    Term(
        "With probability 1",
        r"\bprobability 1\b",
        "The chance of anything else is 0. In this sense a coin that is tossed again and again is "
        "sure to show heads, though nobody can say by when.",
    ),
    Term(
        "Sampled",
        r"\bsampl",
        "Found by trying many shuffled deals, and not all. Another try gives a slightly different "
        "number. A range beside it is made so that it holds the true number 95 times in 100.",
    ),
    Term(
        "Limit",
        r"\blimit\b|\bconverge|\btends? to\b",
        "Numbers tend to a limit, or converge, if they come as close to it as one likes, and stay "
        "that close.",
    ),
    Term(
        "Induction",
        r"\binduction\b",
        "A way to prove something for every step: show that it holds at the start, and that each "
        "step keeps it true.",
    ),
    Term(
        "Matrix",
        r"\bmatrix\b",
        "A square of numbers, called its entries. In a product of two, the entry in row i and "
        "column j is found by multiplying row i of the first with column j of the second, term by "
        "term, and adding up. A power is a product of a matrix with itself.",
    ),
    Term(
        "Vector",
        r"\bvector\b|\bMv\b",
        "A list of numbers. For a matrix M and a vector v, the vector Mv is found by multiplying "
        "each row of M with v, term by term, and adding up. If Mv = v, then v is called fixed.",
    ),
    Term(
        "Sum sign",
        r"\bsum_",
        "A large Greek S, or in plain text the word sum, with a letter below it. It says to add up "
        "what follows, once for each value of that letter.",
    ),
    Term(
        "Factorial",
        r"\bn!",
        "The product 1 × 2 × ... × n, written n!. It counts the orders of n different cards.",
    ),
    Term("Sympy", r"\bsympy\b", "A program that does algebra with letters, and never rounds."),
)


def terms_in(text: str) -> list[Term]:
    """Those that the text uses, and those that their meanings use in turn."""
    found: list[Term] = []
    for term in reversed(TERMS):
        if re.search(term.pattern, text, re.IGNORECASE):
            found.insert(0, term)
            text += f" {term.meaning}"
    return found
