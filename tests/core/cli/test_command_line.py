import json
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from escarmouche import __version__
from escarmouche.gui.launcher import main
from support.scripted import fighter

HIT = {
    "do": "attack",
    "actor": "Élève",
    "target": "Gnoll <chef>",
    "answers": {"Élève": {"attack": [2, 4, 5]}},
}
SCRIPT = {
    "ruleset": "skeranan",
    "title": "Le défi *x* du fifre",
    "combatants": [
        fighter("Élève", "party", career=4, max_breath=16, weapons=["rapière D+2 | Coupure"]),
        fighter("Gnoll <chef>", max_breath=11, armour=1),
    ],
    "steps": [{"do": "start"}, {"do": "next", "to": "Élève"}, HIT],
}


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, script=None):
        if script is not None:
            data = script if isinstance(script, bytes) else json.dumps(script).encode()
            (tmp_path / "s.json").write_bytes(data)
        return main(arguments), *capsys.readouterr()

    return run


@pytest.fixture
def saved(cli, tmp_path):
    assert cli("play", "s.json", "--file", "f.escarmouche", script=SCRIPT)[0] == 0
    return tmp_path / "f.escarmouche"


def test_play_prints_the_log_with_its_sums(cli):
    out = cli("play", "s.json", script=SCRIPT)[1].replace("\u00a0", " ")
    assert "Élève hits Gnoll <chef>: Cut 6." in out
    assert "2 + 4 + 5 + Career 4 = 15 against Breath 11" in out


def test_a_seed_gives_the_same_fight(cli):
    script = {
        **SCRIPT,
        "seed": 7,
        "steps": [{"do": "start"}, *[{"do": "roll", "dice": "9d20"}] * 3],
    }
    assert cli("play", "s.json", script=script) == cli("play", "s.json")


def test_a_saved_fight_is_continued_with_its_undo(cli, saved):
    assert cli("play", "s.json", "--file", saved.name, script={"steps": [{"do": "undo"}]})[0] == 0
    assert (
        json.loads(cli("show", saved.name, "--json")[1])["combatants"]["Gnoll <chef>"]["breath"]
        == 11
    )
    assert "Élève has the turn." in cli("show", saved.name)[1]


