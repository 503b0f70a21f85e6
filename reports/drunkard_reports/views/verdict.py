"""A verdict on whether every game ends."""

from collections.abc import Iterable

from drunkard import Verdict, Witness
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import one_in
from drunkard.base.wording import counted
from drunkard.games.deck import Pile
from drunkard.games.naming import write_pile
from drunkard.games.war.deadlock import stops_at_a_dropout
from drunkard.questions.check.certificate import written_luck
from drunkard_proofs.prose import Caveat, Code, Items, Paragraph, Strong, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes, those_set
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import capitalised

_MOST_SHOWN = 24


def headline(verdict: Verdict) -> str:
    if verdict.verdict == "endless" and verdict.rules.has_choices:
        return "Some choices go on for ever."
    if verdict.verdict == "endless" and verdict.rules.has_chance:
        return "With a chance above zero, a game never ends."
    return {
        "ends": "Every game ends.",
        "ends-almost-surely": "Every game ends with probability 1.",
        "endless": "Some deals never end.",
        "unknown": "It is unknown whether every game ends.",
    }[verdict.verdict]


def verdict_json(verdict: Verdict) -> dict[str, object]:
    answer = attributes(verdict, "verdict method reason deal engine")
    if witness := verdict.witness:
        found = attributes(witness, "deal lead_in period")
        if not verdict.rules.deterministic:
            found |= attributes(witness, "pickup seed") | written_luck(verdict.rules, witness)
        found |= those_set(witness, "deadlock")
        answer |= {"witness": found, "stored": verdict.stored}
    if verdict.rules.has_choices:
        known = {"endless": True, "ends": False}
        answer["some_choices_endless"] = known.get(verdict.verdict)
        answer["can_always_finish"] = verdict.can_always_finish
    if verdict.verdict == "unknown":
        answer |= {"tried": verdict.tried, "confidence": CONFIDENCE}
        answer["endless_share_below"] = verdict.endless_share_below
    return answer


def _witness_text(verdict: Verdict, witness: Witness) -> Text:
    how = ""
    if witness.pickup:
        how = f" If every taker keeps to the order {witness.pickup}:"
    elif witness.seed is not None:
        how = f" With --seed {witness.seed}:"
    elif luck := _luck(verdict, witness):
        how = f" If {', and '.join(luck)}:"
    fate = f"among {counted(len(witness.trap), 'position')} with no way out"
    if witness.period:
        fate = f"at a position that comes back every {counted(witness.period, 'trick')}"
    when = f"{'after' if how else 'After'} {counted(witness.lead_in, 'trick')}"
    if witness.deadlock is None:
        return "Take the deal ", Code(witness.deal), f".{how} {when} the game is {fate}."
    why = "Those seats never run out, so the game never ends."
    if stops_at_a_dropout(verdict.rules):
        why = "Either all hold it, or two hold nothing else and always tie, so nobody runs out."
    since = when if witness.lead_in else "From the start,"
    return (
        *("Take the deal ", Code(witness.deal), f".{how} {since} two or more seats hold the rank "),
        *(Code(witness.deadlock), f", which no card in play beats. {why}"),
    )


def _luck(verdict: Verdict, witness: Witness) -> list[str]:
    def written(cards: Pile) -> str:
        return write_pile(verdict.rules.deck, cards)

    lists = {
        "the cards are gathered or shuffled in the orders": list(map(written, witness.orders)),
        "the cards drawn are": list(map(written, witness.drawn)),
        "the coin falls for": [f"seat {seat}" for seat in witness.coins],
    }
    return [f"{what} {_first_few(items)}" for what, items in lists.items() if items]


def _first_few(items: list[str]) -> str:
    return "; ".join(items if len(items) <= _MOST_SHOWN else [*items[:_MOST_SHOWN], "..."])


def _reason(verdict: Verdict, named: bool) -> str:
    if named and verdict.method in ("none", "publication"):
        return f"Verdict: {verdict.verdict}: {verdict.reason}."
    if named:
        return f"Verdict: {verdict.verdict}, by {verdict.method}: {verdict.reason}."
    if verdict.method == "sampling" and not verdict.stored:
        # The page has its share from a sample of its own, and the search's count would be a second.
        return "A search through random games found one that comes back to a position."
    return f"{capitalised(verdict.reason)}."


def verdict_blocks(verdict: Verdict, named: bool = True) -> list[Block]:
    """A page for parents leaves out the names that programs know the verdict and its method by."""
    blocks: list[Block] = [Paragraph((Strong(headline(verdict)), f" {_reason(verdict, named)}"))]
    if verdict.deal:
        blocks.append(Caveat(("This is only about games from the deal ", Code(verdict.deal))))
    if verdict.witness:
        blocks.append(Paragraph(_witness_text(verdict, verdict.witness), "exact"))
    if verdict.rules.has_choices:
        answers = {True: "yes, from every position", False: "no", None: "unknown"}
        answer = answers[verdict.can_always_finish]
        blocks.append(
            Paragraph(f"Can the players always finish, if they want to? {answer.capitalize()}.")
        )
    if verdict.tried:
        blocks.append(Items(verdict.tried))
    if rare := rarity(verdict):
        blocks.append(Paragraph(f"{rare} (sampled). That holds with {CONFIDENCE:.0%} confidence."))
    return blocks


def left_out(skipped: Iterable[str]) -> list[Block]:
    """The variants that are no game, and so have no row in a table."""
    return [Caveat(f"Left out, {reason}.") for reason in skipped]


def rarity(verdict: Verdict) -> str | None:
    """The sampled bound on endless games, rounded so that it stays true. None if it says little."""
    if not verdict.endless_share_below or (games := one_in(verdict.endless_share_below)) < 2:
        return None
    return f"Fewer than 1 game in {games:,} goes on for ever"


register(Verdict, View(verdict_json, verdict_blocks))
