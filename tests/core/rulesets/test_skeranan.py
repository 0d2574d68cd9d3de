import pytest

from support.scripted import fighter

HERO = {
    "instinct": 2,
    "vigour": 3,
    "mastery": 1,
    "career": 4,
    "max_breath": 16,
    "weapons": [
        "rapière D+2 | Coupure",
        {"name": "bow", "damage": "d", "ranged": True, "career": 1},
        {"name": "gun", "damage": "D", "ranged": True, "beyond_range": True},
    ],
    "techniques": [{"name": "Feint", "wound": "Choc", "roll_bonus": -2, "severity_bonus": 3}],
}


@pytest.fixture
def duel(play):
    """Hero has the turn, then Thug, who has 12 Breath and armour 1."""

    def make(hero=(), thug=(), **options):
        cast = (
            fighter("Hero", "party", **{**HERO, **dict(hero)}),
            fighter("Thug", **{"max_breath": 12, "armour": 1, "career": 1, **dict(thug)}),
        )
        return play("skeranan", *cast, **options).start(Hero=6, Thug=1)("next")

    return make


def attack(fight, faces, do="attack", **args):
    return fight(do, "Hero", target="Thug", answers={"Hero": {"attack": faces}}, **args)["Thug"]


def defend(fight, who, faces, **args):
    return fight("defend", who, answers={who: {"defend": faces}}, **args)[who]


def test_initiative_adds_instinct_and_bonus_and_is_rolled_once(duel):
    fight = duel(hero={"initiative_bonus": 3})
    assert fight("next_round")["Hero"]["initiative"] == 11


def test_a_tie_goes_to_instinct_then_to_the_first_who_joined(play):
    cast = (
        fighter("A", max_breath=5),
        fighter("B", max_breath=5),
        fighter("C", max_breath=5, instinct=1),
    )
    assert play("skeranan", *cast).start(A=4, B=4, C=3).line["order"] == ["C", "A", "B"]


def test_passive_defence_is_current_breath_and_its_bonus(duel):
    fight = duel(thug={"defence_bonus": 2, "armour": 5})("set", "Thug", values={"breath": 7})
    assert fight["Thug"]["defence"] == 9


def test_a_roll_equal_to_defence_hits(duel):
    thug = attack(duel(), [1, 2, 5])
    assert (thug["breath"], thug["wounds"]) == (7, [{"type": "Coupure", "severity": 6}])


def test_a_melee_miss_costs_the_lowest_die(duel):
    thug = attack(duel(), [3, 2, 2])
    assert (thug["breath"], thug["wounds"]) == (10, [])


@pytest.mark.parametrize(
    ("code", "lost"), [("d", 2), ("dd", 6), ("D", 5), ("DD", 9), ("dD", 7), ("dDD", 11)]
)
def test_each_letter_takes_a_low_or_a_high_die(duel, code, lost):
    assert attack(duel(hero={"weapons": [f"blade {code}"]}), [5, 2, 4])["breath"] == 12 - lost


def test_a_code_with_more_letters_than_dice_is_refused(duel):
    assert "takes 4 dice" in duel(hero={"weapons": ["maul DDDD"]}).refused(
        "attack", "Hero", target="Thug"
    )


def test_a_wrong_damage_code_names_its_place(duel):
    reason = duel().refused("edit", "Hero", sheet={"weapons": [{"name": "x", "damage": "D6"}]})
    assert "sheet.weapons[1].damage: “D6”, character 2" in reason


def test_severity_is_at_least_one_before_armour(duel):
    fight = duel(hero={"weapons": ["cosh d-2"]}, thug={"armour": 0})
    assert attack(fight, [1, 6, 6])["wounds"] == [{"type": "Contusion", "severity": 1}]


def test_anyone_can_punch(duel):
    thug = attack(duel(hero={"weapons": []}), [3, 6, 6])
    assert thug["wounds"] == [{"type": "Contusion", "severity": 2}]


def test_breath_stops_at_zero_and_is_not_life(duel):
    thug = attack(duel()("set", "Thug", values={"breath": 2}), [1, 1, 6])
    assert (thug["breath"], thug["out"]) == (0, False)


