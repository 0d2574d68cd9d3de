import json
import shutil
from pathlib import Path

import pytest

from escarmouche.core.library.library import Library
from escarmouche.core.library.rule_sets import RuleSets
from escarmouche.core.library.rules_file import RuleSet, decode, encode, read_rules
from escarmouche.core.rulesets import ruleset_named
from escarmouche.core.words.catalogue import catalogue
from escarmouche.core.words.messages import Refusal

EN, GAME = catalogue("en"), ruleset_named("skeranan")
LUCKY = RuleSet(
    "Lucky",
    GAME.options(roll_dice=4, formulas={"attack": "3d6 + @luck"}, fields=[{"name": "luck"}]),
)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_library_gains_a_set_and_keeps_its_entries(home, version):
    home.mkdir()
    saved = Path(__file__).parents[2] / "saved" / f"library-{version}.sqlite"
    shutil.copy(saved, home / "library.sqlite")
    entries, sets = Library(GAME, EN).entries(), RuleSets(GAME)
    assert sets.name_in_use() is None
    sets.save(LUCKY)
    assert (sets.load("Lucky"), Library(GAME, EN).entries()) == (LUCKY, entries)


def test_each_game_has_its_own_set_in_use():
    RuleSets(GAME).save(LUCKY)
    RuleSets(GAME).use("Lucky")
    RuleSets(ruleset_named("cops")).use(None)
    assert RuleSets(GAME).name_in_use() == "Lucky"
    assert RuleSets(ruleset_named("cops")).names() == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"version": 2, "more": 1}, "newer"),
        ({"ruleset": "cops"}, "not for Skeranan"),
        ({"format": "other"}, "not a rules file"),
        ({"options": {"roll_dice": 99}}, "options.roll_dice"),
        ({"options": {"formulas": {"attack": "1d6 + @luck"}}}, "Attack roll"),
        ({"options": {"formulas": {"attack": "1+" * 300}}}, "500"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, said):
    with pytest.raises(Refusal) as refusal:
        decode(GAME, json.dumps(json.loads(encode(GAME, LUCKY)) | change))
    assert said in EN.render(refusal.value.message)


def test_a_file_past_a_megabyte_is_refused(tmp_path):
    (path := tmp_path / "big.json").write_text(encode(GAME, LUCKY) + " " * 1_000_000)
    with pytest.raises(Refusal) as refusal:
        read_rules(GAME, path)
    assert refusal.value.reason.key == "file.too_large"
