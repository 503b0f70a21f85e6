"""What a shell offers for the options that take more than a fixed list of words."""

from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem

from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.presets import GAMES
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard_proofs.lessons import TOPICS

_WORDS: dict[str, Iterable[str]] = {
    "rules_source": GAMES,
    "preset": GAMES,
    "deck": STANDARD_DECKS,
    "topic": TOPICS,
    "vary": SWITCHES,
    **CHOICES,
}


def offer_words(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.name in _WORDS:
            parameter.type = _Word()


class _Word(click.types.StringParamType):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        known = _WORDS[str(param.name)]
        words = [CompletionItem(word) for word in known if word.startswith(incomplete)]
        is_file = param.name == "rules_source" and not words
        return [CompletionItem(incomplete, type="file")] if is_file else words
