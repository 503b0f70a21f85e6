"""How long a game takes at the table, and the single changes of rule that make it shorter."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from drunkard import InputError, Interval, Rules, Simulation
from drunkard.base.rounding import rounded_share
from drunkard.base.statistics import quantile_interval
from drunkard.base.wording import counted
from drunkard.core.model import switches_of
from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.war.equivalence import essence
from drunkard.questions.lengths import exact_length
from drunkard.questions.pace import DEFAULT_PACE
from drunkard_proofs.prose import Paragraph, Table
from drunkard_reports.chapters.lengths import length_figure
from drunkard_reports.document import Block
from drunkard_reports.explorer import form
from drunkard_reports.explorer.ending import ending_sentence
from drunkard_reports.explorer.evidence import (
    sample_command,
    sample_of,
    too_many_cards,
    trial,
    verdict_of,
)
from drunkard_reports.explorer.reply import Offer, Reply, Request
from drunkard_reports.views.lengths import percentile
from drunkard_reports.views.rules import capitalised
from drunkard_reports.views.simulation import length_sentence, outcome_table, sample_caveats

_MOST_OFFERS, _MOST_SAMPLED = 4, 6
_NO_CHANGE_OF_RULE = ("players", "upsets", "bias")
_TRICKS_BEFORE_COUNTING = "100"  # the fewest would always win the ranking


def _minutes(tricks: int) -> int:
    """To two digits, which is all that a sample supports."""
    minutes = round(tricks * DEFAULT_PACE / 60)
    return round(minutes, min(0, 2 - len(str(minutes))))


def _usual_minutes(sample: Simulation) -> float:
    return _minutes(sample.percentiles[50]) if sample.lengths else inf


def _unfinished(sample: Simulation) -> int:
    return sample.endless + sample.undecided


def _has_usual_time(sample: Simulation) -> bool:
    return bool(sample.lengths) and 2 * sample.undecided <= sample.games


def _usual_time(sample: Simulation) -> str:
    """The median of the games that end, as in `about 16 minutes, if it ends`."""
    minutes = _minutes(sample.percentiles[50])
    time = f"about {counted(minutes, 'minute')}" if minutes else "under a minute"
    return f"{time}, if it ends" if 100 * _unfinished(sample) >= sample.games else time


def length(request: Request) -> Reply:
    if refusal := too_many_cards(request.rules, "simulate"):
        return refusal
    sample = sample_of(request)
    games = counted(sample.games, "sampled game")
    if sample.rules.has_choices:
        games += " with every choice made at random"
    details: list[Block] = [outcome_table(sample), *sample_caveats(sample)]
    if _has_usual_time(sample):
        headline = capitalised(_usual_time(sample))
        half, most, unit = sample.percentiles[50], sample.percentiles[90], "trick"
        if _minutes(half):
            half, most, unit = _minutes(half), _minutes(most), "minute"
        which = " of those that ended" if _unfinished(sample) else ""
        within = f"{which} were over within about {counted(half, unit)}"
        over = f"half{within}, and nine in ten within {most:,}"
        if most == half:
            over = f"at least nine in ten{within}"
        told = f"Of {games}, {over}. A trick is taken to last {DEFAULT_PACE} seconds."
        details[:0] = [length_figure(sample), Paragraph(length_sentence(sample), "sampled")]
    else:
        headline = "Longer than anyone would play"
        few = "fewer than half" if sample.lengths else "none"
        told = f"Of {games}, {few} ended within {counted(sample.max_tricks, 'trick')}."
    if sample.rules != request.rules:
        told += " Under these rules it is proved to make no difference who lays a card first."
    return Reply(
        headline=headline,
        blocks=[Paragraph(told, "sampled")],
        folded={"How many tricks is that, and who wins?": details},
        command=sample_command(sample),
    )


class _Change(NamedTuple):
    key: str
    value: str
    rules: Rules

    @property
    def words(self) -> tuple[str, str]:
        """The form's question, and this answer to it."""
        ask = form.ASKS[self.key]
        return ask.question, ask.answers[self.value]


def _is_worth_offering(rules: Rules, key: str, value: str) -> bool:
    if key == "deck":  # taking cards out of the pack that the family has
        decks = [STANDARD_DECKS[name] for name in ("52", "36", "32") if name == value]
        is_usual = rules.deck in STANDARD_DECKS.values()
        return is_usual and any(deck.size < rules.deck.size for deck in decks)
    if key == "count_after":
        return value == _TRICKS_BEFORE_COUNTING
    return key not in _NO_CHANGE_OF_RULE and value != "free"


