"""A campaign's page: its party as it stands, its fights in order, and those that are prepared."""

from functools import partial
from itertools import dropwhile
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.core.library.campaign_summary import FightSummary, health_of
from escarmouche.core.library.campaigns import Campaign, is_listed
from escarmouche.core.reports.blocks import moment_of
from escarmouche.core.words.messages import Refusal
from escarmouche.gui.campaign.actions import CampaignActions
from escarmouche.gui.campaign.party import PartyList
from escarmouche.gui.campaign.reader import FightReader, Found
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.controls import (
    ENTER_KEYS,
    Button,
    Label,
    MenuButton,
    Panel,
    Paragraph,
    add_entry,
    append,
    column,
    row,
)
from escarmouche.gui.widgets.text_list import TextList, TextRow

#: While fights are read, the lists are worded again this often, and not for each fight.
_REFRESH_MS = 200


class CampaignPage(QWidget):
    """The fights are read one at a time between the window's events, the latest first."""

    def __init__(self, look: Look, campaign: Campaign, actions: CampaignActions) -> None:
        super().__init__()
        self._look, self._campaign, self._actions = look, campaign, actions
        self._words = words = look.words.for_game(campaign.ruleset.id)
        self._begun, self._waiting = campaign.fights(), campaign.prepared()
        self._read: Found = {}
        self.unread = [*self._begun[-1:], *self._waiting, *reversed(self._begun[:-1])]
        self.back = Button(look, words("command.home"), icon="left", kind="flat")
        self.name = Label(look, campaign.name, size=24, bold=True)
        self.rename = Button(look, words("campaign.rename"), actions.rename, kind="flat")
        remove = partial(actions.remove, campaign.folder, campaign.name)
        self.remove = Button(look, words("removal.command"), remove, kind="flat")
        # One that was opened from elsewhere, such as a USB stick, is not ours to move.
        self.remove.setEnabled(is_listed(campaign.folder))
        self.report = Button(look, words("campaign.report"), actions.report)
        self.export = MenuButton(look, words("header.export"), self._fill_exports)
        self.prepare = Button(look, words("command.prepare_fight"), actions.prepare, icon="plus")
        self.next = Button(look, words("command.next_fight"), actions.next_fight, kind="primary")
        self.take_out = MenuButton(look, words("campaign.take_out"), self._fill_removable)
        self.take_out.setEnabled(bool(campaign.removable()))
        self.warning = Paragraph(look, "", "bad")
        self.party = PartyList(look)
        self.fights = TextList(look, words("campaign.fights"), tall=True)
        self.prepared = TextList(look, words("campaign.prepared"), tall=True)
        self.prepared.hint = words("campaign.none_prepared")
        self.fights.clicked.connect(partial(self._open, self._begun))
        self.prepared.clicked.connect(partial(self._open, self._waiting))
        self._lay_out()
        self._show()
        self.fights.choose(len(self._begun) - 1)
        if not self._begun:
            self.warning.show_text(words("campaign.no_fight"))
        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self._show)
        self._reader = FightReader(self)
        self._reader.progressed.connect(self._take_read)
        self._reader.read(campaign, self.unread)

    def take_focus(self) -> None:
        self.fights.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.back.click()
        elif event.key() in ENTER_KEYS and self.prepared.hasFocus():
            self._open(self._waiting, self.prepared.currentIndex())
        elif event.key() in ENTER_KEYS:
            self._open(self._begun, self.fights.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, paths: list[Path], index: QModelIndex) -> None:
        if index.isValid():
            self._actions.open_requested.emit(paths[index.row()])

    def _fill_exports(self, menu: QMenu) -> None:
        add_entry(menu, self._words("campaign.export"), self._actions.export)
        add_entry(menu, self._words("campaign.show_folder"), self._actions.show_folder)

    def _fill_removable(self, menu: QMenu) -> None:
        for path in self._campaign.removable():
            title, _ = self._describe(path, begun=False)
            key = "campaign.prepared_entry" if path in self._waiting else "campaign.latest_entry"
            label = self._words(key, title=title)
            add_entry(menu, label, partial(self._actions.take_out, path, title))

    def _take_read(self) -> None:
        is_first, self._read = not self._read, self._reader.found
        self.unread = list(dropwhile(self._read.__contains__, self.unread))
        if is_first and self._begun:
            self._show_party(self._read[self._begun[-1]])
        if is_first or not self.unread:
            self._show()
        elif not self._refresh.isActive():
            self._refresh.start()

    def _show_party(self, latest: FightSummary | Refusal) -> None:
        if isinstance(latest, Refusal):
            return
        self.party.hint = self._words("campaign.no_party")
        try:
            self.party.present(health_of(self._campaign.ruleset, latest.leaves, self._words))
        except Refusal as refusal:
            self._read[self._begun[-1]] = refusal
        self.party.viewport().update()

    def _show(self) -> None:
        words, rows, warnings = self._words, [], []
        before: FightSummary | None = None
        for number, path in enumerate(self._begun, 1):
            fight, remark = self._read.get(path), ""
            if isinstance(fight, Refusal):
                warnings.append(words("change.value", field=path.name, value=fight.reason))
            elif fight and before and before.leaves.changed_since(fight.follows):
                remark = words("campaign.to_review")
                warnings.append(words("campaign.changed", before=before.title, title=fight.title))
            title, detail = self._describe(path, begun=True)
            rows.append(
                TextRow(
                    path, words("campaign.numbered", number=number, title=title), detail, remark
                )
            )
            before = fight if isinstance(fight, FightSummary) else None
        self.fights.lines.show(rows)
        self.prepared.lines.show(
            [TextRow(path, *self._describe(path, begun=False)) for path in self._waiting]
        )
        if warnings:
            self.warning.show_text("\n".join(warnings[-3:]))

    def _describe(self, path: Path, *, begun: bool) -> tuple[str, str]:
        words, fight = self._words, self._read.get(path)
        if not isinstance(fight, FightSummary):
            return path.stem, words.render(fight.reason) if fight else "…"
        if not begun:
            return fight.title, words.render(fight.foes) or words("form.nobody")
        details = [words.render(moment_of(fight.round, fight.ended))]
        for key, names in (("campaign.dead", fight.dead), ("campaign.absent", fight.absent)):
            if names:
                details.append(words(key, names=names))
        return fight.title, " · ".join(details)

    def _lay_out(self) -> None:
        look, words, px = self._look, self._words, self._look.px
        game = Label(look, words.render(self._campaign.game_title).upper(), "accent", SMALL, True)
        names = column(None, game, row(look, self.name, self.rename, None), gap=0)
        top = row(look, (names, 1), self.report, self.export, self.next, gap=10)
        party, fights, prepared = (
            Panel(look, words(f"campaign.{name}")) for name in ("party", "fights", "prepared")
        )
        append(party.column, (self.party, 1))
        append(fights.column, (self.fights, 1))
        append(prepared.column, (self.prepared, 1), row(look, self.prepare, None, self.take_out))
        lists = column(None, (fights, 3), (prepared, 2), gap=px(10))
        body = row(look, (party, 1), (lists, 1), gap=10)
        page = QWidget()
        page.setMaximumWidth(px(1040))
        column(
            page, row(look, self.back, None, self.remove), top, self.warning, (body, 1), gap=px(10)
        )
        self.setLayout(row(look, None, (page, 100), None))
