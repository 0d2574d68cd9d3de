import re
from pathlib import Path

import pytest

from escarmouche.gui.launcher import main
from support.scripted import fighter, plain


@pytest.fixture
def export(play, tmp_path, monkeypatch, capsys):
    """Runs `export` beside `ford` and `mill`, where Ann hits once, and `raid`, in C.O.P.S."""
    monkeypatch.chdir(tmp_path)
    for name in ("ford", "mill"):
        cast = fighter("Ann", "party", max_breath=12), fighter("[b]", max_breath=15)
        fight = play("skeranan", *cast, path=tmp_path / name, title=name.title())
        fight.start(**{"Ann": 6, "[b]": 1})("declare", "Ann", action="attack", target="[b]")("next")
        fight("attack", "Ann", target="[b]", answers={"Ann": {"attack": [6, 6, 6]}})
    play("cops", fighter("Vega", "party"), path=tmp_path / "raid")

    def run(*arguments, out="out.txt"):
        """Return what was written, or else the refusal."""
        status = main(["export", *arguments, "-o", out, "--lang", "en"])
        assert (status, Path(out).exists()) in ((0, True), (2, False))
        return capsys.readouterr().err if status else Path(out).read_text(encoding="utf-8")

    return run


def test_several_fights_make_one_report_with_totals(export):
    text = export("ford", "mill")
    assert text.index("Ford") < text.index("Mill")
    assert re.search(r"\nAnn +2 +2 ", text)


def test_fights_of_two_games_are_refused(export):
    assert "raid: This fight is played in C.O.P.S., and ford in Skeranan." in export("ford", "raid")


def test_a_fight_given_twice_is_refused(export):
    assert "given twice" in export("ford", "mill", "./ford")


def test_a_missing_fight_is_named(export):
    assert export("ford", "nowhere").startswith("nowhere")


def test_bbcode_keeps_a_name_as_text(export):
    assert "Ann hits [\u200bb]" in export("ford", out="out.bbcode")


PARTS = {
    "--story": "6 + 6 + 6",
    "--no-declarations": "Ann declares",
    "--no-charts": "Start",
    "--no-rules": "Our rulings in force",
}


@pytest.mark.parametrize("flag", [None, *PARTS])
def test_each_flag_leaves_out_its_own_part_only(export, flag):
    text = plain(export("ford", *filter(None, [flag])))
    assert [each for each, sign in PARTS.items() if sign not in text] == ([flag] if flag else [])
