"""The envelope of every certificate. docs/reference/certificates.md specifies the format."""

from drunkard.core.machine import machine
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.games.abilities import can_be_stored
from drunkard.games.dealing import Dealing

FORMAT = 1


def envelope(model: Model, claim: str) -> dict[str, object]:
    """All but the evidence."""
    head: dict[str, object] = {"kind": "drunkard certificate", "format": FORMAT}
    if not can_be_stored(model):
        head["own_game"] = True
    return head | {"rules": machine(model).to_json(), "claim": claim}


def start_of(starts: Starts) -> dict[str, object]:
    """The part that confines a claim to a partly known deal, if there is one."""
    if not isinstance(starts, Dealing):
        return {} if starts.text is None else {"start": starts.text}
    if starts.whole:
        return {}
    names = starts.model.deck.ranks
    piles = [[None if card is None else names[card] for card in pile] for pile in starts.piles]
    return {"start": {"piles": piles, "any_order": bool(starts.hands)}}
