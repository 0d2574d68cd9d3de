from contextlib import closing
from pathlib import Path

import pytest

from escarmouche.core.library import games
from escarmouche.core.library.game_file import import_game
from escarmouche.core.rulesets import ruleset_named
from escarmouche.core.scripts.samples import open_sample
from escarmouche.core.words.catalogue import catalogue

RULESET, EN = ruleset_named("custom"), catalogue("en")
SAVED = Path(__file__).parents[2] / "saved" / "game-1.json"


def describe(gm, name="Dunes", template=0):
    dialog = gm.click(gm.view.another).dialog
    list(dialog.templates)[template].setChecked(True)
    return gm.enter(name).dialog


def write(gm, rule, text):
    editor = gm.dialog.editor
    editor.turn_to(editor.slots[rule])
    gm.fill(editor.slots[rule].field.line, text)


def saved():
    return games.saved_games().games[0].options


@pytest.fixture
def in_ecume(launch):
    import_game(SAVED, EN)
    gm = launch()
    return gm.click(gm.view.named[0]).choose("Try the sample fight")


def test_every_rule_and_option_is_on_a_page(launch):
    editor = describe(launch()).editor
    for form in (*editor.slots.values(), *editor.options.blocks.values()):
        assert editor.isAncestorOf(form)


def test_a_game_is_described_then_played(launch):
    gm = launch()
    page = describe(gm, "Dunes & <b>")
    assert [button.label for button in gm.view.named] == ["Dunes & <b>"]
    gm.click(page.editor.fields.add).type("Skill").click(page.editor.fields.lines[-1].on_card)
    write(gm, "attack", "2d6 + @Skill")
    write(gm, "goal", "8")
    write(gm, "actions", "2")
    gm.click(page.play).enter("Ambush")
    options = gm.view.controller.fight.options
    assert options == saved()
    assert options.formulas == {"attack": "2d6 + @skill", "goal": "8", "actions": "2"}
    assert (options.critical, options.fumble, options.fields[-1].on_card) == (None, None, True)
    assert "Dunes & <b>" in gm.view.header.saved.text()
    assert gm.press("Ctrl+W").view.recent[0].accessibleName().startswith("Dunes & <b>, Ambush")


def test_criticals_follow_the_roll_until_the_gm_types_his_own(launch):
    gm = launch()
    editors = describe(gm).editor.options.editors

    def naturals():
        return editors["critical"].value(), editors["fumble"].value()

    write(gm, "attack", "d20 + 2")
    assert naturals() == (20, 1)
    editors["compare"].put("at_most")
    assert naturals() == (None, None)
    editors["compare"].put("at_least")
    gm.fill(editors["critical"], "12")
    write(gm, "attack", "2d6")
    assert naturals() == (12, None)
    gm.click(gm.dialog.apply_button)


def test_a_field_goes_only_when_no_rule_in_sight_reads_it(launch):
    gm = launch()
    page = describe(gm, template=1)
    editor, parry = page.editor, page.editor.fields.lines[1]
    gm.click(parry.remove)
    assert editor.fields.message.text().startswith(
        "The rule “Goal to defend” reads the field “Parry”"
    )
    editor.options.editors["defence"].put("never")
    assert editor.slots["parry"].isHidden() and editor.slots["parry_goal"].isHidden()
    gm.click(parry.remove).click(page.apply_button)
    assert [extra.name for extra in saved().fields] == ["attack", "armour", "initiative_bonus"]


def test_a_change_in_a_fight_is_one_step_and_is_saved_to_the_game(in_ecume):
    gm = in_ecume.press("F1")
    write(gm, "goal", "9")
    gm.click(gm.dialog.apply_button).click(gm.dialog.close_button)
    assert gm.view.controller.fight.options.formulas["goal"] == saved().formulas["goal"] == "9"
    assert gm.press("Ctrl+Z").view.controller.fight.options.formulas["goal"] == "8"


def test_an_older_fight_does_not_undo_the_saved_game_but_can_take_it(in_ecume):
    game = in_ecume.view.controller.game
    games.save_game(type(game)(RULESET, game.options.patched({"hp_name": "Grit"})))
    gm = in_ecume.press("F1")
    write(gm, "goal", "9")
    gm.click(gm.dialog.apply_button)
    assert (saved().hp_name, saved().formulas["goal"]) == ("Grit", "8")
    gm.click(gm.dialog.sets.take).click(gm.dialog.apply_button)
    assert gm.view.controller.fight.options == saved()


def test_a_fight_from_before_a_renaming_does_not_bring_the_old_name_back(in_ecume):
    games.save_game(games.renamed(in_ecume.view.controller.game, "Foam"))
    gm = in_ecume.press("F1")
    for goal in ("9", "10"):
        write(gm, "goal", goal)
        gm.click(gm.dialog.apply_button)
    assert (saved().name, saved().formulas["goal"]) == ("Foam", "10")


@pytest.mark.parametrize("key", ["", "from-afar"])
def test_a_game_is_saved_from_a_fight_that_came_from_elsewhere(launch, tmp_path, key):
    path = tmp_path / "far.escarmouche"
    with closing(open_sample(RULESET, EN, path, {"name": "Far", "key": key})):
        pass
    gm = launch(path).press("F1")
    assert games.saved_games().games == []
    gm.click(gm.dialog.sets.adopt)
    assert games.saved_games().games == [gm.view.controller.game]
    assert saved().name == "Far"


def test_the_sample_of_a_template_is_named_before_it_is_kept(launch):
    gm = launch()
    gm.click(gm.click(gm.view.another).dialog.samples[2]).press("F1")
    page = gm.click(gm.dialog.sets.adopt).dialog
    assert page.message.text() == "Name of the game: Give the game a name."
    gm.type("Mist").click(page.sets.adopt)
    assert (saved().name, saved().template) == ("Mist", "d100")


def test_the_sheet_form_has_his_words_and_only_the_weapon_figures_in_use(in_ecume):
    first = next(iter(in_ecume.view.controller.fight.combatants.values()))
    form = in_ecume.target(first.name).press("Ctrl+I").dialog.sheet
    assert form.record.editors["max_hp"].accessibleName() == "Vigueur"
    assert form.extra["skill"].isVisible()
    weapon = form.record.editors["weapons"].records[0].editors
    assert [name for name, editor in weapon.items() if editor.isVisible()] == ["name", "damage"]


def test_a_dropped_game_is_renamed_deleted_and_restored_with_its_sheets(launch):
    gm = launch().drop(SAVED)
    gm.click(gm.view.named[0]).choose("Rename…").enter("Foam")
    gm.click(gm.view.named[0]).choose("Delete")
    assert gm.view.named == [] and "sheets are kept" in gm.notice
    gm.click(gm.window.context.notice.button)
    library = gm.click(gm.view.named[0]).choose("Library…").dialog
    assert library.game.currentText() == "Foam"
    assert gm.type("mael").dialog.list.lines.rows[0].detail.startswith("Vigueur 12 · ")


def test_a_campaign_is_begun_in_a_named_game(launch):
    game = import_game(SAVED, EN).game
    gm = launch()
    gm.click(gm.view.new_campaign).dialog.game.put(game.id)
    assert gm.enter("Tides").view.controller.campaign.game() == game
    assert gm.press("F8").dialog is not None
