"""A story keeps what is worth retelling from some actions, as far as one reader may know it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.base.audience import Audience
from bot.rules.base.mentions import with_names
from bot.rules.common.awards import Award
from bot.rules.dice.outcomes import Tone, outcome_id
from bot.rules.dice.pool import BOTCH
from bot.rules.engine.events import NOBODY, Event, EventKind
from bot.store import codec
from bot.store.repositories.characters import Identity
from bot.store.repositories.scenes import PLAYING, Presence
from bot.table.history.entry import Category, Entry
from bot.table.history.reading import LoggedAction
from bot.table.history.visibility import Viewer, anyone_in

_PLAY = (Category.PLAY, Category.OVERRIDE, Category.ERASED)  # The last two can stand in for play.
_RENOWN = {"glory", "honor", "wisdom"}


class Deed(NamedTuple):
    who: int
    what: str


@dataclass
class Fight:
    channel: int
    id: int = 0  # This and `rounds` are 0 until an action shows them.
    rounds: int = 0
    ended: bool = False
    # Each character maps to the last version of it that the fight showed, which has its side.
    versions: dict[int, int] = field(default_factory=dict)
    fallen: dict[int, bool] = field(default_factory=dict)  # Each says whether they rose again.


@dataclass
class Story:
    """Characters are given by id, and in the order in which they first appear."""

    viewer: Viewer
    about: int = NOBODY  # If this is set, it is only that character's story.
    cast: dict[int, Identity] = field(default_factory=dict)  # Each is as it was last seen.
    played: bool = False
    players: dict[int, None] = field(default_factory=dict)
    met: dict[int, None] = field(default_factory=dict)
    fights: list[Fight] = field(default_factory=list)
    fallen: dict[int, bool] = field(default_factory=dict)  # These fell outside any fight.
    frenzies: Counter[int] = field(default_factory=Counter)
    powers: Counter[Deed] = field(default_factory=Counter)
    failed_powers: Counter[Deed] = field(default_factory=Counter)
    botches: Counter[Deed] = field(default_factory=Counter)
    scars: Counter[int] = field(default_factory=Counter)
    # Each character's totals go by the fields of an `Award`.
    awards: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    reasons: dict[str, None] = field(default_factory=dict)
    renown: Counter[int] = field(default_factory=Counter)  # This is the change in permanent Renown.
    ranks: dict[int, int] = field(default_factory=dict)
    # Whoever used a power, lost control or had an award maps to their version then.
    versions: dict[int, int] = field(default_factory=dict)
    has_secrets: bool = False  # The rest of the channel has not seen some of it.
    has_old_play: bool = False  # Before format 3, the log had no kinds for falls or frenzies.
    _under_way: dict[int, Fight] = field(default_factory=dict)  # The keys are channels.

    def add(self, action: LoggedAction) -> None:
        """Take in the next action. A ruling adds nothing, as it revises the entries it is about."""
        entry = action.entry
        stands = not (action.undone_by or action.replaced_by or entry.only_rules)
        if not (stands and self.viewer.may_see(entry, action.channel)):
            return
        cast = {id: who for id, who in action.cast.items() if id not in entry.unmet}
        self.cast |= cast
        events = [
            event.replace(who=who) if who != event.who else event
            for event in entry.events
            if (who := event.who or entry.filed_under) in cast
            if self.viewer.may_know(event.audience, cast[who])
        ]
        known = len(self.players) + len(self.met)
        self._note_who_was_there(entry, events, cast)
        self.has_secrets |= entry.secret and len(self.players) + len(self.met) > known
        self._note_fight(action, cast)
        channel = anyone_in(action.channel)
        for event in events:
            if self._tell(event, action):
                self.has_secrets |= entry.secret or not channel.may_know(event.audience)
        if entry.after.combats.get(action.channel, True) is None:
            self._under_way.pop(action.channel, None)

    def _is_about(self, who: int) -> bool:
        return self.about in (NOBODY, who)

    def _note_who_was_there(
        self, entry: Entry, events: list[Event], cast: dict[int, Identity]
    ) -> None:
        acted = [cast[event.who] for event in events if entry.category in _PLAY]
        added = [id for id, how in entry.scene.items() if how is Presence.ADDED]
        players = [id for id, how in entry.scene.items() if how in PLAYING and id in cast]
        # Before format 3, an entry kept neither its request nor its scene.
        if entry.category is Category.PLAY and not entry.asked:
            self.has_old_play = True
            players = [each.id for each in acted if not each.npc and each.owner == entry.roller]
        there = (*acted, *filter(None, map(cast.get, added)))
        self.met |= {each.id: None for each in there if each.npc}
        self.players |= dict.fromkeys(filter(self._is_about, players))
        # A GM who tries out next week's foes in secret has not begun the session.
        in_play = entry.category in _PLAY and not entry.rollers_gm
        self.played |= bool(players or (in_play and (entry.rolls or entry.after.combats)))

    def _note_fight(self, action: LoggedAction, cast: dict[int, Identity]) -> None:
        entry, channel = action.entry, action.channel
        combat = entry.after.combats.get(channel) or entry.before.combats.get(channel)
        fight = self._under_way.get(channel)
        if fight and combat and fight.id not in (0, combat.id):
            fight = None
        if not fight:
            if not (combat or channel in entry.relied_on):
                return
            fight = self._under_way[channel] = Fight(channel)
            self.fights.append(fight)
        if combat:
            fight.id, fight.rounds = combat.id, combat.round
            fight.ended = not entry.after.combats.get(channel)
        versions = entry.before.characters if fight.ended else entry.after.characters
        fight.versions |= {id: v for id, v in versions.items() if v and id in cast}

    def _tell(self, event: Event, action: LoggedAction) -> bool:
        """Keep the event if it is worth retelling, and say whether it is."""
        who, entry = event.who, action.entry
        fight = self._under_way.get(action.channel)
        fallen = fight.fallen if fight else self.fallen
        if event.kind is EventKind.FALLS and (fight or self._is_about(who)):
            fallen[who] = False
        elif event.kind is EventKind.RISES and who in fallen:
            fallen[who] = True
        elif not self._is_about(who):
            return False
        elif _is_a_botch(event):
            self.botches[Deed(who, _subject_of(event, action))] += 1
        elif event.kind is EventKind.POWER:
            deeds = self.failed_powers if event.roll and event.tone is Tone.BAD else self.powers
            deeds[Deed(who, _subject_of(event, action))] += 1
            self.versions[who] = entry.naming_versions[who]
        elif event.kind is EventKind.LOSES_CONTROL:
            self.frenzies[who] += 1
            self.versions[who] = entry.naming_versions[who]
        elif event.kind is EventKind.SCAR:
            self.scars[who] += 1
        elif event.kind is EventKind.AWARD:
            self._note_award(event, entry)
        elif self.cast[who].npc and not self.viewer.may_know(Audience.GMS):
            return False  # The kinds below are a sheet's numbers.
        elif event.kind is EventKind.RENOWN:
            self.renown[who] += event.amount or 0
        elif event.kind is EventKind.RANK and event.amount:
            self.ranks[who] = event.amount
        else:
            return False
        return True

    def _note_award(self, event: Event, entry: Entry) -> None:
        who = event.who
        self.reasons |= dict.fromkeys(filter(None, [entry.note]))
        self.versions[who] = entry.naming_versions[who]
        # How much an NPC had room for would give its numbers away.
        self.awards[who]["xp"] += (
            (event.amount or 0) if self.cast[who].npc else entry.xp.get(who, 0)
        )
        if entry.asked and (asked := entry.asked.request.get("award")):
            self.awards[who].update(codec.from_json(Award, asked).model_dump(include=_RENOWN))


def _is_a_botch(event: Event) -> bool:
    """Before format 3, a pool's botch had the tone of any failure."""
    old = event.roll and event.roll.outcome == outcome_id(BOTCH) and event.tone is Tone.BAD
    return bool(old or (event.roll and event.tone is Tone.BOTCH))


def _subject_of(event: Event, action: LoggedAction) -> str:
    """Name what was rolled or used. After a dot come its target or the user's own words."""
    name = (event.title if event.roll else event.text).partition(" · ")[0]
    return with_names(name, {id: who.name for id, who in action.cast.items()})
