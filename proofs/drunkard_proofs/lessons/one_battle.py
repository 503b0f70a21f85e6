from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import prod

from drunkard import Position, Rules, play, values
from drunkard.base import limits
from drunkard.base.wording import listed
from drunkard.games.deck import Card, Pile
from drunkard.games.war.trick import beats
from drunkard.questions.small_games import adapted, without_chance
from drunkard.questions.values import fractions
from drunkard_proofs.claim import Claim
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import (
    ONE_BATTLE,
    Checks,
    Exercise,
    Lesson,
    Part,
    link,
    ratio,
    say,
    words,
)
from drunkard_proofs.lessons.matrices import ENTRIES
from drunkard_proofs.lessons.small_cases import checkable, deck_words, in_turn
from drunkard_proofs.prose import Code, Table, Text

_MOST_RANKS_ASKED = 9

_Outcomes = list[tuple[Fraction, Pile]]
"""Each thing that an owner may come to hold, with its chance."""


def _one_battle(rules: Rules, card: Card) -> _Outcomes:
    """Found by playing the card against each other one in the real game, not from the matrix."""
    real = without_chance(adapted(rules, players=2, goal="collect"))
    outcomes: _Outcomes = []
    for other, copies in enumerate(rules.deck.copies):
        chance = Fraction(copies - (other == card), rules.deck.size - 1)
        if other == card:
            outcomes += [(chance / 2, (card, card)), (chance / 2, ())]
        else:
            won = play(real, Position(((card,), (other,)))).winner == 1
            outcomes.append((chance, (card, other) if won else ()))
    return outcomes


def _two_battles(once: list[_Outcomes], card: Card) -> Iterator[tuple[Fraction, Pile]]:
    """Every whole history, so that nothing is assumed about how expectations combine."""
    for first, held in once[card]:
        for seconds in product(*(once[each] for each in held)):
            chance = prod((chance for chance, _ in seconds), start=first)
            yield chance, tuple(card for _, cards in seconds for card in cards)


def _expected(outcomes: Iterable[tuple[Fraction, Pile]], ranks: int) -> list[Fraction]:
    total = [Fraction(0)] * ranks
    for chance, held in outcomes:
        for card in held:
            total[card] += chance
    return total


def _check_the_matrix(rules: Rules, card: Card, checks: Checks) -> None:
    model, ranks = values(rules, battles=2), len(rules.deck.ranks)
    once = [_one_battle(rules, rank) for rank in range(ranks)]
    checks.that(
        [_expected(outcomes, ranks) for outcomes in once] == fractions(model.matrix),
        "Playing each rank against each other one in the real game, with a coin for a tie, gives "
        "every entry of the matrix.",
        model,
    )
    histories = list(_two_battles(once, card))
    checks.that(
        _expected(histories, ranks) == fractions(model.power or model.matrix)[card],
        f"Listing all {len(histories):,} ways in which two battles can go for rank "
        f"{model.ranks[card]}, each with its chance, gives its row of the square.",
        model,
    )


def _how_to_measure(rules: Rules) -> list[Part]:
    if len(rules.deck.ranks) > limits.REAL_VALUE_RANKS:
        return []
    # Players who choose how to pick up have no values in real play.
    played = rules.replace(pickup="random") if rules.has_choices else rules
    command = Code(command_line("values", played, "--real"))
    return [say("The command @ measures how far the model is from real play.", command)]


