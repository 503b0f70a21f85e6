"""The lesson for a class: its plan, its experiment and its figures."""

import re

import pytest

import drunkard
from drunkard_proofs.lessons import build_lesson
from drunkard_proofs.lessons.endless_shares import whole_percent
from drunkard_proofs.lessons.experiment import experiment


def by_hand(deal, order, rule):
    """The rows that a pupil writes, from the sheet's words alone."""
    first, second = (pile.split() for pile in deal.split(" / "))
    rows = [deal]
    while first and second and rows[-1] not in rows[:-1]:
        one, two = first.pop(0), second.pop(0)
        upset = rule and {one, two} == {order[0], order[-1]}
        (first if (order.index(one) > order.index(two)) != upset else second).extend([one, two])
        rows.append(" / ".join(" ".join(pile) or "-" for pile in (first, second)))
    return rows


@pytest.mark.parametrize(("deck", "seed"), [("36", 0), ("36", 1), ("52", 2), ("54-high", 3)])
def test_the_key_is_what_a_pupil_writes(deck, seed):
    exercises = build_lesson("six-beats-ace", drunkard.rules(deck=deck), seed=seed).exercises
    ranks = drunkard.rules(deck=deck).deck.ranks
    for exercise in exercises[0], exercises[2], exercises[6]:
        for table in exercise.working:
            _, *columns = zip(table.header, *table.rows, strict=True)
            for head, *rows, result in columns:
                written = by_hand(rows[0], ranks, rule="with " in head.lower())
                assert list(filter(None, rows)) == written
                assert result.startswith("Endless") == (written[-1] in written[:-1])
                assert len(written) < len(exercise.below[-1].rows)


@pytest.mark.parametrize("seed", range(10))
def test_every_pair_of_pupils_sees_a_game_come_back_in_time(seed):
    plan = experiment(drunkard.Rules().deck, seed)
    assert len({pair.without.deal for pair in plan.deals}) == 8
    for two in zip(plan.deals[::2], plan.deals[1::2], strict=True):
        [loop] = [pair.without for pair in two if pair.without.outcome == "endless"]
        assert loop.lead_in < 3
        tricks = sum(game.tricks or game.lead_in + game.period for pair in two for game in pair)
        assert tricks * 15 <= 15 * 60  # seconds, against the plan's minutes
    assert [game.outcome for game in plan.warm_up] == ["endless", "win"]
    assert [game.outcome for game in plan.spoiled] == ["win", "endless"]


def test_it_has_a_plan_a_tally_sheet_and_the_figures_but_no_matrix(cli):
    told = cli("explain six-beats-ace --json").json["text"]
    assert "In 10,000 shuffled deals of the 36-card deck" in told
    assert "it cuts endless games from 77% to 17%. [sampled]" in told
    assert "the rule is not needed" in told
    assert re.search(r"(?m)^0 to \d+ .*(\n.*)+\n\d+ to 45 ", told)
    assert "The tally sheet." in told
    assert "381 of all 720 deals" in told
    assert not re.search("matrix|Mv", told)


def test_the_sheet_sets_each_pair_its_two_deals_and_changes_no_rule(cli):
    sheet = cli("explain six-beats-ace --worksheet --seed 4 --json").json["text"]
    sets = re.findall(r"Set .: deal \d is (.*), and deal \d is (.*)\.", sheet)
    assert len(sets) == 4
    for deals in sets:
        written = [by_hand(deal, drunkard.Rules().deck.ranks, rule=False) for deal in deals]
        assert sum(rows[-1] in rows[:3] for rows in written) == 1
    assert not re.search("rules change|[Dd]ispute", sheet)


def test_the_ranges_hold_the_shares_of_a_larger_sample(cli):
    """The report has 16.5% where the lesson has 17%, and both must be right."""
    told = cli("explain six-beats-ace --json").json["text"]
    ranges = re.findall(r"the rule +[\d,]+ +\d+% +(\d+)% to (\d+)%", told)
    for wrap, (low, high) in zip([False, True], ranges, strict=True):
        larger = drunkard.simulate(drunkard.rules(wrap=wrap), games=40_000, seed=1)
        assert int(low) < 100 * larger.endless / larger.games < int(high)


def test_scooped_games_are_as_the_key_says():
    rules = drunkard.rules(deck="6x1", wrap=False, pickup="random")
    assert drunkard.odds(rules).expected_tricks == 9
    assert drunkard.odds(rules, "6 1 2 / 3 4 5").wins == (1, 0)


def test_other_rules_get_figures_of_their_own(cli):
    told = cli("explain six-beats-ace --rules drunkard-52 --json").json["text"]
    sample = drunkard.simulate(drunkard.rules(deck=52), games=10_000, max_tricks=20_000)
    own = told.split("the game that you chose")[1]
    assert re.search(rf"With the rule +{sample.endless:,} ", own)
    assert "does not need the rule" in cli("explain six-beats-ace --rules home --json").json["text"]
    counted = cli("explain six-beats-ace --count-after 50 --json").json["text"]
    assert "the count ends it" in counted
    assert counted.count("Endless games  Share") == 1


@pytest.mark.parametrize(
    ("count", "told"), [(0, "0%"), (4, "under 1%"), (165, "17%"), (996, "over 99%"), (1000, "100%")]
)
def test_a_share_reads_as_none_or_all_only_if_it_is(count, told):
    assert whole_percent(count, 1000) == told
