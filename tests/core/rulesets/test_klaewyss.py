import pytest

from support.scripted import fighter, initiatives

AXE = {"name": "axe", "damage": "1D4"}
HERO = {
    "max_hp": 60,
    "strength": 7,
    "dexterity": 9,
    "attacks": 2,
    "parry": 2,
    "defence": 3,
    "armour": 2,
    "movement": 4,
    "weapons": [AXE],
}
GNOLL = {
    "max_hp": 40,
    "strength": 5,
    "dexterity": 8,
    "attacks": 2,
    "parry": 2,
    "defence": 1,
    "movement": 4,
    "weapons": [AXE],
}
AGAIN = initiatives(Hero=6, A=4, B=2)


@pytest.fixture
def ready(play):
    def make(hero=(), gnoll=(), **options):
        gnolls = (fighter(name, **{**GNOLL, **dict(gnoll)}) for name in "AB")
        return play(
            "klaewyss", fighter("Hero", "party", **{**HERO, **dict(hero)}), *gnolls, **options
        )

    return make


@pytest.fixture
def fight(ready):
    """Hero has the turn, then the gnolls A and B."""
    return lambda *sheets, **more: ready(*sheets, **more)("start", answers=AGAIN)


def strike(fight, actor, target, hit, parry, damage=None, count=1, **args):
    answers = {
        actor: {"hit": [hit]},
        target: {"parry": [parry], **({"damage": [damage]} if damage else {})},
    }
    return fight("attack", actor, targets={target: count}, answers=answers, **args)[target]


def dodge(fight, actor, target, total, **more):
    answers = {target: {"defence": "dodge", "dodge": {"total": total}, **more}}
    return fight("attack", actor, targets={target: 1}, answers=answers)[target]


def flee(fight, own, **pursuers):
    answers = {
        "Hero": {"flight": [own]},
        **{name: {"pursuit": [face]} for name, face in pursuers.items()},
    }
    return fight("flee", "Hero", pursuers=list(pursuers), answers=answers)["Hero"]


def test_initiative_is_rolled_each_round_and_a_tie_goes_to_the_higher_initiative(fight):
    f = fight(gnoll={"initiative": 1})("next_round", answers=initiatives(Hero=4, A=3, B=5))
    assert (f.line["order"], f.line["active"]) == (["B", "A", "Hero"], "B")


def test_those_who_are_out_roll_no_initiative(fight):
    f = fight()("set", "A", values={"hp": 0})
    assert "Nothing in this step asks" in f.refused("next_round", answers=AGAIN)
    assert "A" not in f("next_round").line["order"]


def test_ending_a_turn_drops_the_actions_left(fight):
    assert fight()("next")["Hero"]["actions_left"] == 0


@pytest.mark.parametrize(("pools", "left"), [("linked", (1, 0)), ("separate", (2, 1))])
def test_a_move_and_a_spell_in_linked_and_in_separate_pools(fight, pools, left):
    hero = fight({"attacks": 3, "magic_attacks": 2}, action_pools=pools)("move", "Hero")(
        "cast", "Hero", name="Light"
    )["Hero"]
    assert (hero["actions_left"], hero["magic_left"]) == left


def test_a_spell_needs_magic_points_and_other_actions_take_either(fight):
    assert "no magic attack" in fight().refused("cast", "Hero", name="Light")
    f = fight({"attacks": 1, "magic_attacks": 3})("move", "Hero")("poison", "Hero")
    assert "no action left" in f.refused("attack", "Hero", targets={"A": 1})
    assert f["Hero"]["magic_left"] == 1


def test_attacking_and_casting_gets_a_warning(fight):
    f = fight({"magic_attacks": 2})(
        "cast", "Hero", name="Bolt", target="A", effect="harm", amount=9
    )
    assert f["A"]["hp"] == 33
    assert (
        "Warning: Hero both attacks and casts this round."
        in f("attack", "Hero", targets={"A": 1}).log
    )


def test_a_potion_heals_up_to_the_maximum(fight):
    assert fight()("set", "Hero", values={"hp": 55})("drink", "Hero", heals=20)["Hero"]["hp"] == 60


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        ({"A": 3}, "takes 3 actions, and Hero has 2"),
        ({"A": 0}, "below the minimum"),
        ({"Hero": 1}, "both actor and target"),
        ({}, "At least one"),
    ],
)
def test_an_impossible_split_is_refused(fight, targets, reason):
    assert reason in fight().refused("attack", "Hero", targets=targets)


def test_a_target_who_is_out_is_refused_and_so_are_too_many(fight):
    assert "A is out" in fight()("set", "A", values={"hp": 0}).refused(
        "attack", "Hero", targets={"A": 1}
    )
    assert "one target at most" in fight(max_targets=1).refused(
        "attack", "Hero", targets={"A": 1, "B": 1}
    )


