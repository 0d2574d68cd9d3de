"""The rolls that count towards luck: every pool, by its successes."""

from collections.abc import Iterator

from escarmouche.core.fight.events import Event, Noted
from escarmouche.core.table.luck import Attempt, rolls_named
from escarmouche.core.words.messages import Message, Sum, Text, Who

from .pools import MOST_DICE, dice_of

_POOLS = ("cops.detail.roll", "cops.detail.told", "cops.detail.no_dice")
_abilities = rolls_named()


def attempts(event: Event) -> Iterator[Attempt]:
    """Read pools from the log line, since a stored roll does not hold the skill to reach."""
    yield from _abilities(event)
    if not (isinstance(event, Noted) and event.throws):
        return
    pools = filter(None, map(_pool_in, event.details))
    for throw, pool in zip(event.throws, pools, strict=False):
        match throw.caption, pool.args:
            case Who(who), {"pool": Sum() as size, "skill": int(skill), "successes": Sum() as got}:
                # The first term is the dice. The others are Ancienneté and the GM's gift.
                dice = dice_of(min(size.total, MOST_DICE), skill)
                yield Attempt(who, dice, got.terms[0].value)


def _pool_in(detail: Text) -> Message | None:
    """Find the pool that a detail tells of, alone or after a name."""
    if isinstance(detail, Message) and detail.key == "change.value":
        detail = detail.args.get("value", "")
    return detail if isinstance(detail, Message) and detail.key in _POOLS else None
