"""The compiled trick is held to the same function as Python runs it."""

import signal
import subprocess
import sys
import time
from functools import partial

import pytest

import drunkard
import table_tricks as tricks
from drunkard import InputError, census, check, play, simulate
from drunkard.backends.playing import play_states
from drunkard.backends.registry import PYTHON, choose
from drunkard.core.chance import Dealer
from drunkard.core.runs import ENDLESS, UNKNOWN
from drunkard.games.cards import Position
from support import COMMAND, ENVIRONMENT, ROOT
from table_tricks import game_of, rarely

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def uneven_starts(game, count):
    """Of any sizes, with seats that have no cards, and with cards that stay out."""
    for seed in range(count):
        dealer = Dealer(seed)
        cards = dealer.shuffle(game.deck.cards)
        seats = [0, 1, *(dealer.pick(range(game.players + 1)) for _ in cards[2:])]
        dealt = list(zip(seats, cards, strict=True))
        piles = (tuple(card for to, card in dealt if to == seat) for seat in range(game.players))
        yield Position(tuple(piles))


def both(game, starts, max_tricks):
    seeds = range(2**64 - len(starts), 2**64)
    engines = PYTHON, choose(game, "replay", engine="table")
    return [[run for run, _ in play_states(e, game, starts, max_tricks, seeds)] for e in engines]


@pytest.mark.parametrize(
    ("trick", "players"),
    [
        (tricks.plain, 2),
        (tricks.any_pair_starts_a_war, 8),
        (tricks.three_wars_win, 2),
        (tricks.lead_rotates, 2),
        (tricks.shuffles_and_gives_often, 2),
        (tricks.reads_constants, 3),
        (tricks.uses_more_built_ins, 2),
        (tricks.written_for_numba, 3),
    ],
)
def test_one_seed_is_one_game_and_the_kernel_plays_it_itself(trick, players, monkeypatch):
    game = game_of(trick, deck="6x2", players=players)
    choose(game, "replay", engine="table")
    monkeypatch.setattr("drunkard.backends.compiled.table.engine.run", None)
    starts = list(uneven_starts(game, 60))
    for max_tricks in (1, 25, 1000):
        in_python, compiled = both(game, starts, max_tricks)
        assert compiled == in_python
    assert len({run.steps for run in compiled}) > 5


def test_a_loop_counts_from_the_trick_that_closes_it():
    game = game_of(tricks.plain, deck="6x1")
    starts = list(uneven_starts(game, 20))
    start, loop = next(
        (start, run)
        for start, run in zip(starts, both(game, starts, 1000)[0], strict=True)
        if run.outcome == ENDLESS and run.steps
    )
    closed = loop.steps + loop.period
    assert both(game, [start], closed) == [[loop], [loop]]
    assert both(game, [start], closed - 1)[1][0].outcome == UNKNOWN


def test_the_plain_trick_has_the_census_of_drunkard():
    ours = census(drunkard.Rules(deck="6x1", wrap=False, pickup="seat"), histograms=True)
    mine = census(game_of(tricks.plain, deck="6x1"), histograms=True, engine="table")
    assert (mine.wins, mine.lengths, mine.periods) == (ours.wins, ours.lengths, ours.periods)


def test_a_partly_known_deal_is_sampled_alike():
    game, asked = game_of(tricks.three_wars_win, deck="6x2"), {"games": 200, "any_order": True}
    deal = "6 ? 1 / 2 ..."
    assert simulate(game, deal, engine="table", **asked) == simulate(game, deal, **asked)


def test_numbers_beyond_a_word_are_left_to_python():
    game = game_of(tricks.overflows, deck="6x1")
    with pytest.warns(UserWarning, match="some games run in plain Python"):
        assert census(game, engine="table") == census(game, engine="python")


def war(table):
    if not (table.held(0) and table.held(1)):
        return 0
    first, second = table.lay(0), table.lay(1)
    return war(table) if first == second else int(first < second)


def test_only_deep_recursion_is_left_to_python():
    game = game_of(lambda table: table.give(war(table)), deck="2x6")
    shallow, deep = Position(((0, 0, 1), (0, 0, 0))), Position(((0, 0, 0, 1, 1, 1),) * 2)
    in_python, compiled = both(game, [shallow], 100)
    assert compiled == in_python
    with pytest.warns(UserWarning, match="deep recursion"):
        in_python, compiled = both(game, [deep], 100)
    assert compiled == in_python


def leaves_unset(table):
    if table.lay(0) > 9:
        winner = 0
    table.give(winner)


def faults(table):
    """The top card chooses the fault."""
    card, cards = table.lay(0), [0, 1]
    if card == 0:
        while True:
            table.lay(1)
    elif card == 1:
        table.give(-1)
    elif card == 2:
        table.give(cards[card])
    elif card == 3:
        table.give(1 // (card - 3))
    elif card == 4:
        raise ValueError(f"no {card}")
    elif card == 5:
        leaves_unset(table)
    elif card == 6:
        table.give_card(0, 0)
    elif card == 7:
        table.set_counter(16, 1)
    elif card == 8:
        table.give(tricks.WEIGHTS[card])


RARELY_FAULTY = rarely(faults)


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        *enumerate(
            [
                r"lay\(1\) finds an empty pile",
                "-1 is no seat",
                "IndexError",
                "ZeroDivisionError",
                "ValueError: no 4",
                "UnboundLocalError",
                "no card of that rank",
                "16 is no counter",
                "IndexError",
                "cards are left on the table",
            ],
            1,
        )
    ],
)
def test_a_fault_is_the_same_error_in_both(top, cause):
    game, deal, messages = game_of(RARELY_FAULTY, deck="10x4"), f"{top} 9 / 7 8 7", set()
    for engine in ("python", "table"):
        with pytest.raises(InputError, match=f'position "{deal}": .*{cause}') as raised:
            play(game, deal, engine=engine)
        messages.add(str(raised.value))
    assert len(messages) == 1


