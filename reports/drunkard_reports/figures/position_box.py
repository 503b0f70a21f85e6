"""What the pictures of positions share: the box, and the words that explain it."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from drunkard import CardGame, Model
from drunkard.games.naming import write_rank
from drunkard_reports.figures.drawing import Box, Label, Point, Shape, text_width

if TYPE_CHECKING:
    from drunkard.questions.graph import StateGraph

FONT, BOX_HEIGHT, ROW = 8, 13, 21
NARROWEST = 330
_LONGEST_RANK, _LONGEST_POSITION = 8, 140
_QUOTED = r'"(?:[^"\\]|\\.)*"'


class ShortNames:
    """Writes a position to fit a box, with every pile in sight and no two ranks alike."""

    def __init__(self, game: Model) -> None:
        deck = game.deck if isinstance(game, CardGame) else None
        ranks = list(map(write_rank, deck.ranks)) if deck else []
        self._has_piles = bool(deck)
        # A rank's own name has a # only within quotes, so these cannot be taken for another.
        self._short = {
            rank: f"{''.join(filter(str.isalnum, rank))[:3]}#{number}"
            for number, rank in enumerate(ranks, 1)
            if len(rank) > _LONGEST_RANK
        }

    @property
    def key(self) -> str:
        meanings = "; ".join(f"{short} is {rank}" for rank, short in self._short.items())
        return meanings and f"Long names of ranks are shortened: {meanings}."

    def __call__(self, name: str) -> str:
        if not self._has_piles:
            return name
        name = re.sub(rf"{_QUOTED}|\w+", lambda word: self._short.get(word[0], word[0]), name)
        if len(name) <= _LONGEST_POSITION:
            return name
        piles: list[list[str]] = [[]]
        for word in re.findall(rf"{_QUOTED}|\(.*?\)|\S+", name):
            if word == "/":
                piles.append([])
            else:
                piles[-1].append(word)
        while len(name) > _LONGEST_POSITION and len(longest := max(piles, key=len)) > 3:
            longest[-3:-1] = ["…"]
            name = " / ".join(map(" ".join, piles))
        return name


def arrow_label(edge: Mapping[str, Any]) -> str:
    """Empty in a game with neither luck nor choices."""
    if "chooser" in edge:
        return f"seat {edge['chooser']} chooses"
    return str(edge.get("probability", ""))


def is_on_loop(states: "StateGraph", before: str, after: str) -> bool:
    first, second = states.nodes[before], states.nodes[after]
    return bool(first["on_cycle"] and second["on_cycle"] and first["cycle"] == second["cycle"])


def box_width(names: Iterable[str]) -> float:
    return max(text_width(name, FONT, fixed_width=True) for name in names) + 8


def position_box(
    name: str, centre: Point, width: float, dealt: bool, loops: bool, text: str = ""
) -> list[Shape]:
    x, y = centre
    frame = Box(
        x - width / 2,
        y - BOX_HEIGHT / 2,
        width,
        BOX_HEIGHT,
        fill="tint" if dealt else "paper",
        edge="red" if loops else "faint",
        thickness=1.4 if loops else 0.6,
        radius=3,
        name=name,
    )
    return [frame, Label(x, y, text or name, FONT, anchor="middle", fixed_width=True)]


def way_back(edge: float, start: float, end: float, reach: float) -> list[Point]:
    """The arrow that closes a loop, between two heights at the boxes' right edge."""
    if start == end:  # a position that follows itself
        start, end = start + BOX_HEIGHT / 4, end - BOX_HEIGHT / 4
    return [(edge, start), (edge + reach, start), (edge + reach, end), (edge, end)]


def legend(heading: str, has_loop: bool) -> str:
    told = (
        f"{heading} A box is a position: each player's pile, top card first, with / between the "
        "piles. An arrow is one trick. A shaded box is a deal."
    )
    if has_loop:
        return f"{told} Boxes with a thick red edge form a loop, which repeats for ever."
    return told
