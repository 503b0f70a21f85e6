"""The reader's two rules, and the ways to write cards that other programs and languages have."""

import json
import zipfile

import pytest

import drunkard
from drunkard.base.text import decoded
from drunkard.notation import workbook

ONE = "A K / 6 7"
TWO = [ONE, "J Q / 8 9"]


@pytest.fixture
def play(cli, tmp_path):
    """Rows are parted by ` ¶ ` here, to keep each file on one line."""

    def run(flags, text):
        (tmp_path / "deals.csv").write_text(text.replace(" ¶ ", "\n"), encoding="utf-8")
        return cli(f"play --json --max-tricks 9999 {flags}", tmp_path / "deals.csv")

    return run


def deals(answer):
    assert answer.status == 0, answer.err
    return [json.loads(line)["deal"] for line in answer.out.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        "game,player,card ¶ 1,Al,A ¶ ,,K ¶ ,Bo,6 ¶ ,,7 ¶ 2,BO,8 ¶ ,,9 ¶ ,al,J ¶ ,,Q",
        "game,player,cards ¶ 1,Al,A K ¶ 2,Bo,8 9 ¶ 1,Bo,6 7 ¶ 2,Al,J Q",
        "game,seat,player,cards ¶ 1,2,Al,6 7 ¶ 1,1,Bo,A K ¶ 2,1,Al,J Q ¶ 2,2,Bo,8 9",
        "round,player,cards ¶ 1,Al,A K ¶ 1,Bo,6 7 ¶ 2,Al,J Q ¶ 2,Bo,8 9",
        "date,game,player,cards ¶ 6/7,1,Al,A K ¶ ,,Bo,6 7 ¶ 7/7,1,Al,J Q ¶ ,,Bo,8 9",
        "id,game,player,cards ¶ 1,1,Al,A K ¶ 2,1,Bo,6 7 ¶ 3,2,Al,J Q ¶ 4,2,Bo,8 9",
        "hall,player,card ¶ x,Al,A ¶ x,Al,K ¶ x,Bo,6 ¶ x,Bo,7 ¶ y,Al,J ¶ y,Al,Q ¶ y,Bo,8 ¶ y,Bo,9",
        "game,position,Al,Bo ¶ 1,2,K,7 ¶ 1,1,A,6 ¶ 2,1,J,8 ¶ 2,2,Q,9",
        "game,player,card1,card2 ¶ 1,Al,A,K ¶ 1,Bo,6,7 ¶ 2,Bo,8,9 ¶ 2,Al,J,Q",
        "date,game,player,card,suit ¶ Mon,g,Al,A,♥ ¶ ,,,K,♥ ¶ ,,Bo,6,♠ ¶ ,,,7,♥ ¶ "
        "Tue,g,Al,J,♥ ¶ ,,,Q,♠ ¶ ,,Bo,8,♥ ¶ ,,,9,♠",
        "№,player,card ¶ 1,Al,A ¶ ,,K ¶ ,Bo,6 ¶ ,,7 ¶ 2,Al,J ¶ ,,Q ¶ ,Bo,8 ¶ ,,9",
        "Date played,game,player,card ¶ 1 May,1,Al,A ¶ ,,,K ¶ ,,Bo,6 ¶ ,,,7 ¶ "
        "2 May,1,Al,J ¶ ,,,Q ¶ ,,Bo,8 ¶ ,,,9",
        "game,player,card ¶ #1,Al,A ¶ ,,K ¶ ,Bo,6 ¶ ,,7 ¶ #2,Al,J ¶ ,,Q ¶ ,Bo,8 ¶ ,,9",
        "player,card ¶ Al,A ¶ Bo,6 ¶ Al,K ¶ Bo,7 ¶ , ¶ Al,J ¶ Bo,8 ¶ Al,Q ¶ Bo,9",
        "player,cards ¶ Game 1, ¶ Al,A K ¶ Bo,6 7 ¶ Game 2, ¶ Bo,8 9 ¶ Al,J Q",
        "игра,игрок,карта ¶ 1,Лёва,Т ¶ ,Лева,К ¶ ,Аня,6 ¶ ,-//-,7 ¶ 2,Лёва,В ¶ ,,Д ¶ ,Аня,8 ¶ ,,9",
        "Runde,Kind,Blatt ¶ 1,Al,A K ¶ 1,Bo,6 7 ¶ 2,Bo,8 9 ¶ 2,Al,J Q",
        "1,Al,A K ¶ 1,Bo,6 7 ¶ 2,Al,J Q ¶ 2,Bo,8 9",
        "day,game,Al,Bo ¶ 6,1,A,6 ¶ 6,1,K,7 ¶ 7,1,J,8 ¶ 7,1,Q,9",
        "date,Al,Bo ¶ Mon,A,6 ¶ ,K,7 ¶ Tue,J,8 ¶ ,Q,9",
        "Spiel;Al;Bo;Trumpf;Stiche ¶ 1;A K;6 7;9;8 ¶ 2;B D;8 9;6;7 ¶ Summe;7,8;8,6;;15",
        ",Game 1,Game 2 ¶ Al,A K,J Q ¶ Bo,6 7,8 9",
        ",Al,,Bo, ¶ game,1,2,1,2 ¶ 1,A,K,6,7 ¶ 2,J,Q,8,9",
        "p2,p1,time ¶ [cards],[pile],[s] ¶ 6 7,A K,3.5 ¶ 8 9,J Q,1.5",
        "game,player,cards ¶ (number),,(6 to A) ¶ 1,Al,A K ¶ 1,Bo,6 7 ¶ 2,Al,J Q ¶ 2,Bo,8 9",
        "deal,winner,tricks ¶ text,seat,count ¶ A K / 6 7,1,2 ¶ J Q / 8 9,1,2",
        "id,data ¶ 1,A K / 6 7 ¶ 2,J Q / 8 9",
        "id,Al,Bo ¶ #1,9 9,8 8 ¶ 2,A K,6 7 ¶ 3,J Q,8 9",
        "Al: A K / Bo: 6 7 ¶ Bo: 8 9 / Al: J Q",
        "game,cards ¶ 1,A K ¶ 1,6 7 ¶ 2,J Q ¶ 2,8 9",
        "id,a,b ¶ 1,[14, 13],[6, 7] ¶ 2,[11, 12],[8, 9]",
        "[[(14, 1), (13, 2)], [(6, 3), (7, 4)]] ¶ [[(11, 1), (12, 1)], [(8, 2), (9, 2)]]",
    ],
)
def test_many_deals(play, text):
    assert deals(play("--deals", text)) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "player,position,card ¶ Al,2,K ¶ Al,1,A ¶ Bo,2,7 ¶ Bo,1,6",
        "player,k,card ¶ Al,1,K ¶ Al,0,A ¶ Bo,0,6 ¶ Bo,1,7",
        "player,card ¶ Al,A ¶ ,K ¶ Bo,6 ¶ ,7",
        "position,Al,Bo ¶ 2,K,7 ¶ 1,A,6",
        "player,computer ¶ A,6 ¶ K,7",
        "Ann,A ¶ Ben,6 ¶ Ann,K ¶ Ben,7",
        "1 ¶ 1000 ¶ A K ¶ 6 7",
        "2 2 100 ¶ A K ¶ 6 7",
        "Al: (A, H) (K, D) ¶ Bo: (6, S) (7, S)",
        "[[(0, 14), (3, 13)], [(1, 6), (1, 7)]]",
        '{"a": [{"rank": "A", "suit": 1}, {"rank": "K", "suit": 2}], '
        '"b": [{"rank": 6, "suit": 1}, {"rank": 7, "suit": 1}]}',
        "Ass König / sechs sieben",
        "as król / 6 7",
    ],
)
def test_one_deal(play, text):
    assert deals(play("--file", text)) == [ONE]


