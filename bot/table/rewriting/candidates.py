"""These functions find the rolls that an override could mean."""

from collections.abc import Iterable, Iterator, Sequence

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold
from bot.rules.engine.events import NOBODY
from bot.store.repositories.log import Stored
from bot.table.history.entry import Entry
from bot.table.history.reading import log_of, origin_of, overrides_of
from bot.table.rewriting.dependents import find_action
from bot.table.rewriting.rolls import LoggedRoll, rolls_of
from bot.table.unit_of_work import UnitOfWork

LOOK_BACK = 10  # The search goes back through this many actions that have a roll.


def candidates(uow: UnitOfWork, number: int | None) -> Iterator[list[LoggedRoll]]:
    """Yield the rolls that still stand, one action at a time, with the likeliest first.

    They come from the action named, or else from the channel's latest. An override stands for what
    it replaced, which in a round is one character's part.
    """
    if number:
        return filter(None, _of_one_action(uow, number))
    latest = log_of(uow).latest_rolls(uow.caller.channel, LOOK_BACK)
    if not latest:
        raise Refusal("There is no roll to override in this channel. For another's, give action.")
    find_action(uow, latest[0].entry.number)
    return filter(None, _standing_rolls(uow, latest))


def _can_be_rerun(entry: Entry) -> bool:
    return bool(entry.rolls and (entry.asked or entry.replay))


def _parts(entry: Entry) -> set[int]:
    return entry.cast or {NOBODY}


def _standing_rolls(
    uow: UnitOfWork, newest_first: Iterable[Stored[Entry]]
) -> Iterator[list[LoggedRoll]]:
    replaced: set[tuple[int, int]] = set()
    for stored in newest_first:
        if stored.entry.ruling and stored.entry.only_rules:  # It stands for the action it changed.
            (stored,) = log_of(uow).numbered([stored.entry.ruling.of])
        origin = origin_of(stored.entry)
        parts = {(origin, who) for who in _parts(stored.entry)}
        if _can_be_rerun(stored.entry) and not parts <= replaced:
            yield [r for r in rolls_of(uow, stored) if (origin, r.event.who) not in replaced]
        replaced |= parts


def _of_one_action(uow: UnitOfWork, number: int) -> list[list[LoggedRoll]]:
    named = find_action(uow, number)
    if named.entry.ruling and named.entry.only_rules and named.entry.undoable:
        named = find_action(uow, named.entry.ruling.of)
    if not _can_be_rerun(named.entry):
        raise Refusal(f"#{number} rolled no dice. Use /gm undo or /gm state to change it.")
    origin = find_action(uow, origin_of(named.entry))
    family = [
        origin,
        *(each for each in overrides_of(uow, origin.entry.number) if each.entry.replay),
    ]
    rolls = [roll for group in _standing_rolls(uow, reversed(family)) for roll in group]
    order = [event.who for event in origin.entry.rolls]
    rolls.sort(key=lambda r: order.index(r.event.who) if r.event.who in order else len(order))
    own = _parts(named.entry)
    return [[r for r in rolls if r.event.who in own], [r for r in rolls if r.event.who not in own]]


def numbered(rolls: Sequence[LoggedRoll]) -> dict[str, str]:
    """Map each roll's position to its label, for autocomplete."""
    return {str(n): f"{n}. {roll.seen.description}" for n, roll in enumerate(rolls, 1)}


def called(rolls: Sequence[LoggedRoll], text: str) -> list[LoggedRoll]:
    """Find the rolls that the text names by position, label, key, character or title."""

    def names(roll: LoggedRoll) -> tuple[str, ...]:
        return roll.record.key, roll.seen.name, roll.seen.title.split(" · ")[0]

    return [
        roll
        for roll, listed in zip(rolls, numbered(rolls).items(), strict=True)
        if fold(text) in map(fold, (*listed, *names(roll)))
    ]
