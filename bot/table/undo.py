"""Taking actions back, with everything that was built on them."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from bot.rules.model import number
from bot.rules.refusal import Refusal
from bot.store import queries, schema
from bot.store.queries import READ, WROTE
from bot.table.desk import Desk
from bot.table.entry import Category, Entry, Logged, Ruling
from bot.table.journal import Journal
from bot.table.request import Done, Manner, Request, confirm

MAX_AT_ONCE = 2_000


def logged(desk: Desk, number: int) -> Logged:
    if not (row := desk.rows.one(schema.actions, number=number)):
        raise Refusal(f"There is no action #{number} in this server. See /log.")
    found = Logged.of(row)
    if found.undone_by:
        raise Refusal(f"#{number} was already undone, by #{found.undone_by}.")
    if found.entry.category is Category.ERASED:
        raise Refusal(_gap(number))
    return found


def _gap(number: int) -> str:
    return (
        f"#{number} was erased by a privacy request, and undo stops there. "
        "Put things right with /sheet set or /gm state."
    )


def dependents(desk: Desk, entry: Entry, only: Collection[str] | None = None) -> list[Logged]:
    """The later actions that rest on this one, or on `only` those of its subjects; oldest first."""
    modes: dict[str, str] = {}
    tables = set(entry.before.clocks) if only is None else set()
    numbers = []
    for later, group in groupby(queries.touches_from(desk.rows, entry.number), lambda r: r.number):
        rows = list(group)
        touched = {row.subject: row.mode for row in rows if row.mode in (READ, WROTE)}
        if later == entry.number:
            modes = touched if only is None else dict.fromkeys(only, WROTE)
        elif rows[0].table_id in tables or _conflict(modes, touched):
            numbers.append(later)
            modes |= {s: mode for s, mode in touched.items() if modes.get(s) != WROTE}
    if len(numbers) > MAX_AT_ONCE:
        raise Refusal(
            f"{len(numbers):,} later actions rest on #{entry.number}, and at most "
            f"{MAX_AT_ONCE:,} can go at once. Start from a later one, or use /sheet set."
        )
    found = (
        [Logged.of(row) for row in queries.actions_numbered(desk.rows, numbers)] if numbers else []
    )
    for item in found:
        if item.entry.category is Category.ERASED:
            raise Refusal(_gap(item.entry.number))
    return found


def _conflict(earlier: Mapping[str, str], later: Mapping[str, str]) -> bool:
    return any(s in earlier and WROTE in (mode, earlier[s]) for s, mode in later.items())


def agree(request: "Overruling", doing: str, later: Sequence[Logged]) -> list[Entry]:
    """The later actions still in view, once the GM has confirmed exactly those."""
    standing = [item.entry for item in later if not item.replaced_by]
    numbers = tuple(entry.number for entry in standing)
    if standing and request.confirmed != numbers:
        question = f"{doing} also takes back what followed from it:"
        raise confirm(question, request.but(confirmed=numbers), standing)
    return standing


def mark_replaced(desk: Desk, marks: Mapping[int, int | None]) -> None:
    rows = ({"number": number, "replaced_by": by} for number, by in marks.items())
    desk.rows.update(schema.actions, ("number",), *rows)


class Overruling(Request):
    action: int | None = number("The action's number", 1, schema.LARGEST_NUMBER, default=None)
    confirmed: tuple[int, ...] = ()


class Undo(Overruling):
    ask: str = "gm undo"

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("undo an action")
        if not (latest := self.action or queries.latest(desk.rows, desk.caller.channel)):
            raise Refusal("There is nothing to undo in this channel. For another's, give action.")
        entry = logged(desk, latest).entry
        if not entry.undoable:
            what = "an undo" if entry.category is Category.UNDO else "a setting"
            raise Refusal(
                f"#{latest} is {what}, which cannot be undone. Do it again, or set it back."
            )
        later = dependents(desk, entry)
        standing = agree(self.but(action=latest), f"Undoing #{latest}", later)
        return _undo(Journal(desk, self.manner), entry, later, standing)


class TakeBack(Request):
    """For an action whose reply no one saw."""

    ask: str = "take back"
    action: int

    def apply(self, desk: Desk) -> Done:
        entry = logged(desk, self.action).entry
        if not entry.undoable or dependents(desk, entry):
            raise Refusal("It stands.")
        manner = Manner(note="Discord never showed the reply.")
        return _undo(Journal(desk, manner), entry, [], [])


def _undo(journal: Journal, entry: Entry, later: Sequence[Logged], standing: list[Entry]) -> Done:
    desk = journal.desk
    going = [*(item.entry for item in reversed(later)), entry]
    desk.ledger.rewind(each.before for each in going)
    for each in going:
        if each.ruling:
            mark_replaced(desk, each.ruling.replaced)
    undone = ({"number": each.number, "undone_by": desk.number} for each in going)
    desk.rows.update(schema.actions, ("number",), *undone)
    journal.announce("Undo", f"Took back #{entry.number}")
    if entry.ruling:
        journal.say(
            f"That was an override, so #{entry.ruling.of} stands again: {entry.ruling.was}."
        )
    ruling = Ruling(of=entry.number, origin=entry.number, later=tuple(e.number for e in standing))
    draft = journal.draft("gm undo", Category.UNDO, ruling, about=entry)
    return Done(journal.save(draft), taken=[entry, *standing])