def test_tied_parry_is_a_hit_and_a_shield_breaks_the_tie(fight):
    assert strike(fight(), "Hero", "A", 1, 3, 2)["hp"] == 40 - (7 + 2 - 2)
    assert strike(fight(gnoll={"shield": 1}), "Hero", "A", 1, 3)["hp"] == 40


def test_both_sides_use_the_stat_of_the_attackers_weapon_by_default_his_higher(fight):
    f = fight({"weapons": [{**AXE, "stat": "either"}]})
    assert strike(f, "Hero", "A", 1, 3)["hp"] == 40
    assert strike(f, "Hero", "A", 1, 3, 1, stat="strength")["hp"] == 34


def test_damage_is_never_below_zero(fight):
    assert strike(fight(gnoll={"armour": 50}), "Hero", "A", 6, 1, 1)["hp"] == 40


def test_each_target_makes_his_own_choice(fight):
    answers = {
        "Hero": {"hit": [6]},
        "A": {"defence": "dodge", "dodge": [4, 4]},
        "B": {"parry": [1], "damage": [3]},
    }
    f = fight()("attack", "Hero", targets={"A": 1, "B": 1}, answers=answers)
    assert (f["A"]["hp"], f["A"]["action_penalty"], f["B"]["hp"]) == (40, 2, 32)


def test_a_failed_dodge_counts_too_and_gets_no_armour(fight):
    f = fight(gnoll={"armour": 5})
    assert dodge(f, "Hero", "A", 9, damage=[1])["hp"] == 33
    assert "3d6 cannot give 2" in f.refused(
        "attack",
        "Hero",
        targets={"A": 1},
        answers={"A": {"defence": "dodge", "dodge": {"total": 2}}},
    )
    assert dodge(f, "Hero", "A", 8, damage=[1])["hp"] == 26


def test_the_penalty_outlasts_a_move_and_an_attack_that_is_dodged(fight):
    f = fight()
    dodge(f, "Hero", "A", 2)
    dodge(f("next")("move", "A"), "A", "Hero", 2)
    assert f["A"]["action_penalty"] == 2


def test_a_rolled_spell_takes_the_penalty(fight):
    f = fight({"magic_attacks": 1})("set", "Hero", values={"action_penalty": 4})
    f("cast", "Hero", name="Bolt", roll="1d6+5", answers={"Hero": {"spell": [3]}})
    assert (f["Hero"]["action_penalty"], f.log[-1].endswith("− penalty 4 = 4")) == (0, True)


def test_ending_the_fight_clears_what_dodging_cost(fight):
    f = fight()
    dodge(f, "Hero", "A", 2)
    assert (f("end")["A"]["action_penalty"], f.who("A").status.dodges_this_fight) == (0, 0)


def test_a_condition_raises_the_goal_of_a_dodge(fight):
    assert (
        dodge(fight()("condition", targets=["A"], name="Nimble", defence=2), "Hero", "A", 10)["hp"]
        == 40
    )


def test_delaying_keeps_his_actions_and_expires_nothing(fight):
    f = fight()("condition", targets=["Hero"], name="Guard", until="turn_start")(
        "delay", "Hero", after="B"
    )
    assert [f.line["active"], *f.turns(2)] == ["A", "B", "Hero"]
    assert (f["Hero"]["actions_left"], f["Hero"]["conditions"]) == (2, ["Guard"])


def test_he_never_delays_to_earlier_or_past_a_roll_that_beat_his(fight):
    assert "does not come after" in fight()("next").refused("delay", "A", after="Hero")
    assert "did not beat" in fight()("delay", "Hero", after="B").refused("delay", "A", after="Hero")


def test_delaying_can_be_limited_to_the_start_of_the_round(fight):
    assert fight(delay="round_start")("delay", "A", after="B").line["order"] == ["Hero", "B", "A"]
    assert "too late" in fight(delay="round_start")("move", "Hero").refused(
        "delay", "Hero", after="A"
    )


def test_held_actions_strike_at_the_end_of_the_round_and_are_then_lost(fight):
    f = fight()("hold", "Hero")
    assert [f.line["active"], *f.turns(2)] == ["A", "B", "Hero"]
    assert "only to strike" in f.refused("move", "Hero")
    assert strike(f, "Hero", "A", 6, 1, 1)["hp"] == 34
    assert (f("next").line["round"], f["Hero"]["actions_left"]) == (2, 2)


def test_a_held_action_pays_for_a_pursuit(fight):
    f = fight()("hold", "Hero")("flee", "A", pursuers=["Hero"])
    assert (f["Hero"]["actions_left"], f("next_round")["Hero"]["actions_left"]) == (1, 2)


