"""Cards that a program printed as pairs of a rank and a suit, such as `(9, 2)`."""

import re
from itertools import pairwise

from drunkard.base.errors import InputError
from drunkard.notation.ambiguity import Hints, ReadingWarning
from drunkard.notation.cards import SUITS, folded
from drunkard.notation.lexicon import Lexicon

_KEY = r"""(?:["']*(\w+)["']*\s*[:=]\s*)?"""
_VALUE = r"""(["']*[^\s,:=()\[\]{}"']+["']*)"""
_PAIR = re.compile(rf"(?:\bCard)?[(\[{{]\s*{_KEY}{_VALUE}\s*,\s*{_KEY}{_VALUE}\s*[)\]}}]")
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*,[^()\[\]{}]*[)\]}]")
_BETWEEN_CARDS = re.compile(r"[^\S\n]*(,\s*)?")
_TUPLE_PILES = re.compile(r"\)\][^\n]*\[\(")  # as in [(9, 2)], [(7, 4)] on one line
_SUIT_NUMBERS = (set("0123"), set("1234"))


def without_suits(lexicon: Lexicon, text: str, hints: Hints) -> tuple[str, list[ReadingWarning]]:
    """The text with each pair as its rank alone, and a note where the suits were numbers."""
    pairs = list(_PAIR.finditer(text)) if any(bracket in text for bracket in "([{") else []
    if not pairs:
        return text, []
    numbered = []
    for rank, suit in ((2, 4), (4, 2)):  # the groups of the two values; each key is just before
        ranks, suits = _values(pairs, rank), _values(pairs, suit)
        if not all(lexicon.cards_in(word) == 1 for word in ranks):
            continue
        is_named = all(folded(pair[suit - 1] or "") == "suit" for pair in pairs)
        # A D is a queen in most languages, and a deck of one's own may have any letter.
        are_suits = set(map(folded, suits)) - SUITS <= set("cdhs")
        if is_named or (are_suits and not all(map(lexicon.cards_in, suits))):
            return _PAIR.sub(rf"\{rank}", text), []
        may_be_suits = are_suits or any(suits <= numbers for numbers in _SUIT_NUMBERS)
        if may_be_suits and all(lexicon.fits([word]) for word in ranks):
            numbered.append((rank, suit))
    has_suits = len(lexicon.deck.ranks) > 4 and not lexicon.deck.distinct
    if not (numbered and has_suits and _are_cards(text, pairs, hints)):
        return text, []
    example = " ".join(pairs[0][0].split())
    if len(numbered) > 1:
        raise InputError(
            f"in pairs such as {example}, either may be the suit; write the ranks alone"
        )
    [(rank, suit)] = numbered
    note = ReadingWarning(f"in pairs such as {example}, {pairs[0][suit]} was left out as the suit")
    return _PAIR.sub(rf"\{rank}", text), [note]


def _values(pairs: list[re.Match[str]], group: int) -> set[str]:
    return {pair[group].strip("\"'") for pair in pairs}


def _are_cards(text: str, pairs: list[re.Match[str]], hints: Hints) -> bool:
    """Two numbers in brackets may also be a pile. They are a card where they stand within one."""
    if any(pair[1] or pair[3] for pair in pairs) or len(_INNERMOST.findall(text)) > len(pairs):
        return False
    if hints.split:
        return True
    gaps = [text[one.end() : other.start()] for one, other in pairwise(pairs)]
    adjoin = [bool(_BETWEEN_CARDS.fullmatch(gap)) for gap in gaps]
    if not hints.one_deal and not any(map(all, pairwise(adjoin))) and not _TUPLE_PILES.search(text):
        return False  # two pairs in a row are a deal of four cards
    return not all(adjoin) and (any(adjoin) or all("]" in gap for gap in gaps))
