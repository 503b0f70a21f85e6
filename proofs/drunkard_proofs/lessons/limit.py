from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from drunkard import Deck, Rules, Values, values
from drunkard.base.wording import listed
from drunkard.games.war.trick import beats
from drunkard.questions.one_battle import battle_counts
from drunkard.questions.small_games import for_two
from drunkard.questions.values import fractions
from drunkard.questions.wrap_effect import both_ways
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.lesson import (
    ONE_BATTLE,
    Checks,
    Exercise,
    Lesson,
    Part,
    claim,
    display,
    link,
    ratio,
    say,
    words,
)
from drunkard_proofs.lessons.matrices import ENTRIES, MOST_RANKS_LISTED, four_cards, square_table
from drunkard_proofs.lessons.small_cases import checkable, deck_words, in_turn
from drunkard_proofs.prose import Strong, Table

_PAIRS_OF_BATTLES = 32
_EXERCISE_COPIES = [*product((1, 2), repeat=4), *product((1, 2, 3), repeat=3)]


def _chain(model: Values, matrix: list[list[Fraction]]) -> list[list[Fraction]]:
    """The matrix P of step 2, or the same power of it."""
    copies, ranks = model.rules.deck.copies, range(len(matrix))
    return [[copies[i] * matrix[i][j] / copies[j] for i in ranks] for j in ranks]


def _champion(rules: Rules) -> int:
    """The highest of the ranks that beat the most others."""
    ranks = range(len(rules.deck.ranks))
    return max(ranks, key=lambda rank: (sum(beats(rules, rank, other) for other in ranks), rank))


def _check_the_steps(rules: Rules, checks: Checks) -> None:
    model = values(rules, battles=2 * _PAIRS_OF_BATTLES)
    deck, worth = rules.deck, list(model.values.values())
    matrix, champion = fractions(model.matrix), _champion(rules)
    chain = _chain(model, matrix)
    checks.that(
        all(sum(row) == 1 for row in chain),
        f"For {deck_words(deck)}, every row of P sums to 1.",
        model,
    )
    reach = min(sum(share * chain[k][champion] for k, share in enumerate(row)) for row in chain)
    checks.that(
        reach > 0,
        f"Two steps lead from any rank to rank {deck.ranks[champion]} with chance at least "
        f"d = {reach}.",
        model,
    )
    power = fractions(model.power or model.matrix)
    shares = [value * copies / deck.size for value, copies in zip(worth, deck.copies, strict=True)]
    gap = max(abs(a - b) for row in _chain(model, power) for a, b in zip(row, shares, strict=True))
    checks.that(
        gap <= (1 - reach) ** _PAIRS_OF_BATTLES,
        f"The power {model.battles} of P was multiplied out. Each entry is within (1 - "
        f"d)^{_PAIRS_OF_BATTLES} of the limit that the values give, as step 5 promises.",
        model,
    )
    after = [sum(entry * value for entry, value in zip(row, worth, strict=True)) for row in matrix]
    checks.that(
        after == worth and sum(shares) == 1,
        f"The values satisfy Mv = v exactly, and with them the deck is worth {deck.size}.",
        model,
    )


def _worked_out(model: Values) -> list[Part]:
    deck = model.rules.deck
    rows = [
        [f"{count}/{deck.size - 1}" if count else "0" for count in row]
        for row in battle_counts(model.rules)
    ]
    return [
        Claim(f"Here is that check for {deck_words(deck)}.", [model]),
        square_table(model.ranks, rows, "Its matrix $M$."),
        _hand_check(model),
    ]


def _hand_check(model: Values) -> Table:
    counts, worth = battle_counts(model.rules), list(model.values.values())
    others = model.rules.deck.size - 1
    rows = []
    for rank, row, own in zip(model.ranks, counts, worth, strict=True):
        terms = (f"{count} × {value}" for count, value in zip(row, worth, strict=True) if count)
        rows.append([rank, " + ".join(terms) or "0", f"{others} × {own}"])
    caption = words(f"The equations $Mv = v$, times {others}. The two sides are equal.")
    return Table(["Rank", "After a battle", "Before"], rows, caption, "exact", "lll")


