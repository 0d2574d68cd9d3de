"""The turn timer, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from escarmouche.gui.system.settings import SettingsFile


@pytest.fixture
def timed(gm):
    """Start a timer of one minute. The result lets seconds pass, and gives what is left."""
    clock = SimpleNamespace(now=0)
    gm.press("F5").players.timer.clock = lambda: clock.now
    gm.menu("view", "Turn timer", "1 minute")

    def after(seconds):
        screen = gm.players
        clock.now += seconds
        screen.read_timer()
        return screen.reading and screen.reading.left

    return after


def test_there_is_no_timer_until_the_gm_picks_one(gm):
    assert gm.press("F5").players.reading is None
    assert not gm.window.menus.actions["pause_timer"].isEnabled()


def test_the_length_is_remembered(gm, timed):
    assert (SettingsFile().now.turn_seconds, SettingsFile().now.version) == (60, 1)
    gm.menu("view", "Turn timer", "No timer")
    assert (timed(1), SettingsFile().now.turn_seconds) == (None, 0)


def test_it_starts_again_with_a_turn_and_not_with_an_action(gm, timed):
    assert timed(20) == 40
    gm.target("Docker 1").enter("245")
    assert timed(5) == 35
    gm.press("Space")
    assert (timed(0), gm.players.view.acting[0].name) == (60, "Docker 1")


def test_a_hidden_ones_turn_does_not_start_it_again(gm, timed):
    gm.target("Docker 1").press("Ctrl+Shift+H")
    assert timed(20) == 40
    gm.press("Space")
    assert (gm.view.controller.fight.active.name, timed(5)) == ("Docker 1", 35)
    gm.press("Space")
    assert timed(0) == 60


def test_time_running_out_changes_nothing_in_the_fight(gm, timed):
    before = gm.state
    assert (timed(59.5), timed(0.5), timed(600)) == (1, 0, 0)
    assert gm.settle().state == before


def test_a_pause_holds_the_time_even_into_the_next_turn(gm, timed):
    timed(10)
    gm.press("Shift+F5")
    assert (timed(100), gm.players.reading.paused) == (50, True)
    gm.press("Shift+F5")
    assert timed(5) == 45
    gm.press("Shift+F5", "Space")
    assert timed(30) == 60


def test_it_goes_at_the_end_of_the_fight(gm, timed):
    gm.window.menus.actions["end"].trigger()
    assert timed(1) is None


def test_opening_the_screen_again_starts_it_again(gm, timed):
    timed(30)
    gm.press("F5", "F5")
    assert timed(0) == 60
