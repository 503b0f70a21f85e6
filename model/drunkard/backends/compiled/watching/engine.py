"""The general kernel's games, one trick at a time, with typed conditions tested after each.

A condition becomes rows of a table. Each row is one test, and names the next row if it is true and
if it is false, or else the condition's result.
"""

import numpy as np

from drunkard.backends.compiled.general import engine as general
from drunkard.backends.compiled.general.engine import GOING, advance, begin, remember, same
from drunkard.backends.compiled.general.piles import Game, Switches, switches, workspace
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel, routine, signed
from drunkard.backends.compiled.shared.results import MOST_TRICKS
from drunkard.core.property import HAPPENED, Property
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.games.conditions import EQUAL, GREATER, LESS, Comparison, Ended, Joined, Measure, Not
from drunkard.games.dealing import Dealing

serves = general.serves

_KINDS = ("cards", "count", "top")
_CARDS, _COUNT, _TOP, _CONSTANT, _OUTCOME = range(5)
_LEFT, _RIGHT, _TRUE_IF, _IF_TRUE, _IF_FALSE = 0, 3, 6, 7, 8  # a side is a kind, a seat, a number
_TRUE, _FALSE, _NO_CARD = -1, -2, -1


def watch(
    deals: Dealing, asked: Property, rows: Array, seeds: Array, max_tricks: int
) -> tuple[list[int], list[int]]:
    """The outcomes as a `Watcher` has them, and the tricks played."""
    tests: list[list[int]] = []
    avoid = _entry(tests, Joined("or", asked.avoid), _TRUE, _FALSE)  # type: ignore[arg-type]
    reach = np.array([_entry(tests, condition, _TRUE, _FALSE) for condition in asked.reach])
    results = np.zeros((2, len(rows)), np.int64)
    cards, game, mark = workspace(deals.model, rows)
    table, sizes, limit = np.array(tests), np.array(deals.sizes), min(max_tricks, MOST_TRICKS)
    rules, pickups = switches(deals.model)
    question, games = (table, reach, avoid), (cards, sizes, seeds)
    limit_decides = asked.within == max_tricks
    _watch_rows(rules, pickups, *question, *games, limit, limit_decides, game, mark, results)
    return results[0].tolist(), results[1].tolist()


def _entry(tests: list[list[int]], condition: object, if_true: int, if_false: int) -> int:
    """Add the condition's rows, and give the one with which it begins."""
    match condition:
        case Not(part):
            return _entry(tests, part, if_false, if_true)
        case Joined("and", parts):
            for part in reversed(parts):
                if_true = _entry(tests, part, if_true, if_false)
            return if_true
        case Joined("or", parts):
            for part in reversed(parts):
                if_false = _entry(tests, part, if_true, if_false)
            return if_false
        case Ended(winners):
            outcomes = sum(1 << (DRAW if seat is None else seat) for seat in winners)
            tests.append([_OUTCOME, 0, outcomes, *_side(1), EQUAL, if_true, if_false])
        case Comparison(left, true_if, right):
            tests.append([*_side(left), *_side(right), true_if, if_true, if_false])
        case _:
            raise TypeError(f"the kernel has no test for {condition}")
    return len(tests) - 1


def _side(term: Measure | int) -> list[int]:
    if isinstance(term, int):
        return [_CONSTANT, 0, term]
    return [_KINDS.index(term.kind), term.seat, term.rank]


@inlined
def _value(rules: Switches, game: Game, outcome: Word, kind: Word, seat: Word, n: Word) -> Word:
    if kind == _CONSTANT:
        return n
    if kind == _OUTCOME:
        return 0 if outcome == GOING else (n >> outcome) & 1
    top = side = end = signed(0)
    for place in range(game.players):
        if game.seat[place] == seat:
            top, end = signed(game.top[place]), signed(game.end[place])
            side = signed(game.side[place]) if rules.side_shuffled else end
    if kind == _CARDS:
        return end - top
    if kind == _TOP:
        return signed(game.cards[np.uint64(top)]) if top < side else _NO_CARD
    copies = 0
    for index in range(top, end):
        copies += game.cards[np.uint64(index)] == n
    return copies


@routine
def _holds(rules: Switches, game: Game, outcome: Word, tests: Array, row: Word) -> bool:
    while row >= 0:
        test = tests[row]
        left = _value(rules, game, outcome, test[_LEFT], test[_LEFT + 1], test[_LEFT + 2])
        right = _value(rules, game, outcome, test[_RIGHT], test[_RIGHT + 1], test[_RIGHT + 2])
        found = LESS if left < right else GREATER if left > right else EQUAL
        true = test[_TRUE_IF] & found and min(left, right) != _NO_CARD
        row = test[_IF_TRUE] if true else test[_IF_FALSE]
    return bool(row == _TRUE)


@kernel
def _watch_rows(
    rules: Switches,
    pickups: Array,
    tests: Array,
    reach: Array,
    avoid: int,
    rows: Array,
    sizes: Array,
    seeds: Array,
    max_tricks: int,
    limit_decides: bool,
    game: Game,
    mark: Game,
    results: Array,
) -> None:
    max_tricks = min(max_tricks, rules.count_after or max_tricks)
    for index in range(len(rows)):
        begin(rules, game, rows[index], sizes, seeds[index])
        outcome = signed(GOING)
        met, met_at_mark = 0, -1  # how many of the conditions in `reach` have been met in turn
        next_mark = 8  # -1 once the game is played again from its start
        while True:
            result = ENDLESS
            if _holds(rules, game, outcome, tests, avoid):
                break
            while met < len(reach) and _holds(rules, game, outcome, tests, reach[met]):
                met += 1
            if met == len(reach):
                result = HAPPENED
                break
            comparable = met == met_at_mark and game.tricks != mark.tricks
            if outcome != GOING:
                break
            if comparable and same(rules, game, mark):
                if not rules.count_after:
                    break
                general.skip_loops(game, mark, max_tricks)
            if game.tricks == max_tricks:
                if limit_decides or next_mark < 0 or rules.count_after:
                    result = UNKNOWN
                    break
                # A loop may have closed unnoticed, so look for this position from the start.
                remember(game, mark)
                begin(rules, game, rows[index], sizes, seeds[index])
                met, met_at_mark, next_mark = 0, met, -1
                continue
            if game.tricks == next_mark:  # Brent's test for a loop
                remember(game, mark)
                met_at_mark, next_mark = met, 2 * next_mark
            outcome = advance(rules, pickups, game, signed(1))
        results[0, index], results[1, index] = result, game.tricks
