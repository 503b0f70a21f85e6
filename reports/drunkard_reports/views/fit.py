"""The rules that explain observed games, told by switch and not one by one."""

from collections.abc import Sequence

from drunkard import Fit, Rules
from drunkard.base.errors import Argument
from drunkard.base.wording import counted, listed, switch_value, switches_phrase
from drunkard.core.machine import machine
from drunkard.questions.fitting.fit import Hint
from drunkard.questions.fitting.rule_space import Space, size
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Caveat, Code, Items, Paragraph, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes
from drunkard_reports.views.play import (
    ONLY_OUTCOMES,
    game_json,
    game_sentence,
    observed_json,
    observed_phrase,
)
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import meaning, spelled

_Line = tuple[tuple[object, ...], ...]
_MOST_LINES = 12
_MOST_VALUES = 8
_FEW_MISSES = 3


def fit_json(result: Fit) -> dict[str, object]:
    def plain(value: object) -> object:
        return value if value is None or isinstance(value, int) else str(value)

    return {
        "basis": "exact",
        **attributes(result, "games count stops_after"),
        "fits": [machine(rules).to_json() for rules in result.fits],
        "undecided": [machine(rules).to_json() for rules in result.undecided],
        **attributes(result, "next_deal same_game"),
        "nearest": [
            {"rules": machine(one.rules).to_json(), "misses": one.misses} for one in result.nearest
        ],
        "surely_nearest": result.surely_nearest,
        "misses": [
            {"line": line, "observed": observed_json(observed), **game_json(game)}
            for line, observed, game in result.misses
        ],
        "hints": [
            {"arguments": hint.arguments, "rules": machine(hint.rules).to_json()}
            for hint in result.hints
        ],
        "searched": [
            {key: list(map(plain, values)) for key, values in space.items()}
            for space in result.searched
        ],
    }


def fit_blocks(result: Fit) -> list[Block]:
    tried = f"{counted(sum(map(size, result.searched)), 'rule set')} without chance"
    games = "the game" if result.games == 1 else f"all {result.games:,} games"
    blocks: list[Block] = []
    if result.fits:
        verb = "explains" if len(result.fits) == 1 else "explain"
        found = f"Of {tried}, {len(result.fits):,} {verb} {games}."
        blocks += [
            *_by_switch(result.fits, result.searched[-1], found),
            _way_to_play(result.fits[0]),
        ]
    elif not result.undecided:
        blocks += _misfit(result, f"Of {tried}, none explains {games}.")
    if result.undecided:
        blocks.append(_undecided(result))
    if not result.has_lengths:
        blocks.append(Caveat(ONLY_OUTCOMES))
    return [*blocks, *_what_next(result), Caveat(_searched(result.searched))]


def _undecided(result: Fit) -> Caveat:
    first, *others = result.undecided
    shared = {
        key: getattr(first, key)
        for key in result.searched[0]
        if all(getattr(other, key) == getattr(first, key) for other in others)
    }
    those = counted(len(result.undecided), "rule set")
    if shared:
        those += f" with {switches_phrase(shared)}"
    return Caveat(f"Unknown for {those}: no row is missed, but some games are too long to decide.")


def _way_to_play(rules: Rules) -> Paragraph:
    shuffled = " / ".join("..." for _ in range(rules.players))
    command = command_line("play", rules, "--seed", "1", deal=shuffled)
    return Paragraph(("To play a shuffled deck by one: ", Code(command)))


def _by_switch(fits: Sequence[Rules], space: Space, caption: str) -> list[Block]:
    """What is settled, what does not matter, and how the rest may be combined."""
    found = {tuple(getattr(rules, key) for key in space) for rules in fits}
    rows: list[list[Text]] = []
    still_open: list[str] = []
    for place, (key, tried) in enumerate(space.items()):
        kept = {one[place] for one in found}
        others = {one[:place] + one[place + 1 :] for one in found}
        if len(kept) == 1:
            rows.append([Code(key), switch_value(*kept), meaning(fits[0], key)])
        elif len(others) * len(tried) == len(found):
            rows.append([Code(key), "any", "These games do not depend on it."])
        else:
            rows.append([Code(key), _some([x for x in tried if x in kept], tried), "Still open."])
            still_open.append(key)
    if not rows:
        return [Paragraph(caption, "exact")]
    table = Table(["Switch", "Value", "Meaning"], rows, caption, "exact", "lll")
    return [table, _combinations(fits, still_open, space)] if len(still_open) > 1 else [table]


def _combinations(fits: Sequence[Rules], keys: list[str], space: Space) -> Table:
    """Lines that differ in one column become one line, for each column in turn."""
    lines: list[_Line] = [tuple((getattr(rules, key),) for key in keys) for rules in fits]
    lines = list(dict.fromkeys(lines))
    for place, key in sorted(enumerate(keys), key=lambda column: column[1] == "pickup"):
        merged: dict[object, _Line] = {}
        for line in lines:
            before, values, after = line[:place], line[place], line[place + 1 :]
            if (before, after) in merged:
                values += merged[before, after][place]
            merged[before, after] = (*before, tuple(sorted(values, key=space[key].index)), *after)
        lines = list(merged.values())
    rows = [
        [_some(values, space[key]) for key, values in zip(keys, line, strict=True)]
        for line in lines[:_MOST_LINES]
    ]
    caption = f"Still open: {listed(keys)}. Any choice of values from one line will do."
    if len(lines) > _MOST_LINES:
        caption += f" These are {_MOST_LINES} of {len(lines):,} lines; the JSON answer has all."
    return Table(keys, rows, caption, align="l" * len(keys))


