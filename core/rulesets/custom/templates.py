"""What a game of one's own can start from. They are generic, and copy no published game."""

from collections.abc import Mapping
from typing import Any

from escarmouche.core.records import record


@record
class Template:
    #: The default of each field, by name.
    fields: Mapping[str, int]
    #: The usual formula of each slot, by name.
    formulas: Mapping[str, str]
    options: Mapping[str, Any]

    def field_list(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "default": default, "on_card": name != "initiative_bonus"}
            for name, default in self.fields.items()
        ]


_SHARED = {
    "initiative": "1d20 + @initiative_bonus",
    "actions": "1",
    "damage": "@weapon.damage",
    "out": "@hp <= 0",
}
_ROLL_UNDER = {"compare": "at_most", "critical": None, "fumble": None, "defence": "once_a_round"}

TEMPLATES = {
    "d20": Template(
        {"armour_class": 10, "initiative_bonus": 0},
        {
            **_SHARED,
            "attack": "1d20 + @weapon.bonus",
            "goal": "@target.armour_class",
            "parry": "1d20",
            "parry_goal": "@attack_roll + 1",
            "absorbed": "0",
        },
        {"compare": "at_least", "critical": 20, "fumble": 1, "defence": "never"},
    ),
    "d20_under": Template(
        {"attack": 0, "parry": 0, "armour": 0, "initiative_bonus": 0},
        {
            **_SHARED,
            "attack": "1d20",
            "goal": "@attack",
            "parry": "1d20",
            "parry_goal": "@parry",
            "absorbed": "@armour",
        },
        _ROLL_UNDER,
    ),
    "d100": Template(
        {"dodge": 0, "armour": 0, "initiative_bonus": 0},
        {
            **_SHARED,
            "attack": "1d100",
            "goal": "@weapon.skill",
            "parry": "1d100",
            "parry_goal": "@dodge",
            "absorbed": "@armour",
        },
        _ROLL_UNDER,
    ),
}
