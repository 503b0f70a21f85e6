"""What the caller says to settle a layout, and what the reader says back where it is in doubt."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from drunkard.base.errors import Argument, InputError, NoAnswerError, quoted, suggest
from drunkard.games.cards import CardGame, check_players

Split: TypeAlias = Literal["halves", "in-turn"]
SPLITS: tuple[Split, ...] = get_args(Split)
_LONGEST_SHOWN = 160


class Hints(NamedTuple):
    stated: int | None = None
    """The number of players, if somebody chose it. The default of two is no evidence."""
    columns: str | None = None
    split: Split | None = None
    one_deal: bool = False
    """Whether rows that could each be a small deal are parts of one."""

    @property
    def players(self) -> int:
        return self.stated or 2

    @property
    def piles(self) -> int:
        """How many piles a deal is written as."""
        return 1 if self.split else self.players


def hints_for(
    rules: CardGame, players: int | None, columns: str | None, split: Split | None
) -> Hints:
    if split is not None and split not in SPLITS:
        raise InputError(f"split is {quoted(split)}; {suggest(split, SPLITS)}")
    if players is not None:
        check_players(players)
    elif rules.players != Hints().players:
        players = rules.players
    return Hints(players, columns, split)


class ReadingWarning(NoAnswerError, UserWarning):  # noqa: N818
    """Something in a deal's text was left out, or may have been meant otherwise."""


def more_players(piles: int, hints: Hints, *otherwise: object) -> ReadingWarning:
    """For a layout that makes more piles than there are players, with no slash to say so."""
    return ReadingWarning(
        f"the layout was read as {piles} players, and the rules have {hints.players}; ",
        Argument("players", piles),
        " confirms that",
        *otherwise,
    )


def two_readings(question: str, readings: Iterable[tuple[Argument, str]]) -> InputError:
    """The refusal to guess: each game that fits, after the argument that chooses it."""
    (one, first), (other, second) = readings
    return InputError(
        f"{question} ",
        one,
        f" reads {shortened(first)} and ",
        other,
        f" reads {shortened(second)}; add one of the two",
    )


def shortened(deal: str) -> str:
    return deal if len(deal) <= _LONGEST_SHOWN else deal[:_LONGEST_SHOWN] + " (and so on)"
