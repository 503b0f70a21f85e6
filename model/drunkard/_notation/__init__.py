"""Deals as text: reading what people write, and writing what `play` reads."""

from drunkard._notation.reading import DealSource, seated
from drunkard._notation.writing import write_deal, write_pile

__all__ = ["DealSource", "seated", "write_deal", "write_pile"]
