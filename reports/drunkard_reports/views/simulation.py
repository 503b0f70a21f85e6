"""Sampled play."""

from drunkard import Interval, Simulation
from drunkard.backends.tally import has_disputes
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import margin_of, rounded, rounded_ends, rounded_share, share_range
from drunkard.base.wording import counted
from drunkard.games.war.deadlock import can_deadlock
from drunkard.questions.pace import Allowance
from drunkard_proofs.prose import Basis, Caveat, Code, Paragraph, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.views import attributes, seats_win, those_set
from drunkard_reports.views.lengths import (
    allowed_time,
    duel_sentence,
    lengths_chart,
    pace_sentence,
    percentile,
)
from drunkard_reports.views.play import AT_RANDOM, start_is_chosen
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import capitalised

_BAR = 40


def simulation_json(result: Simulation) -> dict[str, object]:
    known = attributes(result, "deal seed games wins draws endless undecided max_tricks")
    known |= attributes(result, "mean_tricks mean_disputes intervals percentiles histogram")
    known |= attributes(result, "endless_example longest_example engine")
    known |= those_set(result, "within over_within minutes pace")
    if result.over_within is not None:
        known["share_within"] = result.over_within / result.games
    return {"basis": result.basis, "confidence": CONFIDENCE, **known}


def outcome_table(result: Simulation, remark: str = "") -> Table:
    shares = seats_win(result.wins) | {"Draw": result.draws, "Proven endless": result.endless}
    counts = {name: (count, result.interval(count)) for name, count in shares.items()}
    undecided = result.undecided, result.interval(result.undecided, settled=True)
    counts[f"Undecided after {counted(result.max_tricks, 'trick')}"] = undecided
    if (within := result.within) is not None:
        over = result.ended_within(within), result.interval_within(within)
        counts[f"Over within {counted(within, 'trick')}"] = over
    rows: list[list[Text]] = [
        [name, f"{count:,}", rounded_share(count, result.games), share_range(interval)]
        for name, (count, interval) in counts.items()
    ]
    source = ("the deal ", Code(result.deal)) if result.deal else ("random deals",)
    opening = f"{counted(result.games, 'game')} from "
    caption = (opening, *source, f", seed {result.seed}.{remark}")
    header = ["Outcome", "Games", "Share", f"{CONFIDENCE:.0%} interval"]
    return Table(header, rows, caption, "sampled")


def _only_game(result: Simulation) -> list[Block]:
    tricks = counted(max(result.lengths, default=result.max_tricks), "trick")
    if result.undecided:
        fate = f"Unknown: no end and no proven loop within {tricks}."
    elif result.endless:
        fate = "It never ends."
    elif result.draws:
        fate = f"It is drawn after {tricks}."
    else:
        fate = f"Seat {result.wins.index(max(result.wins)) + 1} wins after {tricks}."
    alone = " has only one game, since these rules leave nothing to chance."
    start = ("The deal ", Code(result.deal)) if result.deal else ("The one start",)
    return [
        Paragraph((*start, alone)),
        Paragraph(fate, None if result.undecided else "exact"),
        *_disputes(result),
        *_in_time(result),
    ]


def _disputes(result: Simulation) -> list[Block]:
    if not (has_disputes(result.rules) and result.lengths):
        return []
    mean, interval = result.mean_disputes, result.disputes_interval
    if mean is None:
        return [Paragraph("The disputes are unknown, since the checkpoint did not count them.")]
    if result.one_game:
        return [Paragraph(f"It has {counted(int(mean), 'dispute')}.", "exact")]
    told = f"They have {_mean(mean, interval, 'dispute')}"
    return [Paragraph(f"{told}, counting each battle that follows a tie as one.", "sampled")]


def _mean(mean: float, interval: Interval | None, unit: str) -> str:
    figure = rounded(mean, margin_of(mean, interval))
    told = f"{figure} {unit}{'' if figure == '1' else 's'} on average"
    if interval is None:
        return told
    return f"{told} ({CONFIDENCE:.0%} interval {' to '.join(rounded_ends(interval))})"


