"""`cases` and `fit`, against playing every row under every rule set."""

import csv

import pytest
from hypothesis import given, settings

import drunkard
from drunkard import InputError, Rules
from drunkard.backends.registry import Engine
from drunkard.core.machine import machine
from drunkard.core.runs import ENDLESS, run
from drunkard.games.cards import card_machine
from drunkard.questions.fitting.replay_cache import Bench
from drunkard.questions.fitting.rule_space import combinations, searched
from support import any_game

SMALL = Rules().replace(deck="4x3")
WAR = drunkard.rules("war")


def result(game):
    return game.winner or game.outcome, game.tricks


def games_of(rules, count=12):
    return [drunkard.play(rules, seed=seed) for seed in range(count)]


def rows_of(games, keys=("winner", "tricks")):
    rows = [dict(zip(("winner", "tricks"), result(game), strict=True)) for game in games]
    return [
        {"deal": game.deal, **{key: row[key] for key in keys}}
        for game, row in zip(games, rows, strict=True)
    ]


def missed_lines(rules, rows):
    played = rows_of([drunkard.play(rules, row["deal"]) for row in rows])
    pairs = enumerate(zip(rows, played, strict=True), 2)
    return tuple(line for line, (row, own) in pairs if not row.items() <= own.items())


def written(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


@settings(max_examples=30)
@given(any_game(max_cards=9, max_players=3, deterministic=True))
def test_the_shortcuts_of_the_bench_change_no_game(game):
    rules, start = game
    bench = Bench(rules, "python")
    bench.deals += [(start.piles, 10_000), (start.piles[::-1], 10_000)]
    for change in combinations(searched(rules, vary=["tie", "short", "goal", "lead"])):
        for (piles, _), quick in zip(bench.deals, bench.runs(change), strict=True):
            slow = run(rules.replace(**change), card_machine(rules).opening(piles), 10_000)
            assert quick == slow or quick.outcome == slow.outcome == ENDLESS


@pytest.mark.parametrize("keys", [("winner", "tricks"), ("winner",), ("tricks",)])
@pytest.mark.parametrize("engine", ["python", "auto"])
def test_fits_are_all_the_rules_that_miss_no_row(keys, engine):
    games = [game for game in games_of(SMALL.replace(pickup="loser"), 3) if game.tricks]
    rows, vary = rows_of(games, keys), ["wrap", "short", "pickup", "goal"]
    found = drunkard.fit(SMALL, rows, vary=vary, engine=engine)
    every = (SMALL.replace(**change) for change in combinations(searched(SMALL, vary=vary)))
    assert set(found.fits) == {rules for rules in every if not missed_lines(rules, rows)}
    assert len({result(drunkard.play(rules, found.next_deal)) for rules in found.fits}) > 1


def test_the_nearest_are_all_that_miss_fewest():
    rows, vary = rows_of(games_of(SMALL.replace(short="last-card"), 6)), ["short", "face_down"]
    rows[2] |= {"winner": 1, "tricks": 977}
    found = drunkard.fit(SMALL, rows, vary=vary)
    every = (SMALL.replace(**change) for change in combinations(searched(SMALL, vary=vary)))
    misses = {rules: missed_lines(rules, rows) for rules in every}
    assert (found.fits, found.next_deal, found.surely_nearest) == ((), None, True)
    assert dict(found.nearest) == {rules: lines for rules, lines in misses.items() if lines == (4,)}
    assert [miss.line for miss in found.misses] == [4]
    assert found.records()[0].items() >= {"misses": "4", "short": "last-card"}.items()


@pytest.mark.parametrize(
    "truth",
    [
        WAR.replace(pickup="layers-back:reverse", short="shorten", lead="rotate"),
        WAR.replace(pickup="sorted+laid"),
        WAR.replace(face_down=6),
        WAR.replace(players=3, dispute="all", pickup="loser"),
    ],
    ids=["usual", "one order each", "many face down", "three players"],
)
def test_a_dozen_full_games_give_the_rules_away(truth):
    pytest.importorskip("numba")
    found = drunkard.fit(WAR, rows_of(games_of(truth)), fixed=["wrap", "goal"])
    assert truth in found.fits
    assert len(found.fits) < 13


def test_other_ways_of_counting_are_pointed_out_and_can_be_asked_for():
    games = games_of(SMALL.replace(deck="5x4", pickup="winner"))
    rules, rows, vary = games[0].rules, rows_of(games), ["pickup", "short"]
    capped = {"winner": "draw", "tricks": 50}
    files = {
        ("count", "battles"): [r | {"tricks": g.battles} for r, g in zip(rows, games, strict=True)],
        ("count", "tricks+1"): [row | {"tricks": row["tricks"] + 1} for row in rows],
        ("stops_after", 50): [row | capped if row["tricks"] >= 50 else row for row in rows],
        ("top", "last"): [row | {"deal": backwards(row["deal"])} for row in rows],
    }
    for (key, value), file in files.items():
        found = drunkard.fit(rules, file, vary=vary)
        assert (found.fits, [hint.arguments for hint in found.hints]) == ((), [{key: value}])
        assert rules in drunkard.fit(rules, file, vary=vary, **{key: value}).fits


@pytest.mark.parametrize(
    ("ranks", "cause"), [("A 9 10 J Q K", "the Ace as low"), ("10 9 A J K Q", "cards as text")]
)
def test_a_program_with_the_ranks_in_the_wrong_order(cli, tmp_path, ranks, cause):
    deck, flags = ",".join(f"{rank}:4" for rank in ranks.split()), "--rules war --vary pickup"
    truth = WAR.replace(deck=deck)
    file = written(tmp_path / "games.csv", rows_of(games_of(truth, 6)))
    out = cli(f"fit {flags} --deck 9:4,10:4,J:4,Q:4,K:4,A:4", file).out
    assert (cause in out, f"Add --deck {deck}." in out) == (True, True), out
    assert cli(f"fit --json {flags} --deck {deck}", file).json["fits"] == [machine(truth).to_json()]


def test_a_dozen_counted_games_need_no_compiler(monkeypatch):
    rows = rows_of(games_of(WAR.replace(pickup="loser")))
    monkeypatch.setattr(Engine, "module", None)
    assert WAR.replace(pickup="loser") in drunkard.fit(WAR, rows).fits


def test_the_table_alone_says_what_was_found(cli, tmp_path):
    rows = rows_of(games_of(WAR, 4))
    flags = "fit --rules war --vary lead --vary pickup --format markdown"
    fitting = cli(flags, written(tmp_path / "games.csv", rows))
    assert ("3 explain all 4 games" in fitting.out, fitting.err) == (True, "")
    assert "| `lead` | any |" in fitting.out
    rows[0]["tricks"] += 2
    missing = cli(flags, written(tmp_path / "games.csv", rows)).out
    assert "none explains all 4 games. The nearest miss 1 of" in missing


def test_rows_of_single_cards_beside_prose_are_not_headings(cli, tmp_path):
    file = tmp_path / "cases.csv"
    file.write_text("deal,winner,purpose\n3 / 1 / 5 / 2,3,the highest card wins\n1 2 / 3,2,it\n")
    answer = cli("play --deck 5x1 --no-wrap --expect --deals", file)
    assert "in 2 of 2 rows" in answer.out
    assert answer.err == f'drunkard: {file}: column "purpose" was left out\n'


def backwards(deal):
    return " / ".join(" ".join(pile.split()[::-1]) for pile in deal.split("/"))


def test_a_game_too_long_to_decide_is_no_fit(cli, tmp_path):
    rules = WAR.replace(face_down=0, pickup="laid")
    deal = drunkard.play(rules, seed=0, max_tricks=1).deal
    file = written(tmp_path / "long.csv", [{"deal": deal, "winner": "endless"}])
    flags = "--rules war --face-down 0 --pickup laid --vary goal --engine python"
    answer = cli(f"fit {flags}", file)
    assert (answer.status, "Unknown for 2 rule sets" in answer.out) == (3, True)
    assert len(cli(f"fit --json {flags} --stops-after 500", file).json["fits"]) == 2


def test_a_judge_s_file_and_a_program_in_which_one_is_the_ace(cli, tmp_path):
    words = {1: "first", 2: "second"}
    school = drunkard.rules("school")
    rows = [row | {"winner": words[row["winner"]]} for row in rows_of(games_of(school, 4))]
    answer = cli("fit", written(tmp_path / "judge.csv", rows))
    assert "deck is taken to be 0-9" in answer.err
    assert answer.out.count("These games do not depend on it.") == 3

    numbers = {"A": "1", "J": "11", "Q": "12", "K": "13"}
    rows = rows_of(games_of(WAR, 3))
    for row in rows:
        row["deal"] = " ".join(numbers.get(word, word) for word in row["deal"].split())
    file, flags = written(tmp_path / "ace.csv", rows), "--no-wrap --face-down 3 --vary pickup"
    assert "--deck 52 --cards ace-one" in cli(f"fit {flags}", file).out
    assert cli(f"fit --json {flags} --deck 52 --cards ace-one", file).json["fits"] == [
        machine(WAR).to_json()
    ]


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("6 7 / 8 9\n", "", "no row says how its game went"),
        ("deal,winner\n6 / 7,2\n8 / 7,5\n", "", "line 3: the winner is"),
        ("deal,winner\n6 / 7,2\n8 / Z,1\n", "", "line 3:"),
        ("deal,winner\n6 / 7,2\n", "--pickup random", "a deal can go in many ways"),
        ("deal,winner\n6 / 7,2\n", "--tie coin", "a deal can go in many ways"),
        ("deal,winner\n6 / 7,2\n", "--vary winnings=mixed", "a deal can go in many ways"),
        ("deal,winner\n6 / 7,2\n", "--vary deck", "deck cannot be varied"),
        ("deal,winner\n6 / 7,2\n", "--stops-after 0", "stops_after is 0"),
        ("deal,winner\nJ- / --,1\n", "--rules beggar", "only about Drunkard"),
    ],
)
def test_what_cannot_be_fitted_is_refused(cli, tmp_path, text, flags, cause):
    (tmp_path / "games.csv").write_text(text)
    answer = cli(f"fit {flags}", tmp_path / "games.csv")
    assert (answer.status, cause in answer.err) == (2, True), answer.err


