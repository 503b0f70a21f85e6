from drunkard import Census, Rules, census, play, values
from drunkard.base.wording import counted
from drunkard.games.dealing import all_deals, count_deals
from drunkard.games.naming import deck_phrase, rank_title
from drunkard.games.war.trick import beats
from drunkard.questions.small_games import few_card_deck, for_two, without_chance
from drunkard.questions.wrap_effect import BothWays, both_ways, cured_deal
from drunkard_proofs.claim import Claim
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import Checks, Hypotheses, Lesson, Part, claim, say, words
from drunkard_proofs.lessons.small_cases import checkable, fate
from drunkard_proofs.prose import Code, Table, Text

_MOST_DEALS_COUNTED = 5040


def _every_deal(rules: Rules, about: str) -> list[Part]:
    ways = rules.replace(wrap=False), rules.replace(wrap=True)
    games = [[play(way, start) for way in ways] for start in all_deals(rules)]
    rows: list[list[Text]] = [[Code(pair[0].deal), *map(fate, pair)] for pair in games]
    return [
        Claim(about, [game for pair in games for game in pair], varied=["wrap"]),
        Table(["Deal", "Without wrap", "With wrap"], rows, "All six deals.", "exact", "lll"),
    ]


def _counted_near(rules: Rules) -> Claim:
    """A count of the reader's own deck, if it is small."""
    near = without_chance(rules)
    if count_deals(near) > _MOST_DEALS_COUNTED:
        near = for_two(near, "6x1")
    without, wrapped = counts = both_ways(census, near)
    told = words(
        f"Of the {without.deals:,} deals of @, {without.endless:,} are endless without wrap and "
        f"{wrapped.endless:,} with it. For a deck too large to count, @ samples both ways.",
        deck_phrase(near.deck),
        Code(command_line("report", rules)),
    )
    return Claim(told, counts, varied=["wrap"])


def _check_the_claim(rules: Rules, checks: Checks) -> None:
    five = for_two(without_chance(rules), "5x1", wrap=False)
    kept = all(
        (4 in trick.before.piles[0]) == (4 in trick.after.piles[0])
        for start in all_deals(five)
        for trick in play(five, start).trace()
    )
    checks.that(kept, "The highest of five cards never changes hands, in any game.", five)
    without, wrapped = both_ways(values, checkable(rules))
    deck = without.rules.deck
    *lower, top = without.values.values()
    checks.that(
        not any(lower) and top * deck.copies[-1] == deck.size,
        f"Without wrap, the highest rank of {deck_phrase(deck)} is worth {top} and the others 0.",
        without,
        varied=["wrap", "players", "extra"],
    )
    ranks = range(len(deck.ranks))
    beatable = all(any(beats(wrapped.rules, other, rank) for other in ranks) for rank in ranks)
    checks.that(
        beatable and min(wrapped.values.values()) > 0,
        "With wrap, every rank can be beaten and has a value above 0.",
        wrapped,
        varied=["wrap", "players", "extra"],
    )


