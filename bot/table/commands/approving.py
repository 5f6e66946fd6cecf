"""A player submits a sheet, and a GM approves it or a spend of XP, or sends it back."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.engine.play import Step
from bot.rules.sheets.approval import Approval, Spend, Stage
from bot.rules.sheets.character import Character
from bot.table.commands.edits import priced
from bot.table.commands.request import Receipt, Request
from bot.table.history.entry import Category
from bot.table.history.recorder import Recorder
from bot.table.unit_of_work import UnitOfWork

MOST_NOTES_KEPT = 5


def _put(uow: UnitOfWork, character: Character, approval: Approval) -> Character:
    changed = character.replace(approval=approval)
    uow.changes.put_character(character.id, changed)
    return changed


class Submit(Request):
    ask: ClassVar = "sheet submit"
    who: int

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder, character = self.recorder(uow), uow.mine(self.who)
        uow.require_playable(character)
        if character.approval.stage is not Stage.DRAFT:
            raise Refusal(f"{character.name} is {character.approval.stage} already.")
        waits = character.approval.replace(stage=Stage.SUBMITTED, submitted_in=uow.number)
        _put(uow, character, waits)
        recorder.announce("Sheet", "Submitted", character.id)
        recorder.say("It waits in /gm review. The answer will be posted here.", character.id)
        return Receipt(recorder.record(self.ask, Category.SHEET))


class Settle(Request):
    """These requests end the wait for one thing that was asked for: a sheet, or a spend."""

    who: int
    asked_in: int

    def apply(self, uow: UnitOfWork) -> Receipt:
        character = uow.mine(self.who)
        if self.asked_in not in character.approval.waiting:
            raise Refusal(f"#{self.asked_in} no longer waits for a GM.")
        recorder = self.recorder(uow)
        self.settle(recorder, character, character.approval.spend(self.asked_in))
        return Receipt(recorder.record(self.ask, Category.SHEET), calls=(character.owner,))

    def settle(self, recorder: Recorder, character: Character, spend: Spend | None) -> None:
        raise NotImplementedError


class Withdraw(Settle):
    ask: ClassVar = "sheet withdraw"

    def settle(self, recorder: Recorder, character: Character, spend: Spend | None) -> None:
        _put(recorder.uow, character, character.approval.without(self.asked_in))
        recorder.announce("Withdrawn", spend.in_words if spend else "The sheet", character.id)


def why_not(uow: UnitOfWork, character: Character, spend: Spend) -> str:
    """Say why a spend can no longer be made as it was asked for, if it cannot."""
    try:
        now = priced(uow, character, spend.action)
    except Refusal as refusal:
        return f"It now gets the reply “{refusal.message}”"
    return "" if now.in_words == spend.in_words else f"It would now be {now.in_words}."


class Approve(Settle):
    ask: ClassVar = "gm approve"

    def settle(self, recorder: Recorder, character: Character, spend: Spend | None) -> None:
        uow = recorder.uow
        uow.rights.require_gm("approve a sheet or a spend")
        if not spend:
            _put(uow, character, Approval())
            recorder.announce("Sheet", "Approved", character.id)
            recorder.say("Ratings now change by /xp spend, or by a GM.", character.id)
            return
        if why := why_not(uow, character, spend):
            raise Refusal(f"{character.name} asked for {spend.in_words}. {why}")
        recorder.announce("Spend", "Approved", character.id)
        character = _put(uow, character, character.approval.without(self.asked_in))
        recorder.run([character], [Step(who=character.id, action=spend.action)], uow.situation())


class SendBack(Settle):
    """The GM's note is the entry's own, so that erasure treats it like any other."""

    ask: ClassVar = "gm send back"

    def settle(self, recorder: Recorder, character: Character, spend: Spend | None) -> None:
        uow, approval = recorder.uow, character.approval.without(self.asked_in)
        uow.rights.require_gm("send a sheet or a spend back")
        notes = (*approval.sent_back_in, uow.number)[-MOST_NOTES_KEPT:]
        _put(uow, character, approval.replace(sent_back_in=notes))
        recorder.announce("Sent back", spend.in_words if spend else "The sheet", character.id)
        recorder.say("Its player can read the GM's note with /sheet submit.", character.id)
        recorder.confidential = True
