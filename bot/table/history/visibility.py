"""Replies, boards, logs, downloads and exports are made only from what their reader may know.

Every fact has an audience, and `Viewer.may_know` is the one place that applies it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.rules.base.audience import Audience
from bot.rules.base.mentions import ERASED, with_names
from bot.rules.base.text import qualified
from bot.rules.catalog import RULEBOOK
from bot.rules.dice.icons import Icon
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.events import Event, EventKind, lead_of
from bot.rules.engine.play import Referee
from bot.rules.engine.situation import Clock, Combat, Phase, Situation
from bot.rules.sheets.character import Character, Prompt
from bot.rules.sheets.display import Boxes, Gauge, Row, Section
from bot.rules.sheets.effects import EffectKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.store.repositories.characters import Identity
from bot.store.repositories.log import Witness
from bot.table.history.entry import Category, Entry, Ruling
from bot.table.history.reading import Listing, LoggedAction
from bot.table.unit_of_work import UnitOfWork


class Viewer(NamedTuple):
    user: int = 0
    gm: bool = False
    channel: int = 0  # They are reading in this channel.

    def may_know(self, audience: Audience, about: Identity | Character | None = None) -> bool:
        if audience is Audience.OWNER and about and not about.npc:
            return self.gm or 0 != self.user == about.owner
        return self.gm or audience is Audience.EVERYONE

    def may_see(self, entry: Entry, channel: int) -> bool:
        """The bot cannot tell which other channels a player may read, so it shows them none."""
        if self.gm:
            return True
        if entry.secret:
            return 0 != self.user == entry.roller
        return channel == self.channel or 0 != self.user == entry.user

    def known_among(self, numbers: Iterable[int], secrets: Mapping[int, int]) -> tuple[int, ...]:
        """Leave out others' secret actions, since even that one was made may be a secret."""
        return tuple(
            n for n in numbers if self.gm or n not in secrets or 0 != self.user == secrets[n]
        )

    @property
    def witness(self) -> Witness | None:
        """Give the rule of `may_see` in a form that a query can use."""
        return None if self.gm else Witness(self.user, self.channel)


ANY_GM = Viewer(gm=True)


def viewer_of(uow: UnitOfWork) -> Viewer:
    return Viewer(uow.caller.user, uow.gm, uow.caller.channel)


def anyone_in(channel: int) -> Viewer:
    return Viewer(channel=channel)


class SeenPrompt(NamedTuple):
    key: str
    kind: str
    action: int
    labels: Mapping[int, str]  # These label the buttons that would work, keyed by position.
    owed: str
    gm_only: bool
    about: str  # This is set only when the prompt must be told from another like it.
    cause: str  # This says what the prompt is about, even when there is no other like it.
    is_a_blow: bool

    @property
    def debt(self) -> str:
        return f"{self.owed} ({cause})" if (cause := self.about or self.cause) else self.owed


@dataclass(frozen=True)
class SeenCharacter:
    id: int
    name: str
    owner: int
    npc: bool
    game: str
    controlled: bool  # The viewer may act as this character.
    gauges: Sequence[Gauge]
    boxes: Sequence[Boxes]
    portrait: str
    states: Sequence[str]
    in_force: Sequence[str]
    side: str | None  # This is None unless the character is fighting.
    initiative: int | None
    prompts: Sequence[SeenPrompt]


def as_known_to(viewer: Viewer, character: Character) -> Character:
    """Take the names off any effects that are secret from this reader."""
    effects = character.sheet.effects
    if all(viewer.may_know(effect.audience, character) for effect in effects):
        return character
    known = tuple(
        effect
        if viewer.may_know(effect.audience, character)
        else effect.replace(id=f"hidden {nth}", source=effect.public_name, by=0)
        for nth, effect in enumerate(effects)
    )
    return character.replace(sheet=character.sheet.replace(effects=known))


