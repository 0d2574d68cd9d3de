"""Joining, leaving, copying and editing combatants."""

from typing import Any

from escarmouche.core import turns
from escarmouche.core.actions.changes import note_changes, revised, worded
from escarmouche.core.commands import ActorForm, Form, TargetsForm
from escarmouche.core.display import side_name
from escarmouche.core.events import Joined, Left
from escarmouche.core.messages import Refusal, Who, say
from escarmouche.core.names import next_name
from escarmouche.core.ruleset import Action
from escarmouche.core.state import FOES, PARTY, AnyCombatant, Profile
from escarmouche.core.table import AnyTable
from escarmouche.core.validation import Model, Name, find_named, validated

COMBATANT_LIMIT = 500


class Join(Form):
    """`player` is on by default for the party, and `real_dice` follows `player`."""

    name: Name
    sheet: dict[str, Any]
    side: Name = FOES
    player: bool | None = None
    real_dice: bool | None = None
    hidden: bool = False


def join(table: AnyTable, form: Join) -> None:
    _require_free_name(table, form.name)
    try:
        sheet = table.ruleset.complete(validated(table.ruleset.sheet, form.sheet), form.side)
    except Refusal as refusal:
        raise refusal.under("sheet") from None
    player = form.side == PARTY if form.player is None else form.player
    real_dice = player if form.real_dice is None else form.real_dice
    profile = Profile(
        name=form.name, side=form.side, player=player, real_dice=real_dice, hidden=form.hidden
    )
    table.label = say("step.join", name=form.name)
    _enter(table, profile, sheet)


def duplicate(table: AnyTable, form: TargetsForm) -> None:
    """A copy has the same sheet and side, the next number, and no wounds or conditions."""
    for original in map(table.fight.__getitem__, form.targets):
        name = next_name(table.fight, original.name)
        _enter(table, original.profile.patched({"name": name, "conditions": ()}), original.sheet)


def leave(table: AnyTable, form: TargetsForm) -> None:
    fight = table.fight
    had_the_turn = fight.turn.active in form.targets
    if had_the_turn:
        turns.close_turn(table)
    for who in form.targets:
        table.note(say("log.left", who=Who(who)), style="gm")
        table.record(Left(who))
    table.change_turn(
        order=tuple(who for who in fight.turn.order if who in fight.combatants),
        acted=tuple(who for who in fight.turn.acted if who in fight.combatants),
        group=tuple(who for who in fight.turn.group if who in fight.combatants),
    )
    table.label = say("step.leave", names=tuple(fight.name_of(who) for who in form.targets))
    if had_the_turn and fight.running and fight.standing:
        table.ruleset.advance(table)


class EditCombatant(ActorForm):
    """What is left out stays as it is, in the sheet too."""

    name: Name | None = None
    side: Name | None = None
    player: bool | None = None
    real_dice: bool | None = None
    hidden: bool | None = None
    sheet: dict[str, Any] | None = None


def edit(table: AnyTable, form: EditCombatant) -> None:
    who = table.fight[form.actor]
    before = who.profile
    if form.name is not None and form.name != before.name:
        _require_free_name(table, form.name, but=who)
        table.change_part(who, "profile", name=form.name)
        table.note(say("log.renamed", old=before.name, new=form.name), style="gm")
    if form.side is not None and form.side != before.side:
        table.change_part(who, "profile", side=form.side)
        table.note(say("log.side", who=who.ref, side=side_name(form.side)), style="gm")
    given = {"player": form.player, "real_dice": form.real_dice, "hidden": form.hidden}
    flags = {name: on for name, on in given.items() if on not in (None, getattr(before, name))}
    if flags:
        table.change_part(who, "profile", **flags)
        headline = say("log.edited", who=who.ref)
        table.note(headline, *worded("profile", who.profile, flags), style="gm")
    if form.sheet is not None:
        _edit_sheet(table, who, form.sheet)


def _edit_sheet(table: AnyTable, who: AnyCombatant, values: dict[str, Any]) -> None:
    ruleset, before = table.ruleset, who.sheet
    after = ruleset.complete(revised(before, values, "sheet"), who.profile.side)
    table.change_part(who, "sheet", **dict(after))
    note_changes(table, say("log.edited", who=who.ref), f"{ruleset.id}.sheet", before, after)
    ruleset.refit(table, who, before)


def _enter(table: AnyTable, profile: Profile, sheet: Model) -> None:
    if len(table.fight.combatants) >= COMBATANT_LIMIT:
        raise Refusal(say("refused.too_many_combatants", limit=COMBATANT_LIMIT))
    who = table.fight.new_id()
    parts = profile, sheet, table.ruleset.new_status(sheet)
    profile_values, sheet_values, status_values = (p.model_dump(mode="json") for p in parts)
    table.record(Joined(who, profile_values, sheet_values, status_values))
    if table.fight.turn.round:
        table.note(say("log.joined", who=Who(who), side=side_name(profile.side)), style="gm")


def _require_free_name(table: AnyTable, name: str, but: AnyCombatant | None = None) -> None:
    if find_named((who for who in table.fight.combatants.values() if who is not but), name):
        raise Refusal(say("invalid.name_taken", name=name), field=("name",))


ACTIONS = {
    "join": Action(Join, join),
    "duplicate": Action(TargetsForm, duplicate),
    "leave": Action(TargetsForm, leave),
    "edit": Action(EditCombatant, edit),
}