@pytest.mark.parametrize(
    ("flags", "text", "left_out"),
    [
        ("--deals", "deal,mood ¶ A K / 6 7,good", '"mood"'),
        ("--deals", "Al,Bo,Trump ¶ A K,6 7,J", '"Trump"'),
        ("--deals", "player,cards ¶ Al,A K ¶ Bo,6 7 ¶ Trump,J", '("Trump J")'),
        ("--file", "№,Al,Bo ¶ 1,A,6 ¶ 2,K,7 ¶ Всего,6,6", '("Всего 6 6")'),
        ("--deals", "deal,tricks,turns ¶ A K / 6 7,1,2", '"turns"'),
        ("--deals", '{"deals": ["A K / 6 7"], "seed": 7}', '"seed"'),
        ("--file", "player,rank,suit ¶ Al,A,2 ¶ Al,K,1 ¶ Bo,6,2 ¶ Bo,7,1", '"suit"'),
        ("--file", "Al: A K ¶ Bo: 6 7 ¶ Trump: J", '"Trump: J"'),
    ],
)
def test_what_is_left_out_is_named(play, flags, text, left_out):
    answer = play(flags, text)
    assert deals(answer) == [ONE]
    assert f"{left_out} was left out" in answer.err


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("player,k,card ¶ Al,20,K ¶ Al,10,A ¶ Bo,20,7 ¶ Bo,10,6", '"k" may give the order'),
        ("player,position,card ¶ Al,1,K ¶ Al,1,A ¶ Bo,2,7 ¶ Bo,1,6", "number of its own"),
        ("game,player,cards ¶ 1,Al,A K ¶ 1,Bo,6 7 ¶ 1,Al,J Q ¶ 1,Bo,8 9", "two piles"),
        ("player,№,card ¶ Al,2,K ¶ Al,1,A ¶ Bo,1,7 ¶ Bo,1,6", '"№" may give the order'),
        ("player,position,card ¶ Al,last,K ¶ Al,top,A ¶ Bo,top,6", "number of its own"),
        ("player,card ¶ Al,A ¶ ,K ¶ Bo,6 ¶ ,7 ¶ Al,J ¶ ,Q ¶ Bo,8 ¶ ,9", "two piles"),
        ("game,Al,Bo ¶ 1,A,6 ¶ 1,K,7 ¶ 1x,Q,8", "line 4 fits no game"),
        ("game,player,card ¶ 1,Al,A ¶ #REF!,Al,K ¶ 1,Bo,6 ¶ #REF!,Bo,7", "fits no game"),
        ("game,player,card ¶ 1,Al,A ¶ 2,Al,J ¶ 1,Bo,6 ¶ 2,Bo,8 ¶ l,Bo,7", "fits no game"),
        ("game,player,cards ¶ 1,,A K ¶ 1,Bo,6 7", "names no player"),
        (
            "x,player,card ¶ p,Al,A ¶ q,Al,J ¶ p,Al,K ¶ q,Al,Q ¶ p,Bo,6 ¶ q,Bo,8",
            '"x" may tell games apart',
        ),
        ("[[(2, 3), (3, 4)], [(4, 2), (2, 2)]]", "either may be the suit"),
        ("game,Al,Bo ¶ 1,A,#N/A ¶ 1,K,7", '"#N/A"'),
        ("Т A / Q J", "ten or ace?"),
    ],
)
def test_what_could_change_the_deal_stops_the_reading(play, text, told):
    answer = play("--deck 52 --deals", text)
    assert (answer.status, answer.out) == (2, "")
    assert told in answer.err


