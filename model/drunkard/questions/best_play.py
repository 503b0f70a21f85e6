"""Two players who see all the cards, and choose how to pick them up."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError, Question
from drunkard.core.chain import Chain, explore
from drunkard.core.machine import machine
from drunkard.core.solving.strategies import best_chance, duel
from drunkard.games.abilities import only_drunkard
from drunkard.games.deck import Pile
from drunkard.games.naming import write_pile
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of
from drunkard.notation.reading import DealSource, as_deal
from drunkard.questions.play import Game, named_piles
from drunkard.questions.starting import starts_of


@dataclass(frozen=True, slots=True, kw_only=True)
class BestPlay(Displayable):
    """One deal with a free pickup, solved exactly.

    Attributes:
        line: The `Game` of best play. A winner hurries and a loser delays. If neither can force a
            win, both keep it so.
        pickups: The order in which each table of that game goes under.
        shortest_finish: The fewest tricks if the players cooperate, or None if no choices end the
            game.
        against_random: Each seat's best chance if the other picks up at random, or None if the game
            is too large for that.
    """

    line: Game
    pickups: tuple[str, ...]
    shortest_finish: int | None
    against_random: tuple[Fraction, ...] | None

    @property
    def rules(self) -> Rules:
        """The rules that this holds for."""
        return self.line.rules

    @property
    def winner(self) -> int | None:
        """The seat, from 1, that can force a win, or None."""
        return self.line.winner


def best_play(rules: Rules, deal: DealSource) -> BestPlay:
    """Solve a deal in which two players see all the cards, and choose how to pick them up.

    Args:
        rules: The rules of Drunkard, with `pickup="free"`.
        deal: Text such as `"A 6 / K 7"`, a `Deal`, or lists of cards as they would be typed.

    Returns:
        `BestPlay`.

    Raises:
        InputError: The rules have no free pickup or have luck, or the deal is not for two.
        LimitError: The deal reaches too many positions.

    >>> best_play(Rules().replace(deck="4x1", pickup="free"), "1 4 / 2 3").shortest_finish
    4
    """
    chain, line = _solved(rules, deal)
    return BestPlay(
        line=line,
        pickups=tuple(write_pile(rules.deck, table) for table in line.choices),
        shortest_finish=chain.distances().get(0),
        against_random=_against_random(chain),
    )


def best_line(rules: Rules, deal: DealSource) -> Game:
    return _solved(rules, deal)[1]


def _solved(rules: Rules, deal: DealSource) -> tuple[Chain, Game]:
    read = as_deal(only_drunkard(rules, "best play"), deal)
    if not rules.has_choices:
        raise InputError(
            "best play needs choices: use ",
            Argument("pickup", "free"),
            ", with unshuffled winnings",
        )
    if len(read.piles) != 2 or rules.has_chance:
        raise InputError(
            "a line of best play is defined for two players without chance; otherwise use ",
            *(Question("odds"), ", ", Question("check"), " or ", Question("simulate")),
        )
    starts = starts_of(rules, read)
    chain = explore(starts)
    return chain, replace(_line(rules.replace(players=2), chain), names=read.names)


def _line(rules: Rules, chain: Chain) -> Game:
    best, plain = duel(chain), rules.replace(pickup="winner")
    state, seen, tables, battles = 0, dict[int, int](), list[Pile](), 0
    while state >= 0 and state not in seen:
        seen[state] = len(seen)
        played: Any = machine(plain).only_step(chain.positions[state])  # serves for the last trick
        if best[state] >= 0:
            played = chain.step_between(state, best[state])
        if played.taker is not None and pickups_of(rules)[played.taker].decided_by == "choice":
            tables.append(played.table)
        state, battles = best[state], battles + len(played.battles)
    game = Game(rules, chain.positions[0], "endless", choices=tuple(tables))
    if state >= 0:
        return replace(game, lead_in=seen[state], period=len(seen) - seen[state])
    game = replace(game, outcome="draw", tricks=len(seen), battles=battles)
    game = replace(game, final_piles=named_piles(rules, played.after))
    return game if state == chain.end_state(None) else replace(game, outcome="win", winner=-state)


def _against_random(chain: Chain) -> tuple[Fraction, ...] | None:
    if len(chain.moves) > limits.POSITIONS_AGAINST_RANDOM:
        return None
    try:
        return tuple(best_chance(chain, seat) for seat in range(2))
    except LimitError:
        return None
