"""Messages that have been sent stay true."""

import asyncio
import re

import pytest

from tests.support import loopback
from tests.table.test_fights import GAROU, MISS, fight, posted


def turn_of(board):
    return re.findall(r"▶ \*\*(.+?)\*\*", board.text)


async def struck(server, gm):
    server.load(8, 8, 2, 2)
    return await gm.ok("attack", character="Fomor", target="Mara")


async def test_the_board_follows_every_action_and_undo(server, gm, ana, now):
    board = await fight(gm, ana)
    assert turn_of(await now(board)) == ["Mara"]
    await ana.ok("burnrage", use="action")
    assert "1 extra action" in (await now(board)).text
    assert (await ana.ok("turn")).pinged == {gm.id}
    assert turn_of(await now(board)) == ["Fomor"]
    await struck(server, gm)
    assert "owes" in (await now(board)).text and "Everyone has acted" in (await now(board)).text
    await gm("gm undo")
    assert "owes" not in (await now(board)).text and turn_of(await now(board)) == ["Fomor"]


async def test_the_fallen_are_skipped_and_latecomers_fit_in(gm, ana, ben, now):
    board = await fight(gm, ana)
    await ben.new("apocalypse", "Jax", **GAROU)
    await ben.ok("combat join")
    await gm.ok("combat set", character="Jax", initiative=5)
    await gm("combat down", character="Fomor")
    assert (await ana.ok("turn")).pinged == {ben.id}
    await gm.ok("combat join", character="Dog", initiative=7, faces="1")
    assert turn_of(await now(board)) == ["Dog"]
    await gm("combat set", character="Jax", initiative=9)
    assert turn_of(await now(board)) == ["Jax"]
    await ana.refused("GM", "combat set", character="Mara", initiative=30)


async def test_turns_never_forbid(server, gm, ana):
    await fight(gm, ana)
    await ana.ok("turn")
    server.load(*MISS)
    await ana.ok("attack", target="Fomor")


async def test_a_new_round_retires_the_old_board(gm, ana, now):
    old = await fight(gm, ana)
    new = await gm.ok("round")
    assert "Act" in (await now(new)).labels and not (await now(old)).labels
    await gm("gm undo")
    assert "Round 1" in (await now(new)).text and "Act" in (await now(new)).labels


@pytest.mark.parametrize("how", ["typed", "undone", "overridden", "over"])
async def test_spent_buttons_go_however_they_were_spent(server, gm, ana, now, how):
    await fight(gm, ana)
    blow = await struck(server, gm)
    if how == "typed":
        await ana.ok("dodge")
    elif how == "undone":
        await gm("gm undo")
    elif how == "overridden":
        await gm("gm override", action=blow.number, faces="2 2 2 2")
    else:
        ended = await gm.click(await gm("combat end"), "End it anyway")
        await gm.click(ended, "Dodge")
    after = await now(blow)
    assert "Dodge" not in after.labels and "owes" not in after.text
    assert ("**Taken back**" in after.text) == (how == "undone")
    assert ("**Overridden**" in after.text) == (how == "overridden")


async def test_an_undone_press_gives_its_buttons_back(server, gm, ana, now):
    await fight(gm, ana)
    blow = await struck(server, gm)
    await ana.click(blow, "Take it")
    await gm("gm undo")
    again = await now(blow)
    assert again.labels[:3] == blow.labels[:3] and "Damage" not in again.text
    assert (await ana.click(again, "Dodge")).edited


async def test_racing_presses_leave_one_result(server, gm, ana, now):
    await fight(gm, ana)
    blow = await struck(server, gm)
    presses = await asyncio.gather(
        ana.click(blow, "Take it"), gm.click(blow, "Take it"), ana.click(blow, "Dodge")
    )
    (won,) = (each for each in presses if each.edited)
    assert sum(each.private for each in presses) == 2
    assert (await now(blow)).text == won.text


