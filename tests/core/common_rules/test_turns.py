"""Turn order, durations, undo and names, which the core gives to every game."""

import pytest

from escarmouche.core.storage.session import Session
from support.scripted import fighter, initiatives


@pytest.fixture
def fight(play, tmp_path):
    """A, B and C act in that order, and the first round is at its declaration."""
    cast = [fighter(name, max_breath=10) for name in "ABC"]
    return play("skeranan", *cast, path=tmp_path / "f.escarmouche").start(A=6, B=4, C=2)


def join(fight, name, face):
    fight("join", name=name, sheet={"max_breath": 9}, answers=initiatives(**{name: face}))


@pytest.mark.parametrize(("active", "following"), [("A", "B"), ("B", "C"), ("C", None)])
def test_removing_the_active_combatant_passes_the_turn(fight, active, following):
    fight("next", to=active)("leave", targets=[active])
    assert (fight.line["round"], fight.line["active"]) == (1, following)


def test_removing_someone_else_leaves_the_turn_where_it_is(fight):
    fight("next", to="B")("leave", targets=["A"])
    assert [fight.line["active"], *fight.turns(1)] == ["B", "C"]


def test_an_emptied_roster_can_be_refilled(fight):
    fight("leave", targets=["B", "C"])("next", to="A")("leave", targets=["A"])
    assert "Nobody can act" in fight.refused("next")
    join(fight, "D", 3)
    assert fight.turns(1) == ["D"]


def test_a_newcomer_acts_only_if_his_place_has_not_gone_by(fight):
    fight("next", to="B")
    join(fight, "Quick", 5)
    join(fight, "Slow", 3)
    assert fight.turns(7) == ["Slow", "C", None, None, "A", "Quick", "B"]


def test_editing_initiative_makes_nobody_skip_or_act_twice(fight):
    fight("next", to="B")("set", "A", values={"initiative": 0})(
        "set", "C", values={"initiative": 9}
    )
    assert fight.line["order"] == ["C", "B", "A"]
    assert fight.turns(6) == ["C", None, None, "C", "B", "A"]


def test_dragging_makes_nobody_skip_or_act_twice_and_expires_nothing(fight):
    fight("next", to="B")("condition", targets=["B"], name="Dazed", until="turn_start", anchor="A")
    fight("reorder", "A")("reorder", "C", before="B")
    assert fight.turns(2) == ["C", None]
    assert fight["B"]["conditions"] == ["Dazed"]


def test_ties_keep_their_order_after_reopening(play, tmp_path):
    path = tmp_path / "ties.escarmouche"
    tied = play("skeranan", *(fighter(n, max_breath=5) for n in "ZAM"), path=path).start(
        Z=3, A=3, M=3
    )
    tied.session.close()
    tied.session = Session.open(path)
    assert tied.line["order"] == ["Z", "A", "M"]


def test_those_who_are_out_are_skipped(fight):
    fight("set", "B", values={"out": True})
    assert fight.turns(3) == ["A", "C", None]
    assert "cannot become active" in fight.refused("next", to="B")


def test_a_duration_in_rounds_counts_the_round_under_way(fight):
    fight("condition", targets=["A"], name="Dazed", rounds=2)("next_round")
    assert fight["A"]["conditions"] == ["Dazed"]
    assert fight("next_round")["A"]["conditions"] == []


def test_a_duration_ticks_once_across_undo_and_redo(fight):
    fight("condition", targets=["A"], name="Dazed", rounds=2)("next_round")
    for _ in range(3):
        fight("undo")("redo")("undo")("next")
    assert fight["A"]["conditions"] == ["Dazed"]


def test_a_duration_until_the_start_of_a_turn(fight):
    fight("next", to="A")("condition", targets=["A"], name="Guard", until="turn_start")
    assert fight("next_round")["A"]["conditions"] == ["Guard"]
    assert fight("next")["A"]["conditions"] == []


