"""Checks a certificate of drunkard.  Usage: python checker.py CERTIFICATE.json

This file needs only the standard library and has its own reading of the rules, so a fault in the
tool that wrote a certificate cannot make a false one pass.
docs/reference/certificates.md has the format.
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
    "tie": "dispute coin discard return",
    "dispute": "tied all",
    "short": "lose draw last-card last-up shorten earlier",
    "lead": "fixed rotate winner",
    "winnings": "under side side-shuffled mixed",
    "goal": "collect giveaway",
    "after_out": "continue redeal",
}
_SHORTHAND = {
    "seat": "stacks:seat",
    "winner": "stacks:winner",
    "loser": "stacks:loser",
    "laid": "layers:seat",
    "last-pair": "layers-back:winner",
}
_PICKUP = r"sorted|sorted-up|random|free|(stacks|layers)(-back)?:(seat|reverse|winner|loser)"
_DEBTS = {"-": 0, "J": 1, "Q": 2, "K": 3, "A": 4}

_Cards: TypeAlias = tuple[int, ...]
_Position: TypeAlias = tuple[tuple[_Cards, ...], tuple[_Cards, ...], int]  # piles, sides, leader


class _Open(NamedTuple):
    """Something that chance or a player settles: an order of cards, cards drawn, or a seat."""

    key: str
    """The list in which a witness gives the outcome."""
    outcomes: Iterable[_Cards]
    allows: Callable[[_Cards], bool]


_Settle: TypeAlias = Callable[[_Open], _Cards]


class Verification(NamedTuple):
    """What the checker found.

    Attributes:
        valid: Whether the evidence proves the claim.
        claim: The certificate's claim, such as `"endless"`.
        statement: What was proved, or why not, in words.
        obligation: The name of the obligation that failed, if one did.
        rules: The rules of a valid certificate, as it holds them.
        start: The partly known deal that the claim is confined to, if any.
    """

    valid: bool
    claim: str | None
    statement: str
    obligation: str | None = None
    rules: dict[str, Any] | None = None
    start: dict[str, Any] | None = None


class _RejectedError(Exception):
    pass


class _UnsettledError(Exception):
    pass


def _need(holds: object, obligation: str, otherwise: str) -> None:
    if not holds:
        raise _RejectedError(obligation, otherwise)


def _whole(value: object, least: int, name: str) -> int:
    _need(type(value) is int and value >= least, "well-formed", f"{name} must be {least} or more")
    return int(str(value))


def _every_order(cards: Iterable[int], length: int | None = None) -> Iterator[_Cards]:
    """Each different row of the cards, or of `length` of them."""
    row = sorted(cards)
    length = len(row) if length is None else length
    while True:
        yield tuple(row[:length])
        row[length:] = reversed(row[length:])
        rises = [i for i in range(len(row) - 1) if row[i] < row[i + 1]]
        if not rises:
            return
        i = rises[-1]
        j = max(j for j in range(i, len(row)) if row[j] > row[i])
        row[i], row[j] = row[j], row[i]
        row[i + 1 :] = sorted(row[i + 1 :])


def _every_shuffle(piles: tuple[_Cards, ...]) -> Iterator[tuple[_Cards, ...]]:
    for first in _every_order(piles[0]):
        for others in _every_shuffle(piles[1:]) if piles[1:] else [()]:
            yield first, *others


def _every_hand(cards: _Cards, size: int) -> Iterator[_Cards]:
    """Each different set of so many of the cards, which are sorted."""
    if size == 0:
        yield ()
        return
    for card in dict.fromkeys(cards[: len(cards) - size + 1]):
        copies = cards.count(card)
        higher = cards[cards.index(card) + copies :]
        for count in range(max(1, size - len(higher)), min(copies, size) + 1):
            yield from ((card,) * count + rest for rest in _every_hand(higher, size - count))


def _without(cards: _Cards, taken: _Cards) -> _Cards:
    return tuple((Counter(cards) - Counter(taken)).elements())


def _shuffle(cards: _Cards) -> _Open:
    return _Open("orders", _every_order(cards), lambda order: sorted(order) == sorted(cards))


def _draw(hand: _Cards, count: int) -> _Open:
    def allows(cards: _Cards) -> bool:
        return len(cards) == count and Counter(cards) <= Counter(hand)

    return _Open("drawn", _every_hand(hand, count), allows)


def _one_of(key: str, outcomes: list[_Cards]) -> _Open:
    return _Open(key, outcomes, lambda outcome: outcome in outcomes)


def _read_deck(deck: Any) -> tuple[list[str], list[int]]:
    if isinstance(deck, dict):
        lists = set(deck) == {"ranks", "copies"} and set(map(type, deck.values())) == {list}
        _need(lists, "rules", "a deck is a name, or two lists: ranks and copies")
        return deck["ranks"], deck["copies"]
    if deck == "54-high":
        names, fours = _read_deck("52")
        return [*names, "Joker"], [*fours, 2]
    if deck in ("32", "36", "52", "54"):
        names = [*map(str, range(2, 11)), *"JQKA"][-(int(deck) // 4) :]
        fours = [4] * len(names)
        return (["Joker", *names], [2, *fours]) if deck == "54" else (names, fours)
    sizes = re.fullmatch(r"(\d{1,4})x(\d{1,4})", deck)
    ranks, copies = map(int, sizes.groups()) if sizes else (0, 0)
    return [str(rank + 1) for rank in range(ranks)], [copies] * ranks


class _Game:
    """What both games have: a deck, deals, and positions written as text."""

    sets_aside = shuffles_sides = mixed = free = False
    chosen = False
    """Whether the only order that the last trick left open was its taker's choice."""

    def __init__(self, rules: dict[str, Any], players: int) -> None:
        self.rules, self.players, self.tricks_played = rules, players, 0
        self.names, self.copies = _read_deck(rules["deck"])
        size = sum(_whole(count, 1, "copies") for count in self.copies)
        self.rank = {name: rank for rank, name in enumerate(self.names) if isinstance(name, str)}
        named = len(self.rank) == len(self.names) == len(self.copies)
        _need(named and players <= min(8, size) <= size <= 1024, "rules", "no such deck or table")
        self.deck = tuple(rank for rank, count in enumerate(self.copies) for _ in range(count))

    def trick(self, position: _Position, settle: _Settle) -> _Position | None:
        """The next position, or None if the game is over."""
        raise NotImplementedError

    def play(self, position: _Position, settle: _Settle) -> _Position | None:
        self.chosen, self.tricks_played = False, self.tricks_played + 1
        _need(self.tricks_played <= _MOST_TRICKS, "size", f"over {_MOST_TRICKS:,} tricks to check")
        return self.trick(position, settle)

    def cut(self, cards: _Cards, players: int) -> list[_Cards]:
        piles, (each, over) = list[_Cards](), divmod(len(cards), players)
        for seat in range(players):
            size = each + (seat < over and not self.sets_aside)
            piles, cards = [*piles, cards[:size]], cards[size:]
        return piles

    def moves(
        self, position: _Position, given: tuple[_Cards, ...] = ()
    ) -> Iterator[_Position | None]:
        """Every result of the next trick, however chance and choices settle what is open."""
        waiting = list(reversed(given))

        def settle(matter: _Open) -> _Cards:
            if not waiting:
                raise _UnsettledError(matter.outcomes)
            return waiting.pop()

        try:
            yield self.play(position, settle)
        except _UnsettledError as unsettled:
            for outcome in unsettled.args[0]:
                yield from self.moves(position, (*given, outcome))

    def words(self, text: str) -> list[str]:
        return [word for word in re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text) if word != "-"]

    def read_cards(self, words: list[str]) -> _Cards:
        names = [json.loads(word) if word[0] == '"' else word for word in words]
        _need(all(name in self.rank for name in names), "well-formed", "a card is not of the deck")
        return tuple(self.rank[name] for name in names)

    def read(self, text: str) -> _Position:
        """A position as in `A 6 + 7 / K @ 2`: piles, a side pile after +, the leader after @."""
        words = self.words(text)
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
        if self.mixed:
            piles = tuple(tuple(sorted(pile)) for pile in piles)
        sides = tuple(
            self.read_cards([word for part in hand[1:] for word in part]) for hand in hands
        )
        _need(self.shuffles_sides or not any(sides), "well-formed", "there are no side piles")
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


