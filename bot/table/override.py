"""Replacing a result: the same rule, run again from where it stood, with one roll changed."""

from collections.abc import Sequence

from bot.rules.events import Event
from bot.rules.play import Step
from bot.rules.refusal import Refusal
from bot.rules.roller import Roller
from bot.rules.words import fold, quoted, slug
from bot.store import queries
from bot.table.desk import Desk
from bot.table.entry import Category, Entry, Logged, Ruling, character_subject
from bot.table.journal import Journal
from bot.table.request import Done, Option, Question
from bot.table.undo import Overruling, agree, dependents, logged, mark_replaced

ANY_ROLL, MAIN_ROLL = 1, 2


class Override(Overruling):
    ask: str = "gm override"
    outcome: str | None = None
    roll: str | None = None

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("override a result")
        entry = overridable(desk, self.action, self.outcome, by_faces=bool(self.manner.faces))
        roll = self._roll_in(entry)
        assert entry.replay and roll.throw
        pinned = self.but(action=entry.number, roll=str(entry.rolls.index(roll) + 1))
        steps = _connected(entry.replay.steps, roll.who)
        ids = sorted({id for step in steps for id in step.characters})
        later = dependents(desk, entry, only=[character_subject(id) for id in ids])
        if newer := _already_overridden(entry, later, roll.who):
            return self.but(action=newer, roll=roll.throw.key).apply(desk)
        if not self.outcome and not self.manner.faces:
            raise Question(
                f"#{entry.number}, {entry.describe(roll)}. What should it be? "
                "For another result, give /gm override an outcome or faces.",
                (Option(label=o, request=pinned.but(outcome=o)) for o in roll.throw.options),
            )
        desk.ledger.rewind(item.entry.before for item in reversed(later))
        journal = self._rerun(desk, entry, roll, steps, ids)
        standing = agree(pinned, f"Overriding #{entry.number}", later)
        whole = len(steps) == len(entry.replay.steps)
        now = next(e for e in journal.events if e.throw and e.throw.key == roll.throw.key)
        ruling = Ruling(
            of=entry.number,
            origin=entry.ruling.origin if entry.ruling else entry.number,
            later=tuple(each.number for each in standing),
            was=roll.text,
            now=now.text,
            replaced=_supersede(desk, entry, later, whole=whole),
        )
        draft = journal.draft(self.ask, Category.OVERRIDE, ruling, about=entry)
        return Done(journal.save(draft), taken=standing)

    def _rerun(
        self, desk: Desk, entry: Entry, roll: Event, steps: Sequence[Step], ids: Sequence[int]
    ) -> Journal:
        assert entry.replay and roll.throw
        key, faces = roll.throw.key, self.manner.faces
        known = {event.throw.key: event.throw.faces for event in entry.rolls if event.throw}
        forced = {k: outcome for k, outcome in entry.replay.forced.items() if k != key}
        if faces:
            del known[key]
        if self.outcome:
            forced[key] = self.outcome
        journal = Journal(desk, self.manner)
        journal.roller = Roller(desk.chance, faces, logged=known, forced=forced, entered_from=key)
        start = {**entry.before.characters, **entry.replay.start}
        cast = [character for id in ids if (character := start[id])]
        journal.run(cast, steps, entry.replay.situation.but(number=desk.number), forced)
        return journal

    def _roll_in(self, entry: Entry) -> Event:
        rolls = entry.rolls
        if self.roll:
            rolls = [r for n, r in enumerate(rolls, 1) if _is_named(entry, r, n, self.roll)]
        elif self.outcome and not _is_number(self.outcome):
            rolls = [roll for roll in rolls if _can_be(roll, self.outcome)] or rolls
        if not _is_number(self.outcome):
            rolls = [roll for roll in rolls if roll.major] or rolls
        if len({roll.who for roll in rolls}) == 1:
            return next((roll for roll in rolls if roll.major), rolls[0])
        problem = "has several rolls" if rolls else f"has no roll called {quoted(self.roll or '')}"
        raise Question(
            f"#{entry.number} {problem}. Which one? You can also give its character as roll.",
            (
                Option(label=entry.describe(r), request=self.but(action=entry.number, roll=str(n)))
                for n, r in enumerate(entry.rolls, 1)
            ),
        )


