"""Checks the certificate of a user's game, by running that game's own `start` and `step`.

It uses none of our engines, and lists the outcomes of luck in its own way. States are compared as
values: their texts only find them in the evidence, so no text can make a false claim pass.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import Any

from drunkard import CardGame, Chance, End, Model, Rules
from drunkard.base.numbers import read_fraction
from drunkard.core.canonical import canonical
from drunkard.core.chance import Item
from drunkard.core.machine import machine
from drunkard.games.cards import card_machine
from drunkard_proofs.checker import (
    _MOST_TRICKS,
    Verification,
    _Deals,
    _Game,
    _need,
    _RejectedError,
    _show_start,
    _whole,
)

_MOST_DRAWS = 10_000  # in one step whose outcomes are listed


class _Source(Chance):
    """Makes every request into draws of one option among those that are possible."""

    def __init__(self, draw: Callable[[list[Any]], Any]) -> None:
        self._draw = draw
        self.had_luck = self.had_choice = False

    def _one_of(self, options: Iterable[Item], chosen: bool) -> Item:
        distinct = list(dict.fromkeys(options))
        _need(distinct, "possible-orders", "the game asks for one of no options")
        if len(distinct) > 1:
            self.had_choice |= chosen
            self.had_luck |= not chosen
        drawn: Item = self._draw(distinct)
        return drawn

    def _order(self, items: Iterable[Item], chosen: bool) -> tuple[Item, ...]:
        left, order = list(items), list[Item]()
        while left:
            order.append(self._one_of(left, chosen))
            left.remove(order[-1])
        return tuple(order)

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        return self._order(items, chosen=False)

    def arrange(self, seat: int, items: Iterable[Item]) -> tuple[Item, ...]:
        return self._order(items, chosen=True)

    def pick(self, options: Iterable[Item]) -> Item:
        return self._one_of(options, chosen=False)

    def choose(self, seat: int, options: Iterable[Item]) -> Item:
        return self._one_of(options, chosen=True)

    def flip(self, probability: Fraction | float | str) -> bool:
        heads = read_fraction(probability)
        return self.pick([bool(heads)] if heads in (0, 1) else [True, False])


def _every_outcome(run: Callable[[Chance], Any]) -> Iterator[tuple[Any, _Source]]:
    """Each result of `run`, with the source that tells whether luck or a choice led to it."""
    waiting: list[list[int]] = [[]]
    while waiting:
        source = _Source(partial(_draw_in_turn, waiting.pop(), [], waiting))
        yield run(source), source


def _draw_in_turn(
    given: list[int], taken: list[int], waiting: list[list[int]], options: list[Any]
) -> Any:
    """Takes the given places among the options. Then it takes the first, and leaves the others."""
    _need(len(taken) < _MOST_DRAWS, "size", "one step asks for too much luck to list it")
    if len(taken) < len(given):
        taken.append(given[len(taken)])
    else:
        waiting += ([*taken, other] for other in range(1, len(options)))
        taken.append(0)
    return options[taken[-1]]


def _draw_as_listed(luck: list[str], options: list[Any]) -> Any:
    """Takes the outcome off the end of the list."""
    by_text = {canonical(option): option for option in options}
    wrong = "an entry of 'luck' is missing, or is not one that the game allows"
    _need(luck and luck[-1] in by_text, "possible-orders", wrong)
    return by_text[luck.pop()]


@contextmanager
def _malformed_as(obligation: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        raise _RejectedError(obligation, f"a part is malformed: {error!r:.200}") from None


class _OwnGame:
    """The game, and the starts that a claim covers."""

    def __init__(self, game: Model, content: dict[str, Any]) -> None:
        self.game, self.machine, self.steps = game, machine(game), 0
        self.start, self.deals = game.start, None
        if not isinstance(game, CardGame):
            if "start" in content:
                _need(isinstance(content["start"], str), "start", "a start is the text of a deal")
                self.start = lambda chance: game.read(content["start"])
        elif "start" in content or type(game).start is CardGame.start:
            self.dealer, rules = card_machine(game), self.machine.to_json()
            self.table = _Game(rules, game.players)
            self.table.sets_aside = isinstance(game, Rules) and game.extra == "aside"
            self.table.mixed = self.dealer.piles_are_hands
            with _malformed_as("start"):
                self.deals = _Deals(self.table, content)

    def starts(self) -> Iterator[Any]:
        if self.deals is None:
            return (state for state, _ in _every_outcome(self.start))
        return (self.dealer.opening(piles) for piles, _, _ in self.deals)

    def dealt(self, deal: str, luck: _Source) -> Any:
        if self.deals is None:
            state = self.start(luck)
            is_legal = self.machine.show_start(state) == deal
        else:
            with _malformed_as("well-formed"):
                position = self.table.read(deal)
            state, is_legal = self.dealer.opening(position[0]), position in self.deals
        _need(is_legal, "legal-deal", "the deal is not one that the game or the start gives")
        return state

    def after(self, state: Any, chance: Chance) -> Any:
        """The next state, or the `End`."""
        self.steps += 1
        _need(self.steps <= _MOST_TRICKS, "size", f"over {_MOST_TRICKS:,} tricks to check")
        step = self.machine.advance(state, chance)
        return step.end or step.after

    def moves(self, state: Any) -> tuple[list[Any], str | None]:
        """All that can follow, and what alone decides among it: luck, choice, or None for both."""
        following, sources = zip(*_every_outcome(partial(self.after, state)), strict=True)
        if not any(source.had_choice for source in sources):
            return list(following), "luck"
        return list(following), None if any(source.had_luck for source in sources) else "choice"


def _endless(own: _OwnGame, evidence: dict[str, Any]) -> str:
    """Follow a legal deal into a loop, or into a set of states with no way out."""
    unused = evidence["luck"][::-1]
    luck, show = _Source(partial(_draw_as_listed, unused)), own.game.show
    lead_in, is_loop = _whole(evidence["lead_in"], 0, "lead_in"), evidence["type"] == "loop"
    period = _whole(evidence["period"], 1, "period") if is_loop else 0
    _need(lead_in + period <= _MOST_TRICKS // 2, "size", "the game is too long to check")
    way = [own.dealt(evidence["deal"], luck)]
    for _ in range(lead_in + period):
        way.append(own.after(way[-1], luck))
        if isinstance(way[-1], End):
            raise _RejectedError("no-end", f"the game ends at {show(way[-2])}")
    _need(not unused, "possible-orders", "some entries of 'luck' are never used")
    if is_loop:
        loop = set(way[lead_in:])
        is_period = way[-1] == way[lead_in] and len(loop) == period
        _need(is_period, "period", f"the position is not first back after {period:,} tricks")
        _need(loop.isdisjoint(way[:lead_in]), "lead-in", "the loop begins earlier than is said")
        _check_closed(own, way[-1], loop.__contains__)
        how = f"is, after {lead_in:,} tricks, at a position that comes back every {period:,}"
    else:
        trap = set(evidence["positions"])
        _need(canonical(way[-1]) in trap, "trap-reached", f"{show(way[-1])} is not in the trap")
        _check_closed(own, way[-1], lambda state: canonical(state) in trap)
        how = f"can reach a set of {len(trap):,} positions in which the game can stay for ever"
    the = "With the listed luck or choices, the" if evidence["luck"] else "The"
    return f"{the} legal deal {evidence['deal']!r} {how}."


def _check_closed(own: _OwnGame, entry: Any, is_inside: Callable[[Any], bool]) -> None:
    """All luck must stay inside, but one choice that stays is enough."""
    seen, waiting = {entry}, [entry]
    while waiting:
        following, decider = own.moves(state := waiting.pop())
        staying = [after for after in following if not isinstance(after, End) and is_inside(after)]
        if not (staying if decider == "choice" else len(staying) == len(following)):
            raise _RejectedError("closed", f"there is a way out at {own.game.show(state)}")
        waiting += set(staying) - seen
        seen.update(staying)


def _numbered(own: _OwnGame, evidence: dict[str, Any]) -> str:
    """A number for each state, lowered by every move (a ranking) or by some luck (a distance)."""
    written, always = evidence["positions"], evidence["type"] == "ranking"
    numbers: dict[Any, int] = {}
    waiting = []

    def number(state: Any, obligation: str) -> int:
        if isinstance(state, End):
            return 0
        if state not in numbers:
            if (text := canonical(state)) not in written:
                raise _RejectedError(obligation, f"{own.game.show(state)} has no number")
            numbers[state] = _whole(written[text], 1, "a number")
            waiting.append(state)
        return numbers[state]

    for start in own.starts():
        number(start, "start-covered")
    while waiting:
        following, decider = own.moves(state := waiting.pop())
        onward = [number(after, "closed") for after in following]
        if (min(onward) if decider == "luck" and not always else max(onward)) >= numbers[state]:
            failed = "rank-falls" if always else "distance-falls"
            raise _RejectedError(failed, f"the number does not fall from {own.game.show(state)}")
    if always:
        return f"Every game ends, within {max(numbers.values()):,} tricks."
    return "Luck can end the game from every position that can arise: it ends with probability 1."


_WITNESS = {"deal": str, "lead_in": int, "luck": list}
_PROOFS: dict[str, tuple[str, dict[str, type], Callable[[_OwnGame, dict[str, Any]], str]]] = {
    "loop": ("endless", _WITNESS | {"period": int}, _endless),
    "trap": ("endless", _WITNESS | {"positions": list}, _endless),
    "ranking": ("ends", {"positions": dict}, _numbered),
    "distance": ("ends-almost-surely", {"positions": dict}, _numbered),
}


def _well_formed(content: dict[str, Any]) -> dict[str, Any]:
    """The evidence. It is vetted first, so that any later fault is one of the game's own code."""
    _need(repr(content.get("format")) == "1", "format", "this checker reads format 1 only")
    parts = {"kind", "format", "own_game", "rules", "claim", "evidence"}
    _need(set(content) - {"start"} == parts, "well-formed", "a key is missing or unknown")
    evidence = content["evidence"]
    is_known = isinstance(evidence, dict) and evidence.get("type") in list(_PROOFS)
    _need(is_known, "well-formed", "no such type of evidence")
    proves, types, _ = _PROOFS[evidence["type"]]
    found = {key: type(value) for key, value in evidence.items()}
    _need(found == types | {"type": str}, "well-formed", "the evidence has wrong keys or values")
    lists = (value for value in evidence.values() if isinstance(value, list))
    all_text = all(isinstance(entry, str) for entries in lists for entry in entries)
    _need(all_text, "well-formed", "an entry of a list is not text")
    _need(content["claim"] == proves, "claim-fits", f"this evidence can only prove {proves!r}")
    return dict(evidence)


def verify_own(content: dict[str, Any], game: Model) -> Verification:
    """Check the evidence against this game, whatever rules the certificate names."""
    claim = content["claim"][:100] if isinstance(content.get("claim"), str) else None
    try:
        evidence = _well_formed(content)
        own = _OwnGame(game, content)
        statement = _PROOFS[evidence["type"]][2](own, evidence)
    except _RejectedError as error:
        return Verification(False, claim, error.args[1], error.args[0])
    if (start := content.get("start")) is not None:
        fit = repr(start) if isinstance(start, str) else _show_start(start)
        statement = f"Only for deals that fit {fit}: {statement}"
    return Verification(True, claim, statement, None, own.machine.to_json(), start)
