"""The games. Adding one takes a folder here, its catalogues, and a line in this tuple."""

from escarmouche.core.rulesets.cops import COPS
from escarmouche.core.rulesets.custom import CUSTOM
from escarmouche.core.rulesets.klaewyss import KLAEWYSS
from escarmouche.core.rulesets.skeranan import SKERANAN
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import unknown

RULESETS: tuple[Ruleset, ...] = (SKERANAN, KLAEWYSS, COPS, CUSTOM)


def find_ruleset(name: str) -> Ruleset | None:
    return next((ruleset for ruleset in RULESETS if ruleset.id == name), None)


def ruleset_named(name: str) -> Ruleset:
    if ruleset := find_ruleset(name):
        return ruleset
    known = (ruleset.id for ruleset in RULESETS)
    raise unknown("refused.unknown_game", name, known).under("ruleset")
