"""The GM's corrections to a Skeranan status, and what follows from them."""

from typing import Annotated

from pydantic import Field

from escarmouche.core.common_rules.hit_points import follow_maximum
from escarmouche.core.fight.state import Fate
from escarmouche.core.rulesets.skeranan import formulas
from escarmouche.core.table.ruleset import Correction
from escarmouche.core.validation.models import Amount, Figure, Model, Score
from escarmouche.core.words.messages import say

from . import rounds, wounds
from .defence import melee_defence
from .sheet import Sheet, wound_name
from .status import Fighter, Table, Wound, change


class Correctable(Model):
    """The status as the GM sees it. `defence` is worked out, not stored."""

    breath: Amount
    defence: Figure
    active_defence: Figure | None
    wounds: Annotated[tuple[Wound, ...], Field(max_length=10_000)]
    initiative: Figure | None
    actions_left: Score
    helped: Figure
    prone: bool
    cover: bool
    out: bool
    fate: Fate | None


def after_correction(table: Table, who: Fighter, correction: Correction[Correctable]) -> None:
    wanted, names = correction.after, correction.names
    if "out" in names and not wanted.out:
        change(table, who, fate=None)
    elif "fate" in names:
        change(table, who, out=wanted.fate is not None or "out" in names)
    if "defence" in names:
        gap = wanted.defence - melee_defence(table.options, who).total
        change(table, who, defence_correction=who.status.defence_correction + gap)
    if "initiative" in names:
        rounds.INITIATIVE.follow_correction(table, who, correction.before.initiative)
    if "wounds" in names and "out" not in names and "fate" not in names:
        wounds.review(table, who)
    elif "breath" in names and "out" not in names and "fate" not in names:
        wounds.review_breath(table, who)


def amend_wound(table: Table, who: Fighter, index: int, severity: int | None) -> None:
    track = list(who.status.wounds)
    old = track.pop(index)
    kind = wound_name(old.type)
    if severity is None:
        detail = say("skeranan.detail.wound_removed", type=kind, severity=old.severity)
    else:
        track.insert(index, old.patched({"severity": severity}))
        detail = say("change.from_to", field=kind, old=old.severity, new=severity)
    change(table, who, wounds=tuple(track))
    table.note(say("log.corrected", who=who.ref), detail, style="gm")
    wounds.review(table, who)


def after_edit(table: Table, who: Fighter, before: Sheet) -> None:
    """Breath follows its maximum, and a new wound limit applies at once."""
    follow_maximum(table, who, "breath", before.max_breath, who.sheet.max_breath)
    if who.sheet.wound_limit != before.wound_limit or formulas.OUT.is_changed(table.options):
        wounds.review(table, who)