class _Drunkard(_Game):
    def __init__(self, rules: dict[str, Any]) -> None:
        rules = {"tie": "dispute"} | rules
        keys = {*_WORDS, "deck", "players", "wrap", "face_down", "pickup"}
        optional = {"bias", "upsets", "count_after"}
        _need(set(rules) - optional == keys, "rules", "a switch is missing or unknown")
        for key, words in _WORDS.items():
            _need(rules[key] in words.split(), "rules", f"{key} is not one of: {words}")
        super().__init__(rules, _whole(rules["players"], 2, "players"))
        self.stake = _whole(rules["face_down"], 0, "face_down") + 1
        if "count_after" in rules:
            _whole(rules["count_after"], 1, "count_after")
        wraps = rules["wrap"] is True and len(self.names) > 2
        _need(wraps or rules["wrap"] is False, "rules", "bad wrap")

        pickups = [_SHORTHAND.get(order, order) for order in rules["pickup"].split("+")]
        self.pickups = pickups * self.players if len(pickups) == 1 else pickups
        known = all(re.fullmatch(_PICKUP, order) for order in pickups)
        _need(known and len(self.pickups) == self.players, "rules", "bad pickup")
        self.bias = _fraction(rules["bias"]) if "bias" in rules else None
        _need(self.bias is None or (self.bias <= 1 and pickups == ["random"]), "rules", "bad bias")

        pairs = rules.get("upsets", [])
        self.upsets = {(self.rank.get(low, -1), self.rank.get(high, -1)) for low, high in pairs}
        rising = all(0 <= low < high for low, high in self.upsets)
        listed = self.players == 2 and set(map(type, pairs)) == {list}
        _need("upsets" not in rules or (listed and rising), "rules", "bad upsets")

        self.sets_aside = rules["extra"] == "aside"
        self.shuffles_sides = rules["winnings"] == "side-shuffled"
        self.mixed = rules["winnings"] == "mixed"
        self.free = "free" in pickups and not (self.shuffles_sides or self.mixed)
        _need(not (self.free and rules["tie"] == "coin"), "rules", "a coin with a free pickup")

    def best(self, cards: list[int]) -> int:
        if (min(cards), max(cards)) in self.upsets:
            return min(cards)
        top = len(self.names) - 1
        if not (self.rules["wrap"] and 0 in cards and top in cards):
            return max(cards)
        return 0 if self.rules["three_way"] == "lowest" else max(c for c in cards if c != top)

    def beats(self, card: int, other: int) -> bool:
        return card != other and self.best([card, other]) == card

    def trick(self, position: _Position, settle: _Settle) -> _Position | None:
        rules, leader, table = self.rules, position[2], _Table(self, position, settle)
        piles, sides, playing = table.piles, table.sides, list(table.laid)
        takers = self.fight(table)
        if takers is None:
            return None
        if len(takers) > 1:
            takers = list(settle(_one_of("coins", [(seat,) for seat in takers])))
        table.show_face_down(takers)

        if takers and (self.mixed or self.shuffles_sides):
            table.give(takers[0], sum(table.laid.values(), ()))
        elif takers:
            table.give(takers[0], self.pick_up(table.laid, takers[0], settle))
        elif rules["tie"] == "return":
            for seat in playing:
                table.give(seat, table.laid[seat])

        staying = table.clockwise(0)
        if len(staying) < (len(playing) if rules["goal"] == "giveaway" else 2):
            return None
        if len(staying) < len(playing) and rules["after_out"] == "redeal":
            self.chosen, fresh = False, self.redeal(sum(piles + sides, ()), len(staying), settle)
            for seat, pile in zip(staying, fresh, strict=True):
                piles[seat], sides[seat] = pile, ()
        leads = {"fixed": 0, "rotate": leader + 1, "winner": [*takers, leader][0]}[rules["lead"]]
        return tuple(piles), tuple(sides), table.clockwise(leads)[0]

    def fight(self, table: "_Table") -> list[int] | None:
        """Who takes the table: nobody, one seat, or those who toss a coin. None for a draw."""
        rules, left, fighting = self.rules, table.left, list(table.laid)
        table.lay(fighting, 1)
        while True:
            cards = list(map(table.face_up, fighting))
            best = self.best(cards)
            takers = [seat for seat, card in zip(fighting, cards, strict=True) if card == best]
            if len(takers) == 1 or rules["tie"] == "coin":
                return takers
            if rules["tie"] != "dispute":
                return []
            fighting = takers if rules["dispute"] == "tied" else fighting
            able = [seat for seat in fighting if left(seat) >= self.stake]
            short = rules["short"] if able != fighting else None
            if short == "draw":
                return None
            if short == "earlier":
                return takers[:1]
            if short == "last-card" and not any(map(left, fighting)):
                return []
            if short == "lose" and len(able) < 2:
                takers = [s for s in fighting if left(s) == max(map(left, fighting))]
                takers = takers if len(takers) == 1 else []
                table.lay([seat for seat in fighting if seat not in takers], self.stake)
                return takers
            if short in ("last-up", "shorten"):
                fighting = [seat for seat in fighting if left(seat)]
                if len(fighting) < 2:
                    return fighting
            fewest = min(self.stake, *map(left, fighting))
            table.lay(fighting, fewest if short == "shorten" else self.stake)
            fighting = able if short == "lose" else fighting

    def redeal(self, cards: _Cards, players: int, settle: _Settle) -> list[_Cards]:
        if not self.mixed:
            return self.cut(settle(_shuffle(cards)), players)
        hands, cards = list[_Cards](), tuple(sorted(cards))
        for size in map(len, self.cut(cards, players)):
            hands.append(tuple(sorted(settle(_draw(cards, size)))))
            cards = _without(cards, hands[-1])
        return hands

    def pick_up(self, laid: dict[int, _Cards], taker: int, settle: _Settle) -> _Cards:
        pickup, stacks = self.pickups[taker], list(laid.values())
        table, others = sum(stacks, ()), [laid[seat] for seat in laid if seat != taker]
        winner, loser = [laid[taker], *others], [*others, laid[taker]]
        if self.bias is not None:
            chances = [(winner, self.bias), (loser, 1 - self.bias)]
            possible = [sum(order, ()) for order, chance in chances if chance]
            return settle(_one_of("orders", possible))
        if pickup in ("random", "free"):
            self.chosen = pickup == "free"
            return settle(_shuffle(table))
        if pickup in ("sorted", "sorted-up"):
            return tuple(sorted(table, reverse=pickup == "sorted"))
        way, first = pickup.split(":")
        stacks = {"seat": stacks, "reverse": stacks[::-1], "winner": winner, "loser": loser}[first]
        step = -1 if way.endswith("-back") else 1
        if way.startswith("stacks"):
            return tuple(card for stack in stacks for card in stack[::step])
        # Whoever lays less than a full round lays no more, so a card's depth is its layer.
        layers = range(max(map(len, stacks)))[::step]
        return tuple(stack[layer] for layer in layers for stack in stacks if layer < len(stack))


