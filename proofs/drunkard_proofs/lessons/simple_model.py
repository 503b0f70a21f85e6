"""With mixed piles and a coin for ties, the one-battle model gives the true chance of a hand."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, product

from sympy import Add, Expr, Rational, expand, symbols

from drunkard import Position, Rules, Values, values
from drunkard.base.wording import listed, percent
from drunkard.core.chain import explore
from drunkard.core.machine import machine
from drunkard.core.solving.absorbing import chances_by_state
from drunkard.games.dealing import Dealing, deal_sizes
from drunkard.games.deck import Card, Pile
from drunkard.games.naming import write_pile
from drunkard.games.war.trick import beats
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import (
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    Part,
    Setting,
    claim,
    display,
    link,
    say,
    words,
)
from drunkard_proofs.lessons.matrices import four_values, square_table
from drunkard_proofs.lessons.small_cases import checkable, deck_words, in_turn
from drunkard_proofs.prose import Code, Table

MIXED_PILES = Setting(
    "Each player holds a hand of cards in no order, as if in a bag. We call that mixed piles. The "
    "game is played in rounds called tricks. In each, both players draw one card from their own "
    "bag at random. The two cards are called the table, and the owner of the better one bags both. "
    "The players are called seat 1 and seat 2.",
    ("deck", "players", "extra", "wrap", "upsets", "tie", "face_down", "short", "winnings", "goal"),
)
_FOUR_CARDS = Rules().replace(deck="4x1", winnings="mixed", tie="coin")
_WITH_COIN = _FOUR_CARDS.replace(deck="4x2")
_WITH_DISPUTES = _WITH_COIN.replace(tie="dispute")
_SEAT_1_WINS, _DRAW = 0, 2
_WORKED_HAND, _LONE_TOP_CARD = (0, 3), (3,)
_EXERCISE_HANDS = [(1, 2), (0, 1), (0, 2), (1, 3), (2, 3)]
_DISPUTED_HANDS = [(1,), _LONE_TOP_CARD, (3, 3), (0, 0, 1, 1), (0, 1, 2, 3), (2, 2, 3, 3)]

_ARGUMENT = [
    words(
        "When a card meets another, call the change in the worth of its owner's hand its gain. "
        "A win gains the value of the other card, and a loss gains minus the card's own value. In "
        "a tie the coin adds or takes away the same value, so count that gain as 0, its mean. "
        "What one of two cards gains, the other loses."
    ),
    words(
        "Take any card, and add up its gains against all the other cards of the deck. The wins "
        "give the total value of the cards that it beats. The losses take away its own value "
        "once for each card that beats it. The values are balanced, so the sum is 0."
    ),
    words(
        "Do that for each card in your hand, and add the results: still 0. This sum has too many "
        "terms, since it also lets your cards meet each other, which they never do in the game. "
        "But those terms cancel. Any two of your cards appear twice, once from each side, and "
        "what one gains the other loses."
    ),
    words(
        "What is left is one gain for each meeting of a card of yours with a card of the other "
        "player, and these add up to 0. Such meetings are just what the next trick can bring, and "
        "they are equally likely. So the mean gain of a trick is 0, whatever you hold: the game "
        "is fair. Your mean worth after any number of tricks is the worth that you began with."
    ),
    words(
        "From any hands, luck can end the game within $2N$ tricks. As long as a card of yours "
        "beats or ties one of the other player's, let those two meet, and let yours win. Either "
        "you get all the cards, or you come to a point where each of the other player's cards "
        "beats all of yours. Then let one of those take your cards, one by one."
    ),
    words(
        "Each of those tricks has a chance of at least $1/(2N^2)$. So there is a number $p > 0$ "
        "such that, whatever the hands, the next $2N$ tricks end the game with chance at least "
        "$p$. The chance that it outlasts $k$ such stretches is at most $(1 - p)^k$, which tends "
        "to 0. So the game ends with probability 1."
    ),
    words(
        "After many tricks you have won and are worth $N$, or have lost and are worth 0, or are "
        "still playing and are worth something in between. The chance of the last tends to 0, so "
        "your mean worth tends to $N$ times your chance to win. By step 4 that mean is always "
        "the worth that you began with. Divide by $N$, and the claim follows."
    ),
]


def _fitted(rules: Rules) -> Hypotheses:
    fit = Hypotheses(rules)
    fit.need(rules.players == 2, f"there are {rules.players} players, and not two", players=2)
    fit.need(
        rules.winnings == "mixed",
        "the piles keep an order, and are not mixed",
        winnings="mixed",
        pickup="seat",
        bias=None,
    )
    fit.need(
        rules.tie == "coin" or rules.deck.distinct,
        "a tie is not settled by a coin",
        tie="coin",
        pickup="seat",
        bias=None,
    )
    fit.need(rules.goal == "collect", "the goal is to give the cards away", goal="collect")
    fit.need(
        sum(deal_sizes(fit.rules)) == rules.deck.size, "a card stays out of the game", extra="deal"
    )
    return fit


def _worth(model: Values, hand: Iterable[Card]) -> Fraction:
    return sum((model.values[model.ranks[card]] for card in hand), Fraction())


def _share(model: Values, hand: Pile) -> Fraction:
    return _worth(model, hand) / model.rules.deck.size


def _gain(model: Values, card: Card, other: Card) -> Fraction:
    if card == other:
        return Fraction()
    return _worth(model, [other]) if beats(model.rules, card, other) else -_worth(model, [card])


def _signed(number: Fraction) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "−")


def _meetings(model: Values, hand: Pile) -> list[tuple[Card, Card]]:
    """For a deck of different cards."""
    return list(product(hand, (card for card in model.rules.deck.cards if card not in hand)))


def _gains(model: Values, hand: Pile) -> list[str]:
    return [_signed(_gain(model, *meeting)) for meeting in _meetings(model, hand)]


def _named_gains(model: Values, hand: Pile) -> str:
    return listed(
        [
            f"{model.ranks[mine]} against {model.ranks[other]} gains {gain}"
            for (mine, other), gain in zip(_meetings(model, hand), _gains(model, hand), strict=True)
        ]
    )


def _worth_as_sum(model: Values, hand: Pile) -> str:
    return f"{' + '.join(str(_worth(model, [card])) for card in hand)} = {_worth(model, hand)}"


def _solved(rules: Rules, outcome: int = _SEAT_1_WINS) -> dict[Pile, Fraction]:
    """Each hand's chance, from the game written out. Neither the model nor the theorem is used."""
    chain = explore(Dealing(rules))
    chances, whole = chances_by_state(chain, [outcome])
    return {
        position.piles[0]: Fraction(chances[state][0], whole)
        for state, position in enumerate(chain.positions)
    }


