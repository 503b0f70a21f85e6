"""The explorer's Python side, which needs no browser."""

import html
import itertools
import re
import shlex
from dataclasses import replace
from fractions import Fraction
from urllib.parse import urlencode

import pytest

import drunkard
from drunkard.base import limits
from drunkard.base.clock import CLOCK
from drunkard.base.rounding import rounded_share
from drunkard.base.wording import decimal
from drunkard.core.model import switches_of
from drunkard.games.war.equivalence import essence
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard.questions.lengths import sampled_length
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.chapters.endings import endless_share
from drunkard_reports.explorer import evidence, form, length
from drunkard_reports.explorer.parts import PARTS, reply_to
from drunkard_reports.explorer.prepared import prepared_answers
from drunkard_reports.views.play import game_sentence

QUESTIONS = {key: ask for group in form.groups().values() for key, ask in group.items()}
WAR = form.answers_for(drunkard.rules("war"))
GAMES = 2000


def forget():
    for kept in (evidence.sample_of, evidence.verdict_of):
        kept.cache_clear()


@pytest.fixture(autouse=True, scope="module")
def small_samples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "_MOST_GAMES", GAMES)
        forget()
        yield
    forget()


def reply(part, **fields):
    return reply_to(part, urlencode(fields), lambda *_: None)


def shown(part, **fields):
    return html.unescape(re.sub(r"<[^>]*>", "", reply(part, **fields).html()))


def printed(cli, answer):
    """The JSON of each command that a panel prints."""
    commands = map(shlex.split, [answer.command, *answer.more_commands])
    return [cli(f"{name} --json", *words).json for _, name, *words in commands]


def minutes(sample):
    return round(sample["percentiles"]["50"] * 4 / 60)


def test_the_form_offers_every_switch_and_every_preset():
    assert QUESTIONS.keys() == set(SWITCHES)
    assert all(ask.question.endswith("?") for ask in QUESTIONS.values())
    assert all(QUESTIONS[key].answers.keys() == set(values) for key, values in CHOICES.items())
    assert list(map(form.rules_from, form.presets().values())) == list(PRESETS.values())


@pytest.mark.parametrize("key", SWITCHES)
def test_each_answer_sets_its_switch(key):
    for value in QUESTIONS[key].answers:
        rules = form.rules_from({key: value} | ({"pickup": "random"} if key == "bias" else {}))
        assert str(getattr(rules, key)).lower() == (value or "none")


@pytest.mark.parametrize(
    "fields",
    [
        {"deck": "2x1", "wrap": "false"},
        {"deck": "1x4", "wrap": "false", "short": "draw"},
        {"deck": "4x1", "pickup": "free"},
        {"deck": "4x1", "pickup": "sorted+random", "lead": "rotate", "upsets": "2:3"},
        {"deck": "5x1", "players": "3", "goal": "giveaway", "extra": "aside"},
        {"deck": "3x2", "players": "3", "winnings": "side-shuffled", "after_out": "redeal"},
        {"deck": "3x2", "tie": "return", "winnings": "mixed", "count_after": "5"},
    ],
    ids=urlencode,
)
def test_every_part_answers_under_unusual_rules(fields):
    rules = form.rules_from(fields)
    pages = {part: shown(part, **fields) for part in PARTS}
    assert f"The deck has {rules.deck.size} cards" in pages["rules"]
    assert command_line("report", rules) in pages["files"]
    for rank, value in drunkard.values(rules).values.items():
        assert f"{rank}{value}{decimal(value)}" in pages["worth"]  # a row of the table
    sample = drunkard.simulate(evidence._as_sampled(rules), games=GAMES, max_tricks=1000)
    assert f"Seat 1 wins{sample.wins[0]:,}" in pages["length"]
    assert "of rule" in pages["shorter"]
    endless = drunkard.check(rules).verdict == "endless"
    assert pages["ending"].strip().startswith("It always ends") != endless
    assert "an average hand of 1 card" in shown("hand", hand="1", **fields)
    can_wrap = len(rules.deck.ranks) > 2
    assert ("Without the rule, " if can_wrap else "fewer than three ranks") in pages["wrap"]
    game = drunkard.play(rules, seed=0)
    assert game_sentence(game) in pages["watch"]
    assert f": {game.deal}" in pages["watch"]
    assert re.search(r"With the rule off, (all|\d+ of the) \d+ deals", pages["map"])
    assert pages["lesson"].strip().startswith(TOPICS["six-beats-ace"])


