"""Storm's side of the odds benchmark: build the game from the PRISM language, and solve it.

    python benchmarks/storm_side.py exact|float "1 4 5 / 2 3 6"

The game is distinct cards with wrap and random pickup. It imports nothing of drunkard.
"""

import json
import sys
import tempfile
from pathlib import Path

import stormpy


def prism_model(first: list[int], second: list[int]) -> str:
    """c0, c1, ... are the first pile and then the second; k is the size of the first."""
    cards = first + second
    size = len(cards)
    places = [f"c{place}" for place in range(size)]
    lines = ["dtmc", "module war", f"  k : [0..{size}] init {len(first)};"]
    lines += [f"  c{place} : [0..{size}] init {card};" for place, card in enumerate(cards)]

    def update(held: int, order: list[str]) -> str:
        values = order if 0 < held < size else ["0"] * size  # one state for each end
        return " & ".join(
            [f"(k'={held})", *(f"({p}'={v})" for p, v in zip(places, values, strict=True))]
        )

    for held in range(1, size):
        a, b, rest_a, rest_b = places[0], places[held], places[1:held], places[held + 1 :]
        takes = f"(({a}>{b} & !({a}={size} & {b}=1)) | ({a}=1 & {b}={size}))"
        won = (update(held + 1, rest_a + pot + rest_b) for pot in ([a, b], [b, a]))
        lost = (update(held - 1, rest_a + rest_b + pot) for pot in ([a, b], [b, a]))
        for guard, updates in ((takes, won), (f"!{takes}", lost)):
            lines.append(f"  [] k={held} & {guard} -> {' + '.join(f'1/2 : {u}' for u in updates)};")
    lines += [f"  [] k=0 | k={size} -> true;", "endmodule"]
    lines += [f'label "win1" = k={size};', f'label "over" = k=0 | k={size};']
    return "\n".join([*lines, f'rewards "tricks" k>0 & k<{size} : 1; endrewards'])


def print_answers(prism: str, exact: bool) -> None:
    """The first seat's chance and the mean length, for a model with these labels."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "war.pm")
        path.write_text(prism)
        program = stormpy.parse_prism_program(str(path))
    questions = stormpy.parse_properties('P=? [F "win1"]; R=? [F "over"]', context=program)
    numbers = stormpy.Rational if exact else float
    model = stormpy.build_model[numbers](program, questions)
    answers = (
        stormpy.model_checking(model, question, only_initial_states=True) for question in questions
    )
    print(json.dumps([str(answer.get_value(model.initial_states[0])) for answer in answers]))


if __name__ == "__main__":
    mode, deal = sys.argv[1:]
    piles = (list(map(int, pile.split())) for pile in deal.split("/"))
    print_answers(prism_model(*piles), exact=mode == "exact")
