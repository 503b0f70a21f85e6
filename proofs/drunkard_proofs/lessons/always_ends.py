from collections.abc import Mapping, Sequence

from drunkard import Rules, graph, play
from drunkard.base.wording import counted
from drunkard.games.dealing import all_deals, count_deals
from drunkard.questions.graph import StateGraph, possible_positions
from drunkard.questions.play import tricks_played
from drunkard.questions.small_games import (
    endless_game,
    for_two,
    with_nearby_pickups,
    without_chance,
)
from drunkard_proofs.claim import Claim
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import (
    Checks,
    Exercise,
    Lesson,
    Part,
    Picture,
    claim,
    link,
    say,
    words,
)
from drunkard_proofs.lessons.small_cases import deck_words, random_deals
from drunkard_proofs.prose import Code, Table, Text

_MOST_DRAWN, _MOST_NUMBERED = 240, 25_000  # possible positions


def is_ranking(rules: Rules, number: Mapping[str, int]) -> bool:
    """The test of steps 2 and 3, made by playing every deal afresh and not from the graph."""
    for start in all_deals(rules):
        game = play(rules, start)
        for trick in game.trace():
            after = 0 if trick.end else number.get(rules.show(trick.after), -1)
            if not 0 <= after < number.get(rules.show(trick.before), -1):
                return False
    return True


def _numbers(states: StateGraph) -> dict[str, int]:
    return {name: node["distance"] for name, node in states.nodes.items()}


def _three_cards(rules: Rules, seed: int) -> StateGraph:
    """For the exercises: the games of three real cards, picked up so that all of them end."""
    deck = Rules().deck
    [cards] = next(random_deals(deck, [3], seed))
    return _tiny_graph(rules, [{deck.ranks[card]: 1 for card in sorted(cards)}])


def _own_graph(rules: Rules) -> tuple["StateGraph | None", list[str], list[Part]]:
    """The graph of these rules if it has a ranking; or else why not, and any deal that loops."""
    deck = deck_words(rules.deck)
    failure = f"{deck} is too large for this proof"
    if possible_positions(rules) <= _MOST_NUMBERED:
        states = graph(rules)
        if not states.graph["cycles"]:
            return states, [], []
        endless = sum(cycle.deals for cycle in states.graph["cycles"])
        failure = (
            f"{endless:,} of the {count_deals(rules):,} deals of {deck} are endless, so the claim "
            "is false there"
        )
        loop = play(rules, states.graph["cycles"][0].example)
    elif found := endless_game(rules):
        failure, loop = f"some deals of {deck} are endless, so the claim is false there", found
    else:
        check = Code(command_line("check", rules))
        return None, [failure], [claim("For a verdict on @, run @.", deck, check, of=[rules])]
    told = words("Nor is there a ranking for @: the deal @ never ends.", deck, Code(loop.deal))
    return None, [failure], [Claim(told, [loop])]


def _tiny_graph(rules: Rules, decks: Sequence[object]) -> StateGraph:
    candidates = (
        graph(for_two(nearby, deck)) for nearby in with_nearby_pickups(rules) for deck in decks
    )
    return next(states for states in candidates if not states.graph["cycles"])


def _ranking_table(states: StateGraph, caption: str) -> Table:
    number = _numbers(states)
    rows: list[list[Text]] = [
        [Code(before), str(number[before]), Code(after), str(number[after])]
        for before, after in sorted(states.edges, key=lambda edge: (-number[edge[0]], edge))
    ]
    if states.graph["rules"].lead != "fixed":
        caption += " The seat that leads the next trick stands in brackets."
    header = ["Position", "Number", "After one trick", "Number"]
    return Table(header, rows, caption, "exact", "lrlr")