@pytest.mark.parametrize(
    "flags",
    [
        "--rules war",
        "--rules school",
        "--rules war --tie discard",
        "--deck 5x3 --tie return --pickup loser",
        "--deck 4x3 --tie return --players 3",
        "--deck 6x2 --short earlier --lead rotate --pickup laid --whole-deck",
        "--deck 5x3 --players 3 --short last-card",
    ],
)
def test_cases_are_read_back_and_give_the_rules_away(cli, tmp_path, flags):
    pytest.importorskip("numba")
    file = tmp_path / "cases.csv"
    made = cli(f"cases --json {flags} -o", file).json
    assert cli(f"play {flags.removesuffix('--whole-deck')} --expect --deals", file).status == 0
    found = cli("fit --json", file).json
    assert made["rules"] in found["fits"]
    assert found["next_deal"] is None


def test_each_case_does_what_it_says():
    rules = Rules().replace(deck="5x4", face_down=2, upsets="2:4", pickup="loser")
    made = drunkard.cases(rules, engine="python")
    by_purpose = {part: game for game, purpose in made.rows for part in purpose.split("; ")}
    battles = {name: [len(t.battles) for t in game.trace()] for name, game in by_purpose.items()}
    assert (battles["a tie"], battles["a double tie"]) == ([2], [3])
    assert min(map(len, by_purpose["running short in a tie"].start.piles)) in (2, 3)
    assert by_purpose["a loop"].outcome == "endless"
    assert by_purpose["the lowest rank meets the highest"].deal in ("1 / 5", "5 / 1")
    assert by_purpose["an upset"].deal in ("2 / 4", "4 / 2")
    for changes, case, same_game in made.neighbours:
        other = rules.replace(**changes)
        told = [result(drunkard.play(other, game.deal)) != result(game) for game, _ in made.rows]
        assert (told.index(True) + 1 if any(told) else None) == case
        assert same_game == (case is None)
    assert {"upsets": None} in [one.changes for one in made.neighbours]
    assert rules in drunkard.fit(rules, made.records(), vary=["short"]).fits


