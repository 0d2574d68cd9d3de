"""Damage codes: each `d` takes a low die of the attack, and each `D` a high one."""

import re
from functools import lru_cache

from escarmouche.core.dice.expression import Die, Mark
from escarmouche.core.records import record
from escarmouche.core.validation.models import shown
from escarmouche.core.words.messages import Refusal, say

MOST_LETTERS = 20

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-"})
_CODE = re.compile(rf"\s*([dD]{{1,{MOST_LETTERS}}})\s*(?:([+-])\s*([0-9]{{1,2}})\s*)?")


@record
class DamageCode:
    letters: str
    modifier: int

    def __str__(self) -> str:
        return f"{self.letters}{self.modifier:+}" if self.modifier else self.letters

    def taken(self, dice: tuple[Die, ...]) -> dict[int, Mark]:
        """Pick the dice that the code takes, by place, among those kept. No die counts twice."""
        ranked = sorted([(die.face, at) for at, die in enumerate(dice) if die.mark != "dropped"])
        taken: dict[int, Mark] = {}
        for _, at in ranked[: self.letters.count("d")]:
            taken[at] = "low"
        for _, at in ranked[max(0, len(ranked) - self.letters.count("D")) :]:
            taken[at] = "high"
        return taken


@lru_cache(maxsize=256)
def parse_code(text: str) -> DamageCode:
    found = _CODE.match(text.translate(_PLAIN))
    if found is None or found.end() < len(text):
        position = found.end() + 1 if found else 1
        raise Refusal(say("skeranan.invalid.code", text=shown(text), position=position))
    return DamageCode(found[1], int(found[2] + found[3]) if found[2] else 0)
