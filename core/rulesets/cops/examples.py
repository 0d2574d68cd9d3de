"""How the rules page illustrates each formula of C.O.P.S."""

from escarmouche.core.rulesets.cops import formulas
from escarmouche.core.table.formulas import Slot
from escarmouche.core.table.stakes import Example

from . import shots
from .engagements import close_in
from .status import Fighter, Scene, contact_weapon


def example(fight: Scene, slot: Slot, who: Fighter, target: Fighter) -> Example:
    options = fight.options
    if slot is formulas.OUT:
        return Example(target, slot.fill(options, target))
    if slot is formulas.MELEE_POOL:
        filled = slot.fill(options, who, target, contact_weapon(who))
        return Example(who, filled, close_in.command(actor=who.id, targets=(target.id,)))
    weapon = shots.firearm(who)
    band = shots.range_band(weapon, who.status.last_distance)
    return Example(who, slot.fill(options, who, target, weapon, range_band=band))
