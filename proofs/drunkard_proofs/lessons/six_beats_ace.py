"""The rule "six beats ace", as 45 minutes with real cards for a class of 12-year-olds."""

from itertools import islice

from drunkard import Rules, Simulation, play
from drunkard.base.wording import listed
from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.war.theorems import coverage
from drunkard.questions.play import tricks_played
from drunkard.questions.small_games import is_endless
from drunkard.questions.wrap_effect import BothWays
from drunkard_proofs.claim import Claim, Said
from drunkard_proofs.lessons.endless_shares import (
    endless_share,
    sampled,
    shares_table,
    under_own_rules,
)
from drunkard_proofs.lessons.experiment import (
    CARDS,
    DEALS,
    MOST_TRICKS,
    Experiment,
    exercises,
    experiment,
)
from drunkard_proofs.lessons.lesson import Checks, Lesson, Part, claim, link, say, words
from drunkard_proofs.lessons.small_cases import fate
from drunkard_proofs.prose import Code, Table

_SECONDS_FOR_A_TRICK = 15
_STAGES = [
    (4, "Ask who has played a game that would not end. Show one trick, and how it is picked up."),
    (6, "Exercise 1: pairs play four cards, and see the deal come back."),
    (3, "Exercise 2: agree as a class why that game can never end."),
    (15, "Exercise 3: give each pair one set of deals. Pairs with the same set compare rows."),
    (5, "Exercise 4: pairs play their deals again, and scoop up each trick anyhow."),
    (5, "Exercise 5: fill in the tally sheet on the board."),
    (7, "Exercise 6: turn to the whole deck, and sum up. Exercise 7 is for quick pairs, or home."),
]


def _plan(plan: Experiment) -> list[Part]:
    rows, start = [], 0
    for minutes, activity in _STAGES:
        rows.append([f"{start} to {start + minutes}", activity])
        start += minutes
    return [
        say(
            f"This takes {start} minutes, is meant for pupils of about 12, and needs only counting "
            "and percentages. Each pair of pupils needs a pencil, a copy of the worksheet below, "
            f"and {CARDS} cards of any suits: @. The answers follow the worksheet. All pairs need "
            "the same sheet number, since they fill in one tally sheet together.",
            listed(list(plan.rules.deck.ranks)),
        ),
        Table(["Minutes", "What happens"], rows, "The plan.", align="ll"),
        say(
            f"The times allow about {_SECONDS_FOR_A_TRICK} seconds to play a trick and write it "
            f"down. No game of exercise 3 needs more than {MOST_TRICKS} tricks, and each set of "
            "deals has one endless game. Watch for one slip: seat 1's card goes under first, even "
            "when seat 2 has won the trick. A game of exercise 4 is quicker to play, but luck can "
            "make it long. If time runs out, it is unfinished, and not endless: take the result of "
            "another pair."
        ),
    ]


def _claim(samples: BothWays[Simulation[Rules]]) -> list[Part]:
    without, with_rule = map(endless_share, samples)
    return [
        Claim(
            "When the cards are picked up in order, the rule helps a lot, but it is no cure. In "
            f"{samples.without.games:,} shuffled deals of the 36-card deck, where the Six beats "
            f"the Ace, it cuts endless games from {without} to {with_rule}.",
            samples,
            ["wrap"],
            "sampled",
        ),
        Claim(
            "When the cards of each trick are scooped up anyhow, so that every order is as likely "
            "as any other, the rule is not needed. The game then ends with probability 1, with "
            "the rule or without it.",
            [sample.rules.replace(pickup="random") for sample in samples],
            ["wrap", "pickup"],
            "exact",
        ),
    ]


def _argument(plan: Experiment) -> list[Said]:
    without, with_rule = plan.counts
    return [
        words(
            "If the cards are picked up in order, nothing is left to luck. So once a position "
            "comes back, the same tricks follow again, and the game is endless. The lesson @ "
            "says this with more care.",
            link("loop"),
        ),
        f"Take cards that all differ. Without the rule, {plan.highest} wins every trick that it is "
        "in, so its owner can never lose. The other player can only lose, or hang on for ever. "
        f"With the rule no card is safe, since {plan.lowest} can take {plan.highest}.",
        Claim(
            f"That does not say how often games end, so we count. The {CARDS} cards of the "
            f"experiment can be dealt in {without.deals} ways. A computer played them all: "
            f"{without.endless} are endless without the rule, and {with_rule.endless} with it.",
            plan.counts,
            ["wrap", "deck"],
        ),
        "A whole deck has far too many deals to play them all. So the computer shuffled it many "
        "times, and played each deal until it ended or a position came back. The table below "
        "has the result.",
        words(
            "If the cards are scooped up anyhow, a position that comes back need not be followed "
            "by the same tricks. From every position some lucky run of scoops ends the game, and "
            "sooner or later such a run comes. The lesson @ proves this for older pupils, and @ "
            "finds how long it takes if all cards differ.",
            link("random-pickup"),
            link("gamblers-ruin"),
        ),
    ]