def _changes(rules: Rules) -> Iterator[_Change]:
    """Each other answer to one question of the form, unless it is proved to be no new game."""
    answers, known = form.answers_for(rules), {essence(switches_of(rules))}
    for key, ask in form.ASKS.items():
        for value in ask.answers:
            if not _is_worth_offering(rules, key, value):
                continue
            try:
                changed = form.rules_from(answers | {key: value})
            except InputError:
                continue
            if (game := essence(switches_of(changed))) not in known:
                known.add(game)
                yield _Change(key, value, changed)


def _slowness(sample: Simulation) -> tuple[int, float]:
    """The games that end are often the short ones, so their length alone would mislead."""
    median = exact_length(sample.lengths, sample.games, None).median
    return round(20 * _unfinished(sample) / sample.games), median or inf


def _unfinished_range(sample: Simulation) -> Interval:
    return sample.interval(_unfinished(sample), settled=True)


def _helps(before: Simulation, after: Simulation) -> bool:
    """Whether a minute or more is saved, or endless games are, beyond the samples' noise."""
    if (median := quantile_interval(after.lengths, after.games, 1 / 2)) is None:
        return False  # half the games may never end
    if before.interval_within(int(median.high)).high >= 1 / 2:
        return False  # half the games may be over by then as it is
    was, now = _unfinished_range(before), _unfinished_range(after)
    if now.low > was.high:
        return False
    return now.high < was.low or _usual_minutes(after) < _usual_minutes(before)


def _best_changes(request: Request, changes: list[_Change]) -> dict[_Change, Simulation]:
    """A few games pick the likely changes, one for each question, and a full sample tests them."""
    for done, change in enumerate(changes):
        request.report(f"Trying {counted(len(changes), 'change')} of rule", done, len(changes))
        trial(change.rules)
    likely: dict[str, _Change] = {}
    for change in sorted(changes, key=lambda change: _slowness(trial(change.rules))):
        if _slowness(trial(change.rules)) < _slowness(sample_of(request)):
            likely.setdefault(change.key, change)
    best: dict[_Change, Simulation] = {}
    for change in list(likely.values())[:_MOST_SAMPLED]:
        after = sample_of(replace(request, rules=change.rules))
        if _helps(sample_of(request), after):
            best[change] = after
        if len(best) == _MOST_OFFERS:
            break
    return dict(sorted(best.items(), key=lambda pair: _slowness(pair[1])))


def _offer(request: Request, change: _Change, before: Simulation, after: Simulation) -> Offer:
    question, answer = change.words
    told = f"{ending_sentence(verdict_of(replace(request, rules=change.rules)), after)}."
    if 20 * (after.draws / after.games - before.draws / before.games) >= 1:
        told += f" About {after.draws / after.games:.0%} of games are drawn."
    return Offer(
        question=question,
        answer=answer,
        gain=capitalised(_usual_time(after)),
        remark=told,
        fields={change.key: change.value},
    )


def _row(name: str, sample: Simulation) -> list[str]:
    tricks = f"{percentile(sample, 50):,}" if sample.lengths else ""
    return [name, f"{sample.games:,}", f"{_unfinished(sample):,}", tricks]


def _as_it_is(sample: Simulation) -> str:
    """An offer that ends more games may take more minutes, and would look like no gain."""
    if not _has_usual_time(sample):
        return "Now a game takes longer than anyone would play."
    told = f"Now a game takes {_usual_time(sample)}"
    if 100 * _unfinished(sample) >= sample.games:
        told += f"; {rounded_share(_unfinished(sample), sample.games)} of the sampled games did not"
    return f"{told}."


def shorter(request: Request) -> Reply:
    if refusal := too_many_cards(request.rules, "compare"):
        return refusal
    before, changes = sample_of(request), list(_changes(request.rules))
    best = _best_changes(request, changes)
    tried = f"{counted(len(changes), 'single change')} of rule"
    told = f"None of {tried} was found to make it clearly shorter."
    if best:
        told = f"Of {tried}, {'these help' if len(best) > 1 else 'this helps'} most."
    how = (
        "Each change was tried on a few games, and the likeliest on a full sample. One is offered "
        "only if it shortens the usual game by more than luck could explain, where an endless game "
        "counts as the longest, and if it does not make endless games clearly more common. The "
        f"minutes are for the median game, at {DEFAULT_PACE} seconds a trick. Gains do not add up: "
        "after one change, the page looks again."
    )
    rows = [_row("Your rules", before), *(_row(" ".join(c.words), s) for c, s in best.items())]
    header = ["Change", "Games", "Did not end", "Tricks"]
    table = Table(header, rows, "The tricks are the median of the games that ended.", "sampled")
    return Reply(
        blocks=[Paragraph(f"{_as_it_is(before)} {told}", "sampled")],
        offers=[_offer(request, change, before, after) for change, after in best.items()],
        folded={"How were these found?": [Paragraph(how), table]},
        command=sample_command(before),
        more_commands=list(map(sample_command, best.values())),
    )
