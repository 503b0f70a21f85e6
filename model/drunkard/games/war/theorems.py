"""Theorems that settle decks of any size, and their hypotheses.

Both say that an end is in reach of every position. So a game of chance ends with probability 1,
and players who choose can always finish. The lesson `random-pickup` proves them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from drunkard.core.model import switches_of
from drunkard.games.war.rules import Rules


@dataclass(frozen=True, slots=True)
class Hypothesis:
    holds: Callable[[Rules], bool]
    failure: str
    """What is wrong where it fails. A switch's name in braces stands for its value."""
    nearest: Mapping[str, object]
    """The switches to change so that it holds."""


@dataclass(frozen=True, slots=True)
class Theorem:
    name: str
    """As a certificate gives it."""
    hypotheses: tuple[Hypothesis, ...]


@dataclass(frozen=True, slots=True)
class Coverage:
    """How some rules stand to the theorem for their deck."""

    theorem: Theorem
    unmet: tuple[str, ...]
    """Why it does not apply."""
    nearest: Mapping[str, object]
    """The switches to change so that it does."""

    @property
    def applies(self) -> bool:
        return not self.unmet


def _shuffles_winnings(rules: Rules) -> bool:
    return rules.winnings == "side-shuffled"


def _any_order(rules: Rules) -> bool:
    return _shuffles_winnings(rules) or set(rules.pickup.split("+")) <= {"random", "free"}


def _unbiased(rules: Rules) -> bool:
    return _shuffles_winnings(rules) or rules.bias is None


# The values that the proofs have considered. A later rule is not covered until they consider it.
_CONSIDERED = {
    **dict.fromkeys(["deck", "players", "wrap", "upsets", "face_down", "pickup", "bias", "short"]),
    "extra": ("deal", "aside"),
    "three_way": ("lowest", "next"),
    "dispute": ("tied", "all"),
    "lead": ("fixed", "rotate", "winner"),
    "winnings": ("under", "side", "side-shuffled"),
    "goal": ("collect", "giveaway"),
    "after_out": ("continue", "redeal"),
}


def _beyond_the_proofs(rules: Rules) -> dict[str, object]:
    """Each switch with a value that no proof has considered, and its default."""
    return {
        key: default
        for key, default in switches_of(Rules()).items()
        if (values := _CONSIDERED.get(key, [default])) and getattr(rules, key) not in values
    }


_ANY_ORDER = Hypothesis(
    _any_order, 'with pickup "{pickup}", some taker keeps to one fixed order', {"pickup": "random"}
)
_RARE_ORDERS = "with this bias, some orders of picking up never occur"

ANY_DECK = Theorem(
    "any-deck-any-order",
    (
        _ANY_ORDER,
        Hypothesis(_unbiased, _RARE_ORDERS, {"bias": None}),
        Hypothesis(
            lambda rules: rules.short in ("lose", "draw", "last-up", "shorten", "earlier"),
            'with short "{short}", no proof is known',
            {"short": "last-up"},
        ),
        Hypothesis(
            lambda rules: rules.short != "earlier",
            'with short "earlier", it is false for some decks',
            {"short": "lose"},
        ),
    ),
)
# With no ties nobody is ever short, and the table of two players has only the two biased orders.
DISTINCT_CARDS = Theorem(
    "distinct-cards-any-order",
    (
        _ANY_ORDER,
        Hypothesis(
            lambda rules: _unbiased(rules) or (rules.players == 2 and rules.bias not in (0, 1)),
            _RARE_ORDERS,
            {"bias": None},
        ),
    ),
)


def coverage(rules: Rules) -> Coverage:
    """Which theorem applies to these rules, or else why not, and the nearest that are proved.

    >>> coverage(Rules().replace(pickup="random")).applies
    True
    >>> coverage(Rules().replace(pickup="random", short="last-card")).nearest
    {'short': 'last-up'}
    """
    theorem = DISTINCT_CARDS if rules.deck.distinct else ANY_DECK
    failed = [each for each in theorem.hypotheses if not each.holds(rules)]
    unmet = [each.failure.format(pickup=rules.pickup, short=rules.short) for each in failed]
    nearest = _beyond_the_proofs(rules)
    unmet += (f'no proof considers {key} "{getattr(rules, key)}"' for key in nearest)
    nearest |= {key: value for each in failed for key, value in each.nearest.items()}
    return Coverage(theorem, tuple(unmet), nearest)