def _mean_gain(model: Values, hand: Pile) -> Fraction:
    """Over all the ways in which a real trick can go."""
    rest = list(model.rules.deck.cards)
    for card in hand:
        rest.remove(card)
    ways = machine(model.rules).ways(Position((hand, tuple(rest))))
    after = sum(way.probability * _worth(model, way.result.after.piles[0]) for way in ways)
    return after - _worth(model, hand)


def _sum_of_gains(model: Values) -> Expr:
    """Over all meetings of the two hands, with a letter for seat 1's count of each rank."""
    copies = model.rules.deck.copies
    held = symbols(f"a:{len(copies)}")
    terms = (
        Rational(_gain(model, mine, other)) * held[mine] * (copies[other] - held[other])
        for mine, other in product(range(len(copies)), repeat=2)
    )
    return Add(*terms)


def _check_the_algebra(rules: Rules, checks: Checks) -> None:
    a_i, a_j, c_i, c_j = symbols("a_i a_j c_i c_j")
    checks.that(
        expand(a_i * (c_j - a_j) - a_j * (c_i - a_i)) == a_i * c_j - a_j * c_i,
        "The products of two counts of one hand cancel (multiplied out by the program sympy).",
    )
    model = values(rules)
    checks.that(
        expand(_sum_of_gains(model)) == 0,
        f"For {deck_words(rules.deck)}, the gains of all meetings were added up with a letter "
        "for your number of cards of each rank, so for every hand at once. The sum is 0 (sympy).",
        model,
    )


def _check_every_hand(model: Values, solved: dict[Pile, Fraction], checks: Checks) -> None:
    checks.that(
        all(
            chance == _share(model, hand) and _mean_gain(model, hand) == 0
            for hand, chance in solved.items()
        ),
        f"The real game of {model.rules.deck.size} cards was solved without the model. For all "
        f"{len(solved)} hands the mean gain of a trick is 0, and the chance is as claimed.",
        model,
    )


