"""A recorder builds one entry of the log, and saves it with its changes."""

from collections.abc import Mapping, Sequence

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.fields import flag_field, text_field
from bot.rules.base.mentions import mention_member
from bot.rules.base.model import Frozen
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Join
from bot.rules.engine.context import Resolution
from bot.rules.engine.events import NOBODY, Event, Fact
from bot.rules.engine.play import Referee, Step
from bot.rules.engine.situation import Clock, Combat, Fighter, Situation
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet
from bot.store.codec import Json
from bot.store.repositories.characters import Identity
from bot.store.repositories.log import Heading, Mode, Stored
from bot.store.repositories.scenes import Presence
from bot.table.history.entry import Asked, Category, Entry, Ruling, member_subject
from bot.table.history.reading import LoggedAction, log_of
from bot.table.history.snapshots import only_mentioned, with_snapshots
from bot.table.house_rules import PLAYER_FACES
from bot.table.unit_of_work import UnitOfWork


class PlayOptions(Frozen):
    """Every play command takes these options, besides the character."""

    note: str = text_field("Shown with the result", 300, default="")
    faces: str = text_field("Dice rolled at the table, in order: 55, or 98 40", 1_000, default="")
    secret: bool = flag_field("Only you see the reply")
    keeps_secret_of: int = 0  # A GM is carrying on this member's secret.
    continues: int = 0  # The result is shown on this action's message.