@pytest.mark.parametrize(
    ("part", "fields", "said"),
    [
        ("watch", {"players": "3", "deal": "6 A / 7 K"}, "rules differ. There are 2 players"),
        ("map", {"lead": "rotate"}, "“Lead” names the seat"),
        ("rules", {"rules": "game.py"}, '"rules", which is not a rule'),
        ("lesson", {"sheet": "x"}, "shuffle again"),
        ("watch", {"seed": "-1"}, "shuffle again"),
        ("map", {"cards": "9"}, "3, 4 or 5 cards"),
        ("map", {"rule": "yes"}, "on or off"),
        ("map", {"at": "A / A"}, "the walk starts anew"),
        ("lesson", {"topic": "lop"}, 'did you mean "loop"'),
    ],
)
def test_bad_input_is_named(part, fields, said):
    assert said in shown(part, **fields)


@pytest.mark.parametrize(
    ("part", "fields", "beside", "said"),
    [
        ("rules", {"deck": "forty"}, "deck", '"forty" is not an answer that works here'),
        ("rules", {"deck": "900x9"}, "deck", "the limit is 1,024"),
        ("rules", {"deck": "2x1"}, "wrap", "use the answer “No, the higher card always wins”."),
        ("rules", {"deck": "3x1", "players": "5"}, "players", "3 cards are too few"),
        ("rules", {"pickup": "random", "bias": "half"}, "bias", '"half" is not an answer'),
        ("rules", {"pickup": "winer"}, "pickup", "Choose one from the list"),
        ("rules", {"pickup": "seat+seat+seat"}, "pickup", "3 orders for 2 players"),
        ("rules", {"pickup": "free", "tie": "coin"}, "tie", "“In the order that I choose” to “How"),
        ("rules", {"players": "9" * 5000}, "players", "is not an answer"),
        ("rules", {"wrap": "maybe"}, "wrap", '"maybe" is not an answer'),
        ("rules", {"face_down": "two"}, "face_down", '"two" is not an answer'),
        ("rules", {"count_after": "0"}, "count_after", '"0" is not an answer'),
        ("rules", {"upsets": "2:K"}, "upsets", 'This answer names the rank "2"'),
        ("rules", {"upsets": "7:K", "players": "3"}, "upsets", "This answer needs two players"),
        ("watch", {"deal": "6 A / 7 X"}, "deal", '"X"'),
        ("watch", {"deal": "6 A"}, "deal", 'put / between the piles, as in "A 6 / K 7".'),
        ("watch", {"deal": "2 A / 3 K"}, "deal", "fit the answer “52 cards, Two to Ace” to “Which"),
        ("watch", {"deal": "1 13 / 2 5"}, "deal", "not in the 36-card deck"),
        ("hand", {"hand": "A / K"}, "hand", 'A hand is one pile, as in "A A K".'),
    ],
)
def test_an_error_has_its_field_and_the_words_of_the_form(part, fields, beside, said):
    answer = reply(part, **fields)
    assert answer.about == beside
    assert said in answer.problem
    assert not re.search(
        r"--|RxS|WAY|_|=|\0|drunkard|\b(wrap|pickup|upsets|bias)\b", answer.problem
    )


@pytest.mark.parametrize(
    ("deck", "words"),
    {
        "36": "six beats ace",
        "32": "seven beats ace",
        "52": "two beats ace",
        "54": "joker beats ace",
        "54-high": "two beats joker",
        "9:4,10:4,J:4,Q:4,K:4,A:4": "nine beats ace",
        "0-9": "0 beats 9",
        "2-10": "2 beats 10",
    }.items(),
)
def test_the_rule_is_named_for_the_deck(deck, words):
    assert reply("rules", deck=deck).words == {"wrap": words}


def test_the_way_of_picking_up_at_random_counts_only_if_one_does():
    assert form.rules_from({"pickup": "winner", "bias": "1/2"}) == drunkard.rules(pickup="winner")
    assert form.rules_from({"bias": "1/2"}) == drunkard.rules()


@pytest.mark.parametrize("three_way", CHOICES["three_way"])
def test_the_rules_in_words_name_no_switch(three_way):
    told = shown("rules", players="5", three_way=three_way, pickup="random", bias="1/3")
    assert not re.search(r"wrap|pickup|bias|_", told)


