"""Erasing one member from a server."""

import json
import re

from bot.rules.character import Button, Character
from bot.rules.events import NOBODY, Event
from bot.rules.situation import Combat
from bot.rules.words import clip, count, series
from bot.store import queries, schema
from bot.store.queries import NAMED
from bot.table.desk import Desk
from bot.table.entry import Category, Entry, Logged, World, character_subject
from bot.table.journal import Journal
from bot.table.request import Done, Request, confirm

ERASED = "(erased)"


class EraseMember(Request):
    ask: str = "privacy delete"
    confirmed: bool = False

    def apply(self, desk: Desk) -> Done:
        user, rows = desk.caller.user, desk.rows
        owned = [row.name for row in rows.all(schema.characters, owner_id=user)]
        if not self.confirmed:
            names = f" ({clip(series(owned, 'and'), 600)})" if owned else ""
            raise confirm(
                f"Erase your {count(len(owned), 'character')}{names}, your settings and your part "
                "of the log in this server? No one can undo it. /privacy export gives you a copy.",
                self.but(confirmed=True),
            )
        _Eraser(desk).erase()
        journal = Journal(desk, self.manner.but(secret=True))
        journal.announce("Privacy", "Everything about you in this server is erased")
        journal.say(
            "Messages already in Discord, and the host's backups, are not the bot's to erase."
        )
        return Done(journal.draft(self.ask, Category.SETTING), logged=False, private=True)


class _Eraser:
    def __init__(self, desk: Desk) -> None:
        self.rows, self.user = desk.rows, desk.caller.user
        self.living = [
            Character.model_validate_json(row.doc) for row in self.rows.all(schema.characters)
        ]
        owners: dict[int, int] = {}
        names: dict[int, set[str]] = {}
        theirs = [Logged.of(row).entry for row in queries.actions_mentioning(self.rows, self.user)]
        for character in [*(c for entry in theirs for c in _snapshots(entry)), *self.living]:
            owners[character.id] = character.owner  # the last word is the present, or the deletion
            names.setdefault(character.id, set()).add(character.name)
        # Every name that each of their characters has had.
        self.names = {id: names[id] for id, owner in owners.items() if owner == self.user}
        # Others' names are matched too, and kept, so that erasing Dan leaves Dan the Red whole.
        self._replacements = {name: ERASED for known in self.names.values() for name in known}
        self._replacements |= {c.name: c.name for c in self.living if c.id not in self.names}
        longest_first = sorted(self._replacements, key=len, reverse=True) or [ERASED]
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def erase(self) -> None:
        rows = self.rows
        texts = {json.dumps(n, ensure_ascii=False)[1:-1] for ns in self.names.values() for n in ns}
        labelled = set()
        for id in self.names:
            touches = rows.all(schema.touches, subject=character_subject(id))
            labelled |= {touch.number for touch in touches if touch.mode == NAMED}
            rows.delete(schema.touches, subject=character_subject(id))
            rows.delete(schema.actives, character_id=id)
            rows.delete(schema.characters, character_id=id)
        for row in queries.actions_mentioning(rows, self.user, texts):
            self._rewrite(Logged.of(row).entry, theirs=row.number in labelled)
        for character in self.living:
            if (
                character.id not in self.names
                and (clean := self._character(character)) != character
            ):
                row_values = {"character_id": character.id, "doc": clean.model_dump_json()}
                rows.update(schema.characters, ("character_id",), row_values)
        for row in rows.all(schema.combats):
            combat = self._combat(Combat.model_validate_json(row.doc))
            rows.put(schema.combats, channel_id=row.channel_id, doc=combat.model_dump_json())
        rows.delete(schema.actives, user_id=self.user)
        rows.delete(schema.members, user_id=self.user)
        rows.delete(schema.questions, user_id=self.user)
        for row in rows.all(schema.questions):
            if any(text in row.doc for text in (str(self.user), *texts)):
                rows.delete(schema.questions, question_id=row.question_id)

    def _rewrite(self, entry: Entry, *, theirs: bool) -> None:
        played = self.user in (entry.user, entry.roller) or theirs
        involved = self.names.keys() & entry.before.characters.keys()
        if played or involved:
            clean = self._gap(entry, played=played)
            columns: dict[str, object] = {
                "user_id": clean.user,
                "roller_id": clean.roller,
                "rolls": 0,
                "faces": None,
            }
            columns |= {"interaction_id": None, "kind": clean.kind}
        else:
            clean, columns = self._bystander(entry), {}
        row = {"number": entry.number, "doc": clean.model_dump_json(), **columns}
        self.rows.update(schema.actions, ("number",), row)

    def _gap(self, entry: Entry, *, played: bool) -> Entry:
        """Other characters' lines stay readable; nothing can be undone through it."""
        others = {id: c for id, c in entry.after.characters.items() if c and id not in self.names}
        kept = others.keys() | (set() if played else {NOBODY})
        return Entry(
            number=entry.number,
            at=entry.at,
            category=Category.ERASED,
            kind=Category.ERASED,
            user=0 if entry.user == self.user else entry.user,
            user_name="" if entry.user == self.user else entry.user_name,
            roller=0 if entry.roller == self.user else entry.roller,
            secret=entry.secret,
            note="" if played else self._text(entry.note),
            events=tuple(self._event(e) for e in entry.events if e.who in kept),
            after=self._world(World(characters=dict(others))),
        )

    def _bystander(self, entry: Entry) -> Entry:
        """An action of someone else's, which may still name them. It stays undoable."""
        replay = entry.replay
        if replay:
            now = replay.situation
            roster = tuple(f.but(name=ERASED) if f.id in self.names else f for f in now.roster)
            replay = replay.but(
                situation=now.but(roster=roster, combat=now.combat and self._combat(now.combat)),
                start={id: self._character(c) for id, c in replay.start.items()},
            )
        ruling = entry.ruling and entry.ruling.but(
            was=self._text(entry.ruling.was), now=self._text(entry.ruling.now)
        )
        return entry.but(
            note=self._text(entry.note),
            label=ERASED if any(entry.label in ns for ns in self.names.values()) else entry.label,
            events=tuple(self._event(event) for event in entry.events),
            before=self._world(entry.before),
            after=self._world(entry.after),
            replay=replay,
            ruling=ruling,
        )

    def _world(self, world: World) -> World:
        return world.but(
            characters={id: c and self._character(c) for id, c in world.characters.items()},
            combats={id: c and self._combat(c) for id, c in world.combats.items()},
        )

    def _character(self, character: Character) -> Character:
        prompts = tuple(
            prompt.but(buttons=tuple(b.but(label=self._label(b)) for b in prompt.buttons))
            for prompt in character.prompts
        )
        return character.but(
            owner=0 if character.owner == self.user else character.owner, prompts=prompts
        )

    def _label(self, button: Button) -> str:
        return self._text(button.label) if button.target in self.names else button.label

    def _combat(self, combat: Combat) -> Combat:
        return combat.but(opener=0) if combat.opener == self.user else combat

    def _event(self, event: Event) -> Event:
        throw = event.throw and event.throw.but(
            options=tuple(map(self._text, event.throw.options)),
            natural=event.throw.natural and self._text(event.throw.natural),
        )
        return event.but(text=self._text(event.text), title=self._text(event.title), throw=throw)

    def _text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._replacements.get(found[0], ERASED), text)


def _snapshots(entry: Entry) -> list[Character]:
    both = (*entry.before.characters.values(), *entry.after.characters.values())
    return [character for character in both if character]
