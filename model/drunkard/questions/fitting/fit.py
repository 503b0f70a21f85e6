"""The rules that explain observed games."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.core.runs import UNKNOWN, Run
from drunkard.games.abilities import only_drunkard
from drunkard.games.naming import write_deal
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import read_switch
from drunkard.jobs.running import Progress
from drunkard.notation.cards import NotationName
from drunkard.notation.observed import Observed
from drunkard.notation.reading import Deal, Top
from drunkard.questions.fitting.program_reports import COUNTS, Count, Counting
from drunkard.questions.fitting.rows import Observations, Row, observed_rows
from drunkard.questions.fitting.rule_search import Search
from drunkard.questions.fitting.rule_space import (
    Change,
    Space,
    combinations,
    nearest_first,
    require_certain,
    searched,
    wider,
)
from drunkard.questions.fitting.trial_deals import trial_bench
from drunkard.questions.play import Game, play
from drunkard.questions.small_games import without_chance
from drunkard.questions.variants import Vary

_ROWS_SCREENED = 32
_FEW_TRICKS = 30_000
_MISSES_REPLAYED = 12
_RIVALS_SCORED, _DEALS_SCORED = 40, 40
_ROUND_NUMBER = 50


class Nearest(NamedTuple):
    """Rules that explain all but a few of the observed games.

    Attributes:
        rules: Those rules.
        misses: The lines of the file for which they give another result.
    """

    rules: Rules
    misses: tuple[int, ...]


class Miss(NamedTuple):
    line: int
    observed: Observed
    game: Game


class Hint(NamedTuple):
    """Another way to read the file, under which some rules explain every row."""

    arguments: Mapping[str, object]
    rules: Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class Fit(Displayable):
    """The rule sets without luck that give every observed result. All of it is exact.

    The fields `searched`, `misses`, `hints` and `has_lengths` only serve the printed answer, and
    are private.

    Attributes:
        rules: The rules from which the search set out. A switch that was not searched has its value
            here.
        games: The number of observed games.
        fits: The `Rules` that explain every game, the nearest to `rules` first.
        undecided: Those that miss no game, but under which one is too long to decide.
        next_deal: A deal on which the fits disagree, or None.
        same_game: Whether it is proved that no deal can tell the fits apart.
        nearest: If nothing fits, each `Nearest`: the rule sets that miss the fewest games.
        surely_nearest: Whether no rule set can be nearer than those.
        count: What the program was taken to count.
        stops_after: The count at which it was taken to give a game up, or None.
    """

    rules: Rules
    games: int
    searched: tuple[Space, ...] = field(repr=False)
    """The values that were tried in every combination; rarer ones follow if no usual one fits."""
    fits: tuple[Rules, ...] = field(default=(), repr=False)
    undecided: tuple[Rules, ...] = field(default=(), repr=False)
    next_deal: str | None = None
    same_game: bool = False
    nearest: tuple[Nearest, ...] = field(default=(), repr=False)
    surely_nearest: bool = True
    misses: tuple[Miss, ...] = field(default=(), repr=False)
    """The first rows that the first of the nearest misses."""
    hints: tuple[Hint, ...] = ()
    count: Count = "tricks"
    stops_after: int | None = None
    has_lengths: bool = True


def fit(
    rules: Rules,
    games: Observations,
    *,
    fixed: Collection[str] = (),
    vary: Vary = (),
    count: Count = "tricks",
    stops_after: int | None = None,
    cards: NotationName | None = None,
    top: Top = "first",
    engine: str = "auto",
    progress: Progress | None = None,
) -> Fit:
    """Search the rule sets without luck for those that explain some observed games.

    Args:
        rules: The rules of Drunkard from which the search sets out. Their deck is kept.
        games: A file's path, a file's text, or records with the keys `deal`, `winner` and `tricks`.
        fixed: The names of the switches that keep their values.
        vary: If given, only these switches are searched: a list of names, or a mapping from each
            name to its values.
        count: What the program counts: `"tricks"` or `"battles"`, perhaps with `+1` or `-1`, as in
            `"tricks+1"`.
        stops_after: The count at which the program gives a game up, whatever it then reports.
        cards: The notation of the cards, such as `"russian"`, where two would fit.
        top: Whether a pile's top card is written `"first"` or `"last"`.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        A `Fit`.

    Raises:
        InputError: The game is not Drunkard, a row cannot be read, or no row has a result.
        LimitError: There are too many games, or too many rule sets to try.

    >>> found = fit(Rules(), [{"deal": "6 / A", "winner": 2, "tricks": 1}], vary=["wrap"])
    >>> [rules.wrap for rules in found.fits]
    [False]
    """
    counting = Counting(count, stops_after)
    if isinstance(fixed, str):
        fixed = [fixed]
    rows = observed_rows(only_drunkard(rules, "fit"), games, cards=cards, top=top)
    rules = only_drunkard(rules.replace(players=max(len(row.piles) for row in rows)), "fit")
    for key in fixed:
        require_certain(rules, key, read_switch(key, getattr(rules, key, None)))
    rules = without_chance(rules)
    usual = searched(rules, fixed, vary)
    search, changes = _first_search(rules, rows, counting, engine, usual, progress)
    spaces = [usual]
    hints = () if changes else tuple(_hints(search, usual, top))
    if not (changes or hints or vary):
        for space in wider(usual, rules):
            spaces.append(space)
            if changes := list(search.unrefuted(space, progress=progress)):
                break
    answer = Fit(
        rules=rules,
        games=len(rows),
        searched=tuple(spaces),
        count=count,
        stops_after=stops_after,
        has_lengths=any(row.observed.tricks is not None for row in rows),
    )
    if not changes:
        return _with_nearest(replace(answer, hints=hints), search, usual)
    sure, undecided, rivals = list[Rules](), list[Rules](), dict[Hashable, Change]()
    for change in nearest_first(rules, changes):
        essence = search.bench.essence(change)
        if essence in rivals or not search.lines(change, None):
            rivals.setdefault(essence, change)
            sure.append(rules.replace(**change))
        else:
            undecided.append(rules.replace(**change))
    next_deal = None
    if len(rivals) > 1:
        next_deal = _next_deal(search, list(rivals.values()), search.engine)
        if next_deal is None and engine != search.engine:  # a kernel tries more deals
            next_deal = _next_deal(search, list(rivals.values()), engine)
    return replace(
        answer,
        fits=tuple(sure),
        undecided=tuple(undecided),
        same_game=len(rivals) == 1,
        next_deal=next_deal,
    )


def _first_search(
    rules: Rules,
    rows: Sequence[Row],
    counting: Counting,
    engine: str,
    space: Space,
    progress: Progress | None,
) -> tuple[Search, list[Change]]:
    """Python fits a few counted games before a kernel has loaded, let alone been compiled."""
    lengths = [row.observed.tricks for row in rows if row.observed.tricks]
    is_few = len(rows) <= min(_ROWS_SCREENED, 3 * len(lengths)) and sum(lengths) <= _FEW_TRICKS
    if engine == "auto" and rules.players == 2 and is_few:
        search = Search(rules, rows, counting, "python")
        changes = list(search.unrefuted(space, progress=progress))
        if changes and not any(search.lines(change, None) for change in changes):
            return search, changes
    search = Search(rules, rows, counting, engine)
    return search, list(search.unrefuted(space, progress=progress))


def _spread(items: Sequence[Any], most: int) -> Sequence[Any]:
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]


def _next_deal(search: Search, rivals: list[Change], engine: str) -> str | None:
    """The deal with the most different reports, of the file's own kind if one will do."""
    rules, rows = search.bench.rules, search.rows
    has_ends = any(row.observed.outcome for row in rows)
    has_lengths = any(row.observed.tricks is not None for row in rows)

    def reports(runs: Sequence[Run]) -> tuple[int, int]:
        """As the file would show them, and in full."""
        full = {search.counting.report(run) for run in runs if run.outcome != UNKNOWN}
        return len({(has_ends and end, has_lengths and length) for end, length in full}), len(full)

    is_whole = all(rules.deck.size - sum(map(len, row.piles)) < rules.players for row in rows)
    for whole in (is_whole, not is_whole):
        bench = trial_bench(rules, whole, 0, engine)
        by_rival = [bench.runs(rival) for rival in _spread(rivals, _RIVALS_SCORED)]
        scores = (reports(of_one_deal) for of_one_deal in zip(*by_rival, strict=True))
        scored = zip(scores, (piles for piles, _ in bench.deals), strict=True)
        while batch := list(islice(scored, _DEALS_SCORED if bench.compiled else 4)):
            (_, different), piles = max(batch, key=lambda one: one[0])
            if different > 1:
                return write_deal(rules.deck, piles)
    return None


