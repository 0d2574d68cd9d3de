from random import Random

import pytest

from escarmouche.core.dice.notation import parse
from escarmouche.core.reports.totals import totals_blocks
from escarmouche.core.table.luck import Attempt
from support.scripted import EN, fighter, initiatives

SHEET = {"max_hp": 20, "attacks": 2, "weapons": ["axe 1D4"]}
GUN = {"name": "gun", "kind": "firearm", "skill": 7, "range": 20, "rate": 2, "ammo": 5}


def totals(*fights, players=False, rounds=None):
    histories = [fight.session.history for fight in fights]
    _, columns, *rows, _ = totals_blocks(histories, EN, players=players, rounds=rounds)
    table = {row.text: dict(zip(columns.cells, row.cells, strict=True)) for row in rows}
    assert len(table) == len(rows)
    return table


@pytest.fixture
def duel(play):
    def make(hero="Hero", **profile):
        cast = {**fighter(hero, "party", **SHEET), **profile}, fighter("Orc", armour=1, **SHEET)
        return play("klaewyss", *cast).start(**{hero: 6, "Orc": 1})

    return make


def blow(fight, damage, hero="Hero", hit=6):
    answers = {hero: {"hit": [hit]}, "Orc": {"parry": [1], "damage": [damage]}}
    return fight("attack", hero, targets={"Orc": 1}, answers=answers)


def test_fights_add_up_and_a_renamed_character_stays_one(duel):
    first = blow(duel(), 4)
    second = blow(duel("Sir Hero", first_name="Hero"), 3, "Sir Hero", hit=4)
    table = totals(first, second)
    assert list(table) == ["Sir Hero", "Orc"]
    # A 6 beats five faces and ties one, and a 4 beats three: (5.5 + 3.5) / 12.
    assert table["Sir Hero"] == {
        "Attacks": "2",
        "Hits": "2",
        "Dealt": "5",
        "Taken": "0",
        "Absorbed": "0",
        "Down": "0",
        "Best blow": "3",
        "Luck": "75% (2)",
    }
    assert [table["Orc"][name] for name in ("Taken", "Absorbed", "Luck")] == ["5", "2", "8% (2)"]
    assert totals(first, second, players=True) == {
        "Sir Hero": {"Attacks": "2", "Hits": "2", "Taken": "0", "Down": "0", "Luck": "75% (2)"}
    }


def test_a_newcomer_with_a_characters_first_name_is_someone_else(play):
    veteran = {**fighter("Sir Hero", "party", **SHEET), "first_name": "Hero"}
    fight = play("klaewyss", veteran, fighter("Hero", "party", **SHEET))
    assert list(totals(fight)) == ["Sir Hero", "Hero"]


def test_one_who_was_taken_out_before_the_fight_has_no_row(play):
    fight = play("klaewyss", fighter("Hero", "party", **SHEET), fighter("Typo", **SHEET))
    assert list(totals(fight("leave", targets=["Typo"])("start"))) == ["Hero"]


def test_a_cleared_foe_still_counts(duel):
    fight = blow(duel(), 4)("harm", targets=["Orc"], amount=30, armour=False)
    orc = totals(fight("leave", targets=["Orc"]))["Orc"]
    assert (orc["Taken"], orc["Down"]) == ("33", "1")


@pytest.mark.parametrize("players", [False, True])
def test_each_fall_counts_but_not_one_that_was_undone(duel, players):
    fall = {"targets": ["Hero"], "amount": 20, "armour": False}
    fight = duel()("harm", **fall)("heal", targets=["Hero"], amount=20)("harm", **fall)
    assert totals(fight, players=players)["Hero"]["Down"] == "2"
    assert totals(fight("undo"), players=players)["Hero"]["Down"] == "1"


@pytest.mark.parametrize(("fate", "down"), [("surrender", "0"), ("fled", "0"), ("dead", "1")])
def test_giving_up_is_no_fall(duel, fate, down):
    assert totals(duel()("fate", targets=["Orc"], fate=fate))["Orc"]["Down"] == down


