"""Taking actions back, with everything that was built on them, and bringing them back again."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import clip, series
from bot.store.repositories.log import UNDO_KIND, Stored
from bot.table.commands.overruling import Overruling, agree, unmet_npcs
from bot.table.commands.refund import RefundAction, only_this
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion, confirm
from bot.table.history.dependents import CannotRewind, dependents, find_action, links_of
from bot.table.history.entry import Category, Entry, Ruling
from bot.table.history.reading import log_of, with_cast
from bot.table.history.recorder import PlayOptions, Recorder
from bot.table.history.timeline import Timeline
from bot.table.history.visibility import ANY_GM, see_action
from bot.table.stored_settings import describe
from bot.table.unit_of_work import UnitOfWork


class Undo(Overruling):
    ask: ClassVar = UNDO_KIND

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("undo an action")
        return self.carry_out(uow)

    def carry_out(self, uow: UnitOfWork) -> Receipt:
        target = find_action(uow, self.action or self._latest(uow))
        entry, number = target.entry, target.entry.number
        going, coming = _going_and_coming(uow, target)
        # An override's undoing makes way for what it had taken. A redo never takes newer play.
        in_the_way = [
            link for each in coming for link in links_of(each.entry, number) if entry.undoable
        ]
        instead = only_this(uow, target, self.options)
        try:
            later = dependents(uow, [each.entry for each in going], in_the_way)
        except CannotRewind as refusal:
            raise TableQuestion(refusal.message, instead) from None

        timeline = Timeline(uow)
        taken = sorted([*going, *later], key=lambda each: each.entry.number)
        timeline.take_back(taken)
        restored = timeline.bring_back(coming)
        lost = sorted({e.entry.number for e in coming} - {e.entry.number for e in restored})
        if not entry.undoable:
            if lost:
                raise Refusal(
                    f"What #{number} took cannot come back: play since conflicts with #{lost[0]}. "
                    "Undo that play first, or do it again by hand."
                )
            log_of(uow).mark([number], undone_by=uow.number, replaced_by=None)
        in_view = agree(uow, self.replace(action=number), f"Undoing #{number}", later, instead)

        recorder = Recorder(uow, self.options)
        _report(recorder, entry, lost)
        recorder.unmet = unmet_npcs(uow, target, [*taken, *restored])
        ruling = Ruling(
            of=number,
            origin=number,
            later=tuple(action.entry.number for action in in_view),
            taken=tuple(each.entry.number for each in taken),
            restored=tuple(each.entry.number for each in restored),
        )
        return Receipt(
            recorder.record(self.ask, Category.UNDO, ruling, about=target),
            taken=[*with_cast(uow, going), *in_view],
            restored=with_cast(uow, restored),
        )

    def _latest(self, uow: UnitOfWork) -> int:
        log, channel = log_of(uow), uow.caller.channel
        latest = log.latest(channel, or_fixed=True)
        if elsewhere := _ruling_elsewhere(uow, latest.entry.number if latest else 0):
            either = with_cast(uow, [elsewhere, *filter(None, [latest])])
            raise TableQuestion(
                "Your latest ruling was on another channel's play. Which should be undone?",
                (
                    Answer(f"#{each.entry.number}", self.replace(action=each.entry.number))
                    for each in either
                ),
                [see_action(each, ANY_GM) for each in either],
            )
        if not latest:
            raise Refusal("There is nothing to undo in this channel. For another's, give action.")
        if latest.heading.undoable:
            return latest.entry.number
        fixed = f"The latest here is #{latest.entry.number}, {_A_FIXED_SETTING}"
        if not (earlier := log.latest(channel)):
            raise Refusal(f"{fixed} There is nothing to undo before it.")
        (action,) = with_cast(uow, [earlier])
        request = self.replace(action=earlier.entry.number)
        raise confirm(f"{fixed} Undo this instead?", request, [see_action(action, ANY_GM)])


_A_FIXED_SETTING = "a setting that undo cannot change. Set it back by hand."
_LOOK_BACK = 50


def _ruling_elsewhere(uow: UnitOfWork, since: int) -> Stored[Entry] | None:
    """It was filed in the channel that it is about, though it may have been typed in this one."""
    recent = log_of(uow).following(max(since, uow.number - _LOOK_BACK), _LOOK_BACK)
    own = [each for each in recent if each.entry.user == uow.caller.user and each.entry.undoable]
    last = own[-1] if own else None
    rules = last and (last.entry.ruling or last.entry.kind == RefundAction.ask)
    return last if last and rules and not last.heading.undone_by else None


def _going_and_coming(
    uow: UnitOfWork, target: Stored[Entry]
) -> tuple[list[Stored[Entry]], list[Stored[Entry]]]:
    """What undoing this takes out of play, and what it puts back."""
    entry, log = target.entry, log_of(uow)
    ruling = entry.ruling
    if entry.undoable:
        going = [target]
    elif not ruling:
        raise Refusal(f"#{entry.number} is {_A_FIXED_SETTING}")
    elif ruling.taken or ruling.restored:
        going = [each for each in log.numbered(ruling.restored) if not each.heading.undone_by]
    else:
        raise Refusal(f"#{entry.number} is an undo from an earlier release, and is final.")
    coming = [
        each for each in log.numbered(ruling.taken if ruling else ()) if each.heading.undone_by
    ]
    if not (going or coming):
        raise Refusal(f"What #{entry.number} did has been reversed already.")
    if gaps := [each for each in going if each.entry.category is Category.ERASED]:
        find_action(uow, gaps[0].entry.number)
    return going, coming


def _report(recorder: Recorder, undone: Entry, lost: Sequence[int]) -> None:
    if undone.category is Category.UNDO:
        recorder.announce("Redo", f"Reversed the undo #{undone.number}")
    else:
        recorder.announce("Undo", f"Took back #{undone.number}")
    for note in _what_now_holds(recorder.uow):
        recorder.say(note)
    if undone.category is Category.OVERRIDE and (ruling := undone.ruling):
        recorder.say(f"That was an override, so #{ruling.of} stands again: {ruling.was}.")
    if lost:
        which = clip(series((f"#{number}" for number in lost), "and"), 300)
        recorder.say(f"It had taken {which}, which cannot come back: play has changed since.")


def _what_now_holds(uow: UnitOfWork) -> list[str]:
    before, after = uow.changes.before, uow.changes.after
    notes = [describe(key, value) for key, value in after.settings.items()]
    if len(notes) > 3:
        notes = [f"{len(notes)} settings are as they were."]
    for channel, combat in after.combats.items():
        if combat != before.combats[channel]:
            notes.append(
                f"The combat is in round {combat.round}." if combat else "No combat is open."
            )
    return notes


class TakeBack(Request):
    """For an action whose reply no one saw. It is refused if anything has been built on it."""

    ask: ClassVar = "take back"
    action: int

    def apply(self, uow: UnitOfWork) -> Receipt:
        options = PlayOptions(note="Discord never showed the reply.")
        try:
            return Undo(action=self.action, options=options).carry_out(uow)
        except TableQuestion:
            raise Refusal("It stands.") from None