@pytest.mark.parametrize(
    ("flags", "text", "three"),
    [
        ("--file", "Al: A K ¶ Bo: 6 7 ¶ Lucky: J", f"{ONE} / J"),
        ("--file", "8 ¶ A K ¶ 6 7", f"8 / {ONE}"),
    ],
)
def test_more_piles_than_players_are_told_and_the_flag_chooses(play, flags, text, three):
    guessed = play(flags, text)
    assert deals(guessed) == [three]
    assert all(words in guessed.err for words in ("3 players", "--players 3", "--players 2"))
    assert deals(play(f"--players 2 {flags}", text)) == [ONE]
    confirmed = play(f"--players 3 {flags}", text)
    assert deals(confirmed) == [three]
    assert "--players" not in confirmed.err


@pytest.mark.parametrize(
    "spoiled",
    [
        "card ¶ 1,Al,A ¶ 11,Al,K ¶ 1,Bo,6 ¶ 1,Bo,7 ¶ 2,Al,J ¶ 2,Al,Q ¶ 2,Bo,8 ¶ 2,Bo,9",
        "cards ¶ 1,Al,A K ¶ 2,Al,J Q ¶ 2,Bo,8 9",
    ],
)
def test_a_game_that_lost_no_row_is_still_played(play, spoiled):
    answer = play("--deals", "game,player," + spoiled)
    assert (answer.status, json.loads(answer.out)["deal"]) == (2, TWO[1])


