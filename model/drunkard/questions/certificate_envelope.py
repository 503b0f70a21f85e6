"""The envelope of every certificate. docs/reference/certificates.md specifies the format."""

from drunkard.base.errors import LimitError
from drunkard.core.machine import machine
from drunkard.core.model import Model, name_of
from drunkard.games.abilities import can_be_stored
from drunkard.games.dealing import Dealing

FORMAT = 1


def envelope(model: Model, claim: str) -> dict[str, object]:
    """All but the evidence."""
    if not can_be_stored(model):
        raise LimitError(
            f"the checker knows only the games that come with drunkard, and "
            f"{name_of(model)} is not one"
        )
    head = {"kind": "drunkard certificate", "format": FORMAT}
    return head | {"rules": machine(model).to_json(), "claim": claim}


def start_of(starts: Dealing) -> dict[str, object]:
    """The part that confines a claim to a partly known deal, if there is one."""
    if starts.whole:
        return {}
    names = starts.model.deck.ranks
    piles = [[None if card is None else names[card] for card in pile] for pile in starts.piles]
    return {"start": {"piles": piles, "any_order": bool(starts.hands)}}