def overridable(desk: Desk, number: int | None, outcome: str | None, *, by_faces: bool) -> Entry:
    """The action named, or the channel's latest roll. An override stands for what it replaced."""
    if not (number := number or _latest(desk, outcome, by_faces=by_faces)):
        raise Refusal("There is no roll to override in this channel. For another's, give action.")
    found = logged(desk, number)
    while found.replaced_by:
        replaced, found = found.entry.number, logged(desk, found.replaced_by)
        if not found.entry.ruling or found.entry.ruling.of != replaced:
            raise Refusal(f"#{number} was taken back by #{found.entry.number}. Undo that first.")
    if not found.entry.replay:
        raise Refusal(f"#{number} rolled no dice. Use /gm undo or /gm state to change it.")
    return found.entry


def _latest(desk: Desk, outcome: str | None, *, by_faces: bool) -> int | None:
    latest = queries.latest(desk.rows, desk.caller.channel, rolls=ANY_ROLL)
    if not latest or by_faces or _is_number(outcome):
        return latest
    if outcome and any(_can_be(roll, outcome) for roll in logged(desk, latest).entry.rolls):
        return latest
    # "Success" just after a Fox frenzy means the Rage roll, not the length of the flight.
    return queries.latest(desk.rows, desk.caller.channel, rolls=MAIN_ROLL) or latest


def _is_number(outcome: str | None) -> bool:
    return slug(outcome or "")[:1].isdigit()


def _can_be(roll: Event, outcome: str) -> bool:
    assert roll.throw
    return slug(outcome) in map(slug, roll.throw.options)


def _is_named(entry: Entry, roll: Event, position: int, text: str) -> bool:
    assert roll.throw
    names = (str(position), roll.throw.key, entry.name_of(roll.who), roll.title.split(" · ")[0])
    return fold(text) in map(fold, (*names, f"{position}. {entry.describe(roll)}"))


def _connected(steps: Sequence[Step], who: int) -> list[Step]:
    """The part of an action that involves this character, or anyone that it fought with."""
    involved = {who}.union(*(step.characters for step in steps if who in step.characters))
    return [step for step in steps if step.who in involved]


def _already_overridden(entry: Entry, later: Sequence[Logged], who: int) -> int | None:
    """A round that was overridden for one character stands for the others, so has no mark."""
    for each, _, replaced_by in later:
        again = each.ruling and each.ruling.origin == entry.number and not replaced_by
        if again and each.replay and any(who in step.characters for step in each.replay.steps):
            return each.number
    return None


def _supersede(
    desk: Desk, entry: Entry, later: Sequence[Logged], *, whole: bool
) -> dict[int, int | None]:
    """Mark what no longer stands in the log, and return the marks as they were.

    Superseded actions keep their snapshots in the chain, so undoing the override revives them.
    """
    old: dict[int, int | None] = {item.entry.number: item.replaced_by for item in later}
    new: dict[int, int | None] = dict.fromkeys(old, desk.number)
    # What a later override had replaced stands again, unless it is going too.
    for item in reversed(later):
        for number, was in item.entry.ruling.replaced.items() if item.entry.ruling else ():
            if new.get(number) != desk.number:
                old.setdefault(number, _replaced_by(desk, number))
                new[number] = was
    if whole:
        old[entry.number], new[entry.number] = None, desk.number
    mark_replaced(desk, new)
    return old


def _replaced_by(desk: Desk, number: int) -> int | None:
    replacement: int | None = queries.actions_numbered(desk.rows, [number])[0].replaced_by
    return replacement