@pytest.mark.parametrize("players", [False, True])
def test_only_the_chosen_rounds_count(duel, players):
    fight = blow(duel(), 4)("next_round", answers=initiatives(Hero=6, Orc=1))
    blow(fight, 2, hit=4)
    heroes = (totals(fight, players=players, rounds=(n, n))["Hero"] for n in (1, 2))
    assert [(h["Attacks"], h["Luck"]) for h in heroes] == [("1", "92% (1)"), ("1", "58% (1)")]


def test_players_read_nothing_of_a_hidden_character_nor_of_a_former_foes_past(duel):
    fight = blow(duel()("edit", "Hero", hidden=True), 4)
    fight("edit", "Hero", hidden=False)("edit", "Orc", player=True)
    nothing = {"Attacks": "0", "Hits": "0", "Taken": "0", "Down": "0", "Luck": "–"}
    assert totals(fight, players=True) == {"Hero": nothing, "Orc": nothing}


def test_a_low_dodge_is_lucky_in_klaewyss(duel):
    answers = {"Orc": {"defence": "dodge", "dodge": [1, 1]}}
    fight = duel()("attack", "Hero", targets={"Orc": 1}, answers=answers)
    assert totals(fight)["Orc"]["Luck"] == "99% (1)"  # 35.5 / 36


def test_skeranan_ranks_the_sum_of_an_attacks_dice(play):
    cast = fighter("Hero", "party", max_breath=12), fighter("Thug", max_breath=12)
    fight = play("skeranan", *cast).start(Hero=6, Thug=1)("next")
    fight("attack", "Hero", target="Thug", answers={"Hero": {"attack": [1, 2, 3]}})
    assert totals(fight)["Hero"]["Luck"] == "7% (1)"  # 10 of 216 are under 6, and 10 make 6.


@pytest.mark.parametrize("told", [{"successes": 0}, [1, 2, 6]], ids=["successes", "faces"])
def test_cops_ranks_successes_against_the_skill(play, told):
    cast = fighter("Vega", "party", weapons=[GUN]), fighter("Ace")
    fight = play("cops", *cast)("start")("next")
    fight("shoot", "Vega", target="Ace", distance=5, answers={"Vega": {"shot": told}})
    assert totals(fight)["Vega"]["Luck"] == "11% (1)"  # Half of 0.6 ** 3.


def test_cops_gives_each_side_of_a_contest_its_own_pool(play):
    bats = ({"name": "bat", "skill": skill} for skill in (7, 9))
    cast = fighter("Vega", "party", weapons=[next(bats)]), fighter("Ace", weapons=[next(bats)])
    fight = play("cops", *cast, blank_tie="misses")("start")(
        "engage", defender="Vega", assailants=["Ace"]
    )
    blank = {"successes": 0}
    fight("next_round", answers={"Vega": {"melee:Ace": blank}, "Ace": {"melee:Vega": blank}})
    table = totals(fight)
    # Half of 0.6 ** 3, and of 0.8 ** 3.
    assert (table["Vega"]["Luck"], table["Ace"]["Luck"]) == ("11% (1)", "26% (1)")


@pytest.mark.parametrize("notation", ["1d6", "4d6kh3", "2d10!cs>=9", "1d20-1d4"])
def test_fair_dice_have_even_luck(notation):
    dice, random = parse(notation), Random(1)
    ranks = [Attempt("1", dice, dice.roll(random).total).rank for _ in range(4000)]
    assert sum(ranks) / len(ranks) == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize(("notation", "total"), [("3", 3), ("1000d1000", 500_000)])
def test_a_roll_with_no_chance_in_it_or_too_many_dice_has_no_rank(notation, total):
    assert Attempt("1", parse(notation), total).rank is None


def test_numbered_foes_of_several_fights_share_a_row(play):
    def fight():
        foes = (fighter(name, **SHEET) for name in ("Orc 1", "Orc 2", "Chief"))
        cast = fighter("Unit 7", "party", **SHEET), *foes
        return play("klaewyss", *cast)("start")("fate", targets=["Orc 1"], fate="dead")

    assert list(totals(fight())) == ["Unit 7", "Orc 1", "Orc 2", "Chief"]
    table = totals(fight(), fight())
    assert list(table) == ["Unit 7", "Orc (×4)", "Chief"]
    assert table["Orc (×4)"]["Down"] == "2"
