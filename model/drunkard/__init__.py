"""An exact model checker for the card game Drunkard (Пьяница, War).

The public API is the names in `__all__` of `drunkard`, `drunkard_proofs` and `drunkard_reports`,
with the arguments and fields that their docstrings describe. They keep working in later
releases. Every other module, name or attribute is private.

Most commands are a function of the same name in this package, but `verify` is in `drunkard_proofs`,
`report` and `explain` are in `drunkard_reports`, and `completion` has none. Some flags have a
function of their own: `values --real` is `real_values`, `play --best` is `best_play`,
`tactical --play` is `tactical_play`, and `tactical --known` or `--likes` is `tactical_reply`.
`rules` makes a game, and every other function but `blackjack` and `verify` takes one first.

Results count seats from 1, and `wins` is a tuple by seat. `Deal`, `Position`, `Trick`, `Table` and
`End` hold indices from 0, for seats and for ranks.

Exact numbers are `int` and `Fraction`. `Bounds` must hold the truth, and an `Interval` is a 95%
confidence interval. Bad input raises `InputError`, and a limit raises `LimitError`.

The result of a question shows itself in a notebook, and its `records` are rows for a data frame.
The exception is `graph`, which gives a plain networkx graph.

>>> import drunkard
>>> school = drunkard.rules("school", pickup="winner")
>>> drunkard.play(school, "0 2 3 / 4 1 9").outcome
'win'
>>> drunkard.values(drunkard.Rules()).values["A"]
Fraction(21, 5)
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from drunkard.base.version import VERSION as _VERSION

# numba, sympy and networkx are slow to import, so each name is loaded when it is first used.
_MODULES = {
    "base.errors": "InputError LimitError",
    "base.numbers": "Bounds Interval",
    "core.chance": "Chance",
    "core.model": "Model",
    "core.steps": "End",
    "games.beggar": "Beggar",
    "games.blackjack": "Blackjack blackjack",
    "games.cards": "CardGame Position Trick",
    "games.deck": "Deck",
    "games.table.game": "TableGame",
    "games.table.trick_table": "TablePosition TrickTable",
    "games.tactical.game": "TacticalGame",
    "games.tactical.replies": "Reply",
    "games.war.pickup": "Table",
    "games.war.rules": "Rules",
    "notation.reading": "Deal read_deal",
    "notation.rules_file": "rules",
    "questions.ask": "Answer Example ask",
    "questions.best_play": "BestPlay best_play",
    "questions.census": "Census census",
    "questions.check": "Verdict Verdicts Witness check",
    "questions.compare": "Comparison Variant compare",
    "questions.distribution": "Distribution",
    "questions.export": "export",
    "questions.fitting.cases": "Cases cases",
    "questions.fitting.fit": "Fit fit",
    "questions.graph": "Cycle graph",
    "questions.hand": "HandValue",
    "questions.model_fit": "JudgedHand ModelFit",
    "questions.odds": "odds",
    "questions.odds_result": "Odds",
    "questions.play": "Game play",
    "questions.real_values": "RealValues real_values",
    "questions.simulate": "Simulation simulate",
    "questions.solution": "Solution solve",
    "questions.tactical": "Tactical tactical tactical_play tactical_reply",
    "questions.values": "Values values",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__version__ = _VERSION

if TYPE_CHECKING:
    from drunkard.base.errors import InputError as InputError, LimitError as LimitError
    from drunkard.base.numbers import Bounds as Bounds, Interval as Interval
    from drunkard.core.chance import Chance as Chance
    from drunkard.core.model import Model as Model
    from drunkard.core.steps import End as End
    from drunkard.games.beggar import Beggar as Beggar
    from drunkard.games.blackjack import Blackjack as Blackjack, blackjack as blackjack
    from drunkard.games.cards import CardGame as CardGame, Position as Position, Trick as Trick
    from drunkard.games.deck import Deck as Deck
    from drunkard.games.table.game import TableGame as TableGame
    from drunkard.games.table.trick_table import (
        TablePosition as TablePosition,
        TrickTable as TrickTable,
    )
    from drunkard.games.tactical.game import TacticalGame as TacticalGame
    from drunkard.games.tactical.replies import Reply as Reply
    from drunkard.games.war.pickup import Table as Table
    from drunkard.games.war.rules import Rules as Rules
    from drunkard.notation.reading import Deal as Deal, read_deal as read_deal
    from drunkard.notation.rules_file import rules as rules
    from drunkard.questions.ask import Answer as Answer, Example as Example, ask as ask
    from drunkard.questions.best_play import BestPlay as BestPlay, best_play as best_play
    from drunkard.questions.census import Census as Census, census as census
    from drunkard.questions.check import (
        Verdict as Verdict,
        Verdicts as Verdicts,
        Witness as Witness,
        check as check,
    )
    from drunkard.questions.compare import (
        Comparison as Comparison,
        Variant as Variant,
        compare as compare,
    )
    from drunkard.questions.distribution import Distribution as Distribution
    from drunkard.questions.export import export as export
    from drunkard.questions.fitting.cases import Cases as Cases, cases as cases
    from drunkard.questions.fitting.fit import Fit as Fit, fit as fit
    from drunkard.questions.graph import Cycle as Cycle, graph as graph
    from drunkard.questions.hand import HandValue as HandValue
    from drunkard.questions.model_fit import JudgedHand as JudgedHand, ModelFit as ModelFit
    from drunkard.questions.odds import odds as odds
    from drunkard.questions.odds_result import Odds as Odds
    from drunkard.questions.play import Game as Game, play as play
    from drunkard.questions.real_values import RealValues as RealValues, real_values as real_values
    from drunkard.questions.simulate import Simulation as Simulation, simulate as simulate
    from drunkard.questions.solution import Solution as Solution, solve as solve
    from drunkard.questions.tactical import (
        Tactical as Tactical,
        tactical as tactical,
        tactical_play as tactical_play,
        tactical_reply as tactical_reply,
    )
    from drunkard.questions.values import Values as Values, values as values
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
