"""What the name of a pile or of a column says: its seat, or that it holds no cards."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from drunkard.notation.piles import TypedPile

DEAL_LABEL = "deal"
"""Our own tables have it, and a header that has it leaves nothing to guess."""

_RECORD = re.compile(
    r"(#|№|(id|n|no|nr|num|number|index|row|line|name|label|notes?|comments?|source|date|time|"
    r"winner|result|outcome|expected|tricks|battles|rounds|turns|moves|length|period|lead.in|seed|"
    r"score|points|age|счёт|очки|trumps?|козырь|trumpf|atout|atut|suits?|масть|"
    r"players|номер|имя|дата|победитель|результат|итог|ходов|ходы|примечание|комментарий)\b).*"
    r"|.*[ _](id|no|number|name|#)\W*|game|игра|партия|unnamed\W+0",
    re.IGNORECASE,
)
ABOUT_THE_GAME = re.compile(
    r"(?i)(grand )?(totals?|sum|count|average|mean|итого?|всего|сумма|среднее|summe|gesamt|razem"
    r"|moyenne|trumps?|козырь|trumpf|atout|atut):?"
)
"""The label of a row that holds no pile."""
NUMBERED_GAME = re.compile(r"(?i)(game|игра|партия|spiel|partie|gra)\W*\d+:?")
_HEADINGS = {
    "game": "game deal match игра партия раздача spiel partie gra",
    "occasion": "date day session class table дата день класс стол datum jour dzień",
    "player": "player seat name who owner joueur игрок имя spieler gracz",
    "cards": "card cards hand pile deck rank value карта карты рука karte karten carte cartes "
    "karta karty",
    "position": "position pos order place slot depth seq sequence позиция порядок место",
    "card detail": "suit suits colour color value points strength масть цвет farbe couleur kolor",
}
_NUMBER = {"no", "nr", "num", "number", "номер"}
_AROUND = _NUMBER | {"id", "name", "имя"}
Role: TypeAlias = Literal["game", "occasion", "player", "cards", "position", "card detail"]
SEAT_WORD = re.compile(r"p|pl|player|seat|pile|hand|deck|joueur|игрок|рука", re.IGNORECASE)
_ORDINALS = {
    word: seat
    for words in (
        "first second third fourth fifth sixth seventh eighth",
        "one two three four five six seven eight",
        "i ii iii iv v vi vii viii",
        "первый второй третий четвёртый пятый шестой седьмой восьмой",
    )
    for seat, word in enumerate(words.split(), 1)
}
_LETTERS = {
    letter: seat for letters in ("abcdefgh", "абвгдежз") for seat, letter in enumerate(letters, 1)
}


def is_record(label: str) -> bool:
    """Whether the label is a common one for a fact about a game, such as its id or its winner."""
    return _RECORD.fullmatch(label) is not None


def names_a(role: Role, label: str) -> bool:
    """Whether this is a common heading for such a column, as `Player name` is for a player."""
    words = tokens(label)
    core = [word for word in words if word not in _AROUND] or words
    known = _HEADINGS[role].split()
    if role == "position":  # card_no, or position in pile
        is_numbered_card = core in (["card"], ["карты"]) and bool(_NUMBER & set(words))
        return is_numbered_card or any(word in known for word in core)
    if role == "cards" and (_NUMBER | {"id"}) & set(words):  # card_no and card_id hold no cards
        return False
    if role == "game" and core in (["id"], ["gameid"], ["gameno"]):
        return True
    return len(core) == 1 and core[0] in known


def tokens(label: str) -> list[str]:
    """`playerB_2` as player, b, 2."""
    return re.findall(r"[0-9]{1,9}|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower())


def seat_families(labels: Sequence[str]) -> list[list[int]]:
    """The groups of labels that number seats, as `Player 2` and `Player 1` do; each by seat."""
    groups: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for index, label in enumerate(labels):
        words = tokens(label)
        for place, word in enumerate(words):
            seat = int(word) if word.isdecimal() else _ORDINALS.get(word) or _LETTERS.get(word)
            if seat is not None:
                # Labels belong together if they share all other words, or just the one before.
                kind = "letter" if word in _LETTERS else "number"
                stem = (words[place - 1] if place else "", kind)
                groups[(*stem, "/", *words[:place], "/", *words[place + 1 :])].append((seat, index))
                groups[stem].append((seat, index))
    families = []
    for (word, *_), members in groups.items():
        seats = sorted(seat for seat, _ in members)
        in_a_row = seats[0] < 2 and seats[-1] - seats[0] < len(seats)
        if len(set(seats)) == len(seats) > 1 and (in_a_row or SEAT_WORD.fullmatch(word)):
            families.append([index for _, index in sorted(members)])
    return sorted(families, key=len, reverse=True)


def seat_order(labels: Sequence[str]) -> list[int] | None:
    """The labels' places by seat, if every one of them names a seat."""
    return _seat_order(tuple(labels))


@lru_cache(maxsize=256)
def _seat_order(labels: tuple[str, ...]) -> list[int] | None:
    return next((each for each in seat_families(labels) if len(each) == len(labels)), None)


def by_seat(piles: list[TypedPile]) -> list[TypedPile]:
    names = [pile.name or "" for pile in piles]
    order = seat_order(names) if all(names) else None
    return [piles[index] for index in order] if order else piles


def seat_named(text: str) -> int | None:
    """The seat that `2`, `second`, `P2` or `player 2` stands for."""
    words = [word for word in tokens(text) if not SEAT_WORD.fullmatch(word)]
    if len(words) != 1 or text.startswith("-"):
        return None
    return int(words[0]) if words[0].isdecimal() else _ORDINALS.get(words[0])


def slot_of(label: str) -> tuple[str, int]:
    """`a2` is card 2 of a; `p1_c2` and `card2_p1` are card 2 of p1."""
    numbers = list(re.finditer(r"([^\W\d_]*)[\W_]?([0-9]{1,9})", label))
    if not numbers:
        return label, 0
    places = [found for found in numbers if not SEAT_WORD.fullmatch(found[1])] or numbers
    found = next((found for found in places if found[1].lower() == "card"), places[-1])
    start = found.start() if len(numbers) > 1 else found.start(2)
    return (label[:start] + label[found.end() :]).strip(" _.-[]#"), int(found[2])