def test_a_date_parts_even_the_shortest_games(play):
    text = "date,game,player,card ¶ Mon,1,Al,A ¶ Mon,1,Bo,7 ¶ Tue,1,Al,9 ¶ Tue,1,Bo,Q"
    assert deals(play("--deals", text)) == ["A / 7", "9 / Q"]


def test_units_do_not_hide_a_result(play):
    assert play("--deals", "Al,Bo,turns ¶ cards,cards,moves ¶ A K Q,6 7 8,9").json["agrees"] is True


def test_rows_do_not_add_to_the_stated_players(play):
    answer = play("--players 2 --deals", "player,cards ¶ Al,A K ¶ Bo,6 7 ¶ Stock,J Q")
    assert (answer.status, answer.out) == (2, "")
    assert '"Al", "Bo" and "Stock"' in answer.err


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("player,pos,card ¶ Al,1,A ¶ Al,2,K ¶ Al,4,Q ¶ Bo,1,6", '"pos" skips a number'),
        ("player,place,cards ¶ Al,2,A K ¶ Bo,1,6 7", "taken as the players' seats"),
        ("№,Al,Bo ¶ 1,A,6 ¶ 2,K,7 ¶ 3,Q,8", "a deal of one card each"),
    ],
)
def test_a_doubtful_reading_is_told(play, text, told):
    answer = play("--deals", text)
    assert answer.status == 0
    assert told in answer.err


def test_titled_games_are_not_joined_into_one(play):
    answer = play("--file", "Al,Bo ¶ Game 1 ¶ A,6 ¶ K,7 ¶ Game 2 ¶ J,8 ¶ Q,9")
    assert answer.status == 2
    assert "several deals" in answer.err


def test_no_other_deck_is_advised_for_a_slip(play):
    answer = play("--file", "A K / 6 Z")
    assert answer.status == 2
    assert "--deck" not in answer.err


def test_a_third_column_of_piles_is_told(play):
    answer = play("--deals", "Al,Bo,Cy ¶ A K,6 7,J Q")
    assert deals(answer) == [f"{ONE} / J Q"]
    assert "read as 3 players" in answer.err


def test_sizes_that_were_read_as_cards_are_told(play):
    answer = play("--deck 52 --file", "2 8 5 ¶ 2 7 3")
    assert deals(answer) == ["2 8 5 / 2 7 3"]
    assert "could be its size" in answer.err


def test_slashes_leave_no_doubt_about_the_players(play):
    assert play("--file", "A / K / Q").err == play("--deals", "A / K / Q").err == ""


@pytest.mark.parametrize(
    ("flags", "text", "expected"),
    [
        ("halves --file", "A ¶ K ¶ 6 ¶ 7", [ONE]),
        ("halves --file", "4 ¶ A K 6 7", [ONE]),
        ("halves --file", "position,card ¶ 2,K ¶ 1,A ¶ 3,6 ¶ 4,7", [ONE]),
        ("halves --file", "AK67Q", ["A K 6 / 7 Q"]),
        ("in-turn --extra aside --file", "A 6 K 7 Q", [ONE]),
        ("in-turn --players 3 --top last --file", "A 6 K 7 Q 8 9", ["9 7 A / Q 6 / 8 K"]),
        ("in-turn --deals", "A,6,K,7 ¶ J,8,Q,9", TWO),
        ("halves --deals", ",0,1,2,3 ¶ 0,14,13,6,7 ¶ 1,11,12,8,9", TWO),
        ("halves --deals", "position,card ¶ 2,K ¶ 1,A ¶ 3,6 ¶ 4,7", [ONE]),
        ("halves --deals", "id,deck ¶ 1,A K 6 7 ¶ 2,J Q 8 9", TWO),
    ],
)
def test_split(play, flags, text, expected):
    assert deals(play(f"--split {flags}", text)) == expected


