"""Whether a hand is a good one: by the theorem on mixed piles, and under the visitor's rules."""

from fractions import Fraction

from drunkard import Rules, values
from drunkard.base.rounding import rounded_share
from drunkard.base.wording import counted, percent
from drunkard.games.naming import write_pile
from drunkard.questions.hand import read_hand, theorem_gives_hands
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Paragraph, Strong
from drunkard_reports.document import Block
from drunkard_reports.explorer.evidence import (
    sample_command,
    sample_of,
    too_many_cards,
    too_many_ranks,
)
from drunkard_reports.explorer.reply import Reply, Request

_THE_FAIR_GAME = (
    "That is exact for the game in which two players keep their cards in no order and draw each "
    "one blind, a coin settles ties, and they play until one has all the cards."
)


def _invitation(rules: Rules) -> Reply:
    deck = rules.deck
    best = write_pile(deck, deck.cards[::-1][: min(4, deck.size // rules.players)])
    told = "Type some cards, to see their chance against all the rest of the deck."
    return Reply(blocks=[Paragraph(told)], buttons={f"Try {best}": {"hand": best}})


def _headline(edge: Fraction, cards: int, gives_away: bool) -> str:
    usual = f"an average hand of {counted(cards, 'card')}"
    if not edge:
        return f"Just as strong as {usual}"
    if gives_away:  # "stronger" would be read as good news
        return f"{'Harder' if edge > 0 else 'Easier'} to get rid of than {usual}"
    return f"{'Stronger' if edge > 0 else 'Weaker'} than {usual}"


def good_hand(request: Request) -> Reply:
    rules, typed = request.rules, request.fields["hand"].strip()
    if refusal := too_many_cards(rules, "values") or too_many_ranks(rules, "values"):
        return refusal
    if not typed:
        return _invitation(rules)
    hand = write_pile(rules.deck, read_hand(rules, typed, None))
    strengths = {key: getattr(rules, key) for key in ("deck", "wrap", "upsets")}
    fair = Rules().replace(**strengths, winnings="mixed", tie="coin")
    valued, gives_away = values(fair, hand), rules.goal == "giveaway"
    average = Fraction(valued.cards, rules.deck.size)
    wins = (
        *("Against the rest of the deck, ", Code(hand)),
        " takes every card in " if gives_away else " wins ",
        Strong(percent(valued.share, 1)),
        f" of games, and an average hand {percent(average, 1)}. {_THE_FAIR_GAME}",
    )
    blocks: list[Block] = [Paragraph(wins, "exact")]
    commands = []
    if theorem_gives_hands(rules):
        blocks.append(Paragraph("Your rules come to the same, so it is exact for them too."))
    else:
        hands = hand + " / ..." * (rules.players - 1)
        sample = sample_of(request, hands)
        aim = ", where the aim is to lose your cards," if gives_away else ""
        told = (
            f"Under your own rules{aim} the first player, with this hand shuffled, won "
            f"{rounded_share(sample.wins[0], sample.games)} of {sample.games:,} games."
        )
        if rules.has_choices:
            told += " Every choice was made at random."
        if unfinished := sample.endless + sample.undecided:
            told += f" {unfinished:,} of the games did not end."
        blocks.append(Paragraph(told, "sampled"))
        commands.append(sample_command(sample, hands))
    lesson = {"view": "lessons", "topic": "simple-model", "worksheet": ""}
    return Reply(
        headline=_headline(valued.share - average, valued.cards, gives_away),
        blocks=blocks,
        buttons={"Read why it is exact": lesson},
        command=command_line("values", fair, deal=hand),
        more_commands=commands,
    )