async def test_a_failed_edit_is_mended_by_the_next_press(server, gm, ana, now):
    await fight(gm, ana)
    blow = await struck(server, gm)
    await now(blow)
    server.discord.fail_callbacks = [(400, {"code": 0, "message": "No"})]
    await server.discord.send(server.discord.click_event(ana.member, blow, "Take it"))
    await server.discord.until(lambda: not server.discord.fail_callbacks)
    await now(blow)
    sheet = await ana.sheet()
    assert (await ana.click(blow, "Take it")).private
    mended = await now(blow)
    assert "Damage" in mended.text and "Take it" not in mended.labels
    assert await ana.sheet() == sheet


async def test_many_changes_make_one_edit_and_delay_no_reply(world, server, gm, ana, now):
    board = await fight(gm, ana)
    await now(board)
    server.discord.edits.clear()
    queue = world.bot.dispatcher.live.queue
    pause, held = queue.pause, asyncio.Event()
    queue.pause = lambda seconds: held.wait()
    for _ in range(4):
        await ana.ok("wound", amount=1)
    queue.pause = pause
    assert not server.discord.edits
    held.set()
    assert "4 lethal" in (await now(board)).text and len(server.discord.edits) == 1


async def test_an_old_edit_that_lands_last_is_repaired(server, gm, ana, now):
    board = await fight(gm, ana)
    await now(board)
    arrived, let_in = server.discord.hold_next_edit()
    try:
        await ana.ok("wound", amount=1)
        await server.discord.until(arrived.is_set)  # This edit still shows Mara's turn.
        assert turn_of(await ana.click(board, "End turn")) == ["Fomor"]
    finally:
        let_in.set()
    assert turn_of(await now(board)) == ["Fomor"]


async def test_a_deleted_board_comes_back(server, gm, ana, now):
    board = await fight(gm, ana)
    await now(board)
    del server.discord.messages[board.messages[0]["id"]]
    turn = await ana.ok("turn")
    await now(turn)
    assert "▶ **Fomor**" in str(posted(server)[-1]["components"])


async def test_a_board_outlives_its_token(server, gm, ana, now, monkeypatch):
    board = await fight(gm, ana)
    await now(board)
    monkeypatch.setattr(server.discord, "tokens_expired", True)
    await ana.ok("turn")
    assert turn_of(await now(board)) == ["Fomor"]


async def test_a_channel_that_the_bot_cannot_see(server, gm, ana, now, monkeypatch):
    gm, ana = gm.at(loopback.PRIVATE), ana.at(loopback.PRIVATE)
    board = await fight(gm, ana)
    assert turn_of(await now(board)) == ["Mara"]
    monkeypatch.setattr(server.discord, "tokens_expired", True)
    await now(await ana.ok("turn"))
    assert turn_of(await ana("combat status")) == ["Fomor"]


@pytest.mark.parametrize("plain", [False, True])
async def test_a_board_of_sixty(gm, ana, now, plain):
    await gm("plaintext", enabled=plain)
    board = await fight(gm, ana)
    name = "Black Spiral Dancer of the Weeping Hive"
    await gm.ok("combat join", character=name, count=58, initiative=5)
    board = await now(await gm.ok("round"))
    assert len(board.messages) == 1 and "their turn" in board.text
    everyone = await ana.click(board, "Everyone")
    await ana.discord.until(lambda: everyone.text.count("initiative") == 60)
    assert everyone.private
    assert (await gm.click(board, "Act")).selects and (await ana.click(board, "Act")).selects


async def test_a_secret_stays_secret_through_every_edit(server, gm, ana, now):
    board = await fight(gm, ana)
    server.load(9, 9, 9, 9)
    secret = await gm("attack", character="Fomor", target="Mara", secret=True, note="poisoned")
    call = await gm.follow_up(secret)
    await ana.click(call, "Take it")
    await gm("gm undo")
    await gm("gm override", action=secret.number, faces="9 2 2 2")
    await now(board)
    channel = str(server.id + loopback.TABLE)
    edits = [e for e in server.discord.edits if not e["flags"] & loopback.EPHEMERAL]
    seen = str([*posted(server), *(each for each in edits if each["channel_id"] == channel)])
    assert "poisoned" not in seen and "9 9 9 9" not in seen and "4 successes" not in seen


