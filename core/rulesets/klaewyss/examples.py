"""How the rules page illustrates each of Klaewyss's formulas."""

from escarmouche.core.rulesets.klaewyss import formulas
from escarmouche.core.table.formulas import Slot
from escarmouche.core.table.stakes import Example
from escarmouche.core.words.messages import Term

from . import arms
from .defence import attack_formula, parry_formula, stat_term
from .status import Fighter, Scene


def example(fight: Scene, slot: Slot, who: Fighter, target: Fighter) -> Example:
    options, weapon = fight.options, arms.ready_weapon(fight, who)
    stat = arms.better_stat(who) if weapon.stat == "either" else weapon.stat
    if slot is formulas.HIT:
        return Example(who, attack_formula(options, who, weapon, stat))
    if slot is formulas.PARRY:
        return Example(target, parry_formula(options, target, stat))
    if slot is formulas.DAMAGE:
        share = Term(arms.most_attacks(fight, who, weapon))
        given = {"stat": stat_term(who, stat), "share": share}
        return Example(who, slot.fill(options, who, target, weapon, **given))
    subject = target if slot in (formulas.ABSORBED, formulas.OUT) else who
    return Example(subject, slot.fill(options, subject))
