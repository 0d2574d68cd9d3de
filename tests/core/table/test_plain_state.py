"""A silent table plays on stand-ins, which read like the models and leave them as they were."""

from random import Random

import pytest

from escarmouche.core.rulesets import RULESETS
from escarmouche.core.scripts.samples import sample_fight
from escarmouche.core.table.plain_state import model_fight, plain_fight
from escarmouche.core.table.ruleset import Harm
from escarmouche.core.table.silent_table import SilentTable
from support.scripted import EN

every_game = pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)


@every_game
def test_a_fight_comes_back_from_its_stand_ins_as_it_was(game):
    fight = sample_fight(game, EN)
    assert model_fight(plain_fight(fight)) == fight


@every_game
def test_a_silent_change_touches_no_model_and_can_be_taken_back(game):
    fight = sample_fight(game, EN)
    table = SilentTable(game, fight, Random(1))
    game.harm(table, table.fight["1"], Harm(3, "", armour=False))
    harmed = model_fight(table.fight)
    assert game.display.card(harmed, harmed["1"]).hurt
    assert fight == sample_fight(game, EN)
    table.take_back()
    assert model_fight(table.fight) == fight