@pytest.mark.parametrize(
    ("fields", "ends", "takes"),
    [
        ({}, "About 1 game in 6 never ends", r"About 1\d minutes, if it ends"),
        ({"wrap": "false"}, "Most games never end", r"About \d+ minutes, if it ends"),
        ({"deck": "6x1"}, "It always ends", "Under a minute"),
        ({"pickup": "random"}, "It always ends, sooner or later", r"About \d+ minutes"),
        ({"count_after": "75"}, "It always ends", "About 5 minutes"),
        ({"pickup": "loser"}, "It almost always ends, but it can go on for ever", "About .*"),
        ({"pickup": "free"}, "The players can keep it going for ever", "About .*"),
        (WAR, "It almost always ends, and perhaps always", "About 9 minutes"),
    ],
)
def test_the_first_screen_has_a_sentence_and_then_minutes(fields, ends, takes):
    assert re.fullmatch(ends, reply("ending", **fields).headline)
    assert re.fullmatch(takes, reply("length", **fields).headline)


def test_minutes_are_rounded_once_and_to_two_digits():
    assert list(map(length._minutes, [7, 82, 83, 1480, 1900])) == [0, 5, 6, 99, 130]


def test_an_unknown_verdict_says_how_rare_an_endless_game_must_be():
    told = shown("ending", **WAR)
    assert 540 <= 1 / (1 - 0.025 ** (1 / GAMES)) < 550
    assert "All 2,000 sampled games ended, so fewer than 1 game in 540 goes on for ever" in told
    assert "It is unknown whether any does" in told
    assert "run: drunkard check --deck 52" in told


def test_games_that_were_cut_off_give_no_promise(monkeypatch):
    monkeypatch.setattr(limits, "BROWSER_TRICKS", 3)
    rules = WAR | {"short": "shorten"}
    assert reply("ending", **rules).headline == "Whether it always ends is unknown"
    assert reply("length", **rules).headline == "Longer than anyone would play"
    assert not reply("shorter", **rules).offers
    assert "run: drunkard play '6 A / 7 K'" in shown("watch", deal="6 A / 7 K")
    evidence.trial.cache_clear()
    forget()


def test_a_loop_in_the_sample_decides_where_the_search_finds_none(monkeypatch):
    search = evidence.Check.verdict

    def blind_to_other_deals(check):
        found = search(check)
        return found if found.deal else replace(found, verdict="unknown", witness=None)

    monkeypatch.setattr(evidence.Check, "verdict", blind_to_other_deals)
    example = drunkard.simulate(drunkard.rules(deck="14x1"), games=GAMES, max_tricks=1000)
    watch = reply("ending", deck="14x1").buttons["Watch it go round"]
    assert watch["deal"] == example.endless_example


ADDRESSES = [
    {"players": "4"},
    {"face_down": "2"},
    {"pickup": "sorted"},
    {"deck": "4x2"},
    {"deck": "4x1", "pickup": "random"},
]


@pytest.mark.parametrize("fields", ADDRESSES, ids=urlencode)
def test_each_panel_against_its_printed_commands(cli, fields):
    def assert_tells_of_endless_games(part, sample):
        assert endless_share(simulate_again(sample)) in shown(part, **fields).lower()

    def simulate_again(sample):
        sizes = {key: sample[key] for key in ("games", "max_tricks")}
        again = drunkard.simulate(drunkard.rules(**sample["rules"]), **sizes)
        assert again.endless == sample["endless"]
        return again

    [sample] = printed(cli, reply("length", **fields))
    told = shown("length", **fields)
    assert all(f"Seat {seat} wins{won:,}" in told for seat, won in enumerate(sample["wins"], 1))
    assert f"within about {minutes(sample)} minute" in told or not minutes(sample)

    ending = reply("ending", **fields)
    verdict, *_ = answers = printed(cli, ending)
    if witness := verdict.get("witness"):
        assert ending.buttons["Watch it go round"]["deal"] == witness["deal"]
        told = shown("ending", **fields)
        assert re.search(
            rf"After {witness['lead_in']:,} tricks? .* every {witness['period']:,} ", told
        )
        [game] = printed(cli, reply("watch", **fields, deal=witness["deal"]))
        assert (game["lead_in"], game["period"]) == (witness["lead_in"], witness["period"])
    if ending.headline.startswith("It always ends"):
        assert verdict["verdict"] in ("ends", "ends-almost-surely")
    else:
        assert answers[-1] == sample
        assert_tells_of_endless_games("ending", sample)

    [model] = printed(cli, reply("worth", **fields))
    assert all(
        f"{rank}{value}" in shown("worth", **fields) for rank, value in model["values"].items()
    )

    for command in reply("wrap", **fields).more_commands:
        way = cli(f"{command.removeprefix('drunkard ')} --json").json
        if way["endless"]:
            assert_tells_of_endless_games("wrap", way)

    shorter = reply("shorter", **fields)
    before, *after = printed(cli, shorter)
    assert before == sample
    for offer, changed in zip(shorter.offers, after, strict=True):
        assert drunkard.rules(**changed["rules"]) == form.rules_from(fields | offer.fields)
        assert f"About {minutes(changed)} minute" in offer.gain or not minutes(changed)


