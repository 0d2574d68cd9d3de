"""The amend dialog on the steps of abilities, counters and conditions that act."""

from escarmouche.gui.fight.history.amend import AmendDialog
from support.scripted import fighter


def test_each_step_opens_and_a_conditions_roll_is_retyped(at, play, tmp_path):
    fight = play("klaewyss", fighter("A", max_hp=20), path=tmp_path / "f.escarmouche")
    fight("options", values={"fields": [{"name": "luck"}], "formulas": {"actions": "3 + @luck"}})
    parts = {
        "extra": {"luck": 1},
        "counters": [{"name": "Charges", "max": 3}],
        "abilities": [{"name": "Fire", "uses": "Charges", "harm": "1d6"}],
    }
    fight("join", **fighter("Mage", "party", max_hp=9, weapons=["dagger 1D4"], **parts))
    fight.start(Mage=6, A=1)("counter", "Mage", name="Charges", left=2)
    fight("poison", "Mage", name="Venom", harm="1d4", rounds=2)
    fight("use", "Mage", ability="Fire", targets=["A"], answers={"Mage": {"amount": [5]}})
    fight("condition", targets=["A"], name="Poison", harm="1d4")
    gm = at(fight("next", answers={"A": {"Poison": [3]}}))
    controller, last = gm.view.controller, fight.session.history.head
    for position in range(1, last):
        AmendDialog(gm.view.look, controller, position, gm.window).open()
        assert gm.settle().press("Return").dialog is None
    assert gm.state["combatants"]["A"]["hp"] == 12
    AmendDialog(gm.view.look, controller, last, gm.window).open()
    assert gm.settle().enter("1").state["combatants"]["A"]["hp"] == 14