def _in_time(result: Simulation) -> list[Block]:
    if result.within is None:
        return []
    allowed = Allowance(result.within, result.minutes, result.pace)
    pace = f"{pace_sentence(allowed)} " if result.minutes else ""
    time = allowed_time(allowed)
    interval = result.interval_within(result.within)
    if result.one_game:
        if interval.low:
            return [Paragraph(f"{pace}It is over within {time}.")]
        if interval.high:
            return [Paragraph(f"{pace}It may be over within {time}.")]
        return [Paragraph(f"{pace}It is not over within {time}.")]
    share = rounded_share(result.ended_within(result.within), result.games)
    if result.undecided and result.within > result.max_tricks:
        share = f"At least {share}"
    spread = f"{CONFIDENCE:.0%} interval {share_range(interval)}"
    return [Paragraph(f"{pace}{share} of the games are over within {time} ({spread}).", "sampled")]


def length_sentence(result: Simulation) -> str:
    mean, interval = result.mean_tricks, result.mean_interval
    if mean is None:
        return "No sampled game ended."
    which = f"ended within {counted(result.max_tricks, 'trick')}" if result.undecided else "end"
    return (
        f"The games that {which} last {_mean(mean, interval, 'trick')}; the median is "
        f"{percentile(result, 50):,}, and the longest seen {max(result.lengths):,}."
    )


def sample_caveats(result: Simulation) -> list[Block]:
    caveats: list[Block] = []
    if result.rules.has_choices or start_is_chosen(result.rules, result.deal):
        caveats.append(AT_RANDOM)
    if result.endless and can_deadlock(result.rules):
        caveats.append(
            Caveat(
                "Where ties are taken back, a card that nothing beats is never lost. Games that "
                "cannot end for that reason count as proven endless, whether or not they repeat."
            )
        )
    if result.undecided:
        caveats.append(
            Caveat(
                "The undecided games are longer than the rest, and are left out of the lengths. "
                "The interval of each outcome holds however they end."
            )
        )
    return caveats


def percentile_table(result: Simulation) -> Table:
    header = ["Ended", *(f"{share}%" for share in result.percentiles)]
    row = ["Within tricks", *(f"{percentile(result, share):,}" for share in result.percentiles)]
    return Table(header, [row], "Percentiles of length, among the games that ended.", "sampled")


def simulation_blocks(result: Simulation) -> list[Block]:
    if result.one_game:
        return _only_game(result)
    blocks: list[Block] = [outcome_table(result, f" Engine: {result.engine}.")]
    if duel := duel_sentence(result):
        blocks.append(Paragraph(capitalised(duel), "sampled"))
    blocks += [*_in_time(result), Paragraph(length_sentence(result), "sampled"), *_disputes(result)]
    blocks += sample_caveats(result)
    if result.longest_example:
        blocks.append(Paragraph(("The longest game began from ", Code(result.longest_example))))
    if result.endless_example:
        blocks.append(Paragraph(("An endless game began from ", Code(result.endless_example))))
    if bins := result.histogram:
        tallest, rows = max(games for _, _, games in bins), []
        for first, last, games in bins:
            tricks = f"{first:,} to {last:,}" if last > first else f"{first:,}"
            rows.append([tricks, f"{games:,}", "#" * (_BAR * games // tallest)])
        histogram = Table(
            ["Tricks", "Games", ""], rows, "The lengths of the games that ended.", "sampled", "rrl"
        )
        blocks += [percentile_table(result), histogram]
    return blocks


def simulation_chart(result: Simulation) -> Figure:
    basis: Basis = "exact" if result.one_game else "sampled"
    return lengths_chart(result.lengths, result.games, "game", basis)


register(Simulation, View(simulation_json, simulation_blocks, simulation_chart))
