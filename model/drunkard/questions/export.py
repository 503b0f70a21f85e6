"""The game as a Markov chain or a decision process, in the files that other checkers read."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path

from drunkard.base.errors import InputError, LimitError, Question
from drunkard.base.files import check_writable, write_whole
from drunkard.core.chain import Chain, explore
from drunkard.core.model import Model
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
    """Write Storm's DRN (`.drn`) or PRISM's explicit files (`.tra`), and name the files written.

    State 0 is the start. The labels are `win1`, `win2`, ..., `draw`, `over` and, where a seat
    chooses, `chooses1`, ...; the reward `tricks` counts tricks.
    """
    path = Path(output)
    if path.suffix.lower() not in (".drn", *_PRISM_ENDINGS):
        raise InputError(
            f"cannot tell the format of {path}; end its name in .drn (Storm) or .tra (PRISM)"
        )
    check_writable(path)
    starts = starts_of(rules, deal, any_order)
    rules = starts.model
    try:
        states = list(_states(explore(starts), deals_first=deal is None or not starts.single))
    except LimitError as error:
        raise LimitError(error, ". Use a smaller deck, or ", Question("simulate")) from error
    if path.suffix.lower() == ".drn":
        files = {path: _drn(rules, states)}
    else:
        files = dict(zip(map(path.with_suffix, _PRISM_ENDINGS), _prism(rules, states), strict=True))
    for target, text in files.items():
        write_whole(target, text)
    return list(files)


def _states(chain: Chain, deals_first: bool) -> Iterator[_State]:
    """Over all deals, one more state comes first: it deals the cards, and costs no trick."""
    first_end = deals_first + len(chain.moves)

    def numbered(moves: dict[int, Fraction]) -> dict[int, Fraction]:
        numbers = (first_end + ~to if to < 0 else to + deals_first for to in moves)
        return dict(sorted(zip(numbers, moves.values(), strict=True)))

    if deals_first:
        yield _State(["init"], 0, [numbered(chain.starts)])
    for state, (moves, chooser) in enumerate(zip(chain.moves, chain.choosers, strict=True)):
        labels = ["init"] * (state == 0 and not deals_first)
        if chooser is None:
            yield _State(labels, 1, [numbered(moves)])
        else:
            yield _State(
                [*labels, f"chooses{chooser + 1}"], 1, [{to: Fraction(1)} for to in numbered(moves)]
            )
    ends = [*(f"win{seat + 1}" for seat in range(chain.model.players)), "draw"]
    for index, label in enumerate(ends):
        yield _State([label, "over"], 0, [{first_end + index: Fraction(1)}])


def _drn(rules: Model, states: list[_State]) -> str:
    lines = [
        f"// drunkard, rules: {json.dumps(rules.to_json())}",
        f"@type: {'MDP' if rules.has_choices else 'DTMC'}",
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


def _prism(rules: Model, states: list[_State]) -> list[str]:
    """These files hold decimals, each the nearest double to the exact chance."""
    moves = [
        f"{number} {f'{action} ' * rules.has_choices}{to} {float(share)!r}"
        for number, state in enumerate(states)
        for action, choice in enumerate(state.choices)
        for to, share in choice.items()
    ]
    choices = f"{sum(len(state.choices) for state in states)} " * rules.has_choices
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
        [f"{len(states)} {choices}{len(moves)}", *moves],
        [" ".join(f'{index}="{name}"' for index, name in enumerate(names)), *labels],
        ['# Reward structure "tricks"\n# State rewards', f"{len(states)} {len(rewards)}", *rewards],
        ["(s)", *(f"{number}:({number})" for number in range(len(states)))],
    ]
    return ["\n".join([*lines, ""]) for lines in files]
