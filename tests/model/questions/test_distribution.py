"""The chance of each length, against every way in which a game can go."""

from collections import Counter
from fractions import Fraction

import pytest

import drunkard
from drunkard import End, LimitError, Model, Rules
from drunkard.core.machine import machine
from drunkard.questions import distribution
from drunkard.questions.starting import starts_of
from drunkard_reports.views.registry import blocks_of


class Ruin(Model):
    """Each step ends the game with chance 1/4, and traps it with chance 1/8."""

    def start(self, chance):
        return "free"

    def step(self, state, chance):
        if state == "trapped":
            return state
        return End(0) if chance.flip("1/4") else "trapped" if chance.flip("1/6") else "free"


def brute_force(game, deal, tricks):
    starts = starts_of(game, deal)
    total = starts.weights.total()
    now = {state: Fraction(weight, total) for state, weight in starts.weights.items()}
    ended = Counter()
    for trick in range(1, tricks + 1):
        onward = Counter()
        for state, share in now.items():
            for chance, step, _ in machine(game).ways(state):
                if step.end:
                    ended[trick] += share * chance
                else:
                    onward[step.after] += share * chance
        now = onward
    return dict(ended)


GAMES = [
    ({"deck": "4x1"}, None),
    ({"deck": "3x2"}, "1 ... / ..."),
    ({"deck": "5x1"}, "1 2 3 / 5 4"),
    ({"deck": "4x1", "pickup": "random"}, None),
    ({"deck": "4x1", "bias": "1/3"}, "1 4 / 2 3"),
    ({"deck": "4x1", "bias": "1"}, None),
    ({"deck": "2x2", "wrap": False, "tie": "coin"}, None),
    ({"deck": "3x2", "winnings": "mixed"}, None),
    ({"deck": "4x1", "winnings": "mixed"}, None),
    ({"deck": "4x1", "winnings": "side-shuffled", "players": 3}, None),
    ({"deck": "2x2", "wrap": False, "tie": "return", "pickup": "random"}, None),
    ({"deck": "4x1", "pickup": "random", "count_after": 3}, None),
]


@pytest.mark.parametrize(("switches", "deal"), GAMES)
def test_each_chance_is_that_of_brute_force_and_the_mean_is_the_exact_one(switches, deal):
    rules = Rules().replace(**switches)
    odds = drunkard.odds(rules, deal, within=9)
    short = odds.lengths()
    assert short.chances == brute_force(rules, deal, 9)
    assert short.up_to == 9
    for tricks, so_far in short.cumulative.items():
        assert so_far == drunkard.odds(rules, deal, within=tricks).over_within
    assert (short.longer, short.endless) == (1 - odds.over_within - odds.endless, odds.endless)

    long = odds.lengths(300)
    listed = sum(tricks * chance for tricks, chance in long.chances.items())
    missing = (odds.expected_tricks_if_ends or 0) * (1 - odds.endless) - listed
    assert 301 * long.longer <= missing <= 400 * long.longer


def test_without_a_limit_nearly_all_games_that_end_are_listed():
    lengths = drunkard.odds(Ruin()).lengths()
    assert lengths.endless == Fraction(1, 3)
    assert lengths.chances == {n + 1: Fraction(5, 8) ** n / 4 for n in range(15)}
    assert (lengths.up_to, lengths.longer) == (15, Fraction(2, 3) * Fraction(5, 8) ** 15)


def test_without_luck_they_are_the_counts_of_a_census():
    rules = Rules().replace(deck="6x1", wrap=False)
    lengths, counts = (
        drunkard.odds(rules).lengths(),
        drunkard.census(rules, histograms=True).lengths,
    )
    assert lengths.chances == {tricks: Fraction(n, 720) for tricks, n in counts.items()}
    assert (lengths.longer, lengths.endless) == (0, Fraction(381, 720))


def test_best_play_has_one_length_for_a_deal():
    odds = drunkard.odds(Rules().replace(deck="4x1", pickup="free"), "1 4 / 2 3")
    assert odds.lengths().chances == {4: 1}


def test_a_list_that_is_cut_short_says_how_far_it_goes(monkeypatch):
    monkeypatch.setattr(distribution, "_MOST_DIGITS", 20)
    lengths = drunkard.odds(Ruin()).lengths(1000)
    assert lengths.up_to == max(lengths.chances) < 10
    assert lengths.longer == Fraction(2, 3) * Fraction(5, 8) ** lengths.up_to


@pytest.mark.parametrize("how", [{"numeric": True}, {"symbolic": True}])
def test_only_fractions_have_a_distribution(how):
    with pytest.raises(LimitError, match="simulate"):
        drunkard.odds(Rules().replace(deck="3x1", pickup="random"), **how).lengths()


def test_the_command_lists_them_only_when_asked(cli, tmp_path):
    command = "odds --deck 4x1 --pickup random"
    assert "lengths" not in cli(f"{command} --json").json
    assert "lengths" not in cli(f"{command} --json --numeric --within 4").json
    answer = cli(f"{command} --json --within 4").json
    assert answer["lengths"][-1] == {"tricks": 4, "chance": "1/4", "cumulative": "3/4"}
    assert (answer["lengths_up_to"], answer["longer"]) == (4, "1/4")
    assert "\n4,0.25,1/4,0.75,3/4," in cli(f"{command} --table lengths --format csv").out
    cli(f"{command} -o", tmp_path / "lengths.svg")
    assert "Chance to be over by then" in (tmp_path / "lengths.svg").read_text()


@pytest.mark.parametrize("within", [7, 300])
def test_the_printed_rows_add_up_to_one(within):
    lengths = drunkard.odds(Rules().replace(deck="5x1", bias="1/10")).lengths(within)
    [table] = blocks_of(lengths)
    assert len(table.rows) <= 43
    assert sum(float(row[1].strip("< ")) for row in table.rows) == pytest.approx(1, abs=5e-5)


def test_a_list_that_leaves_nothing_out_says_so(cli):
    told = cli("odds --deck 4x1 --count-after 3 --table lengths --format csv").err
    assert "Every game is over within 3 tricks." in told
