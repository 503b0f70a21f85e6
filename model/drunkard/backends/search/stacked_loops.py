"""Building a loop by stacking small ones.

A block is k cards for each player such that, round after round, playing through all k leaves each
with k again. Blocks laid on one another never mix, so any blocks that use up the deck make an
endless deal. Blocks are found by sampling small decks, and an integer program fits them together.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import LinearConstraint, milp

from drunkard.backends.compiled.shared.results import OUTCOME
from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import choose
from drunkard.backends.search.findings import Findings
from drunkard.base import limits
from drunkard.core.machine import machine
from drunkard.core.runs import ENDLESS, run
from drunkard.games.cards import Position
from drunkard.games.dealing import Dealing, dealt
from drunkard.games.deck import Deck, Pile
from drunkard.games.war.rules import Rules

_SMALL_DECKS = 40
_GAMES_OF_A_DECK = 1500
_LOOPS_TRIED = 4
_LARGEST_BLOCK = 20
_MOST_ROUNDS = 100
_PLACINGS = 40
_MOST_RANKS = 128
_SOLVER_LIMITS = {"node_limit": 50, "time_limit": 0.4}


class _Block(NamedTuple):
    rules: Rules
    piles: tuple[Pile, ...]


def applies(rules: Rules) -> bool:
    size = rules.deck.size
    small = len(rules.deck.ranks) <= _MOST_RANKS
    return rules.players == 2 and not rules.upsets and size % 2 == 0 and size >= 8 and small


def search(rules: Rules, seed: int) -> Findings:
    random = Random(seed)
    decks = dict.fromkeys(_small_rules(rules, random) for _ in range(_SMALL_DECKS))
    blocks = [block for small in decks if (block := _find_block(small, seed))]
    findings = Findings(stackings=1, blocks=len(blocks))
    if not (stack := _fit_together(rules, blocks, random)):
        return findings
    piles = tuple(sum((block[seat] for block in stack), ()) for seat in range(2))
    # A moving lead can fall out of step between blocks, so the stack must prove itself.
    if run(rules, Position(piles), limits.CHECKED_TRICKS).outcome != ENDLESS:
        return findings
    sizes = " + ".join(str(2 * len(block[0])) for block in stack)
    how = f"small loops of {sizes} cards were stacked"
    return findings + Findings(deal=piles, method="construction", how=how)


def _small_rules(rules: Rules, random: Random) -> Rules:
    deck = rules.deck
    size = 2 * random.randint(2, min(_LARGEST_BLOCK, deck.size - 4) // 2)
    ranks = random.sample(range(len(deck.ranks)), min(len(deck.ranks), random.randint(2, size)))
    pool = [card for card in deck.cards if card in ranks]
    cards = random.sample(pool, min(size, len(pool) // 2 * 2))
    copies = tuple(count for _, count in sorted(Counter(cards).items()))
    wrap = rules.wrap and len(copies) > 2 and random.random() < 0.5
    return rules.replace(deck=Deck(tuple(map(str, range(len(copies)))), copies), wrap=wrap)


def _find_block(small: Rules, seed: int) -> _Block | None:
    job = Games(Dealing(small), choose(small, "rows"), _GAMES_OF_A_DECK, 2000, seed, periods=True)
    rows, results = map(np.asarray, job.chunk_games(0))
    for row in rows[results[:, OUTCOME] == ENDLESS][:_LOOPS_TRIED]:
        on_the_loop = [dealt(small, row)]
        _, lead_in, _, period = run(small, on_the_loop[0], 2000)
        for _ in range(lead_in + period):
            on_the_loop.append(machine(small).only_step(on_the_loop[-1]).after)
        del on_the_loop[: lead_in + 1]
        for position in on_the_loop[: 2 * small.deck.size]:
            if len(position.piles[0]) == len(position.piles[1]) and _stays_even(small, position):
                return _Block(small, position.piles)
    return None


def _stays_even(rules: Rules, position: Position) -> bool:
    """Whether every round ends with a trick and with even piles, as far as it is followed."""
    half, seen = len(position.piles[0]), set[Position]()
    while position not in seen and len(seen) < _MOST_ROUNDS:
        seen.add(position)
        played = 0
        while played < half:
            trick = machine(rules).only_step(position)
            unsettled = len(set(trick.battles[-1].values())) == 1 and not trick.returned
            if trick.end or unsettled:
                return False
            position, played = trick.after, played + len(trick.stacks[0])
        if played != half or len(position.piles[0]) != half:
            return False
    return True


def _placings(rules: Rules, block: _Block, random: Random) -> set[tuple[int, ...]]:
    """Ranks of the whole deck for the block's ranks, under which its battles go the same way."""
    top, needed = len(rules.deck.ranks) - 1, len(block.rules.deck.ranks)
    if block.rules.wrap:
        middles = (sorted(random.sample(range(1, top), needed - 2)) for _ in range(_PLACINGS))
        return {(0, *middle, top) for middle in middles}
    drawn = {tuple(sorted(random.sample(range(top + 1), needed))) for _ in range(_PLACINGS)}
    drawn |= {tuple(range(low, low + needed)) for low in range(top + 2 - needed)}
    return {ranks for ranks in drawn if not (rules.wrap and ranks[0] == 0 and ranks[-1] == top)}


def _fit_together(rules: Rules, blocks: list[_Block], random: Random) -> list[tuple[Pile, ...]]:
    placed = [
        (block, ranks) for block in blocks for ranks in sorted(_placings(rules, block, random))
    ]
    if not placed:
        return []
    uses = np.zeros((len(rules.deck.ranks), len(placed)))
    for column, (block, ranks) in enumerate(placed):
        uses[list(ranks), column] = block.rules.deck.copies
    sizes = {block.rules.deck.size for block in blocks}
    if rules.deck.size % np.gcd.reduce(list(sizes)):
        return []
    whole_deck = LinearConstraint(uses, rules.deck.copies, rules.deck.copies)
    answer = milp(
        np.zeros(len(placed)), integrality=1, constraints=whole_deck, options=_SOLVER_LIMITS
    )
    if answer.x is None:
        return []
    return [
        tuple(tuple(ranks[card] for card in pile) for pile in block.piles)
        for (block, ranks), times in zip(placed, answer.x, strict=True)
        for _ in range(round(times))
    ]
