"""The kinds of harm and of healing that a game has, such as zones or types of wound."""

from escarmouche.core.fight.offers import Option
from escarmouche.core.fight.table_rules import Ability, ConditionTerms
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.messages import Refusal, say


def require_heal_kind(ruleset: Ruleset, kind: str) -> None:
    _require_among(ruleset.display.heal_kinds, kind)


def require_kind(ruleset: Ruleset, effect: Ability | ConditionTerms) -> None:
    """Refuse an ability or a condition whose kind the game would refuse in play."""
    display = ruleset.display
    if effect.heal:
        require_heal_kind(ruleset, effect.kind)
    elif effect.harm and display.harm_kinds and not display.free_harm_kind:
        _require_among((*display.harm_kinds, *display.ability_harm_kinds), effect.kind)


def _require_among(options: tuple[Option, ...], kind: str) -> None:
    kinds = tuple(option.value for option in options)
    if kind and kind not in kinds:
        raise Refusal(say("invalid.choice", value=kind, choices=kinds), field=("kind",))
