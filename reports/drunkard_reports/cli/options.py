"""The options that commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from drunkard import Rules, rules as load_rules
from drunkard.backends.registry import ENGINES
from drunkard.base.files import check_writable
from drunkard.games.abilities import only_drunkard
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard.questions.pace import DEFAULT_PACE

Handler: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Handler], Handler]

_SWITCH_HELP = {
    "deck": "The cards: 36, 32, 52, 54 (jokers lowest) or 54-high (jokers highest); 6x2 for six "
    "ranks with two of each; a run from the weakest to the strongest, as in 0-9; or ranks and "
    "their copies, as in 9:4,10:4,J:3.",
    "players": "How many play, from 2 to 8.",
    "wrap": 'Whether the lowest card beats the highest ("six beats ace").',
    "upsets": "Other low cards that beat high ones: 7:K,8:Q lets Seven beat King and Eight Queen.",
    "tie": "What follows a tie for the best card: dispute (it is fought out), coin (one of those "
    "who tied takes the cards, by lot), discard (the cards leave the game) or return (each player "
    "takes their card back).",
    "face_down": "In a dispute, how many cards each player lays face down before the next one up.",
    "pickup": "In what order the cards that you win go under your pile: seat (player by player), "
    "laid (as they were laid), winner (yours first), loser (yours last), last-pair (the last laid "
    "first), sorted (highest first), sorted-up, random (shuffled), free (you choose), or "
    "WAY:FIRST, as in layers-back:reverse. sorted+random gives each player an order of their own.",
    "bias": "Pick up by a coin: your own cards go first with this chance, and otherwise last.",
    "winnings": "Where the cards that you win go: under (your pile), side (on a second pile, "
    "turned over when the first runs out), side-shuffled (which is shuffled then) or mixed (into "
    "a hand with no order, from which every card is drawn at random).",
    "short": "What if you have too few cards to fight out a tie: lose; draw (the game ends); "
    "last-card (your last card goes on fighting); last-up (you turn your last card up); shorten "
    "(all lay only as many as you can); earlier (the one who laid first wins).",
    "goal": "collect: the last player with cards wins. giveaway: the first with none wins.",
    "count_after": "Stop after N tricks: the player with the most cards wins (under giveaway, "
    "the fewest).",
    "lead": "Who lays first: fixed (seat 1), rotate (each in turn) or winner (of the last trick).",
    "extra": "Cards left over from an even deal: deal (the first players get one more) or aside.",
    "three_way": "If the lowest and the highest card are up with others: lowest (it wins) or next "
    "(it knocks out the highest, and the best of the rest wins).",
    "dispute": "Who fights out a tie among three or more: tied (those who tied) or all.",
    "after_out": "When one of three or more runs out: continue, or redeal (deal again).",
}


def combined(*decorators: Decorator) -> Decorator:
    """One decorator for several options, which then show in this order."""

    def apply(handler: Handler) -> Handler:
        for decorator in reversed(decorators):
            handler = decorator(handler)
        return handler

    return apply


@dataclass(frozen=True, slots=True)
class RuleFlags:
    """The rules as the command line gave them, not yet checked."""

    source: str | None
    switches: dict[str, object]

    def game(self) -> Any:
        """Any model."""
        return load_rules("drunkard" if self.source is None else self.source, **self.switches)

    def resolve(self) -> Rules:
        """For a command that is only about Drunkard, or a user's rule that comes to the same."""
        game: Rules = self.game()
        only_drunkard(game, f"`drunkard {click.get_current_context().info_name}`")
        return game

    def seating_any(self) -> "RuleFlags":
        """A typed deal sets the players, so an order for each seat must not fail before that."""
        seats = str(self.switches.get("pickup")).count("+") + 1
        return RuleFlags(self.source, {"players": seats} | self.switches) if seats > 2 else self


def _switch_option(key: str) -> Decorator:
    flag, words = "--" + key.replace("_", "-"), CHOICES.get(key, ())
    about = _SWITCH_HELP.get(key, ", ".join(words))
    default = getattr(Rules(), key)
    if isinstance(default, bool):
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=about)
    if isinstance(default, int):
        return click.option(flag, type=int, metavar="N", help=about)
    metavar = {"deck": "DECK", "bias": "P", "upsets": "PAIRS", "count_after": "N"}
    return click.option(flag, metavar=metavar.get(key, "WORD"), help=about)


def rules(handler: Handler) -> Handler:
    """Add `--rules` and a flag for each switch. The handler gets them as `flags`."""

    @wraps(handler)
    def with_flags(rules_source: str | None, **given: object) -> Any:
        switches = {key: value for key in SWITCHES if (value := given.pop(key)) is not None}
        return handler(flags=RuleFlags(rules_source, switches), **given)

    return combined(
        click.option(
            "--rules",
            "rules_source",
            metavar="PRESET_OR_FILE",
            help="The rules to start from: a preset, a .toml file, or your own game as a .py file. "
            "The flags below change them.",
        ),
        *map(_switch_option, dict.fromkeys([*_SWITCH_HELP, *SWITCHES])),
    )(with_flags)


json: Decorator = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."
)
seed: Decorator = click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    default=0,
    metavar="S",
    help="The same seed gives the same answer.",
)
threads: Decorator = click.option(
    "--threads", type=int, metavar="N", help="Local threads; by default one for each core."
)
engine: Decorator = click.option(
    "--engine",
    type=click.Choice(ENGINES),
    default="auto",
    metavar="NAME",
    help="What does the work: auto, python, compiled, or one kernel by its name. "
    "The answer names the one that was used.",
)
any_order: Decorator = click.option(
    "--any-order", is_flag=True, help="Take each pile of the DEAL as a hand, and shuffle it."
)
job = combined(
    engine,
    threads,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
    click.option(
        "--checkpoint",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Save progress here, and resume from it.",
    ),
)


def max_tricks(about: str = "A game is undecided after N tricks.") -> Decorator:
    return click.option("--max-tricks", type=click.IntRange(1, 2**60), metavar="N", help=about)


def output(about: str, *names: str, default: str | None = None) -> Decorator:
    """A file to write, `-o` unless named otherwise. A bad path is refused before any work."""

    def writable(_context: click.Context, _option: click.Parameter, path: Path | None) -> Any:
        if path is not None:
            check_writable(path)
        return path

    return click.option(
        *(names or ("-o", "--output")),
        type=click.Path(path_type=Path),
        default=default,
        metavar="FILE",
        callback=writable,
        help=about,
    )


certificate = output("Write evidence that `drunkard verify` checks.", "--certificate")


time = combined(
    click.option(
        "--within", type=int, metavar="K", help="Also the share that ends within K tricks."
    ),
    click.option(
        "--minutes", type=float, metavar="M", help="Also the share that ends within M minutes."
    ),
    click.option(
        "--pace",
        type=float,
        metavar="SECONDS",
        help=f"With --minutes: how long a trick takes; by default {DEFAULT_PACE} seconds.",
    ),
)
