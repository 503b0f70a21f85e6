"""The proof of the theorems in `drunkard.games.war.theorems`."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from drunkard import Position, Rules, Trick, odds, play
from drunkard.base.wording import counted
from drunkard.core.chance import SeededChance
from drunkard.core.orders import orders
from drunkard.games.cards import cut
from drunkard.games.naming import write_deal, write_pile
from drunkard.games.war.theorems import coverage
from drunkard.notation.reading import seated
from drunkard_proofs.claim import Claim
from drunkard_proofs.lessons.further_endings import (
    OTHER_RULES,
    PROOFS,
    ties_taken_back,
    verify_further,
)
from drunkard_proofs.lessons.lesson import (
    Checks,
    Exercise,
    Hypotheses,
    Lesson,
    Part,
    claim,
    link,
    say,
    words,
)
from drunkard_proofs.lessons.read_back import (
    Piles,
    can_be_undone,
    is_quiet,
    read_back,
    written_down,
)
from drunkard_proofs.lessons.small_cases import in_turn
from drunkard_proofs.prose import Code, Paragraph, Span, Strong, Table, Text

_HOME = Rules().replace(pickup="random")
_MOST_FACE_DOWN_SHOWN = 3
_SHUFFLES_TRIED = 200

# By the switch at fault, or by its value.
_NOT_COVERED = {
    "pickup": "some player picks up the cards in one fixed order",
    "bias": "some orders of picking up never occur",
    "tie": "tied cards are taken back, and then some games never end",
    "dispute": "players who did not tie play on, and for that no proof is known",
    "last-card": "a player with no cards fights on with the last, and for that no proof is known",
    "earlier": "the earlier player wins a tie if cards run out, and then some games never end",
}
_NO_PROOF = "one of the rules is newer than this proof"

_HOW_TO_WRITE = (
    "Call one player X and the other Y. Write down X's card of the first battle, then Y's. For "
    "each dispute, write X's face-up card, Y's face-up card, X's face-down cards and Y's face-down "
    "cards. Put the cards under the taker's pile so that the first one written is at the very "
    "bottom, the second just above it, and so on."
)

_CLAIM = [
    say(
        "Let the taker of each trick shuffle the table before putting it under the pile. Then, "
        "from any position, the game ends with probability 1, and its mean length is finite. This "
        "holds for every deck, any number of players and of face-down cards, and whichever rank "
        "beats which. It holds too if the first player without cards wins, or if the cards are "
        "dealt again whenever somebody drops out."
    ),
    say(
        "One other rule matters: what happens when a player is short, that is, has too few cards "
        "for a dispute. That player may lose, or the game may be drawn, or that player's last "
        "card may go face up, while the others lay in full or lay just as few."
    ),
    OTHER_RULES,
    say(
        '"With probability 1" is weaker than "always". An unlucky run of shuffles may go round in '
        "a circle, just as a coin may show heads again and again. But the chance that this lasts "
        "for ever is 0."
    ),
]


def _step(title: str, template: str) -> Text:
    return Strong(title), " ", *words(template)


_ARGUMENT = [
    _step(
        "Suppose that a game can get stuck.",
        "Who leads makes no difference, since the table is shuffled anyway, so here a position is "
        "just what the piles hold. Call a position stuck if no run of shuffles, however "
        "lucky, leads from it to an end. Whatever follows a stuck position is stuck too. Steps 2 "
        "to 7 show that there is no such position.",
    ),
    _step(
        "Find a quiet corner.",
        "Of the stuck positions, take one with the fewest players, and of those, one with the "
        "fewest cards in play. (Cards leave the game if a dispute ends with no taker.) Let $S$ be "
        "the set of that position and all that can follow it, sooner or later. In $S$ nobody drops "
        "out and no card leaves, for that would end the game or give a stuck position with fewer. "
        "So the same $m$ players always play, nothing is dealt again, and every trick has a taker. "
        "The cards can lie in only finitely many ways, so $S$ has some number $s$ of positions.",
    ),
    _step(
        "Write each trick down.",
        "Choose any one of the $m$ players as the first, and list them all clockwise from there. "
        "Write down the cards of the first battle in the order of that list. For each dispute, "
        "write its face-up cards in that order, and then its face-down cards, player by player. "
        "Put the cards under the taker's pile with the first one written at the very bottom. A "
        "shuffle can give this order, so the position that results is in $S$.",
    ),
    _step(
        "Read it back.",
        "Given only that position and who took the trick, read up from the bottom of the taker's "
        "pile. The first $m$ cards are the first battle. Ranks alone decide a battle, so they show "
        "whether there was a dispute, and which places in the list played on. So we know how many "
        "cards to read next, and which of them lay face up. Go on to the end of the round in which "
        "one card is best. That card was the taker's, so we learn the taker's place in the list, "
        "and from that who was first. Now every card can go back to its owner, and we have the "
        "earlier position.",
    ),
    _step(
        "What if a player was short?",
        "If that loses or draws, it never happens in $S$, because somebody would drop out or the "
        "game would end. Under the other two rules, the player with the fewest cards lays them "
        "all, and can stay in the game only by taking the trick with the last one. So in $S$ that "
        "player is the taker, this dispute is the last, and the taker's pile is now just the "
        "table. The reader finds the dispute's face-up cards as usual, but runs out among its "
        "face-down cards, which never happens otherwise. If everyone lays just as few, each player "
        "has equally many missing. If not, they are all the taker's, since anyone else who was "
        "short would have dropped out. So the reading still works.",
    ),
    _step(
        "Count.",
        r"A pair is a position of $S$ together with one of the $m$ players. There are "
        r"$m \cdot s$ pairs. From each pair (position, first player) draw an arrow to the pair "
        r"(next position, taker) that step 3 gives. Each arrow can be read back, so no two arrive "
        r"at the same pair. If $m \cdot s$ people sit on $m \cdot s$ chairs and no two share, "
        r"every chair is taken. So an arrow arrives at every pair.",
    ),
    _step(
        "The contradiction.",
        "Pick a player, and a position of $S$ in which that player has the fewest cards. An arrow "
        "arrives at this pair, so the position can follow another one of $S$ by a trick that this "
        "player took. A taker gains cards, so in that other position the player had fewer than "
        "the fewest. That is impossible. So no position is stuck.",
    ),
    _step(
        "From possible to probability 1.",
        r"Each position has some way to an end, and that way has a chance above 0. There are "
        r"finitely many positions. Choose a way for each; let $L$ be the most tricks that any of "
        r"them takes, and $p$ the least chance that any has. Cut the game into blocks of $L$ "
        r"tricks. Whatever came before, each block ends the game with chance at least $p$. So the "
        r"game outlasts $k$ blocks with chance at most $(1 - p)^k$, which tends to 0.",
    ),
    _step(
        "The mean is finite.",
        r"Score 1 for each block that is begun. The mean score is the sum of the chances that the "
        r"first, the second, the third block and so on are begun. By step 8 that is at most "
        r"$1 + (1 - p) + (1 - p)^2 + \dots$, and this sum without end comes to $\frac{1}{p}$. A "
        r"block has at most $L$ tricks, so the mean length is at most $\frac{L}{p}$ tricks.",
    ),
]

_FURTHER = [
    Paragraph(
        _step(
            "Shuffled side piles.",
            "Some players keep their winnings apart, and shuffle them when their pile runs out. "
            "Imagine each side pile lying under its owner's pile, and take a way to an end from "
            "there. A side pile is shuffled only when it is all that its owner has, so the shuffle "
            "can give just the order that the imagined pile has at that moment. The real game can "
            "thus follow that way card for card. So an end is in reach here too, however the "
            "tables are picked up, and steps 8 and 9 apply.",
        )
    ),
    Paragraph(
        _step(
            "Players who choose.",
            "Steps 1 to 7 use only that every order is possible. So players who choose their "
            "orders can always finish, if they all want to. If some players shuffle, or the cards "
            "are dealt again, it may also take luck, but by step 8 that comes with probability 1.",
        )
    ),
    Paragraph(
        _step(
            "Cards that all differ.",
            "Then there are no disputes, and the rule for a short player does not matter. With "
            "two players a table has only two orders, and they need not be equally likely, as "
            "long as both can occur. Lakshtanov and Roshchina proved this case (arXiv 1007.1371), "
            "and the count in step 6 is their idea. The same two orders are enough for any deck "
            "if a tie is settled by a coin, or leaves the game.",
        )
    ),
    *PROOFS,
]


def _quiet_tricks(rules: Rules, positions: Iterable[Piles]) -> list[Trick]:
    tricks = (rules.step(Position(piles), SeededChance(0)) for piles in positions)
    return list(filter(is_quiet, tricks))


def _every_position(rules: Rules) -> list[Piles]:
    size = rules.deck.size
    cuts = list(combinations(range(1, size), rules.players - 1))
    sizes = [tuple(stop - start for start, stop in pairwise((0, *each, size))) for each in cuts]
    return [cut(order, each) for order in orders(rules.deck.cards) for each in sizes]


def _examples(given: Rules, seed: int) -> tuple[Rules, list[Trick]]:
    """Two tricks with one dispute each, from the reader's own deck if it gives them."""
    face_down = min(given.face_down, _MOST_FACE_DOWN_SHOWN)
    rules = given.replace(pickup="random", bias=None, winnings="under", tie="dispute")
    rules = rules.replace(players=2, face_down=face_down)
    chance = SeededChance(seed)
    shuffled = (chance.shuffle(rules.deck.cards) for _ in range(_SHUFFLES_TRIED))
    hands = dict.fromkeys(cut(order, (face_down + 3,) * 2) for order in shuffled)
    tricks = _quiet_tricks(rules, hands) if rules.deck.size >= 2 * (face_down + 3) else []
    found = [played for played in tricks if len(played.battles) == 2]
    # A picture is clearest where few of its cards look alike.
    found.sort(key=lambda played: -len(set(sum(played.before.piles, ()))))
    return (rules, found[:2]) if len(found) > 1 else _examples(_HOME, seed)


