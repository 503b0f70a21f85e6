"""What each card is worth, and what the rule "six beats ace" does."""

from dataclasses import replace

from drunkard import Rules, values
from drunkard.questions.study import Summary
from drunkard.questions.wrap_effect import both_ways, cured_deal
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Paragraph
from drunkard_reports.chapters.card_values import (
    THE_MODEL,
    best_card,
    values_figure,
    values_in_words,
)
from drunkard_reports.chapters.wrap import AIM, how_it_breaks_a_loop, with_and_without
from drunkard_reports.document import Block
from drunkard_reports.explorer.evidence import (
    sample_command,
    sample_of,
    too_many_cards,
    too_many_ranks,
    verdict_of,
)
from drunkard_reports.explorer.reply import Reply, Request
from drunkard_reports.views.page import Page
from drunkard_reports.views.values import model_caveats, values_table


def worth(request: Request) -> Reply:
    rules = request.rules
    if refusal := too_many_ranks(rules, "values"):
        return refusal
    model = values(rules)
    best, value = best_card(model)
    how: list[Block] = [Paragraph(THE_MODEL), *model_caveats(rules), values_table(model)]
    return Reply(
        headline=f"{best}: {value} cards" if model.above_one else "All the same",
        blocks=[Paragraph(values_in_words(model)), values_figure(model)],
        folded={"How is that worked out?": how},
        command=command_line("values", rules),
    )


def wrap(request: Request) -> Reply:
    rules = request.rules
    if len(rules.deck.ranks) < 3:
        return Reply(blocks=[Paragraph(with_and_without(None))])
    compare = "check --vary wrap"
    if refusal := too_many_cards(rules, compare) or too_many_ranks(rules, compare):
        return refusal

    def summary(way: Rules) -> Summary:
        asked = replace(request, rules=way)
        return Summary(values(way), verdict_of(asked), sample_of(asked))

    ways = both_ways(summary, rules)
    example = how_it_breaks_a_loop(cured_deal(rules), Page(rules, names_switches=False))
    return Reply(
        blocks=[Paragraph(f"{AIM} {with_and_without(ways)}")],
        buttons={"Try it with a few cards": {"view": "map"}},
        folded={"How does it break a loop?": example},
        command=command_line(compare, rules),
        more_commands=[sample_command(way.sample) for way in ways],
        too_large=any(way.verdict.verdict == "unknown" for way in ways),
    )
