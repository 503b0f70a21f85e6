"""The answer to a user's own question."""

from dataclasses import asdict
from fractions import Fraction

from drunkard import Answer, CardGame, Example, Interval
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import rounded_share, share_range
from drunkard.base.wording import counted, percent
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Caveat, Code, Items, Paragraph, Span, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes, those_set
from drunkard_reports.views.odds import number_cells
from drunkard_reports.views.registry import View, register

_LONGEST_FRACTION = 60


def answer_json(result: Answer) -> dict[str, object]:
    answer = attributes(result, "chance basis deal reach avoid within engine")
    answer |= those_set(result, "games happened undecided seed max_tricks")
    if result.games:
        answer["confidence"] = CONFIDENCE
    example = result.example and asdict(result.example)
    if example and not example["path"]:
        del example["path"]
    return answer | {"example": example}


def _joined(conditions: tuple[str, ...], word: str) -> list[Span]:
    spans: list[Span] = [span for text in conditions for span in (word, Code(text))]
    return spans[1:]


def _question(result: Answer) -> tuple[Span, ...]:
    start = "a random deal" if isinstance(result.rules, CardGame) else "the start"
    words: list[Span] = ["From the deal ", Code(result.deal)] if result.deal else [f"From {start}"]
    words.append(", what is the chance ")
    if result.reach == ("over",):
        words.append("that the game ends")
    else:
        words += ["of reaching ", *_joined(result.reach, " and then ")]
    if result.within is not None:
        words.append(f" within {counted(result.within, 'trick')}")
    if result.avoid:
        words += [", never meeting ", *_joined(result.avoid, " or "), " on the way"]
    return (*words, "?")


def _chance_table(result: Answer) -> Table:
    chance, remarks = result.chance, ""
    if result.max_tricks:
        some = f"{result.undecided:,} of the" if result.undecided else "Some"
        remarks = f" {some} games settled nothing in {counted(result.max_tricks, 'trick')}; "
        remarks += "the range holds whatever they would go on to do."
    if isinstance(chance, Interval):
        games, happened = result.games or 1, result.happened or 0
        header = ["Games", "Share", f"{CONFIDENCE:.0%} interval"]
        cells: list[Text] = [f"{happened:,}", rounded_share(happened, games)]
        cells.append(share_range(chance))
        remarks = f" {counted(games, 'game')}, seed {result.seed}.{remarks}"
    elif isinstance(chance, Fraction):
        header, cells = ["Chance", "Fraction"], [percent(chance, 4), "see --json"]
        if chance.denominator < 10 ** (_LONGEST_FRACTION // 2):
            cells[1] = str(chance)
        if 0 < chance < Fraction(1, 10**6):
            cells[0] = f"1 in {round(1 / chance):,}"
    else:
        header, cells = ["At least", "At most"], number_cells(chance)
    caption = (*_question(result), f"{remarks} Engine: {result.engine}.")
    return Table(["", *header], [["It happens", *cells]], caption, result.basis)


def _example_blocks(result: Answer, example: Example) -> list[Block]:
    met: list[Text] = [
        (
            f"After trick {tricks:,}, " if tricks else "At the deal, ",
            *(("the game is over: ",) if text == "over" else (Code(text), " holds: ")),
            Code(position),
        )
        for text, tricks, position in zip(
            result.reach, example.met_after, example.positions, strict=True
        )
    ]
    blocks: list[Block] = [
        Paragraph(("It happens in a game from ", Code(example.deal))),
        Items(met),
    ]
    if example.shortest and example.met_after[-1]:
        blocks.append(Paragraph("In no game does it happen after fewer tricks.", "exact"))
    if example.path:
        rare = (
            "The game is too rare for a seed to be found. These are its positions, trick by trick:"
        )
        return [*blocks, Paragraph(rare), Items(list(map(Code, example.path)), numbered=True)]
    seed = [] if example.seed is None else ["--seed", str(example.seed)]
    replay = command_line("play", result.rules, *seed, "--full", deal=example.deal)
    return [*blocks, Paragraph(("To see that game: ", Code(replay)))]


def answer_blocks(result: Answer) -> list[Block]:
    blocks: list[Block] = [_chance_table(result)]
    if result.example:
        return blocks + _example_blocks(result, result.example)
    if result.basis == "exact":
        return [*blocks, Paragraph("There is no such game.", "exact")]
    return [*blocks, Caveat("No such game was seen, which does not prove that there is none.")]


register(Answer, View(answer_json, answer_blocks))
