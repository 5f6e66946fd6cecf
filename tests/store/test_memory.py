"""Work that the bot repeats for as long as it runs must leave nothing behind."""

import gc

from sqlalchemy import Table, event

from bot.store.database import Database
from bot.store.migrate import migrate, revision_of
from bot.store.repositories.messages import Posted
from bot.store.store import Store
from tests.support.databases import scratch_url


async def test_a_batch_of_messages_of_a_new_size_needs_no_new_statement(tmp_path):
    """SQLite keeps each statement that it has prepared, so new ones make memory creep up."""
    statements = set()

    def keep_batches(connection):
        store = Store(connection, 1)
        store.server.add()
        event.listen(connection, "before_cursor_execute", lambda *call: statements.add(call[2]))
        counts = []
        for size in range(30, 1, -1):
            store.messages.keep([Posted(n, size, plain=False) for n in range(1, size + 1)], [])
            counts.append(len(statements))
        return counts, [store.messages.of_action(n).message_id for n in (1, 2, 3, 30)]

    async with scratch_url(tmp_path) as url, Database(url) as database:
        await migrate(database)
        counts, latest = await database.write(1, keep_batches)
    assert counts[-1] == counts[0] > 0
    assert latest == [2, 2, 3, 30]


async def test_the_health_check_leaves_no_table_behind(tmp_path):
    async def tables_after(checks):
        for _ in range(checks):
            assert await database.read(revision_of)
        gc.collect()
        return sum(type(each) is Table for each in gc.get_objects())

    async with scratch_url(tmp_path) as url, Database(url) as database:
        await migrate(database)
        assert await tables_after(1) >= await tables_after(10)
