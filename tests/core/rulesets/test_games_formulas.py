"""Each rule that a table can replace, with a value worked out by hand."""

import json
from contextlib import closing
from random import Random

import pytest

from escarmouche.core.common_rules.actions.offered import full_bar
from escarmouche.core.common_rules.card import full_card
from escarmouche.core.fight.commands import Command
from escarmouche.core.forecasts.odds import odds_of
from escarmouche.core.forecasts.simulation import play_some
from escarmouche.core.play.engine import dry_run
from escarmouche.core.reports.report import Edition, report
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.scripts import script
from escarmouche.core.scripts.samples import open_sample
from escarmouche.core.storage.session import Session
from escarmouche.core.table.stakes import Variant
from escarmouche.core.words.messages import Refusal
from escarmouche.gui.launcher import main
from support.scripted import EN, FR, fighter

LUCK = [{"name": "luck", "label": "Luck", "default": 1}]
BLADE = {"weapons": ["blade D | Coupure"]}
every_game = pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)


def rule(fight, **formulas):
    return fight("options", values={"formulas": formulas})


def test_skeranan_initiative(skeranan):
    fight = skeranan({"vigour": 3}, formulas={"initiative": "2 * 1d6 + @vigour"})
    assert [fight.who(name).status.initiative for name in ("Hero", "Thug")] == [15, 2]


def test_skeranan_attack_reads_damage_from_the_dice_that_it_keeps(skeranan):
    fight = skeranan({"career": 3, **BLADE}, formulas={"attack": "(@career)d6kl2 + 20"})("next")
    fight("attack", "Hero", target="Thug", answers={"Hero": {"attack": [6, 2, 4]}})
    assert fight["Thug"]["breath"] == 12 - 4


def test_under_one_die_nothing_is_rolled(skeranan):
    fight = skeranan(BLADE, formulas={"attack": "(@career)d6 - 1"})("next")
    said = fight.refused("attack", "Hero", target="Thug", answers={"Hero": {"attack": [6]}})
    assert "answers.Hero.attack" in said
    assert fight("attack", "Hero", target="Thug")["Thug"]["breath"] == 12


def test_skeranan_defend(skeranan):
    fight = skeranan({"mastery": 2}, formulas={"defend": "1d20 + @score * 3"})("next")
    fight("defend", "Hero", **{"with": "mastery"}, answers={"Hero": {"defend": [11]}})
    assert fight.who("Hero").status.active_defence == 17


def test_skeranan_recovery(skeranan):
    fight = skeranan({"vigour": 1}, formulas={"recovery": "1d6 + @vigour"})("next")
    fight("set", "Hero", values={"breath": 2})
    assert fight("catch_breath", "Hero", answers={"Hero": {"recovery": [4]}})["Hero"]["breath"] == 7


def test_skeranan_absorbed_reads_the_armour_of_that_type_of_wound(skeranan):
    mail = {"armour": 3, "armour_by_type": {"Contusion": 0}, "vigour": 5}
    fight = skeranan(thug=mail, formulas={"absorbed": "@armour + @vigour/2"})
    for kind in ("Coupure", "Contusion"):
        fight("harm", targets=["Thug"], amount=6, kind=kind)
    assert [wound["severity"] for wound in fight["Thug"]["wounds"]] == [1, 4]


def test_skeranan_out_can_follow_breath(skeranan):
    fight = skeranan(formulas={"out": "@breath <= 0"})
    assert not fight("harm", targets=["Thug"], amount=50)["Thug"]["out"]
    assert fight("set", "Thug", values={"breath": 0})["Thug"]["out"]
    assert not fight("heal", targets=["Thug"], amount=1)["Thug"]["out"]


def test_klaewyss_initiative_and_actions(klaewyss):
    fight = klaewyss(formulas={"initiative": "10 - 1d6", "actions": "@attacks * 2 - 1"})
    assert (fight.line["order"], fight["B"]["actions_left"]) == (["B", "A", "Hero"], 3)


@pytest.mark.parametrize(("parry", "hp"), [(6, 20 - 9), (7, 20)])
def test_klaewyss_hit_parry_damage_and_absorbed(klaewyss, parry, hp):
    formulas = {
        "hit": "1d10 + @stat",
        "parry": "1d8 * 2",
        "damage": "@stat + @weapon.damage * @share + @target.armour",
        "absorbed": "@armour * 2",
    }
    fight = klaewyss({"strength": 5}, {"armour": 2}, formulas=formulas)
    answers = {
        "Hero": {"hit": [7]},
        "A": {"parry": [parry], **({"damage": [3]} if hp < 20 else {})},
    }
    assert fight("attack", "Hero", targets={"A": 2}, answers=answers)["A"]["hp"] == hp


