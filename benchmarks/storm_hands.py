"""Storm's side of the benchmark of mixed piles: the default disputes, in the PRISM language.

    python benchmarks/storm_hands.py RANKS

Seat 1 holds the four highest cards of a deck with four suits and wrap. To keep the model small, it
draws the face-up cards first and the face-down ones last. It imports nothing of drunkard.
"""

import sys

from storm_side import print_answers

SUITS = 4


def prism_model(count: int) -> str:
    """Of rank r, seat 1 has `ar` cards that it has not turned up, and `tr` pairs have tied.

    After a trick, `owed` face-down cards go to seat 1, or to seat 2 if it is negative.
    """
    ranks, top = range(count), count - 1
    lines = ["dtmc", *(f"formula b{r} = {SUITS} - a{r} - 2 * t{r};" for r in ranks)]
    for name, part in (("first", "a"), ("second", "b"), ("ties", "t")):
        lines.append(f"formula {name} = {' + '.join(f'{part}{r}' for r in ranks)};")
    lines.append("formula fights = owed = 0 & min(first, second) > ties;")
    lines.append("formula over = owed = 0 & !fights;")
    lines += ["module war", f"  owed : [-{2 * count}..{2 * count}] init 0;"]
    lines += [f"  a{r} : [0..{SUITS}] init {SUITS if r == top else 0};" for r in ranks]
    lines += [f"  t{r} : [0..{SUITS // 2}] init 0;" for r in ranks]

    def battle(mine: int, theirs: int) -> str:
        if mine == theirs:
            return f"(a{mine}' = a{mine} - 1) & (t{mine}' = t{mine} + 1)"
        wins = (mine, theirs) == (0, top) or (mine > theirs and (mine, theirs) != (top, 0))
        if wins:
            taken = [f"(a{r}' = a{r} + 2 * t{r} + {int(r == theirs)})" for r in ranks]
            changes = [*taken, "(owed' = ties)"]
        else:
            changes = [f"(a{mine}' = a{mine} - 1)", "(owed' = -ties)"]
        return " & ".join([*changes, *(f"(t{r}' = 0)" for r in ranks)])

    battles = (f"a{i} * b{j} / (first * second) : {battle(i, j)}" for i in ranks for j in ranks)
    gets = (f"b{r} / second : (a{r}' = a{r} + 1) & (owed' = owed - 1)" for r in ranks)
    gives = (f"a{r} / first : (a{r}' = a{r} - 1) & (owed' = owed + 1)" for r in ranks)
    for guard, updates in (("fights", battles), ("owed > 0", gets), ("owed < 0", gives)):
        lines.append(f"  [] {guard} -> {' + '.join(updates)};")
    lines += ["  [] over -> true;", "endmodule"]
    lines += ['label "win1" = over & first > second;', 'label "over" = over;']
    return "\n".join([*lines, 'rewards "tricks" fights & ties = 0 : 1; endrewards'])


if __name__ == "__main__":
    print_answers(prism_model(int(sys.argv[1])), exact=False)
