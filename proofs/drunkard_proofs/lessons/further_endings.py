"""The lesson on random pickup, carried over to other ties and to mixed piles."""

from drunkard import Rules, odds, play
from drunkard_proofs.lessons.lesson import Checks, Part, claim, say
from drunkard_proofs.prose import Code, Strong

_MIXED = Rules().replace(deck="3x2", winnings="mixed")

OTHER_RULES = say(
    "The claim also holds if a tie starts no dispute, and a coin picks the taker or the table "
    "leaves the game. And it holds for mixed piles, which have no order: every card is drawn at "
    "random from the hand. For those, the notes after the proof go a little further."
)

PROOFS = [
    say(
        "@ If a tied table leaves the game, no tie ever happens in $S$, since no card leaves "
        "there. If a coin picks the taker, let it fall in step 3 for the first in the list of "
        "those who tied, as it may. The reader of step 4 reads $m$ cards, and knows that the first "
        "of the best ones was the taker's. Either way nobody is ever short, and all other steps "
        "stay as they are.",
        Strong("Ties without disputes."),
    ),
    say(
        "@ Imagine each hand as a pile in some order, and take a way to an end from there. Any "
        "card of a hand can be drawn, so the real game can follow that way card for card. So an "
        "end is in reach here too, and steps 8 and 9 apply. The next two notes use this freedom "
        "to cover rules for which steps 3 to 5 fail.",
        Strong("Mixed piles."),
    ),
    say(
        "@ Let a short player fight on with the last card laid, and let only those who tied "
        "play on in a dispute. Take $S$ as in step 2, a player P, and a position of $S$ in which P "
        "has the fewest cards. Whoever does not take a trick loses a card, so P takes the next "
        "trick, whatever is drawn. So P's card is best in every battle of that trick, alone or "
        "tied. In particular, any card of P is best against any cards from the others' hands. As "
        "long as P goes on taking, those hands only shrink, and that stays true of the cards that "
        "P has now. There are two cases.",
        Strong("Mixed piles and a last card."),
    ),
    say(
        "Suppose that P has two ranks, $a$ and $b$. It cannot happen that one player has only $a$ "
        "and another only $b$. For then the same ranks would be up whether P laid $a$ or $b$, and "
        "only one rank is best among them. So in each trick P can lay one of the two while nobody "
        "else does, and take the table. In the end somebody drops out, which never happens in $S$."
    ),
    say(
        "Or else P has only one rank, $a$, and so shows it in every battle of the next trick. Let "
        "each other player turn up an $a$ in every battle, for as long as they have one. That "
        "keeps them in the dispute, so when P takes the table, nobody else has an $a$ left. From "
        "then on P can lay an $a$ and take every trick, and again somebody drops out. So no "
        "position is stuck.",
    ),
    say(
        "@ Let the whole deck be dealt, and let every rank with several copies lose to some other "
        "rank, as when the lowest beats the highest. Then an end is in reach without any tie. "
        "Seat 1 takes cards for as long as one of its cards beats one of seat 2's. If that does "
        "not end the game, pick a card of seat 2, and call its rank $a$. No card of seat 1 beats "
        "it, so it can take all of them that have another rank. If seat 1 still has cards, they "
        "have the rank $a$, which thus has several copies. Some rank beats it, and seat 2 now "
        "holds that rank and can take the rest. This needs all the cards to stay in the game, as "
        "they do if tied cards are taken back, or if the earlier player takes the table when "
        "somebody is short.",
        Strong("Mixed piles for two."),
    ),
]


def verify_further(checks: Checks) -> None:
    games = {
        "a coin for ties": _MIXED.replace(winnings="under", pickup="random", tie="coin"),
        "mixed piles and a last card": _MIXED.replace(short="last-card", players=3),
        "two mixed piles and ties taken back": _MIXED.replace(tie="return"),
    }
    for told, rules in games.items():
        solved = odds(rules)
        statement = f"Solved exactly, a game of 6 cards with {told} ends with probability 1."
        checks.that(solved.endless == 0, statement, solved)


def ties_taken_back(checks: Checks) -> list[Part]:
    alike = play(Rules().replace(pickup="random", tie="return"), "6 K A / 6 K A")
    kept = odds(_MIXED.replace(deck=36, wrap=False, tie="return"), "6 A / K A")
    checks.that(
        alike.outcome == "endless" and kept.endless == 1,
        "Neither of the two games in which ties are taken back, below, can end.",
    )
    return [
        claim(
            "If tied cards are taken back, a trick may have no taker, so step 2 fails, and so "
            "does the claim. From @, every trick is a tie.",
            Code(alike.deal),
            of=[alike],
        ),
        claim(
            "Mixed piles do not mend that, if some rank loses to no other. Whoever lays such a "
            "card takes the table or takes the card back. So from @, each seat keeps its Ace for "
            "ever.",
            Code("6 A / K A"),
            of=[kept],
        ),
    ]
