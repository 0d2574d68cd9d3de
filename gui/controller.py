"""Stands between the widgets and the core. Mouse, keys and menus all send commands through it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from escarmouche.core.common_rules.actions import flow
from escarmouche.core.fight.commands import Command
from escarmouche.core.fight.offers import Proposal
from escarmouche.core.fight.questions import Answer, Key, Question, asked_of
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.library.campaigns import Campaign, campaign_of
from escarmouche.core.play.draft import Draft, SavedDraft, at_the_table
from escarmouche.core.play.engine import Asked, Done
from escarmouche.core.play.open_drafts import OpenDrafts
from escarmouche.core.storage.failures import ChangedElsewhere
from escarmouche.core.storage.session import Session
from escarmouche.core.table.game import Game, game_of
from escarmouche.core.validation.models import new_input
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Refusal, Text, say
from escarmouche.gui.saver import Change, Saver

if TYPE_CHECKING:
    from escarmouche.core.history.amend import Amendment
    from escarmouche.core.history.replay import Replay


class Controller(QObject):
    #: The fight or the open question has changed. A changed fight is already on the disk.
    changed = Signal()
    selection_changed = Signal()
    #: A refusal that no field is there to show, with the command that the GM may force, if any.
    refused = Signal(Refusal, object)
    save_failed = Signal(Refusal)
    #: An amendment was saved, and has skipped so many actions.
    amended = Signal(int)
    #: The first undo after an amendment, which takes back an action and not the amendment.
    undid_after_amendment = Signal()
    #: A player has asked for an action from his phone, or the GM has set it aside.
    proposed = Signal()
    #: `on_phones` has changed.
    phones_changed = Signal()
    #: Another file has taken the place of the fight's, at this path. Play goes on in a copy.
    replaced = Signal(Path)

    def __init__(self, session: Session, random: Random | None = None) -> None:
        super().__init__()
        self.session = session
        self.ruleset = session.ruleset
        self.random = random or Random()
        #: The selected cards, in the order in which they were picked.
        self.selection: tuple[str, ...] = ()
        #: Whose wounds are shown.
        self.inspected: str | None = None
        #: The command that the last change of the fight carried out; None after undo or redo.
        self.last_done: Command | None = None
        #: The characters whose players have a phone connected.
        self.on_phones: frozenset[str] = frozenset()
        #: What the player whose turn it is has asked to do, until it is played.
        self.proposal: Proposal | None = None
        self.declined: Proposal | None = None
        #: Whether the change being signalled comes from a phone. It must not disturb the GM.
        self.by_phone = False
        #: The last command that a player has played from his phone.
        self.sent_by_phone: Command | None = None
        self.drafts = OpenDrafts(self.ruleset)
        # The last step of the latest amendment, until the GM undoes something.
        self._amended_tip: int | None = None
        #: Why the campaign that holds this fight could not be read, if it could not.
        self.campaign_fault: Refusal | None = None
        self._campaign: Campaign | None = None
        self._campaign_read_for: Path | None = None
        self._saver = Saver(session, self)
        self._saver.failed.connect(self.save_failed)
        self._saver.replaced.connect(self.replaced)
        self._saver.outdated.connect(self._forget_drafts)

    @property
    def failure(self) -> Refusal | None:
        """Why the last attempt to save failed, if it did."""
        return self._saver.failure

    @property
    def saving(self) -> bool:
        """Whether another thread is saving an amendment. `changed` is emitted when it has ended."""
        return self._saver.busy

    @property
    def game(self) -> Game:
        return game_of(self.ruleset, self.fight.options)

    @property
    def fight(self) -> AnyFight:
        return self.session.fight

    @property
    def campaign(self) -> Campaign | None:
        """The campaign whose folder holds the fight's file."""
        path = self.session.file.path
        if path and path != self._campaign_read_for:
            self._campaign_read_for, self._campaign, self.campaign_fault = path, None, None
            try:
                self._campaign = campaign_of(path)
            except Refusal as refusal:
                self.campaign_fault = refusal
        return self._campaign

    @property
    def draft(self) -> Draft | None:
        return self.drafts.newest

    @property
    def asked(self) -> Asked | None:
        return self.drafts.asked

    def render(self, words: Catalogue, text: Text) -> str:
        """Put a text into words, with the names that the combatants have now."""
        return words.render(text, self.fight.name_of)

    def attempt(self, command: Command, answers: Mapping[Key, Answer] | None = None) -> None:
        """Play a command, or open its question. Raise a refusal for the caller to show."""
        ends_phase = command.do == flow.press_next.name and not self.session.history.looking
        if ends_phase and self.drafts.of_players:
            # What players have begun would be lost, so the GM is asked for their dice first.
            self.drafts.take_over()
            self._run_drafts()
            return
        draft = Draft(command, self.random)
        draft.answer(answers or {})
        with new_input(self._is_stored):
            result = draft.run(self.ruleset, self.fight)
        if isinstance(result, Refusal):
            raise result
        if self.by_phone:
            self.sent_by_phone = command
        if isinstance(result, Asked) and self.by_phone:
            self.drafts.add_players(draft, self.fight)
        elif isinstance(result, Asked):
            self.drafts.stack.append(draft)
        else:
            self._save(result, command)
        self._run_drafts()

    def perform(self, command: Command) -> None:
        """Like `attempt`, but report a refusal through the `refused` signal."""
        try:
            self.attempt(command)
        except Refusal as refusal:
            self.refused.emit(refusal, command)

    def answer(self, answers: Mapping[Key, Answer], *, automatic: bool = False) -> None:
        """Answer the open questions. With `automatic`, the app answers all later ones."""
        self.drafts.stack[-1].automatic = automatic
        self.drafts.stack[-1].answer(answers)
        self._run_drafts()

    def waiting(self) -> list[tuple[Draft, Asked]]:
        """List every action under way at the present, with its questions."""
        return [] if self.session.history.looking else self.drafts.waiting(self.fight)

    def answer_draft(self, draft: Draft, answers: Mapping[Key, Answer]) -> None:
        """Answer any action under way. The one that the bar shows stays there."""
        draft.answer(answers)
        result = None if draft is self.draft else draft.run(self.ruleset, self.fight)
        if isinstance(result, Done):
            self.drafts.remove(draft)
            self._save(result, draft.command)
        self._run_drafts()

    def is_for_a_phone(self, question: Question) -> bool:
        """Say whether a player's phone would be asked this. None is, while the past is shown."""
        connected = asked_of(question) in self.on_phones and not self.session.history.looking
        return connected and at_the_table(question, self.fight)

    def propose(self, proposal: Proposal | None) -> None:
        """Make a player's action ready. None turns down the one that waits."""
        self.proposal, self.declined = proposal, None if proposal else self.proposal
        self.proposed.emit()

    def set_on_phones(self, characters: frozenset[str]) -> None:
        if characters != self.on_phones:
            self.on_phones = characters
            with self.for_a_phone():
                self.phones_changed.emit()

    @contextmanager
    def for_a_phone(self) -> Iterator[None]:
        """Mark what is done in the block as a player's doing."""
        before, self.by_phone = self.by_phone, True
        try:
            yield
        finally:
            self.by_phone = before

    def drop_draft(self) -> None:
        del self.drafts.stack[-1:]
        self._run_drafts()

    def saved_drafts(self) -> tuple[SavedDraft, ...]:
        return tuple(draft.saved() for draft in self.drafts.stack)

    def resume(self, position: int, saved: Sequence[SavedDraft]) -> bool:
        """Reopen drafts at a position, and say whether they still wait for an answer.

        Nothing is played: a draft that would finish by itself is not reopened.
        """
        history = self.session.history
        if not 0 <= position < len(history.line):
            return False
        drafts = [Draft.restored(each, self.random) for each in saved]
        fight = history.state_at(position)
        if drafts and not isinstance(drafts[-1].run(self.ruleset, fight), Asked):
            return False
        history.look_at(position)
        self.drafts.stack = drafts
        self._run_drafts()
        return True

    @property
    def has_unsaved_action(self) -> bool:
        """Whether an action waits to be saved again, in a copy."""
        return self._saver.retry is not None

    def can_move(self, move: str) -> bool:
        if self.draft:
            return move in ("undo", "undo_round")
        return self.session.history.destination(move) is not None

    def move(self, move: str) -> None:
        """Undo or redo. Inside a draft, undo takes back the last answer."""
        if not self.can_move(move):
            return
        if self.draft and move == "undo":
            if not self.draft.take_back():
                self.drafts.stack.pop()
            self._run_drafts()
        else:
            history = self.session.history
            just_amended = history.line[history.head].id == self._amended_tip
            position = history.destination(move)
            self.go_to(history.head if position is None else position)
            if just_amended and move == "undo" and not self.failure:
                self._amended_tip = None
                self.undid_after_amendment.emit()

    def go_to(self, position: int) -> None:
        """Move to a position and save it. While viewing the past, earlier ones are only shown."""
        history = self.session.history
        if history.looking and position <= history.present:
            self.look_at(position)
        else:
            self._change_history(lambda: self.session.go_to(position))

    def look_at(self, position: int) -> None:
        """Show another moment. Nothing is saved unless the GM acts from there."""
        self._forget_drafts()
        self.session.history.look_at(position)
        self._run_drafts()

    def switch(self, tip: int) -> None:
        self._change_history(lambda: self.session.switch(tip))

    def amend(self, amendment: "Amendment", replay: "Replay") -> None:
        """Save an amendment. While a long one is `saving`, the caller must block other changes."""
        if amendment.history is not self.session.history:
            self.save_failed.emit(ChangedElsewhere(say("file.changed_elsewhere")))
            return
        then = partial(self._save_amendment, replay)
        self._saver.prepare(replay.done, amendment.position - 1, then)

    def _save_amendment(self, replay: "Replay", save: Change) -> None:
        if self._change_history(save):
            self._amended_tip = self.session.history.line[-1].id
            self.amended.emit(len(replay.skipped))

    def catch_up(self) -> bool:
        """Follow what was saved elsewhere, and say whether there was anything."""
        if self.saving:
            return False
        history, failure = self.session.history, self.failure
        self._saver.catch_up()
        moved_on = self.session.history is not history
        if moved_on or self.failure is not failure:
            self._run_drafts()
        return moved_on

    def _is_stored(self, name: str) -> bool:
        # Imported here, because the library is not needed to launch.
        from escarmouche.core.library.library import library_holds_text

        return self.session.holds_text(name) or library_holds_text(name)

    def _forget_drafts(self) -> None:
        self.drafts.stack.clear()
        self.last_done = None

    def _change_history(self, change: Change) -> bool:
        self._forget_drafts()
        self.proposal = self.declined = None
        try:
            return self._saver.save(change, partial(self._change_history, change), Refusal)
        finally:
            self._run_drafts()

    def select(self, who: Iterable[str], *, inspect: bool = True) -> None:
        before = self.selection, self.inspected
        self.selection = tuple(who)
        if inspect:
            self.inspected = self.selection[-1] if self.selection else None
        if (self.selection, self.inspected) != before:
            self.selection_changed.emit()

    def continue_in(self, path: Path) -> None:
        """Go on in a copy, with the action whose saving failed if there is one."""
        self._saver.continue_in(path)
        self._run_drafts()

    def _run_drafts(self) -> None:
        """Run the open drafts against the fight as it now is, then tell the widgets."""
        self.drafts.asked = None
        refused = []
        while self.drafts.stack and self.asked is None:
            result = self.drafts.stack[-1].run(self.ruleset, self.fight)
            if isinstance(result, Asked):
                self.drafts.asked = result
            elif isinstance(result, Refusal):
                refused.append((result, self.drafts.stack.pop().command))
            else:
                self._save(result, self.drafts.stack.pop().command)
        played = self.session.history.played.fight
        self.drafts.drop_outdated(played)
        if (sent := self.proposal or self.declined) and sent.actor != played.turn.active:
            self.proposal = self.declined = None
        present = self.fight.combatants
        self.selection = tuple(who for who in self.selection if who in present)
        self.inspected = self.inspected if self.inspected in present else None
        self.changed.emit()
        for refusal, command in refused:
            self.refused.emit(refusal, command)

    def _save(self, done: Done, command: Command, after: int | None = None) -> None:
        if not done.events:
            self._saver.retry = None
            return
        after = self.session.history.head if after is None else after
        commit = partial(self.session.commit, [done], after)
        if self._saver.save(commit, partial(self._save, done, command, after)):
            self.last_done = command
            sent = self.proposal or self.declined
            his_own = sent and command.args.get("actor") == sent.actor
            if his_own and command.do in self.ruleset.actions:
                self.proposal = self.declined = None
