"""The engine `mixed`: every hand of a game for two with mixed piles."""
