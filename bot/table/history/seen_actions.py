"""A reader sees a logged action without the events and changes that are secret from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.rules.base.audience import Audience
from bot.rules.base.mentions import ERASED, with_names
from bot.rules.catalog import RULEBOOK
from bot.rules.dice.icons import Icon
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.events import Event, EventKind, lead_of
from bot.rules.engine.play import Referee
from bot.rules.engine.situation import Clock, Combat, Phase, Situation
from bot.rules.sheets.character import Character
from bot.table.history.entry import Category, Ruling
from bot.table.history.reading import Listing, LoggedAction
from bot.table.history.seen_characters import (
    SeenCharacter,
    audience_of_numbers,
    portrait_of,
    see_character,
)
from bot.table.history.visibility import Viewer


class SeenEvent(NamedTuple):
    kind: EventKind
    who: int
    name: str
    title: str
    text: str
    tone: Tone
    working: str
    major: bool
    rolled: bool
    entered: bool  # Its dice were typed in.
    natural: str | None  # The dice gave this outcome, but a GM forced another.
    concludes: bool
    part: int
    amount: int | None = None  # This is given only if the text has it too.
    icons: Sequence[Icon] = ()
    beside_icons: str = ""  # This is the working without the dice.

    @property
    def description(self) -> str:
        heading = " · ".join(filter(None, (self.name, self.title)))
        return f"{heading}: {self.text}" if heading else self.text


class SeenChange(NamedTuple):
    was: SeenCharacter | None
    now: SeenCharacter | None
    sheet_changed: bool
    seat_changed: bool


@dataclass(frozen=True)
class SeenAction:
    number: int
    at: datetime
    category: Category
    kind: str
    user: int
    user_name: str
    secret: bool
    note: str
    events: Sequence[SeenEvent]
    lead: SeenEvent | None
    changes: Mapping[int, SeenChange]  # The keys are characters' ids.
    combats: Mapping[int, Combat | None]  # The action opened, moved on or ended these combats.
    ruling: Ruling | None
    undone_by: int | None
    replaced_by: int | None
    changed_by: Sequence[int]
    overridden_by: Sequence[int]  # These rulings changed the action's own dice.
    replaces_rolls: bool  # It is an override from before format 3, which stands in for its action.
    hidden: bool  # The viewer may not see it, as it is a secret or from another channel.
    withheld: bool  # A GM may see more.
    confidential: bool
    by_a_gm_in_secret: bool
    portrait: str

    @property
    def makes_a_character(self) -> bool:
        return any(each.now and not each.was for each in self.changes.values())

    @property
    def gist(self) -> str:
        """Sum up the action in one line, for a list."""
        first = self.lead or next(iter(self.events), None)
        if self.hidden:
            return "a secret action" if self.secret else "an action in another channel"
        return first.description if first else self.kind


_BEHIND_THE_SCREEN = Event(title="Behind the screen", text="The GM prepares an NPC")


def see_action(action: LoggedAction, viewer: Viewer) -> SeenAction:
    """If they may not see an action, they learn only who acted and how its characters stand."""
    entry, open_to_them = action.entry, viewer.may_see(action.entry, action.channel)
    names = {id: identity.name for id, identity in action.cast.items()}

    def named(text: str) -> str:
        return with_names(text, names, entry.members)

    def see_event(event: Event) -> SeenEvent:
        about, roll = action.cast.get(event.who or entry.filed_under), event.roll
        working = [fact.text for fact in event.working if viewer.may_know(fact.audience, about)]
        icons = roll.icons if roll and viewer.may_know(event.working[0].audience, about) else ()
        return SeenEvent(
            kind=event.kind,
            who=event.who,
            name=about.name if about else ERASED if event.who or entry.filed_under else "",
            title=named(event.title),
            text=named(event.text),
            tone=event.tone,
            icons=icons,
            beside_icons=named(" ".join(working[1:])).removeprefix("· ") if icons else "",
            working=named(" ".join(working)),
            major=event.major,
            rolled=bool(roll),
            entered=bool(roll and any(face.entered for face in roll.faces)),
            concludes=event.concludes,
            part=event.part,
            amount=event.amount if str(event.amount) in event.text.split() else None,
            natural=named(roll.natural) if roll and roll.natural else None,
        )

    events = [
        event
        for event in entry.events
        if open_to_them and event.text
        if viewer.may_know(event.audience, action.cast.get(event.who))
    ]
    if screened := bool(open_to_them and entry.unmet and not events):
        events = [_BEHIND_THE_SCREEN]
    # A note on a confidential action may be about the sheet, so is for those who can read that.
    insider = any(viewer.may_know(Audience.OWNER, each) for each in action.after.values())
    reads_note = not entry.confidential or insider or viewer.gm or 0 != viewer.user == entry.user
    lead, ruling = lead_of(events), entry.ruling if open_to_them else None
    seen = [see_event(event) for event in events]
    return SeenAction(
        number=entry.number,
        at=entry.at,
        category=entry.category,
        kind=entry.kind,
        user=entry.user,
        user_name=entry.members.get(entry.user, ""),
        secret=entry.secret,
        note=entry.note if open_to_them and reads_note and not screened else "",
        events=seen,
        lead=next((each for event, each in zip(events, seen, strict=True) if event is lead), None),
        changes={
            id: _see_change(_as_found(action, id), now, viewer, names)
            for id, now in action.after.items()
            if viewer.gm or id not in entry.unmet
        },
        combats=entry.after.combats,
        ruling=ruling and ruling.replace(was=named(ruling.was), now=named(ruling.now)),
        undone_by=action.undone_by,
        replaced_by=action.replaced_by,
        changed_by=entry.changed_by,
        overridden_by=[each.by for each in entry.dice.changes] if entry.dice else (),
        replaces_rolls=bool(entry.ruling and entry.replay),
        hidden=not open_to_them,
        confidential=entry.confidential,
        portrait=portrait_of(action.after.get(lead.who, action.rolled_for))
        if lead and entry.category is Category.PLAY
        else "",
        by_a_gm_in_secret=entry.rollers_gm,
        withheld=not viewer.gm and (screened or _may_hold_the_gms_numbers(action)),
    )


class SeenListing(NamedTuple):
    shown: Sequence[SeenAction] = ()
    rest: Sequence[int] = ()


def see_listing(listing: Listing, viewer: Viewer) -> SeenListing:
    """Leave out others' secret actions, since even that one was made may be a secret."""
    seen = (see_action(each, viewer) for each in listing.shown)
    shown = [each for each in seen if not (each.hidden and each.secret)]
    return SeenListing(shown, viewer.known_among(listing.rest, listing.secrets))