def test_a_fault_in_a_worker_is_that_of_the_first_game():
    game, messages = game_of(RARELY_FAULTY, deck="10x4"), set()
    for engine in ("python", "table"):
        with pytest.raises(InputError) as raised:
            simulate(game, "? ? / ? ? ?", games=10_000, engine=engine, threads=2, max_tricks=50)
        messages.add(str(raised.value))
    assert len(messages) == 1


def test_luck_that_the_class_denies_is_noticed():
    class Denies(drunkard.TableGame):
        has_chance = False
        trick = staticmethod(tricks.three_wars_win)

    with pytest.raises(InputError, match="depends on luck"):
        census(Denies(deck="3x2"), engine="table")


SEEN = []


def remembers(table):
    SEEN.append(table.held(0))
    tricks.plain(table)


PAIRS = [[0, 3], [1, 2]]


def compares_a_tuple_with_lists(table):
    table.give((table.lay(0), table.lay(1)) in PAIRS)


def catches(table):
    try:
        tricks.plain(table)
    except ValueError:
        table.discard()


def cuts_off_a_float(table):
    scores = [table.lay(0), table.lay(1)]
    scores[1] = scores[1] + 0.5
    table.give(scores[0] < scores[1])


def keeps_a_generator(table):
    cards = (table.lay(seat) for seat in (0, 0) if table.held(0))
    first = table.lay(1)
    table.give(first > sum(cards))


@pytest.mark.parametrize(
    ("trick", "reason"),
    [
        (remembers, "append"),
        (compares_a_tuple_with_lists, "constant list"),
        (catches, "try"),
        (lambda table: table.give(~(table.lay(0) > table.lay(1)) < -1), "`~`"),
        (lambda table: print(tricks.plain(table)), "print"),
        (lambda table: table.give(list({table.lay(0), table.lay(1)})[0] % 2), "order of a set"),  # noqa: RUF015
        (cuts_off_a_float, "different types"),
        (keeps_a_generator, "generator"),
    ],
)
def test_what_might_differ_runs_in_python_and_says_why_once(trick, reason):
    game = game_of(trick, deck="4x2")
    with pytest.warns(UserWarning, match=f"runs in plain Python: .*{reason}") as warned:
        assert [choose(game, "rows"), choose(game, "replay")] == [PYTHON, PYTHON]
    assert len(warned) == 1
    assert "\n" not in str(warned[0].message)
    with pytest.raises(InputError, match="cannot compile"):
        choose(game, "rows", engine="compiled")


def test_a_notebook_may_change_a_constant():
    cell = {}
    exec("BEST = [0]\ndef trick(t): t.give(t.lay(0) != BEST[0] and t.lay(1) >= 0)", cell)
    game = game_of(cell["trick"], deck="4x1")
    before = census(game, engine="table")
    cell["BEST"][0] = 3
    assert before != census(game, engine="table") == census(game, engine="python")


def test_a_step_of_ones_own_is_not_compiled():
    class Short(drunkard.TableGame):
        trick = staticmethod(tricks.plain)

        def step(self, state, chance):
            return drunkard.End(0)

    assert choose(Short(), "rows") == PYTHON


@pytest.mark.parametrize("example", ["sum_war.py", "value_war.py"])
def test_the_examples_have_endless_deals_of_52_cards(example, cli):
    file = ROOT / "examples" / example
    assert len(file.read_text().splitlines()) < 25
    verdict = cli("check --deck 52 --json --rules", file).json
    assert (verdict["verdict"], verdict["engine"]) == ("endless", "table")
    game = cli("play --deck 52 --engine python --json --rules", file, verdict["witness"]["deal"])
    assert game.json["period"] == verdict["witness"]["period"]


def test_check_samples_a_game_with_luck():
    verdict = check(game_of(tricks.three_wars_win, deck="6x2"), engine="table", budget=0)
    assert verdict.engine == "table"


def test_a_tiny_question_does_not_load_numba():
    code = (
        "import sys; from drunkard_reports.cli.main import run; "
        "sys.exit(run(sys.argv[1:]) or 'numba' in sys.modules)"
    )
    words = ["check", "--rules", ROOT / "examples" / "sum_war.py", "--deck", "3x2"]
    subprocess.run([sys.executable, "-c", code, *words], env=ENVIRONMENT, check=True)


LOOPS = """
import drunkard, pathlib, sys

class Loops(drunkard.TableGame):
    @staticmethod
    def trick(table):
        while table.held(0) + table.held(1) == 5:
            pass
        table.lay(0)
        table.give(1)

# It tells when Python has taken over from the kernel.
def watch(frame, event, _):
    if frame.f_code.co_name == "trick" and len(sum(frame.f_locals["table"]._before.piles, ())) == 5:
        pathlib.Path("looping").touch()
sys.settrace(watch)
"""


def test_ctrl_c_stops_a_trick_that_loops(tmp_path):
    (tmp_path / "loops.py").write_text(LOOPS)
    words = [
        "simulate",
        "--rules",
        "loops.py",
        "--threads",
        "2",
        "--max-tricks",
        "9",
        "? ? / ? ? ?",
    ]
    # A test run in the background ignores Ctrl-C, and a child would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*COMMAND, *words], env=ENVIRONMENT, cwd=tmp_path, preexec_fn=listen
    ) as process:
        while process.poll() is None and not (tmp_path / "looping").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=120) == 130
        finally:
            process.kill()
