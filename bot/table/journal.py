"""Building one entry of the log, and saving it with its changes."""

from collections.abc import Mapping, Sequence

from bot.rules.character import Character
from bot.rules.events import NOBODY, Event
from bot.rules.play import Result, Step, play
from bot.rules.refusal import Refusal
from bot.rules.roller import Roller
from bot.rules.situation import Situation
from bot.store import schema
from bot.store.queries import NAMED, READ, WROTE
from bot.table.desk import Desk
from bot.table.entry import Category, Entry, Replay, Ruling, character_subject, combat_subject
from bot.table.house import PLAYER_FACES
from bot.table.request import Manner


class Journal:
    def __init__(self, desk: Desk, manner: Manner) -> None:
        if manner.faces and not desk.gm and desk.rule(PLAYER_FACES) != "on":
            raise Refusal(
                "Only a GM can enter faces here. Leave faces out, "
                "or ask a GM to turn on the house rule player_faces."
            )
        self.desk = desk
        self.manner = manner
        self.events: list[Event] = []
        self.roller = Roller(desk.chance, manner.faces)
        self._replay: Replay | None = None
        self._touches: dict[str, str] = {}
        self._label = ""

    def announce(self, title: str, text: str, who: int = NOBODY) -> None:
        self.events.append(Event(who=who, title=title, text=text))

    def say(self, text: str, who: int = NOBODY) -> None:
        self.events.append(Event(who=who, text=text))

    def rely_on_combat(self, channel: int) -> None:
        self._touches[combat_subject(channel)] = READ

    def name(self, character: Character) -> None:
        """File the action under a character, without tying it to the sheet."""
        self._label = character.name
        self._touches[character_subject(character.id)] = NAMED

    def run(
        self,
        cast: Sequence[Character],
        steps: Sequence[Step],
        situation: Situation,
        forced: Mapping[str, str] | None = None,
    ) -> Result:
        ledger = self.desk.ledger
        result = play(
            {character.id: character for character in cast}, steps, situation, self.roller
        )
        for id, character in result.cast.items():
            ledger.put_character(id, character)
        self.events += result.events
        if any(event.throw for event in result.events):
            start = {c.id: c for c in cast if c is not ledger.before.characters[c.id]}
            self._replay = Replay(
                steps=tuple(steps), situation=situation, start=start, forced=dict(forced or {})
            )
        if self.roller.unused:
            self.say(f"Entered but not needed: {' '.join(self.roller.unused)}")
        return result

    def draft(
        self,
        kind: str,
        category: Category = Category.PLAY,
        ruling: Ruling | None = None,
        about: Entry | None = None,
    ) -> Entry:
        """`about` is the action being overruled, whose secrecy this one inherits."""
        desk = self.desk
        return Entry(
            number=desk.number,
            at=desk.at,
            category=category,
            kind=kind,
            user=desk.caller.user,
            user_name=desk.caller.name,
            roller=about.roller if about else desk.caller.user,
            secret=about.secret if about else self.manner.secret,
            note=self.manner.note,
            label=about.label if about else self._label,
            events=tuple(self.events),
            before=desk.ledger.before,
            after=desk.ledger.after,
            replay=self._replay,
            ruling=ruling,
        )

    def record(self, kind: str, category: Category = Category.PLAY) -> Entry:
        return self.save(self.draft(kind, category))

    def save(self, entry: Entry) -> Entry:
        desk = self.desk
        desk.ledger.save()
        row = {
            "number": entry.number,
            "interaction_id": desk.caller.interaction or None,
            "channel_id": desk.caller.channel,
            "table_id": desk.table,
            "user_id": entry.user,
            "roller_id": entry.roller,
            "kind": entry.kind,
            "secret": entry.secret,
            "undoable": entry.undoable,
            "rolls": max((1 + roll.major for roll in entry.rolls), default=0),
            "faces": self._tally(entry) or None,
            "doc": entry.model_dump_json(),
        }
        desk.rows.insert(schema.actions, row)
        # A sheet that was only read counts as written: what was played on it depends on it.
        touches = self._touches | dict.fromkeys(
            map(character_subject, entry.before.characters), WROTE
        )
        touches |= dict.fromkeys(map(combat_subject, entry.before.combats), WROTE)
        desk.rows.insert(
            schema.touches,
            *({"subject": s, "number": entry.number, "mode": mode} for s, mode in touches.items()),
        )
        return entry

    def _tally(self, entry: Entry) -> str:
        # Counting hidden dice would let a player read them off the tally's changes.
        if entry.secret or any(event.veiled == "" for event in entry.rolls):
            return ""
        return " ".join(f"{face.die}:{face.value}" for face in self.roller.rolled)
