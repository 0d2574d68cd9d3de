import pytest

from support.scripted import fighter

BAT = {"name": "bat", "skill": 7}
GUN = {"name": "gun", "kind": "firearm", "skill": 7, "range": 20, "rate": 2, "ammo": 5, "burst": 3}
LEG = {"location": [1], "damage": [2]}


@pytest.fixture
def fight(play):
    """Vega (29 HP) against Ace, Bo and Cy (19 HP each), at the declaration of round 1."""

    def make(vega=(), foe=(), shock_rolls=False, **options):
        foes = (fighter(name, **{"weapons": [BAT], **dict(foe)}) for name in ("Ace", "Bo", "Cy"))
        hero = fighter("Vega", "party", **{"weapons": [BAT, GUN], **dict(vega)})
        return play("cops", hero, *foes, shock_rolls=shock_rolls, **options)("start")

    return make


def by(attacker, rolls):
    return {f"{what}:{attacker}": value for what, value in rolls.items()}


def scored(count):
    return {"successes": count}


def shoot(fight, successes, distance=5, hit=None, own=(), **args):
    answers = {
        "Vega": {
            "shot": successes if isinstance(successes, list) else scored(successes),
            **dict(own),
        },
        "Ace": by("Vega", hit or {}),
    }
    fight("next", to="Vega")(
        "shoot", "Vega", target="Ace", distance=distance, answers=answers, **args
    )
    return fight["Ace"]


def duel(fight, vega, ace, on_vega=None, on_ace=None):
    answers = {
        "Vega": by("Ace", {**({} if vega is None else {"melee": vega}), **(on_vega or {})}),
        "Ace": by("Vega", {**({} if ace is None else {"melee": ace}), **(on_ace or {})}),
    }
    fight("engage", defender="Vega", assailants=["Ace"])("next_round", answers=answers)
    return fight["Vega"]["hp"], fight["Ace"]["hp"]


def test_hit_points_follow_build_and_side(fight):
    f = fight({"build": 5}, {"build": 1})
    assert (f["Vega"]["hp"], f["Ace"]["hp"]) == (35, 13)


def test_the_default_phase_is_0_or_the_earliest_that_reflexes_allow(fight):
    f = fight({"reflexes": 5}, {"reflexes": 1})
    assert (f["Vega"]["phase"], f["Ace"]["phase"]) == (0, 2)
    assert "cannot act before phase +2" in f.refused("declare", "Ace", phase=1)
    assert f("declare", "Ace", phase=1, force=True)["Ace"]["phase"] == 1


def test_order_is_by_phase_then_reflexes_then_attitude_and_carries_over(fight):
    f = fight({"reflexes": 4})("declare", "Cy", attitude="aggressive")("declare", "Ace", phase=1)
    assert f.turns(9) == ["Vega", "Cy", "Bo", "Ace", None, "Vega", "Cy", "Bo", "Ace"]


def test_engagements_come_after_phase_0_in_order_and_their_fighters_have_no_other_turn(fight):
    f = fight({"reflexes": 5})("declare", "Vega", phase=-2)("declare", "Cy", phase=1)
    f("engage", defender="Vega", assailants=["Ace"])
    assert f.turns(2) == ["Bo", None]
    assert not any("better" in line or "each other" in line for line in f.log)
    assert f.turns(1) == ["Cy"]
    assert any("better" in line or "each other" in line for line in f.log)


def test_an_engagement_whose_place_has_gone_by_waits_for_the_next_round(fight):
    f = fight()("declare", "Ace", phase=1)("next", to="Ace")(
        "engage", defender="Vega", assailants=["Ace"]
    )
    assert "Nothing in this step asks" in f.refused(
        "next_round", answers={"Vega": by("Ace", {"melee": scored(1)})}
    )


def test_nobody_fights_twice_in_a_round(fight):
    f = fight()("engage", defender="Vega", assailants=["Ace"])(
        "engage", defender="Bo", assailants=["Cy"]
    )
    f("next")("next")("engage", defender="Bo", assailants=["Cy", "Ace"])
    assert f.log[-1].endswith("from the next round")


def test_one_whose_engagement_breaks_before_his_phase_gets_his_turn(fight):
    f = fight()("declare", "Ace", phase=1)("engage", defender="Bo", assailants=["Ace"])
    assert f("next")("set", "Bo", values={"out": True}).turns(2) == ["Cy", "Ace"]


def test_a_newcomer_whose_place_has_gone_by_waits(fight):
    f = fight()("declare", "Ace", phase=1)("next", to="Ace")("join", name="Dee", sheet={})
    assert f.turns(1) == [None]


def test_each_ten_adds_a_die_an_added_ten_too(fight):
    assert shoot(fight(), [10, 1, 1, 10, 7], 30, LEG)["hp"] == 17
    assert "takes 4 faces" in fight()("next").refused(
        "shoot", "Vega", target="Ace", distance=5, answers={"Vega": {"shot": [10, 1, 1]}}
    )