def see_character(character: Character, viewer: Viewer, names: Mapping[int, str]) -> SeenCharacter:
    """Show what the viewer may know of a character. `names` is for those its buttons mention."""
    sheet, seat = character.sheet, character.seat
    numbers = viewer.may_know(_audience_of_numbers(character))
    controlled = viewer.may_know(Audience.OWNER, character)
    place_in_order = viewer.may_know(Audience.GMS if seat and seat.secret else Audience.EVERYONE)
    known = as_known_to(viewer, character).sheet.effects
    effects = [
        # A secret power's figures would name it as surely, to anyone who is not under it.
        each.describe(numbers=numbers and (controlled or each.audience is Audience.EVERYONE))
        for each in known
        if each.kind is not EffectKind.TIMER
    ]
    marked = ["down"] if seat and seat.down else []
    return SeenCharacter(
        id=character.id,
        name=character.name,
        owner=character.owner,
        npc=character.npc,
        game=RULEBOOK.system_of(sheet).title,
        controlled=controlled,
        gauges=sheet.gauges() if numbers else (),
        boxes=sheet.boxes() if numbers else (),
        portrait=_portrait_of(character),
        states=[*dict.fromkeys([*sheet.states(), *effects, *marked])],
        in_force=sheet.in_force() if numbers else (),
        side=character.fighting.side if character.fighting else None,
        initiative=seat.initiative if seat and place_in_order else None,
        prompts=_see_prompts(character.prompts, names),
    )


def _portrait_of(character: Character | None) -> str:
    return character.sheet.portrait if character and isinstance(character.sheet, FullSheet) else ""


def see_health(character: Character, viewer: Viewer) -> Gauge | None:
    known = viewer.may_know(_audience_of_numbers(character))
    return character.sheet.health_left() if known else None


def see_sections(character: Character, viewer: Viewer) -> list[Section]:
    """Return the part of a sheet that only its owner and the GMs may see."""
    if not viewer.may_know(Audience.OWNER, character):
        return []
    approval = [*map(Row, character.approval.lines())]
    return [
        *sheet_sections(character.sheet),
        *([Section("Approval", approval)] if approval else []),
    ]


def sheet_sections(sheet: Sheet) -> list[Section]:
    sections = [Section("", [*map(Row, sheet.details())]), *sheet.sections()]
    filled = (Section(title, [row for row in rows if row.label]) for title, rows in sections)
    return [section for section in filled if section.rows]


def _see_prompts(prompts: Sequence[Prompt], names: Mapping[int, str]) -> list[SeenPrompt]:
    alike = sum(prompt.stacks for prompt in prompts) > 1
    seen = []
    for prompt in prompts:
        buttons = enumerate(prompt.buttons)
        labels = {
            at: qualified(with_names(button.label, names), button.price)
            for at, button in buttons
            if not button.closed
        }
        about = ""
        if alike and prompt.stacks:
            twin = not prompt.about or sum(each.about == prompt.about for each in prompts) > 1
            about = with_names(prompt.about, names)
            about = f"{about} #{prompt.action}".lstrip() if twin else about
        if labels:
            seen.append(
                SeenPrompt(
                    prompt.key,
                    prompt.kind,
                    prompt.action,
                    labels,
                    prompt.owed,
                    prompt.gm_only,
                    about,
                    with_names(prompt.about, names),
                    prompt.is_a_blow,
                )
            )
    return seen


def _audience_of_numbers(character: Character) -> Audience:
    return Audience.GMS if character.npc else Audience.EVERYONE


def button_labels(cast: Iterable[Character | None]) -> Iterator[str]:
    """Yield all the text of their buttons, which may mention other characters."""
    for prompt in (prompt for each in cast if each for prompt in each.prompts):
        yield prompt.about
        yield from (button.label for button in prompt.buttons)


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
        portrait=_portrait_of(action.after.get(lead.who, action.rolled_for))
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
    if viewer.may_know(_audience_of_numbers(now)):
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