@pytest.mark.parametrize(("limit", "out"), [(7, True), (8, False), (0, False)])
def test_he_is_out_when_severities_reach_the_limit(duel, limit, out):
    assert attack(duel(thug={"wound_limit": limit}), [6, 6, 6])["out"] is out


def test_removing_the_wound_brings_him_back(duel):
    fight = duel(thug={"wound_limit": 7})
    attack(fight, [6, 6, 6])
    assert not fight("wound", "Thug", number=1)["Thug"]["out"]


def test_the_gm_can_change_the_dice_and_the_bonus_of_one_roll(duel):
    assert attack(duel(), [1, 1, 1, 2], dice=4, bonus=3)["wounds"] == [
        {"type": "Coupure", "severity": 3}
    ]


def test_the_option_sets_the_number_of_dice(duel):
    fight = duel(roll_dice=2)
    assert "takes 2 faces" in fight.refused(
        "attack", "Hero", target="Thug", answers={"Hero": {"attack": [1, 2, 3]}}
    )


@pytest.mark.parametrize(
    ("name", "goal"),
    [("point_blank", 10), ("short", 12), ("medium", 15), ("long", 20), ("beyond", 25)],
)
def test_a_shot_must_reach_the_difficulty_of_its_range(duel, name, goal):
    fight = duel()
    assert attack(fight, [2, 2, 2], weapon="gun", range=name, bonus=goal - 11)["breath"] == 12
    assert attack(fight, [2, 2, 2], weapon="gun", range=name, bonus=goal - 10)["breath"] == 10


def test_a_weapons_own_career_replaces_the_sheets(duel):
    assert attack(duel(), [2, 3, 3], weapon="bow", range="point_blank")["wounds"] == []


def test_a_shot_needs_a_range_within_reach(duel):
    assert "give the range" in duel().refused("attack", "Hero", target="Thug", weapon="bow")
    assert "does not reach" in duel().refused(
        "attack", "Hero", target="Thug", weapon="bow", range="beyond"
    )


@pytest.mark.parametrize(("faces", "goal"), [([1, 1, 1], 12), ([6, 6, 6], 19)])
def test_a_shot_faces_the_higher_of_range_and_active_defence(duel, faces, goal):
    fight = duel()
    defend(fight, "Thug", faces, force=True)
    assert attack(fight, [2, 2, 2], weapon="gun", range="short", bonus=goal - 11)["breath"] == 12
    assert attack(fight, [2, 2, 2], weapon="gun", range="short", bonus=goal - 10)["breath"] == 10


@pytest.mark.parametrize(("counts", "breath"), [(True, 12), (False, 6)])
def test_cover_against_shots_is_an_option(duel, counts, breath):
    fight = duel(cover_against_shots=counts)("set", "Thug", values={"cover": True})
    assert attack(fight, [5, 6, 6], weapon="gun", range="short")["breath"] == breath


def test_active_defence_replaces_passive_even_when_lower_until_the_round_ends(duel):
    fight = duel(hero={"defence_bonus": 2})
    assert defend(fight, "Hero", [1, 1, 2])["defence"] == 8
    assert fight("next_round")["Hero"]["defence"] == 18


def test_defending_with_mastery_and_a_told_total(duel):
    assert defend(duel(), "Hero", {"total": 11}, **{"with": "mastery"})["defence"] == 12


def test_best_of_keeps_the_active_score_apart(duel):
    fight = duel(active_defence="best_of")
    assert defend(fight, "Hero", [1, 1, 2])["defence"] == 16
    assert fight("defend", "Hero")("set", "Hero", values={"breath": 3})["Hero"]["defence"] == 14


def test_cover_lasts_until_another_action_and_does_not_stack(duel):
    fight = duel()("take_cover", "Hero")
    assert fight("next_round")("next")("take_cover", "Hero")["Hero"]["defence"] == 26
    assert fight("next_round")("next")("help", "Hero", target="Thug")["Hero"]["defence"] == 16


