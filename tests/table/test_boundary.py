"""Slow answers, full queues and unexpected errors each get the right reply."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from sqlalchemy.util import await_

from bot.store import engines
from bot.ui import delivery


@pytest.fixture
def slow(world, monkeypatch):
    service = world.bot.dispatcher.service
    submit, view = service.submit, service.view

    def slowly(method):
        async def call(*arguments):
            await asyncio.sleep(0.05)
            return await method(*arguments)

        return call

    monkeypatch.setattr(delivery, "DEFER_AFTER_S", 0.001)
    monkeypatch.setattr(service, "submit", slowly(submit))
    monkeypatch.setattr(service, "view", slowly(view))


async def test_a_deferred_reply_keeps_its_privacy(gm, ana, slow):
    made = await ana.new("bluemountain", "Ash")
    assert made.acknowledged_s < made.answered_s and made.labels == ["Try /rage"]
    await ana.refused("only after a Rage roll", "burnrage")
    assert (await ana("roll", dice="d6", secret=True)).private
    assert (await gm("gm undo")).private
    assert "Full moon" in (await ana.ok("moon")).text
    assert (await ana.sheet())["name"] == "Ash"
    assert (await gm.ok("rage", character="Ash", faces="22")).pinged == {ana.id}


async def test_an_unexpected_error_is_logged_under_the_reference_that_the_user_gets(
    server, ana, caplog
):
    made = await ana.new("bluemountain", "Ash")
    before = await ana.sheet()
    for ask in (
        server.discord.slash(ana.member, "rage"),
        server.discord.click(ana.member, made, "Try"),
    ):
        server.load(101)  # The loaded dice raise an error on an impossible face.
        reply = await ask
        reference = re.search(r"reference: (\w+)", reply.text)[1]
        assert reply.private and "d100" not in reply.text
        assert any(reference in record.message and record.exc_info for record in caplog.records)
    assert await ana.sheet() == before


@asynccontextmanager
async def occupied(start, times=1):
    """Keep some transactions open until the block ends. `start` begins one."""
    begun, release = asyncio.Semaphore(0), asyncio.Event()

    def work(connection):
        begun.release()
        await_(release.wait())

    holders = []
    try:
        for _ in range(times):
            holders.append(asyncio.create_task(start(work)))
            await begun.acquire()
        yield
    finally:
        release.set()
        await asyncio.gather(*holders)


async def test_a_full_queue_of_writes_says_that_the_bot_is_busy(
    database, server, ana, now, monkeypatch
):
    await now(await ana.new("larp", "Moth"))
    before = await ana.sheet()
    async with occupied(lambda work: database.write(server.id, work, uses_another=True)):
        with monkeypatch.context() as patch:
            patch.setattr(engines, "QUEUE_WAIT_S", 0.01)
            reply = await ana.refused("busy, and nothing changed", "burnrage", use="gift")
    assert "unavailable" not in reply.text and await ana.sheet() == before
    await ana.ok("burnrage", use="gift")


async def test_a_full_pool_of_connections_says_that_the_bot_is_busy(
    database, ana, now, monkeypatch
):
    await now(await ana.new("larp", "Moth"))
    pool = database._engine.pool
    async with occupied(database.read, times=pool.size()):
        with monkeypatch.context() as patch:
            patch.setattr(pool, "_timeout", 0.01)
            reply = await ana.refused("busy, and nothing changed", "sheet show")
    assert "unavailable" not in reply.text
    assert database._engine.pool is pool, "a busy pool is sound, so it must not be thrown away"
    assert "Moth" in (await ana("sheet show")).text