@pytest.mark.parametrize(
    ("vega", "ace", "hp"), [(2, 1, (29, 17)), (1, 2, (27, 19)), (1, 1, (27, 17)), (0, 0, (27, 17))]
)
def test_a_duel(fight, vega, ace, hp):
    blows = (LEG if ace >= vega else None), (LEG if vega >= ace else None)
    assert duel(fight(), scored(vega), scored(ace), *blows) == hp


def test_a_blank_tie_can_be_a_miss(fight):
    assert duel(fight(blank_tie="misses"), scored(0), scored(0)) == (29, 19)


def test_a_pool_under_one_die_is_not_rolled_and_hits_nobody(fight):
    f = fight(foe={"reflexes": 2})("declare", "Ace", attitude="hidden")
    assert duel(f, scored(0), None, None, LEG) == (29, 17)


def test_the_pool_counts_precision_attitude_wounds_and_stun_but_not_phase(fight):
    f = fight({"weapons": [{**BAT, "precision": 2}]})(
        "declare", "Vega", attitude="ultraviolent", phase=2
    )
    f("set", "Vega", values={"hp": 14, "stunned": True})
    assert duel(f, [7, 1, 1, 1, 1], scored(0), None, LEG) == (14, 17)
    assert not f["Vega"]["stunned"]


def test_bare_hands_have_skill_8(fight):
    assert duel(fight({"weapons": [GUN]}), [7, 7, 7], scored(1), LEG) == (27, 19)


def test_he_fights_with_the_weapon_that_he_has_ready(fight):
    f = fight({"weapons": [BAT, {"name": "axe", "skill": 3, "power": 2}]})(
        "ready", "Vega", weapon="axe"
    )
    assert duel(f, [3, 1, 1], scored(0), None, {"location": [1], "damage": [2, 3]}) == (29, 14)


def test_when_the_one_he_strikes_falls_he_strikes_the_first_standing_and_the_mass_shrinks(fight):
    f = fight()("engage", defender="Vega", assailants=["Ace", "Bo", "Cy"], strikes="Cy")(
        "set", "Cy", values={"hp": 0}
    )
    answers = {
        "Vega": {"melee:Ace": scored(1), "melee:Bo": scored(1)},
        "Ace": by("Vega", {"melee": [1, 1, 1, 1], **LEG}),
        "Bo": by("Vega", {"melee": [1, 1, 1, 1]}),
    }
    f("next_round", answers=answers)
    assert [f[name]["hp"] for name in ("Vega", "Ace", "Bo")] == [29, 17, 19]


def test_an_engagement_ends_when_one_side_is_out(fight):
    f = fight()("engage", defender="Vega", assailants=["Ace"])("set", "Ace", values={"out": True})
    assert f.turns(1) == ["Vega"]


def test_the_one_struck_must_be_an_assailant(fight):
    assert "not among the assailants" in fight().refused(
        "engage", defender="Vega", assailants=["Ace"], strikes="Bo"
    )


@pytest.mark.parametrize(
    ("face", "extra"), [(2, 0), (3, 1), (4, 1), (5, 2), (7, 2), (8, 0), (9, 0), (10, 3)]
)
def test_each_zone_adds_its_dice_and_the_optional_one_never_applies_to_shots(fight, face, extra):
    hit = {"location": [face], "damage": [2], **({"zone": [1] * extra} if extra else {})}
    assert shoot(fight(location_plus_one=True), 1, hit=hit)["hp"] == 17 - extra


@pytest.mark.parametrize(
    ("option", "zone", "hp"), [("when_pierced", {}, 19), ("always", {"zone": [3, 3]}, 16)]
)
def test_zone_dice_against_armour_that_holds(fight, option, zone, hp):
    f = fight(foe={"armour": {"torso": "1d6+2"}}, zone_dice=option)
    assert shoot(f, 1, hit={"location": [5], "damage": [4], "armour": [5], **zone})["hp"] == hp


@pytest.mark.parametrize(
    ("distance", "attitude", "needed"),
    [
        (9.5, "normal", 1),
        (10, "normal", 2),
        (20, "normal", 2),
        (40, "normal", 3),
        (15, "hidden", 4),
        (15, "ultraviolent", 1),
    ],
)
def test_successes_needed_by_a_shot(fight, distance, attitude, needed):
    f = fight({"reflexes": 4})("declare", "Ace", attitude=attitude)
    assert shoot(f, needed - 1, distance)["hp"] == 19
    assert shoot(f, needed, distance, LEG)["hp"] == 17


def test_a_shot_past_twice_the_range_is_refused(fight):
    assert "past 40 m" in fight()("next").refused("shoot", "Vega", target="Ace", distance=41)