def _two_consequences(given: Rules, checks: Checks) -> list[Part]:
    """What the values are without "six beats ace", and what that rule does to them."""
    rules = checkable(given if len(given.deck.ranks) >= 3 else for_two(given, 36))
    models = without, wrapped = both_ways(values, rules.replace(upsets=None))
    deck = rules.deck
    *lower, top = without.values.values()
    checks.that(
        not any(lower) and top * deck.copies[-1] == deck.size and min(wrapped.values.values()) > 0,
        f"If the higher rank always wins, the highest of {deck_words(deck)} has the value {top} "
        "and the others have 0. If only the lowest beats the highest, all values are above 0.",
        *models,
        varied=["wrap", "upsets"],
    )
    return [
        say(
            "@ Suppose that the higher rank always wins. Try the value $N / c$ for each of the $c$ "
            "highest cards, and 0 for all others. No other rank ever gains a highest card, and a "
            "highest card never loses, so on average it stays exactly one highest card. Thus "
            "$Mv = v$, and the deck is worth $N$. By step 7 these are the values.",
            Strong("The highest card can have all the value."),
        ),
        say(
            "@ Now let the lowest of three or more ranks beat the highest. No value is negative, "
            "being a limit of expected numbers of cards. If one rank had the value 0, its row of "
            "$Mv = v$ would force the value 0 on every rank that it beats. Going down rank by "
            "rank, and from the lowest to the highest, all values would be 0. But the deck is "
            "worth $N$, so every value is above 0. The lesson @ tries this rule with real cards.",
            Strong("One rule gives every card a value."),
            link("six-beats-ace"),
        ),
    ]


def _exercises(rules: Rules, copies: tuple[int, ...]) -> list[Exercise]:
    model = values(for_two(rules, Deck(tuple("1234"[: len(copies)]), copies)))
    others, matrix = sum(copies) - 1, fractions(model.matrix)
    sums = (
        " + ".join(str(count * entry) for count, entry in zip(copies, column, strict=True) if entry)
        for column in zip(*matrix, strict=True)
    )
    equations = [
        f"${_weighted({rank: others - row[rank]})} = {_weighted(dict(enumerate(row)) | {rank: 0})}$"
        for rank, row in enumerate(battle_counts(model.rules))
    ]
    return [
        Exercise(
            claim(
                f"A card meets one of the other {others} at random, and the winner takes both. "
                "Write down the matrix $M$ whose row $i$ says how many cards of each rank the "
                "owner of a card of rank $i$ then expects to hold.",
                of=[model],
            ),
            f"Each meeting has the chance 1/{others}. So each card that it beats adds 1/{others} "
            f"under that card's rank, and 1/{others} under its own. A card of equal rank adds "
            f"1/{others} under its own, as the coin gives two cards or none.",
            [square_table(model.ranks, matrix, "The matrix $M$.")],
        ),
        Exercise(
            words(
                "Multiply each row of $M$ by the number of cards of its rank. Then add up each "
                "column. What does the result say?"
            ),
            f"The sums are {'; '.join(terms or '0' for terms in sums)}. They come to "
            f"{listed(list(map(str, copies)))}, the numbers of cards of each rank: every card ends "
            "up with one of the two players.",
        ),
        Exercise(
            words(f"Solve $Mv = v$ with ${_weighted(dict(enumerate(copies)))} = {sum(copies)}$."),
            words(
                f"Multiply each row by {others}, and collect the card's own value on one side: "
                f"{', '.join(equations)}. These fix how the values compare, and the last equation "
                f"of the exercise fixes their size: "
                f"$v = ({', '.join(map(ratio, model.values.values()))})$."
            ),
            [_hand_check(model)],
        ),
        Exercise(
            "Give a matrix that has a fixed vector, and whose powers do not converge.",
            words(
                "Take the matrix with the rows $(0, 1)$ and $(1, 0)$. It swaps the two numbers of "
                "a vector, so it fixes $(1, 1)$. Its powers swap and do not swap by turns."
            ),
        ),
    ]


def _weighted(counts: Mapping[int, int]) -> str:
    """The sum of so many times the value of each rank, in TeX."""
    terms = (f"{n} v_{rank + 1}".removeprefix("1 ") for rank, n in counts.items() if n)
    return " + ".join(terms) or "0"


