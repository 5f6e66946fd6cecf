"""An undo takes an action back or reverses a ruling, and then plays later actions again."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import clip, series
from bot.store.repositories.log import UNDO_KIND, Mode, Stored
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion, confirm
from bot.table.history.entry import Category, Entry, character_subject, exchange_subject
from bot.table.history.reading import Listing, log_of, with_cast
from bot.table.history.recorder import PlayOptions, Recorder
from bot.table.history.seen_actions import see_listing
from bot.table.history.visibility import ANY_GM
from bot.table.rewriting.dependents import MAX_AT_ONCE, Link, dependents, find_action
from bot.table.rewriting.overruling import Overruling, Plan, ruling_of
from bot.table.rewriting.preview import gist_of
from bot.table.rewriting.rewrite import Rewriter
from bot.table.stored_settings import describe
from bot.table.unit_of_work import UnitOfWork


class Undo(Overruling):
    ask: ClassVar = UNDO_KIND

    only_this_press: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("undo an action")
        return self.carry_out(uow)

    def carry_out(self, uow: UnitOfWork) -> Receipt:
        plan = uow.prepared(self._plan)
        recorder, undone = self.save(uow, plan), plan.about.entry
        if not undone.undoable:
            log_of(uow).mark([undone.number], undone_by=uow.number)
        _report(recorder, undone, plan.rewrite.lost)
        ruling = ruling_of(plan, origin=undone.number)
        return Receipt(
            recorder.record(self.ask, Category.UNDO, ruling, plan.about), reach=plan.reach
        )

    def _plan(self, uow: UnitOfWork) -> Plan:
        target = find_action(uow, self.action or self._latest(uow))
        entry, number = target.entry, target.entry.number
        if self.action and entry.continues and not self.only_this_press:
            self._ask_which_part(uow, target)
        going, coming = _going_and_coming(uow, target)
        heading = f"Undo #{number}, {gist_of(uow, target)}"
        if entry.ruling:
            heading = f"Reverse #{number}, a ruling on #{entry.ruling.of}"
        plan = self.replace(action=number, only_this_press=True).agreed(
            uow,
            heading,
            target,
            lambda more, dice: Rewriter(
                uow,
                going=[*_numbers(going), *more],
                coming=_numbers(coming),
                reversing=number,
                dice=dice,
            ),
            lambda: dependents(
                uow, [each.entry for each in going], _links_since(uow, target, coming)
            ),
        )
        if not (plan.rewrite.taken or plan.rewrite.restored):
            raise Refusal(f"What #{number} took back no longer fits the play before it.")
        return plan

    def _ask_which_part(self, uow: UnitOfWork, press: Stored[Entry]) -> None:
        first, number = press.entry.continues, press.entry.number
        whole = Answer(f"All of #{first}", self.replace(action=first))
        part = Answer(f"Only #{number}", self.replace(only_this_press=True))
        listing = see_listing(Listing.read(uow, [first, number]), ANY_GM)
        raise TableQuestion(
            f"#{number} is a press on #{first}'s message. Undo which?", [whole, part], listing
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
                see_listing(Listing(either), ANY_GM),
            )
        if not latest:
            raise Refusal("There is nothing to undo in this channel. For another's, give action.")
        if latest.heading.undoable:
            return latest.entry.number
        fixed = f"The latest here is #{latest.entry.number}, {_A_FIXED_SETTING}"
        if not (earlier := log.latest(channel)):
            raise Refusal(f"{fixed} There is nothing to undo before it.")
        request = self.replace(action=earlier.entry.number, only_this_press=True)
        listing = see_listing(Listing(with_cast(uow, [earlier])), ANY_GM)
        raise confirm(f"{fixed} Undo this instead?", request, listing)


_A_FIXED_SETTING = "a setting that undo cannot change. Set it back by hand."
_LOOK_BACK = 50


def _ruling_elsewhere(uow: UnitOfWork, since: int) -> Stored[Entry] | None:
    """Find the GM's latest action if it is a ruling that was filed in another channel."""
    recent = log_of(uow).following(max(since, uow.number - _LOOK_BACK), _LOOK_BACK)
    own = [each for each in recent if each.entry.user == uow.caller.user and each.entry.undoable]
    last = own[-1] if own else None
    return last if last and last.entry.ruling and not last.heading.undone_by else None


def _going_and_coming(
    uow: UnitOfWork, target: Stored[Entry]
) -> tuple[list[Stored[Entry]], list[Stored[Entry]]]:
    """List what undoing this takes out of play, and what it puts back."""
    entry, log = target.entry, log_of(uow)
    ruling = entry.ruling
    if entry.undoable:
        # The presses that answered an action go with it, since they share its message.
        presses = log.numbered(log.filed_under(exchange_subject(entry.number), MAX_AT_ONCE))
        answers = (each for each in presses if each.entry.continues and not each.heading.undone_by)
        going = [target, *answers]
        going += [
            each
            for each in log.each_of(ruling.restored if ruling else ())
            if not each.heading.undone_by
        ]
    elif not ruling:
        raise Refusal(f"#{entry.number} is {_A_FIXED_SETTING}")
    elif ruling.taken or ruling.restored:
        going = [each for each in log.each_of(ruling.restored) if not each.heading.undone_by]
    else:
        raise Refusal(f"#{entry.number} is an undo from an earlier release, and is final.")
    coming = [
        each for each in log.each_of(ruling.taken if ruling else ()) if each.heading.undone_by
    ]
    if not (going or coming):
        raise Refusal(f"What #{entry.number} did has been reversed already.")
    if gaps := [each for each in going if each.entry.category is Category.ERASED]:
        find_action(uow, gaps[0].entry.number)
    return going, coming


def _numbers(stored: Iterable[Stored[Entry]]) -> list[int]:
    return [each.entry.number for each in stored]


def _links_since(
    uow: UnitOfWork, target: Stored[Entry], coming: Sequence[Stored[Entry]]
) -> list[Link]:
    """Reversing a ruling rewinds whatever was played since on all that the ruling changed."""
    entry = target.entry
    changed = map(character_subject, entry.after.characters if entry.ruling else ())
    subjects = {*changed, *(subject for each in coming for subject in each.entry.links)}
    return [Link(subject, Mode.WROTE, entry.number) for subject in subjects]


def _report(recorder: Recorder, undone: Entry, lost: Sequence[int]) -> None:
    if undone.category is Category.UNDO:
        recorder.announce("Ruling reversed", f"Reversed #{undone.number}")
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
    return [*dict.fromkeys(notes)]


class TakeBack(Request):
    """Take back an action whose reply no one saw, or refuse if that would change later play."""

    ask: ClassVar = "take back"
    action: int

    def apply(self, uow: UnitOfWork) -> Receipt:
        options = PlayOptions(note="Discord never showed the reply.")
        return Undo(action=self.action, only_this_press=True, options=options).carry_out(uow)
