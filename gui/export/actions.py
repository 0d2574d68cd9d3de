"""The commands that export the open fight. What they need is imported on first use."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from escarmouche.core.reports.report import WHOLE, Edition, title_of
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import say
from escarmouche.gui.controller import Controller
from escarmouche.gui.system import file_dialogs
from escarmouche.gui.system.desktop import reveal
from escarmouche.gui.widgets.context import Context


class _Cancelled(Exception):
    pass


class ExportActions:
    def __init__(self, context: Context, controller: Controller) -> None:
        self._context, self._controller = context, controller

    def choose_report(self) -> None:
        from escarmouche.gui.export.dialog import ExportDialog

        ExportDialog(self._context, self._controller.session.history.played, self.export).open()

    def export(
        self,
        suffix: str,
        edition: Edition = WHOLE,
        language: Catalogue | None = None,
        parent: QWidget | None = None,
    ) -> bool:
        """Ask where to export, and return whether it was written. A long export has Cancel."""
        from escarmouche.gui.export.exporting import export_fight

        context, words = self._context, self._context.look.words
        parent, history = parent or context.parent, self._controller.session.history.played
        # The players' edition has a name of its own, so that the GM's is never sent by mistake.
        secret = edition.players and not edition.title
        game = say(f"{self._controller.ruleset.id}.name")
        title = words.render(game if secret else title_of(self._controller.fight))
        name = words("export.players_file", title=title[:35]) if edition.players else title

        def progress(done: float) -> None:
            bar.setValue(min(999, round(done * 1000)))
            if bar.wasCanceled():
                raise _Cancelled

        with context.notice.showing_refusals(), suppress(_Cancelled):
            if (
                path := file_dialogs.to_save(parent, words, context.settings, name, suffix)
            ) is None:
                return False
            bar = QProgressDialog(words("export.running"), words("bar.cancel"), 0, 1000, parent)
            bar.setWindowModality(Qt.WindowModality.WindowModal)
            bar.setMinimumDuration(400)
            try:
                paper = context.settings.now.paper
                export_fight([history], language or words, path, edition, paper, progress)
            finally:
                bar.reset()
                bar.deleteLater()
            show = say("notice.show"), lambda: reveal(path)
            context.notice.tell(say("notice.exported", path=str(path)), show, good=True)
            return True
        return False