def _as_found(action: LoggedAction, id: int) -> Character | None:
    """Catch a character up first, so that what earlier nights restored is not put down to this."""
    entry, was, now = action.entry, action.before.get(id), action.after[id]
    if not (was and now and was.day != now.day):
        return was
    if entry.ruling or entry.category is Category.PASSAGE:
        return was
    session = now.as_of if now.sessions > was.sessions else 0
    clock = Clock(night=now.as_of, session=session, day=now.day, sessions=now.sessions)
    then = Situation(number=entry.number, at=entry.at, moon=Phase.NEW, clock=clock)
    return Referee(RULEBOOK, then).caught_up(was)


def _see_change(
    was: Character | None, now: Character | None, viewer: Viewer, names: Mapping[int, str]
) -> SeenChange:
    seen_was = see_character(was, viewer, names) if was else None
    seen_now = seen_was if now is was else see_character(now, viewer, names) if now else None
    if not (was and now and seen_was and seen_now):
        return SeenChange(seen_was, seen_now, True, True)
    if viewer.may_know(audience_of_numbers(now)):
        return SeenChange(seen_was, seen_now, was.sheet != now.sheet, was.seat != now.seat)
    # That a hidden number changed is hidden too.
    return SeenChange(seen_was, seen_now, seen_was.states != seen_now.states, was.seat != now.seat)


def _may_hold_the_gms_numbers(action: LoggedAction) -> bool:
    """Say whether a GM may see more. Any known NPC counts, since an exact answer is a clue."""
    entry = action.entry
    involved = {*action.after, entry.filed_under}.difference(entry.unmet)
    facts = (
        fact for event in entry.events if event.who not in entry.unmet for fact in event.working
    )
    return any(who.npc and id in involved for id, who in action.cast.items()) or any(
        fact.audience is Audience.GMS for fact in facts
    )


def keeper_of(action: LoggedAction) -> int | None:
    """Find the player whose secret this is. They must hear if it is overruled."""
    entry = action.entry
    return entry.roller or None if entry.secret and not entry.rollers_gm else None
