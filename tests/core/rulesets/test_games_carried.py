"""In each game, what a character who is saved with his wounds takes into another fight."""

from escarmouche.core.library.library import carried_status, member_of


def in_next_fight(play, fight, name):
    who, session = fight.who(name), fight.session
    member = {**member_of(who), "status": carried_status(session.ruleset, session.fight, who)}
    return play(fight.session.ruleset, member)


def test_in_skeranan_he_keeps_his_wounds_and_gets_his_breath_back(play, skeranan):
    fight = skeranan()("harm", targets=["Hero"], amount=12)("set", "Hero", values={"breath": 1})
    hero = in_next_fight(play, fight, "Hero")["Hero"]
    assert (hero["wounds"][0]["severity"], hero["out"], hero["breath"]) == (12, True, 12)


def test_in_klaewyss_he_keeps_his_hit_points_and_is_out_only_without_any(play, klaewyss):
    fight = klaewyss()("set", "A", values={"hp": 5, "out": True})("set", "B", values={"hp": 0})
    found = [in_next_fight(play, fight, name)[name] for name in "AB"]
    assert [(who["hp"], who["out"]) for who in found] == [(5, False), (0, True)]


def test_in_cops_he_keeps_his_hit_points_and_spent_points_but_not_a_stun(play, cops):
    fight = cops({"seniority": 3})("set", "Vega", values={"hp": 5, "seniority": 1, "stunned": True})
    vega = in_next_fight(play, fight, "Vega")["Vega"]
    assert (vega["hp"], vega["seniority"], vega["stunned"], vega["out"]) == (5, 1, False, False)


def test_in_cops_one_who_was_bleeding_is_out_and_stabilised(play, cops):
    vega = in_next_fight(play, cops()("set", "Vega", values={"hp": -2}), "Vega")["Vega"]
    assert (vega["hp"], vega["out"], vega["stabilised"]) == (-2, True, True)
