from fractions import Fraction
from functools import cache

from sympy import Symbol, cancel, limit, oo

from drunkard import Rules, values
from drunkard.base import limits
from drunkard.base.wording import listed
from drunkard.questions.small_games import for_two
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.lesson import (
    ONE_BATTLE,
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    claim,
    display,
    link,
    ratio,
    say,
    words,
)
from drunkard_proofs.lessons.matrices import MOST_RANKS_LISTED, four_cards, four_values
from drunkard_proofs.lessons.small_cases import (
    checkable,
    deck_words,
    in_turn,
)
from drunkard_proofs.prose import Table, Text


def formula(ranks: int) -> list[Fraction]:
    lowest = Fraction(ranks, 2 * ranks - 3)
    middle = (lowest * (ranks - 1) / (above * (above + 1)) for above in range(ranks - 2, 0, -1))
    return [lowest, *middle, (ranks - 2) * lowest]


@cache
def _identities() -> dict[str, bool]:
    """The steps with R, S and i as symbols, and whether each holds."""
    r, i = Symbol("R", positive=True), Symbol("i", positive=True)
    first = r / (2 * r - 3)
    middle, last = first * (r - 1) / ((r - i) * (r - i + 1)), (r - 2) * first
    partial = first * (r - 1) / (r - i)
    before, below_top = partial.subs(i, i - 1), partial.subs(i, r - 1)
    s, w, total, v = Symbol("S"), Symbol("w"), Symbol("total"), Symbol("v")
    row_times_others = (s - 1 + s * w) * v + s * total - (r * s - 1) * v
    identities = {
        "Ties and wins cancel from a row of Mv = v, as in steps 2 and 3": [
            row_times_others - s * (total - (r - 1 - w) * v)
        ],
        (
            "The formula for the partial sums holds at 1, and each further value adds the right "
            "amount"
        ): [
            partial.subs(i, 1) - first,
            before + middle - partial,
        ],
        "The equations of the middle ranks and of the highest hold": [
            before - (r - i) * middle,
            below_top - first - last,
        ],
        "The values sum to R, and the lowest tends to 1/2": [
            below_top + last - r,
            2 * limit(first, r, oo) - 1,
        ],
    }
    return {statement: not any(map(cancel, zeros)) for statement, zeros in identities.items()}