def test_a_whole_script_never_replaces_a_saved_fight(cli, saved):
    before = saved.read_bytes()
    status, _, err = cli("play", "s.json", "--file", saved.name, script=SCRIPT)
    assert (status, saved.read_bytes()) == (2, before)
    assert "may hold only steps" in err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"answers": {"Élève": {"attack": [2, 4]}}},
            "field answers.Élève.attack: 3d6 takes 3 faces, not 2.",
        ),
        ({"answers": {"Élève": {"attack": [2, 4, 7]}}}, "A d6 has no face 7."),
        ({"answers": {"Élève": {"attack": {"total": 9}}}}, "give the faces"),
        ({"answers": {"Élève": {"parry": [2]}}}, "Nothing in this step asks for this answer."),
        ({"target": "Gnol <chef>"}, "Did you mean “Gnoll <chef>”?"),
        ({"weapon": "axe"}, "field weapon: This combatant has no weapon “axe”."),
        ({"bonus": "two"}, "field bonus: “two” is not a whole number."),
        ({"bonsu": 2}, "field bonsu: There is no such field."),
    ],
)
def test_a_wrong_step_names_its_cause_and_place_and_ends_the_run(cli, change, message):
    script = {**SCRIPT, "steps": [*SCRIPT["steps"][:2], {**HIT, **change}, HIT]}
    status, out, err = cli("play", "s.json", "--json", script=script)
    assert (status, len(out.splitlines())) == (2, 2)
    assert err.startswith("s.json, step 3 (attack)")
    assert message in err


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (b"", "This file is empty."),
        (b'{"ruleset": "skeranan",\n "steps": [,]}', "line 2, column 12"),
        (b'{"seed": 1, "seed": 2}', "stands twice"),
        (b"[" * 5000, "nests 20 levels"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        ({"ruleset": "skeranon"}, "Did you mean “skeranan”?"),
        (
            {**SCRIPT, "options": {"roll_dice": 9}},
            "field options.roll_dice: 9 is above the maximum, 8.",
        ),
        (
            {**SCRIPT, "combatants": [fighter("A")]},
            "combatant 1 (A), field sheet.max_breath: A value is needed.",
        ),
    ],
)
def test_a_wrong_script_is_refused_and_leaves_no_fight(cli, tmp_path, script, message):
    status, _, err = cli("play", "s.json", "--file", "f.escarmouche", script=script)
    assert (status, (tmp_path / "f.escarmouche").exists()) == (2, False)
    assert err.startswith("s.json")
    assert message in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(cli, encoding):
    script = {**SCRIPT, "seed": 1}
    data = json.dumps(script, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert cli("play", "s.json", script=data) == cli("play", "s.json", script=script)


def test_text_export_has_title_cast_rounds_and_final_state(cli, saved):
    assert cli("export", saved.name, "-o", "log.txt", "--lang", "fr")[0] == 0
    text = saved.with_name("log.txt").read_text(encoding="utf-8").replace("\u00a0", " ")
    parts = [
        "Le défi *x* du fifre",
        "rapière D+2 | Coupure",
        "Tour 1",
        "Élève touche Gnoll <chef> : Coupure 6.",
        "Souffle 6 / 11",
    ]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_names_stay_text_in_markdown(cli, saved):
    cli("export", saved.name, "-o", "log.md")
    text = saved.with_name("log.md").read_text(encoding="utf-8")
    assert r"Le défi \*x\* du fifre" in text
    assert r"Gnoll \<chef\>" in text


def test_pdf_needs_no_display_and_has_page_numbers_and_searchable_text(cli, saved, monkeypatch):
    cli("play", "s.json", "--file", saved.name, script={"steps": [{"do": "next_round"}] * 60})
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-m", "escarmouche", "export", saved.name, "-o", "log.pdf"]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("log.pdf").pages]
    assert len(pages) > 1
    assert f"Page 2 of {len(pages)}" in pages[1]
    assert "Le défi *x* du fifre" in pages[0]
    assert "Élève hits Gnoll <chef>: Cut 6." in pages[0]


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("f.escarmouche", "never replaces one"),
        ("log.doc", ".pdf, .txt, .md"),
        ("no/log.txt", "folder does not exist"),
    ],
)
def test_a_wrong_export_writes_nothing(cli, saved, out, message):
    before = {path: path.read_bytes() for path in saved.parent.iterdir()}
    status, _, err = cli("export", saved.name, "-o", out)
    assert (status, message in err) == (2, True)
    assert {path: path.read_bytes() for path in saved.parent.iterdir()} == before


def test_roll_reads_given_faces(cli):
    assert json.loads(cli("roll", "2d6+1", "--faces", "3,4", "--json")[1])["total"] == 8
    assert json.loads(cli("roll", "-d6", "--faces", "3", "--json")[1])["total"] == -3
    assert cli("roll", "2d6", "--faces", "3,9") == (2, "", "--faces: A d6 has no face 9.\n")


@pytest.mark.parametrize(("flag", "text"), [("--version", __version__), ("--help", "--self-test")])
def test_version_and_help(capsys, flag, text):
    with pytest.raises(SystemExit) as stop:
        main([flag])
    assert stop.value.code == 0
    assert text in capsys.readouterr().out


def test_an_unexpected_error_is_told_and_logged(cli, saved, home, monkeypatch):
    monkeypatch.setattr("escarmouche.core.scripts.script.state_line", lambda session: 1 / 0)
    status, _, err = cli("show", saved.name, "--json")
    assert (status, "Traceback" in err, "errors.log" in err) == (1, False, True)
    assert "ZeroDivisionError" in (home / "errors.log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack Qt's libraries")
