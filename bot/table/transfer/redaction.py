"""Redaction takes a member and their characters out of one entry of the log."""

import re
from collections.abc import Collection, Mapping

from bot.rules.base.mentions import ERASED
from bot.rules.base.text import fold
from bot.rules.engine.events import NOBODY, Event
from bot.rules.engine.play import Step
from bot.store import codec
from bot.store.repositories.encounters import Encounter
from bot.store.repositories.erasures import Erasure
from bot.store.repositories.log import Stored
from bot.store.store import Store
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.commands.scenes import ChangeScene
from bot.table.history.entry import Category, Entry, Snapshot
from bot.table.stored_settings import is_an_encounter


def without_member(stored: Stored[Entry], user: int, theirs: Collection[int]) -> Stored[Entry]:
    heading, entry = stored
    played = user in (entry.user, entry.roller) or entry.filed_under in theirs
    involved = not {*entry.after.characters, *(e.who for e in entry.events)}.isdisjoint(theirs)
    if not (played or involved or user in entry.members):
        return stored
    others = {id: v for id, v in entry.after.characters.items() if id not in theirs}
    entry = entry.replace(
        user=0 if entry.user == user else entry.user,
        roller=0 if entry.roller == user else entry.roller,
        # A confidential note is about their sheet, and a gap would show it to anyone.
        note="" if played or (involved and entry.confidential) else entry.note,
        members={id: name for id, name in entry.members.items() if id != user},
        mentioned={id: v for id, v in entry.mentioned.items() if id not in theirs},
        scene={id: v for id, v in entry.scene.items() if id not in theirs},
        xp={id: v for id, v in entry.xp.items() if id not in theirs},
        # A request that names another member, as /gm give does, holds their id.
        asked=None if user in entry.members.keys() - {entry.user} else entry.asked,
    )
    heading = heading._replace(user_id=entry.user, roller_id=entry.roller)
    if played:
        heading = heading._replace(interaction_id=None)
    if not (played or involved):
        return Stored(heading, entry)
    if _is_the_tables(entry):
        return Stored(heading, _time_without(entry, theirs))

    # The entry becomes a gap. Others' lines stay readable, but undo cannot pass through it.
    kept = set(others) if played else {*others, NOBODY}
    gap = Entry(
        **entry.model_dump(include={*_KEPT_IN_A_GAP}),
        category=Category.ERASED,
        kind=Category.ERASED,
        words=() if played else entry.words,
        events=tuple(event for event in entry.events if event.who in kept),
        after=Snapshot(characters=others),
    )
    return Stored(heading._replace(kind=gap.kind, interaction_id=None, rolls=0, faces=None), gap)


_KEPT_IN_A_GAP = (
    *("number", "at", "user", "roller", "secret", "note"),
    *("members", "mentioned", "unmet", "scene", "xp"),
)


def _is_the_tables(entry: Entry) -> bool:
    """Spot story time, a round, a group roll, an award or a cast, where each part stands alone."""
    combats = entry.before.combats
    of_a_combat = any(combats.values()) or bool(combats and not entry.after.characters)
    moves_time = entry.category is Category.PASSAGE or bool(entry.before.clocks) or of_a_combat
    for_all = entry.kind in (CallForRoll.ask, GiveAward.ask, ChangeScene.ask)
    return (moves_time or for_all) and not entry.ruling


def _time_without(entry: Entry, theirs: Collection[int]) -> Entry:
    def others(snapshot: Snapshot) -> Snapshot:
        kept = {id: v for id, v in snapshot.characters.items() if id not in theirs}
        return snapshot.replace(characters=kept)

    replay = entry.replay and entry.replay.replace(
        steps=tuple(step for step in entry.replay.steps if step.who not in theirs),
        start={id: v for id, v in entry.replay.start.items() if id not in theirs},
    )
    return entry.replace(
        events=tuple(event for event in entry.events if event.who not in theirs),
        before=others(entry.before),
        after=others(entry.after),
        replay=replay,
        dice=entry.dice and entry.dice.without(theirs),
    )


class NameScrubber:
    """Take erased characters' names out of text typed since they first had those names."""

    def __init__(self, store: Store, names: Mapping[str, int]) -> None:
        self._store = store
        self._names = names

    def free_text(self, entry: Entry) -> Entry:
        entry = entry.replace(note=self.scrubbed(entry.note, entry.number))
        for words in entry.words:
            if (clean := self.scrubbed(words, entry.number)) != words:
                entry = _reworded(entry, words, clean)
        return entry

    def scrubbed(self, text: str, number: int) -> str:
        had = (name.lower() for name, since in self._names.items() if since <= number)
        if not (named := {name for name in had if name in text.lower()}):
            return text
        # Others' longer names are matched too, and kept: erasing Dan leaves Dan the Red whole.
        search = self._store.characters.search
        longer = {c.name.lower() for n in named for c in search(fold(n), limit=100)}
        longest_first = sorted(named | longer, key=len, reverse=True)
        pattern = rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        return re.sub(pattern, lambda it: ERASED if it[0].lower() in named else it[0], text)


def encounter_without(saved: Encounter, erasure: Erasure, scrub: NameScrubber) -> Encounter | None:
    """An encounter goes with the member who saved it, and any other loses their NPCs."""
    foes = tuple(
        foe
        for foe in saved.foes
        if foe.lasting not in erasure.characters and foe.owner != erasure.user
    )
    if saved.saved_by == erasure.user or not foes:
        return None
    return saved.replace(name=scrub.scrubbed(saved.name, erasure.last_action), foes=foes)


def without_their_encounters(entry: Entry, erasure: Erasure, scrub: NameScrubber) -> Entry:
    """The log keeps each version of an encounter, and an undo must not bring theirs back."""
    if not any(map(is_an_encounter, entry.before.settings)):
        return entry

    def cleaned(snapshot: Snapshot) -> Snapshot:
        settings = dict(snapshot.settings)
        for key, value in snapshot.settings.items():
            if value and is_an_encounter(key):
                left = encounter_without(codec.from_json(Encounter, value), erasure, scrub)
                settings[key] = left and codec.as_json(left)
        return snapshot.replace(settings=settings)

    events = tuple(
        e.replace(text=scrub.scrubbed(e.text, erasure.last_action)) for e in entry.events
    )
    return entry.replace(before=cleaned(entry.before), after=cleaned(entry.after), events=events)


def _reworded(entry: Entry, words: str, clean: str) -> Entry:
    """Replace a user's words wherever they are kept: in titles, quotations and the request."""

    def in_event(event: Event) -> Event:
        title = event.title.replace(f"· {words}", f"· {clean}")
        return event.replace(title=title, text=event.text.replace(f"“{words}”", f"“{clean}”"))

    def in_step(step: Step) -> Step:
        return step.replace(action=step.action.with_own_words(clean))

    replay = entry.replay and entry.replay.replace(steps=tuple(map(in_step, entry.replay.steps)))
    if (asked := entry.asked) and (action := asked.request.get("action")):
        step = codec.as_json(in_step(codec.from_json(Step, {"action": action})))
        entry = entry.replace(asked=asked.replace(request=asked.request | step))
    kept = tuple(clean if each == words else each for each in entry.words)
    return entry.replace(words=kept, events=tuple(map(in_event, entry.events)), replay=replay)