def _check_counts(helps: BothWays[Census], harms: BothWays[Census], checks: Checks) -> None:
    checks.that(
        helps.without.endless and not helps.with_wrap.endless,
        f"In the first table, wrap removes all {helps.without.endless} endless deals.",
        *helps,
        varied=["wrap"],
    )
    checks.that(
        harms.with_wrap.endless and not harms.without.endless,
        f"In the second, wrap makes {harms.with_wrap.endless}, where there were none.",
        *harms,
        varied=["wrap"],
    )


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks = Hypotheses(rules), Checks()
    fit.need(len(rules.deck.ranks) >= 3, "the deck has fewer than three ranks", deck=36)
    fit.need(
        rules.after_out == "continue" or rules.players == 2 or rules.goal == "giveaway",
        "the cards are dealt again when a player drops out, which can take any card from its "
        "holder",
        after_out="continue",
    )
    fit.need(not fit.rules.upsets, "there are upsets besides wrap", upsets=None)
    rules = fit.rules
    lowest, highest = (rank_title(rules.deck, rules.deck.ranks[end]) for end in (0, -1))
    _check_the_claim(rules, checks)
    three = for_two(without_chance(rules), few_card_deck(rules.deck, 3))
    helped, harmed = three.replace(pickup="loser"), three.replace(pickup="winner")
    harms = both_ways(census, harmed)
    _check_counts(both_ways(census, helped), harms, checks)
    loop, cured = cured_deal(rules)
    back = f"a position comes back every {counted(loop.period or 0, 'trick')}"
    lost = play(Rules().replace(wrap=False), "6 A 7 / 6 7 8")
    checks.that(lost.winner == 2, "In the last game below, the holder of the Ace loses it.", lost)

    return Lesson(
        rules=rules,
        unmet=fit.unmet,
        question=(
            f"Folklore says that the lowest card must beat the highest, or the game may never end. "
            f"In this deck, {lowest} would beat {highest}. We call that rule wrap. What does it "
            "really do?"
        ),
        case=[
            claim(
                f"Deal @, top card first. Without wrap, {back}:",
                Code(loop.deal),
                of=[loop, cured],
                varied=["wrap"],
            ),
            loop,
            say("With wrap, @ can take @, and the same deal ends:", lowest, highest),
            cured,
        ],
        claim=[
            say(
                "(a) Without wrap, if all cards differ and are dealt only once, the holder of the "
                "highest never loses it; and for any deck the one-battle model gives all the value "
                "to the highest rank."
            ),
            say("(b) With wrap no card is safe, and every rank has a value above 0."),
            say(
                "(c) The rule can remove every loop, but it can also make loops: it is neither "
                "necessary nor sufficient for every game to end."
            ),
        ],
        argument=[
            "If all cards differ there is no tie, so every card is laid face up. Without wrap the "
            "highest wins each battle that it enters, and returns to its owner with the table. "
            "Only a new deal could take it away.",
            words(
                "The lesson on the limit defines the matrix $M$ of one battle, and shows that the "
                "values are the only solution of $Mv = v$ in which a deck of $N$ cards is worth "
                "$N$. Without wrap, try the value $N / c$ for each of the $c$ highest cards, and 0 "
                "for all others. No other rank ever gains a highest card, and a highest card never "
                "loses, so on average it stays exactly one highest card. Thus $Mv = v$, and the "
                "deck is worth $N$. That proves (a)."
            ),
            "With wrap the highest rank loses to the lowest, and every other rank loses to the "
            "next one up, since there are at least three ranks.",
            words(
                "No value is negative, being a limit of expected numbers of cards. If one rank had "
                "the value 0, its row of $Mv = v$ would force the value 0 on every rank that it "
                "beats. Going down rank by rank, and from the lowest to the highest, all values "
                "would be 0. But the deck is worth $N$. That proves (b)."
            ),
            "For (c), play the six deals of three cards, as in the two tables below. In the first, "
            "wrap removes every loop.",
            "In the second, every game ends without wrap, so the rule is not necessary, and some "
            "games are endless with it, so it is not sufficient. No deck is smaller, because wrap "
            "needs three ranks.",
        ],
        after_argument=[
            *_every_deal(helped, "Here wrap helps."),
            *_every_deal(harmed, "Here it harms."),
            _counted_near(rules),
        ],
        verified=checks.passed,
        limits=[
            Claim(
                "Step 1 needs every card to be laid face up. Once there are disputes, even a lone "
                "highest card can be lost face down, as the Ace is here.",
                [lost],
            ),
            lost,
        ],
        exercises=[
            (
                claim(
                    "Deal @, and write down the piles after each trick, until you can tell "
                    "how the game goes on.",
                    Code(loop.deal),
                    of=[loop],
                ),
                f"It never ends: {back}.",
            ),
            (
                Claim("Play the same deal again with one change. What happens?", [cured]),
                f"The game ends: {fate(cured)}.",
            ),
            (
                Claim(
                    f"Play each of the six deals of two cards against one, first with the higher "
                    f"rank always winning, and then with {lowest} beating {highest}. How many "
                    "are endless each way?",
                    harms,
                    varied=["wrap"],
                ),
                f"{harms.without.endless} the first way, and {harms.with_wrap.endless} the second. "
                "So the rule is neither necessary nor sufficient for every game to end.",
            ),
            (
                "Let the higher rank always win. Can the holder of a lone highest card lose it, "
                "if some other cards are equal and a tie starts a dispute?",
                claim("Yes, face down in a dispute, as in @.", Code(lost.deal), of=[lost]),
            ),
        ],
    )
