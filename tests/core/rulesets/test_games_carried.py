"""In each game, what a character takes into another fight, and what a rest gives back."""

from escarmouche.core.common_rules.party import as_member


def in_next_fight(play, fight, name):
    session = fight.session
    return play(session.ruleset, as_member(session.ruleset, session.fight, fight.who(name)))


def test_in_skeranan_he_keeps_his_wounds_and_his_spent_breath(play, skeranan):
    fight = skeranan()("harm", targets=["Hero"], amount=12)("set", "Hero", values={"breath": 1})
    hero = in_next_fight(play, fight, "Hero")["Hero"]
    assert (hero["wounds"][0]["severity"], hero["out"], hero["breath"]) == (12, True, 1)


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


def test_in_skeranan_a_short_rest_gives_breath_back_and_a_full_one_heals(skeranan):
    fight = skeranan()("harm", targets=["Hero"], amount=3)("set", "Hero", values={"breath": 1})
    hero = fight("end")("rest")["Hero"]
    assert (hero["breath"], [wound["severity"] for wound in hero["wounds"]]) == (12, [3])
    assert fight("rest", kind="full")["Hero"]["wounds"] == []


def test_in_klaewyss_only_a_full_rest_heals_and_gets_him_up(klaewyss):
    fight = klaewyss()("set", "Hero", values={"hp": 0})("end")
    assert (fight("rest")["Hero"]["hp"], fight["Hero"]["out"]) == (0, True)
    assert (fight("rest", kind="full")["Hero"]["hp"], fight["Hero"]["out"]) == (20, False)


def test_in_cops_shots_stay_fired_until_a_rest_and_points_stay_spent(play, cops):
    fight = cops({"seniority": 3})("set", "Vega", values={"hp": 5, "seniority": 1})
    fight("shoot", "Vega", target="Ace", distance=5, force=True)
    fired = fight.who("Vega").status.fired
    following = in_next_fight(play, fight, "Vega")
    assert fired and following.who("Vega").status.fired == fired
    assert (following("rest").who("Vega").status.fired, following["Vega"]["hp"]) == ((), 5)
    vega = following("rest", kind="full")["Vega"]
    assert (vega["hp"], vega["seniority"]) == (29, 1)
