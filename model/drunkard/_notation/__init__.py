"""Deals as text: reading what people write, and writing what `play` reads."""

from drunkard._notation.reading import Deal, DealSource, as_deal, read_deal, read_pile, seated
from drunkard._notation.writing import write_deal, write_pile

__all__ = [
    "Deal",
    "DealSource",
    "as_deal",
    "read_deal",
    "read_pile",
    "seated",
    "write_deal",
    "write_pile",
]
