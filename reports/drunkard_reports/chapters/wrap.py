"""The part of the report on why six beats ace."""

from functools import partial

from drunkard import Census, Deck, Game, Interval, Rules, Trick
from drunkard.base.wording import counted, decimal
from drunkard.questions.play import tricks_played
from drunkard.questions.small_games import is_endless
from drunkard.questions.study import Study, Summary
from drunkard.questions.wrap_effect import BothWays, WrapEffect
from drunkard_proofs.prose import Code, Paragraph, Strong, Table, Text
from drunkard_reports.chapters.endings import endless_share, fate
from drunkard_reports.document import Block, Figure, Section
from drunkard_reports.figures.card_rows import Row, draw_card_rows
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import end_ranks, wrap_name
from drunkard_reports.views.trace import replay

_MOST_TRICKS_DRAWN = 12
_WRAP = ["wrap"]
AIM = "The rule is meant to break loops, by letting the highest card be taken."


def _upset_wraps(rules: Rules) -> bool:
    return (rules.deck.ranks[0], rules.deck.ranks[-1]) in (rules.upsets or ())


def _has_the_rule(rules: Rules) -> bool:
    return rules.wrap or _upset_wraps(rules)


def _title(study: Study) -> str:
    name = wrap_name(study.rules.deck)
    return f"Why {name}" if _has_the_rule(study.rules) else f"What if {name}"


def _conclusion(ways: BothWays[Summary]) -> str:
    without, wrapped = (way.verdict.verdict.removesuffix("-almost-surely") for way in ways)
    if without == wrapped == "endless" and not ways.without.verdict.rules.has_choices:
        before, after = (way.sample.intervals["endless"] for way in ways)
        if isinstance(before, Interval) and isinstance(after, Interval):
            if after.high < before.low:
                return "So here the rule makes endless games rarer, but does not stop them."
            if after.low > before.high:
                return "So here the rule makes endless games more common."
    return {
        ("endless", "endless"): "So here the rule does not stop endless games.",
        ("endless", "ends"): "So here the rule is what makes every game end.",
        ("ends", "ends"): "So this game does not need the rule in order to end.",
        ("ends", "endless"): "So here the rule causes the endless games.",
        ("ends", "unknown"): "So this game does not need the rule in order to end.",
        ("unknown", "ends"): "So it is open whether this game needs the rule in order to end.",
        ("unknown", "endless"): "So here the rule does not stop endless games.",
    }.get((without, wrapped), "So it is open whether the rule makes every game end here.")


def with_and_without(ways: BothWays[Summary] | None) -> str:
    if ways is None:
        return "This deck has fewer than three ranks, so it cannot have the rule."
    rules = ways.without.verdict.rules
    if _upset_wraps(rules):
        lowest, highest = end_ranks(rules.deck)
        return f"In this game {lowest} beats {highest} by an upset, so the switch adds nothing."
    without, wrapped = (fate(way.verdict, way.sample, way.census) for way in ways)
    if all(way.verdict.verdict == "endless" and way.sample.endless for way in ways):
        share = endless_share(ways.with_wrap.sample, ways.with_wrap.census)
        wrapped = f"that still happens ({share})"
    elif wrapped == without:
        wrapped = "the same is true"
    return f"Without the rule, {without}. With it, {wrapped}. {_conclusion(ways)}"


def wrap_answer(study: Study) -> Text:
    return Strong(f"{_title(study)}?"), f" {AIM} {with_and_without(study.both_ways)}"


def trick_row(deck: Deck, trick: Trick) -> Row:
    names, battle = deck.ranks, dict(trick.battles[0])
    won = battle.pop(trick.taker or 0)
    [lost] = battle.values()
    piles = [[names[card] for card in pile] for pile in trick.before.piles]
    return Row(piles, f"{names[won]} takes {names[lost]}", stressed=won < lost)


def _card_by_card(game: Game) -> Block:
    """A game of two with different cards, so that each trick is one battle."""
    if tricks_played(game) > _MOST_TRICKS_DRAWN:
        return replay(game)
    deck, tricks = game.rules.deck, list(game.trace())
    rows = [trick_row(deck, trick) for trick in tricks]
    story = "; ".join(row.remark for row in rows)
    end = "the same again" if is_endless(game) else f"seat {game.winner} wins"
    rows.append(Row([[deck.ranks[card] for card in pile] for pile in tricks[-1].after.piles], end))
    caption = f"Each row is the two piles, with the top card marked. In turn: {story}; {end}."
    return Figure(partial(draw_card_rows, rows, game.lead_in), caption, "exact")


