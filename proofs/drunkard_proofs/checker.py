"""Checks a certificate of drunkard.  Usage: python checker.py CERTIFICATE.json

This file needs only the standard library and has its own reading of the rules, so a fault in the
tool that wrote a certificate cannot make a false one pass. docs/certificates.md has the format.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

__all__ = ["Verification", "verify"]

_MOST_BYTES = 48 * 10**6
_MOST_TRICKS = 5_000_000
_WORDS = {
    "extra": "deal aside",
    "three_way": "lowest next",
    "dispute": "tied all",
    "short": "lose draw last-card earlier",
    "lead": "fixed rotate winner",
    "pickup": "seat laid winner loser last-pair sorted random free",
    "winnings": "under side side-shuffled",
    "goal": "collect giveaway",
    "after_out": "continue redeal",
}

_Cards: TypeAlias = tuple[int, ...]
_Position: TypeAlias = tuple[tuple[_Cards, ...], tuple[_Cards, ...], int]  # piles, sides, leader
_Settle: TypeAlias = Callable[[_Cards, list[_Cards] | None], _Cards]
"""Puts cards in one of the listed orders, or in any order if there is no list."""


class Verification(NamedTuple):
    valid: bool
    claim: str | None
    statement: str
    """What was proved, or why not."""
    obligation: str | None = None
    """The name of the obligation that failed."""
    rules: dict[str, Any] | None = None


class _RejectedError(Exception):
    pass


class _OpenOrderError(Exception):
    pass


def _need(holds: object, obligation: str, otherwise: str) -> None:
    if not holds:
        raise _RejectedError(obligation, otherwise)


def _whole(value: object, least: int, name: str) -> int:
    _need(type(value) is int and value >= least, "well-formed", f"{name} must be {least} or more")
    return int(str(value))


def _every_order(cards: Iterable[int]) -> Iterator[_Cards]:
    row = sorted(cards)
    while True:
        yield tuple(row)
        rises = [i for i in range(len(row) - 1) if row[i] < row[i + 1]]
        if not rises:
            return
        i = rises[-1]
        j = max(j for j in range(i, len(row)) if row[j] > row[i])
        row[i], row[j] = row[j], row[i]
        row[i + 1 :] = sorted(row[i + 1 :])


def _read_deck(deck: Any) -> tuple[list[str], list[int]]:
    if isinstance(deck, dict):
        return list(deck["ranks"]), list(deck["copies"])
    if deck in ("32", "36", "52", "54"):
        names = [*map(str, range(2, 11)), *"JQKA"][-(int(deck) // 4) :]
        return ["Joker"] * (deck == "54") + names, [2] * (deck == "54") + [4] * len(names)
    sizes = re.fullmatch(r"(\d{1,4})x(\d{1,4})", deck)
    ranks, copies = map(int, sizes.groups()) if sizes else (0, 0)
    return [str(rank + 1) for rank in range(ranks)], [copies] * ranks


class _Game:
    """The rules, read afresh."""

    def __init__(self, rules: dict[str, Any]) -> None:
        keys = {*_WORDS, "deck", "players", "wrap", "face_down"}
        _need(set(rules) - {"bias"} == keys, "rules", "the switches are not exactly those known")
        for key, words in _WORDS.items():
            _need(rules[key] in words.split(), "rules", f"{key} is not one of: {words}")
        self.names, self.copies = _read_deck(rules["deck"])
        self.rules, self.players = rules, _whole(rules["players"], 2, "players")
        self.stake = _whole(rules["face_down"], 0, "face_down") + 1
        size = sum(_whole(count, 1, "copies") for count in self.copies)
        self.rank = {name: rank for rank, name in enumerate(self.names) if isinstance(name, str)}
        named = len(self.rank) == len(self.names) == len(self.copies)
        _need(
            named and self.players <= min(8, size) <= size <= 1024, "rules", "no such deck or table"
        )
        _need(
            rules["wrap"] is False or (rules["wrap"] is True and len(self.names) > 2),
            "rules",
            "bad wrap",
        )
        self.deck = tuple(rank for rank, count in enumerate(self.copies) for _ in range(count))
        self.bias = _fraction(rules["bias"]) if "bias" in rules else None
        _need(
            self.bias is None or (self.bias <= 1 and rules["pickup"] == "random"),
            "rules",
            "bad bias",
        )
        self.shuffles_sides = rules["winnings"] == "side-shuffled"
        self.free = rules["pickup"] == "free" and not self.shuffles_sides
        self.tricks_played = 0

    def best(self, cards: list[int]) -> int:
        top = len(self.names) - 1
        if not (self.rules["wrap"] and 0 in cards and top in cards):
            return max(cards)
        return 0 if self.rules["three_way"] == "lowest" else max(c for c in cards if c != top)

    def cut(self, cards: _Cards, players: int) -> list[_Cards]:
        piles, over = list[_Cards](), len(cards) % players if self.rules["extra"] == "deal" else 0
        each = len(cards) // players
        for seat in range(players):
            size = each + (seat < over)
            piles, cards = [*piles, cards[:size]], cards[size:]
        return piles

    def deal(self, order: _Cards) -> _Position:
        return tuple(self.cut(order, self.players)), ((),) * self.players, 0

    def trick(self, position: _Position, settle: _Settle) -> _Position | None:
        """The next position, or None if the game is over."""
        self.tricks_played += 1
        _need(self.tricks_played <= _MOST_TRICKS, "size", f"over {_MOST_TRICKS:,} tricks to check")
        rules, piles, sides, leader = self.rules, list(position[0]), list(position[1]), position[2]

        def left(seat: int) -> int:
            return len(piles[seat]) + len(sides[seat])

        def clockwise(first: int) -> list[int]:
            return [
                s % self.players
                for s in range(first, first + self.players)
                if left(s % self.players)
            ]

        def lay(seats: Iterable[int], count: int) -> None:
            for seat in seats:
                if count > len(piles[seat]) and sides[seat]:
                    piles[seat], sides[seat] = piles[seat] + settle(sides[seat], None), ()
                laid[seat], piles[seat] = laid[seat] + piles[seat][:count], piles[seat][count:]

        fighting = playing = clockwise(leader)
        laid: dict[int, _Cards] = dict.fromkeys(playing, ())
        lay(playing, 1)
        while True:
            best = self.best([laid[seat][-1] for seat in fighting])
            takers = [seat for seat in fighting if laid[seat][-1] == best]
            if len(takers) == 1:
                break
            fighting = takers if rules["dispute"] == "tied" else fighting
            able = [seat for seat in fighting if left(seat) >= self.stake]
            short = rules["short"] if able != fighting else None
            if short == "draw":
                return None
            if short == "earlier" or (short == "last-card" and not any(map(left, fighting))):
                takers = takers[:1] if short == "earlier" else []
                break
            if short == "lose" and len(able) < 2:
                takers = [s for s in fighting if left(s) == max(map(left, fighting))]
                takers = takers if len(takers) == 1 else []
                lay([seat for seat in fighting if seat not in takers], self.stake)
                break
            lay(fighting, self.stake)
            fighting = able if short == "lose" else fighting

        staying = [seat for seat in sorted(playing) if left(seat) or seat in takers]
        if len(staying) < (len(playing) if rules["goal"] == "giveaway" else 2):
            return None
        for taker in takers:
            if self.shuffles_sides:
                sides[taker] = tuple(sorted(sum(laid.values(), sides[taker])))
            else:  # a side pile that is turned over unshuffled gives the same game
                piles[taker] += self.pick_up(laid, taker, settle)
        if len(staying) < len(playing) and rules["after_out"] == "redeal":
            fresh = self.cut(settle(sum(piles + sides, ()), None), len(staying))
            for seat, pile in zip(staying, fresh, strict=True):
                piles[seat], sides[seat] = pile, ()
        leads = {"fixed": 0, "rotate": leader + 1, "winner": [*takers, leader][0]}[rules["lead"]]
        return tuple(piles), tuple(sides), clockwise(leads)[0]

    def pick_up(self, laid: dict[int, _Cards], taker: int, settle: _Settle) -> _Cards:
        pickup, stacks = self.rules["pickup"], list(laid.values())
        others = [stack for seat, stack in laid.items() if seat != taker]
        table, first, last = (
            sum(stacks, ()),
            sum(others, laid[taker]),
            sum(others, ()) + laid[taker],
        )
        if self.bias is not None:
            return settle(table, [first] * (self.bias > 0) + [last] * (self.bias < 1))
        if pickup in ("random", "free"):
            return settle(table, None)
        if pickup in ("laid", "last-pair"):
            steps = range(max(map(len, stacks)))
            if pickup == "last-pair":
                stacks, steps = [laid[taker], *others], steps[::-1]
            return tuple(stack[step] for step in steps for stack in stacks if step < len(stack))
        by_rank = tuple(sorted(table, reverse=True))
        return {"seat": table, "winner": first, "loser": last, "sorted": by_rank}[pickup]

    def moves(
        self, position: _Position, given: tuple[_Cards, ...] = ()
    ) -> Iterator[_Position | None]:
        """Every result of the next trick, however chance and choices settle the orders."""
        waiting = list(reversed(given))

        def settle(cards: _Cards, allowed: list[_Cards] | None) -> _Cards:
            if not waiting:
                raise _OpenOrderError(allowed or _every_order(cards))
            return waiting.pop()

        try:
            yield self.trick(position, settle)
        except _OpenOrderError as open_order:
            for order in open_order.args[0]:
                yield from self.moves(position, (*given, order))

    def read_cards(self, words: list[str]) -> _Cards:
        names = [json.loads(word) if word[0] == '"' else word for word in words if word != "-"]
        _need(all(name in self.rank for name in names), "well-formed", "a card is not of the deck")
        return tuple(self.rank[name] for name in names)

    def read(self, text: str) -> _Position:
        """A position as in `A 6 + 7 / K @ 2`: piles, a side pile after +, the leader after @."""
        words = _words(text)
        words, leader = (words[:-2], int(words[-1]) - 1) if "@" in words else (words, 0)
        hands: list[list[list[str]]] = [[[]]]
        for word in words:
            if word == "/":
                hands.append([[]])
            elif word == "+":
                hands[-1].append([])
            else:
                hands[-1][-1].append(word)
        piles = tuple(self.read_cards(hand[0]) for hand in hands)
        sides = tuple(
            self.read_cards([word for part in hand[1:] for word in part]) for hand in hands
        )
        holders = [seat for seat in range(len(hands)) if piles[seat] or sides[seat]]
        playable = len(hands) == self.players and len(holders) > 1 and leader in holders
        _need(
            playable and len(words) < 1100,
            "well-formed",
            f"{text[:200]!r} is no position of this game",
        )
        return piles, sides, leader

    def show(self, position: _Position) -> str:
        hands = (pile + side for pile, side in zip(*position[:2], strict=True))
        return repr(
            " / ".join(" ".join(self.names[card] for card in hand) or "-" for hand in hands)
        )


def _words(text: str) -> list[str]:
    return re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text)


def _fraction(text: str) -> Fraction:
    _need(re.fullmatch(r"\d{1,4000}(/[1-9]\d{0,4000})?", text), "well-formed", "not a fraction")
    return Fraction(text)


def _endless(game: _Game, evidence: dict[str, Any]) -> str:
    """Follow a legal deal into a loop, or into a set of positions with no way out."""
    position = game.read(evidence["deal"])
    cards = sum(position[0], ())
    aside = tuple((Counter(game.deck) - Counter(cards)).elements())
    legal = len(cards + aside) == len(game.deck) and position == game.deal(cards + aside)
    _need(legal, "legal-deal", "the deal is not the whole deck, cut as the rules cut it")
    orders = [game.read_cards(_words(order)) for order in reversed(evidence.get("orders", []))]

    def settle(cards: _Cards, allowed: list[_Cards] | None) -> _Cards:
        fits = (
            orders
            and sorted(orders[-1]) == sorted(cards)
            and orders[-1] in (allowed or orders[-1:])
        )
        _need(fits, "possible-orders", "an order is missing, or is not one that the rules allow")
        return orders.pop()

    def step(position: _Position) -> _Position:
        after = game.trick(position, settle)
        if after is None:
            raise _RejectedError("no-end", f"the game ends at {game.show(position)}")
        return after

    lead_in, earlier = _whole(evidence["lead_in"], 0, "lead_in"), None
    _need(lead_in <= _MOST_TRICKS // 5, "size", "the lead-in is too long to check")
    for _ in range(lead_in):
        earlier, position = position, step(position)
    if evidence["type"] == "trap":
        trap = set(map(game.read, evidence["positions"]))
        _need(position in trap, "trap-reached", f"{game.show(position)} is not in the trap")
        for inside in trap:
            closed = all(after in trap for after in game.moves(inside))
            _need(closed, "closed", f"there is a way out of the trap at {game.show(inside)}")
        how = f"can reach a set of {len(trap):,} positions that has no way out and no end"
    else:
        entry, period = position, _whole(evidence["period"], 1, "period")
        for done in range(1, period + 1):
            unsettled, before, position = len(orders), position, step(position)
            forced = (
                game.free
                or len(orders) == unsettled
                or all(m == position for m in game.moves(before))
            )
            _need(forced, "closed", f"chance can leave the loop at {game.show(before)}")
            told = (
                f"the position {'is' if position == entry else 'is not'} back after {done:,} tricks"
            )
            _need((position == entry) == (done == period), "period", told)
        _need(before != earlier, "lead-in", "the loop begins earlier than is said")
        how = f"is, after {lead_in:,} tricks, at a position that comes back every {period:,}"
    _need(not orders, "possible-orders", "some orders are never used")
    luck = "With the listed choices or shuffles, the" if evidence.get("orders") else "The"
    return f"{luck} legal deal {evidence['deal']!r} {how}."


def _numbered(game: _Game, evidence: dict[str, Any]) -> str:
    """A number for each position, lowered by every move (a ranking) or by some (a distance)."""
    numbers = {
        game.read(text): _whole(n, 1, "a number") for text, n in evidence["positions"].items()
    }
    for order in _every_order(game.deck):
        if (start := game.deal(order)) not in numbers:
            raise _RejectedError("start-covered", f"the deal {game.show(start)} has no number")
    always = evidence["type"] == "ranking"
    for position, number in numbers.items():
        onward = [0 if after is None else numbers.get(after, -1) for after in game.moves(position)]
        if min(onward) < 0:
            raise _RejectedError("closed", f"a position after {game.show(position)} has no number")
        if (max if always else min)(onward) >= number:
            failed = "rank-falls" if always else "distance-falls"
            raise _RejectedError(failed, f"the number does not fall from {game.show(position)}")
    if always:
        return f"Every game ends, within {max(numbers.values()):,} tricks."
    return _almost_surely(game)


def _almost_surely(game: _Game) -> str:
    _need(not game.free, "claim-fits", "with a free pickup, a way to the end need not be taken")
    return "An end is in reach of every position that can arise, so games end with probability 1."


def _theorem(game: _Game, evidence: dict[str, Any]) -> str:
    _need(evidence["name"] == "distinct-cards-any-order", "known-theorem", "no such theorem")
    _need(set(game.copies) == {1}, "hypotheses", "the cards are not distinct")
    _need(game.rules["pickup"] == "random", "hypotheses", "the pickup is not random")
    _need(not game.shuffles_sides, "hypotheses", "the winnings go on a shuffled side pile")
    every_order = game.bias is None or (game.players == 2 and 0 < game.bias < 1)
    _need(every_order, "hypotheses", "with this bias, some orders never occur")
    return _almost_surely(game)


def _fixed_vector(game: _Game, evidence: dict[str, Any]) -> str:
    """If every rank leads to an anchor that can stay put, the powers have one limit."""
    _need(set(evidence["values"]) == set(game.names), "well-formed", "each rank needs one value")
    values = [_fraction(evidence["values"][name]) for name in game.names]
    copies, ranks, size = game.copies, range(len(values)), len(game.deck)
    beaten = [[j for j in ranks if j != i and game.best([i, j]) == i] for i in ranks]
    kept = [copies[i] - 1 + sum(copies[j] for j in beaten[i]) for i in ranks]
    for i in ranks:
        after_battle = kept[i] * values[i] + sum(copies[j] * values[j] for j in beaten[i])
        _need(
            after_battle == (size - 1) * values[i], "fixed", f"a battle changes {game.names[i]!r}"
        )
    total = sum(count * value for count, value in zip(copies, values, strict=True))
    _need(total == size, "total", "the deck is not worth its number of cards")
    reached = [game.rank[evidence["anchor"]]]
    for rank in reached:
        reached += set(beaten[rank]).difference(reached)
    converges = kept[reached[0]] > 0 and len(reached) == len(values)
    _need(converges, "converges", "the anchor cannot stay put, or some rank does not lead to it")
    return (
        "The powers of the one-battle matrix converge, and these values are the limit's row sums."
    )


_PROOFS: dict[str, tuple[str, set[str], Callable[[_Game, dict[str, Any]], str]]] = {
    "loop": ("endless", {"deal", "lead_in", "period", "orders"}, _endless),
    "trap": ("endless", {"deal", "lead_in", "positions", "orders"}, _endless),
    "ranking": ("ends", {"positions"}, _numbered),
    "distance": ("ends-almost-surely", {"positions"}, _numbered),
    "theorem": ("ends-almost-surely", {"name"}, _theorem),
    "fixed-vector": ("values", {"values", "anchor"}, _fixed_vector),
}


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    return record


def _load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise ValueError(f"it is larger than the limit of {_MOST_BYTES // 10**6} MB")
        content = json.loads(data, object_pairs_hook=_no_repeats, parse_int=lambda n: int(n[:30]))
    except (OSError, ValueError, RecursionError) as error:
        raise ValueError(f"cannot read {path} as a JSON certificate: {error}") from error
    if not isinstance(content, dict) or content.get("kind") != "drunkard certificate":
        raise ValueError(f"{path} is not a certificate of drunkard")
    return content


def verify(source: str | PathLike[str] | dict[str, Any]) -> Verification:
    """Check a certificate, or the file that holds one. Any other file raises `ValueError`."""
    content = source if isinstance(source, dict) else _load(Path(source))
    claim = content["claim"][:100] if isinstance(content.get("claim"), str) else None
    try:
        _need(repr(content["format"]) == "1", "format", "this checker reads format 1 only")
        _need(len(content) == 5, "well-formed", "the keys are kind, format, rules, claim, evidence")
        game, evidence = _Game(content["rules"]), content["evidence"]
        _need(evidence["type"] in _PROOFS, "well-formed", "no such type of evidence")
        proves, keys, proof = _PROOFS[evidence["type"]]
        _need(set(evidence) <= {"type", *keys}, "well-formed", "the evidence has an unknown key")
        _need(claim == proves, "claim-fits", f"this evidence can only prove {proves!r}")
        return Verification(True, claim, proof(game, evidence), None, game.rules)
    except _RejectedError as error:
        return Verification(False, claim, error.args[1], error.args[0])
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        return Verification(
            False, claim, f"a part is missing or malformed: {error!r:.200}", "well-formed"
        )


def _main(arguments: list[str]) -> int:
    try:
        if len(arguments) != 1:
            raise ValueError("usage: python checker.py CERTIFICATE.json")
        result = verify(arguments[0])
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    head = (
        f"valid for the rules {result.rules}" if result.valid else f"rejected ({result.obligation})"
    )
    print(f"{head}: {result.statement}".encode("ascii", "backslashreplace").decode())
    return 0 if result.valid else 1


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
