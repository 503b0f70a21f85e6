"""The search for an endless deal, as one job whose chunks take turns between the methods."""

from dataclasses import dataclass, replace

from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import CONSTRUCTION, choose
from drunkard.backends.search import pattern_loops, stacked_loops
from drunkard.backends.search.findings import Findings
from drunkard.base import limits
from drunkard.core.machine import machine
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Job

_TURNS_TO_A_STACKING = 5


def sample(rules: Rules, seed: int, chunk: int) -> Findings:
    """The first chunk is small: where loops are common, a few games find one."""
    effort_of_a_game = rules.deck.size**2 * (1 if rules.deterministic else 4)
    step = max(8, min(2**14, 2**24 // effort_of_a_game))
    first = chunk * step
    count = step if chunk else max(8, step // 16)
    kernel = choose(rules, "rows" if rules.deterministic else "replay")
    loops = Games(Dealing(rules), kernel, count, limits.CHECKED_TRICKS, seed).loops(first, count)
    findings = Findings(games=count, undecided=loops.undecided)
    if not loops.endless:
        return findings
    how = f"{loops.endless:,} of {count:,} random deals came back to a position"
    return replace(findings, deal=loops.start.piles, seed=loops.seed, method="sampling", how=how)


@dataclass(frozen=True)
class LoopSearch(Job[Findings]):
    rules: Rules
    seed: int = 0
    rounds: int = 2**40
    empty = Findings()

    @property
    def chunks(self) -> int:
        return 2 * self.rounds

    @property
    def identity(self) -> dict[str, object]:
        return {"rules": machine(self.rules).to_json(), "method": "loop search", "seed": self.seed}

    def run(self, chunk: int) -> Findings:
        """Every other chunk builds, where the rules allow that. The rest sample."""
        rules, turn = self.rules, chunk // 2
        if chunk % 2 == 1 and CONSTRUCTION.refusal(rules) is None:
            seed = ((self.seed << 32) | chunk) % 2**64
            builds, stacks = pattern_loops.applies(rules), stacked_loops.applies(rules)
            stacking_is_due = (turn + 1) % _TURNS_TO_A_STACKING == 0
            if stacks and (stacking_is_due or not builds):
                return stacked_loops.search(rules, seed)
            if builds:  # It counts its own turns, or stacking could take all those of one plan.
                stackings = turn // _TURNS_TO_A_STACKING if stacks else 0
                return pattern_loops.search(rules, turn - stackings, seed)
        return sample(rules, self.seed, chunk)
