"""The four answers that the page opens with, from as much work as a browser can do."""

from dataclasses import replace
from functools import lru_cache

from drunkard import Rules, Simulation, Verdict, check, simulate, values
from drunkard.base import limits
from drunkard.base.wording import counted
from drunkard.questions.study import Summary, witness_game
from drunkard.questions.wrap_effect import both_ways, cured_deal
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Paragraph
from drunkard_reports.chapters.card_values import (
    THE_MODEL,
    best_card,
    values_figure,
    values_in_words,
)
from drunkard_reports.chapters.endings import fate, goes_on_for_ever
from drunkard_reports.chapters.lengths import length_figure, length_in_words
from drunkard_reports.chapters.wrap import AIM, how_it_breaks_a_loop, with_and_without
from drunkard_reports.document import Block
from drunkard_reports.explorer.reply import Fields, Reply, Request, too_large
from drunkard_reports.views.page import Page
from drunkard_reports.views.play import game_sentence
from drunkard_reports.views.rules import capitalised, meaning, pile_order
from drunkard_reports.views.simulation import length_sentence, outcome_table, sample_caveats
from drunkard_reports.views.values import model_caveats, values_table
from drunkard_reports.views.verdict import verdict_blocks

_MOST_GAMES, _GAMES_TIMES_SQUARED_CARDS = 1000, 420_000
_NO_FULL_SEARCH = Paragraph("A longer search is too much for a browser.")
_LUCK = "wherever the game stands, some run of luck leads to an end. Sooner or later it comes."
_WHY_IT_ENDS = {
    ("ends", "exhaustion"): "The computer followed every possible game to its end.",
    ("ends-almost-surely", "exhaustion"): f"The computer tried every position, and {_LUCK}",
    ("ends-almost-surely", "theorem"): f"A theorem shows that, under these rules, {_LUCK}",
}


def _one_digit(number: float) -> int:
    return int(float(f"{number:.0e}"))


@lru_cache(maxsize=16)
def _sample(request: Request) -> Simulation:
    """A game's length grows as the square of the deck. The size of a sample never goes by time."""
    rules, square = request.rules, request.rules.deck.size**2
    games = min(_MOST_GAMES, _one_digit(_GAMES_TIMES_SQUARED_CARDS / square))
    games *= request.sample_factor
    doing = f"Playing {counted(games, 'game')}"
    return simulate(
        rules,
        games=games,
        max_tricks=min(limits.BROWSER_TRICKS, max(1000, _one_digit(4 * square))),
        progress=lambda done, chunks: request.report(doing, done, chunks),
    )


@lru_cache(maxsize=16)
def _verdict(request: Request) -> Verdict:
    def checked(deal: str | None) -> Verdict:
        request.report("Looking for an endless game, or a proof that there is none", 0, 0)
        return check(request.rules, deal, budget=request.seconds)

    seen, verdict = _sample(request).endless_example, checked(None)
    # On a slow device the search may not get as far as the sample did.
    if verdict.verdict == "unknown" and seen and (found := checked(seen)).verdict == "endless":
        return found
    return verdict


def _too_many_cards(rules: Rules, command: str) -> Reply | None:
    if rules.deck.size <= (most := limits.BROWSER_SAMPLED_CARDS):
        return None
    reason = f"this page samples games of up to {most} cards, and the deck has {rules.deck.size:,}"
    return too_large(reason, command_line(command, rules))


def too_many_ranks(rules: Rules, command: str) -> Reply | None:
    if (ranks := len(rules.deck.ranks)) <= (most := limits.BROWSER_RANKS):
        return None
    reason = f"this page takes up to {most} different ranks, and the deck has {ranks:,}"
    return too_large(reason, command_line(command, rules))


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


