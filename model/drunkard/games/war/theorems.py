"""Theorems that settle decks of any size, and their hypotheses.

Each says that an end is in reach of every position. So a game of chance ends with probability 1,
and players who choose can always finish. The lesson `random-pickup` proves them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from drunkard.core.model import switches_of
from drunkard.core.starts import Starts
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import shuffles_winnings
from drunkard.games.war.trick import beats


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


def _any_order(rules: Rules) -> bool:
    return shuffles_winnings(rules) or set(rules.pickup.split("+")) <= {"random", "free"}


def _no_order_is_missing(rules: Rules) -> bool:
    """Without disputes, the table of two players has only the two orders that a bias gives."""
    if shuffles_winnings(rules) or rules.bias is None:
        return True
    return rules.players == 2 and not _has_disputes(rules) and 0 < rules.bias < 1


def _has_disputes(rules: Rules) -> bool:
    return rules.tie == "dispute" and not rules.deck.distinct


def _short_is(rules: Rules, short: str) -> bool:
    return _has_disputes(rules) and rules.short == short


# The values that the proofs have considered. A later rule is not covered until they consider it.
_CONSIDERED = {
    **dict.fromkeys(["deck", "players", "wrap", "upsets", "face_down", "pickup", "bias"]),
    "short": ("lose", "draw", "last-card", "earlier", "last-up", "shorten"),
    "extra": ("deal", "aside"),
    "three_way": ("lowest", "next"),
    "tie": ("dispute", "coin", "discard", "return"),
    "dispute": ("tied", "all"),
    "lead": ("fixed", "rotate", "winner"),
    "winnings": ("under", "side", "side-shuffled", "mixed"),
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
_NO_ORDER_IS_MISSING = Hypothesis(
    _no_order_is_missing, "with this bias, some orders of picking up never occur", {"bias": None}
)

DISTINCT_CARDS = Theorem("distinct-cards-any-order", (_ANY_ORDER, _NO_ORDER_IS_MISSING))
ANY_DECK = Theorem(
    "any-deck-any-order",
    (
        _ANY_ORDER,
        _NO_ORDER_IS_MISSING,
        Hypothesis(
            lambda rules: not _short_is(rules, "last-card"),
            'with short "last-card", no proof is known',
            {"short": "last-up"},
        ),
        Hypothesis(
            lambda rules: not _short_is(rules, "earlier"),
            'with short "earlier", it is false for some decks',
            {"short": "lose"},
        ),
        Hypothesis(
            lambda rules: rules.tie != "return",
            'with tie "return", it is false for some decks',
            {"tie": "discard"},
        ),
    ),
)
MIXED_LAST_CARD = Theorem(
    "mixed-last-card",
    (
        Hypothesis(
            lambda rules: rules.dispute == "tied" or rules.players == 2,
            'with short "last-card" and dispute "all", no proof is known',
            {"dispute": "tied"},
        ),
    ),
)
# It is chosen only where it applies, since some of what it needs is no switch.
MIXED_TWO_PLAYERS = Theorem("mixed-two-players", ())


def _theorem_for(rules: Rules, starts: Starts) -> Theorem:
    if rules.deck.distinct:
        return DISTINCT_CARDS
    if rules.winnings != "mixed":
        return ANY_DECK
    if _short_is(rules, "last-card"):
        return MIXED_LAST_CARD
    keeps_all_cards = rules.tie == "return" or _short_is(rules, "earlier")
    all_dealt = isinstance(starts, Dealing) and sum(starts.sizes) == rules.deck.size
    if rules.players == 2 and keeps_all_cards and all_dealt and _every_tied_rank_is_beaten(rules):
        return MIXED_TWO_PLAYERS
    return ANY_DECK


def _every_tied_rank_is_beaten(rules: Rules) -> bool:
    ranks = range(len(rules.deck.ranks))
    can_tie = (rank for rank in ranks if rules.deck.copies[rank] > 1)
    return all(any(beats(rules, other, rank) for other in reversed(ranks)) for rank in can_tie)


def coverage(rules: Rules, starts: Starts | None = None) -> Coverage:
    """Which theorem applies to these rules, or else why not, and the nearest that are proved.

    By default the games start from every deal of the deck.

    >>> coverage(Rules().replace(pickup="random")).applies
    True
    >>> coverage(Rules().replace(pickup="random", short="last-card")).nearest
    {'short': 'last-up'}
    """
    theorem = _theorem_for(rules, starts or Dealing(rules))
    failed = [each for each in theorem.hypotheses if not each.holds(rules)]
    unmet = [each.failure.format(pickup=rules.pickup) for each in failed]
    nearest = _beyond_the_proofs(rules)
    unmet += (f'no proof considers {key} "{getattr(rules, key)}"' for key in nearest)
    nearest |= {key: value for each in failed for key, value in each.nearest.items()}
    return Coverage(theorem, tuple(unmet), nearest)