def test_point_blank_adds_a_die_and_each_further_shot_loses_one_up_to_the_rate(fight):
    f = fight()
    shoot(f, [1, 1, 1, 1], 1.5)
    shoot(f, [1, 1], 2)
    assert "2 times a round" in f.refused("shoot", "Vega", target="Ace", distance=5)


def test_a_burst_climbs_and_misses_above_ten(fight):
    f = fight()
    hit = {"location": [9], "damage": [2], "damage#2": [1], "zone#2": [1, 1, 1]}
    assert shoot(f, 5, hit=hit, burst=True)["hp"] == 19 - 2 - 4
    assert f["Vega"]["ammo"] == {"gun": 2}


def test_ammunition_runs_out_undo_restores_it_and_reloading_takes_the_turn(fight):
    f = fight()
    shoot(f, 0, burst=True)
    assert "2 rounds left" in f.refused("shoot", "Vega", target="Ace", distance=5, burst=True)
    assert f("undo")["Vega"]["ammo"] == {"gun": 5}
    assert f("redo")("next_round")("next")("reload", "Vega")["Vega"]["ammo"] == {"gun": 5}
    assert "no action left" in f.refused("shoot", "Vega", target="Ace", distance=5)


@pytest.mark.parametrize(
    ("successes", "stunned", "out"), [(2, False, False), (1, True, False), (0, False, True)]
)
def test_shock_needs_stopping_power_plus_zone_dice(fight, successes, stunned, out):
    ace = shoot(
        fight(shock_rolls=True),
        1,
        hit={"location": [3], "damage": [1], "zone": [1], "shock": scored(successes)},
    )
    assert (ace["stunned"], ace["out"]) == (stunned, out)


def test_shock_rolls_the_higher_of_build_and_composure_and_not_at_all_for_0(fight):
    assert not shoot(
        fight(foe={"composure": 4}, shock_rolls=True), 1, hit={**LEG, "shock": [5, 5, 5, 6]}
    )["out"]
    gentle = fight({"weapons": [{**GUN, "stopping_power": 0}]}, shock_rolls=True)
    shoot(gentle, 1, hit=LEG)
    assert not any("shock" in line for line in gentle.log)


def test_a_shock_forbids_negative_phases_in_the_next_round_only(fight):
    f = fight(foe={"reflexes": 4}, shock_rolls=True)("declare", "Ace", phase=-1)
    shoot(f, 1, hit={**LEG, "shock": scored(1)})
    assert f("next_round")["Ace"]["phase"] == 0
    assert "no negative phase" in f.refused("declare", "Ace", phase=-1)
    assert f("next_round")("declare", "Ace", phase=-1)["Ace"]["phase"] == -1


def test_out_from_shock_he_rolls_at_the_end_of_each_later_round_needing_one_fewer(fight):
    f = fight({"weapons": [{**GUN, "stopping_power": 3}]}, shock_rolls=True)
    shoot(f, 1, hit={**LEG, "shock": scored(0)})
    assert f("next_round")("next_round", answers={"Ace": {"shock": scored(0)}})["Ace"]["out"]
    ace = f("next_round", answers={"Ace": {"shock": scored(1)}})["Ace"]
    assert (ace["out"], ace["stunned"]) == (False, False)


def test_he_bleeds_at_the_end_of_each_later_round_until_stabilised(fight):
    f = fight()("set", "Ace", values={"hp": 2})
    shoot(f, 1, hit=LEG)
    assert [f("next_round")["Ace"]["hp"] for _ in range(3)] == [0, -1, -2]
    assert f("next")("stabilise", "Vega", target="Ace")("next_round")["Ace"]["hp"] == -2


def test_at_minus_his_maximum_he_is_dead_and_bleeds_no_more(fight):
    f = fight()("set", "Ace", values={"hp": -18})("next_round")("next_round")("next_round")
    assert (f["Ace"]["hp"], f["Ace"]["dead"]) == (-19, True)


def test_adrenaline_adds_a_die_before_and_seniority_a_success_after(fight):
    f = fight({"adrenaline": 2, "seniority": 1})
    assert shoot(f, [7, 1, 1, 1], 15, LEG, own={"adrenaline": "1", "seniority": "1"})["hp"] == 17
    assert (f["Vega"]["adrenaline"], f["Vega"]["seniority"]) == (1, 0)


def test_the_gm_adds_dice_and_successes_to_the_next_roll_only(fight):
    f = fight()("boost", targets=["Vega"], dice=1, successes=1)
    assert shoot(f, [1, 1, 1, 1], hit=LEG)["hp"] == 17
    assert shoot(f, [1, 1])["hp"] == 17


def test_improvised_harm_meets_the_armour_of_its_zone(fight):
    f = fight(foe={"armour": {"legs": "1d6"}})
    assert (
        f("harm", targets=["Ace"], amount=9, kind="legs", answers={"Ace": {"worn": [4]}})["Ace"][
            "hp"
        ]
        == 14
    )
    assert "not one of" in f.refused("harm", targets=["Ace"], amount=9, kind="tail")
