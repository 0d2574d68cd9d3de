"""The library of each game, opened on first use to keep the launch short."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from escarmouche.core.rulesets import RULESETS
from escarmouche.core.table.formulas import Fields
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.messages import Refusal, say
from escarmouche.gui.widgets.context import Context

if TYPE_CHECKING:
    from escarmouche.core.library.crowd import Index
    from escarmouche.core.library.library import Library


class Libraries:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._libraries: dict[tuple[str, str], Library] = {}
        self._index: tuple[object, Index] | None = None

    @property
    def game(self) -> Ruleset:
        """The game of the open fight, or else the one last played."""
        context = self._context
        last = (game for game in RULESETS if game.id == context.settings.now.game)
        return context.controller.ruleset if context.controller else next(last, RULESETS[0])

    def library(self, game: Ruleset) -> "Library":
        from escarmouche.core.library.library import Library

        words = self._context.look.words
        library = self._libraries.setdefault((game.id, words.language), Library(game, words))
        library.entries()
        if library.trouble:
            self._context.notice.tell(library.trouble)
            library.trouble = None
        return library

    @contextmanager
    def starting(self, game: Ruleset, *, tell_name: bool = True) -> Iterator[Mapping[str, Any]]:
        """Give the options of a new fight. Once the block has begun it, say whose rules it has."""
        from escarmouche.core.library.rule_sets import RuleSets

        sets, options, name, trouble = RuleSets(game), game.window_options, None, None
        try:
            if name := sets.name_in_use():
                options = sets.load(name).options.model_dump(mode="json")
        except Refusal as refusal:
            trouble = say("rule_sets.unreadable", reason=refusal.message)
        yield options
        notice = self._context.notice
        if trouble:
            notice.tell(trouble)
        elif name and tell_name and notice.isHidden():
            notice.tell(say("rule_sets.started", name=name), good=True)

    def fields(self, game: Ruleset) -> Fields:
        """List the table's extra fields: those of the open fight, or else of its saved rules."""
        from escarmouche.core.library.rule_sets import RuleSets

        controller, sets = self._context.controller, RuleSets(game)
        if controller and controller.ruleset is game:
            return tuple(controller.fight.options.fields)
        with suppress(Refusal):
            if name := sets.name_in_use():
                return sets.load(name).options.fields
        return ()

    def index(self, game: Ruleset) -> "Index":
        """Return the index of names. It has the starter sheets' names in both languages."""
        from escarmouche.core.library.crowd import Index

        library = self.library(game)
        entries = library.entries()
        if self._index is None or self._index[0] is not entries:
            self._index = entries, Index(entries, library.foreign_starters())
        return self._index[1]