def _shown(rules: Rules, piles: Piles) -> Code:
    return Code(write_deal(rules.deck, piles))


def _course(rules: Rules, played: Trick) -> tuple[Span, ...]:
    tie, last = ([rules.deck.ranks[card] for card in each.values()] for each in played.battles)
    hidden = [Code(write_pile(rules.deck, stack[1:-1])) for stack in played.stacks]
    face_down = words(" They lay @ and @ face down.", *hidden) if rules.face_down else ()
    return (
        *words("Both players turn up @, which is a tie.", Code(tie[0])),
        *face_down,
        *words(" Then @ meets @, ", *map(Code, last)),
        f"and seat {(played.taker or 0) + 1} takes the table.",
    )


def _picture(rules: Rules, piles: Piles, taker: int) -> Table:
    """The taker's pile as it lies, with what each card tells a reader who starts at the bottom."""
    reading = read_back(rules, piles, taker)
    winner = "XY"[reading.first != taker]
    news = [" A tie, so a dispute followed.", f" {winner} has won, so {winner} is the taker."]
    rows: list[list[Text]] = []
    for number, read in enumerate(reading.cards, 1):
        what = ("first card", "face-up card")[read.battle] if read.face_up else "face-down card"
        told = news[read.battle] if read.face_up and read.place else ""
        card = Strong(f"[ {rules.deck.ranks[read.card]} ]")
        rows.append([card, f"↑ {number}", f"{'XY'[read.place]}'s {what}.{told}"])
    for kept in reversed(piles[taker][: -len(reading.cards)]):
        rows.append([f"[ {rules.deck.ranks[kept]} ]", "", "Not part of this trick."])
    caption = f"The pile of seat {taker + 1}, top card first. Read it from the bottom up."
    return Table(["Pile", "Read", "What it tells"], rows[::-1], caption, align="lll")


