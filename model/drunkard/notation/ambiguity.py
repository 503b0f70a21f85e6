"""What the caller says to settle a layout, and what the reader says back where it is in doubt."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from drunkard.base.errors import Argument, InputError, NoAnswerError, Question, quoted, suggest
from drunkard.base.wording import listed
from drunkard.games.cards import CardGame, check_players

Split: TypeAlias = Literal["halves", "in-turn"]
SPLITS: tuple[Split, ...] = get_args(Split)
SEATS_KEPT = "the players keep the seats in which the file first names them"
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


def left_out(things: list[str]) -> list[ReadingWarning]:
    """Rule 1: whatever is not used is named."""
    if len(things) > 1:
        return [ReadingWarning(f"{listed(things)} were left out")]
    return [ReadingWarning(f"{thing} was left out") for thing in things]


def more_players(piles: int, hints: Hints) -> list[ReadingWarning]:
    """Rule 2: a layout does not add players in silence. `piles` counts those with no slash."""
    if piles <= hints.players or hints.split:
        return []
    said = f"the layout was read as {piles} players, and the rules have {hints.players}; "
    more, fewer = Argument("players", piles), Argument("players", hints.players)
    if hints.stated:
        return [ReadingWarning(said, "no reading has fewer, and ", more, " confirms this one")]
    return [
        ReadingWarning(said, more, " confirms that, and ", fewer, " looks for a reading with fewer")
    ]


def several_deals() -> InputError:
    return InputError(
        "this seems to hold several deals; ", Question("read_deals"), " takes one deal a line"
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
