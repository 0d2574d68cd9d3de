"""Damage codes: each `d` takes a low die of the attack, and each `D` a high one."""

import re
from dataclasses import dataclass
from functools import lru_cache

from escarmouche.core.dice.expression import Die
from escarmouche.core.validation.models import shown
from escarmouche.core.words.messages import Refusal, say

MOST_LETTERS = 20

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-"})
_CODE = re.compile(rf"\s*([dD]{{1,{MOST_LETTERS}}})\s*(?:([+-])\s*([0-9]{{1,2}})\s*)?")


@dataclass(frozen=True)
class DamageCode:
    letters: str
    modifier: int

    def __str__(self) -> str:
        return f"{self.letters}{self.modifier:+}" if self.modifier else self.letters

    def mark(self, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """Mark the dice that the code takes, among those that are kept. No die counts twice."""
        kept = [index for index, die in enumerate(dice) if die.mark != "dropped"]
        ranked = sorted(kept, key=lambda index: dice[index].face)
        marked = list(dice)
        for index in ranked[: self.letters.count("d")]:
            marked[index] = Die(dice[index].sides, dice[index].face, "low")
        for index in ranked[max(0, len(ranked) - self.letters.count("D")) :]:
            marked[index] = Die(dice[index].sides, dice[index].face, "high")
        return tuple(marked)


@lru_cache(maxsize=256)
def parse_code(text: str) -> DamageCode:
    found = _CODE.match(text.translate(_PLAIN))
    if found is None or found.end() < len(text):
        position = found.end() + 1 if found else 1
        raise Refusal(say("skeranan.invalid.code", text=shown(text), position=position))
    return DamageCode(found[1], int(found[2] + found[3]) if found[2] else 0)