@pytest.mark.parametrize("fields", [{"pickup": "sorted"}, {"deck": "7x1"}], ids=urlencode)
def test_one_address_is_one_answer_however_slow_the_device(monkeypatch, fields):
    quick = reply("ending", **fields).html()
    forget()
    monkeypatch.setattr(CLOCK, "now", itertools.count(step=3600).__next__)
    assert reply("ending", **fields).html() == quick


@pytest.mark.parametrize("fields", [{}, {"wrap": "false"}, WAR], ids=urlencode)
def test_an_offer_is_borne_out_by_other_games_and_by_the_page_it_leads_to(fields):
    def other_games(answers):
        rules = form.rules_from(answers)
        return sampled_length(drunkard.simulate(rules, games=10_000, seed=1, max_tricks=5000))

    offers, before = reply("shorter", **fields).offers, other_games(fields)
    assert 2 <= len(offers) == len({offer.question for offer in offers}) <= 4
    for offer in offers:
        changed = fields | offer.fields
        assert other_games(changed).median < before.median
        assert other_games(changed).unfinished <= before.unfinished
        assert offer.gain == reply("length", **changed).headline
        assert offer.remark.startswith(reply("ending", **changed).headline)


def test_noise_is_not_offered_as_a_gain():
    rules = drunkard.rules(deck=52, face_down=3, pickup="random", players=3)
    assert "lead" not in {change.key for change in length._changes(rules)}
    samples = [drunkard.simulate(rules, games=200, seed=seed) for seed in range(6)]
    assert len({length._usual_minutes(sample) for sample in samples}) > 1
    assert not any(itertools.starmap(length._helps, itertools.permutations(samples, 2)))


def test_a_rule_that_only_makes_the_long_games_endless_is_not_offered():
    wrapped, plain = (
        drunkard.simulate(drunkard.rules(wrap=wrap), games=GAMES) for wrap in (True, False)
    )
    assert plain.percentiles[50] < wrapped.percentiles[50]
    assert not length._helps(wrapped, plain)
    assert length._helps(plain, wrapped)


def test_a_short_game_gets_no_offer_and_draws_are_owned_up_to():
    assert "None of" in shown("shorter", deck="4x1", pickup="random")
    [offer] = [o for o in reply("shorter").offers if "count_after" in o.fields]
    assert re.fullmatch(r"It always ends. About \d+% of games are drawn.", offer.remark)


def test_watching_a_loop_keeps_the_rule_that_the_players_choose():
    fields = {"deck": "4x2", "pickup": "free"}
    watch = dict(reply("ending", **fields).buttons["Watch it go round"])
    assert "pickup" not in watch and watch.pop("view") == "watch"
    told = shown("watch", **fields, **watch)
    assert "choose to keep to one order" in told and "The game is endless" in told
    assert "keep to one order" not in shown("watch", deck="4x2", **watch)


@pytest.mark.parametrize("wrap", ["true", "false"])
@pytest.mark.parametrize("deck", ["3x1", "4x1", "5x1"])
def test_the_choosers_of_a_tiny_deck_can_be_watched_too(deck, wrap):
    fields = {"deck": deck, "wrap": wrap, "pickup": "free"}
    watch = dict(reply("ending", **fields).buttons["Watch it go round"])
    del watch["view"]
    assert "The game is endless" in shown("watch", **fields, **watch)


def test_choices_that_must_vary_are_listed_and_not_watched():
    fields = {"deck": "3x2", "wrap": "false", "pickup": "free"}
    assert not reply("ending", **fields).buttons
    assert "in the orders 1 3; 2 1; 2 3;" in shown("ending", **fields)


def test_a_loop_that_needs_a_strict_order_says_so():
    assert "any old way, it always ends" in shown("ending", deck="4x2")
    assert reply("ending", deck="4x2", pickup="random").headline.startswith("It always ends")
    stuck = {"deck": "4x2", "tie": "return", "wrap": "false"}
    assert "any old way" not in shown("ending", **stuck)
    assert not reply("ending", **stuck, pickup="random").headline.startswith("It always ends")