def build(rules: Rules, seed: int) -> Lesson:
    fixed, checks = without_chance(rules), Checks()
    own, unmet, own_loop = _own_graph(fixed)
    if not rules.deterministic:
        unmet = ["chance or choices have a part, so the piles do not decide what happens next"]
    tiny = _tiny_graph(fixed, ["3x1", "4x1"])
    proved = own or tiny
    drawn = proved if possible_positions(proved.graph["rules"]) <= _MOST_DRAWN else tiny
    for states in [drawn] if drawn is proved else [drawn, proved]:
        checks.that(
            is_ranking(states.graph["rules"], _numbers(states)),
            f"Every deal of {deck_words(states.graph['rules'].deck)} was played afresh. Each "
            f"position met is among the {len(states):,} with a number, and each trick lowers it.",
            states,
        )
    looping = graph(Rules().replace(deck="3x1", pickup="winner"))
    checks.that(
        not is_ranking(looping.graph["rules"], _numbers(looping)),
        "The same test rejects the numbers for the three cards with a loop, below.",
        looping,
    )
    rules, most = proved.graph["rules"], max(_numbers(proved).values())
    small, top = deck_words(drawn.graph["rules"].deck), max(_numbers(drawn).values())
    three = _three_cards(fixed, seed)
    games = (play(three.graph["rules"], start) for start in all_deals(three.graph["rules"]))
    by_hand = max(games, key=tricks_played)
    left_to_the_machine = []
    if drawn is not proved:
        left_to_the_machine.append(
            f"The table for {deck_words(rules.deck)} has {proved.number_of_edges():,} rows, "
            f"so the machine checked it. Its largest number is {most}."
        )
    return Lesson(
        rules=rules,
        unmet=unmet,
        question=(
            "How can one prove that every game ends, in a way that a reader can check one small "
            "step at a time?"
        ),
        case=[
            Claim(
                f"Here are all the positions that the deals of {small} lead to. Each arrow is one "
                "trick, and a position's number says how many tricks are still to come.",
                [drawn],
            ),
            Picture(drawn, "Every position, under its number.", distances=True),
        ],
        claim=[
            Claim(
                f"Under this page's rules every game of {deck_words(rules.deck)} ends, within "
                f"{counted(most, 'trick')}.",
                [proved],
            )
        ],
        argument=[
            "Give a whole number to each position: 0 where the game is over, and a larger one "
            "elsewhere. Such a numbering is called a ranking. The table below has one for the "
            "small case.",
            f"Check that every deal is in the table. No number there is above {top}.",
            "For each row, play one trick. Check that it leads to the position shown, that this "
            "position is over or has a row of its own, and that its number is smaller.",
            "By steps 2 and 3 a game never leaves the table, and its number falls by at least 1 "
            "with every trick.",
            f"A whole number that starts at {top} or less and is never negative cannot fall more "
            f"often than that. So the game is over within {counted(top, 'trick')}.",
            *left_to_the_machine,
        ],
        after_argument=[_ranking_table(drawn, "The ranking of the small case.")],
        verified=checks.passed,
        limits=[
            say(
                "A ranking exists only if there is no loop: round a loop the number would have to "
                "fall and yet come back. The lesson @ shows that every endless game has one.",
                link("loop"),
            ),
            Claim("Three cards are enough for a loop.", [looping]),
            Picture(looping, "Positions with a loop among them."),
            *own_loop,
        ],
        exercises=[
            Exercise(
                claim(
                    "Deal @, and write down the piles after each trick. How many tricks does the "
                    "game take?",
                    Code(by_hand.deal),
                    of=[by_hand],
                ),
                f"It takes {counted(by_hand.tricks or 0, 'trick')}.",
                [by_hand],
            ),
            Exercise(
                "Play all six deals in which seat 1 has two of these cards. Give a whole number to "
                "each position that you meet, so that every trick lowers the number and none is "
                "negative.",
                Claim(
                    "The number of tricks still to come will do. To follow a game, find its deal "
                    "on the left, and go from row to row until the number is 0.",
                    [three],
                ),
                [_ranking_table(three, "Every trick of the six games.")],
            ),
            Exercise(
                "What does such a numbering prove about every game of these cards, and why?",
                "That it ends: a whole number that is never negative can fall only finitely often.",
            ),
            Exercise(
                "Under some other rules a game is endless. Can they have such a numbering?",
                "No. That game repeats a position, whose number would have to be below itself.",
            ),
        ],
    )
