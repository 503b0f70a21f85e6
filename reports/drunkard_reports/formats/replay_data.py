"""A replay as the data that assets/replay.js plays.

A frame holds only how its piles differ from those before, so that a long game makes a small page.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from markupsafe import Markup

from drunkard_reports.replay import Replay


def player_data(replay: Replay) -> Markup:
    """JSON that is safe inside a `<script>`."""
    sentences: dict[str, int] = {}
    frames = ",".join(_packed_frames(replay, sentences))
    about = {
        "ranks": replay.ranks,
        "players": replay.players,
        "tricks": replay.tricks,
        "loopFrom": replay.loop_from,
        "hands": replay.hands,
        "sentences": list(sentences),
    }
    return Markup(f'{{"about":{_json(about)},"frames":[{frames}]}}'.replace("<", "\\u003c"))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed_frames(replay: Replay, sentences: dict[str, int]) -> Iterator[str]:
    before: list[Sequence[int]] = []
    for frame in replay.frames():
        piles = [*frame.piles, *frame.sides]
        edits = [_edit(old, new) for old, new in zip_longest(before, piles, fillvalue=())]
        laid = [[card if up else ~card for card, up in stack] for stack in frame.laid]
        says = sentences.setdefault(frame.says, len(sentences))
        yield _json([frame.trick, says, edits, laid, frame.won, frame.shuffled])
        before = piles


def _edit(old: Sequence[int], new: Sequence[int]) -> list[int]:
    """How many cards to drop from the top of `old`, and then the cards to put under it."""
    dropped = next(n for n in range(len(old) + 1) if old[n:] == new[: len(old) - n])
    return [dropped, *new[len(old) - dropped :]]
