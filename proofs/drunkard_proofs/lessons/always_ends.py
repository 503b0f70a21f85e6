from collections.abc import Mapping

from drunkard import Rules, graph, play
from drunkard.base.wording import counted
from drunkard.games.dealing import all_deals, count_deals
from drunkard.games.naming import deck_phrase
from drunkard.questions.graph import StateGraph, possible_positions
from drunkard.questions.small_games import (
    endless_game,
    for_two,
    with_nearby_pickups,
    without_chance,
)
from drunkard_proofs.claim import Claim
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import Checks, Lesson, Part, Picture, claim, say, words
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


def _longest_deal(states: StateGraph) -> str:
    deals = (name for name, node in states.nodes.items() if node["deals"])
    return max(deals, key=_numbers(states).__getitem__)


def _own_graph(rules: Rules) -> tuple["StateGraph | None", list[str], list[Part]]:
    """The graph of these rules if it has a ranking; or else why not, and any deal that loops."""
    deck = deck_phrase(rules.deck)
    failure = f"{deck} has too many positions to number"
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


def _tiny_graph(rules: Rules) -> StateGraph:
    candidates = (
        graph(for_two(nearby, deck))
        for nearby in with_nearby_pickups(rules)
        for deck in ("3x1", "4x1")
    )
    return next(states for states in candidates if not states.graph["cycles"])


def _ranking_table(states: StateGraph) -> Table:
    number = _numbers(states)
    rows: list[list[Text]] = [
        [Code(before), str(number[before]), Code(after), str(number[after])]
        for before, after in sorted(states.edges, key=lambda edge: (-number[edge[0]], edge))
    ]
    header = ["Position", "Number", "After one trick", "Number"]
    return Table(header, rows, "The ranking of the small case.", "exact", "lrlr")


def build(rules: Rules, seed: int) -> Lesson:
    fixed, checks = without_chance(rules), Checks()
    own, unmet, own_loop = _own_graph(fixed)
    if not rules.deterministic:
        unmet = ["chance or choices have a part, so a position has several successors"]
    tiny = _tiny_graph(fixed)
    proved = own or tiny
    drawn = proved if possible_positions(proved.graph["rules"]) <= _MOST_DRAWN else tiny
    for states in [drawn] if drawn is proved else [drawn, proved]:
        checks.that(
            is_ranking(states.graph["rules"], _numbers(states)),
            f"Every deal of {deck_phrase(states.graph['rules'].deck)} was played afresh. Each "
            f"position met is among the {len(states):,} with a number, and each trick lowers it.",
            states,
        )
    looping = graph(Rules().replace(deck="3x1", pickup="winner"))
    checks.that(
        not is_ranking(looping.graph["rules"], _numbers(looping)),
        "The same test rejects the distances in the graph with a loop, below.",
        looping,
    )
    rules, most = proved.graph["rules"], max(_numbers(proved).values())
    small, top = deck_phrase(drawn.graph["rules"].deck), max(_numbers(drawn).values())
    by_hand = play(tiny.graph["rules"], _longest_deal(tiny).removesuffix(" (lead 1)"))
    left_to_the_machine = []
    if drawn is not proved:
        left_to_the_machine.append(
            f"The table for {deck_phrase(rules.deck)} has {proved.number_of_edges():,} rows, "
            f"so the machine checked it. Its largest number is {most}."
        )
    return Lesson(
        rules=rules,
        unmet=unmet,
        question=(
            "How can one prove that every game ends, in a way that a reader can check one trick at "
            "a time?"
        ),
        case=[
            Claim(
                f"Here are all the positions that the deals of {small} lead to. Each arrow is one "
                "trick.",
                [drawn],
            ),
            Picture(drawn, "Every position, under its number.", distances=True),
        ],
        claim=[
            Claim(
                f"Under this page's rules every game of {deck_phrase(rules.deck)} ends, within "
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
        after_argument=[_ranking_table(drawn)],
        verified=checks.passed,
        limits=[
            say(
                "A ranking exists only if there is no loop: round a loop the number would have to "
                "fall and yet come back."
            ),
            Claim("Three cards are enough for one.", [looping]),
            Picture(looping, "A graph with a loop."),
            *own_loop,
        ],
        exercises=[
            (
                claim("Play @. How many tricks does it take?", Code(by_hand.deal), of=[by_hand]),
                f"It takes {counted(by_hand.tricks or 0, 'trick')}.",
            ),
            (
                "Play every deal of these cards, and give a whole number to each position that "
                "you meet, so that every trick lowers the number and none is negative.",
                Claim(
                    "The number of tricks still to come will do: "
                    + "; ".join(f"{name} gets {n}" for name, n in _numbers(tiny).items() if n)
                    + ".",
                    [tiny],
                ),
            ),
            (
                "What does such a numbering prove about every game of these cards, and why?",
                "That it ends: a whole number that is never negative can fall only finitely often.",
            ),
            (
                "Under some other rules a game is endless. Can they have such a numbering?",
                "No. That game repeats a position, whose number would have to be below itself.",
            ),
        ],
    )