def length(request: Request) -> Reply:
    if refusal := _too_many_cards(request.rules, "simulate"):
        return refusal
    sample = _sample(request)
    size = ["--games", str(sample.games), "--max-tricks", str(sample.max_tricks)]
    blocks: list[Block] = [Paragraph(length_in_words(sample), "sampled")]
    headline = ""
    if sample.lengths:
        headline = f"About {counted(sample.percentiles[50], 'trick')}"
        if sample.endless or sample.undecided:
            headline += ", if it ends"
        blocks.append(length_figure(sample))
    return Reply(
        headline=headline,
        blocks=blocks,
        folded={
            "Who won, and how sure is this?": [
                outcome_table(sample),
                Paragraph(length_sentence(sample), "sampled"),
                *sample_caveats(sample),
            ]
        },
        command=command_line("simulate", request.rules, *size),
    )


def _why(verdict: Verdict) -> tuple[list[Block], dict[str, Fields]]:
    """The reason in plain words, and a button that leads to more."""
    if verdict.verdict == "unknown":
        return [_NO_FULL_SEARCH], {}
    if verdict.verdict != "endless":
        told = _WHY_IT_ENDS.get((verdict.verdict, verdict.method), "A theorem covers these rules.")
        topic = "always-ends" if verdict.verdict == "ends" else "random-pickup"
        lesson = {"view": "lessons", "topic": topic, "worksheet": ""}
        return [Paragraph(told, "exact")], {"Read how such a proof goes": lesson}
    if (witness := verdict.witness) is None:
        return [], {}
    deal = Paragraph((f"Here is such a deal, {pile_order(verdict.rules)}: ", Code(witness.deal)))
    if witness.deadlock is not None and not witness.lead_in:
        kept = (
            "No card in play beats the rank ",
            Code(witness.deadlock),
            ", and tied cards are taken back. So those who hold it never run out of cards.",
        )
        return [deal, Paragraph(kept, "exact")], {}
    if witness.period is None or (game := witness_game(verdict)) is None:
        return [deal], {}
    watch = {"view": "watch", "deal": game.deal, "seed": str(game.seed or 0)}
    how = ""
    if game.rules != verdict.rules:
        watch["pickup"] = game.rules.pickup
        how = f"The players keep to one order. {meaning(game.rules, 'pickup')}"
    elif game.seed is not None:
        how = "Luck has a part in it, and this is one way that it can go."
    loop = "From the same piles the same tricks must follow, again and again."
    return [
        deal,
        Paragraph(f"{how} {game_sentence(game)} {loop}".lstrip(), "exact"),
    ], {"Watch it go round": watch}


def ending(request: Request) -> Reply:
    if refusal := _too_many_cards(request.rules, "check"):
        return refusal
    verdict = _verdict(request)
    told = capitalised(fate(verdict, _sample(request)))
    why, buttons = _why(verdict)
    return Reply(
        headline=goes_on_for_ever(verdict),
        blocks=[Paragraph(f"{told}."), *why],
        buttons=buttons,
        folded={"How was that checked?": verdict_blocks(verdict, named=False)},
        command=command_line("check", request.rules),
        too_large=verdict.verdict == "unknown",
    )


def wrap(request: Request) -> Reply:
    rules = request.rules
    if len(rules.deck.ranks) < 3:
        return Reply(blocks=[Paragraph(with_and_without(None))])
    compare = "check --vary wrap"
    if refusal := _too_many_cards(rules, compare) or too_many_ranks(rules, compare):
        return refusal

    def summary(way: Rules) -> Summary:
        asked = replace(request, rules=way)
        return Summary(values(way), _verdict(asked), _sample(asked))

    ways = both_ways(summary, rules)
    example = how_it_breaks_a_loop(cured_deal(rules), Page(rules, names_switches=False))
    unknown = any(way.verdict.verdict == "unknown" for way in ways)
    blocks: list[Block] = [Paragraph(f"{AIM} {with_and_without(ways)}")]
    if unknown:
        blocks.append(_NO_FULL_SEARCH)
    return Reply(
        blocks=blocks,
        buttons={"Try it with a few cards": {"view": "map"}},
        folded={"How does it break a loop?": example},
        command=command_line(compare, rules),
        too_large=unknown,
    )
