"""How the rules page illustrates each of Skeranan's formulas."""

from escarmouche.core.rulesets.skeranan import formulas
from escarmouche.core.table.formulas import Slot
from escarmouche.core.table.stakes import Example
from escarmouche.core.words.messages import Term

from . import rolls
from .actions import defend
from .sheet import WEAPONS, term
from .status import Fighter, Scene


def example(fight: Scene, slot: Slot, who: Fighter, target: Fighter) -> Example:
    options, weapon = fight.options, WEAPONS.used_by(who)
    dice = Term(options.roll_dice)
    if slot is formulas.ATTACK:
        career = rolls.career(who, weapon)
        return Example(who, slot.fill(options, who, target, weapon, dice=dice, career=career))
    if slot is formulas.DEFEND:
        career = rolls.career(target, None)
        filled = slot.fill(options, target, dice=dice, score=career, career=career)
        return Example(target, filled, defend.command_from({"actor": target.id}))
    if slot is formulas.ABSORBED:
        armour = term("armour", target.sheet.armour_against(weapon.wound))
        return Example(target, slot.fill(options, target, armour=armour))
    subject = target if slot is formulas.OUT else who
    return Example(subject, slot.fill(options, subject))