class _Table:
    """The cards during a trick of Drunkard.

    From a mixed pile any card may be laid at any time. So a card is drawn only when it matters
    which it is, and until then it stays in the pile and counts as `unseen`.
    """

    def __init__(self, game: _Drunkard, position: _Position, settle: _Settle) -> None:
        self.game, self.settle = game, settle
        self.piles, self.sides = list(position[0]), list(position[1])
        self.unseen = [0] * game.players
        self.to_turn_up = set[int]()
        self.laid: dict[int, _Cards] = dict.fromkeys(self.clockwise(position[2]), ())

    def left(self, seat: int) -> int:
        return len(self.piles[seat]) + len(self.sides[seat]) - self.unseen[seat]

    def clockwise(self, first: int) -> list[int]:
        seats = (seat % len(self.piles) for seat in range(first, first + len(self.piles)))
        return list(filter(self.left, seats))

    def lay(self, seats: list[int], count: int) -> None:
        piles, sides = self.piles, self.sides
        for seat in filter(self.left, seats):
            if self.game.mixed:
                self.unseen[seat] += min(count, self.left(seat))
                self.to_turn_up.add(seat)
                continue
            if count > len(piles[seat]) and sides[seat]:
                piles[seat], sides[seat] = piles[seat] + self.settle(_shuffle(sides[seat])), ()
            self.laid[seat] += piles[seat][:count]
            piles[seat] = piles[seat][count:]

    def face_up(self, seat: int) -> int:
        if seat in self.to_turn_up:
            self.to_turn_up.remove(seat)
            self.show(seat, 1)
        return self.laid[seat][-1]

    def show_face_down(self, takers: list[int]) -> None:
        """The taker's own cards only go back to the pile, whichever they are."""
        for seat in self.laid:
            if seat in takers:
                self.unseen[seat] = 0
            elif self.unseen[seat]:
                self.show(seat, self.unseen[seat])

    def show(self, seat: int, count: int) -> None:
        cards = self.settle(_draw(self.piles[seat], count))
        self.piles[seat] = _without(self.piles[seat], cards)
        self.laid[seat] += cards
        self.unseen[seat] -= count

    def give(self, seat: int, cards: _Cards) -> None:
        if self.game.mixed:
            self.piles[seat] = tuple(sorted(self.piles[seat] + cards))
        elif self.game.shuffles_sides:
            self.sides[seat] = tuple(sorted(self.sides[seat] + cards))
        else:  # a side pile that is turned over unshuffled gives the same game
            self.piles[seat] += cards


