"""Every declared command reaches what carries it out."""

import pytest
from PySide6.QtWidgets import QApplication

from escarmouche.gui.window.commands import COMMANDS


def enabled(gm):
    return {name for name, action in gm.window.menus.actions.items() if action.isEnabled()}


def test_commands_of_a_fight_are_disabled_once_it_is_closed(gm):
    of_a_fight = {"report", "export_pdf", "branches", "search", "simulate", "rename", "next"}
    always = {"new", "open", "library", "import", "players", "zoom_in", "manual", "quit"}
    assert enabled(gm) >= of_a_fight | always
    gm.press("Ctrl+W")
    assert enabled(gm) & (of_a_fight | always) == always


def test_every_feature_that_a_command_names_is_there_in_a_fight(gm):
    assert enabled(gm) >= {name for name, c in COMMANDS.items() if not (c.when or c.available)}


@pytest.mark.parametrize("name", [n for n, command in COMMANDS.items() if command.feature is None])
def test_the_window_carries_out_the_commands_that_name_no_feature(gm, name):
    def on_screen():
        return gm.window.isVisible(), gm.view, gm.dialog, QApplication.activePopupWidget()

    before = on_screen()
    gm.window.menus.actions[name].trigger()
    assert on_screen() != before


@pytest.mark.parametrize("setting", ["theme_light", "language_fr"])
def test_commands_still_work_after_the_look_has_changed(gm, setting):
    gm.window.menus.actions[setting].trigger()
    assert gm.settle().press("Space").state["active"] == "Docker 1"
    assert gm.press("Ctrl+Shift+C", "Return").notice
