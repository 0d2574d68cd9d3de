"""Amending the steps of abilities, counters, conditions that act and the table's rules."""

import pytest

from escarmouche.core.fight.questions import Answer
from escarmouche.core.history.amend import Amendment
from support.scripted import EN, FR, fighter

MAGE = {
    "max_hp": 30,
    "attacks": 4,
    "weapons": ["dagger 1D4"],
    "counters": [{"name": "Charges", "max": 3}],
    "abilities": [
        {"name": "Fire", "uses": "Charges", "harm": "1d6", "armour": False},
        {"name": "Balm", "heal": "2"},
    ],
}


@pytest.fixture
def fight(play, tmp_path):
    """Fire takes 5 from A and from C, then a poison takes 3 from A."""
    fight = play("klaewyss", path=tmp_path / "f.escarmouche")
    fields = [{"name": "luck", "label": "Luck"}]
    fight("options", values={"fields": fields, "formulas": {"initiative": "1d6 + @luck"}})
    fight("join", **fighter("Mage", "party", **MAGE, extra={"luck": 1}))
    for name in "ABC":
        fight("join", **fighter(name, max_hp=20))
    fight.start(Mage=6, A=4, B=3, C=2)
    fight("edit", "B", sheet={"extra": {"luck": 2}, "counters": [{"name": "Rage", "max": 2}]})
    fight("counter", "B", name="Rage", left=1)
    fight("poison", "Mage", name="Venom", harm="1d4", rounds=2)
    fight("use", "Mage", ability="Fire", targets=["A", "C"], answers={"Mage": {"amount": [5]}})
    fight("use", "Mage", ability="Balm")
    fight("condition", targets=["A"], name="Poison", harm="1d4")
    return fight("next", answers={"A": {"Poison": [3]}})


def amending(fight, text):
    history = fight.session.history
    steps = enumerate(history.line)
    return Amendment(history, next(n for n, step in steps if text in step.command))


def hit_points(amendment):
    replay = amendment.replay()
    assert (replay.asked, replay.refusal, replay.skipped) == (None, None, [])
    return {
        who.name: who.status.hp for who in replay.fight.combatants.values() if who.name != "Mage"
    }


def test_every_step_has_worded_controls_and_loses_nothing(fight):
    history = fight.session.history
    for position in range(1, len(history.line)):
        amendment = Amendment(history, position)
        for field in amendment.fields:
            assert all(words.render(field.label) for words in (EN, FR))
            amendment.give(field.name, amendment.values[field.name])
        assert amendment.changes_nothing(amendment.begin_replay()), amendment.command


def test_an_ability_keeps_its_dice_on_another_target(fight):
    amendment = amending(fight, '"ability":"Fire"')
    amendment.retarget("targets", fight.who("C").id, fight.who("B").id)
    assert hit_points(amendment) == {"A": 12, "B": 15, "C": 20}


def test_a_conditions_roll_can_be_changed(fight):
    amendment = amending(fight, '"do":"next"')
    [key] = amendment.answers[0]
    amendment.answers[0][key] = Answer("faces", (1,))
    assert hit_points(amendment) == {"A": 14, "B": 20, "C": 15}


def test_targets_and_condition_rolls_follow_when_one_more_joins_earlier(play, tmp_path):
    fight = play("klaewyss", fighter("Mage", "party", **MAGE), path=tmp_path / "f.escarmouche")
    fight("muster", combatants=[{**fighter("Rat", max_hp=5), "count": 3, "reserve": True}])
    fight("join", **fighter("A", max_hp=20)).start(Mage=6, A=4)
    fight("use", "Mage", ability="Fire", targets=["A"], answers={"Mage": {"amount": [5]}})
    fight("condition", targets=["A"], name="Poison", harm="1d4")
    amendment = amending(fight("next", answers={"A": {"Poison": [3]}}), '"do":"muster"')
    amendment.give("combatants.0.count", 4)
    assert hit_points(amendment)["A"] == 12


def test_a_counter_and_a_tables_field_can_be_changed(fight):
    counter, edit = amending(fight, '"do":"counter"'), amending(fight, '"do":"edit"')
    counter.give("left", 0)
    edit.give("sheet.extra.luck", 7)
    who = fight.who("B").id
    assert counter.replay().fight[who].status.spent == {"Rage": 2}
    assert edit.replay().fight[who].sheet.extra == {"luck": 7}
    assert edit.replay().fight[who].sheet.counters[0].name == "Rage"


def test_an_argument_that_comes_back_has_its_former_value(fight):
    amendment = amending(
        fight("condition", targets=["B"], name="Daze", until="rounds", rounds=4), "Daze"
    )
    amendment.give("until", "removed")
    amendment.give("until", "rounds")
    assert amendment.values["rounds"] == 4


def test_a_duration_given_only_in_rounds_is_shown_so(fight):
    amendment = amending(fight("condition", targets=["B"], name="Daze", rounds=4), "Daze")
    assert (amendment.values["until"], amendment.values["rounds"]) == ("rounds", 4)
