"""How a command takes a typed deal."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from drunkard._errors import InputError
from drunkard._game import Position
from drunkard._notation import seated
from drunkard._rules import Rules
from drunkard_reports._cli.options import Handler, RuleFlags


@dataclass(frozen=True, slots=True)
class DealFlags:
    """The deal as the command line gave it, not yet read."""

    text: str | None

    def required(self, flags: RuleFlags) -> tuple[Rules, Position]:
        """The rules, with one player for each pile, and the deal."""
        if self.text is None:
            raise InputError('give a deal, top card first, as in "A 6 / K 7"')
        return seated(flags.resolve(), self.text)

    def optional(self, flags: RuleFlags) -> tuple[Rules, Position | None]:
        return (flags.resolve(), None) if self.text is None else self.required(flags)


def deal_options(handler: Handler) -> Handler:
    """Add the DEAL argument. The handler gets it as `deal`."""

    @wraps(handler)
    def with_deal(deal: tuple[str, ...], **given: object) -> Any:
        return handler(deal=DealFlags(" ".join(deal) if deal else None), **given)

    return click.argument("deal", nargs=-1, metavar="[DEAL]")(with_deal)