def _case(rules: Rules, played: Trick, checks: Checks) -> list[Part]:
    taker, before = played.taker or 0, _shown(rules, played.before.piles)
    after = written_down(rules, played, first=1 - taker)
    checks.that(can_be_undone(rules, played), "The trick in the picture is read back rightly.")
    opening = words("The proof rests on undoing a trick. Take the piles @. ", before)
    return [
        Claim((*opening, *_course(rules, played)), [rules]),
        say(
            f"A shuffle can put these cards in any order, and here is a useful one. {_HOW_TO_WRITE}"
            f" With seat {2 - taker} as X, the piles become @.",
            _shown(rules, after),
        ),
        say(
            f"Now a friend walks in. She sees the piles, and hears that seat {taker + 1} took the "
            "last trick and wrote it down in this way. She is not told who X was, or how many "
            "cards were laid. She can work it all out."
        ),
        _picture(rules, after, taker),
        say(
            f"The taker is seat {taker + 1}, so Y is seat {taker + 1} and X is seat {2 - taker}. "
            "She hands each card back, and has @ again.",
            before,
        ),
    ]


def _verify(given: Rules, checks: Checks) -> None:
    short = given.short if coverage(_HOME.replace(short=given.short)).applies else "lose"
    small = _HOME.replace(deck="2x4", wrap=False, short=short)
    for rules in (small, small.replace(players=3, face_down=0, dispute=given.dispute)):
        tricks = _quiet_tricks(rules, _every_position(rules))
        disputed = sum(len(played.battles) > 1 for played in tricks)
        checks.that(
            disputed and all(can_be_undone(rules, played) for played in tricks),
            f"With {counted(rules.players, 'player')} and {rules.deck.size} cards, there are "
            f"{len(tricks):,} positions whose trick leaves everybody in, {disputed:,} of them "
            "with a dispute. Each trick was written down from each first player, and read back "
            "rightly.",
            rules,
        )
    solved = odds(small.replace(deck="2x3"))
    checks.that(
        solved.endless == 0,
        "Solved exactly, without the theorem, a game of 6 cards has chance 0 to go on for ever.",
        solved,
    )
    verify_further(checks)


