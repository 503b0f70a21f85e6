from collections.abc import Iterator
from itertools import islice
from operator import add

from drunkard import Position, Rules, Trick, odds, play
from drunkard.core.machine import machine
from drunkard.games.dealing import all_deals, count_deals
from drunkard.games.naming import write_deal, write_pile
from drunkard.questions.small_games import adapted, is_endless, without_chance
from drunkard_proofs.lessons.lesson import (
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    claim,
    say,
)
from drunkard_proofs.lessons.small_cases import deck_words, game_for
from drunkard_proofs.prose import Code, Table, Text

_TRICKS_COMPARED = 12
_TRICKS_SHOWN = 4


def _side_by_side(rules: Rules, start: Position) -> Iterator[tuple[Trick, Trick]]:
    """The same deal played with real side piles, and with none."""
    with_sides, without = start._replace(sides=((),) * rules.players), start
    by_side = machine(rules.replace(winnings="side"))
    while True:
        pair = by_side.only_step(with_sides), machine(rules).only_step(without)
        yield pair
        if pair[0].end or pair[1].end:
            return
        with_sides, without = pair[0].after, pair[1].after


def _agree(with_sides: Trick, without: Trick) -> bool:
    joined = tuple(map(add, with_sides.after.piles, with_sides.after.sides))
    same_course = (with_sides.stacks, with_sides.end) == (without.stacks, without.end)
    return same_course and joined == without.after.piles


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks = Hypotheses(rules), Checks()
    fit.need(rules.winnings != "side-shuffled", "the side pile is shuffled", winnings="side")
    fit.need(rules.winnings != "mixed", "the piles are mixed, and have no order", winnings="side")
    rules = fit.rules
    tiny = adapted(
        without_chance(rules), deck="3x2", players=min(rules.players, 3), winnings="under"
    )
    checks.that(
        all(
            _agree(*pair)
            for start in all_deals(tiny)
            for pair in islice(_side_by_side(tiny, start), _TRICKS_COMPARED)
        ),
        f"All {count_deals(tiny)} deals of {deck_words(tiny.deck)} were played both ways, for "
        f"up to {_TRICKS_COMPARED} tricks, and agree after each.",
        tiny,
        varied=["winnings"],
    )
    game = game_for(seed, play(Rules(), "6 A / 7 K"), is_endless)
    usual, start = game.rules, game.start
    shuffled = odds(usual.replace(winnings="side-shuffled"), start)
    checks.that(
        game.outcome == "endless" and shuffled.endless == 0,
        "The deal of the small case is endless, but ends with probability 1 once the side pile is "
        "shuffled.",
        game,
        shuffled,
        varied=["winnings"],
    )

    def with_sides(position: Position) -> Code:
        hands = zip(position.piles, position.sides, strict=True)
        named = ((write_pile(usual.deck, cards) for cards in hand) for hand in hands)
        return Code(" / ".join(f"{pile or '-'} ({side})" for pile, side in named))

    pairs = list(islice(_side_by_side(usual, start), _TRICKS_SHOWN))
    rows: list[list[Text]] = [
        [str(number), with_sides(one.after), Code(write_deal(usual.deck, other.after.piles))]
        for number, (one, other) in enumerate(pairs, 1)
    ]
    header = ["Trick", "With side piles", "Under the pile"]
    both_ways = Table(header, rows, "The piles after each trick, played both ways.", "exact", "rll")
    deal = Code(write_deal(usual.deck, start.piles))
    return Lesson(
        rules=rules,
        unmet=fit.unmet,
        question=(
            "Some players put their winnings on a second pile, the side pile, and turn it over "
            "when the first runs out. Are they playing another game?"
        ),
        case=[
            claim(
                "Deal @, and play it with side piles and without. A side pile is written in "
                "brackets, its oldest card first, and a dash is an empty pile.",
                deal,
                of=[game],
                varied=["winnings"],
            ),
            both_ways,
        ],
        claim=[
            say(
                "If the side pile is turned over without shuffling, and counts among a player's "
                "cards, then the two games lay the same cards in every trick, and end in the same "
                "way."
            )
        ],
        argument=[
            (
                "Write down each player's line: the pile from the top, followed by the side pile, "
                "oldest card first. In the game with no side pile, the line is just the pile. At "
                "the deal the lines are the same in both games."
            ),
            (
                "Turning the side pile over brings its oldest card to the top. It happens only "
                "when the pile is empty, so it leaves the line as it was."
            ),
            (
                "In both games, then, laying a card takes the first card off the line, and a "
                "player is short of cards, or out, exactly when the line is too short."
            ),
            (
                "So if the lines are equal before a trick, the same cards are laid, with the same "
                "ties, and the same taker if there is one."
            ),
            (
                "In both games the taker adds the table to the end of the line, in the same "
                "order, as does a player who takes a card back. (Where chance or a choice decides "
                "something, let it decide alike in both.) "
                "The lines are equal again, and by induction they always are."
            ),
        ],
        verified=checks.passed,
        limits=[
            claim(
                "Step 2 fails if the side pile is shuffled as it is turned over. The deal @ of "
                "the small case never ends, but with that shuffle it ends with probability 1, "
                f"after {shuffled.expected_tricks} tricks on average.",
                deal,
                of=[shuffled],
            )
        ],
        exercises=[
            Exercise(
                claim(
                    f"Deal @, and write down the piles after each of {len(pairs)} tricks.",
                    deal,
                    of=[game],
                ),
                "The table has the piles after each trick.",
                [
                    Table(
                        ["Trick", "Piles"],
                        [row[::2] for row in rows],
                        "Every trick.",
                        "exact",
                        "rl",
                    )
                ],
            ),
            Exercise(
                "Play the same tricks again, but change one rule: put the cards won on a second "
                "pile, the side pile. When you must lay a card and your pile is empty, turn your "
                "side pile over, so that its oldest card is on top. Write down all the piles after "
                "each trick.",
                "A side pile is written in brackets, its oldest card first. A dash is an empty "
                "pile.",
                [both_ways],
            ),
            Exercise(
                "What stays equal between the two games, and why?",
                (
                    "The pile followed by the side pile, oldest card first. Both games take cards "
                    "from its front and add them at its end, and turning the side pile over does "
                    "not change it."
                ),
            ),
            Exercise(
                "Is that still so if the side pile is shuffled as it is turned over?",
                "No. Turning it over then changes the order of the cards to come.",
            ),
        ],
    )
