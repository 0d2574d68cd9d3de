"""The sums that rules compare. Their breakdown is built only when somebody reads it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from escarmouche.core.words.messages import Sum, Term, say


class Summed(Protocol):
    """A roll, a total or a formula's result: a number that can be broken down."""

    @property
    def total(self) -> int: ...

    @property
    def terms(self) -> tuple[Term, ...]: ...


class Total:
    """A sum of named terms, rolls and other totals."""

    __slots__ = ("_parts", "total")

    def __init__(self, *parts: Term | Summed) -> None:
        self._parts = parts
        total = 0
        for part in parts:
            total += part.value if isinstance(part, Term) else part.total
        self.total: int = total

    @property
    def terms(self) -> tuple[Term, ...]:
        """Its terms, without those worth nothing unless all are."""
        terms: list[Term] = []
        for part in self._parts:
            terms += [part] if isinstance(part, Term) else part.terms
        return tuple([term for term in terms if term.value] or terms[:1])

    @property
    def breakdown(self) -> Sum:
        return Sum(self.terms)


def term_maker(game: str) -> Callable[[str, int], Term]:
    """Make the function that labels a number with the catalogue's `{game}.term.{name}`."""

    @lru_cache(maxsize=1024)
    def term(name: str, value: int) -> Term:
        return Term(value, say(f"{game}.term.{name}"))

    return term
