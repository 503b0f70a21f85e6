"""The pupils' part of the lesson on "six beats ace": its deals, its tally sheet and its key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, zip_longest

from drunkard import Census, Deck, Game, Position, Rules, Simulation, census, play
from drunkard.base.wording import counted, listed
from drunkard.core.chance import SeededChance
from drunkard.core.orders import orders
from drunkard.games.deck import Pile
from drunkard.games.naming import rank_title, write_deal
from drunkard.questions.play import tricks_played
from drunkard.questions.small_games import few_card_deck, is_endless
from drunkard.questions.wrap_effect import BothWays, both_ways
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.endless_shares import endless_share, whole_percent
from drunkard_proofs.lessons.lesson import Exercise, claim, words
from drunkard_proofs.lessons.small_cases import fate
from drunkard_proofs.prose import Code, Form, Items, Table, Text

CARDS = 6
"""The fewest with which the rule ends every endless game, if seat 1's card goes under first."""
DEALS = 8
MOST_TRICKS = 14
"""By then each game of the experiment is over, or is back where it was near the start."""
_FEWEST_TRICKS = 5
_WARM_UP_ROWS, _EXTRA_ROWS = 5, 9
_WAYS = ("Without the rule", "With the rule")
_COLUMNS = ("In order, without the rule", "In order, with the rule", "Scooped, without the rule")

Pair = BothWays[Game]


@dataclass(frozen=True, slots=True)
class Experiment:
    rules: Rules
    """For the six cards, without the rule."""
    lowest: str
    highest: str
    warm_up: Pair
    """Four cards that are endless only without the rule."""
    deals: Sequence[Pair]
    spoiled: Pair
    """Four cards that are endless only with the rule."""
    counts: BothWays[Census]

    @property
    def rule(self) -> str:
        return f"{self.lowest} beats {self.highest}"

    @property
    def games(self) -> list[Game]:
        return list(chain.from_iterable(self.deals))


def _played(
    rules: Rules, cards: Pile, chance: SeededChance, wanted: Callable[[Game, Game], bool]
) -> Iterator[Pair]:
    """The deals of these cards that are wanted, in a random order, each played both ways."""
    half = len(cards) // 2
    for order in chance.shuffle(orders(cards)):
        pair = both_ways(partial(play, deal=Position((order[:half], order[half:]))), rules)
        if wanted(*pair):
            yield pair


def _fits(*games: Game) -> bool:
    return all(_FEWEST_TRICKS <= tricks_played(game) <= MOST_TRICKS for game in games)