def _small_case(model: Values, solved: dict[Pile, Fraction]) -> list[Part]:
    deck = model.rules.deck
    hands = [hand for size in (1, 2, 3) for hand in combinations(deck.cards, size)]
    rows = [
        [
            write_pile(deck, hand),
            str(_worth(model, hand)),
            " ".join(_gains(model, hand)),
            str(solved[hand]),
        ]
        for hand in hands
    ]
    return [
        say(
            "First, a bet. You have 3 coins and a friend has 7. You toss for one coin at a time, "
            "until one of you has all 10. A toss gains you 1 or loses you 1, equally often, so "
            "your mean, or average, gain is 0. A game in which every step has a mean gain of 0 is "
            "called fair. The bet ends sooner or later, and on average you end with the 3 coins "
            "that you began with. But you end with 10 or with none, so your chance to win must be "
            "3/10."
        ),
        claim(
            "Now the cards. Two players share the cards 1, 2, 3 and 4, with mixed piles. The "
            "higher card takes both, except that 1 beats 4. Whoever gets all four cards wins.",
            of=[model],
        ),
        say(
            "The model gives each card a value, so that the values are balanced: for each card, "
            "the total value of the cards that it beats equals its own value times the number of "
            "cards that beat it. Also, the values of the four cards add up to 4. That is enough "
            "to find them."
        ),
        say(four_values(model)),
        say("Call the sum of the values in a hand its worth. The whole deck is worth 4."),
        say(
            f"Suppose that you hold {write_pile(deck, _WORKED_HAND)}, which is worth "
            f"{_worth_as_sum(model, _WORKED_HAND)}. A trick brings one of four meetings, all "
            "equally likely. You gain the value of a card that you take, or lose that of your "
            f"own: {_named_gains(model, _WORKED_HAND)}. These add up to 0, and so do the gains of "
            "every other hand. Counted in worth, the game is as fair as the bet. So your chance "
            f"should be your worth divided by 4, which is {_share(model, _WORKED_HAND)}, and it is."
        ),
        Table(
            ["Hand", "Worth", "Gains", "Chance"],
            rows,
            "Every hand, with its gain in each meeting. The chances to win were found without the "
            "values, by solving one equation for each hand.",
            "exact",
            "lrlr",
        ),
    ]


def _claim(model: Values) -> list[Part]:
    deck = model.rules.deck
    best = max(reversed(range(len(deck.ranks))), key=lambda card: _worth(model, [card]))
    hand = (best,)
    return [
        say(
            "For any deck the model's values are balanced, as in the small case: against all the "
            "other cards, a card wins just as much value as it loses. No value is below 0, and a "
            "deck of $N$ cards is worth $N$. The lesson @ proves that such values exist.",
            link("limit"),
        ),
        say(
            "Let two players share all $N$ cards, with mixed piles, and let a fair coin say who "
            "takes two equal cards. Then, for any deck and "
            "whichever rank beats which,"
        ),
        display(r"\text{chance to win} = \text{worth of the hand} / N."),
        claim(
            f"In @, one card of @ has the value {_worth(model, hand)}. Alone against all the rest, "
            f"it wins with chance {_share(model, hand)}.",
            deck_words(deck),
            f"rank {deck.ranks[best]}",
            of=[model],
        ),
    ]


def _cancelling(model: Values) -> list[Part]:
    cards = model.rules.deck.cards
    gains = [
        ["" if card == other else _signed(_gain(model, card, other)) for other in cards]
        for card in cards
    ]
    first, second = (model.ranks[card] for card in _WORKED_HAND)
    return [
        claim(
            "Here are steps 2 and 3 for the four cards. Each row of the table adds up to 0. For "
            f"the hand {first} {second}, take the rows {first} and {second}. Their entries in the "
            f"columns {first} and {second} cancel, and the other four are the hand's gains.",
            of=[model],
        ),
        square_table(model.ranks, gains, "What the card of a row gains against that of a column."),
        say(
            "The same in algebra: let the deck have $c_i$ cards of rank $i$, and let $a_i$ of them "
            "be yours. If rank $i$ beats rank $j$, then $a_i (c_j - a_j)$ meetings win you a card "
            "of rank $j$, and $a_j (c_i - a_i)$ meetings lose you one. The difference is"
        ),
        display("a_i (c_j - a_j) - a_j (c_i - a_i) = a_i c_j - a_j c_i."),
        say(
            "The products $a_i a_j$ have cancelled. On the right, your cards meet the whole deck, "
            "just as the model assumes. Its assumption is false, but the errors add up to 0."
        ),
    ]