def _verify(plan: Experiment, samples: BothWays[Simulation[Rules]], checks: Checks) -> None:
    top = plan.rules.deck.cards[-1]
    checks.that(
        all(
            (top in trick.before.piles[0]) == (top in trick.after.piles[0])
            for game, _ in plan.deals
            for trick in islice(game.trace(), tricks_played(game))
        ),
        f"Without the rule, {plan.highest} never changes hands in the {DEALS} deals of exercise 3.",
    )
    checks.that(
        all(tricks_played(game) <= MOST_TRICKS and (game.lead_in or 0) < 3 for game in plan.games),
        f"Each of their games ends within {MOST_TRICKS} tricks, or is by then back at one of its "
        "first three positions.",
    )
    checks.that(
        is_endless(plan.spoiled.with_wrap) and not is_endless(plan.spoiled.without),
        "The deal of exercise 7 is endless with the rule, and only with it.",
    )
    without, with_rule = (sample.interval(sample.endless) for sample in samples)
    checks.that(
        0 < with_rule.low <= with_rule.high < without.low,
        "For the 36-card deck, the whole range with the rule lies above 0, and below the range "
        "without it.",
    )
    scooped = [plan.rules, *(sample.rules for sample in samples)]
    checks.that(
        all(coverage(rules.replace(pickup="random")).applies for rules in scooped),
        "The proof about scooping covers the six cards, and the 36-card deck both ways.",
    )


def build(rules: Rules, seed: int) -> Lesson:
    """The class plays one simple game, whatever was asked. Only its cards are the reader's."""
    deck = rules.deck if rules.deck in STANDARD_DECKS.values() else Rules().deck
    plan, samples, checks = experiment(deck, seed), sampled(Rules()), Checks()
    _verify(plan, samples, checks)
    (loop, cured), (ends, spoiled) = plan.warm_up, plan.spoiled
    lost = play(Rules().replace(wrap=False), "6 A 7 / 6 7 8")
    checks.that(lost.winner == 2, "In the game with a tie, below, the owner of the Ace loses it.")
    return Lesson(
        rules=Rules().replace(deck=deck, wrap=False),
        question=(
            "Many families say that the lowest card must beat the highest, or the game may never "
            f"end. In this deck, {plan.lowest} would beat {plan.highest}, and still lose to all "
            "other cards. We call that “the rule”. Does it help, and is it needed?"
        ),
        plan=_plan(plan),
        case=[
            claim(
                "Deal the four cards @, and pick up in order: seat 1's card always goes under "
                f"first. Without the rule, {fate(loop)}.",
                Code(loop.deal),
                of=[loop],
                varied=["deck"],
            ),
            loop,
            Claim(f"With the rule, the same deal ends: {fate(cured)}.", [cured], ["deck", "wrap"]),
            cured,
        ],
        claim=_claim(samples),
        argument=_argument(plan),
        after_argument=[
            Claim("These are the games of the 36-card deck.", samples, ["wrap"]),
            shares_table(samples),
            *under_own_rules(rules),
        ],
        verified=checks.passed,
        limits=[
            claim(
                f"The rule can also do harm. Deal the four cards @. Without the rule, "
                f"{fate(ends)}. With it, {fate(spoiled)}.",
                Code(ends.deal),
                of=plan.spoiled,
                varied=["deck", "wrap"],
            ),
            Claim(
                "Step 2 needs cards that all differ. After a tie, even a lone Ace can be lost face "
                "down in a dispute, as it is here.",
                [lost],
            ),
            lost,
            say(
                "The rule also changes what the cards are worth. The lesson @ shows how.",
                link("limit"),
            ),
        ],
        exercises=exercises(plan, samples),
    )