def experiment(deck: Deck, seed: int) -> Experiment:
    rules, chance = Rules().replace(deck=few_card_deck(deck, CARDS), wrap=False), SeededChance(seed)
    six = rules.deck.cards
    four = (six[0], *chance.shuffle(six[1:-1])[:2], six[-1])
    endless = _played(rules, six, chance, lambda off, on: is_endless(off) and _fits(off, on))
    ending = _played(rules, six, chance, lambda off, on: not is_endless(off) and _fits(off, on))
    # Each set of two has one of either kind, so all pupils see a game come back.
    twos = islice(zip(endless, ending, strict=False), DEALS // 2)
    return Experiment(
        rules=rules,
        lowest=rank_title(deck, deck.ranks[0]),
        highest=rank_title(deck, deck.ranks[-1]),
        warm_up=next(_played(rules, four, chance, lambda off, _: off.lead_in == 0)),
        deals=[pair for two in twos for pair in (two if chance.flip("1/2") else two[::-1])],
        spoiled=next(_played(rules, four, chance, lambda _, on: on.lead_in == 0)),
        counts=both_ways(census, rules),
    )


def _positions(game: Game) -> list[str]:
    after = (trick.after for trick in islice(game.trace(), tricks_played(game)))
    return [write_deal(game.rules.deck, position.piles) for position in [game.start, *after]]


def _result(game: Game) -> str:
    if not is_endless(game):
        return f"Seat {game.winner} wins."
    return f"Endless: see row {game.lead_in}."


def _record(header: Sequence[str], columns: Sequence[Sequence[str]]) -> list[list[Text]]:
    rows = zip_longest(*columns, fillvalue="")
    numbered: list[list[Text]] = [[str(number), *row] for number, row in enumerate(rows)]
    return [["Trick", *header], *numbered]


def _blank_record(header: Sequence[str], given: Sequence[Sequence[str]], tricks: int) -> Form:
    columns = [[*column, *[""] * (tricks + 1 - len(column))] for column in given]
    head, *rows = _record(header, columns)
    caption = "Row 0 is the deal. As the result, write who won or which row came back."
    return Form(head, [*rows, ["Result", *[""] * len(header)]], caption, align="l" * len(head))


def _worked_record(header: Sequence[str], games: Sequence[Game]) -> Table:
    head, *rows = _record(header, list(map(_positions, games)))
    caption = "The piles after each trick. Row 0 is the deal, and a dash is an empty pile."
    return Table(head, [*rows, ["Result", *map(_result, games)]], caption, "exact", "l" * len(head))


def _two_deals(first: object, second: object) -> list[str]:
    return [
        f"Deal {number}, {way}" for number in (first, second) for way in ("no rule", "with rule")
    ]


def _warm_up(plan: Experiment) -> list[Exercise]:
    loop, cured = plan.warm_up
    steps = [
        "The two cards on the left fight. The winner puts both at the right end of their line: "
        "seat 1's card first, then seat 2's. That is picking up in order.",
        "Write down the piles after every trick. The first is done for you. Stop when somebody has "
        "all the cards, or when you write a row that you have written before.",
        f"Start again, and add a rule: {plan.rule}, but still loses to all the other cards. From "
        "now on, that is “the rule”.",
    ]
    return [
        Exercise(
            claim(
                "Work in twos. Take four of your cards, and make the piles @. Lay each pile face "
                "up in a line, its top card on the left.",
                Code(loop.deal),
                of=plan.warm_up,
                varied=["wrap"],
            ),
            f"Without the rule the deal itself is back after {counted(loop.period or 0, 'trick')}. "
            f"With the rule, {fate(cured)}.",
            [_worked_record(_WAYS, plan.warm_up)],
            [
                Items(steps, numbered=True),
                _blank_record(
                    _WAYS, [_positions(game)[:2] for game in plan.warm_up], _WARM_UP_ROWS
                ),
            ],
        ),
        Exercise(
            "A row has come back. What will happen if you play on? How can you be sure?",
            "The game never ends. Nobody has a choice and nothing is left to luck, so the same "
            "piles lead to the same tricks, which bring the same piles back again.",
        ),
    ]


def _in_order(plan: Experiment) -> Exercise:
    twos = [(first, plan.deals[first - 1], plan.deals[first]) for first in range(1, DEALS, 2)]
    sets = [
        words(
            f"Set {letter}: deal {first} is @, and deal {first + 1} is @.",
            *(Code(each.without.deal) for each in two),
        )
        for letter, (first, *two) in zip("ABCD", twos, strict=True)
    ]
    return Exercise(
        Claim(
            "Now take all six cards. Your teacher gives you one of these sets. Play both of its "
            "deals as in exercise 1, without the rule and then with it. Take turns to move the "
            "cards and to write. Hint: if a row comes back, it is row 0, 1 or 2.",
            plan.games,
            ["wrap"],
        ),
        "The next four tables have every trick, one table for each set.",
        [
            _worked_record(_two_deals(first, first + 1), [*one, *other])
            for first, one, other in twos
        ],
        [Items(sets), _blank_record(_two_deals("___", "___"), [[]] * 4, MOST_TRICKS)],
    )


def _scooped(plan: Experiment) -> Exercise:
    half = CARDS // 2
    return Exercise(
        Claim(
            "At home, people scoop up a trick anyhow. Play your two deals once more, without the "
            "rule. This time the winner of each trick mixes its two cards face down before adding "
            "them to the line. A row that comes back now proves nothing, so write no rows: only "
            "count the tricks, and play on. Do the games end?",
            [plan.rules.replace(pickup="random")],
            ["pickup"],
        ),
        f"They end sooner or later, and whoever was dealt {plan.highest} wins. The number of "
        f"tricks is up to luck. Over all deals of these cards, the average is {half * half}.",
    )


def _tally(plan: Experiment) -> Exercise:
    marks = [
        ["endless" if is_endless(game) else "ends" for game in pair] + ["ends"]
        for pair in plan.deals
    ]
    totals = [str(column.count("endless")) for column in zip(*marks, strict=True)]
    labels = [*(f"Deal {number}" for number in range(1, DEALS + 1)), f"Endless, of {DEALS}"]
    filled = [[label, *row] for label, row in zip(labels, [*marks, totals], strict=True)]
    header, (without, with_rule) = ["", *_COLUMNS], plan.counts
    return Exercise(
        "Collect the results of the class. Write “ends” or “endless” in each box, and count the "
        "endless games in each column. What stops endless games?",
        Claim(
            f"The columns have {listed(totals)} endless games. So the rule stops them here, and "
            f"so does scooping, with no rule at all. The {DEALS} deals were chosen to be short, "
            f"but they give the right idea. Picked up in order, {without.endless} of all "
            f"{without.deals} deals of these cards are endless without the rule, which is "
            f"{whole_percent(without.endless, without.deals)}, and {with_rule.endless} with it.",
            plan.counts,
            ["wrap"],
            "exact",
        ),
        [Table(header, filled, "The tally sheet, filled in.", "exact", "llll")],
        [Form(header, [[label, "", "", ""] for label in labels], "The tally sheet.", align="llll")],
    )


def _whole_deck(samples: BothWays[Simulation[Rules]]) -> Exercise:
    without, with_rule = samples
    sums = [f"{each.endless:,} / {each.games:,} is about {endless_share(each)}" for each in samples]
    return Exercise(
        Claim(
            f"A computer played {without.games:,} shuffled deals of a whole deck: 36 cards, from "
            "the four Sixes to the four Aces. It picked up in order, and after a tie each player "
            f"laid one card face down and one face up. Without the rule, {without.endless:,} games "
            f"were endless. When the Six beat the Ace, {with_rule.endless:,} were. Write both as "
            "percentages. What would you tell a family whose games never end?",
            samples,
            ["wrap", "deck", "tie", "face_down", "short"],
            "sampled",
        ),
        Claim(
            f"Without the rule, {sums[0]}. With it, {sums[1]}. So the rule helps a lot, but with "
            "a whole deck it is no cure. Tell the family to mix the cards of each trick: then the "
            "game ends sooner or later, with the rule or without it.",
            [],
            basis="sampled",
        ),
    )


def _extra(plan: Experiment) -> Exercise:
    ends, loop = plan.spoiled
    return Exercise(
        claim(
            "If you have time left: does the rule always help? Play the four cards @ as in "
            "exercise 1, without the rule and with it.",
            Code(ends.deal),
            of=plan.spoiled,
            varied=["wrap"],
        ),
        f"No. Without the rule, {fate(ends)}. With it, the deal is back after "
        f"{counted(loop.period or 0, 'trick')}, so here the rule makes the game endless.",
        [_worked_record(_WAYS, plan.spoiled)],
        [_blank_record(_WAYS, [[ends.deal]] * 2, _EXTRA_ROWS)],
    )


def exercises(plan: Experiment, samples: BothWays[Simulation[Rules]]) -> list[Exercise]:
    return [
        *_warm_up(plan),
        _in_order(plan),
        _scooped(plan),
        _tally(plan),
        _whole_deck(samples),
        _extra(plan),
    ]
