"""The engine `beggar`: games of Beggar-my-neighbour."""