def build(rules: Rules, seed: int) -> Lesson:
    deck, model, checks = rules.deck, values(rules), Checks()
    ranks, others = range(len(deck.ranks)), deck.size - 1
    # A card that wins something, but not so much that the sums grow long.
    card = in_turn(ranks[0 if rules.wrap else 1 : _MOST_RANKS_ASKED] or ranks, seed)
    name, matrix = f"rank {deck.ranks[card]}", fractions(model.matrix)
    beaten = [rank for rank in ranks if beats(rules, card, rank)]
    wins, ties = sum(deck.copies[rank] for rank in beaten), deck.copies[card] - 1
    # A card that wins little has few enough histories to list.
    _check_the_matrix(checkable(rules), 0 if rules.wrap else min(1, ranks[-1]), checks)
    row = matrix[card]
    after_two = sum((row[held] * sum(matrix[held]) for held in [card, *beaten]), Fraction())
    second_battle = [
        [
            deck.ranks[held],
            str(row[held]),
            str(sum(matrix[held])),
            str(row[held] * sum(matrix[held])),
        ]
        for held in [card, *beaten]
    ]
    cases: list[list[Text]] = [
        ["A card that it beats", str(wins), "both cards"],
        ["A card of its own rank", str(ties), "both or neither: one on average"],
        ["A card that beats it", str(others - wins - ties), "nothing"],
    ]
    holdings = listed(
        [f"{row[rank] * others}/{others} of rank {deck.ranks[rank]}" for rank in [card, *beaten]]
    )
    return Lesson(
        rules=rules,
        setting=ONE_BATTLE,
        question="A card fights one other card. What does its owner hold afterwards, on average?",
        case=[
            say(
                f"Take one card of @ out of @, and draw its opponent from the other {others}.",
                name,
                deck_words(deck),
            ),
            Table(
                ["It meets", "Cards", "Its owner then holds"],
                cases,
                "The three cases.",
                "exact",
                "lrl",
            ),
            say("Averaged over the opponents, the owner holds this many cards: @.", holdings),
        ],
        claim=[
            say(
                "Let the deck have $N$ cards, $c_j$ of them of rank $j$, and let rank $i$ beat "
                "$b_i$ cards. Write $M_{ij}$ for the number of cards of rank $j$ that the owner "
                "of one card of rank $i$ expects after a battle. Then"
            ),
            *ENTRIES,
            say(
                "and all other entries of the matrix $M$ are 0. Two battles are described by its "
                "square $M^2$."
            ),
        ],
        argument=[
            words(
                "The model assumes that the opponent is any of the other $N - 1$ cards, each "
                "equally likely, and that a tie is settled by a fair coin."
            ),
            words(
                "The owner gains a card of another rank $j$ only by meeting it and beating it. "
                "That has chance $c_j / (N - 1)$ if $i$ beats $j$, and 0 otherwise."
            ),
            words(
                "The owner keeps the card of rank $i$ against each of the $b_i$ cards that it "
                "beats. Against each of the $c_i - 1$ equal cards the owner gets two cards of "
                "rank $i$ or none, which is one on average. Against the rest the card is lost. "
                "Adding up gives $M_{ii}$."
            ),
            words(
                "For a second battle the model assumes that every card now held meets a fresh "
                "opponent, with the same chances as before. So each card of rank $k$ becomes "
                "$M_{kj}$ cards of rank $j$ on average, whatever happened in the first battle."
            ),
            words(
                r"Expectations add. The owner expects $M_{ik}$ cards of rank $k$, and so "
                r"$\sum_k M_{ik} M_{kj}$ cards of rank $j$ in the end. That sum is the entry of "
                r"$M^2$. Repeating the step gives $M^n$ for $n$ battles."
            ),
        ],
        verified=checks.passed,
        limits=[
            say(
                "Step 4 is false of the real game. There an opponent comes from another player's "
                "pile, whose cards and order depend on all earlier play. A player who holds "
                "every card of some rank can never meet that rank, though the model goes on "
                "drawing it. The lesson @ shows a real game in which these errors cancel.",
                link("simple-model"),
            ),
            *_how_to_measure(rules),
        ],
        exercises=[
            Exercise(
                Claim(
                    f"One card of {name} is taken from the deck. Of the other {others} cards, how "
                    "many does it beat, and how many does it tie?",
                    [model],
                ),
                f"It beats {wins} and ties {ties}. The other {others - wins - ties} beat it.",
            ),
            Exercise(
                "It meets one of those cards at random. The winner takes both, and a tie is a "
                "fair coin. How many cards of each rank does its owner expect to hold?",
                f"Each meeting has the chance 1/{others}. The card's own rank stays after each of "
                f"the {wins} wins, and once on average after each of the {ties} ties. Another rank "
                f"is gained by meeting one of its cards and beating it. So the owner expects "
                f"{holdings}.",
            ),
            Exercise(
                "Every card then held fights again, with the same chances. How many cards does "
                "the owner now expect in all, and why?",
                words(
                    "For each rank that may be held, work out as in exercise 2 how many cards one "
                    "of it brings. Multiply by the number of them expected, and add up, since "
                    f"expectations add. The sum is ${ratio(after_two)}$."
                ),
                [
                    Table(
                        ["Rank", "Expected", "Each brings", "Product"],
                        second_battle,
                        "The second fight.",
                        "exact",
                    )
                ],
            ),
            Exercise(
                "In the real game, each player turns up the top card of their own pile. Which "
                "assumption of exercise 3 fails there?",
                (
                    "That each opponent is a fresh draw from the whole deck. It comes from the "
                    "other player's pile, which earlier play has shaped."
                ),
            ),
        ],
    )
