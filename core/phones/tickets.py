"""The ids by which a phone answers. Each serves once, so a late or repeated answer fits none."""

import secrets
from collections.abc import Callable, Collection, Hashable


def random_id() -> str:
    """Make an id that says nothing. A count of steps would tell of the GM's secret ones."""
    return secrets.token_urlsafe(9)


class Tickets:
    """The ids of what is now asked of each seat."""

    def __init__(self, new_id: Callable[[], str] = random_id) -> None:
        self._new_id = new_id
        self._by_seat: dict[str, dict[Hashable, str]] = {}

    def issue(self, token: str, asked: Collection[Hashable]) -> dict[Hashable, str]:
        """Give each thing an id. What was already asked keeps its id; the rest lose theirs."""
        known = self._by_seat.get(token, {})
        self._by_seat[token] = {each: known.get(each) or self._new_id() for each in asked}
        return self._by_seat[token]

    def spend(self, token: str, ticket: str) -> None:
        known = self._by_seat[token]
        self._by_seat[token] = {each: given for each, given in known.items() if given != ticket}
