"""Names of combatants: numbered copies, and a name typed with its one number."""

import re
from functools import lru_cache

from escarmouche.core.fight.state import AnyFight
from escarmouche.core.validation.models import NAME_LIMIT, tidy

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


def split_number(text: str) -> tuple[str, int | None]:
    """`aubergiste 10` gives the name and 10."""
    text = tidy(text)
    found = _NUMBERED.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, None)


def next_name(fight: AnyFight, name: str) -> str:
    """Add a number that nobody in this fight has had, even one who left or was renamed."""
    stem = split_number(name)[0][: NAME_LIMIT - 11].rstrip()
    wanted = stem.casefold()
    numbers = [number for other, number in map(_as_a_copy, fight.names_used) if other == wanted]
    return f"{stem} {max(numbers, default=0) + 1}"


@lru_cache(maxsize=2048)
def _as_a_copy(name: str) -> tuple[str, int]:
    """Give a name's stem, without case, and its number. Each newcomer asks this of every name."""
    stem, number = split_number(name)
    return stem.casefold(), number or 1


def free_name(fight: AnyFight, name: str) -> str:
    """Keep the name if nobody in this fight has had it, and else add the next number."""
    taken = any(used.casefold() == name.casefold() for used in fight.names_used)
    return next_name(fight, name) if taken else name
