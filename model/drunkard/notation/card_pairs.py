"""Cards that a program printed as pairs of a rank and a suit, such as `(9, 2)`."""

import re
from itertools import pairwise

from drunkard.notation.ambiguity import ReadingWarning
from drunkard.notation.cards import SUITS, folded
from drunkard.notation.lexicon import Lexicon

_KEY = r"""(?:["']*(\w+)["']*\s*[:=]\s*)?"""
_VALUE = r"""(["']*[^\s,:=()\[\]{}"']+["']*)"""
_PAIR = re.compile(rf"(?:\bCard)?[(\[{{]\s*{_KEY}{_VALUE}\s*,\s*{_KEY}{_VALUE}\s*[)\]}}]")
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*,[^()\[\]{}]*[)\]}]")
_BETWEEN_CARDS = re.compile(r"[^\S\n]*(,\s*)?")
_SUIT_NUMBERS = (set("0123"), set("1234"))


def without_suits(
    lexicon: Lexicon, text: str, is_one_pile: bool
) -> tuple[str, list[ReadingWarning]]:
    """The text with each pair as its rank alone, and a note where the suits were numbers."""
    pairs = list(_PAIR.finditer(text))
    if not pairs:
        return text, []
    for rank, suit in ((2, 4), (4, 2)):  # the groups of the two values; each key is just before
        ranks, suits = _values(pairs, rank), _values(pairs, suit)
        if not all(lexicon.cards_in(word) == 1 for word in ranks):
            continue
        letters = set(map(folded, suits)) - SUITS
        is_named = all(folded(pair[suit - 1] or "") == "suit" for pair in pairs)
        # A D is a queen in most languages, and a deck of one's own may have any letter.
        are_suits = letters <= set("cdhs") and not all(map(lexicon.cards_in, suits))
        if is_named or are_suits:
            return _PAIR.sub(rf"\{rank}", text), []
        if _are_suit_numbers(lexicon, ranks, suits) and _are_cards(text, pairs, is_one_pile):
            note = f"in pairs such as {' '.join(pairs[0][0].split())}, {pairs[0][suit]} is the suit"
            return _PAIR.sub(rf"\{rank}", text), [ReadingWarning(note)]
    return text, []


def _values(pairs: list[re.Match[str]], group: int) -> set[str]:
    return {pair[group].strip("\"'") for pair in pairs}


def _are_suit_numbers(lexicon: Lexicon, ranks: set[str], suits: set[str]) -> bool:
    """Only if the two sides cannot change places."""

    def fit(ranks: set[str], suits: set[str]) -> bool:
        are_numbers = any(suits <= numbers for numbers in _SUIT_NUMBERS) or suits == {"D"}
        return are_numbers and all(lexicon.fits([rank]) for rank in ranks)

    return not lexicon.deck.distinct and fit(ranks, suits) and not fit(suits, ranks)


def _are_cards(text: str, pairs: list[re.Match[str]], is_one_pile: bool) -> bool:
    """Pairs that all stand in one row, or each alone, are piles of two cards."""
    if any(pair[1] or pair[3] for pair in pairs) or len(_INNERMOST.findall(text)) > len(pairs):
        return False
    adjoin = [_BETWEEN_CARDS.fullmatch(text, a.end(), b.start()) for a, b in pairwise(pairs)]
    return is_one_pile or (any(adjoin) and not all(adjoin))
