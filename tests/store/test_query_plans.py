"""No query on the log may read a whole campaign to find a little, with or without ANALYZE."""

import inspect
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.repositories import upkeep
from bot.store.repositories.log import Heading, Log, Mode, Revision, Scope, Witness
from bot.store.store import Store
from bot.table.history.entry import Entry

pytestmark = pytest.mark.sqlite

GROWING = r"\b(actions|touches|versions)\b"
WITNESS, ANY = Witness(2, 10), [Mode.WROTE, Mode.READ]
HEADING = Heading(1, None, 10, 0, 2, 2, "roll", False, True, 0)
ENTRY = Entry(number=1, at="2026-01-01T00:00:00Z", kind="roll", user=2, roller=2)
SCOPES = [
    Scope(channel, subject, witness)
    for channel, subject in ((10, None), (None, "c1"), (10, "c1"))
    for witness in (None, WITNESS)
]
CALLS = {
    "append": lambda log: log.append(HEADING, ENTRY, {"c1": Mode.WROTE}),
    "rewrite": lambda log: log.rewrite(HEADING, ENTRY),
    "revise": lambda log: log.revise([Revision.of(HEADING, ENTRY, {"c1": Mode.READ}, {})]),
    "reading_between": lambda log: log.reading_between("b10", 5, 90),
    "in_channel_after": lambda log: log.in_channel_after(10, 5, 40),
    "channels_at_table": lambda log: log.channels_at_table(0, 5),
    "secrets_among": lambda log: log.secrets_among(range(1, 500)),
    "resting_on": lambda log: log.resting_on("c1", 5, 40),
    "mark": lambda log: log.mark([1], undone_by=2),
    "mark_replaced": lambda log: log.mark_replaced(1, 2),
    "forget": lambda log: log.forget(["c1", "m2"], (1, 200)),
    "one": lambda log: log.one(1),
    "heading": lambda log: log.heading(1),
    "numbered": lambda log: log.numbered(range(1, 500)),
    "each_of": lambda log: [*log.each_of(range(1, 500))],
    "following": lambda log: log.following(5, 200),
    "number_for": lambda log: log.number_for(7),
    "latest": lambda log: [log.latest(10), log.latest(10, or_fixed=True)],
    "latest_rolls": lambda log: log.latest_rolls(10, 10),
    "touching_after": lambda log: log.touching_after("c1", ANY, 5, 10),
    "last_to_write": lambda log: log.last_to_write("c1", 5),
    "last_naming": lambda log: log.last_naming("h10"),
    "filed_under": lambda log: log.filed_under("x1", 8),
    "at_table_after": lambda log: log.at_table_after(0, 5, 10),
    "characters_in_channel": lambda log: log.characters_in_channel(10, 5),
    "newest": lambda log: [log.newest(scope, limit=10) for scope in SCOPES],
    "concerning": lambda log: [*log.concerning(2, ["c1", "c2"])],
    "tallied_faces": lambda log: [*log.tallied_faces(WITNESS)],
}
READ_ONE_SERVER_THROUGH = ("concerning", "tallied_faces")  # downloads, which are meant to


@pytest.fixture(scope="module")
async def plans(tmp_path_factory):
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('plans')}/ragebot.db")
    await migrate(database)

    async def of(work, tables=GROWING):
        """The steps of the plans of its statements, where they read a table that grows."""
        statements = []

        def note(connection, cursor, statement, parameters, context, many):
            statements.append((statement, parameters))

        event.listen(Engine, "before_cursor_execute", note)
        try:
            await database.read(work)
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        assert statements[1:], "it ran nothing"
        with closing(sqlite3.connect(database.file)) as db:
            return [
                step
                for statement, parameters in statements
                if re.search(tables, statement)
                for *_, step in db.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
                if re.search(f"{tables}|B-TREE", step)
            ]

    yield of
    await database.close()


def check(steps, *, whole_server=False):
    for step in steps:
        assert step.startswith("SEARCH"), step
        assert whole_server or not step.endswith("(server_id=?)"), step


def test_every_query_on_the_log_is_listed():
    methods = inspect.getmembers(Log, inspect.isfunction)
    assert {name for name, _ in methods if not name.startswith("_")} == CALLS.keys()


@pytest.mark.parametrize("name", CALLS)
async def test_it_walks_an_index_from_a_known_point(plans, name):
    steps = await plans(lambda connection: CALLS[name](Store(connection, 1).log_of(Entry)))
    check(steps, whole_server=name in READ_ONE_SERVER_THROUGH)


@pytest.mark.parametrize("scope", SCOPES)
async def test_a_page_is_found_by_all_that_narrows_it(plans, scope):
    first, *_ = await plans(lambda c: Store(c, 1).log_of(Entry).newest(scope, limit=10))
    assert ("channel_id=?" in first) == bool(scope.channel)
    assert ("subject=?" in first) == bool(scope.subject)


async def test_a_scene_looks_only_in_its_own_channel(plans):
    steps = await plans(lambda c: Store(c, 1).log_of(Entry).characters_in_channel(10, 5))
    assert "subject=? AND channel_id=? AND number>?" in steps[0]


async def test_who_is_in_a_scene_is_found_from_the_end_of_the_index(plans):
    def look(connection):
        store = Store(connection, 1)
        store.scenes.members(10)
        store.scenes.count_added(10)
        store.scenes.played_since(10, 5)
        store.characters.search(met_in=10, limit=5)

    steps = await plans(look, r"\b(touches|same|latest|actions)\b")
    bounded = ("subject=? AND channel_id=?", "number=?", "B-TREE")
    assert steps and all(any(each in step for each in bounded) for step in steps), steps
    check(await plans(lambda connection: Store(connection, 1).scenes.last_place(1)))


async def test_a_short_name_is_found_by_index(plans):
    check(await plans(lambda c: Store(c, 1).characters.answering_to("Mara"), r"\bcharacters\b"))


async def test_what_waits_for_a_gm_is_found_by_index(plans):
    check(await plans(lambda c: Store(c, 1).characters.waiting_longest(9), r"\bcharacters\b"))


async def test_the_rest_of_the_store(plans):
    def look(connection):
        characters = Store(connection, 1).characters
        characters.at_versions([1, 2])
        characters.identities_at([1, 2])
        characters.with_ids([1, 2])
        characters.erase_versions([1], (1, 1_000))
        upkeep.servers_knowing(connection, 2)

    check(await plans(look))
    # The newest of each is the last of its index.
    context = await plans(lambda connection: Store(connection, 1).context(2, 3, [10]))
    check(context, whole_server=True)