def test_a_duration_until_the_end_of_the_next_turn_outlasts_the_current_one(fight):
    fight("next", to="A")("condition", targets=["C"], name="Marked", until="turn_end", anchor="A")
    assert fight("next")("next", to="A")["C"]["conditions"] == ["Marked"]
    assert fight("next")["C"]["conditions"] == []


@pytest.mark.parametrize("until", ["turn_start", "turn_end"])
@pytest.mark.parametrize(
    "step", [("leave", {"targets": ["B"]}), ("set", {"actor": "B", "values": {"out": True}})]
)
def test_a_duration_ends_even_when_its_anchor_is_out_or_gone(fight, until, step):
    fight("condition", targets=["A"], name="Held", until=until, anchor="B")(step[0], **step[1])
    assert fight("next_round")["A"]["conditions"] == []


@pytest.mark.parametrize(
    ("do", "args"),
    [
        ("next_round", {}),
        ("leave", {"targets": ["A", "C"]}),
        ("options", {"values": {"roll_dice": 5}}),
        ("harm", {"targets": ["A", "B", "C"], "amount": 20}),
        ("duplicate", {"targets": ["B"]}),
        ("end", {}),
    ],
)
def test_one_undo_restores_everything(fight, do, args):
    fight("condition", targets=["A"], name="Dazed", rounds=1)("next", to="C")("next")
    before = fight.session.fight.copy()
    after = fight(do, **args).session.fight.copy()
    assert after != before
    assert fight("undo").session.fight == before
    assert fight("redo").session.fight == after


def test_redo_keeps_the_dice(fight):
    log = fight("next", to="A")("attack", "A", target="B").log
    assert fight("undo")("redo").log == log


def test_undoing_rounds_goes_back_to_each_beginning_and_no_further(fight):
    fight("next_round")("next", to="B")
    assert (fight("undo_round").line["round"], fight.line["active"]) == (2, None)
    assert fight("undo_round").line["round"] == 1
    assert "no earlier beginning" in fight.refused("undo_round")
    assert fight("redo_round")("redo_round").line["active"] == "B"
    assert "nothing to redo" in fight.refused("redo")


def test_acting_after_undo_keeps_the_abandoned_steps_in_the_file(fight):
    fight("note", text="first")("undo")("note", text="second")
    assert fight.log[-2:] == ["Round 1", "second"]
    assert len(fight.session.file.read_rows()) == 4


def test_an_ended_fight_takes_no_more_turns_until_resumed(fight):
    assert "over" in fight("end").refused("next")
    assert fight("resume").turns(1) == ["A"]


def test_no_number_is_given_out_twice(play, tmp_path):
    path = tmp_path / "gnolls.escarmouche"
    fight = play("skeranan", fighter("Gnoll 1", max_breath=5), path=path)
    fight("duplicate", targets=["Gnoll 1"])("duplicate", targets=["Gnoll 1"])
    fight("leave", targets=["Gnoll 3"])("edit", "Gnoll 2", name="Chief")
    fight.session.close()
    fight.session = Session.open(path)
    fight("duplicate", targets=["Gnoll 1"])
    assert list(fight.line["combatants"]) == ["Gnoll 1", "Chief", "Gnoll 4"]


def test_two_combatants_cannot_share_a_name(fight):
    assert "already taken" in fight.refused("edit", "A", name=" b ")


def test_renaming_rewrites_no_event_and_the_log_follows(fight):
    assert fight("edit", "A", name="Élève").log[0] == "Élève: initiative 6"


@pytest.mark.parametrize("name", ["<b>", "{0}", "{who}", "%s", "*x*", "=1+1"])
def test_a_name_stays_text_in_the_log(fight, name):
    assert fight("edit", "A", name=name).log[0] == f"{name}: initiative 6"


def test_a_third_side_can_be_made_mid_fight(fight):
    assert fight("edit", "B", side="City watch")["B"]["side"] == "City watch"
