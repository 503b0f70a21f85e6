"""The one-battle model of what a card is worth. docs/guides/values.md has the mathematics."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import islice
from math import log10
from numbers import Integral
from typing import overload

from sympy import QQ, ZZ, ImmutableMatrix
from sympy.polys.matrices import DomainMatrix

from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError, quoted
from drunkard.games.abilities import only_drunkard, plays_tricks_of_drunkard
from drunkard.games.naming import write_pile
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Progress
from drunkard.notation.cards import NotationName
from drunkard.questions.certificate_envelope import envelope
from drunkard.questions.hand import AnyHand, HandValue, against_the_rest, read_hand
from drunkard.questions.one_battle import (
    anchor_rank,
    as_fraction,
    battle_counts,
    battle_divisor,
    card_values,
    whole_matrix,
)

_BATTLES_LISTED = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Values(Displayable):
    """Card values that are exact for the one-battle model, which is not real play.

    Attributes:
        rules: The rules that this holds for.
        ranks: The names of the ranks, lowest first. Rows and columns go in this order.
        matrix: The sympy matrix of one battle.
        limit: The limit of its powers.
        values: The worth of each rank by its name, in average cards: the row sums of `limit`.
        battles: The number of battles that was asked for, or None.
        power: The matrix of so many battles, or None.
        rivals: The number of cards that a card meets in a battle.
    """

    rules: Rules
    ranks: tuple[str, ...]
    matrix: ImmutableMatrix = field(repr=False)
    limit: ImmutableMatrix = field(repr=False)
    values: Mapping[str, Fraction]
    battles: int | None = None
    power: ImmutableMatrix | None = field(default=None, repr=False)
    rivals: int = 1

    def certificate(self) -> dict[str, object]:
        """The values and the reason why the powers converge, for `drunkard_proofs.verify`.

        Returns:
            A dictionary in the format of docs/reference/certificates.md.

        Raises:
            InputError: There are several rivals.
        """
        if self.rivals > 1:
            raise InputError(
                "the checker knows the one-battle model only with one rival, so the values with "
                f"{self.rivals} have no certificate"
            )
        evidence: dict[str, object] = {
            "type": "fixed-vector",
            "values": {rank: str(value) for rank, value in self.values.items()},
            "anchor": self.ranks[anchor_rank(battle_counts(self.rules))],
        }
        plain = only_drunkard(self.rules, "a certificate of values")
        return envelope(plain, "values") | {"evidence": evidence}

    @property
    def by_battles(self) -> dict[int, dict[str, Fraction]]:
        """Each rank's worth after 0 to `battles` battles. Past 200, only the last is given."""
        if self.battles is None or self.power is None:
            return {}
        listed = islice(_row_sums(self), min(self.battles, _BATTLES_LISTED + 1))
        sums = dict(enumerate(listed))
        sums[self.battles] = [sum(row, Fraction()) for row in fractions(self.power)]
        return {battles: dict(zip(self.ranks, row, strict=True)) for battles, row in sums.items()}

    @property
    def above_one(self) -> tuple[str, ...]:
        """The ranks that are worth more than one card."""
        return tuple(rank for rank, value in self.values.items() if value > 1)

    @property
    def around_lowest(self) -> tuple[str | None, tuple[str, ...], str | None]:
        """By value: the rank next below the lowest one, those level with it, the next above."""
        own, others = self.values[self.ranks[0]], self.ranks[1:]
        worth = self.values.__getitem__
        return (
            max((rank for rank in others if worth(rank) < own), key=worth, default=None),
            tuple(rank for rank in others if worth(rank) == own),
            min((rank for rank in others if worth(rank) > own), key=worth, default=None),
        )


@overload
def values(
    rules: Rules, hand: None = None, *, battles: int | None = None, rivals: int = 1
) -> Values: ...