def _disputes(
    rules: Rules, model: Values, with_coin: dict[Pile, Fraction], checks: Checks
) -> list[Part]:
    solved, gain = _solved(model.rules), _mean_gain(model, _LONE_TOP_CARD)
    checks.that(
        gain == -_worth(model, _LONE_TOP_CARD) / 7,
        f"With disputes, a real trick gives a lone 4 the mean gain {_signed(gain)}.",
        model,
    )
    columns = with_coin, solved, _solved(model.rules, _DRAW)
    rows = [
        [write_pile(model.rules.deck, hand), *(percent(column[hand]) for column in columns)]
        for hand in _DISPUTED_HANDS
    ]
    command = command_line("report", rules, "--solve")
    return [
        claim(
            "At a real table, two equal cards start a dispute: both players lay more cards, and "
            "the winner of those takes everything. Take two each of 1, 2, 3 and 4, which have the "
            "same values as before.",
            of=[model],
        ),
        say(
            "Step 1 now fails, since a tie no longer gains 0 on average. Suppose that you hold "
            "only a 4. It meets the other 4 once in 7 times, and then you have no card to lay, and "
            f"lose. So your mean gain is {_signed(gain)}, and the game is not fair. It can still "
            "be solved, with one equation for each hand."
        ),
        Table(
            ["Hand", "Wins, with a coin", "Wins, with disputes", "Draws, with disputes"],
            rows,
            "Chances against the other cards, rounded. Those with a coin are the model's. A game "
            "is drawn if both players run out of cards together, in a dispute.",
            "exact",
        ),
        say(
            "If the piles keep their order, step 4 fails: the top cards meet, so the meetings are "
            "not equally likely. With three players, a trick is no longer a meeting of two cards."
        ),
        say("The command @ measures how far your own rules are from the model.", Code(command)),
    ]


def _exercises(model: Values, seed: int) -> list[Exercise]:
    cards, coins = in_turn(_EXERCISE_HANDS, seed), in_turn([4, 7, 2, 6, 9, 8], seed)
    worth, hand = _worth_as_sum(model, cards), write_pile(model.rules.deck, cards)
    return [
        Exercise(
            f"You have {coins} coins and a friend has {10 - coins}. You toss for one coin at a "
            "time, until one of you has all 10. How many coins do you end with on average? So what "
            "is your chance?",
            f"Each toss gains 0 on average, so you end with {coins} on average. That is 10 times "
            f"your chance to win, which is therefore {coins}/10.",
        ),
        Exercise(
            claim(
                "Now the cards. Give each a value, so that the total value of the cards that it "
                "beats equals its own value times the number of cards that beat it, and so that "
                "the four values add up to 4.",
                of=[model],
            ),
            four_values(model),
        ),
        Exercise(
            f"A hand's worth is the sum of its values. You hold {hand}. List the four ways in "
            "which the next trick can go, each with the change in your worth. What is their mean?",
            "You gain the value of a card that you take, or lose that of your own. With your card "
            f"named first: {_named_gains(model, cards)}. These add up to 0, so their mean is 0.",
        ),
        Exercise(
            "Show that the mean change is 0 for every hand. Hint: first let each of your cards "
            "meet all the other cards, your own too.",
            "By exercise 2, the changes for one card against all the others add up to 0. A meeting "
            "of two of your own cards is counted twice, with opposite signs, and cancels. The "
            "meetings that are left are the real ones, so they add up to 0 too.",
        ),
        Exercise(
            f"Take it as known that the game ends. What is the chance that the hand {hand} wins?",
            f"Your worth is {worth}. It stays that on average, and ends at 4 or at 0. So the "
            f"chance is that worth divided by 4, which is {_share(model, cards)}.",
        ),
    ]


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks = _fitted(rules), Checks()
    small, with_coin = values(_FOUR_CARDS), values(_WITH_COIN)
    small_chances, coin_chances = _solved(_FOUR_CARDS), _solved(_WITH_COIN)
    _check_the_algebra(checkable(fit.rules), checks)
    _check_every_hand(small, small_chances, checks)
    _check_every_hand(with_coin, coin_chances, checks)
    limits = _disputes(rules, values(_WITH_DISPUTES), coin_chances, checks)
    return Lesson(
        rules=fit.rules,
        setting=MIXED_PILES,
        unmet=fit.unmet,
        question=(
            "A simple model, or stand-in for the game, gives each card a value. It pretends that a "
            "card always meets a random card of the whole deck. That is false: a card never meets "
            "one from its own hand. Can the values still tell your true chance to win?"
        ),
        case=_small_case(small, small_chances),
        claim=_claim(values(fit.rules)),
        argument=_ARGUMENT,
        after_argument=_cancelling(small),
        verified=checks.passed,
        limits=limits,
        exercises=_exercises(small, seed),
    )