async def test_plain_text_covers_what_is_addressed_to_a_member(server, gm, ana):
    await fight(gm, ana)
    await ana("plaintext")
    blow = await struck(server, gm)
    taken = await gm.click(blow, "Take it")
    for message in (*blow.messages, *taken.messages):
        assert message["content"] and not re.search("##|-# |[□■●]", message["content"])
    assert "Damage" in taken.text and "Soak" in taken.text


async def test_an_undo_s_own_buttons_go_too(server, gm, ana, now):
    await fight(gm, ana)
    blow = await struck(server, gm)
    await ana.click(blow, "Take it")
    undone = await gm.ok("gm undo")
    assert "Dodge (your action)" in undone.labels
    await ana.click(await now(blow), "Take it")
    assert "Dodge" not in (await now(undone)).labels


async def test_a_blow_answered_elsewhere_says_where(server, gm, ana, now):
    await fight(gm, ana)
    blow = await struck(server, gm)
    dodge = await ana.ok("dodge")
    assert f"Answered in #{dodge.number}" in (await now(blow)).text
    await gm.ok("gm undo")
    assert "Answered" not in (await now(blow)).text


async def test_a_panel_closes_with_its_combat(gm, ana, now):
    panel = await ana.click(await fight(gm, ana), "Act")
    await gm.ok("combat end")
    assert not (await now(panel)).selects


async def test_a_rewrite_redraws_only_the_later_messages_that_differ(gm, ana, now):
    await ana.new("apocalypse", "Mara")
    wound = await ana.ok("wound", amount=3)
    same = await ana.ok("roll", dice="d6")
    pool = await ana.ok("pool", size="strength + dexterity")
    undone = await gm.confirmed("gm undo", action=wound.number)
    assert "4 dice" in (await now(pool)).text
    assert f"**Changed** by #{undone.number}" in (await now(pool)).text
    assert (await now(same)).text == same.text
    await gm.confirmed("gm undo", action=undone.number)
    assert (await now(pool)).text == pool.text


@pytest.mark.parametrize("label", ["End turn", "Join"])
async def test_a_press_on_a_secret_round_leaves_the_board_in_the_open(gm, ana, now, label):
    await gm("gm rules", rule="initiative", value="once")
    board = await fight(gm, ana)
    await gm.new("apocalypse", "Jax", **GAROU)
    secret = await gm("round", secret=True)
    await gm.click(secret, label)
    shows = "✓ **Mara**" if label == "End turn" else "Jax"
    assert shows in (await now(board)).text and "Act" in (await now(board)).labels
    assert shows in (await now(secret)).text and (await now(secret)).private
    await gm.ok("combat join", character="Dog", initiative=1)
    assert "Dog" in (await now(board)).text
    await gm.rules("combat end")
    assert "Act" not in (await now(secret)).labels


@pytest.mark.parametrize("plain", ["off", "on"])
async def test_a_volley_of_twenty_stays_one_message(server, gm, ana, now, plain):
    await gm("gm rules", rule="plain_text", value=plain)
    board = await fight(gm, ana)
    name = "Black Spiral Dancer of the Weeping Hive"
    await gm.ok("combat join", character=name, count=19, attack=4, damage=1, initiative=5)
    panel = await gm.click(board, "Act")
    server.load(*[8, 2, 2, 2] * 20)
    volley = await gm.click(panel, "All 20 attack")
    walk = await ana.click(volley, "Defend")
    for _ in range(20):
        server.load(2, 2, 2)
        walk = await ana.click(walk, "Take it")
        server.dice.faces.clear()
    after = await now(volley)
    telling = [each for each in posted(server) if " at Mara" in str(each)]
    assert [each["id"] for each in telling] == [volley.messages[0]["id"]]
    assert "waits" not in after.text and "Details" in after.labels
    await gm("gm undo")
    assert "Defend" in (await now(volley)).labels


async def test_an_erased_character_leaves_every_board(server, gm, ana, now):
    board = await fight(gm, ana)
    blow, panel = await struck(server, gm), await gm.click(board, "Act")
    assert "Mara" in (await now(board)).text
    await ana.at(loopback.SIDE_ROOM).confirmed("privacy delete")
    for reply in (board, blow, panel):
        assert "Mara" not in str((await now(reply)).messages[0]["components"])
    assert "Fomor" in (await now(board)).text and "Dodge" not in (await now(blow)).labels
