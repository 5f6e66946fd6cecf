"""These functions find an action to overrule, and what **Take back all since** takes with it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.store.pacing import paced
from bot.store.repositories.log import Mode, Stored
from bot.store.schema import LARGEST_NUMBER
from bot.table.history.entry import Category, Entry, action_subject
from bot.table.history.reading import log_of
from bot.table.unit_of_work import UnitOfWork

MAX_AT_ONCE = 2_000


class Link(NamedTuple):
    subject: str
    mode: Mode
    since: int


def find_action(uow: UnitOfWork, number: int) -> Stored[Entry]:
    """Find an action that still stands and can be overruled, or refuse."""
    if uow.store.erasures.under_way():
        raise Refusal("A member's data is being erased from the log. Try again in a minute.")
    if not (found := log_of(uow).one(number)):
        raise Refusal(f"There is no action #{number} in this server. See /log.")
    if by := found.heading.undone_by:
        how = "taken back by the override" if found.heading.replaced_by else "already undone, by"
        gap = (ruling := log_of(uow).heading(by)) and ruling.kind == Category.ERASED
        way_back = "" if gap else f" /gm undo action:{by} brings it back."
        raise Refusal(f"#{number} was {how} #{by}.{way_back}")
    if found.entry.category is Category.ERASED:
        raise Refusal(gap_at(number))
    return found


def gap_at(number: int) -> str:
    return (
        f"#{number} was erased by a privacy request, and undo stops there. "
        "Put things right with /sheet set or /gm state."
    )


def links_of(entry: Entry) -> list[Link]:
    links = entry.links | {action_subject(entry.number): Mode.WROTE}  # Its overrides go with it.
    return [Link(subject, mode, entry.number) for subject, mode in links.items()]


def too_many() -> Refusal:
    return CannotRewind(
        f"Over {MAX_AT_ONCE:,} later actions rest on that, and at most {MAX_AT_ONCE:,} can be "
        "played again or taken back at once. Start from a later one, or use /sheet set."
    )


def rivals_of(mode: Mode) -> list[Mode]:
    return [Mode.WROTE] if mode is Mode.READ else [Mode.WROTE, Mode.READ]


def dependents(
    uow: UnitOfWork, going: Sequence[Entry], more: Iterable[Link] = ()
) -> list[Stored[Entry]]:
    """List the standing actions that depend on these or on `more` links, oldest first.

    The work is bounded by the limit, however long the log.
    """
    log, limit = log_of(uow), MAX_AT_ONCE + len(going) + 1
    found: dict[int, Stored[Entry]] = {}
    known = {entry.number for entry in going}
    searched: dict[tuple[str, Mode], int] = {}
    entries, links = going, list(more)
    while entries or links:
        numbers: set[int] = set()
        for entry in paced(entries):
            links += links_of(entry)
            for table in entry.before.clocks:  # Undoing a night takes all that was played in it.
                numbers.update(log.at_table_after(table, entry.number, limit))
        for subject, mode, since in paced(sorted(links, key=lambda link: link.since)):
            if len(numbers) > 2 * limit:
                break
            if since < searched.get((subject, mode), LARGEST_NUMBER):
                searched[subject, mode] = since
                numbers.update(log.touching_after(subject, rivals_of(mode), since, limit))
        if len(found) + len(numbers - known) > MAX_AT_ONCE:
            raise too_many()
        new = [each for each in log.each_of(sorted(numbers - known)) if _follows(each.entry, links)]
        known |= numbers
        for heading, entry in new:
            if entry.category is Category.ERASED:
                raise CannotRewind(gap_at(entry.number))
            found[entry.number] = Stored(heading, entry)
        entries, links = [each.entry for each in new], []
    return [found[number] for number in sorted(found)]


def _follows(entry: Entry, links: Sequence[Link]) -> bool:
    """Say whether an action goes too. A setting does not go just because its night does."""
    if entry.category is not Category.SETTING:
        return True
    return not entry.links.keys().isdisjoint(link.subject for link in links)


class CannotRewind(Refusal):
    """What followed cannot be taken back."""