def _with_nearest(answer: Fit, search: Search, space: Space) -> Fit:
    rules, rows, screen = answer.rules, search.rows, search
    if len(rows) > _ROWS_SCREENED:
        screen = Search(rules, _spread(rows, _ROWS_SCREENED), search.counting, search.engine)
    changes, is_sure = screen.nearest(space)
    changes = nearest_first(rules, changes)
    if len(screen.lines(changes[0], False)) == len(screen.rows):  # then none is near
        changes = nearest_first(rules, combinations(space))[:1]
    misses = [search.lines(change, False) for change in changes]
    fewest = min(map(len, misses))
    nearest = tuple(
        Nearest(rules.replace(**change), lines)
        for change, lines in zip(changes, misses, strict=True)
        if len(lines) == fewest
    )
    first, by_line = nearest[0], {row.line: row for row in rows}
    shown = (by_line[line] for line in first.misses[:_MISSES_REPLAYED])
    replayed = tuple(
        Miss(line, seen, play(first.rules, Deal(piles), max_tricks=limits.FITTED_TRICKS))
        for line, piles, seen in shown
    )
    return replace(
        answer, nearest=nearest, misses=replayed, surely_nearest=is_sure and screen is search
    )


def _hints(search: Search, space: Space, top: Top) -> Iterator[Hint]:
    rules, rows, counting = search.bench.rules, search.rows, search.counting
    readings: list[tuple[dict[str, object], Search, Counting]] = []
    lengths = [row.observed.tricks for row in rows if row.observed.tricks is not None]
    for count in COUNTS:
        if lengths and count != counting.count:
            readings.append(({"count": count}, search, replace(counting, count=count)))
    if lengths and not counting.stops_after and 0 < (longest := max(lengths)) < limits.TRICKS:
        is_cap = lengths.count(longest) > 1 or longest % _ROUND_NUMBER == 0
        if is_cap or any(row.observed.outcome == "endless" for row in rows):
            stop = longest if is_cap else longest + 1
            readings.append(({"stops_after": stop}, search, replace(counting, stops_after=stop)))

    for arguments, way, order in _other_piles(rules, top):
        changed = [
            Row(line, tuple(tuple(map(order.index, pile[::way])) for pile in piles), seen)
            for line, piles, seen in rows
        ]
        reread = rules.replace(deck=arguments.get("deck", rules.deck))
        readings.append((arguments, Search(reread, changed, counting, search.engine), counting))
    for arguments, own, how in readings:
        if changes := nearest_first(rules, own.unrefuted(space, how)):
            yield Hint(arguments, own.bench.rules.replace(**changes[0]))


def _other_piles(rules: Rules, top: Top) -> Iterator[tuple[dict[str, object], int, list[int]]]:
    """The arguments of each, the way through a pile, and the cards from weakest to strongest."""
    deck, cards = rules.deck, list(range(len(rules.deck.ranks)))
    yield {"top": "last" if top == "first" else "first"}, -1, cards
    if rules.upsets:  # they were named for this order
        return
    if str(deck) == "13x4":
        yield {"deck": "52", "cards": "ace-one"}, 1, cards[1:] + cards[:1]
    if str(deck) == "54":
        yield {"deck": "54-high"}, 1, cards[1:] + cards[:1]
    if str(deck) == "54-high":
        yield {"deck": "54"}, 1, cards[-1:] + cards[:-1]
    ace_low = sorted(cards, key=lambda card: deck.ranks[card] != "A")
    as_text = sorted(cards, key=deck.ranks.__getitem__)
    orders = [ace_low] if ace_low == as_text else [ace_low, as_text]
    for order in orders:
        if order != cards and all(map(str.isalnum, deck.ranks)):
            yield {"deck": ",".join(f"{deck.ranks[c]}:{deck.copies[c]}" for c in order)}, 1, order
