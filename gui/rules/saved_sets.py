"""The line of the rules page that saves rules for new fights, and switches between saved sets."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.library.rule_sets import RuleSets
from escarmouche.core.library.rules_file import (
    SUFFIX,
    RuleSet,
    read_rules,
    usual_options,
    write_rules,
)
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import NAME_LIMIT, tidy, validated_name
from escarmouche.core.words.messages import Refusal, say
from escarmouche.gui.look.look import Look
from escarmouche.gui.system import file_dialogs
from escarmouche.gui.system.settings import SettingsFile
from escarmouche.gui.widgets.controls import MenuButton, Paragraph, add_entry, line_edit, row


class SavedSets(QWidget):
    #: The GM has picked or imported these options, which are not applied yet.
    picked = Signal(object)

    def __init__(
        self,
        look: Look,
        ruleset: Ruleset,
        settings: SettingsFile,
        message: Paragraph,
        draft: Callable[[], BaseOptions | None],
    ) -> None:
        """`draft` gives the options on the page, or points at their fault and gives None."""
        super().__init__()
        words = self._words = look.words
        self._ruleset, self._settings, self._message, self._draft = (
            ruleset,
            settings,
            message,
            draft,
        )
        self._sets = RuleSets(ruleset)
        self._deleted: RuleSet | None = None
        #: The saved set that the page shows, which applying may replace without a word.
        self._source: str | None = None
        self.keep = QCheckBox(words("rule_sets.keep"))
        self.keep.setChecked(True)
        self.name = line_edit(look, words("rule_sets.name"))
        self.name.setMaxLength(NAME_LIMIT)
        self.name.setFixedWidth(look.px(180))
        self.keep.toggled.connect(self.name.setEnabled)
        self.menu = MenuButton(look, words("rule_sets.menu"), self._fill_menu)
        self.setLayout(row(look, self.keep, self.name, self.menu))

    def starting_options(self) -> BaseOptions:
        """Give the options that new fights start with."""
        with self._message.showing_refusals():
            if name := self._sets.name_in_use():
                return self._sets.load(name).options
        return usual_options(self._ruleset)

    def begin_with(self, options: BaseOptions) -> None:
        self.name_after(options)

    def wants(self, options: BaseOptions, *, is_news: bool) -> bool:
        """A fight that merely has the usual rules must not take the table's own from new fights."""
        return self.keep.isChecked() and (is_news or options != usual_options(self._ruleset))

    def name_after(self, options: BaseOptions, wanted: str = "") -> None:
        """Show the name of the saved set that has these options, or else a name that is free."""
        names: list[str] = []
        with suppress(Refusal):
            in_use = self._sets.name_in_use()
            names = sorted(self._sets.names(), key=lambda name: name != in_use)
        self._source = next((name for name in names if self._holds(name, options)), None)
        stem = wanted or self._words("rule_sets.default_name")
        free = (stem if n == 1 else f"{stem[: NAME_LIMIT - 5]} {n}" for n in count(1))
        self.name.setText(self._source or next(name for name in free if name not in names))

    def checked_name(self, options: BaseOptions) -> str | None:
        """Give the name to save under, or None for the usual rules. It replaces no other set."""
        if options == usual_options(self._ruleset):
            return None
        try:
            name = validated_name(self.name.text())
        except Refusal:
            raise Refusal(say("rule_sets.needs_name")) from None
        if name != self._source and name in self._names() and not self._holds(name, options):
            raise Refusal(say("rule_sets.name_taken", name=name))
        return name

    def remember(self, name: str | None, options: BaseOptions) -> str:
        """Make new fights start with these options, and return what to tell the GM."""
        if name:
            self._sets.save(RuleSet(name, options))
            self._source = name
        self._sets.use(name)
        return self._words("rule_sets.kept", name=name) if name else self._words("rule_sets.reset")

    def _names(self) -> list[str]:
        """List the saved sets. A library that cannot be read is reported when it is written to."""
        try:
            return self._sets.names()
        except Refusal:
            return []

    def _holds(self, name: str, options: BaseOptions) -> bool:
        try:
            return self._sets.load(name).options == options
        except Refusal:
            return False

    def _fill_menu(self, menu: QMenu) -> None:
        words, in_use = self._words, None
        with self._message.showing_refusals():
            in_use = self._sets.name_in_use()
        add_entry(menu, words("rule_sets.usual"), self._pick_usual, on=in_use is None)
        names = self._names()
        for name in names:
            add_entry(menu, name, partial(self._pick, name), on=name == in_use)
        menu.addSeparator()
        add_entry(menu, words("rule_sets.import"), self._import)
        add_entry(menu, words("rule_sets.export"), self._export)
        if names:
            deleting = menu.addMenu(words("rule_sets.delete"))
            for name in names:
                add_entry(deleting, name, partial(self._delete, name))
        if self._deleted and self._deleted.name not in names:
            text = words("rule_sets.restore", name=self._deleted.name)
            add_entry(menu, text, partial(self._restore, self._deleted))

    def _pick_usual(self) -> None:
        self.name_after(options := usual_options(self._ruleset))
        self._offer(RuleSet(self._words("rule_sets.usual"), options))

    def _pick(self, name: str) -> None:
        with self._message.showing_refusals():
            rules = self._sets.load(name)
            self._source = name
            self.name.setText(name)
            self._offer(rules)

    def _import(self) -> None:
        words, folder = self._words, file_dialogs.last_folder(self._settings)
        kinds = file_dialogs.file_filter(words, SUFFIX)
        if path := file_dialogs.to_open(self, words, words("rule_sets.import"), kinds, folder):
            with self._message.showing_refusals():
                rules = read_rules(self._ruleset, path)
                self.name_after(rules.options, rules.name)
                self._offer(rules)

    def _offer(self, rules: RuleSet) -> None:
        self.picked.emit(rules.options)
        self._message.show_text(self._words("rule_sets.picked", name=rules.name), "accent")

    def _export(self) -> None:
        if (options := self._draft()) is None:
            return
        words = self._words
        with self._message.showing_refusals():
            name = validated_name(tidy(self.name.text()) or words("rule_sets.default_name"))
            if path := file_dialogs.to_save(self, words, self._settings, name, SUFFIX):
                write_rules(self._ruleset, RuleSet(name, options), path)
                self._message.show_text(words("rule_sets.exported", path=str(path)), "good")

    def _delete(self, name: str) -> None:
        self._deleted = None
        with suppress(Refusal):
            self._deleted = self._sets.load(name)
        with self._message.showing_refusals():
            key = "deleted_in_use" if name == self._sets.name_in_use() else "deleted"
            self._sets.delete(name)
            self._message.show_text(self._words(f"rule_sets.{key}", name=name), "good")

    def _restore(self, rules: RuleSet) -> None:
        with self._message.showing_refusals():
            self._sets.save(rules)
            self._pick(rules.name)