class _Beggar(_Game):
    def __init__(self, rules: dict[str, Any]) -> None:
        _need(
            set(rules) - {"players"} == {"game", "deck"}, "rules", "a switch is missing or unknown"
        )
        _need(rules.get("players", 2) == 2, "rules", "this game is for two")
        super().__init__(rules, 2)
        _need(set(self.names) <= set(_DEBTS), "rules", "the ranks are not among -, J, Q, K, A")

    def words(self, text: str) -> list[str]:
        return re.findall(r'[^\s"]', text)

    def trick(self, position: _Position, settle: _Settle) -> _Position | None:
        piles, turn, table, owed = list(position[0]), position[2], list[int](), 0
        while piles[turn]:
            card, piles[turn] = piles[turn][0], piles[turn][1:]
            table.append(card)
            if (debt := _DEBTS[self.names[card]]) or not owed:
                turn, owed = 1 - turn, debt
            elif (owed := owed - 1) == 0:
                piles[1 - turn] += tuple(table)
                return (tuple(piles), position[1], 1 - turn) if piles[turn] else None
        return None


class _Deals:
    """The deals that a claim covers: all, or those that fit a partly known start."""

    def __init__(self, game: _Game, content: dict[str, Any]) -> None:
        fair = [[None] * len(pile) for pile in game.cut(game.deck, game.players)]
        start = content.get("start", {"piles": fair, "any_order": False})
        piles, self.any_order = start["piles"], start["any_order"]
        shaped = len(start) == 2 and type(self.any_order) is bool and len(piles) == game.players
        shaped = shaped and all(type(pile) is list and pile for pile in piles)
        _need(shaped, "start", "a start is any_order, and a list of cards for each seat")
        self.deck, self.sides = Counter(game.deck), ((),) * game.players
        self.piles = [[None if c is None else game.rank.get(c, -1) for c in pile] for pile in piles]
        self.known = Counter(card for pile in self.piles for card in pile if card is not None)
        self.unknown = sum(pile.count(None) for pile in self.piles)
        in_deck = self.known <= self.deck and self.known.total() + self.unknown <= len(game.deck)
        _need(in_deck, "start", "the deck does not have the cards of the start")
        self.pool = tuple((self.deck - self.known).elements())
        self.mixed, self.all_dealt = game.mixed, self.unknown == len(self.pool)

    def __contains__(self, position: _Position) -> bool:
        def fits(pile: _Cards, typed: list[int | None]) -> bool:
            if self.any_order or self.mixed:
                return Counter(card for card in typed if card is not None) <= Counter(pile)
            return all(card in (None, dealt) for card, dealt in zip(typed, pile, strict=True))

        piles = position[0]
        return (
            position[1:] == (self.sides, 0)
            and list(map(len, piles)) == list(map(len, self.piles))
            and Counter(sum(piles, ())) <= self.deck
            and all(map(fits, piles, self.piles))
        )

    def __iter__(self) -> Iterator[_Position]:
        if self.mixed:
            yield from ((hands, self.sides, 0) for hands in self.hands(0, self.pool))
            return
        shuffled = set()
        for drawn in map(iter, _every_order(self.pool, self.unknown)):
            piles = tuple(tuple(next(drawn) if c is None else c for c in p) for p in self.piles)
            if not self.any_order:
                yield piles, self.sides, 0
            elif (hands := tuple(tuple(sorted(pile)) for pile in piles)) not in shuffled:
                shuffled.add(hands)
                yield from ((deal, self.sides, 0) for deal in _every_shuffle(hands))

    def hands(self, seat: int, pool: _Cards) -> Iterator[tuple[_Cards, ...]]:
        """Each way to fill the piles from this seat on, their order aside."""
        if seat == len(self.piles):
            yield ()
            return
        known = tuple(card for card in self.piles[seat] if card is not None)
        for drawn in _every_hand(pool, self.piles[seat].count(None)):
            for others in self.hands(seat + 1, _without(pool, drawn)):
                yield tuple(sorted(known + drawn)), *others