def _limits(checks: Checks) -> list[Part]:
    fixed = play(Rules().replace(deck="3x1", pickup="winner"), "3 2 / 1")
    trapped = odds(_HOME.replace(deck="1x4", wrap=False, short="earlier", lead="rotate"))
    rules, position = seated(_HOME.replace(face_down=0, short="last-card"), "K / K 7 8")
    played = rules.step(position, SeededChance(0))
    alike = {written_down(rules, played, first) for first in (0, 1)}
    checks.that(
        fixed.outcome == "endless" and trapped.endless == 1 and len(alike) == 1,
        "The first three examples in the next section behave as it says.",
    )
    return [
        claim(
            "With one fixed order of picking up, step 3 fails, and so does the claim: the deal "
            "@ never ends. The lesson @ shows how one can know that.",
            Code(fixed.deal),
            link("loop"),
            of=[fixed],
        ),
        Claim(
            "If a tie goes to the earlier player when somebody is short, step 5 fails, and so does "
            "the claim. Deal four equal cards to two players who lead in turn. Somebody is always "
            "short, so the leader takes every trick, and one card goes to and fro for ever.",
            [trapped],
        ),
        claim(
            "If a player with no cards left fights on with the last card laid, step 5 fails "
            "too. From @, both choices of X give @, so two arrows arrive at one pair. For "
            "this rule we know neither a proof nor a counterexample, unless the piles are mixed.",
            _shown(rules, position.piles),
            _shown(rules, alike.pop()),
            of=[rules],
        ),
        *ties_taken_back(checks),
    ]


def _exercises(rules: Rules, forwards: Trick, backwards: Trick, seed: int) -> list[Exercise]:
    written = [_shown(rules, written_down(rules, forwards, first)) for first in (0, 1)]
    first = in_turn([0, 1], seed)
    riddle = written_down(rules, backwards, first)
    return [
        Exercise(
            claim(
                f"A shuffle can give any order, so pick up a trick in this one. {_HOW_TO_WRITE} "
                "Play one trick from @. What are the piles afterwards if X is seat 1? And if X is "
                "seat 2?",
                _shown(rules, forwards.before.piles),
                of=[rules],
            ),
            (
                *_course(rules, forwards),
                *words(" The piles are @ if X is seat 1, and @ if X is seat 2.", *written),
            ),
        ),
        Exercise(
            words(
                f"Seat {(backwards.taker or 0) + 1} has picked up another trick in that way, and "
                "the piles are @. Which seat was X, and what were the piles before?",
                _shown(rules, riddle),
            ),
            words(
                "Read up from the bottom of the taker's pile until one face-up card beats the "
                f"other: that card was the taker's. X was seat {first + 1}, and the piles were @.",
                _shown(rules, backwards.before.piles),
            ),
            [_picture(rules, riddle, backwards.taker or 0)],
        ),
        Exercise(
            words(
                "Suppose that there is a set of $s$ positions that no order of picking up can "
                "leave, and in which the game never ends. Each of them can be written down in two "
                "ways, and each result can be read back. Show that each of them can follow a trick "
                "of the set that seat 1 took."
            ),
            words(
                "There are $2s$ pairs (position, who is X), and they lead to $2s$ different pairs "
                "(next position, taker). The set has only $2s$ such pairs, so each one occurs."
            ),
        ),
        Exercise(
            "Show that there is no such set.",
            (
                "Take the position of the set in which seat 1 has the fewest cards. It follows a "
                "trick that seat 1 took, and before that trick seat 1 had fewer still."
            ),
        ),
        Exercise(
            words(
                r"Suppose that, wherever a game stands, it ends within 10 more tricks with chance "
                r"at least $\frac{1}{4}$. How likely, at most, is it to outlast 30 tricks? How "
                r"large, at most, is its mean length?"
            ),
            words(
                r"The chance is at most $\frac{3}{4} \cdot \frac{3}{4} \cdot \frac{3}{4} = "
                r"\frac{27}{64}$. The mean is at most "
                r"$10 \cdot (1 + \frac{3}{4} + \frac{9}{16} + \dots) = 40$ tricks."
            ),
        ),
    ]


def build(rules: Rules, seed: int) -> Lesson:
    fit, checks, covered = Hypotheses(rules), Checks(), coverage(rules)
    for key, value in covered.nearest.items():
        failure = _NOT_COVERED.get(getattr(rules, key) if key == "short" else key, _NO_PROOF)
        fit.need(False, failure, **{key: value})
    shown, tricks = _examples(fit.rules, seed)
    case = _case(shown, tricks[0], checks)
    _verify(fit.rules, checks)
    limits = _limits(checks)
    return Lesson(
        rules=fit.rules,
        unmet=fit.unmet,
        question="Real players gather the cards in any order. Is that enough to make the game end?",
        case=case,
        claim=_CLAIM,
        argument=_ARGUMENT,
        after_argument=_FURTHER,
        verified=checks.passed,
        limits=limits,
        exercises=_exercises(shown, tricks[0], tricks[1], seed),
    )
