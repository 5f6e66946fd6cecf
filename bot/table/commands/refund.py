"""**Only this**: giving back one action's points and wounds, and leaving later play standing."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.common.refunds import refund_for
from bot.rules.engine.play import Step
from bot.store.repositories.log import Stored
from bot.table.commands.request import Answer, Receipt, Request
from bot.table.history.dependents import find_action
from bot.table.history.entry import Category, Entry, action_subject
from bot.table.history.exchanges import first_of
from bot.table.history.reading import characters_in, log_of, with_cast
from bot.table.history.recorder import PlayOptions, Recorder
from bot.table.history.replay import overrides_of
from bot.table.unit_of_work import UnitOfWork


class RefundAction(Request):
    ask: ClassVar = "gm refund"
    action: int

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("give back an action's points")
        target = find_action(uow, self.action)
        if earlier := _refunded_by(uow, self.action):
            raise Refusal(f"#{self.action}'s points and wounds were given back by #{earlier}.")
        if not (steps := _refunds(uow, target)):
            raise Refusal(f"#{self.action} has no points or wounds to give back.")
        recorder = Recorder(uow, self.options)
        recorder.announce("Only this", f"#{self.action}'s points and wounds are reversed")
        recorder.say("All else that was played stands. /gm state ends a state that it brought on.")
        for step in steps:
            if step.who not in target.entry.unmet:
                recorder.say("Put right.", step.who)
        recorder.file_also(action_subject(self.action))
        recorder.answers = first_of(target.entry)
        recorder.run(uow.changes.characters([step.who for step in steps]), steps, uow.situation())
        recorder.unmet = set(target.entry.unmet)
        action = recorder.record(self.ask, Category.SHEET, about=target)
        return Receipt(action, overruled=with_cast(uow, [target]))


def only_this(uow: UnitOfWork, target: Stored[Entry], options: PlayOptions) -> list[Answer]:
    """The button, if there is anything for it to give back."""
    number = target.entry.number
    if _refunded_by(uow, number) or not _refunds(uow, target):
        return []
    return [Answer("Only this", RefundAction(action=number, options=options))]


def _refunded_by(uow: UnitOfWork, number: int) -> int:
    return log_of(uow).last_naming(action_subject(number))


def _refunds(uow: UnitOfWork, target: Stored[Entry]) -> list[Step]:
    entry = target.entry
    if entry.ruling:
        return []
    versions = dict(entry.after.characters)
    for _, override in overrides_of(uow, entry.number):
        versions |= {id: override.after.characters[id] for id in override.cast & versions.keys()}
    before, after = characters_in(uow, [entry.before.characters, versions])
    return [
        Step(who=id, action=refund)
        for id, now in after.items()
        if now and (was := before[id]) and uow.changes.character(id)
        if (refund := refund_for(was.sheet, now.sheet))
    ]