def _ranks_above_lowest(ranks: int) -> int:
    middle = sum(above * (above + 1) < ranks - 1 for above in range(1, ranks - 1))
    return middle + 1 if ranks > 3 else middle  # the highest rank too


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks = Hypotheses(rules), Checks()
    fit.need(len(set(rules.deck.copies)) == 1, "the ranks have unequal numbers of copies", deck=36)
    fit.need(len(fit.rules.deck.ranks) >= 3, "the deck has fewer than three ranks", deck=36)
    no_rule = "the lowest card does not beat the highest, which then simply has all the value"
    fit.need(rules.wrap, no_rule, wrap=True)
    fit.need(not fit.rules.upsets, "other low cards beat high ones too", upsets=None)
    rules, ranks = fit.rules, len(fit.rules.deck.ranks)
    worth = formula(ranks)
    for statement, holds in _identities().items():
        checks.that(holds, f"{statement} (sympy, with symbols for the numbers).")
    small = values(for_two(rules, "4x1"))
    solved = [small, values(for_two(rules, "4x3")), values(checkable(rules))]
    decks = listed(list(dict.fromkeys(deck_words(model.rules.deck) for model in solved)))
    checks.that(
        all(list(model.values.values()) == formula(len(model.ranks)) for model in solved),
        f"The formula equals the solved matrix for {decks}.",
        *solved,
        varied=["deck"],
    )
    sizes = sorted({9, 13, 100, limits.CARDS, ranks})
    counted_above = [sum(value > row[0] for value in row) for row in map(formula, sizes)]
    checks.that(
        counted_above == list(map(_ranks_above_lowest, sizes)),
        "The count in step 7 is right for each deck in the table.",
    )
    unequal = values(for_two(rules, 54))
    jokers = unequal.values["Joker"]

    growth: list[list[Text]] = [
        [f"{size:,}", str(formula(size)[0]), str(above)]
        for size, above in zip(sizes, counted_above, strict=True)
    ]
    shown = worth if ranks <= MOST_RANKS_LISTED else [worth[0], worth[-1]]
    which = "the values" if shown == worth else "the lowest and the highest value"
    asked = in_turn(range(ranks + 2, ranks + 42), seed)
    four = ", ".join(map(ratio, formula(4)))
    return Lesson(
        rules=rules,
        setting=ONE_BATTLE,
        unmet=fit.unmet,
        question=(
            "A card's value says how many cards it will bring its owner in the long run. Is there "
            "one formula for the values, for every deck with full suits in which the lowest card "
            "beats the highest?"
        ),
        case=[
            *four_cards(small),
            say(
                "The values $v_1$ to $v_4$ of the four cards are those that a battle leaves "
                "unchanged: $Mv = v$. The first row "
                r"says $v_1 / 3 + v_4 / 3 = v_1$, so $v_4 = 2 v_1$. The other rows give "
                "$v_1 = 2 v_2$, $v_1 + v_2 = v_3$ and $v_2 + v_3 = v_4$. "
                f"So the values are as 2 to 1 to 3 to 4. Their mean must be 1, which makes "
                f"$v = ({four})$."
            ),
        ],
        claim=[
            say(
                r"Number the ranks from 1, the lowest, to $R \ge 3$. Let there be $S$ cards of "
                "each, and let rank 1 beat rank $R$. Then the values are"
            ),
            display(r"v_1 = \frac{R}{2R - 3},"),
            display(r"v_i = \frac{R - 1}{(R - i)(R - i + 1)} \, v_1,"),
            display(r"v_R = (R - 2) \, v_1,"),
            say(
                f"where $1 < i < R$. For @ this gives {which} @.",
                deck_words(rules.deck),
                listed(list(map(str, shown))),
            ),
        ],
        argument=[
            words(
                r"By the lesson @, the values are the only solution of $Mv = v$ in which the "
                r"values of all $RS$ cards add up to $RS$, that is, $v_1 + \dots + v_R = R$.",
                link("limit"),
            ),
            words(
                "Let rank $i$ beat $w$ ranks, whose values add up to $W$, and lose to $l$ ranks. "
                "Of the $RS - 1$ other cards it ties with $S - 1$ and beats $Sw$. So $M$ has "
                "$(S - 1 + Sw) / (RS - 1)$ on its diagonal, and $S / (RS - 1)$ for each rank "
                "beaten. Row $i$ of $Mv = v$, times $RS - 1$, therefore says that "
                "$(S - 1 + Sw) v_i + SW$ equals $(RS - 1) v_i$."
            ),
            words(
                r"Every other card ties, is beaten or wins, so $RS - 1 = (S - 1 + Sw) + Sl$. "
                r"Take $(S - 1 + Sw) v_i$ from both sides: the ties and the wins cancel, and "
                r"$SW = S l v_i$ is left. Divide by $S$, and the number of suits drops out: "
                r"$W = l v_i$. The values that a rank beats add up to its own value, times the "
                r"number of ranks that beat it."
            ),
            words(
                r"Write $T_i = v_1 + \dots + v_i$. A middle rank $i$ beats all below it and loses "
                "to $R - i$ ranks, so $T_{i-1} = (R - i) v_i$. Adding $v_i$ gives "
                "$T_i = (R - i + 1) v_i$. Hence $(R - i) T_i = (R - i + 1) T_{i-1}$: the product "
                "$(R - i) T_i$ does not change with $i$, and at $i = 1$ it is $(R - 1) v_1$."
            ),
            words(
                r"So $T_i = (R - 1) v_1 / (R - i)$ for $i < R$, and $v_i = T_i / (R - i + 1)$ is "
                r"the middle formula."
            ),
            words(
                "Rank 1 beats only rank $R$ and loses to $R - 2$ ranks, so $v_R = (R - 2) v_1$. "
                "Rank $R$ needs $T_{R-1} - v_1 = v_R$, which now holds as "
                "$T_{R-1} = (R - 1) v_1$. The total is $(2R - 3) v_1 = R$, which gives $v_1$."
            ),
            words(
                r"A middle rank with $m$ ranks above it is worth more than the lowest exactly if "
                r"$m(m + 1) < R - 1$, and the highest is if $R > 3$. So as the deck grows, only "
                r"about $\sqrt{R}$ ranks are worth more than the lowest, whose value tends to "
                r"$1/2$."
            ),
        ],
        after_argument=[
            Table(
                ["Ranks", "Value of the lowest", "Ranks worth more"],
                growth,
                "The lowest card as the deck grows.",
                "exact",
                "rrr",
            )
        ],
        verified=checks.passed,
        limits=[
            Claim(
                "Step 2 needs equal copies. The 54-card deck has 14 ranks, but only two jokers: "
                f"the formula would give its lowest rank {formula(14)[0]}, and the true value is "
                f"{jokers}.",
                [unequal],
            )
        ],
        exercises=[
            Exercise(
                claim(
                    "Give each rank $i$ a value $v_i$. Call the values steady if, for every "
                    "rank, the values of the ranks that it beats add up to its own value times "
                    "the number of ranks that beat it. Find steady values with mean 1.",
                    of=[small],
                ),
                four_values(small),
            ),
            Exercise(
                words(
                    "This exercise and the next have a larger deck. It has $R$ ranks, where 1 "
                    "beats $R$. Take steady values, and let "
                    r"$T_i = v_1 + \dots + v_i$. Show that $(R - i) T_i$ is the same for all "
                    "$i < R$."
                ),
                words(
                    "A middle rank has $T_{i-1} = (R - i) v_i$, so $T_i = (R - i + 1) v_i$. Both "
                    "$(R - i) T_i$ and $(R - i + 1) T_{i-1}$ equal $(R - i)(R - i + 1) v_i$."
                ),
            ),
            Exercise(
                f"Find the steady value of the lowest of {asked} ranks, if the mean is 1. How many "
                "ranks are worth more?",
                words(
                    "By exercise 2, $T_{R-1} = (R - 1) v_1$. Rank 1 beats only rank $R$, so "
                    "$v_R = (R - 2) v_1$. The sum of these is $R$, so "
                    f"$v_1 = R / (2R - 3) = {ratio(formula(asked)[0])}$. A middle rank with $m$ "
                    "ranks above it has the value $(R - 1) v_1 / (m (m + 1))$, which is more than "
                    f"$v_1$ if $m (m + 1) < {asked - 1}$. That holds for $m$ up to "
                    f"{_ranks_above_lowest(asked) - 1}. With the highest, "
                    f"{_ranks_above_lowest(asked)} ranks are worth more."
                ),
            ),
        ],
    )
