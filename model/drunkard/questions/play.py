"""One game, played to its end or to a position that comes back."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import zip_longest
from typing import Any, Generic, Literal

from drunkard.backends.playing import play_states
from drunkard.backends.registry import PYTHON, Engine, choose
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError
from drunkard.core.chance import Dealer, SeededChance
from drunkard.core.machine import machine
from drunkard.core.model import Model
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN, EndedRun, Run
from drunkard.games.cards import CardGame
from drunkard.games.deck import Pile
from drunkard.games.war.deadlock import can_deadlock, deadlocking_card
from drunkard.games.war.rules import AnyGame
from drunkard.questions.starting import AnyDeal, starts_of, typed_deal

SHORT_LOOP = 2000  # tricks, for which a deadlocked game is played on in case it repeats


@dataclass(frozen=True, slots=True)
class Game(Displayable, Generic[AnyGame]):
    """How one deal went.

    Attributes:
        rules: The rules that it was played under.
        start: The first state. In a card game it is a `Position`.
        outcome: `"win"`, `"draw"`, `"endless"`, or `"unknown"` if the limit on tricks came first.
        winner: The winning seat, from 1, or None.
        tricks: The number of tricks played, or None if the game is endless.
        battles: The number of battles in a game of Drunkard that ends. It is None in other games,
            and with a `step` of your own.
        cards: The number of cards laid in a game of Beggar-my-neighbour that ends.
        lead_in: In an endless game, the number of tricks before the loop or the deadlock.
        period: In an endless game, the number of tricks in the loop. It is None for a deadlock, in
            which several seats hold a rank that they cannot lose, if no loop was found.
        seed: It is set if luck or random choices had a part. This is then one possible game.
        names: The players' names, where the deal gave any.
        choices: In a game of best play, the order in which each table was picked up.
        engine: The engine that was used.
        final_piles: In a card game that ends, the names of the ranks that each seat is left with,
            top card first. A side pile lies under the pile. Otherwise it is None.
    """

    rules: AnyGame = field(repr=False)
    start: Any = field(repr=False)
    outcome: Literal["win", "draw", "endless", "unknown"]
    _: KW_ONLY
    winner: int | None = None
    tricks: int | None = None
    battles: int | None = None
    cards: int | None = None
    lead_in: int | None = None
    period: int | None = None
    seed: int | None = None
    names: tuple[str | None, ...] = field(default=(), repr=False)
    choices: tuple[Pile, ...] = field(default=(), repr=False)
    engine: str = field(default="python", repr=False, compare=False)
    final_piles: tuple[tuple[str, ...], ...] | None = field(default=None, repr=False, compare=False)

    @property
    def deal(self) -> str:
        """The piles as they were read."""
        return machine(self.rules).show_start(self.start)

    def trace(self) -> Iterator[Any]:
        """Play the game again, to its end or once round its loop.

        Returns:
            An iterator over the tricks. In Drunkard and Beggar-my-neighbour each is a `Trick`.
        """
        chance, position = SeededChance(self.seed or 0, self.choices), self.start
        for _ in range(tricks_played(self)):
            played = machine(self.rules).advance(position, chance)
            yield played
            position = played.after


def tricks_played(game: Game[Any]) -> int:
    """To the end, or until a position first comes back."""
    return game.tricks or (game.lead_in or 0) + (game.period or 0)


def is_deadlocked(game: Model, start: Any) -> bool:
    """Whether the game surely never ends, although its loop may be too long to find."""
    return can_deadlock(game) and deadlocking_card(game, start) is not None


def play(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    any_order: bool = False,
    seed: int | None = None,
    max_tricks: int | None = None,
    engine: str = "auto",
) -> Game[AnyGame]:
    """Play one deal to a win, a draw or a proven loop.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.
        seed: It deals any unknown cards, and fixes all later luck. Unknown cards need one.
        max_tricks: After so many tricks the game is given up. The default is 100 million, or one
            million if luck has a part or the game runs in plain Python.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.

    Returns:
        A `Game`. Its outcome is `"unknown"` if `max_tricks` came first.

    Raises:
        InputError: The deal cannot be read, or it has unknown cards and there is no seed.

    >>> from drunkard import Rules
    >>> game = play(Rules(), "6 A / 7 K")
    >>> game.outcome, game.lead_in, game.period
    ('endless', 0, 8)
    """
    names: tuple[str | None, ...] = ()
    if deal is not None and isinstance(rules, CardGame):
        deal = typed_deal(rules, deal)
        names = deal.names
    starts = starts_of(rules, deal, any_order)
    if seed is None and deal is not None and not starts.single:
        raise InputError("this deal has unknown cards; give a ", Argument("seed"), " to deal them")
    start = starts.state(starts.draw(Dealer(seed or 0)))
    game = play_from(starts.model, start, seed or 0, max_tricks, engine)
    return replace(game, rules=starts.game, names=names)


def play_from(
    model: Model, start: object, seed: int = 0, max_tricks: int | None = None, engine: str = "auto"
) -> Game[Any]:
    chosen = choose(model, "replay", engine=engine, games=0)

    def within(limit: int | None) -> Game[Any]:
        [(played, by)] = play_states(chosen, model, [start], limit, [seed], final_piles=True)
        return as_game(model, start, played, seed, by)

    if model.deterministic or not can_deadlock(model):
        return or_deadlocked(within(max_tricks))
    # Luck seldom leaves a loop to find, so a long game is first searched for a deadlock.
    game = within(min(max_tricks or SHORT_LOOP, SHORT_LOOP))
    if game.outcome != "unknown":
        return game
    return deadlocked_game(model, start, seed, max_tricks) or within(max_tricks)


def or_deadlocked(game: Game[Any]) -> Game[Any]:
    """A game that was given up is endless all the same, if it has come to a deadlock."""
    if game.outcome == "unknown" and can_deadlock(game.rules):
        return deadlocked_game(game.rules, game.start, game.seed or 0, game.tricks) or game
    return game


def deadlocked_game(
    model: Model, start: object, seed: int, max_tricks: int | None
) -> Game[Any] | None:
    """The game up to its first deadlock, or to a loop that comes before. None if it has neither."""
    engine = choose(model, "replay", games=0)
    [(played, by)] = play_states(engine, model, [start], max_tricks, [seed], deadlocks=True)
    if played.outcome != ENDLESS:
        return None
    if by != PYTHON and not played.period:  # a kernel notices it late
        [(played, by)] = play_states(PYTHON, model, [start], played.steps, [seed], deadlocks=True)
    return as_game(model, start, played, seed, by)


def as_game(
    model: Model, start: object, played: Run, seed: int = 0, engine: Engine = PYTHON
) -> Game[Any]:
    known: dict[str, Any] = {"engine": engine.name}
    known["seed"] = None if model.deterministic else seed
    if played.outcome == ENDLESS:
        period = played.period or None
        return Game(model, start, "endless", lead_in=played.steps, period=period, **known)
    if played.outcome == UNKNOWN:
        return Game(model, start, "unknown", tricks=played.steps, **known)
    known["tricks"] = played.steps
    if isinstance(played, EndedRun):
        known["final_piles"] = named_piles(model, played.last)
    if unit := machine(model).counted:
        known[unit] = played.counted
    if played.outcome == DRAW:
        return Game(model, start, "draw", **known)
    return Game(model, start, "win", winner=played.outcome + 1, **known)


def named_piles(game: Model, position: Any) -> tuple[tuple[str, ...], ...] | None:
    """None if the game has no piles, or its last step gave only an `End`."""
    if position is None or not isinstance(game, CardGame):
        return None
    name = game.deck.ranks.__getitem__
    held = zip_longest(position.piles, position.sides, fillvalue=())
    return tuple([tuple(map(name, pile + side)) for pile, side in held])
