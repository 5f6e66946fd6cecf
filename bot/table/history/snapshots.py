"""An entry points at stored versions of the characters in it."""

from collections.abc import Mapping
from functools import partial

from bot.rules.base.mentions import characters_mentioned
from bot.rules.engine.events import NOBODY
from bot.rules.sheets.character import Character
from bot.store.repositories.characters import NewVersions
from bot.table.changes import Changes, World
from bot.table.history.entry import Entry, Snapshot
from bot.table.history.reading import LoggedAction
from bot.table.history.seen_characters import button_labels
from bot.table.unit_of_work import UnitOfWork


def only_mentioned(changes: Changes, entry: Entry) -> list[Character]:
    """Find the characters whom an action's text names, but who took no part in it."""
    after = changes.after.characters
    texts = [*button_labels(after.values())]
    for event in entry.events:
        texts += [event.title, event.text, (event.roll and event.roll.natural) or ""]
    if entry.ruling:
        texts += [entry.ruling.was, entry.ruling.now]
    ids = characters_mentioned("".join(texts)) | {entry.filed_under}
    ids |= {event.who for event in entry.events}
    ids -= {*after, NOBODY}
    departed = [changes.departed[id] for id in ids & changes.departed.keys()]
    return [*changes.characters(ids), *departed]


def with_snapshots(
    uow: UnitOfWork, action: LoggedAction, later: NewVersions | None = None
) -> Entry:
    """Give the action's entry with its before and after. See `Characters.store` for `later`."""
    store, changes = partial(uow.store.characters.store, later=later), uow.changes

    def snapshot(world: World, cast: Mapping[int, Character | None]) -> Snapshot:
        versions = store(filter(None, cast.values()))
        characters = {id: versions.get(id) for id in cast}
        return Snapshot(
            characters=characters,
            combats=world.combats,
            clocks=world.clocks,
            settings=world.settings,
        )

    return action.entry.replace(
        before=snapshot(changes.before, action.before),
        after=snapshot(changes.after, action.after),
        mentioned=store(only_mentioned(changes, action.entry)),
    )
