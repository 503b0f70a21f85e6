"""What the lessons on the one-battle model share."""

from collections.abc import Iterable, Sequence

from drunkard import Values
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


def four_cards(model: Values) -> list[Part]:
    about = (
        "One of four cards meets one of the other three at random, and the winner takes both. A "
        "row of the table says how many cards of each rank the owner of that row's card then "
        "expects."
    )
    table = square_table(model.ranks, fractions(model.matrix), "The matrix $M$.")
    return [Claim(about, [model]), table]
