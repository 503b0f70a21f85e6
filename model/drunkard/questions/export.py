"""The game as a Markov chain or a decision process, in the files that other checkers read."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path

from drunkard.base.errors import InputError, LimitError, Question
from drunkard.base.files import check_writable, write_whole
from drunkard.core.chain import explore
from drunkard.core.machine import CERTAIN, machine
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.core.steps import Seat
from drunkard.questions.starting import AnyDeal, starts_of

_PRISM_ENDINGS = (".tra", ".lab", ".srew", ".sta")


@dataclass(frozen=True, slots=True)
class _State:
    labels: list[str]
    tricks: int
    choices: list[dict[int, Fraction]]


def export(
    rules: Model, output: str | PathLike[str], deal: AnyDeal = None, *, any_order: bool = False
) -> list[Path]:
    """Write the game as a Markov chain or a decision process, for Storm or PRISM.

    State 0 is the start. The labels are `win1`, `win2`, ..., `draw`, `over` and, where a seat
    chooses, `chooses1`, ...; the reward `tricks` counts tricks.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        output: The file to write. `.drn` gives Storm's format, and `.tra` gives PRISM's four
            explicit files.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.

    Returns:
        The paths of the files that were written.

    Raises:
        InputError: The file has another ending or cannot be written, or the deal cannot be read.
        LimitError: The game has more than 400,000 positions.
    """
    path = Path(output)
    if path.suffix.lower() not in (".drn", *_PRISM_ENDINGS):
        raise InputError(
            f"cannot tell the format of {path}; end its name in .drn (Storm) or .tra (PRISM)"
        )
    check_writable(path)
    starts = starts_of(rules, deal, any_order)
    try:
        states = list(_states(starts, deals_first=deal is None or not starts.single))
    except LimitError as error:
        raise LimitError(error, ". Use a smaller deck, or ", Question("simulate")) from error
    has_choices = starts.model.has_choices or starts.chosen
    if path.suffix.lower() == ".drn":
        files = {path: _drn(starts.model, states, has_choices)}
    else:
        paths = map(path.with_suffix, _PRISM_ENDINGS)
        files = dict(zip(paths, _prism(states, has_choices), strict=True))
    for target, text in files.items():
        write_whole(target, text)
    return list(files)


def _states(starts: Starts, deals_first: bool) -> Iterator[_State]:
    """Over all deals, one more state comes first: it deals the cards, and costs no trick."""
    opener, chain = starts.chooser, explore(starts)
    first_position = 1 if deals_first else 0
    first_end = first_position + len(chain.moves)

    def state(
        labels: list[str], tricks: int, moves: dict[int, Fraction], chooser: Seat | None
    ) -> _State:
        numbers = (first_end + ~to if to < 0 else first_position + to for to in moves)
        numbered = dict(sorted(zip(numbers, moves.values(), strict=True)))
        if chooser is None:
            return _State(labels, tricks, [numbered])
        choices = [{to: CERTAIN} for to in numbered]
        return _State([*labels, f"chooses{chooser + 1}"], tricks, choices)

    if deals_first:
        yield state(["init"], 0, chain.starts, opener)
    positions = zip(chain.moves, chain.choosers, strict=True)
    for number, (moves, chooser) in enumerate(positions, first_position):
        yield state(["init"] if number == 0 else [], 1, moves, chooser)
    ends = [*(f"win{seat + 1}" for seat in range(chain.model.players)), "draw"]
    for number, label in enumerate(ends, first_end):
        yield _State([label, "over"], 0, [{number: CERTAIN}])


def _drn(rules: Model, states: list[_State], has_choices: bool) -> str:
    lines = [
        f"// drunkard, rules: {json.dumps(machine(rules).to_json())}",
        f"@type: {'MDP' if has_choices else 'DTMC'}",
        "@parameters\n\n@reward_models\ntricks",
        f"@nr_states\n{len(states)}",
        f"@nr_choices\n{sum(len(state.choices) for state in states)}",
        "@model",
    ]
    for number, state in enumerate(states):
        lines.append(" ".join([f"state {number} [{state.tricks}]", *state.labels]))
        for action, moves in enumerate(state.choices):
            lines += [f"\taction {action}", *(f"\t\t{to} : {share}" for to, share in moves.items())]
    return "\n".join([*lines, ""])


def _prism(states: list[_State], has_choices: bool) -> list[str]:
    """These files hold decimals, each the nearest double to the exact chance."""
    moves = [
        f"{number} {action} {to} {float(share)}" if has_choices else f"{number} {to} {float(share)}"
        for number, state in enumerate(states)
        for action, choice in enumerate(state.choices)
        for to, share in choice.items()
    ]
    sizes = f"{len(states)} {len(moves)}"
    if has_choices:
        sizes = f"{len(states)} {sum(len(state.choices) for state in states)} {len(moves)}"
    names = list(
        dict.fromkeys(["init", "deadlock", *(label for state in states for label in state.labels)])
    )
    labels = [
        f"{number}: {' '.join(map(str, sorted(map(names.index, state.labels))))}"
        for number, state in enumerate(states)
        if state.labels
    ]
    rewards = [f"{number} 1" for number, state in enumerate(states) if state.tricks]
    files = [
        [sizes, *moves],
        [" ".join(f'{index}="{name}"' for index, name in enumerate(names)), *labels],
        ['# Reward structure "tricks"\n# State rewards', f"{len(states)} {len(rewards)}", *rewards],
        ["(s)", *(f"{number}:({number})" for number in range(len(states)))],
    ]
    return ["\n".join([*lines, ""]) for lines in files]
