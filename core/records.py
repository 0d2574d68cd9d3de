"""Dataclasses that are never changed, and that are quick to declare."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def record(cls: type[T], /) -> type[T]: ...
@overload
def record(
    *, eq: bool = True, kw_only: bool = False, slots: bool = False
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(
    cls: type[Any] | None = None, /, *, eq: bool = True, kw_only: bool = False, slots: bool = False
) -> Any:
    """Use in place of `@dataclass(frozen=True)`. It is mypy that refuses a change to a field.

    Python compiles six methods for each frozen dataclass, at every launch. Here it compiles only
    `__init__`, and the other methods are shared.
    """
    if cls is None:
        return partial(record, eq=eq, kw_only=kw_only, slots=slots)
    # Without a docstring, `dataclass` would take the time to write one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls = dataclass(repr=False, eq=False, kw_only=kw_only, slots=slots)(cls)
    methods = {"__repr__": _repr, **(_comparisons(cls) if eq else {})}
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _comparisons(cls: type[Any]) -> dict[str, Callable[..., Any]]:
    names = [each.name for each in fields(cls) if each.compare]
    values: Callable[[Any], object] = attrgetter(*names) if names else lambda self: ()

    def equal(self: object, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def hashed(self: object) -> int:
        return hash(values(self))

    return {"__eq__": equal, "__hash__": hashed}
