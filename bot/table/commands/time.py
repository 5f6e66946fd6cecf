"""Story time, which moves only when a GM says so."""

from typing import ClassVar

from bot.rules.base.spans import Span
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Clock, TimePasses
from bot.table.commands.request import Receipt, Request
from bot.table.history.entry import Category, hour_subject
from bot.table.history.reading import log_of
from bot.table.history.recorder import Recorder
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

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("move story time on")
        recorder, (headline, meaning) = self.recorder(uow), _PASSAGES[self.span]
        recorder.announce("Story time", headline)
        recorder.say(meaning)
        if uow.changes.combat(uow.caller.channel):
            recorder.say("The combat here goes on until /combat end.")
        if self.span >= Span.NIGHT:
            session = uow.number if self.span is Span.SESSION else uow.clock.session
            uow.changes.put_clock(uow.table, Clock(night=uow.number, session=session))
            return Receipt(recorder.record(_kind(self.span)))
        self._for_the_channel(recorder)
        return Receipt(recorder.record(_kind(self.span), Category.PASSAGE))

    def _for_the_channel(self, recorder: Recorder) -> None:
        uow, channel = recorder.uow, recorder.uow.caller.channel
        # Whoever last acted here before an hour passed has nothing left for this to end.
        since = max(uow.clock.night, log_of(uow).last_naming(hour_subject(channel)))
        acted = uow.changes.characters(log_of(uow).characters_in_channel(channel, since))
        if self.span is Span.HOUR:
            recorder.file_also(hour_subject(channel))
        here = [c for c in acted if not c.fighting or c.fighting.channel == channel]
        steps = [Step(who=c.id, action=TimePasses(span=self.span)) for c in here]
        recorder.run(here, steps, uow.situation(uow.changes.combat(channel)))


def _kind(span: Span) -> str:
    return f"gm time {span.word}"
