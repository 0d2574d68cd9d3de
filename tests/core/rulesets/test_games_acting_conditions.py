"""Conditions that harm or heal as their bearer's turn begins, and poisoned weapons."""

import pytest

from escarmouche.core.common_rules.actions.offered import full_bar
from escarmouche.core.rulesets import RULESETS
from support.scripted import fighter

every_game = pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)


def poison(fight, *targets, name="Poison", harm=1):
    return fight("condition", targets=list(targets), name=name, harm=harm)


def doses(fight):
    notes = (note for step in fight.session.history.steps for note in step.notes)
    return [strike.taken for note in notes for strike in note.strikes if not strike.attacker]


@every_game
@pytest.mark.parametrize("surprised", [False, True])
def test_it_acts_once_a_round_through_armour_even_on_the_surprised(game, play, surprised):
    armour = {"armour": 5} if game.id in ("skeranan", "klaewyss") else {}
    options = {"formulas": {"absorbed": "5"}} if game.id == "custom" else {}
    ana = {**fighter("Ana", **{game.main_field: 30}, **armour), "surprised": surprised}
    bo = fighter("Bo", "party", **{game.main_field: 9})
    fight = poison(play(game, ana, bo, **options), "Ana", harm=2)
    fight("start")("next_round")("next", to="Ana")
    assert doses(fight) == [2, 2]


def test_delaying_or_holding_does_not_make_it_act_again(klaewyss):
    fight = poison(klaewyss(), "A", "B")("next")("delay", "A", after="B")("hold", "B")
    assert (fight.line["active"], fight("next").line["active"]) == ("A", "B")
    assert (fight["A"]["hp"], fight["B"]["hp"]) == (19, 19)


def test_it_heals_up_to_the_maximum(klaewyss):
    fight = klaewyss()("set", "A", values={"hp": 18})
    fight("condition", targets=["A"], name="Troll blood", heal="1d4")
    assert fight("next", answers={"A": {"troll blood": [4]}})["A"]["hp"] == 20


@every_game
def test_a_bearer_who_falls_loses_his_turn_and_takes_no_more(game, play):
    cast = (fighter(name, **{game.main_field: 400}) for name in ("Ana", "Bo"))
    fight = poison(play(game, *cast), "Ana", harm=500)("start")
    assert "Ana" not in [fight.line["active"], *fight.turns(8)]
    assert fight["Ana"]["out"] and len(doses(fight)) == 1


def test_in_an_engagement_it_acts_once_before_the_exchange(cops):
    fight = poison(cops(), "Ace")("engage", defender="Vega", assailants=["Ace"])
    assert fight.turns(3) == ["Bo", "Cy", None] and doses(fight) == [1]
    assert doses(fight("next_round")) == [1]


@pytest.mark.parametrize("bearer", ["Vega", "Ace"])
def test_an_engagement_ends_if_the_poison_fells_one_side(cops, bearer):
    fight = poison(cops(), bearer, harm=30)("engage", defender="Vega", assailants=["Ace"])
    fight.turns(3)
    session = fight.session
    assert fight[bearer]["out"] and not session.fight.board.engagements
    assert full_bar(session.ruleset, session.fight, None).offers
    assert fight("next").line["round"] == 2


def test_in_a_group_attack_it_keeps_its_name_and_is_not_counted_as_an_attack(klaewyss):
    fight = klaewyss({"max_hp": 99})("mark", targets=["A", "B"], values={"group": "Pack"})("next")
    poison(fight, "B", harm="1d4")("gang", "A", target="Hero", answers={"B": {"Poison": [3]}})
    tally = next(fight.session.history.line[-1].notes).details[0].args
    assert (fight["B"]["hp"], tally["attacks"], tally["harm"]) == (17, 2, 99 - fight["Hero"]["hp"])


@pytest.mark.parametrize("name", ["Dose #2", "Venom: strong", "on:Hero", "initiative", "<b>{0}"])
def test_it_is_answered_by_its_name_however_odd(klaewyss, name):
    fight = poison(klaewyss(), "A", name=name, harm="1d4")
    assert fight("next", answers={"A": {name: [3]}})["A"]["hp"] == 17


def test_a_condition_does_not_take_the_answer_of_a_roll_that_has_its_name(klaewyss):
    fight = poison(klaewyss(), "A", name="Parry", harm="1d4")
    fight("attack", "Hero", targets={"A": 2}, answers={"Hero": {"hit": [1]}, "A": {"parry": [6]}})
    assert fight["A"]["hp"] == 20


def strike(fight, target, parry, weapon="axe"):
    answers = {"Hero": {"hit": [1]}, target: {"parry": [parry]}}
    step = {"targets": {target: 2}, "weapon": weapon, "force": True}
    return fight("attack", "Hero", **step, answers=answers)


def test_a_poisoned_weapon_gives_its_condition_to_its_next_victim_only(klaewyss):
    fight = klaewyss({"weapons": ["axe 1D4", "knife 1D4"], "strength": 2}, {"max_hp": 99})
    fight("poison", "Hero", name="Curare", harm="1d4", rounds=2, weapon="axe")
    assert strike(strike(fight, "A", 6), "A", 1, "knife")["A"]["conditions"] == []
    strike(strike(fight, "A", 1), "B", 1)
    assert (fight["A"]["conditions"], fight["B"]["conditions"]) == (["Curare"], [])
    before = fight["A"]["hp"]
    assert fight("next", answers={"A": {"Curare": [3]}})["A"]["hp"] == before - 3


def test_poison_without_terms_is_only_a_note(klaewyss):
    fight = klaewyss({"strength": 2})("poison", "Hero", text="hemlock")
    assert strike(fight, "A", 1)["A"]["conditions"] == []
