"""The envelope of every certificate. docs/certificates.md specifies the format."""

from drunkard.base.errors import LimitError
from drunkard.core.model import Model

FORMAT = 1


def envelope(model: Model, claim: str) -> dict[str, object]:
    """All but the evidence."""
    if model.custom:
        raise LimitError(
            f"the checker knows only the games that come with drunkard, and {model.name} is not one"
        )
    head = {"kind": "drunkard certificate", "format": FORMAT}
    return head | {"rules": model.to_json(), "claim": claim}
