"""Story time moves only when a GM says so."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import number_field
from bot.rules.base.spans import Span
from bot.rules.engine.play import Step
from bot.rules.engine.situation import TimePasses
from bot.rules.sheets.character import Character
from bot.store.repositories.log import Scope
from bot.table.commands.request import Receipt, Request
from bot.table.history.entry import Category, character_subject, hour_subject
from bot.table.history.reading import log_of
from bot.table.scene import active_at_table, in_the_scene
from bot.table.unit_of_work import UnitOfWork

_PASSAGES = {
    Span.SCENE: ("A new scene", "Flights, re-checks and what lasts a scene are over."),
    Span.HOUR: ("An hour passes", "So does the scene, and what lasts an hour is over."),
    Span.NIGHT: ("A new night", "What comes once a night can come again."),
    Span.SESSION: ("A new session", "What comes once a night or once a session can come again."),
}
PASSAGES = tuple(_PASSAGES)
MOST_DAYS = 366


class PassTime(Request):
    ask: ClassVar = "gm time"
    span: Span
    days: int = number_field("How many nights pass", 1, MOST_DAYS, default=1)
    party: tuple[int, ...] | None = None  # The log keeps whom it reached in this channel.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("move story time on")
        if self.days > 1 and self.span < Span.NIGHT:
            raise Refusal("Only a night or a session takes days. Leave days out, or choose night.")
        channel, here = uow.caller.channel, self._party(uow)
        recorder = self.recorder(uow, party=tuple(each.id for each in here))
        headline, meaning = _PASSAGES[self.span]
        if self.days > 1:
            nights = f"{self.days} nights"
            headline = f"{nights} pass" if self.span is Span.NIGHT else f"{headline}, {nights} on"
        recorder.announce("Story time", headline)
        recorder.say(meaning)
        if combat := uow.changes.combat(channel):
            recorder.say("The combat here goes on until /combat end.")
        if self.span is Span.HOUR:
            recorder.file_also(hour_subject(channel))
        passes = TimePasses(span=self.span, days=self.days)
        steps = [Step(who=each.id, action=passes) for each in here]
        after = recorder.run(here, steps, uow.situation(combat)).cast
        if self.span >= Span.NIGHT:
            # Everyone else at the table catches up with the clock when they are next used.
            clock = uow.clock.replace(night=uow.number, day=uow.clock.day + self.days)
            if self.span is Span.SESSION:
                clock = clock.replace(session=uow.number, sessions=clock.sessions + 1)
            uow.changes.put_clock(uow.table, clock)
            for id, character in after.items():
                now = character.replace(as_of=uow.number, day=clock.day, sessions=clock.sessions)
                uow.changes.put_character(id, now)
        return Receipt(recorder.record(kind_of_passage(self.span), Category.PASSAGE))

    def _party(self, uow: UnitOfWork) -> list[Character]:
        if self.party is not None:
            found = uow.changes.characters(self.party)
        else:
            found = _in_this_scene(uow) if self.span < Span.NIGHT else self._at_this_table(uow)
        return [c for c in found if not c.fighting or c.fighting.channel == uow.caller.channel]

    def _at_this_table(self, uow: UnitOfWork) -> list[Character]:
        """List whom the reply reports on. Downtime reports on every player's active character."""
        here = uow.caller.channel
        ids = {*log_of(uow).characters_in_channel(here, uow.clock.night)}
        ids.update(each.id for each in in_the_scene(uow))
        if self.days > 1:
            ids.update(each.id for each in active_at_table(uow))
        # An NPC that is out of sight may be a surprise, so its night passes unannounced.
        known = (c for c in uow.changes.characters(sorted(ids)) if uow.is_met_here(c) or c.prompts)
        return [each for each in known if not uow.whereabouts.is_elsewhere(each)]


def _in_this_scene(uow: UnitOfWork) -> list[Character]:
    """List who has acted here, and has not gone on to another channel since."""
    log, here = log_of(uow), uow.caller.channel
    # Whoever last acted here before an hour passed has nothing left for this to end.
    since = max(uow.clock.night, log.last_naming(hour_subject(here)))
    acted = uow.changes.characters(log.characters_in_channel(here, since))

    def has_left(character: Character) -> bool:
        place = uow.whereabouts.place_of(character)
        last_here = log.newest(Scope(here, character_subject(character.id)), limit=1)
        return bool(place and place.channel != here and place.action > last_here[0])

    return [each for each in acted if not has_left(each)]


def kind_of_passage(span: Span) -> str:
    return f"{PassTime.ask} {span.word}"
