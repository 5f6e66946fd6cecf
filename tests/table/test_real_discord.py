"""The bot allows for what Discord and its phone apps do beyond the documented limits."""

import logging

import discord as discord_py
import pytest

from bot.client import PERMISSIONS
from bot.ui.tracking import BoardKey
from tests.support import loopback
from tests.table.test_fights import fight
from tests.table.test_live_messages import struck, turn_of


def notification(reply):
    """Return what a phone shows, which is the content of the message that pings."""
    (pinging,) = (each for each in reply.messages if each["allowed_mentions"].get("users"))
    return pinging["content"]


async def test_a_call_reaches_a_phone_with_its_words(server, gm, ana):
    await fight(gm, ana)
    assert "**Mara** ▰▰▰▰▰▰▰ · their turn" in notification(await gm.ok("round"))
    assert "Next: **Fomor**" in notification(await ana.ok("turn"))
    blow = await struck(server, gm)
    assert "**Mara** owes" in notification(blow) and len(blow.messages) == 1


async def test_a_message_that_called_someone_keeps_its_style(server, gm, ana, now):
    await fight(gm, ana)
    board = await gm.ok("round")
    assert turn_of(await ana.click(board, "End turn")) == ["Fomor"]
    taken = await ana.click(await struck(server, gm), "Take it")
    assert "## " in taken.text and not taken.messages[0]["content"]
    assert "## Round 2" in (await now(board)).text


async def test_a_long_board_calls_in_a_line_of_its_own(gm, ana, now):
    await fight(gm, ana)
    await gm.ok("combat join", character="Black Spiral Dancer", count=50, initiative=0)
    await gm("gm rules", rule="initiative", value="once")
    board = await gm.ok("round")
    await now(board)
    assert f"<@{ana.id}>" in notification(board) and len(board.messages) == 2
    await ana.ok("turn")
    assert turn_of(await now(board)) == ["Fomor"]


async def test_a_form_never_shows_an_earlier_one_s_text(ana):
    for name in ("Mara", "Jax"):
        form = await ana("sheet import", name=name)
        assert form.boxes[-1]["value"] == name


async def test_a_server_with_hidden_channels_is_read_whole(world, server):
    guild = world.bot.get_guild(server.id)
    assert all(guild.get_channel(server.id + offset) for offset in loopback.HIDDEN)


async def test_edits_to_old_messages_keep_within_their_limit(server, gm, ana, monkeypatch):
    discord = server.discord
    monkeypatch.setattr(discord, "rate_limited", 0)
    with monkeypatch.context() as patch:
        patch.setattr(discord, "backdate_s", 2 * loopback.OLD_S)
        rolls = [await ana.ok("roll", dice="d6") for _ in range(loopback.OLD_EDITS + 1)]
    for roll in rolls:
        await gm.rules("gm undo", action=roll.number)
    await discord.until(lambda: all("Taken back" in discord.now(each).text for each in rolls))
    assert not discord.rate_limited


async def test_an_archived_thread_is_left_in_peace(world, server, gm, ana, now, caplog):
    thread = server.id + loopback.THREAD
    board = await fight(gm.at(loopback.THREAD), ana.at(loopback.THREAD))
    await now(board)
    server.discord.archived_threads.add(thread)
    await ana.ok("wound", amount=1)
    world.bot.dispatcher.live.changed(BoardKey(server.id, thread))  # Each start-up does this.
    await now(board)
    assert not [each for each in caplog.records if each.levelno >= logging.WARNING]
    server.discord.archived_threads.remove(thread)
    await ana.at(loopback.THREAD).ok("turn")
    assert "1 lethal" in (await now(board)).text


def test_the_invite_asks_for_nothing_that_the_bot_never_uses():
    assert (
        discord_py.Permissions(
            view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
        )
        == PERMISSIONS
    )


async def test_a_direct_message_offers_only_what_works_there(server, ana):
    works = {"roll", "pool", "odds", "moon", "help", "privacy"}
    assert server.discord.offered_in_direct_messages == works
    with pytest.raises(LookupError):
        await ana.but(guild=0)("rage")
