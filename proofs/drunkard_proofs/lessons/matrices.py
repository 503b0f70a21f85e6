"""What the lessons on the one-battle model share."""

from collections.abc import Iterable, Sequence

from drunkard import Values
from drunkard.base.wording import listed
from drunkard.questions.values import fractions
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.lesson import Part, display, words
from drunkard_proofs.prose import Table

MOST_RANKS_LISTED = 14

ENTRIES = [
    display(r"M_{ii} = \frac{c_i - 1 + b_i}{N - 1},"),
    display(r"M_{ij} = \frac{c_j}{N - 1} \text{ if } i \text{ beats } j,"),
]


def square_table(ranks: Sequence[str], rows: Iterable[Iterable[object]], caption: str) -> Table:
    cells = [[rank, *map(str, row)] for rank, row in zip(ranks, rows, strict=True)]
    return Table(["", *ranks], cells, words(caption), "exact")


def four_values(model: Values) -> str:
    """How to find the values of the cards 1 to 4, where 1 beats 4, from their balance alone."""
    worth = list(model.values.values())
    one, _, three, four = (value / worth[1] for value in worth)
    return (
        f"Let x be the value of card 2. It beats only card 1, and two cards beat it, so card 1 has "
        f"the value {one}x. Card 3 beats 1 and 2, and one card beats it, so its value is "
        f"{one}x + x = {three}x. Card 4 beats 2 and 3, and one card beats it, so its value is "
        f"x + {three}x = {four}x. Card 1 beats only 4, and two cards beat it, which fits: "
        f"{four}x = 2 × {one}x. The sum is {one}x + x + {three}x + {four}x = "
        f"{one + 1 + three + four}x. That must be 4, so x = {worth[1]}. From 1 to 4, the values "
        f"are {listed(list(map(str, worth)))}."
    )


def four_cards(model: Values) -> list[Part]:
    about = (
        "One of four cards meets one of the other three at random, and the winner takes both. A "
        "row of the table says how many cards of each rank the owner of that row's card then "
        "expects."
    )
    table = square_table(model.ranks, fractions(model.matrix), "The matrix $M$.")
    return [Claim(about, [model]), table]