def _fraction(text: str) -> Fraction:
    _need(re.fullmatch(r"\d{1,4000}(/[1-9]\d{0,4000})?", text), "well-formed", "not a fraction")
    return Fraction(text)


def _endless(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """Follow a legal deal into a loop, a set of positions with no way out, or a deadlock."""
    position = game.read(evidence["deal"])
    _need(position in deals, "legal-deal", "the deal is not one that the rules or the start give")
    listed = {
        key: [game.read_cards(game.words(cards)) for cards in reversed(evidence.get(key, []))]
        for key in ("orders", "drawn")
    }
    listed["coins"] = [(_whole(s, 1, "a seat") - 1,) for s in reversed(evidence.get("coins", []))]

    def unused() -> int:
        return sum(map(len, listed.values()))

    def settle(matter: _Open) -> _Cards:
        outcomes = listed[matter.key]
        wrong = f"an entry of {matter.key!r} is missing, or is not one that the rules allow"
        _need(outcomes and matter.allows(outcomes[-1]), "possible-orders", wrong)
        return outcomes.pop()

    def step(position: _Position) -> _Position:
        after = game.play(position, settle)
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
            stays = [after in trap for after in game.moves(inside)]
            closed = any(stays) if game.chosen else all(stays)
            _need(closed, "closed", f"there is a way out of the trap at {game.show(inside)}")
        way_out = "in which the takers can keep it" if game.free else "that has no way out"
        how = f"can reach a set of {len(trap):,} positions {way_out}, and where no game ends"
    elif evidence["type"] == "deadlock":
        holders = _deadlocked_seats(game, position, evidence["rank"])
        when = f"after {lead_in:,} tricks" if lead_in else "from the start"
        how = (
            f"never ends: {when}, {holders} seats hold the rank {evidence['rank']!r}, which no "
            "card in play beats and no tie takes away"
        )
    else:
        entry, period = position, _whole(evidence["period"], 1, "period")
        for done in range(1, period + 1):
            unsettled, before, position = unused(), position, step(position)
            forced = game.chosen or unused() == unsettled
            forced = forced or all(after == position for after in game.moves(before))
            _need(forced, "closed", f"chance can leave the loop at {game.show(before)}")
            told = (
                f"the position {'is' if position == entry else 'is not'} back after {done:,} tricks"
            )
            _need((position == entry) == (done == period), "period", told)
        _need(before != earlier, "lead-in", "the loop begins earlier than is said")
        how = f"is, after {lead_in:,} tricks, at a position that comes back every {period:,}"
    _need(not unused(), "possible-orders", "some orders, cards drawn or coins are never used")
    if evidence.get("drawn") or evidence.get("coins"):
        return f"With the listed luck, the legal deal {evidence['deal']!r} {how}."
    luck = "With the listed choices or shuffles, the" if evidence.get("orders") else "The"
    return f"{luck} legal deal {evidence['deal']!r} {how}."


def _deadlocked_seats(game: _Game, position: _Position, name: str) -> int:
    """Whoever lays a card that nothing beats takes the table, or ties and takes the card back."""
    if not isinstance(game, _Drunkard) or game.rules["tie"] != "return":
        raise _RejectedError("hypotheses", "cards that tie are not taken back")
    hands = [pile + side for pile, side in zip(*position[:2], strict=True) if pile + side]
    rank = game.rank[name]
    beaten = any(game.beats(card, rank) for hand in hands for card in hand)
    _need(not beaten, "unbeaten", f"a card in play beats {name!r}")
    holders = sum(rank in hand for hand in hands)
    _need(holders > 1, "held", f"fewer than two seats hold {name!r}")
    if game.rules["goal"] == "giveaway" or game.rules["after_out"] == "redeal":
        always_tie = sum(set(hand) == {rank} for hand in hands) > 1
        _need(holders == len(hands) or always_tie, "held", f"a seat without {name!r} may drop out")
    return holders


def _numbered(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """A number for each position, lowered by every move (a ranking) or by some (a distance)."""
    numbers = {
        game.read(text): _whole(n, 1, "a number") for text, n in evidence["positions"].items()
    }
    for start in deals:
        if start not in numbers:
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


def _counted(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """The tricks that are left until the count are a ranking."""
    _need("count_after" in game.rules, "hypotheses", "the rules never stop a game to count cards")
    return f"Every game ends, at the latest with trick {game.rules['count_after']:,}."


def _almost_surely(game: _Game) -> str:
    _need(not game.free, "claim-fits", "with a free pickup, a way to the end need not be taken")
    return "An end is in reach of every position that can arise, so games end with probability 1."


def _any_deck(game: _Drunkard, deals: _Deals) -> None:
    tie = game.rules["tie"]
    _need(tie != "return", "hypotheses", "cards that tie are taken back")
    proved = tie != "dispute" or game.rules["short"] in ("lose", "draw", "last-up", "shorten")
    _need(proved, "hypotheses", "the theorem is not proved for this value of short")
    _any_order(game, has_disputes=tie == "dispute")


def _distinct_cards(game: _Drunkard, deals: _Deals) -> None:
    _need(set(game.copies) == {1}, "hypotheses", "the cards are not distinct")
    _any_order(game, has_disputes=False)


def _any_order(game: _Drunkard, has_disputes: bool) -> None:
    if game.shuffles_sides or game.mixed:
        return
    _need(set(game.pickups) == {"random"}, "hypotheses", "not every seat picks up at random")
    two_cards = game.players == 2 and not has_disputes
    every_order = game.bias is None or (two_cards and 0 < game.bias < 1)
    _need(every_order, "hypotheses", "with this bias, some orders never occur")


def _mixed_last_card(game: _Drunkard, deals: _Deals) -> None:
    rules = game.rules
    _need(game.mixed, "hypotheses", "the piles are not mixed")
    fights_on = rules["tie"] == "dispute" and rules["short"] == "last-card"
    _need(fights_on, "hypotheses", "a short player does not fight on with the last card")
    only_tied = rules["dispute"] == "tied" or game.players == 2
    _need(only_tied, "hypotheses", "players who did not tie join a dispute")


def _mixed_two_players(game: _Drunkard, deals: _Deals) -> None:
    _whole_deck_in_two_hands(game, deals)
    tie, ranks = game.rules["tie"], range(len(game.names))
    keeps_cards = tie == "return" or (tie == "dispute" and game.rules["short"] == "earlier")
    _need(keeps_cards, "hypotheses", "ties are neither taken back nor left to the earlier player")
    for rank in ranks:
        can_be_won = game.copies[rank] == 1 or any(game.beats(other, rank) for other in ranks)
        _need(can_be_won, "hypotheses", f"no card beats {game.names[rank]!r}")


def _whole_deck_in_two_hands(game: _Drunkard, deals: _Deals) -> None:
    _need(game.mixed, "hypotheses", "the piles are not mixed")
    _need(game.players == 2, "hypotheses", "there are more than two players")
    _need(deals.all_dealt, "hypotheses", "some cards of the deck are not dealt")


_HYPOTHESES = {
    "any-deck-any-order": _any_deck,
    "distinct-cards-any-order": _distinct_cards,
    "mixed-last-card": _mixed_last_card,
    "mixed-two-players": _mixed_two_players,
}


def _theorem(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """Each theorem says that an end is in reach of every position."""
    _need(evidence["name"] in list(_HYPOTHESES), "known-theorem", "no such theorem")
    if not isinstance(game, _Drunkard):
        raise _RejectedError("hypotheses", "the theorems are about Drunkard")
    _HYPOTHESES[evidence["name"]](game, deals)
    return _almost_surely(game)


def _fixed_values(game: _Drunkard, written: dict[str, str]) -> list[Fraction]:
    """Values that one battle leaves unchanged, and by which the deck is worth its size."""
    _need(set(written) == set(game.names), "well-formed", "each rank needs one value")
    values = [_fraction(written[name]) for name in game.names]
    copies, ranks, size = game.copies, range(len(values)), len(game.deck)
    for i in ranks:
        won = sum(copies[j] * values[j] for j in ranks if game.beats(i, j))
        lost = sum(copies[j] for j in ranks if game.beats(j, i)) * values[i]
        _need(won == lost, "fixed", f"a battle changes {game.names[i]!r}")
    total = sum(count * value for count, value in zip(copies, values, strict=True))
    _need(total == size, "total", "the deck is not worth its number of cards")
    return values


def _fair_game(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """No trick changes the mean worth of a hand, and the winner's is that of the whole deck."""
    if not isinstance(game, _Drunkard):
        raise _RejectedError("hypotheses", "the theorems are about Drunkard")
    _whole_deck_in_two_hands(game, deals)
    _need(game.rules["goal"] == "collect", "hypotheses", "the goal is not to collect the cards")
    fair_ties = game.rules["tie"] == "coin" or set(game.copies) == {1}
    _need(fair_ties, "hypotheses", "cards can tie, and no coin settles that")
    values = _fixed_values(game, evidence["values"])
    mean = Fraction(sum(values[card] for card in deals.pool), len(deals.pool) or 1)
    worth = sum(mean if card is None else values[card] for card in deals.piles[0])
    chance = _fraction(evidence["chance"])
    _need(
        chance * len(game.deck) == worth, "share", "the chance is not seat 1's share of the worth"
    )
    return (
        f"Seat 1 wins with a chance of exactly {chance}, and seat 2 with {1 - chance}. Each is "
        "that seat's expected share of the deck's worth in the one-battle model."
    )


def _fixed_vector(game: _Game, deals: _Deals, evidence: dict[str, Any]) -> str:
    """If every rank leads to an anchor that can stay put, the powers have one limit."""
    if not isinstance(game, _Drunkard):
        raise _RejectedError("claim-fits", "the one-battle model is about Drunkard")
    ranks = range(len(_fixed_values(game, evidence["values"])))
    beaten = [[j for j in ranks if game.beats(i, j)] for i in ranks]
    reached = [game.rank[evidence["anchor"]]]
    for rank in reached:
        reached += set(beaten[rank]).difference(reached)
    stays_put = game.copies[reached[0]] > 1 or beaten[reached[0]]
    converges = stays_put and len(reached) == len(ranks)
    _need(converges, "converges", "the anchor cannot stay put, or some rank does not lead to it")
    return (
        "The powers of the one-battle matrix converge, and these values are the limit's row sums."
    )


_WITNESS = {"deal", "lead_in", "orders", "drawn", "coins"}
_PROOFS: dict[str, tuple[str, set[str], Callable[[_Game, _Deals, dict[str, Any]], str]]] = {
    "loop": ("endless", {*_WITNESS, "period"}, _endless),
    "trap": ("endless", {*_WITNESS, "positions"}, _endless),
    "deadlock": ("endless", {*_WITNESS, "rank"}, _endless),
    "ranking": ("ends", {"positions"}, _numbered),
    "count": ("ends", set(), _counted),
    "distance": ("ends-almost-surely", {"positions"}, _numbered),
    "theorem": ("ends-almost-surely", {"name"}, _theorem),
    "fixed-vector": ("values", {"values", "anchor"}, _fixed_vector),
    "fair-game": ("chance", {"values", "chance"}, _fair_game),
}


def _show_start(start: dict[str, Any]) -> str:
    piles = (" ".join("?" if card is None else card for card in pile) for pile in start["piles"])
    return repr(" / ".join(piles)) + (", each pile in any order" if start["any_order"] else "")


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
    """Check a certificate, with no help from the program that wrote it.

    Args:
        source: The certificate as a dictionary, or the path of a file that holds one.

    Returns:
        A `Verification`, which says whether the evidence proves the claim.

    Raises:
        ValueError: The file cannot be read, or is no certificate.
    """
    content = source if isinstance(source, dict) else _load(Path(source))
    if "own_game" in content:
        raise ValueError(
            "this certificate is about a game of your own, and never says which code to run; give "
            "that game as the rules, as in `drunkard verify FILE --rules game.py`"
        )
    claim = content["claim"][:100] if isinstance(content.get("claim"), str) else None
    try:
        _need(repr(content["format"]) == "1", "format", "this checker reads format 1 only")
        parts = {"kind", "format", "rules", "claim", "evidence"}
        _need(set(content) - {"start"} == parts, "well-formed", "a key is missing or unknown")
        rules, evidence = content["rules"], content["evidence"]
        game = _Beggar(rules) if rules.get("game") == "beggar" else _Drunkard(rules)
        _need(evidence["type"] in _PROOFS, "well-formed", "no such type of evidence")
        proves, keys, proof = _PROOFS[evidence["type"]]
        _need(set(evidence) <= {"type", *keys}, "well-formed", "the evidence has an unknown key")
        _need(claim == proves, "claim-fits", f"this evidence can only prove {proves!r}")
        # The other proofs are about games that are played out, and their positions have no count.
        fits = "count_after" not in rules or proof in (_counted, _fixed_vector)
        _need(fits, "claim-fits", "this evidence is not for games that stop at count_after")
        _need(claim != "values" or "start" not in content, "claim-fits", "values have no start")
        statement = proof(game, _Deals(game, content), evidence)
        if "start" in content:
            statement = f"Only for deals that fit {_show_start(content['start'])}: {statement}"
        return Verification(True, claim, statement, None, rules, content.get("start"))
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
