"""A game trick by trick, as a table and as a replay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from drunkard import CardGame, Game, Position, Rules, Trick
from drunkard.base.wording import counted, listed
from drunkard.core.machine import machine
from drunkard.core.steps import Step
from drunkard.games.abilities import has_mixed_piles, plays_tricks_of_drunkard
from drunkard.games.naming import write_hands, write_pile
from drunkard.games.table.trick_table import TableTrick
from drunkard.games.war.counting import cards_held, was_counted_out
from drunkard.jobs.running import Progress
from drunkard.questions.play import tricks_played
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Basis, Code, Table, Text, plain
from drunkard_reports.document import Block, Document, Section
from drunkard_reports.replay import Frame, Replay
from drunkard_reports.views.commentary import commentary, ends_tied, player, turned_over
from drunkard_reports.views.play import game_blocks, game_sentence
from drunkard_reports.views.rules import active_switches, game_title, rules_line, rules_table

MOST_REPLAYED = 200_000
"""A longer game is not played again to its end merely to show its last tricks."""
MOST_FRAMES = 20_000
_TRICKS_BETWEEN_REPORTS = 1000
_LAST_TIE = {
    "dispute": "short of cards",
    "coin": "a tie, settled by lot",
    "discard": "a tie, discarded",
    "return": "a tie, taken back",
}


class _Shown(NamedTuple):
    """The numbers of the tricks that there is room for."""

    first: range
    loop: range = range(0)
    """From the trick after which the loop begins."""
    last: range = range(0)


def _first_and_last(game: Game, limit: int | None) -> _Shown:
    total = tricks_played(game)
    limit = min(limit or total, total)
    last = 0 if total > max(limit, MOST_REPLAYED) else _few(limit)
    return _Shown(range(1, limit - last + 1), last=range(total - last + 1, total + 1))


def _few(limit: int) -> int:
    return max(1, min(limit // 4, 20))


def _loop_first(game: Game, limit: int | None) -> _Shown:
    """The way into a loop gets only the room that the loop leaves, or a few tricks."""
    total, start, plain_way = tricks_played(game), game.lead_in, _first_and_last(game, limit)
    if limit is None or start is None or total <= limit:
        return plain_way
    if (spare := limit - (total - start + 1)) > 0 and total <= MOST_REPLAYED:
        return _Shown(range(1, spare + 1), range(start, total + 1))
    few, room = _few(limit), len(plain_way.first)
    if start <= few or start + room > MOST_REPLAYED:
        return plain_way
    return _Shown(range(1, few + 1), range(start, start + room - few), plain_way.last)


def _shown_tricks(
    game: Game, shown: _Shown, progress: Progress | None = None
) -> Iterator[tuple[int, Trick]]:
    """The tricks, numbered. The one that opens a loop is among them if it is played."""
    played = (shown.last or shown.loop or shown.first)[-1]
    for number, trick in enumerate(islice(game.trace(), played), 1):
        if progress and number % _TRICKS_BETWEEN_REPORTS == 0:
            progress(number, played)
        if number == game.lead_in or any(number in stretch for stretch in shown):
            yield number, trick


def _face_up(trick: Trick, seat: int) -> list[bool]:
    return [place in trick.face_up[seat] for place in range(len(trick.stacks[seat]))]


def _laid(rules: Rules, trick: Trick) -> str:
    stacks = []
    for seat, stack in enumerate(trick.stacks):
        names = [write_pile(rules.deck, [card]) for card in stack]
        faces = zip(names, _face_up(trick, seat), strict=True)
        stacks.append(" ".join(name if up else f"({name})" for name, up in faces) or "-")
    return " v ".join(stacks)


def _remarks(game: Game, number: int, trick: Trick | None) -> list[str]:
    remarks = []
    if trick is not None and plays_tricks_of_drunkard(game.rules):
        disputes = len(trick.battles) - 1
        if disputes:
            remarks.append(counted(disputes, "dispute"))
        if ends_tied(game.rules, trick):
            remarks.append(_LAST_TIE[game.rules.tie])
        remarks += [f"{_who(game, seat)} shuffled" for seat in turned_over(trick)]
        if trick.redealt:
            remarks.append("dealt again")
        if game.rules.lead != "fixed" and not trick.end:
            remarks.append(f"{_who(game, trick.after.leader)} leads")
    if trick is not None and was_counted_out(trick):
        remarks.append(f"cards counted: {' to '.join(map(str, cards_held(trick.after)))}")
    if isinstance(trick, TableTrick) and trick.orders:
        remarks.append("shuffled")
    if game.outcome == "endless" and number == game.lead_in:
        remarks.append("this position repeats" if game.period else "no end from here on")
    elif game.outcome == "endless" and number == tricks_played(game):
        remarks.append(f"repeats trick {game.lead_in}" if game.lead_in else "repeats the deal")
    return remarks


def _who(game: Game, seat: int | None) -> str:
    """The player, in the middle of a sentence."""
    if seat is None:
        return "nobody"
    return player(game, seat) if game.names else f"seat {seat + 1}"


def _takers(game: Game[Any], trick: TableTrick) -> str:
    if len(trick.shares) < 2:
        return _who(game, trick.taker)
    shares = (
        (_who(game, seat), write_pile(game.rules.deck, cards)) for seat, cards in trick.shares
    )
    return "; ".join(f"{taker}: {cards}" for taker, cards in shares)


def _told(game: Game[Any], step: Step) -> tuple[Text, Text, Text]:
    """What was laid, who took it, and what is left. Other games tell as much as they record."""
    rules, after = game.rules, machine(game.rules).show_after(step)
    if not isinstance(step, Trick):
        return "", "", Code(after)
    if plays_tricks_of_drunkard(rules):
        after = write_hands(rules.deck, step.after.piles, step.after.sides, " + ({})")
        return Code(_laid(rules, step)), _who(game, step.taker), Code(after)
    if isinstance(step, TableTrick):
        return Code(_laid(rules, step)), _takers(game, step), Code(after)
    return (
        Code(machine(rules).show_start(Position((step.table,)))),
        _who(game, step.taker),
        Code(after),
    )


def trace_rows(game: Game, limit: int | None) -> Iterator[list[Text]]:
    return _rows(game, _first_and_last(game, limit))


def _rows(game: Game, shown: _Shown, progress: Progress | None = None) -> Iterator[list[Text]]:
    def gap(tricks: int) -> list[list[Text]]:
        return [["...", "", "", f"{counted(tricks, 'trick')} not shown", ""]] if tricks else []

    yield ["deal", "", "", Code(game.deal), ", ".join(_remarks(game, 0, None))]
    previous = 0
    for number, trick in _shown_tricks(game, shown, progress):
        yield from gap(number - previous - 1)
        yield [str(number), *_told(game, trick), ", ".join(_remarks(game, number, trick))]
        previous = number
    yield from gap(tricks_played(game) - previous)


def trace_heading(game: Game) -> Table:
    """The table of tricks without its rows."""
    basis: Basis = "exact" if game.seed is None else "sampled"
    if not plays_tricks_of_drunkard(game.rules):
        cards = ["Laid", "Taker"] if isinstance(game.rules, CardGame) else ["", ""]
        return Table(["Trick", *cards, "Afterwards", "Note"], [], "Trick by trick.", basis, "rllll")
    caption = "Trick by trick."
    if game.rules.face_down > 0 and "face_down" in active_switches(game.rules):
        caption += " Cards laid in brackets lie face down."
    if game.start.sides:
        caption += " A side pile stands after +, and is shuffled when needed."
    held = "Piles afterwards"
    if has_mixed_piles(game.rules):
        held = "Hands afterwards"
        caption += " Each card is drawn at random from the hand, which is written lowest first."
    return Table(["Trick", "Laid", "Taker", held, "Note"], [], caption, basis, "rllll")


def trace_table(game: Game, limit: int | None, progress: Progress | None = None) -> Table:
    return replace(trace_heading(game), rows=list(_rows(game, _loop_first(game, limit), progress)))


def trace_json(
    game: Game, limit: int | None, progress: Progress | None = None
) -> Iterator[dict[str, object]]:
    for number, trick in _shown_tricks(game, _first_and_last(game, limit), progress):
        if not isinstance(trick, Trick):
            yield {"trick": number, "after": plain(_told(game, trick)[2])}
            continue
        names = game.rules.deck.ranks
        may_return = plays_tricks_of_drunkard(game.rules) and game.rules.tie == "return"
        yield {
            "trick": number,
            "laid": [[names[card] for card in stack] for stack in trick.stacks],
            "battles": len(trick.battles),
            "taker": None if trick.taker is None else trick.taker + 1,
            **({"returned": trick.returned} if may_return else {}),
            **({"counted": cards_held(trick.after)} if was_counted_out(trick) else {}),
            "after": plain(_told(game, trick)[2]),
        }


def _places_won(game: Game, trick: Trick, seat: int) -> list[int]:
    """Where the cards lie that this seat has won, or has taken back."""
    if trick.redealt or not (trick.returned or seat == trick.taker):
        return []
    won = trick.stacks[seat] if trick.returned else trick.table
    held = (trick.after.sides or trick.after.piles)[seat]
    if not (trick.after.sides or has_mixed_piles(game.rules)):
        return list(range(len(held) - len(won), len(held)))
    # These cards have no order, so any of the right rank stands for one that was won.
    ranks = Counter(won).items()
    return sorted(held.index(card) + copy for card, copies in ranks for copy in range(copies))


def _still(game: Game, number: int, position: Position, says: str) -> Frame:
    """The position after this many tricks, and what it means for the whole game."""
    if game.period and number == game.lead_in:
        period = counted(game.period, "trick")
        says += f" The loop starts here: this position comes back after {period}."
    elif number == tricks_played(game):
        if game.period:
            earlier = f"the position after trick {game.lead_in:,}" if game.lead_in else "the deal"
            says += f" This repeats {earlier}."
        says += f" {game_sentence(game)}"
    return Frame(trick=number, says=says, piles=position.piles, sides=position.sides)


def _frame(game: Game, number: int, trick: Trick) -> Frame:
    dealt_to = [seat for seat, pile in enumerate(trick.after.piles) if pile]
    return replace(
        _still(game, number, trick.after, commentary(game, trick)),
        laid=[
            list(zip(stack, _face_up(trick, seat), strict=True))
            for seat, stack in enumerate(trick.stacks)
        ],
        won=[_places_won(game, trick, seat) for seat in range(len(trick.stacks))],
        shuffled=dealt_to if trick.redealt else turned_over(trick),
    )


def _frames(game: Game, limit: int | None, progress: Progress | None) -> Iterable[Frame]:
    frame = _still(game, 0, game.start, "The deal.")
    for number, trick in _shown_tricks(game, _loop_first(game, limit), progress):
        yield frame
        if skipped := number - 1 - frame.trick:
            jump = f"The replay skips {counted(skipped, 'trick')} here."
            says = f"{jump} These are the piles after trick {number - 1:,}."
            yield _still(game, number - 1, trick.before, says)
        frame = _frame(game, number, trick)
    if left := tricks_played(game) - frame.trick:
        stop = f"The replay stops here, with {counted(left, 'trick')} not shown."
        frame = replace(frame, says=f"{frame.says} {stop} {game_sentence(game)}")
    yield frame


def _notes(game: Game, limit: int | None) -> Iterator[Text]:
    first, loop, last = shown = _loop_first(game, limit)
    if sum(map(len, shown)) < (total := tricks_played(game)):
        parts = [f"the first {len(first):,}"]
        if total in loop:
            parts.append(f"the whole loop of {game.period:,}")
        elif loop:
            parts.append(f"{len(loop):,} where the loop begins")
        if last:
            parts.append(f"the last {len(last)}")
        yield (
            f"Of {counted(total, 'trick')}, this replay shows {listed(parts)}, and skips the rest. "
            "This command prints them all: ",
            Code(game_command(game, every_trick=True)),
        )
    if plays_tricks_of_drunkard(game.rules) and game.rules.winnings == "side":
        yield (
            "A side pile that is turned over unshuffled plays just like cards put under the pile, "
            "so the two are shown as one."
        )


def replay(
    game: Game,
    frames: int | None = MOST_FRAMES,
    rows: int | None = 16,
    progress: Progress | None = None,
) -> Replay:
    seats = range(game.rules.players)
    return Replay(
        frames=partial(_frames, game, frames, progress),
        table=trace_table(game, rows, progress),
        ranks=game.rules.deck.ranks,
        players=[player(game, seat) for seat in seats],
        tricks=tricks_played(game),
        loop_from=game.lead_in if game.period else None,
        notes=list(_notes(game, frames)),
        hands=has_mixed_piles(game.rules),
    )


def game_command(game: Game, every_trick: bool = False) -> str:
    flags = []
    if game.choices:
        flags.append("--best")
    if every_trick:
        flags.append("--full")
    if game.seed:
        flags += ["--seed", str(game.seed)]
    if game.outcome == "unknown":
        flags += ["--max-tricks", str(game.tricks)]
    if not plays_tricks_of_drunkard(game.rules):
        return command_line("play", game.rules, *flags, deal=game.deal)
    named = zip_longest((write_pile(game.rules.deck, p) for p in game.start.piles), game.names)
    deal = " / ".join(f"{name}: {pile}" if name else pile for pile, name in named)
    return command_line("play", game.rules, *flags, deal=deal)


def game_document(game: Game, every_trick: bool, progress: Progress | None = None) -> Document:
    rules = game.rules
    frames, rows = (None, None) if every_trick else (MOST_FRAMES, 200)
    # A step of the user's own need not tell which cards were laid.
    show = partial(replay, game, frames) if machine(rules).counted else partial(trace_table, game)
    name = game_title(rules)
    about: Block = rules_line(rules)
    if plays_tricks_of_drunkard(rules):
        name, about = "Drunkard", Section("The rules", [rules_table(rules)])
    blocks = [*game_blocks(game), show(rows, progress), about]
    return Document(f"A game of {name}", blocks, game_command(game, every_trick))