@pytest.mark.parametrize(
    "luck", [{"pickup": "random"}, {"winnings": "mixed"}, {"tie": "coin", "pickup": "winner"}]
)
def test_rules_that_are_proved_to_be_one_game_have_one_sample(luck):
    def game(rules):
        return essence(switches_of(rules))

    fields = luck | {"deck": "4x3"}
    rules = form.rules_from(fields)
    for key, ask in QUESTIONS.items():
        for value in ask.answers.keys() - {"free"}:
            if game(other := form.rules_from(fields | {key: value})) == game(rules):
                assert evidence.trial(other).lengths == evidence.trial(rules).lengths
    assert "no difference who lays a card first" in shown("length", **fields, lead="rotate")
    assert "--lead rotate" in reply("length", deck="4x3", tie="coin", lead="rotate").command


def test_games_that_loop_until_a_late_count_are_not_left_out_of_the_minutes():
    fields = {"wrap": "false"}  # most of its games loop
    assert reply("length", **fields, count_after="6000").headline == "About 400 minutes"
    too_late = fields | {"count_after": "100000"}
    assert reply("length", **too_late).headline == "Longer than anyone would play"
    assert "fewer than half ended within 20,000 tricks" in shown("length", **too_late)


def test_the_minutes_to_beat_come_with_the_games_that_did_not_end():
    assert re.search(r"if it ends; 1\d(\.\d)?% of the sampled games did not\.", shown("shorter"))


def test_games_of_one_length_are_told_once():
    told = shown("length", count_after="50")
    assert "games, at least nine in ten were over within about 3 minutes. A trick" in told


def test_strong_cards_are_no_good_news_to_one_who_must_lose_them():
    assert reply("hand", hand="A", goal="giveaway").headline.startswith("Harder to get rid of")
    assert reply("hand", hand="7", goal="giveaway").headline.startswith("Easier to get rid of")
    assert "A takes every card in 11.7% of games" in shown("hand", hand="A", goal="giveaway")


def test_the_default_loop_is_prepared():
    watch = dict(reply("ending").buttons["Watch it go round"])
    del watch["view"]
    prepared = prepared_answers([])
    assert ("watch", watch, reply("watch", **watch).html()) in prepared


def test_a_good_hand(cli):
    answer, told = reply("hand", hand="a a a a"), shown("hand", hand="a a a a")
    by_theorem, played = printed(cli, answer)
    assert Fraction(by_theorem["chance"]) == Fraction(7, 15)
    assert answer.headline == "Stronger than an average hand of 4 cards"
    assert "wins 46.7% of games, and an average hand 11.1%. That is exact for the game in" in told
    share = float(re.search(r"won ([\d.]+)% of 2,000 games", told)[1])
    assert share == pytest.approx(100 * played["wins"][0] / GAMES, abs=0.51)
    weak = reply("hand", hand="7 8", players="3")
    assert weak.headline == "Weaker than an average hand of 2 cards"
    _, played = printed(cli, weak)
    assert f"won {rounded_share(played['wins'][0], GAMES)} of" in weak.html()
    assert "choice was made at random" in shown("hand", hand="1", deck="4x1", pickup="free")
    assert "exact for them too" in shown("hand", hand="A", winnings="mixed", tie="coin")
    for other in [{"count_after": "9"}, {"players": "3"}, {"goal": "giveaway"}]:
        assert "Under your own rules" in shown(
            "hand", hand="A", winnings="mixed", tie="coin", **other
        )


def test_a_worksheet_and_its_answers_are_apart_and_have_other_deals(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheets = [reply("lesson", topic="loop", worksheet="yes", sheet=seed) for seed in "07"]
    key = reply("lesson", topic="loop", worksheet="answers", sheet="7")
    assert key.headline.startswith("Answers") and "Answers" not in sheets[1].html()
    assert sheets[0].blocks != sheets[1].blocks
    assert cli(f"{key.command.removeprefix('drunkard ')} -o sheet.html").status == 0
    for answer, name in [(sheets[1], "sheet.html"), (key, "answers.html")]:
        written = (tmp_path / name).read_text(encoding="utf-8")
        lines = re.findall(r"<(?:p|li)>.*?</(?:p|li)>", answer.html())
        assert lines and all(line in written for line in lines)
