import pytest

import drunkard
from drunkard.games.war.rules import PRESETS
from support import SAMPLES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_format_1_opens_however_an_editor_saves_it(tmp_path, encoding):
    text = (SAMPLES / "rules-format-1.toml").read_text(encoding="utf-8")
    (tmp_path / "house.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    deck = {"шестёрка": 4, "7": 3, "Ace of aces": 1}
    assert drunkard.rules(tmp_path / "house.toml") == drunkard.rules(
        "drunkard-table", deck=deck, players=3
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_survives_its_file(cli, tmp_path, preset):
    cli("rules -o", tmp_path / "rules.toml", preset)
    assert drunkard.rules(tmp_path / "rules.toml") == PRESETS[preset]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('pickup = "winer"', 'house.toml: pickup is "winer"; did you mean "winner"'),
        ("facedown = 2", 'did you mean "face_down"'),
        ('wrap = "false"', "true or false"),
        ("format = 2", "reads format 1"),
        ("pickup = “seat”", "straight quotes"),
        ("[deck]\na = 1\nb = 2\nc = 2\nface_down = 3", r"above \[deck\]"),
        ("[deck]\na = 1000\nb = 25", "1,024"),
        ("", "sets no rule"),
    ],
)
def test_refusals(tmp_path, text, told):
    (tmp_path / "house.toml").write_text(text, encoding="utf-8")
    with pytest.raises(drunkard.InputError, match=told):
        drunkard.rules(tmp_path / "house.toml")
