from drunkard import Deal, Game, Position, Rules, odds, play
from drunkard.base.wording import counted
from drunkard.core.machine import machine
from drunkard.notation.reading import seated
from drunkard.questions.play import tricks_played
from drunkard.questions.small_games import endless_game, few_card_games, is_endless, without_chance
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import Checks, Exercise, Lesson, Part, claim, link, say, words
from drunkard_proofs.lessons.small_cases import deck_words, fate, game_for
from drunkard_proofs.prose import Code

_LONGEST_REPLAYED = 200_000
_LONGEST_BY_HAND = 16
_FAR = 1_000_000


def _is_short_loop(game: Game) -> bool:
    return is_endless(game) and tricks_played(game) <= _LONGEST_BY_HAND


def _after(game: Game, position: Position, tricks: int) -> Position | None:
    for _ in range(tricks):
        played = machine(game.rules).only_step(position)
        if played.end:
            return None
        position = played.after
    return position


def _check_loop(game: Game, checks: Checks) -> None:
    entry = _after(game, game.start, game.lead_in or 0)
    checks.that(
        entry and _after(game, entry, game.period or 0) == entry,
        f"Replayed from the deal of {sum(map(len, game.start.piles))} cards, the positions after "
        f"{game.lead_in:,} and after {tricks_played(game):,} tricks are equal, and the game has "
        "not ended.",
        game,
    )


def _own_loop(rules: Rules, deal: Deal | None, unmet: list[str]) -> tuple[Game | None, str]:
    """The reader's deal if it loops, or else one of the reader's deck; and how to introduce it."""
    if deal is not None:
        game = play(rules, deal)
        if is_endless(game) and tricks_played(game) <= _LONGEST_REPLAYED:
            return game, "This is your deal"
        if game.outcome in ("endless", "unknown"):
            unmet.append("the deal repeats no position soon enough to be shown")
        elif not unmet:
            unmet.append(f"the deal is not endless, since {fate(game)}")
    found = endless_game(rules)
    replayable = found and tricks_played(found) <= _LONGEST_REPLAYED
    return found if replayable else None, f"This is a deal of {deck_words(rules.deck)}"


def _when(tricks: int) -> str:
    return f"after {counted(tricks, 'trick')}" if tricks else "at the deal"


def _shown(game: Game, origin: str) -> list[Part]:
    first = f"The position after {counted(game.lead_in, 'trick')}" if game.lead_in else "It"
    again = f"{first} comes back every {counted(game.period or 0, 'trick')}."
    return [claim("@, top card first: @. @", origin, Code(game.deal), again, of=[game]), game]


def build(rules: Rules, seed: int, deal: Deal | None = None) -> Lesson:
    checks = Checks()
    if deal is not None:
        rules, _ = seated(rules, deal)
    chance = "chance or choices have a part, so the piles do not decide what happens next"
    unmet = [] if rules.deterministic else [chance]
    rules = without_chance(rules)
    own, origin = _own_loop(rules, deal, unmet)
    further: list[Part] = []
    if own and _is_short_loop(own):
        own = own if deal and not unmet else game_for(seed, own, _is_short_loop)
        small, case = own, _shown(own, origin)
    else:
        small = game_for(seed, next(few_card_games(rules, is_endless)), _is_short_loop)
        case = _shown(small, "Deal a few cards like this")
        none = "A short search finds no loop to show for the whole of @; @ looks for longer."
        missing = say(none, deck_words(rules.deck), Code(command_line("check", rules)))
        further = _shown(own, f"The same proof serves a long loop. {origin}") if own else [missing]
    for game in dict.fromkeys([small, own or small]):
        _check_loop(game, checks)
    lead_in, period = small.lead_in or 0, small.period or 0
    far = lead_in + (_FAR - lead_in) % period

    fixed = play(Rules().replace(pickup="winner"), "A K / 6")
    shuffled = odds(fixed.rules.replace(pickup="random"), fixed.deal)
    checks.that(
        is_endless(fixed) and shuffled.endless == 0,
        "The three cards below loop if the taker's card always goes under first, and yet end "
        "with probability 1 if each table is shuffled.",
        fixed,
        shuffled,
        varied=["pickup"],
    )
    long_game = play(Rules().replace(deck="10x1"), "1 3 4 6 7 / 5 2 10 8 9")

    return Lesson(
        rules=rules,
        unmet=unmet,
        question="Nobody can watch a game for ever. How can one be sure that it never ends?",
        case=case,
        claim=[
            say(
                "If the rules leave nothing to chance or choice, and one position comes back "
                "before the game is over, then the game never ends. Conversely, every endless game "
                "repeats a position."
            )
        ],
        argument=[
            "With no chance and no choice, a position alone decides whether the game is over, and "
            "what the next position is.",
            words(
                "Write $p_n$ for the position after $n$ tricks. Suppose that $p_{a+b} = p_a$ with "
                "$b > 0$, and that the game is not over by then. In the small case, "
                f"$a = {lead_in}$ and $b = {period}$."
            ),
            words(
                r"By step 1, equal positions are followed by equal positions. So by induction "
                r"$p_{n+b} = p_n$ for every $n \ge a$."
            ),
            words(
                "Subtracting $b$ as often as needed, every later position is one of "
                r"$p_a, \dots, p_{a+b-1}$. The game is over in none of these, so it never ends."
            ),
            "Conversely, the cards can lie in only finitely many ways. A game that never ends "
            "must therefore meet one of them twice.",
        ],
        after_argument=further,
        verified=checks.passed,
        limits=[
            claim(
                "Step 1 fails if the table is shuffled. The deal @ comes back if the taker's "
                "card happens to go under first each time. But that proves nothing: the game "
                f"ends with probability 1, after {shuffled.expected_tricks} tricks on average.",
                Code(fixed.deal),
                of=[shuffled],
            ),
            say(
                "The lesson @ proves that shuffling ends games of any size.", link("random-pickup")
            ),
            claim(
                f"Nor is length any proof. The deal @ runs for {long_game.tricks} tricks, and "
                "then ends.",
                Code(long_game.deal),
                of=[long_game],
            ),
        ],
        exercises=[
            Exercise(
                claim(
                    "Deal @, and write down the piles after each trick. Stop when you see "
                    "the same position for the second time; the deal counts too. When did you see "
                    "it first, and when again?",
                    Code(small.deal),
                    of=[small],
                ),
                f"The position {_when(lead_in)} comes back {_when(lead_in + period)}.",
                [small],
            ),
            Exercise(
                f"Which of the positions that you wrote down is the one after {_FAR:,} tricks?",
                f"Once the game is in the loop, {counted(period, 'more trick')} will change "
                f"nothing. Now {_FAR:,} = {far} + {(_FAR - far) // period:,} × {period}, so it is "
                f"the position {_when(far)}.",
            ),
            Exercise(
                "Can a game go on for ever and never repeat a position? Say why.",
                "No. The cards can lie in only finitely many ways, so a game that goes on for ever "
                "runs out of new positions.",
            ),
            Exercise(
                "Would a repeat prove anything if the table were shuffled before it went under?",
                "No. The next position would no longer be decided by this one, so the game could "
                "leave the loop.",
            ),
        ],
    )