@pytest.mark.parametrize("meant", ["dispute", "discard", "return"])
def test_the_cases_show_what_a_program_does_with_ties(meant):
    rules = SMALL.replace(tie=meant)
    deals = [row.game.deal for row in drunkard.cases(rules).rows]
    for tie in ("dispute", "discard", "return"):
        rows = rows_of([drunkard.play(rules.replace(tie=tie), deal) for deal in deals])
        assert {found.tie for found in drunkard.fit(rules, rows).fits} == {tie}


def test_cases_need_rules_without_chance():
    with pytest.raises(InputError, match="these have chance"):
        drunkard.cases(drunkard.rules("home"))


def test_the_records_of_games_without_a_winner_are_fitted_too():
    rules = drunkard.rules(deck="6x1", wrap=False)
    rows = [drunkard.play(rules, deal).records()[0] for deal in ("1 4 / 2 3", "2 6 / 3 1")]
    assert [row["outcome"] for row in rows] == ["win", "endless"]
    found = drunkard.fit(rules, rows, vary=["pickup"])
    assert found.games == 2
    assert {drunkard.play(each, "2 6 / 3 1").outcome for each in found.fits} == {"endless"}


@pytest.mark.parametrize("command", ["fit --vary wrap --file", "play --deals"])
@pytest.mark.parametrize("heading", ["tricks", "rounds"])
def test_lengths_under_another_heading_are_not_passed_over_in_silence(
    cli, tmp_path, command, heading
):
    (tmp_path / "games.csv").write_text(f"deal,winner,{heading}\nA K / 7 8,1,2\n")
    said = cli(command, tmp_path / "games.csv").out
    assert ("Only the outcomes were compared" in said) == (heading == "rounds")
