"""Everything that a report says about one set of rules. The same rules give the same study."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from drunkard._deals import dealt
from drunkard._engine.general import ENDLESS
from drunkard._engine.jobs import Execution, run_job
from drunkard._engine.sampling import Sampling
from drunkard._play import Game, play
from drunkard._rules import Rules
from drunkard._values import Values, values, worth_by_battles
from drunkard._wrap_effect import WrapEffect, wrap_effect


@dataclass(frozen=True, slots=True)
class Study:
    rules: Rules
    values: Values
    worth_by_battles: list[list[Fraction]]
    values_other_way: Values | None
    """With wrap switched, if the deck has the three ranks that this takes."""
    wrap_effect: WrapEffect
    small_loop: Game
    witness: Game | None


def study(rules: Rules, stage: Callable[[str], None] = lambda name: None) -> Study:
    stage("Solving the one-battle model")
    model = values(rules)
    other_way = values(rules.replace(wrap=not rules.wrap)) if len(rules.deck.ranks) > 2 else None
    stage("Counting small decks")
    effect = wrap_effect(rules)
    looping = next(states.graph for states in effect.graphs if states.graph["cycles"])
    stage("Sampling games")
    loop = run_job(Sampling(rules, 20_000, 0, 100_000), Execution()).longest.get(ENDLESS)
    return Study(
        rules,
        model,
        worth_by_battles(model),
        other_way,
        effect,
        play(looping["rules"], looping["cycles"][0].example),
        loop and play(rules, dealt(rules, loop[1])),
    )