def how_it_breaks_a_loop(games: BothWays[Game], page: Page) -> list[Block]:
    loop, cured = games
    lowest, highest = end_ranks(loop.rules.deck)
    meeting = next(
        number
        for number, trick in enumerate(cured.trace(), 1)
        if trick_row(cured.rules.deck, trick).stressed
    )
    deal = (
        "Give two players a few cards, ",
        Code(loop.deal),
        f", top card first, and let the higher card always win. Nothing can take {highest}, so "
        "its owner never runs out of cards. But the other player keeps winning cards back, and "
        f"the same piles return every {counted(loop.period or 0, 'trick')}. From the same piles "
        "the same tricks must follow, so this game never ends.",
    )
    again = (
        f"Now let {lowest} beat {highest}, and play the same deal. In trick {meeting} the two "
        f"meet, {highest} changes hands, and the game ends after "
        f"{counted(cured.tricks or 0, 'trick')}."
    )
    return [
        page.paragraph(deal, loop, varied=_WRAP),
        _card_by_card(loop),
        page.paragraph(again, cured, varied=_WRAP),
        _card_by_card(cured),
    ]


def _what_it_does(effect: WrapEffect, page: Page) -> list[Block]:
    without, loop = effect.uncured
    lowest, highest = end_ranks(loop.rules.deck)
    always = (
        Strong("It always makes every card beatable."),
        f" Without it, {highest} wins against every other rank, and {lowest} against none. With "
        "it, every rank can be taken by some other, and can take some other.",
    )
    otherwise = (
        "It is endless without the rule too."
        if is_endless(without)
        else (f"Without the rule it ends after {counted(without.tricks or 0, 'trick')}.")
    )
    limit = (
        Strong("It does not always end the game."),
        " With the rule, a game of just a few cards, ",
        Code(loop.deal),
        f", goes round every {counted(loop.period or 0, 'trick')}, for ever. {otherwise}",
    )
    blocks: list[Block] = [
        page.paragraph(always, effect.cured.with_wrap.rules, varied=[*_WRAP, "pickup", "players"]),
        page.paragraph(limit, without, loop, varied=_WRAP),
        _card_by_card(loop),
        Paragraph(
            "Counting every deal of some tiny decks shows that the rule is neither necessary nor "
            "sufficient for every game to end. Some decks have no endless deal without it, some "
            "have one with it, and much depends on how the cards are picked up."
        ),
    ]
    for pairs in effect.censuses:
        every = [census for pair in pairs for census in pair]
        caption = page.paragraph("Endless deals.", *every, varied=[*_WRAP, "deck", "extra"]).text
        header = ["Cards", "Deals", "Without the rule", "With it"]
        blocks.append(Table(header, list(map(_census_row, pairs)), caption, "exact"))
    return blocks


def _census_row(pair: BothWays[Census]) -> list[Text]:
    deck = pair.without.rules.deck
    cards = f"{deck.size} different" if deck.distinct else f"{len(deck.ranks)} pairs"
    return [cards, f"{pair.without.deals:,}", *(f"{census.endless:,}" for census in pair)]


def _own_deck(study: Study, page: Page) -> list[Block]:
    if (ways := study.both_ways) is None or _upset_wraps(study.rules):
        return [Paragraph(with_and_without(ways))]
    rows: list[list[Text]] = [
        [rank, *(decimal(way.values.values[rank]) for way in ways)] for rank in study.values.ranks
    ]
    answers = [answer for way in ways for answer in (way.values, way.verdict, way.sample)]
    return [
        page.paragraph(with_and_without(ways), *answers, varied=_WRAP),
        Table(
            ["Rank", "Without the rule", "With it"],
            rows,
            "What each card is worth both ways, in the model that is explained below.",
            "exact",
        ),
    ]


def _all_games(effect: WrapEffect, page: Page) -> Section:
    about = "Here the rule removes every loop, as the graphs of all positions show."
    graphs = [
        Figure(partial(draw_state_graph, states), caption, "exact")
        for states, caption in zip(effect.graphs, ["Without the rule.", "With it."], strict=True)
    ]
    cards = effect.graphs.without.graph["rules"].deck.size
    intro = page.paragraph(about, *effect.graphs, varied=_WRAP)
    return Section(f"Every game of {cards} cards", [intro, *graphs])


def wrap_section(study: Study, page: Page) -> Section:
    effect, rules = study.wrap_effect, study.rules
    has_it = _has_the_rule(rules)
    folklore = (
        "Folklore says that the lowest card must beat the highest, or the game may never end. "
        f"This page's game {'has' if has_it else 'does not have'} that rule, whose switch is "
        "called ",
        Code("wrap"),
        ".",
    )
    return Section(
        _title(study) if has_it else f"{_title(study)}?",
        [
            Paragraph(folklore),
            Section("How it breaks a loop", how_it_breaks_a_loop(effect.cured, page)),
            Section("What it does, and what it does not", _what_it_does(effect, page)),
            _all_games(effect, page),
            Section("For this deck", _own_deck(study, page)),
        ],
    )
