"""Story time moves only when a GM says so."""

from collections.abc import Collection
from typing import ClassVar

from bot.rules.base.spans import Span
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Clock, TimePasses
from bot.rules.sheets.character import Character
from bot.table.commands.request import Receipt, Request
from bot.table.history.entry import Category, hour_subject
from bot.table.history.reading import log_of
from bot.table.unit_of_work import UnitOfWork

_PASSAGES = {
    Span.SCENE: ("A new scene", "Flights, re-checks and what lasts a scene are over."),
    Span.HOUR: ("An hour passes", "So does the scene, and what lasts an hour is over."),
    Span.NIGHT: ("A new night", "What comes once a night can come again."),
    Span.SESSION: ("A new session", "What comes once a night or once a session can come again."),
}
PASSAGES = tuple(_PASSAGES)


class PassTime(Request):
    ask: ClassVar = "gm time"
    span: Span
    party: tuple[int, ...] | None = None  # The log keeps whom it reached in this channel.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("move story time on")
        channel, here = uow.caller.channel, self._party(uow)
        recorder = self.recorder(uow, party=tuple(each.id for each in here))
        headline, meaning = _PASSAGES[self.span]
        recorder.announce("Story time", headline)
        recorder.say(meaning)
        if combat := uow.changes.combat(channel):
            recorder.say("The combat here goes on until /combat end.")
        if self.span is Span.HOUR:
            recorder.file_also(hour_subject(channel))
        steps = [Step(who=each.id, action=TimePasses(span=self.span)) for each in here]
        after = recorder.run(here, steps, uow.situation(combat)).cast
        if self.span >= Span.NIGHT:
            # Everyone else at the table catches up with the clock when they are next used.
            session = uow.number if self.span is Span.SESSION else uow.clock.session
            uow.changes.put_clock(uow.table, Clock(night=uow.number, session=session))
            for id, character in after.items():
                uow.changes.put_character(id, character.replace(as_of=uow.number))
        return Receipt(recorder.record(_kind(self.span), Category.PASSAGE))

    def _party(self, uow: UnitOfWork) -> list[Character]:
        log, channel = log_of(uow), uow.caller.channel
        ids: Collection[int] | None = self.party
        if ids is None:
            # Whoever last acted here before an hour passed has nothing left for this to end.
            hour = log.last_naming(hour_subject(channel)) if self.span < Span.NIGHT else 0
            ids = log.characters_in_channel(channel, max(uow.clock.night, hour))
        acted = uow.changes.characters(ids)
        here = [each for each in acted if not each.fighting or each.fighting.channel == channel]
        if self.span < Span.NIGHT or self.party is not None:
            return here
        # An NPC that is out of sight may be a surprise, so its night passes unannounced.
        return [each for each in here if not each.npc or each.fighting or each.prompts]


def _kind(span: Span) -> str:
    return f"gm time {span.word}"