def test_with_no_pursuer_he_is_away_and_may_withdraw(fight):
    f = fight()("flee", "Hero")("withdraw", "Hero")
    assert f["Hero"]["position"] == "at_range"
    assert f("next_round", answers=AGAIN)["Hero"]["initiative"] == 6


def test_he_never_gets_both_the_bonus_and_the_withdrawal(fight):
    f = fight()("move", "Hero")("flee", "Hero")("next_round", answers=AGAIN)
    assert f["Hero"]["initiative"] == 9
    assert "action to spare" in f.refused("withdraw", "Hero")
    assert f("next_round", answers=AGAIN)["Hero"]["initiative"] == 6


@pytest.mark.parametrize(
    ("winner", "position"), [("pursuer", "contact"), ("fugitive", "disengaged")]
)
def test_a_tied_pursuit(fight, winner, position):
    assert flee(fight(pursuit_tie=winner), 3, A=1, B=3)["position"] == position


def test_the_gm_may_change_the_die_of_a_pursuit(fight):
    answers = {"Hero": {"flight": [2, 2]}, "A": {"pursuit": [3]}}
    f = fight()("flee", "Hero", pursuers=["A"], die="2D6", pursuit_die="1D3", answers=answers)
    assert f["Hero"]["position"] == "disengaged"


def test_a_lowered_parade_outlasts_other_attacks_but_not_the_next_round(fight):
    f = fight()
    flee(f, 1, B=6)
    assert strike(f("next"), "A", "Hero", 6, 1, 4)["hp"] == 60 - (5 + 4 - 3 - 2)
    assert f("next_round")["Hero"]["parry"] == 1
    assert f("next_round")["Hero"]["parry"] == 2


def test_a_won_shove_frees_him_and_makes_his_flight_free(fight):
    f = fight()("set", "Hero", values={"surrounded": True})
    assert "must shove" in f.refused("flee", "Hero")
    f("shove", "Hero", target="A", answers={"Hero": {"shove": [2]}, "A": {"shove": [3]}})
    assert f("flee", "Hero")["Hero"]["position"] == "disengaged"


def test_a_failed_shove_leaves_him_stuck_for_the_round(fight):
    f = fight({"attacks": 4})("set", "Hero", values={"surrounded": True})
    f("shove", "Hero", target="A", answers={"Hero": {"shove": [1]}, "A": {"shove": [6]}})
    assert "stuck" in f.refused("shove", "Hero", target="B")
    assert f("next_round", answers=AGAIN)("shove", "Hero", target="B")["Hero"]["actions_left"] == 2


@pytest.mark.parametrize(
    ("distance", "faces"), [(19, [6]), (20, [6, 3]), (40, [6, 6]), (70, [6, 6, 3])]
)
def test_a_lost_chase_leaves_him_in_contact_and_costs_nothing(fight, distance, faces):
    answers = {"Hero": {"flight": faces}, "A": {"pursuit": faces}}
    hero = fight()("chase", "Hero", pursuers=["A"], distance=distance, answers=answers)["Hero"]
    assert (hero["position"], hero["parry"], hero["actions_left"]) == ("contact", 2, 2)


@pytest.mark.parametrize(
    ("weapon", "planted", "shots"),
    [
        ({"kind": "bow"}, False, 1),
        ({"kind": "bow"}, True, 3),
        ({"kind": "crossbow"}, True, 1),
        ({"kind": "crossbow", "reloader": True}, False, 3),
        ({"kind": "hand_crossbow"}, False, 3),
        ({"kind": "thrown"}, False, 3),
    ],
)
def test_shots_before_contact_are_limited_by_weapon_and_are_extra(ready, weapon, planted, shots):
    f = ready({"attacks": 3, "weapons": [{**AXE, **weapon}]}, {"max_hp": 999})
    f("shoot", "Hero", targets={"A": shots}, planted=planted)
    assert f"has {shots} shot" in f.refused("shoot", "Hero", targets={"A": 1}, planted=planted)
    assert f("start", answers=AGAIN)["Hero"]["actions_left"] == 3


def test_shooters_fire_in_order_and_cannot_also_run(ready):
    bow = {"weapons": [{**AXE, "kind": "bow"}]}
    f = ready(bow, bow)("volley", targets=["Hero", "A"], answers=initiatives(Hero=2, A=5))
    assert "not the turn of Hero" in f.refused("shoot", "Hero", targets={"A": 1})
    f("shoot", "A", targets={"Hero": 1})("shoot", "Hero", targets={"B": 1})
    assert "both shoot and run" in f.refused("chase", "Hero", pursuers=["B"], distance=30)


def test_removing_a_blow_gives_back_only_what_it_took(fight):
    f = fight()("set", "A", values={"hp": 3})
    assert strike(f, "Hero", "A", 6, 1, 4, count=2)["out"]
    gnoll = f("wound", "A", number=1)["A"]
    assert (gnoll["hp"], gnoll["out"]) == (3, False)