def test_catching_breath_stops_at_the_maximum_and_raises_initiative_each_time(duel):
    fight = duel(hero={"recovery_bonus": 1})("set", "Hero", values={"breath": 8})
    assert fight("catch_breath", "Hero")["Hero"]["breath"] == 13
    assert fight["Hero"]["initiative"] == 8
    hero = fight("next_round")("next")("catch_breath", "Hero")("next_round")["Hero"]
    assert (hero["breath"], hero["initiative"]) == (16, 12)


def test_a_complex_action_needs_the_whole_turn(duel):
    assert "whole turn" in duel()("defend", "Hero").refused("catch_breath", "Hero")


def test_a_technique_has_its_own_wound_and_bonuses(duel):
    fight = duel()
    assert attack(fight, [1, 3, 5], "technique", technique="Feint")["wounds"] == []
    assert attack(fight, [1, 3, 5], "technique", technique="Feint")["wounds"] == [
        {"type": "Choc", "severity": 9}
    ]


def test_help_goes_to_the_next_roll_only(duel):
    fight = duel()("help", "Hero", target="Thug")("next")
    assert defend(fight, "Thug", [1, 1, 1])["defence"] == 6
    assert defend(fight("next_round")("next", to="Thug"), "Thug", [1, 1, 1])["defence"] == 4


def test_standing_up_is_only_for_the_prone(duel):
    fight = duel()
    assert "not prone" in fight.refused("stand_up", "Hero")
    hero = fight("set", "Hero", values={"prone": True})("stand_up", "Hero")["Hero"]
    assert (hero["prone"], hero["actions_left"]) == (False, 1)


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [
        ("drain", "breath", 8),
        ("wound", "wounds", [{"type": "Contusion", "severity": 3}]),
        ("condition", "conditions", ["Hex"]),
    ],
)
def test_a_spell_has_the_effect_that_the_gm_enters(duel, effect, field, value):
    assert (
        duel()("spell", "Hero", name="Hex", target="Thug", effect=effect, amount=4)["Thug"][field]
        == value
    )


def test_a_skill_is_a_free_roll_and_a_note(duel):
    fight = duel()(
        "skill", "Hero", text="climbs", roll="2d6+1", answers={"Hero": {"skill": [3, 4]}}
    )
    assert fight.log[-1].startswith("Hero uses a skill and gets 8. | climbs")
    assert fight["Hero"]["actions_left"] == 0


def test_a_declaration_holds_two_simple_actions_or_one_complex(duel):
    fight = duel()("next_round")("declare", "Hero", action="attack", target="Thug")
    assert "whole turn" in fight.refused("declare", "Hero", action="take_cover")
    assert "no action left" in fight("declare", "Hero", action="defend").refused(
        "declare", "Hero", action="defend"
    )


@pytest.mark.parametrize(("timing", "defence"), [("own_turn", 12), ("declaration", 22)])
def test_cover_starts_on_his_turn_or_when_declared(duel, timing, defence):
    fight = duel(defence_timing=timing)("next_round")("declare", "Thug", action="take_cover")
    assert fight["Thug"]["defence"] == defence


def test_acting_out_of_turn_is_refused_unless_forced_and_the_log_says_so(duel):
    fight = duel()
    assert "not the turn of Thug" in fight.refused("defend", "Thug")
    assert (
        "The GM overrules: It is not the turn of Thug." in fight("defend", "Thug", force=True).log
    )


def test_conditions_are_named_terms_of_the_sum(duel):
    fight = duel()("condition", targets=["Hero"], name="Blessed", attack=2, damage=1)
    attack(fight, [1, 1, 4])
    assert "1 + 1 + 4 + Career 4 + Blessed 2 = 12 against Breath 12" in fight.log[-1]
    assert "severity 4 + weapon 2 + Blessed 1 − armour 1 = 6" in fight.log[-1]


@pytest.mark.parametrize(("armour", "severity"), [(True, 4), (False, 5)])
def test_improvised_harm_goes_through_armour_or_not(duel, armour, severity):
    fight = duel()("harm", targets=["Thug"], amount=5, kind="Burn", armour=armour)
    assert fight["Thug"]["wounds"] == [{"type": "Burn", "severity": severity}]


def test_the_gm_can_mark_a_surrender(duel):
    fight = duel()("set", "Thug", values={"fate": "surrender"})
    assert "Thug is out" in fight.refused("attack", "Hero", target="Thug")
