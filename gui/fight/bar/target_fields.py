"""What the fields that follow the cards make of the selection."""

from collections.abc import Mapping
from typing import Any

from escarmouche.core.fight.offers import Field


def divided(
    total: int, least: int, selection: tuple[str, ...], typed: Mapping[str, Any]
) -> dict[str, Any]:
    """Keep the typed shares and divide the rest evenly. The first targets get the remainder."""
    left = total - sum(typed[w] for w in selection if isinstance(typed.get(w), int))
    free = [who for who in selection if who not in typed]
    each, odd = divmod(left, len(free) or 1)
    shared = {who: max(least, each + (rank < odd)) for rank, who in enumerate(free)}
    return {who: typed.get(who, shared.get(who)) for who in selection}


def sets_selection(field: Field) -> bool:
    """Say whether the field proposes a foe, or else drops the one that was proposed."""
    return field.kind in ("target", "shares") or field.aims or (field.friendly and field.optional)


def lacks(field: Field, values: Mapping[str, Any]) -> bool:
    return field.follows_cards and not field.optional and not values[field.name]
