"""Every engine, what it serves, and the one place that chooses among them.

An engine serves only what it lists here. A game, a switch or a value that it has never heard of
goes to plain Python, which plays the model itself and so serves everything.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from importlib import import_module
from math import inf
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from drunkard.base.clock import CLOCK
from drunkard.base.errors import Argument, InputError, quoted, suggest
from drunkard.base.optional import installed
from drunkard.core.model import Model, name_of
from drunkard.games.beggar import Beggar
from drunkard.games.cards import CardGame
from drunkard.games.table.game import TableGame
from drunkard.games.war.pickup import PICKUPS
from drunkard.games.war.rules import Rules

if TYPE_CHECKING:
    from drunkard.backends.work import (
        BoundsOdds,
        CountsDeals,
        Kernel,
        PlaysRows,
        ReplaysDeals,
        SamplesHands,
        SolvesHands,
        WatchesGames,
        Works,
    )

Work: TypeAlias = Literal["count", "rows", "replay", "bounds", "solve", "hands", "watch", "sample"]
"""The keys of `Works` in work.py, which says what each work is."""

ANY = None
SAMPLER_MODULE = "drunkard_sampler"
"""The name under which a browser offers browser/sampler.mjs to Python."""
_SMALL_EFFORT = 100_000  # games times cards squared: Python is done before numba has loaded
_SMALL_EFFORT_OF_A_TRICK = 1_000_000  # the same where a user's trick must be compiled first


@dataclass(frozen=True, slots=True)
class Engine:
    name: str
    works: Works = field(compare=False)
    game: type[CardGame] = Rules
    switches: Mapping[str, Collection[object] | None] = field(default_factory=dict, compare=False)
    """The values served of each switch, or ANY. One that is not listed must be at its default."""
    hands_over: bool = field(default=False, compare=False)
    """Whether it was chosen only to start at once, and leaves a long game to a kernel."""

    @property
    def module(self) -> Kernel[Any]:
        """What every kernel can do. `works` gives the same module as the type for each work."""
        loaders = cast("Mapping[Work, Callable[[], Kernel[Any]]]", self.works)
        return next(iter(loaders.values()))()

    @property
    def family(self) -> Literal["compiled", "browser"]:
        return "browser" if "sample" in self.works else "compiled"

    def knows(self, model: Model) -> bool:
        """A subclass may change any rule, but `TableGame` is there to be subclassed."""
        return type(model) is self.game or (self.game is TableGame and isinstance(model, TableGame))

    def refusal(self, model: Model) -> str | None:
        """Why this engine does not serve the model, or None if it does."""
        if not self.knows(model):
            return f"does not know the game {name_of(model)}"
        for switch in fields(self.game):
            value, served = getattr(model, switch.name), self.switches.get(switch.name, ())
            if served is ANY or value == switch.default:
                continue
            parts = value.split("+") if switch.name == "pickup" else [value]
            if any(part not in served for part in parts):
                return f"does not serve {switch.name} = {value}"
        if self.family == "browser" and not installed(SAMPLER_MODULE):
            return "runs only in the explorer's web page"
        if self.family == "compiled" and not installed("numba"):
            return "needs numba, which is not installed"
        if self.module.serves(model):
            return None
        if self.game is TableGame:
            return f"cannot compile the game {name_of(model)}"
        return "does not serve these rules on this deck"


# A kernel is imported only when it is needed, since numba is slow to load.


@CLOCK.paused()
def _backward() -> CountsDeals:
    from drunkard.backends.compiled.backward import engine

    return engine


@CLOCK.paused()
def _lockstep() -> CountsDeals:
    from drunkard.backends.compiled.lockstep import engine

    return engine


@CLOCK.paused()
def _general() -> ReplaysDeals[Rules]:
    from drunkard.backends.compiled.general import engine

    return engine


@CLOCK.paused()
def _watching() -> WatchesGames:
    from drunkard.backends.compiled.watching import engine

    return engine


@CLOCK.paused()
def _beggar() -> PlaysRows[Beggar]:
    from drunkard.backends.compiled.beggar import engine

    return engine


@CLOCK.paused()
def _table() -> ReplaysDeals[TableGame]:
    from drunkard.backends.compiled.table import engine

    return engine


@CLOCK.paused()
def _implicit() -> BoundsOdds:
    from drunkard.backends.compiled.implicit import engine

    return engine


@CLOCK.paused()
def _mixed() -> SolvesHands:
    from drunkard.backends.compiled.mixed import engine

    return engine


@CLOCK.paused()
def _tactical() -> SamplesHands:
    from drunkard.backends.compiled.tactical import engine

    return engine


def _browser() -> Kernel[Rules]:
    return import_module("drunkard.backends.browser.engine")  # which imports this module


_LAYOUTS = tuple(name for name, pickup in PICKUPS.items() if pickup.layout)
_FIXED_ORDERS = (*_LAYOUTS, "sorted", "sorted-up")
_ANY_TABLE = {
    "deck": ANY,
    "players": ANY,
    "extra": ("deal", "aside"),
    "wrap": ANY,
    "upsets": ANY,
    "three_way": ("lowest", "next"),
    "tie": ("dispute", "coin", "discard", "return"),
    "face_down": ANY,
    "dispute": ("tied", "all"),
    "short": ("lose", "draw", "last-card", "earlier", "last-up", "shorten"),
    "lead": ("fixed", "rotate", "winner"),
    "pickup": (*_FIXED_ORDERS, "random", "free"),
    "winnings": ("under", "side", "side-shuffled", "mixed"),
    "goal": ("collect", "giveaway"),
    "after_out": ("continue", "redeal"),
    "bias": ANY,
}
_ANY_GAME = _ANY_TABLE | {"count_after": ANY}
_NO_CHANCE = {
    "tie": ("dispute", "discard", "return"),
    "winnings": ("under", "side"),
    "pickup": _FIXED_ORDERS,
    "bias": (),
}
_TWO_PLAYERS = _ANY_TABLE | {"players": (2,), "winnings": ("under", "side")}
_TWO_WITHOUT_CHANCE = _TWO_PLAYERS | _NO_CHANCE
_TWO_AT_RANDOM = _TWO_PLAYERS | {"tie": ("dispute",), "pickup": ("random",)}
_TWO_MIXED = _TWO_PLAYERS | {"winnings": ("mixed",)}

PYTHON = Engine("python", {})
KERNELS = (  # the fastest first
    Engine("backward", {"count": _backward}, Rules, _TWO_WITHOUT_CHANCE),
    Engine("lockstep", {"count": _lockstep}, Rules, _TWO_WITHOUT_CHANCE | {"pickup": _LAYOUTS}),
    Engine("general", {"rows": _general, "replay": _general}, Rules, _ANY_GAME),
    Engine("watching", {"watch": _watching}, Rules, _ANY_GAME),
    Engine("beggar", {"rows": _beggar}, Beggar, {"deck": ANY}),
    Engine("table", {"rows": _table, "replay": _table}, TableGame, {"deck": ANY, "players": ANY}),
    Engine("implicit", {"bounds": _implicit}, Rules, _TWO_AT_RANDOM),
    Engine("mixed", {"solve": _mixed}, Rules, _TWO_MIXED),
    Engine("tactical", {"hands": _tactical}, Rules, _ANY_GAME | {"upsets": ()}),
    Engine("browser", {"sample": _browser}, Rules, _ANY_GAME),
)
CONSTRUCTION = Engine("general", {"rows": _general}, Rules, _ANY_TABLE | _NO_CHANCE)
"""The rules for which endless deals are built, for that kernel to confirm. Others are sampled."""
ENGINES = ("auto", "python", "compiled", *(kernel.name for kernel in KERNELS))


def choose(model: Model, *works: Work, engine: str = "auto", games: float = inf) -> Engine:
    """The first engine that serves the model and does one of these works, for so many games."""
    if engine not in ENGINES:
        raise InputError(f"engine is {quoted(engine)}; {suggest(engine, ENGINES)}")
    effort = _SMALL_EFFORT_OF_A_TRICK if isinstance(model, TableGame) else _SMALL_EFFORT
    # A game that goes round lasts until its count, and only a kernel skips the rounds.
    count = (isinstance(model, Rules) and model.count_after) or 0
    small = not isinstance(model, CardGame) or games * max(model.deck.size**2, count) <= effort
    if engine == "python" or (engine == "auto" and small):
        return replace(PYTHON, hands_over=engine == "auto" and isinstance(model, CardGame))
    named = [kernel for kernel in KERNELS if engine in ("auto", kernel.family, kernel.name)]
    knowing = [kernel for kernel in named if kernel.knows(model)]
    reason = f"does not know the game {name_of(model)}"
    if knowing:
        reason = "does not answer this question"
    for kernel in knowing:
        if set(works) & set(kernel.works):
            if (refusal := kernel.refusal(model)) is None:
                return kernel
            reason = refusal
    if engine == "auto":
        return PYTHON
    raise InputError(f"the {engine} engine {reason}; use ", Argument("engine", "python"))