@pytest.mark.parametrize("hit", ["12/1d6", "2 * 1d6"])
def test_a_roll_that_is_not_dice_plus_a_bonus_is_asked_for_without_a_goal(klaewyss, hit):
    fight = klaewyss(formulas={"hit": hit})
    attack = Command("attack", {"actor": fight.who("Hero").id, "targets": {fight.who("A").id: 2}})
    asked, _ = dry_run(fight.session.ruleset, fight.session.fight, attack)
    assert [question.goal for question in asked.questions] == [None, None]


def test_klaewyss_out(klaewyss):
    fight = klaewyss(formulas={"out": "@hp <= @max_hp/4"})
    assert not fight("harm", targets=["A"], amount=14, armour=False)["A"]["out"]
    assert fight("harm", targets=["A"], amount=1, armour=False)["A"]["out"]
    assert not fight("heal", targets=["A"], amount=1)["A"]["out"]


def test_cops_melee_pool(cops):
    fight = cops({"build": 5}, formulas={"melee_pool": "@build - @target.build/2"})
    fight("engage", defender="Vega", assailants=["Ace"])
    while not fight.session.fight.turn.group:
        fight("next")
    fight("next", answers={"Vega": {"melee:Ace": [1] * 4}, "Ace": {"melee:Vega": [1]}})
    assert any("(1, 1, 1, 1)" in line for line in fight.log)


@pytest.mark.parametrize(("faces", "hit"), [([9, 9], True), ([9, 1], False)])
def test_cops_shot_pool_and_needed(cops, faces, hit):
    fight = cops(formulas={"shot_pool": "@coordination - 1", "needed": "@range_band + 1"})
    fight("next", to="Vega")(
        "shoot", "Vega", target="Ace", distance=5, answers={"Vega": {"shot": faces}}
    )
    assert any("Vega shoots Ace" in line for line in fight.log) == hit


def test_the_usual_shot_shows_only_the_attitude_that_counts_and_the_phase_last(cops):
    fight = cops()("declare", "Ace", attitude="aggressive")("declare", "Vega", phase=1)
    fight("condition", targets=["Vega"], name="Glare", attack=-1)("next", to="Vega")
    fight("shoot", "Vega", target="Ace", distance=5, answers={"Vega": {"shot": [1, 1, 1]}})
    assert "Coordination 3 − Glare 1 + phase 1 = 3" in fight.log[-1]
    assert fight.log[-1].endswith("difficulty: distance 1")


def test_cops_out(cops):
    fight = cops(formulas={"out": "@hp <= -@build"})
    assert not fight("set", "Ace", values={"hp": -2})["Ace"]["out"]
    assert fight("set", "Ace", values={"hp": -3})["Ace"]["out"]


@every_game
def test_every_variant_plays_a_whole_fight(game):
    with closing(open_sample(game, EN)) as session:
        for slot in game.slots:
            for text in slot.variants.values():
                step = {"do": "options", "values": {"formulas": {slot.name: text}}}
                script.play_step(session, step, Random(0))
                assert slot.is_changed(session.fight.options)
                assert play_some(game.id, session.fight, 1, range(1)).falls, text


@pytest.mark.parametrize(
    "text",
    ["1*" * 40 + "1d6", "2*min(1," * 19 + "1d6" + "*1" * 21 + ")" * 19],
    ids=["long", "deep"],
)
def test_the_longest_formula_is_played_saved_and_worded(play, tmp_path, text):
    path, rules = tmp_path / "f.escarmouche", {"initiative": text}
    fight = play("skeranan", fighter("Ana", max_breath=9), path=path, formulas=rules).start(Ana=1)
    with closing(Session.open(path, fight.session.ruleset)) as again:
        assert list(report([again.history], FR)) == list(report([fight.session.history], FR))
    assert any("dice 1" in line for line in fight.log)


def test_an_extra_field_is_the_sheets_or_else_the_default(skeranan):
    formulas = {"initiative": "1d6 + @luck"}
    fight = skeranan({"extra": {"luck": 4}}, fields=LUCK, formulas=formulas)
    assert [fight.who(name).status.initiative for name in ("Hero", "Thug")] == [10, 2]
    assert "no field named “fate”" in fight.refused("edit", "Hero", sheet={"extra": {"fate": 1}})
    said = fight.refused("options", values={"fields": []})
    assert "The rule “Initiative” reads the field “Luck”" in said