def test_a_missing_library_names_its_package(cli, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(
        "escarmouche.gui.system.platform_check._loads", lambda name: "icccm" not in name
    )
    status, _, err = cli()
    assert (status, "sudo apt install libxcb-icccm4\n" in err) == (2, True)


def test_self_test_leaves_its_two_files_and_no_data(tmp_path, home):
    command = [sys.executable, "-m", "escarmouche", "--self-test", str(tmp_path / "out")]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert (tmp_path / "out" / "window.png").read_bytes().startswith(b"\x89PNG")
    assert "Maëlle" in PdfReader(tmp_path / "out" / "log.pdf").pages[0].extract_text()
    assert not home.exists()


def test_self_test_names_a_module_whose_library_is_missing(tmp_path):
    code = (
        "import sys; sys.modules['python_calamine'] = None\n"
        "from escarmouche.gui.launcher import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", code, "--self-test", str(tmp_path), "--lang", "en"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.search(r"failed at: escarmouche\.\S+ \(python_calamine\)", done.stderr)


def test_show_prints_the_public_model_as_json(cli, saved):
    shown = json.loads(cli("show", saved.name, "--players", "--as", "élève", "--json")[1])
    gauges = [("Breath", 16, 16), ("Wounds", 0, 12)]
    gauges = [dict(zip(("label", "value", "maximum"), each, strict=True)) for each in gauges]
    own = {"handle": "c1", "name": "Élève", "side": "party", "player": True, "health": "unhurt"}
    foe = {"handle": "c2", "name": "Gnoll <chef>", "side": "foes", "player": False}
    assert shown.pop("log")[1:] == [
        {"text": "Round 1", "details": ""},
        {"text": "Élève hits Gnoll <chef>.", "details": "Élève rolls 2, 4, 5 → 15"},
    ]
    del shown["next"]  # It depends on the dice of initiative.
    assert sorted(shown.pop("order")) == ["c1", "c2"]
    assert shown == {
        "ruleset": "skeranan",
        "round": 1,
        "ended": False,
        "you": "c1",
        "phase": "Resolution",
        "acting": ["c1"],
        "combatants": [
            {**own, "fate": None, "conditions": [], "gauges": gauges},
            {**foe, "health": "hurt", "fate": None, "conditions": [], "gauges": []},
        ],
    }
    assert json.loads(cli("show", saved.name, "--players", "--json")[1])["you"] is None


def test_show_prints_the_public_model_as_text(cli, saved):
    status, out, _ = cli("show", saved.name, "--players")
    assert (status, "fifre" in out, "11" in out) == (0, False, False)
    for part in ("Élève has the turn.", "Gnoll <chef>\n    hurt\n", "Élève hits Gnoll <chef>.\n"):
        assert part in out


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--as", "Élève"], "--as needs --players."),
        (
            ["--players", "--as", "Bob"],
            "--as: Nobody in this fight is called “Bob”. Choose from: Élève.",
        ),
        (["--players", "--as", "Gnoll <chef>"], "--as: “Gnoll <chef>” is not played by a player."),
    ],
)
def test_show_refuses_a_viewer_who_is_no_player(cli, saved, flags, reason):
    assert cli("show", saved.name, *flags) == (2, "", f"{reason}\n")


def test_play_after_takes_the_party_and_leaves_the_previous_fight_alone(cli, saved):
    tired = {"do": "set", "actor": "Élève", "values": {"breath": 3}}
    cli("play", "s.json", "--file", saved.name, script={"steps": [tired]})
    before = saved.read_bytes()
    following = {"ruleset": "skeranan", "combatants": [fighter("Loup", max_breath=9)]}
    following["steps"] = [{"do": "start"}, {"do": "end"}, {"do": "rest"}]
    for name in ("g.escarmouche", "h.escarmouche"):
        arguments = "play", "s.json", "--file", name, "--after", saved.name, "--json"
        code, out, _ = cli(*arguments, script=following)
        first, *_, last = (json.loads(line)["combatants"] for line in out.splitlines())
        assert (code, list(first)) == (0, ["Élève", "Loup"])
        assert (first["Élève"]["breath"], last["Élève"]["breath"]) == (3, 16)
    assert saved.read_bytes() == before


def test_play_after_a_fight_of_another_game_is_refused(cli, saved, tmp_path):
    arguments = "play", "s.json", "--file", "g.escarmouche", "--after", saved.name
    code, _, err = cli(*arguments, script={"ruleset": "cops", "steps": []})
    assert (code != 0, "Skeranan" in err) == (True, True)
    assert not (tmp_path / "g.escarmouche").exists()
