"""A command loads only what it needs, because loading is most of the time that it takes."""

import subprocess
import sys

import pytest

from escarmouche.core.rulesets import ruleset_named
from escarmouche.core.scripts.samples import open_sample
from support.scripted import EN

COMMAND = """
import sys
from escarmouche.gui.launcher import main
assert main(sys.argv[1:]) == 0
print(*sys.modules)
"""
UNUSED = (
    "core.rulesets.klaewyss",
    "core.rulesets.cops",
    "core.rulesets.custom",
    "core.library",
    "core.players",
    "core.scripts",
    "core.table.explorer",
)


def loaded(*arguments):
    output = subprocess.check_output([sys.executable, "-c", COMMAND, *arguments], encoding="utf-8")
    return {name.removeprefix("escarmouche.") for name in output.splitlines()[-1].split()}


@pytest.mark.parametrize("command", [["show"], ["simulate", "--runs", "1"]], ids=lambda c: c[0])
def test_a_command_on_a_fight_loads_no_other_game_or_feature(command, tmp_path):
    path = tmp_path / "fight.escarmouche"
    open_sample(ruleset_named("skeranan"), EN, path).close()
    modules = loaded(*command, path)
    assert "core.rulesets.skeranan" in modules
    assert modules & {*UNUSED, "PySide6"} == set()


def test_a_roll_loads_no_game_and_no_storage():
    modules = loaded("roll", "2d6")
    assert "core.dice" in modules
    assert modules & {"core.rulesets", "core.storage"} == set()
