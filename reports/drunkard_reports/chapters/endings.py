"""The part of the report on whether the game ends."""

from fractions import Fraction

from drunkard import Census, Simulation, Verdict
from drunkard.base.rounding import margin_of, rounded, rounded_share, share_range
from drunkard.base.wording import counted, percent
from drunkard.games.abilities import plays_tricks_of_drunkard
from drunkard.questions.study import Study
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Strong, Table, Text
from drunkard_reports.document import Block, Section
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import capitalised, meaning
from drunkard_reports.views.trace import replay
from drunkard_reports.views.verdict import verdict_blocks

_MOST_GAMES_COUNTED = 1000


def endless_share(sample: Simulation, census: Census | None = None) -> str:
    """The count, or else what the sample saw. Games that it left undecided may be endless too."""
    if census:
        return f"exactly {census.endless:,} of all {counted(census.deals, 'deal')}"
    games = counted(sample.games, "sampled game")
    if sample.endless:
        share = f"{sample.endless:,}"
        if sample.games > _MOST_GAMES_COUNTED:
            share = rounded_share(sample.endless, sample.games)
        were = "was" if share == "1" else "were"
        if sample.undecided:
            return f"at least {share} of {games} {were} endless"
        return f"{share} of {games} {were} endless"
    if sample.undecided:
        return f"{sample.undecided:,} of {games} were cut off at {sample.max_tricks:,} tricks"
    return f"all {games} ended"


def fate(verdict: Verdict, sample: Simulation, census: Census | None = None) -> str:
    """Whether every game ends, as a clause for somebody who knows none of our words."""
    seen, witness = endless_share(sample, census), verdict.witness
    match verdict.verdict:
        case "ends":
            return "every game ends, and that is proved"
        case "ends-almost-surely":
            return "a game can be long, but it is proved that the chance of one with no end is 0"
        case "endless" if verdict.rules.has_choices and not plays_tricks_of_drunkard(verdict.rules):
            return "the players can keep a game going for ever by what they choose"
        case "endless" if verdict.rules.has_choices:
            return "the players can keep a game going for ever by how they pick up"
        case "endless" if verdict.rules.has_chance and not (witness and witness.period):
            return f"a game can reach a point from which no luck can end it ({seen})"
        case "endless" if verdict.rules.has_chance:
            return f"a game can reach a loop that it never leaves ({seen})"
        case "endless" if sample.endless or sample.undecided:
            return f"some deals go round in a loop for ever ({seen})"
        case "endless":
            return f"some deals go round in a loop for ever, though they are rare ({seen})"
    return f"a short search found neither an endless game nor a proof that there is none ({seen})"


def goes_on_for_ever(verdict: Verdict) -> str:
    return {"endless": "Yes", "unknown": "Unknown"}.get(verdict.verdict, "No")


def ending_answer(verdict: Verdict, sample: Simulation, census: Census | None) -> Text:
    told = capitalised(fate(verdict, sample, census))
    return Strong(f"Can a game go on for ever? {goes_on_for_ever(verdict)}."), f" {told}."


def _pickup_row(sample: Simulation, census: Census | None) -> list[Text]:
    share, mean = rounded_share(sample.endless, sample.games), sample.mean_tricks
    endless = f"{share} ({share_range(sample.interval(sample.endless))})"
    if census and census.rules == sample.rules:
        endless = f"{percent(Fraction(census.endless, census.deals))} (exact)"
    return [
        (meaning(sample.rules, "pickup"), " ", Code(sample.rules.pickup)),
        endless,
        "none ended" if mean is None else rounded(mean, margin_of(mean, sample.mean_interval)),
    ]


def verdict_section(study: Study, page: Page) -> Section:
    blocks = verdict_blocks(study.verdict, named=False)
    if witness := study.witness:
        blocks += [page.paragraph("Here is that game.", witness), replay(witness, 600, rows=10)]
    if samples := study.samples_by_pickup:
        about = (
            "The order in which the cards won go under the pile can decide whether a game ends. "
            "Each row is this page's game with one such order. A sample can miss rare loops; ",
            Code(command_line("check", study.rules.replace(bias=None), "--vary", "pickup")),
            " searches for them.",
        )
        size = f"{counted(min(sample.games for sample in samples), 'game')} for each row"
        if study.sample in samples:
            size += f", but {study.sample.games:,} for this page's own order"
        caption = (
            f"{size}. The share of endless games has its 95% interval in brackets, and the mean "
            "length is that of the games that ended."
        )
        header = ["How the cards are picked up", "Endless", "Tricks"]
        other: list[Block] = [
            page.paragraph(about, *samples, varied=["pickup", "bias"]),
            Table(header, [_pickup_row(row, study.census) for row in samples], caption, "sampled"),
        ]
        blocks.append(Section("Other ways of picking up", other))
    return Section("Does every game end?", blocks)