class Recorder:
    def __init__(self, uow: UnitOfWork, options: PlayOptions, request: Json | None = None) -> None:
        if options.faces and not uow.gm and uow.rule(PLAYER_FACES) != "on":
            raise Refusal(
                "Only a GM can enter faces here. Leave faces out, "
                "or ask a GM to turn on the house rule player_faces."
            )
        self.uow = uow
        self.options = options
        self._request = request
        self.events: list[Event] = []
        self.roller = uow.roller(options.faces)
        self.library = uow.library()
        self._roster: tuple[Fighter, ...] | None = None
        self._price: dict[str, int] = {}
        self._across = False
        self._touches: dict[str, Mode] = {}
        self.unmet: set[int] = set()
        self.confidential = False
        self.answers = 0
        self.scene: dict[int, Presence] = {}
        self._relied_on: set[int] = set()
        self._words: list[str] = []
        self._filed_under = NOBODY
        self._members = {uow.caller.user: uow.caller.name}

    def announce(self, title: str, text: str, who: int = NOBODY) -> None:
        self.events.append(Event(who=who, title=title, text=text))

    def say(self, text: str, who: int = NOBODY) -> None:
        self.events.append(Event(who=who, text=text))

    def rely_on_combat(self, channel: int) -> None:
        self._relied_on.add(channel)

    def file_also(self, subject: str) -> None:
        self._touches[subject] = Mode.NAMED

    def file_under(self, character: int) -> None:
        """Name a character on the action, without tying it to the sheet."""
        self._filed_under = character

    def note_playing(self, character: Character) -> None:
        """Only its own player puts a character in the scene. A GM's roll for it does not."""
        uow = self.uow
        if character.npc or character.owner != uow.caller.user:
            return
        active = uow.active and uow.active.id == character.id
        openly = Presence.PLAYED if active else Presence.PLAYED_BY_NAME
        self.scene[character.id] = Presence.PLAYED_IN_SECRET if self.options.secret else openly

    def roster(self, combat: Combat) -> tuple[Fighter, ...]:
        if self._roster is None:
            self._roster = self.uow.changes.roster(combat.channel)
        return self._roster

    def hide_unmet_npcs(self) -> None:
        """Hide an action that is only about unmet NPCs, so a GM can prepare them anywhere."""
        if (unmet := self._unmet_npcs()) == self.uow.changes.after.characters.keys():
            self.unmet |= unmet
            self.events = [event.replace(audience=Audience.GMS) for event in self.events]
            self.confidential = True

    def _unmet_npcs(self) -> set[int]:
        """Find the NPCs in this action whom its channel has met neither before nor after it."""
        before, after = self.uow.changes.before.characters, self.uow.changes.after.characters
        return {
            id
            for id, now in after.items()
            if not any(each and self.uow.is_met_here(each) for each in (before.get(id), now))
        }

    def _leave_out(self, unmet: set[int]) -> None:
        self.unmet |= unmet
        self.events = [
            event.replace(audience=Audience.GMS) if event.who in self.unmet else event
            for event in self.events
        ]

    def mention_member(self, id: int, name: str) -> str:
        self._members[id] = name
        self.file_also(member_subject(id))
        return mention_member(id)

    def run(self, cast: Sequence[Character], steps: Sequence[Step], now: Situation) -> Resolution:
        if self.options.secret:
            now = now.replace(secret=True)
        joining = (s.who for s in steps if isinstance(s.action, Join) and not s.action.if_counting)
        coming = {*self.scene, *joining}
        cast, now = self.uow.on_this_clock([*cast, *self._held_by(cast)], now, coming)
        resolution = self.uow.play(Referee(RULEBOOK, now, self.library), cast, steps, self.roller)
        self._price = resolution.price
        self._across |= _crosses_the_gauntlet(cast, steps)
        self._leave_faces_for_later(resolution)
        for id, character in resolution.cast.items():
            self.uow.changes.put_character(id, character)
        self.events += resolution.events
        self._words += filter(None, (step.action.own_words for step in steps))
        return resolution

    def _held_by(self, cast: Sequence[Character]) -> list[Character]:
        if not (ids := {id for each in cast if each.seat for id in each.seat.has_held}):
            return []
        holders = {each.id for each in cast}
        others = self.uow.changes.characters(sorted(ids - holders))
        return [each for each in others if each.seat and each.seat.held_by in holders]

    def _leave_faces_for_later(self, resolution: Resolution) -> None:
        """Entered dice run through a whole exchange, even when it stops for a choice."""
        for id, character in resolution.cast.items() if self.roller.unused else ():
            last = character.prompts[-1] if character.prompts else None
            if last and last.is_a_blow and last.action == self.uow.number:
                prompts = (*character.prompts[:-1], last.replace(faces=" ".join(self.roller.spare)))
                resolution.cast[id] = character.replace(prompts=prompts)
                self.roller.unused.clear()

    def _reminders(self, ruling: Ruling | None) -> tuple[int, ...]:
        """List the actions whose owed buttons a ruling or a combat's end shows again."""
        after = self.uow.changes.after
        if not ruling and all(after.combats.values()):
            return ()
        prompts = (p for each in after.characters.values() if each for p in each.prompts)
        shown = {
            p.action for p in prompts if p.owed or (ruling and ruling.now and p.action == ruling.of)
        }
        return tuple(sorted(shown - {self.uow.number}))

    def _told(self) -> tuple[Event, ...]:
        events = self.events
        named = self.uow.changes.character(self._filed_under) if self._filed_under else None
        if named and named.npc:  # A roll that read no sheet did not know it was an NPC's.
            events = [
                event.replace(working=tuple(Fact(f.text, Audience.GMS) for f in event.working))
                for event in events
            ]
        if not self.roller.unused:
            return tuple(events)
        # Where dice are hidden, those left over would tell how many there were.
        audience = Audience.EVERYONE if _dice_are_open(events) else Audience.GMS
        spare = f"Entered but not needed: {' '.join(self.roller.unused)}"
        return (*events, Event(text=spare, audience=audience))

    def draft(
        self,
        kind: str,
        category: Category = Category.PLAY,
        ruling: Ruling | None = None,
        about: Stored[Entry] | None = None,
    ) -> LoggedAction:
        """Build the action, unsaved. It takes the channel and secrecy of any that it is `about`."""
        uow, changes = self.uow, self.uow.changes
        roller = self.options.keeps_secret_of or uow.caller.user
        secret, rollers_gm = self.options.secret, uow.gm and roller == uow.caller.user
        if about:
            roller, secret, rollers_gm = (
                about.entry.roller,
                about.entry.secret,
                about.entry.rollers_gm,
            )
            if about.entry.filed_under:
                self.file_under(about.entry.filed_under)
            self._leave_out(set(about.entry.unmet))  # A ruling introduces no one.
        elif category is Category.PASSAGE:  # Passing time introduces no one.
            self._leave_out(self._unmet_npcs())
        elif secret and rollers_gm:  # A GM's secret introduces no one either.
            self.unmet |= self._unmet_npcs()
        entry = Entry(
            number=uow.number,
            at=uow.at,
            category=category,
            kind=kind,
            user=uow.caller.user,
            roller=roller,
            secret=secret,
            rollers_gm=secret and rollers_gm,
            note=self.options.note,
            words=tuple(self._words),
            events=self._told(),
            filed_under=self._filed_under,
            members=self._members,
            unmet=tuple(sorted(self.unmet)),
            scene=self.scene,
            xp={} if ruling else _xp_moved(changes.before.characters, changes.after.characters),
            relied_on=tuple(sorted(self._relied_on)),
            confidential=self.confidential,
            continues=self.options.continues,
            answers=self.answers,
            reminds_of=self._reminders(ruling),
            asked=self._asked(),
            ruling=ruling,
        )
        before, after = changes.before.characters, changes.after.characters
        if ruling and about:
            table = about.heading.table_id
            now = changes.clock(table) or uow.clock
            before, after = (
                _under(uow, table, changes.before.clocks.get(table, now), before),
                _under(uow, table, now, after),
            )
        cast = filter(None, (*only_mentioned(changes, entry), *before.values(), *after.values()))
        identities = {c.id: Identity(c.id, c.name, c.owner, c.npc) for c in cast}
        channel = about.heading.channel_id if about else uow.caller.channel
        return LoggedAction(entry, channel, identities, before, after)

    def record(
        self,
        kind: str,
        category: Category = Category.PLAY,
        ruling: Ruling | None = None,
        about: Stored[Entry] | None = None,
    ) -> LoggedAction:
        uow, action = self.uow, self.draft(kind, category, ruling, about)
        if uow.is_rerun:
            return action
        uow.changes.save()
        entry = with_snapshots(uow, action)
        heading = Heading(
            number=entry.number,
            interaction_id=uow.caller.interaction or None,
            channel_id=action.channel,
            table_id=about.heading.table_id if about else uow.table,
            user_id=entry.user,
            roller_id=entry.roller,
            kind=entry.kind,
            secret=entry.secret,
            undoable=entry.undoable,
            rolls=entry.weight_of_rolls,
            faces=self._tally(entry) or None,
        )
        log_of(uow).append(heading, entry, {**self._touches, **entry.touches})
        return LoggedAction(entry, action.channel, action.cast, action.before, action.after)

    def _asked(self) -> Asked | None:
        if not self._request:
            return None
        return Asked(
            request=self._request,
            by_gm=self.uow.gm,
            settings=self.uow.settings,
            consulted=self.library.consulted,
            library_stamp=self.library.powers.stamp,
            whereabouts=self.uow.whereabouts.found,
            spare_faces=" ".join(self.roller.spare),
            roster=self._roster,
            price=self._price,
            across=self._across,
        )

    def _tally(self, entry: Entry) -> str:
        # Counting hidden dice would let a player read them off the tally's changes.
        if entry.secret or not _dice_are_open(entry.events):
            return ""
        return " ".join(f"{face.die}:{face.value}" for face in self.roller.rolled)