def _some(values: Sequence[object], tried: Sequence[object]) -> str:
    lacking = [switch_value(value) for value in tried if value not in values]
    if 2 * len(lacking) < len(values) and len(lacking) < _MOST_VALUES:
        return f"any but {', '.join(lacking)}" if lacking else "any"
    shown = ", ".join(map(switch_value, values[:_MOST_VALUES]))
    return f"{shown}, {len(values) - _MOST_VALUES} more" if len(values) > _MOST_VALUES else shown


def _what_next(result: Fit) -> list[Block]:
    if result.next_deal:
        advice = "To narrow them down, run your program on this deal and add it to the file"
        advice += "" if result.has_lengths else ", best with its number of tricks"
        return [Paragraph((f"{advice}: ", Code(result.next_deal)))]
    if len(result.fits) < 2:
        return []
    proved = "They are all the same game: it is proved that no deal tells them apart."
    unproved = "No deal was found that tells them apart, though one may exist."
    return [Paragraph(proved if result.same_game else unproved)]


def _misfit(result: Fit, none_fits: str) -> list[Block]:
    if result.hints:
        return [Paragraph(none_fits, "exact"), *(_hint(hint, result) for hint in result.hints)]
    first = result.nearest[0]
    missed, is_near = len(first.misses), 2 * len(first.misses) <= result.games
    which = "The nearest" if result.surely_nearest else "The nearest that were found"
    sentence = f"{none_fits} {which} miss {missed:,} of the {counted(result.games, 'game')}."
    alike = [one.rules for one in result.nearest if one.misses == first.misses]
    if not is_near:
        sentence += " That is too many to say anything about the program's rules."
    else:
        sentence += " The program may play other rules, or have a fault that looks like a rule."
    if is_near and (others := len(result.nearest) - len(alike)):
        sentence += f" Besides those below, {others:,} more miss as many, but other ones."
    items = [
        f"Line {line}: the file says {observed_phrase(observed)}. Computed: {game_sentence(game)}"
        for line, observed, game in result.misses[: None if is_near else _FEW_MISSES]
    ]
    if missed > len(items):
        items.append(f"And {counted(missed - len(items), 'more line')}.")
    blocks = [
        *_by_switch(alike, result.searched[0] if is_near else {}, sentence),
        Paragraph(f"Missed under {_phrase(first.rules, result)}:"),
        Items(items),
    ]
    if not is_near:
        advice = (
            "A program that shuffles what it picks up fits no rules. If yours does not, find its "
            "fault with these small deals: "
        )
        meant = result.rules if result.rules.deterministic else first.rules
        blocks.append(Paragraph((advice, Code(command_line("cases", meant)))))
    return blocks


def _phrase(rules: Rules, result: Fit) -> str:
    return (
        switches_phrase({key: getattr(rules, key) for key in result.searched[0]}) or "these rules"
    )


def _hint(hint: Hint, result: Fit) -> Paragraph:
    match dict(hint.arguments):
        case {"count": str(count)}:
            offset = {"+1": ", and one too many", "-1": ", and one too few"}.get(count[-2:], "")
            cause = f"the program counts {count.strip('+-1')}{offset}"
        case {"stops_after": _}:
            cause = "the program gives long games up"
        case {"top": top}:
            cause = f"the program takes the {top} card of a list as the top of the pile"
        case {"deck": "54" | "54-high" as deck}:
            cause = f"the program has the jokers {'lowest' if deck == '54' else 'highest'}"
        case {"cards": _}:
            cause = "the program has 1 for the Ace"
        case _:
            ranks = hint.rules.deck.ranks
            why = "compares cards as text" if [*ranks] == sorted(ranks) else "takes the Ace as low"
            cause = f"the program {why} (weakest first: {' '.join(ranks)})"
    flags = " ".join(spelled(Argument(*pair)) for pair in hint.arguments.items())
    sentence = f"But all are explained if {cause}, and plays by {_phrase(hint.rules, result)}. Add "
    return Paragraph((sentence, Code(flags), "."))


def _searched(spaces: Sequence[Space]) -> str:
    def values(key: str) -> str:
        tried = list(dict.fromkeys(value for space in spaces for value in space[key]))
        if key == "face_down" and tried == list(range(len(tried))) and len(tried) > 2:
            return f"0 to {tried[-1]}"
        if key == "pickup" and len(tried) > _MOST_VALUES:
            each = any("+" in name for name in tried[-_MOST_VALUES:-1])
            return "fixed orders, " + ("also one for each seat" if each else "the same for all")
        return ", ".join(map(switch_value, tried))

    return (
        f"Tried: {'; '.join(f'{key} ({values(key)})' for key in spaces[0]) or 'only these rules'}."
    )


register(Fit, View(fit_json, fit_blocks))
