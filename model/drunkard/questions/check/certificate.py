"""A verdict's evidence as a certificate."""

from collections.abc import Callable
from functools import partial
from typing import Any

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.numbers import roughly
from drunkard.core.canonical import canonical
from drunkard.core.chain import explore
from drunkard.core.starts import Starts
from drunkard.games.abilities import can_be_stored, is_drunkard
from drunkard.games.cards import CardGame, Position
from drunkard.games.dealing import Dealing
from drunkard.games.naming import write_hands, write_pile
from drunkard.games.war.rules import Rules
from drunkard.games.war.theorems import coverage
from drunkard.questions.certificate_envelope import envelope, start_of
from drunkard.questions.check.own_evidence import own_witness_evidence
from drunkard.questions.check.witness import Witness


def verdict_certificate(starts: Starts, claim: str, witness: Witness | None) -> dict[str, object]:
    """Raises `LimitError` where there is no verdict, or its evidence is too large to write."""
    if claim == "unknown":
        raise LimitError("there is no verdict to certify")
    head = envelope(starts.model, claim)
    rules, always = starts.model, claim == "ends"
    if not can_be_stored(rules):
        own = own_witness_evidence(starts, witness) if witness else None
        return head | start_of(starts) | {"evidence": own or _numbering(starts, always, canonical)}
    assert isinstance(starts, Dealing) and isinstance(rules, CardGame)  # as all our games are
    if witness:
        evidence = _witness_evidence(rules, witness)
    elif is_drunkard(rules) and rules.count_after:
        evidence = {"type": "count"}
    elif not always and isinstance(rules, Rules) and _is_proved(rules, starts):
        evidence = {"type": "theorem", "name": coverage(rules, starts).theorem.name}
    else:
        evidence = _numbering(starts, always, partial(_position_text, rules))
    return head | start_of(starts) | {"evidence": evidence}


def _is_proved(rules: Rules, starts: Dealing) -> bool:
    return coverage(rules, starts).applies and not rules.has_choices


def _witness_evidence(rules: CardGame, witness: Witness) -> dict[str, object]:
    way = {"deal": witness.deal, "lead_in": witness.lead_in}
    if witness.period:
        evidence = {"type": "loop", **way, "period": witness.period}
    elif witness.deadlock is not None:
        evidence = {"type": "deadlock", **way, "rank": witness.deadlock}
    else:
        positions = [_position_text(rules, position) for position in witness.trap]
        evidence = {"type": "trap", **way, "positions": positions}
    return evidence if rules.deterministic else evidence | written_luck(rules, witness)


def written_luck(rules: CardGame, witness: Witness) -> dict[str, object]:
    """What chance and the takers must do. Only `orders` is there when it is empty."""
    drawn = [write_pile(rules.deck, cards) for cards in witness.drawn]
    rarer = {"drawn": drawn, "coins": list(witness.coins)}
    orders = [write_pile(rules.deck, order) for order in witness.orders]
    return {"orders": orders} | {key: listed for key, listed in rarer.items() if listed}


def _numbering(starts: Starts, always: bool, text: Callable[[Any], str]) -> dict[str, object]:
    possible = starts.most_states
    positions = f"each of up to {roughly(possible)} positions" if possible else "every position"
    too_large = LimitError(
        f"a number for {positions} is too large to write; "
        f"the limits are {limits.POSITIONS:,} positions and {limits.CERTIFIED_MOVES:,} moves"
    )
    try:
        chain = explore(starts)
    except LimitError as error:
        raise too_large from error
    if chain.steps > limits.CERTIFIED_MOVES:
        raise too_large
    numbers = chain.longest_ways() if always else chain.ways_out()
    written = {text(position): numbers[state] for state, position in enumerate(chain.positions)}
    if len(written) < len(chain.positions):
        raise LimitError("two different states of the game have the same `repr`")
    if sum(map(len, written)) > limits.CERTIFIED_CHARACTERS:
        raise too_large
    return {"type": "ranking" if always else "distance", "positions": written}


def _position_text(rules: CardGame, position: Position) -> str:
    hands = write_hands(rules.deck, position.piles, position.sides, " + {}")
    return hands + (f" @ {position.leader + 1}" if position.leader else "")