def _under(
    uow: UnitOfWork, table: int, clock: Clock, cast: Mapping[int, Character | None]
) -> dict[int, Character | None]:
    """A ruling shows its characters as they stand tonight, though it may be about long ago."""
    referee = Referee(RULEBOOK, uow.situation().replace(clock=clock, table=table), uow.library())
    return {id: each and referee.caught_up(each) for id, each in cast.items()}


def _crosses_the_gauntlet(cast: Sequence[Character], steps: Sequence[Step]) -> bool:
    sides = {each.id: each.sheet.in_umbra for each in cast}
    return any(
        id in sides and sides[id] != sides.get(step.who)
        for step in steps
        for id in step.action.aimed_at(step.target)
    )


def _xp_moved(
    before: Mapping[int, Character | None], after: Mapping[int, Character | None]
) -> dict[int, int]:
    sheets = (
        (id, was.sheet, now.sheet) for id, now in after.items() if now and (was := before[id])
    )
    return {
        id: now.xp - was.xp
        for id, was, now in sheets
        if isinstance(was, FullSheet) and isinstance(now, FullSheet) and now.xp != was.xp
    }


def _dice_are_open(events: Sequence[Event]) -> bool:
    return all(event.working[0].audience is Audience.EVERYONE for event in events if event.roll)