def test_split_in_python():
    rules = drunkard.Rules()
    assert drunkard.read_deal(rules, "A 6 K 7", split="in-turn") == drunkard.read_deal(rules, ONE)
    with pytest.raises(drunkard.InputError, match="takes one pile"):
        drunkard.read_deal(rules, ONE, split="halves")


@pytest.mark.parametrize(
    ("preset", "text", "deal"),
    [
        ("beggar", "7 J 10 / 2 Q A", "-J-/-QA"),
        ("beggar", "0400 / 0021", "-A--/--QJ"),
        ("beggar", "10 / 10", "-/-"),
        ("beggar", "2 3 / 3 J", "--/-J"),
        ("camicia", "0 1 0 2 ¶ 0 3 0", "-J-Q/-K-"),
        ("camicia", "2 3 / 3 2", "QK/KQ"),
        ("camicia", "2 3 J / 3 2", "--J/--"),
        ("camicia", "10 2 / 3 10", "--/--"),
        ("drunkard", "AD/KD", "A / K"),
        ("drunkard", "Т 6 / Q 7", "A 6 / Q 7"),
    ],
)
def test_what_a_card_means(play, preset, text, deal):
    assert deals(play(f"--rules {preset} --file", text)) == [deal]


@pytest.mark.parametrize(
    "heading", ["turns", "Number of turns", "Число ходов", "Кол-во ходов", "Züge"]
)
def test_headings_of_the_count(play, heading):
    assert play("--deals", f"Al,Bo,{heading} ¶ A K Q,6 7 8,9").json["agrees"] is True


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Léo,Ben\nA K,6 7\n", "cp1252"),
        ("Маша;Петя\nТ К;6 7\n", "cp1251"),
        ("Léo,Ben\n" + "A K,6 7\n" * 3000, "cp1252"),
        ("10 Т 6 / Д К В\n\n7 8 / 9 6\n", "utf-8"),
        ("Маша: 6♠ 8♠", "utf-16"),
        ("Т79ВВВ/ВД89910", "utf-8"),
        ("6♠ 8♠ / A♠ K♠", "utf-16-le"),
    ],
    ids=lambda value: value[:20],
)
def test_bytes_become_text(text, encoding):
    assert decoded(text.encode(encoding), "deals.csv") == text


def ods(path, empty_rows, empty_columns, first=""):
    """A sheet with a deal far from the corner, and perhaps another in it."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"""<office:document-content {spaces}><office:body><office:spreadsheet>
        <table:table table:name="Deals">
        <table:table-row>{cell.format(first) if first else "<table:table-cell/>"}</table:table-row>
        <table:table-row table:number-rows-repeated="{empty_rows}"><table:table-cell/>
        </table:table-row><table:table-row>
        <table:table-cell table:number-columns-repeated="{empty_columns}"/>{cell.format(ONE)}
        </table:table-row></table:table></office:spreadsheet></office:body>
        </office:document-content>"""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content.replace("\n        ", ""))
    return path


def test_a_far_cell_of_an_ods(cli, tmp_path):
    assert cli("play --json --deals", ods(tmp_path / "a.ods", 900_000, 1)).json["line"] == 900_002
    refusal = cli("play --deals", ods(tmp_path / "b.ods", 900_000, 16_000, first=ONE))
    assert refusal.status == 2
    assert "limit of 10,000,000 cells" in refusal.err


def test_a_panic_of_the_spreadsheet_library_is_bad_input(cli, tmp_path, monkeypatch):
    def panic(data):
        raise type("PanicException", (BaseException,), {})

    monkeypatch.setattr(workbook, "_sheets", panic)
    answer = cli("play --deals", ods(tmp_path / "a.ods", 1, 1))
    assert answer.status == 2
    assert "neither text nor a spreadsheet" in answer.err
