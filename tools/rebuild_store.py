"""Rebuilds the endless deals that are stored with the package: python tools/rebuild_store.py"""

from collections.abc import Iterable
from functools import cache

import click

from drunkard import Position, Rules, check
from drunkard.backends.search.job import LoopSearch
from drunkard.base.files import write_whole
from drunkard.core.machine import machine
from drunkard.questions.check.atlas import atlas_of
from drunkard.questions.check.store import PATH, Stored, read_store, store_text, stored_near


@click.command()
@click.option("--rounds", default=60, help="Turns of the search for each variant; by default 60.")
@click.option("--seed", default=0, help="Another seed tries other patterns.")
@click.option("--players", type=int, multiple=True, help="Search only for so many players.")
@click.option("--fresh", is_flag=True, help="Begin with the published deals alone.")
def rebuild(rounds: int, seed: int, players: tuple[int, ...], fresh: bool) -> None:
    """Keep the deals that still replay, and search the rest of the atlas.

    A variant that its first few random deals settle is left out. The file is saved at each find.
    """
    kept = (entry for entry in read_store(PATH) if entry.credit or not fresh)
    store = {entry.rules: entry for entry in kept if _loops(entry, entry.rules)}
    cells = [cell.rules for cell in atlas_of(Rules()).playable]

    def save() -> None:
        order = [*(rules for rules in store if rules not in cells), *cells]
        write_whole(PATH, store_text(store[rules] for rules in order if rules in store))

    wanted = [rules for rules in cells if rules.players in (players or [rules.players])]
    for turn in range(rounds + 1):  # The last turn only passes the latest finds round.
        wanted = [rules for rules in wanted if rules not in store and _is_hard(rules)]
        click.echo(f"round {turn}: {len(store)} deals stored, {len(wanted)} variants wanted")
        for rules in reversed(wanted):
            near = (entry for entry in stored_near(rules, store.values()) if _loops(entry, rules))
            chunks = [2 * turn, 2 * turn + 1] if turn < rounds else []
            if entry := next(near, None) or _searched(LoopSearch(rules, seed), chunks):
                store[rules] = entry._replace(rules=rules)
                save()
    save()


@cache
def _loops(entry: Stored, rules: Rules) -> bool:
    return entry.replayed(rules) is not None


@cache
def _is_hard(rules: Rules) -> bool:
    return check(rules, budget=0, fresh=True).verdict == "unknown"


def _searched(search: LoopSearch, chunks: Iterable[int]) -> Stored | None:
    for found in map(search.run, chunks):
        if found.deal:
            return Stored(
                search.rules, machine(search.rules).show_start(Position(found.deal)), found.method
            )
    return None


if __name__ == "__main__":
    rebuild()