def test_a_field_cannot_take_a_name_of_the_game_nor_go_while_an_ability_reads_it(skeranan):
    fight = skeranan({"abilities": [{"name": "Jinx", "harm": "@luck"}]}, fields=LUCK)
    assert "Hero’s “Jinx” reads" in fight.refused("options", values={"fields": []})
    fields = [*LUCK, {"name": "Career"}]
    assert "already names" in fight.refused("options", values={"fields": fields})


def test_an_unknown_name_or_rule_is_refused_when_it_is_saved(skeranan):
    said = skeranan().refused("options", values={"formulas": {"attack": "3d6 + @carrer"}})
    assert all(part in said for part in ("Attack roll", "7", "The nearest is @career"))
    assert "no rule named" in skeranan().refused("options", values={"formulas": {"atack": "1"}})


def test_changing_a_rule_is_a_step_and_rewrites_nothing(skeranan):
    fight = rule(skeranan()("harm", targets=["Thug"], amount=3), absorbed="2")
    fight("harm", targets=["Thug"], amount=3)
    assert [wound["severity"] for wound in fight["Thug"]["wounds"]] == [3, 1]
    fight("undo")("undo")("harm", targets=["Thug"], amount=3)
    assert [wound["severity"] for wound in fight["Thug"]["wounds"]] == [3, 3]


@pytest.mark.parametrize("attack", ["3d6/(1d6 - 1)", "1d6/@vigour + 1d4", "600/(20d2 - 30)"])
def test_dice_that_divide_by_zero_name_the_rule_in_odds(skeranan, attack):
    fight = skeranan(formulas={"attack": attack})("next")
    command = Command("attack", {"actor": fight.who("Hero").id, "target": fight.who("Thug").id})
    with pytest.raises(Refusal) as caught:
        odds_of(fight.session.ruleset, fight.session.fight, Variant("", command))
    assert "“Attack roll”" in EN.render(caught.value.message)


@pytest.mark.parametrize("dice", ["3d6", "30d20"], ids=["counted", "sampled"])
def test_a_division_by_zero_names_the_rule_in_play_and_in_odds(skeranan, dice):
    fight = skeranan(formulas={"attack": f"{dice} + 6/@vigour"})("next")
    said = "The rule “Attack roll” cannot be worked out: it divides by zero."
    assert fight.refused("attack", "Hero", target="Thug") == said
    command = Command("attack", {"actor": fight.who("Hero").id, "target": fight.who("Thug").id})
    with pytest.raises(Refusal) as caught:
        odds_of(fight.session.ruleset, fight.session.fight, Variant("", command))
    assert EN.render(caught.value.message) == said


def test_the_sheet_that_makes_a_rule_divide_by_zero_can_be_mended(klaewyss):
    fight = klaewyss(foe={"movement": 2}, start=False, formulas={"actions": "6/@movement"})
    assert "divides by zero" in fight.refused("start")
    fight("edit", "Hero", sheet={"movement": 2}).start(Hero=6, A=4, B=2)
    assert fight["Hero"]["actions_left"] == 3


def at_fault(game):
    return {s.name: "1/0 > 0" if s.scope.kind == "test" else "1/0" for s in game.slots}


@every_game
def test_with_every_rule_at_fault_the_fight_still_shows_and_can_be_mended(game, play):

    sheet = {game.main_field: 9}
    fight = play(game, fighter("Ana", "party", **sheet), fighter("Bo", **sheet))("start")("next")
    session = rule(fight, **at_fault(game)).session
    for who in session.fight.combatants.values():
        assert full_card(game, session.fight, who).gauge.value == 9
        assert full_bar(game, session.fight, who.id).offers
    for players in (False, True):
        assert all(block.text for block in report([session.history], FR, Edition(players=players)))
    assert fight["Bo"]["fate"] is None
    assert "divides by zero" in fight.refused("harm", targets=["Bo"], amount=1)
    assert rule(fight)("undo")("undo").session.fight.options.formulas == {}


def test_the_command_line_shows_a_fight_whose_rule_is_at_fault_and_refuses_to_simulate_it(
    tmp_path, capsys
):
    cast = [fighter("Ana", "party", max_hp=9), fighter("Bo", max_hp=9)]
    options = {"formulas": {"hit": "1d6/@shield", "out": "@hp/@shield < 1"}}
    steps, saved = tmp_path / "s.json", str(tmp_path / "f.escarmouche")
    steps.write_text(json.dumps({"ruleset": "klaewyss", "combatants": cast, "options": options}))
    assert main(["play", str(steps), "--file", saved]) == main(["show", saved]) == 0
    assert main(["simulate", saved, "--runs", "30"]) == 2
    assert "cannot be worked out: it divides by zero" in capsys.readouterr().err
