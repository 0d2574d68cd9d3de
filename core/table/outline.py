"""The order in which a table describes a game of its own, and what follows from its choices."""

from collections.abc import Callable, Mapping
from typing import Any

from escarmouche.core.records import record
from escarmouche.core.table.formulas import Slot
from escarmouche.core.words.messages import Message

#: A formula, or the name of an option.
Part = Slot | str


@record(kw_only=True)
class Outline:
    """Each function is given the options. The catalogue titles a topic `{game}.topic.{name}`."""

    #: The parts of each topic, from top to bottom. The name and the fields come before them all.
    topics: Mapping[str, tuple[Part, ...]]
    #: The option that renames the sheet's main field.
    main_name: str
    #: Whether a part has any effect. One that has none is hidden.
    is_used: Callable[[Any, Part], bool]
    #: Values of options that suit the formulas. They hold until the GM types his own.
    suggested: Callable[[Any], Mapping[str, Any]]
    #: What to tell the GM under a part, if anything.
    remark: Callable[[Any, Part], Message | None]
