"""Story time, which moves only when a GM says so."""

from bot.rules.happenings import TimePasses
from bot.rules.model import Span
from bot.rules.play import Step
from bot.rules.situation import Clock
from bot.store import queries
from bot.table.desk import Desk
from bot.table.entry import character_ids
from bot.table.journal import Journal
from bot.table.request import Done, Request

_PASSAGES = {
    Span.SCENE: ("A new scene", "Flights, re-checks and what lasts a scene are over."),
    Span.HOUR: ("An hour passes", "So does the scene, and what lasts an hour is over."),
    Span.NIGHT: ("A new night", "What comes once a night can come again."),
    Span.SESSION: ("A new session", "What comes once a night or once a session can come again."),
}
PASSAGES = tuple(_PASSAGES)


class PassTime(Request):
    ask: str = "gm time"
    span: Span

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("move story time on")
        journal, (headline, meaning) = Journal(desk, self.manner), _PASSAGES[self.span]
        journal.announce("Story time", headline)
        journal.say(meaning)
        if desk.ledger.combat(desk.caller.channel):
            journal.say("The combat here goes on until /combat end.")
        if self.span >= Span.NIGHT:
            session = desk.number if self.span is Span.SESSION else desk.clock.session
            desk.ledger.put_clock(desk.table, Clock(night=desk.number, session=session))
        else:
            self._for_the_channel(journal)
        return Done(journal.record(_kind(self.span)))

    def _for_the_channel(self, journal: Journal) -> None:
        desk, channel = journal.desk, journal.desk.caller.channel
        # Whoever last acted here before an hour passed has nothing left for this to end.
        since = queries.last_of_kind(desk.rows, channel, _kind(Span.HOUR), desk.clock.night)
        subjects = queries.subjects_in_channel(desk.rows, channel, since)
        acted = desk.ledger.characters(character_ids(subjects))
        here = [c for c in acted if not c.fighting or c.fighting.channel == channel]
        steps = [Step(who=c.id, action=TimePasses(span=self.span)) for c in here]
        journal.run(here, steps, desk.situation(desk.ledger.combat(channel)))


def _kind(span: Span) -> str:
    return f"gm time {span.word}"
