"""The engine `implicit`: bounds on the odds, with no matrix in memory."""