def build(rules: Rules, seed: int) -> Lesson:
    checks, tiny = Checks(), values(for_two(rules, "4x1"))
    _check_the_steps(checkable(rules), checks)
    consequences = _two_consequences(rules, checks)
    tiny_values = listed([str(value) for value in tiny.values.values()])
    return Lesson(
        rules=rules,
        setting=ONE_BATTLE,
        question=(
            "A card fights, then every card that its owner holds fights again, and so on. Why does "
            "the owner's average number of cards settle down? The number at which it settles is "
            "called the card's value. How can it be found?"
        ),
        case=[
            *four_cards(tiny),
            say(
                "Each column sums to 1: a card always ends up with somebody. As the lesson @ "
                "shows, the power $M^k$ stands for $k$ battles. So the sum of one of its rows is "
                "the number of cards that the owner then expects. For high powers these sums "
                f"approach {tiny_values}, the values of the four cards.",
                link("one-battle"),
            ),
        ],
        claim=[
            say(
                "Let the deck have $N$ cards, $c_i$ of them of rank $i$, and let rank $i$ beat "
                "$b_i$ cards. Write $M_{ij}$ for the entry in row $i$ and column $j$. The matrix "
                "of one battle has"
            ),
            *ENTRIES,
            say(
                "and 0 elsewhere. Its powers $M^k$ converge, and the row sums of the limit are the "
                "only vector $v$ with"
            ),
            display(r"Mv = v, \qquad \sum_i c_i v_i = N."),
            say("The second equation adds up over all ranks: the whole deck is worth $N$."),
        ],
        argument=[
            words(
                r"Cards are conserved: $\sum_i c_i M_{ij} = c_j$. Indeed, $N - 1$ times this sum "
                r"is $c_j$ times the number of cards that beat rank $j$, tie with it or lose to "
                r"it, and those are all the other $N - 1$ cards."
            ),
            words(
                r"Put $P_{ji} = c_i M_{ij} / c_j$. By step 1 each row of $P$ sums to 1, so its "
                r"entries can be read as chances: a token on rank $j$ steps to rank $i$ with "
                r"chance $P_{ji}$. It moves to a rank that beats $j$, or it stays. Such a walk, "
                r"whose next step depends only on where it stands, is called a Markov chain, and "
                r"$P^k$ holds its chances for $k$ steps. In a product the inner factors $c$ "
                r"cancel, so $(P^k)_{ji} = c_i (M^k)_{ij} / c_j$."
            ),
            words(
                "Choose a rank that beats as many ranks as any, and call it the champion; in this "
                "deck, take rank @. The token can stay there, and can step there from every rank "
                "that the champion beats. Any other rank beats the champion, and so must lose to "
                "one of the champion's victims, or it would beat more ranks than the champion "
                "does. From there the token needs two steps. So there is a $d > 0$ such that two "
                "steps lead from any rank to the champion with chance at least $d$.",
                rules.deck.ranks[_champion(rules)],
            ),
            words(
                r"Fix a column. Its entries in $P^{k+1} = P P^k$ are weighted means of its entries "
                r"in $P^k$, so their largest never rises and their smallest never falls."
            ),
            words(
                "In $P^{k+2} = P^2 P^k$ all those means give weight at least $d$ to the same "
                "entry, the champion's. Two of them can differ only through the remaining weight, "
                "so the gap between largest and smallest shrinks by a factor $1 - d$ or better. "
                "Hence all of column $i$ tends to one number $p_i$, and the $p_i$ sum to 1."
            ),
            words(
                "By step 2, $(M^k)_{ij}$ tends to $p_i c_j / c_i$. The row sums of this limit $L$ "
                r"are $v_i = N p_i / c_i$, so $\sum_i c_i v_i = N$ and $L_{ij} = v_i c_j / N$. "
                "Taking the limit in $M M^k = M^{k+1}$ gives $ML = L$, and adding along the rows "
                "gives $Mv = v$."
            ),
            words(
                "If $w$ also satisfies both equations, then $w = M^k w$ for every $k$, so "
                r"$w = Lw$, which says $w_i = v_i \sum_j c_j w_j / N = v_i$. It is therefore "
                "enough to check a proposed vector."
            ),
        ],
        after_argument=[
            *_worked_out(values(rules) if len(rules.deck.ranks) <= MOST_RANKS_LISTED else tiny),
            *consequences,
        ],
        verified=checks.passed,
        limits=[
            say(
                "A fixed vector alone proves no limit. A token that swaps between two places at "
                "every step has a matrix that fixes the vector $(1, 1)$, but its powers alternate "
                "for ever: the token cannot stay put, so step 3 fails. And the limit is the "
                "model's: the lesson @ shows when it is true of real play.",
                link("simple-model"),
            )
        ],
        exercises=_exercises(rules, in_turn(_EXERCISE_COPIES, seed)),
    )