@overload
def values(
    rules: Rules,
    hand: AnyHand,
    *,
    battles: int | None = None,
    rivals: int = 1,
    cards: NotationName | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> HandValue: ...


def values(
    rules: Rules,
    hand: AnyHand | None = None,
    *,
    battles: int | None = None,
    rivals: int = 1,
    cards: NotationName | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Values | HandValue:
    """What each card is worth in the one-battle model, or what one hand is worth.

    docs/guides/values.md defines the model.

    Args:
        rules: The rules of Drunkard.
        hand: Text such as `"A A K"`, or a list of cards as they would be typed. It is valued in the
            model, and played against the rest of the deck.
        battles: A number of battles, for which to give the matrix or the hand's worth too.
        rivals: The number of cards that a card meets in a battle, whatever the number of players.
        cards: The notation of the cards, such as `"russian"`, where two would fit.
        games: With a hand, the size of a sample. Without it, the hand's chances are exact where
            that is quick.
        seed: It fixes all luck, so the same seed gives the same answer.
        threads: The number of threads. The default is one for each core.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        `Values`; or, with a `hand`, a `HandValue`.

    Raises:
        InputError: The game is not Drunkard, the hand cannot be read, there are `games` but no
            hand, or the deck or the `upsets` do not allow so many `rivals`.
        LimitError: The fractions for so many `battles` or `rivals` would be too long.

    >>> values(Rules()).values["6"]
    Fraction(3, 5)
    """
    if not plays_tricks_of_drunkard(rules):
        only_drunkard(rules, "the one-battle model")
    if hand is None:
        if games is not None:
            raise InputError(Argument("games"), " needs a hand; the model's values are not sampled")
        return _model(rules, battles, rivals)
    pile, model = read_hand(rules, hand, cards), _model(rules, battles, rivals)
    after = None
    if model.power is not None:
        after = as_fraction(sum(sum(model.power.row(card)) for card in pile))
    return HandValue(
        rules=rules,
        hand=write_pile(rules.deck, pile),
        cards=len(pile),
        worth=sum((model.values[model.ranks[card]] for card in pile), Fraction()),
        play=against_the_rest(rules, pile, games, seed, threads=threads, progress=progress),
        battles=battles,
        worth_after_battles=after,
        rivals=rivals,
    )


def _check_rivals(rules: Rules, rivals: int) -> None:
    others = rules.deck.size - 1
    if not (isinstance(rivals, Integral) and 1 <= rivals <= others):
        raise InputError(
            f"rivals is {quoted(rivals)}; choose a whole number from 1 to {others}, which is the "
            "number of other cards"
        )
    if rivals > 1 and only_drunkard(rules, "the model with several rivals").upsets:
        raise InputError(f"upsets are for a battle of two cards, and rivals is {rivals}")
    if rivals > 1 and type(rules).best_card is not Rules.best_card:
        raise InputError(f"your own best_card is valued against one rival, and rivals is {rivals}")
    if len(rules.deck.ranks) ** 2 * log10(battle_divisor(rules, rivals)) > limits.POWER_DIGITS / 4:
        raise LimitError(f"on this deck the fractions for {rivals} rivals are too long to write")


def _model(rules: Rules, battles: int | None, rivals: int) -> Values:
    _check_rivals(rules, rivals)
    deck = rules.deck
    counts, divisor = battle_counts(rules, rivals), battle_divisor(rules, rivals)
    power = None if battles is None else _power(counts, divisor, battles)
    worth = card_values(rules, rivals)
    shares = [QQ(copies, deck.size) for copies in deck.copies]
    limit = [[value * share for share in shares] for value in map(QQ.convert, worth)]
    return Values(
        rules=rules,
        ranks=deck.ranks,
        matrix=_divided(whole_matrix(counts), divisor),
        limit=_immutable(DomainMatrix(limit, (len(worth), len(worth)), QQ)),
        values=dict(zip(deck.ranks, worth, strict=True)),
        battles=battles,
        power=power,
        rivals=rivals,
    )


def fractions(matrix: ImmutableMatrix) -> list[list[Fraction]]:
    fraction = cache(Fraction)  # a large matrix has few different entries
    rows = matrix.to_DM(QQ).to_list()
    return [[fraction(int(x.numerator), int(x.denominator)) for x in row] for row in rows]


def _power(counts: list[list[int]], divisor: int, battles: int) -> ImmutableMatrix:
    if battles < 0:
        raise InputError(f"battles is {quoted(battles)}; choose a whole number from 0")
    entries, digits = len(counts) ** 2, min(battles, 10**18) * log10(max(divisor, 2))
    if entries * digits > limits.POWER_DIGITS or entries * digits**2 > limits.POWER_PRINTING_WORK:
        most = min(limits.POWER_DIGITS / entries, (limits.POWER_PRINTING_WORK / entries) ** 0.5)
        raise LimitError(
            f"the fractions of that power are too long to write; for this deck ask for at most "
            f"{int(most / log10(max(divisor, 2))):,} battles, or leave out ",
            *(Argument("battles"), " for the limit"),
        )
    return _divided(whole_matrix(counts) ** battles, divisor**battles)


def _divided(whole: DomainMatrix, divisor: int) -> ImmutableMatrix:
    return _immutable(whole.convert_to(QQ) * QQ(1, divisor))


def _immutable(matrix: DomainMatrix) -> ImmutableMatrix:
    """`ImmutableMatrix(...)` would convert each entry there and back, which is far slower."""
    return matrix.to_Matrix().as_immutable()


def worth_by_battles(result: Values, most: int = _BATTLES_LISTED) -> list[list[Fraction]]:
    """The row sums of each power from 0, until they are within 1/100 of the values."""
    history = []
    for battles, sums in enumerate(islice(_row_sums(result), most + 1)):
        history.append(sums)
        gaps = (abs(a - b) for a, b in zip(sums, result.values.values(), strict=True))
        if battles >= 5 and max(gaps) < Fraction(1, 100):
            break
    return history


def _row_sums(result: Values) -> Iterator[list[Fraction]]:
    """Of each power in turn, from 0."""
    counts = whole_matrix(battle_counts(result.rules, result.rivals))
    divisor = battle_divisor(result.rules, result.rivals)
    sums, scale = DomainMatrix.from_list([[1]] * len(result.ranks), ZZ), 1
    while True:
        yield [Fraction(int(total), scale) for total in sums.to_list_flat()]
        sums, scale = counts * sums, scale * divisor
